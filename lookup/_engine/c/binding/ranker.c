/* The Ranker type: one poker game's tables, and the calls that rank one deal by them. */
#include "native.h"

static bool view_lookup(Views *views, PyObject *source, bool wild, Lookup *lookup) {
    PyObject *hash, *strengths, *flushes;
    if (!require(PyTuple_Check(source)) ||
        !PyArg_ParseTuple(source, "OOO", &hash, &strengths, &flushes) ||
        !view_hash(views, hash, &lookup->hash))
        return false;
    lookup->strengths = view_items(views, strengths, 2, lookup->hash.size);
    lookup->flushes = view_items(views, flushes, 2, (wild ? MAX_CARDS + 1 : 1) << RANKS);
    return lookup->flushes != NULL;
}

static PyObject *load_once(PyObject *self, PyObject *arguments) {
    Ranker *ranker = (Ranker *)self;
    PyObject *high, *low, *spellings, *separators;
    const uint8_t *primes, *sizes;
    Py_ssize_t deck_end, size_count;
    unsigned long long wild;
    unsigned char choice, flush_size, longest_entry;
    if (!PyArg_ParseTuple(arguments, "OO(bbb)y#Ky#OO", &high, &low, &choice, &flush_size,
                          &longest_entry, &primes, &deck_end, &wild, &sizes, &size_count,
                          &spellings, &separators) ||
        !require(choice <= DIFFERENT_SUITS && 1 <= flush_size && flush_size <= BOARD &&
                 deck_end <= CARD_IDS && size_count == MAX_CARDS + 1))
        return NULL;
    if (ranker->loaded)
        Py_RETURN_NONE;

    Game game = {.choice = (Choice)choice,
                 .flush_size = flush_size,
                 .longest_entry = longest_entry,
                 .many_flushes = wild || 2 * flush_size <= MAX_CARDS,
                 .wild = wild,
                 .deck_end = (uint8_t)deck_end};
    Views *views = &ranker->base.tables;
    if (view_lookup(views, high, wild != 0, &game.high) && low != Py_None)
        view_lookup(views, low, wild != 0, &game.low);
    game.spellings = view_items(views, spellings, 1, 1 << 16);
    game.separators = view_items(views, separators, 1, 1 << 8);
    if (PyErr_Occurred()) {
        release_views(views);
        return NULL;
    }
    memcpy(game.sizes, sizes, sizeof game.sizes);
    for (int id = 0; id < deck_end; id++) {
        game.primes[id] = game.rank_primes[id / SUITS] = primes[id];
        game.bits[id] = bit_of(id);
        game.deck |= primes[id] ? game.bits[id] : 0;
        uint64_t suits = game.bits[id] & wild ? 01111 : 1 << 3 * (id % SUITS);
        game.tallies[id] = (id < FIRST_JOKER ? UINT64_C(1) << id : 0) | suits << FIRST_JOKER;
    }
    if (game.choice == TWO_AND_THREE) {
        uint16_t *buffer = PyMem_New(uint16_t, (low == Py_None ? 1 : 2) * PARTS);
        if (!buffer) {
            release_views(views);
            return PyErr_NoMemory();
        }
        index_by_parts(&game, &game.high, buffer);
        if (low != Py_None)
            index_by_parts(&game, &game.low, buffer + PARTS);
    }
    ranker->game = game;
    publish(&ranker->loaded);
    Py_RETURN_NONE;
}
static SETUP_METHOD(load, load_once);

static PyObject *rank_masks(PyObject *self, PyObject *arguments) {
    const Game *game = game_of(self);
    unsigned long long hand, board;
    int low;
    if (!game || !PyArg_ParseTuple(arguments, "KKp", &hand, &board, &low) ||
        !require(!low || game->low.strengths))
        return NULL;
    const Lookup *lookup = low ? &game->low : &game->high;
    return PyLong_FromLong(
        (long)rank(game, lookup, set_of_mask(game, hand), set_of_mask(game, board)));
}

static PyObject *rank_next(PyObject *self, PyObject *arguments) {
    const Game *game = game_of(self);
    unsigned long long hand_mask, board_mask, deck;
    int low;
    if (!game || !PyArg_ParseTuple(arguments, "KKKp", &hand_mask, &board_mask, &deck, &low) ||
        !require(!low || game->low.strengths))
        return NULL;
    const CardSet hand = set_of_mask(game, hand_mask), board = set_of_mask(game, board_mask);
    PyObject *strengths = PyTuple_New(game->deck_end);
    for (int id = 0; strengths && id < game->deck_end; id++) {
        const CardSet shown = joined(board, (CardSet){game->bits[id], game->primes[id]});
        unsigned strength =
            game->bits[id] & deck ? rank(game, low ? &game->low : &game->high, hand, shown) : 0;
        strengths = with_item(strengths, id, PyLong_FromLong((long)strength));
    }
    return strengths;
}

int to_ranker(PyObject *object, void *ranker) {
    *(PyObject **)ranker = object;
    return require(Py_IS_TYPE(object, &RankerType)) && game_of(object);
}

static bool add_index(Ranker *ranker, int width) {
    const Game *game = &ranker->game;
    if (ranker->has_index[width])
        return true;
    const int halves = game->low.strengths ? 2 : 1;
    size_t size = width ? by_ranks_size(width) : by_board_size(game);
    uint16_t *zeros = PyMem_Calloc((size_t)halves * size, sizeof *zeros);
    if (!zeros)
        return PyErr_NoMemory() != NULL;
    for (int low = 0; low < halves; low++, zeros += size) {
        const Lookup *lookup = low ? &game->low : &game->high;
        ranker->index[width][low] = zeros;
        width ? index_by_ranks(game, lookup, width, zeros) : index_by_board(game, lookup, zeros);
    }
    publish(&ranker->has_index[width]);
    return true;
}

bool prepare_batch(Ranker *ranker, Py_ssize_t rows, int width, Batch *batch) {
    enum { FOR_A_VECTOR = 32, TO_REPAY_OMAHA = 1 << 14 };
    const bool omaha = ranker->game.choice == TWO_AND_THREE;
    bool ready = true;
    *batch = (Batch){&ranker->game, chosen_kernel, {NULL, NULL}};
    if (!omaha && !(batch->kernel.needs_by_ranks && takes_one_probe(&ranker->game, width) &&
                    rows > FOR_A_VECTOR))
        return true;
    width = omaha ? 0 : width;
    if (!IS_SET(ranker->has_index[width]) && (!omaha || rows >= TO_REPAY_OMAHA))
        ONE_AT_A_TIME(ready = add_index(ranker, width));
    if (IS_SET(ranker->has_index[width]))
        memcpy(batch->index, ranker->index[width], sizeof batch->index);
    return ready;
}

static int traverse(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(((Ranker *)self)->results);
    return traverse_base(self, visit, arg);
}

static int clear(PyObject *self) {
    ((Ranker *)self)->has_results = false;
    Py_CLEAR(((Ranker *)self)->results);
    return clear_base(self);
}

/* The low's arrays lie in the same blocks. */
static void destroy(PyObject *self) {
    PyObject_GC_UnTrack(self);
    clear(self);
    PyMem_Free(((Ranker *)self)->game.high.by_parts);
    for (int width = 0; width <= MAX_CARDS; width++)
        PyMem_Free(((Ranker *)self)->index[width][0]);
    destroy_base(self);
}

static PyMethodDef methods[] = {
    {"evaluate", AS_METHOD(evaluate), METH_FASTCALL | METH_KEYWORDS,
     "evaluate($self, /, cards, board=())\n--\n\n"
     "The strength of the best hand in the cards and the board. Higher wins."},
    {"describe", AS_METHOD(describe), METH_FASTCALL | METH_KEYWORDS,
     "describe($self, /, cards, board=())\n--\n\n"
     "The best hand: `.strength`, `.category`, `.title`, `.cards`, `.plays_as` and `.low`."},
    {"showdown", AS_METHOD(showdown), METH_FASTCALL, NULL},
    {"equity", AS_METHOD(equity), METH_FASTCALL, NULL},
    {"classify", AS_METHOD(classify), METH_FASTCALL, NULL},
    {"read_players", AS_METHOD(read_players), METH_FASTCALL, NULL},
    {"rank", rank_masks, METH_VARARGS, NULL},
    {"rank_next", rank_next, METH_VARARGS, NULL},
    {"classify_masks", classify_masks, METH_VARARGS, NULL},
    {"addresses", addresses, METH_NOARGS, NULL},
    {"load", load, METH_VARARGS, NULL},
    {"load_results", load_results, METH_VARARGS, NULL},
    {"load_classes", load_classes, METH_VARARGS, NULL},
    {"__reduce__", reduce_base, METH_NOARGS, NULL},
    END_OF_LIST,
};

RANKER_TYPE(Ranker, traverse, clear, destroy);
