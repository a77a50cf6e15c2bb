/* The portable kernels, the indexes of the vector ones, and the plain loop that follows all. */
#include "kernels.h"

/* Three short loops, as in the vector kernel: one long one would wait on each row's probes. */
static int rank_rows_portable(const Game *game, const Lookup *table, const uint16_t *index,
                              const Block *block, uint16_t *RESTRICT out) {
    uint32_t keys[BLOCK_ROWS];
    uint16_t suited[BLOCK_ROWS + 1];
    const Lookup lookup = *table;
    const Block own = *block;
    uint64_t faults = 0;
    int count = 0;
    if (index || own.held + own.shared != MAX_CARDS || game->choice != ONE_PROBE ||
        game->many_flushes || game->has_pads || game->flush_size != BOARD)
        return 0;
    for (int row = 0; row < own.rows; row++) {
        uint64_t cards = 0, sum = 0;
        uint32_t key = lookup.hash.mix;
        for (int i = 0; i < MAX_CARDS; i++) {
            const uint8_t id = own.step > 1 ? own.cards[0][row * MAX_CARDS + i] : own.cards[i][row];
            cards |= game->bits[id], sum += game->bits[id], key *= game->primes[id];
        }
        faults |= (cards ^ sum) | !key, keys[row] = key;
        for (int i = 1; i < BOARD; i++)
            cards = without_lowest_of_each_suit(cards);
        suited[count] = (uint16_t)row, count += cards != 0;
    }
    for (int row = 0; row < own.rows; row++)
        out[row] = lookup.strengths[slot_of_mixed(&lookup.hash, keys[row])];
    while (count--)
        out[suited[count]] = (uint16_t)rank_one_probe(
            game, table, set_in(game, block, suited[count], 0, MAX_CARDS, &faults));
    return faults ? 0 : own.rows;
}

const Kernel portable_kernel = {"portable", false, rank_rows_portable, NULL, deal_plainly};

size_t index_size(const Game *game, int ranks) {
    size_t size = 1;
    for (int card = 0; card < ranks; card++)
        size += PLACE_TERMS[card][RANKS];
    return game->choice == TWO_AND_THREE ? size * TWOS : size;
}

static void fill_omaha_place(const Lookup *lookup, const int *ranks, uint16_t *RESTRICT row) {
    memset(row, 0, TWOS * sizeof *row);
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

void fill_index(const Game *game, const Lookup *lookup, int ranks, uint16_t *index) {
    int chosen[MAX_CARDS + 1];
    chosen[ranks] = game->deck_end > FIRST_JOKER ? RANKS : RANKS - 1;
    fill_below(game, lookup, chosen, ranks, 0, 1, index);
}

int rank_block(const Batch *batch, bool low, const Block *block, uint16_t *out) {
    const Game *game = batch->game;
    const Lookup *lookup = low ? &game->low : &game->high;
    const int done = batch->kernel.rank_rows(game, lookup, batch->index[low], block, out);
    uint16_t zeros = 0; /* the index has them for padded rows with too few cards */
    for (int row = 0; game->has_pads && row < done; row++)
        zeros += !out[row];
    for (int row = zeros ? 0 : done; row < block->rows; row++) {
        uint64_t clash = 0;
        const CardSet hand = set_in(game, block, row, 0, block->held, &clash);
        const CardSet board = set_in(game, block, row, block->held, block->shared, &clash);
        if (UNLIKELY(
                clash || !are_apart(hand, board) ||
                (game->has_pads && !allows(game, count_bits(hand.mask), count_bits(board.mask)))))
            return row;
        out[row] = (uint16_t)rank(game, lookup, hand, board);
    }
    return -1;
}
