/* The base type of the rankers: their fallbacks, their pickles, and their stand-ins. */
#include "native.h"

#ifdef Py_GIL_DISABLED
PyMutex setup_lock;
#endif

static PyObject *create(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"pickled_as", "evaluate",    "describe", "showdown",
                            "equity",     "plan_equity", NULL};
    PyObject *pickled_as = Py_None;
    Fallbacks fallbacks = {NULL, NULL, NULL, NULL, NULL};
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "|O$OOOOO", names, &pickled_as,
                                     &fallbacks.evaluate, &fallbacks.describe, &fallbacks.showdown,
                                     &fallbacks.equity, &fallbacks.plan_equity))
        return NULL;

    RankerBase *ranker = (RankerBase *)type->tp_alloc(type, 0);
    if (!ranker)
        return NULL;
    ranker->pickled_as = Py_NewRef(pickled_as);
    ranker->fallbacks.evaluate = Py_XNewRef(fallbacks.evaluate);
    ranker->fallbacks.describe = Py_XNewRef(fallbacks.describe);
    ranker->fallbacks.showdown = Py_XNewRef(fallbacks.showdown);
    ranker->fallbacks.equity = Py_XNewRef(fallbacks.equity);
    ranker->fallbacks.plan_equity = Py_XNewRef(fallbacks.plan_equity);
    return (PyObject *)ranker;
}

/* A ranker never lets go of these, so a cycle through it is broken at its game. */
static int traverse(PyObject *self, visitproc visit, void *arg) {
    RankerBase *ranker = (RankerBase *)self;
    Py_VISIT(ranker->pickled_as);
    Py_VISIT(ranker->fallbacks.evaluate);
    Py_VISIT(ranker->fallbacks.describe);
    Py_VISIT(ranker->fallbacks.showdown);
    Py_VISIT(ranker->fallbacks.equity);
    Py_VISIT(ranker->fallbacks.plan_equity);
    Py_VISIT(ranker->kept_alive);
    return 0;
}

static void destroy(PyObject *self) {
    RankerBase *ranker = (RankerBase *)self;
    PyObject_GC_UnTrack(self);
    Py_XDECREF(ranker->pickled_as);
    Py_XDECREF(ranker->fallbacks.evaluate);
    Py_XDECREF(ranker->fallbacks.describe);
    Py_XDECREF(ranker->fallbacks.showdown);
    Py_XDECREF(ranker->fallbacks.equity);
    Py_XDECREF(ranker->fallbacks.plan_equity);
    Py_XDECREF(ranker->kept_alive);
    release_resources(&ranker->tables);
    Py_TYPE(self)->tp_free(self);
}

static PyObject *reduce(PyObject *self, PyObject *Py_UNUSED(no_arguments)) {
    return Py_NewRef(((RankerBase *)self)->pickled_as);
}

/* The ranker's method that has the same name as a Python function, or NULL after an error. */
static const PyMethodDef *method_named_as(PyObject *self, PyObject *function) {
    PyObject *name = PyObject_GetAttrString(function, "__name__");
    if (!name)
        return NULL;
    const PyMethodDef *method = Py_TYPE(self)->tp_methods;
    while (method->ml_name && !is_text(name, method->ml_name))
        method++;
    Py_DECREF(name);
    return require(method->ml_name != NULL) ? method : NULL;
}

/* A built-in function reads its docstring from its definition, so each stand-in gets a copy of the
 * definition. The copy lasts as long as the ranker, which the stand-in keeps alive. */
static PyObject *stand_in(PyObject *self, PyObject *arguments) {
    PyObject *function;
    const char *docstring;
    if (!PyArg_ParseTuple(arguments, "Os", &function, &docstring))
        return NULL;
    const PyMethodDef *method = method_named_as(self, function);
    if (!method)
        return NULL;

    const size_t docstring_size = strlen(docstring) + 1;
    lock_setup();
    PyMethodDef *copy =
        scratch_memory(&((RankerBase *)self)->tables, sizeof *copy + docstring_size);
    unlock_setup();
    if (!copy)
        return NULL;
    *copy = *method;
    copy->ml_doc = memcpy(copy + 1, docstring, docstring_size);

    PyObject *callable = PyCFunction_New(copy, self);
#if defined(Py_GIL_DISABLED) && PY_VERSION_HEX >= 0x030E0000
    /* Threads that call it then stop contending for its count of references. */
    if (callable)
        PyUnstable_Object_EnableDeferredRefcount(callable);
#endif
    return callable;
}

static PyMethodDef methods[] = {
    {"__reduce__", reduce, METH_NOARGS, NULL},
    {"stand_in", stand_in, METH_VARARGS, NULL},
    END_OF_METHODS,
};

PyTypeObject BaseType = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "lookup._engine._native.Base",
    .tp_basicsize = sizeof(RankerBase),
    .tp_flags = Py_TPFLAGS_HAVE_GC,
    .tp_new = create,
    .tp_traverse = traverse,
    .tp_dealloc = destroy,
    .tp_methods = methods,
};

PyObject *fall_back(PyObject *fallback, PyObject *const *arguments, Py_ssize_t positional,
                    PyObject *keywords) {
    if (!require(fallback != NULL))
        return NULL;
    return PyObject_Vectorcall(fallback, arguments, (size_t)positional, keywords);
}

PyObject *load_once(bool *flag, Loader *load, PyObject *self, PyObject *arguments,
                    PyObject *keywords) {
    lock_setup();
    if (!*flag && load(self, arguments, keywords))
        publish(flag);
    unlock_setup();
    return none_if(!PyErr_Occurred());
}

PyObject *pair_of_addresses(uintptr_t function, const void *first_argument) {
    return Py_BuildValue("nn", (Py_ssize_t)function, (Py_ssize_t)first_argument);
}
