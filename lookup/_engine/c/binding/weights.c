/* The arguments and results of the loops over a range's weights, which are in equity/. The Python
 * engine documents each function. */
#include "native.h"
#include "records.h"

#include "../equity/ranges.h"

static PyObject *call_live_hands(Resources *resources, PyObject *arguments) {
    Array hands = ARRAY_OF(resources, uint64_t, 0);
    Array weights = ARRAY_OF(resources, double, 0);
    uint64_t deck;
    if (!PyArg_ParseTuple(arguments, "O&O&O&", as_array, &hands, as_array, &weights, as_uint64,
                          &deck))
        return NULL;
    if (!require_items(&weights, hands.count))
        return NULL;

    LiveHands live = {
        .hands = scratch_memory(resources, (size_t)hands.count * sizeof(uint64_t)),
        .weights = scratch_memory(resources, (size_t)hands.count * sizeof(double)),
    };
    if (!live.hands || !live.weights)
        return NULL;

    const Range range = {.hands = hands.items, .weights = weights.items, .count = hands.count};
    if (!check_status(keep_live_hands(range, deck, &live)))
        return NULL;

    const Py_ssize_t hand_bytes = live.count * (Py_ssize_t)sizeof(uint64_t);
    const Py_ssize_t weight_bytes = live.count * (Py_ssize_t)sizeof(double);
    return Py_BuildValue("y#y#dd", live.hands, hand_bytes, live.weights, weight_bytes,
                         live.lightest, live.heaviest);
}
MODULE_FUNCTION(live_hands, call_live_hands)

static PyObject *call_live_weights(Resources *resources, PyObject *arguments) {
    /* A user's doubles may not be aligned, so they are taken as bytes, and copied first. */
    enum { VECTOR_BYTES = MAX_COMBOS * sizeof(double) };
    Array weights = ARRAY_OF(resources, char, VECTOR_BYTES);
    uint64_t deck;
    Array out = ARRAY_OF(resources, double, MAX_COMBOS);
    if (!PyArg_ParseTuple(arguments, "O&O&O&", as_array, &weights, as_uint64, &deck,
                          as_writable_array, &out))
        return NULL;

    memmove(out.items, weights.items, VECTOR_BYTES);
    return PyFloat_FromDouble(clear_dead_weights(out.items, deck));
}
MODULE_FUNCTION(live_weights, call_live_weights)

static PyObject *call_find_shares(Resources *resources, PyObject *arguments) {
    Array met = ARRAY_OF(resources, double, MAX_COMBOS);
    Array won = ARRAY_OF(resources, double, MAX_COMBOS);
    double boards;
    if (!PyArg_ParseTuple(arguments, "O&O&d", as_writable_array, &met, as_writable_array, &won,
                          &boards))
        return NULL;

    sums_to_shares(met.items, won.items, boards);
    Py_RETURN_NONE;
}
MODULE_FUNCTION(find_shares, call_find_shares)

static PyObject *call_mean_share(Resources *resources, PyObject *arguments) {
    Array shares = ARRAY_OF(resources, double, 0);
    Array weights = ARRAY_OF(resources, double, 0);
    Array met = ARRAY_OF(resources, double, 0);
    if (!PyArg_ParseTuple(arguments, "O&O&O&", as_array, &shares, as_array, &weights, as_array,
                          &met))
        return NULL;
    if (!require_items(&weights, shares.count) || !require_items(&met, shares.count))
        return NULL;

    const double mean = weighted_mean_share(shares.items, weights.items, met.items, shares.count);
    return PyFloat_FromDouble(mean);
}
MODULE_FUNCTION(mean_share, call_mean_share)

static PyObject *call_sort_hands(Resources *resources, PyObject *arguments) {
    Ranker *ranker;
    Array boards = ARRAY_OF(resources, uint64_t, 1);
    Array orders = ARRAY_OF(resources, uint32_t, 0);
    if (!PyArg_ParseTuple(arguments, "O&O&O&", as_ranker, &ranker, as_array, &boards,
                          as_writable_array, &orders))
        return NULL;
    if (!require(orders.count / ORDER_SIZE >= boards.count))
        return NULL;

    PyThreadState *thread = PyEval_SaveThread();
    const Status status = sort_on_boards(&ranker->game, boards.items, boards.count, orders.items);
    PyEval_RestoreThread(thread);
    return check_status(status) ? Py_NewRef(Py_None) : NULL;
}
MODULE_FUNCTION(sort_hands, call_sort_hands)

static PyObject *call_weigh_sorted(Resources *resources, PyObject *arguments) {
    Array orders = ARRAY_OF(resources, uint32_t, ORDER_SIZE);
    Array weights = ARRAY_OF(resources, double, 0);
    int wants_met;
    double divisor;
    Array out = ARRAY_OF(resources, double, 0);
    if (!PyArg_ParseTuple(arguments, "O&O&pdO&", as_array, &orders, as_array, &weights, &wants_met,
                          &divisor, as_writable_array, &out))
        return NULL;
    if (!require_items(&out, weights.count))
        return NULL;

    void *room = scratch_memory(resources, sizeof(double[2][MAX_COMBOS]));
    if (!room)
        return NULL;

    const Py_ssize_t boards = orders.count / ORDER_SIZE;
    const Py_ssize_t rows = weights.count / MAX_COMBOS;
    PyThreadState *thread = PyEval_SaveThread();
    const Py_ssize_t bad_row = weigh_sorted(orders.items, boards, weights.items, rows, wants_met,
                                            divisor, room, out.items);
    PyEval_RestoreThread(thread);
    return PyLong_FromSsize_t(bad_row);
}
MODULE_FUNCTION(weigh_sorted, call_weigh_sorted)

static PyObject *call_weigh_potential(Resources *resources, PyObject *arguments) {
    Ranker *ranker;
    uint64_t hand, board, deck;
    Array opposing = ARRAY_OF(resources, double, MAX_COMBOS);
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&O&", as_ranker, &ranker, as_uint64, &hand, as_uint64,
                          &board, as_uint64, &deck, as_array, &opposing))
        return NULL;

    Weights standings;
    double mean_square;
    PyThreadState *thread = PyEval_SaveThread();
    const Status status =
        weigh_potential(&ranker->game, hand, board, deck, opposing.items, &standings, &mean_square);
    PyEval_RestoreThread(thread);
    if (!check_status(status))
        return NULL;

    /* Python takes the table of standings as one flat tuple. */
    const int cells = sizeof standings / sizeof(double);
    return Py_BuildValue("Nd", tuple_of_floats((const double *)&standings, cells), mean_square);
}
MODULE_FUNCTION(weigh_potential, call_weigh_potential)
