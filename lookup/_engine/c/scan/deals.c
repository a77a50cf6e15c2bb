/* Deal files: scanning ordinary lines to ids, and counting who wins. */
#include "scanning.h"

#include "../rank/pots.h"

enum { ROOM = 1 << 15, LARGEST_DEAL = 3 * MAX_CARDS };

/* Most files put one separator between cards of two letters: every card is at a known place,
 * and one branch checks the line. */
INLINE const uint8_t *scan_tidy_line(const Game *game, const uint8_t *text, int size,
                                     uint8_t *restrict ids) {
    uint64_t seen = 0, sum = 0;
    uint8_t any = 0, separated = 1;
    for (int i = 0; i < size; i++) {
        uint8_t id = ids[i] = spelt(game, text + 3 * i);
        any |= id;
        seen |= game->bits[id];
        sum += game->bits[id];
        if (i)
            separated &= game->separators[text[3 * i - 1]];
    }
    return any < CARD_IDS && seen == sum && separated ? next_line(text + 3 * size - 1) : NULL;
}

/* Adds a line's cards to ids[0, *count), of which the last *count % size begin a deal. */
static const uint8_t *scan_line(const Game *game, const uint8_t *text, int size, bool wrapped,
                                uint8_t *restrict ids, int *count) {
    int filled = *count, held = wrapped ? filled % size : 0;
    uint64_t clash = 0, seen = fold_ids(game, ids + filled - held, held, &clash).mask;
    for (;;) {
        text = past_separators(game->separators, text);
        if (is_line_break(*text))
            break;
        uint8_t id = read_card(game, &text);
        if (id >= CARD_IDS || seen & game->bits[id] || filled == ROOM)
            return NULL;
        seen |= game->bits[id];
        ids[filled++] = id;
        if (++held == size && wrapped)
            seen = held = 0;
    }
    if (!wrapped && held && held != size)
        return NULL;
    *count = filled;
    return next_line(text);
}

PyObject *scan_deals(PyObject *self, PyObject *arguments) {
    const Game *game = game_of(self);
    PyObject *chunk;
    const char *pending;
    Py_ssize_t start, pending_count, lines = 0;
    int size, wrapped;
    if (!game ||
        !PyArg_ParseTuple(arguments, "Unipy#", &chunk, &start, &size, &wrapped, &pending,
                          &pending_count) ||
        !whole_lines(chunk, start, game->separators) ||
        !insist(pending_count < size && size <= LARGEST_DEAL))
        return NULL;

    uint8_t ids[ROOM];
    memcpy(ids, pending, (size_t)pending_count);
    int count = (int)pending_count;
    const uint8_t *begin = PyUnicode_1BYTE_DATA(chunk);
    const uint8_t *text = begin + start, *end = begin + PyUnicode_GET_LENGTH(chunk);
    PyThreadState *thread = PyEval_SaveThread();
    for (; text < end && count + size <= ROOM; lines++) {
        const uint8_t *next = NULL;
        if (!wrapped && end - text >= 3 * size)
            next = size == 9    ? scan_tidy_line(game, text, 9, ids + count)
                   : size == 10 ? scan_tidy_line(game, text, 10, ids + count)
                                : scan_tidy_line(game, text, size, ids + count);
        if (next)
            count += size;
        else if (!(next = scan_line(game, text, size, wrapped, ids, &count)))
            break;
        text = next;
    }
    PyEval_RestoreThread(thread);
    return Py_BuildValue("y#nn", ids, (Py_ssize_t)count, (Py_ssize_t)(text - begin), lines);
}

/* Lays each player's hand and board side by side, for the batch kernels. */
INLINE void count_deals(const Game *game, const uint8_t *ids, Py_ssize_t deals, int held,
                        int shared, Py_ssize_t won[2]) {
    enum { BLOCK_DEALS = BLOCK_ROWS / 2 };
    uint8_t rows[BLOCK_ROWS * 2 * MAX_CARDS];
    uint16_t high[BLOCK_ROWS] = {0}, low[BLOCK_ROWS] = {0};
    int width = held + shared;
    for (; deals > 0; deals -= BLOCK_DEALS) {
        int count = (int)Py_MIN(deals, BLOCK_DEALS), first_wins = 0, second_wins = 0;
        for (int deal = 0; deal < count; deal++, ids += held + width)
            for (int player = 0; player < 2; player++) {
                uint8_t *row = rows + (2 * deal + player) * width;
                memcpy(row, ids + player * held, (size_t)held);
                memcpy(row + held, ids + 2 * held, (size_t)shared);
            }
        rank_block(game, chosen_kernel, rows, held, shared, 2 * count, high);
        for (int row = 0; game->low.strengths && row < 2 * count; row++) {
            uint64_t clash = 0;
            Fold hand = fold_ids(game, rows + row * width, held, &clash);
            Fold board = fold_ids(game, rows + row * width + held, shared, &clash);
            low[row] = (uint16_t)rank(game, &game->low, hand, board);
        }
        for (int row = 0; row < 2 * count; row += 2) {
            int lead = lead_of(high + row, low + row);
            first_wins += lead > 0;
            second_wins += lead < 0;
        }
        won[0] += first_wins;
        won[1] += second_wins;
    }
}

PyObject *count_winners(PyObject *self, PyObject *arguments) {
    const Game *game = game_of(self);
    const uint8_t *ids;
    Py_ssize_t length, won[2] = {0, 0};
    unsigned char held, shared;
    if (!game || !PyArg_ParseTuple(arguments, "y#bb", &ids, &length, &held, &shared) ||
        !insist(held && held <= MAX_CARDS && shared <= MAX_CARDS))
        return NULL;
    Py_ssize_t deals = length / (2 * held + shared);
    PyThreadState *thread = PyEval_SaveThread();
    /* Constant sizes turn the copies into moves. */
    if (held == 2 && shared == 5)
        count_deals(game, ids, deals, 2, 5, won);
    else if (held == 5 && shared == 0)
        count_deals(game, ids, deals, 5, 0, won);
    else
        count_deals(game, ids, deals, held, shared, won);
    PyEval_RestoreThread(thread);
    return Py_BuildValue("nnn", won[0], won[1], deals - won[0] - won[1]);
}
