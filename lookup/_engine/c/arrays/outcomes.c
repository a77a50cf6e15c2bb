/* Reading each row of an array as a deal, and writing the number of its outcome. */
#include "outcomes.h"

enum { TOO_LONG = -1 };

/* An item of any width, sign and byte order. It need not be aligned. */
INLINE int64_t item_at(const Matrix *matrix, const char *address, const int size) {
    uint64_t item = 0;
    const bool is_big_endian = matrix->is_big_endian;
    for (int byte = 0; byte < size; byte++)
        item |= (uint64_t)(uint8_t)address[byte] << 8 * (is_big_endian ? size - 1 - byte : byte);
    const uint64_t sign_bit = UINT64_C(1) << (8 * size - 1);
    if (!(item & sign_bit))
        return (int64_t)item;
    if (matrix->is_signed)
        return (int64_t)(item | (0 - sign_bit));
    return size < 8 ? (int64_t)item : INT64_MAX;
}

/* Copies a row's ids, without its pads. Returns their number, or TOO_LONG. */
INLINE int read_sized_row(const OutcomeJob *job, const Matrix *matrix, ptrdiff_t row,
                          const int item_size, uint8_t *RESTRICT ids) {
    const char *address = matrix->items + (matrix->rows == 1 ? 0 : row * matrix->row_stride);
    int count = 0;
    for (ptrdiff_t column = 0; column < matrix->columns; column++) {
        const int64_t item = item_at(matrix, address + column * matrix->column_stride, item_size);
        if (job->has_pad && item == job->pad)
            continue;
        if (count == MAX_PIECES_A_DEAL)
            return TOO_LONG;
        ids[count++] = (uint8_t)SMALLER((uint64_t)item, (uint64_t)NO_CODE);
    }
    return count;
}

/* With its size constant, reading an item becomes one load. */
INLINE int read_row(const OutcomeJob *job, const Matrix *matrix, ptrdiff_t row, uint8_t *ids) {
    switch (matrix->item_size) {
    case 1:
        return read_sized_row(job, matrix, row, 1, ids);
    case 2:
        return read_sized_row(job, matrix, row, 2, ids);
    case 4:
        return read_sized_row(job, matrix, row, 4, ids);
    default:
        return read_sized_row(job, matrix, row, 8, ids);
    }
}

ptrdiff_t rank_outcome_rows(const OutcomeTable *table, const OutcomeJob *given) {
    const OutcomeJob job = *given; /* No store can change a copy, so it is read once. */
    for (ptrdiff_t row = 0; row < job.hands.rows; row++) {
        Pieces pieces;
        pieces.hand_size = read_row(&job, &job.hands, row, pieces.ids);
        if (pieces.hand_size == TOO_LONG)
            return row;
        if (pieces.hand_size == 0 && job.allows_blank) {
            job.out[row] = job.if_blank;
            continue;
        }
        pieces.shared_size = read_row(&job, &job.shared, row, pieces.ids + pieces.hand_size);
        const int outcome = outcome_of(table, &pieces);
        if (outcome == BAD_DEAL || (outcome == 0 && !job.allows_illegal))
            return row;
        job.out[row] = job.numbers[outcome];
    }
    return -1;
}
