/* The DiceRanker type, which ranks one roll a call. */
#include "native.h"

enum { MAX_DICE = 8, MAX_FACES = 15, MAX_DIGIT = 9 };

typedef struct {
    RankerBase base;
    bool loaded; /* This publishes the rest. */
    Lookup lookup;
    int dice;
    uint32_t prime_by_face[MAX_FACES + 1]; /* A number that is no face has 0. */
} DiceRanker;

static bool load_table(PyObject *self, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"hash", "strengths", "primes", "dice", NULL};
    DiceRanker *ranker = (DiceRanker *)self;
    Resources *tables = &ranker->base.tables;
    HashArgument hash = PERFECT_HASH(tables);
    Array strengths = ARRAY_OF(tables, uint16_t, 0);
    Array primes = ARRAY_OF(tables, uint16_t, 1);
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "O&O&O&i", names, as_perfect_hash, &hash,
                                     as_array, &strengths, as_array, &primes, &ranker->dice) ||
        !require_items(&strengths, hash.hash.size) || !require(primes.count <= MAX_FACES))
        return false;

    ranker->lookup.hash = hash.hash;
    ranker->lookup.strengths = strengths.items;
    const uint16_t *prime = primes.items;
    for (int face = 1; face <= primes.count; face++)
        ranker->prime_by_face[face] = prime[face - 1];
    return true;
}

static PyObject *load(PyObject *self, PyObject *arguments, PyObject *keywords) {
    return load_once(&((DiceRanker *)self)->loaded, load_table, self, arguments, keywords);
}

/* A wrong roll has the product 0, and gives 0. No real product wraps round to 0, since it has at
 * most eight even factors. Compiled callers call this too, and hold no GIL. */
static int64_t rank_faces(const DiceRanker *ranker, const int64_t *faces, int64_t count,
                          int64_t board_size) {
    if (!is_published(&ranker->loaded) || count != ranker->dice || board_size)
        return 0;
    uint32_t product = 1;
    for (int64_t i = 0; i < count; i++)
        product *= (uint64_t)faces[i] <= MAX_FACES ? ranker->prime_by_face[faces[i]] : 0;
    return product ? probe(&ranker->lookup, product) : 0;
}

/* Anything but a plain int that fits a long gives a number that is no face and no roll. */
INLINE long number_of(PyObject *object) {
    int overflow;
    return PyLong_CheckExact(object) ? PyLong_AsLongAndOverflow(object, &overflow) : 0;
}

/* Each of these readers returns the number of faces, which is 0 if there are too many. */

INLINE int faces_of_sequence(PyObject *roll, int64_t faces[MAX_DICE]) {
    const Py_ssize_t count = Py_SIZE(roll);
    if (count > MAX_DICE)
        return 0;
    for (Py_ssize_t i = 0; i < count; i++)
        faces[i] = number_of(PySequence_Fast_ITEMS(roll)[i]);
    return (int)count;
}

INLINE int faces_of_text(PyObject *roll, int64_t faces[MAX_DICE]) {
    const Py_ssize_t count = PyUnicode_GET_LENGTH(roll);
    if (count > MAX_DICE)
        return 0;
    for (Py_ssize_t i = 0; i < count; i++)
        faces[i] = ascii_of(roll)[i] - '0';
    return (int)count;
}

INLINE int faces_of_number(long number, int64_t faces[MAX_DICE]) {
    int count = 0;
    for (; number; number /= 10) {
        if (count == MAX_DICE)
            return 0;
        faces[count++] = number % 10;
    }
    return count;
}

/* The strength of a roll in a usual form, or 0 for one that is left to Python. */
INLINE long strength_of(const DiceRanker *ranker, PyObject *roll) {
    int64_t faces[MAX_DICE];
    int count;
    if (is_sequence(roll))
        WHILE_HELD(roll, count = faces_of_sequence(roll, faces));
    else if (ranker->prime_by_face[MAX_DIGIT + 1])
        return 0; /* With ten faces or more, digits that run together could mean two things. */
    else if (ascii_of(roll))
        count = faces_of_text(roll, faces);
    else
        count = faces_of_number(number_of(roll), faces);
    return count ? (long)rank_faces(ranker, faces, count, 0) : 0;
}

static PyObject *evaluate_roll(PyObject *self, PyObject *const *arguments, Py_ssize_t positional,
                               PyObject *keywords) {
    const DiceRanker *ranker = (DiceRanker *)self;
    if (positional == 1 && !keywords && is_published(&ranker->loaded)) {
        const long strength = strength_of(ranker, arguments[0]);
        if (strength)
            return PyLong_FromLong(strength);
    }
    return fall_back(ranker->base.fallbacks.evaluate, arguments, positional, keywords);
}

static PyObject *roll_addresses(PyObject *self, PyObject *Py_UNUSED(no_arguments)) {
    return pair_of_addresses((uintptr_t)rank_faces, self);
}

static PyMethodDef methods[] = {
    {"evaluate", AS_METHOD(evaluate_roll), METH_FASTCALL | METH_KEYWORDS, NULL},
    {"addresses", roll_addresses, METH_NOARGS, NULL},
    {"load", AS_METHOD(load), METH_VARARGS | METH_KEYWORDS, NULL},
    END_OF_METHODS,
};

PyTypeObject DiceRankerType = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "lookup._engine._native.DiceRanker",
    .tp_basicsize = sizeof(DiceRanker),
    .tp_methods = methods,
    .tp_base = &BaseType,
};
