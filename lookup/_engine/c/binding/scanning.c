/* The loops over a file of deals. */
#include "native.h"

#include "../scan/scanning.h"

/* The chunk's bytes, if a scanner may trust them to stop each of its loops. */
const uint8_t *whole_lines(PyObject *chunk, Py_ssize_t start, const uint8_t *separators) {
    Py_ssize_t length = PyUnicode_GET_LENGTH(chunk);
    bool sound = PyUnicode_IS_ASCII(chunk) && 0 <= start && start <= length && length &&
                 is_line_break(PyUnicode_1BYTE_DATA(chunk)[length - 1]) && !separators['\n'] &&
                 !separators['\r'];
    return require(sound) ? PyUnicode_1BYTE_DATA(chunk) : NULL;
}

FUNCTION(in_letters) {
    PyObject *chunk;
    (void)views;
    if (!PyArg_ParseTuple(arguments, "U", &chunk))
        return NULL;
    const Py_ssize_t length = PyUnicode_GET_LENGTH(chunk);
    const void *data = PyUnicode_DATA(chunk);
    if (PyUnicode_IS_ASCII(chunk) && !memchr(data, '1', (size_t)length))
        return Py_NewRef(chunk);
    uint8_t *spare = allocate((size_t)length + 3);
    PyObject *letters = spare ? PyUnicode_New(length, 127) : PyErr_NoMemory();
    if (letters && PyUnicode_Resize(&letters, respell(data, (int)PyUnicode_KIND(chunk), length,
                                                      spare, PyUnicode_1BYTE_DATA(letters))) < 0)
        Py_CLEAR(letters);
    deallocate(spare);
    return letters;
}

static bool find_order(void *shapes, const Line *line, int size, uint8_t *order) {
    PyObject *key = PyBytes_FromStringAndSize((const char *)line->shape, line->length);
    PyObject *found = key ? new_item(shapes, key) : NULL;
    bool known = found && require(PyBytes_Check(found) && PyBytes_GET_SIZE(found) == size);
    for (int i = 0; known && i < size; i++)
        order[i] = (uint8_t)((uint8_t)PyBytes_AS_STRING(found)[i] % size);
    Py_XDECREF(key);
    Py_XDECREF(found);
    return known;
}

FUNCTION(scan_deals) {
    Ranker *ranker;
    PyObject *chunk, *shapes, *pending_bytes;
    Py_ssize_t start;
    unsigned long long first;
    int size;
    if (!PyArg_ParseTuple(arguments, "O&UnKiOO", to_ranker, &ranker, &chunk, &start, &first, &size,
                          &shapes, &pending_bytes))
        return NULL;
    const uint8_t *pending = view_items(views, pending_bytes, 1, 0);
    const Py_ssize_t count = last_view_length(views, 1);
    const uint8_t *text = pending ? whole_lines(chunk, start, ranker->game.separators) : NULL;
    if (!require(text && count < size && SMALLEST_DEAL <= size && size <= LARGEST_DEAL &&
                 (shapes == Py_None || (PyDict_Check(shapes) && !count))))
        return NULL;
    DealScan *scan =
        allocate(sizeof *scan + (size_t)(SCAN_CAPACITY / size + 1) * sizeof *scan->lines);
    if (!scan)
        return PyErr_NoMemory();
    scan->game = &ranker->game, scan->size = size, scan->count = (int)count, scan->line = first;
    scan->kernel = chosen_kernel, scan->find_order = find_order,
    scan->shapes = shapes == Py_None ? NULL : shapes;
    memcpy(scan->ids, pending, (size_t)count);
    Py_ssize_t stop = scan_deals(scan, text + start, text + PyUnicode_GET_LENGTH(chunk)) - text;
    PyObject *result = NULL;
    if (!PyErr_Occurred())
        result = Py_BuildValue("y#y#nn(y#y#)", scan->ids, (Py_ssize_t)scan->count, scan->lines,
                               (Py_ssize_t)(scan->count / size) * 8, stop,
                               (Py_ssize_t)(scan->line - first), scan->unknown.shape,
                               (Py_ssize_t)scan->unknown.length, scan->unknown.ids,
                               (Py_ssize_t)(scan->unknown.length ? size : 0));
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

PyMethodDef scanning_functions[] = {LISTED(in_letters), LISTED(scan_deals), LISTED(count_winners),
                                    END_OF_LIST};
