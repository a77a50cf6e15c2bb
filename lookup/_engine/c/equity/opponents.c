/* Counts the hands of a random opponent by class. In Python: python/opponents.py.
 *
 * Apart from a flush, a hand's strength depends on its pair of ranks alone. */
#include "equity.h"

/* One sum counts two kinds of hand:    | tied:16 | beaten:16 | */
enum { TIED = 16 };

INLINE int score(unsigned strength, unsigned best) {
    return (strength < best) + ((strength == best) << TIED);
}

INLINE Outcomes unpacked(int sum) { return (Outcomes){sum & ((1 << TIED) - 1), sum >> TIED}; }

static int count_unsuited(const Opponents *all, unsigned best) {
    int sum = 0;
    for (int a = 0; a < RANKS; a++) {
        int row = 0;
        for (int b = 0; b < SUIT_BITS; b++)
            row += all->left[b] * score(all->strengths[a][b], best);
        sum += all->left[a] * (row - score(all->strengths[a][a], best));
    }
    return sum / 2; /* each hand came in both orders */
}

void rank_opponents(const Game *game, uint32_t board_product, Opponents *all) {
    const Lookup lookup = game->high;
    for (int a = 0; a < RANKS; a++) {
        uint32_t mixed = board_product * game->rank_primes[a] * lookup.hash.mix;
        memset(&all->strengths[a][RANKS], 0, (SUIT_BITS - RANKS) * sizeof(uint16_t));
        for (int b = 0; b <= a; b++)
            all->strengths[a][b] = all->strengths[b][a] =
                lookup.strengths[slot_of_mixed(&lookup.hash, mixed * game->rank_primes[b])];
    }
}

Outcomes count_opponents(const Opponents *all, unsigned best) {
    return unpacked(count_unsuited(all, best));
}

Outcomes count_suited_opponents(const Game *game, const Opponents *all, unsigned best,
                                Outcomes unsuited, unsigned shown, unsigned suited) {
    const uint16_t *flushes = game->high.flushes;
    int sum = unsuited.beaten + (unsuited.tied << TIED), twice = 0, plain[RANKS];
#define CHANGE(a, b, flush)                                                                        \
    (score(larger(all->strengths[a][b], flush), best) - score(all->strengths[a][b], best))
    for (unsigned one = suited; one; one &= one - 1)
        for (unsigned other = one & (one - 1); other; other &= other - 1) {
            int a = lowest_bit(one), b = lowest_bit(other);
            sum += CHANGE(a, b, flushes[shown | 1u << a | 1u << b]);
        }
    if (count_bits(shown) < BOARD - 1)
        return unpacked(sum);
    for (int rank = 0; rank < RANKS; rank++)
        plain[rank] = all->left[rank] - (int)(suited >> rank & 1);
    for (unsigned one = suited; one; one &= one - 1)
        for (int a = lowest_bit(one), b = 0; b < RANKS; b++)
            sum += plain[b] * CHANGE(a, b, flushes[shown | 1u << a]);
    for (int a = 0; flushes[shown] && a < RANKS; a++)
        for (int b = 0; b < RANKS; b++)
            twice += plain[a] * (plain[b] - (a == b)) * CHANGE(a, b, flushes[shown]);
    return unpacked(sum + twice / 2);
}
