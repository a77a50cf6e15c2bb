/* One hand a call. Whatever is unusual or wrong goes to the owner's Python parser. */
#include "native.h"

enum { NOT_A_CARD = 255, UNREAD = -1 };

typedef struct {
    uint64_t clash;
    uint8_t next_joker;
} Reading;

INLINE void add_spelt(const Game *game, uint8_t id, Fold *fold, Reading *reading) {
    if (UNLIKELY(id == SPELT_JOKER))
        id = reading->next_joker++;
    fold_card(game, id, fold, &reading->clash);
}

INLINE uint8_t id_of_int(PyObject *number) {
#if PY_VERSION_HEX >= 0x030C0000
    if (!PyUnstable_Long_IsCompact((PyLongObject *)number))
        return NOT_A_CARD;
    size_t value = (size_t)PyUnstable_Long_CompactValue((PyLongObject *)number);
#else
    size_t digits = (size_t)Py_SIZE(number); /* negative for a negative number */
    if (digits > 1)
        return NOT_A_CARD;
    size_t value = digits * ((PyLongObject *)number)->ob_digit[0];
#endif
    return value < CARD_IDS ? (uint8_t)value : NOT_A_CARD;
}

INLINE const uint8_t *ascii_of(PyObject *object) {
    bool plain = PyUnicode_CheckExact(object) && PyUnicode_IS_COMPACT_ASCII(object);
    return plain ? (const uint8_t *)((PyASCIIObject *)object + 1) : NULL;
}

INLINE uint8_t id_of_text(const Game *game, PyObject *card) {
    const uint8_t *start = ascii_of(card), *text = start;
    if (!start || PyUnicode_GET_LENGTH(card) < 2)
        return NOT_A_CARD;
    uint8_t id = read_card(game, &text);
    return text - start == PyUnicode_GET_LENGTH(card) ? id : NOT_A_CARD;
}

static int fold_text(const Game *game, PyObject *cards, Fold *fold, Reading *reading) {
    const uint8_t *text = ascii_of(cards);
    if (!text)
        return UNREAD;
    int count = 0;
    for (const uint8_t *end = text + PyUnicode_GET_LENGTH(cards); text < end;) {
        if (game->separators[*text])
            text++;
        else if (++count > MOST_CARDS)
            return UNREAD;
        else
            add_spelt(game, read_card(game, &text), fold, reading);
    }
    return count;
}

/* Runs no Python code, so a list cannot change under it. Returns the number of cards. */
INLINE int fold_cards(const Game *game, PyObject *cards, Fold *fold, Reading *reading) {
    PyObject **items;
    if (PyList_CheckExact(cards))
        items = ((PyListObject *)cards)->ob_item;
    else if (PyTuple_CheckExact(cards))
        items = ((PyTupleObject *)cards)->ob_item;
    else {
        /* Copies, so that the usual path keeps its own in registers. */
        Fold text_fold = NO_CARDS;
        Reading text_reading = *reading;
        int count = fold_text(game, cards, &text_fold, &text_reading);
        *fold = text_fold;
        *reading = text_reading;
        return count;
    }
    Py_ssize_t count = Py_SIZE(cards);
    if (count > MOST_CARDS)
        return UNREAD;
    for (Py_ssize_t i = 0; i < count; i++) {
        if (PyLong_CheckExact(items[i]))
            fold_card(game, id_of_int(items[i]), fold, &reading->clash);
        else
            add_spelt(game, id_of_text(game, items[i]), fold, reading);
    }
    return (int)count;
}

static bool names_only_the_board(Py_ssize_t positional, PyObject *keywords) {
    if (positional != 1 || PyTuple_GET_SIZE(keywords) != 1)
        return false;
    return PyUnicode_CompareWithASCIIString(PyTuple_GET_ITEM(keywords, 0), "board") == 0;
}

static PyObject *ask_owner(Ranker *ranker, PyObject *const *arguments, Py_ssize_t positional,
                           PyObject *keywords) {
    if (!insist(ranker->owner != NULL))
        return NULL;
    PyObject *method = PyObject_GetAttrString(ranker->owner, "_evaluate_slowly");
    PyObject *result =
        method ? PyObject_Vectorcall(method, arguments, (size_t)positional, keywords) : NULL;
    Py_XDECREF(method);
    return result;
}

PyObject *evaluate(PyObject *self, PyObject *const *arguments, Py_ssize_t positional,
                   PyObject *keywords) {
    Ranker *ranker = (Ranker *)self;
    const Game *game = &ranker->game;
    Py_ssize_t given = !keywords ? positional : names_only_the_board(positional, keywords) ? 2 : 0;
    if (ranker->loaded && (given == 1 || given == 2)) {
        Reading reading = {0, FIRST_JOKER};
        Fold hand = NO_CARDS, board = NO_CARDS;
        int held = fold_cards(game, arguments[0], &hand, &reading);
        int shared = given == 2 ? fold_cards(game, arguments[1], &board, &reading) : 0;
        if (held != UNREAD && shared != UNREAD && game->sizes[held] >> shared & 1 &&
            !(reading.clash | (hand.mask & board.mask)) && hand.product && board.product)
            return PyLong_FromLong((long)rank(game, &game->high, hand, board));
    }
    return ask_owner(ranker, arguments, positional, keywords);
}
