/* Many hands of a game that `tablegen.Rules` declared. In Python: `rank_outcomes`. */
#pragma once

#include "../rank/outcomes.h"
#include "narrowing.h"

typedef struct {
    Matrix hands;
    Matrix shared; /* It has a row for each hand, or one for all. It may have no columns. */
    bool has_pad, allows_illegal, allows_blank;
    int64_t pad;
    int32_t if_blank;
    const int32_t *numbers; /* These go by outcome. */
    int32_t *out;
} OutcomeJob;

/* Returns the first bad row, or -1. */
INTERNAL ptrdiff_t rank_outcome_rows(const OutcomeTable *, const OutcomeJob *);
