/* The extension module: its arguments, what its rankers share, and its choice of kernel. */
#include "native.h"

#include <stdarg.h>

Kernel chosen_kernel;
#ifdef Py_GIL_DISABLED
PyMutex setup_lock;
#endif

void *allocate(size_t size) { return PyMem_RawMalloc(size); }
void deallocate(void *memory) { PyMem_RawFree(memory); }

static Py_buffer *view_of(Views *views, PyObject *object, int flags) {
    Py_buffer *view = &views->views[views->count];
    if (!require(views->count < MAX_VIEWS) || PyObject_GetBuffer(object, view, flags) < 0)
        return NULL;
    views->count++;
    return view;
}

void release_views(Views *views) {
    while (views->count)
        PyBuffer_Release(&views->views[--views->count]);
    for (void **block; (block = views->blocks); deallocate(block))
        views->blocks = *block;
}

void *scratch(Views *views, size_t size) {
    enum { LINK = 16 }; /* which keeps the alignment */
    void **block = allocate(LINK + size);
    if (!block)
        return PyErr_NoMemory();
    *block = views->blocks, views->blocks = block;
    return (char *)block + LINK;
}

static uint32_t read_hash(Views *views, PyObject *source, Hash *hash) {
    Py_ssize_t buckets = 1;
    if (parse(views, source, "i2#i", &hash->mix, &hash->pilots, 2, &buckets, &hash->size))
        require(count_bits((uint64_t)buckets) == 1 && hash->size);
    hash->shift = 32u - (uint32_t)lowest_bit((uint64_t)buckets);
    return hash->size;
}

static bool read_tuple(Views *views, PyObject *tuple, const char **format, va_list *places,
                       Py_ssize_t *count) {
    for (Py_ssize_t at = 0; **format && **format != ')'; ++*format) {
        if (**format == '#') {
            *va_arg(*places, Py_ssize_t *) = *count;
            continue;
        }
        if (!require(PyTuple_Check(tuple) && at < PyTuple_GET_SIZE(tuple)))
            return false;
        PyObject *item = PyTuple_GET_ITEM(tuple, at++);
        const bool is_none = **format == '?' && (++*format, item == Py_None);
        const int flags = **format == 'w' && ++*format ? PyBUF_WRITABLE : 0;
        const char mark = **format;
        void *to = mark == '(' || mark == 'R' ? NULL : va_arg(*places, void *);
        const int wanted = mark == '[' || (mark > '0' && mark < '9') ? va_arg(*places, int) : 0;
        Py_buffer *view;
        if (is_none)
            *(void **)to = NULL;
        else if (mark == '(')
            ++*format, read_tuple(views, item, format, places, count);
        else if (mark == '&')
            va_arg(*places, Converter *)(views, item, to);
        else if (mark == 'R')
            views->game = require(Py_IS_TYPE(item, &RankerType)) ? game_of(item) : NULL;
        else if (mark == 'O')
            *(PyObject **)to = item;
        else if (mark == 'K')
            *(uint64_t *)to = PyLong_AsUnsignedLongLongMask(item);
        else if (mark == 'i')
            *(int *)to = (int)PyLong_AsLongLong(item);
        else if (mark == 'd')
            *(double *)to = PyFloat_AsDouble(item);
        else if (mark == 'H')
            *count = read_hash(views, item, to);
        else if (mark == '[' &&
                 (view = *(Py_buffer **)to = view_of(views, item, flags | PyBUF_RECORDS_RO)))
            require(view->ndim == wanted && view->strides && view->itemsize <= 8 &&
                    count_bits((uint64_t)view->itemsize) == 1);
        else if (!PyErr_Occurred() && (view = view_of(views, item, flags))) {
            const Py_ssize_t size = mark - '0', fewest = wanted == AS_MANY ? *count : wanted;
            *(void **)to = view->buf, *count = view->len / size;
            require(*count >= fewest && (!view->len || (uintptr_t)view->buf % (size_t)size == 0));
        }
        if (PyErr_Occurred())
            return false;
    }
    return true;
}

bool parse(Views *views, PyObject *tuple, const char *format, ...) {
    Py_ssize_t count = 0;
    va_list places;
    va_start(places, format);
    const bool sound = read_tuple(views, tuple, &format, &places, &count);
    va_end(places);
    return sound;
}

static PyObject *create_base(PyTypeObject *type, PyObject *arguments,
                             PyObject *Py_UNUSED(keywords)) {
    RankerBase *base = (RankerBase *)type->tp_alloc(type, 0);
    if (base)
        base->given = Py_NewRef(arguments);
    return (PyObject *)base;
}

static PyObject *reduce_base(PyObject *self, PyObject *Py_UNUSED(arguments)) {
    return PySequence_GetItem(((RankerBase *)self)->given, 0);
}

PyObject *fall_back(void *ranker, int method, PyObject *const *arguments, Py_ssize_t positional,
                    PyObject *keywords) {
    PyObject *fallback = PyTuple_GetItem(((RankerBase *)ranker)->given, 1 + method);
    return fallback ? PyObject_Vectorcall(fallback, arguments, (size_t)positional, keywords) : NULL;
}

static int traverse_base(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(((RankerBase *)self)->given);
    Py_VISIT(((RankerBase *)self)->makers);
    return 0;
}

static void destroy_base(PyObject *self) {
    PyObject_GC_UnTrack(self);
    Py_XDECREF(((RankerBase *)self)->given);
    Py_XDECREF(((RankerBase *)self)->makers);
    release_views(&((RankerBase *)self)->tables);
    Py_TYPE(self)->tp_free(self);
}

/* What the types of ranker share. They only hold tuples, so others break their cycles. */
static PyMethodDef base_methods[] = {{"__reduce__", reduce_base, METH_NOARGS, NULL}, END_OF_LIST};
PyTypeObject BaseType = {PyVarObject_HEAD_INIT(NULL, 0).tp_name = "lookup._engine._native.Base",
                         .tp_basicsize = sizeof(RankerBase),
                         .tp_flags = Py_TPFLAGS_HAVE_GC,
                         .tp_new = create_base,
                         .tp_traverse = traverse_base,
                         .tp_dealloc = destroy_base,
                         .tp_methods = base_methods};

/* For tests: chooses the portable kernel by its name, or else the default; and names it. */
static PyObject *use_kernel(PyObject *Py_UNUSED(module), PyObject *name) {
    chosen_kernel = is_text(name, portable_kernel.name) ? portable_kernel : vector_kernel();
    return PyUnicode_FromString(chosen_kernel.name);
}

FUNCTION(largest) {
    const uint16_t *items;
    Py_ssize_t count;
    uint16_t most = 0;
    if (!PARSE("2#", &items, 0, &count))
        return NULL;
    for (Py_ssize_t i = 0; i < count; i++)
        most = LARGER(items[i], most);
    return PyLong_FromLong(most);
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
    const uint8_t *bytes;
    Py_ssize_t length;
    if (!PARSE("1#", &bytes, 0, &length))
        return NULL;
    const uint8_t *end = bytes + length;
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

/* Every FUNCTION, of any file. */
#define EACH_FUNCTION(X)                                                                           \
    X(largest), X(crc32), X(enumerate_deals), X(sample_deals), X(share_rows), X(sweep_ranges),     \
        X(sum_matchups), X(sweep_hands), X(sort_hands), X(weigh_sorted), X(weigh_potential),       \
        X(live_hands), X(live_weights), X(find_shares), X(mean_share), X(count_categories),        \
        X(sum_points), X(total_keeps), X(total_best_keeps), X(scan_deals), X(count_winners),       \
        X(scan_bids), X(sum_winnings), X(rank_rows), X(index_deal), X(index_rows), X(deal_rows),   \
        X(share_pots)
#define DECLARED(name) *name##_function(PyObject *, PyObject *)
#define LISTED(name) {#name, name##_function, METH_VARARGS, NULL}
INTERNAL PyObject EACH_FUNCTION(DECLARED);

static PyMethodDef functions[] = {{"use_kernel", use_kernel, METH_O, NULL},
                                  {"shared", shared, METH_O, NULL},
                                  EACH_FUNCTION(LISTED),
                                  END_OF_LIST};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "lookup._engine._native",
                                 .m_size = -1, .m_methods = functions};

PyMODINIT_FUNC PyInit__native(void) {
    chosen_kernel = vector_kernel();
    find_small_ints();
    fill_crc_tables();
    list_all_combos();
    number_sets();

    PyTypeObject *types[] = {&RankerType, &CamelRankerType, &DiceRankerType};
    PyObject *module = PyModule_Create(&definition);
    for (size_t i = 0; module && i < sizeof types / sizeof *types; i++)
        if (PyModule_AddType(module, types[i]) < 0)
            Py_CLEAR(module);
#ifdef Py_GIL_DISABLED
    if (module)
        PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED);
#endif
    return module;
}
