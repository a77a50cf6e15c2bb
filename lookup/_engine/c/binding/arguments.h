/* Reading arguments: converters for the "O&" format of PyArg_ParseTuple.
 *
 * Only handrank calls the extension, with arguments that it has checked. The checks here keep
 * memory safe, and raise a bare SystemError; a user's mistakes are left to Python.
 *
 * A function states what it needs of each array, and the converter checks that:
 *
 *     static PyObject *call_scale(Resources *resources, PyObject *arguments) {
 *         Array weights = ARRAY_OF(resources, double, MAX_COMBOS);
 *         double factor;
 *         if (!PyArg_ParseTuple(arguments, "O&d", as_writable_array, &weights, &factor))
 *             return NULL;
 *         scale(weights.items, weights.count, factor);
 *         Py_RETURN_NONE;
 *     }
 *     MODULE_FUNCTION(scale, call_scale)
 *
 * The last argument of ARRAY_OF is the fewest items that the array may have. Python sees the new
 * function once `X(scale)` is added to the list in module.c.
 */
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "../rank/rank.h"

/* Returns the condition. If it is false and no error is set yet, this raises a SystemError. */
INLINE bool require(bool condition) {
    if (!condition && !PyErr_Occurred())
        PyErr_BadInternalCall();
    return condition;
}

/* ---- What a call borrows ---- */

enum { MAX_BUFFERS = 24 };

/* The buffers and blocks of memory that one call, or one ranker, holds until it ends. */
typedef struct {
    Py_buffer buffers[MAX_BUFFERS];
    int buffer_count;
    struct MemoryBlock *latest_block;
} Resources;

/* Memory that is too large for a thread's stack. It is not cleared. On failure, this raises a
 * MemoryError and returns NULL. */
INTERNAL void *scratch_memory(Resources *, size_t size);

INTERNAL void release_resources(Resources *);

/* The body of a function of the module. It may return at any point, with nothing to release. */
typedef PyObject *FunctionBody(Resources *, PyObject *arguments);
INTERNAL PyObject *call_and_release(FunctionBody *, PyObject *arguments);

/* Defines `name_function`, which module.c lists as the module's function `name`. */
#define MODULE_FUNCTION(name, body)                                                                \
    INTERNAL PyObject *name##_function(PyObject *Py_UNUSED(module), PyObject *arguments) {         \
        return call_and_release(body, arguments);                                                  \
    }

/* ---- Converters. Each returns 1, or else sets an error and returns 0. ---- */

typedef int ArgumentConverter(PyObject *object, void *target);

/* These fill an int, a uint64_t and a double, as the formats "i", "K" and "d" do. */
INTERNAL ArgumentConverter as_int, as_uint64, as_double;

/* Fills a `Ranker *` with a poker ranker whose tables are loaded. */
INTERNAL ArgumentConverter as_ranker;

/* A contiguous buffer, whose items are aligned. */
typedef struct {
    Resources *resources; /* These three say who holds the buffer, and what it must be. */
    Py_ssize_t item_size;
    Py_ssize_t fewest_items;
    void *items; /* The converter fills in these two. */
    Py_ssize_t count;
} Array;
#define ARRAY_OF(resources, Item, fewest_items)                                                    \
    ((Array){resources, sizeof(Item), fewest_items, NULL, 0})

/* These fill an Array. An optional one may be None, and its `items` are then NULL. */
INTERNAL ArgumentConverter as_array, as_writable_array;
INTERNAL ArgumentConverter as_optional_array, as_optional_writable_array;

/* For a size that depends on another argument: requires that an array has this many items, unless
 * it is an optional one that was None. */
INLINE bool require_items(const Array *array, Py_ssize_t fewest_items) {
    return require(!array->items || array->count >= fewest_items);
}

/* A buffer with a shape and strides, whose items have 1, 2, 4 or 8 bytes and may be unaligned. */
typedef struct {
    Resources *resources;
    int dimensions;
    Py_buffer *view; /* The converter fills this in. */
} Strided;
#define STRIDED(resources, dimensions) ((Strided){resources, dimensions, NULL})

/* These fill a Strided. An optional one may be None, and its `view` is then NULL. */
INTERNAL ArgumentConverter as_strided, as_writable_strided, as_optional_strided;

/* A PerfectHash of lookup/_cards.py. Every slot that it gives is below `hash.size`. */
typedef struct {
    Resources *resources;
    Hash hash; /* The converter fills this in. */
} HashArgument;
#define PERFECT_HASH(resources) ((HashArgument){resources, {0, 0, 0, NULL}})

INTERNAL ArgumentConverter as_perfect_hash;

/* ---- Records ---- */

/* Reads an attribute of a Python object, such as a field of a NamedTuple, by a converter. The
 * converter must keep no borrowed reference to the attribute. */
INTERNAL bool read_field(PyObject *record, const char *name, ArgumentConverter *, void *target);
