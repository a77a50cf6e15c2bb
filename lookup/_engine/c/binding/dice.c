/* The DiceRanker type: one roll a call. In Python: python/dice.py. */
#include "reading.h"

enum { MAX_FACES = 15, MAX_DIGIT = 9 };

typedef struct {
    RankerBase base;
    bool loaded; /* the rest never changes afterwards */
    Lookup lookup;
    Py_ssize_t dice;
    uint32_t by_face[MAX_FACES + 1], by_digit[MAX_FACES + 1]; /* a prime, or 0 for no face */
} DiceRanker;

static PyObject *load_once(PyObject *self, PyObject *arguments) {
    DiceRanker *ranker = (DiceRanker *)self;
    PyObject *hash, *strengths, *prime_array;
    Py_ssize_t dice;
    if (!PyArg_ParseTuple(arguments, "OOOn", &hash, &strengths, &prime_array, &dice))
        return NULL;
    if (ranker->loaded)
        Py_RETURN_NONE;
    Views *views = &ranker->base.tables;
    view_hash(views, hash, &ranker->lookup.hash);
    ranker->lookup.strengths = view_items(views, strengths, 2, ranker->lookup.hash.size);
    const uint16_t *primes = view_items(views, prime_array, 2, 1);
    Py_ssize_t faces = last_view_length(views, 2);
    if (!require(primes && faces <= MAX_FACES)) {
        release_views(views);
        return NULL;
    }
    for (int face = 1; face <= faces; face++) {
        ranker->by_face[face] = primes[face - 1];
        ranker->by_digit[face] = faces <= MAX_DIGIT ? primes[face - 1] : 0;
    }
    ranker->dice = dice;
    publish(&ranker->loaded);
    Py_RETURN_NONE;
}
static SETUP_METHOD(load, load_once);

INLINE uint32_t prime_of(const uint32_t *primes, unsigned long face) {
    return face <= MAX_FACES ? primes[face] : 0;
}

/* Anything else gives a number that is no face and no roll. */
INLINE unsigned long number_of(PyObject *object) {
    int overflow;
    return PyLong_CheckExact(object) ? (unsigned long)PyLong_AsLongAndOverflow(object, &overflow)
                                     : 0;
}

static uint32_t product_of_items(const DiceRanker *ranker, PyObject *roll) {
    uint32_t product = Py_SIZE(roll) == ranker->dice;
    for (Py_ssize_t i = 0; product && i < ranker->dice; i++)
        product *= prime_of(ranker->by_face, number_of(PySequence_Fast_ITEMS(roll)[i]));
    return product;
}

/* 0 if the roll is unusual or wrong. No real product is: it has at most eight even factors. */
static uint32_t product_of(const DiceRanker *ranker, PyObject *roll) {
    uint32_t product = 1;
    if (is_sequence(roll)) {
        WHILE_HELD(roll, product = product_of_items(ranker, roll));
        return product;
    }
    const uint8_t *text = ascii_of(roll);
    if (text) {
        if (PyUnicode_GET_LENGTH(roll) != ranker->dice)
            return 0;
        for (Py_ssize_t i = 0; i < ranker->dice; i++)
            product *= prime_of(ranker->by_digit, text[i] - (unsigned long)'0');
        return product;
    }
    unsigned long number = number_of(roll);
    for (Py_ssize_t i = 0; i < ranker->dice; i++, number /= 10)
        product *= ranker->by_digit[number % 10];
    return number ? 0 : product;
}

static PyObject *evaluate_roll(PyObject *self, PyObject *const *arguments, Py_ssize_t positional,
                               PyObject *keywords) {
    DiceRanker *ranker = (DiceRanker *)self;
    bool usual = positional == 1 && !keywords && IS_SET(ranker->loaded);
    uint32_t product = usual ? product_of(ranker, arguments[0]) : 0;
    return product ? PyLong_FromLong((long)probe(&ranker->lookup, product))
                   : fall_back(ranker->base.fallback, arguments, positional, keywords);
}

/* For compiled callers, who hold no GIL. */
static int64_t rank_faces(const DiceRanker *ranker, const int64_t *faces, int64_t count,
                          int64_t on_board) {
    uint32_t product = count == ranker->dice && !on_board;
    for (int64_t i = 0; i < count; i++)
        product *= (uint64_t)faces[i] <= MAX_FACES ? ranker->by_face[faces[i]] : 0;
    return product ? probe(&ranker->lookup, product) : 0;
}

static PyObject *roll_addresses(PyObject *self, PyObject *Py_UNUSED(arguments)) {
    return require(IS_SET(((DiceRanker *)self)->loaded))
               ? Py_BuildValue("nn", (Py_ssize_t)(uintptr_t)rank_faces, (Py_ssize_t)self)
               : NULL;
}

static PyMethodDef methods[] = {
    {"evaluate", AS_METHOD(evaluate_roll), METH_FASTCALL | METH_KEYWORDS,
     "evaluate($self, /, roll)\n--\n\nThe strength of a roll, from 1. Higher wins."},
    {"addresses", roll_addresses, METH_NOARGS, NULL},
    {"load", load, METH_VARARGS, NULL},
    {"__reduce__", reduce_base, METH_NOARGS, NULL},
    END_OF_LIST,
};

RANKER_TYPE(DiceRanker, traverse_base, clear_base, destroy_base);
