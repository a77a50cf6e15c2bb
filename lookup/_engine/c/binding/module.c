/* The extension module: the list of its functions and types, and what it sets up on import. */
#include "native.h"

Kernel chosen_kernel;

void *allocate(size_t size) { return PyMem_RawMalloc(size); }
void deallocate(void *memory) { PyMem_RawFree(memory); }

/* For tests: chooses the portable kernel by its name, or else the default, and names the choice. */
static PyObject *use_kernel(PyObject *Py_UNUSED(module), PyObject *name) {
    chosen_kernel = is_text(name, portable_kernel.name) ? portable_kernel : vector_kernel();
    return PyUnicode_FromString(chosen_kernel.name);
}

/* Every MODULE_FUNCTION, of any file. The list is used twice: to declare them, and to name them. */
/* clang-format off */
#define EACH_FUNCTION(X)                                                                           \
    X(count_categories) \
    X(count_winners) \
    X(crc32) \
    X(deal_rows) \
    X(enumerate_deals) \
    X(find_shares) \
    X(index_deal) \
    X(index_rows) \
    X(largest) \
    X(live_hands) \
    X(live_weights) \
    X(mean_share) \
    X(rank_outcomes) \
    X(rank_rows) \
    X(sample_deals) \
    X(scan_bids) \
    X(scan_deals) \
    X(share_pots) \
    X(share_rows) \
    X(sort_hands) \
    X(sum_matchups) \
    X(sum_points) \
    X(sum_winnings) \
    X(sweep_hands) \
    X(sweep_ranges) \
    X(total_best_keeps) \
    X(total_keeps) \
    X(weigh_potential) \
    X(weigh_sorted)
/* clang-format on */

#define DECLARATION(name) INTERNAL PyObject *name##_function(PyObject *, PyObject *);
EACH_FUNCTION(DECLARATION)

#define TABLE_ENTRY(name) {#name, name##_function, METH_VARARGS, NULL},
static PyMethodDef functions[] = {
    {"use_kernel", use_kernel, METH_O, NULL},
    EACH_FUNCTION(TABLE_ENTRY) END_OF_METHODS,
};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "lookup._engine._native",
    .m_size = -1,
    .m_methods = functions,
};

INTERNAL void fill_crc_tables(void); /* table_checks.c */

PyMODINIT_FUNC PyInit__native(void) {
    chosen_kernel = vector_kernel();
    find_small_ints();
    fill_crc_tables();
    list_all_combos();
    number_sets();

    PyObject *module = PyModule_Create(&definition);
    if (!module)
        return NULL;
    if (PyModule_AddType(module, &RankerType) < 0 ||
        PyModule_AddType(module, &CamelRankerType) < 0 ||
        PyModule_AddType(module, &DiceRankerType) < 0 ||
        PyModule_AddType(module, &OutcomeRankerType) < 0) {
        Py_DECREF(module);
        return NULL;
    }
#ifdef Py_GIL_DISABLED
    PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED);
#endif
    return module;
}
