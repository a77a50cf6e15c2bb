/* What the files of the extension share. The Python engine documents each function. */
#pragma once

#include "arguments.h"
#include "card_reading.h"
#include "rankers.h"
#include "threads.h"

#include "../equity/equity.h"
#include "../scan/bids.h"

/* The fastest loops over rows that this processor can run. */
INTERNAL extern Kernel chosen_kernel;

/* Fills in a batch, and first builds any index that makes this many rows faster. The game is the
 * ranker's, or a copy of it with pads. After an error, it returns false. */
INTERNAL bool start_batch(Ranker *, const Game *, int64_t rows, int held, int board_size, Batch *);

/* New tuples of numbers, or NULL after an error. */
INTERNAL PyObject *tuple_of_floats(const double *numbers, int count);
INTERNAL PyObject *tuple_of_ints(const int64_t *numbers, int count);

/* The result of a function that has no value: None if it succeeded, and otherwise NULL. */
INLINE PyObject *none_if(bool succeeded) { return succeeded ? Py_NewRef(Py_None) : NULL; }
