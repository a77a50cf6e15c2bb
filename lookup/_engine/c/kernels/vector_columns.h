/* Turning rows of cards into sorted columns. It is a part of vector.h, which describes the
 * operations.
 *
 * A step takes a row for every byte of a vector. A column is a vector that holds the same card of
 * each of those rows, so that one instruction handles 16 or 32 hands. */
#pragma once

enum { STEP = VECTOR_BYTES, CACHE_LINE = 64 };

/* Returns how many whole steps can be loaded without reading past the end of the block. */
INLINE int steps_in(const Block *block) {
    if (block->step == 1)
        return block->rows / STEP;
    const int spare_rows = block->step < 4 ? LANE_BYTES : SPARE_ROWS;
    return (block->rows - spare_rows) / STEP;
}

/* Makes columns of the first eight cards of each row.
 *
 * Each lane takes 16 rows. A load brings two of them, and `pairing` puts their like cards side by
 * side. Three rounds of zipping then make those runs of two into runs of 4, 8 and 16. */
TARGET INLINE void transpose(const uint8_t *ids, int width, Vector pairing, Vector columns[8]) {
    Vector twos[8];
    for (int i = 0; i < 8; i++)
        twos[i] = look_up(load_lanes(ids + 2 * i * width, LANE_BYTES * width), pairing);

    Vector fours[8];
    for (int i = 0; i < 8; i += 2) {
        fours[i] = zip_low_16(twos[i], twos[i + 1]);
        fours[i + 1] = zip_high_16(twos[i], twos[i + 1]);
    }

    Vector eights[8];
    for (int i = 0; i < 8; i += 4) {
        eights[i] = zip_low_32(fours[i], fours[i + 2]);
        eights[i + 1] = zip_high_32(fours[i], fours[i + 2]);
        eights[i + 2] = zip_low_32(fours[i + 1], fours[i + 3]);
        eights[i + 3] = zip_high_32(fours[i + 1], fours[i + 3]);
    }

    for (int i = 0; i < 4; i++) {
        columns[2 * i] = zip_low_64(eights[i], eights[i + 4]);
        columns[2 * i + 1] = zip_high_64(eights[i], eights[i + 4]);
    }
}

/* Returns the indexes 0, width, 1, width + 1 and so on, which take from two rows by turns. */
TARGET INLINE Vector pairing_for(int width) {
    static const uint8_t cards[16] = {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7};
    static const uint8_t odd[16] = {0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255};
    const Vector row_starts = and_bits(byte_table(odd), each_byte(width));
    return add_bytes(byte_table(cards), row_starts);
}

/* Columns are made eight at a time, so `columns` needs room for more than `width`. */
TARGET INLINE void load_columns(const Block *block, const int width, int step, Vector *columns) {
    const Vector pairing = pairing_for(width);
    const int first_row = step * STEP;
    if (block->step == 1) {
        for (int card = 0; card < width; card++)
            columns[card] = load_lanes(block->cards[card] + first_row, LANE_BYTES);
        return;
    }

    const uintptr_t ahead = block->ahead + (uintptr_t)first_row * block->ahead_step;
    for (uintptr_t offset = 0; offset < STEP * block->ahead_step; offset += CACHE_LINE)
        PREFETCH(ahead + offset);

    /* A load has room for only so many cards of its second row, so wide rows take several. */
    const uint8_t *ids = block->cards[0] + first_row * width;
    for (int card = 0; card < width; card += LANE_BYTES - width)
        transpose(ids + card, width, pairing, columns + card);
}

/* A sorting network for each number of cards. An item's two digits are two columns to put in
 * order. The zeros that fill up a network compare a column with itself, and are compiled away. */
enum { LONGEST_NETWORK = 16 };
static const uint8_t NETWORKS[MAX_CARDS + 1][LONGEST_NETWORK] = {
    {0},
    {0},
    {0x01},
    {0x02, 0x01, 0x12},
    {0x02, 0x13, 0x01, 0x23, 0x12},
    {0x03, 0x14, 0x02, 0x13, 0x01, 0x24, 0x12, 0x34, 0x23},
    {0x05, 0x13, 0x24, 0x12, 0x34, 0x03, 0x25, 0x01, 0x23, 0x45, 0x12, 0x34},
    {0x06, 0x23, 0x45, 0x02, 0x14, 0x36, 0x01, 0x25, 0x34, 0x12, 0x46, 0x23, 0x45, 0x12, 0x34,
     0x56},
};

/* Sorts the cards of every row, lowest first. */
TARGET INLINE void sort_columns(Vector *columns, const int width) {
    UNROLL(16)
    for (int i = 0; i < LONGEST_NETWORK; i++) {
        const int left = NETWORKS[width][i] >> 4;
        const int right = NETWORKS[width][i] & 15;
        const Vector lower = min_bytes(columns[left], columns[right]);
        columns[right] = max_bytes(columns[left], columns[right]);
        columns[left] = lower;
    }
}
