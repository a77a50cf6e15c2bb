/* Work on many rows at once: ranking them, dealing them, and reading lines of one shape.
 *
 * A Kernel is those three loops for one kind of processor. kernels.c has the portable one, and
 * avx.c and neon.c make a vector one out of vector.h. The choice is made at run time.
 *
 * A vector kernel does not hash. It sorts the ranks of a row, and numbers that multiset: the number
 * is the row's place. An index is a copy of a game's strengths, in the order of their places. */
#pragma once

#include "../rank/rank.h"
#include "dealer.h"

/* A vector step reads into the rows after it: two, if they have four cards or more. With these to
 * spare, a block is whole steps. */
enum { SPARE_ROWS = 2, BLOCK_ROWS = 2048 + SPARE_ROWS };

/* A place is the sum of a term for each of the ranks, in rising order. The term of the one at n,
 * counted from 0, is (rank + n) choose (n + 1). Every joker or pad is the one rank above the ace.
 */
static const uint16_t PLACE_TERMS[MAX_CARDS][16] = {
    {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 13, 13},
    {0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78, 91, 91, 91},
    {0, 1, 4, 10, 20, 35, 56, 84, 120, 165, 220, 286, 364, 455, 455, 455},
    {0, 1, 5, 15, 35, 70, 126, 210, 330, 495, 715, 1001, 1365, 1820, 1820, 1820},
    {0, 1, 6, 21, 56, 126, 252, 462, 792, 1287, 2002, 3003, 4368, 6188, 6188, 6188},
    {0, 1, 7, 28, 84, 210, 462, 924, 1716, 3003, 5005, 8008, 12376, 18564, 18564, 18564},
    {0, 1, 8, 36, 120, 330, 792, 1716, 3432, 6435, 11440, 19448, 31824, 50388, 50388, 50388},
};

/* Some hands, each with its board. Card i of row r is at `cards[i][r * step]`. So with a step of 1
 * the cards lie in columns; and otherwise in rows, one after another. */
typedef struct {
    const uint8_t *cards[2 * MAX_CARDS];
    int step;
    int held;   /* The cards of a hand, which come first. */
    int shared; /* The cards of its board. */
    int rows;
    uintptr_t ahead;      /* The address of memory that is needed soon, to be prefetched. */
    uintptr_t ahead_step; /* How many bytes of that to prefetch for each row. */
} Block;

INLINE Block in_rows(const uint8_t *ids, int held, int shared, int rows) {
    enum { PREFETCH_DISTANCE = 2048 };
    const int width = held + shared;
    Block block = {
        .cards = {ids},
        .step = width,
        .held = held,
        .shared = shared,
        .rows = rows,
        .ahead = (uintptr_t)ids + PREFETCH_DISTANCE,
        .ahead_step = (uintptr_t)width,
    };
    for (int card = 0; card < width; card++)
        block.cards[card] = ids + card;
    return block;
}

/* Returns `count` cards of a row, from `first` on. A repeated card sets `clash`. */
INLINE CardSet set_in(const Game *game, const Block *block, int row, int first, int count,
                      uint64_t *clash) {
    CardSet set = NO_CARDS;
    for (int card = first; card < first + count; card++)
        add_card(game, block->cards[card][row * block->step], &set, clash);
    return set;
}

/* In a deal from a file, this stands in place of each card of an empty seat. */
enum { EMPTY_SEAT = 255 };

/* A line of a file, which the next ones may differ from only in their cards. */
enum { LONGEST_MODEL = 128, LARGEST_DEAL = 3 * MAX_CARDS };
typedef struct {
    int length;
    uint8_t places[LARGEST_DEAL]; /* Where each card starts, in the order of a deal. */
    uint8_t text[LONGEST_MODEL];
    uint8_t gaps[LONGEST_MODEL]; /* All bits are set for each byte that must stay as it is. */
} Model;

/* `rank_rows` and `read_lines` do the first part of their work, and return how much that was. They
 * never go past a bad row or line, and the rest is left to a plain loop. */
typedef struct {
    const char *name;
    bool needs_index;
    int (*rank_rows)(const Game *, const Lookup *, const uint16_t *index, const Block *,
                     uint16_t *out);
    /* It may read 15 bytes past the last line, and write as many past the last id. */
    ptrdiff_t (*read_lines)(const Game *, const Model *, int size, const uint8_t *text,
                            ptrdiff_t lines, uint8_t *ids);
    /* It is `deal_plainly`, compiled for this processor. */
    void (*deal_columns)(Dealer *, int filled, int count, int deals);
} Kernel;

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define ON_X86_64
#elif defined(__AARCH64EL__) || defined(_M_ARM64)
#define ON_ARM64
#endif

INTERNAL extern const Kernel portable_kernel;
/* Returns the kernel of avx.c or neon.c, or the portable one where neither can run. */
INTERNAL Kernel vector_kernel(void);

/* All that is needed to rank the blocks of one call. */
typedef struct {
    const Game *game;
    Kernel kernel;
    const uint16_t *index[2]; /* For the high and the low; NULL if there is none. */
} Batch;

/* An index is for places of so many ranks. In Omaha, those are the board's, and each place has the
 * best hand with each pair of ranks, so 60 look-ups become 6. An index knows no rules, and has room
 * for the place of any row, good or bad. */
INTERNAL size_t index_size(const Game *, int ranks);
INTERNAL void fill_index(const Game *, const Lookup *, int ranks, uint16_t *index);

/* Returns how many ranks give a place, for rows of these sizes; 0 if they have no index. */
INLINE int ranks_in_place(const Game *game, int held, int board_size) {
    if (game->choice == DIFFERENT_SUITS)
        return 0;
    if (game->choice == TWO_AND_THREE) {
        const bool is_usual = board_size == BOARD && 4 <= held && held <= 6;
        return is_usual && game->deck == WHOLE_DECK ? BOARD : 0;
    }
    const int width = held + board_size;
    return width <= SMALLER(game->longest_entry, MAX_CARDS) ? width : 0;
}

/* Ranks up to BLOCK_ROWS rows. Returns the first bad row, or -1. */
INTERNAL int rank_block(const Batch *, bool low, const Block *, uint16_t *out);
