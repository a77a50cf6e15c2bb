/* What the two scanners share. Their text ends in a line break, so every loop over a line stops
 * inside it; and PADDING bytes follow, for the reads that look further. */
#pragma once

#include "../kernels/kernels.h"

INLINE bool is_line_break(uint8_t byte) { return byte == '\n' || byte == '\r'; }

INLINE const uint8_t *past_separators(const uint8_t *separators, const uint8_t *text) {
    while (separators[*text])
        text++;
    return text;
}

/* The next line, if nothing is left of this one; else NULL. */
INLINE const uint8_t *next_line(const uint8_t *text) {
    if (*text == '\n')
        return text + 1;
    return *text == '\r' ? text + 1 + (text[1] == '\n') : NULL;
}

enum { SCAN_CAPACITY = 1 << 16, SPARE_IDS = 256, PADDING = 16, SMALLEST_DEAL = 2 };

/* Some literal text, and then what `kind` says. poker/_templates.py has the terms. */
enum { CARD_STEP, ECHO_STEP, FIELD_STEP, DIGITS_STEP, TEXT_STEP, LAST_STEP };
typedef struct {
    uint64_t text, mask;
    uint8_t length, kind, value, unused[5];
} Step;

typedef struct {
    const Game *game;
    Kernel kernel;
    const Step *steps; /* of each template in turn; NULL if line breaks mean nothing */
    ptrdiff_t step_count;
    int size, count; /* of a deal, and of `ids`; the last count % size begin a deal */
    uint64_t line;   /* the last that was taken */
    uint8_t ids[SCAN_CAPACITY + SPARE_IDS];
    uint64_t lines[]; /* one for each deal that fits */
} DealScan;
INTERNAL const uint8_t *scan_deals(DealScan *, const uint8_t *text, const uint8_t *end);

enum { CAMEL_CARDS = 5, BIDS_A_SCAN = 2048 };

typedef struct {
    Hash hash;
    const uint8_t *types, *primes, *digits;
} CamelTable;

/* Its type, and then its cards as digits. */
INLINE uint32_t camel_strength(const CamelTable *table, const uint8_t *hand) {
    uint32_t product = 1, order = 0, all_orders = 1;
    for (int i = 0; i < CAMEL_CARDS; i++) {
        unsigned card = hand[i] < RANKS ? hand[i] : 0;
        product *= table->primes[card];
        order = order * RANKS + table->digits[card];
        all_orders *= RANKS;
    }
    return table->types[slot_of(&table->hash, product)] * all_orders + order;
}

typedef struct {
    const uint8_t *ranks, *separators;
    int longest_bid;
    ptrdiff_t count, lines;
    uint8_t hands[BIDS_A_SCAN * CAMEL_CARDS];
    uint64_t bids[BIDS_A_SCAN];
} BidScan;
INTERNAL const uint8_t *scan_bids(BidScan *, const uint8_t *text, const uint8_t *end);
/* False for want of memory. */
INTERNAL bool sum_winnings(const CamelTable *, const uint8_t *hands, const uint64_t *bids,
                           uint32_t count, uint64_t parts[3]);
