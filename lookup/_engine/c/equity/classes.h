/* Goes through the ways to complete a board by class, not one by one.
 *
 * Suits matter only where a flush is possible, which it is in at most one suit. So the first pass
 * visits each multiset of ranks once, with the number of boards that have it. Then a pass for each
 * suit visits again the boards that allow a flush in it, by their ranks in that suit and their
 * other ranks. The visitor takes back what it first counted for those, and counts them anew.
 *
 * The file that includes this one is the visitor: it defines `count_class` and `start_flush`. They
 * are not passed as pointers, so that the compiler can put them inside the loops. */
#pragma once

#include "../rank/rank.h"

enum { NO_SUIT = SUITS };

typedef struct {
    const Game *game;
    int size;                /* How many cards a whole board has. */
    int known;               /* How many it had at the start. */
    uint8_t ranks[CARD_IDS]; /* Of its cards so far. */
    int left[RANKS];         /* The cards of each rank that may come, outside the flush's suit. */
    int suit;                /* Of the flush; NO_SUIT in the first pass. */
    unsigned suited;         /* The board's ranks in that suit, a bit each. */
} ClassWalk;

/* Counts a class of `ways` boards, whose ranks have this product of primes. */
INLINE void count_class(ClassWalk *, uint32_t product, int64_t ways);
/* It is called whenever `suited` has been set, before the classes that share it. */
INLINE void start_flush(ClassWalk *);

INLINE bool is_flush_pass(const ClassWalk *walk) { return walk->suit < NO_SUIT; }

/* Fills the board with ranks from `rank` up, of which `copies` have been added already. */
static void walk_ranks(ClassWalk *walk, int filled, int rank, int copies, uint32_t product,
                       int64_t ways) {
    if (filled == walk->size) {
        count_class(walk, product, ways);
        return;
    }
    for (; rank < RANKS; rank++) {
        if (copies < walk->left[rank]) {
            walk->ranks[filled] = (uint8_t)rank;
            const uint32_t new_product = product * walk->game->rank_primes[rank];

            /* This builds up the binomial coefficient of the rank's cards, a factor at a time. */
            int64_t new_ways = ways * (walk->left[rank] - copies);
            if (copies)
                new_ways /= copies + 1;

            if (filled + 1 == walk->size) /* This spares a call for each class. */
                count_class(walk, new_product, new_ways);
            else
                walk_ranks(walk, filled + 1, rank, copies + 1, new_product, new_ways);
        }
        copies = 0;
    }
}

/* Adds at least `short_by` of the `optional` ranks to the suit, in every way. Other suits fill the
 * rest of the board. */
static void walk_suit(ClassWalk *walk, unsigned suited, unsigned optional, int short_by, int filled,
                      uint32_t product) {
    if (short_by <= 0) {
        walk->suited = suited;
        start_flush(walk);
        walk_ranks(walk, filled, 0, 0, product, 1);
    }

    const int room = walk->size - filled;
    if (room < LARGER(short_by, 1))
        return;
    while (optional) {
        const int rank = lowest_bit(optional);
        optional &= optional - 1;
        walk->ranks[filled] = (uint8_t)rank;
        const uint32_t new_product = product * walk->game->rank_primes[rank];
        walk_suit(walk, suited | (1u << rank), optional, short_by - 1, filled + 1, new_product);
    }
}

INLINE void start_pass(ClassWalk *walk, int suit, uint64_t other_cards) {
    walk->suit = suit;
    for (int rank = 0; rank < RANKS; rank++)
        walk->left[rank] = count_of_rank(other_cards, rank);
}

/* Completes the board out of the pool. A suit allows a flush once the board has `enough` of it. */
static void walk_classes(ClassWalk *walk, CardSet board, uint64_t pool, const int enough[SUITS]) {
    walk->known = 0;
    for (uint64_t cards = board.mask; cards; cards &= cards - 1) {
        const int rank = lowest_bit(cards) % SUIT_BITS;
        walk->ranks[walk->known++] = (uint8_t)(rank % RANKS); /* Even a joker stays in bounds. */
    }
    const int to_come = walk->size - walk->known;
    if (to_come < 0)
        return;

    start_pass(walk, NO_SUIT, pool);
    walk_suit(walk, 0, 0, 0, walk->known, board.product);

    for (int suit = SUITS - 1; suit >= 0; suit--) {
        const unsigned on_board = suit_ranks(board.mask, suit);
        const int short_by = enough[suit] - count_bits(on_board);
        if (short_by > to_come)
            continue;
        const uint64_t whole_suit = (uint64_t)RANK_MASK << (suit * SUIT_BITS);
        start_pass(walk, suit, pool & ~whole_suit);
        walk_suit(walk, on_board, suit_ranks(pool, suit), short_by, walk->known, board.product);
    }
}
