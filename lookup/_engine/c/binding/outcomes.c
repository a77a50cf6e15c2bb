/* The OutcomeRanker type, which ranks the hands of a game that `tablegen.Rules` declared. */
#include "native.h"
#include "rows.h"

#include "../arrays/outcomes.h"

typedef struct {
    RankerBase base;
    bool loaded; /* This publishes the rest. */
    OutcomeTable table;
    const uint16_t *strengths;
    Py_ssize_t outcome_count;
    int faces; /* It is 0 in a game of cards. */
    const uint8_t *separators;
    uint8_t spellings[SPELLING_PAIRS];
} OutcomeRanker;

/* By Pascal's rule, for the binomial of height + place over place + 1. */
static void fill_binomials(OutcomeTable *table) {
    for (int place = 0; place < MAX_PIECES_A_DEAL; place++) {
        for (int height = 1; height < MAX_HEIGHTS; height++) {
            const uint32_t one_fewer = place ? table->binomials[place - 1][height] : 1;
            table->binomials[place][height] = table->binomials[place][height - 1] + one_fewer;
        }
    }
}

/* Reads a Dealing of lookup/_tables/outcomes.py. */
static int as_dealing(PyObject *dealing, void *target) {
    OutcomeRanker *ranker = target;
    OutcomeTable *table = &ranker->table;
    Array codes = ARRAY_OF(&ranker->base.tables, uint8_t, 256);
    int heights, has_suits;
    if (!read_field(dealing, "code_by_id", as_array, &codes) ||
        !read_field(dealing, "shared", as_int, &table->shared) ||
        !read_field(dealing, "copies", as_int, &table->copies) ||
        !read_field(dealing, "faces", as_int, &ranker->faces) ||
        !read_field(dealing, "heights", as_int, &heights) ||
        !read_field(dealing, "has_suits", as_int, &has_suits) ||
        !require(0 < heights && heights < MAX_HEIGHTS) ||
        !require(0 <= table->shared && table->shared < MAX_PIECES_A_DEAL))
        return 0;

    fill_binomials(table);
    table->code_by_id = codes.items;
    table->shared_multisets = table->shared ? table->binomials[table->shared - 1][heights] : 1;
    table->column_mask = has_suits ? UINT32_MAX : 0;
    return 1;
}

/* The table has checked that its rows, columns and cells lead only to places that exist. */
static bool load_table(PyObject *self, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"table", "blocks", "spellings", "separators", NULL};
    OutcomeRanker *ranker = (OutcomeRanker *)self;
    Resources *tables = &ranker->base.tables;
    PyObject *table, *spellings;
    Array blocks = ARRAY_OF(tables, uint32_t, 4 * (MAX_PIECES_A_DEAL + 1));
    Array separators = ARRAY_OF(tables, uint8_t, 256);
    Array rows = ARRAY_OF(tables, uint16_t, 1);
    Array columns = ARRAY_OF(tables, uint16_t, 1);
    Array cells = ARRAY_OF(tables, uint16_t, 1);
    Array strengths = ARRAY_OF(tables, uint16_t, 1);
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "OO&O!O&", names, &table, as_array,
                                     &blocks, &PyDict_Type, &spellings, as_array, &separators) ||
        !read_field(table, "dealing", as_dealing, ranker) ||
        !read_field(table, "rows", as_array, &rows) ||
        !read_field(table, "columns", as_array, &columns) ||
        !read_field(table, "cells", as_array, &cells) ||
        !read_field(table, "strengths", as_array, &strengths))
        return false;

    ranker->table.blocks = blocks.items;
    ranker->table.rows = rows.items;
    ranker->table.columns = columns.items;
    ranker->table.cells = cells.items;
    ranker->strengths = strengths.items;
    ranker->outcome_count = strengths.count;
    ranker->separators = separators.items;
    return set_spellings(ranker->spellings, spellings);
}

static PyObject *load(PyObject *self, PyObject *arguments, PyObject *keywords) {
    return load_once(&((OutcomeRanker *)self)->loaded, load_table, self, arguments, keywords);
}

/* Each of these readers returns the number of pieces, or UNREAD. A piece that is wrong gets an id
 * that no game has. */

INLINE uint8_t id_of_piece(const OutcomeRanker *ranker, PyObject *piece) {
    if (is_small_id(piece))
        return (uint8_t)small_id_of(piece);
    if (is_two_letters(piece))
        return ranker->spellings[two_bytes(ascii_of(piece))];
    return PyLong_CheckExact(piece) ? id_of_integer(piece) : NOT_A_CARD;
}

INLINE int read_items(const OutcomeRanker *ranker, PyObject *sequence, uint8_t *ids) {
    const Py_ssize_t count = Py_SIZE(sequence);
    if (count > MAX_PIECES_A_DEAL)
        return UNREAD;
    PyObject **items = PySequence_Fast_ITEMS(sequence);
    for (Py_ssize_t i = 0; i < count; i++)
        ids[i] = id_of_piece(ranker, items[i]);
    return (int)count;
}

static int read_text(const OutcomeRanker *ranker, const uint8_t *text, Py_ssize_t length,
                     uint8_t *ids) {
    enum { HIGHEST_DIGIT = 9 };
    const uint8_t *end = text + length;
    int count = 0;
    while (text < end) {
        if (count == MAX_PIECES_A_DEAL || ranker->faces > HIGHEST_DIGIT)
            return UNREAD;
        if (ranker->faces) /* Only dice that are run together are read here. */
            ids[count++] = (uint8_t)(*text++ - '0');
        else if (ranker->separators[*text])
            text++;
        else
            ids[count++] = (uint8_t)read_card(ranker->spellings, &text);
    }
    return count;
}

INLINE int read_pieces(const OutcomeRanker *ranker, PyObject *pieces, uint8_t *ids) {
    int count = UNREAD;
    if (is_sequence(pieces))
        WHILE_HELD(pieces, count = read_items(ranker, pieces, ids));
    else if (ascii_of(pieces))
        count = read_text(ranker, ascii_of(pieces), PyUnicode_GET_LENGTH(pieces), ids);
    else if (is_small_id(pieces) && (!ranker->faces || small_id_of(pieces) < 10)) {
        ids[0] = (uint8_t)small_id_of(pieces);
        count = 1;
    }
    return count;
}

/* Returns BAD_DEAL for whatever is left to Python. `shared` may be NULL. */
static int outcome_of_call(const OutcomeRanker *ranker, PyObject *hand, PyObject *shared) {
    if (!is_published(&ranker->loaded))
        return BAD_DEAL;
    Pieces pieces;
    pieces.hand_size = read_pieces(ranker, hand, pieces.ids);
    if (pieces.hand_size == UNREAD)
        return BAD_DEAL;
    pieces.shared_size = shared ? read_pieces(ranker, shared, pieces.ids + pieces.hand_size) : 0;
    return outcome_of(&ranker->table, &pieces);
}

static PyObject *evaluate_pieces(PyObject *self, PyObject *const *arguments, Py_ssize_t positional,
                                 PyObject *keywords) {
    const OutcomeRanker *ranker = (OutcomeRanker *)self;
    const bool names_shared = keywords && positional == 1 && is_only_keyword(keywords, "shared");
    const bool has_shared = names_shared || (!keywords && positional == 2);
    if (has_shared || (!keywords && positional == 1)) {
        const int outcome = outcome_of_call(ranker, arguments[0], has_shared ? arguments[1] : NULL);
        if (outcome != BAD_DEAL)
            return PyLong_FromLong(ranker->strengths[outcome]);
    }
    return fall_back(ranker->base.fallbacks.evaluate, arguments, positional, keywords);
}

static PyObject *read_outcome(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    if (!require(count == 2))
        return NULL;
    const int outcome = outcome_of_call((OutcomeRanker *)self, arguments[0], arguments[1]);
    return outcome == BAD_DEAL ? Py_NewRef(Py_None) : PyLong_FromLong(outcome);
}

static PyMethodDef methods[] = {
    {"evaluate", AS_METHOD(evaluate_pieces), METH_FASTCALL | METH_KEYWORDS, NULL},
    {"read_outcome", AS_METHOD(read_outcome), METH_FASTCALL, NULL},
    {"load", AS_METHOD(load), METH_VARARGS | METH_KEYWORDS, NULL},
    END_OF_METHODS,
};

PyTypeObject OutcomeRankerType = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "lookup._engine._native.OutcomeRanker",
    .tp_basicsize = sizeof(OutcomeRanker),
    .tp_methods = methods,
    .tp_base = &BaseType,
};

static PyObject *call_rank_outcomes(Resources *resources, PyObject *arguments) {
    OutcomeRanker *ranker;
    Strided hands = STRIDED(resources, 2);
    Strided shared = STRIDED(resources, 2);
    PyObject *pad, *if_blank;
    Array numbers = ARRAY_OF(resources, int32_t, 0);
    int allows_illegal;
    Array out = ARRAY_OF(resources, int32_t, 0);
    if (!PyArg_ParseTuple(arguments, "O!O&O&OO&pOO&", &OutcomeRankerType, &ranker, as_strided,
                          &hands, as_optional_strided, &shared, &pad, as_array, &numbers,
                          &allows_illegal, &if_blank, as_writable_array, &out))
        return NULL;

    const OutcomeJob job = {
        .hands = matrix_of(hands.view),
        .shared = shared.view ? matrix_of(shared.view) : (Matrix){.items = "", .rows = 1},
        .has_pad = pad != Py_None,
        .pad = pad == Py_None ? 0 : PyLong_AsLongLong(pad),
        .allows_illegal = allows_illegal,
        .allows_blank = if_blank != Py_None,
        .if_blank = if_blank == Py_None ? 0 : (int32_t)PyLong_AsLong(if_blank),
        .numbers = numbers.items,
        .out = out.items,
    };
    if (PyErr_Occurred() || !require(is_published(&ranker->loaded)) ||
        !require(job.shared.rows == 1 || job.shared.rows == job.hands.rows) ||
        !require_items(&numbers, ranker->outcome_count) || !require_items(&out, job.hands.rows))
        return NULL;

    PyThreadState *thread = PyEval_SaveThread();
    const Py_ssize_t bad_row = rank_outcome_rows(&ranker->table, &job);
    PyEval_RestoreThread(thread);
    return PyLong_FromSsize_t(bad_row);
}
MODULE_FUNCTION(rank_outcomes, call_rank_outcomes)
