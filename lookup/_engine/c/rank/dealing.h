/* Dealing cards at random, for many deals at once, in plain C that compilers vectorise.
 * In Python: python/sampling.py.
 *
 * A card is drawn as a number below the count of cards left. Raising that past each earlier card's
 * number, from the last back, gives its id. The cards that are not in the deck come first. */
#pragma once

#include "rank.h"

enum { LANES = 64, DEALS_AT_ONCE = 1024 };
#define EACH_LANE for (size_t lane = 0; lane < LANES; lane++)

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
    uint16_t bits[LANES], lowest;
    do {
        for (int lane = 0; lane < LANES; lane += 4) {
            const uint64_t word = next_random(state);
            memcpy(bits + lane, &word, sizeof word);
        }
        lowest = UINT16_MAX;
        EACH_LANE {
            lowest = SMALLER(lowest, (uint16_t)(bits[lane] * count));
            bits[lane] = (uint16_t)((uint32_t)bits[lane] * count >> 16);
        }
    } while (lowest < biased);
    EACH_LANE numbers[lane] = (int8_t)bits[lane];
}

/* After the columns that are gone, `given` more are filled already. This fills the next `count`. */
INLINE void deal_plainly(Dealer *dealer, int given, int count, int deals) {
    int8_t numbers[CARD_IDS][LANES], own[LANES];
    const int gone = dealer->gone, first = gone + given, size = dealer->size;
    uint64_t state = dealer->state;
    for (int column = 0; column < gone; column++) /* these fall, and so are their own numbers */
        EACH_LANE numbers[column][lane] = (int8_t)dealer->ids[column][lane];
    for (size_t start = 0; start < (size_t)deals; start += LANES) {
        for (int column = gone; column < first; column++) {
            EACH_LANE own[lane] = (int8_t)dealer->ids[column][start + lane];
            for (int earlier = 0; earlier < column; earlier++)
                EACH_LANE own[lane] -= own[lane] > numbers[earlier][lane];
            EACH_LANE numbers[column][lane] = own[lane];
        }
        for (int column = first; column < first + count; column++)
            draw_below((uint16_t)(size - column), &state, numbers[column]);
        /* Each counts from 1 meanwhile, since `>` is one instruction and `>=` is two. */
        for (int column = first; column < first + count; column++) {
            EACH_LANE own[lane] = (int8_t)(numbers[column][lane] + 1);
            for (int earlier = column; earlier--;)
                EACH_LANE own[lane] += own[lane] > numbers[earlier][lane];
            EACH_LANE dealer->ids[column][start + lane] = (uint8_t)(own[lane] - 1);
        }
    }
    dealer->state = state;
}
