/* The Ranker type: one poker game's tables, and the loops that use them. */
#include "native.h"

static bool view_lookup(Views *views, PyObject *source, bool wild, Lookup *lookup) {
    PyObject *hash, *strengths, *flushes;
    if (!insist(PyTuple_Check(source)) ||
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
        !insist(choice <= DIFFERENT_SUITS && 1 <= flush_size && flush_size <= BOARD &&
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
    Views *views = &ranker->owner.tables;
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
        uint16_t *room = PyMem_New(uint16_t, (low == Py_None ? 1 : 2) * PARTS);
        if (!room) {
            release_views(views);
            return PyErr_NoMemory();
        }
        index_by_parts(&game, &game.high, room);
        if (low != Py_None)
            index_by_parts(&game, &game.low, room + PARTS);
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
        !insist(!low || game->low.strengths))
        return NULL;
    const Lookup *lookup = low ? &game->low : &game->high;
    return PyLong_FromLong((long)rank(game, lookup, fold_mask(game, hand), fold_mask(game, board)));
}

static bool add_by_board(Game *game) {
    if (game->has_by_board)
        return true;
    size_t size = by_board_size(game);
    uint16_t *room = PyMem_Calloc(game->low.strengths ? 2 * size : size, sizeof *room);
    if (!room)
        return PyErr_NoMemory() != NULL;
    index_by_board(game, &game->high, game->high.by_board = room);
    if (game->low.strengths)
        index_by_board(game, &game->low, game->low.by_board = room + size);
    publish(&game->has_by_board);
    return true;
}

bool prepare_rows(Ranker *ranker, Py_ssize_t rows) {
    enum { ENOUGH_TO_REPAY = 1 << 14 };
    bool ready = true;
    if (ranker->game.choice == TWO_AND_THREE && rows >= ENOUGH_TO_REPAY)
        ONE_AT_A_TIME(ready = add_by_board(&ranker->game));
    return ready;
}

static int traverse(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(((Ranker *)self)->describe_slowly);
    Py_VISIT(((Ranker *)self)->hand_form);
    return traverse_owner(self, visit, arg);
}

static int clear(PyObject *self) {
    Py_CLEAR(((Ranker *)self)->describe_slowly);
    Py_CLEAR(((Ranker *)self)->hand_form);
    return clear_owner(self);
}

/* The low's arrays lie in the same blocks. */
static void destroy(PyObject *self) {
    PyObject_GC_UnTrack(self);
    clear(self);
    PyMem_Free(((Ranker *)self)->game.high.by_parts);
    PyMem_Free(((Ranker *)self)->game.high.by_board);
    destroy_owner(self);
}

static PyMethodDef methods[] = {
    {"evaluate", AS_METHOD(evaluate), METH_FASTCALL | METH_KEYWORDS,
     "evaluate($self, /, cards, board=())\n--\n\n"
     "The strength of the best hand in the cards and the board. Higher wins."},
    {"load", load, METH_VARARGS, NULL},
    {"rank", rank_masks, METH_VARARGS, NULL},
    {"rank_rows", rank_rows, METH_VARARGS, NULL},
    {"scan_deals", scan_deals, METH_VARARGS, NULL},
    {"count_winners", count_winners, METH_VARARGS, NULL},
    {"enumerate_deals", enumerate_deals, METH_VARARGS, NULL},
    {"sample_deals", sample_deals, METH_VARARGS, NULL},
    {"sweep_ranges", sweep_ranges, METH_VARARGS, NULL},
    {"sweep_three", sweep_three, METH_VARARGS, NULL},
    {"sweep_hands", sweep_hands, METH_VARARGS, NULL},
    {"weigh_potential", weigh_potential, METH_VARARGS, NULL},
    {"load_classes", load_classes, METH_VARARGS, NULL},
    {"classify", classify, METH_VARARGS, NULL},
    {"quick_classify", AS_METHOD(quick_classify), METH_FASTCALL, NULL},
    {"deal_rows", deal_rows, METH_VARARGS, NULL},
    {"share_pots", share_pots, METH_VARARGS, NULL},
    {"describe", AS_METHOD(describe), METH_FASTCALL | METH_KEYWORDS,
     "describe($self, /, cards, board=())\n--\n\n"
     "The best hand: `.strength`, `.category`, `.title`, `.cards`, `.plays_as` and `.low`."},
    {"describe_with", describe_with, METH_VARARGS, NULL},
    {"quick_showdown", AS_METHOD(quick_showdown), METH_FASTCALL, NULL},
    {"quick_equity", AS_METHOD(quick_equity), METH_FASTCALL, NULL},
    {"read_players", AS_METHOD(read_players), METH_FASTCALL, NULL},
    {"__reduce__", reduce_owner, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

PyTypeObject RankerType = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "lookup._engine._native.Ranker",
    .tp_basicsize = sizeof(Ranker),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC,
    .tp_new = create_owner,
    .tp_traverse = traverse,
    .tp_clear = clear,
    .tp_dealloc = destroy,
    .tp_methods = methods,
};
