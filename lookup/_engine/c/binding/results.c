/* `describe`, `showdown` and `equity`, from their usual arguments all the way to a result, since
 * Python's steps between the two would cost many times the look-ups. */
#include "players.h"

/* The value of one field: a new reference, or NULL after an error. */
typedef struct {
    Py_ssize_t slot;
    PyObject *value;
} Field;

/* Makes a result, which takes over the references of the fields. */
INLINE PyObject *make_result(const ResultType *kind, const Field *fields, const int count) {
    bool has_values = true;
    for (int i = 0; i < count; i++)
        has_values &= fields[i].value != NULL;
    char *result = has_values ? (char *)kind->type->tp_alloc(kind->type, 0) : NULL;
    if (!result) {
        for (int i = 0; i < count; i++)
            Py_XDECREF(fields[i].value);
        return NULL;
    }

    for (int i = 0; i < count; i++)
        *(PyObject **)(result + fields[i].slot) = fields[i].value;
    for (int i = 0; i < kind->default_count; i++)
        *(PyObject **)(result + kind->defaults[i]) = Py_NewRef(Py_None);
    return (PyObject *)result;
}

PyObject *describe(PyObject *self, PyObject *const *arguments, Py_ssize_t positional,
                   PyObject *keywords) {
    const Ranker *ranker = (Ranker *)self;
    const Game *game = &ranker->game;
    CardSet hand, board;
    if (!is_published(&ranker->has_results) ||
        !read_hand(game, arguments, positional, keywords, &hand, &board))
        return fall_back(ranker->base.fallbacks.describe, arguments, positional, keywords);

    const unsigned strength = rank(game, &game->high, hand, board);
    const Results *results = &ranker->results;
    const HandSlots *slots = &results->hand;
    PyObject *category = PyTuple_GetItem(results->category_by_strength, (Py_ssize_t)strength);
    const Field fields[] = {
        {slots->strength, PyLong_FromUnsignedLong(strength)},
        {slots->category, Py_XNewRef(category)},
        {slots->ranking, Py_NewRef(results->ranking)},
        {slots->describer, Py_NewRef(results->describer)},
        {slots->held, PyLong_FromUnsignedLongLong(hand.mask)},
        {slots->board, PyLong_FromUnsignedLongLong(board.mask)},
    };
    return make_result(&slots->kind, fields, Py_ARRAY_LENGTH(fields));
}

/* ---- Showdowns ---- */

/* The size of every hand that has not folded. It is 0 if they differ, or if all have folded. */
INLINE int common_size(const Players *deal) {
    int size = 0;
    for (int i = 0; i < deal->count; i++) {
        if (!deal->sizes[i])
            continue;
        if (size && deal->sizes[i] != size)
            return 0;
        size = deal->sizes[i];
    }
    return size;
}

INLINE bool is_usual_showdown(const Ranker *ranker, const Players *deal) {
    const int held = common_size(deal);
    if (!held || !allows(&ranker->game, held, deal->board_size))
        return false;
    return !deal->board_size || ranker->results.dealt_sizes >> held & 1;
}

/* A player who has folded has no strength, and nor has a low in a game without one. */
INLINE void rank_players(const Game *game, const Players *deal, Strengths *strengths) {
    for (int i = 0; i < deal->count; i++) {
        strengths->high[i] = 0;
        strengths->low[i] = 0;
        if (!deal->sizes[i])
            continue;
        strengths->high[i] = rank(game, &game->high, deal->hands[i], deal->board);
        if (game->low.strengths)
            strengths->low[i] = rank(game, &game->low, deal->hands[i], deal->board);
    }
}

INLINE PyObject *tuple_of_winners(const Game *game, const Strengths *strengths, int players) {
    unsigned winner_bits = winners_of(strengths->high, players);
    if (game->low.strengths)
        winner_bits |= low_winners(strengths, players);

    int64_t winners[MAX_PLAYERS];
    int count = 0;
    for (; winner_bits; winner_bits &= winner_bits - 1)
        winners[count++] = lowest_bit(winner_bits);
    return tuple_of_ints(winners, count);
}

/* The board, and then all the masks, highs and lows, as `Seats` in poker/_referee.py reads them. */
INLINE PyObject *pack_seats(const Players *deal, const Strengths *strengths) {
    uint64_t words[1 + 3 * MAX_PLAYERS];
    uint64_t *masks = words + 1;
    uint64_t *highs = masks + deal->count;
    uint64_t *lows = highs + deal->count;
    words[0] = deal->board.mask;
    for (int i = 0; i < deal->count; i++) {
        masks[i] = deal->hands[i].mask;
        highs[i] = strengths->high[i];
        lows[i] = strengths->low[i];
    }
    const Py_ssize_t word_count = 1 + 3 * deal->count;
    return PyBytes_FromStringAndSize((char *)words, word_count * (Py_ssize_t)sizeof *words);
}

/* A Showdown, or None for a call that is left to Python. The board may be NULL. */
static PyObject *showdown_or_none(const Ranker *ranker, PyObject *hands, PyObject *board) {
    const Game *game = &ranker->game;
    Players deal;
    if (!is_published(&ranker->has_results) || !read_deal(game, hands, board, MAX_CARDS, &deal) ||
        !is_usual_showdown(ranker, &deal))
        Py_RETURN_NONE;

    Strengths strengths;
    rank_players(game, &deal, &strengths);
    const ShowdownSlots *slots = &ranker->results.showdown;
    const Field fields[] = {
        {slots->winners, tuple_of_winners(game, &strengths, deal.count)},
        {slots->referee, Py_NewRef(ranker->results.referee)},
        {slots->packed_seats, pack_seats(&deal, &strengths)},
    };
    return make_result(&slots->kind, fields, Py_ARRAY_LENGTH(fields));
}

PyObject *read_showdown(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    if (!require(count == 2))
        return NULL;
    return showdown_or_none((Ranker *)self, arguments[0], arguments[1]);
}

PyObject *showdown(PyObject *self, PyObject *const *arguments, Py_ssize_t positional,
                   PyObject *keywords) {
    const Ranker *ranker = (Ranker *)self;
    const UsualCall call = usual_call(arguments, positional, keywords);
    if (call.cards) {
        PyObject *result = showdown_or_none(ranker, call.cards, call.board);
        if (result != Py_None)
            return result;
        Py_DECREF(result);
    }
    return fall_back(ranker->base.fallbacks.showdown, arguments, positional, keywords);
}

/* ---- Equities. From the flop on, the boards are too few to be worth a plan, or letting go of the
 * GIL. ---- */

enum { HOLE_CARDS = 2 };

/* Every player must hold two known cards, except that one may be random. */
INLINE bool is_usual_equity(const Players *deal) {
    if (deal->count < 2 || deal->board_size < FLOP || deal->board_size > BOARD)
        return false;
    for (int i = 0; i < deal->count; i++)
        if (deal->sizes[i] != HOLE_CARDS && i != deal->random_player)
            return false;
    return true;
}

/* Adds up every way to finish the deal. It returns false if there is no memory for that. */
INLINE bool count_deals(const Game *game, Players *deal, uint64_t deck, Totals *totals) {
    ClassRoom *room = NULL;
    if (deal->random_player != NOBODY) {
        room = allocate(sizeof *room);
        if (!room)
            return false;
    }
    Counts counts;
    start_counts(&counts, game, deal->count, totals);
    count_board_classes(deal->hands, deal->board, deck, deal->random_player, room, &counts);
    finish_counts(&counts);
    deallocate(room);
    return true;
}

INLINE PyObject *make_equity(const EquitySlots *slots, const Totals *totals, int players) {
    static const double no_errors[MAX_PLAYERS] = {0};
    double shares[MAX_PLAYERS];
    int64_t wins[MAX_PLAYERS], ties[MAX_PLAYERS];
    for (int i = 0; i < players; i++) {
        shares[i] = totals->shares[i] / POT / totals->deals;
        wins[i] = (int64_t)totals->wins[i];
        ties[i] = (int64_t)totals->ties[i];
    }
    const Field fields[] = {
        {slots->shares, tuple_of_floats(shares, players)},
        {slots->wins, tuple_of_ints(wins, players)},
        {slots->ties, tuple_of_ints(ties, players)},
        {slots->errors, tuple_of_floats(no_errors, players)},
        {slots->deals, PyLong_FromDouble(totals->deals)},
        {slots->exact, Py_NewRef(Py_True)},
    };
    return make_result(&slots->kind, fields, Py_ARRAY_LENGTH(fields));
}

/* An Equity, or None for a call that is left to Python. The dead cards may be NULL. */
static PyObject *equity_or_none(const Ranker *ranker, PyObject *players, PyObject *board,
                                PyObject *dead) {
    const Game *game = &ranker->game;
    if (!is_published(&ranker->has_results) || !is_like_holdem(game, HOLE_CARDS, BOARD))
        Py_RETURN_NONE;
    Players deal;
    if (!read_deal(game, players, board, HOLE_CARDS, &deal) || !is_usual_equity(&deal))
        Py_RETURN_NONE;

    const uint64_t deck = deck_after(game, dead, &deal);
    Totals totals = {0};
    if (count_bits(deck) < BOARD || !count_deals(game, &deal, deck, &totals))
        Py_RETURN_NONE;
    return make_equity(&ranker->results.equity, &totals, deal.count);
}

PyObject *read_equity(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    if (!require(count == 3))
        return NULL;
    return equity_or_none((Ranker *)self, arguments[0], arguments[1], arguments[2]);
}

PyObject *equity(PyObject *self, PyObject *const *arguments, Py_ssize_t positional,
                 PyObject *keywords) {
    const Ranker *ranker = (Ranker *)self;
    const Fallbacks *fallbacks = &ranker->base.fallbacks;
    const UsualCall call = usual_call(arguments, positional, keywords);
    if (!call.board || !is_published(&ranker->has_results))
        return fall_back(fallbacks->equity, arguments, positional, keywords);

    PyObject *result = equity_or_none(ranker, call.cards, call.board, NULL);
    if (result != Py_None)
        return result;
    Py_DECREF(result);
    /* The usual fallback would begin by trying `read_equity` again. */
    return fall_back(fallbacks->plan_equity, arguments, positional, keywords);
}
