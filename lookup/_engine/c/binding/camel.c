/* Camel Cards: the CamelRanker type, for one hand a call, and the loops over a file. In Python:
 * python/camel.py. */
#include "reading.h"

#include "../scan/scanning.h"

typedef struct {
    RankerBase base;
    bool loaded;          /* the tables never change afterwards */
    CamelTable tables[2]; /* without jokers, and with */
    const uint8_t *ranks;
} CamelRanker;

static bool view_camel_table(Views *views, PyObject *source, CamelTable *table) {
    PyObject *hash, *types, *primes, *digits;
    if (!require(PyTuple_Check(source)) ||
        !PyArg_ParseTuple(source, "OOOO", &hash, &types, &primes, &digits) ||
        !view_hash(views, hash, &table->hash))
        return false;
    table->types = view_items(views, types, 1, table->hash.size);
    table->primes = view_items(views, primes, 1, RANKS);
    table->digits = view_items(views, digits, 1, RANKS);
    return table->digits != NULL;
}

static PyObject *load_once(PyObject *self, PyObject *arguments) {
    CamelRanker *ranker = (CamelRanker *)self;
    PyObject *plain, *jokers, *ranks;
    if (!PyArg_ParseTuple(arguments, "OOO", &plain, &jokers, &ranks))
        return NULL;
    if (ranker->loaded)
        Py_RETURN_NONE;
    Views *views = &ranker->base.tables;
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
    return fall_back(ranker->base.fallback, arguments, positional, keywords);
}

static PyMethodDef methods[] = {
    {"evaluate", AS_METHOD(evaluate_hand), METH_FASTCALL | METH_KEYWORDS,
     "evaluate($self, /, hand, *, jokers=False)\n--\n\n"
     "A hand's strength. Higher wins; only the order is promised."},
    {"load", load, METH_VARARGS, NULL},
    {"__reduce__", reduce_base, METH_NOARGS, NULL},
    END_OF_LIST,
};

RANKER_TYPE(CamelRanker, traverse_base, clear_base, destroy_base);

FUNCTION(scan_bids) {
    PyObject *chunk, *ranks, *separators;
    Py_ssize_t start, end;
    BidScan scan;
    if (!PyArg_ParseTuple(arguments, "OnnOOi", &chunk, &start, &end, &ranks, &separators,
                          &scan.longest_bid))
        return NULL;
    scan.ranks = view_items(views, ranks, 1, 256);
    scan.separators = view_items(views, separators, 1, 256);
    const uint8_t *text = whole_lines(views, chunk, start, end, scan.separators);
    if (!require(text && scan.ranks['\n'] >= RANKS && scan.ranks['\r'] >= RANKS))
        return NULL;
    Py_ssize_t stop = scan_bids(&scan, text + start, text + end) - text;
    return Py_BuildValue("y#y#nn", scan.hands, CAMEL_CARDS * scan.count, scan.bids,
                         (Py_ssize_t)sizeof *scan.bids * scan.count, stop, scan.lines);
}

FUNCTION(sum_winnings) {
    PyObject *hand_array, *bid_array, *source;
    CamelTable table;
    if (!PyArg_ParseTuple(arguments, "OOO", &hand_array, &bid_array, &source) ||
        !view_camel_table(views, source, &table))
        return NULL;
    const uint64_t *bids = view_items(views, bid_array, 8, 1);
    Py_ssize_t count = last_view_length(views, 8);
    const uint8_t *hands = view_items(views, hand_array, 1, CAMEL_CARDS * count);
    if (!hands)
        return NULL;
    uint64_t parts[3] = {0};
    bool done = (size_t)count <= UINT32_MAX &&
                WITHOUT_GIL(sum_winnings(&table, hands, bids, (uint32_t)count, parts));
    return done ? Py_BuildValue("KKK", parts[0], parts[1], parts[2]) : PyErr_NoMemory();
}

PyMethodDef camel_functions[] = {LISTED(scan_bids), LISTED(sum_winnings), END_OF_LIST};
