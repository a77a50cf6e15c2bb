/* The arguments and results of the loops for equity, draws and files; and those on weights. */
#include "native.h"

INLINE bool is_sound(Draw draw) {
    return 0 <= draw.missing && count_bits(draw.known) + draw.missing <= MAX_CARDS;
}

static bool view_player(Views *views, PyObject *source, int hand_size, Player *player) {
    *player = (Player){{NULL, NULL, 0}, 0, 0};
    Range *own = &player->range;
    if (!PyLong_Check(source))
        return parse(views, source, "8#8", &own->hands, 1, &own->count, &own->weights, AS_MANY);
    player->known = PyLong_AsUnsignedLongLongMask(source);
    player->missing = hand_size - count_bits(player->known);
    return require(player->missing >= 0);
}

static bool view_request(Views *views, PyObject *source, void *to) {
    Request *request = to;
    PyObject *players;
    int bystanders;
    if (!parse(views, source, "OiKiKi", &players, &request->hand_size, &request->board,
               &request->to_come, &request->deck, &bystanders))
        return false;
    request->game = views->game;
    request->count = (int)PyTuple_Size(players), request->contenders = request->count - bystanders;
    int needed = request->to_come, size = request->hand_size;
    bool sound = 0 <= bystanders && 2 <= request->contenders && request->count <= MAX_PLAYERS &&
                 0 < size && size <= MAX_CARDS && is_sound((Draw){request->board, 0, needed});
    for (int i = 0; sound && i < request->count; needed += request->players[i++].missing)
        sound = view_player(views, PyTuple_GET_ITEM(players, i), size, &request->players[i]);
    return require(sound && needed <= count_bits(request->deck));
}

static bool view_steps(Views *views, PyObject *source, void *to) {
    const uint8_t *symmetries;
    Py_ssize_t length;
    uint64_t start, stop;
    if (!parse(views, source, "1#KK", &symmetries, 0, &length, &start, &stop))
        return false;
    *(Boards *)to = (Boards){symmetries, (int)length / SUITS, {start, stop - start}};
    return require(start < stop);
}

/* Whether a call that gives a Status succeeds. */
#define RUN(call) succeeded(WITHOUT_GIL(call))
static bool succeeded(Py_ssize_t status) {
    return status == NO_MEMORY ? PyErr_NoMemory() != NULL : require(status == DONE);
}

static PyObject *as_floats(const double *numbers, int count) {
    NEW_TUPLE(tuple, count, PyFloat_FromDouble(numbers[at]));
    return tuple;
}

static PyObject *as_ints(const int64_t *numbers, int count) {
    NEW_TUPLE(tuple, count, PyLong_FromLongLong(numbers[at]));
    return tuple;
}

static PyObject *totals_of(const Totals *totals, int players) {
    const double *runs[] = {NULL, totals->shares, totals->squares, totals->wins, totals->ties};
    NEW_TUPLE(tuple, 5, at ? as_floats(runs[at], players) : PyFloat_FromDouble(totals->deals));
    return tuple;
}

FUNCTION(enumerate_deals) {
    int by_class, random;
    Request request;
    Boards deals;
    Totals totals = {0};
    bool done = PARSE("R&(ii)&", &request, view_request, &by_class, &random, &deals, view_steps) &&
                RUN(enumerate_deals(&request, by_class, random, deals, &totals));
    return done ? totals_of(&totals, request.count) : NULL;
}

static bool prepare_sample(Views *views, const Request *request, int64_t deals, Batch *batch) {
    const int held = request->hand_size, shared = count_bits(request->board) + request->to_come;
    return prepare_batch(views, request->game, deals * request->count, held, shared, batch);
}

FUNCTION(sample_deals) {
    Request request;
    Sampling how;
    Batch batch;
    Totals totals = {0};
    if (!PARSE("R&KKiK", &request, view_request, &how.seed, &how.clusters, &how.size,
               &how.attempts) ||
        !prepare_sample(views, &request, how.clusters * how.size, &batch) ||
        !RUN(sample_deals(&request, &batch, &how, &totals)))
        return NULL;
    return Py_BuildValue("NL", totals_of(&totals, request.count), (long long)how.attempts);
}

static Status share_each(Request request, const Batch *batch, const uint64_t *masks,
                         Py_ssize_t rows, int by_class, int random, Sampling sampling,
                         double *out) {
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
                            ? sample_deals(&request, batch, &own, &totals)
                            : enumerate_deals(&request, by_class, random, EVERY_BOARD, &totals);
        if (status != DONE)
            return status;
        out[row] = totals.shares[0] / POT / totals.deals;
    }
    return DONE;
}

FUNCTION(share_rows) {
    const uint64_t *masks;
    double *out;
    Py_ssize_t count, rows;
    int by_class, random;
    Sampling how = {.attempts = INT64_MAX, .size = 1};
    Request request;
    Batch batch;
    if (!PARSE("R&8#(ii)KKw8#", &request, view_request, &masks, 0, &count, &by_class, &random,
               &how.clusters, &how.seed, &out, 0, &rows) ||
        !require(count >= 2 * rows) ||
        !prepare_sample(views, &request, rows * how.clusters, &batch))
        return NULL;
    return none_if(RUN(share_each(request, &batch, masks, rows, by_class, random, how, out)));
}

FUNCTION(sweep_ranges) {
    Boards boards;
    Request request;
    Totals totals = {0};
    bool done = PARSE("R&&", &request, view_request, &boards, view_steps) &&
                RUN((request.count == 2 ? sweep_two : sweep_three)(&request, boards, &totals));
    return done ? totals_of(&totals, request.count) : NULL;
}

FUNCTION(sum_matchups) {
    double *met, *won;
    Request request;
    Matchups table;
    Totals totals = {0};
    bool done = PARSE("&(H44)?w8?w8", &request, view_request, &table.hash, &table.wins, AS_MANY,
                      &table.ties, AS_MANY, &met, MAX_COMBOS, &won, MAX_COMBOS) &&
                RUN(sum_matchups(&request, &table, &totals, won ? met : NULL, won));
    return done ? totals_of(&totals, 2) : NULL;
}

FUNCTION(sweep_hands) {
    Py_ssize_t count;
    Vectors sums;
    Boards boards;
    if (!PARSE("R(88KK)&?w8?w8?w4#", &sums.own, MAX_COMBOS, &sums.opposing, MAX_COMBOS, &sums.board,
               &sums.deck, &boards, view_steps, &sums.met, MAX_COMBOS, &sums.won, MAX_COMBOS,
               &sums.counts, MAX_COMBOS, &count) ||
        !require(count_bits(sums.board) <= BOARD && (sums.counts || (sums.met && sums.won))))
        return NULL;
    sums.bins = sums.counts ? (int)(count / MAX_COMBOS) : 0;
    return none_if(RUN(sweep_hands(views->game, &sums, boards)));
}

FUNCTION(sort_hands) {
    const uint64_t *boards;
    uint32_t *out;
    Py_ssize_t count, room;
    bool sound = PARSE("R8#w4#", &boards, 1, &count, &out, 0, &room) && room / ORDER_SIZE >= count;
    return none_if(require(sound) && RUN(sort_on_boards(views->game, boards, count, out)));
}

FUNCTION(weigh_sorted) {
    const uint32_t *orders;
    const double *weights;
    double divisor, *out, (*room)[MAX_COMBOS] = scratch(views, 2 * sizeof *room);
    Py_ssize_t words, count;
    int wants_met;
    if (!room || !PARSE("4#8#idw8", &orders, ORDER_SIZE, &words, &weights, 0, &count, &wants_met,
                        &divisor, &out, AS_MANY))
        return NULL;
    return PyLong_FromSsize_t(WITHOUT_GIL(weigh_sorted(
        orders, words / ORDER_SIZE, weights, count / MAX_COMBOS, wants_met, divisor, room, out)));
}

FUNCTION(weigh_potential) {
    uint64_t hand, board, deck;
    const double *weights;
    Weights sums;
    double square;
    bool done = PARSE("RKKK8", &hand, &board, &deck, &weights, MAX_COMBOS) &&
                RUN(weigh_potential(views->game, hand, board, deck, weights, &sums, &square));
    return done ? Py_BuildValue("Nd", as_floats((double *)&sums, 9), square) : NULL;
}

/* Equal hands keep their order. */
static int by_hand(const void *one, const void *other) {
    const uint64_t *a = *(const uint64_t *const *)one, *b = *(const uint64_t *const *)other;
    return *a < *b || (*a == *b && a < b) ? -1 : a != b;
}

FUNCTION(live_hands) {
    const uint64_t *hands;
    const double *weights;
    uint64_t deck, *live;
    Py_ssize_t count, rising = 1, kept = 0;
    if (!PARSE("8#8K", &hands, 0, &count, &weights, AS_MANY, &deck) ||
        !(live = scratch(views, 3 * sizeof *live * (size_t)count)))
        return NULL;
    double *own = (double *)(live + count), lightest = HUGE_VAL, heaviest = 0;
    const uint64_t **order = (const uint64_t **)(live + 2 * count);
    while (rising < count && hands[rising - 1] < hands[rising])
        rising++;
    const bool is_sorted = rising >= count;
    if (!is_sorted) {
        for (Py_ssize_t i = 0; i < count; i++)
            order[i] = hands + i;
        qsort(order, (size_t)count, sizeof *order, by_hand);
    }
    for (Py_ssize_t i = 0, end = count; i < end; i++) {
        const Py_ssize_t at = is_sorted ? i : order[i] - hands;
        const bool comes_again = !is_sorted && i + 1 < end && *order[i + 1] == hands[at];
        const bool is_live = !(hands[at] & ~deck) & (weights[at] != 0) & !comes_again;
        live[kept] = hands[at], own[kept] = weights[at], kept += is_live;
    }
    for (Py_ssize_t i = 0; i < kept; i++)
        lightest = SMALLER(own[i], lightest), heaviest = LARGER(own[i], heaviest);
    return Py_BuildValue("y#y#dd", live, 8 * kept, own, 8 * kept, lightest, heaviest);
}

FUNCTION(live_weights) {
    const char *weights; /* which may not be aligned */
    uint64_t deck, highest = 0, heaviest = 0;
    double *out;
    if (!PARSE("1Kw8", &weights, 8 * MAX_COMBOS, &deck, &out, MAX_COMBOS))
        return NULL;
    memmove(out, weights, MAX_COMBOS * sizeof *out);
    for (int at = 0; at < MAX_COMBOS; at++) {
        uint64_t bits = bits_of(out[at]);
        highest = LARGER(bits, highest), bits &= 0 - (uint64_t)!(all_combos[at].mask & ~deck);
        heaviest = LARGER(bits, heaviest), out[at] = from_bits(bits);
    }
    return PyFloat_FromDouble(highest < bits_of(HUGE_VAL) ? from_bits(heaviest) : -1);
}

FUNCTION(find_shares) {
    double *met, *won, boards;
    if (!PARSE("w8w8d", &met, MAX_COMBOS, &won, MAX_COMBOS, &boards))
        return NULL;
    for (int at = 0; at < MAX_COMBOS; at++) {
        double share = won[at] / (2 * met[at]);
        won[at] = met[at] > 0 ? (share < 0 ? 0 : share > 1 ? 1 : share) : Py_NAN;
    }
    for (int at = 0; boards != 1 && at < MAX_COMBOS; at++)
        met[at] /= boards;
    Py_RETURN_NONE;
}

/* Knuth's exact sum of two doubles. The second item gathers what rounding loses, as `fsum` does. */
INLINE void add_exactly(double sum[2], double term) {
    const double total = sum[0] + term, taken = total - sum[0];
    sum[1] += (sum[0] - (total - taken)) + (term - taken), sum[0] = total;
}

FUNCTION(mean_share) {
    const double *shares, *weights, *met;
    Py_ssize_t count;
    if (!PARSE("8#88", &shares, 0, &count, &weights, AS_MANY, &met, AS_MANY))
        return NULL;
    double heaviest = 0, most_met = 0, whole[2] = {0, 0}, taken[2] = {0, 0};
    for (Py_ssize_t at = 0; at < count; at++)
        if (met[at] != 0)
            heaviest = LARGER(weights[at], heaviest), most_met = LARGER(met[at], most_met);
    for (Py_ssize_t at = 0; heaviest > 0 && at < count; at++)
        if (met[at] != 0) {
            const double part = weights[at] / heaviest * (met[at] / most_met);
            add_exactly(whole, part), add_exactly(taken, part * shares[at]);
        }
    return PyFloat_FromDouble(whole[0] ? (taken[0] + taken[1]) / (whole[0] + whole[1]) : Py_NAN);
}

FUNCTION(count_categories) {
    Draw hand, board;
    int flush_size, count;
    const uint8_t *categories;
    int64_t counts[256] = {0};
    if (!PARSE("R(KiK)(KiK)i1i", &hand.known, &hand.missing, &hand.pool, &board.known,
               &board.missing, &board.pool, &flush_size, &categories, 1 << 16, &count) ||
        !require(is_sound(hand) && is_sound(board) && count <= 256))
        return NULL;
    WITHOUT_GIL((count_categories(views->game, hand, board, flush_size, categories, counts), 0));
    return as_ints(counts, count);
}

FUNCTION(sum_points) {
    const uint16_t *points;
    const size_t size = sizeof(int64_t[SETS]);
    PyObject *sums =
        PARSE("R2", &points, 1 << 16) ? PyByteArray_FromStringAndSize(NULL, size) : NULL;
    if (sums)
        WITHOUT_GIL(
            (sum_points(views->game, points, memset(PyByteArray_AS_STRING(sums), 0, size)), 0));
    return sums;
}

FUNCTION(total_keeps) {
    const uint16_t *points;
    const int64_t *sums;
    const uint8_t *ids;
    int64_t totals[KEEPS];
    bool sound = PARSE("R281", &points, 1 << 16, &sums, SETS, &ids, DEALT);
    for (int i = 0; sound && i < DEALT; i++)
        sound = ids[i] < (i + 1 < DEALT ? ids[i + 1] : views->game->deck_end);
    if (!require(sound))
        return NULL;
    total_keeps(views->game, points, sums, ids, totals);
    return as_ints(totals, KEEPS);
}

FUNCTION(total_best_keeps) {
    const uint16_t *points;
    const int64_t *sums, *scales;
    int64_t totals[DEALT + 1] = {0};
    if (!PARSE("R288", &points, 1 << 16, &sums, SETS, &scales, DEALT + 1))
        return NULL;
    WITHOUT_GIL((total_best_keeps(views->game, points, sums, scales, totals), 0));
    return as_ints(totals, DEALT + 1);
}

/* Whether a scanner may trust the text to stop each of its loops. */
static bool are_whole_lines(const uint8_t *text, Py_ssize_t length, int start, int end,
                            const uint8_t *separators) {
    return 0 <= start && start < end && end <= length - PADDING && is_line_break(text[end - 1]) &&
           !separators['\n'] && !separators['\r'];
}

FUNCTION(scan_deals) {
    const uint8_t *text, *pending;
    const Step *steps;
    Py_ssize_t length, words, count;
    uint64_t line;
    int start, end, size;
    if (!PARSE("R(1#ii)Ki?8#1#", &text, 0, &length, &start, &end, &line, &size, &steps, 0, &words,
               &pending, 0, &count) ||
        !require(are_whole_lines(text, length, start, end, views->game->separators) &&
                 count < (steps ? 1 : size) && SMALLEST_DEAL <= size && size <= LARGEST_DEAL))
        return NULL;
    DealScan *scan =
        scratch(views, sizeof *scan + (size_t)(SCAN_CAPACITY / size + 1) * sizeof *scan->lines);
    if (!scan)
        return NULL;
    scan->game = views->game, scan->size = size, scan->count = (int)count, scan->line = line;
    scan->kernel = chosen_kernel, scan->steps = steps;
    scan->step_count = 8 * words / (int)sizeof(Step);
    memcpy(scan->ids, pending, (size_t)count);
    const Py_ssize_t stop = scan_deals(scan, text + start, text + end) - text;
    return Py_BuildValue("y#y#nK", scan->ids, (Py_ssize_t)scan->count, scan->lines,
                         (Py_ssize_t)(scan->count / size) * 8, stop, scan->line);
}

FUNCTION(scan_bids) {
    const uint8_t *text;
    Py_ssize_t length;
    int start, end;
    BidScan *scan = scratch(views, sizeof *scan);
    if (!scan ||
        !PARSE("(1#ii)11i", &text, 0, &length, &start, &end, &scan->ranks, 256, &scan->separators,
               256, &scan->longest_bid) ||
        !require(are_whole_lines(text, length, start, end, scan->separators) &&
                 scan->ranks['\n'] >= RANKS && scan->ranks['\r'] >= RANKS))
        return NULL;
    Py_ssize_t stop = scan_bids(scan, text + start, text + end) - text;
    return Py_BuildValue("y#y#nn", scan->hands, CAMEL_CARDS * scan->count, scan->bids,
                         (Py_ssize_t)sizeof *scan->bids * scan->count, stop, scan->lines);
}
