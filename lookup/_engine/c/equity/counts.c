/* Adding up the pots of many showdowns.
 *
 * Showdowns are counted in whole numbers for as long as they have one weight, so that nothing is
 * rounded. `finish_counts` then multiplies by that weight, once. */
#include "equity.h"

void start_counts(Counts *counts, const Game *game, int players, Totals *totals) {
    counts->game = game;
    counts->totals = totals;
    counts->players = players;
    counts->met_count = 0;
    counts->weight = 1;
    counts->split = (Totals){0};
    memset(counts->is_met, 0, (size_t)1 << players);
}

/* It multiplies by the conditions, since branches on who won would be unpredictable. */
INLINE void add_share(Totals *totals, int player, int share, double weight) {
    const int is_win = share == POT;
    const int is_tie = (share > 0) & (share < POT);
    totals->shares[player] += weight * share;
    totals->wins[player] += weight * is_win;
    totals->ties[player] += weight * is_tie;
}

void settle_split(Counts *counts, const Strengths *strengths, int64_t times) {
    const unsigned highs = winners_of(strengths->high, counts->players);
    const unsigned lows = low_winners(strengths, counts->players);
    const int high_share = share_for(count_bits(highs)) / 2;
    const int low_share = share_for(count_bits(lows)) / 2;

    counts->split.deals += (double)times;
    for (int player = 0; player < counts->players; player++) {
        const int wins_high = (highs >> player) & 1;
        const int wins_low = (lows >> player) & 1;
        const int share = wins_high * high_share + wins_low * low_share;
        add_share(&counts->split, player, share, (double)times);
    }
}

static void finish_splits(Counts *counts) {
    Totals *totals = counts->totals;
    const double weight = counts->weight;
    totals->deals += weight * counts->split.deals;
    for (int player = 0; player < counts->players; player++) {
        totals->shares[player] += weight * counts->split.shares[player];
        totals->wins[player] += weight * counts->split.wins[player];
        totals->ties[player] += weight * counts->split.ties[player];
    }
    counts->split = (Totals){0};
}

void finish_counts(Counts *counts) {
    if (counts->game->low.strengths)
        finish_splits(counts);

    while (counts->met_count) {
        counts->met_count--;
        const unsigned winners = counts->met[counts->met_count];
        counts->is_met[winners] = false;

        const double weight = counts->weight * (double)counts->by_winners[winners];
        const int share = share_for(count_bits(winners));
        counts->totals->deals += weight;
        for (unsigned rest = winners; rest; rest &= rest - 1)
            add_share(counts->totals, lowest_bit(rest), share, weight);
    }
}
