/* Adding up the pots of many showdowns. In Python: python/pots.py. */
#include "equity.h"

void settle(const Request *request, const Strengths *strengths, int64_t times, Counts *counts) {
    int shares[MAX_PLAYERS];
    split_pot(strengths, request->count, request->game->low.strengths != NULL, shares);
    counts->deals += times;
    for (int player = 0; player < request->count; player++) {
        int64_t share = shares[player];
        counts->shares[player] += times * share;
        counts->squares[player] += times * share * share;
        counts->wins[player] += times * (share == POT);
        counts->ties[player] += times * ((share > 0) & (share < POT));
    }
}

void settle_cards(const Request *request, const Fold *hands, Fold board, Counts *counts) {
    const Game *game = request->game;
    Strengths strengths;
    for (int player = 0; player < request->count; player++) {
        strengths.high[player] = rank(game, &game->high, hands[player], board);
        if (game->low.strengths)
            strengths.low[player] = rank(game, &game->low, hands[player], board);
    }
    settle(request, &strengths, 1, counts);
}

void add_counts(const Request *request, const Counts *counts, double weight, Totals *totals) {
    totals->deals += weight * (double)counts->deals;
    for (int player = 0; player < request->count; player++) {
        totals->shares[player] += weight * (double)counts->shares[player];
        totals->squares[player] += weight * (double)counts->squares[player];
        totals->wins[player] += weight * (double)counts->wins[player];
        totals->ties[player] += weight * (double)counts->ties[player];
    }
}
