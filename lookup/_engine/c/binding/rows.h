/* Taking a user's array of card ids as an argument. */
#pragma once

#include "arguments.h"

#include "../arrays/narrowing.h"

/* Describes a buffer of two dimensions, for the loops that know nothing of CPython. */
INTERNAL Matrix matrix_of(const Py_buffer *);
