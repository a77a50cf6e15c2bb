/* The points that each choice of cards to keep is worth in video poker. In Python: python/draws.py.
 *
 * `sum_points` finds, for each set of up to four cards, the points of all the hands that hold it.
 * A keep's total follows from those by inclusion and exclusion: it is the sum for the kept cards,
 * less the hands that hold a discard too.
 *
 * `sums` has the set of no cards, then the sets of one, and so on. Among its size, a set of rising
 * ids stands at the sum of (id choose n) for the nth of them, counted from 1. */
#include "equity.h"

static uint32_t id_choose[DEALT][CARD_IDS]; /* By n, and then by id. */
static uint32_t first_of_size[DEALT + 1];

void number_sets(void) {
    for (int n = 0; n < DEALT; n++) {
        for (int id = 0; id < CARD_IDS; id++)
            id_choose[n][id] = (uint32_t)choose(id, n);
        first_of_size[n + 1] = first_of_size[n] + (uint32_t)choose(CARD_IDS, n);
    }
}

/* Returns the place in `sums` of the ids that have a bit in `chosen`, which are not all five. */
INLINE size_t place_of_set(const uint8_t *ids, unsigned chosen) {
    size_t place = 0;
    int size = 0;
    UNROLL(5)
    for (int i = 0; i < DEALT; i++) {
        if ((chosen >> i) & 1) {
            size++;
            place += id_choose[size][ids[i]];
        }
    }
    return first_of_size[size] + place;
}

/* Moves on to the set with the next place, and returns false after the last of this size. */
INLINE bool next_set(uint8_t *ids, const int size, int deck_end) {
    for (int i = 0; i < size; i++) {
        const int limit = i + 1 < size ? ids[i + 1] : deck_end;
        ids[i]++;
        if (ids[i] < limit)
            return true;
        ids[i] = (uint8_t)i;
    }
    return false;
}

/* A hand with a card that the deck lacks is worth 0. */
INLINE int64_t points_of(const Game *game, const uint16_t *points, const uint8_t *ids) {
    uint64_t clash = 0;
    const CardSet hand = set_of_ids(game, ids, DEALT, &clash);
    if (!hand.product)
        return 0;
    return points[rank(game, &game->high, hand, NO_CARDS)];
}

/* Adds a set's points to each set that has one card fewer. Unrolling this loop and the one in
 * `place_of_set` saves an eighth of the time of `payback`. */
INLINE void add_to_subsets(const uint8_t *ids, const int size, int64_t points, int64_t *sums) {
    if (!points)
        return;
    const unsigned whole_set = (1u << size) - 1;
    UNROLL(5)
    for (int left_out = 0; left_out < size; left_out++)
        sums[place_of_set(ids, whole_set ^ (1u << left_out))] += points;
}

static void pass_down_hands(const Game *game, const uint16_t *points, int64_t *sums) {
    uint8_t ids[DEALT] = {0, 1, 2, 3, 4};
    do {
        add_to_subsets(ids, DEALT, points_of(game, points, ids), sums);
    } while (next_set(ids, DEALT, game->deck_end));
}

INLINE void pass_down_sets(const Game *game, const int size, int64_t *sums) {
    uint8_t ids[DEALT] = {0, 1, 2, 3, 4};
    int64_t *sum = sums + first_of_size[size];
    do {
        /* Each hand that holds this set has reached it once for each card that the set lacks. */
        *sum /= DEALT - size;
        add_to_subsets(ids, size, *sum, sums);
        sum++;
    } while (next_set(ids, size, game->deck_end));
}

void sum_points(const Game *game, const uint16_t *points, int64_t *sums) {
    pass_down_hands(game, points, sums);
    for (int size = DEALT - 1; size >= 0; size--)
        pass_down_sets(game, size, sums);
}

void total_keeps(const Game *game, const uint16_t *points, const int64_t *sums, const uint8_t *ids,
                 int64_t *totals) {
    for (unsigned kept = 0; kept < KEEPS - 1; kept++)
        totals[kept] = sums[place_of_set(ids, kept)];
    totals[KEEPS - 1] = points_of(game, points, ids);

    /* Card by card, each keep that discards it loses the hands that hold it. */
    for (unsigned card = 1; card < KEEPS; card *= 2)
        for (unsigned kept = 0; kept < KEEPS; kept++)
            if (!(kept & card))
                totals[kept] -= totals[kept | card];
}

/* A deal whose suits' masks never rise stands for all that differ from it only by suits. Returns
 * how many those are, or 0 for any other deal. */
INLINE int deals_alike(uint64_t mask) {
    int alike = MOST_SYMMETRIES;
    int equal_suits = 1;
    for (int suit = 1; suit < SUITS; suit++) {
        const unsigned ranks = suit_ranks(mask, suit);
        const unsigned previous = suit_ranks(mask, suit - 1);
        if (ranks > previous)
            return 0;
        equal_suits = ranks == previous ? equal_suits + 1 : 1;
        alike /= equal_suits; /* Swapping equal suits gives no new deal. */
    }
    return alike;
}

/* The scales, by the number of cards kept, make totals comparable. The last of equal keeps wins. */
INLINE unsigned best_keep(const int64_t totals[KEEPS], const int64_t *scales) {
    unsigned best = 0;
    int64_t most = -1;
    for (unsigned kept = 0; kept < KEEPS; kept++) {
        const int64_t scaled = totals[kept] * scales[count_bits(kept)];
        if (scaled >= most) {
            best = kept;
            most = scaled;
        }
    }
    return best;
}

void total_best_keeps(const Game *game, const uint16_t *points, const int64_t *sums,
                      const int64_t *scales, int64_t totals[DEALT + 1]) {
    uint8_t ids[DEALT] = {0, 1, 2, 3, 4};
    do {
        uint64_t clash = 0;
        const CardSet deal = set_of_ids(game, ids, DEALT, &clash);
        const int alike = deal.product ? deals_alike(deal.mask) : 0;
        if (alike) {
            int64_t by_keep[KEEPS];
            total_keeps(game, points, sums, ids, by_keep);
            const unsigned best = best_keep(by_keep, scales);
            totals[count_bits(best)] += alike * by_keep[best];
        }
    } while (next_set(ids, DEALT, game->deck_end));
}
