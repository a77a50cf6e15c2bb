/* The rankers: objects that hold one game's tables, and answer its usual calls in C.
 *
 * A public method, such as `evaluate`, hands any call that is unusual or wrong, or that comes
 * before its tables are loaded, to a Python function: its fallback. A reader, such as
 * `read_showdown`, returns None instead. */
#pragma once

#include "arguments.h"

/* ---- ranker_base.c: what the rankers of poker, dice and Camel Cards share ---- */

/* Each is NULL unless it was given. The other games only use the first. */
typedef struct {
    PyObject *evaluate;
    PyObject *describe;
    PyObject *showdown;
    PyObject *equity;
    PyObject *plan_equity; /* This takes usual players and a board, which C has already tried. */
} Fallbacks;

typedef struct {
    PyObject_HEAD
    PyObject *pickled_as; /* `__reduce__` returns this. */
    Fallbacks fallbacks;
    PyObject *kept_alive; /* This is a tuple of whatever else the ranker points to, or NULL. */
    Resources tables;
} RankerBase;

INTERNAL extern PyTypeObject BaseType, RankerType, CamelRankerType, DiceRankerType,
    OutcomeRankerType;

INTERNAL PyObject *fall_back(PyObject *fallback, PyObject *const *arguments, Py_ssize_t positional,
                             PyObject *keywords);

/* Each part of a ranker is loaded once, under a lock, and then published by its flag. It never
 * changes after that, so threads may read it without the GIL. This runs the loader unless the flag
 * is set, and returns None, or NULL after an error. */
typedef bool Loader(PyObject *self, PyObject *arguments, PyObject *keywords);
INTERNAL PyObject *load_once(bool *flag, Loader *, PyObject *self, PyObject *arguments,
                             PyObject *keywords);

/* The addresses of a C function that ranks ids, and of its first argument, for compiled callers. */
INTERNAL PyObject *pair_of_addresses(uintptr_t function, const void *first_argument);

/* CPython's table of methods has one type for functions of every signature. */
#define AS_METHOD(function) ((PyCFunction)(void (*)(void))(function))
#define END_OF_METHODS {NULL, NULL, 0, NULL}

INLINE bool is_text(PyObject *object, const char *text) {
    return PyUnicode_CheckExact(object) && PyUnicode_CompareWithASCIIString(object, text) == 0;
}

INLINE bool is_only_keyword(PyObject *keywords, const char *name) {
    return PyTuple_GET_SIZE(keywords) == 1 && is_text(PyTuple_GET_ITEM(keywords, 0), name);
}

/* ---- Poker's ranker ---- */

/* The table of made hands and draws. docs/format.md describes its sections. */
typedef struct {
    Hash hash;
    const uint8_t *categories; /* by strength */
    const uint8_t *roles, *by_ranks, *nuts, *by_suit;
    const uint16_t *made, *rows;
    Py_ssize_t row_count; /* of `by_ranks` */
} DrawTable;

/* A class of results. A slot is known by its offset in an object, which is found by its name. */
enum { MAX_DEFAULTS = 16 };
typedef struct {
    PyTypeObject *type;
    int default_count; /* The optional fields all start as None. */
    Py_ssize_t defaults[MAX_DEFAULTS];
} ResultType;

typedef struct {
    ResultType kind;
    Py_ssize_t strength, category, ranking, describer, held, board;
} HandSlots;

typedef struct {
    ResultType kind;
    Py_ssize_t winners, referee, packed_seats;
} ShowdownSlots;

typedef struct {
    ResultType kind;
    Py_ssize_t shares, wins, ties, errors, deals, exact;
} EquitySlots;

/* What `load_results` was given. The ranker's `kept_alive` owns the objects. */
typedef struct {
    HandSlots hand;
    ShowdownSlots showdown;
    EquitySlots equity;
    PyObject *referee, *describer, *ranking, *category_by_strength;
    int dealt_sizes; /* This has a bit for each size of hand that is dealt beside a board. */
} Results;

/* An index that speeds up batches: the high's strengths by ranks, followed by any low's. */
typedef struct {
    bool is_built;
    uint16_t *strengths;
} BatchIndex;

typedef struct {
    RankerBase base;
    bool loaded, has_results, has_draws; /* These publish the next three parts. */
    Game game;
    Results results;
    DrawTable draws;
    BatchIndex indexes[2][MAX_CARDS + 1]; /* without pads and with, then by the number of ranks */
} Ranker;

/* The game of a poker ranker. If it is not loaded, this raises an error and returns NULL. */
INLINE const Game *loaded_game(PyObject *self) {
    const Ranker *ranker = (Ranker *)self;
    return require(is_published(&ranker->loaded)) ? &ranker->game : NULL;
}

/* Its methods, which ranker.c lists. */
typedef PyObject *PublicMethod(PyObject *self, PyObject *const *arguments, Py_ssize_t positional,
                               PyObject *keywords);
typedef PyObject *ReaderMethod(PyObject *self, PyObject *const *arguments, Py_ssize_t count);
typedef PyObject *LoadingMethod(PyObject *self, PyObject *arguments, PyObject *keywords);

/* evaluate.c */
INTERNAL PublicMethod evaluate;
INTERNAL ReaderMethod read_strength;
INTERNAL PyObject *addresses(PyObject *self, PyObject *no_arguments);

/* card_reading.c */
INTERNAL ReaderMethod card_ids;

/* result_types.c and results.c */
INTERNAL LoadingMethod load_results;
INTERNAL PublicMethod describe, showdown, equity;
INTERNAL ReaderMethod read_showdown, read_equity;

/* players.c */
INTERNAL ReaderMethod read_players;

/* made_hands.c */
INTERNAL LoadingMethod load_draws;
INTERNAL ReaderMethod classify;
