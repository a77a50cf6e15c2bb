/* The extension module, and its choice of kernel. */
#include "native.h"

#include "../equity/equity.h"

Kernel chosen_kernel;
#ifdef Py_GIL_DISABLED
PyMutex setup_lock;
#endif

void *allocate(size_t size) { return PyMem_RawMalloc(size); }
void deallocate(void *memory) { PyMem_RawFree(memory); }

static PyObject *kernels(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(arguments)) {
    return vector_kernel().name ? Py_BuildValue("ss", vector_kernel().name, portable_kernel.name)
                                : Py_BuildValue("(s)", portable_kernel.name);
}

static PyObject *use_kernel(PyObject *Py_UNUSED(module), PyObject *name) {
    bool portable =
        PyUnicode_Check(name) && !PyUnicode_CompareWithASCIIString(name, portable_kernel.name);
    Kernel kernel = portable ? portable_kernel : vector_kernel();
    return require(kernel.name != NULL) ? (chosen_kernel = kernel, Py_NewRef(Py_None)) : NULL;
}

FUNCTION(largest) {
    PyObject *strengths;
    if (!PyArg_ParseTuple(arguments, "O", &strengths))
        return NULL;
    const uint16_t *items = view_items(views, strengths, 2, 0);
    uint16_t most = 0;
    for (Py_ssize_t i = 0, count = last_view_length(views, 2); i < count; i++)
        most = LARGER(items[i], most);
    return PyErr_Occurred() ? NULL : PyLong_FromLong(most);
}

/* Sixteen bytes a step, each with a table that carries it over the bytes that follow. */
enum { CRC_STEP = 16 };
static uint32_t crc_tables[CRC_STEP][256];

static void fill_crc_tables(void) {
    for (int later = 0; later < CRC_STEP; later++)
        for (uint32_t byte = 0; byte < 256; byte++) {
            uint32_t crc = later ? crc_tables[later - 1][byte] : byte;
            for (int bit = 0; !later && bit < 8; bit++)
                crc = crc >> 1 ^ (crc & 1) * 0xEDB88320u;
            crc_tables[later][byte] = later ? crc >> 8 ^ crc_tables[0][crc & 0xFF] : crc;
        }
}

FUNCTION(crc32) {
    PyObject *data;
    const uint8_t *bytes;
    if (!PyArg_ParseTuple(arguments, "O", &data) || !(bytes = view_items(views, data, 1, 0)))
        return NULL;
    const uint8_t *end = bytes + last_view_length(views, 1);
    uint32_t crc = UINT32_MAX;
    for (uint32_t next = 0; end - bytes >= CRC_STEP; bytes += CRC_STEP, crc = next, next = 0)
        for (int i = CRC_STEP; i--;)
            next ^= crc_tables[CRC_STEP - 1 - i][bytes[i] ^ (i < 4 ? crc >> 8 * i & 0xFF : 0)];
    while (bytes < end)
        crc = crc >> 8 ^ crc_tables[0][(crc ^ *bytes++) & 0xFF];
    return PyLong_FromUnsignedLong(~crc);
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
    {"shared", shared, METH_O, NULL},
    LISTED(largest),
    LISTED(crc32),
    END_OF_LIST,
};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "lookup._engine._native",
    .m_size = -1,
    .m_methods = functions,
};

PyMODINIT_FUNC PyInit__native(void) {
    chosen_kernel = vector_kernel();
    chosen_kernel = chosen_kernel.name ? chosen_kernel : portable_kernel;
    find_small_ints();
    fill_crc_tables();
    list_all_combos();

    PyMethodDef *lists[] = {camel_functions,     draw_functions, equity_functions,
                            indexing_functions,  row_functions,  scanning_functions,
                            simulation_functions};
    PyTypeObject *types[] = {&RankerType, &CamelRankerType, &DiceRankerType};
    PyObject *module =
        intern_field_names() && make_totals_type() ? PyModule_Create(&definition) : NULL;
    for (size_t i = 0; module && i < sizeof lists / sizeof *lists; i++)
        if (PyModule_AddFunctions(module, lists[i]) < 0)
            Py_CLEAR(module);
    for (size_t i = 0; module && i < sizeof types / sizeof *types; i++)
        if (PyModule_AddType(module, types[i]) < 0)
            Py_CLEAR(module);
#ifdef Py_GIL_DISABLED
    if (module)
        PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED);
#endif
    return module;
}
