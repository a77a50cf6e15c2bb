/* Ranking rows of ids that lie side by side in memory. */
#ifndef HANDRANK_KERNELS_H
#define HANDRANK_KERNELS_H

#include "../rank/rank.h"

/* A vector step reads into the rows after it: two, if they have four cards or more. With these to
 * spare, a block is whole steps. */
enum { SPARE_ROWS = 2, BLOCK_ROWS = 2048 + SPARE_ROWS };

/* Ranks the first rows of a block by one probe each, and says how many it did: none if one is
 * bad. The rest are left to a plain loop. */
typedef int (*KernelFunction)(const Game *, const Lookup *, const uint8_t *ids, int width, int rows,
                              uint16_t *out);

typedef struct {
    const char *name;
    KernelFunction rank_rows;
} Kernel;

INTERNAL extern const Kernel portable_kernel;

/* avx.c or neon.c. It has no function if this processor cannot run it. */
#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define ON_X86_64
#elif defined(__AARCH64EL__) || defined(_M_ARM64)
#define ON_ARM64
#else
#define vector_kernel() ((Kernel){NULL, NULL})
#endif
INTERNAL Kernel(vector_kernel)(void);

typedef struct {
    const Game *game;
    KernelFunction kernel;
    const uint16_t *by_board[2]; /* Omaha's, for the high and the low; NULL until they are made */
} Batch;

/* Ranks up to BLOCK_ROWS rows, each a hand and then a board. Returns the first bad row, or -1. */
INTERNAL int rank_block(const Batch *, bool low, const uint8_t *ids, int held, int shared, int rows,
                        uint16_t *out);

/* omaha.c */
INTERNAL size_t by_board_size(const Game *);
INTERNAL void index_by_board(const Game *, const Lookup *, uint16_t *zeros);
INTERNAL int rank_omaha_rows(const Game *, const Lookup *, const uint16_t *by_board,
                             const uint8_t *ids, int held, int rows, uint16_t *out);

#endif
