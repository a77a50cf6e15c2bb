/* Goes through the ways to complete a board by class, not one by one. The file that includes this
 * defines `count_class`.
 *
 * Suits matter only where a flush is possible, which it is in at most one suit. So each board is
 * visited by its ranks alone; and then, suit by suit, those that allow a flush are visited again.
 */

typedef struct {
    const Game *game;
    int size, known;         /* the cards of a whole board, and of its start */
    uint8_t ranks[CARD_IDS]; /* of those so far */
    int left[RANKS];         /* cards of each rank that may still come */
    int suit;                /* of the flush, or SUITS */
    unsigned suited;         /* the board's ranks in it */
} ClassWalk;

INLINE void count_class(ClassWalk *, uint32_t product, int64_t ways);
INLINE void start_flush(ClassWalk *);

/* Adds ranks from `rank` up, of which `copies` have been added already. */
static void walk_ranks(ClassWalk *walk, int filled, int rank, int copies, uint32_t product,
                       int64_t ways) {
    if (filled == walk->size) {
        count_class(walk, product, ways);
        return;
    }
    for (; rank < RANKS; rank++, copies = 0)
        if (copies < walk->left[rank]) {
            walk->ranks[filled] = (uint8_t)rank;
            int64_t more = ways * (walk->left[rank] - copies);
            more = copies ? more / (copies + 1) : more;
            const uint32_t longer = product * walk->game->rank_primes[rank];
            if (filled + 1 == walk->size)
                count_class(walk, longer, more);
            else
                walk_ranks(walk, filled + 1, rank, copies + 1, longer, more);
        }
}

/* Adds any of the `optional` ranks to the suit; other suits fill the rest. */
static void walk_suit(ClassWalk *walk, unsigned suited, unsigned optional, int short_by, int filled,
                      uint32_t product) {
    if (short_by <= 0) {
        walk->suited = suited;
        start_flush(walk);
        walk_ranks(walk, filled, 0, 0, product, 1);
    }
    for (; optional && LARGER(short_by, 1) <= walk->size - filled; optional &= optional - 1) {
        const int rank = walk->ranks[filled] = (uint8_t)lowest_bit(optional);
        walk_suit(walk, suited | 1u << rank, optional & (optional - 1), short_by - 1, filled + 1,
                  product * walk->game->rank_primes[rank]);
    }
}

/* A suit allows a flush once the board has `enough` of it. */
static void walk_classes(ClassWalk *walk, CardSet board, uint64_t pool, const int enough[SUITS]) {
    walk->known = 0;
    for (uint64_t cards = board.mask; cards; cards &= cards - 1)
        walk->ranks[walk->known++] = (uint8_t)(lowest_bit(cards) % SUIT_BITS % RANKS);
    for (int suit = walk->suit = SUITS; suit >= 0; walk->suit = --suit) {
        const unsigned shown = suit < SUITS ? suit_ranks(board.mask, suit) : 0;
        const int short_by = suit < SUITS ? enough[suit] - count_bits(shown) : 0;
        if (short_by > walk->size - walk->known)
            continue;
        uint64_t others = suit < SUITS ? pool & ~((uint64_t)RANK_MASK << suit * SUIT_BITS) : pool;
        for (int rank = 0; rank < RANKS; rank++)
            walk->left[rank] = count_of_rank(others, rank);
        walk_suit(walk, shown, suit < SUITS ? suit_ranks(pool, suit) : 0, short_by, walk->known,
                  board.product);
    }
}
