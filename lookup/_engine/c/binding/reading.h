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

/* The number of cards, up to MAX_CARDS, if all are good and new; else UNREAD. */
INTERNAL int read_group(const Game *, PyObject *cards, Fold *, Reading *);

#endif
