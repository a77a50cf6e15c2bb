/* Counts the ways to complete a hand, by category. In Python: python/draws.py. */
#include "equity.h"

typedef struct {
    const Game *game;
    const uint8_t *categories;
    int64_t *counts;
    Draw board;
    int flush_size;
    CardSet hand;
    /* The class at hand: */
    const uint16_t *flushes;
    int left[RANKS], suit;   /* the suit of its flush, or SUITS for none */
    unsigned suited;         /* the ranks in that suit */
    uint8_t ranks[CARD_IDS]; /* of its other cards */
} Walk;

/* The other cards take suits in turn, so that they make no flush. */
static unsigned rank_example(const Walk *walk, int count, uint32_t product, bool with_flush) {
    int copies[RANKS] = {0};
    for (int i = 0; i < count; i++)
        copies[walk->ranks[i]]++;
    for (unsigned ranks = with_flush ? 0 : walk->suited; ranks; ranks &= ranks - 1)
        copies[lowest_bit(ranks)]++;
    uint64_t mask = with_flush ? (uint64_t)walk->suited << walk->suit * SUIT_BITS : 0;
    for (int rank = 0, turn = 0; rank < RANKS; rank++)
        for (; copies[rank]--; turn++)
            mask |= bit_of(SUITS * rank + (with_flush ? walk->suit + 1 + turn % 3 : turn) % SUITS);
    return rank(walk->game, &walk->game->high, walk->hand, (CardSet){mask, product});
}

/* A class with a flush was first counted without it, and is taken back. */
INLINE void count_class(const Walk *walk, int count, uint32_t product, int64_t ways) {
    const bool by_probe = walk->game->choice == ONE_PROBE;
    const unsigned plain = by_probe ? probe(&walk->game->high, product * walk->hand.product)
                                    : rank_example(walk, count, product, false);
    if (walk->suit < SUITS) {
        const unsigned suited = by_probe ? larger(plain, walk->flushes[walk->suited])
                                         : rank_example(walk, count, product, true);
        walk->counts[walk->categories[suited]] += ways;
        ways = -ways;
    }
    walk->counts[walk->categories[plain]] += ways;
}

/* Adds ranks from `rank` up, of which `copies` have been added already. */
static void walk_ranks(Walk *walk, int count, int missing, int rank, int copies, uint32_t product,
                       int64_t ways) {
    if (!missing)
        count_class(walk, count, product, ways);
    for (; missing && rank < RANKS; rank++, copies = 0)
        if (copies < walk->left[rank]) {
            const int64_t more = ways * (walk->left[rank] - copies);
            walk->ranks[count] = (uint8_t)rank;
            walk_ranks(walk, count + 1, missing - 1, rank, copies + 1,
                       product * walk->game->rank_primes[rank],
                       copies ? more / (copies + 1) : more);
        }
}

/* Adds any of the `optional` ranks to the suit; other suits fill the rest. */
static void walk_suit(Walk *walk, unsigned suited, unsigned optional, int count, int missing,
                      uint32_t product) {
    const int short_by = walk->flush_size - count_bits(suited);
    walk->suited = suited;
    if (short_by <= 0)
        walk_ranks(walk, count, missing, 0, 0, product, 1);
    for (; optional && missing && short_by <= missing; optional &= optional - 1)
        walk_suit(walk, suited | (optional & (0 - optional)), optional & (optional - 1), count,
                  missing - 1, product * walk->game->rank_primes[lowest_bit(optional)]);
}

static void walk_classes(Walk *walk, uint64_t pool) {
    const Game *game = walk->game;
    const CardSet known = set_of_mask(game, walk->board.known);
    walk->flushes =
        game->high.flushes + ((count_bits(walk->hand.mask & game->wild) & MAX_CARDS) << RANKS);
    for (walk->suit = 0; walk->suit <= SUITS; walk->suit++) {
        const bool has_flush = walk->suit < SUITS;
        const uint64_t others =
            has_flush ? ~((uint64_t)RANK_MASK << walk->suit * SUIT_BITS) : UINT64_MAX;
        int count = 0;
        for (uint64_t cards = known.mask & others; cards; cards &= cards - 1)
            walk->ranks[count++] = (uint8_t)(lowest_bit(cards) % SUIT_BITS % RANKS);
        for (int rank = 0; rank < RANKS; rank++)
            walk->left[rank] = count_bits((pool & others) >> rank & ONE_RANK);
        walk->suited = 0;
        if (has_flush)
            walk_suit(walk, suit_ranks(known.mask, walk->suit), suit_ranks(pool, walk->suit), count,
                      walk->board.missing, known.product);
        else
            walk_ranks(walk, count, walk->board.missing, 0, 0, known.product, 1);
    }
}

INLINE CardSet with_lowest(const Game *game, CardSet cards, uint64_t pool) {
    return joined(cards, (CardSet){pool & (0 - pool), lowest_prime(game, pool)});
}

static void deal_board(const Walk *walk, CardSet board, int missing, uint64_t pool) {
    const Game *game = walk->game;
    if (!missing)
        walk->counts[walk->categories[rank(game, &game->high, walk->hand, board)]]++;
    for (; missing == 1 && pool; pool &= pool - 1)
        walk->counts[walk->categories[rank(game, &game->high, walk->hand,
                                           with_lowest(game, board, pool))]]++;
    for (; missing && pool; pool &= pool - 1)
        deal_board(walk, with_lowest(game, board, pool), missing - 1, pool & (pool - 1));
}

static void deal_hand(Walk *walk, CardSet hand, int missing, uint64_t pool) {
    walk->hand = hand;
    if (!missing && walk->flush_size)
        walk_classes(walk, walk->board.pool & ~hand.mask);
    else if (!missing)
        deal_board(walk, set_of_mask(walk->game, walk->board.known), walk->board.missing,
                   walk->board.pool & ~hand.mask);
    for (; missing && pool; pool &= pool - 1)
        deal_hand(walk, with_lowest(walk->game, hand, pool), missing - 1, pool & (pool - 1));
}

void count_categories(const Game *game, Draw hand, Draw board, int flush_size,
                      const uint8_t *categories, int64_t *counts) {
    Walk walk = {.game = game,
                 .categories = categories,
                 .counts = counts,
                 .board = board,
                 .flush_size = flush_size};
    deal_hand(&walk, set_of_mask(game, hand.known), hand.missing, hand.pool);
}

/* The points that each choice of cards to keep is worth.
 *
 * `sums` has the sets of no cards, then those of one, and so on up to four. Among its size, a set
 * of rising ids stands at the sum of (id choose n) for the nth of them, counted from 1. */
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
