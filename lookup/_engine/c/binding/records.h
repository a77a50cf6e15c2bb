/* Converting the records of protocol.py that equity and draws use, to C and back. */
#pragma once

#include "arguments.h"

#include "../equity/equity.h"

/* Each array that goes by strength has an item for every strength that 16 bits can hold. */
enum { STRENGTHS = 1 << 16 };

/* A Request. The converter leaves its `game` as NULL, for the caller to set. */
typedef struct {
    Resources *resources;
    Request request;
} RequestArgument;

/* Vectors. The converter fills in the question, and leaves the arrays of sums as NULL. */
typedef struct {
    Resources *resources;
    Vectors vectors;
} VectorsArgument;

/* A job's part of a numbered walk: a tuple of the symmetries of suits, a start and a stop. */
typedef struct {
    Resources *resources;
    Boards boards;
} StepsArgument;

/* These fill the three structs above, whose `resources` the caller has set. */
INTERNAL ArgumentConverter as_request, as_vectors, as_steps;

/* Fills a Draw. */
INTERNAL ArgumentConverter as_draw;

/* Says whether a loop finished. If it did not, this raises the error that its status stands for. */
INTERNAL bool check_status(Status);

/* Returns a plain tuple with the fields of protocol.py's Totals, or NULL after an error. */
INTERNAL PyObject *tuple_of_totals(const Totals *, int players);
