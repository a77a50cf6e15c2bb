/* Reading one group of cards, in any of its usual forms. See card_reading.h. */
#include "native.h"

uintptr_t address_of_zero, span_of_small_ids;

/* The ints are never released, so that each address stays theirs. */
void find_small_ints(void) {
    address_of_zero = (uintptr_t)PyLong_FromLong(0);
    for (long id = 1; id < SUMMABLE_IDS; id++)
        if ((uintptr_t)PyLong_FromLong(id) != address_of_zero + (size_t)id * sizeof(PyLongObject))
            return;
    span_of_small_ids = SUMMABLE_IDS * sizeof(PyLongObject);
}

/* This accepts NumPy's own types, and no subclass, which might hide items or run Python code. */
static bool is_numpy(PyObject *object, const char *start_of_name) {
    const PyTypeObject *type = Py_TYPE(object);
    return !(type->tp_flags & Py_TPFLAGS_HEAPTYPE) &&
           strncmp(type->tp_name, start_of_name, strlen(start_of_name)) == 0;
}

/* ---- Text ---- */

/* Text in ASCII, ended by a NUL. Short text with suit symbols is respelt in the buffer. */
enum { LONGEST_RESPELT = 64 };
typedef struct {
    const uint8_t *start;
    Py_ssize_t length;
    uint8_t buffer[LONGEST_RESPELT + 2];
} Text;

enum { FIRST_SUIT_SYMBOL = 0x2660, SUIT_SYMBOLS = 8, TEXT_STYLE = 0xFE0E, EMOJI_STYLE = 0xFE0F };

INLINE bool is_suit_symbol(unsigned code) { return code - FIRST_SUIT_SYMBOL < SUIT_SYMBOLS; }

/* Writes each suit's symbol as its letter, and drops a mark of style that follows one. Any other
 * character beyond ASCII becomes a question mark, which is no card. */
INLINE void respell(const Py_UCS2 *codes, Py_ssize_t length, Text *text) {
    uint8_t *next = text->buffer;
    for (Py_ssize_t i = 0; i < length; i++) {
        const unsigned code = codes[i];
        const bool is_style = code == TEXT_STYLE || code == EMOJI_STYLE;
        if (code < 0x80)
            *next++ = (uint8_t)code;
        else if (is_suit_symbol(code))
            *next++ = (uint8_t)SYMBOL_SUITS[code - FIRST_SUIT_SYMBOL];
        else if (!(is_style && i > 0 && is_suit_symbol(codes[i - 1])))
            *next++ = '?';
    }
    /* `read_card` may look at two bytes past the last. */
    next[0] = 0;
    next[1] = 0;
    text->start = text->buffer;
    text->length = next - text->buffer;
}

/* Says whether the object is text that can be read here. */
INLINE bool as_text(PyObject *object, Text *text) {
    if (!PyUnicode_Check(object))
        return false;
    if (!PyUnicode_CheckExact(object) && !is_numpy(object, "numpy."))
        return false;

    const Py_ssize_t length = PyUnicode_GET_LENGTH(object);
    if (PyUnicode_IS_ASCII(object)) {
        text->start = PyUnicode_DATA(object);
        text->length = length;
        return true;
    }
    if (PyUnicode_KIND(object) != PyUnicode_2BYTE_KIND || length > LONGEST_RESPELT)
        return false;
    respell(PyUnicode_2BYTE_DATA(object), length, text);
    return true;
}

/* ---- One card ---- */

bool set_spellings(uint8_t table[SPELLING_PAIRS], PyObject *spellings) {
    memset(table, NOT_A_CARD, SPELLING_PAIRS);
    Py_ssize_t position = 0;
    PyObject *text, *id;
    while (PyDict_Next(spellings, &position, &text, &id))
        if (is_two_letters(text))
            table[two_bytes(ascii_of(text))] = (uint8_t)PyLong_AsLong(id);
    return !PyErr_Occurred();
}

uint8_t id_of_integer(PyObject *number) {
    int overflow;
    const long value = PyLong_AsLongAndOverflow(number, &overflow);
    if (value == -1)
        PyErr_Clear();
    return 0 <= value && value < CARD_IDS ? (uint8_t)value : NOT_A_CARD;
}

INLINE uint8_t id_of_item(const Game *game, PyObject *card) {
    if (is_small_id(card))
        return (uint8_t)small_id_of(card);
    if (is_two_letters(card))
        return spelt(game, ascii_of(card));
    if (PyLong_CheckExact(card) || is_numpy(card, "numpy.int") || is_numpy(card, "numpy.uint"))
        return id_of_integer(card);

    Text text;
    if (!as_text(card, &text) || text.length < 2)
        return NOT_A_CARD;
    const uint8_t *next = text.start;
    const uint8_t id = (uint8_t)read_card(game->spellings, &next);
    return next - text.start == text.length ? id : NOT_A_CARD;
}

INLINE void take_card(const Game *game, uint8_t id, CardSet *set, Reading *reading) {
    if (UNLIKELY(id == SPELT_JOKER))
        id = reading->next_joker++;
    if (UNLIKELY(reading->ids))
        *reading->ids++ = id;
    add_card(game, id, set, &reading->clash);
}

/* ---- A group. Each of these returns the number of cards, or UNREAD. ---- */

static int read_text(const Game *game, const Text *text, CardSet *set, Reading *reading) {
    const uint8_t *next = text->start;
    const uint8_t *end = next + text->length;
    int count = 0;
    while (next < end) {
        if (game->separators[*next]) {
            next++;
            continue;
        }
        if (count == MAX_CARDS)
            return UNREAD;
        take_card(game, (uint8_t)read_card(game->spellings, &next), set, reading);
        count++;
    }
    return count;
}

static bool is_plain_array(PyObject *cards) {
    return is_numpy(cards, "numpy.ndarray") || PyBytes_CheckExact(cards) ||
           PyByteArray_CheckExact(cards) || strcmp(Py_TYPE(cards)->tp_name, "array.array") == 0;
}

/* A format of one letter is in this machine's byte order. */
static bool holds_native_integers(const Py_buffer *view) {
    static const char letters[] = "bBhHiIlLqQ";
    const char *format = view->format;
    return format[0] && !format[1] && memchr(letters, format[0], sizeof letters);
}

static int read_array(const Game *game, PyObject *cards, CardSet *set, Reading *reading) {
    Py_buffer view;
    if (PyObject_GetBuffer(cards, &view, PyBUF_RECORDS_RO) < 0) {
        PyErr_Clear();
        return UNREAD;
    }
    int count = UNREAD;
    if (view.ndim == 1 && view.shape[0] <= MAX_CARDS && holds_native_integers(&view))
        count = (int)view.shape[0];

    uint8_t unwanted_ids[MAX_CARDS];
    uint8_t *ids = reading->ids ? reading->ids : unwanted_ids;
    for (int i = 0; i < count; i++) {
        const char *item = (const char *)view.buf + i * view.strides[0];
        const uint64_t id = unsigned_at(item, view.itemsize);
        ids[i] = id < CARD_IDS ? (uint8_t)id : NOT_A_CARD;
    }
    *set = set_of_ids(game, ids, count, &reading->clash);
    PyBuffer_Release(&view);
    return count;
}

/* This runs no Python code, so a list that is held cannot change under it. */
INLINE int read_sequence(const Game *game, PyObject *cards, CardSet *set, Reading *reading) {
    const Py_ssize_t count = Py_SIZE(cards);
    if (count > MAX_CARDS)
        return UNREAD;
    PyObject **items = PySequence_Fast_ITEMS(cards);

    /* The loop works on copies, which can stay in registers. */
    CardSet set_so_far = *set;
    Reading reading_so_far = *reading;
    for (Py_ssize_t i = 0; i < count; i++)
        take_card(game, id_of_item(game, items[i]), &set_so_far, &reading_so_far);
    *set = set_so_far;
    *reading = reading_so_far;
    return (int)count;
}

static int read_python_set(const Game *game, PyObject *cards, CardSet *set, Reading *reading) {
    if (PySet_Size(cards) > MAX_CARDS)
        return UNREAD;
    PyObject *items = PySequence_Tuple(cards);
    if (!items) {
        PyErr_Clear();
        return UNREAD;
    }
    const int count = read_sequence(game, items, set, reading);
    Py_DECREF(items);
    return count;
}

int read_group(const Game *game, PyObject *cards, CardSet *set, Reading *reading) {
    Text text;
    int count = UNREAD;
    *set = NO_CARDS;
    if (is_sequence(cards))
        WHILE_HELD(cards, count = read_sequence(game, cards, set, reading));
    else if (as_text(cards, &text))
        count = read_text(game, &text, set, reading);
    else if (is_plain_array(cards))
        count = read_array(game, cards, set, reading);
    else if (PyAnySet_CheckExact(cards))
        count = read_python_set(game, cards, set, reading);

    reading->clash |= reading->seen & set->mask;
    reading->seen |= set->mask;
    /* Anything that is not a card has made the product 0. */
    return reading->clash || !set->product ? UNREAD : count;
}

PyObject *card_ids(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    const Game *game = loaded_game(self);
    if (!game || !require(count == 1))
        return NULL;

    uint8_t ids[MAX_CARDS];
    Reading reading = NEW_READING;
    reading.ids = ids;
    CardSet cards;
    const int size = read_group(game, arguments[0], &cards, &reading);
    if (size == UNREAD)
        Py_RETURN_NONE;
    return PyBytes_FromStringAndSize((char *)ids, size);
}
