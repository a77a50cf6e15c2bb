/* Arrays with a whole deal in each row: dealing them, and counting who wins.
 * In Python: `deal_rows` and `count_winners`. */
#pragma once

#include "../equity/equity.h"
#include "narrowing.h"

/* Fills each row with so many different cards, at random. */
INTERNAL void deal_all_rows(const Kernel *, Dealer *, int cards, ptrdiff_t rows, int16_t *out);

/* Deals whose cards the caller has checked. A row holds each player's hand, and then the board. */
typedef struct {
    Matrix cards;
    int players, hand_size, board_size;
} CheckedDeals;

/* A number for each player in each deal of a block. The highest number of a deal wins. */
typedef uint16_t Scores[MAX_PLAYERS][BLOCK_ROWS];

/* The highest score of each deal, and how many players have it. */
typedef struct {
    uint16_t score[BLOCK_ROWS], holders[BLOCK_ROWS];
} Best;

/* The memory that `count_wins` works in, which is too large for a thread's stack. */
typedef struct {
    NarrowingRoom narrowed;
    JoinedRows joined;
    Scores high, low;
    Best best_high, best_low;
} WinsRoom;

/* Adds to `wins` the number of deals in which each player alone takes the largest share. */
INTERNAL void count_wins(const Batch *, const CheckedDeals *, WinsRoom *, int64_t *wins);
