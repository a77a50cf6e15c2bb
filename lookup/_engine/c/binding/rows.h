/* Arrays of card ids, read a block of rows at a time. */
#pragma once

#include "native.h"

/* Rows of bytes, from which eight may be read at once. A view of one row stands for all. */
typedef struct {
    const uint8_t *ids;
    Py_ssize_t step;
} Rows;

/* An item of this value becomes `first`, plus some low bits of its place in a row. */
typedef struct {
    int64_t value;
    uint8_t first, bits, end; /* no other item is read from the `end` on */
} Pad;

enum { WIDEST_GAPS = 4 };
typedef uint8_t Narrowed[BLOCK_ROWS * MAX_CARDS * WIDEST_GAPS + 8];
INTERNAL Rows narrowed(const Py_buffer *, Py_ssize_t first, int rows, const Pad *, Narrowed);
