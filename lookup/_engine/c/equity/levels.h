/* The order of two-card hands on a board, and a range's weight at each level of it.
 *
 * At most one suit can make a flush. So a hand's strength is the better of two: that of its
 * pair of ranks, and that of its cards in this suit. Only those classes are ranked and sorted. */
#ifndef HANDRANK_LEVELS_H
#define HANDRANK_LEVELS_H

#include "equity.h"

enum {
    CLASSES = TWOS + 1, /* in a suit: two ranks, one (as if twice), or NOT_SUITED */
    NOT_SUITED = TWOS,
    MAX_LEVELS = 2 * CLASSES, /* they count from 1 */
    ROW = FIRST_JOKER + 4,
};

typedef struct {
    uint64_t mask;
    double weight;
    uint8_t a, b; /* its cards' columns */
    uint8_t ranks, suited[SUITS];
} Combo;

typedef struct {
    int count;
    Combo combos[MAX_COMBOS];
} Combos;

typedef struct {
    const Lookup *lookup;
    int columns;              /* four for each rank in use; the next is for all hands */
    uint8_t column_of[RANKS]; /* of its first suit */
    int used_count[SUITS + 1];
    uint8_t used[SUITS + 1][CLASSES]; /* the classes that some hand has: by suit, then of ranks */
    uint32_t products[CLASSES], suit_ranks[CLASSES];
    /* For the board at hand: */
    int count, suit;
    uint8_t by_ranks[CLASSES], by_suit[CLASSES];
    /* A set of strengths, empty between boards, and the level of each. */
    uint64_t present[1 << 10];
    uint8_t level_of[1 << 16];
} Levels;

/* In the order of a vector of weights. Their columns are their cards' ids. */
INTERNAL extern Combo all_combos[MAX_COMBOS];

/* Sums that are subtracted lose the light hands beside the heavy. So where less than this share
 * of a range is left, it is added up afresh. */
#define MIN_PRECISE_SHARE 1e-5

/* Lists the hands of all the request's players, and says whether those are ranges of pairs. */
INTERNAL bool prepare_levels(const Request *, Levels *, Combos *);
INTERNAL void find_levels(Levels *, CardSet board);

INLINE unsigned level_of(const Levels *levels, const Combo *combo) {
    return larger(levels->by_ranks[combo->ranks], levels->by_suit[combo->suited[levels->suit]]);
}

/* Where two cards stand in a vector of weights. */
INLINE int place_of(uint64_t hand) {
    int a = lowest_id(hand), b = lowest_id(hand & (hand - 1)), high = LARGER(a, b);
    return high * (high - 1) / 2 + a + b - high;
}

INLINE bool is_two_cards(uint64_t hand) {
    uint64_t second = hand & (hand - 1);
    return second && !(second & (second - 1)) && !(hand & ~WHOLE_DECK);
}

/* Completes the board from the deck in each numbered way, and visits those that stand for their
 * class, with its size. */
typedef void (*Visit)(void *context, CardSet board, int times);
INTERNAL void visit_runouts(const Game *, uint64_t board, uint64_t deck, Boards, Visit,
                            void *context);

#endif
