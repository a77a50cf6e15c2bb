/* Reading users' arrays of card ids, which may have any integer width, byte order and strides.
 *
 * The kernels read one byte for each card. To *narrow* some rows is to copy them into that form,
 * a block at a time, so that the copy stays in the cache. An item that is no id, whether too large
 * or negative, becomes a byte that is no id. A *pad* is an item that stands for no card. */
#pragma once

#include "../kernels/kernels.h"

/* A user's array of two dimensions. Its items need not be aligned. */
typedef struct {
    const char *items;
    ptrdiff_t rows, columns;
    ptrdiff_t row_stride, column_stride; /* These are in bytes. */
    int item_size;                       /* It is 1, 2, 4 or 8. */
    bool is_signed;
    bool is_big_endian;
    bool is_swapped; /* The byte order is not the machine's. */
} Matrix;

/* Narrowed rows. A whole word may be read from any card of a row, so that copies take one move. */
enum { WORD_SIZE = 8 };
typedef struct {
    const uint8_t *ids;
    ptrdiff_t step; /* It is 0 if one row stands for all. */
} Rows;

/* How to narrow an array that has pads. Its items must be in the native byte order.
 *
 * Two equal ids in a row would look like a repeated card. So a pad becomes `first_id`, plus the
 * bits of its position that `position_mask` keeps. */
typedef struct {
    int64_t value;
    uint8_t first_id;
    uint8_t position_mask;
    uint8_t cards_end; /* Any other item from this one up is no card. */
} Pad;

/* Room for a block of narrowed rows, with the gaps between them where those are short. */
enum { WIDEST_SPREAD = 4 };
typedef uint8_t NarrowingRoom[BLOCK_ROWS * MAX_CARDS * WIDEST_SPREAD + WORD_SIZE];

/* Narrows up to BLOCK_ROWS rows, from `first` on. A matrix of one row stands for any number, and
 * `pad` may be NULL. The result points into `room`, or into the matrix if no copy was needed. */
INTERNAL Rows narrow_rows(const Matrix *, ptrdiff_t first, int count, const Pad *pad,
                          NarrowingRoom room);

INLINE const uint8_t *row_at(Rows rows, int row) { return rows.ids + row * rows.step; }

/* Writes a hand and then its board. It runs over their end, by less than a word. */
INLINE void join_row(const uint8_t *hand, int hand_size, const uint8_t *board, uint8_t *to) {
    memcpy(to, hand, WORD_SIZE);
    memcpy(to + hand_size, board, WORD_SIZE);
}

/* Room for a block of hands, each followed by its board. */
typedef uint8_t JoinedRows[BLOCK_ROWS * 2 * MAX_CARDS + 2 * WORD_SIZE];

/* Each row is written over whatever the one before it spilt. */
INLINE void join_rows(Rows hands, int hand_size, Rows boards, int board_size, int count,
                      uint8_t *RESTRICT to) {
    UNROLL(4)
    for (int row = 0; row < count; row++) {
        join_row(row_at(hands, row), hand_size, row_at(boards, row), to);
        to += hand_size + board_size;
    }
}
