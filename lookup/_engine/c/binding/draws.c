/* The arguments and results of the loops over the cards to come, which are in equity/draws.c. The
 * Python engine documents each function. */
#include "native.h"
#include "records.h"

enum { MAX_CATEGORIES = UINT8_MAX + 1 };

static PyObject *call_count_categories(Resources *resources, PyObject *arguments) {
    Ranker *ranker;
    Draw hand, board;
    int flush_size, category_count;
    Array categories = ARRAY_OF(resources, uint8_t, STRENGTHS);
    if (!PyArg_ParseTuple(arguments, "O&O&O&iO&i", as_ranker, &ranker, as_draw, &hand, as_draw,
                          &board, &flush_size, as_array, &categories, &category_count))
        return NULL;
    if (!require(category_count <= MAX_CATEGORIES))
        return NULL;

    int64_t counts[MAX_CATEGORIES] = {0};
    PyThreadState *thread = PyEval_SaveThread();
    count_categories(&ranker->game, hand, board, flush_size, categories.items, counts);
    PyEval_RestoreThread(thread);
    return tuple_of_ints(counts, category_count);
}
MODULE_FUNCTION(count_categories, call_count_categories)

static PyObject *call_sum_points(Resources *resources, PyObject *arguments) {
    Ranker *ranker;
    Array points = ARRAY_OF(resources, uint16_t, STRENGTHS);
    if (!PyArg_ParseTuple(arguments, "O&O&", as_ranker, &ranker, as_array, &points))
        return NULL;

    const size_t size = SETS * sizeof(int64_t);
    PyObject *result = PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)size);
    if (!result)
        return NULL;
    int64_t *sums = (int64_t *)PyByteArray_AS_STRING(result);

    PyThreadState *thread = PyEval_SaveThread();
    memset(sums, 0, size);
    sum_points(&ranker->game, points.items, sums);
    PyEval_RestoreThread(thread);
    return result;
}
MODULE_FUNCTION(sum_points, call_sum_points)

static bool are_rising_cards(const Game *game, const uint8_t ids[DEALT]) {
    for (int i = 1; i < DEALT; i++)
        if (ids[i - 1] >= ids[i])
            return false;
    return ids[DEALT - 1] < game->deck_end;
}

static PyObject *call_total_keeps(Resources *resources, PyObject *arguments) {
    Ranker *ranker;
    Array points = ARRAY_OF(resources, uint16_t, STRENGTHS);
    Array sums = ARRAY_OF(resources, int64_t, SETS);
    Array ids = ARRAY_OF(resources, uint8_t, DEALT);
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&", as_ranker, &ranker, as_array, &points, as_array,
                          &sums, as_array, &ids))
        return NULL;
    if (!require(are_rising_cards(&ranker->game, ids.items)))
        return NULL;

    int64_t totals[KEEPS];
    total_keeps(&ranker->game, points.items, sums.items, ids.items, totals);
    return tuple_of_ints(totals, KEEPS);
}
MODULE_FUNCTION(total_keeps, call_total_keeps)

static PyObject *call_total_best_keeps(Resources *resources, PyObject *arguments) {
    enum { KEEP_SIZES = DEALT + 1 };
    Ranker *ranker;
    Array points = ARRAY_OF(resources, uint16_t, STRENGTHS);
    Array sums = ARRAY_OF(resources, int64_t, SETS);
    Array scales = ARRAY_OF(resources, int64_t, KEEP_SIZES);
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&", as_ranker, &ranker, as_array, &points, as_array,
                          &sums, as_array, &scales))
        return NULL;

    int64_t totals[KEEP_SIZES] = {0};
    PyThreadState *thread = PyEval_SaveThread();
    total_best_keeps(&ranker->game, points.items, sums.items, scales.items, totals);
    PyEval_RestoreThread(thread);
    return tuple_of_ints(totals, KEEP_SIZES);
}
MODULE_FUNCTION(total_best_keeps, call_total_best_keeps)
