/* Counts boards by class, not one by one. Twin: python/boards.py.
 *
 * Suits matter only where a flush is possible, and five cards have at most one suit that comes
 * three times. So count every board by its ranks alone; then, suit by suit, take back the
 * boards that allow a flush, and count them again with it. */
#include "pots.h"

enum { BOARD = 5, UNRANKED = UINT16_MAX };

typedef struct {
    const Spot *spot;
    const Fold *hands;
    Counts *counts;
    uint8_t ranks[BOARD]; /* of the board so far */
    int left[RANKS];      /* cards of each rank that may still come */
    bool suited;
    unsigned flushes[MOST_PLAYERS];
    int64_t by_winners[1 << MOST_PLAYERS]; /* with no low, boards are settled by this, at the end */
    /* Omaha: each player's best with three ranks of the board, high and low, found when needed. */
    uint16_t (*with_three)[2][RANKS * RANKS * RANKS];
} Walk;

static unsigned rank_with_three(const Ranking *ranking, uint64_t hand, const uint8_t *ranks,
                                uint16_t *known) {
    unsigned best = 0;
    for (int a = 2; a < BOARD; a++)
        for (int b = 1; b < a; b++)
            for (int c = 0; c < b; c++) {
                uint16_t *entry = &known[(ranks[a] * RANKS + ranks[b]) * RANKS + ranks[c]];
                if (UNLIKELY(*entry == UNRANKED))
                    *entry = (uint16_t)best_with_three(ranking, hand, ranks[a], ranks[b], ranks[c]);
                best = larger(best, *entry);
            }
    return best;
}

INLINE void count_showdown(Walk *walk, const Strengths *strengths, int64_t ways) {
    if (walk->spot->game->low.strengths) {
        settle(walk->spot, strengths, ways, walk->counts);
        return;
    }
    unsigned best = 0, winners = 0;
    for (int player = 0; player < walk->spot->players; player++) {
        unsigned strength = strengths->high[player];
        winners = (winners & -(unsigned)(strength <= best)) | (strength >= best) << player;
        best = larger(best, strength);
    }
    walk->by_winners[winners] += ways;
}

static void settle_winners(Walk *walk) {
    Strengths strengths;
    for (int winners = 1; winners < 1 << walk->spot->players; winners++)
        if (walk->by_winners[winners]) {
            for (int player = 0; player < walk->spot->players; player++)
                strengths.high[player] = winners >> player & 1;
            settle(walk->spot, &strengths, walk->by_winners[winners], walk->counts);
        }
}

static void count_class(Walk *walk, uint32_t product, int64_t ways) {
    const Game *game = walk->spot->game;
    Strengths plain, suited;
    for (int player = 0; player < walk->spot->players; player++) {
        Fold hand = walk->hands[player];
        plain.high[player] = walk->with_three ? rank_with_three(&game->high, hand.mask, walk->ranks,
                                                                walk->with_three[player][0])
                                              : probe(&game->high, hand.product * product);
        if (game->low.strengths)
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
                       product * walk->spot->game->rank_primes[rank],
                       copies ? more / (copies + 1) : more);
        }
}

/* Adds any of the `optional` ranks to those `shown` in the suit; other suits fill the rest. */
static void walk_suit(Walk *walk, int suit, unsigned shown, unsigned optional, int short_by,
                      int filled, uint32_t product) {
    const Game *game = walk->spot->game;
    if (short_by > BOARD - filled)
        return;
    if (short_by <= 0) {
        for (int player = 0; player < walk->spot->players; player++) {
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
        unsigned most_held = 0, shown = suit_ranks(board.mask, suit);
        for (int player = 0; player < walk->spot->players; player++)
            most_held = larger(most_held, count_bits(suit_ranks(walk->hands[player].mask, suit)));
        if (walk->with_three && most_held < 2)
            continue;
        int needed = BOARD - (most_held < 2 ? (int)most_held : 2);
        count_left(walk, pool & ~((uint64_t)RANK_MASK << suit * SUIT_BITS));
        walk_suit(walk, suit, shown, suit_ranks(pool, suit), needed - count_bits(shown), filled,
                  board.product);
    }
}

bool count_board_classes(const Spot *spot, const Fold *seats, uint64_t pool, Counts *counts) {
    const Game *game = spot->game;
    Fold board = seats[spot->players];
    int missing = spot->seats[spot->players].missing;
    if (missing < 3 || missing + count_bits(board.mask) != BOARD || game->wild)
        return false;
    Walk walk = {.spot = spot, .hands = seats, .counts = counts};
    if (game->choice == TWO_AND_THREE) {
        size_t size = (size_t)spot->players * sizeof *walk.with_three;
        if (!(walk.with_three = PyMem_RawMalloc(size)))
            return false;
        memset(walk.with_three, 0xFF, size);
    } else if (game->choice != ONE_PROBE || game->low.strengths)
        return false;
    walk_boards(&walk, board, pool);
    settle_winners(&walk);
    PyMem_RawFree(walk.with_three);
    return true;
}
