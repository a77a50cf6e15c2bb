/* The values of protocol.py, on their way in and out. */
#include "equity.h"

static bool view_player(Request *request, PyObject *source, Player *player) {
    *player = (Player){{NULL, NULL, 0}, 0, 0};
    if (PyLong_Check(source)) {
        player->known = PyLong_AsUnsignedLongLongMask(source);
        player->missing = request->hand_size - count_bits(player->known);
        return insist(player->missing >= 0);
    }
    if (!insist(PyTuple_Check(source) && PyTuple_GET_SIZE(source) >= 2))
        return false;
    Range *range = &player->range;
    range->hands = view_items(&request->views, PyTuple_GET_ITEM(source, 0), 8, 1);
    range->count = last_view_length(&request->views, 8);
    range->weights = view_items(&request->views, PyTuple_GET_ITEM(source, 1), 8, range->count);
    return range->weights != NULL;
}

bool view_request(const Game *game, PyObject *source, Request *request) {
    PyObject *players;
    unsigned long long board, deck;
    if (!insist(PyTuple_Check(source)) ||
        !PyArg_ParseTuple(source, "O!iKiK", &PyTuple_Type, &players, &request->hand_size, &board,
                          &request->to_come, &deck))
        return false;
    Py_ssize_t count = PyTuple_GET_SIZE(players);
    request->game = game;
    request->count = (int)count;
    request->board = board;
    request->deck = deck;
    request->views.count = 0;
    bool sound = insist(1 <= count && count <= MAX_PLAYERS && 0 < request->hand_size &&
                        request->hand_size <= MAX_CARDS && 0 <= request->to_come &&
                        request->to_come + count_bits(board) <= MAX_CARDS);
    int needed = request->to_come;
    for (int i = 0; sound && i < count; i++) {
        sound = view_player(request, PyTuple_GET_ITEM(players, i), &request->players[i]);
        needed += request->players[i].missing;
    }
    if (sound && insist(needed <= count_bits(deck)))
        return true;
    release_views(&request->views);
    return false;
}

bool view_hand_totals(Request *request, PyObject *source, HandTotals *out) {
    double **buffers[] = {&out->met, &out->beaten, &out->tied};
    insist(PyTuple_Check(source) && PyTuple_GET_SIZE(source) == 3);
    for (int i = 0; i < 3 && !PyErr_Occurred(); i++)
        *buffers[i] = view_room(&request->views, PyTuple_GET_ITEM(source, i), 8,
                                request->players[0].range.count);
    if (PyErr_Occurred())
        release_views(&request->views);
    return !PyErr_Occurred();
}

static PyTypeObject *TotalsType;

bool make_totals_type(void) {
    static PyStructSequence_Field fields[] = {{"deals", NULL}, {"shares", NULL}, {"squares", NULL},
                                              {"wins", NULL},  {"ties", NULL},   {NULL, NULL}};
    static PyStructSequence_Desc description = {"lookup._engine._native.Totals", NULL, fields, 5};
    return (TotalsType = PyStructSequence_NewType(&description)) != NULL;
}

static PyObject *run_to_python(const double *items, int count) {
    PyObject *run = PyTuple_New(count);
    for (int i = 0; run && i < count; i++) {
        PyObject *item = PyFloat_FromDouble(items[i]);
        if (item)
            PyTuple_SET_ITEM(run, i, item);
        else
            Py_CLEAR(run);
    }
    return run;
}

PyObject *totals_to_python(const Request *request, const Totals *totals) {
    const double *runs[] = {totals->shares, totals->squares, totals->wins, totals->ties};
    PyObject *result = PyStructSequence_New(TotalsType);
    for (int i = 0; result && i < 5; i++) {
        PyObject *field =
            i ? run_to_python(runs[i - 1], request->count) : PyFloat_FromDouble(totals->deals);
        if (field)
            PyStructSequence_SetItem(result, i, field);
        else
            Py_CLEAR(result);
    }
    return result;
}

PyObject *live_hands(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *hand_array, *weight_array, *result = NULL;
    unsigned long long deck;
    if (!PyArg_ParseTuple(arguments, "OOK", &hand_array, &weight_array, &deck))
        return NULL;
    Views views;
    views.count = 0;
    const uint64_t *hands = view_items(&views, hand_array, 8, 0);
    Py_ssize_t count = last_view_length(&views, 8), kept = 0;
    const double *weights = view_items(&views, weight_array, 8, count);
    uint64_t *live = PyErr_Occurred() ? NULL : PyMem_Malloc(16 * (size_t)count + 16);
    if (live) {
        double *own = (double *)(live + count + 1), lightest = HUGE_VAL, heaviest = 0;
        for (Py_ssize_t i = 0; i < count; i++) {
            live[kept] = hands[i], own[kept] = weights[i];
            kept += !(hands[i] & ~deck) & (weights[i] != 0);
        }
        for (Py_ssize_t i = 0; i < kept; i++) {
            lightest = own[i] < lightest ? own[i] : lightest;
            heaviest = own[i] > heaviest ? own[i] : heaviest;
        }
        result = Py_BuildValue("y#y#dd", live, 8 * kept, own, 8 * kept, lightest, heaviest);
    }
    PyMem_Free(live);
    release_views(&views);
    return result || PyErr_Occurred() ? result : PyErr_NoMemory();
}
