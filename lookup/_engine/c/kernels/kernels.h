/* Work on many rows at once: ranking them, dealing them, and reading lines of one shape. */
#pragma once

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

/* Some hands, each with its board. Card i of row r is at `cards[i][r * step]`: so with a step of 1
 * they lie in columns; and otherwise in rows, one after another. */
typedef struct {
    const uint8_t *cards[2 * MAX_CARDS];
    int step, held, shared, rows;
    uintptr_t ahead, ahead_step; /* memory that is needed soon, and how much of it for each row */
} Block;

INLINE Block in_rows(const uint8_t *ids, int held, int shared, int rows) {
    const int width = held + shared;
    Block block = {{ids}, width, held, shared, rows, (uintptr_t)ids + 2048, (uintptr_t)width};
    for (int i = 0; i < width; i++)
        block.cards[i] = ids + i;
    return block;
}

INLINE CardSet set_in(const Game *game, const Block *block, int row, int first, int count,
                      uint64_t *clash) {
    CardSet set = NO_CARDS;
    for (int i = first; i < first + count; i++)
        add_card(game, block->cards[i][row * block->step], &set, clash);
    return set;
}

/* Dealing cards at random, for many deals at once, in plain C that compilers vectorise.
 * In Python: python/sampling.py.
 *
 * A card is drawn as a number below the count of cards left. Raising that past each earlier card's
 * number, from the last back, gives its id. The cards that are not in the deck come first. */
enum { LANES = 64, DEALS_AT_ONCE = 1024 };
#define EACH_LANE for (size_t lane = 0; lane < LANES; lane++)

typedef struct {
    uint64_t state;
    int size, gone; /* how many ids there are, and how many of them are not in the deck */
    uint8_t column_of[CARD_IDS];          /* for each of those */
    uint8_t ids[CARD_IDS][DEALS_AT_ONCE]; /* a column for each card of a deal */
} Dealer;

/* SplitMix64, by Steele, Lea and Flood. */
INLINE uint64_t next_random(uint64_t *state) {
    uint64_t bits = *state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

INLINE void start_dealer(Dealer *dealer, const Game *game, uint64_t deck, uint64_t seed) {
    dealer->state = seed, dealer->size = game->deck_end, dealer->gone = 0;
    for (int id = game->deck_end; id--;)
        if (!(deck & game->deck & game->bits[id]))
            memset(dealer->ids[dealer->column_of[id] = (uint8_t)dealer->gone++], id, DEALS_AT_ONCE);
}

/* Each from 16 bits, by Lemire's method. If any is among the few that would bias it, all go. */
INLINE void draw_below(uint16_t count, uint64_t *state, int8_t *RESTRICT numbers) {
    const uint16_t biased = (uint16_t)(65536 % count);
    uint16_t bits[LANES], lowest;
    do {
        for (int lane = 0; lane < LANES; lane += 4) {
            const uint64_t word = next_random(state);
            memcpy(bits + lane, &word, sizeof word);
        }
        lowest = UINT16_MAX;
        EACH_LANE {
            lowest = SMALLER(lowest, (uint16_t)(bits[lane] * count));
            bits[lane] = (uint16_t)((uint32_t)bits[lane] * count >> 16);
        }
    } while (lowest < biased);
    EACH_LANE numbers[lane] = (int8_t)bits[lane];
}

/* After the columns that are gone, `given` more are filled already. This fills the next `count`. */
INLINE void deal_plainly(Dealer *dealer, int given, int count, int deals) {
    int8_t numbers[CARD_IDS][LANES], own[LANES];
    const int gone = dealer->gone, first = gone + given, size = dealer->size;
    uint64_t state = dealer->state;
    for (int column = 0; column < gone; column++) /* these fall, and so are their own numbers */
        EACH_LANE numbers[column][lane] = (int8_t)dealer->ids[column][lane];
    for (size_t start = 0; start < (size_t)deals; start += LANES) {
        for (int column = gone; column < first; column++) {
            EACH_LANE own[lane] = (int8_t)dealer->ids[column][start + lane];
            for (int earlier = 0; earlier < column; earlier++)
                EACH_LANE own[lane] -= own[lane] > numbers[earlier][lane];
            EACH_LANE numbers[column][lane] = own[lane];
        }
        for (int column = first; column < first + count; column++)
            draw_below((uint16_t)(size - column), &state, numbers[column]);
        /* Each counts from 1 meanwhile, since `>` is one instruction and `>=` is two. */
        for (int column = first; column < first + count; column++) {
            EACH_LANE own[lane] = (int8_t)(numbers[column][lane] + 1);
            for (int earlier = column; earlier--;)
                EACH_LANE own[lane] += own[lane] > numbers[earlier][lane];
            EACH_LANE dealer->ids[column][start + lane] = (uint8_t)(own[lane] - 1);
        }
    }
    dealer->state = state;
}

/* A line of a file, which the next ones may differ from only in their cards. */
enum { LONGEST_MODEL = 128, LARGEST_DEAL = 3 * MAX_CARDS };
typedef struct {
    int length;
    uint8_t places[LARGEST_DEAL];                     /* of the cards, in the order of a deal */
    uint8_t text[LONGEST_MODEL], gaps[LONGEST_MODEL]; /* all bits are set for what must stay */
} Model;

/* The first two functions do the first part of their work, and say how much: never past a bad row
 * or line. The rest is left to a plain loop. */
typedef struct {
    const char *name;
    bool needs_index;
    int (*rank_rows)(const Game *, const Lookup *, const uint16_t *index, const Block *,
                     uint16_t *out);
    /* It may read 15 bytes past the last line, and write as many past the last id. */
    ptrdiff_t (*read_lines)(const Game *, const Model *, int size, const uint8_t *text,
                            ptrdiff_t lines, uint8_t *ids);
    void (*deal_columns)(Dealer *, int given, int count, int deals);
} Kernel;
INTERNAL extern const Kernel portable_kernel;

/* avx.c or neon.c. It is the portable one where none can run. */
#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define ON_X86_64
#elif defined(__AARCH64EL__) || defined(_M_ARM64)
#define ON_ARM64
#else
#define vector_kernel() portable_kernel
#endif
INTERNAL Kernel(vector_kernel)(void);

typedef struct {
    const Game *game;
    Kernel kernel;
    const uint16_t *index[2]; /* for the high and the low; NULL if there is none */
} Batch;

/* An index holds a look-up's strengths again, by the place of so many ranks. In Omaha, those are
 * the board's, and each place has the best hand with each pair of ranks, so 60 look-ups become 6.
 * It knows no rules, and has room for the place of any row, good or bad. */
INTERNAL size_t index_size(const Game *, int ranks);
INTERNAL void fill_index(const Game *, const Lookup *, int ranks, uint16_t *index);

/* How many ranks give a place, for rows of these sizes; 0 if they have no index. */
INLINE int ranks_in_place(const Game *game, int held, int shared) {
    if (game->choice == TWO_AND_THREE)
        return shared == BOARD && 4 <= held && held <= 6 && game->deck == WHOLE_DECK ? BOARD : 0;
    const bool fits = held + shared <= SMALLER(game->longest_entry, MAX_CARDS);
    return game->choice <= EVERY_CHOICE && fits ? held + shared : 0;
}

/* Ranks up to BLOCK_ROWS rows. Returns the first bad row, or -1. */
INTERNAL int rank_block(const Batch *, bool low, const Block *, uint16_t *out);
