/* The games in which one probe will not do: try each allowed choice of cards.
 * Twin: python/ranking.py. */
#include "ranking.h"

INLINE int primes_of(const Game *game, uint64_t mask, uint32_t primes[MOST_CARDS]) {
    int count = 0;
    for (; mask && count < MOST_CARDS; mask &= mask - 1)
        primes[count++] = lowest_prime(game, mask);
    return count;
}

INLINE unsigned without_lowest(unsigned mask) { return mask & (mask - 1); }
INLINE unsigned only_lowest(unsigned mask) { return mask & (0 - mask); }

int pair_products(const Game *game, uint64_t hand, uint32_t start, uint32_t *pairs) {
    uint32_t primes[MOST_CARDS];
    int held = primes_of(game, hand, primes), count = 0;
    for (int a = 1; a < held; a++)
        for (int b = 0; b < a; b++)
            pairs[count++] = start * primes[a] * primes[b];
    return count;
}

/* `hand` and `board` are the ranks of one suit. */
unsigned best_two_and_three_flush(const Ranking *ranking, unsigned hand, unsigned board) {
    unsigned best = 0;
    for (unsigned a = board; a; a = without_lowest(a))
        for (unsigned b = without_lowest(a); b; b = without_lowest(b))
            for (unsigned c = without_lowest(b); c; c = without_lowest(c)) {
                unsigned three = only_lowest(a) | only_lowest(b) | only_lowest(c);
                for (unsigned d = hand; d; d = without_lowest(d))
                    for (unsigned e = without_lowest(d); e; e = without_lowest(e))
                        best = larger(best,
                                      ranking->flushes[three | only_lowest(d) | only_lowest(e)]);
            }
    return best;
}

/* Ranks and suits are tried apart, which needs a ranking where a flush never harms. */
static unsigned two_and_three(const Game *game, const Ranking *ranking, uint64_t hand,
                              uint64_t board) {
    uint32_t pairs[MOST_PAIRS], primes[MOST_CARDS];
    int pair_count = pair_products(game, hand, ranking->hash.mix, pairs);
    int shared = primes_of(game, board, primes);
    unsigned best = 0;
    for (int a = 2; a < shared; a++)
        for (int b = 1; b < a; b++)
            for (int c = 0; c < b; c++) {
                uint32_t three = primes[a] * primes[b] * primes[c];
                for (int pair = 0; pair < pair_count; pair++) {
                    uint32_t slot = slot_of_mixed(&ranking->hash, three * pairs[pair]);
                    best = larger(best, ranking->strengths[slot]);
                }
            }
    for (int suit = 0; suit < SUITS; suit++) {
        unsigned held = suit_ranks(hand, suit), shown = suit_ranks(board, suit);
        if ((without_lowest(held) != 0) & (without_lowest(without_lowest(shown)) != 0))
            best = larger(best, best_two_and_three_flush(ranking, held, shown));
    }
    return best;
}

/* Leaves out `spare` of the `optional` cards, in every way. */
static unsigned every_five(const Game *game, const Ranking *ranking, uint64_t cards,
                           uint64_t optional, int spare) {
    if (spare <= 0) {
        unsigned first_suit = cards ? (unsigned)lowest_bit(cards) / SUIT_BITS : 0;
        uint64_t ranks = cards >> first_suit * SUIT_BITS;
        if (ranks <= RANK_MASK)
            return ranking->flushes[ranks];
        return probe(ranking, fold_mask(game, cards).product);
    }
    unsigned best = 0;
    while (optional) {
        uint64_t card = optional & (0 - optional);
        optional ^= card;
        best = larger(best, every_five(game, ranking, cards ^ card, optional, spare - 1));
    }
    return best;
}

/* Takes one card or none from each suit of `cards`, in every way. */
static unsigned different_suits(const Game *game, const Ranking *ranking, uint64_t cards,
                                uint32_t chosen) {
    unsigned best = 0;
    for (; cards; cards &= cards - 1) {
        uint32_t product = chosen * lowest_prime(game, cards);
        uint64_t suit = UINT64_C(0xFFFF) << (lowest_bit(cards) & -SUIT_BITS);
        best = larger(best, probe(ranking, product));
        if (cards & ~suit)
            best = larger(best, different_suits(game, ranking, cards & ~suit, product));
    }
    return best;
}

unsigned rank_by_choice(const Game *game, const Ranking *ranking, uint64_t hand, uint64_t board) {
    uint64_t cards = hand | board;
    switch (game->choice) {
    case TWO_AND_THREE:
        return two_and_three(game, ranking, hand, board);
    case DIFFERENT_SUITS:
        return different_suits(game, ranking, cards, 1);
    default:
        return every_five(game, ranking, cards, cards, count_bits(cards) - 5);
    }
}
