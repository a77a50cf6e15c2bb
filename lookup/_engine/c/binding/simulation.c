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

FUNCTION(deal_rows) {
    Ranker *ranker;
    PyObject *array;
    unsigned long long mask, seed;
    int cards;
    if (!PyArg_ParseTuple(arguments, "O&KiKO", to_ranker, &ranker, &mask, &cards, &seed, &array))
        return NULL;
    Deck deck;
    unsigned size = deck_of(&ranker->game, mask, &deck);
    uint8_t *out = view_output(views, array, 1, 1);
    if (!require(out && 0 < cards && cards <= (int)size))
        return NULL;
    Py_ssize_t rows = last_view_length(views, cards);
    WITHOUT_GIL((deal_all(&deck, size, cards, seed, out, rows), 0));
    Py_RETURN_NONE;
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

static void share_hi_lo(const Batch *batch, const Showdowns *all, const uint8_t *rows, int deals,
                        const uint16_t *high, double *out) {
    uint16_t low[BLOCK_HANDS];
    rank_block(batch, true, rows, all->held, all->shared, deals * all->players, low);
    for (int at = 0; at < deals * all->players; at += all->players) {
        unsigned any = 0;
        for (int player = 0; player < all->players; player++)
            any |= low[at + player];
        share_out(high + at, all->players, 0.5, false, out + at);
        share_out((any ? low : high) + at, all->players, 0.5, true, out + at);
    }
}

static Py_ssize_t share_all(const Batch *batch, const Showdowns *all) {
    const Game *game = batch->game;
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
        int bad = rank_block(batch, false, rows, held, shared,
                             (repeat < 0 ? deals : repeat) * players, high);
        if (bad >= 0 || repeat >= 0)
            return first + (bad >= 0 ? bad / players : repeat);
        double *out = all->out + first * players;
        if (game->low.strengths)
            share_hi_lo(batch, all, rows, deals, high, out);
        else
            for (int at = 0; at < deals * players; at += players)
                players == 2   ? share_out(high + at, 2, 1, false, out + at)
                : players == 6 ? share_out(high + at, 6, 1, false, out + at)
                               : share_out(high + at, players, 1, false, out + at);
    }
    return -1;
}

FUNCTION(share_pots) {
    Ranker *ranker;
    PyObject *hand_array, *board_array, *out_array;
    if (!PyArg_ParseTuple(arguments, "O&OOO", to_ranker, &ranker, &hand_array, &board_array,
                          &out_array))
        return NULL;
    const Py_buffer *hands = view_array(views, hand_array, PyBUF_RECORDS_RO, 3);
    const Py_buffer *boards = view_array(views, board_array, PyBUF_RECORDS_RO, 2);
    if (!require(boards && hands->itemsize == 1 && boards->itemsize == 1 &&
                 boards->shape[0] == hands->shape[0] && 0 < hands->shape[1] &&
                 hands->shape[1] <= CARD_IDS && (hands->shape[2] < 2 || hands->strides[2] == 1) &&
                 (boards->shape[1] < 2 || boards->strides[1] == 1)))
        return NULL;
    Showdowns all = {.hands = hands->buf, .boards = boards->buf, .deals = hands->shape[0]};
    all.deal_step = hands->strides[0], all.hand_step = hands->strides[1];
    all.board_step = boards->strides[0], all.shared = (int)boards->shape[1];
    all.players = (int)hands->shape[1], all.held = (int)hands->shape[2];
    all.out = view_output(views, out_array, 8, all.deals * all.players);
    Batch batch;
    if (!all.out || !prepare_batch(ranker, all.deals * all.players, all.held + all.shared, &batch))
        return NULL;
    return PyLong_FromSsize_t(WITHOUT_GIL(share_all(&batch, &all)));
}

PyMethodDef simulation_functions[] = {LISTED(deal_rows), LISTED(share_pots), END_OF_LIST};
