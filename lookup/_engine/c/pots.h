/* What enumerating and sampling share: the seats of a deal, and splitting its pot.
 * Twin: python/pots.py. */
#ifndef HANDRANK_POTS_H
#define HANDRANK_POTS_H

#include "native.h"

/* Half a pot divides by every number of players, so shares are whole numbers. */
enum { MOST_PLAYERS = 10, POT = 2 * 2520 };

/* A player, or the board: one of `hands`, then `missing` more cards out of `pool`. */
typedef struct {
    const uint64_t *hands;
    const double *weights;
    Py_ssize_t count;
    int missing;
    uint64_t pool;
} Seat;

typedef struct {
    const Game *game;
    int players;
    Seat seats[MOST_PLAYERS + 1]; /* the board comes last */
    Views views[MOST_PLAYERS + 1];
} Spot;

typedef struct {
    int64_t deals, shares[MOST_PLAYERS], squares[MOST_PLAYERS];
    int64_t wins[MOST_PLAYERS], ties[MOST_PLAYERS];
} Counts;

typedef struct {
    double deals, shares[MOST_PLAYERS], squares[MOST_PLAYERS];
    double wins[MOST_PLAYERS], ties[MOST_PLAYERS];
} Totals;

typedef struct {
    unsigned high[MOST_PLAYERS], low[MOST_PLAYERS];
} Strengths;

INTERNAL bool view_seat(Views *, PyObject *seat, Seat *);
INTERNAL bool view_spot(PyObject *ranker, PyObject *seats, Spot *);
INTERNAL void release_spot(Spot *);
INTERNAL void add_counts(const Spot *, const Counts *, double weight, Totals *);
INTERNAL PyObject *totals_to_python(const Spot *, const Totals *);

/* Counts a showdown `times` times; a negative number takes it back. */
INTERNAL void settle(const Spot *, const Strengths *, int64_t times, Counts *);
INTERNAL void settle_cards(const Spot *, const Fold *seats, Counts *);

/* boards.c: counts every board for known hands, where the game allows it a short cut. */
INTERNAL bool count_board_classes(const Spot *, const Fold *seats, uint64_t pool, Counts *);

#endif
