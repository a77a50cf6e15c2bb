/* The Ranker type: one poker game's tables, and the calls that rank one deal by them. */
#include "native.h"

static bool view_lookup(Views *views, PyObject *source, bool wild, Lookup *lookup) {
    return parse(views, source, "H22", &lookup->hash, &lookup->strengths, AS_MANY, &lookup->flushes,
                 (wild ? MAX_CARDS + 1 : 1) << RANKS);
}

SETUP_METHOD(load, Ranker, loaded) {
    Game *game = &ranker->game;
    PyObject *high, *low, *spellings, *text, *id_object;
    const uint8_t *primes, *sizes;
    Py_ssize_t deck_end, at = 0;
    int choice, flush_size, longest_entry;
    if (!PARSE("(OO)(iii)(1#K)1(O1)", &high, &low, &choice, &flush_size, &longest_entry, &primes, 0,
               &deck_end, &game->wild, &sizes, MAX_CARDS + 1, &spellings, &game->separators, 256) ||
        !require(0 <= choice && choice <= DIFFERENT_SUITS && 1 <= flush_size &&
                 flush_size <= BOARD && deck_end <= CARD_IDS && PyDict_Check(spellings)) ||
        !view_lookup(views, high, game->wild != 0, &game->high) ||
        (low != Py_None && !view_lookup(views, low, game->wild != 0, &game->low)))
        return false;
    game->choice = (Choice)choice, game->deck_end = (uint8_t)deck_end;
    game->flush_size = (uint8_t)flush_size, game->longest_entry = (uint8_t)longest_entry;
    game->many_flushes = game->wild || 2 * flush_size <= MAX_CARDS;
    memset(game->spellings, NOT_A_CARD, sizeof game->spellings);
    while (PyDict_Next(spellings, &at, &text, &id_object))
        if (ascii_of(text) && PyUnicode_GET_LENGTH(text) == 2)
            game->spellings[two_bytes(ascii_of(text))] = (uint8_t)PyLong_AsLong(id_object);
    memcpy(game->sizes, sizes, sizeof game->sizes);
    for (int id = 0; id < deck_end; id++) {
        game->primes[id] = game->rank_primes[id / SUITS] = primes[id];
        game->bits[id] = bit_of(id);
        game->deck |= primes[id] ? game->bits[id] : 0;
    }
    uint16_t *buffer = choice == TWO_AND_THREE ? scratch(views, sizeof(uint16_t[2][PARTS])) : NULL;
    for (int half = 0; buffer && half < 1 + (low != Py_None); half++)
        index_by_parts(game, half ? &game->low : &game->high, buffer + half * PARTS);
    return !PyErr_Occurred();
}

static PyObject *rank_masks(PyObject *self, PyObject *arguments) {
    const Game *game = game_of(self);
    unsigned long long hand, board;
    int low;
    if (!game || !PyArg_ParseTuple(arguments, "KKp", &hand, &board, &low) ||
        !require(!low || game->low.strengths))
        return NULL;
    const CardSet own = set_of_mask(game, hand), shown = set_of_mask(game, board);
    return PyLong_FromLong((long)rank(game, low ? &game->low : &game->high, own, shown));
}

static PyObject *rank_next(PyObject *self, PyObject *arguments) {
    const Game *game = game_of(self);
    unsigned long long held, shown, deck;
    int low;
    if (!game || !PyArg_ParseTuple(arguments, "KKKp", &held, &shown, &deck, &low) ||
        !require(!low || game->low.strengths))
        return NULL;
    const Lookup *lookup = low ? &game->low : &game->high;
    const CardSet hand = set_of_mask(game, held), board = set_of_mask(game, shown);
#define WITH(card) (card & deck ? rank(game, lookup, hand, with_lowest(game, board, card)) : 0)
    NEW_TUPLE(strengths, game->deck_end, PyLong_FromLong((long)WITH(game->bits[at])));
    return strengths;
}

static bool add_index(Ranker *ranker, const Game *game, int ranks) {
    const size_t size = index_size(game, ranks), halves = 1 + (game->low.strengths != NULL);
    uint16_t **index = &ranker->index[game->has_pads][ranks];
    if (*index || !(*index = scratch(&ranker->base.tables, halves * size * sizeof **index)))
        return *index != NULL;
    for (size_t low = 0; low < halves; low++)
        fill_index(game, low ? &game->low : &game->high, ranks, *index + low * size);
    publish(&ranker->has_index[game->has_pads][ranks]);
    return true;
}

bool prepare_batch(Views *views, const Game *game, int64_t rows, int held, int shared,
                   Batch *batch) {
    Ranker *ranker = (Ranker *)((char *)views->game - offsetof(Ranker, game));
    return start_batch(ranker, game, rows, held, shared, batch);
}

bool start_batch(Ranker *ranker, const Game *game, int64_t rows, int held, int shared,
                 Batch *batch) {
    enum { A_VECTOR = 32, TO_REPAY_OMAHA = 1 << 14 };
    int ranks =
        chosen_kernel.needs_index && rows > A_VECTOR ? ranks_in_place(game, held, shared) : 0;
    const bool *is_made = &ranker->has_index[game->has_pads][ranks];
    bool ready = true;
    *batch = (Batch){game, chosen_kernel, {NULL, NULL}};
    if (ranks && !IS_SET(*is_made) && (game->choice != TWO_AND_THREE || rows >= TO_REPAY_OMAHA))
        ONE_AT_A_TIME(ready = add_index(ranker, game, ranks));
    for (int low = 0; low < 1 + (game->low.strengths != NULL) && IS_SET(*is_made); low++)
        batch->index[low] = ranker->index[game->has_pads][ranks] + low * index_size(game, ranks);
    return ready;
}

/* Made hands and draws, read from their table. */
enum { STANDINGS = 10, AS_THE_BOARD = STANDINGS - 1, MAX_ROLES = 32, DRAW_SHIFT = 8 };

SETUP_METHOD(load_classes, Ranker, has_classes) {
    Classes *classes = &ranker->classes;
    Py_ssize_t roles;
    return PARSE("H11#221#11", &classes->hash, &classes->categories, 1 << 16, &classes->roles, 0,
                 &roles, &classes->made, STANDINGS * 2 * MAX_ROLES * MAX_ROLES, &classes->rows,
                 1 << RANKS, &classes->by_ranks, TWOS, &classes->pairs, &classes->nuts, 1 << RANKS,
                 &classes->by_suit, 2 * (BOARD + 1) * 3 * 2) &&
           require(ranker->game.sizes[2] == 7 << FLOP && roles / RANKS >= classes->hash.size);
}

/* Gives    | a bit for each draw:8 | the index of the made hand:8 | */
static PyObject *classify(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    const Game *game = &((Ranker *)self)->game;
    const Classes *classes = &((Ranker *)self)->classes;
    CardSet hand, board;
    if (!IS_SET(((Ranker *)self)->has_classes) ||
        !read_hand(game, arguments, count, NULL, &hand, &board) || count_bits(hand.mask) != 2)
        Py_RETURN_NONE;
    const int shown = count_bits(board.mask);
    unsigned strength = rank(game, &game->high, hand, board);
    bool plays_board = shown == BOARD && strength == rank(game, &game->high, NO_CARDS, board);
    unsigned standing = plays_board ? AS_THE_BOARD : classes->categories[strength] % STANDINGS;
    unsigned one = lowest_bit(hand.mask) % SUIT_BITS % RANKS;
    unsigned other = lowest_bit(hand.mask & (hand.mask - 1)) % SUIT_BITS % RANKS;
    unsigned high = larger(one, other), low = one + other - high;
    const uint8_t *roles = classes->roles + slot_of(&classes->hash, board.product) * RANKS;
    unsigned situation = (2 * standing + (high == low)) * MAX_ROLES + roles[high] % MAX_ROLES;
    unsigned made = classes->made[situation * MAX_ROLES + roles[low] % MAX_ROLES];

    unsigned draws = 0, ranks = 0;
    for (int suit = 0; shown < BOARD && suit < SUITS; suit++) {
        unsigned held = suit_ranks(hand.mask, suit), on_board = suit_ranks(board.mask, suit);
        int counts = ((shown - 3) * (BOARD + 1) + count_bits(on_board)) * 3 + count_bits(held);
        draws |= classes->by_suit[2 * counts + (held >> classes->nuts[on_board] % RANKS & 1)];
        ranks |= on_board;
    }
    if (shown < BOARD && classes->rows[ranks] < classes->pairs / TWOS)
        draws |= classes->by_ranks[classes->rows[ranks] * TWOS + pair_place(high, low)];
    return PyLong_FromLong((long)(made & (draws << DRAW_SHIFT | ((1u << DRAW_SHIFT) - 1))));
}

static PyMethodDef Ranker_methods[] = {
    {"evaluate", AS_METHOD(evaluate), METH_FASTCALL | METH_KEYWORDS,
     "evaluate($self, /, cards, board=())\n--\n\n"
     "The strength of the best hand in the cards and the board. Higher wins."},
    {"describe", AS_METHOD(describe), METH_FASTCALL | METH_KEYWORDS,
     "describe($self, /, cards, board=())\n--\n\n"
     "The best hand: `.strength`, `.category`, `.title`, `.cards`, `.plays_as` and `.low`."},
    {"showdown", AS_METHOD(showdown), METH_FASTCALL | METH_KEYWORDS,
     "showdown($self, /, hands, board=(), *, one_deck=True, bets=None, pot=0, chip=None)\n--\n\n"
     "Who wins, and why: `.winners`, `.hands`, `.shares` and `.reason`. See Game.showdown."},
    {"equity", AS_METHOD(equity), METH_FASTCALL | METH_KEYWORDS,
     "equity($self, /, players, board=(), dead=(), *, exact=None, samples=None, seed=None, "
     "threads=None, progress=None, bets=None, pot=0)\n--\n\n"
     "Each player's `.shares` of the pot, `.wins`, `.ties` and `.errors`. See Game.equity."},
    {"read_result", AS_METHOD(read_result), METH_FASTCALL, NULL},
    {"card_ids", AS_METHOD(card_ids), METH_FASTCALL, NULL},
    {"classify", AS_METHOD(classify), METH_FASTCALL, NULL},
    {"read_players", AS_METHOD(read_players), METH_FASTCALL, NULL},
    {"rank", rank_masks, METH_VARARGS, NULL},
    {"rank_next", rank_next, METH_VARARGS, NULL},
    {"addresses", addresses, METH_NOARGS, NULL},
    {"load", load, METH_VARARGS, NULL},
    {"load_results", AS_METHOD(load_results), METH_VARARGS | METH_KEYWORDS, NULL},
    {"load_classes", load_classes, METH_VARARGS, NULL},
    END_OF_LIST,
};

RANKER_TYPE(Ranker);
