/* Settling many showdowns at once. In Python: `share_pots`. */
#pragma once

#include "narrowing.h"

/* A seat is one player of one deal. The arrays that go by seat list each deal's seats in turn. */
enum { MAX_SEATS = CARD_IDS, BLOCK_SEATS = 1024 + SPARE_ROWS };

typedef struct {
    Matrix hands;  /* A row holds all the hands of a deal. */
    Matrix boards; /* It has a row for each deal. */
    int players, hand_size, board_size;
    const uint8_t *folded; /* It goes by seat, and is NULL if nobody folds. */
    const double *bets;    /* It goes by seat, and is NULL if every pot is worth 1. */
    double *out;           /* It goes by seat, and gets what each takes. */
} Showdowns;

/* The memory that `settle_showdowns` works in, which is too large for a thread's stack. */
typedef struct {
    NarrowingRoom hands, boards;
    uint8_t seats[BLOCK_SEATS * 2 * MAX_CARDS]; /* Each hand is followed by its board. */
    uint16_t high[BLOCK_SEATS], low[BLOCK_SEATS];
} ShowdownsRoom;

/* Returns the first bad deal, or -1. */
INTERNAL ptrdiff_t settle_showdowns(const Batch *, const Showdowns *, ShowdownsRoom *);

/* Some deals whose hands have been ranked. Each array goes by seat. */
typedef struct {
    int deals, players;
    const uint16_t *high; /* A player who has folded has the strength 0. */
    const uint16_t *low;  /* It is NULL in a game that has no low. */
    const double *bets;   /* It is NULL if every pot is worth 1. */
    double *out;
} RankedDeals;

/* Writes what each seat takes. Returns the first deal with bad bets, or -1. It is in pots.c. */
INTERNAL int pay_deals(RankedDeals);
