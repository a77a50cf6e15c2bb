/* Camel Cards: the CamelRanker type, which ranks one hand a call, and the total of many bids. */
#include "native.h"

typedef struct {
    RankerBase base;
    bool loaded; /* This publishes the rest. */
    CamelTable plain, with_jokers;
    const uint8_t *rank_by_byte; /* A byte that is no card has RANKS or more. */
} CamelRanker;

/* Reads a CamelTable of lookup/_tables/camel.py. */
static bool read_table(Resources *resources, PyObject *source, CamelTable *table) {
    HashArgument hash = PERFECT_HASH(resources);
    Array types = ARRAY_OF(resources, uint8_t, 0);
    Array primes = ARRAY_OF(resources, uint8_t, RANKS);
    Array digits = ARRAY_OF(resources, uint8_t, RANKS);
    if (!read_field(source, "hash", as_perfect_hash, &hash) ||
        !read_field(source, "types", as_array, &types) ||
        !read_field(source, "primes", as_array, &primes) ||
        !read_field(source, "digits", as_array, &digits))
        return false;
    *table = (CamelTable){
        .hash = hash.hash,
        .types = types.items,
        .primes = primes.items,
        .digits = digits.items,
    };
    return require_items(&types, hash.hash.size);
}

static bool load_tables(PyObject *self, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"plain", "with_jokers", "rank_by_byte", NULL};
    CamelRanker *ranker = (CamelRanker *)self;
    Resources *tables = &ranker->base.tables;
    PyObject *plain, *with_jokers;
    Array rank_by_byte = ARRAY_OF(tables, uint8_t, 256);
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "OOO&", names, &plain, &with_jokers,
                                     as_array, &rank_by_byte))
        return false;
    ranker->rank_by_byte = rank_by_byte.items;
    return read_table(tables, plain, &ranker->plain) &&
           read_table(tables, with_jokers, &ranker->with_jokers);
}

static PyObject *load(PyObject *self, PyObject *arguments, PyObject *keywords) {
    return load_once(&((CamelRanker *)self)->loaded, load_tables, self, arguments, keywords);
}

/* The table that a call of `evaluate` asks for, or NULL if the call is unusual. */
INLINE const CamelTable *table_for_call(const CamelRanker *ranker, PyObject *const *arguments,
                                        Py_ssize_t positional, PyObject *keywords) {
    if (positional != 1 || !is_published(&ranker->loaded))
        return NULL;
    if (!keywords)
        return &ranker->plain;
    PyObject *jokers = arguments[1];
    if (!is_only_keyword(keywords, "jokers") || !PyBool_Check(jokers))
        return NULL;
    return jokers == Py_True ? &ranker->with_jokers : &ranker->plain;
}

/* Says whether the hand is text of exactly five cards. */
INLINE bool read_ranks(const CamelRanker *ranker, PyObject *hand, uint8_t ranks[CAMEL_CARDS]) {
    const uint8_t *text = ascii_of(hand);
    if (!text || PyUnicode_GET_LENGTH(hand) != CAMEL_CARDS)
        return false;
    unsigned highest = 0;
    for (int i = 0; i < CAMEL_CARDS; i++) {
        ranks[i] = ranker->rank_by_byte[text[i]];
        highest = larger(highest, ranks[i]);
    }
    return highest < RANKS;
}

static PyObject *evaluate_hand(PyObject *self, PyObject *const *arguments, Py_ssize_t positional,
                               PyObject *keywords) {
    const CamelRanker *ranker = (CamelRanker *)self;
    const CamelTable *table = table_for_call(ranker, arguments, positional, keywords);
    uint8_t ranks[CAMEL_CARDS];
    if (table && read_ranks(ranker, arguments[0], ranks))
        return PyLong_FromLong((long)camel_strength(table, ranks));
    return fall_back(ranker->base.fallbacks.evaluate, arguments, positional, keywords);
}

static PyMethodDef methods[] = {
    {"evaluate", AS_METHOD(evaluate_hand), METH_FASTCALL | METH_KEYWORDS, NULL},
    {"load", AS_METHOD(load), METH_VARARGS | METH_KEYWORDS, NULL},
    END_OF_METHODS,
};

PyTypeObject CamelRankerType = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "lookup._engine._native.CamelRanker",
    .tp_basicsize = sizeof(CamelRanker),
    .tp_methods = methods,
    .tp_base = &BaseType,
};

static PyObject *call_sum_winnings(Resources *resources, PyObject *arguments) {
    Array hands = ARRAY_OF(resources, uint8_t, 0);
    Array bids = ARRAY_OF(resources, uint64_t, 1);
    PyObject *table_object;
    CamelTable table;
    if (!PyArg_ParseTuple(arguments, "O&O&O", as_array, &hands, as_array, &bids, &table_object) ||
        !read_table(resources, table_object, &table) ||
        !require(hands.count / CAMEL_CARDS >= bids.count))
        return NULL;
    if ((size_t)bids.count > UINT32_MAX)
        return PyErr_NoMemory();

    uint64_t parts[3] = {0};
    PyThreadState *thread = PyEval_SaveThread();
    const bool had_memory =
        sum_winnings(&table, hands.items, bids.items, (uint32_t)bids.count, parts);
    PyEval_RestoreThread(thread);
    if (!had_memory)
        return PyErr_NoMemory();
    return Py_BuildValue("KKK", parts[0], parts[1], parts[2]);
}
MODULE_FUNCTION(sum_winnings, call_sum_winnings)
