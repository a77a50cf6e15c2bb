/* What the cards to come will make. The twins in python/ say what each function does. */
#ifndef HANDRANK_DRAWS_H
#define HANDRANK_DRAWS_H

#include "../rank/rank.h"

/* Some cards, and how many more they take out of a pool. */
typedef struct {
    uint64_t known, pool;
    int missing;
} Draw;

/* chances.c. `categories` is by strength, and `counts` by category. */
INTERNAL void count_categories(const Game *, Draw hand, Draw board, int flush_size,
                               const uint8_t *categories, int64_t *counts);

/* keeps.c. `points` is by strength; `sums` has `sums_size` items. */
enum { DEALT = 5, KEEPS = 1 << DEALT };
INTERNAL size_t sums_size(const Game *);
INTERNAL void sum_points(const Game *, const uint16_t *points, int64_t *sums);
INTERNAL void total_keeps(const Game *, const uint16_t *points, const int64_t *sums,
                          const uint8_t *rising_ids, int64_t totals[KEEPS]);
INTERNAL void total_best_keeps(const Game *, const uint16_t *points, const int64_t *sums,
                               const int64_t *scales, int64_t totals[DEALT + 1]);

#endif
