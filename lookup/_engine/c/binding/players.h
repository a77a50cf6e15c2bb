/* Reading several players' cards, a board and dead cards, all out of one deck. */
#pragma once

#include "native.h"

typedef struct {
    int count;
    /* A player of None has the size 0. One who is UNREAD, such as a range, has no cards either. */
    int sizes[MAX_PLAYERS];
    CardSet hands[MAX_PLAYERS];
    int random_player; /* This is the last whose text is "random", or NOBODY. */
    int board_size;
    CardSet board;
    Reading reading;
} Players;

/* Says whether the players are a list or tuple, and the board, which may be NULL, could be read.
 * A player with more than `most_cards` is UNREAD. */
INTERNAL bool read_deal(const Game *, PyObject *players, PyObject *board, int most_cards,
                        Players *);

/* The mask of the cards that are left once the dead cards, which may be NULL, are read too. It is 0
 * if they cannot be read. */
INTERNAL uint64_t deck_after(const Game *, PyObject *dead, Players *);
