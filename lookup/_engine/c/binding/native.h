/* What the files of the extension share. protocol.py documents each function.
 *
 * Only handrank calls these, with arguments that it has checked. The few checks here keep
 * memory safe, and raise a bare SystemError; a user's mistakes are left to Python. */
#ifndef HANDRANK_NATIVE_H
#define HANDRANK_NATIVE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "../kernels/kernels.h"
#include "threads.h"

enum { MAX_VIEWS = 24 };

/* Buffers that are held, and released, together. */
typedef struct {
    Py_buffer views[MAX_VIEWS];
    int count;
} Views;

typedef struct {
    PyObject_HEAD
    PyObject *fallback, *reduced;
    Views tables;
} Owner;

/* protocol.py's `Classes`. */
typedef struct {
    Hash hash;
    const uint8_t *categories, *roles, *by_ranks, *nuts, *by_suit;
    const uint16_t *made, *rows;
    size_t row_count;
} Classes;

typedef struct {
    Owner owner;
    bool loaded; /* `game` never changes afterwards, so threads may read it without the GIL */
    PyObject *describe_slowly, *hand_form;
    Game game;
    bool has_hand_form, has_classes;
    Classes classes;
} Ranker;

#define AS_METHOD(function) ((PyCFunction)(void (*)(void))(function))

INLINE bool is_only_keyword(PyObject *keywords, const char *name) {
    return PyTuple_GET_SIZE(keywords) == 1 &&
           PyUnicode_CompareWithASCIIString(PyTuple_GET_ITEM(keywords, 0), name) == 0;
}

INLINE bool insist(bool condition) {
    if (!condition && !PyErr_Occurred())
        PyErr_BadInternalCall();
    return condition;
}

INLINE const Game *game_of(PyObject *self) {
    return insist(IS_SET(((Ranker *)self)->loaded)) ? &((Ranker *)self)->game : NULL;
}

INLINE uint8_t spelt(const Game *game, const uint8_t *text) {
    return game->spellings[text[0] | text[1] << 8];
}

/* Reads one card and steps past it; anything else gives CARD_IDS or more. The text ends in NUL,
 * and does not start with it. */
INLINE uint8_t read_card(const Game *game, const uint8_t **text) {
    uint8_t id = spelt(game, *text);
    if (id == SPELT_TEN) {
        id = game->spellings['T' | (*text)[2] << 8];
        ++*text;
    }
    *text += 2;
    return id;
}

/* views.c */
INTERNAL const void *view_items(Views *, PyObject *, Py_ssize_t item_size, Py_ssize_t at_least);
INTERNAL void *view_room(Views *, PyObject *, Py_ssize_t item_size, Py_ssize_t at_least);
INTERNAL Py_buffer *view_array(Views *, PyObject *, int flags, int dimensions);
INTERNAL Py_ssize_t last_view_length(const Views *, Py_ssize_t item_size);
INTERNAL bool view_hash(Views *, PyObject *perfect_hash, Hash *);
INTERNAL void release_views(Views *);

/* owner.c */
INTERNAL PyObject *create_owner(PyTypeObject *, PyObject *, PyObject *);
INTERNAL PyObject *reduce_owner(PyObject *, PyObject *);
INTERNAL PyObject *fall_back(Owner *, PyObject *const *, Py_ssize_t, PyObject *);
INTERNAL int traverse_owner(PyObject *, visitproc, void *);
INTERNAL int clear_owner(PyObject *);
INTERNAL void destroy_owner(PyObject *);

/* rows.c. Rows of bytes, from which eight may be read at once. A view of one row stands for all. */
typedef struct {
    const uint8_t *ids;
    Py_ssize_t step;
} Rows;
INTERNAL Rows narrowed(const Py_buffer *, Py_ssize_t first, int rows, uint8_t *room);

/* Builds whatever makes this many rows faster. */
INTERNAL bool prepare_rows(Ranker *, Py_ssize_t rows);

INTERNAL extern PyTypeObject RankerType, CamelRankerType, DiceRankerType;
INTERNAL extern KernelFunction chosen_kernel;

INTERNAL void find_small_ints(void);
INTERNAL void list_all_combos(void);
INTERNAL bool make_totals_type(void);
INTERNAL PyObject *evaluate(PyObject *, PyObject *const *, Py_ssize_t, PyObject *);
INTERNAL PyObject *describe(PyObject *, PyObject *const *, Py_ssize_t, PyObject *);
INTERNAL PyObject *describe_with(PyObject *, PyObject *);
INTERNAL PyObject *quick_showdown(PyObject *, PyObject *const *, Py_ssize_t);
INTERNAL PyObject *quick_equity(PyObject *, PyObject *const *, Py_ssize_t);
INTERNAL PyObject *read_players(PyObject *, PyObject *const *, Py_ssize_t);
INTERNAL PyObject *quick_classify(PyObject *, PyObject *const *, Py_ssize_t);
INTERNAL PyObject *load_classes(PyObject *, PyObject *);
INTERNAL PyObject *classify(PyObject *, PyObject *);
INTERNAL PyObject *index_rows(PyObject *, PyObject *);
INTERNAL PyObject *sweep_hands(PyObject *, PyObject *);
INTERNAL PyObject *weigh_potential(PyObject *, PyObject *);
INTERNAL PyObject *live_weights(PyObject *, PyObject *);
INTERNAL PyObject *find_shares(PyObject *, PyObject *);
INTERNAL PyObject *live_hands(PyObject *, PyObject *);
INTERNAL PyObject *sweep_three(PyObject *, PyObject *);
INTERNAL PyObject *deal_rows(PyObject *, PyObject *);
INTERNAL PyObject *share_pots(PyObject *, PyObject *);
INTERNAL PyObject *rank_rows(PyObject *, PyObject *);
INTERNAL PyObject *scan_deals(PyObject *, PyObject *);
INTERNAL PyObject *count_winners(PyObject *, PyObject *);
INTERNAL PyObject *enumerate_deals(PyObject *, PyObject *);
INTERNAL PyObject *sample_deals(PyObject *, PyObject *);
INTERNAL PyObject *sweep_ranges(PyObject *, PyObject *);
INTERNAL PyObject *sum_matchups(PyObject *, PyObject *);
INTERNAL PyObject *scan_bids(PyObject *, PyObject *);
INTERNAL PyObject *sum_winnings(PyObject *, PyObject *);

#endif
