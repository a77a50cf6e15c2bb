/* Made hands and draws, read from their table. In Python: python/classifying.py. */
#include "reading.h"

enum { STANDINGS = 10, AS_GOOD_AS_THE_BOARD = STANDINGS - 1, MAX_ROLES = 32, DRAW_SHIFT = 8 };

static PyObject *load_classes_once(PyObject *self, PyObject *arguments) {
    Ranker *ranker = (Ranker *)self;
    PyObject *hash, *categories, *roles, *made, *rows, *by_ranks, *nuts, *by_suit;
    if (!game_of(self) || !PyArg_ParseTuple(arguments, "(OOOOOOOO)", &hash, &categories, &roles,
                                            &made, &rows, &by_ranks, &nuts, &by_suit))
        return NULL;
    if (ranker->has_classes)
        Py_RETURN_NONE;
    Views *views = &ranker->base.tables;
    Classes *classes = &ranker->classes;
    view_hash(views, hash, &classes->hash);
    classes->categories = view_items(views, categories, 1, 1 << 16);
    classes->roles = view_items(views, roles, 1, (Py_ssize_t)classes->hash.size * RANKS);
    classes->made = view_items(views, made, 2, STANDINGS * 2 * MAX_ROLES * MAX_ROLES);
    classes->rows = view_items(views, rows, 2, 1 << RANKS);
    classes->by_ranks = view_items(views, by_ranks, 1, TWOS);
    classes->row_count = (size_t)last_view_length(views, TWOS);
    classes->nuts = view_items(views, nuts, 1, 1 << RANKS);
    classes->by_suit = view_items(views, by_suit, 1, 2 * (BOARD + 1) * 3 * 2);
    if (PyErr_Occurred())
        return NULL;
    publish(&ranker->has_classes);
    Py_RETURN_NONE;
}
SETUP_METHOD(load_classes, load_classes_once);

/* Gives    | a bit for each draw:8 | the index of the made hand:8 | */
static PyObject *class_of(const Ranker *ranker, CardSet hand, CardSet board, int shown) {
    const Game *game = &ranker->game;
    const Classes *classes = &ranker->classes;
    unsigned strength = rank(game, &game->high, hand, board);
    unsigned standing = shown == BOARD && strength == rank(game, &game->high, NO_CARDS, board)
                            ? AS_GOOD_AS_THE_BOARD
                            : classes->categories[strength] % STANDINGS;
    unsigned one = lowest_bit(hand.mask) % SUIT_BITS % RANKS;
    unsigned other = lowest_bit(hand.mask & (hand.mask - 1)) % SUIT_BITS % RANKS;
    unsigned high = larger(one, other), low = one + other - high;
    const uint8_t *roles = classes->roles + slot_of(&classes->hash, board.product) * RANKS;
    unsigned situation = (2 * standing + (high == low)) * MAX_ROLES + roles[high] % MAX_ROLES;
    unsigned made = classes->made[situation * MAX_ROLES + roles[low] % MAX_ROLES];

    unsigned draws = 0, ranks = 0;
    for (int suit = 0; shown < BOARD && suit < SUITS; suit++) {
        unsigned held = suit_ranks(hand.mask, suit), on_board = suit_ranks(board.mask, suit);
        int counts = ((shown - 3) * (BOARD + 1) + count_bits(on_board)) * 3 + count_bits(held);
        draws |= classes->by_suit[2 * counts + (held >> classes->nuts[on_board] % RANKS & 1)];
        ranks |= on_board;
    }
    if (shown < BOARD && classes->rows[ranks] < classes->row_count)
        draws |= classes->by_ranks[classes->rows[ranks] * TWOS + pair_place(high, low)];
    return PyLong_FromLong((long)(made & (draws << DRAW_SHIFT | ((1u << DRAW_SHIFT) - 1))));
}

PyObject *classify_masks(PyObject *self, PyObject *arguments) {
    const Ranker *ranker = (Ranker *)self;
    unsigned long long hand, board;
    if (!PyArg_ParseTuple(arguments, "KK", &hand, &board) ||
        !require(IS_SET(ranker->has_classes) && count_bits(hand) == 2 && 3 <= count_bits(board) &&
                 count_bits(board) <= BOARD))
        return NULL;
    const Game *game = &ranker->game;
    return class_of(ranker, set_of_mask(game, hand), set_of_mask(game, board), count_bits(board));
}

PyObject *classify(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    const Ranker *ranker = (Ranker *)self;
    Reading reading = NEW_READING;
    CardSet hand, board;
    if (!require(count == 2))
        return NULL;
    if (!IS_SET(ranker->has_classes) ||
        read_group(&ranker->game, arguments[0], &hand, &reading) != 2)
        Py_RETURN_NONE;
    int shown = read_group(&ranker->game, arguments[1], &board, &reading);
    return 3 <= shown && shown <= BOARD ? class_of(ranker, hand, board, shown) : Py_NewRef(Py_None);
}
