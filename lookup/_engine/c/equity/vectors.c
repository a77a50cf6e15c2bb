/* A result for each of the 1,326 hands, against a vector of weights. In Python: python/vectors.py.
 */
#include "levels.h"

typedef struct {
    int count;
    uint16_t at[MAX_COMBOS];
} List;

typedef struct {
    const Game *game;
    const double *weights;
    double *met, *won;
    int32_t *counts;
    int bins;
    List own, opposing;
    uint16_t level[MAX_COMBOS];
    Levels levels;
    uint16_t *level_by_strength; /* only where hands must be ranked one by one */
    double running[][ROW];
} Sweep;

/* Neighbours have the same ranks, and their sums would wait on each other; so it takes strides. */
static void list_weighted(const double *weights, int stride, List *list) {
    int count = 0;
    for (int first = 0; first < stride; first++)
        for (int at = first; at < MAX_COMBOS; at += stride) {
            list->at[count] = (uint16_t)at;
            count += weights[at] > 0;
        }
    list->count = count;
}

static int level_by_class(Sweep *sweep, Fold board) {
    find_levels(&sweep->levels, board);
    for (int at = 0; at < MAX_COMBOS; at++)
        sweep->level[at] = (uint16_t)level_of(&sweep->levels, &all_combos[at]);
    return sweep->levels.count;
}

static int level_one_by_one(Sweep *sweep, Fold board) {
    const Game *game = sweep->game;
    uint64_t *present = sweep->levels.present;
    int count = 0;
    for (int at = 0; at < MAX_COMBOS; at++) {
        uint64_t hand = all_combos[at].mask;
        bool live = !(hand & (board.mask | ~game->deck));
        unsigned strength = live ? rank(game, &game->high, fold_mask(game, hand), board) : 0;
        present[strength / 64] |= UINT64_C(1) << strength % 64;
        sweep->level[at] = (uint16_t)strength;
    }
    for (int word = 0; word < 1 << 10; word++)
        for (; present[word]; present[word] &= present[word] - 1)
            sweep->level_by_strength[64 * word + lowest_bit(present[word])] = (uint16_t)++count;
    for (int at = 0; at < MAX_COMBOS; at++)
        sweep->level[at] = sweep->level_by_strength[sweep->level[at]];
    return count;
}

static void add_afresh(const Sweep *sweep, int own, uint64_t board, double *met, double *won) {
    *met = *won = 0;
    for (int i = 0; i < sweep->opposing.count; i++) {
        int at = sweep->opposing.at[i], lead = sweep->level[own] - sweep->level[at];
        if (!(all_combos[at].mask & (board | all_combos[own].mask))) {
            *met += sweep->weights[at];
            *won += sweep->weights[at] * ((lead > 0) + (lead >= 0));
        }
    }
}

/* As in ranges.c. A win counts 2, and a tie 1. */
static void sweep_board(void *context, Fold board, int times) {
    enum { ALL = FIRST_JOKER };
    Sweep *sweep = context;
    const double *RESTRICT weights = sweep->weights;
    int levels = (sweep->level_by_strength ? level_one_by_one : level_by_class)(sweep, board);
    memset(sweep->running, 0, (size_t)(levels + 1) * sizeof *sweep->running);
    for (int i = 0; i < sweep->opposing.count; i++) {
        int at = sweep->opposing.at[i];
        const Combo *combo = &all_combos[at];
        double *row = sweep->running[sweep->level[at]];
        double weight = weights[at] * !(combo->mask & board.mask);
        row[combo->a] += weight, row[combo->b] += weight, row[ALL] += weight;
    }
    /* Eighteen columns at a time, whose sums stay in registers. */
    for (int first = 0; first <= ALL; first += 18) {
        double sums[18] = {0};
        for (int level = 1; level <= levels; level++)
            for (int i = 0; i < 18; i++)
                sweep->running[level][first + i] = sums[i] += sweep->running[level][first + i];
    }

    const double *whole = sweep->running[levels], doubtful = whole[ALL] * MIN_PRECISE_SHARE;
    const int bins = sweep->bins;
    for (int i = 0; i < sweep->own.count; i++) {
        int at = sweep->own.at[i], a = all_combos[at].a, b = all_combos[at].b;
        if (all_combos[at].mask & board.mask)
            continue;
        const double *below = sweep->running[sweep->level[at] - 1];
        const double *up_to = sweep->running[sweep->level[at]];
        double met = whole[ALL] - whole[a] - whole[b] + weights[at];
        double won =
            (below[ALL] - below[a] - below[b]) + (up_to[ALL] - up_to[a] - up_to[b] + weights[at]);
        if (UNLIKELY(met <= doubtful)) {
            double sums[2];
            add_afresh(sweep, at, board.mask, &sums[0], &sums[1]);
            met = sums[0], won = sums[1];
        }
        if (!bins) {
            sweep->met[at] += times * met;
            sweep->won[at] += times * won;
        } else if (met > 0) {
            /* A share on the edge of a bin must not round to just below it. */
            double bin = bins * won / (2 * met) + 1e-9;
            sweep->counts[at * bins + (bin >= bins ? bins - 1 : bin > 0 ? (int)bin : 0)] += times;
        }
    }
}

PyObject *sweep_hands(PyObject *self, PyObject *arguments) {
    BoardWalk walk = {.game = game_of(self), .visit = sweep_board};
    PyObject *own_array, *weight_array, *met_array, *out_array;
    Py_ssize_t length;
    unsigned long long board, deck, start, stop;
    int bins;
    if (!walk.game ||
        !PyArg_ParseTuple(arguments, "(OOKK)y#KKiOO", &own_array, &weight_array, &board, &deck,
                          &walk.symmetries, &length, &start, &stop, &bins, &met_array,
                          &out_array) ||
        !insist(start < stop && count_bits(board) <= BOARD && 0 <= bins && bins < 1 << 16))
        return NULL;
    Views views;
    views.count = 0;
    const double *own = view_items(&views, own_array, 8, MAX_COMBOS);
    const double *weights = view_items(&views, weight_array, 8, MAX_COMBOS);
    double *met = bins ? NULL : view_room(&views, met_array, 8, MAX_COMBOS);
    void *out =
        view_room(&views, out_array, bins ? 4 : 8, (Py_ssize_t)MAX_COMBOS * (bins ? bins : 1));
    bool by_class = is_like_holdem(walk.game, 2, BOARD);
    size_t rows = (by_class ? MAX_LEVELS : MAX_COMBOS) + 1,
           size = sizeof(Sweep) + rows * sizeof(double[ROW]);
    Sweep *sweep = walk.context = out ? PyMem_Malloc(size + (by_class ? 0 : 2 << 16)) : NULL;
    if (sweep) {
        sweep->game = walk.game, sweep->weights = weights, sweep->bins = bins;
        sweep->met = met, sweep->won = out, sweep->counts = out;
        sweep->level_by_strength = by_class ? NULL : (uint16_t *)((char *)sweep + size);
        walk.symmetry_count = (int)length / SUITS;
        walk.span = (Span){start, stop - start};
        PyThreadState *thread = PyEval_SaveThread();
        list_weighted(own, 1, &sweep->own);
        list_weighted(weights, 13, &sweep->opposing);
        prepare_all_levels(walk.game, &sweep->levels);
        walk_runouts(&walk, fold_mask(walk.game, board), BOARD - count_bits(board), deck);
        PyEval_RestoreThread(thread);
    } else if (out)
        PyErr_NoMemory();
    PyMem_Free(sweep);
    release_views(&views);
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

PyObject *live_weights(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *weight_array, *out_array;
    unsigned long long deck;
    if (!PyArg_ParseTuple(arguments, "OKO", &weight_array, &deck, &out_array))
        return NULL;
    Views views;
    views.count = 0;
    const char *weights = view_items(&views, weight_array, 1, 8 * MAX_COMBOS);
    char *out = view_room(&views, out_array, 8, MAX_COMBOS);
    /* The bits of doubles from 0 up are in the same order as they; any other's are higher. */
    uint64_t highest = 0, highest_live = 0;
    for (int at = 0; out && at < MAX_COMBOS; at++) {
        uint64_t bits;
        memcpy(&bits, weights + 8 * at, 8);
        bits = bits << 1 ? bits : 0;
        highest = bits > highest ? bits : highest;
        bits &= 0 - (uint64_t)!(all_combos[at].mask & ~deck);
        highest_live = bits > highest_live ? bits : highest_live;
        memcpy(out + 8 * at, &bits, 8);
    }
    release_views(&views);
    double heaviest;
    memcpy(&heaviest, &highest_live, 8);
    return out ? PyFloat_FromDouble(highest < UINT64_C(0x7FF) << 52 ? heaviest : -1) : NULL;
}

PyObject *find_shares(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *met_array, *won_array;
    double boards;
    if (!PyArg_ParseTuple(arguments, "OOd", &met_array, &won_array, &boards))
        return NULL;
    Views views;
    views.count = 0;
    double *met = view_room(&views, met_array, 8, MAX_COMBOS);
    double *won = view_room(&views, won_array, 8, MAX_COMBOS);
    for (int at = 0; won && at < MAX_COMBOS; at++) {
        double share = won[at] / (2 * met[at]);
        won[at] = met[at] > 0 ? (share < 0 ? 0 : share > 1 ? 1 : share) : Py_NAN;
    }
    for (int at = 0; won && boards != 1 && at < MAX_COMBOS; at++)
        met[at] /= boards;
    release_views(&views);
    return won ? Py_NewRef(Py_None) : NULL;
}
