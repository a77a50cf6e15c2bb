/* One range against another, without comparing every pair of hands on every board.
 * Twin: python/ranges.py. */
#include "pots.h"

enum { MOST_HANDS = 1326, DIGIT_BITS = 7, DIGITS = 1 << DIGIT_BITS, INDEX_BITS = 16 };

typedef struct {
    Fold cards;
    uint8_t a, b;       /* its two cards, as bits of a mask */
    double first, second; /* its weight in each range */
} Hand;

/* The second range's weight so far: in all, and in the hands that hold each card. */
typedef struct {
    double all, holding[CARD_IDS];
} Passed;

typedef struct {
    const Game *game;
    const uint8_t *renamings; /* of suits, that leave the whole spot as it is */
    Py_ssize_t renaming_count;
    int count;
    double wins, not_losses, deals;
    Hand hands[MOST_HANDS];
    uint32_t entries[MOST_HANDS], spare[MOST_HANDS]; /* a strength above an index */
} Sweep;

INLINE double compatible(const Passed *passed, const Hand *hand) {
    return passed->all - passed->holding[hand->a] - passed->holding[hand->b];
}

INLINE void sort_by_digit(const uint32_t *from, uint32_t *to, int count, int shift,
                          uint16_t starts[DIGITS]) {
    for (int digit = 0, start = 0; digit < DIGITS; digit++) {
        int size = starts[digit];
        starts[digit] = (uint16_t)start;
        start += size;
    }
    for (int i = 0; i < count; i++)
        to[starts[from[i] >> shift & (DIGITS - 1)]++] = from[i];
}

/* Leaves the hands that the board allows in `entries`, weakest first. */
static int rank_hands(Sweep *sweep, Fold board) {
    const Ranking ranking = sweep->game->high;
    int suit = 0; /* the only one that can make a flush */
    for (int other = 1; other < SUITS; other++)
        if (count_bits(suit_ranks(board.mask, other)) >= 3)
            suit = other;
    uint16_t by_low[DIGITS] = {0}, by_high[DIGITS] = {0};
    int count = 0;
    for (int i = 0; i < sweep->count; i++) {
        Fold cards = sweep->hands[i].cards;
        unsigned strength = larger(probe(&ranking, cards.product * board.product),
                                   ranking.flushes[suit_ranks(cards.mask | board.mask, suit)]);
        sweep->entries[count] = strength << INDEX_BITS | (uint32_t)i;
        count += !(cards.mask & board.mask);
    }
    for (int i = 0; i < count; i++) {
        by_low[sweep->entries[i] >> INDEX_BITS & (DIGITS - 1)]++;
        by_high[sweep->entries[i] >> (INDEX_BITS + DIGIT_BITS) & (DIGITS - 1)]++;
    }
    sort_by_digit(sweep->entries, sweep->spare, count, INDEX_BITS, by_low);
    sort_by_digit(sweep->spare, sweep->entries, count, INDEX_BITS + DIGIT_BITS, by_high);
    return count;
}

/* A hand beats all that came before it, less those that share a card. Its own twin in the other
 * range shares both, is taken away twice, and so is added back once. */
static void sweep_board(Sweep *sweep, Fold board, int times) {
    int count = rank_hands(sweep, board);
    const uint32_t *entries = sweep->entries;
    Passed passed = {0};
    double wins = 0, not_losses = 0, deals = 0;
#define HAND(i) (&sweep->hands[(uint16_t)entries[i]])
    for (int start = 0, end; start < count; start = end) {
        for (end = start; end < count && !((entries[end] ^ entries[start]) >> INDEX_BITS); end++)
            wins += HAND(end)->first * compatible(&passed, HAND(end));
        for (int i = start; i < end; i++) {
            passed.all += HAND(i)->second;
            passed.holding[HAND(i)->a] += HAND(i)->second;
            passed.holding[HAND(i)->b] += HAND(i)->second;
        }
        for (int i = start; i < end; i++)
            not_losses += HAND(i)->first * (compatible(&passed, HAND(i)) + HAND(i)->second);
    }
    for (int i = 0; i < count; i++)
        deals += HAND(i)->first * (compatible(&passed, HAND(i)) + HAND(i)->second);
    sweep->wins += times * wins;
    sweep->not_losses += times * not_losses;
    sweep->deals += times * deals;
}

/* Of the boards that differ only by a renaming, the lowest stands for all, and the rest for 0. */
static int boards_stood_for(const Sweep *sweep, uint64_t board) {
    int unchanged = 0;
    for (Py_ssize_t i = 0; i < sweep->renaming_count; i++) {
        uint64_t renamed = 0;
        for (int suit = 0; suit < SUITS; suit++)
            renamed |= (uint64_t)suit_ranks(board, suit)
                       << sweep->renamings[SUITS * i + suit] % SUITS * SUIT_BITS;
        if (renamed < board)
            return 0;
        unchanged += renamed == board;
    }
    return unchanged ? (int)sweep->renaming_count / unchanged : 0;
}

static void sweep_runouts(Sweep *sweep, Fold board, int missing, uint64_t pool) {
    if (!missing) {
        int times = boards_stood_for(sweep, board.mask);
        if (times)
            sweep_board(sweep, board, times);
    }
    while (missing && pool) {
        uint64_t card = pool & (0 - pool);
        pool ^= card;
        sweep_runouts(sweep, joined(board, fold_mask(sweep->game, card)), missing - 1, pool);
    }
}

PyObject *sweep_ranges(PyObject *self, PyObject *arguments) {
    PyObject *seats, *result = NULL;
    const uint8_t *renamings;
    Py_ssize_t length;
    Spot spot;
    if (!PyArg_ParseTuple(arguments, "Oy#", &seats, &renamings, &length) ||
        !view_spot(self, seats, &spot))
        return NULL;
    const Seat *first = &spot.seats[0], *second = &spot.seats[1], *board = &spot.seats[2];
    Sweep *sweep = NULL;
    if (insist(spot.players == 2 && first->count == second->count && first->count <= MOST_HANDS) &&
        !(sweep = PyMem_RawCalloc(1, sizeof *sweep)))
        PyErr_NoMemory();
    if (sweep) {
        sweep->game = spot.game;
        sweep->renamings = renamings;
        sweep->renaming_count = length / SUITS;
        sweep->count = (int)first->count;
        for (int i = 0; i < sweep->count; i++) {
            uint64_t mask = first->hands[i], last_bit = UINT64_C(1) << 63;
            sweep->hands[i] = (Hand){fold_mask(spot.game, mask), lowest_bit(mask | last_bit),
                                     lowest_bit((mask & (mask - 1)) | last_bit), first->weights[i],
                                     second->weights[i]};
        }
        PyThreadState *thread = PyEval_SaveThread();
        sweep_runouts(sweep, fold_mask(spot.game, board->hands[0]), board->missing, board->pool);
        PyEval_RestoreThread(thread);
        result = Py_BuildValue("ddd", sweep->deals, sweep->wins, sweep->not_losses - sweep->wins);
    }
    PyMem_RawFree(sweep);
    release_spot(&spot);
    return result;
}

/* Twin: matchup_key in lookup/_tables/keys.py. */
INLINE uint32_t matchup_key(uint64_t first, uint64_t second) {
    uint32_t key = 0;
    for (int suit = 0; suit < SUITS; suit++) {
        uint32_t bits = suit_ranks(first, suit) << 16 | suit_ranks(second, suit);
        bits = (bits ^ bits >> 15) * 0x9E3779B1u;
        bits = (bits ^ bits >> 15) * 0xC2B2AE35u;
        key += bits ^ bits >> 13;
    }
    return key;
}

PyObject *sum_matchups(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *first_seat, *second_seat, *hash_object, *win_array, *tie_array, *result = NULL;
    unsigned boards;
    if (!PyArg_ParseTuple(arguments, "OOOOOI", &first_seat, &second_seat, &hash_object, &win_array,
                          &tie_array, &boards))
        return NULL;
    Views views = {.count = 0};
    Seat first, second;
    Hash hash;
    if (view_seat(&views, first_seat, &first) && view_seat(&views, second_seat, &second) &&
        view_hash(&views, hash_object, &hash)) {
        const uint32_t *won = view_items(&views, win_array, 4, hash.size);
        const uint32_t *tied = view_items(&views, tie_array, 4, hash.size);
        double deals = 0, wins = 0, ties = 0;
        PyThreadState *thread = PyEval_SaveThread();
        for (Py_ssize_t i = 0; tied && i < first.count; i++)
            for (Py_ssize_t j = 0; j < second.count; j++) {
                uint64_t a = first.hands[i], b = second.hands[j];
                if (a & b)
                    continue;
                uint32_t key = matchup_key(a, b), swapped = matchup_key(b, a);
                uint32_t slot = slot_of(&hash, key < swapped ? key : swapped);
                double weight = first.weights[i] * second.weights[j];
                deals += weight * boards;
                wins += weight * (key <= swapped ? won[slot] : boards - won[slot] - tied[slot]);
                ties += weight * tied[slot];
            }
        PyEval_RestoreThread(thread);
        result = tied ? Py_BuildValue("ddd", deals, wins, ties) : NULL;
    }
    release_views(&views);
    return result;
}
