/* Counts the ways to complete a hand and a board, by category. In Python: python/draws.py.
 *
 * The hand is completed in every way. For each of those, classes.h visits the boards: first by
 * their ranks alone, and then again where they hold a flush. */
#include "equity.h"

#include "classes.h"

typedef struct {
    ClassWalk classes; /* It comes first, so that a pointer to it is a pointer to the Walk. */
    const uint8_t *categories;
    int64_t *counts;
    Draw board;
    int flush_size;
    CardSet hand;
    const uint16_t *flushes; /* The row for the hand's number of wild cards. */
} Walk;

/* Ranks one board of the class at hand, for games in which a probe will not do. The cards outside
 * the flush take the other suits in turn, so that they make none of their own. */
static unsigned rank_example(const Walk *walk, uint32_t product, bool with_flush) {
    const ClassWalk *classes = &walk->classes;
    int copies[RANKS] = {0};
    for (int card = 0; card < classes->size; card++)
        copies[classes->ranks[card]]++;

    CardSet board = {.mask = 0, .product = product};
    if (with_flush) {
        board.mask = (uint64_t)classes->suited << (classes->suit * SUIT_BITS);
        for (unsigned ranks = classes->suited; ranks; ranks &= ranks - 1)
            copies[lowest_bit(ranks)]--;
    }

    int turn = 0;
    for (int rank = 0; rank < RANKS; rank++) {
        for (int copy = 0; copy < copies[rank]; copy++) {
            const int suit = with_flush ? classes->suit + 1 + turn % (SUITS - 1) : turn;
            board.mask |= bit_of(SUITS * rank + suit % SUITS);
            turn++;
        }
    }
    return rank(classes->game, &classes->game->high, walk->hand, board);
}

/* There is nothing to prepare. */
INLINE void start_flush(ClassWalk *classes) { (void)classes; }

INLINE void count_class(ClassWalk *classes, uint32_t product, int64_t ways) {
    const Walk *walk = (Walk *)classes;
    const bool by_probe = classes->game->choice == ONE_PROBE;
    const unsigned plain = by_probe ? probe(&classes->game->high, product * walk->hand.product)
                                    : rank_example(walk, product, false);
    if (!is_flush_pass(classes)) {
        walk->counts[walk->categories[plain]] += ways;
        return;
    }

    /* These boards were first counted without their flush, and that is taken back. */
    const unsigned suited = by_probe ? larger(plain, walk->flushes[classes->suited])
                                     : rank_example(walk, product, true);
    walk->counts[walk->categories[plain]] -= ways;
    walk->counts[walk->categories[suited]] += ways;
}

static void count_board(void *context, CardSet board, int times) {
    const Walk *walk = context;
    const Game *game = walk->classes.game;
    const unsigned strength = rank(game, &game->high, walk->hand, board);
    walk->counts[walk->categories[strength]] += times;
}

static void count_hand(void *context, CardSet hand, int times) {
    (void)times; /* No symmetries are used, so it is always 1. */
    Walk *walk = context;
    const Game *game = walk->classes.game;
    walk->hand = hand;
    walk->flushes = flushes_for(game, &game->high, hand.mask);

    Draw board = walk->board;
    board.pool &= ~hand.mask;
    const int size = walk->flush_size;
    if (size) {
        const int enough[SUITS] = {size, size, size, size};
        walk_classes(&walk->classes, set_of_mask(game, board.known), board.pool, enough);
    } else {
        visit_completions(game, board, EVERY_BOARD, count_board, walk);
    }
}

void count_categories(const Game *game, Draw hand, Draw board, int flush_size,
                      const uint8_t *categories, int64_t *counts) {
    Walk walk = {
        .classes = {.game = game, .size = count_bits(board.known) + board.missing},
        .categories = categories,
        .counts = counts,
        .board = board,
        .flush_size = flush_size,
    };
    visit_completions(game, hand, EVERY_BOARD, count_hand, &walk);
}
