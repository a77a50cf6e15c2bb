/* Numbering deals, so that two have the same index only if they differ just by suits.
 * `Indexing` in protocol.py defines a shape, a number and a layout, and describes each table. */
#pragma once

#include "narrowing.h"

enum {
    MAX_SHAPES = 128,
    LAYOUT_SIZE = 1 + SUITS * (SUITS + 1) / 2,
};

typedef struct {
    int round_count;
    int card_count; /* It counts the cards of all the rounds. */
    const uint8_t *sizes;
    const uint64_t *bits;
    const uint16_t *subsets;
    const uint32_t *scales;
    unsigned third_width, fourth_width;
    const uint16_t *layout_of;
    size_t shape_count; /* It counts the items of `layout_of`. */
    const uint64_t *layouts;
    size_t layout_count;
} Indexing;

/* Takes a mask for each round, made of the indexing's own `bits`. */
INTERNAL uint64_t index_of_deal(const Indexing *, const uint64_t *rounds);

/* Returns the first bad row, or -1. */
INTERNAL ptrdiff_t index_all_rows(const Indexing *, const Matrix *deals, int64_t *out,
                                  NarrowingRoom);
