/* Putting hands of two cards in order on a board, without ranking each of them.
 *
 * The different strengths on a board are numbered from 1, weakest first, and a hand's number is its
 * level. A board has few levels, so the sweeps can keep a sum for each.
 *
 * At most one suit can make a flush. So a hand's strength is the better of two: that of its pair of
 * ranks, and that of its cards in this suit. The hands therefore fall into classes, once by their
 * ranks and once by what they hold in the suit, and only the classes are ranked. A class is the
 * `pair_place` of two ranks. One card of a suit has the class of its rank taken twice.
 *
 * The sweeps also keep a sum for each card. Its column is its id, with the ranks that no hand holds
 * left out, so that narrow ranges have short rows. */
#pragma once

#include "equity.h"

enum {
    NOT_SUITED = TWOS, /* The class of a hand that has no card of the suit. */
    CLASSES = TWOS + 1,
    MAX_LEVELS = 2 * CLASSES,
    ROW = FIRST_JOKER + 4, /* There is a column for each card, one for all hands, and padding. */
    BY_RANKS = SUITS,      /* The list of classes by ranks comes after each suit's list. */
};

/* Sums that are subtracted lose the light hands beside the heavy. So where less than this share
 * of a range is left, it is added up afresh. */
#define MIN_PRECISE_SHARE 1e-5

/* The hands of one range. */
typedef struct {
    int count;
    Combo combos[MAX_COMBOS];
} Combos;

typedef struct {
    /* These are the same for every board. */
    const Lookup *lookup;
    int columns; /* Four for each rank in use. The next column is for all hands. */
    uint8_t column_of[FIRST_JOKER];
    int used_count[SUITS + 1];
    uint8_t used[SUITS + 1][CLASSES]; /* The classes that some hand has: by suit, then BY_RANKS. */
    uint32_t products[CLASSES];       /* Of each class's two primes. */
    uint32_t suit_ranks[CLASSES];     /* Each class's ranks, a bit each. */

    /* These are for the board at hand. */
    int count;                  /* Of levels. */
    int suit;                   /* The one that can make a flush; any, if none can. */
    uint8_t by_ranks[CLASSES];  /* The level of each class by ranks. */
    uint8_t by_suit[CLASSES];   /* The level of each class in that suit. */
    uint64_t present[1 << 10];  /* A bit for each strength; all are clear between boards. */
    uint16_t level_of[1 << 16]; /* By strength. */
} Levels;

/* Lists the hands of each player, and the classes that those use. Returns false unless the request
 * has so many players, each with a range of hands of two cards. */
INTERNAL bool prepare_levels(const Request *, int players, Levels *, Combos *);
/* Takes every class to be in use, and gives columns to the ranks of these cards. */
INTERNAL void list_classes(const Game *, uint64_t cards, Levels *);
/* Finds the level of each class in use, on a whole board. */
INTERNAL void find_levels(Levels *, CardSet board);
/* Fills in `level_of` and `count` for any strengths. */
INTERNAL void number_levels(Levels *, const uint16_t *strengths, int count);

INLINE unsigned level_of(const Levels *levels, const Combo *combo) {
    const unsigned plain = levels->by_ranks[combo->ranks];
    const unsigned suited = levels->by_suit[combo->suited[levels->suit]];
    return larger(plain, suited);
}

/* Returns where two different cards, in either order, stand in a vector. */
INLINE int place_of_ids(int one, int other) {
    const int high = LARGER(one, other);
    const int low = one + other - high;
    return high * (high - 1) / 2 + low;
}

INLINE int place_of(uint64_t hand) {
    return place_of_ids(lowest_id(hand), lowest_id(hand & (hand - 1)));
}

INLINE bool is_two_cards(uint64_t hand) {
    const uint64_t without_one = hand & (hand - 1);
    const uint64_t without_two = without_one & (without_one - 1);
    return without_one && !without_two && !(hand & ~WHOLE_DECK);
}
