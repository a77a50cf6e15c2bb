/* Ranking each row of a user's array of hands. In Python: `rank_rows`. */
#pragma once

#include "narrowing.h"

/* Where the strengths go. Its items have 2 or 4 bytes, and need not be aligned. */
typedef struct {
    char *items;
    ptrdiff_t stride; /* This is in bytes. */
    int item_size;
} Output;

/* What to rank. A hand that is all pads is an *empty seat*. */
typedef struct {
    Matrix hands;
    Matrix boards; /* It has a row for each hand, or one for all. With no board, it is unused. */
    int hand_size, board_size;
    bool has_pads;
    Pad hand_pad, board_pad;
    bool allows_empty_seats; /* Otherwise, an empty seat is a bad row. */
    int32_t empty_seat_strength;
    Output out;
} RankingJob;

/* The strength of every two cards with one board. It is 0 for a bad hand. */
typedef uint16_t PairStrengths[CARD_IDS][CARD_IDS];

/* The memory that a job works in, which is too large for a thread's stack. */
typedef struct {
    NarrowingRoom hands, boards;
    JoinedRows joined;
    uint16_t strengths[BLOCK_ROWS];
    bool is_empty[BLOCK_ROWS];
    PairStrengths pairs;
    Game padded_game;
} RankingRoom;

/* Makes a job read items of this value as pads. Returns the game to rank with, which is a copy in
 * the room that knows the pads' ids. */
INTERNAL const Game *allow_pads(RankingJob *, const Game *, int64_t pad_value, RankingRoom *);

/* Returns the first bad row, or -1. */
INTERNAL ptrdiff_t rank_all_rows(const Batch *, const RankingJob *, RankingRoom *);
