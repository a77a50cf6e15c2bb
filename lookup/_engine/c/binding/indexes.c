/* The arguments and results of the indexer of deals, which is in arrays/indexer.c. The Python
 * engine documents each function. */
#include "native.h"
#include "rows.h"

#include "../arrays/indexer.h"

typedef struct {
    Resources *resources;
    Indexing indexing; /* The converter fills this in. */
} IndexingArgument;

/* Reads protocol.py's Indexing, by position. Finding its fields by name would add 330 ns to the
 * index of one deal, which takes 250 ns. */
static int as_indexing(PyObject *object, void *target) {
    IndexingArgument *argument = target;
    Resources *resources = argument->resources;
    Array sizes = ARRAY_OF(resources, uint8_t, 1);
    Array bits = ARRAY_OF(resources, uint64_t, UINT8_MAX + 1);
    Array subsets = ARRAY_OF(resources, uint16_t, 1 << RANKS);
    Array scales = ARRAY_OF(resources, uint32_t, 0);
    unsigned third_width, fourth_width;
    Array layout_of = ARRAY_OF(resources, uint16_t, 1);
    Array layouts = ARRAY_OF(resources, uint64_t, LAYOUT_SIZE);
    if (!PyArg_ParseTuple(object, "O&O&O&O&(II)O&O&", as_array, &sizes, as_array, &bits, as_array,
                          &subsets, as_array, &scales, &third_width, &fourth_width, as_array,
                          &layout_of, as_array, &layouts))
        return 0;
    if (!require(sizes.count <= MAX_CARDS) || !require_items(&scales, sizes.count * MAX_SHAPES))
        return 0;

    Indexing *indexing = &argument->indexing;
    *indexing = (Indexing){
        .round_count = (int)sizes.count,
        .sizes = sizes.items,
        .bits = bits.items,
        .subsets = subsets.items,
        .scales = scales.items,
        .third_width = third_width,
        .fourth_width = fourth_width,
        .layout_of = layout_of.items,
        .shape_count = (size_t)layout_of.count,
        .layouts = layouts.items,
        .layout_count = (size_t)layouts.count / LAYOUT_SIZE,
    };
    for (int round = 0; round < indexing->round_count; round++)
        indexing->card_count += indexing->sizes[round];
    return require(indexing->card_count <= MAX_CARDS);
}

static PyObject *call_index_rows(Resources *resources, PyObject *arguments) {
    IndexingArgument tables = {.resources = resources};
    Strided rows = STRIDED(resources, 2);
    Array out = ARRAY_OF(resources, int64_t, 0);
    if (!PyArg_ParseTuple(arguments, "O&O&O&", as_indexing, &tables, as_strided, &rows,
                          as_writable_array, &out))
        return NULL;

    const Matrix deals = matrix_of(rows.view);
    if (!require(deals.columns == tables.indexing.card_count) || !require_items(&out, deals.rows))
        return NULL;
    uint8_t *room = scratch_memory(resources, sizeof(NarrowingRoom));
    if (!room)
        return NULL;

    PyThreadState *thread = PyEval_SaveThread();
    const Py_ssize_t bad_row = index_all_rows(&tables.indexing, &deals, out.items, room);
    PyEval_RestoreThread(thread);
    return PyLong_FromSsize_t(bad_row);
}
MODULE_FUNCTION(index_rows, call_index_rows)

/* An indexing has its own bit for each card, in which a short deck's ranks leave no gaps. */
static uint64_t in_bits_of(const Indexing *indexing, uint64_t cards) {
    uint64_t mask = 0;
    for (; cards; cards &= cards - 1)
        mask |= indexing->bits[lowest_id(cards)];
    return mask;
}

/* Returns None for a deal that it cannot read, which Python then parses or refuses. */
static PyObject *call_index_deal(Resources *resources, PyObject *arguments) {
    Ranker *ranker;
    IndexingArgument tables = {.resources = resources};
    PyObject *rounds;
    if (!PyArg_ParseTuple(arguments, "O&O&O!", as_ranker, &ranker, as_indexing, &tables,
                          &PyTuple_Type, &rounds))
        return NULL;
    const Indexing *indexing = &tables.indexing;
    if (PyTuple_GET_SIZE(rounds) != indexing->round_count)
        Py_RETURN_NONE;

    uint64_t masks[MAX_CARDS] = {0};
    Reading reading = NEW_READING;
    for (int round = 0; round < indexing->round_count; round++) {
        CardSet cards;
        const int size =
            read_group(&ranker->game, PyTuple_GET_ITEM(rounds, round), &cards, &reading);
        if (size != indexing->sizes[round])
            Py_RETURN_NONE;
        masks[round] = in_bits_of(indexing, cards.mask);
    }
    return PyLong_FromUnsignedLongLong(index_of_deal(indexing, masks));
}
MODULE_FUNCTION(index_deal, call_index_deal)
