/* Poker's `evaluate`, the call that must be fastest, and its twin for compiled callers.
 *
 * It tries three readers in turn. The one here takes only a list or tuple of small ints, or of
 * cards in two letters. `read_group` takes the other usual forms, and Python takes the rest. */
#include "native.h"

/* A reader returns this when it gives up. A repeated card makes the sum of the bits differ from
 * their union, which is checked once at the end. Any other fault makes the product 0. */
#define BAD_CARDS ((CardSet){0, 0})

INLINE void add_id(const Game *game, size_t id, CardSet *set, uint64_t *sum_of_bits) {
    *sum_of_bits += game->bits[id];
    set->mask |= game->bits[id];
    set->product *= game->primes[id];
}

INLINE CardSet read_names(const Game *game, PyObject **items, Py_ssize_t count,
                          uint64_t *sum_of_bits) {
    CardSet set = NO_CARDS;
    for (Py_ssize_t i = 0; i < count; i++) {
        if (UNLIKELY(!is_two_letters(items[i])))
            return BAD_CARDS;
        add_id(game, spelt(game, ascii_of(items[i])), &set, sum_of_bits);
    }
    return set;
}

INLINE CardSet read_small_ids(const Game *game, PyObject **items, Py_ssize_t count,
                              uint64_t *sum_of_bits) {
    CardSet set = NO_CARDS;
    for (Py_ssize_t i = 0; i < count; i++) {
        if (UNLIKELY(!is_small_id(items[i])))
            return BAD_CARDS;
        add_id(game, small_id_of(items[i]), &set, sum_of_bits);
    }
    return set;
}

INLINE CardSet read_items(const Game *game, PyObject **items, Py_ssize_t count,
                          uint64_t *sum_of_bits) {
    if (count && PyUnicode_CheckExact(items[0]))
        return read_names(game, items, count, sum_of_bits);
    return read_small_ids(game, items, count, sum_of_bits);
}

INLINE CardSet read_held_sequence(const Game *game, PyObject *cards, Py_ssize_t *count,
                                  uint64_t *sum_of_bits) {
    *count = Py_SIZE(cards);
    if (UNLIKELY(*count > MAX_CARDS))
        return BAD_CARDS;
    PyObject **items = PySequence_Fast_ITEMS(cards);
    /* A constant size lets the compiler unroll the loops. */
    if (*count == MAX_CARDS)
        return read_items(game, items, MAX_CARDS, sum_of_bits);
    return read_items(game, items, *count, sum_of_bits);
}

INLINE CardSet read_plain_cards(const Game *game, PyObject *cards, Py_ssize_t *count,
                                uint64_t *sum_of_bits) {
    if (UNLIKELY(!is_sequence(cards)))
        return BAD_CARDS;
    CardSet set;
    WHILE_HELD(cards, set = read_held_sequence(game, cards, count, sum_of_bits));
    return set;
}

Py_NO_INLINE static PyObject *evaluate_any_form(const Ranker *ranker, PyObject *const *arguments,
                                                Py_ssize_t positional, PyObject *keywords) {
    const Game *game = &ranker->game;
    CardSet hand, board;
    if (is_published(&ranker->loaded) &&
        read_hand(game, arguments, positional, keywords, &hand, &board))
        return PyLong_FromLong((long)rank(game, &game->high, hand, board));
    return fall_back(ranker->base.fallbacks.evaluate, arguments, positional, keywords);
}

INLINE PyObject *evaluate_plain(const Ranker *ranker, PyObject *const *arguments,
                                const bool has_board) {
    const Game *game = &ranker->game;
    uint64_t sum_of_bits = 0;
    Py_ssize_t held = 0;
    Py_ssize_t board_size = 0;
    const CardSet hand = read_plain_cards(game, arguments[0], &held, &sum_of_bits);
    CardSet board = NO_CARDS;
    if (has_board)
        board = read_plain_cards(game, arguments[1], &board_size, &sum_of_bits);

    const bool are_good = hand.product && board.product && sum_of_bits == (hand.mask | board.mask);
    if (UNLIKELY(!are_good || !(game->sizes[held] >> board_size & 1)))
        return evaluate_any_form(ranker, arguments, has_board ? 2 : 1, NULL);
    return PyLong_FromLong((long)rank(game, &game->high, hand, board));
}

/* This is kept apart, so that a call with no board has the registers to itself. */
Py_NO_INLINE static PyObject *evaluate_with_board(const Ranker *ranker,
                                                  PyObject *const *arguments) {
    return evaluate_plain(ranker, arguments, true);
}

PyObject *evaluate(PyObject *self, PyObject *const *arguments, Py_ssize_t positional,
                   PyObject *keywords) {
    const Ranker *ranker = (Ranker *)self;
    if (UNLIKELY(!is_published(&ranker->loaded) || keywords || positional < 1 || positional > 2))
        return evaluate_any_form(ranker, arguments, positional, keywords);
    if (positional == 1)
        return evaluate_plain(ranker, arguments, false);
    return evaluate_with_board(ranker, arguments);
}

PyObject *read_strength(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    const Game *game = loaded_game(self);
    if (!game)
        return NULL;
    CardSet hand, board;
    if (!read_hand(game, arguments, count, NULL, &hand, &board))
        Py_RETURN_NONE;
    return PyLong_FromLong((long)rank(game, &game->high, hand, board));
}

/* ---- For compiled callers, who hold no GIL. A strength of 0 sends them to Python. ---- */

/* This reads one id at a time, since a vector's load would wait for the caller's stores. */
INLINE CardSet read_ids(const Game *game, const int64_t *ids, const int64_t count) {
    CardSet set = NO_CARDS;
    uint64_t sum_of_bits = 0;
    for (int64_t i = 0; i < count; i++) {
        if (UNLIKELY((uint64_t)ids[i] >= SUMMABLE_IDS))
            return BAD_CARDS;
        add_id(game, (size_t)ids[i], &set, &sum_of_bits);
    }
    if (sum_of_bits != set.mask)
        set.product = 0;
    return set;
}

Py_NO_INLINE static int64_t rank_any_ids(const Game *game, const int64_t *ids, int64_t held,
                                         int64_t board_size) {
    const CardSet hand = read_ids(game, ids, held);
    const CardSet board = read_ids(game, ids + held, board_size);
    return are_apart(hand, board) ? rank(game, &game->high, hand, board) : 0;
}

static int64_t rank_ids(const Game *game, const int64_t *ids, int64_t held, int64_t board_size) {
    if (UNLIKELY(held > MAX_CARDS || board_size > MAX_CARDS))
        return 0;
    if (UNLIKELY(!(game->sizes[held] >> board_size & 1)))
        return 0;
    if (held + board_size != MAX_CARDS || game->choice != ONE_PROBE || game->many_flushes)
        return rank_any_ids(game, ids, held, board_size);

    /* Seven cards of a game like hold'em are read as one group, in an unrolled loop. */
    const CardSet cards = read_ids(game, ids, MAX_CARDS);
    return cards.product ? rank_one_probe(game, &game->high, cards) : 0;
}

PyObject *addresses(PyObject *self, PyObject *Py_UNUSED(no_arguments)) {
    const Game *game = loaded_game(self);
    return game ? pair_of_addresses((uintptr_t)rank_ids, game) : NULL;
}
