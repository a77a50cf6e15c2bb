/* The indexes of the vector kernels, and the plain loop that follows them. */
#include "kernels.h"

size_t index_size(const Game *game, int ranks) {
    size_t size = 1;
    for (int card = 0; card < ranks; card++)
        size += PLACE_TERMS[card][RANKS];
    return game->choice == TWO_AND_THREE ? size * TWOS : size;
}

static void fill_omaha_place(const Lookup *lookup, const int *ranks, uint16_t *RESTRICT row) {
    for (int a = 2; a < BOARD; a++)
        for (int b = 1; b < a; b++)
            for (int c = 0; c < b; c++) {
                const uint16_t *with_three = row_of_three(lookup, ranks[a], ranks[b], ranks[c]);
                for (int pair = 0; pair < TWOS; pair++)
                    row[pair] = LARGER(row[pair], with_three[pair]);
            }
}

/* Places rise with the highest rank first, and then the next. Too few cards keep the strength 0. */
static uint16_t *fill_below(const Game *game, const Lookup *lookup, int *ranks, int missing,
                            int cards, uint32_t product, uint16_t *next) {
    const bool omaha = game->choice == TWO_AND_THREE;
    for (int rank = 0; rank <= ranks[missing]; rank++) {
        const uint32_t longer = product * game->rank_primes[ranks[missing - 1] = rank];
        const int count = cards + (rank < RANKS || !game->has_pads);
        if (missing > 1)
            next = fill_below(game, lookup, ranks, missing - 1, count, longer, next);
        else if (omaha)
            fill_omaha_place(lookup, ranks, next), next += TWOS;
        else
            *next++ = game->sizes[count] & 1 ? (uint16_t)probe(lookup, longer) : 0;
    }
    return next;
}

void fill_index(const Game *game, const Lookup *lookup, int ranks, uint16_t *zeros) {
    int chosen[MAX_CARDS + 1];
    chosen[ranks] = game->deck_end > FIRST_JOKER ? RANKS : RANKS - 1;
    fill_below(game, lookup, chosen, ranks, 0, 1, zeros);
}

INLINE int rank_plainly(const Game *game, const Lookup *lookup, const Block block, int row,
                        const int held, const int shared, uint16_t *RESTRICT out) {
    for (; row < block.rows; row++) {
        uint64_t clash = 0;
        const CardSet hand = set_in(game, &block, row, 0, held, &clash);
        const CardSet board = set_in(game, &block, row, held, shared, &clash);
        if (UNLIKELY(
                clash || hand.mask & board.mask || !hand.product || !board.product ||
                (game->has_pads && !allows(game, count_bits(hand.mask), count_bits(board.mask)))))
            return row;
        out[row] = (uint16_t)rank(game, lookup, hand, board);
    }
    return -1;
}

int rank_block(const Batch *batch, bool low, const Block *block, uint16_t *out) {
    const Game *game = batch->game;
    const Lookup *lookup = low ? &game->low : &game->high;
    const uint16_t *index = batch->index[low];
    const int row = index ? batch->kernel.rank_rows(game, lookup, index, block, out) : 0;
    uint16_t lowest = 1;
    for (int at = 0; game->has_pads && at < row; at++)
        lowest = SMALLER(lowest, out[at]);
    /* A constant size lets the compiler unroll the usual case. */
    if (block->held + block->shared == MAX_CARDS && game->choice == ONE_PROBE && !game->has_pads)
        return rank_plainly(game, lookup, *block, row, MAX_CARDS, 0, out);
    return rank_plainly(game, lookup, *block, lowest ? row : 0, block->held, block->shared, out);
}
