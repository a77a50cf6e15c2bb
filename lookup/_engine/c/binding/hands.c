/* One hand a call, from cards in their usual forms. Anything else is left to Python. */
#include "native.h"

INLINE void add_spelt(const Game *game, uint8_t id, CardSet *set, Reading *reading) {
    if (UNLIKELY(id == SPELT_JOKER))
        id = reading->next_joker++;
    if (UNLIKELY(reading->ids))
        *reading->ids++ = id;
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
    if (!PyUnicode_Check(object) || !(PyUnicode_CheckExact(object) || is_numpy(object, "numpy.")))
        return false;
    const Py_ssize_t length = text->length = PyUnicode_GET_LENGTH(object);
    text->start = PyUnicode_DATA(object);
    if (PyUnicode_IS_ASCII(object))
        return true;
    if (PyUnicode_KIND(object) != PyUnicode_2BYTE_KIND || length > LONGEST_RESPELT)
        return false;
    const Py_UCS2 *codes = PyUnicode_2BYTE_DATA(object);
    uint8_t *next = text->buffer;
    enum { FIRST_SYMBOL = 0x2660, SELECTOR = 0xFE0E };
    for (Py_ssize_t i = 0; i < length; i++) {
        const unsigned code = codes[i], symbol = code - FIRST_SYMBOL;
        *next = (uint8_t)(symbol < 8 ? (unsigned)SYMBOL_SUITS[symbol] : code < 0x80 ? code : '?');
        next += (code & ~1u) != SELECTOR || !i || (unsigned)codes[i - 1] - FIRST_SYMBOL >= 8;
    }
    text->start = text->buffer, text->length = next - text->buffer;
    next[0] = next[1] = 0;
    return true;
}

/* CPython keeps its small ints in one array, so an id can be read off its address. */
static uintptr_t small_zero, small_span;

void find_small_ints(void) {
    bool in_a_row = true;
    for (long id = 0; id < CARD_IDS; id++) {
        PyObject *number = PyLong_FromLong(id); /* never released, so the address stays its own */
        small_zero = id ? small_zero : (uintptr_t)number;
        in_a_row &= (uintptr_t)number == small_zero + (size_t)id * sizeof(PyLongObject);
    }
    /* Later jokers have bits so high that a repeat could carry out of the sum unseen. */
    small_span = in_a_row ? (FIRST_JOKER + SUITS) * sizeof(PyLongObject) : 0;
}

INLINE uint8_t id_of_item(const Game *game, PyObject *card) {
    if ((uintptr_t)card - small_zero < small_span)
        return (uint8_t)(((uintptr_t)card - small_zero) / sizeof(PyLongObject));
    if (ascii_of(card) && PyUnicode_GET_LENGTH(card) == 2)
        return spelt(game, ascii_of(card));
    if (PyLong_CheckExact(card) || is_numpy(card, "numpy.int") || is_numpy(card, "numpy.uint"))
        return id_of_int(card);
    Text text;
    if (!as_text(card, &text) || text.length < 2)
        return NOT_A_CARD;
    const uint8_t *next = text.start;
    uint8_t id = (uint8_t)read_card(game->spellings, &next);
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
            add_spelt(game, (uint8_t)read_card(game->spellings, &text), set, reading);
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
    uint8_t own[MAX_CARDS], *narrow = reading->ids ? reading->ids : own;
    for (int i = 0; i < count; i++) {
        uint64_t id = unsigned_at((const char *)view.buf + i * view.strides[0], view.itemsize);
        narrow[i] = id < CARD_IDS ? (uint8_t)id : NOT_A_CARD;
    }
    *set = set_of_ids(game, narrow, count, &reading->clash);
    PyBuffer_Release(&view);
    return count;
}

/* Runs no Python code, so a list that is held cannot change under it. */
INLINE int read_sequence(const Game *game, PyObject *cards, CardSet *set, Reading *reading) {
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

PyObject *card_ids(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    uint8_t ids[MAX_CARDS];
    Reading reading = {0, FIRST_JOKER, ids, 0};
    CardSet cards;
    const Game *game = game_of(self);
    if (!game || !require(count == 1))
        return NULL;
    count = read_group(game, arguments[0], &cards, &reading);
    return count == UNREAD ? Py_NewRef(Py_None) : PyBytes_FromStringAndSize((char *)ids, count);
}

/* The usual case: a list or tuple of small ints, or of cards in two letters. A repeated card
 * makes the sum of the bits differ from their union; any other fault makes the product 0. */
INLINE CardSet read_items(const Game *game, PyObject **items, Py_ssize_t count, uint64_t *sum) {
    CardSet set = NO_CARDS;
    bool texts = count && PyUnicode_CheckExact(items[0]);
#define ADD_EACH(is_plain, id)                                                                     \
    for (Py_ssize_t i = 0; i < count; i++) {                                                       \
        if (UNLIKELY(!(is_plain)))                                                                 \
            return (CardSet){0, 0};                                                                \
        *sum += game->bits[id];                                                                    \
        set.mask |= game->bits[id];                                                                \
        set.product *= game->primes[id];                                                           \
    }
    if (texts)
        ADD_EACH(ascii_of(items[i]) && PyUnicode_GET_LENGTH(items[i]) == 2,
                 spelt(game, ascii_of(items[i])))
    else
        ADD_EACH((uintptr_t)items[i] - small_zero < small_span,
                 ((uintptr_t)items[i] - small_zero) / sizeof(PyLongObject))
    return set;
}

INLINE CardSet read_held(const Game *game, PyObject *cards, Py_ssize_t *count, uint64_t *sum) {
    if (UNLIKELY((*count = Py_SIZE(cards)) > MAX_CARDS))
        return (CardSet){0, 0};
    /* A constant size lets the compiler unroll the loops. */
    PyObject **items = PySequence_Fast_ITEMS(cards);
    return *count == MAX_CARDS ? read_items(game, items, MAX_CARDS, sum)
                               : read_items(game, items, *count, sum);
}

INLINE CardSet read_plain(const Game *game, PyObject *cards, Py_ssize_t *count, uint64_t *sum) {
    CardSet set;
    if (UNLIKELY(!is_sequence(cards)))
        return (CardSet){0, 0};
    WHILE_HELD(cards, set = read_held(game, cards, count, sum));
    return set;
}

Py_NO_INLINE static PyObject *evaluate_any(Ranker *ranker, PyObject *const *arguments,
                                           Py_ssize_t positional, PyObject *keywords) {
    const Game *game = &ranker->game;
    CardSet hand, board;
    if (IS_SET(ranker->loaded) && read_hand(game, arguments, positional, keywords, &hand, &board))
        return PyLong_FromLong((long)rank(game, &game->high, hand, board));
    return fall_back(ranker, 0, arguments, positional, keywords);
}

INLINE PyObject *evaluate_plain(Ranker *ranker, PyObject *const *arguments, const bool has_board) {
    const Game *game = &ranker->game;
    uint64_t sum = 0;
    Py_ssize_t held = 0, shared = 0;
    CardSet hand = read_plain(game, arguments[0], &held, &sum);
    CardSet board = has_board ? read_plain(game, arguments[1], &shared, &sum) : NO_CARDS;
    if (UNLIKELY(!hand.product || !board.product || sum != (hand.mask | board.mask) ||
                 !(game->sizes[held] >> shared & 1)))
        return evaluate_any(ranker, arguments, 1 + has_board, NULL);
    return PyLong_FromLong((long)rank(game, &game->high, hand, board));
}

/* Apart, so that a call with no board has the registers to itself. */
Py_NO_INLINE static PyObject *evaluate_with_board(Ranker *ranker, PyObject *const *arguments) {
    return evaluate_plain(ranker, arguments, true);
}

PyObject *evaluate(PyObject *self, PyObject *const *arguments, Py_ssize_t positional,
                   PyObject *keywords) {
    Ranker *ranker = (Ranker *)self;
    if (UNLIKELY(!IS_SET(ranker->loaded) || keywords || positional < 1 || positional > 2))
        return evaluate_any(ranker, arguments, positional, keywords);
    return positional == 1 ? evaluate_plain(ranker, arguments, false)
                           : evaluate_with_board(ranker, arguments);
}

/* One at a time: a vector's load would wait for the caller's stores. A repeat shows as it does in
 * `read_items`, so the last jokers go by way of Python. */
INLINE CardSet read_ids(const Game *game, const int64_t *ids, const int64_t count) {
    CardSet set = NO_CARDS;
    uint64_t sum = 0;
    for (int64_t i = 0; i < count; i++) {
        if (UNLIKELY((uint64_t)ids[i] >= FIRST_JOKER + SUITS))
            return (CardSet){0, 0};
        sum += game->bits[ids[i]];
        set = joined(set, (CardSet){game->bits[ids[i]], game->primes[ids[i]]});
    }
    return (CardSet){set.mask, sum == set.mask ? set.product : 0};
}

Py_NO_INLINE static int64_t rank_any_ids(const Game *game, const int64_t *ids, int64_t held,
                                         int64_t shared) {
    const CardSet hand = read_ids(game, ids, held), board = read_ids(game, ids + held, shared);
    return are_apart(hand, board) ? rank(game, &game->high, hand, board) : 0;
}

/* For compiled callers, who hold no GIL. */
static int64_t rank_ids(const Game *game, const int64_t *ids, int64_t held, int64_t shared) {
    if (UNLIKELY(held > MAX_CARDS || shared > MAX_CARDS || !(game->sizes[held] >> shared & 1)))
        return 0;
    if (held + shared != MAX_CARDS || game->choice != ONE_PROBE || game->many_flushes)
        return rank_any_ids(game, ids, held, shared);
    const CardSet all = read_ids(game, ids, MAX_CARDS);
    return all.product ? rank_one_probe(game, &game->high, all) : 0;
}

PyObject *addresses(PyObject *self, PyObject *Py_UNUSED(arguments)) {
    const Game *game = game_of(self);
    return game ? Py_BuildValue("nn", (Py_ssize_t)(uintptr_t)rank_ids, (Py_ssize_t)game) : NULL;
}
