/* The extension module, and its choice of kernel. */
#include "native.h"

KernelFunction chosen_kernel;
#ifdef Py_GIL_DISABLED
PyMutex setup_lock;
#endif

static PyObject *kernels(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(arguments)) {
    Kernel usable[MAX_KERNELS] = {{NULL, NULL}};
    int count = usable_kernels(usable);
    const char *format = count == 3 ? "(sss)" : count == 2 ? "(ss)" : "(s)";
    return Py_BuildValue(format, usable[0].name, usable[1].name, usable[2].name);
}

static PyObject *use_kernel(PyObject *Py_UNUSED(module), PyObject *name) {
    Kernel usable[MAX_KERNELS];
    for (int i = usable_kernels(usable); i--;)
        if (PyUnicode_Check(name) && !PyUnicode_CompareWithASCIIString(name, usable[i].name)) {
            chosen_kernel = usable[i].rank_rows;
            Py_RETURN_NONE;
        }
    PyErr_SetObject(PyExc_KeyError, name);
    return NULL;
}

static PyObject *largest(PyObject *Py_UNUSED(module), PyObject *strengths) {
    Views views;
    views.count = 0;
    const uint16_t *items = view_items(&views, strengths, 2, 0);
    uint16_t most = 0;
    for (Py_ssize_t i = 0, count = last_view_length(&views, 2); i < count; i++)
        most = items[i] > most ? items[i] : most;
    release_views(&views);
    return PyErr_Occurred() ? NULL : PyLong_FromLong(most);
}

static PyObject *shared(PyObject *Py_UNUSED(module), PyObject *object) {
#if defined(Py_GIL_DISABLED) && PY_VERSION_HEX >= 0x030E0000
    PyUnstable_Object_EnableDeferredRefcount(object);
#endif
    return Py_NewRef(object);
}

static PyMethodDef functions[] = {
    {"kernels", kernels, METH_NOARGS, NULL},
    {"use_kernel", use_kernel, METH_O, NULL},
    {"largest", largest, METH_O, NULL},
    {"shared", shared, METH_O, NULL},
    {"live_hands", live_hands, METH_VARARGS, NULL},
    {"live_weights", live_weights, METH_VARARGS, NULL},
    {"find_shares", find_shares, METH_VARARGS, NULL},
    {"index_rows", index_rows, METH_VARARGS, NULL},
    {"sum_matchups", sum_matchups, METH_VARARGS, NULL},
    {"scan_bids", scan_bids, METH_VARARGS, NULL},
    {"sum_winnings", sum_winnings, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "lookup._engine._native",
    .m_size = -1,
    .m_methods = functions,
};

PyMODINIT_FUNC PyInit__native(void) {
    Kernel usable[MAX_KERNELS];
    usable_kernels(usable);
    chosen_kernel = usable[0].rank_rows;
    find_small_ints();
    list_all_combos();

    PyObject *module = make_totals_type() ? PyModule_Create(&definition) : NULL;
    if (module && (PyModule_AddType(module, &RankerType) < 0 ||
                   PyModule_AddType(module, &CamelRankerType) < 0 ||
                   PyModule_AddType(module, &DiceRankerType) < 0))
        Py_CLEAR(module);
#ifdef Py_GIL_DISABLED
    if (module)
        PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED);
#endif
    return module;
}
