/* The equity methods' arguments and results, between protocol.py's values and equity.h's. */
#include "native.h"

#include "../equity/equity.h"
#include "../rank/random.h"

static bool view_player(Views *views, PyObject *source, int hand_size, Player *player) {
    *player = (Player){{NULL, NULL, 0}, 0, 0};
    if (PyLong_Check(source)) {
        player->known = PyLong_AsUnsignedLongLongMask(source);
        player->missing = hand_size - count_bits(player->known);
        return require(player->missing >= 0);
    }
    if (!require(PyTuple_Check(source) && PyTuple_GET_SIZE(source) >= 2))
        return false;
    Range *range = &player->range;
    range->hands = view_items(views, PyTuple_GET_ITEM(source, 0), 8, 1);
    range->count = last_view_length(views, 8);
    range->weights = view_items(views, PyTuple_GET_ITEM(source, 1), 8, range->count);
    return range->weights != NULL;
}

static bool view_request(Views *views, const Ranker *ranker, PyObject *source, Request *request) {
    PyObject *players;
    unsigned long long board, deck;
    int bystanders;
    if (!require(PyTuple_Check(source)) ||
        !PyArg_ParseTuple(source, "O!iKiKi", &PyTuple_Type, &players, &request->hand_size, &board,
                          &request->to_come, &deck, &bystanders))
        return false;
    Py_ssize_t count = PyTuple_GET_SIZE(players);
    request->game = ranker ? &ranker->game : NULL;
    request->count = (int)count, request->board = board, request->deck = deck;
    request->contenders = (int)count - bystanders;
    bool sound = 0 <= bystanders && 2 <= request->contenders && count <= MAX_PLAYERS &&
                 0 < request->hand_size && request->hand_size <= MAX_CARDS &&
                 0 <= request->to_come && request->to_come + count_bits(board) <= MAX_CARDS;
    int needed = request->to_come;
    for (int i = 0; sound && i < count; i++) {
        sound = view_player(views, PyTuple_GET_ITEM(players, i), request->hand_size,
                            &request->players[i]);
        needed += request->players[i].missing;
    }
    return require(sound && needed <= count_bits(deck));
}

/* Converts protocol.py's `Boards`, for "O&". */
static int to_boards(PyObject *source, void *address) {
    Boards *boards = address;
    Py_ssize_t length;
    unsigned long long start, stop;
    if (!require(PyTuple_Check(source)) ||
        !PyArg_ParseTuple(source, "y#KK", &boards->symmetries, &length, &start, &stop))
        return false;
    boards->symmetry_count = (int)length / SUITS;
    boards->span = (Span){start, stop - start};
    return require(start < stop);
}

static bool succeeded(Py_ssize_t status) {
    if (status == NO_MEMORY)
        PyErr_NoMemory();
    return require(status == DONE);
}

static PyTypeObject *TotalsType;

bool make_totals_type(void) {
    static PyStructSequence_Field fields[] = {{"deals", NULL}, {"shares", NULL}, {"squares", NULL},
                                              {"wins", NULL},  {"ties", NULL},   {NULL, NULL}};
    static PyStructSequence_Desc description = {"lookup._engine._native.Totals", NULL, fields, 5};
    return (TotalsType = PyStructSequence_NewType(&description)) != NULL;
}

static PyObject *totals_to_python(const Totals *totals, int players) {
    const double *runs[] = {totals->shares, totals->squares, totals->wins, totals->ties};
    PyObject *result =
        with_item(PyStructSequence_New(TotalsType), 0, PyFloat_FromDouble(totals->deals));
    for (int field = 0; result && field < 4; field++) {
        PyObject *run = PyTuple_New(players);
        for (int who = 0; run && who < players; who++)
            run = with_item(run, who, PyFloat_FromDouble(runs[field][who]));
        result = with_item(result, field + 1, run);
    }
    return result;
}

FUNCTION(enumerate_deals) {
    Ranker *ranker;
    PyObject *source;
    int by_class, random;
    unsigned long long start, stop;
    const uint8_t *symmetries;
    Py_ssize_t length;
    Request request;
    if (!PyArg_ParseTuple(arguments, "O&Opiy#KK", to_ranker, &ranker, &source, &by_class, &random,
                          &symmetries, &length, &start, &stop) ||
        !require(start < stop) || !view_request(views, ranker, source, &request))
        return NULL;
    Totals totals = {0};
    Boards deals = {symmetries, (int)length / SUITS, {start, stop - start}};
    Py_ssize_t status = WITHOUT_GIL(enumerate_deals(&request, by_class, random, deals, &totals));
    return succeeded(status) ? totals_to_python(&totals, request.count) : NULL;
}

FUNCTION(sample_deals) {
    Ranker *ranker;
    PyObject *source;
    unsigned long long seed;
    long long clusters, attempts;
    int size, keeps_hands;
    Request request;
    if (!PyArg_ParseTuple(arguments, "O&OKLipL", to_ranker, &ranker, &source, &seed, &clusters,
                          &size, &keeps_hands, &attempts) ||
        !view_request(views, ranker, source, &request))
        return NULL;
    Sampling how = {seed, clusters, attempts, size, keeps_hands};
    Totals totals = {0};
    Py_ssize_t status = WITHOUT_GIL(sample_deals(&request, &how, &totals));
    if (!succeeded(status))
        return NULL;
    return Py_BuildValue("NL", totals_to_python(&totals, request.count), (long long)how.attempts);
}

static Status share_each(Request request, const uint64_t *masks, Py_ssize_t rows, int by_class,
                         int random, Sampling sampling, double *out) {
    const uint64_t whole = request.deck | request.board | request.players[0].known;
    const int held = count_bits(request.players[0].known), shown = count_bits(request.board);
    for (Py_ssize_t row = 0; row < rows; row++, masks += 2) {
        request.players[0].known = masks[0], request.board = masks[1];
        request.deck = whole & ~(masks[0] | masks[1]);
        if (count_bits(masks[0]) != held || count_bits(masks[1]) != shown)
            return BAD_ARGUMENT;
        Totals totals = {0};
        Sampling own = sampling;
        own.seed = next_random(&sampling.seed);
        Status status = sampling.clusters
                            ? sample_deals(&request, &own, &totals)
                            : enumerate_deals(&request, by_class, random,
                                              (Boards){NULL, 0, {0, UINT64_MAX}}, &totals);
        if (status != DONE)
            return status;
        out[row] = totals.shares[0] / POT / totals.deals;
    }
    return DONE;
}

FUNCTION(share_rows) {
    Ranker *ranker;
    PyObject *source, *mask_array, *how, *out_array;
    unsigned long long seed;
    long long clusters = 0;
    int by_class = 0, random = NOBODY, size = 0, keeps_hands = 0;
    Request request;
    if (!PyArg_ParseTuple(arguments, "O&OOO!KO", to_ranker, &ranker, &source, &mask_array,
                          &PyTuple_Type, &how, &seed, &out_array) ||
        !(PyTuple_GET_SIZE(how) == 2
              ? PyArg_ParseTuple(how, "pi", &by_class, &random)
              : PyArg_ParseTuple(how, "Lip", &clusters, &size, &keeps_hands)) ||
        !view_request(views, ranker, source, &request))
        return NULL;
    double *out = view_output(views, out_array, 8, 0);
    const Py_ssize_t rows = last_view_length(views, 8);
    const uint64_t *masks = view_items(views, mask_array, 8, 2 * rows);
    const Sampling sampling = {seed, clusters, INT64_MAX, size, keeps_hands};
    return masks && succeeded(WITHOUT_GIL(
                        share_each(request, masks, rows, by_class, random, sampling, out)))
               ? Py_NewRef(Py_None)
               : NULL;
}

FUNCTION(sweep_ranges) {
    Ranker *ranker;
    PyObject *source;
    Boards boards;
    Request request;
    if (!PyArg_ParseTuple(arguments, "O&OO&", to_ranker, &ranker, &source, to_boards, &boards) ||
        !view_request(views, ranker, source, &request))
        return NULL;
    TwoWays two = {{0, 0}, 0};
    ThreeWays three;
    Py_ssize_t status = WITHOUT_GIL(request.count == 2 ? sweep_two(&request, boards, &two)
                                                       : sweep_three(&request, boards, &three));
    if (!succeeded(status))
        return NULL;
    if (request.count == 2)
        return Py_BuildValue("ddd", two.wins[0], two.wins[1], two.ties);
    const double *a = three.alone, *n = three.not_lost;
    return Py_BuildValue("ddddddd", a[0], a[1], a[2], n[0], n[1], n[2], three.all_tie);
}

FUNCTION(sum_matchups) {
    PyObject *source, *hash, *wins, *ties, *met_array = NULL, *won_array = NULL;
    Request request;
    Matchups table;
    if (!PyArg_ParseTuple(arguments, "O(OOO)|(OO)", &source, &hash, &wins, &ties, &met_array,
                          &won_array) ||
        !view_request(views, NULL, source, &request) || !view_hash(views, hash, &table.hash))
        return NULL;
    double *met = met_array ? view_output(views, met_array, 8, MAX_COMBOS) : NULL;
    double *won = won_array ? view_output(views, won_array, 8, MAX_COMBOS) : NULL;
    table.wins = view_items(views, wins, 4, table.hash.size);
    if (!(table.ties = view_items(views, ties, 4, table.hash.size)))
        return NULL;
    TwoWays two = {{0, 0}, 0};
    Py_ssize_t status = WITHOUT_GIL(sum_matchups(&request, &table, &two, met, won));
    return succeeded(status) ? Py_BuildValue("ddd", two.wins[0], two.wins[1], two.ties) : NULL;
}

FUNCTION(sweep_hands) {
    Ranker *ranker;
    PyObject *own, *opposing, *met, *out;
    unsigned long long board, deck;
    Boards boards;
    int bins;
    if (!PyArg_ParseTuple(arguments, "O&(OOKK)O&iOO", to_ranker, &ranker, &own, &opposing, &board,
                          &deck, to_boards, &boards, &bins, &met, &out) ||
        !require(count_bits(board) <= BOARD && 0 <= bins && bins < 1 << 16))
        return NULL;
    Vectors vectors = {.board = board, .deck = deck, .bins = bins};
    vectors.own = view_items(views, own, 8, MAX_COMBOS);
    vectors.opposing = view_items(views, opposing, 8, MAX_COMBOS);
    vectors.met = bins ? NULL : view_output(views, met, 8, MAX_COMBOS);
    vectors.won = bins ? NULL : view_output(views, out, 8, MAX_COMBOS);
    vectors.counts = bins ? view_output(views, out, 4, (Py_ssize_t)MAX_COMBOS * bins) : NULL;
    if (PyErr_Occurred())
        return NULL;
    Py_ssize_t status = WITHOUT_GIL(sweep_hands(&ranker->game, &vectors, boards));
    return succeeded(status) ? Py_NewRef(Py_None) : NULL;
}

FUNCTION(sort_hands) {
    Ranker *ranker;
    PyObject *board_array, *out_array;
    if (!PyArg_ParseTuple(arguments, "O&OO", to_ranker, &ranker, &board_array, &out_array))
        return NULL;
    const uint64_t *boards = view_items(views, board_array, 8, 1);
    const Py_ssize_t count = last_view_length(views, 8);
    uint32_t *out = view_output(views, out_array, 4, count * ORDER_SIZE);
    if (!out)
        return NULL;
    WITHOUT_GIL((sort_on_boards(&ranker->game, boards, count, out), 0));
    Py_RETURN_NONE;
}

FUNCTION(weigh_sorted) {
    PyObject *order_array, *weight_array, *out_array;
    int wants_met;
    double divisor;
    if (!PyArg_ParseTuple(arguments, "OOpdO", &order_array, &weight_array, &wants_met, &divisor,
                          &out_array))
        return NULL;
    const uint32_t *orders = view_items(views, order_array, 4, ORDER_SIZE);
    const Py_ssize_t boards = last_view_length(views, 4 * ORDER_SIZE);
    const double *weights = view_items(views, weight_array, 8, 0);
    const Py_ssize_t rows = last_view_length(views, 8 * MAX_COMBOS);
    double *out = view_output(views, out_array, 8, rows * MAX_COMBOS);
    return out ? PyLong_FromSsize_t(WITHOUT_GIL(
                     weigh_sorted(orders, boards, weights, rows, wants_met, divisor, out)))
               : NULL;
}

FUNCTION(weigh_potential) {
    Ranker *ranker;
    PyObject *opposing;
    unsigned long long hand, board, deck;
    const double *weights;
    if (!PyArg_ParseTuple(arguments, "O&KKKO", to_ranker, &ranker, &hand, &board, &deck,
                          &opposing) ||
        !(weights = view_items(views, opposing, 8, MAX_COMBOS)))
        return NULL;
    Outlook outlook;
    Py_ssize_t status =
        WITHOUT_GIL(weigh_potential(&ranker->game, hand, board, deck, weights, &outlook));
    if (!succeeded(status))
        return NULL;
    double (*by)[3] = outlook.by;
    return Py_BuildValue("((ddd)(ddd)(ddd))d", by[0][0], by[1][0], by[2][0], by[0][1], by[1][1],
                         by[2][1], by[0][2], by[1][2], by[2][2], outlook.mean_square);
}

FUNCTION(live_hands) {
    PyObject *hand_array, *weight_array;
    unsigned long long deck;
    if (!PyArg_ParseTuple(arguments, "OOK", &hand_array, &weight_array, &deck))
        return NULL;
    const uint64_t *hands = view_items(views, hand_array, 8, 0);
    const Py_ssize_t count = last_view_length(views, 8);
    const Range given = {hands, view_items(views, weight_array, 8, count), count};
    uint64_t *live = given.weights ? allocate(32 * (size_t)count + 32) : NULL;
    if (!live)
        return given.weights ? PyErr_NoMemory() : NULL;
    double *own = (double *)(live + count + 1), lightest = HUGE_VAL, heaviest = 0;
    const Py_ssize_t kept = list_live_hands(given, deck, live, own, live + 2 * count + 2);
    for (Py_ssize_t i = 0; i < kept; i++)
        lightest = SMALLER(own[i], lightest), heaviest = LARGER(own[i], heaviest);
    PyObject *result = Py_BuildValue("y#y#dd", live, 8 * kept, own, 8 * kept, lightest, heaviest);
    deallocate(live);
    return result;
}

FUNCTION(live_weights) {
    PyObject *weight_array, *out_array;
    unsigned long long deck;
    if (!PyArg_ParseTuple(arguments, "OKO", &weight_array, &deck, &out_array))
        return NULL;
    const char *weights = view_items(views, weight_array, 1, 8 * MAX_COMBOS);
    double *out = view_output(views, out_array, 8, MAX_COMBOS);
    return out ? PyFloat_FromDouble(copy_live_weights(weights, deck, out)) : NULL;
}

FUNCTION(find_shares) {
    PyObject *met_array, *won_array;
    double boards;
    if (!PyArg_ParseTuple(arguments, "OOd", &met_array, &won_array, &boards))
        return NULL;
    double *met = view_output(views, met_array, 8, MAX_COMBOS);
    double *won = view_output(views, won_array, 8, MAX_COMBOS);
    for (int at = 0; won && at < MAX_COMBOS; at++) {
        double share = won[at] / (2 * met[at]);
        won[at] = met[at] > 0 ? (share < 0 ? 0 : share > 1 ? 1 : share) : Py_NAN;
    }
    for (int at = 0; won && boards != 1 && at < MAX_COMBOS; at++)
        met[at] /= boards;
    return won ? Py_NewRef(Py_None) : NULL;
}

FUNCTION(mean_share) {
    PyObject *share_array, *weight_array, *met_array;
    if (!PyArg_ParseTuple(arguments, "OOO", &share_array, &weight_array, &met_array))
        return NULL;
    const double *shares = view_items(views, share_array, 8, 0);
    const Py_ssize_t count = last_view_length(views, 8);
    const double *weights = view_items(views, weight_array, 8, count);
    const double *met = view_items(views, met_array, 8, count);
    return met ? PyFloat_FromDouble(mean_share(shares, weights, met, count)) : NULL;
}

PyMethodDef equity_functions[] = {LISTED(mean_share),   LISTED(enumerate_deals),
                                  LISTED(sample_deals), LISTED(share_rows),
                                  LISTED(sweep_ranges), LISTED(sort_hands),
                                  LISTED(weigh_sorted), LISTED(sum_matchups),
                                  LISTED(sweep_hands),  LISTED(weigh_potential),
                                  LISTED(live_hands),   LISTED(live_weights),
                                  LISTED(find_shares),  END_OF_LIST};
