/* Adding up the pots of many showdowns. In Python: python/pots.py. */
#include "equity.h"

void start_counts(Counts *counts, const Game *game, int players) {
    counts->game = game;
    counts->players = players;
    counts->met_count = 0;
    memset(&counts->sums, 0, sizeof counts->sums);
    memset(counts->is_met, 0, (size_t)1 << players);
}

INLINE void add_share(Sums *sums, int player, int64_t share, int64_t times) {
    sums->shares[player] += times * share;
    sums->squares[player] += times * share * share;
    sums->wins[player] += times * (share == POT);
    sums->ties[player] += times * ((share > 0) & (share < POT));
}

void settle_split(Counts *counts, const Strengths *strengths, int64_t times) {
    int shares[MAX_PLAYERS];
    split_pot(strengths, counts->players, true, shares);
    counts->sums.deals += times;
    for (int player = 0; player < counts->players; player++)
        add_share(&counts->sums, player, shares[player], times);
}

const Sums *finish_counts(Counts *counts) {
    while (counts->met_count) {
        unsigned winners = counts->met[--counts->met_count];
        int64_t times = counts->by_winners[winners], share = share_among(winners);
        counts->is_met[winners] = false;
        counts->sums.deals += times;
        for (; winners; winners &= winners - 1)
            add_share(&counts->sums, lowest_bit(winners), share, times);
    }
    return &counts->sums;
}

void move_counts(Counts *counts, double weight, Totals *totals) {
    Sums *sums = &counts->sums;
    finish_counts(counts);
    totals->deals += weight * (double)sums->deals;
    sums->deals = 0;
    for (int player = 0; player < counts->players; player++) {
        totals->shares[player] += weight * (double)sums->shares[player];
        totals->squares[player] += weight * (double)sums->squares[player];
        totals->wins[player] += weight * (double)sums->wins[player];
        totals->ties[player] += weight * (double)sums->ties[player];
        sums->shares[player] = sums->squares[player] = sums->wins[player] = sums->ties[player] = 0;
    }
}
