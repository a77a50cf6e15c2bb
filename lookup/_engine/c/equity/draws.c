/* Counts the ways to complete a hand, by category. In Python: python/draws.py. */
#include "equity.h"

#include "classes.h"

typedef struct {
    ClassWalk classes;
    const uint8_t *categories;
    int64_t *counts;
    Draw board;
    int flush_size;
    CardSet hand;
    const uint16_t *flushes; /* for its number of wild cards */
} Walk;

/* The other cards take suits in turn, so that they make no flush. */
static unsigned rank_example(const Walk *walk, uint32_t product, bool with_flush) {
    const ClassWalk *own = &walk->classes;
    int copies[RANKS] = {0};
    for (int i = 0; i < own->size; i++)
        copies[own->ranks[i]]++;
    uint64_t mask = with_flush ? (uint64_t)own->suited << own->suit * SUIT_BITS : 0;
    for (int rank = 0, turn = 0; rank < RANKS; rank++)
        for (copies[rank] -= with_flush & own->suited >> rank; copies[rank]--; turn++)
            mask |= bit_of(SUITS * rank + (with_flush ? own->suit + 1 + turn % 3 : turn) % SUITS);
    return rank(own->game, &own->game->high, walk->hand, (CardSet){mask, product});
}

INLINE void start_flush(ClassWalk *classes) { (void)classes; }

/* A class with a flush was first counted without it, and is taken back. */
INLINE void count_class(ClassWalk *classes, uint32_t product, int64_t ways) {
    const Walk *walk = (Walk *)classes;
    const bool by_probe = classes->game->choice == ONE_PROBE;
    const unsigned plain = by_probe ? probe(&classes->game->high, product * walk->hand.product)
                                    : rank_example(walk, product, false);
    if (classes->suit < SUITS) {
        const unsigned suited = by_probe ? larger(plain, walk->flushes[classes->suited])
                                         : rank_example(walk, product, true);
        walk->counts[walk->categories[suited]] += ways;
        ways = -ways;
    }
    walk->counts[walk->categories[plain]] += ways;
}

static void count_board(void *context, CardSet board, int times) {
    const Walk *walk = context;
    const Game *game = walk->classes.game;
    walk->counts[walk->categories[rank(game, &game->high, walk->hand, board)]] += times;
}

static void count_hand(void *context, CardSet hand, int times) {
    Walk *walk = context;
    const Game *game = walk->classes.game;
    const int size = walk->flush_size, enough[SUITS] = {size, size, size, size};
    const Draw board = {walk->board.known, walk->board.pool & ~hand.mask, walk->board.missing};
    walk->hand = hand, walk->flushes = flushes_for(game, &game->high, hand.mask);
    if (times && size)
        walk_classes(&walk->classes, set_of_mask(game, board.known), board.pool, enough);
    else
        visit_completions(game, board, EVERY_BOARD, count_board, walk);
}

void count_categories(const Game *game, Draw hand, Draw board, int flush_size,
                      const uint8_t *categories, int64_t *counts) {
    const ClassWalk classes = {.game = game, .size = count_bits(board.known) + board.missing};
    Walk walk = {classes, categories, counts, board, flush_size, NO_CARDS, NULL};
    visit_completions(game, hand, EVERY_BOARD, count_hand, &walk);
}

/* The points that each choice of cards to keep is worth.
 *
 * `sums` has the sets of no cards, then those of one, and so on up to four. Among its size, a set
 * of rising ids stands at the sum of (id choose n) for the nth of them, counted from 1. */
static uint32_t terms[DEALT][CARD_IDS], starts[DEALT + 1]; /* id choose n; and by size */

void number_sets(void) {
    for (int n = 0; n < DEALT; n++) {
        for (int id = 0; id < CARD_IDS; id++)
            terms[n][id] = (uint32_t)choose(id, n);
        starts[n + 1] = starts[n] + (uint32_t)choose(CARD_IDS, n);
    }
}

/* Of the ids that have a bit in `chosen`, which are not all five. */
INLINE size_t place_of_set(const uint8_t *ids, unsigned chosen) {
    size_t place = 0;
    int size = 0;
    for (int i = 0; i < DEALT; i++)
        if (chosen >> i & 1)
            place += terms[++size][ids[i]];
    return starts[size] + place;
}

/* 0 if the deck lacks a card. */
INLINE int64_t points_of(const Game *game, const uint16_t *points, const uint8_t *ids) {
    uint64_t clash = 0;
    const CardSet hand = set_of_ids(game, ids, DEALT, &clash);
    return hand.product ? points[rank(game, &game->high, hand, NO_CARDS)] : 0;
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
INLINE void sum_from(const Game *game, const uint16_t *points, const int size, int64_t *sums) {
    uint8_t ids[DEALT] = {0, 1, 2, 3, 4};
    int64_t *own = sums + starts[size];
    do {
        int64_t sum = size == DEALT ? points_of(game, points, ids) : (*own++ /= DEALT - size);
        for (int out = 0; sum && out < size; out++)
            sums[place_of_set(ids, ((1u << size) - 1) ^ 1u << out)] += sum;
    } while (next_set(ids, size, game->deck_end));
}

void sum_points(const Game *game, const uint16_t *points, int64_t *sums) {
    sum_from(game, points, DEALT, sums);
    for (int size = DEALT - 1; size >= 0; size--)
        sum_from(game, points, size, sums);
}

/* The hands that hold the kept cards, less those that hold a discard too. */
void total_keeps(const Game *game, const uint16_t *points, const int64_t *sums, const uint8_t *ids,
                 int64_t *totals) {
    for (unsigned kept = 0; kept < KEEPS - 1; kept++)
        totals[kept] = sums[place_of_set(ids, kept)];
    totals[KEEPS - 1] = points_of(game, points, ids);
    for (unsigned card = 1; card < KEEPS; card *= 2)
        for (unsigned kept = 0; kept < KEEPS; kept++)
            totals[kept] -= kept & card ? 0 : totals[kept | card];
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
    uint8_t ids[DEALT] = {0, 1, 2, 3, 4};
    do {
        uint64_t clash = 0;
        const CardSet deal = set_of_ids(game, ids, DEALT, &clash);
        const int alike = deal.product ? deals_alike(deal.mask) : 0;
        if (!alike)
            continue;
        int64_t own[KEEPS], most = -1;
        unsigned best = 0;
        total_keeps(game, points, sums, ids, own);
        for (unsigned kept = 0; kept < KEEPS; kept++) {
            const int64_t scaled = own[kept] * scales[count_bits(kept)];
            best = scaled >= most ? kept : best, most = LARGER(scaled, most);
        }
        totals[count_bits(best)] += alike * own[best];
    } while (next_set(ids, DEALT, game->deck_end));
}
