/* The loops over a file of deals. */
#include "native.h"

#include "../scan/scanning.h"

/* The data, if a scanner may trust it to stop each of its loops. */
const uint8_t *whole_lines(Views *views, PyObject *data, Py_ssize_t start, Py_ssize_t end,
                           const uint8_t *separators) {
    const uint8_t *text = separators ? view_items(views, data, 1, end + PADDING) : NULL;
    bool sound = text && 0 <= start && start < end && is_line_break(text[end - 1]) &&
                 !separators['\n'] && !separators['\r'];
    return require(sound) ? text : NULL;
}

FUNCTION(scan_deals) {
    Ranker *ranker;
    PyObject *data, *templates, *pending_bytes;
    Py_ssize_t start, end;
    unsigned long long line;
    int size;
    if (!PyArg_ParseTuple(arguments, "O&OnnKiOO", to_ranker, &ranker, &data, &start, &end, &line,
                          &size, &templates, &pending_bytes))
        return NULL;
    const uint8_t *pending = view_items(views, pending_bytes, 1, 0);
    const Py_ssize_t count = last_view_length(views, 1);
    const Py_ssize_t known = PyTuple_Check(templates) ? PyTuple_GET_SIZE(templates) : 0;
    const uint8_t *text = whole_lines(views, data, start, end, ranker->game.separators);
    if (!require(text && count < size && SMALLEST_DEAL <= size && size <= LARGEST_DEAL &&
                 known <= MAX_TEMPLATES && (templates == Py_None || !count)))
        return NULL;
    DealScan *scan =
        allocate(sizeof *scan + (size_t)(SCAN_CAPACITY / size + 1) * sizeof *scan->lines);
    if (!scan)
        return PyErr_NoMemory();
    scan->game = &ranker->game, scan->size = size, scan->count = (int)count, scan->line = line;
    scan->kernel = chosen_kernel, scan->is_wrapped = templates == Py_None;
    scan->template_count = (int)known;
    for (int i = 0; i < known; i++) {
        const Step *steps = view_items(views, PyTuple_GET_ITEM(templates, i), 8, 0);
        const Py_ssize_t length = last_view_length(views, sizeof(Step));
        require(length && steps[length - 1].kind == LAST_STEP);
        scan->templates[i] = steps;
    }
    PyObject *result = NULL;
    if (!PyErr_Occurred()) {
        memcpy(scan->ids, pending, (size_t)count);
        const Py_ssize_t stop = scan_deals(scan, text + start, text + end) - text;
        result = Py_BuildValue("y#y#nK", scan->ids, (Py_ssize_t)scan->count, scan->lines,
                               (Py_ssize_t)(scan->count / size) * 8, stop, scan->line);
    }
    deallocate(scan);
    return result;
}

FUNCTION(count_winners) {
    Ranker *ranker;
    PyObject *id_bytes;
    unsigned char held, shared;
    if (!PyArg_ParseTuple(arguments, "O&Obb", to_ranker, &ranker, &id_bytes, &held, &shared) ||
        !require(held && held <= MAX_CARDS && shared <= MAX_CARDS))
        return NULL;
    const uint8_t *ids = view_items(views, id_bytes, 1, 0);
    ptrdiff_t deals = last_view_length(views, 2 * held + shared), won[2] = {0, 0};
    Batch batch;
    if (!ids || !prepare_batch(ranker, 2 * deals, held + shared, &batch))
        return NULL;
    WITHOUT_GIL((count_winners(&batch, ids, deals, held, shared, won), 0));
    return Py_BuildValue("nnn", won[0], won[1], deals - won[0] - won[1]);
}

PyMethodDef scanning_functions[] = {LISTED(scan_deals), LISTED(count_winners), END_OF_LIST};
