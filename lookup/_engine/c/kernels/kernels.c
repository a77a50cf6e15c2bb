/* The portable kernels, the tables of the vector ones, and the plain loop that follows them all. */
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

/* Omaha rows with a board of five. For each choice of the board's ranks, a row holds the best
 * hand with each pair of ranks, so 60 look-ups become 6. */
/* A board's row is numbered by its own strength as a high hand, which names its ranks. */
static void index_from(const Game *game, const Lookup *lookup, uint16_t *by_board, int *ranks,
                       int filled, uint32_t product) {
    if (filled < BOARD) {
        for (int rank = filled ? ranks[filled - 1] : 0; rank < RANKS; rank++)
            if (filled < SUITS || rank != ranks[0]) {
                ranks[filled] = rank;
                index_from(game, lookup, by_board, ranks, filled + 1,
                           product * game->rank_primes[rank]);
            }
        return;
    }
    uint16_t *RESTRICT row = by_board + probe(&game->high, product) * TWOS;
    for (int a = 2; a < BOARD; a++)
        for (int b = 1; b < a; b++)
            for (int c = 0; c < b; c++) {
                const uint16_t *with_three = row_of_three(lookup, ranks[a], ranks[b], ranks[c]);
                for (int pair = 0; pair < TWOS; pair++)
                    row[pair] = row[pair] > with_three[pair] ? row[pair] : with_three[pair];
            }
}

size_t by_board_size(const Game *game) {
    unsigned highest = 0;
    for (uint32_t slot = 0; slot < game->high.hash.size; slot++)
        highest = larger(highest, game->high.strengths[slot]);
    return ((size_t)highest + 1) * TWOS;
}

void index_by_board(const Game *game, const Lookup *lookup, uint16_t *zeros) {
    int ranks[BOARD];
    index_from(game, lookup, zeros, ranks, 0, 1);
}

INLINE int of_size(const Game *game, const Lookup *lookup, const uint16_t *by_board,
                   const uint8_t *ids, const int held, int rows, uint16_t *RESTRICT out) {
    const int width = held + BOARD;
    const uint64_t ids_only = (UINT64_C(1) << FIRST_JOKER) - 1;
    const Lookup high = game->high;
    uint32_t keys[BLOCK_ROWS];
    uint16_t suited[BLOCK_ROWS + 1];
    uint8_t places[SUIT_BITS][SUIT_BITS];
    uint64_t faults = 0;
    int count = 0;
    for (unsigned a = 0; a < SUIT_BITS; a++)
        for (unsigned b = 0; b < SUIT_BITS; b++)
            places[a][b] = (uint8_t)pair_place(a % RANKS, b % RANKS);
    for (int row = 0; row < rows; row++) {
        const uint8_t *cards = ids + row * width;
        uint64_t hand = 0, board = 0;
        uint32_t key = high.hash.mix;
        for (int i = 0; i < held; i++)
            hand += game->tallies[cards[i]];
        for (int i = held; i < width; i++)
            board += game->tallies[cards[i]], key *= game->primes[cards[i]];
        keys[row] = key;
        /* A repeat carries into another bit, and anything but a card has none. */
        faults |= (uint64_t)(count_bits((hand + board) & ids_only) ^ width);
        uint64_t two = hand << 1 | hand, three = board + (UINT64_C(01111) << FIRST_JOKER);
        suited[count] = (uint16_t)row;
        count += (two & three & UINT64_C(04444) << FIRST_JOKER) != 0;
    }
    if (faults)
        return 0;
    for (int row = 0; row < rows; row++)
        keys[row] = high.strengths[slot_of_mixed(&high.hash, keys[row])] * (uint32_t)TWOS;
    for (int row = 0; row < rows; row++) {
        const uint8_t *cards = ids + row * width;
        const uint16_t *by_pair = by_board + keys[row];
        unsigned best = 0, ranks[MAX_CARDS];
        for (int a = 0; a < held; a++)
            ranks[a] = cards[a] / SUITS % SUIT_BITS;
        UNROLL(6)
        for (int a = 1; a < held; a++)
            UNROLL(6)
        for (int b = 0; b < a; b++)
            best = larger(best, by_pair[places[ranks[a]][ranks[b]]]);
        out[row] = (uint16_t)best;
    }
    for (int i = 0; i < count; i++) {
        uint64_t clash = 0, hand = set_of_ids(game, ids + suited[i] * width, held, &clash).mask;
        uint64_t board = set_of_ids(game, ids + suited[i] * width + held, BOARD, &clash).mask;
        int suit = flush_shift(board) / SUIT_BITS;
        unsigned own = suit_ranks(hand, suit), shown = suit_ranks(board, suit);
        unsigned flush = count_bits(own | shown) == 5
                             ? lookup->flushes[own | shown]
                             : best_two_and_three_flush(lookup, own, shown);
        out[suited[i]] = (uint16_t)larger(out[suited[i]], flush);
    }
    return rows;
}

int rank_omaha_rows(const Game *game, const Lookup *lookup, const uint16_t *by_board,
                    const uint8_t *ids, int held, int rows, uint16_t *out) {
    if (game->deck != ONE_RANK * RANK_MASK)
        return 0;
    return held == 4   ? of_size(game, lookup, by_board, ids, 4, rows, out)
           : held == 5 ? of_size(game, lookup, by_board, ids, 5, rows, out)
           : held == 6 ? of_size(game, lookup, by_board, ids, 6, rows, out)
                       : 0;
}
