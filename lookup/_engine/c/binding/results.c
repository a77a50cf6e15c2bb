/* The usual calls, from their arguments to a result, since Python's steps between the two
 * would cost many times the look-ups. Whatever is unusual or wrong is left to Python. */
#include "reading.h"

#include "../equity/equity.h"

/* The items of protocol.py's `Results`. */
enum {
    HAND,
    SHOWDOWN,
    EQUITY,
    DESCRIBER,
    REFEREE,
    CATEGORIES,
    SPLITS,
    NO_ERRORS,
    DEALT_SIZES,
    RESULTS_SIZE
};

/* The fields that are set here, for each of the three types. */
enum { MAX_FIELDS = 6 };
static const char *const FIELDS[EQUITY + 1][MAX_FIELDS] = {
    {"strength", "category", "_source", "_known"},
    {"winners", "shares", "_source", "_known"},
    {"shares", "wins", "ties", "errors", "deals", "exact"},
};
static PyObject *field_names[EQUITY + 1][MAX_FIELDS];

typedef struct {
    int count, sizes[MAX_PLAYERS], shared;
    CardSet hands[MAX_PLAYERS], board;
    Reading reading;
} Players;

bool intern_field_names(void) {
    for (int type = 0; type <= EQUITY; type++)
        for (int i = 0; i < MAX_FIELDS && FIELDS[type][i]; i++)
            if (!(field_names[type][i] = PyUnicode_InternFromString(FIELDS[type][i])))
                return false;
    return true;
}

static PyObject *load_results_once(PyObject *self, PyObject *arguments) {
    Ranker *ranker = (Ranker *)self;
    PyObject *results;
    if (!game_of(self) || !PyArg_ParseTuple(arguments, "O!", &PyTuple_Type, &results))
        return NULL;
    for (int type = 0; type <= EQUITY; type++)
        if (!require(PyTuple_GET_SIZE(results) == RESULTS_SIZE &&
                     PyType_Check(PyTuple_GET_ITEM(results, type))))
            return NULL;
    if (!ranker->has_results) {
        ranker->results = Py_NewRef(results);
        publish(&ranker->has_results);
    }
    Py_RETURN_NONE;
}
SETUP_METHOD(load_results, load_results_once);

#define PART(name) PyTuple_GET_ITEM(ranker->results, name)

/* Takes over the values, any of which may be NULL after an error. */
static PyObject *make_result(const Ranker *ranker, int kind, PyObject **values, int count) {
    PyTypeObject *type = (PyTypeObject *)PART(kind);
    bool whole = true;
    for (int i = 0; i < count; i++)
        whole &= values[i] != NULL;
    /* `object.__new__` ignores its arguments, so any tuple serves. */
    PyObject *result = whole ? type->tp_new(type, ranker->results, NULL) : NULL;
    for (int i = 0; i < count; i++) {
        if (result && PyObject_GenericSetAttr(result, field_names[kind][i], values[i]) < 0)
            Py_CLEAR(result);
        Py_XDECREF(values[i]);
    }
    return result;
}

static PyObject *as_bytes(const uint64_t *words, int count) {
    return PyBytes_FromStringAndSize((const char *)words, (Py_ssize_t)sizeof *words * count);
}

PyObject *describe(PyObject *self, PyObject *const *arguments, Py_ssize_t positional,
                   PyObject *keywords) {
    const Ranker *ranker = (Ranker *)self;
    const Game *game = &ranker->game;
    CardSet hand, board;
    if (!IS_SET(ranker->has_results) ||
        !read_hand(game, arguments, positional, keywords, &hand, &board))
        return fall_back(ranker->base.describe_fallback, arguments, positional, keywords);
    unsigned strength = rank(game, &game->high, hand, board);
    const uint64_t known[] = {hand.mask, board.mask};
    PyObject *values[] = {PyLong_FromUnsignedLong(strength),
                          Py_XNewRef(PyTuple_GetItem(PART(CATEGORIES), (Py_ssize_t)strength)),
                          Py_NewRef(PART(DESCRIBER)), as_bytes(known, 2)};
    return make_result(ranker, HAND, values, 4);
}

/* A player of None has no cards. Given `ranges`, nor has one whose text is a key of it, with its
 * value in `found`; or one that cannot be read, with None there. */
static bool read_all(const Game *game, PyObject *players, PyObject *board, PyObject *ranges,
                     PyObject **found, Players *all) {
    all->reading = NEW_READING;
    all->count = 0;
    all->shared = read_group(game, board, &all->board, &all->reading);
    PyObject *own = is_sequence(players) ? PySequence_Tuple(players) : NULL;
    bool good = own && all->shared != UNREAD && PyTuple_GET_SIZE(own) <= MAX_PLAYERS;
    for (int i = 0; good && i < PyTuple_GET_SIZE(own); i++, all->count++) {
        PyObject *player = PyTuple_GET_ITEM(own, i);
        all->sizes[i] = 0, all->hands[i] = NO_CARDS;
        if (player == Py_None ||
            (ranges && PyUnicode_CheckExact(player) && (found[i] = new_item(ranges, player))))
            continue;
        const Reading before = all->reading;
        all->sizes[i] = read_group(game, player, &all->hands[i], &all->reading);
        if (all->sizes[i] <= 0 && (good = ranges != NULL))
            all->reading = before, found[i] = Py_NewRef(Py_None);
    }
    Py_XDECREF(own);
    return good;
}

PyObject *showdown(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    const Ranker *ranker = (Ranker *)self;
    const Game *game = &ranker->game;
    Players all;
    if (!require(count == 2))
        return NULL;
    if (!IS_SET(ranker->has_results) ||
        !read_all(game, arguments[0], arguments[1], NULL, NULL, &all))
        Py_RETURN_NONE;
    Strengths strengths;
    uint64_t known[1 + 3 * MAX_PLAYERS], *next = known;
    int size = 0;
    *next++ = all.board.mask;
    for (int i = 0; i < all.count; i++) {
        const int held = all.sizes[i];
        if (held && ((size && held != size) || !allows(game, size = held, all.shared)))
            Py_RETURN_NONE;
        *next++ = all.hands[i].mask;
        *next++ = strengths.high[i] = held ? rank(game, &game->high, all.hands[i], all.board) : 0;
        *next++ = strengths.low[i] =
            held && game->low.strengths ? rank(game, &game->low, all.hands[i], all.board) : 0;
    }
    if (!size || (all.shared && !(PyLong_AsLong(PART(DEALT_SIZES)) >> size & 1)))
        Py_RETURN_NONE;

    /*    | winners of the low half:10 | of the high half:10 | players:4 |    */
    unsigned long high = winners_of(strengths.high, all.count);
    unsigned long low = game->low.strengths ? low_winners(&strengths, all.count) : high;
    PyObject *key = PyLong_FromUnsignedLong((low << MAX_PLAYERS | high) << 4 | (unsigned)all.count);
    PyObject *split = key ? PyObject_GetItem(PART(SPLITS), key) : NULL;
    Py_XDECREF(key);
    if (!split)
        return NULL;
    PyObject *values[] = {Py_XNewRef(PyTuple_GetItem(split, 0)),
                          Py_XNewRef(PyTuple_GetItem(split, 1)), Py_NewRef(PART(REFEREE)),
                          as_bytes(known, (int)(next - known))};
    Py_DECREF(split);
    return make_result(ranker, SHOWDOWN, values, 4);
}

static uint64_t deck_after(const Game *game, PyObject *dead, Players *all) {
    CardSet cards;
    bool good = read_group(game, dead, &cards, &all->reading) != UNREAD;
    return good ? game->deck & ~all->reading.seen : 0;
}

static PyObject *run_of(const int64_t *counts, int players, double over) {
    PyObject *run = PyTuple_New(players);
    for (int i = 0; run && i < players; i++)
        run = with_item(run, i,
                        over ? PyFloat_FromDouble((double)counts[i] / POT / over)
                             : PyLong_FromLongLong(counts[i]));
    return run;
}

/* Whether the options can neither change the result nor be wrong. */
static bool are_plain(PyObject *const options[5]) {
    enum { EXACT, SAMPLES, SEED, THREADS, PROGRESS };
    int overflow;
    return (options[EXACT] == Py_None || options[EXACT] == Py_True) &&
           options[SAMPLES] == Py_None && options[SEED] == Py_None &&
           options[PROGRESS] == Py_None &&
           (options[THREADS] == Py_None ||
            (PyLong_CheckExact(options[THREADS]) &&
             PyLong_AsLongAndOverflow(options[THREADS], &overflow) > 0));
}

PyObject *equity(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    const Ranker *ranker = (Ranker *)self;
    const Game *game = &ranker->game;
    Players all;
    if (!require(count == 9))
        return NULL;
    if (!IS_SET(ranker->has_results) || !is_like_holdem(game, 2, BOARD) ||
        !are_plain(arguments + 4) ||
        !read_all(game, arguments[1], arguments[2], NULL, NULL, &all) || all.count < 2 ||
        all.shared > BOARD || all.shared < PyLong_AsLong(arguments[0]))
        Py_RETURN_NONE;
    for (int i = 0; i < all.count; i++)
        if (all.sizes[i] != 2)
            Py_RETURN_NONE;
    uint64_t deck = deck_after(game, arguments[3], &all);
    if (count_bits(deck) < BOARD)
        Py_RETURN_NONE;

    Counts counts;
    start_counts(&counts, game, all.count);
    count_board_classes(all.hands, all.board, deck, NOBODY, NULL, &counts);
    const Sums *sums = finish_counts(&counts);
    PyObject *values[] = {run_of(sums->shares, all.count, (double)sums->deals),
                          run_of(sums->wins, all.count, 0),
                          run_of(sums->ties, all.count, 0),
                          Py_XNewRef(PyTuple_GetItem(PART(NO_ERRORS), all.count)),
                          PyLong_FromLongLong(sums->deals),
                          Py_NewRef(Py_True)};
    return make_result(ranker, EQUITY, values, 6);
}

PyObject *read_players(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    const Game *game = game_of(self);
    if (!game || !require(count == 5 && PyDict_Check(arguments[3])))
        return NULL;
    long hand_size = PyLong_AsLong(arguments[4]);
    PyObject *found[MAX_PLAYERS] = {NULL};
    Players all;
    bool good = read_all(game, arguments[0], arguments[1], arguments[3], found, &all);
    uint64_t deck = good ? deck_after(game, arguments[2], &all) : 0;
    for (int i = 0; deck && i < all.count; i++)
        deck = found[i] || (0 < all.sizes[i] && all.sizes[i] <= hand_size) ? deck : 0;
    PyObject *players = deck ? PyTuple_New(all.count) : NULL;
    for (int i = 0; players && i < all.count; i++)
        players = with_item(players, i,
                            found[i] ? Py_NewRef(found[i])
                                     : PyLong_FromUnsignedLongLong(all.hands[i].mask));
    for (int i = 0; i < MAX_PLAYERS; i++)
        Py_XDECREF(found[i]);
    if (!deck)
        Py_RETURN_NONE;
    return Py_BuildValue("NKK", players, (unsigned long long)all.board.mask,
                         (unsigned long long)deck);
}
