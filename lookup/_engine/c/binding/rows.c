/* Arrays of hands: any integer width, byte order and stride, narrowed a block at a time. */
#include "native.h"

/* Signed or not, an item that is no id becomes a byte that is no id. */
#define DEFINE_NARROW(Item)                                                                        \
    INLINE void narrow_##Item(const char *from, Py_ssize_t from_step, uint8_t *restrict to,        \
                              int to_step, int count, bool swapped) {                              \
        int shift = swapped ? 8 * ((int)sizeof(Item) - 1) : 0;                                     \
        Item other_bits = (Item) ~((Item)(CARD_IDS - 1) << shift), stray = 0, item;                \
        for (int i = 0; i < count; i++) {                                                          \
            memcpy(&item, from + i * from_step, sizeof item);                                      \
            stray |= item;                                                                         \
            to[i * to_step] = (uint8_t)(item >> shift);                                            \
        }                                                                                          \
        for (int i = 0; stray & other_bits && i < count; i++) {                                    \
            memcpy(&item, from + i * from_step, sizeof item);                                      \
            to[i * to_step] = item & other_bits ? UINT8_MAX : (uint8_t)(item >> shift);            \
        }                                                                                          \
    }
DEFINE_NARROW(uint8_t)
DEFINE_NARROW(uint16_t)
DEFINE_NARROW(uint32_t)
DEFINE_NARROW(uint64_t)

static bool is_swapped(const Py_buffer *view) {
    char order = view->format ? view->format[0] : '@';
    return PY_LITTLE_ENDIAN ? order == '>' || order == '!' : order == '<';
}

/* Items that lie side by side get a loop with constant steps, which the compiler vectorises. */
#define NARROW(Item)                                                                               \
    (from_step == sizeof(Item) && to_step == 1 && !swapped                                         \
         ? narrow_##Item(from, sizeof(Item), to, 1, count, false)                                  \
         : narrow_##Item(from, from_step, to, to_step, count, swapped))

static void narrow(const Py_buffer *view, const char *from, Py_ssize_t from_step, uint8_t *to,
                   int to_step, int count) {
    bool swapped = is_swapped(view);
    view->itemsize == 1   ? NARROW(uint8_t)
    : view->itemsize == 2 ? NARROW(uint16_t)
    : view->itemsize == 4 ? NARROW(uint32_t)
                          : NARROW(uint64_t);
}

static bool is_packed(const Py_buffer *view) {
    return view->strides[1] == view->itemsize &&
           view->strides[0] == view->itemsize * view->shape[1];
}

/* A view of one row stands for every row. */
static void copy_block(const Py_buffer *view, Py_ssize_t first, int rows, uint8_t *to, int width) {
    Py_ssize_t row_step = view->shape[0] == 1 ? 0 : view->strides[0];
    const char *from = (const char *)view->buf + first * row_step;
    if (row_step && view->shape[1] == width && is_packed(view))
        narrow(view, from, view->itemsize, to, 1, rows * width);
    else
        for (int column = 0; column < view->shape[1]; column++)
            narrow(view, from + column * view->strides[1], row_step, to + column, width, rows);
}

static Py_ssize_t rank_all(const Game *game, KernelFunction kernel, const Py_buffer *hands,
                           const Py_buffer *boards, const Py_buffer *out) {
    int held = (int)hands->shape[1], shared = boards ? (int)boards->shape[1] : 0;
    bool in_place = !shared && hands->itemsize == 1 && is_packed(hands);
    bool direct = out->strides[0] == 2 && (uintptr_t)out->buf % 2 == 0;
    uint8_t copied[BLOCK_ROWS * 2 * MAX_CARDS];
    uint16_t strengths[BLOCK_ROWS];
    for (Py_ssize_t first = 0; first < hands->shape[0]; first += BLOCK_ROWS) {
        int rows = (int)Py_MIN(BLOCK_ROWS, hands->shape[0] - first);
        if (!in_place)
            copy_block(hands, first, rows, copied, held + shared);
        if (shared)
            copy_block(boards, first, rows, copied + held, held + shared);
        const uint8_t *ids = in_place ? (const uint8_t *)hands->buf + first * held : copied;
        char *to = (char *)out->buf + first * out->strides[0];
        int bad =
            rank_block(game, kernel, ids, held, shared, rows, direct ? (uint16_t *)to : strengths);
        if (bad >= 0)
            return first + bad;
        for (int row = 0; !direct && row < rows; row++)
            memcpy(to + row * out->strides[0], &strengths[row], 2);
    }
    return -1;
}

static Py_buffer *view_array(Views *views, PyObject *object, int flags, int dimensions) {
    Py_buffer *view = &views->views[views->count];
    if (PyErr_Occurred() || PyObject_GetBuffer(object, view, flags) < 0)
        return NULL;
    views->count++;
    bool fits = view->ndim == dimensions && view->strides && view->itemsize <= 8 &&
                count_bits((uint64_t)view->itemsize) == 1 &&
                (dimensions == 1 || view->shape[1] <= MAX_CARDS);
    return insist(fits) ? view : NULL;
}

PyObject *rank_rows(PyObject *self, PyObject *arguments) {
    const Game *game = game_of(self);
    PyObject *hand_array, *board_array, *out_array;
    if (!game || !PyArg_ParseTuple(arguments, "OOO", &hand_array, &board_array, &out_array))
        return NULL;
    Views views = {.count = 0};
    Py_buffer *hands = view_array(&views, hand_array, PyBUF_RECORDS_RO, 2);
    Py_buffer *boards =
        board_array == Py_None ? NULL : view_array(&views, board_array, PyBUF_RECORDS_RO, 2);
    Py_buffer *out = view_array(&views, out_array, PyBUF_RECORDS, 1);
    PyObject *result = NULL;
    if (out && insist(out->itemsize == 2 && out->shape[0] == hands->shape[0] &&
                      (!boards || boards->shape[0] == 1 || boards->shape[0] == out->shape[0]))) {
        KernelFunction kernel = chosen_kernel;
        PyThreadState *thread = PyEval_SaveThread();
        Py_ssize_t bad = rank_all(game, kernel, hands, boards, out);
        PyEval_RestoreThread(thread);
        result = PyLong_FromSsize_t(bad);
    }
    release_views(&views);
    return result;
}
