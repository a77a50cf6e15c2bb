/* The converters of arguments, and the resources that they hold. See arguments.h. */
#include "native.h"

/* The header of a block of scratch memory. Its size keeps what follows it aligned. */
struct MemoryBlock {
    union {
        struct MemoryBlock *previous;
        char padding[16];
    } link;
};

void *scratch_memory(Resources *resources, size_t size) {
    struct MemoryBlock *block = allocate(sizeof *block + size);
    if (!block)
        return PyErr_NoMemory();
    block->link.previous = resources->latest_block;
    resources->latest_block = block;
    return block + 1;
}

void release_resources(Resources *resources) {
    while (resources->buffer_count) {
        resources->buffer_count--;
        PyBuffer_Release(&resources->buffers[resources->buffer_count]);
    }
    while (resources->latest_block) {
        struct MemoryBlock *block = resources->latest_block;
        resources->latest_block = block->link.previous;
        deallocate(block);
    }
}

PyObject *call_and_release(FunctionBody *body, PyObject *arguments) {
    Resources resources;
    resources.buffer_count = 0;
    resources.latest_block = NULL;
    PyObject *result = body(&resources, arguments);
    release_resources(&resources);
    return result;
}

/* Gets an object's buffer, which the resources then hold. After an error, it returns NULL. */
static Py_buffer *hold_buffer(Resources *resources, PyObject *object, int flags) {
    if (!require(resources->buffer_count < MAX_BUFFERS))
        return NULL;
    Py_buffer *view = &resources->buffers[resources->buffer_count];
    if (PyObject_GetBuffer(object, view, flags) < 0)
        return NULL;
    resources->buffer_count++;
    return view;
}

int as_int(PyObject *object, void *target) {
    const long value = PyLong_AsLong(object);
    *(int *)target = (int)value;
    return require(!PyErr_Occurred() && value == (int)value);
}

int as_uint64(PyObject *object, void *target) {
    *(uint64_t *)target = PyLong_AsUnsignedLongLongMask(object);
    return !PyErr_Occurred();
}

int as_double(PyObject *object, void *target) {
    *(double *)target = PyFloat_AsDouble(object);
    return !PyErr_Occurred();
}

int as_ranker(PyObject *object, void *target) {
    *(Ranker **)target = (Ranker *)object;
    return require(Py_IS_TYPE(object, &RankerType) && is_published(&((Ranker *)object)->loaded));
}

static int read_array(PyObject *object, Array *array, int flags) {
    const Py_buffer *view = hold_buffer(array->resources, object, flags);
    if (!view)
        return 0;
    /* An empty buffer may have any address, even NULL, which here must only mean None. */
    static uint64_t no_items;
    array->items = view->len ? view->buf : &no_items;
    array->count = view->len / array->item_size;

    /* The alignment is the largest power of two that divides the item's size, but at most 8, since
     * an item that is a struct has no wider field. */
    const size_t alignment = (size_t)1 << lowest_bit((uint64_t)array->item_size | sizeof(uint64_t));
    const bool is_aligned = (uintptr_t)array->items % alignment == 0;
    return require(is_aligned && array->count >= array->fewest_items);
}

int as_array(PyObject *object, void *target) { return read_array(object, target, PyBUF_SIMPLE); }

int as_writable_array(PyObject *object, void *target) {
    return read_array(object, target, PyBUF_WRITABLE);
}

int as_optional_array(PyObject *object, void *target) {
    return object == Py_None || as_array(object, target);
}

int as_optional_writable_array(PyObject *object, void *target) {
    return object == Py_None || as_writable_array(object, target);
}

static int read_strided(PyObject *object, Strided *strided, int flags) {
    Py_buffer *view = hold_buffer(strided->resources, object, flags);
    if (!view)
        return 0;
    strided->view = view;
    const Py_ssize_t size = view->itemsize;
    const bool has_plain_items = size == 1 || size == 2 || size == 4 || size == 8;
    return require(has_plain_items && view->ndim == strided->dimensions && view->strides);
}

int as_strided(PyObject *object, void *target) {
    return read_strided(object, target, PyBUF_RECORDS_RO);
}

int as_writable_strided(PyObject *object, void *target) {
    return read_strided(object, target, PyBUF_RECORDS);
}

int as_optional_strided(PyObject *object, void *target) {
    return object == Py_None || as_strided(object, target);
}

int as_perfect_hash(PyObject *object, void *target) {
    HashArgument *argument = target;
    Array pilots = ARRAY_OF(argument->resources, uint16_t, 2);
    uint64_t mix;
    int size;
    if (!read_field(object, "mix", as_uint64, &mix) ||
        !read_field(object, "pilots", as_array, &pilots) ||
        !read_field(object, "size", as_int, &size))
        return 0;

    /* The top bits of a mixed key pick its pilot, so the pilots number a power of two. */
    argument->hash = (Hash){
        .mix = (uint32_t)mix,
        .shift = 32u - (uint32_t)lowest_bit((uint64_t)pilots.count),
        .size = (uint32_t)size,
        .pilots = pilots.items,
    };
    return require(size > 0 && count_bits((uint64_t)pilots.count) == 1);
}

bool read_field(PyObject *record, const char *name, ArgumentConverter *convert, void *target) {
    PyObject *value = PyObject_GetAttrString(record, name);
    if (!value)
        return false;
    const bool converted = convert(value, target);
    Py_DECREF(value);
    return converted;
}
