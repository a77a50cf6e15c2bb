/* The DiceRanker and CamelRanker types: one roll or hand a call. */
#include "native.h"

enum { MAX_FACES = 15, MAX_DIGIT = 9 };

typedef struct {
    RankerBase base;
    bool loaded; /* the rest never changes afterwards */
    Lookup lookup;
    Py_ssize_t dice;
    uint32_t by_face[MAX_FACES + 1], by_digit[MAX_FACES + 1]; /* a prime, or 0 for no face */
} DiceRanker;

SETUP_METHOD(load_dice, DiceRanker, loaded) {
    const uint16_t *primes;
    Py_ssize_t faces;
    if (!PARSE("H22#n", &ranker->lookup.hash, &ranker->lookup.strengths, AS_MANY, &primes, 1,
               &faces, &ranker->dice) ||
        !require(faces <= MAX_FACES))
        return false;
    for (int face = 1; face <= faces; face++) {
        ranker->by_face[face] = primes[face - 1];
        ranker->by_digit[face] = faces <= MAX_DIGIT ? primes[face - 1] : 0;
    }
    return true;
}

INLINE uint32_t prime_of(const uint32_t *primes, unsigned long face) {
    return face <= MAX_FACES ? primes[face] : 0;
}

/* Anything else gives a number that is no face and no roll. */
INLINE unsigned long number_of(PyObject *object) {
    int over;
    return PyLong_CheckExact(object) ? (unsigned long)PyLong_AsLongAndOverflow(object, &over) : 0;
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
    if (text && PyUnicode_GET_LENGTH(roll) == ranker->dice) {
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
                   : fall_back(self, 0, arguments, positional, keywords);
}

/* For compiled callers, who hold no GIL. */
static int64_t rank_faces(const DiceRanker *ranker, const int64_t *faces, int64_t count,
                          int64_t on_board) {
    uint32_t product = IS_SET(ranker->loaded) && count == ranker->dice && !on_board;
    for (int64_t i = 0; i < count; i++)
        product *= (uint64_t)faces[i] <= MAX_FACES ? ranker->by_face[faces[i]] : 0;
    return product ? probe(&ranker->lookup, product) : 0;
}

static PyObject *roll_addresses(PyObject *self, PyObject *Py_UNUSED(arguments)) {
    return Py_BuildValue("nn", (Py_ssize_t)(uintptr_t)rank_faces, (Py_ssize_t)self);
}

static PyMethodDef DiceRanker_methods[] = {
    {"evaluate", AS_METHOD(evaluate_roll), METH_FASTCALL | METH_KEYWORDS,
     "evaluate($self, /, roll)\n--\n\nThe strength of a roll, from 1. Higher wins."},
    {"addresses", roll_addresses, METH_NOARGS, NULL},
    {"load", load_dice, METH_VARARGS, NULL},
    END_OF_LIST,
};

RANKER_TYPE(DiceRanker);

typedef struct {
    RankerBase base;
    bool loaded;          /* the tables never change afterwards */
    CamelTable tables[2]; /* without jokers, and with */
    const uint8_t *ranks;
} CamelRanker;

#define CAMEL_TABLE(table)                                                                         \
    &table.hash, &table.types, AS_MANY, &table.primes, RANKS, &table.digits, RANKS

SETUP_METHOD(load_camel, CamelRanker, loaded) {
    return PARSE("(H111)(H111)1", CAMEL_TABLE(ranker->tables[0]), CAMEL_TABLE(ranker->tables[1]),
                 &ranker->ranks, 256);
}

static PyObject *evaluate_hand(PyObject *self, PyObject *const *arguments, Py_ssize_t positional,
                               PyObject *keywords) {
    CamelRanker *ranker = (CamelRanker *)self;
    const uint8_t *text = positional == 1 && IS_SET(ranker->loaded) ? ascii_of(arguments[0]) : NULL;
    if (text && PyUnicode_GET_LENGTH(arguments[0]) == CAMEL_CARDS &&
        (!keywords || (is_only_keyword(keywords, "jokers") && PyBool_Check(arguments[1])))) {
        uint8_t hand[CAMEL_CARDS], highest = 0;
        for (int i = 0; i < CAMEL_CARDS; i++)
            highest = (uint8_t)larger(highest, hand[i] = ranker->ranks[text[i]]);
        const CamelTable *table = &ranker->tables[keywords && arguments[1] == Py_True];
        if (highest < RANKS)
            return PyLong_FromLong((long)camel_strength(table, hand));
    }
    return fall_back(self, 0, arguments, positional, keywords);
}

static PyMethodDef CamelRanker_methods[] = {
    {"evaluate", AS_METHOD(evaluate_hand), METH_FASTCALL | METH_KEYWORDS,
     "evaluate($self, /, hand, *, jokers=False)\n--\n\n"
     "A hand's strength. Higher wins; only the order is promised."},
    {"load", load_camel, METH_VARARGS, NULL},
    END_OF_LIST,
};

RANKER_TYPE(CamelRanker);

FUNCTION(sum_winnings) {
    const uint8_t *hands;
    const uint64_t *bids;
    Py_ssize_t cards, count;
    CamelTable table;
    if (!PARSE("1#8#(H111)", &hands, 0, &cards, &bids, 1, &count, CAMEL_TABLE(table)) ||
        !require(cards / CAMEL_CARDS >= count))
        return NULL;
    uint64_t parts[3] = {0};
    bool done = (size_t)count <= UINT32_MAX &&
                WITHOUT_GIL(sum_winnings(&table, hands, bids, (uint32_t)count, parts));
    return done ? Py_BuildValue("KKK", parts[0], parts[1], parts[2]) : PyErr_NoMemory();
}
