/* Short loops over the weights of a range, before and after its equity is counted.
 *
 * A hand is *live* if the deck holds all its cards. A *vector* has a double for each of the
 * MAX_COMBOS hands of two cards. */
#pragma once

#include "equity.h"

/* The caller gives each array room for all the hands of the range. */
typedef struct {
    uint64_t *hands;
    double *weights;
    ptrdiff_t count;
    double lightest, heaviest;
} LiveHands;

/* Keeps the live hands that have a weight, in rising order. A hand that is named twice has the
 * later weight. In Python: `live_hands`. */
INTERNAL Status keep_live_hands(Range, uint64_t deck, LiveHands *);

/* Sets the weights of a vector's dead hands to 0. Returns the heaviest that is left, or -1 if any
 * weight was negative or not finite. In Python: `live_weights`. */
INTERNAL double clear_dead_weights(double *vector, uint64_t deck);

/* Turns the vectors that a sweep summed into the weight met on each board, and each hand's share
 * of the pot. A hand that meets nothing has the share NaN. In Python: `find_shares`. */
INTERNAL void sums_to_shares(double *met, double *won, double boards);

/* Each hand counts by its weight, and by the weight that it meets. Returns NaN if no hand is ever
 * dealt. In Python: `mean_share`. */
INTERNAL double weighted_mean_share(const double *shares, const double *weights, const double *met,
                                    ptrdiff_t count);
