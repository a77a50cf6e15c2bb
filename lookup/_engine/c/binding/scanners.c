/* The arguments and results of the scanners of files, which are in scan/. The Python engine
 * documents each function. */
#include "native.h"

#include "../scan/deals.h"

enum { BYTE_VALUES = UINT8_MAX + 1 };

/* Some whole lines of a text, which has PADDING bytes to spare after them. */
typedef struct {
    Resources *resources;
    const uint8_t *text, *start, *end; /* The converter fills these in. */
} Lines;

/* Fills Lines from a tuple of the text, and where the lines start and end. */
static int as_lines(PyObject *object, void *target) {
    Lines *lines = target;
    Array text = ARRAY_OF(lines->resources, uint8_t, 0);
    int start, end;
    if (!PyArg_ParseTuple(object, "O&ii", as_array, &text, &start, &end))
        return 0;
    if (!require(0 <= start && start < end && end <= text.count - PADDING))
        return 0;

    lines->text = text.items;
    lines->start = lines->text + start;
    lines->end = lines->text + end;

    /* The scanners have no other test for the end of the text. */
    return require(is_line_break(lines->end[-1]));
}

/* Says whether a loop that skips these separators will stop at the end of a line. */
static bool stop_at_line_breaks(const uint8_t *separators) {
    return !separators['\n'] && !separators['\r'];
}

/* Reads a Columns of poker/_files/scanner.py, for deals of so many ids. */
static bool read_columns(Resources *resources, PyObject *source, int deal_size, Columns *columns) {
    Array parts = ARRAY_OF(resources, uint8_t, 1);
    Array words = ARRAY_OF(resources, char, 2);
    int delimiter, players, hand_size, one_deck, skips_unfinished;
    if (!read_field(source, "parts", as_array, &parts) ||
        !read_field(source, "empty_words", as_array, &words) ||
        !read_field(source, "delimiter", as_int, &delimiter) ||
        !read_field(source, "players", as_int, &players) ||
        !read_field(source, "hand_size", as_int, &hand_size) ||
        !read_field(source, "one_deck", as_int, &one_deck) ||
        !read_field(source, "skips_unfinished", as_int, &skips_unfinished) ||
        !require(0 < players && players <= MOST_PARTS - STREETS) ||
        !require(0 < hand_size && hand_size <= MAX_CARDS))
        return false;

    *columns = (Columns){
        .parts = parts.items,
        .count = parts.count,
        .delimiter = (uint8_t)delimiter,
        .empty_words = words.items,
        .players = players,
        .hand_size = hand_size,
        .board_size = deal_size - players * hand_size,
        .one_deck = one_deck,
        .skips_unfinished = skips_unfinished,
    };
    const char *words_end = columns->empty_words + words.count;
    return require(words_end[-2] == ' ' && words_end[-1] == 0) &&
           require(!is_line_break(columns->delimiter) && columns->board_size >= 0);
}

static PyObject *call_scan_deals(Resources *resources, PyObject *arguments) {
    Ranker *ranker;
    Lines lines = {.resources = resources};
    uint64_t line_number;
    int deal_size;
    Array steps = ARRAY_OF(resources, Step, 0);
    PyObject *columns;
    Array pending = ARRAY_OF(resources, uint8_t, 0);
    if (!PyArg_ParseTuple(arguments, "O&O&O&iO&OO&", as_ranker, &ranker, as_lines, &lines,
                          as_uint64, &line_number, &deal_size, as_optional_array, &steps, &columns,
                          as_array, &pending))
        return NULL;

    /* Cards are left over from an earlier scan only where a deal may span lines. */
    const int most_pending = steps.items ? 0 : deal_size - 1;
    if (!require(SMALLEST_DEAL <= deal_size && deal_size <= MOST_IDS_A_DEAL) ||
        !require(pending.count <= most_pending) ||
        !require(stop_at_line_breaks(ranker->game.separators)))
        return NULL;

    const size_t most_deals = (size_t)(SCAN_CAPACITY / deal_size + 1);
    DealScan *scan = scratch_memory(resources, sizeof *scan + most_deals * sizeof *scan->lines);
    if (!scan)
        return NULL;
    scan->columns.parts = NULL;
    if (columns != Py_None && !read_columns(resources, columns, deal_size, &scan->columns))
        return NULL;
    scan->game = &ranker->game;
    scan->skipped = 0;
    scan->kernel = chosen_kernel;
    scan->steps = steps.items;
    scan->step_count = steps.count;
    scan->size = deal_size;
    scan->line = line_number;
    scan->count = (int)pending.count;
    memcpy(scan->ids, pending.items, (size_t)pending.count);

    const Py_ssize_t stop = scan_deals(scan, lines.start, lines.end) - lines.text;
    const Py_ssize_t id_bytes = scan->count;
    const Py_ssize_t line_bytes = scan->count / deal_size * (Py_ssize_t)sizeof *scan->lines;
    return Py_BuildValue("y#y#nnK", scan->ids, id_bytes, scan->lines, line_bytes, scan->skipped,
                         stop, scan->line);
}
MODULE_FUNCTION(scan_deals, call_scan_deals)

static PyObject *call_scan_bids(Resources *resources, PyObject *arguments) {
    Lines lines = {.resources = resources};
    Array ranks = ARRAY_OF(resources, uint8_t, BYTE_VALUES);
    Array separators = ARRAY_OF(resources, uint8_t, BYTE_VALUES);
    int longest_bid;
    if (!PyArg_ParseTuple(arguments, "O&O&O&i", as_lines, &lines, as_array, &ranks, as_array,
                          &separators, &longest_bid))
        return NULL;

    const uint8_t *rank_of = ranks.items;
    const bool line_breaks_are_no_cards = rank_of['\n'] >= RANKS && rank_of['\r'] >= RANKS;
    if (!require(line_breaks_are_no_cards && stop_at_line_breaks(separators.items)))
        return NULL;

    BidScan *scan = scratch_memory(resources, sizeof *scan);
    if (!scan)
        return NULL;
    scan->ranks = rank_of;
    scan->separators = separators.items;
    scan->longest_bid = longest_bid;

    const Py_ssize_t stop = scan_bids(scan, lines.start, lines.end) - lines.text;
    const Py_ssize_t hand_bytes = scan->count * CAMEL_CARDS;
    const Py_ssize_t bid_bytes = scan->count * (Py_ssize_t)sizeof *scan->bids;
    return Py_BuildValue("y#y#nn", scan->hands, hand_bytes, scan->bids, bid_bytes, stop,
                         scan->lines);
}
MODULE_FUNCTION(scan_bids, call_scan_bids)
