/* The usual calls, from their arguments to a result, since Python's steps between the two
 * would cost many times the look-ups. Whatever is unusual or wrong is left to Python. */
#include "native.h"

#include <structmember.h>

typedef struct {
    int count, sizes[MAX_PLAYERS], shared, random; /* the last who is "random", or NOBODY */
    CardSet hands[MAX_PLAYERS], board;
    Reading reading;
} Players;

static bool find_slot(PyTypeObject *type, const char *name, Py_ssize_t *offset) {
    PyObject *slot = PyObject_GetAttrString((PyObject *)type, name);
    if (!slot)
        return false;
    const bool is_slot =
        Py_IS_TYPE(slot, &PyMemberDescr_Type) && PyType_IsSubtype(type, PyDescr_TYPE(slot));
    if (is_slot)
        *offset = ((PyMemberDescrObject *)slot)->d_member->offset;
    else
        PyErr_Format(PyExc_TypeError, "%s.%s is no stored field", type->tp_name, name);
    Py_DECREF(slot);
    return is_slot;
}

/* Finds the optional fields of a class. It refuses one that needs more values than C gives it. */
static bool find_defaults(ResultType *kind, Py_ssize_t given_count) {
    PyObject *required = PyObject_GetAttrString((PyObject *)kind->type, "_required");
    PyObject *defaults =
        required ? PyObject_GetAttrString((PyObject *)kind->type, "_defaults") : NULL;
    bool fits = defaults && PyDict_Check(defaults) && PyDict_Size(defaults) <= MAX_DEFAULTS &&
                PyObject_Size(required) == given_count;
    PyObject *name, *value;
    Py_ssize_t position = 0;
    kind->default_count = 0;
    while (fits && PyDict_Next(defaults, &position, &name, &value)) {
        Py_ssize_t *offset = &kind->defaults[kind->default_count++];
        fits = value == Py_None && find_slot(kind->type, PyUnicode_AsUTF8(name), offset);
    }
    if (!fits && !PyErr_Occurred())
        PyErr_Format(PyExc_TypeError,
                     "results.c does not set every field of %s: make the new one lazy, or give it "
                     "the default None",
                     kind->type->tp_name);
    Py_XDECREF(required);
    Py_XDECREF(defaults);
    return fits;
}

static bool find_hand_slots(HandSlots *hand) {
    PyTypeObject *type = hand->kind.type;
    return find_slot(type, "strength", &hand->strength) &&
           find_slot(type, "category", &hand->category) &&
           find_slot(type, "_ranking", &hand->ranking) &&
           find_slot(type, "_describer", &hand->describer) &&
           find_slot(type, "_held", &hand->held) && find_slot(type, "_board", &hand->board) &&
           find_defaults(&hand->kind, 6);
}

static bool find_showdown_slots(ShowdownSlots *showdown) {
    PyTypeObject *type = showdown->kind.type;
    return find_slot(type, "winners", &showdown->winners) &&
           find_slot(type, "_referee", &showdown->referee) &&
           find_slot(type, "_packed_seats", &showdown->packed_seats) &&
           find_defaults(&showdown->kind, 3);
}

static bool find_equity_slots(EquitySlots *equity) {
    PyTypeObject *type = equity->kind.type;
    return find_slot(type, "shares", &equity->shares) && find_slot(type, "wins", &equity->wins) &&
           find_slot(type, "ties", &equity->ties) && find_slot(type, "errors", &equity->errors) &&
           find_slot(type, "deals", &equity->deals) && find_slot(type, "exact", &equity->exact) &&
           find_defaults(&equity->kind, 6);
}

static void keep_results(Ranker *ranker, const Results *results, PyObject *makers) {
    if (ranker->has_results)
        return;
    ranker->results = *results;
    ranker->base.makers = Py_NewRef(makers);
    publish(&ranker->has_results);
}

PyObject *load_results(PyObject *self, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"hand_type", "showdown_type", "equity_type",          "referee",
                            "describer", "ranking",       "category_by_strength", "dealt_sizes",
                            NULL};
    Results results;
    if (!game_of(self) ||
        !PyArg_ParseTupleAndKeywords(
            arguments, keywords, "O!O!O!OOOO!i", names, &PyType_Type, &results.hand.kind.type,
            &PyType_Type, &results.showdown.kind.type, &PyType_Type, &results.equity.kind.type,
            &results.referee, &results.describer, &results.ranking, &PyTuple_Type,
            &results.category_by_strength, &results.dealt_sizes) ||
        !find_hand_slots(&results.hand) || !find_showdown_slots(&results.showdown) ||
        !find_equity_slots(&results.equity))
        return NULL;
    PyObject *makers = PyTuple_Pack(7, results.hand.kind.type, results.showdown.kind.type,
                                    results.equity.kind.type, results.referee, results.describer,
                                    results.ranking, results.category_by_strength);
    if (!makers)
        return NULL;
    ONE_AT_A_TIME(keep_results((Ranker *)self, &results, makers));
    Py_DECREF(makers);
    Py_RETURN_NONE;
}

/* The value of one field: a new reference, or NULL after an error. */
typedef struct {
    Py_ssize_t slot;
    PyObject *value;
} Field;

/* Takes over the references of the fields. */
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
    if (!IS_SET(ranker->has_results) ||
        !read_hand(game, arguments, positional, keywords, &hand, &board))
        return fall_back(self, 1, arguments, positional, keywords);
    unsigned strength = rank(game, &game->high, hand, board);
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

INLINE int take_items(PyObject *players, PyObject **own) {
    const int count = Py_SIZE(players) <= MAX_PLAYERS ? (int)Py_SIZE(players) : UNREAD;
    for (int i = 0; i < count; i++)
        own[i] = Py_NewRef(PySequence_Fast_ITEMS(players)[i]);
    return count;
}

/* A player of None has no cards. One whose cards cannot be read, or are over `most`, is UNREAD. */
static bool read_all(const Game *game, PyObject *players, PyObject *board, int most, Players *all) {
    all->reading = NEW_READING, all->board = NO_CARDS, all->random = NOBODY;
    all->shared = board ? read_group(game, board, &all->board, &all->reading) : 0;
    PyObject *own[MAX_PLAYERS];
    all->count = UNREAD;
    if (is_sequence(players) && all->shared != UNREAD)
        WHILE_HELD(players, all->count = take_items(players, own));
    for (int i = 0; i < all->count; i++) {
        PyObject *player = own[i];
        const Reading before = {all->reading.seen, all->reading.next_joker, NULL, 0};
        int size = player == Py_None ? 0 : read_group(game, player, &all->hands[i], &all->reading);
        if (size <= 0 || size > most)
            all->reading = before, all->hands[i] = NO_CARDS, size = player == Py_None ? 0 : UNREAD;
        if ((all->sizes[i] = size) == UNREAD && is_text(player, "random"))
            all->random = i;
        Py_DECREF(player);
    }
    return all->count != UNREAD;
}

/* This and `equity_of` give NULL, and no error, for what they leave to Python. */
static PyObject *showdown_of(const Ranker *ranker, PyObject *hands, PyObject *board) {
    const Game *game = &ranker->game;
    Players all;
    if (!IS_SET(ranker->has_results) || !read_all(game, hands, board, MAX_CARDS, &all))
        return NULL;
    Strengths strengths;
    /* These are packed as `Seats` in poker/_referee.py reads them. */
    uint64_t seats[1 + 3 * MAX_PLAYERS];
    uint64_t *masks = seats + 1, *highs = masks + all.count, *lows = highs + all.count;
    int size = 0;
    seats[0] = all.board.mask;
    for (int i = 0; i < all.count; i++) {
        const int held = all.sizes[i];
        if (held && ((size && held != size) || !allows(game, size = held, all.shared)))
            return NULL;
        masks[i] = all.hands[i].mask;
        highs[i] = strengths.high[i] = held ? rank(game, &game->high, all.hands[i], all.board) : 0;
        lows[i] = strengths.low[i] =
            held && game->low.strengths ? rank(game, &game->low, all.hands[i], all.board) : 0;
    }
    if (!size || (all.shared && !(ranker->results.dealt_sizes >> size & 1)))
        return NULL;

    unsigned won = winners_of(strengths.high, all.count) |
                   (game->low.strengths ? low_winners(&strengths, all.count) : 0);
    int winners[MAX_PLAYERS], count = 0;
    for (; won; won &= won - 1)
        winners[count++] = lowest_bit(won);
    NEW_TUPLE(tuple, count, PyLong_FromLong(winners[at]));
    const ShowdownSlots *slots = &ranker->results.showdown;
    const Py_ssize_t packed_size = (char *)(lows + all.count) - (char *)seats;
    const Field fields[] = {
        {slots->winners, tuple},
        {slots->referee, Py_NewRef(ranker->results.referee)},
        {slots->packed_seats, PyBytes_FromStringAndSize((char *)seats, packed_size)},
    };
    return make_result(&slots->kind, fields, Py_ARRAY_LENGTH(fields));
}

static uint64_t deck_after(const Game *game, PyObject *dead, Players *all) {
    CardSet cards;
    bool good = !dead || read_group(game, dead, &cards, &all->reading) != UNREAD;
    return good ? game->deck & ~all->reading.seen : 0;
}

/* From the flop on, the boards are too few to be worth a plan, or letting go of the GIL. */
static PyObject *equity_of(const Ranker *ranker, PyObject *players, PyObject *board,
                           PyObject *dead) {
    const Game *game = &ranker->game;
    Players all;
    if (!IS_SET(ranker->has_results) || !is_like_holdem(game, 2, BOARD) ||
        !read_all(game, players, board, 2, &all) || all.count < 2 || all.shared > BOARD ||
        all.shared < FLOP)
        return NULL;
    for (int i = 0; i < all.count; i++)
        if (all.sizes[i] != 2 && i != all.random)
            return NULL;
    const uint64_t deck = deck_after(game, dead, &all);
    ClassRoom *room = NULL;
    if (count_bits(deck) < BOARD || (all.random != NOBODY && !(room = allocate(sizeof *room))))
        return NULL;
    Counts counts;
    Totals sums = {0};
    start_counts(&counts, game, all.count, &sums);
    count_board_classes(all.hands, all.board, deck, all.random, room, &counts);
    deallocate(room);
    finish_counts(&counts);
    NEW_TUPLE(shares, all.count, PyFloat_FromDouble(sums.shares[at] / POT / sums.deals));
    NEW_TUPLE(wins, all.count, PyLong_FromLong((long)sums.wins[at]));
    NEW_TUPLE(ties, all.count, PyLong_FromLong((long)sums.ties[at]));
    NEW_TUPLE(errors, all.count, PyFloat_FromDouble(0));
    const EquitySlots *slots = &ranker->results.equity;
    const Field fields[] = {
        {slots->shares, shares},
        {slots->wins, wins},
        {slots->ties, ties},
        {slots->errors, errors},
        {slots->deals, PyLong_FromDouble(sums.deals)},
        {slots->exact, Py_NewRef(Py_True)},
    };
    return make_result(&slots->kind, fields, Py_ARRAY_LENGTH(fields));
}

/* Of a showdown's hands and board; or, with dead cards too, of an equity. */
PyObject *read_result(PyObject *self, PyObject *const *given, Py_ssize_t count) {
    PyObject *result = count == 2   ? showdown_of((Ranker *)self, given[0], given[1])
                       : count == 3 ? equity_of((Ranker *)self, given[0], given[1], given[2])
                                    : NULL;
    return result ? result : none_if(!PyErr_Occurred());
}

PyObject *showdown(PyObject *self, PyObject *const *given, Py_ssize_t count, PyObject *keywords) {
    const int usual = cards_and_board(count, keywords);
    PyObject *board = usual > 1 ? given[1] : NULL;
    PyObject *result = usual ? showdown_of((Ranker *)self, given[0], board) : NULL;
    return result || PyErr_Occurred() ? result : fall_back(self, 2, given, count, keywords);
}

/* A usual call that is not answered here goes to the fifth fallback, which does not try again. */
PyObject *equity(PyObject *self, PyObject *const *given, Py_ssize_t count, PyObject *keywords) {
    const bool usual =
        cards_and_board(count, keywords) > 1 && IS_SET(((Ranker *)self)->has_results);
    PyObject *result = usual ? equity_of((Ranker *)self, given[0], given[1], NULL) : NULL;
    return result || PyErr_Occurred() ? result : fall_back(self, 3 + usual, given, count, keywords);
}

PyObject *read_players(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    const Game *game = game_of(self);
    if (!game || !require(count == 4))
        return NULL;
    Players all;
    bool good = read_all(game, arguments[0], arguments[1], (int)PyLong_AsLong(arguments[3]), &all);
    const unsigned long long deck = good ? deck_after(game, arguments[2], &all) : 0;
    if (!deck)
        Py_RETURN_NONE;
    NEW_TUPLE(players, all.count, PyLong_FromUnsignedLongLong(all.hands[at].mask));
    return Py_BuildValue("NKK", players, (unsigned long long)all.board.mask, deck);
}
