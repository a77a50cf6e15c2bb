/* The vector kernel, written once for every instruction set.
 *
 * avx.c and neon.c each define the type Vector and the operations below, and then include this
 * file. A Vector is one or two lanes of 16 bytes, and no operation moves a byte between lanes.
 * TARGET marks a function that may use the instructions.
 *
 *   load_lanes, store_lanes    Each lane lies `stride` bytes after the one before it.
 *   store_vector               The lanes lie side by side.
 *   top_bits                   It gathers the top bit of each byte into a number.
 *   each_byte                  It makes a vector of one byte, repeated.
 *   and_bits, or_bits, xor_bits
 *   add_bytes, add_saturating, min_bytes, max_bytes, equal_bytes
 *                              Bytes have no sign. A saturating sum stops at 255.
 *   look_up                    An index below 16 picks a byte of the table's lane, and one with
 *                              its top bit set gives 0. No other index may be used.
 *   look_up_low_bits           An index below 128 picks a byte by its low four bits.
 *   add_words, shift_words_left, shift_words_right
 *                              A word is 16 bits.
 *   zip_low_N, zip_high_N      They take pieces of N bits from two vectors by turns, out of the
 *                              low or the high half of each lane. */
#pragma once

enum {
    LANE_BYTES = 16,
    VECTOR_BYTES = sizeof(Vector),
    GIVES_ZERO = 0x80, /* As an index for `look_up`. */
};
#define EVERY_TOP_BIT ((uint32_t)((UINT64_C(1) << VECTOR_BYTES) - 1))

/* Puts the same 16 bytes in every lane. */
TARGET INLINE Vector byte_table(const uint8_t *table) { return load_lanes(table, 0); }

/* There is no shift of bytes. So words are shifted, and the neighbour's bits are masked away. */
TARGET INLINE Vector four_bits_from(Vector bytes, int first_bit) {
    return and_bits(shift_words_right(bytes, first_bit), each_byte(15));
}

#include "vector_lines.h"
#include "vector_rows.h"

TARGET static void deal_by_vector(Dealer *dealer, int filled, int count, int deals) {
    deal_plainly(dealer, filled, count, deals);
}

static Kernel kernel_named(const char *name) {
    return (Kernel){
        .name = name,
        .needs_index = true,
        .rank_rows = rank_rows_by_vector,
        .read_lines = read_lines_by_vector,
        .deal_columns = deal_by_vector,
    };
}
