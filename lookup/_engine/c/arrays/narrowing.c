/* Copying the items of users' arrays into bytes. narrowing.h has the terms.
 *
 * The loops are written once, and inlined for each size of item. With that size constant, the
 * compiler drops the branches on it, and vectorises what is left. */
#include "narrowing.h"

/* Some evenly spaced items, and where their bytes go. */
typedef struct {
    const char *from;
    ptrdiff_t from_step;
    int to_step;
    int count;
    bool is_swapped;
} Run;

/* Reads an item as unsigned, so that a negative one is too large to be an id. */
INLINE uint64_t read_item(const char *address, const int size) {
    if (size == 1)
        return (uint8_t)*address;
    if (size == 2) {
        uint16_t item;
        memcpy(&item, address, sizeof item);
        return item;
    }
    if (size == 4) {
        uint32_t item;
        memcpy(&item, address, sizeof item);
        return item;
    }
    uint64_t item;
    memcpy(&item, address, sizeof item);
    return item;
}

/* These two compare in the item's own width, so that a vector holds as many items as it can.
 * Comparing in 64 bits makes padded rows of bytes take over twice as long to rank. */
INLINE bool item_equals(uint64_t item, int64_t value, const int size) {
    if (size == 1)
        return (uint8_t)item == (uint8_t)value;
    if (size == 2)
        return (uint16_t)item == (uint16_t)value;
    if (size == 4)
        return (uint32_t)item == (uint32_t)value;
    return item == (uint64_t)value;
}

INLINE bool item_is_below(uint64_t item, uint8_t limit, const int size) {
    if (size == 1)
        return (uint8_t)item < limit;
    if (size == 2)
        return (uint16_t)item < limit;
    if (size == 4)
        return (uint32_t)item < limit;
    return item < limit;
}

/* Copies the byte at `shift` out of each item. Returns every bit that is set in any item. */
INLINE uint64_t copy_low_bytes(Run run, const int size, int shift, uint8_t *RESTRICT to) {
    /* Only one of these is used. The narrower it is, the more items fit in a vector. */
    uint8_t bits_8 = 0;
    uint16_t bits_16 = 0;
    uint32_t bits_32 = 0;
    uint64_t bits_64 = 0;

    for (int i = 0; i < run.count; i++) {
        const uint64_t item = read_item(run.from + i * run.from_step, size);
        to[i * run.to_step] = (uint8_t)(item >> shift);
        if (size == 1)
            bits_8 |= (uint8_t)item;
        else if (size == 2)
            bits_16 |= (uint16_t)item;
        else if (size == 4)
            bits_32 |= (uint32_t)item;
        else
            bits_64 |= item;
    }
    return bits_8 | bits_16 | bits_32 | bits_64;
}

/* Bad items are rare, so they are sought one by one only when the run is known to hold some. */
INLINE void narrow_unpadded(Run run, const int size, uint8_t *RESTRICT to) {
    const int shift = run.is_swapped ? 8 * (size - 1) : 0;
    const uint64_t stray_bits = ~((uint64_t)(CARD_IDS - 1) << shift);
    if (!(copy_low_bytes(run, size, shift, to) & stray_bits))
        return;

    for (int i = 0; i < run.count; i++)
        if (read_item(run.from + i * run.from_step, size) & stray_bits)
            to[i * run.to_step] = NOT_A_CARD;
}

INLINE void narrow_padded(Run run, const int size, Pad pad, uint8_t *RESTRICT to) {
    uint8_t position = 0; /* Only its low bits matter, and a vector holds many bytes. */

    for (int i = 0; i < run.count; i++) {
        const uint64_t item = read_item(run.from + i * run.from_step, size);
        const bool is_card = item_is_below(item, pad.cards_end, size);
        const uint8_t card_id = is_card ? (uint8_t)item : NOT_A_CARD;
        const uint8_t pad_id = (uint8_t)(pad.first_id + (position & pad.position_mask));
        to[i * run.to_step] = item_equals(item, pad.value, size) ? pad_id : card_id;
        position++;
    }
}

INLINE void narrow_items(Run run, const int size, const Pad *pad, uint8_t *to) {
    if (pad)
        narrow_padded(run, size, *pad, to);
    else
        narrow_unpadded(run, size, to);
}

INLINE void narrow_by_spacing(Run run, const int size, const Pad *pad, uint8_t *to) {
    if (run.from_step == size && run.to_step == 1 && !run.is_swapped) {
        /* This is the same run, but with steps that the compiler knows. */
        const Run adjacent = {
            .from = run.from, .from_step = size, .to_step = 1, .count = run.count};
        narrow_items(adjacent, size, pad, to);
    } else {
        narrow_items(run, size, pad, to);
    }
}

static void narrow_run(Run run, int item_size, const Pad *pad, uint8_t *to) {
    if (item_size == 1)
        narrow_by_spacing(run, 1, pad, to);
    else if (item_size == 2)
        narrow_by_spacing(run, 2, pad, to);
    else if (item_size == 4)
        narrow_by_spacing(run, 4, pad, to);
    else
        narrow_by_spacing(run, 8, pad, to);
}

/* This works for any strides. */
static Rows narrow_by_columns(const Matrix *matrix, const char *from, ptrdiff_t row_stride,
                              int count, const Pad *pad, NarrowingRoom room) {
    const int width = (int)matrix->columns;
    const bool is_one_row = row_stride == 0;

    for (int column = 0; column < width; column++) {
        const Run run = {
            .from = from + column * matrix->column_stride,
            .from_step = row_stride,
            .to_step = width,
            .count = is_one_row ? 1 : count,
            .is_swapped = matrix->is_swapped,
        };
        if (pad) {
            /* All the pads of a column have one position in their rows, and so get one id. */
            Pad column_pad = *pad;
            column_pad.first_id += (uint8_t)(column & pad->position_mask);
            column_pad.position_mask = 0;
            narrow_run(run, matrix->item_size, &column_pad, room + column);
        } else {
            narrow_run(run, matrix->item_size, NULL, room + column);
        }
    }
    return (Rows){.ids = room, .step = is_one_row ? 0 : width};
}

Rows narrow_rows(const Matrix *matrix, ptrdiff_t first, int count, const Pad *pad,
                 NarrowingRoom room) {
    const int width = (int)matrix->columns;
    const int size = matrix->item_size;
    const ptrdiff_t row_stride = matrix->rows == 1 ? 0 : matrix->row_stride;
    const char *from = matrix->items + first * row_stride;

    const bool has_adjacent_items = width > 0 && matrix->column_stride == size;
    const bool has_rising_rows = row_stride > 0 && row_stride % size == 0;
    if (!has_adjacent_items || !has_rising_rows)
        return narrow_by_columns(matrix, from, row_stride, count, pad, room);

    /* Bytes need no copy, except near the end, where reading a whole word would leave the array. */
    const ptrdiff_t step = row_stride / size;
    const bool is_near_end = first + count + WORD_SIZE > matrix->rows;
    if (size == 1 && !pad && !is_near_end)
        return (Rows){.ids = (const uint8_t *)from, .step = step};

    if (step > WIDEST_SPREAD * width)
        return narrow_by_columns(matrix, from, row_stride, count, pad, room);

    /* Short gaps between the rows are narrowed too, which makes one run of them all. */
    const Run run = {
        .from = from,
        .from_step = size,
        .to_step = 1,
        .count = (count - 1) * (int)step + width,
        .is_swapped = matrix->is_swapped,
    };
    narrow_run(run, size, pad, room);
    return (Rows){.ids = room, .step = step};
}
