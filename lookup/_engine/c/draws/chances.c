/* Counts the ways to complete a hand, by category. In Python: python/chances.py. */
#include "draws.h"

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
