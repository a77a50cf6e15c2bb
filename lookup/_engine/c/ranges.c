/* One range against another, without comparing every pair of hands on every board.
 * Twin: python/ranges.py. */
#include "pots.h"

enum { MOST_HANDS = 1326, DIGIT_BITS = 7, DIGITS = 1 << DIGIT_BITS, INDEX_BITS = 16 };

typedef struct {
    Fold cards;
    uint8_t a, b;         /* its two cards, as bits of a mask */
    double first, second; /* its weight in each range */
} Hand;

/* The second range's weight so far: in all, and in the hands that hold each card. */
typedef struct {
    double all, holding[CARD_IDS];
} Passed;

/* Each range on one board, weakest first. An entry is a strength above an index into `hands`,
 * and LAST follows them. */
typedef struct {
    uint32_t product; /* of the board */
    uint32_t first[MOST_HANDS + 1], second[MOST_HANDS + 1];
} Order;
#define LAST UINT32_MAX

typedef struct {
    const Game *game;
    const uint8_t *renamings; /* of suits, that leave the whole spot as it is */
    Py_ssize_t renaming_count;
    int count;
    double wins, not_losses, deals;
    Hand hands[MOST_HANDS];
    Order suited, unsuited;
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

/* `suit` is the only one that can make a flush. Hands that the board blocks are sorted too, by
 * a strength that means nothing, so that other boards of the same ranks can share the order. */
static void sort_hands(const Sweep *sweep, Fold board, int suit, Order *order) {
    const Ranking ranking = sweep->game->high;
    uint32_t entries[MOST_HANDS], spare[MOST_HANDS];
    uint16_t by_low[DIGITS] = {0}, by_high[DIGITS] = {0};
    for (int i = 0; i < sweep->count; i++) {
        Fold cards = joined(sweep->hands[i].cards, board);
        unsigned strength =
            larger(probe(&ranking, cards.product), ranking.flushes[suit_ranks(cards.mask, suit)]);
        entries[i] = strength % (DIGITS * DIGITS) << INDEX_BITS | (uint32_t)i;
    }
    for (int i = 0; i < sweep->count; i++) {
        by_low[(entries[i] >> INDEX_BITS) % DIGITS]++;
        by_high[(entries[i] >> INDEX_BITS) / DIGITS]++;
    }
    sort_by_digit(entries, spare, sweep->count, INDEX_BITS, by_low);
    sort_by_digit(spare, entries, sweep->count, INDEX_BITS + DIGIT_BITS, by_high);
    uint32_t *first = order->first, *second = order->second;
    for (int i = 0; i < sweep->count; i++) {
        *first = *second = entries[i];
        first += sweep->hands[(uint16_t)entries[i]].first > 0;
        second += sweep->hands[(uint16_t)entries[i]].second > 0;
    }
    *first = *second = LAST;
    order->product = board.product;
}

static const Order *order_on(Sweep *sweep, Fold board) {
    for (int suit = 0; suit < SUITS; suit++)
        if (count_bits(suit_ranks(board.mask, suit)) >= 3) {
            sort_hands(sweep, board, suit, &sweep->suited);
            return &sweep->suited;
        }
    if (sweep->unsuited.product != board.product)
        sort_hands(sweep, board, 0, &sweep->unsuited);
    return &sweep->unsuited;
}

/* Passes the second range's entries below `limit`. */
INLINE const uint32_t *pass(const Hand *hands, uint64_t board, const uint32_t *entry,
                            uint32_t limit, Passed *passed) {
    double all = passed->all;
    for (; *entry < limit; entry++) {
        const Hand *hand = &hands[(uint16_t)*entry];
        if (!UNLIKELY(hand->cards.mask & board)) {
            all += hand->second;
            passed->holding[hand->a] += hand->second;
            passed->holding[hand->b] += hand->second;
        }
    }
    passed->all = all;
    return entry;
}

/* Adds up the deals in which the first range's entries below `limit` meet a hand passed. A hand's
 * twin in the other range shares both its cards, is taken away twice, and is added back once. */
INLINE const uint32_t *meet(const Hand *hands, uint64_t board, const uint32_t *entry,
                            uint32_t limit, const Passed *passed, bool twins, double *total) {
    for (; *entry < limit; entry++) {
        const Hand *hand = &hands[(uint16_t)*entry];
        if (!UNLIKELY(hand->cards.mask & board))
            *total += hand->first *
                      (twins ? compatible(passed, hand) + hand->second : compatible(passed, hand));
    }
    return entry;
}

/* A hand beats all that came before it, less those that share a card. */
static void sweep_board(Sweep *sweep, Fold board, int times) {
    const Order *order = order_on(sweep, board);
    const Hand *hands = sweep->hands;
    const uint32_t *first = order->first, *second = order->second;
    Passed passed = {0};
    double wins = 0, not_losses = 0, deals = 0;
    while (*first != LAST) {
        uint32_t equal = *first >> INDEX_BITS << INDEX_BITS, stronger = equal + (1 << INDEX_BITS);
        second = pass(hands, board.mask, second, equal, &passed);
        meet(hands, board.mask, first, stronger, &passed, false, &wins);
        second = pass(hands, board.mask, second, stronger, &passed);
        first = meet(hands, board.mask, first, stronger, &passed, true, &not_losses);
    }
    pass(hands, board.mask, second, LAST, &passed);
    meet(hands, board.mask, order->first, LAST, &passed, true, &deals);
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

/* Cards come in the order of their ids, so boards of the same ranks follow one another. */
static void sweep_runouts(Sweep *sweep, Fold board, int missing, int id, uint64_t pool) {
    const Game *game = sweep->game;
    int times = missing ? 0 : boards_stood_for(sweep, board.mask);
    if (times)
        sweep_board(sweep, board, times);
    for (; missing && id < FIRST_JOKER; id++)
        if (pool & game->bits[id])
            sweep_runouts(sweep, joined(board, (Fold){game->bits[id], game->primes[id]}),
                          missing - 1, id + 1, pool);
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
        sweep->unsuited.first[0] = sweep->unsuited.second[0] = LAST;
        for (int i = 0; i < sweep->count; i++) {
            uint64_t mask = first->hands[i], last_bit = UINT64_C(1) << 63;
            sweep->hands[i] = (Hand){fold_mask(spot.game, mask), lowest_bit(mask | last_bit),
                                     lowest_bit((mask & (mask - 1)) | last_bit), first->weights[i],
                                     second->weights[i]};
        }
        PyThreadState *thread = PyEval_SaveThread();
        sweep_runouts(sweep, fold_mask(spot.game, board->hands[0]), board->missing, 0, board->pool);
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
