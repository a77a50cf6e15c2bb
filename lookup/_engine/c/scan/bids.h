/* Camel Cards: ranking a hand, scanning lines of bids, and summing what they win. */
#pragma once

#include "text.h"

enum { CAMEL_CARDS = 5, BIDS_A_SCAN = 2048 };

typedef struct {
    Hash hash;
    const uint8_t *types, *primes, *digits;
} CamelTable;

/* A strength is the hand's type, followed by its cards as the digits of a number in base 13. */
INLINE uint32_t camel_strength(const CamelTable *table, const uint8_t *hand) {
    uint32_t product = 1;
    uint32_t order = 0;
    uint32_t all_orders = 1;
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
    ptrdiff_t count, lines; /* So many bids were read, from so many lines. */
    uint8_t hands[BIDS_A_SCAN * CAMEL_CARDS];
    uint64_t bids[BIDS_A_SCAN];
} BidScan;

/* Takes what lines it can, and returns the first that it leaves. */
INTERNAL const uint8_t *scan_bids(BidScan *, const uint8_t *text, const uint8_t *end);

/* Adds the total to three parts, worth 1, 2^32 and 2^64. It returns false for want of memory. */
INTERNAL bool sum_winnings(const CamelTable *, const uint8_t *hands, const uint64_t *bids,
                           uint32_t count, uint64_t parts[3]);
