/* Dealing cards at random, for many deals at once, in plain C that compilers vectorise.
 * In Python: python/sampling.py.
 *
 * A card is drawn as a number below the count of cards left. Raising that past each earlier card's
 * number, from the last back, gives its id. The cards that are not in the deck come first. */
#ifndef HANDRANK_DEALING_H
#define HANDRANK_DEALING_H

#include "rank.h"

enum { LANES = 64, DEALS_AT_ONCE = 1024 };

typedef struct {
    uint64_t state;
    int size, gone; /* how many ids there are, and how many of them are not in the deck */
    uint8_t column_of[CARD_IDS];          /* for each of those */
    uint8_t ids[CARD_IDS][DEALS_AT_ONCE]; /* a column for each card of a deal */
} Dealer;

/* SplitMix64, by Steele, Lea and Flood. */
INLINE uint64_t next_random(uint64_t *state) {
    uint64_t bits = *state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

INLINE void start_dealer(Dealer *dealer, const Game *game, uint64_t deck, uint64_t seed) {
    dealer->state = seed, dealer->size = game->deck_end, dealer->gone = 0;
    for (int id = game->deck_end; id--;)
        if (!(deck & game->deck & game->bits[id]))
            memset(dealer->ids[dealer->column_of[id] = (uint8_t)dealer->gone++], id, DEALS_AT_ONCE);
}

/* Each from 16 bits, by Lemire's method. If any is among the few that would bias it, all go. */
INLINE void draw_below(uint16_t count, uint64_t *state, int8_t *RESTRICT numbers) {
    const uint16_t biased = (uint16_t)(65536 % count);
    for (uint16_t again = 1; again;) {
        uint64_t words[LANES / 4];
        uint16_t bits[LANES];
        for (int word = 0; word < LANES / 4; word++)
            words[word] = next_random(state);
        memcpy(bits, words, sizeof bits);
        again = 0;
        for (int lane = 0; lane < LANES; lane++) {
            numbers[lane] = (int8_t)((uint32_t)bits[lane] * count >> 16);
            again |= (uint16_t)(0 - ((uint16_t)(bits[lane] * count) < biased));
        }
    }
}

/* After the columns that are gone, `given` more are filled already. This fills the next `count`. */
INLINE void deal_columns(Dealer *dealer, int given, int count, int deals) {
    int8_t numbers[CARD_IDS][LANES], own[LANES];
    const int first = dealer->gone + given;
    uint64_t state = dealer->state;
    for (int column = 0; column < dealer->gone;
         column++) /* these fall, and so are their own numbers */
        memcpy(numbers[column], dealer->ids[column], LANES);
    for (int start = 0; start < deals; start += LANES) {
        for (int column = dealer->gone; column < first; column++) {
            memcpy(own, dealer->ids[column] + start, LANES);
            for (int earlier = 0; earlier < column; earlier++)
                for (int lane = 0; lane < LANES; lane++)
                    own[lane] = (int8_t)(own[lane] - (own[lane] > numbers[earlier][lane]));
            memcpy(numbers[column], own, LANES);
        }
        for (int column = first; column < first + count; column++) {
            draw_below((uint16_t)(dealer->size - column), &state, numbers[column]);
            memcpy(own, numbers[column], LANES);
            for (int earlier = column; earlier--;)
                for (int lane = 0; lane < LANES; lane++)
                    own[lane] = (int8_t)(own[lane] + (own[lane] >= numbers[earlier][lane]));
            memcpy(dealer->ids[column] + start, own, LANES);
        }
    }
    dealer->state = state;
}

#endif
