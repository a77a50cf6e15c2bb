/* Camel Cards: scanning ordinary lines, and summing bids by position. In Python: python/camel.py.
 */
#include "scanning.h"

#include "camel.h"

enum { CARDS = CAMEL_CARDS, LINES_A_CALL = 2048, DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

/* The hand's ranks go to `hand`. Returns the next line, or NULL. */
INLINE const uint8_t *scan_bid(const uint8_t *text, const uint8_t *ranks, const uint8_t *separators,
                               int longest_bid, uint8_t *hand, uint64_t *bid) {
    for (int i = 0; i < CARDS; i++)
        if ((hand[i] = ranks[*text++]) >= RANKS)
            return NULL;
    const uint8_t *digits = past_separators(separators, text);
    if (digits == text)
        return NULL;
    uint64_t value = 0;
    for (text = digits; *text >= '0' && *text <= '9'; text++)
        value = 10 * value + (uint64_t)(*text - '0');
    if (text == digits || text - digits > longest_bid)
        return NULL;
    *bid = value;
    return next_line(past_separators(separators, text));
}

PyObject *scan_bids(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *chunk;
    const uint8_t *ranks, *separators;
    Py_ssize_t start, rank_count, separator_count, lines = 0, count = 0;
    int longest_bid;
    if (!PyArg_ParseTuple(arguments, "Uny#y#i", &chunk, &start, &ranks, &rank_count, &separators,
                          &separator_count, &longest_bid) ||
        !insist(rank_count == 256 && separator_count == 256) ||
        !insist(ranks['\n'] >= RANKS && ranks['\r'] >= RANKS) ||
        !whole_lines(chunk, start, separators))
        return NULL;

    uint8_t hands[LINES_A_CALL * CARDS];
    uint64_t bids[LINES_A_CALL];
    const uint8_t *begin = PyUnicode_1BYTE_DATA(chunk);
    const uint8_t *text = begin + start, *end = begin + PyUnicode_GET_LENGTH(chunk);
    for (; text < end && count < LINES_A_CALL; lines++) {
        const uint8_t *first = past_separators(separators, text), *next = next_line(first);
        if (!next) {
            next = scan_bid(first, ranks, separators, longest_bid, hands + CARDS * count,
                            bids + count);
            if (!next)
                break;
            count++;
        }
        text = next;
    }
    return Py_BuildValue("y#y#nn", hands, CARDS * count, bids, (Py_ssize_t)sizeof *bids * count,
                         (Py_ssize_t)(text - begin), lines);
}

bool view_camel_table(Views *views, PyObject *source, CamelTable *table) {
    PyObject *hash, *types, *primes, *digits;
    if (!insist(PyTuple_Check(source)) ||
        !PyArg_ParseTuple(source, "OOOO", &hash, &types, &primes, &digits) ||
        !view_hash(views, hash, &table->hash))
        return false;
    table->types = view_items(views, types, 1, table->hash.size);
    table->primes = view_items(views, primes, 1, RANKS);
    table->digits = view_items(views, digits, 1, RANKS);
    return table->digits != NULL;
}

static void counts_to_starts(uint32_t counts[DIGITS]) {
    for (uint32_t value = 0, start = 0; value < DIGITS; value++) {
        start += counts[value];
        counts[value] = start - counts[value];
    }
}

/* A stable radix sort on two digits of the strength. The second pass moves nothing, since only
 * positions are needed. Each 32-bit part of the total gets a 64-bit sum, which cannot overflow. */
static void sum_by_position(const CamelTable *table, const uint8_t *hands, const uint64_t *bids,
                            uint32_t count, uint64_t *moved_bids, uint64_t parts[3]) {
    uint32_t *strengths = (uint32_t *)(moved_bids + count);
    uint16_t *moved_digits = (uint16_t *)(strengths + count);
    uint32_t by_low[DIGITS] = {0}, by_high[DIGITS] = {0};
    for (size_t i = 0; i < count; i++) {
        uint32_t strength = strengths[i] =
            camel_strength(table, hands + CARDS * i) % (DIGITS * DIGITS);
        by_low[strength % DIGITS]++;
        by_high[strength / DIGITS]++;
    }
    counts_to_starts(by_low);
    counts_to_starts(by_high);
    for (size_t i = 0; i < count; i++) {
        uint32_t to = by_low[strengths[i] % DIGITS]++;
        moved_bids[to] = bids[i];
        moved_digits[to] = (uint16_t)(strengths[i] / DIGITS);
    }
    for (size_t i = 0; i < count; i++) {
        uint64_t position = ++by_high[moved_digits[i]];
        uint64_t low = position * (uint32_t)moved_bids[i];
        uint64_t high = position * (moved_bids[i] >> 32) + (low >> 32);
        parts[0] += (uint32_t)low;
        parts[1] += (uint32_t)high;
        parts[2] += high >> 32;
    }
}

PyObject *sum_winnings(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *hand_array, *bid_array, *source, *result = NULL;
    if (!PyArg_ParseTuple(arguments, "OOO", &hand_array, &bid_array, &source))
        return NULL;
    Views views;
    views.count = 0;
    CamelTable table;
    view_camel_table(&views, source, &table);
    const uint64_t *bids = view_items(&views, bid_array, 8, 1);
    Py_ssize_t count = last_view_length(&views, 8);
    const uint8_t *hands = view_items(&views, hand_array, 1, CARDS * count);
    if (hands) {
        uint64_t parts[3] = {0};
        uint64_t *room = (size_t)count <= UINT32_MAX ? PyMem_RawCalloc((size_t)count, 14) : NULL;
        if (room) {
            PyThreadState *thread = PyEval_SaveThread();
            sum_by_position(&table, hands, bids, (uint32_t)count, room, parts);
            PyEval_RestoreThread(thread);
            PyMem_RawFree(room);
        }
        result = room ? Py_BuildValue("KKK", parts[0], parts[1], parts[2]) : PyErr_NoMemory();
    }
    release_views(&views);
    return result;
}
