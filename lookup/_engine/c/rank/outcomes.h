/* The look-up of a game that `tablegen.Rules` declared. lookup/_tables/outcomes.py has the terms,
 * and does the same in Python. */
#pragma once

#include "rank.h"

enum { MAX_PIECES_A_DEAL = 12, MAX_HEIGHTS = 32, NO_CODE = 255, BAD_DEAL = -1 };

typedef struct {
    uint32_t first_row, first_column, first_cell;
    uint32_t width; /* It is 0 for a size of hand that the game lacks. */
} OutcomeBlock;

typedef struct {
    const uint8_t *code_by_id;
    const OutcomeBlock *blocks; /* These go by the size of the hand. */
    const uint16_t *rows, *columns, *cells;
    int shared, copies;
    uint32_t shared_multisets;
    uint32_t column_mask; /* It is 0 if suits never matter, and otherwise has every bit. */
    /* This is what a piece adds to the index of its multiset, by its place and its height. */
    uint32_t binomials[MAX_PIECES_A_DEAL][MAX_HEIGHTS];
} OutcomeTable;

/* The ids of a hand, and then those of its shared pieces. */
typedef struct {
    uint8_t ids[2 * MAX_PIECES_A_DEAL];
    int hand_size, shared_size;
} Pieces;

typedef struct {
    uint32_t index, suits;
} SortedGroup;

/* A piece's place in the sorted group is the number of pieces below it. Counting those takes no
 * branch, where a sort would guess wrongly at every other card. */
INLINE SortedGroup sort_group(const OutcomeTable *table, const unsigned *codes, const int count) {
    SortedGroup group = {0, 0};
    for (int i = 0; i < count; i++) {
        int place = 0;
        for (int j = 0; j < i; j++)
            place += codes[j] <= codes[i];
        for (int j = i + 1; j < count; j++)
            place += codes[j] < codes[i];
        group.index += table->binomials[place][codes[i] / SUITS];
        group.suits |= (codes[i] % SUITS) << (2 * place);
    }
    return group;
}

INLINE bool has_too_many_copies(const unsigned *codes, int count, int copies) {
    for (int i = 0; i < count; i++) {
        int equal = 0;
        for (int j = i; j < count; j++)
            equal += codes[j] == codes[i];
        if (equal > copies)
            return true;
    }
    return false;
}

INLINE int outcome_of_sized(const OutcomeTable *table, const uint8_t *ids, const int hand_size,
                            const int shared_size) {
    const int count = hand_size + shared_size;
    unsigned codes[MAX_PIECES_A_DEAL];
    uint64_t seen = 0;
    uint64_t repeated = 0;
    for (int i = 0; i < count; i++) {
        codes[i] = table->code_by_id[ids[i]];
        if (UNLIKELY(codes[i] == NO_CODE))
            return BAD_DEAL;
        const uint64_t bit = UINT64_C(1) << (ids[i] % 64);
        repeated |= seen & bit;
        seen |= bit;
    }
    if (table->copies < count && repeated && has_too_many_copies(codes, count, table->copies))
        return BAD_DEAL;

    const SortedGroup hand = sort_group(table, codes, hand_size);
    const SortedGroup shared = sort_group(table, codes + hand_size, shared_size);
    const uint32_t row = hand.index * table->shared_multisets + shared.index;
    const uint32_t column = (hand.suits << (2 * shared_size) | shared.suits) & table->column_mask;

    const OutcomeBlock *block = &table->blocks[hand_size];
    const uint32_t merged_row = table->rows[block->first_row + row];
    const uint32_t merged_column = table->columns[block->first_column + column];
    return table->cells[block->first_cell + merged_row * block->width + merged_column];
}

/* Returns the outcome, or BAD_DEAL. The usual sizes get copies in which the loops are unrolled. */
INLINE int outcome_of(const OutcomeTable *table, const Pieces *pieces) {
    const int hand_size = pieces->hand_size;
    const int shared_size = pieces->shared_size;
    if (shared_size != table->shared || hand_size + shared_size > MAX_PIECES_A_DEAL ||
        !table->blocks[hand_size].width)
        return BAD_DEAL;
    if (hand_size == 4 && shared_size == 1)
        return outcome_of_sized(table, pieces->ids, 4, 1);
    if (hand_size == 5 && shared_size == 0)
        return outcome_of_sized(table, pieces->ids, 5, 0);
    return outcome_of_sized(table, pieces->ids, hand_size, shared_size);
}
