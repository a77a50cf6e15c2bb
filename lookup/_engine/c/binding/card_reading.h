/* Reading cards in their usual forms: text, lists, tuples, sets and arrays of ids.
 *
 * Nothing here raises an error. Cards that are unusual or wrong are UNREAD, and the caller leaves
 * them to Python's parser, which knows every form and words every complaint. */
#pragma once

#include "rankers.h"

enum { UNREAD = -1 };

/* The state of reading several groups of cards out of one deck. The two masks are kept apart,
 * since the compiler would load neighbours as one vector, which must wait for both stores. */
typedef struct {
    uint64_t seen;
    uint8_t next_joker; /* A written joker takes this id. */
    uint8_t *ids;       /* Unless this is NULL, each id is written to it in turn. */
    uint64_t clash;     /* This is not 0 once a card has come twice. */
} Reading;
#define NEW_READING ((Reading){.next_joker = FIRST_JOKER})

/* The number of cards, up to MAX_CARDS, if all are good and new; or else UNREAD. */
INTERNAL int read_group(const Game *, PyObject *cards, CardSet *, Reading *);

/* Fills a table of ids by two bytes of text, from a dict that has two letters for each key. */
INTERNAL bool set_spellings(uint8_t table[SPELLING_PAIRS], PyObject *spellings);

/* An integer as an id, or else NOT_A_CARD. */
INTERNAL uint8_t id_of_integer(PyObject *number);

/* The bytes of a plain `str` in ASCII, or NULL for any other object. */
INLINE const uint8_t *ascii_of(PyObject *object) {
    const PyASCIIObject *text = (const PyASCIIObject *)object;
    const bool is_plain = PyUnicode_CheckExact(object) && text->state.compact && text->state.ascii;
    return is_plain ? (const uint8_t *)(text + 1) : NULL;
}

INLINE bool is_two_letters(PyObject *object) {
    return ascii_of(object) && PyUnicode_GET_LENGTH(object) == 2;
}

INLINE bool is_sequence(PyObject *cards) {
    return PyList_CheckExact(cards) || PyTuple_CheckExact(cards);
}

/* CPython keeps its small ints in one array, so a card's id can be read off its address, with no
 * look at the object. Where they do not lie in a row, the span is 0, and no object passes. */
INTERNAL extern uintptr_t address_of_zero, span_of_small_ids;
INTERNAL void find_small_ints(void);

/* Readers that add up the bits of cards only take ids below this. The later jokers have bits so
 * high that a repeat could carry out of the sum unseen. */
enum { SUMMABLE_IDS = FIRST_JOKER + SUITS };

INLINE bool is_small_id(PyObject *object) {
    return (uintptr_t)object - address_of_zero < span_of_small_ids;
}

INLINE size_t small_id_of(PyObject *object) {
    return ((uintptr_t)object - address_of_zero) / sizeof(PyLongObject);
}

/* An item of 1, 2, 4 or 8 bytes, which may be unaligned. Signed or not, an item that is no id is
 * too large as an unsigned number. */
INLINE uint64_t unsigned_at(const char *address, Py_ssize_t size) {
    if (size == 1)
        return (uint8_t)*address;
    if (size == 2) {
        uint16_t item;
        memcpy(&item, address, sizeof item);
        return item;
    }
    if (size == 4) {
        uint32_t item;
        memcpy(&item, address, sizeof item);
        return item;
    }
    uint64_t item;
    memcpy(&item, address, sizeof item);
    return item;
}

/* The arguments of a usual call: cards or players, and perhaps a board, which may be named. */
typedef struct {
    PyObject *cards; /* This is NULL if the call has any other arguments. */
    PyObject *board; /* This is NULL if there is none. */
} UsualCall;

INLINE UsualCall usual_call(PyObject *const *arguments, Py_ssize_t positional, PyObject *keywords) {
    if (!keywords && positional == 1)
        return (UsualCall){arguments[0], NULL};
    if (!keywords && positional == 2)
        return (UsualCall){arguments[0], arguments[1]};
    if (keywords && positional == 1 && is_only_keyword(keywords, "board"))
        return (UsualCall){arguments[0], arguments[1]};
    return (UsualCall){NULL, NULL};
}

/* Reads the arguments `cards` and `board=()`, and says whether they make a hand of the game. */
INLINE bool read_hand(const Game *game, PyObject *const *arguments, Py_ssize_t positional,
                      PyObject *keywords, CardSet *hand, CardSet *board) {
    const UsualCall call = usual_call(arguments, positional, keywords);
    if (!call.cards)
        return false;
    Reading reading = NEW_READING;
    const int held = read_group(game, call.cards, hand, &reading);
    *board = NO_CARDS;
    const int board_size = call.board ? read_group(game, call.board, board, &reading) : 0;
    return allows(game, held, board_size);
}
