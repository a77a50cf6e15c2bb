/* The DiceRanker and CamelRanker types: one roll or hand a call. */
#include "native.h"

enum { MAX_DICE = 8, MAX_FACES = 15, MAX_DIGIT = 9 };

typedef struct {
    RankerBase base;
    bool loaded; /* the rest never changes afterwards */
    Lookup lookup;
    int dice;
    uint32_t by_face[MAX_FACES + 1]; /* a prime, or 0 for no face */
} DiceRanker;

SETUP_METHOD(load_dice, DiceRanker, loaded) {
    const uint16_t *primes;
    Py_ssize_t faces;
    if (!PARSE("H22#i", &ranker->lookup.hash, &ranker->lookup.strengths, AS_MANY, &primes, 1,
               &faces, &ranker->dice) ||
        !require(faces <= MAX_FACES))
        return false;
    for (int face = 1; face <= faces; face++)
        ranker->by_face[face] = primes[face - 1];
    return true;
}

/* A wrong roll has the product 0, and gives 0. No real product wraps round to 0, since it has at
 * most eight even factors. Compiled callers call this too, and hold no GIL. */
static int64_t rank_faces(const DiceRanker *ranker, const int64_t *faces, int64_t count,
                          int64_t on_board) {
    uint32_t product = IS_SET(ranker->loaded) && count == ranker->dice && !on_board;
    for (int64_t i = 0; i < count; i++)
        product *= (uint64_t)faces[i] <= MAX_FACES ? ranker->by_face[faces[i]] : 0;
    return product ? probe(&ranker->lookup, product) : 0;
}

/* Anything else gives a number that is no face and no roll. */
INLINE long number_of(PyObject *object) {
    int overflow;
    return PyLong_CheckExact(object) ? PyLong_AsLongAndOverflow(object, &overflow) : 0;
}

static PyObject *evaluate_roll(PyObject *self, PyObject *const *arguments, Py_ssize_t positional,
                               PyObject *keywords) {
    DiceRanker *ranker = (DiceRanker *)self;
    PyObject *roll = positional == 1 && !keywords && IS_SET(ranker->loaded) ? *arguments : Py_None;
    int64_t faces[MAX_DICE + 1], count = 0;
    if (is_sequence(roll))
        WHILE_HELD(roll, for (; count < SMALLER(Py_SIZE(roll), MAX_DICE + 1); count++)
                             faces[count] = number_of(PySequence_Fast_ITEMS(roll)[count]));
    else if (ranker->by_face[MAX_DIGIT + 1])
        count = 0; /* digits that run together could mean two things */
    else if (ascii_of(roll))
        for (; count < SMALLER(PyUnicode_GET_LENGTH(roll), MAX_DICE + 1); count++)
            faces[count] = ascii_of(roll)[count] - '0';
    else
        for (long number = number_of(roll); number && count <= MAX_DICE; number /= 10)
            faces[count++] = number % 10;
    const long strength = (long)rank_faces(ranker, faces, count, 0);
    return strength ? PyLong_FromLong(strength)
                    : fall_back(self, 0, arguments, positional, keywords);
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
