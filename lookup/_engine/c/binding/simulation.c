/* Many deals at once: dealing them, and sharing their pots. In Python: python/simulation.py. */
#include "native.h"

#include "../rank/pots.h"
#include "../rank/random.h"

enum { BLOCK_HANDS = 1024, BATCH_ROWS = 64 };

/* Card by card over a batch: a load just after a store to the same deck is slow. */
static void deal_all(const Deck *whole, unsigned size, int cards, uint64_t state,
                     uint8_t *RESTRICT out, Py_ssize_t rows) {
    Deck decks[BATCH_ROWS];
    uint64_t fractions[BATCH_ROWS];
    for (; rows > 0; rows -= BATCH_ROWS) {
        int count = (int)Py_MIN(rows, BATCH_ROWS);
        for (int row = 0; row < count; row++)
            decks[row] = *whole;
        for (int card = 0; card < cards; card++) {
            for (int row = 0; card % CARDS_A_WORD == 0 && row < count; row++)
                fractions[row] = next_random(&state);
            for (int row = 0; row < count; row++)
                out[row * cards + card] =
                    draw_card(&decks[row], size - (unsigned)card, &fractions[row]);
        }
        out += count * cards;
    }
}

PyObject *deal_rows(PyObject *self, PyObject *arguments) {
    const Game *game = game_of(self);
    unsigned long long mask, seed;
    int cards;
    PyObject *array;
    if (!game || !PyArg_ParseTuple(arguments, "KiKO", &mask, &cards, &seed, &array))
        return NULL;
    Deck deck;
    Views views;
    views.count = 0;
    unsigned size = deck_of(game, mask, &deck);
    uint8_t *out = view_room(&views, array, 1, 1);
    if (out && insist(0 < cards && cards <= (int)size)) {
        Py_ssize_t rows = last_view_length(&views, cards);
        PyThreadState *thread = PyEval_SaveThread();
        deal_all(&deck, size, cards, seed, out, rows);
        PyEval_RestoreThread(thread);
    }
    release_views(&views);
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

typedef struct {
    const uint8_t *hands, *boards;
    Py_ssize_t deals, deal_step, hand_step, board_step;
    int players, held, shared;
    double *out;
} Showdowns;

/* Lays each hand and its board side by side. Returns the first deal with a repeat, or -1. */
INLINE int lay_out(const Game *game, const Showdowns *all, Py_ssize_t first, int deals,
                   const int held, const int shared, uint8_t *RESTRICT rows) {
    const int players = all->players;
    const Py_ssize_t hand_step = all->hand_step;
    for (int deal = 0; deal < deals; deal++) {
        const uint8_t *hand = all->hands + (first + deal) * all->deal_step;
        uint8_t board[MAX_CARDS + 1] = {0};
        uint64_t seen = 0, sum = 0;
        if (shared)
            memcpy(board, all->boards + (first + deal) * all->board_step, (size_t)shared);
        for (int i = 0; i < shared; i++)
            seen |= game->bits[board[i]], sum += game->bits[board[i]];
        for (int player = 0; player < players; player++, hand += hand_step) {
            for (int i = 0; i < held; i++)
                seen |= game->bits[hand[i]], sum += game->bits[hand[i]];
            memcpy(rows, hand, (size_t)held);
            memcpy(rows + held, board, (size_t)shared);
            rows += held + shared;
        }
        if (UNLIKELY(seen != sum))
            return deal;
    }
    return -1;
}

/* Adds each player's part of `pot`. A strength of 0 is no hand. */
INLINE void share_out(const uint16_t *strengths, const int players, double pot, const bool adds,
                      double *RESTRICT out) {
    unsigned best = 0, winners = 0;
    for (int player = 0; player < players; player++)
        best = larger(best, strengths[player]);
    for (int player = 0; player < players; player++)
        winners += strengths[player] == best;
    const double takings[2] = {0, pot / (double)winners};
    for (int player = 0; player < players; player++)
        out[player] = (adds ? out[player] : 0) + takings[strengths[player] == best];
}

static void share_hi_lo(const Game *game, const Showdowns *all, const uint8_t *rows, int deals,
                        const uint16_t *high, double *out) {
    uint16_t low[BLOCK_HANDS];
    rank_block(game, &game->low, chosen_kernel, rows, all->held, all->shared, deals * all->players,
               low);
    for (int at = 0; at < deals * all->players; at += all->players) {
        unsigned any = 0;
        for (int player = 0; player < all->players; player++)
            any |= low[at + player];
        share_out(high + at, all->players, 0.5, false, out + at);
        share_out((any ? low : high) + at, all->players, 0.5, true, out + at);
    }
}

static Py_ssize_t share_all(const Game *game, const Showdowns *all) {
    uint8_t rows[BLOCK_HANDS * 2 * MAX_CARDS];
    uint16_t high[BLOCK_HANDS];
    const int players = all->players, held = all->held, shared = all->shared;
    for (Py_ssize_t first = 0; first < all->deals; first += BLOCK_HANDS / players) {
        int deals = (int)Py_MIN(BLOCK_HANDS / players, all->deals - first);
        /* Constant sizes turn the copies into moves. */
#define LAY_OUT(a, b) held == a &&shared == b ? lay_out(game, all, first, deals, a, b, rows)
        int repeat = LAY_OUT(2, 5)
            : LAY_OUT(4, 5)
            : LAY_OUT(7, 0)
            : LAY_OUT(5, 0) : LAY_OUT(4, 0) : lay_out(game, all, first, deals, held, shared, rows);
        int bad = rank_block(game, &game->high, chosen_kernel, rows, held, shared,
                             (repeat < 0 ? deals : repeat) * players, high);
        if (bad >= 0 || repeat >= 0)
            return first + (bad >= 0 ? bad / players : repeat);
        double *out = all->out + first * players;
        if (game->low.strengths)
            share_hi_lo(game, all, rows, deals, high, out);
        else
            for (int at = 0; at < deals * players; at += players)
                players == 2   ? share_out(high + at, 2, 1, false, out + at)
                : players == 6 ? share_out(high + at, 6, 1, false, out + at)
                               : share_out(high + at, players, 1, false, out + at);
    }
    return -1;
}

PyObject *share_pots(PyObject *self, PyObject *arguments) {
    const Game *game = game_of(self);
    PyObject *hand_array, *board_array, *out_array;
    if (!game || !PyArg_ParseTuple(arguments, "OOO", &hand_array, &board_array, &out_array))
        return NULL;
    Views views;
    views.count = 0;
    const Py_buffer *hands = view_array(&views, hand_array, PyBUF_RECORDS_RO, 3);
    const Py_buffer *boards = view_array(&views, board_array, PyBUF_RECORDS_RO, 2);
    Py_ssize_t bad = -1;
    if (boards &&
        insist(hands->itemsize == 1 && boards->itemsize == 1 &&
               boards->shape[0] == hands->shape[0] && 0 < hands->shape[1] &&
               hands->shape[1] <= CARD_IDS && (hands->shape[2] < 2 || hands->strides[2] == 1) &&
               (boards->shape[1] < 2 || boards->strides[1] == 1))) {
        Showdowns all = {hands->buf,
                         boards->buf,
                         hands->shape[0],
                         hands->strides[0],
                         hands->strides[1],
                         boards->strides[0],
                         (int)hands->shape[1],
                         (int)hands->shape[2],
                         (int)boards->shape[1],
                         view_room(&views, out_array, 8, hands->shape[0] * hands->shape[1])};
        if (all.out && prepare_rows((Ranker *)self, all.deals * all.players)) {
            PyThreadState *thread = PyEval_SaveThread();
            bad = share_all(game, &all);
            PyEval_RestoreThread(thread);
        }
    }
    release_views(&views);
    return PyErr_Occurred() ? NULL : PyLong_FromSsize_t(bad);
}
