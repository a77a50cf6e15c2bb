/* The usual calls, from their arguments to a result, since Python's steps between the two
 * would cost many times the look-ups. Whatever is unusual or wrong is left to Python. */
#include "native.h"

#include <structmember.h>

typedef struct {
    int count, sizes[MAX_PLAYERS], shared, random; /* the last who is "random", or NOBODY */
    CardSet hands[MAX_PLAYERS], board;
    Reading reading;
} Players;

SETUP_METHOD(load_results, Ranker, has_results) {
    Results *results = &ranker->results;
    PyObject *slots[KINDS];
    if (!require(ranker->loaded) ||
        !PARSE("(OO)(OO)(OO)OOOi", &results->types[HAND], &slots[HAND], &results->types[SHOWDOWN],
               &slots[SHOWDOWN], &results->types[EQUITY], &slots[EQUITY], &results->sources[HAND],
               &results->sources[SHOWDOWN], &results->categories, &results->dealt_sizes))
        return false;
    for (int kind = 0; kind < KINDS; kind++)
        for (int at = 0; at < SMALLER(PyTuple_Size(slots[kind]), MAX_SLOTS); at++) {
            PyObject *slot = PyTuple_GET_ITEM(slots[kind], at);
            if (!require(Py_IS_TYPE(slot, &PyMemberDescr_Type) &&
                         PyType_IsSubtype(results->types[kind], PyDescr_TYPE(slot))))
                return false;
            results->offsets[kind][at] = ((PyMemberDescrObject *)slot)->d_member->offset;
        }
    ranker->base.makers = Py_NewRef(arguments);
    return true;
}

FUNCTION(fill_slots) {
    PyObject *result, *slots, *values;
    bool good = PARSE("OOO", &result, &slots, &values);
    for (Py_ssize_t at = 0; good && at < SMALLER(PyTuple_Size(slots), PyTuple_Size(values)); at++) {
        PyObject *slot = PyTuple_GET_ITEM(slots, at);
        good = require(Py_IS_TYPE(slot, &PyMemberDescr_Type)) &&
               !PyMemberDescr_Type.tp_descr_set(slot, result, PyTuple_GET_ITEM(values, at));
    }
    return PyErr_Occurred() ? NULL : Py_NewRef(result);
}

/* Takes over the values of the first slots, any of which may be NULL after an error. The other
 * slots get None. */
INLINE PyObject *make_result(const Ranker *ranker, int kind, PyObject **values, const int count) {
    PyTypeObject *type = ranker->results.types[kind];
    bool whole = true;
    for (int i = 0; i < count; i++)
        whole &= values[i] != NULL;
    char *result = whole ? (char *)type->tp_alloc(type, 0) : NULL;
    for (int i = 0; !result && i < count; i++)
        Py_XDECREF(values[i]);
    const Py_ssize_t *offsets = ranker->results.offsets[kind];
    for (int i = 0; result && offsets[i]; i++)
        *(PyObject **)(result + offsets[i]) = i < count ? values[i] : Py_NewRef(Py_None);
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
    NEW_TUPLE(known, 2, PyLong_FromUnsignedLongLong(at ? board.mask : hand.mask));
    PyObject *category = PyTuple_GetItem(ranker->results.categories, (Py_ssize_t)strength);
    PyObject *values[] = {PyLong_FromUnsignedLong(strength), Py_XNewRef(category),
                          Py_NewRef(ranker->results.sources[HAND]), known};
    return make_result(ranker, HAND, values, 4);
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
    uint64_t known[1 + 3 * MAX_PLAYERS], *next = known;
    int size = 0;
    *next++ = all.board.mask;
    for (int i = 0; i < all.count; i++) {
        const int held = all.sizes[i];
        if (held && ((size && held != size) || !allows(game, size = held, all.shared)))
            return NULL;
        *next++ = all.hands[i].mask;
        *next++ = strengths.high[i] = held ? rank(game, &game->high, all.hands[i], all.board) : 0;
        *next++ = strengths.low[i] =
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
    PyObject *values[] = {tuple, Py_NewRef(ranker->results.sources[SHOWDOWN]),
                          PyBytes_FromStringAndSize((char *)known, (char *)next - (char *)known)};
    return make_result(ranker, SHOWDOWN, values, 3);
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
    PyObject *values[] = {
        shares, wins, ties, errors, PyLong_FromDouble(sums.deals), Py_NewRef(Py_True)};
    return make_result(ranker, EQUITY, values, 6);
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
