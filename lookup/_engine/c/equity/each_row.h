/* One equity question, asked again for each row of an array. In Python: `share_rows`. */
#pragma once

#include "equity.h"

/* What a row replaces in the request: the first player's known cards, and the board. */
typedef struct {
    uint64_t hand, board;
} Situation;

typedef struct {
    int64_t samples; /* If this is 0, every deal is counted. */
    uint64_t seed;   /* Each row's seed is drawn from it. */
    bool by_class;   /* These two are for `enumerate_deals`. */
    int random_player;
} RowMethod;

/* Writes the first player's share for each row. A row must hold as many cards as the request. */
INTERNAL Status share_each_row(const Request *, const Batch *, RowMethod, const Situation *rows,
                               ptrdiff_t count, double *shares);
