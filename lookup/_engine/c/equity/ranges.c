/* One range against another, without comparing every pair of hands on every board.
 * In Python: python/ranges.py. */
#include "levels.h"

#include "../rank/suits.h"

typedef struct {
    HandTotals out;
    double same[MAX_COMBOS]; /* each of the first range's hands: its weight in the second */
    Combos ranges[2];
    Running opposing;
    Levels levels;
} Sweep;

/* A hand beats the weight below it, less that of the hands which share one of its cards. The
 * same hand in the other range shares both, is taken away twice, and is added back once. */
static void sweep_board(void *context, Fold board, int times) {
    Sweep *sweep = context;
    const Levels *levels = &sweep->levels;
    const HandTotals out = sweep->out;
    find_levels(&sweep->levels, board);
    run_weights(levels, &sweep->ranges[1], board.mask, sweep->opposing);
    const int all = levels->columns;
    const double *whole = sweep->opposing[levels->count], counted[2] = {times, 0};
    for (int i = 0; i < sweep->ranges[0].count; i++) {
        const Combo *combo = &sweep->ranges[0].combos[i];
        unsigned level = level_of(levels, combo), a = combo->a, b = combo->b;
        const double *below = sweep->opposing[level - 1], *up_to = sweep->opposing[level];
        double live = counted[(combo->mask & board.mask) != 0], same = sweep->same[i];
        double beaten = below[all] - below[a] - below[b];
        out.met[i] += live * (whole[all] - whole[a] - whole[b] + same);
        out.beaten[i] += live * beaten;
        out.tied[i] += live * (up_to[all] - up_to[a] - up_to[b] + same - beaten);
    }
}

/* Both ranges are in order. */
static void find_same_hands(const Range *first, const Range *second, double *same) {
    for (Py_ssize_t i = 0, j = 0; i < first->count; i++) {
        while (j + 1 < second->count && second->hands[j] < first->hands[i])
            j++;
        same[i] = second->hands[j] == first->hands[i] ? second->weights[j] : 0;
    }
}

PyObject *sweep_ranges(PyObject *self, PyObject *arguments) {
    BoardWalk walk = {.game = game_of(self), .visit = sweep_board};
    PyObject *source, *buffers;
    Py_ssize_t length;
    unsigned long long start, stop;
    Request request;
    HandTotals out;
    if (!walk.game ||
        !PyArg_ParseTuple(arguments, "Oy#KKO", &source, &walk.symmetries, &length, &start, &stop,
                          &buffers) ||
        !view_request(walk.game, source, &request) || !view_hand_totals(&request, buffers, &out))
        return NULL;
    Sweep *sweep = walk.context = PyMem_New(Sweep, 1);
    if (!sweep)
        PyErr_NoMemory();
    else if (insist(request.count == 2 && start < stop) &&
             prepare_levels(&request, &sweep->levels, sweep->ranges)) {
        sweep->out = out;
        walk.symmetry_count = (int)length / SUITS;
        walk.span = (Span){start, stop - start};
        PyThreadState *thread = PyEval_SaveThread();
        find_same_hands(&request.players[0].range, &request.players[1].range, sweep->same);
        walk_runouts(&walk, fold_mask(walk.game, request.board), request.to_come, request.deck);
        PyEval_RestoreThread(thread);
    }
    PyMem_Free(sweep);
    release_views(&request.views);
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

PyObject *sum_matchups(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *source, *hash_object, *win_array, *tie_array, *buffers;
    unsigned boards;
    Request request;
    HandTotals out;
    Hash hash;
    if (!PyArg_ParseTuple(arguments, "O(OOO)IO", &source, &hash_object, &win_array, &tie_array,
                          &boards, &buffers) ||
        !view_request(NULL, source, &request) || !view_hand_totals(&request, buffers, &out))
        return NULL;
    if (insist(request.count == 2) && view_hash(&request.views, hash_object, &hash)) {
        const uint32_t *won = view_items(&request.views, win_array, 4, hash.size);
        const uint32_t *tied = view_items(&request.views, tie_array, 4, hash.size);
        const Range first = request.players[0].range, second = request.players[1].range;
        PyThreadState *thread = PyEval_SaveThread();
        for (Py_ssize_t i = 0; tied && i < first.count; i++) {
            double met = out.met[i], beaten = out.beaten[i], ties = out.tied[i];
            for (Py_ssize_t j = 0; j < second.count; j++) {
                uint64_t a = first.hands[i], b = second.hands[j];
                if (a & b)
                    continue;
                uint32_t key = matchup_key(a, b), swapped = matchup_key(b, a);
                uint32_t slot = slot_of(&hash, key < swapped ? key : swapped);
                double weight = second.weights[j];
                met += weight * boards;
                beaten += weight * (key <= swapped ? won[slot] : boards - won[slot] - tied[slot]);
                ties += weight * tied[slot];
            }
            out.met[i] = met, out.beaten[i] = beaten, out.tied[i] = ties;
        }
        PyEval_RestoreThread(thread);
    }
    release_views(&request.views);
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}
