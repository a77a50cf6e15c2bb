/* What the files of the extension share. The Python engine documents each function.
 *
 * Only handrank calls these, with arguments that it has checked. The few checks here keep
 * memory safe, and raise a bare SystemError; a user's mistakes are left to Python. */
#ifndef HANDRANK_NATIVE_H
#define HANDRANK_NATIVE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "../kernels/kernels.h"
#include "threads.h"

enum { MAX_VIEWS = 24 };

/* Buffers that are held, and released, together. */
typedef struct {
    Py_buffer views[MAX_VIEWS];
    int count;
    PyThreadState *thread; /* while a function runs without the GIL */
} Views;

typedef struct {
    PyObject_HEAD
    PyObject *fallback, *describe_fallback, *reduced;
    Views tables;
} RankerBase;

/* protocol.py's `Classes`. */
typedef struct {
    Hash hash;
    const uint8_t *categories, *roles, *by_ranks, *nuts, *by_suit;
    const uint16_t *made, *rows;
    size_t row_count;
} Classes;

/* Each part is set up once, under a lock, and then published by its flag. It never changes after
 * that, so threads may read it without the GIL. */
typedef struct {
    RankerBase base;
    bool loaded, has_results, has_classes, has_index[MAX_CARDS + 1];
    Game game;
    PyObject *results; /* protocol.py's `Results` */
    Classes classes;
    uint16_t *index[MAX_CARDS + 1][2]; /* as in a Batch: by the rows' width, or at 0 for Omaha */
} Ranker;

/* Defines a function of the module. Its body may return at any point: `views` is then released. */
#define FUNCTION(name)                                                                             \
    static PyObject *name##_body(Views *, PyObject *);                                             \
    static PyObject *name##_function(PyObject *Py_UNUSED(module), PyObject *arguments) {           \
        Views views;                                                                               \
        views.count = 0;                                                                           \
        PyObject *result = name##_body(&views, arguments);                                         \
        release_views(&views);                                                                     \
        return result;                                                                             \
    }                                                                                              \
    static PyObject *name##_body(Views *views, PyObject *arguments)
#define LISTED(name) {#name, name##_function, METH_VARARGS, NULL}
#define END_OF_LIST {NULL, NULL, 0, NULL}

/* The value of a call that gives an integer, in the body of a FUNCTION. */
#define WITHOUT_GIL(call) (views->thread = PyEval_SaveThread(), with_gil_again(views, call))
INLINE Py_ssize_t with_gil_again(Views *views, Py_ssize_t value) {
    PyEval_RestoreThread(views->thread);
    return value;
}

/* The type of a struct that starts with a RankerBase, and whose file has its `methods`. */
#define RANKER_TYPE(name, traverse, clear, destroy)                                                \
    PyTypeObject name##Type = {PyVarObject_HEAD_INIT(NULL, 0).tp_name =                            \
                                   "lookup._engine._native." #name,                                \
                               .tp_basicsize = sizeof(name),                                       \
                               .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC,                \
                               .tp_new = create_base,                                              \
                               .tp_traverse = traverse,                                            \
                               .tp_clear = clear,                                                  \
                               .tp_dealloc = destroy,                                              \
                               .tp_methods = methods}

#define AS_METHOD(function) ((PyCFunction)(void (*)(void))(function))

INLINE bool is_only_keyword(PyObject *keywords, const char *name) {
    return PyTuple_GET_SIZE(keywords) == 1 &&
           PyUnicode_CompareWithASCIIString(PyTuple_GET_ITEM(keywords, 0), name) == 0;
}

INLINE bool require(bool condition) {
    if (!condition && !PyErr_Occurred())
        PyErr_BadInternalCall();
    return condition;
}

INLINE const Game *game_of(PyObject *self) {
    return require(IS_SET(((Ranker *)self)->loaded)) ? &((Ranker *)self)->game : NULL;
}

/* Sets an item and gives the tuple; or, if either is NULL, drops the other and gives NULL. */
INLINE PyObject *with_item(PyObject *tuple, int at, PyObject *item) {
    if (tuple && item)
        PyTuple_SET_ITEM(tuple, at, item);
    else {
        Py_XDECREF(item);
        Py_CLEAR(tuple);
    }
    return tuple;
}

/* views.c. After any error, these do nothing and give NULL, so only the last needs a check. */
INTERNAL const void *view_items(Views *, PyObject *, Py_ssize_t item_size, Py_ssize_t at_least);
INTERNAL void *view_output(Views *, PyObject *, Py_ssize_t item_size, Py_ssize_t at_least);
INTERNAL Py_buffer *view_array(Views *, PyObject *, int flags, int dimensions);
INTERNAL Py_ssize_t last_view_length(const Views *, Py_ssize_t item_size);
INTERNAL bool view_hash(Views *, PyObject *perfect_hash, Hash *);
INTERNAL void release_views(Views *);

/* base.c */
INTERNAL PyObject *create_base(PyTypeObject *, PyObject *, PyObject *);
INTERNAL PyObject *reduce_base(PyObject *, PyObject *);
INTERNAL PyObject *fall_back(PyObject *fallback, PyObject *const *, Py_ssize_t, PyObject *);
INTERNAL int traverse_base(PyObject *, visitproc, void *);
INTERNAL int clear_base(PyObject *);
INTERNAL void destroy_base(PyObject *);

/* rows.c. Rows of bytes, from which eight may be read at once. A view of one row stands for all. */
typedef struct {
    const uint8_t *ids;
    Py_ssize_t step;
} Rows;
INTERNAL Rows narrowed(const Py_buffer *, Py_ssize_t first, int rows, uint8_t *buffer);

/* ranker.c. The first converts an argument, for "O&". The second builds whatever makes this many
 * rows faster. */
INTERNAL int to_ranker(PyObject *, void *ranker);
INTERNAL bool prepare_batch(Ranker *, Py_ssize_t rows, int width, Batch *);

INTERNAL extern PyTypeObject RankerType, CamelRankerType, DiceRankerType;
INTERNAL extern PyMethodDef camel_functions[], draw_functions[], equity_functions[],
    indexing_functions[], row_functions[], scanning_functions[], simulation_functions[];
INTERNAL extern Kernel chosen_kernel;

INTERNAL void find_small_ints(void);
INTERNAL bool intern_field_names(void), make_totals_type(void);
INTERNAL const uint8_t *whole_lines(Views *, PyObject *data, Py_ssize_t start, Py_ssize_t end,
                                    const uint8_t *separators);

/* The Ranker's methods. */
INTERNAL PyObject *evaluate(PyObject *, PyObject *const *, Py_ssize_t, PyObject *);
INTERNAL PyObject *describe(PyObject *, PyObject *const *, Py_ssize_t, PyObject *);
INTERNAL PyObject *showdown(PyObject *, PyObject *const *, Py_ssize_t);
INTERNAL PyObject *equity(PyObject *, PyObject *const *, Py_ssize_t);
INTERNAL PyObject *read_players(PyObject *, PyObject *const *, Py_ssize_t);
INTERNAL PyObject *classify(PyObject *, PyObject *const *, Py_ssize_t);
INTERNAL PyObject *classify_masks(PyObject *, PyObject *), *addresses(PyObject *, PyObject *);
INTERNAL PyObject *load_results(PyObject *, PyObject *), *load_classes(PyObject *, PyObject *);

#endif
