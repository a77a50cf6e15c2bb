/* Borrowing Python's arrays, once their sizes are known to be enough. */
#include "native.h"

static void *view_with(int flags, Views *views, PyObject *object, Py_ssize_t item_size,
                       Py_ssize_t at_least) {
    Py_buffer *view = &views->views[views->count];
    if (PyErr_Occurred() || !require(views->count < MAX_VIEWS) ||
        PyObject_GetBuffer(object, view, flags) < 0)
        return NULL;
    views->count++;
    bool aligned = !view->len || (uintptr_t)view->buf % (size_t)item_size == 0;
    return require(aligned && view->len / item_size >= at_least) ? view->buf : NULL;
}

const void *view_items(Views *views, PyObject *object, Py_ssize_t item_size, Py_ssize_t at_least) {
    return view_with(PyBUF_SIMPLE, views, object, item_size, at_least);
}

void *view_output(Views *views, PyObject *object, Py_ssize_t item_size, Py_ssize_t at_least) {
    return view_with(PyBUF_WRITABLE, views, object, item_size, at_least);
}

Py_buffer *view_array(Views *views, PyObject *object, int flags, int dimensions) {
    Py_buffer *view = &views->views[views->count];
    if (PyErr_Occurred() || PyObject_GetBuffer(object, view, flags) < 0)
        return NULL;
    views->count++;
    bool fits = view->ndim == dimensions && view->strides && view->itemsize <= 8 &&
                count_bits((uint64_t)view->itemsize) == 1 &&
                (dimensions == 1 || view->shape[dimensions - 1] <= MAX_CARDS);
    return require(fits) ? view : NULL;
}

Py_ssize_t last_view_length(const Views *views, Py_ssize_t item_size) {
    return PyErr_Occurred() ? 0 : views->views[views->count - 1].len / item_size;
}

/* An interned name, since each fresh one would linger in the interpreter's cache of methods. */
static PyObject *attribute(PyObject *object, const char *name) {
    PyObject *key = PyErr_Occurred() ? NULL : PyUnicode_InternFromString(name);
    PyObject *value = key ? PyObject_GetAttr(object, key) : NULL;
    Py_XDECREF(key);
    return value;
}

static uint32_t number_attribute(PyObject *object, const char *name) {
    PyObject *value = attribute(object, name);
    uint32_t number = value ? (uint32_t)PyLong_AsUnsignedLongMask(value) : 0;
    Py_XDECREF(value);
    return number;
}

bool view_hash(Views *views, PyObject *perfect_hash, Hash *hash) {
    hash->mix = number_attribute(perfect_hash, "mix");
    hash->shift = number_attribute(perfect_hash, "shift");
    hash->size = number_attribute(perfect_hash, "size");
    if (!require(!PyErr_Occurred() && hash->size && hash->shift > 1 && hash->shift < 32))
        return false;
    PyObject *pilots = attribute(perfect_hash, "pilots");
    hash->pilots = view_items(views, pilots, 2, (Py_ssize_t)1 << (32 - hash->shift));
    Py_XDECREF(pilots);
    return hash->pilots != NULL;
}

void release_views(Views *views) {
    while (views->count)
        PyBuffer_Release(&views->views[--views->count]);
}
