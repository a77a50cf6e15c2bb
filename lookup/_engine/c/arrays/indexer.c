/* Numbering deals, so that those which differ only by a renaming of suits share an index. In
 * Python: `index_rows`. The terms are those of `Indexing` in protocol.py. Cards come at random, so
 * nothing here branches on them. */
#include "indexer.h"

/* A suit's key holds its shape above its number, so that one comparison orders suits by both. */
enum { SHAPE_SHIFT = 24 };

INLINE uint32_t shape_of(uint32_t key) { return key >> SHAPE_SHIFT; }
INLINE uint32_t number_of(uint32_t key) { return key & ((1u << SHAPE_SHIFT) - 1); }

/* An item of `subsets` holds a set's place above its size. */
enum { SUBSET_SIZES = 8 };

/* Closes the gaps that the used cards leave, by moving the higher cards of their suits down. */
INLINE uint64_t without_gaps(uint64_t cards, uint64_t used, int used_count) {
    const uint64_t sentinel = UINT64_C(1) << 62; /* It gives an empty mask a lowest bit. */
    for (int i = 0; i < used_count; i++) {
        const uint64_t gap = used & (0 - used);
        const int top_of_suit = lowest_bit(used | sentinel) | (SUIT_BITS - 1);
        const uint64_t from_gap_up = (UINT64_C(1) << top_of_suit) - gap;

        /* Taking half of some bits away moves them down by one. */
        used ^= gap;
        cards -= (cards & from_gap_up) >> 1;
        used -= (used & from_gap_up) >> 1;
    }
    return cards;
}

INLINE void find_keys(const Indexing *indexing, const uint64_t *rounds, uint32_t keys[SUITS]) {
    uint32_t shapes[SUITS] = {0};
    uint32_t numbers[SUITS] = {0};
    uint64_t used = 0;
    int used_count = 0;

    for (int round = 0; round < indexing->round_count; round++) {
        const uint64_t cards = without_gaps(rounds[round], used, used_count);
        const uint32_t *scales = indexing->scales + round * MAX_SHAPES;
        const unsigned base = indexing->sizes[round] + 1u;

        for (int suit = 0; suit < SUITS; suit++) {
            const unsigned subset = indexing->subsets[suit_ranks(cards, suit)];
            const uint32_t scale = round ? scales[shapes[suit] % MAX_SHAPES] : 1;
            numbers[suit] += subset / SUBSET_SIZES * scale;
            shapes[suit] = shapes[suit] * base + subset % SUBSET_SIZES;
        }
        used |= rounds[round];
        used_count += indexing->sizes[round];
    }

    for (int suit = 0; suit < SUITS; suit++)
        keys[suit] = shapes[suit] << SHAPE_SHIFT | numbers[suit];
}

/* Swaps two keys if the first is the smaller. */
INLINE void put_in_order(uint32_t *first, uint32_t *second) {
    const uint32_t all_bits_if_rising = 0 - (uint32_t)(*first < *second);
    const uint32_t difference = (*first ^ *second) & all_bits_if_rising;
    *first ^= difference;
    *second ^= difference;
}

/* This is the smallest sorting network for four items. */
INLINE void sort_falling(uint32_t keys[SUITS]) {
    put_in_order(&keys[0], &keys[1]);
    put_in_order(&keys[2], &keys[3]);
    put_in_order(&keys[0], &keys[2]);
    put_in_order(&keys[1], &keys[3]);
    put_in_order(&keys[1], &keys[2]);
}

/* The last three shapes imply the first. No shape, however wrong, leads outside the tables. */
INLINE const uint64_t *find_layout(const Indexing *indexing, const uint32_t keys[SUITS]) {
    size_t shapes = shape_of(keys[1]);
    shapes = shapes * indexing->third_width + shape_of(keys[2]);
    shapes = shapes * indexing->fourth_width + shape_of(keys[3]);
    if (shapes >= indexing->shape_count)
        shapes = 0;

    size_t layout = indexing->layout_of[shapes];
    if (layout >= indexing->layout_count)
        layout = 0;
    return indexing->layouts + LAYOUT_SIZE * layout;
}

INLINE uint64_t find_index(const Indexing *indexing, const uint64_t *rounds) {
    uint32_t keys[SUITS];
    find_keys(indexing, rounds, keys);
    sort_falling(keys);

    const uint64_t *layout = find_layout(indexing, keys);
    uint64_t index = layout[0];
    const uint64_t *factor = layout + 1;

    /* A suit has a factor for each size of multiset that it could start. All but one are 0. */
    UNROLL(4)
    for (int suit = 0; suit < SUITS; suit++) {
        const uint64_t number = number_of(keys[suit]);
        uint64_t multisets = number; /* It counts those of `size` items, all below the number. */
        UNROLL(4)
        for (unsigned size = 1; size <= (unsigned)(SUITS - suit); size++) {
            index += multisets * *factor;
            factor++;
            multisets = multisets * (number + size) / (size + 1);
        }
    }
    return index;
}

uint64_t index_of_deal(const Indexing *indexing, const uint64_t *rounds) {
    return find_index(indexing, rounds);
}

/* Returns the first bad row, or -1. The indexing is a copy, which writing `out` cannot change. */
INLINE int index_block(const Indexing indexing, Rows deals, int count, int64_t *out) {
    for (int row = 0; row < count; row++) {
        const uint8_t *ids = row_at(deals, row);
        uint64_t rounds[MAX_CARDS];
        uint64_t all_cards = 0;

        for (int round = 0; round < indexing.round_count; round++) {
            uint64_t cards = 0;
            for (int i = 0; i < indexing.sizes[round]; i++)
                cards |= indexing.bits[ids[i]];
            ids += indexing.sizes[round];
            rounds[round] = cards;
            all_cards |= cards;
        }

        /* A repeat adds no bit, and nor does an id that is no card. */
        if (UNLIKELY(count_bits(all_cards) != indexing.card_count))
            return row;
        out[row] = (int64_t)find_index(&indexing, rounds);
    }
    return -1;
}

ptrdiff_t index_all_rows(const Indexing *indexing, const Matrix *deals, int64_t *out,
                         NarrowingRoom room) {
    for (ptrdiff_t first = 0; first < deals->rows; first += BLOCK_ROWS) {
        const int count = (int)SMALLER(BLOCK_ROWS, deals->rows - first);
        const Rows block = narrow_rows(deals, first, count, NULL, room);
        const int bad_row = index_block(*indexing, block, count, out + first);
        if (bad_row >= 0)
            return first + bad_row;
    }
    return -1;
}
