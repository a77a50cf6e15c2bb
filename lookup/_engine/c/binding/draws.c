/* The arguments and results of what the cards to come will make. */
#include "native.h"

#include "../draws/draws.h"

static PyObject *as_tuple(const int64_t *numbers, int count) {
    PyObject *tuple = PyTuple_New(count);
    for (int i = 0; tuple && i < count; i++)
        tuple = with_item(tuple, i, PyLong_FromLongLong(numbers[i]));
    return tuple;
}

/* Converts protocol.py's `Draw`, for "O&". */
static int to_draw(PyObject *source, void *address) {
    unsigned long long known, pool;
    int missing;
    if (!require(PyTuple_Check(source)) ||
        !PyArg_ParseTuple(source, "KiK", &known, &missing, &pool))
        return false;
    *(Draw *)address = (Draw){known, pool, missing};
    return require(0 <= missing && count_bits(known) + missing <= MAX_CARDS);
}

FUNCTION(count_categories) {
    Ranker *ranker;
    Draw hand, board;
    int flush_size, count;
    PyObject *category_array;
    if (!PyArg_ParseTuple(arguments, "O&O&O&iOi", to_ranker, &ranker, to_draw, &hand, to_draw,
                          &board, &flush_size, &category_array, &count))
        return NULL;
    const uint8_t *categories = view_items(views, category_array, 1, 1 << 16);
    int64_t counts[256] = {0};
    if (!require(categories && count <= 256))
        return NULL;
    WITHOUT_GIL((count_categories(&ranker->game, hand, board, flush_size, categories, counts), 0));
    return as_tuple(counts, count);
}

FUNCTION(sum_points) {
    Ranker *ranker;
    PyObject *point_array;
    const uint16_t *points;
    if (!PyArg_ParseTuple(arguments, "O&O", to_ranker, &ranker, &point_array) ||
        !(points = view_items(views, point_array, 2, 1 << 16)))
        return NULL;
    const size_t size = 8 * sums_size(&ranker->game);
    PyObject *sums = PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)size);
    if (sums) {
        int64_t *zeros = memset(PyByteArray_AS_STRING(sums), 0, size);
        WITHOUT_GIL((sum_points(&ranker->game, points, zeros), 0));
    }
    return sums;
}

/* The ranker, its points and their sums, and one more array. */
static const Game *view_sums(Views *views, PyObject *arguments, const uint16_t **points,
                             const int64_t **sums, PyObject **last) {
    Ranker *ranker;
    PyObject *point_array, *sum_array;
    if (!PyArg_ParseTuple(arguments, "O&OOO", to_ranker, &ranker, &point_array, &sum_array, last))
        return NULL;
    *points = view_items(views, point_array, 2, 1 << 16);
    *sums = view_items(views, sum_array, 8, (Py_ssize_t)sums_size(&ranker->game));
    return *sums ? &ranker->game : NULL;
}

FUNCTION(total_keeps) {
    const uint16_t *points;
    const int64_t *sums;
    PyObject *id_array;
    const Game *game = view_sums(views, arguments, &points, &sums, &id_array);
    const uint8_t *ids = game ? view_items(views, id_array, 1, DEALT) : NULL;
    for (int i = 0; ids && i < DEALT; i++)
        ids = require(ids[i] < (i + 1 < DEALT ? ids[i + 1] : game->deck_end)) ? ids : NULL;
    if (!ids)
        return NULL;
    int64_t totals[KEEPS];
    total_keeps(game, points, sums, ids, totals);
    return as_tuple(totals, KEEPS);
}

FUNCTION(total_best_keeps) {
    const uint16_t *points;
    const int64_t *sums;
    PyObject *scale_array;
    const Game *game = view_sums(views, arguments, &points, &sums, &scale_array);
    const int64_t *scales = game ? view_items(views, scale_array, 8, DEALT + 1) : NULL;
    if (!scales)
        return NULL;
    int64_t totals[DEALT + 1] = {0};
    WITHOUT_GIL((total_best_keeps(game, points, sums, scales, totals), 0));
    return as_tuple(totals, DEALT + 1);
}

PyMethodDef draw_functions[] = {LISTED(count_categories), LISTED(sum_points), LISTED(total_keeps),
                                LISTED(total_best_keeps), END_OF_LIST};
