/* What the files of the extension share. The Python engine documents each function.
 *
 * Only handrank calls these, with arguments that it has checked. The few checks here keep
 * memory safe, and raise a bare SystemError; a user's mistakes are left to Python. */
#pragma once

#include "arguments.h"

#include "../equity/equity.h"
#include "../scan/scanning.h"

/* What a free-threaded Python needs. Where there is a GIL, all of it compiles to nothing. */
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

#else
#define WHILE_HELD(sequence, statement) statement
#define ONE_AT_A_TIME(statement) statement
#endif
#define IS_SET(flag) is_published(&(flag))

/* Defines a method that sets up one part of a ranker, under that lock, unless its flag is set. */
#define SETUP_METHOD(name, Type, flag)                                                             \
    static bool name##_body(Type *, Views *, PyObject *);                                          \
    INTERNAL PyObject *name(PyObject *self, PyObject *arguments) {                                 \
        Type *ranker = (Type *)self;                                                               \
        ONE_AT_A_TIME(if (!ranker->flag && name##_body(ranker, &ranker->base.tables, arguments))   \
                          publish(&ranker->flag));                                                 \
        return none_if(!PyErr_Occurred());                                                         \
    }                                                                                              \
    static bool name##_body(Type *ranker, Views *views, PyObject *arguments)

enum { MAX_VIEWS = 24 };

/* Buffers and blocks of memory that are held, and released, together. */
typedef struct {
    Py_buffer views[MAX_VIEWS];
    int count;
    void **blocks;         /* the latest, which starts with the address of the one before */
    PyThreadState *thread; /* while a function runs without the GIL */
    const Game *game;      /* of the ranker among a function's arguments */
} Views;

typedef struct {
    PyObject_HEAD
    PyObject *given;  /* how to pickle it; and then the fallback of each public method */
    PyObject *makers; /* what `load_results` was given */
    Views tables;
} RankerBase;

/* The table of made hands and draws. */
typedef struct {
    Hash hash;
    const uint8_t *categories, *roles, *by_ranks, *nuts, *by_suit;
    const uint16_t *made, *rows;
    Py_ssize_t pairs; /* in `by_ranks` */
} Classes;

/* A class of results. A slot is known by its offset in an object, which is found by its name. */
enum { MAX_DEFAULTS = 16 };
typedef struct {
    PyTypeObject *type;
    int default_count; /* The optional fields, which all start as None. */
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

/* What `load_results` was given. The objects are kept alive by the ranker's `makers`. */
typedef struct {
    HandSlots hand;
    ShowdownSlots showdown;
    EquitySlots equity;
    PyObject *referee, *describer, *ranking, *category_by_strength;
    int dealt_sizes; /* A bit for each size of hand that is dealt beside a board. */
} Results;

/* Each part is set up once, under a lock, and then published by its flag. It never changes after
 * that, so threads may read it without the GIL. */
typedef struct {
    RankerBase base;
    bool loaded, has_results, has_classes, has_index[2][MAX_CARDS + 1];
    Game game;
    Results results;
    Classes classes;
    uint16_t *index[2][MAX_CARDS + 1]; /* without pads and with, by its ranks; then the low's */
} Ranker;

/* Defines a function of the module. Its body may return at any point: `views` is then released. */
#define FUNCTION(name)                                                                             \
    static PyObject *name##_body(Views *, PyObject *);                                             \
    INTERNAL PyObject *name##_function(PyObject *Py_UNUSED(module), PyObject *arguments) {         \
        Views views;                                                                               \
        views.count = 0, views.blocks = NULL, views.game = NULL;                                   \
        PyObject *result = name##_body(&views, arguments);                                         \
        release_views(&views);                                                                     \
        return result;                                                                             \
    }                                                                                              \
    static PyObject *name##_body(Views *views, PyObject *arguments)
#define END_OF_LIST {NULL, NULL, 0, NULL}

/* The value of a call that gives an integer, in the body of a FUNCTION. */
#define WITHOUT_GIL(call) (views->thread = PyEval_SaveThread(), with_gil_again(views, call))
INLINE Py_ssize_t with_gil_again(Views *views, Py_ssize_t value) {
    PyEval_RestoreThread(views->thread);
    return value;
}

/* The type of a struct that starts with a RankerBase, beside its list of methods. */
#define RANKER_TYPE(name)                                                                          \
    PyTypeObject name##Type = {                                                                    \
        PyVarObject_HEAD_INIT(NULL, 0).tp_name = "lookup._engine._native." #name,                  \
        .tp_basicsize = sizeof(name), .tp_methods = name##_methods, .tp_base = &BaseType}

#define AS_METHOD(function) ((PyCFunction)(void (*)(void))(function))

INLINE bool is_text(PyObject *object, const char *text) {
    return PyUnicode_CheckExact(object) && !PyUnicode_CompareWithASCIIString(object, text);
}

INLINE bool is_only_keyword(PyObject *keywords, const char *name) {
    return PyTuple_GET_SIZE(keywords) == 1 && is_text(PyTuple_GET_ITEM(keywords, 0), name);
}

INLINE PyObject *none_if(bool done) { return done ? Py_NewRef(Py_None) : NULL; }

INLINE const Game *game_of(PyObject *self) {
    return require(IS_SET(((Ranker *)self)->loaded)) ? &((Ranker *)self)->game : NULL;
}

/* Declares a tuple, whose item `at` is a new reference. After any error, it is NULL. */
#define NEW_TUPLE(tuple, count, item)                                                              \
    PyObject *tuple = PyTuple_New(count);                                                          \
    for (int at = 0; tuple && at < (count); at++)                                                  \
        if (PyTuple_SET_ITEM(tuple, at, item), !PyTuple_GET_ITEM(tuple, at))                       \
    Py_CLEAR(tuple)

/* module.c. Reads a tuple by a format, in which each mark takes the address of its value:
 *
 *     O  any object          H  a Hash                 &  what a Converter reads, after that one
 *     R  a loaded Ranker, whose game goes to the views, and so takes no address
 *     K  a uint64_t          i  an int                 d  a double
 *     1, 2, 4 or 8           an array with items of that size, and then the fewest items as an int
 *     w  the next array is written                     ?  the next may be None, which gives NULL
 *     #  the number of items of the last array         ( )  a tuple within
 *     [  a Py_buffer with strides, and then its dimensions as an int
 *
 * The fewest items may be AS_MANY as the last array or hash has. */
enum { AS_MANY = -1 };
typedef bool Converter(Views *, PyObject *, void *to);
INTERNAL bool parse(Views *, PyObject *tuple, const char *format, ...);
#define PARSE(...) parse(views, arguments, __VA_ARGS__)
INTERNAL void release_views(Views *);

/* What is too large for a thread's stack. It is not cleared. */
INTERNAL void *scratch(Views *, size_t size);

/* Hands a call of a ranker's nth public method to Python. */
INTERNAL PyObject *fall_back(void *ranker, int method, PyObject *const *, Py_ssize_t, PyObject *);

/* ranker.c. It builds whatever makes this many rows faster. The game may be a copy with pads. */
INTERNAL bool prepare_batch(Views *, const Game *, int64_t rows, int held, int shared, Batch *);

/* Fills in a batch, and first builds any index that makes this many rows faster. The game is the
 * ranker's, or a copy of it with pads. After an error, it returns false. */
INTERNAL bool start_batch(Ranker *, const Game *, int64_t rows, int held, int board_size, Batch *);

/* New tuples of numbers, or NULL after an error. */
INTERNAL PyObject *tuple_of_floats(const double *numbers, int count);
INTERNAL PyObject *tuple_of_ints(const int64_t *numbers, int count);

/* hands.c */
enum { UNREAD = -1 };

/* Groups of cards out of one deck. Side by side, the masks would be loaded as one, and so wait. */
typedef struct {
    uint64_t seen;
    uint8_t next_joker, *ids; /* unless that is NULL, each id is written to it in turn */
    uint64_t clash;
} Reading;
#define NEW_READING ((Reading){0, FIRST_JOKER, NULL, 0})

INLINE const uint8_t *ascii_of(PyObject *object) {
    const PyASCIIObject *text = (const PyASCIIObject *)object;
    bool plain = PyUnicode_CheckExact(object) && text->state.compact && text->state.ascii;
    return plain ? (const uint8_t *)(text + 1) : NULL;
}

INLINE bool is_sequence(PyObject *cards) {
    return PyList_CheckExact(cards) || PyTuple_CheckExact(cards);
}

/* Signed or not, an item that is no id is too large as an unsigned number. */
INLINE uint64_t unsigned_at(const char *address, Py_ssize_t size) {
    uint16_t two;
    uint32_t four;
    uint64_t eight;
    return size == 1   ? (uint8_t)*address
           : size == 2 ? (memcpy(&two, address, 2), two)
           : size == 4 ? (memcpy(&four, address, 4), four)
                       : (memcpy(&eight, address, 8), eight);
}

/* The number of cards, up to MAX_CARDS, if all are good and new; else UNREAD. */
INTERNAL int read_group(const Game *, PyObject *cards, CardSet *, Reading *);

/* 1 for some cards alone, 2 for those and a board, and 0 for any other arguments. */
INLINE int cards_and_board(Py_ssize_t positional, PyObject *keywords) {
    if (keywords)
        return positional == 1 && is_only_keyword(keywords, "board") ? 2 : 0;
    return positional <= 2 ? (int)positional : 0;
}

/* The arguments `cards` and `board=()`, if they make a hand of the game. */
INLINE bool read_hand(const Game *game, PyObject *const *arguments, Py_ssize_t positional,
                      PyObject *keywords, CardSet *hand, CardSet *board) {
    const int given = cards_and_board(positional, keywords);
    Reading reading = NEW_READING;
    const int held = given ? read_group(game, arguments[0], hand, &reading) : UNREAD;
    *board = NO_CARDS;
    return allows(game, held, given == 2 ? read_group(game, arguments[1], board, &reading) : 0);
}

INTERNAL extern PyTypeObject BaseType, RankerType, CamelRankerType, DiceRankerType;
INTERNAL extern Kernel chosen_kernel;
INTERNAL void find_small_ints(void);

/* The Ranker's methods. */
typedef PyObject *Public(PyObject *, PyObject *const *, Py_ssize_t, PyObject *);
typedef PyObject *Reader(PyObject *, PyObject *const *, Py_ssize_t);
INTERNAL Public evaluate, describe, showdown, equity;
INTERNAL Reader read_result, read_players, card_ids;
INTERNAL PyObject *addresses(PyObject *, PyObject *);
INTERNAL PyObject *load_results(PyObject *self, PyObject *arguments, PyObject *keywords);
