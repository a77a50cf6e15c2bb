/* The portable kernel, the table of the vector ones, and the plain loop that follows them all. */
#include "kernels.h"

/* Three short loops, as in the vector kernel: one long one would wait on each row's probes. */
INLINE int portable_of_width(const Game *game, const Lookup *table, const uint8_t *ids,
                             const int width, int rows, uint16_t *RESTRICT out) {
    uint32_t keys[BLOCK_ROWS];
    uint16_t unusual[BLOCK_ROWS + 1];
    const Lookup lookup = *table;
    const uint64_t ids_only = (UINT64_C(1) << FIRST_JOKER) - 1;
    int count = 0;
    for (int row = 0; row < rows; row++) {
        uint64_t sum = 0;
        uint32_t key = lookup.hash.mix;
        for (int i = 0; i < width; i++) {
            uint8_t id = ids[row * width + i];
            sum += game->tallies[id];
            key *= game->primes[id];
        }
        keys[row] = key;
        uint64_t five_of_a_suit = sum & (sum << 1 | sum << 2) & UINT64_C(04444) << FIRST_JOKER;
        unusual[count] = (uint16_t)row;
        /* A repeat carries into another bit, which leaves too few. */
        count += (five_of_a_suit != 0) | (count_bits(sum & ids_only) != width) | !key;
    }
    for (int row = 0; row < rows; row++)
        out[row] = lookup.strengths[slot_of_mixed(&lookup.hash, keys[row])];
    for (int i = 0; i < count; i++) {
        uint64_t clash = 0;
        CardSet cards = set_of_ids(game, ids + unusual[i] * width, width, &clash);
        if (clash || !cards.product)
            return 0;
        out[unusual[i]] = (uint16_t)rank(game, table, cards, NO_CARDS);
    }
    return rows;
}

static int rank_rows_portable(const Game *game, const Lookup *table, const uint16_t *by_ranks,
                              const uint8_t *ids, int width, int rows, uint16_t *out) {
    (void)by_ranks;
    if (game->deck_end > FIRST_JOKER || game->flush_size != 5 || width < 5)
        return 0; /* jokers have no bit in `tallies` */
    return width == 5   ? portable_of_width(game, table, ids, 5, rows, out)
           : width == 6 ? portable_of_width(game, table, ids, 6, rows, out)
                        : portable_of_width(game, table, ids, 7, rows, out);
}

const Kernel portable_kernel = {"portable", false, rank_rows_portable, NULL};

size_t by_ranks_size(int width) {
    size_t size = 1;
    for (int card = 0; card < width; card++)
        size += PLACE_TERMS[card][RANKS];
    return size;
}

/* Places rise with the highest rank first, and then the next. */
static uint16_t *index_below(const Game *game, const Lookup *lookup, int cards, int top,
                             uint32_t mixed, uint16_t *RESTRICT next) {
    for (int rank = 0; rank <= top; rank++)
        if (cards > 1)
            next =
                index_below(game, lookup, cards - 1, rank, mixed * game->rank_primes[rank], next);
        else
            *next++ =
                lookup->strengths[slot_of_mixed(&lookup->hash, mixed * game->rank_primes[rank])];
    return next;
}

void index_by_ranks(const Game *game, const Lookup *lookup, int width, uint16_t *by_ranks) {
    index_below(game, lookup, width, game->deck_end > FIRST_JOKER ? RANKS : RANKS - 1,
                lookup->hash.mix, by_ranks);
}

int rank_block(const Batch *batch, bool low, const uint8_t *ids, int held, int shared, int rows,
               uint16_t *out) {
    const Game *game = batch->game;
    const Lookup *lookup = low ? &game->low : &game->high;
    int width = held + shared, row = 0;
    if (takes_one_probe(game, width))
        row = batch->kernel.rank_rows(game, lookup, batch->index[low], ids, width, rows, out);
    else if (batch->index[low] && shared == BOARD)
        row = rank_omaha_rows(game, lookup, batch->index[low], ids, held, rows, out);
    for (; row < rows; row++) {
        uint64_t clash = 0;
        CardSet hand = set_of_ids(game, ids + row * width, held, &clash);
        CardSet board = set_of_ids(game, ids + row * width + held, shared, &clash);
        if (UNLIKELY(clash || hand.mask & board.mask || !hand.product || !board.product))
            return row;
        out[row] = (uint16_t)rank(game, lookup, hand, board);
    }
    return -1;
}
