/* The arguments and results of the loops over users' arrays, which are in arrays/ and run without
 * the GIL. The Python engine documents each function. */
#include "rows.h"
#include "native.h"

#include "../arrays/deals.h"
#include "../arrays/ranking.h"
#include "../arrays/showdowns.h"

Matrix matrix_of(const Py_buffer *view) {
    /* A format is as in the `struct` module: perhaps a byte order, and then a letter, which is
     * lower case for a signed integer. */
    const char code = view->format ? view->format[0] : 'B';
    const bool is_big_endian = code == '>' || code == '!';
    const bool is_little_endian = code == '<';
    const char letter = view->format ? view->format[strlen(view->format) - 1] : code;
    return (Matrix){
        .items = view->buf,
        .rows = view->shape[0],
        .columns = view->shape[1],
        .row_stride = view->strides[0],
        .column_stride = view->strides[1],
        .item_size = (int)view->itemsize,
        .is_signed = letter >= 'a',
        .is_big_endian = PY_LITTLE_ENDIAN ? is_big_endian : !is_little_endian,
        .is_swapped = PY_LITTLE_ENDIAN ? is_big_endian : is_little_endian,
    };
}

/* Starts a job from its arrays, if their shapes agree. `boards` may be NULL. */
static bool start_ranking_job(const Py_buffer *hands, const Py_buffer *boards, const Py_buffer *out,
                              RankingJob *job) {
    *job = (RankingJob){
        .hands = matrix_of(hands),
        .out = {.items = out->buf, .stride = out->strides[0], .item_size = (int)out->itemsize},
    };
    if (boards)
        job->boards = matrix_of(boards);
    job->hand_size = (int)job->hands.columns;
    job->board_size = (int)job->boards.columns;

    const Py_ssize_t rows = job->hands.rows;
    return require(job->hands.columns <= MAX_CARDS && job->boards.columns <= MAX_CARDS) &&
           require(!boards || job->boards.rows == 1 || job->boards.rows == rows) &&
           require(out->shape[0] == rows) &&
           require(out->itemsize == sizeof(uint16_t) || out->itemsize == sizeof(int32_t));
}

/* A kernel sees only how many cards a padded row has in all, and not how many are in its hand. */
static bool kernel_can_rank(const Game *game, const RankingJob *job) {
    if (!job->has_pads)
        return true;
    return game->choice == ONE_PROBE && allows(game, job->hand_size, job->board_size);
}

static PyObject *call_rank_rows(Resources *resources, PyObject *arguments) {
    Ranker *ranker;
    Strided hands = STRIDED(resources, 2);
    Strided boards = STRIDED(resources, 2);
    PyObject *pad, *missing;
    Strided out = STRIDED(resources, 1);
    if (!PyArg_ParseTuple(arguments, "O&O&O&OOO&", as_ranker, &ranker, as_strided, &hands,
                          as_optional_strided, &boards, &pad, &missing, as_writable_strided, &out))
        return NULL;

    RankingJob job;
    RankingRoom *room = scratch_memory(resources, sizeof *room);
    if (!room || !start_ranking_job(hands.view, boards.view, out.view, &job))
        return NULL;

    const Game *game = &ranker->game;
    if (pad != Py_None) {
        long long pad_value;
        if (!PyArg_Parse(pad, "L", &pad_value))
            return NULL;
        game = allow_pads(&job, game, pad_value, room);
    }
    if (missing != Py_None) {
        int strength;
        if (!as_int(missing, &strength))
            return NULL;
        job.allows_empty_seats = true;
        job.empty_seat_strength = strength;
    }

    /* A batch of no rows gets no index, which keeps the vector kernel from being used. */
    Batch batch;
    const int64_t kernel_rows = kernel_can_rank(game, &job) ? job.hands.rows : 0;
    if (!start_batch(ranker, game, kernel_rows, job.hand_size, job.board_size, &batch))
        return NULL;

    PyThreadState *thread = PyEval_SaveThread();
    const Py_ssize_t bad_row = rank_all_rows(&batch, &job, room);
    PyEval_RestoreThread(thread);
    return PyLong_FromSsize_t(bad_row);
}
MODULE_FUNCTION(rank_rows, call_rank_rows)

static PyObject *call_count_winners(Resources *resources, PyObject *arguments) {
    Ranker *ranker;
    Strided rows = STRIDED(resources, 2);
    int players, hand_size;
    if (!PyArg_ParseTuple(arguments, "O&O&ii", as_ranker, &ranker, as_strided, &rows, &players,
                          &hand_size))
        return NULL;

    const Game *game = &ranker->game;
    const Matrix cards = matrix_of(rows.view);
    if (!require(2 <= players && players <= MAX_PLAYERS) ||
        !require(0 < hand_size && hand_size <= MAX_CARDS) ||
        !require(cards.columns <= players * hand_size + MAX_CARDS))
        return NULL;
    const CheckedDeals deals = {
        .cards = cards,
        .players = players,
        .hand_size = hand_size,
        .board_size = (int)cards.columns - players * hand_size,
    };
    if (!require(deals.board_size >= 0 && allows(game, hand_size, deals.board_size)))
        return NULL;

    Batch batch;
    WinsRoom *room = scratch_memory(resources, sizeof *room);
    if (!room ||
        !start_batch(ranker, game, players * cards.rows, hand_size, deals.board_size, &batch))
        return NULL;

    int64_t outcomes[MAX_PLAYERS + 1] = {0};
    PyThreadState *thread = PyEval_SaveThread();
    count_wins(&batch, &deals, room, outcomes);
    PyEval_RestoreThread(thread);

    /* The draws come after the players' wins. */
    outcomes[players] = cards.rows;
    for (int player = 0; player < players; player++)
        outcomes[players] -= outcomes[player];
    return tuple_of_ints(outcomes, players + 1);
}
MODULE_FUNCTION(count_winners, call_count_winners)

static PyObject *call_deal_rows(Resources *resources, PyObject *arguments) {
    Ranker *ranker;
    uint64_t deck, seed;
    int cards;
    Array out = ARRAY_OF(resources, int16_t, 1);
    if (!PyArg_ParseTuple(arguments, "O&O&iO&O&", as_ranker, &ranker, as_uint64, &deck, &cards,
                          as_uint64, &seed, as_writable_array, &out))
        return NULL;
    if (!require(0 < cards && cards <= count_bits(deck & ranker->game.deck)))
        return NULL;

    Dealer *dealer = scratch_memory(resources, sizeof *dealer);
    if (!dealer)
        return NULL;
    start_dealer(dealer, &ranker->game, deck, seed);

    PyThreadState *thread = PyEval_SaveThread();
    deal_all_rows(&chosen_kernel, dealer, cards, out.count / cards, out.items);
    PyEval_RestoreThread(thread);
    Py_RETURN_NONE;
}
MODULE_FUNCTION(deal_rows, call_deal_rows)

static PyObject *call_share_pots(Resources *resources, PyObject *arguments) {
    Ranker *ranker;
    Strided hand_rows = STRIDED(resources, 2);
    int players;
    Strided board_rows = STRIDED(resources, 2);
    Array out = ARRAY_OF(resources, double, 0);
    Array folded = ARRAY_OF(resources, uint8_t, 0);
    Array bets = ARRAY_OF(resources, double, 0);
    if (!PyArg_ParseTuple(arguments, "O&O&iO&O&O&O&", as_ranker, &ranker, as_strided, &hand_rows,
                          &players, as_strided, &board_rows, as_writable_array, &out,
                          as_optional_array, &folded, as_optional_array, &bets))
        return NULL;

    const Matrix hands = matrix_of(hand_rows.view);
    const Matrix boards = matrix_of(board_rows.view);
    if (!require(0 < players && players <= MAX_SEATS) ||
        !require(hands.columns <= players * MAX_CARDS && boards.columns <= MAX_CARDS) ||
        !require(boards.rows == hands.rows))
        return NULL;
    const Py_ssize_t seats = hands.rows * players;
    if (!require_items(&out, seats) || !require_items(&folded, seats) ||
        !require_items(&bets, seats))
        return NULL;

    const Showdowns showdowns = {
        .hands = hands,
        .boards = boards,
        .players = players,
        .hand_size = (int)hands.columns / players,
        .board_size = (int)boards.columns,
        .folded = folded.items,
        .bets = bets.items,
        .out = out.items,
    };
    Batch batch;
    ShowdownsRoom *room = scratch_memory(resources, sizeof *room);
    if (!room || !start_batch(ranker, &ranker->game, seats, showdowns.hand_size,
                              showdowns.board_size, &batch))
        return NULL;

    PyThreadState *thread = PyEval_SaveThread();
    const Py_ssize_t bad_deal = settle_showdowns(&batch, &showdowns, room);
    PyEval_RestoreThread(thread);
    return PyLong_FromSsize_t(bad_deal);
}
MODULE_FUNCTION(share_pots, call_share_pots)
