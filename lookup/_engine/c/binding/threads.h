/* What a free-threaded Python needs. Where there is a GIL, all of it compiles to nothing. */
#ifndef HANDRANK_THREADS_H
#define HANDRANK_THREADS_H

#ifdef Py_GIL_DISABLED

/* A list holds still during the statement, which must neither block nor run Python code. */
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

/* For the steps that set a ranker up, which racing first calls all reach. It is no critical
 * section, since one of those lets go whenever the thread waits for any other lock. */
INTERNAL extern PyMutex setup_lock;
#define ONE_AT_A_TIME(statement)                                                                   \
    do {                                                                                           \
        PyMutex_Lock(&setup_lock);                                                                 \
        statement;                                                                                 \
        PyMutex_Unlock(&setup_lock);                                                               \
    } while (0)

#define IS_SET(flag) is_published(&(flag))

/* A new reference to a dict's value, or NULL. */
INLINE PyObject *new_item(PyObject *dict, PyObject *key) {
    PyObject *value;
    PyDict_GetItemRef(dict, key, &value);
    return value;
}

#else

#define WHILE_HELD(sequence, statement) statement
#define ONE_AT_A_TIME(statement) statement
#define IS_SET(flag) (flag)
#define new_item(dict, key) Py_XNewRef(PyDict_GetItemWithError(dict, key))

#endif

/* Defines a method that takes its `step` under that lock. */
#define SETUP_METHOD(name, step)                                                                   \
    PyObject *name(PyObject *self, PyObject *arguments) {                                          \
        PyObject *result;                                                                          \
        ONE_AT_A_TIME(result = step(self, arguments));                                             \
        return result;                                                                             \
    }                                                                                              \
    PyObject *name(PyObject *, PyObject *)

#endif
