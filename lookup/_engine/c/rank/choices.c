/* The games in which one probe will not do: try each choice of cards that the game allows.
 * In Python: python/ranking.py. */
#include "rank.h"

enum { MAX_PAIRS = MAX_CARDS * (MAX_CARDS - 1) / 2, MAX_TRIPLES = MAX_PAIRS * (MAX_CARDS - 2) / 3 };

/* Where three ranks, in any order, lie in a Lookup's `by_parts`, and two within their row. The
 * first game to load fills these in; later ones, which may load while threads read them, write
 * nothing. */
static uint16_t place_of_three[SUIT_BITS][SUIT_BITS][SUIT_BITS], place_of_two[SUIT_BITS][SUIT_BITS];

INLINE unsigned without_lowest(unsigned mask) { return mask & (mask - 1); }
INLINE unsigned only_lowest(unsigned mask) { return mask & (0 - mask); }

/* Omaha tries 60 hands or more. This copy of the five-card entries makes each a single load. */
void index_by_parts(const Game *game, Lookup *lookup, uint16_t buffer[PARTS]) {
    uint16_t *next = lookup->by_parts = buffer;
    const uint8_t *prime = game->rank_primes;
    for (int a = 0; a < RANKS; a++)
        for (int b = 0; b <= a; b++) {
            if (place_of_two[a][b] != pair_place(a, b))
                place_of_two[a][b] = place_of_two[b][a] = pair_place(a, b);
            for (int c = 0; c <= b; c++) {
                uint16_t place = (uint16_t)(next - lookup->by_parts);
                if (place_of_three[a][b][c] != place)
                    place_of_three[a][b][c] = place_of_three[a][c][b] = place_of_three[b][a][c] =
                        place_of_three[b][c][a] = place_of_three[c][a][b] =
                            place_of_three[c][b][a] = place;
                uint32_t three = (uint32_t)prime[a] * prime[b] * prime[c];
                for (int d = 0; d < RANKS; d++)
                    for (int e = 0; e <= d; e++)
                        *next++ = (uint16_t)probe(lookup, three * prime[d] * prime[e]);
            }
        }
}

INLINE void ranks_of(uint64_t mask, int count, unsigned *ranks) {
    for (int i = 0; i < count; i++, mask &= mask - 1)
        ranks[i] = (unsigned)lowest_bit(mask) % SUIT_BITS;
}

INLINE int pair_places(uint64_t hand, int held, size_t *places) {
    unsigned ranks[MAX_CARDS];
    int count = 0;
    ranks_of(hand, held, ranks);
    for (int a = 1; a < held; a++)
        for (int b = 0; b < a; b++)
            places[count++] = place_of_two[ranks[a]][ranks[b]];
    return count;
}

INLINE unsigned best_pair(const uint16_t *by_two, const size_t *places, int count) {
    unsigned best = 0;
    for (int pair = 0; pair < count; pair++)
        best = larger(best, by_two[places[pair]]);
    return best;
}

INLINE int size_of(uint64_t cards) { return SMALLER(count_bits(cards), MAX_CARDS); }

const uint16_t *row_of_three(const Lookup *lookup, int a, int b, int c) {
    return lookup->by_parts + place_of_three[a][b][c];
}

uint16_t best_with_three(const uint16_t *row, uint64_t hand) {
    size_t places[MAX_PAIRS];
    return (uint16_t)best_pair(row, places, pair_places(hand, size_of(hand), places));
}

/* `hand` and `board` are the ranks of one suit. */
unsigned best_two_and_three_flush(const uint16_t *flushes, unsigned hand, unsigned board) {
    unsigned best = 0;
    for (unsigned a = board; a; a = without_lowest(a))
        for (unsigned b = without_lowest(a); b; b = without_lowest(b))
            for (unsigned c = without_lowest(b); c; c = without_lowest(c)) {
                unsigned three = only_lowest(a) | only_lowest(b) | only_lowest(c);
                for (unsigned d = hand; d; d = without_lowest(d))
                    for (unsigned e = without_lowest(d); e; e = without_lowest(e))
                        best = larger(best, flushes[three | only_lowest(d) | only_lowest(e)]);
            }
    return best;
}

/* All rows are found before any is read, so that their cache misses overlap. */
INLINE unsigned best_unsuited(const Lookup *lookup, uint64_t hand, int held, uint64_t board,
                              int shared) {
    size_t places[MAX_PAIRS];
    const uint16_t *rows[MAX_TRIPLES];
    unsigned ranks[MAX_CARDS], best = 0;
    int pairs = pair_places(hand, held, places), triples = 0;
    ranks_of(board, shared, ranks);
    UNROLL(3)
    for (int a = 2; a < shared; a++)
        UNROLL(3)
    for (int b = 1; b < a; b++)
        UNROLL(3)
    for (int c = 0; c < b; c++)
        rows[triples++] = lookup->by_parts + place_of_three[ranks[a]][ranks[b]][ranks[c]];
    for (int triple = 0; triple < triples; triple++)
        best = larger(best, best_pair(rows[triple], places, pairs));
    return best;
}

/* Ranks and suits are tried apart, which needs a ranking where a flush never harms. */
static unsigned two_and_three(const Lookup *lookup, uint64_t hand, uint64_t board) {
    /* Constant sizes let the compiler unroll the usual case. */
    unsigned best = size_of(hand) == 4 && size_of(board) == 5
                        ? best_unsuited(lookup, hand, 4, board, 5)
                        : best_unsuited(lookup, hand, size_of(hand), board, size_of(board));
    for (int suit = 0; suit < SUITS; suit++) {
        unsigned held = suit_ranks(hand, suit), shown = suit_ranks(board, suit);
        int two_held = without_lowest(held) != 0;
        int three_shown = without_lowest(without_lowest(shown)) != 0;
        if (two_held & three_shown) /* one rare branch, where && would make a common one */
            best = larger(best, best_two_and_three_flush(lookup->flushes, held, shown));
    }
    return best;
}

INLINE unsigned rank_as_it_is(const Game *game, const Lookup *lookup, CardSet cards) {
    const uint64_t naturals = cards.mask & ~game->wild;
    const uint64_t ranks = naturals ? naturals >> (lowest_bit(naturals) & -SUIT_BITS) : 0;
    const uint16_t *flushes = flushes_for(game, lookup, cards.mask);
    return ranks > RANK_MASK ? probe(lookup, cards.product) : flushes[ranks];
}

/* Adds `missing` of the cards to those chosen, in every way. */
static unsigned every_choice(const Game *game, const Lookup *lookup, uint64_t cards, int count,
                             int missing, CardSet chosen) {
    unsigned best = 0;
    for (; count-- >= missing; cards &= cards - 1) {
        const CardSet more = with_lowest(game, chosen, cards);
        best = larger(best, missing == 1 ? rank_as_it_is(game, lookup, more)
                                         : every_choice(game, lookup, cards & (cards - 1), count,
                                                        missing - 1, more));
    }
    return best;
}

/* Where no suit is long enough, no flush can do harm, and one probe will do after all. */
static unsigned best_choice(const Game *game, const Lookup *lookup, CardSet all) {
    uint64_t long_suits = all.mask;
    for (int i = 1; i < game->flush_size; i++)
        long_suits = without_lowest_of_each_suit(long_suits);
    int count = size_of(all.mask);
    if (!long_suits && !(all.mask & game->wild) && count <= game->longest_entry)
        return probe(lookup, all.product);
    return every_choice(game, lookup, all.mask, count, game->flush_size, NO_CARDS);
}

/* Takes one card or none from each suit of `cards`, in every way. */
static unsigned different_suits(const Game *game, const Lookup *lookup, uint64_t cards,
                                uint32_t chosen) {
    unsigned best = 0;
    for (; cards; cards &= cards - 1) {
        uint32_t product = chosen * lowest_prime(game, cards);
        uint64_t suit = UINT64_C(0xFFFF) << (lowest_bit(cards) & -SUIT_BITS);
        best = larger(best, probe(lookup, product));
        if (cards & ~suit)
            best = larger(best, different_suits(game, lookup, cards & ~suit, product));
    }
    return best;
}

unsigned rank_by_choice(const Game *game, const Lookup *lookup, CardSet hand, CardSet board) {
    if (game->choice == TWO_AND_THREE)
        return two_and_three(lookup, hand.mask, board.mask);
    CardSet cards = joined(hand, board);
    if (game->choice == DIFFERENT_SUITS)
        return different_suits(game, lookup, cards.mask, 1);
    return count_bits(cards.mask) == game->flush_size ? rank_as_it_is(game, lookup, cards)
                                                      : best_choice(game, lookup, cards);
}
