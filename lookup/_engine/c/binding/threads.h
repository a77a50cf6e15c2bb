/* What a free-threaded Python needs. Where there is a GIL, all of it compiles to nothing. */
#pragma once

#include "arguments.h"

#ifdef Py_GIL_DISABLED

/* Runs the statement while the sequence is *held*: no other thread can change it. A tuple never
 * changes, so it needs no lock. The statement must not block, run Python code or return. */
#define WHILE_HELD(sequence, statement)                                                            \
    do {                                                                                           \
        if (PyTuple_CheckExact(sequence))                                                          \
            statement;                                                                             \
        else {                                                                                     \
            Py_BEGIN_CRITICAL_SECTION(sequence);                                                   \
            statement;                                                                             \
            Py_END_CRITICAL_SECTION();                                                             \
        }                                                                                          \
    } while (0)

/* This lock guards the steps that set a ranker up, which racing first calls all reach. It is no
 * critical section, since one of those lets go whenever the thread waits for any other lock. */
INTERNAL extern PyMutex setup_lock;
INLINE void lock_setup(void) { PyMutex_Lock(&setup_lock); }
INLINE void unlock_setup(void) { PyMutex_Unlock(&setup_lock); }

#else

#define WHILE_HELD(sequence, statement) statement
INLINE void lock_setup(void) {}
INLINE void unlock_setup(void) {}

#endif
