/* Ranking rows of ids that lie side by side in memory, and reading lines of one shape. */
#ifndef HANDRANK_KERNELS_H
#define HANDRANK_KERNELS_H

#include "../rank/rank.h"

/* A vector step reads into the rows after it: two, if they have four cards or more. With these to
 * spare, a block is whole steps. */
enum { SPARE_ROWS = 2, BLOCK_ROWS = 2048 + SPARE_ROWS };

/* Ranks in rising order, with every joker as one rank above the ace, are numbered by a sum of
 * binomial coefficients: (rank + n) choose (n + 1) for the one at n, counted from 0. */
#define TERM(rank, n)                                                                              \
    ((rank) * ((n) > 0 ? (rank) + 1 : 2) / 2 * ((n) > 1 ? (rank) + 2 : 3) / 3 *                    \
     ((n) > 2 ? (rank) + 3 : 4) / 4 * ((n) > 3 ? (rank) + 4 : 5) / 5 *                             \
     ((n) > 4 ? (rank) + 5 : 6) / 6 * ((n) > 5 ? (rank) + 6 : 7) / 7)
#define FOUR_TERMS(rank, n) TERM(rank, n), TERM(rank + 1, n), TERM(rank + 2, n), TERM(rank + 3, n)
#define TERMS(n)                                                                                   \
    {FOUR_TERMS(0, n), FOUR_TERMS(4, n), FOUR_TERMS(8, n), TERM(12, n),                            \
     TERM(13, n),      TERM(13, n),      TERM(13, n)}
static const uint16_t PLACE_TERMS[MAX_CARDS][16] = {TERMS(0), TERMS(1), TERMS(2), TERMS(3),
                                                    TERMS(4), TERMS(5), TERMS(6)};

/* A line of a file, which the next ones may differ from only in their cards. */
enum { LONGEST_MODEL = 128, LARGEST_DEAL = 3 * MAX_CARDS };
typedef struct {
    int length;
    uint8_t places[LARGEST_DEAL];                     /* of the cards, in the order of a deal */
    uint8_t text[LONGEST_MODEL], gaps[LONGEST_MODEL]; /* all bits are set for what must stay */
} Model;

/* Each function does the first part of its work, and says how much: never past a bad row or line.
 * The rest is left to a plain loop. */
typedef struct {
    const char *name;
    bool needs_by_ranks;
    int (*rank_rows)(const Game *, const Lookup *, const uint16_t *by_ranks, const uint8_t *ids,
                     int width, int rows, uint16_t *out);
    /* It may read 15 bytes past the last line, and write as many past the last id. */
    ptrdiff_t (*read_lines)(const Game *, const Model *, int size, const uint8_t *text,
                            ptrdiff_t lines, uint8_t *ids);
} Kernel;
#define NO_KERNEL ((Kernel){NULL, false, NULL, NULL})

INTERNAL extern const Kernel portable_kernel;

/* avx.c or neon.c. It has no name if this processor cannot run it. */
#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define ON_X86_64
#elif defined(__AARCH64EL__) || defined(_M_ARM64)
#define ON_ARM64
#else
#define vector_kernel() NO_KERNEL
#endif
INTERNAL Kernel(vector_kernel)(void);

typedef struct {
    const Game *game;
    Kernel kernel;
    /* For the high and the low; NULL until it is made. It is `by_ranks` for the rows' width, or in
     * Omaha `by_board`. */
    const uint16_t *index[2];
} Batch;

/* `by_ranks` holds a look-up's strengths again, by the place of their ranks. It knows no rules,
 * and has room for the place of any row, good or bad. */
INTERNAL size_t by_ranks_size(int width);
INTERNAL void index_by_ranks(const Game *, const Lookup *, int width, uint16_t *by_ranks);

INLINE bool takes_one_probe(const Game *game, int width) {
    return game->choice <= EVERY_CHOICE && 1 <= width && width <= game->longest_entry &&
           width <= MAX_CARDS;
}

/* Ranks up to BLOCK_ROWS rows, each a hand and then a board. Returns the first bad row, or -1. */
INTERNAL int rank_block(const Batch *, bool low, const uint8_t *ids, int held, int shared, int rows,
                        uint16_t *out);

INTERNAL size_t by_board_size(const Game *);
INTERNAL void index_by_board(const Game *, const Lookup *, uint16_t *zeros);
INTERNAL int rank_omaha_rows(const Game *, const Lookup *, const uint16_t *by_board,
                             const uint8_t *ids, int held, int rows, uint16_t *out);

#endif
