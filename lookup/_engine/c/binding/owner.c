/* What the ranker types share: tables, a fallback, and a way to be pickled. */
#include "native.h"

PyObject *create_owner(PyTypeObject *type, PyObject *arguments, PyObject *Py_UNUSED(keywords)) {
    PyObject *fallback, *reduced;
    if (!PyArg_ParseTuple(arguments, "OO", &fallback, &reduced))
        return NULL;
    Owner *owner = (Owner *)type->tp_alloc(type, 0);
    if (owner) {
        owner->fallback = Py_NewRef(fallback);
        owner->reduced = Py_NewRef(reduced);
    }
    return (PyObject *)owner;
}

PyObject *reduce_owner(PyObject *self, PyObject *Py_UNUSED(arguments)) {
    PyObject *reduced = ((Owner *)self)->reduced;
    return insist(reduced != NULL) ? Py_NewRef(reduced) : NULL;
}

PyObject *fall_back(Owner *owner, PyObject *const *arguments, Py_ssize_t positional,
                    PyObject *keywords) {
    if (!insist(owner->fallback != NULL))
        return NULL;
    return PyObject_Vectorcall(owner->fallback, arguments, (size_t)positional, keywords);
}

int traverse_owner(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(((Owner *)self)->fallback);
    Py_VISIT(((Owner *)self)->reduced);
    return 0;
}

int clear_owner(PyObject *self) {
    Py_CLEAR(((Owner *)self)->fallback);
    Py_CLEAR(((Owner *)self)->reduced);
    return 0;
}

void destroy_owner(PyObject *self) {
    PyObject_GC_UnTrack(self);
    clear_owner(self);
    release_views(&((Owner *)self)->tables);
    Py_TYPE(self)->tp_free(self);
}
