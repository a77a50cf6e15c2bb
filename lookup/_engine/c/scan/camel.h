/* The strength of a hand of Camel Cards. */
#ifndef HANDRANK_CAMEL_H
#define HANDRANK_CAMEL_H

#include "../binding/native.h"

enum { CAMEL_CARDS = 5 };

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

INTERNAL bool view_camel_table(Views *, PyObject *, CamelTable *);

#endif
