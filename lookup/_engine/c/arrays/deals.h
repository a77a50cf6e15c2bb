/* Arrays with a whole deal in each row: dealing them, and counting who wins.
 * In Python: `deal_rows` and `count_winners`. */
#pragma once

#include "narrowing.h"

/* Fills each row with so many different cards, at random. */
INTERNAL void deal_all_rows(const Kernel *, Dealer *, int cards, ptrdiff_t rows, int16_t *out);

/* How many deals each of two players won. */
typedef struct {
    ptrdiff_t first, second;
} Wins;

typedef struct {
    uint16_t first[BLOCK_ROWS], second[BLOCK_ROWS];
} HeadsUpStrengths;

/* The memory that `count_wins` works in, which is too large for a thread's stack. */
typedef struct {
    NarrowingRoom deals;
    JoinedRows joined;
    HeadsUpStrengths high, low;
} WinsRoom;

/* Each row holds two hands and then their board, all of which the caller has checked. */
INTERNAL Wins count_wins(const Batch *, const Matrix *deals, int hand_size, WinsRoom *);
