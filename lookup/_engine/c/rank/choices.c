/* The games in which one probe will not do. In Python: python/ranking.py.
 *
 * A hand's strength there is the best over each choice of cards that the game allows:
 *
 *   TWO_AND_THREE    Two of the hand and three of the board, as in Omaha.
 *   EVERY_CHOICE     Any five, or however many the game takes, where a flush may harm a hand.
 *   DIFFERENT_SUITS  At most one of each suit, as in badugi. */
#include "rank.h"

INLINE unsigned without_lowest(unsigned mask) { return mask & (mask - 1); }
INLINE unsigned only_lowest(unsigned mask) { return mask & (0 - mask); }

/* The cap keeps a wrong mask from overrunning the arrays below. */
INLINE int size_of(uint64_t cards) { return SMALLER(count_bits(cards), MAX_CARDS); }

/* Returns the first bit of the suit that holds the lowest of these cards. */
INLINE int lowest_suit_shift(uint64_t cards) { return lowest_bit(cards) & ~(SUIT_BITS - 1); }

/* Two and three.
 *
 * Omaha tries 60 hands or more. So a Lookup's `by_parts` has the five-card strengths again, with a
 * row for each three ranks and in it an item for each two, which makes each hand a single load. */

enum {
    MAX_PAIRS = MAX_CARDS * (MAX_CARDS - 1) / 2,
    MAX_TRIPLES = MAX_PAIRS * (MAX_CARDS - 2) / 3,
};

/* Where the row of three ranks starts, and where two ranks lie in a row; both for any order. The
 * first game to load fills these in. Later ones may load while threads read them, and so must write
 * nothing. */
static uint16_t place_of_three[SUIT_BITS][SUIT_BITS][SUIT_BITS];
static uint16_t place_of_two[SUIT_BITS][SUIT_BITS];

static void note_place_of_two(int a, int b) {
    const uint16_t place = pair_place(a, b);
    if (place_of_two[a][b] == place)
        return;
    place_of_two[a][b] = place;
    place_of_two[b][a] = place;
}

static void note_place_of_three(int a, int b, int c, uint16_t place) {
    if (place_of_three[a][b][c] == place)
        return;
    place_of_three[a][b][c] = place;
    place_of_three[a][c][b] = place;
    place_of_three[b][a][c] = place;
    place_of_three[b][c][a] = place;
    place_of_three[c][a][b] = place;
    place_of_three[c][b][a] = place;
}

static void fill_row(const Game *game, const Lookup *lookup, uint32_t three, uint16_t *row) {
    const uint8_t *primes = game->rank_primes;
    for (int high = 0; high < RANKS; high++)
        for (int low = 0; low <= high; low++)
            *row++ = (uint16_t)probe(lookup, three * primes[high] * primes[low]);
}

void index_by_parts(const Game *game, Lookup *lookup, uint16_t buffer[PARTS]) {
    const uint8_t *primes = game->rank_primes;
    lookup->by_parts = buffer;
    uint16_t place = 0;
    for (int a = 0; a < RANKS; a++) {
        for (int b = 0; b <= a; b++) {
            note_place_of_two(a, b);
            for (int c = 0; c <= b; c++) {
                const uint32_t three = (uint32_t)primes[a] * primes[b] * primes[c];
                note_place_of_three(a, b, c, place);
                fill_row(game, lookup, three, buffer + place);
                place += TWOS;
            }
        }
    }
}

INLINE void list_ranks(uint64_t cards, int count, unsigned *ranks) {
    for (int i = 0; i < count; i++) {
        ranks[i] = (unsigned)lowest_bit(cards) % SUIT_BITS;
        cards &= cards - 1;
    }
}

/* Lists where each pair of a hand's cards lies in a row, and returns how many pairs there are. */
INLINE int list_pairs(uint64_t hand, int held, size_t *places) {
    unsigned ranks[MAX_CARDS];
    list_ranks(hand, held, ranks);
    int count = 0;
    for (int a = 1; a < held; a++)
        for (int b = 0; b < a; b++)
            places[count++] = place_of_two[ranks[a]][ranks[b]];
    return count;
}

INLINE unsigned best_pair(const uint16_t *row, const size_t *places, int count) {
    unsigned best = 0;
    for (int pair = 0; pair < count; pair++)
        best = larger(best, row[places[pair]]);
    return best;
}

const uint16_t *row_of_three(const Lookup *lookup, int a, int b, int c) {
    return lookup->by_parts + place_of_three[a][b][c];
}

uint16_t best_with_three(const uint16_t *row, uint64_t hand) {
    size_t places[MAX_PAIRS];
    const int pairs = list_pairs(hand, size_of(hand), places);
    return (uint16_t)best_pair(row, places, pairs);
}

INLINE unsigned best_flush_with_three(const uint16_t *flushes, unsigned hand, unsigned three) {
    unsigned best = 0;
    for (unsigned a = hand; a; a = without_lowest(a))
        for (unsigned b = without_lowest(a); b; b = without_lowest(b))
            best = larger(best, flushes[three | only_lowest(a) | only_lowest(b)]);
    return best;
}

/* `hand` and `board` are the ranks of one suit. Each loop's card is the lowest of its mask. */
unsigned best_two_and_three_flush(const uint16_t *flushes, unsigned hand, unsigned board) {
    unsigned best = 0;
    for (unsigned a = board; a; a = without_lowest(a)) {
        for (unsigned b = without_lowest(a); b; b = without_lowest(b)) {
            for (unsigned c = without_lowest(b); c; c = without_lowest(c)) {
                const unsigned three = only_lowest(a) | only_lowest(b) | only_lowest(c);
                best = larger(best, best_flush_with_three(flushes, hand, three));
            }
        }
    }
    return best;
}

/* All rows are found before any is read, so that their cache misses overlap. */
INLINE unsigned best_unsuited(const Lookup *lookup, uint64_t hand, int held, uint64_t board,
                              int board_size) {
    size_t places[MAX_PAIRS];
    const int pairs = list_pairs(hand, held, places);
    unsigned ranks[MAX_CARDS];
    list_ranks(board, board_size, ranks);

    const uint16_t *rows[MAX_TRIPLES];
    int triples = 0;
    UNROLL(3)
    for (int a = 2; a < board_size; a++) {
        UNROLL(3)
        for (int b = 1; b < a; b++) {
            UNROLL(3)
            for (int c = 0; c < b; c++)
                rows[triples++] = lookup->by_parts + place_of_three[ranks[a]][ranks[b]][ranks[c]];
        }
    }

    unsigned best = 0;
    for (int triple = 0; triple < triples; triple++)
        best = larger(best, best_pair(rows[triple], places, pairs));
    return best;
}

/* Ranks and suits are tried apart, which needs a ranking where a flush never harms. */
static unsigned two_and_three(const Lookup *lookup, uint64_t hand, uint64_t board) {
    unsigned best;
    if (size_of(hand) == 4 && size_of(board) == BOARD) /* Constants let the compiler unroll this. */
        best = best_unsuited(lookup, hand, 4, board, BOARD);
    else
        best = best_unsuited(lookup, hand, size_of(hand), board, size_of(board));

    for (int suit = 0; suit < SUITS; suit++) {
        const unsigned in_hand = suit_ranks(hand, suit);
        const unsigned on_board = suit_ranks(board, suit);
        const int has_two = without_lowest(in_hand) != 0;
        const int has_three = without_lowest(without_lowest(on_board)) != 0;
        if (has_two & has_three) /* This is one rare branch, where && would make a common one. */
            best = larger(best, best_two_and_three_flush(lookup->flushes, in_hand, on_board));
    }
    return best;
}

/* Every choice. */

/* Ranks cards that must all be used: as a flush, if those that are not wild have one suit. */
INLINE unsigned rank_as_it_is(const Game *game, const Lookup *lookup, CardSet cards) {
    const uint64_t naturals = cards.mask & ~game->wild;
    const uint64_t ranks = naturals ? naturals >> lowest_suit_shift(naturals) : 0;
    const uint16_t *flushes = flushes_for(game, lookup, cards.mask);
    const bool has_other_suits = ranks > RANK_MASK;
    return has_other_suits ? probe(lookup, cards.product) : flushes[ranks];
}

/* Adds `missing` of the `count` cards of the pool to those chosen, in every way. */
static unsigned every_choice(const Game *game, const Lookup *lookup, uint64_t pool, int count,
                             int missing, CardSet chosen) {
    unsigned best = 0;
    while (count >= missing) {
        const CardSet more = with_lowest(game, chosen, pool);
        pool &= pool - 1;
        count--;
        if (missing == 1)
            best = larger(best, rank_as_it_is(game, lookup, more));
        else
            best = larger(best, every_choice(game, lookup, pool, count, missing - 1, more));
    }
    return best;
}

/* Where no suit is long enough, no flush can do harm, and one probe will do after all. */
static unsigned best_choice(const Game *game, const Lookup *lookup, CardSet cards) {
    uint64_t long_suits = cards.mask;
    for (int i = 1; i < game->flush_size; i++)
        long_suits = without_lowest_of_each_suit(long_suits);
    const int count = size_of(cards.mask);
    if (!long_suits && !(cards.mask & game->wild) && count <= game->longest_entry)
        return probe(lookup, cards.product);
    return every_choice(game, lookup, cards.mask, count, game->flush_size, NO_CARDS);
}

/* Different suits. */

/* Takes one card or none from each suit of the pool, in every way. `chosen` is a product. */
static unsigned different_suits(const Game *game, const Lookup *lookup, uint64_t pool,
                                uint32_t chosen) {
    unsigned best = 0;
    for (; pool; pool &= pool - 1) {
        const uint32_t product = chosen * lowest_prime(game, pool);
        const uint64_t its_suit = UINT64_C(0xFFFF) << lowest_suit_shift(pool);
        const uint64_t later_suits = pool & ~its_suit;
        best = larger(best, probe(lookup, product));
        if (later_suits)
            best = larger(best, different_suits(game, lookup, later_suits, product));
    }
    return best;
}

unsigned rank_by_choice(const Game *game, const Lookup *lookup, CardSet hand, CardSet board) {
    if (game->choice == TWO_AND_THREE)
        return two_and_three(lookup, hand.mask, board.mask);
    const CardSet cards = joined(hand, board);
    if (game->choice == DIFFERENT_SUITS)
        return different_suits(game, lookup, cards.mask, 1);
    if (count_bits(cards.mask) == game->flush_size)
        return rank_as_it_is(game, lookup, cards);
    return best_choice(game, lookup, cards);
}
