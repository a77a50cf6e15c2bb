/* One hand a call. Whatever is unusual or wrong goes to the fallback. */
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

static uint8_t id_of_int(PyObject *number) {
    int overflow;
    long value = PyLong_AsLongAndOverflow(number, &overflow);
    return 0 <= value && value < CARD_IDS ? (uint8_t)value : NOT_A_CARD;
}

INLINE const uint8_t *ascii_of(PyObject *object) {
    const PyASCIIObject *text = (const PyASCIIObject *)object;
    bool plain = PyUnicode_CheckExact(object) && text->state.compact && text->state.ascii;
    return plain ? (const uint8_t *)(text + 1) : NULL;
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
        else if (++count > MAX_CARDS)
            return UNREAD;
        else
            add_spelt(game, read_card(game, &text), fold, reading);
    }
    return count;
}

INLINE bool is_sequence(PyObject *cards) {
    return PyList_CheckExact(cards) || PyTuple_CheckExact(cards);
}

/* Runs no Python code, so a list cannot change under it. Returns the number of cards. */
static int fold_cards(const Game *game, PyObject *cards, Fold *fold, Reading *reading) {
    if (!is_sequence(cards))
        return fold_text(game, cards, fold, reading);
    Py_ssize_t count = Py_SIZE(cards);
    if (count > MAX_CARDS)
        return UNREAD;
    for (Py_ssize_t i = 0; i < count; i++) {
        PyObject *card = PySequence_Fast_GET_ITEM(cards, i);
        uint8_t id = PyLong_CheckExact(card) ? id_of_int(card) : id_of_text(game, card);
        add_spelt(game, id, fold, reading);
    }
    return (int)count;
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
    small_span = in_a_row ? CARD_IDS * sizeof(PyLongObject) : 0;
}

/* The usual case: a list or tuple of small ints, or of cards in two letters. A repeated card
 * makes the sum of the bits differ from their union; any other fault makes the product 0. */
INLINE Fold fold_items(const Game *game, PyObject **items, Py_ssize_t count, uint64_t *sum) {
    Fold fold = NO_CARDS;
    bool texts = count && PyUnicode_CheckExact(items[0]);
#define FOLD_EACH(is_plain, id)                                                                    \
    for (Py_ssize_t i = 0; i < count; i++) {                                                       \
        if (UNLIKELY(!(is_plain)))                                                                 \
            return (Fold){0, 0};                                                                   \
        *sum += game->bits[id];                                                                    \
        fold.mask |= game->bits[id];                                                               \
        fold.product *= game->primes[id];                                                          \
    }
    if (texts)
        FOLD_EACH(ascii_of(items[i]) && PyUnicode_GET_LENGTH(items[i]) == 2,
                  spelt(game, ascii_of(items[i])))
    else
        FOLD_EACH((uintptr_t)items[i] - small_zero < small_span,
                  ((uintptr_t)items[i] - small_zero) / sizeof(PyLongObject))
    return fold;
}

INLINE Fold fold_plain(const Game *game, PyObject *cards, uint64_t *sum) {
    if (UNLIKELY(!is_sequence(cards) || Py_SIZE(cards) > MAX_CARDS))
        return (Fold){0, 0};
    /* A constant size lets the compiler unroll the loops. */
    PyObject **items = PySequence_Fast_ITEMS(cards);
    return Py_SIZE(cards) == MAX_CARDS ? fold_items(game, items, MAX_CARDS, sum)
                                       : fold_items(game, items, Py_SIZE(cards), sum);
}

static bool names_only_the_board(Py_ssize_t positional, PyObject *keywords) {
    if (positional != 1 || PyTuple_GET_SIZE(keywords) != 1)
        return false;
    return PyUnicode_CompareWithASCIIString(PyTuple_GET_ITEM(keywords, 0), "board") == 0;
}

Py_NO_INLINE static PyObject *evaluate_any(Ranker *ranker, PyObject *const *arguments,
                                           Py_ssize_t positional, PyObject *keywords) {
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
    if (!insist(ranker->fallback != NULL))
        return NULL;
    return PyObject_Vectorcall(ranker->fallback, arguments, (size_t)positional, keywords);
}

INLINE PyObject *evaluate_plain(Ranker *ranker, PyObject *const *arguments, const bool has_board) {
    const Game *game = &ranker->game;
    uint64_t sum = 0;
    Fold hand = fold_plain(game, arguments[0], &sum);
    Fold board = has_board ? fold_plain(game, arguments[1], &sum) : NO_CARDS;
    if (UNLIKELY(
            !hand.product || !board.product || sum != (hand.mask | board.mask) ||
            !(game->sizes[Py_SIZE(arguments[0])] >> (has_board ? Py_SIZE(arguments[1]) : 0) & 1)))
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
    if (UNLIKELY(!ranker->loaded || keywords || positional < 1 || positional > 2))
        return evaluate_any(ranker, arguments, positional, keywords);
    return positional == 1 ? evaluate_plain(ranker, arguments, false)
                           : evaluate_with_board(ranker, arguments);
}
