/* The usual calls, from their arguments to a result, since Python's steps between the two
 * would cost many times the look-ups. Whatever is unusual or wrong is left to Python. */
#include "reading.h"

#include "../equity/equity.h"

/* The items of protocol.py's `Form`. */
enum { FORM_TYPE, FORM_NAMES, FORM_FINISH, FORM_VALUES, FORM_SIZE };

typedef struct {
    int count, sizes[MAX_PLAYERS], shared;
    Fold hands[MAX_PLAYERS], board;
    Reading reading;
} Table;

static bool is_form(PyObject *form, Py_ssize_t fields) {
    return insist(PyTuple_Check(form) && PyTuple_GET_SIZE(form) == FORM_SIZE &&
                  PyType_Check(PyTuple_GET_ITEM(form, FORM_TYPE)) &&
                  PyTuple_Check(PyTuple_GET_ITEM(form, FORM_NAMES)) &&
                  PyTuple_GET_SIZE(PyTuple_GET_ITEM(form, FORM_NAMES)) == fields);
}

/* Takes over the values, any of which may be NULL after an error. */
static PyObject *make_result(PyObject *form, PyObject **values, int count) {
    PyTypeObject *type = (PyTypeObject *)PyTuple_GET_ITEM(form, FORM_TYPE);
    PyObject *names = PyTuple_GET_ITEM(form, FORM_NAMES);
    bool whole = true;
    for (int i = 0; i < count; i++)
        whole &= values[i] != NULL;
    /* `object.__new__` ignores its arguments, so any tuple serves. */
    PyObject *result = whole ? type->tp_new(type, names, NULL) : NULL;
    for (int i = 0; i < count; i++) {
        if (result && PyObject_GenericSetAttr(result, PyTuple_GET_ITEM(names, i), values[i]) < 0)
            Py_CLEAR(result);
        Py_XDECREF(values[i]);
    }
    return result;
}

static PyObject *with_item(PyObject *tuple, int at, PyObject *item) {
    if (tuple && item)
        PyTuple_SET_ITEM(tuple, at, item);
    else {
        Py_XDECREF(item);
        Py_CLEAR(tuple);
    }
    return tuple;
}

/* What finishes a result, and the masks that it needs: the board's, then each hand's. */
static PyObject *pending(PyObject *form, Fold board, const Fold *hands, int count) {
    uint64_t masks[MAX_PLAYERS + 1] = {board.mask};
    for (int i = 0; i < count; i++)
        masks[i + 1] = hands[i].mask;
    PyObject *pair = with_item(PyTuple_New(2), 0, Py_NewRef(PyTuple_GET_ITEM(form, FORM_FINISH)));
    return with_item(pair, 1, PyBytes_FromStringAndSize((const char *)masks, 8 * (count + 1)));
}

static PyObject *value_for(PyObject *form, unsigned long key) {
    PyObject *values = PyTuple_GET_ITEM(form, FORM_VALUES);
    if (PyTuple_CheckExact(values) && key < (size_t)PyTuple_GET_SIZE(values))
        return Py_NewRef(PyTuple_GET_ITEM(values, key));
    PyObject *number = PyLong_FromUnsignedLong(key);
    PyObject *value = number ? PyObject_GetItem(values, number) : NULL;
    Py_XDECREF(number);
    return value;
}

static PyObject *describe_with_once(PyObject *self, PyObject *arguments) {
    Ranker *ranker = (Ranker *)self;
    PyObject *fallback, *form;
    if (!PyArg_ParseTuple(arguments, "OO", &fallback, &form) ||
        (form != Py_None && (!game_of(self) || !is_form(form, 3))))
        return NULL;
    /* Each is set once, so that other threads may use it with no reference of their own. */
    if (!ranker->describe_slowly)
        ranker->describe_slowly = Py_NewRef(fallback);
    if (!ranker->hand_form && form != Py_None) {
        ranker->hand_form = Py_NewRef(form);
        publish(&ranker->has_hand_form);
    }
    Py_RETURN_NONE;
}
SETUP_METHOD(describe_with, describe_with_once);

PyObject *describe(PyObject *self, PyObject *const *arguments, Py_ssize_t positional,
                   PyObject *keywords) {
    Ranker *ranker = (Ranker *)self;
    const Game *game = &ranker->game;
    PyObject *form = IS_SET(ranker->has_hand_form) ? ranker->hand_form : NULL;
    Fold hand, board;
    if (!form || !read_hand(game, arguments, positional, keywords, &hand, &board)) {
        PyObject *slowly = ranker->describe_slowly;
        return insist(slowly) ? PyObject_Vectorcall(slowly, arguments, (size_t)positional, keywords)
                              : NULL;
    }
    unsigned strength = rank(game, &game->high, hand, board);
    PyObject *values[] = {PyLong_FromUnsignedLong(strength), value_for(form, strength),
                          pending(form, board, &hand, 1)};
    return make_result(form, values, 3);
}

/* A player whose text is a key of `ranges` is no cards, and its value goes to `found`. */
static bool read_table(const Game *game, PyObject *players, PyObject *board, PyObject *ranges,
                       PyObject **found, Table *table) {
    table->reading = NEW_READING;
    table->count = 0;
    table->shared = read_group(game, board, &table->board, &table->reading);
    PyObject *own = is_sequence(players) ? PySequence_Tuple(players) : NULL;
    bool good = own && table->shared != UNREAD && PyTuple_GET_SIZE(own) <= MAX_PLAYERS;
    for (int i = 0; good && i < PyTuple_GET_SIZE(own); i++, table->count++) {
        PyObject *player = PyTuple_GET_ITEM(own, i);
        table->sizes[i] = 0;
        if (ranges && (found[i] = PyUnicode_CheckExact(player) ? new_item(ranges, player) : NULL))
            continue;
        table->sizes[i] = read_group(game, player, &table->hands[i], &table->reading);
        good = table->sizes[i] > 0;
    }
    Py_XDECREF(own);
    return good && table->count;
}

PyObject *quick_showdown(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    const Game *game = game_of(self);
    if (!game || !insist(count == 3) || !is_form(arguments[0], 3))
        return NULL;
    Table table;
    Strengths strengths;
    if (!read_table(game, arguments[1], arguments[2], NULL, NULL, &table))
        Py_RETURN_NONE;
    for (int i = 0; i < table.count; i++)
        if (table.sizes[i] != table.sizes[0] || !allows(game, table.sizes[i], table.shared))
            Py_RETURN_NONE;
    rank_players(game, table.hands, table.board, table.count, &strengths);
    unsigned long high = winners_of(strengths.high, table.count);
    unsigned long low = game->low.strengths ? low_winners(&strengths, table.count) : high;
    PyObject *split = value_for(arguments[0], (unsigned long)table.count | high << 4 | low << 14);
    if (!split || !insist(PyTuple_Check(split) && PyTuple_GET_SIZE(split) == 2)) {
        Py_XDECREF(split);
        return NULL;
    }
    PyObject *values[] = {Py_NewRef(PyTuple_GET_ITEM(split, 0)),
                          Py_NewRef(PyTuple_GET_ITEM(split, 1)),
                          pending(arguments[0], table.board, table.hands, table.count)};
    Py_DECREF(split);
    return make_result(arguments[0], values, 3);
}

static uint64_t deck_after(const Game *game, PyObject *dead, Table *table) {
    Fold cards;
    bool good = read_group(game, dead, &cards, &table->reading) != UNREAD;
    return good ? game->deck & ~table->reading.seen : 0;
}

static PyObject *run_of(const int64_t *counts, int players, double over) {
    PyObject *run = PyTuple_New(players);
    for (int i = 0; run && i < players; i++)
        run = with_item(run, i,
                        over ? PyFloat_FromDouble((double)counts[i] / POT / over)
                             : PyLong_FromLongLong(counts[i]));
    return run;
}

PyObject *quick_equity(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    const Game *game = game_of(self);
    if (!game || !insist(count == 5 && game->choice == ONE_PROBE) || !is_form(arguments[0], 6))
        return NULL;
    long max_to_come = PyLong_AsLong(arguments[4]);
    Table table;
    if (!read_table(game, arguments[1], arguments[2], NULL, NULL, &table) || table.count < 2 ||
        table.shared > BOARD || BOARD - table.shared > max_to_come)
        Py_RETURN_NONE;
    for (int i = 0; i < table.count; i++)
        if (table.sizes[i] != 2)
            Py_RETURN_NONE;
    uint64_t deck = deck_after(game, arguments[3], &table);
    if (count_bits(deck) < BOARD)
        Py_RETURN_NONE;

    Counts counts;
    start_counts(&counts, game, table.count);
    count_board_classes(table.hands, table.board, deck, NOBODY, NULL, &counts);
    const Sums *sums = finish_counts(&counts);
    PyObject *values[] = {run_of(sums->shares, table.count, (double)sums->deals),
                          run_of(sums->wins, table.count, 0),
                          run_of(sums->ties, table.count, 0),
                          value_for(arguments[0], (unsigned long)table.count),
                          PyLong_FromLongLong(sums->deals),
                          Py_NewRef(Py_True)};
    return make_result(arguments[0], values, 6);
}

PyObject *read_players(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    const Game *game = game_of(self);
    if (!game || !insist(count == 5 && PyDict_Check(arguments[3])))
        return NULL;
    long hand_size = PyLong_AsLong(arguments[4]);
    PyObject *found[MAX_PLAYERS] = {NULL};
    Table table;
    bool good = read_table(game, arguments[0], arguments[1], arguments[3], found, &table);
    uint64_t deck = good ? deck_after(game, arguments[2], &table) : 0;
    for (int i = 0; deck && i < table.count; i++)
        deck = table.sizes[i] <= hand_size ? deck : 0;
    PyObject *players = deck ? PyTuple_New(table.count) : NULL;
    for (int i = 0; players && i < table.count; i++)
        players = with_item(players, i,
                            found[i] ? Py_NewRef(found[i])
                                     : PyLong_FromUnsignedLongLong(table.hands[i].mask));
    for (int i = 0; i < MAX_PLAYERS; i++)
        Py_XDECREF(found[i]);
    if (!deck)
        Py_RETURN_NONE;
    return Py_BuildValue("NKK", players, (unsigned long long)table.board.mask,
                         (unsigned long long)deck);
}
