/* Hold'em's made hands and draws, read from their table. docs/format.md describes its sections.
 *
 * Each index that comes out of the table is reduced to its range, so that a damaged table cannot
 * make these functions read outside it. */
#include "native.h"

enum {
    STANDINGS = 10, /* A hand's standing is its category, or else that it plays the board. */
    PLAYS_THE_BOARD = STANDINGS - 1,
    MAX_ROLES = 32,
    HOLE_CARDS = 2,
    DRAW_SHIFT = 8,
    MADE_HAND_MASK = (1 << DRAW_SHIFT) - 1,
    MADE_ENTRIES = STANDINGS * 2 * MAX_ROLES * MAX_ROLES,
    BY_SUIT_ENTRIES = (BOARD - FLOP) * (BOARD + 1) * (HOLE_CARDS + 1) * 2,
    FLOP_TURN_OR_RIVER = 1 << FLOP | 1 << (FLOP + 1) | 1 << BOARD,
};

static bool load_draw_table(PyObject *self, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"hash",     "categories", "roles",   "made", "rows",
                            "by_ranks", "nuts",       "by_suit", NULL};
    Ranker *ranker = (Ranker *)self;
    Resources *tables = &ranker->base.tables;
    HashArgument hash = PERFECT_HASH(tables);
    Array categories = ARRAY_OF(tables, uint8_t, UINT16_MAX + 1);
    Array roles = ARRAY_OF(tables, uint8_t, 0);
    Array made = ARRAY_OF(tables, uint16_t, MADE_ENTRIES);
    Array rows = ARRAY_OF(tables, uint16_t, 1 << RANKS);
    Array by_ranks = ARRAY_OF(tables, uint8_t, TWOS);
    Array nuts = ARRAY_OF(tables, uint8_t, 1 << RANKS);
    Array by_suit = ARRAY_OF(tables, uint8_t, BY_SUIT_ENTRIES);
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "O&O&O&O&O&O&O&O&", names,
                                     as_perfect_hash, &hash, as_array, &categories, as_array,
                                     &roles, as_array, &made, as_array, &rows, as_array, &by_ranks,
                                     as_array, &nuts, as_array, &by_suit))
        return false;

    ranker->draws = (DrawTable){
        .hash = hash.hash,
        .categories = categories.items,
        .roles = roles.items,
        .made = made.items,
        .rows = rows.items,
        .by_ranks = by_ranks.items,
        .row_count = by_ranks.count / TWOS,
        .nuts = nuts.items,
        .by_suit = by_suit.items,
    };
    return require(roles.count / RANKS >= (Py_ssize_t)hash.hash.size) &&
           require(ranker->game.sizes[HOLE_CARDS] == FLOP_TURN_OR_RIVER);
}

PyObject *load_draws(PyObject *self, PyObject *arguments, PyObject *keywords) {
    return load_once(&((Ranker *)self)->has_draws, load_draw_table, self, arguments, keywords);
}

typedef struct {
    unsigned high, low;
} HoleRanks;

INLINE HoleRanks ranks_of_two(uint64_t hand) {
    const unsigned one = lowest_bit(hand) % SUIT_BITS % RANKS;
    const unsigned other = lowest_bit(hand & (hand - 1)) % SUIT_BITS % RANKS;
    return (HoleRanks){.high = LARGER(one, other), .low = SMALLER(one, other)};
}

INLINE unsigned standing_of(const Ranker *ranker, CardSet hand, CardSet board) {
    const Game *game = &ranker->game;
    const unsigned strength = rank(game, &game->high, hand, board);
    if (count_bits(board.mask) == BOARD && strength == rank(game, &game->high, NO_CARDS, board))
        return PLAYS_THE_BOARD;
    return ranker->draws.categories[strength] % STANDINGS;
}

/* The index of the made hand, below a bit for each draw that would count beside it. */
INLINE unsigned made_entry(const DrawTable *table, unsigned standing, HoleRanks hole,
                           CardSet board) {
    const uint8_t *roles = table->roles + slot_of(&table->hash, board.product) * RANKS;
    const bool is_pair = hole.high == hole.low;
    unsigned index = 2 * standing + is_pair;
    index = index * MAX_ROLES + roles[hole.high] % MAX_ROLES;
    index = index * MAX_ROLES + roles[hole.low] % MAX_ROLES;
    return table->made[index];
}

/* A bit for each draw, on a flop or a turn. */
INLINE unsigned draws_of(const DrawTable *table, uint64_t hand, HoleRanks hole, uint64_t board) {
    const int street = count_bits(board) - FLOP;
    unsigned draws = 0;
    unsigned board_ranks = 0;
    for (int suit = 0; suit < SUITS; suit++) {
        const unsigned held = suit_ranks(hand, suit);
        const unsigned on_board = suit_ranks(board, suit);
        const unsigned holds_nut_card = held >> table->nuts[on_board] % RANKS & 1;
        int index = street * (BOARD + 1) + count_bits(on_board);
        index = index * (HOLE_CARDS + 1) + count_bits(held);
        draws |= table->by_suit[2 * index + holds_nut_card];
        board_ranks |= on_board;
    }
    const int row = table->rows[board_ranks];
    if (row < table->row_count)
        draws |= table->by_ranks[row * TWOS + pair_place(hole.high, hole.low)];
    return draws;
}

/* Gives an int whose low byte is the index of the made hand, and whose next byte has a bit for each
 * draw. It gives None for a call that is left to Python. */
PyObject *classify(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    const Ranker *ranker = (Ranker *)self;
    CardSet hand, board;
    if (!is_published(&ranker->has_draws) ||
        !read_hand(&ranker->game, arguments, count, NULL, &hand, &board) ||
        count_bits(hand.mask) != HOLE_CARDS)
        Py_RETURN_NONE;

    const HoleRanks hole = ranks_of_two(hand.mask);
    const unsigned made = made_entry(&ranker->draws, standing_of(ranker, hand, board), hole, board);
    unsigned draws = 0;
    if (count_bits(board.mask) < BOARD)
        draws = draws_of(&ranker->draws, hand.mask, hole, board.mask);
    return PyLong_FromLong((long)(made & (draws << DRAW_SHIFT | MADE_HAND_MASK)));
}
