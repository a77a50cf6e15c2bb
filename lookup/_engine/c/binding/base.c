/* What the ranker types share: tables, a fallback, and a way to be pickled. */
#include "native.h"

PyObject *create_base(PyTypeObject *type, PyObject *arguments, PyObject *Py_UNUSED(keywords)) {
    PyObject *fallback, *reduced, *describe_fallback = NULL;
    if (!PyArg_ParseTuple(arguments, "OO|O", &fallback, &reduced, &describe_fallback))
        return NULL;
    RankerBase *base = (RankerBase *)type->tp_alloc(type, 0);
    if (base) {
        base->fallback = Py_NewRef(fallback);
        base->describe_fallback = Py_XNewRef(describe_fallback);
        base->reduced = Py_NewRef(reduced);
    }
    return (PyObject *)base;
}

PyObject *reduce_base(PyObject *self, PyObject *Py_UNUSED(arguments)) {
    PyObject *reduced = ((RankerBase *)self)->reduced;
    return require(reduced != NULL) ? Py_NewRef(reduced) : NULL;
}

PyObject *fall_back(PyObject *fallback, PyObject *const *arguments, Py_ssize_t positional,
                    PyObject *keywords) {
    return require(fallback != NULL)
               ? PyObject_Vectorcall(fallback, arguments, (size_t)positional, keywords)
               : NULL;
}

int traverse_base(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(((RankerBase *)self)->fallback);
    Py_VISIT(((RankerBase *)self)->describe_fallback);
    Py_VISIT(((RankerBase *)self)->reduced);
    return 0;
}

int clear_base(PyObject *self) {
    Py_CLEAR(((RankerBase *)self)->fallback);
    Py_CLEAR(((RankerBase *)self)->describe_fallback);
    Py_CLEAR(((RankerBase *)self)->reduced);
    return 0;
}

void destroy_base(PyObject *self) {
    PyObject_GC_UnTrack(self);
    clear_base(self);
    release_views(&((RankerBase *)self)->tables);
    Py_TYPE(self)->tp_free(self);
}
