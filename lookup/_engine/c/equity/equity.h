/* What the equity methods share: the request, and splitting its pots. */
#ifndef HANDRANK_EQUITY_H
#define HANDRANK_EQUITY_H

#include "../binding/native.h"
#include "../rank/pots.h"

typedef struct {
    const uint64_t *hands;
    const double *weights;
    Py_ssize_t count;
} Range;

typedef struct {
    Range range; /* of no hands, if the player has none */
    uint64_t known;
    int missing; /* to be dealt from the deck */
} Player;

typedef struct {
    const Game *game;
    int count, hand_size, to_come;
    Player players[MAX_PLAYERS];
    uint64_t board, deck;
    Views views;
} Request;

typedef struct {
    int64_t deals, shares[MAX_PLAYERS], squares[MAX_PLAYERS];
    int64_t wins[MAX_PLAYERS], ties[MAX_PLAYERS];
} Counts;

typedef struct {
    double deals, shares[MAX_PLAYERS], squares[MAX_PLAYERS];
    double wins[MAX_PLAYERS], ties[MAX_PLAYERS];
} Totals;

typedef struct {
    double *met, *beaten, *tied;
} HandTotals;

/* A job's part of a numbered walk: the items to pass over, and then those to take. */
typedef struct {
    uint64_t skip, left;
} Span;

/* Whether the next `size` items all come before the span; if so, they are passed over. */
INLINE bool skips(Span *span, uint64_t size) {
    bool before = span->skip >= size;
    span->skip -= before ? size : 0;
    return before;
}

/* Counts too large for 64 bits stay at the largest, which no job ever reaches. */
INLINE uint64_t saturated_product(uint64_t a, uint64_t b) {
    return (a | b) >> 32 && b && a > UINT64_MAX / b ? UINT64_MAX : a * b;
}

INLINE uint64_t choose(int from, int count) {
    uint64_t ways = from >= count;
    for (int i = 0; i < count; i++)
        ways = ways * (uint64_t)(from - i) / (uint64_t)(i + 1);
    return ways;
}

/* request.c. On failure, nothing is left to release. */
INTERNAL bool view_request(const Game *, PyObject *, Request *);
INTERNAL bool view_hand_totals(Request *, PyObject *, HandTotals *);
INTERNAL PyObject *totals_to_python(const Request *, const Totals *);

/* pots.c. A showdown counts `times` times; a negative number takes it back. */
INTERNAL void settle(const Request *, const Strengths *, int64_t times, Counts *);
INTERNAL void settle_cards(const Request *, const Fold *hands, Fold board, Counts *);
INTERNAL void add_counts(const Request *, const Counts *, double weight, Totals *);

/* boards.c. Omaha needs room for each player's best with any three ranks, high and low. */
typedef uint16_t WithThree[2][RANKS * RANKS * RANKS];
INTERNAL void count_board_classes(const Request *, const Fold *hands, uint64_t deck, WithThree *,
                                  Counts *);

#endif
