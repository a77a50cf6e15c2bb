/* Counts boards by class, not one by one. In Python: python/boards.py.
 *
 * Suits matter only where a flush is possible, and five cards have at most one suit that comes
 * three times. So count every board by its ranks alone; then, suit by suit, take back the
 * boards that allow a flush, and count them again with it. */
#include "equity.h"

enum { UNRANKED = UINT16_MAX };

typedef struct {
    const Request *request;
    const Fold *hands;
    Counts *counts;
    uint8_t ranks[BOARD]; /* of the board so far */
    int left[RANKS];      /* cards of each rank that may still come */
    bool suited;
    unsigned flushes[MAX_PLAYERS];
    int64_t *by_winners;   /* with no low, boards are settled by this, at the end */
    WithThree *with_three; /* in Omaha; each is found when it is first needed */
} Walk;

static unsigned rank_with_three(const Lookup *lookup, uint64_t hand, const uint8_t *ranks,
                                uint16_t *known) {
    unsigned best = 0;
    for (int a = 2; a < BOARD; a++)
        for (int b = 1; b < a; b++)
            for (int c = 0; c < b; c++) {
                uint16_t *entry = &known[(ranks[a] * RANKS + ranks[b]) * RANKS + ranks[c]];
                if (UNLIKELY(*entry == UNRANKED))
                    *entry = (uint16_t)best_with_three(lookup, hand, ranks[a], ranks[b], ranks[c]);
                best = larger(best, *entry);
            }
    return best;
}

INLINE void count_showdown(Walk *walk, const Strengths *strengths, int64_t ways) {
    if (walk->with_three && walk->request->game->low.strengths) {
        settle(walk->request, strengths, ways, walk->counts);
        return;
    }
    walk->by_winners[winners_of(strengths->high, walk->request->count)] += ways;
}

static void settle_winners(Walk *walk) {
    Strengths strengths = {{0}, {0}};
    for (int winners = 1; winners < 1 << walk->request->count; winners++)
        if (walk->by_winners[winners]) {
            for (int player = 0; player < walk->request->count; player++)
                strengths.high[player] = winners >> player & 1;
            settle(walk->request, &strengths, walk->by_winners[winners], walk->counts);
        }
}

static void count_class(Walk *walk, uint32_t product, int64_t ways) {
    const Game *game = walk->request->game;
    Strengths plain, suited;
    for (int player = 0; player < walk->request->count; player++) {
        Fold hand = walk->hands[player];
        plain.high[player] = walk->with_three ? rank_with_three(&game->high, hand.mask, walk->ranks,
                                                                walk->with_three[player][0])
                                              : probe(&game->high, hand.product * product);
        if (walk->with_three && game->low.strengths)
            plain.low[player] = suited.low[player] =
                rank_with_three(&game->low, hand.mask, walk->ranks, walk->with_three[player][1]);
        suited.high[player] = larger(plain.high[player], walk->flushes[player]);
    }
    if (walk->suited)
        count_showdown(walk, &plain, -ways);
    count_showdown(walk, &suited, ways);
}

/* Adds ranks from `rank` up, of which `copies` are on the board already. */
static void walk_ranks(Walk *walk, int filled, int rank, int copies, uint32_t product,
                       int64_t ways) {
    if (filled == BOARD) {
        count_class(walk, product, ways);
        return;
    }
    for (; rank < RANKS; rank++, copies = 0)
        if (copies < walk->left[rank]) {
            walk->ranks[filled] = (uint8_t)rank;
            int64_t more = ways * (walk->left[rank] - copies);
            walk_ranks(walk, filled + 1, rank, copies + 1,
                       product * walk->request->game->rank_primes[rank],
                       copies ? more / (copies + 1) : more);
        }
}

/* Adds any of the `optional` ranks to those `shown` in the suit; other suits fill the rest. */
static void walk_suit(Walk *walk, int suit, unsigned shown, unsigned optional, int short_by,
                      int filled, uint32_t product) {
    const Game *game = walk->request->game;
    if (short_by > BOARD - filled)
        return;
    if (short_by <= 0) {
        for (int player = 0; player < walk->request->count; player++) {
            unsigned held = suit_ranks(walk->hands[player].mask, suit);
            walk->flushes[player] = walk->with_three
                                        ? best_two_and_three_flush(&game->high, held, shown)
                                        : game->high.flushes[held | shown];
        }
        walk_ranks(walk, filled, 0, 0, product, 1);
    }
    for (; optional && filled < BOARD; optional &= optional - 1) {
        int rank = walk->ranks[filled] = (uint8_t)lowest_bit(optional);
        walk_suit(walk, suit, shown | 1u << rank, optional & (optional - 1), short_by - 1,
                  filled + 1, product * game->rank_primes[rank]);
    }
}

static void count_left(Walk *walk, uint64_t pool) {
    for (int rank = 0; rank < RANKS; rank++)
        walk->left[rank] = count_bits(pool >> rank & ONE_RANK);
}

static void walk_boards(Walk *walk, Fold board, uint64_t pool) {
    int filled = 0;
    for (uint64_t cards = board.mask; cards; cards &= cards - 1)
        walk->ranks[filled++] = (uint8_t)(lowest_bit(cards) % SUIT_BITS % RANKS);
    count_left(walk, pool);
    walk_ranks(walk, filled, 0, 0, board.product, 1);

    walk->suited = true;
    for (int suit = 0; suit < SUITS; suit++) {
        unsigned max_held = 0, shown = suit_ranks(board.mask, suit);
        for (int player = 0; player < walk->request->count; player++)
            max_held = larger(max_held, count_bits(suit_ranks(walk->hands[player].mask, suit)));
        if (walk->with_three && max_held < 2)
            continue;
        int needed = BOARD - (max_held < 2 ? (int)max_held : 2);
        count_left(walk, pool & ~((uint64_t)RANK_MASK << suit * SUIT_BITS));
        walk_suit(walk, suit, shown, suit_ranks(pool, suit), needed - count_bits(shown), filled,
                  board.product);
    }
}

void count_board_classes(const Request *request, const Fold *hands, uint64_t deck,
                         WithThree *with_three, Counts *counts) {
    int64_t by_winners[1 << MAX_PLAYERS];
    Walk walk = {request, hands, counts, .by_winners = by_winners, .with_three = with_three};
    memset(by_winners, 0, sizeof *by_winners << request->count);
    if (with_three)
        memset(with_three, 0xFF, (size_t)request->count * sizeof *with_three);
    walk_boards(&walk, fold_mask(request->game, request->board), deck);
    settle_winners(&walk);
}
