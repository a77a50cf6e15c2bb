/* Drawing cards at random. In Python: python/sampling.py. */
#ifndef HANDRANK_RANDOM_H
#define HANDRANK_RANDOM_H

#include "rank.h"

/* A word is a fraction, and each card takes its next digit. After five, 28 bits are still
 * unused, so no deal is favoured by more than a few parts in a billion. */
enum { FRACTION_BITS = 58, CARDS_A_WORD = 5 };

typedef struct {
    uint8_t ids[CARD_IDS];
} Deck;

/* SplitMix64, by Steele, Lea and Flood. */
INLINE uint64_t next_random(uint64_t *state) {
    uint64_t bits = *state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

/* From the first `size` of the deck. The last card fills the gap. */
INLINE uint8_t draw_card(Deck *deck, unsigned size, uint64_t *fraction) {
    *fraction = (*fraction & ((UINT64_C(1) << FRACTION_BITS) - 1)) * size;
    uint8_t *place = &deck->ids[*fraction >> FRACTION_BITS], card = *place;
    *place = deck->ids[size - 1];
    return card;
}

/* Lowest id first. Returns the size. */
INLINE unsigned deck_of(const Game *game, uint64_t mask, Deck *deck) {
    unsigned size = 0;
    memset(deck, 0, sizeof *deck);
    for (uint8_t id = 0; id < game->deck_end; id++)
        if (mask & game->bits[id])
            deck->ids[size++] = id;
    return size;
}

#endif
