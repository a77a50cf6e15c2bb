/* The index of a deal up to suits. In Python: python/indexing.py; protocol.py has the tables. */
#include "reading.h"

enum { SHAPE_SHIFT = 24, MAX_SHAPES = 128, LAYOUT_SIZE = 1 + SUITS * (SUITS + 1) / 2 };

typedef struct {
    int rounds, cards;
    const uint8_t *sizes;
    const uint64_t *bits, *layouts;
    const uint16_t *subsets, *layout_of;
    const uint32_t *scales;
    size_t shape_count, layout_count;
    unsigned widths[2];
} Indexing;

static bool view_indexing(Views *views, PyObject *source, Indexing *to) {
    PyObject *bits, *subsets, *scales, *layout_of, *layouts;
    Py_ssize_t rounds;
    if (!require(PyTuple_Check(source)) ||
        !PyArg_ParseTuple(source, "y#OOO(II)OO", &to->sizes, &rounds, &bits, &subsets, &scales,
                          &to->widths[0], &to->widths[1], &layout_of, &layouts) ||
        !require(0 < rounds && rounds <= MAX_CARDS))
        return false;
    to->rounds = (int)rounds, to->cards = 0;
    for (int round = 0; round < rounds; round++)
        to->cards += to->sizes[round];
    to->bits = view_items(views, bits, 8, 256);
    to->subsets = view_items(views, subsets, 2, 1 << RANKS);
    to->scales = view_items(views, scales, 4, rounds * MAX_SHAPES);
    to->layout_of = view_items(views, layout_of, 2, 1);
    to->shape_count = (size_t)last_view_length(views, 2);
    to->layouts = view_items(views, layouts, 8, LAYOUT_SIZE);
    to->layout_count = (size_t)last_view_length(views, 8 * LAYOUT_SIZE);
    return require(to->layouts && to->cards <= MAX_CARDS);
}

/* Closes the gaps that `count` used cards leave in each suit. */
INLINE uint64_t without_gaps(uint64_t cards, uint64_t used, int count) {
    for (int i = 0; i < count; i++) {
        uint64_t gap = used & (0 - used);
        uint64_t above =
            (UINT64_C(0x8000) << (lowest_bit(used | UINT64_C(1) << 62) & -SUIT_BITS)) - gap;
        used ^= gap;
        cards -= (cards & above) >> 1;
        used -= (used & above) >> 1;
    }
    return cards;
}

INLINE void put_in_order(uint32_t *keys, int a, int b) {
    uint32_t swap = (keys[a] ^ keys[b]) & (0 - (uint32_t)(keys[a] < keys[b]));
    keys[a] ^= swap, keys[b] ^= swap;
}

INLINE uint64_t index_of(const Indexing *by, const uint64_t *masks, const int rounds) {
    uint32_t shapes[SUITS] = {0}, keys[SUITS] = {0}; /* a key is | shape:8 | number:24 | */
    uint64_t used = 0;
    for (int round = 0, count = 0; round < rounds;
         count += by->sizes[round], used |= masks[round++]) {
        uint64_t cards = without_gaps(masks[round], used, count);
        for (int suit = 0; suit < SUITS; suit++) {
            unsigned subset = by->subsets[suit_ranks(cards, suit)];
            keys[suit] += (subset >> 3) *
                          (round ? by->scales[round * MAX_SHAPES + shapes[suit] % MAX_SHAPES] : 1);
            shapes[suit] = shapes[suit] * (by->sizes[round] + 1u) + (subset & 7);
        }
    }
    for (int suit = 0; suit < SUITS; suit++)
        keys[suit] |= shapes[suit] << SHAPE_SHIFT;
    put_in_order(keys, 0, 1), put_in_order(keys, 2, 3), put_in_order(keys, 0, 2);
    put_in_order(keys, 1, 3), put_in_order(keys, 1, 2);

    size_t shape = (size_t)(keys[1] >> SHAPE_SHIFT) * by->widths[0] + (keys[2] >> SHAPE_SHIFT);
    shape = shape * by->widths[1] + (keys[3] >> SHAPE_SHIFT);
    size_t which = by->layout_of[shape < by->shape_count ? shape : 0];
    const uint64_t *factor = by->layouts + LAYOUT_SIZE * (which < by->layout_count ? which : 0);
    uint64_t index = *factor++;
    /* All but one factor of a suit are 0, so that nothing branches on the cards. */
    UNROLL(4)
    for (int suit = 0; suit < SUITS; suit++) {
        uint64_t own = keys[suit] & ((1u << SHAPE_SHIFT) - 1), multisets = own;
        UNROLL(4)
        for (unsigned size = 1; size <= (unsigned)(SUITS - suit); size++) {
            index += multisets * *factor++;
            multisets = multisets * (own + size) / (size + 1);
        }
    }
    return index;
}

INLINE int index_block(const Indexing *source, Rows rows, int count, int64_t *out,
                       const int rounds) {
    const Indexing by = *source;
    for (int row = 0; row < count; row++) {
        const uint8_t *id = rows.ids + row * rows.step;
        uint64_t masks[MAX_CARDS], all = 0;
        for (int round = 0; round < rounds; round++) {
            uint64_t mask = 0;
            for (int i = 0; i < by.sizes[round]; i++)
                mask |= by.bits[*id++];
            all |= masks[round] = mask;
        }
        if (UNLIKELY(count_bits(all) != by.cards))
            return row;
        out[row] = (int64_t)index_of(&by, masks, rounds);
    }
    return -1;
}

static Py_ssize_t index_all(const Indexing *by, const Py_buffer *rows, int64_t *out) {
    uint8_t buffer[BLOCK_ROWS * MAX_CARDS + 8];
    for (Py_ssize_t first = 0; first < rows->shape[0]; first += BLOCK_ROWS) {
        int count = (int)Py_MIN(BLOCK_ROWS, rows->shape[0] - first);
        Rows block = narrowed(rows, first, count, buffer);
        /* A constant number of rounds lets the compiler keep each suit in a register. */
        int bad = by->rounds == 2 ? index_block(by, block, count, out + first, 2)
                                  : index_block(by, block, count, out + first, by->rounds);
        if (bad >= 0)
            return first + bad;
    }
    return -1;
}

FUNCTION(index_rows) {
    PyObject *source, *row_array, *out_array;
    Indexing by;
    if (!PyArg_ParseTuple(arguments, "OOO", &source, &row_array, &out_array) ||
        !view_indexing(views, source, &by))
        return NULL;
    Py_buffer *rows = view_array(views, row_array, PyBUF_RECORDS_RO, 2);
    int64_t *out = rows ? view_output(views, out_array, 8, rows->shape[0]) : NULL;
    if (!require(out && rows->shape[1] == by.cards))
        return NULL;
    return PyLong_FromSsize_t(WITHOUT_GIL(index_all(&by, rows, out)));
}

FUNCTION(index_deal) {
    Ranker *ranker;
    PyObject *source, *rounds;
    Indexing by;
    if (!PyArg_ParseTuple(arguments, "O&OO!", to_ranker, &ranker, &source, &PyTuple_Type,
                          &rounds) ||
        !view_indexing(views, source, &by))
        return NULL;
    uint64_t masks[MAX_CARDS] = {0};
    Reading reading = NEW_READING;
    CardSet cards;
    if (PyTuple_GET_SIZE(rounds) != by.rounds)
        Py_RETURN_NONE;
    for (int round = 0; round < by.rounds; round++) {
        if (read_group(&ranker->game, PyTuple_GET_ITEM(rounds, round), &cards, &reading) !=
            by.sizes[round])
            Py_RETURN_NONE;
        for (; cards.mask; cards.mask &= cards.mask - 1)
            masks[round] |= by.bits[lowest_id(cards.mask)];
    }
    return PyLong_FromUnsignedLongLong(index_of(&by, masks, by.rounds));
}

PyMethodDef indexing_functions[] = {LISTED(index_deal), LISTED(index_rows), END_OF_LIST};
