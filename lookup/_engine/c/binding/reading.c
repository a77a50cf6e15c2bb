/* Cards in their usual forms. Whatever is unusual or wrong is left to the parser. */
#include "reading.h"

enum { NOT_A_CARD = 255 };

INLINE void add_spelt(const Game *game, uint8_t id, CardSet *set, Reading *reading) {
    if (UNLIKELY(id == SPELT_JOKER))
        id = reading->next_joker++;
    add_card(game, id, set, &reading->clash);
}

/* NumPy's own types, and no subclass, which might hide items or run Python code. */
static bool is_numpy(PyObject *object, const char *start) {
    return !(Py_TYPE(object)->tp_flags & Py_TPFLAGS_HEAPTYPE) &&
           !strncmp(Py_TYPE(object)->tp_name, start, strlen(start));
}

static uint8_t id_of_int(PyObject *number) {
    int overflow;
    long value = PyLong_AsLongAndOverflow(number, &overflow);
    if (value == -1)
        PyErr_Clear();
    return 0 <= value && value < CARD_IDS ? (uint8_t)value : NOT_A_CARD;
}

/* Text in ASCII, ended by a NUL. Short text with suit symbols is respelt in the buffer. */
enum { LONGEST_RESPELT = 64 };
typedef struct {
    const uint8_t *start;
    Py_ssize_t length;
    uint8_t buffer[LONGEST_RESPELT + 2];
} Text;

INLINE bool as_text(PyObject *object, Text *text) {
    if (!PyUnicode_CheckExact(object) &&
        !(PyUnicode_Check(object) && is_numpy(object, "numpy.str")))
        return false;
    const Py_ssize_t length = text->length = PyUnicode_GET_LENGTH(object);
    text->start = PyUnicode_DATA(object);
    if (PyUnicode_IS_ASCII(object))
        return true;
    if (PyUnicode_KIND(object) != PyUnicode_2BYTE_KIND || length > LONGEST_RESPELT)
        return false;
    const Py_UCS2 *codes = PyUnicode_2BYTE_DATA(object);
    uint8_t *next = text->buffer;
    for (Py_ssize_t i = 0; i < length; i++) {
        *next = letter_of(codes[i]);
        next +=
            *next != NO_LETTER || !i || codes[i - 1] < FIRST_SYMBOL || codes[i - 1] >= VARIATION;
    }
    text->start = text->buffer, text->length = next - text->buffer;
    next[0] = next[1] = 0;
    return true;
}

INLINE uint8_t id_of_item(const Game *game, PyObject *card) {
    if (ascii_of(card) && PyUnicode_GET_LENGTH(card) == 2)
        return spelt(game, ascii_of(card));
    if (PyLong_CheckExact(card))
        return id_of_int(card);
    Text text;
    if (!as_text(card, &text))
        return is_numpy(card, "numpy.int") || is_numpy(card, "numpy.uint") ? id_of_int(card)
                                                                           : NOT_A_CARD;
    if (text.length < 2)
        return NOT_A_CARD;
    const uint8_t *next = text.start;
    uint8_t id = read_card(game, &next);
    return next - text.start == text.length ? id : NOT_A_CARD;
}

static int read_text(const Game *game, const uint8_t *text, Py_ssize_t length, CardSet *set,
                     Reading *reading) {
    int count = 0;
    for (const uint8_t *end = text + length; text < end;) {
        if (game->separators[*text])
            text++;
        else if (++count > MAX_CARDS)
            return UNREAD;
        else
            add_spelt(game, read_card(game, &text), set, reading);
    }
    return count;
}

static int read_array(const Game *game, PyObject *cards, CardSet *set, Reading *reading) {
    Py_buffer view;
    if (PyObject_GetBuffer(cards, &view, PyBUF_RECORDS_RO) < 0) {
        PyErr_Clear();
        return UNREAD;
    }
    bool ids = view.ndim == 1 && view.shape[0] <= MAX_CARDS && view.format[0] && !view.format[1] &&
               memchr("bBhHiIlLqQ", view.format[0], 10);
    int count = ids ? (int)view.shape[0] : UNREAD;
    for (int i = 0; i < count; i++) {
        uint64_t id = unsigned_at((const char *)view.buf + i * view.strides[0], view.itemsize);
        add_card(game, id < CARD_IDS ? (uint8_t)id : NOT_A_CARD, set, &reading->clash);
    }
    PyBuffer_Release(&view);
    return count;
}

/* Runs no Python code, so a list that is held cannot change under it. */
static int read_sequence(const Game *game, PyObject *cards, CardSet *set, Reading *reading) {
    Py_ssize_t count = Py_SIZE(cards);
    if (count > MAX_CARDS)
        return UNREAD;
    PyObject **items = PySequence_Fast_ITEMS(cards);
    CardSet own = *set; /* copies, which can stay in registers */
    Reading so_far = *reading;
    for (Py_ssize_t i = 0; i < count; i++)
        add_spelt(game, id_of_item(game, items[i]), &own, &so_far);
    *set = own, *reading = so_far;
    return (int)count;
}

int read_group(const Game *game, PyObject *cards, CardSet *set, Reading *reading) {
    Text text;
    int count = UNREAD;
    *set = NO_CARDS;
    if (is_sequence(cards))
        WHILE_HELD(cards, count = read_sequence(game, cards, set, reading));
    else if (as_text(cards, &text))
        count = read_text(game, text.start, text.length, set, reading);
    else if (is_numpy(cards, "numpy.ndarray") || PyBytes_CheckExact(cards) ||
             PyByteArray_CheckExact(cards) || !strcmp(Py_TYPE(cards)->tp_name, "array.array"))
        count = read_array(game, cards, set, reading);
    else if (PyAnySet_CheckExact(cards) && PySet_Size(cards) <= MAX_CARDS) {
        PyObject *items = PySequence_Tuple(cards);
        count = items ? read_sequence(game, items, set, reading) : (PyErr_Clear(), UNREAD);
        Py_XDECREF(items);
    }
    reading->clash |= reading->seen & set->mask;
    reading->seen |= set->mask;
    return reading->clash || !set->product ? UNREAD : count;
}
