/* Poker's Ranker type: loading one game's tables, ranking masks by them, and its methods' list. */
#include "native.h"

/* Reads a StrengthTable. With wild cards, it has a row of flushes for each number of them. */
static bool read_lookup(Resources *tables, PyObject *table, bool has_wild_cards, Lookup *lookup) {
    const int flush_rows = has_wild_cards ? MAX_CARDS + 1 : 1;
    HashArgument hash = PERFECT_HASH(tables);
    Array strengths = ARRAY_OF(tables, uint16_t, 0);
    Array flushes = ARRAY_OF(tables, uint16_t, flush_rows << RANKS);
    if (!read_field(table, "hash", as_perfect_hash, &hash) ||
        !read_field(table, "strengths", as_array, &strengths) ||
        !read_field(table, "flushes", as_array, &flushes) ||
        !require_items(&strengths, hash.hash.size))
        return false;
    *lookup = (Lookup){.hash = hash.hash, .strengths = strengths.items, .flushes = flushes.items};
    return true;
}

/* Omaha's ranking reads its strengths in another order, by three ranks and then by two. */
static bool add_index_by_parts(Resources *tables, const Game *game, Lookup *lookup) {
    uint16_t *by_parts = scratch_memory(tables, PARTS * sizeof *by_parts);
    if (by_parts)
        index_by_parts(game, lookup, by_parts);
    return by_parts != NULL;
}

static bool load_lookup(Ranker *ranker, PyObject *table, Lookup *lookup) {
    Resources *tables = &ranker->base.tables;
    const Game *game = &ranker->game;
    if (!read_lookup(tables, table, game->wild != 0, lookup))
        return false;
    return game->choice != TWO_AND_THREE || add_index_by_parts(tables, game, lookup);
}

/* `primes` goes by id, and has 0 for a card that the deck lacks. */
static void set_deck(Game *game, const uint8_t *primes, int deck_end) {
    game->deck_end = (uint8_t)deck_end;
    for (int id = 0; id < deck_end; id++) {
        game->primes[id] = primes[id];
        game->rank_primes[id / SUITS] = primes[id];
        game->bits[id] = bit_of(id);
        if (primes[id])
            game->deck |= bit_of(id);
    }
}

static bool load_game(PyObject *self, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"high",          "low",        "choice", "flush_size",
                            "longest_entry", "primes",     "wild",   "sizes",
                            "spellings",     "separators", NULL};
    Ranker *ranker = (Ranker *)self;
    Resources *tables = &ranker->base.tables;
    PyObject *high, *low, *spellings;
    int choice, flush_size, longest_entry;
    uint64_t wild;
    Array primes = ARRAY_OF(tables, uint8_t, 0);
    Array sizes = ARRAY_OF(tables, uint8_t, MAX_CARDS + 1);
    Array separators = ARRAY_OF(tables, uint8_t, 256);
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "OOiiiO&O&O&O!O&", names, &high, &low,
                                     &choice, &flush_size, &longest_entry, as_array, &primes,
                                     as_uint64, &wild, as_array, &sizes, &PyDict_Type, &spellings,
                                     as_array, &separators) ||
        !require(ONE_PROBE <= choice && choice <= DIFFERENT_SUITS) ||
        !require(1 <= flush_size && flush_size <= BOARD) || !require(primes.count <= CARD_IDS))
        return false;

    Game *game = &ranker->game;
    game->choice = (Choice)choice;
    game->flush_size = (uint8_t)flush_size;
    game->longest_entry = (uint8_t)longest_entry;
    game->wild = wild;
    game->many_flushes = wild || 2 * flush_size <= MAX_CARDS;
    game->separators = separators.items;
    memcpy(game->sizes, sizes.items, sizeof game->sizes);
    set_deck(game, primes.items, (int)primes.count);

    if (!set_spellings(game->spellings, spellings) || !load_lookup(ranker, high, &game->high))
        return false;
    return low == Py_None || load_lookup(ranker, low, &game->low);
}

static PyObject *load(PyObject *self, PyObject *arguments, PyObject *keywords) {
    return load_once(&((Ranker *)self)->loaded, load_game, self, arguments, keywords);
}

/* The table of the high or of the low, or NULL after an error. */
static const Lookup *lookup_of_half(PyObject *self, bool is_low) {
    const Game *game = loaded_game(self);
    if (!game)
        return NULL;
    const Lookup *lookup = is_low ? &game->low : &game->high;
    return require(lookup->strengths != NULL) ? lookup : NULL;
}

static PyObject *rank_masks(PyObject *self, PyObject *arguments) {
    unsigned long long hand_mask, board_mask;
    int is_low;
    if (!PyArg_ParseTuple(arguments, "KKp", &hand_mask, &board_mask, &is_low))
        return NULL;
    const Lookup *lookup = lookup_of_half(self, is_low);
    if (!lookup)
        return NULL;

    const Game *game = &((Ranker *)self)->game;
    const CardSet hand = set_of_mask(game, hand_mask);
    const CardSet board = set_of_mask(game, board_mask);
    return PyLong_FromLong((long)rank(game, lookup, hand, board));
}

static PyObject *rank_next(PyObject *self, PyObject *arguments) {
    unsigned long long hand_mask, board_mask, deck;
    int is_low;
    if (!PyArg_ParseTuple(arguments, "KKKp", &hand_mask, &board_mask, &deck, &is_low))
        return NULL;
    const Lookup *lookup = lookup_of_half(self, is_low);
    if (!lookup)
        return NULL;

    const Game *game = &((Ranker *)self)->game;
    const CardSet hand = set_of_mask(game, hand_mask);
    const CardSet board = set_of_mask(game, board_mask);
    int64_t strengths[CARD_IDS] = {0};
    for (int id = 0; id < game->deck_end; id++) {
        const uint64_t card = game->bits[id];
        if (card & deck)
            strengths[id] = rank(game, lookup, hand, with_lowest(game, board, card));
    }
    return tuple_of_ints(strengths, game->deck_end);
}

/* The caller holds the lock. Another thread may have built the index in the meantime. */
static bool build_index(Ranker *ranker, const Game *game, int ranks, BatchIndex *index) {
    if (index->is_built)
        return true;
    const size_t size = index_size(game, ranks);
    const size_t halves = game->low.strengths ? 2 : 1;
    index->strengths = scratch_memory(&ranker->base.tables, halves * size * sizeof(uint16_t));
    if (!index->strengths)
        return false;

    fill_index(game, &game->high, ranks, index->strengths);
    if (game->low.strengths)
        fill_index(game, &game->low, ranks, index->strengths + size);
    publish(&index->is_built);
    return true;
}

bool start_batch(Ranker *ranker, const Game *game, int64_t rows, int held, int board_size,
                 Batch *batch) {
    /* Omaha's index is slow to build, so only a batch of many rows repays that time. */
    enum { ROWS_IN_A_VECTOR = 32, ROWS_TO_REPAY_OMAHA = 1 << 14 };
    *batch = (Batch){game, chosen_kernel, {NULL, NULL}};
    if (!chosen_kernel.needs_index || rows <= ROWS_IN_A_VECTOR)
        return true;
    const int ranks = ranks_in_place(game, held, board_size);
    if (!ranks)
        return true;

    BatchIndex *index = &ranker->indexes[game->has_pads][ranks];
    if (!is_published(&index->is_built)) {
        if (game->choice == TWO_AND_THREE && rows < ROWS_TO_REPAY_OMAHA)
            return true;
        lock_setup();
        const bool is_built = build_index(ranker, game, ranks, index);
        unlock_setup();
        if (!is_built)
            return false;
    }
    batch->index[0] = index->strengths;
    if (game->low.strengths)
        batch->index[1] = index->strengths + index_size(game, ranks);
    return true;
}

/* The public methods get their docstrings from Python, by `stand_in`. */
static PyMethodDef methods[] = {
    {"evaluate", AS_METHOD(evaluate), METH_FASTCALL | METH_KEYWORDS, NULL},
    {"describe", AS_METHOD(describe), METH_FASTCALL | METH_KEYWORDS, NULL},
    {"showdown", AS_METHOD(showdown), METH_FASTCALL | METH_KEYWORDS, NULL},
    {"equity", AS_METHOD(equity), METH_FASTCALL | METH_KEYWORDS, NULL},

    {"read_strength", AS_METHOD(read_strength), METH_FASTCALL, NULL},
    {"read_showdown", AS_METHOD(read_showdown), METH_FASTCALL, NULL},
    {"read_equity", AS_METHOD(read_equity), METH_FASTCALL, NULL},
    {"read_players", AS_METHOD(read_players), METH_FASTCALL, NULL},
    {"card_ids", AS_METHOD(card_ids), METH_FASTCALL, NULL},
    {"classify", AS_METHOD(classify), METH_FASTCALL, NULL},

    {"rank", rank_masks, METH_VARARGS, NULL},
    {"rank_next", rank_next, METH_VARARGS, NULL},
    {"addresses", addresses, METH_NOARGS, NULL},

    {"load", AS_METHOD(load), METH_VARARGS | METH_KEYWORDS, NULL},
    {"load_results", AS_METHOD(load_results), METH_VARARGS | METH_KEYWORDS, NULL},
    {"load_draws", AS_METHOD(load_draws), METH_VARARGS | METH_KEYWORDS, NULL},
    END_OF_METHODS,
};

PyTypeObject RankerType = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "lookup._engine._native.Ranker",
    .tp_basicsize = sizeof(Ranker),
    .tp_methods = methods,
    .tp_base = &BaseType,
};
