/* Turning C's arrays of numbers into Python's tuples. */
#include "native.h"

/* Puts a new reference in a new tuple. If the item is NULL, the tuple is released and cleared. */
static void set_item(PyObject **tuple, int index, PyObject *item) {
    if (item)
        PyTuple_SET_ITEM(*tuple, index, item);
    else
        Py_CLEAR(*tuple);
}

PyObject *tuple_of_floats(const double *numbers, int count) {
    PyObject *tuple = PyTuple_New(count);
    for (int i = 0; tuple && i < count; i++)
        set_item(&tuple, i, PyFloat_FromDouble(numbers[i]));
    return tuple;
}

PyObject *tuple_of_ints(const int64_t *numbers, int count) {
    PyObject *tuple = PyTuple_New(count);
    for (int i = 0; tuple && i < count; i++)
        set_item(&tuple, i, PyLong_FromLongLong(numbers[i]));
    return tuple;
}
