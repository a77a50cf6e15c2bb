/* Who shares a pot. In Python: lookup/_pots.py. */
#ifndef HANDRANK_POTS_H
#define HANDRANK_POTS_H

#include "rank.h"

/* Half a pot divides by every number of players, so shares are whole numbers. */
enum { MAX_PLAYERS = 10, POT = 2 * 2520 };

/* As in protocol.py. */
#define HEAVIEST 1e300
#define NOISE 5e-15

typedef struct {
    unsigned high[MAX_PLAYERS], low[MAX_PLAYERS];
} Strengths;

/* The players who hold the best strength, a bit each. */
INLINE unsigned winners_of(const unsigned *strengths, int players) {
    unsigned best = 0, winners = 0;
    for (int player = 0; player < players; player++)
        best = larger(best, strengths[player]);
    for (int player = 0; player < players; player++)
        winners |= (unsigned)(strengths[player] == best) << player;
    return winners;
}

INLINE void rank_players(const Game *game, const CardSet *hands, CardSet board, int players,
                         Strengths *strengths) {
    for (int player = 0; player < players; player++) {
        strengths->high[player] = rank(game, &game->high, hands[player], board);
        if (game->low.strengths)
            strengths->low[player] = rank(game, &game->low, hands[player], board);
    }
}

/* With no low, the high takes that half too. */
INLINE unsigned low_winners(const Strengths *strengths, int players) {
    unsigned low = winners_of(strengths->low, players);
    return strengths->low[lowest_bit(low)] ? low : winners_of(strengths->high, players);
}

INLINE int share_for(int winners) {
    static const int shares[] = {0,       POT,     POT / 2, POT / 3, POT / 4, POT / 5,
                                 POT / 6, POT / 7, POT / 8, POT / 9, POT / 10};
    return shares[winners];
}

INLINE void split_pot(const Strengths *strengths, int players, int *shares) {
    const unsigned high = winners_of(strengths->high, players),
                   low = low_winners(strengths, players);
    const int high_share = share_for(count_bits(high)) / 2,
              low_share = share_for(count_bits(low)) / 2;
    for (int player = 0; player < players; player++)
        shares[player] = (high >> player & 1) * high_share + (low >> player & 1) * low_share;
}

/* The same for two players: above 0 if the first takes more, and below 0 if less. */
INLINE int lead_of(const uint16_t high[2], const uint16_t low[2]) {
    return (high[0] > high[1]) - (high[0] < high[1]) + (low[0] > low[1]) - (low[0] < low[1]);
}

#endif
