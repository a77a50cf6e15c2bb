#include "pots.h"

bool view_seat(Views *views, PyObject *source, Seat *seat) {
    PyObject *hands, *weights;
    unsigned long long pool;
    if (!insist(PyTuple_Check(source)) ||
        !PyArg_ParseTuple(source, "OOiK", &hands, &weights, &seat->missing, &pool))
        return false;
    seat->pool = pool;
    seat->hands = view_items(views, hands, 8, 1);
    seat->count = last_view_length(views, 8);
    seat->weights = view_items(views, weights, 8, seat->count);
    return seat->weights && insist(0 <= seat->missing && seat->missing <= MOST_CARDS);
}

bool view_spot(PyObject *ranker, PyObject *seats, Spot *spot) {
    Py_ssize_t count = PyTuple_Check(seats) ? PyTuple_GET_SIZE(seats) : 0;
    spot->game = game_of(ranker);
    if (!spot->game || !insist(2 <= count && count <= MOST_PLAYERS + 1))
        return false;
    spot->players = (int)count - 1;
    for (int seat = 0; seat < count; seat++)
        spot->views[seat].count = 0;
    for (int seat = 0; seat < count; seat++)
        if (!view_seat(&spot->views[seat], PyTuple_GET_ITEM(seats, seat), &spot->seats[seat])) {
            release_spot(spot);
            return false;
        }
    return true;
}

void release_spot(Spot *spot) {
    for (int seat = 0; seat <= spot->players; seat++)
        release_views(&spot->views[seat]);
}

INLINE unsigned best_of(const unsigned *strengths, int players, int *holders) {
    unsigned best = 0;
    for (int player = 0; player < players; player++)
        best = larger(best, strengths[player]);
    *holders = 0;
    for (int player = 0; player < players; player++)
        *holders += strengths[player] == best;
    return best;
}

void settle(const Spot *spot, const Strengths *strengths, int64_t times, Counts *counts) {
    int players = spot->players, high_holders, low_holders = 0;
    unsigned high = best_of(strengths->high, players, &high_holders);
    unsigned low = spot->game->low.strengths ? best_of(strengths->low, players, &low_holders) : 0;
    int high_share = (low ? POT / 2 : POT) / high_holders;
    int low_share = low ? POT / 2 / low_holders : 0;
    counts->deals += times;
    for (int player = 0; player < players; player++) {
        int64_t share = (strengths->high[player] == high) * high_share;
        if (low)
            share += (strengths->low[player] == low) * low_share;
        counts->shares[player] += times * share;
        counts->squares[player] += times * share * share;
        counts->wins[player] += times * (share == POT);
        counts->ties[player] += times * ((share > 0) & (share < POT));
    }
}

void settle_cards(const Spot *spot, const Fold *seats, Counts *counts) {
    const Game *game = spot->game;
    Strengths strengths;
    for (int player = 0; player < spot->players; player++) {
        strengths.high[player] = rank(game, &game->high, seats[player], seats[spot->players]);
        if (game->low.strengths)
            strengths.low[player] = rank(game, &game->low, seats[player], seats[spot->players]);
    }
    settle(spot, &strengths, 1, counts);
}

void add_counts(const Spot *spot, const Counts *counts, double weight, Totals *totals) {
    totals->deals += weight * (double)counts->deals;
    for (int player = 0; player < spot->players; player++) {
        totals->shares[player] += weight * (double)counts->shares[player];
        totals->squares[player] += weight * (double)counts->squares[player];
        totals->wins[player] += weight * (double)counts->wins[player];
        totals->ties[player] += weight * (double)counts->ties[player];
    }
}

PyObject *totals_to_python(const Spot *spot, const Totals *totals) {
    const double *columns[] = {totals->shares, totals->squares, totals->wins, totals->ties};
    PyObject *list = PyList_New(1 + 4 * spot->players);
    for (int i = 0; list && i <= 4 * spot->players; i++) {
        PyObject *item = PyFloat_FromDouble(
            i ? columns[(i - 1) / spot->players][(i - 1) % spot->players] : totals->deals);
        if (item)
            PyList_SET_ITEM(list, i, item);
        else
            Py_CLEAR(list);
    }
    return list;
}
