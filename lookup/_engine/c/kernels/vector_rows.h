/* Ranking rows with vectors. It is a part of vector.h, which describes the operations.
 *
 * Each step turns 16 or 32 rows into columns, and sorts them. A repeated card is then two equal
 * neighbours, a bad id shows in the last column, and the ranks give each row's place in the index
 * (kernels.h explains places). That is the strength without a flush. The step also counts suits,
 * and marks the few rows that may hold a flush. Those are ranked again at the end, so that no
 * branch in the main loops depends on the cards.
 *
 * A deck is odd if some ranks are wild or missing, or if it has jokers or pads. Widths and oddness
 * are constants wherever these functions are inlined, so each case gets loops of its own. */
#pragma once

#include "vector_columns.h"

/* Vectors look up and add only bytes. So a term of a place is cut into three parts, whose sums each
 * fit a byte:    | high | middle:5 | low:5 | */
enum { LOW_PART, MIDDLE_PART, HIGH_PART, TERM_PARTS };
enum { PART_BITS = 5 };

/* A row's suits are counted in the halves of two bytes: clubs and diamonds, hearts and spades. */
enum { SUIT_BYTES = 2, ONE_IN_EACH_HALF = 0x11 };

/* What a step looks up. */
typedef struct {
    uint8_t terms[MAX_CARDS][TERM_PARTS][16]; /* By column, part and rank. */
    uint8_t wild[16];                         /* By rank: a wild card counts for every suit. */
    uint8_t suits[SUIT_BYTES][16];            /* By the low bits of an id: 1 in its suit's half. */
} ByteTables;

static void fill_byte_tables(const Game *game, int width, ByteTables *tables) {
    for (int id = 0; id < 16; id++) {
        const unsigned one_of_suit = 1u << (4 * (id % SUITS));
        tables->suits[0][id] = (uint8_t)one_of_suit;
        tables->suits[1][id] = (uint8_t)(one_of_suit >> 8);
    }
    for (int rank = 0; rank < 16; rank++)
        tables->wild[rank] = ((game->wild >> rank) & 1) ? ONE_IN_EACH_HALF : 0;

    const unsigned part_mask = (1u << PART_BITS) - 1;
    for (int column = 0; column < width; column++) {
        for (int rank = 0; rank < 16; rank++) {
            const unsigned term = PLACE_TERMS[column][rank];
            tables->terms[column][LOW_PART][rank] = (uint8_t)(term & part_mask);
            tables->terms[column][MIDDLE_PART][rank] = (uint8_t)((term >> PART_BITS) & part_mask);
            tables->terms[column][HIGH_PART][rank] = (uint8_t)(term >> (2 * PART_BITS));
        }
    }
}

TARGET INLINE Vector ranks_of(Vector ids) { return four_bits_from(ids, 2); }

TARGET INLINE Vector by_rank(const uint8_t table[16], Vector ids) {
    return look_up(byte_table(table), ranks_of(ids));
}

/* Stores the places of a step's sorted columns. In an odd deck they may outgrow 16 bits, so their
 * high parts are stored apart. */
TARGET INLINE void store_places(const ByteTables *tables, const Vector *columns, const int width,
                                const bool is_odd, uint16_t *places, uint8_t *high_parts) {
    const Vector zero = each_byte(0);
    Vector sums[TERM_PARTS] = {zero, zero, zero};
    UNROLL(7)
    for (int column = 0; column < width; column++) {
        UNROLL(3)
        for (int part = 0; part < TERM_PARTS; part++) {
            /* The first columns' terms are too small to have every part. */
            if (PLACE_TERMS[column][RANKS] >> (PART_BITS * part)) {
                const Vector terms = by_rank(tables->terms[column][part], columns[column]);
                sums[part] = add_bytes(sums[part], terms);
            }
        }
    }

    /* Zipping two vectors of bytes makes words, whose high bytes come from the second. */
    const Vector low = sums[LOW_PART];
    const Vector middle = sums[MIDDLE_PART];
    const Vector high = is_odd ? zero : shift_words_left(sums[HIGH_PART], 2 * PART_BITS - 8);
    const Vector first_middles = shift_words_left(zip_low_8(middle, zero), PART_BITS);
    store_vector(places, add_words(zip_low_8(low, high), first_middles));
    const Vector last_middles = shift_words_left(zip_high_8(middle, zero), PART_BITS);
    store_vector(places + STEP / 2, add_words(zip_high_8(low, high), last_middles));
    if (is_odd)
        store_vector(high_parts, sums[HIGH_PART]);
}

/* Returns where `store_places` puts a row of a step: the first halves of all lanes come first. */
INLINE int stored_at(int row) {
    const int lane = row / LANE_BYTES;
    const int half = row % LANE_BYTES / 8;
    return half * (STEP / 2) + lane * 8 + row % 8;
}

/* Each count starts so that it reaches 8, the top bit of its half-byte, at `enough` cards. */
TARGET INLINE void count_suits(const ByteTables *tables, const Vector *columns, const int width,
                               int enough, const bool is_odd, Vector counts[SUIT_BYTES]) {
    counts[0] = each_byte(ONE_IN_EACH_HALF * (8 - enough));
    counts[1] = counts[0];
    UNROLL(7)
    for (int column = 0; column < width; column++) {
        const Vector wild = is_odd ? by_rank(tables->wild, columns[column]) : each_byte(0);
        for (int byte = 0; byte < SUIT_BYTES; byte++) {
            const Vector suit = look_up_low_bits(byte_table(tables->suits[byte]), columns[column]);
            counts[byte] = add_bytes(counts[byte], or_bits(suit, wild));
        }
    }
}

/* Returns a bit for each row in which any of the four counts has reached 8. */
TARGET INLINE uint32_t rows_with_enough(Vector first_counts, Vector last_counts) {
    const Vector counts = or_bits(first_counts, last_counts);
    return top_bits(or_bits(counts, shift_words_left(counts, 4)));
}

/* What a block's cards have shown so far. It is judged once, after the last step. */
typedef struct {
    Vector highest_ids;
    Vector zero_if_bad;
} Checks;

TARGET INLINE void start_checks(Checks *checks) {
    checks->highest_ids = each_byte(0);
    checks->zero_if_bad = each_byte(0xFF);
}

TARGET INLINE void check_ids(Checks *checks, Vector ids) {
    checks->highest_ids = max_bytes(checks->highest_ids, ids);
}

TARGET INLINE void check_not_zero(Checks *checks, Vector bytes) {
    checks->zero_if_bad = min_bytes(checks->zero_if_bad, bytes);
}

TARGET INLINE void check_different(Checks *checks, Vector ids, Vector other_ids) {
    check_not_zero(checks, xor_bits(ids, other_ids));
}

/* Saturating sums put "past the deck" and "not zero" in the top bits. */
TARGET INLINE bool have_passed(const Checks *checks, const Game *game) {
    const Vector past_deck = add_saturating(checks->highest_ids, each_byte(128 - game->deck_end));
    const Vector not_zero = add_saturating(checks->zero_if_bad, each_byte(127));
    return top_bits(past_deck) == 0 && top_bits(not_zero) == EVERY_TOP_BIT;
}

/* Lists the rows that have a bit in their step's word, and returns how many those are. It writes
 * three rows of a step whether they are there or not, which spares most branches. */
TARGET INLINE ptrdiff_t list_rows(const uint32_t *marks, int steps, uint16_t *rows) {
    const uint64_t never_empty = UINT64_C(1) << 63;
    uint16_t *next = rows;
    for (int step = 0; step < steps; step++) {
        uint64_t left = marks[step];
        do {
            for (int i = 0; i < 3; i++) {
                *next = (uint16_t)(step * STEP + lowest_bit(left | never_empty));
                next += left != 0;
                left &= left - 1;
            }
        } while (left);
    }
    return next - rows;
}

/* `out` is volatile, since compilers would vectorise these look-ups, and that is slower. */
INLINE void look_up_step(const uint16_t *index, const uint16_t *places, const uint8_t *high_parts,
                         const bool is_odd, int step, volatile uint16_t *out) {
    places += step * STEP;
    high_parts += step * STEP;
    out += step * STEP;
    UNROLL(32)
    for (int row = 0; row < STEP; row++) {
        const int high_part = is_odd ? high_parts[row] << (2 * PART_BITS) : 0;
        out[row] = index[places[stored_at(row)] + high_part];
    }
}

/* Ranks rows in which any cards may be used. Returns how many it has done: none, if any is bad. */
TARGET INLINE int rank_rows(const Game *game, const Lookup *lookup, const uint16_t *index,
                            const Block *block, const int width, const bool is_odd,
                            uint16_t *RESTRICT out) {
    enum { LAG = 2 }; /* The look-ups run so many steps behind, beside the vector work. */
    uint16_t places[BLOCK_ROWS + 1];
    uint8_t high_parts[BLOCK_ROWS];
    uint32_t flush_marks[BLOCK_ROWS / STEP];
    const Block input = *block; /* No store can change a copy, so it is read once. */
    const int steps = steps_in(block);
    ByteTables tables;
    fill_byte_tables(game, width, &tables);
    Checks checks;
    start_checks(&checks);

    for (int step = 0; step < steps; step++) {
        Vector columns[8];
        load_columns(&input, width, step, columns);
        sort_columns(columns, width);

        check_ids(&checks, columns[width - 1]);
        for (int column = 1; column < width; column++)
            check_different(&checks, columns[column], columns[column - 1]);
        if (is_odd) /* A rank that the deck lacks has the prime 0. */
            for (int column = 0; column < width; column++)
                check_not_zero(&checks, by_rank(game->rank_primes, columns[column]));

        const int first_row = step * STEP;
        store_places(&tables, columns, width, is_odd, places + first_row, high_parts + first_row);
        Vector suits[SUIT_BYTES];
        count_suits(&tables, columns, width, game->flush_size, is_odd, suits);
        flush_marks[step] = rows_with_enough(suits[0], suits[1]);

        if (step >= LAG)
            look_up_step(index, places, high_parts, is_odd, step - LAG, out);
    }
    for (int step = LARGER(steps - LAG, 0); step < steps; step++)
        look_up_step(index, places, high_parts, is_odd, step, out);
    if (!have_passed(&checks, game))
        return 0;

    uint16_t *flush_rows = places; /* The places are done with, and the stack is small. */
    const ptrdiff_t flush_count = list_rows(flush_marks, steps, flush_rows);
    for (ptrdiff_t i = 0; i < flush_count; i++) {
        const int row = flush_rows[i];
        uint64_t clash = 0;
        const CardSet cards = set_in(game, block, row, 0, width, &clash);
        if (game->choice == ONE_PROBE)
            out[row] = (uint16_t)larger(out[row], best_flush(game, lookup, cards.mask));
        else
            out[row] = (uint16_t)rank_by_choice(game, lookup, cards, NO_CARDS);
    }
    return steps * STEP;
}

/* This is `pair_place` for two columns of ids. */
TARGET INLINE Vector pair_places(Vector ids, Vector other_ids) {
    static const uint8_t triangles[16] = {0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78};
    const Vector higher = max_bytes(ranks_of(ids), ranks_of(other_ids));
    const Vector lower = min_bytes(ranks_of(ids), ranks_of(other_ids));
    return add_bytes(look_up(byte_table(triangles), higher), lower);
}

/* Returns the best flush of a row that has two cards of a suit in hand, and three on the board. */
TARGET INLINE unsigned omaha_flush(const Game *game, const Lookup *lookup, const Block *block,
                                   const int held, int row) {
    uint64_t clash = 0;
    const uint64_t hand = set_in(game, block, row, 0, held, &clash).mask;
    const uint64_t board = set_in(game, block, row, held, BOARD, &clash).mask;
    const int suit = (int)flush_shift(board) / SUIT_BITS;
    const unsigned in_hand = suit_ranks(hand, suit);
    const unsigned on_board = suit_ranks(board, suit);
    if (count_bits(in_hand | on_board) == BOARD) /* There is only one choice. */
        return lookup->flushes[in_hand | on_board];
    return best_two_and_three_flush(lookup->flushes, in_hand, on_board);
}

/* As `rank_rows`, for Omaha. Only the board is sorted. Its place picks a row of the index, and each
 * pair of the hand's ranks picks a strength from that. */
TARGET INLINE int rank_omaha_rows(const Game *game, const Lookup *lookup, const uint16_t *index,
                                  const Block *block, const int held, uint16_t *RESTRICT out) {
    enum { MAX_PAIRS = MAX_CARDS * (MAX_CARDS - 1) / 2, ROOM_FOR_COLUMNS = 18 };
    uint16_t places[BLOCK_ROWS + 1];
    uint8_t pairs[MAX_PAIRS][STEP];
    uint32_t flush_marks[BLOCK_ROWS / STEP];
    const Block input = *block; /* No store can change a copy, so it is read once. */
    const int steps = steps_in(block);
    ByteTables tables;
    fill_byte_tables(game, BOARD, &tables);
    Checks checks;
    start_checks(&checks);

    for (int step = 0; step < steps; step++) {
        Vector columns[ROOM_FOR_COLUMNS];
        Vector *board = columns + held;
        load_columns(&input, held + BOARD, step, columns);
        sort_columns(board, BOARD);

        int pair_count = 0;
        UNROLL(11)
        for (int card = 0; card < held + BOARD; card++) {
            check_ids(&checks, columns[card]);
            UNROLL(10)
            for (int earlier = 0; earlier < card; earlier++) {
                check_different(&checks, columns[card], columns[earlier]);
                if (card < held)
                    store_vector(pairs[pair_count++], pair_places(columns[card], columns[earlier]));
            }
        }
        store_places(&tables, board, BOARD, false, places, NULL);

        Vector in_hand[SUIT_BYTES];
        Vector on_board[SUIT_BYTES];
        count_suits(&tables, columns, held, 2, false, in_hand);
        count_suits(&tables, board, BOARD, 3, false, on_board);
        flush_marks[step] =
            rows_with_enough(and_bits(in_hand[0], on_board[0]), and_bits(in_hand[1], on_board[1]));

        for (int row = 0; row < STEP; row++) {
            /* It is volatile for the same reason as in `look_up_step`. */
            const volatile uint16_t *by_pair = index + places[stored_at(row)] * TWOS;
            unsigned best = 0;
            for (int pair = 0; pair < pair_count; pair++)
                best = larger(best, by_pair[pairs[pair][row]]);
            out[step * STEP + row] = (uint16_t)best;
        }
    }
    if (!have_passed(&checks, game))
        return 0;

    uint16_t *flush_rows = places; /* The places are done with, and the stack is small. */
    const ptrdiff_t flush_count = list_rows(flush_marks, steps, flush_rows);
    for (ptrdiff_t i = 0; i < flush_count; i++) {
        const int row = flush_rows[i];
        const unsigned flush = omaha_flush(game, lookup, block, held, row);
        out[row] = (uint16_t)larger(out[row], flush);
    }
    return steps * STEP;
}

TARGET static int rank_rows_by_vector(const Game *game, const Lookup *lookup, const uint16_t *index,
                                      const Block *block, uint16_t *out) {
    if (!index)
        return 0;
    const bool is_odd = game->wild || game->deck != WHOLE_DECK || game->has_pads;
    const int width = block->held + block->shared;

    if (!is_odd) {
        switch (width) {
        case 5:
            return rank_rows(game, lookup, index, block, 5, false, out);
        case 6:
            return rank_rows(game, lookup, index, block, 6, false, out);
        case 7:
            return rank_rows(game, lookup, index, block, 7, false, out);
        }
    }

    /* The loops for odd decks serve for any deck. Only Omaha has an index for wider rows. */
    switch (width) {
    case 1:
        return rank_rows(game, lookup, index, block, 1, true, out);
    case 2:
        return rank_rows(game, lookup, index, block, 2, true, out);
    case 3:
        return rank_rows(game, lookup, index, block, 3, true, out);
    case 4:
        return rank_rows(game, lookup, index, block, 4, true, out);
    case 5:
        return rank_rows(game, lookup, index, block, 5, true, out);
    case 6:
        return rank_rows(game, lookup, index, block, 6, true, out);
    case 7:
        return rank_rows(game, lookup, index, block, 7, true, out);
    case 4 + BOARD:
        return rank_omaha_rows(game, lookup, index, block, 4, out);
    case 5 + BOARD:
        return rank_omaha_rows(game, lookup, index, block, 5, out);
    case 6 + BOARD:
        return rank_omaha_rows(game, lookup, index, block, 6, out);
    default:
        return 0;
    }
}
