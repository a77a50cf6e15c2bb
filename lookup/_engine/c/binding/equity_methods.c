/* The arguments and results of the methods that count or sample equity. The loops are in equity/,
 * and run without the GIL. The Python engine documents each function. */
#include "native.h"
#include "records.h"

#include "../equity/each_row.h"

static PyObject *call_enumerate_deals(Resources *resources, PyObject *arguments) {
    Ranker *ranker;
    RequestArgument question = {.resources = resources};
    int by_class, random_player;
    StepsArgument steps = {.resources = resources};
    if (!PyArg_ParseTuple(arguments, "O&O&(pi)O&", as_ranker, &ranker, as_request, &question,
                          &by_class, &random_player, as_steps, &steps))
        return NULL;
    Request *request = &question.request;
    request->game = &ranker->game;

    Totals totals = {0};
    PyThreadState *thread = PyEval_SaveThread();
    const Status status = enumerate_deals(request, by_class, random_player, steps.boards, &totals);
    PyEval_RestoreThread(thread);
    return check_status(status) ? tuple_of_totals(&totals, request->count) : NULL;
}
MODULE_FUNCTION(enumerate_deals, call_enumerate_deals)

/* Starts a batch for ranking every player's hand in so many deals. */
static bool start_sample(Ranker *ranker, const Request *request, uint64_t deals, Batch *batch) {
    const int64_t hands = (int64_t)(deals * (uint64_t)request->count);
    const int board_size = count_bits(request->board) + request->to_come;
    return start_batch(ranker, request->game, hands, request->hand_size, board_size, batch);
}

static PyObject *call_sample_deals(Resources *resources, PyObject *arguments) {
    Ranker *ranker;
    RequestArgument question = {.resources = resources};
    uint64_t seed, clusters, most_attempts;
    int cluster_size;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&iO&", as_ranker, &ranker, as_request, &question,
                          as_uint64, &seed, as_uint64, &clusters, &cluster_size, as_uint64,
                          &most_attempts))
        return NULL;
    Request *request = &question.request;
    request->game = &ranker->game;

    Batch batch;
    if (!start_sample(ranker, request, clusters * (uint64_t)cluster_size, &batch))
        return NULL;

    Sampling sampling = {
        .seed = seed,
        .clusters = (int64_t)clusters,
        .size = cluster_size,
        .attempts = (int64_t)most_attempts,
    };
    Totals totals = {0};
    PyThreadState *thread = PyEval_SaveThread();
    const Status status = sample_deals(request, &batch, &sampling, &totals);
    PyEval_RestoreThread(thread);
    if (!check_status(status))
        return NULL;

    const long long attempts_made = sampling.attempts;
    return Py_BuildValue("NL", tuple_of_totals(&totals, request->count), attempts_made);
}
MODULE_FUNCTION(sample_deals, call_sample_deals)

static PyObject *call_share_rows(Resources *resources, PyObject *arguments) {
    Ranker *ranker;
    RequestArgument question = {.resources = resources};
    Array rows = ARRAY_OF(resources, Situation, 0);
    int by_class, random_player;
    uint64_t samples, seed;
    Array shares = ARRAY_OF(resources, double, 0);
    if (!PyArg_ParseTuple(arguments, "O&O&O&(pi)O&O&O&", as_ranker, &ranker, as_request, &question,
                          as_array, &rows, &by_class, &random_player, as_uint64, &samples,
                          as_uint64, &seed, as_writable_array, &shares))
        return NULL;
    if (!require_items(&rows, shares.count))
        return NULL;
    Request *request = &question.request;
    request->game = &ranker->game;

    Batch batch;
    if (!start_sample(ranker, request, (uint64_t)shares.count * samples, &batch))
        return NULL;

    const RowMethod method = {
        .samples = (int64_t)samples,
        .seed = seed,
        .by_class = by_class,
        .random_player = random_player,
    };
    PyThreadState *thread = PyEval_SaveThread();
    const Status status =
        share_each_row(request, &batch, method, rows.items, shares.count, shares.items);
    PyEval_RestoreThread(thread);
    return check_status(status) ? Py_NewRef(Py_None) : NULL;
}
MODULE_FUNCTION(share_rows, call_share_rows)

static PyObject *call_sweep_ranges(Resources *resources, PyObject *arguments) {
    Ranker *ranker;
    RequestArgument question = {.resources = resources};
    StepsArgument steps = {.resources = resources};
    if (!PyArg_ParseTuple(arguments, "O&O&O&", as_ranker, &ranker, as_request, &question, as_steps,
                          &steps))
        return NULL;
    Request *request = &question.request;
    request->game = &ranker->game;

    Totals totals = {0};
    Status status;
    PyThreadState *thread = PyEval_SaveThread();
    if (request->count == 2)
        status = sweep_two(request, steps.boards, &totals);
    else
        status = sweep_three(request, steps.boards, &totals);
    PyEval_RestoreThread(thread);
    return check_status(status) ? tuple_of_totals(&totals, request->count) : NULL;
}
MODULE_FUNCTION(sweep_ranges, call_sweep_ranges)

static PyObject *call_sum_matchups(Resources *resources, PyObject *arguments) {
    RequestArgument question = {.resources = resources};
    HashArgument slots = PERFECT_HASH(resources);
    Array wins = ARRAY_OF(resources, uint32_t, 0);
    Array ties = ARRAY_OF(resources, uint32_t, 0);
    Array met = ARRAY_OF(resources, double, MAX_COMBOS);
    Array won = ARRAY_OF(resources, double, MAX_COMBOS);
    if (!PyArg_ParseTuple(arguments, "O&(O&O&O&)O&O&", as_request, &question, as_perfect_hash,
                          &slots, as_array, &wins, as_array, &ties, as_optional_writable_array,
                          &met, as_optional_writable_array, &won))
        return NULL;
    if (!require_items(&wins, slots.hash.size) || !require_items(&ties, slots.hash.size))
        return NULL;
    if (!won.items)
        met.items = NULL; /* The loop fills both arrays, or neither. */

    const Matchups table = {.hash = slots.hash, .wins = wins.items, .ties = ties.items};
    Totals totals = {0};
    PyThreadState *thread = PyEval_SaveThread();
    const Status status = sum_matchups(&question.request, &table, &totals, met.items, won.items);
    PyEval_RestoreThread(thread);
    return check_status(status) ? tuple_of_totals(&totals, 2) : NULL;
}
MODULE_FUNCTION(sum_matchups, call_sum_matchups)

static PyObject *call_sweep_hands(Resources *resources, PyObject *arguments) {
    Ranker *ranker;
    VectorsArgument question = {.resources = resources};
    StepsArgument steps = {.resources = resources};
    Array met = ARRAY_OF(resources, double, MAX_COMBOS);
    Array won = ARRAY_OF(resources, double, MAX_COMBOS);
    Array counts = ARRAY_OF(resources, int32_t, MAX_COMBOS);
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&O&O&", as_ranker, &ranker, as_vectors, &question,
                          as_steps, &steps, as_optional_writable_array, &met,
                          as_optional_writable_array, &won, as_optional_writable_array, &counts))
        return NULL;
    if (!require(counts.items || (met.items && won.items)))
        return NULL;

    Vectors *vectors = &question.vectors;
    vectors->met = met.items;
    vectors->won = won.items;
    vectors->counts = counts.items;
    vectors->bins = (int)(counts.count / MAX_COMBOS);

    PyThreadState *thread = PyEval_SaveThread();
    const Status status = sweep_hands(&ranker->game, vectors, steps.boards);
    PyEval_RestoreThread(thread);
    return check_status(status) ? Py_NewRef(Py_None) : NULL;
}
MODULE_FUNCTION(sweep_hands, call_sweep_hands)
