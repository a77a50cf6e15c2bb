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

static PyObject *load(PyObject *self, PyObject *arguments) {
    Ranker *ranker = (Ranker *)self;
    PyObject *high, *low, *spellings, *separators;
    const uint8_t *primes, *sizes;
    Py_ssize_t deck_end, size_count;
    unsigned long long wild;
    unsigned char choice;
    if (!PyArg_ParseTuple(arguments, "OOby#Ky#OO", &high, &low, &choice, &primes, &deck_end, &wild,
                          &sizes, &size_count, &spellings, &separators) ||
        !insist(choice <= DIFFERENT_SUITS && deck_end <= CARD_IDS && size_count == MAX_CARDS + 1))
        return NULL;
    if (ranker->loaded)
        Py_RETURN_NONE;

    Game game = {.choice = (Choice)choice, .wild = wild, .deck_end = (uint8_t)deck_end};
    Views *views = &ranker->tables;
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
        game.bits[id] = UINT64_C(1) << (id % SUITS * SUIT_BITS + id / SUITS);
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
    ranker->loaded = true;
    Py_RETURN_NONE;
}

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

static PyObject *reduce(PyObject *self, PyObject *Py_UNUSED(arguments)) {
    PyObject *reduced = ((Ranker *)self)->reduced;
    return insist(reduced != NULL) ? Py_NewRef(reduced) : NULL;
}

static PyObject *create(PyTypeObject *type, PyObject *arguments, PyObject *Py_UNUSED(keywords)) {
    PyObject *fallback, *reduced;
    if (!PyArg_ParseTuple(arguments, "OO", &fallback, &reduced))
        return NULL;
    Ranker *ranker = (Ranker *)type->tp_alloc(type, 0);
    if (ranker) {
        ranker->fallback = Py_NewRef(fallback);
        ranker->reduced = Py_NewRef(reduced);
    }
    return (PyObject *)ranker;
}

static int traverse(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(((Ranker *)self)->fallback);
    Py_VISIT(((Ranker *)self)->reduced);
    return 0;
}

static int clear(PyObject *self) {
    Py_CLEAR(((Ranker *)self)->fallback);
    Py_CLEAR(((Ranker *)self)->reduced);
    return 0;
}

static void destroy(PyObject *self) {
    PyObject_GC_UnTrack(self);
    clear(self);
    release_views(&((Ranker *)self)->tables);
    PyMem_Free(((Ranker *)self)->game.high.by_parts); /* the low's lies in the same block */
    Py_TYPE(self)->tp_free(self);
}

static PyMethodDef methods[] = {
    {"evaluate", (PyCFunction)(void (*)(void))evaluate, METH_FASTCALL | METH_KEYWORDS,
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
    {"__reduce__", reduce, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

PyTypeObject RankerType = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "lookup._engine._native.Ranker",
    .tp_basicsize = sizeof(Ranker),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC,
    .tp_new = create,
    .tp_traverse = traverse,
    .tp_clear = clear,
    .tp_dealloc = destroy,
    .tp_methods = methods,
};
