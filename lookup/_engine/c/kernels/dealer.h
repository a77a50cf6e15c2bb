/* Dealing cards at random, for many deals at once, in plain C that compilers vectorise.
 * In Python: python/sampling.py.
 *
 * A card is drawn as a number below the count of cards left: its place among those. Going back
 * through the earlier cards, and raising it by one past each whose number it reaches, turns that
 * place into an id. No deck is shuffled, so every deal takes the same steps, and LANES deals take
 * them side by side. The cards that are not in the deck count as the first of every deal. */
#pragma once

#include "../rank/rank.h"

enum { LANES = 64, DEALS_AT_ONCE = 1024 };

typedef struct {
    uint64_t state;                       /* Of the random numbers. */
    int size;                             /* How many ids there are. */
    int gone;                             /* How many of them are not in the deck. */
    uint8_t column_of[CARD_IDS];          /* By id, for each of those. */
    uint8_t ids[CARD_IDS][DEALS_AT_ONCE]; /* A column for each card of a deal. */
} Dealer;

/* This is SplitMix64, by Steele, Lea and Flood. */
INLINE uint64_t next_random(uint64_t *state) {
    *state += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t bits = *state;
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return bits ^ (bits >> 31);
}

/* The cards that are gone take the first columns, highest first, so each id is its own number. */
INLINE void start_dealer(Dealer *dealer, const Game *game, uint64_t deck, uint64_t seed) {
    dealer->state = seed;
    dealer->size = game->deck_end;
    dealer->gone = 0;
    for (int id = game->deck_end - 1; id >= 0; id--) {
        if (deck & game->deck & game->bits[id])
            continue;
        dealer->column_of[id] = (uint8_t)dealer->gone;
        memset(dealer->ids[dealer->gone], id, DEALS_AT_ONCE);
        dealer->gone++;
    }
}

/* Draws a number below `count` for each lane, by Lemire's method: it is the high half of 16 random
 * bits times the count. A few small low halves would bias it; if any lane has one, all draw again.
 */
INLINE void draw_below(uint16_t count, uint64_t *state, int8_t *RESTRICT numbers) {
    const uint16_t first_fair = (uint16_t)(65536 % count);
    uint16_t bits[LANES];
    uint16_t lowest;
    do {
        for (int lane = 0; lane < LANES; lane += 4) {
            const uint64_t word = next_random(state);
            memcpy(bits + lane, &word, sizeof word);
        }
        lowest = UINT16_MAX;
        for (size_t lane = 0; lane < LANES; lane++) {
            const uint16_t low_half = (uint16_t)(bits[lane] * count);
            lowest = SMALLER(lowest, low_half);
            bits[lane] = (uint16_t)(((uint32_t)bits[lane] * count) >> 16);
        }
    } while (lowest < first_fair);

    for (size_t lane = 0; lane < LANES; lane++)
        numbers[lane] = (int8_t)bits[lane];
}

/* Finds the numbers that would have drawn a column's ids. */
INLINE void ids_to_numbers(const uint8_t *ids, int8_t numbers[][LANES], int column) {
    int8_t cards[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        cards[lane] = (int8_t)ids[lane];
    for (int earlier = 0; earlier < column; earlier++)
        for (size_t lane = 0; lane < LANES; lane++)
            cards[lane] -= cards[lane] > numbers[earlier][lane];
    for (size_t lane = 0; lane < LANES; lane++)
        numbers[column][lane] = cards[lane];
}

/* The cards count from 1 meanwhile, since `>` is one instruction and `>=` is two. */
INLINE void numbers_to_ids(int8_t numbers[][LANES], int column, uint8_t *ids) {
    int8_t cards[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        cards[lane] = (int8_t)(numbers[column][lane] + 1);
    for (int earlier = column - 1; earlier >= 0; earlier--)
        for (size_t lane = 0; lane < LANES; lane++)
            cards[lane] += cards[lane] > numbers[earlier][lane];
    for (size_t lane = 0; lane < LANES; lane++)
        ids[lane] = (uint8_t)(cards[lane] - 1);
}

/* After the columns that are gone, `filled` more hold cards already. This fills the next `count`.
 */
INLINE void deal_plainly(Dealer *dealer, int filled, int count, int deals) {
    const int gone = dealer->gone;
    const int first = gone + filled;
    const int size = dealer->size;
    uint64_t state = dealer->state;

    int8_t numbers[CARD_IDS][LANES];
    for (int column = 0; column < gone; column++)
        memcpy(numbers[column], dealer->ids[column], LANES);

    for (size_t deal = 0; deal < (size_t)deals; deal += LANES) {
        for (int column = gone; column < first; column++)
            ids_to_numbers(&dealer->ids[column][deal], numbers, column);
        for (int column = first; column < first + count; column++)
            draw_below((uint16_t)(size - column), &state, numbers[column]);
        for (int column = first; column < first + count; column++)
            numbers_to_ids(numbers, column, &dealer->ids[column][deal]);
    }
    dealer->state = state;
}
