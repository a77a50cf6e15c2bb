/* One hand a call. Whatever is unusual or wrong goes to the fallback. */
#include "reading.h"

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
    return fall_back(ranker->base.fallback, arguments, positional, keywords);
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
    return hand.product && board.product && !(hand.mask & board.mask)
               ? rank(game, &game->high, hand, board)
               : 0;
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
