/* The CamelRanker type: one hand a call. In Python: python/camel.py. */
#include "reading.h"

#include "../scan/camel.h"

typedef struct {
    Owner owner;
    bool loaded;          /* the tables never change afterwards */
    CamelTable tables[2]; /* without jokers, and with */
    const uint8_t *ranks;
} CamelRanker;

static PyObject *load_once(PyObject *self, PyObject *arguments) {
    CamelRanker *ranker = (CamelRanker *)self;
    PyObject *plain, *jokers, *ranks;
    if (!PyArg_ParseTuple(arguments, "OOO", &plain, &jokers, &ranks))
        return NULL;
    if (ranker->loaded)
        Py_RETURN_NONE;
    Views *views = &ranker->owner.tables;
    if (view_camel_table(views, plain, &ranker->tables[0]) &&
        view_camel_table(views, jokers, &ranker->tables[1]) &&
        (ranker->ranks = view_items(views, ranks, 1, 256))) {
        publish(&ranker->loaded);
        Py_RETURN_NONE;
    }
    release_views(views);
    return NULL;
}
static SETUP_METHOD(load, load_once);

static PyObject *evaluate_hand(PyObject *self, PyObject *const *arguments, Py_ssize_t positional,
                               PyObject *keywords) {
    CamelRanker *ranker = (CamelRanker *)self;
    const uint8_t *text = positional == 1 && IS_SET(ranker->loaded) ? ascii_of(arguments[0]) : NULL;
    if (text && PyUnicode_GET_LENGTH(arguments[0]) == CAMEL_CARDS &&
        (!keywords || (is_only_keyword(keywords, "jokers") && PyBool_Check(arguments[1])))) {
        uint8_t hand[CAMEL_CARDS], highest = 0;
        for (int i = 0; i < CAMEL_CARDS; i++)
            highest = (uint8_t)larger(highest, hand[i] = ranker->ranks[text[i]]);
        const CamelTable *table = &ranker->tables[keywords && arguments[1] == Py_True];
        if (highest < RANKS)
            return PyLong_FromLong((long)camel_strength(table, hand));
    }
    return fall_back(&ranker->owner, arguments, positional, keywords);
}

static PyMethodDef methods[] = {
    {"evaluate", AS_METHOD(evaluate_hand), METH_FASTCALL | METH_KEYWORDS,
     "evaluate($self, /, hand, *, jokers=False)\n--\n\n"
     "A hand's strength. Higher wins; only the order is promised."},
    {"load", load, METH_VARARGS, NULL},
    {"__reduce__", reduce_owner, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

PyTypeObject CamelRankerType = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "lookup._engine._native.CamelRanker",
    .tp_basicsize = sizeof(CamelRanker),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC,
    .tp_new = create_owner,
    .tp_traverse = traverse_owner,
    .tp_clear = clear_owner,
    .tp_dealloc = destroy_owner,
    .tp_methods = methods,
};
