/* Ranking a block of rows, with the parts that need no vector instructions.
 *
 * `rank_block` lets a kernel rank as many rows as it can, and ranks the rest in a plain loop, which
 * is also what finds a bad row. This file has the portable kernel too, and fills the indexes that
 * the vector kernels read. */
#include "kernels.h"

/* The portable kernel is for seven cards of a game like hold'em. */
INLINE bool suits_portable_kernel(const Game *game, const Block *block) {
    return block->held + block->shared == MAX_CARDS && game->choice == ONE_PROBE &&
           !game->many_flushes && !game->has_pads && game->flush_size == BOARD;
}

INLINE bool has_five_of_a_suit(uint64_t cards) {
    for (int i = 1; i < BOARD; i++)
        cards = without_lowest_of_each_suit(cards);
    return cards != 0;
}

/* It has three short loops, since one long one would wait on each row's probes. */
static int rank_rows_portable(const Game *game, const Lookup *lookup, const uint16_t *index,
                              const Block *block, uint16_t *RESTRICT out) {
    /* No store can change these copies, so the compiler keeps their fields in registers. */
    const Lookup table = *lookup;
    const Block input = *block;
    if (index || !suits_portable_kernel(game, &input))
        return 0;

    uint32_t keys[BLOCK_ROWS];
    uint16_t flush_rows[BLOCK_ROWS + 1];
    int flush_count = 0;
    uint64_t faults = 0;
    for (int row = 0; row < input.rows; row++) {
        uint64_t cards = 0;
        uint64_t sum = 0;
        uint32_t key = table.hash.mix;
        for (int card = 0; card < MAX_CARDS; card++) {
            const uint8_t id =
                input.step > 1 ? input.cards[0][row * MAX_CARDS + card] : input.cards[card][row];
            cards |= game->bits[id];
            sum += game->bits[id];
            key *= game->primes[id];
        }
        /* A repeated card makes the sum differ from the union, and a bad id makes the key 0. */
        faults |= (cards ^ sum) | !key;
        keys[row] = key;

        /* Each row is written down, and stays only if it has a flush. That takes no branch. */
        flush_rows[flush_count] = (uint16_t)row;
        flush_count += has_five_of_a_suit(cards);
    }

    for (int row = 0; row < input.rows; row++)
        out[row] = table.strengths[slot_of_mixed(&table.hash, keys[row])];

    for (int i = 0; i < flush_count; i++) {
        const int row = flush_rows[i];
        const CardSet cards = set_in(game, block, row, 0, MAX_CARDS, &faults);
        out[row] = (uint16_t)rank_one_probe(game, lookup, cards);
    }
    return faults ? 0 : input.rows;
}

const Kernel portable_kernel = {
    .name = "portable",
    .needs_index = false,
    .rank_rows = rank_rows_portable,
    .read_lines = NULL,
    .deal_columns = deal_plainly,
};

#if !defined(ON_X86_64) && !defined(ON_ARM64)
Kernel vector_kernel(void) { return portable_kernel; }
#endif

size_t index_size(const Game *game, int ranks) {
    size_t last_place = 0;
    for (int card = 0; card < ranks; card++)
        last_place += PLACE_TERMS[card][RANKS];
    const size_t places = last_place + 1;
    return game->choice == TWO_AND_THREE ? places * TWOS : places;
}

/* Gives each pair of ranks its best strength with any three of a board's ranks. */
static void fill_omaha_place(const Lookup *lookup, const int *ranks, uint16_t *RESTRICT by_pair) {
    memset(by_pair, 0, TWOS * sizeof *by_pair);
    for (int a = 2; a < BOARD; a++) {
        for (int b = 1; b < a; b++) {
            for (int c = 0; c < b; c++) {
                const uint16_t *with_three = row_of_three(lookup, ranks[a], ranks[b], ranks[c]);
                for (int pair = 0; pair < TWOS; pair++)
                    by_pair[pair] = LARGER(by_pair[pair], with_three[pair]);
            }
        }
    }
}

/* Chooses the first `missing` of the ranks in every way, none above the one after it, and fills
 * their places from `next` on. Taking the highest rank first goes through the places in order.
 * `cards` and `product` are those of the ranks so far. Returns the end of what it has filled. */
static uint16_t *fill_places(const Game *game, const Lookup *lookup, int *ranks, int missing,
                             int cards, uint32_t product, uint16_t *next) {
    for (int rank = 0; rank <= ranks[missing]; rank++) {
        ranks[missing - 1] = rank;
        const uint32_t new_product = product * game->rank_primes[rank];
        const bool is_pad = rank == RANKS && game->has_pads;
        const int new_cards = is_pad ? cards : cards + 1;

        if (missing > 1) {
            next = fill_places(game, lookup, ranks, missing - 1, new_cards, new_product, next);
        } else if (game->choice == TWO_AND_THREE) {
            fill_omaha_place(lookup, ranks, next);
            next += TWOS;
        } else {
            /* A padded row with too few cards gets the strength 0. */
            *next = allows(game, new_cards, 0) ? (uint16_t)probe(lookup, new_product) : 0;
            next++;
        }
    }
    return next;
}

void fill_index(const Game *game, const Lookup *lookup, int ranks, uint16_t *index) {
    const int highest_rank = game->deck_end > FIRST_JOKER ? RANKS : RANKS - 1;
    int chosen[MAX_CARDS + 1];
    chosen[ranks] = highest_rank;
    fill_places(game, lookup, chosen, ranks, 0, 1, index);
}

/* It counts them all, which the compiler vectorises. */
INLINE bool has_zero(const uint16_t *strengths, int count) {
    uint16_t zeros = 0;
    for (int i = 0; i < count; i++)
        zeros += !strengths[i];
    return zeros != 0;
}

int rank_block(const Batch *batch, bool low, const Block *block, uint16_t *out) {
    const Game *game = batch->game;
    const Lookup *lookup = low ? &game->low : &game->high;
    int done = batch->kernel.rank_rows(game, lookup, batch->index[low], block, out);
    if (game->has_pads && has_zero(out, done))
        done = 0; /* Some row has too few cards, and the plain loop will find it. */

    for (int row = done; row < block->rows; row++) {
        uint64_t clash = 0;
        const CardSet hand = set_in(game, block, row, 0, block->held, &clash);
        const CardSet board = set_in(game, block, row, block->held, block->shared, &clash);
        if (UNLIKELY(clash || !are_apart(hand, board)))
            return row;
        if (UNLIKELY(game->has_pads &&
                     !allows(game, count_bits(hand.mask), count_bits(board.mask))))
            return row;
        out[row] = (uint16_t)rank(game, lookup, hand, board);
    }
    return -1;
}
