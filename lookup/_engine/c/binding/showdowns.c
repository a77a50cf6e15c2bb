/* Many deals at once: dealing them, and sharing their pots. */
#include "rows.h"

enum { BLOCK_HANDS = 1024 + SPARE_ROWS };

static void deal_all(Dealer *dealer, int cards, int16_t *RESTRICT out, Py_ssize_t rows) {
    for (; rows > 0; rows -= DEALS_AT_ONCE, out += DEALS_AT_ONCE * cards) {
        const int count = (int)Py_MIN(rows, DEALS_AT_ONCE);
        chosen_kernel.deal_columns(dealer, 0, cards, count);
        for (int card = 0; card < cards; card++)
            for (ptrdiff_t row = 0; row < count; row++)
                out[row * cards + card] = dealer->ids[dealer->gone + card][row];
    }
}

FUNCTION(deal_rows) {
    uint64_t deck, seed;
    int16_t *out;
    Py_ssize_t count;
    int cards;
    Dealer *dealer = scratch(views, sizeof *dealer);
    if (!dealer || !PARSE("RKiKw2#", &deck, &cards, &seed, &out, 1, &count) ||
        !require(0 < cards && cards <= count_bits(deck & views->game->deck)))
        return NULL;
    start_dealer(dealer, views->game, deck, seed);
    return none_if(WITHOUT_GIL((deal_all(dealer, cards, out, count / cards), true)));
}

typedef struct {
    const Py_buffer *hands, *boards; /* a row a deal */
    int players, held, shared;
    const uint8_t *folded; /* or NULL; these three go by deal and player */
    const double *bets;    /* or NULL */
    double *out;
    Rows own, shown; /* of the block at hand */
    Narrowed buffers[2];
    uint8_t rows[BLOCK_HANDS * 2 * MAX_CARDS];
} Showdowns;

/* Lays each hand and its board side by side. A folded player's row is a copy of a live one.
 * Returns the first deal with a repeat, or with nobody left; or -1. */
INLINE int lay_out(const Game *game, const Showdowns *all, Py_ssize_t first, int deals,
                   const int held, const int shared, const bool folds, uint8_t *RESTRICT rows) {
    const int players = all->players;
    const Rows hands = all->own, boards = all->shown;
    for (int deal = 0; deal < deals; deal++) {
        const uint8_t *hand = hands.ids + deal * hands.step;
        uint8_t board[MAX_CARDS + 1] = {0};
        uint64_t seen = 0, sum = 0;
        if (shared)
            memcpy(board, boards.ids + deal * boards.step, (size_t)shared);
        for (int i = 0; i < shared; i++)
            seen |= game->bits[board[i]], sum += game->bits[board[i]];
        const uint8_t *folded = folds ? all->folded + (first + deal) * players : NULL;
        uint64_t playing = !folds;
        for (int player = 0; folds && player < players; player++)
            playing |= (uint64_t)!folded[player] << player;
        if (UNLIKELY(!playing))
            return deal;
        const int live = lowest_bit(playing);
        for (int player = 0; player < players; player++) {
            const int plays = folds ? -!folded[player] : -1; /* every bit, or none */
            const uint8_t *own = hand + ((player & plays) | (live & ~plays)) * held;
            for (int i = 0; i < held; i++) {
                const uint64_t bit = game->bits[own[i]] & (uint64_t)(int64_t)plays;
                seen |= bit, sum += bit;
            }
            memcpy(rows, own, (size_t)held);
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

/* The best strength so far, and a bit for each player who has it. */
typedef struct {
    unsigned best, count;
    uint64_t players;
} Leaders;

INLINE void challenge(Leaders *leaders, unsigned strength, int player) {
    const uint64_t stay = 0 - (uint64_t)(strength <= leaders->best);
    const uint64_t joins = (strength >= leaders->best) & (strength > 0);
    leaders->players = (leaders->players & stay) | joins << player;
    leaders->count = (leaders->count & (unsigned)stay) + (unsigned)joins;
    leaders->best = larger(leaders->best, strength);
}

INLINE void pay(const Leaders *leaders, double amount, double *out) {
    uint64_t players = leaders->players;
    if (UNLIKELY(leaders->count > 1))
        for (amount /= leaders->count; players & (players - 1); players &= players - 1)
            out[lowest_bit(players)] += amount;
    out[lowest_bit(players | UINT64_C(1) << 63) * (players != 0)] += amount;
}

/* Each layer of the bets by itself, from the top, as in `layers` of lookup/_pots.py. Says
 * whether a hand can end so. A folded player has no strength. */
INLINE bool pay_layers(const uint16_t *high, const uint16_t *low, const double *bets,
                       const int players, double *RESTRICT out) {
    uint64_t bits[CARD_IDS];
    bool good = true;
    for (int player = 0; player < players; player++) {
        bits[player] = bits_of(bets[player]);
        good &= (bits[player] <= bits_of(HEAVIEST)) & ((bits[player] > 0) | !high[player]);
    }
    int order[CARD_IDS];
    double sorted[CARD_IDS + 1];
    for (int player = 0; player < players; player++) {
        int place = 0;
        for (int other = 0; other < player; other++)
            place += bits[other] >= bits[player];
        for (int other = player + 1; other < players; other++)
            place += bits[other] > bits[player];
        order[place] = player, sorted[place] = from_bits(bits[player]), out[player] = 0;
    }
    sorted[players] = 0;
    bool noisy = false; /* it is rare, and mending it makes each bet wait for the next */
    for (const double *bet = sorted; bet + 1 < sorted + players; bet++)
        noisy |= (bet[0] > bet[1]) & (bet[0] - bet[1] <= bet[0] * NOISE);
    for (int at = players - 2; UNLIKELY(noisy) && at >= 0; at--)
        sorted[at] = sorted[at] - sorted[at + 1] > sorted[at] * NOISE ? sorted[at] : sorted[at + 1];
    Leaders highs = {0, 0, 0}, lows = {0, 0, 0};
    for (int at = 0; at < players; at++) {
        const int player = order[at];
        const double amount = (sorted[at] - sorted[at + 1]) * (at + 1);
        challenge(&highs, high[player], player);
        if (low)
            challenge(&lows, low[player], player);
        good &= !at | (highs.count > 0) | (amount == 0);
        if (!at)
            out[player] = amount;
        else if (low && lows.count)
            pay(&highs, amount / 2, out), pay(&lows, amount / 2, out);
        else
            pay(&highs, amount, out);
    }
    return good;
}

/* Returns the first deal with bad bets, or -1. */
INLINE int pay_block(const Showdowns *all, Py_ssize_t first, int deals, const int players,
                     const uint16_t *high, const uint16_t *low) {
    double *out = all->out + first * players;
    if (all->bets) {
        for (int at = 0; at < deals * players; at += players)
            if (!pay_layers(high + at, low ? low + at : NULL, all->bets + first * players + at,
                            players, out + at))
                return at / players;
    } else if (low)
        for (int at = 0; at < deals * players; at += players) {
            unsigned any = 0;
            for (int player = 0; player < players; player++)
                any |= low[at + player];
            share_out(high + at, players, 0.5, false, out + at);
            share_out((any ? low : high) + at, players, 0.5, true, out + at);
        }
    else
        for (int at = 0; at < deals * players; at += players)
            share_out(high + at, players, 1, false, out + at);
    return -1;
}

static void clear_folded(const uint8_t *folded, int count, uint16_t *RESTRICT strengths) {
    for (int at = 0; at < count; at++)
        strengths[at] &= (uint16_t)(0 - !folded[at]);
}

static Py_ssize_t share_all(const Batch *batch, Showdowns *all) {
    const Game *game = batch->game;
    uint8_t *rows = all->rows;
    uint16_t high[BLOCK_HANDS], lows[BLOCK_HANDS], *low = game->low.strengths ? lows : NULL;
    const int players = all->players, held = all->held, shared = all->shared;
    for (Py_ssize_t first = 0; first < all->hands->shape[0]; first += BLOCK_HANDS / players) {
        int deals = (int)Py_MIN(BLOCK_HANDS / players, all->hands->shape[0] - first);
        all->own = narrowed(all->hands, first, deals, NULL, all->buffers[0]);
        all->shown = narrowed(all->boards, first, deals, NULL, all->buffers[1]);
        /* Constant sizes turn the copies into moves. */
#define LAY_OUT(a, b)                                                                              \
    (all->folded ? lay_out(game, all, first, deals, a, b, true, rows)                              \
                 : lay_out(game, all, first, deals, a, b, false, rows))
#define IF_SIZES(a, b) held == a &&shared == b ? LAY_OUT(a, b)
        int bad = IF_SIZES(2, 5)
            : IF_SIZES(4, 5)
            : IF_SIZES(7, 0) : IF_SIZES(5, 0) : IF_SIZES(4, 0) : LAY_OUT(held, shared);
        deals = bad < 0 ? deals : bad;
        Block block = in_rows(rows, held, shared, deals * players);
        const int bad_row = rank_block(batch, false, &block, high);
        if (bad_row >= 0) /* the earlier deals may have bad bets */
            deals = bad = bad_row / players, block.rows = deals * players;
        if (low)
            rank_block(batch, true, &block, low);
        for (int half = 0; all->folded && half < 1 + (low != NULL); half++)
            clear_folded(all->folded + first * players, deals * players, half ? low : high);

#define IF_PLAYERS(count) players == count && !low ? pay_block(all, first, deals, count, high, NULL)
        int bad_bets =
            IF_PLAYERS(2) : IF_PLAYERS(6) : pay_block(all, first, deals, players, high, low);
        if (bad_bets >= 0 || bad >= 0)
            return first + (bad_bets >= 0 ? bad_bets : bad);
    }
    return -1;
}

FUNCTION(share_pots) {
    Py_ssize_t room;
    Showdowns *all = scratch(views, sizeof *all);
    Batch batch;
    if (!all ||
        !PARSE("R[i[w8#?1?8", &all->hands, 2, &all->players, &all->boards, 2, &all->out, 0, &room,
               &all->folded, AS_MANY, &all->bets, AS_MANY) ||
        !require(0 < all->players && all->players <= CARD_IDS))
        return NULL;
    const Py_ssize_t deals = all->hands->shape[0];
    all->held = (int)all->hands->shape[1] / all->players, all->shared = (int)all->boards->shape[1];
    if (!require(all->boards->shape[0] == deals && room >= deals * all->players &&
                 all->hands->shape[1] <= all->players * MAX_CARDS && all->shared <= MAX_CARDS) ||
        !prepare_batch(views, views->game, room, all->held, all->shared, &batch))
        return NULL;
    return PyLong_FromSsize_t(WITHOUT_GIL(share_all(&batch, all)));
}
