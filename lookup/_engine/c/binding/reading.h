/* Reading the cards of a call. */
#ifndef HANDRANK_READING_H
#define HANDRANK_READING_H

#include "native.h"

enum { UNREAD = -1 };

/* Groups of cards out of one deck. */
typedef struct {
    uint64_t seen, clash;
    uint8_t next_joker;
} Reading;
#define NEW_READING ((Reading){0, 0, FIRST_JOKER})

INLINE const uint8_t *ascii_of(PyObject *object) {
    const PyASCIIObject *text = (const PyASCIIObject *)object;
    bool plain = PyUnicode_CheckExact(object) && text->state.compact && text->state.ascii;
    return plain ? (const uint8_t *)(text + 1) : NULL;
}

INLINE bool is_sequence(PyObject *cards) {
    return PyList_CheckExact(cards) || PyTuple_CheckExact(cards);
}

INLINE bool allows(const Game *game, int held, int shared) {
    return held != UNREAD && shared != UNREAD && game->sizes[held] >> shared & 1;
}

/* Signed or not, an item that is no id is too large as an unsigned number. */
INLINE uint64_t unsigned_at(const char *address, Py_ssize_t size) {
    uint16_t two;
    uint32_t four;
    uint64_t eight;
    return size == 1   ? (uint8_t)*address
           : size == 2 ? (memcpy(&two, address, 2), two)
           : size == 4 ? (memcpy(&four, address, 4), four)
                       : (memcpy(&eight, address, 8), eight);
}

/* The number of cards, up to MAX_CARDS, if all are good and new; else UNREAD. */
INTERNAL int read_group(const Game *, PyObject *cards, CardSet *, Reading *);

/* The arguments `cards` and `board=()`, if they make a hand of the game. */
INLINE bool read_hand(const Game *game, PyObject *const *arguments, Py_ssize_t positional,
                      PyObject *keywords, CardSet *hand, CardSet *board) {
    Py_ssize_t given = !keywords                                               ? positional
                       : positional == 1 && is_only_keyword(keywords, "board") ? 2
                                                                               : 0;
    if (given != 1 && given != 2)
        return false;
    Reading reading = NEW_READING;
    int held = read_group(game, arguments[0], hand, &reading);
    *board = NO_CARDS;
    return allows(game, held, given == 2 ? read_group(game, arguments[1], board, &reading) : 0);
}

#endif
