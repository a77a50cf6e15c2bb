/* The points that each choice of cards to keep is worth. In Python: python/keeps.py.
 *
 * `sums` has the sets of no cards, then those of one, and so on up to four. Among its size, a set
 * of rising ids stands at the sum of (id choose n) for the nth of them, counted from 1. */
#include "draws.h"

typedef struct {
    const Game *game;
    const uint16_t *points;
    uint32_t terms[DEALT][CARD_IDS + 1]; /* at n and id: id choose n */
    size_t starts[DEALT + 1];            /* by size */
} Sets;

static void describe_sets(const Game *game, const uint16_t *points, Sets *sets) {
    sets->game = game, sets->points = points, sets->starts[0] = 0;
    for (int n = 0; n < DEALT; n++) {
        for (int id = 0; id <= CARD_IDS; id++)
            sets->terms[n][id] = !n    ? 1
                                 : !id ? 0
                                       : sets->terms[n][id - 1] + sets->terms[n - 1][id - 1];
        sets->starts[n + 1] = sets->starts[n] + sets->terms[n][game->deck_end];
    }
}

size_t sums_size(const Game *game) {
    Sets sets;
    describe_sets(game, NULL, &sets);
    return sets.starts[DEALT];
}

/* Of the ids that have a bit in `chosen`, which are not all five. */
INLINE size_t place_of(const Sets *sets, const uint8_t *ids, unsigned chosen) {
    size_t place = 0;
    int size = 0;
    for (int i = 0; i < DEALT; i++)
        if (chosen >> i & 1)
            place += sets->terms[++size][ids[i]];
    return sets->starts[size] + place;
}

/* 0 if the deck lacks a card. */
INLINE int64_t points_of(const Sets *sets, const uint8_t *ids) {
    uint64_t clash = 0;
    const CardSet hand = set_of_ids(sets->game, ids, DEALT, &clash);
    return hand.product ? sets->points[rank(sets->game, &sets->game->high, hand, NO_CARDS)] : 0;
}

/* Goes through the sets of one size in the order of their places. */
INLINE bool next_set(uint8_t *ids, const int size, int deck_end) {
    for (int i = 0; i < size; i++) {
        if (++ids[i] < (i + 1 < size ? ids[i + 1] : deck_end))
            return true;
        ids[i] = (uint8_t)i;
    }
    return false;
}

/* Each hand that holds a smaller set reaches it once for each card that the set lacks. */
INLINE void sum_from(const Sets *sets, const int size, int64_t *sums) {
    uint8_t ids[DEALT] = {0, 1, 2, 3, 4};
    size_t place = sets->starts[size];
    do {
        const int64_t sum = size == DEALT ? points_of(sets, ids) : (sums[place++] /= DEALT - size);
        for (int out = 0; sum && out < size; out++)
            sums[place_of(sets, ids, ((1u << size) - 1) ^ 1u << out)] += sum;
    } while (next_set(ids, size, sets->game->deck_end));
}

void sum_points(const Game *game, const uint16_t *points, int64_t *sums) {
    Sets sets;
    describe_sets(game, points, &sets);
    sum_from(&sets, DEALT, sums);
    for (int size = DEALT - 1; size >= 0; size--)
        sum_from(&sets, size, sums);
}

/* The hands that hold the kept cards, less those that hold a discard too. */
static void total_each(const Sets *sets, const int64_t *sums, const uint8_t *ids, int64_t *totals) {
    for (unsigned kept = 0; kept < KEEPS - 1; kept++)
        totals[kept] = sums[place_of(sets, ids, kept)];
    totals[KEEPS - 1] = points_of(sets, ids);
    for (unsigned card = 1; card < KEEPS; card *= 2)
        for (unsigned kept = 0; kept < KEEPS; kept++)
            totals[kept] -= kept & card ? 0 : totals[kept | card];
}

void total_keeps(const Game *game, const uint16_t *points, const int64_t *sums,
                 const uint8_t *rising_ids, int64_t totals[KEEPS]) {
    Sets sets;
    describe_sets(game, points, &sets);
    total_each(&sets, sums, rising_ids, totals);
}

/* A deal whose suits' masks never rise stands for all that differ from it only by suits. */
INLINE int deals_alike(uint64_t mask) {
    int alike = 24;
    for (int suit = 1, run = 1; suit < SUITS; suit++) {
        if (suit_ranks(mask, suit) > suit_ranks(mask, suit - 1))
            return 0;
        run = suit_ranks(mask, suit) == suit_ranks(mask, suit - 1) ? run + 1 : 1;
        alike /= run;
    }
    return alike;
}

void total_best_keeps(const Game *game, const uint16_t *points, const int64_t *sums,
                      const int64_t *scales, int64_t totals[DEALT + 1]) {
    Sets sets;
    describe_sets(game, points, &sets);
    uint8_t ids[DEALT] = {0, 1, 2, 3, 4};
    do {
        uint64_t clash = 0;
        const CardSet deal = set_of_ids(game, ids, DEALT, &clash);
        const int alike = deal.product ? deals_alike(deal.mask) : 0;
        if (!alike)
            continue;
        int64_t own[KEEPS], most = -1;
        unsigned best = 0;
        total_each(&sets, sums, ids, own);
        for (unsigned kept = 0; kept < KEEPS; kept++) {
            const int64_t scaled = own[kept] * scales[count_bits(kept)];
            best = scaled >= most ? kept : best, most = LARGER(scaled, most);
        }
        totals[count_bits(best)] += alike * own[best];
    } while (next_set(ids, DEALT, game->deck_end));
}
