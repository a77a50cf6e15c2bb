/* Converting the records of protocol.py that equity and draws use, to C and back. */
#include "records.h"
#include "native.h"

/* Says whether some cards can take so many more, and still be a hand or a board. */
static bool can_complete(uint64_t known, int missing) {
    return 0 <= missing && missing <= MAX_CARDS - count_bits(known);
}

int as_draw(PyObject *object, void *target) {
    Draw *draw = target;
    return read_field(object, "known", as_uint64, &draw->known) &&
           read_field(object, "missing", as_int, &draw->missing) &&
           read_field(object, "pool", as_uint64, &draw->pool) &&
           require(can_complete(draw->known, draw->missing));
}

/* Reads a WeightedHands. */
static bool read_range(Resources *resources, PyObject *object, Range *range) {
    Array hands = ARRAY_OF(resources, uint64_t, 1);
    Array weights = ARRAY_OF(resources, double, 0);
    if (!read_field(object, "hands", as_array, &hands) ||
        !read_field(object, "weights", as_array, &weights))
        return false;

    *range = (Range){.hands = hands.items, .weights = weights.items, .count = hands.count};
    return require_items(&weights, hands.count);
}

/* A player is a range, or else a mask of known cards. */
static bool read_player(Resources *resources, PyObject *object, int hand_size, Player *player) {
    *player = (Player){.known = 0};
    if (!PyLong_Check(object))
        return read_range(resources, object, &player->range);

    player->known = PyLong_AsUnsignedLongLongMask(object);
    player->missing = hand_size - count_bits(player->known);
    return require(player->missing >= 0);
}

/* Fills in the players of a RequestArgument, whose size of hand has been read. */
static int as_players(PyObject *players, void *target) {
    RequestArgument *argument = target;
    Request *request = &argument->request;
    if (!require(PyTuple_Check(players) && PyTuple_GET_SIZE(players) <= MAX_PLAYERS))
        return 0;

    request->count = (int)PyTuple_GET_SIZE(players);
    for (int seat = 0; seat < request->count; seat++) {
        PyObject *player = PyTuple_GET_ITEM(players, seat);
        if (!read_player(argument->resources, player, request->hand_size, &request->players[seat]))
            return 0;
    }
    return 1;
}

static bool deck_is_enough(const Request *request) {
    int needed = request->to_come;
    for (int seat = 0; seat < request->count; seat++)
        needed += request->players[seat].missing;
    return needed <= count_bits(request->deck);
}

int as_request(PyObject *object, void *target) {
    RequestArgument *argument = target;
    Request *request = &argument->request;
    int bystanders;
    if (!read_field(object, "hand_size", as_int, &request->hand_size) ||
        !require(0 < request->hand_size && request->hand_size <= MAX_CARDS) ||
        !read_field(object, "players", as_players, argument) ||
        !read_field(object, "board", as_uint64, &request->board) ||
        !read_field(object, "to_come", as_int, &request->to_come) ||
        !read_field(object, "deck", as_uint64, &request->deck) ||
        !read_field(object, "bystanders", as_int, &bystanders) || !require(bystanders >= 0))
        return 0;

    request->contenders = request->count - bystanders;
    return require(request->contenders >= 2) &&
           require(can_complete(request->board, request->to_come)) &&
           require(deck_is_enough(request));
}

int as_vectors(PyObject *object, void *target) {
    VectorsArgument *argument = target;
    Vectors *vectors = &argument->vectors;
    Array own = ARRAY_OF(argument->resources, double, MAX_COMBOS);
    Array opposing = ARRAY_OF(argument->resources, double, MAX_COMBOS);
    if (!read_field(object, "own", as_array, &own) ||
        !read_field(object, "opposing", as_array, &opposing) ||
        !read_field(object, "board", as_uint64, &vectors->board) ||
        !read_field(object, "deck", as_uint64, &vectors->deck))
        return 0;

    vectors->own = own.items;
    vectors->opposing = opposing.items;
    return require(count_bits(vectors->board) <= BOARD);
}

int as_steps(PyObject *object, void *target) {
    StepsArgument *argument = target;
    Array symmetries = ARRAY_OF(argument->resources, uint8_t, 0);
    uint64_t start, stop;
    if (!PyArg_ParseTuple(object, "O&O&O&", as_array, &symmetries, as_uint64, &start, as_uint64,
                          &stop))
        return 0;

    argument->boards = (Boards){
        .symmetries = symmetries.items,
        .symmetry_count = (int)(symmetries.count / SUITS),
        .span = {.skip = start, .left = stop - start},
    };
    return require(start < stop);
}

bool check_status(Status status) {
    if (status == NO_MEMORY)
        PyErr_NoMemory();
    return require(status == DONE);
}

PyObject *tuple_of_totals(const Totals *totals, int players) {
    PyObject *shares = tuple_of_floats(totals->shares, players);
    PyObject *squares = tuple_of_floats(totals->squares, players);
    PyObject *wins = tuple_of_floats(totals->wins, players);
    PyObject *ties = tuple_of_floats(totals->ties, players);

    /* The format "N" takes over each reference, and passes on the error of any that is NULL. */
    return Py_BuildValue("dNNNN", totals->deals, shares, squares, wins, ties);
}
