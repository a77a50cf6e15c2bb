/* Deal files: scanning ordinary lines to ids, and counting who wins. */
#include "scanning.h"

#include "../rank/pots.h"

enum { ROOM = 1 << 16, SMALLEST_DEAL = 2, LARGEST_DEAL = 3 * MAX_CARDS, LONGEST_SHAPE = 128 };

typedef struct {
    const Game *game;
    int size, count; /* of a deal, and of `ids`; the last count % size begin a deal */
    uint8_t ids[ROOM];
    uint64_t lines[]; /* one for each deal that fits */
} Scan;

/* The last line that was taken. Most lines differ from it only in their cards. */
typedef struct {
    int length, words; /* in bytes, and in eights of them; 0 if there is none */
    uint8_t places[LARGEST_DEAL];
    uint64_t text[LONGEST_SHAPE / 8], gaps[LONGEST_SHAPE / 8];
} Model;

/* Every card is at a known place, and one branch checks the line. */
INLINE bool follows_model(const Game *game, const Model *model, const uint8_t *text, int size,
                          int words, uint8_t *RESTRICT ids) {
    uint64_t seen = 0, sum = 0, differences = 0, word;
    uint8_t any = 0;
    UNROLL(10)
    for (int i = 0; i < size; i++) {
        uint8_t id = ids[i] = spelt(game, text + model->places[i]);
        any |= id;
        seen |= game->bits[id];
        sum += game->bits[id];
    }
    UNROLL(4)
    for (int i = 0; i < words; i++) {
        memcpy(&word, text + 8 * i, 8);
        differences |= (word ^ model->text[i]) & model->gaps[i];
    }
    return any < CARD_IDS && seen == sum && !differences;
}

static void make_model(Model *model, const char *shape, int length, const uint8_t *text,
                       const uint8_t *next) {
    uint8_t gaps[LONGEST_SHAPE] = {0};
    int at = 0, cards = 0;
    model->length = 0;
    if (next - text > LONGEST_SHAPE || next[-1] != '\n') /* an LF might follow the next CR */
        return;
    memset(gaps, 0xFF, (size_t)(next - text));
    for (int i = 0; i < length; i++, at++)
        if (shape[i] == 'x') {
            if (text[at] == '1')
                return;
            model->places[cards++] = (uint8_t)at;
            memset(gaps + at++, 0, 2);
        }
    model->length = (int)(next - text);
    model->words = (model->length + 7) / 8;
    memcpy(model->text, text, (size_t)model->length);
    memcpy(model->gaps, gaps, sizeof gaps);
}

static bool is_among(PyObject *shapes, const char *shape, int length) {
    PyObject *key = PyUnicode_FromStringAndSize(shape, length);
    int found = key ? PySet_Contains(shapes, key) : -1;
    Py_XDECREF(key);
    return found > 0;
}

/* Returns the next line, or NULL if this one is not taken. */
static const uint8_t *scan_line(Scan *scan, const uint8_t *start, PyObject *shapes, Model *model) {
    const Game *game = scan->game;
    const uint8_t *text = start;
    char shape[LONGEST_SHAPE];
    int filled = scan->count, held = filled % scan->size, length = 0;
    uint64_t clash = 0, seen = fold_ids(game, scan->ids + filled - held, held, &clash).mask;
    while (!is_line_break(*text)) {
        char mark = game->separators[*text] ? (char)*text++ : 'x';
        if (shapes && length == LONGEST_SHAPE)
            return NULL;
        if (shapes)
            shape[length++] = mark;
        if (mark != 'x')
            continue;
        uint8_t id = read_card(game, &text);
        if (id >= CARD_IDS || seen & game->bits[id] || filled == ROOM)
            return NULL;
        seen |= game->bits[id];
        scan->ids[filled++] = id;
        if (++held == scan->size && !shapes)
            seen = held = 0;
    }
    if (shapes && held) {
        if (held != scan->size || !is_among(shapes, shape, length))
            return NULL;
        make_model(model, shape, length, start, next_line(text));
    }
    scan->count = filled;
    return next_line(text);
}

INLINE const uint8_t *scan_like_model(Scan *scan, const Model *model, const int size,
                                      const uint8_t *text, const uint8_t *end, uint64_t *line) {
    int count = scan->count;
    uint64_t *lines = scan->lines + count / size, last = *line;
    const Model own = *model; /* a copy, which no store can change */
    const Game *game = scan->game;
    ptrdiff_t room = own.length && end - text >= 8 * own.words
                         ? (end - text - 8 * own.words) / own.length + 1
                         : 0;
    for (room = Py_MIN(room, (ROOM - count) / size); room--; count += size, text += own.length) {
        uint8_t *ids = scan->ids + count;
        if (own.words == 4 ? !follows_model(game, &own, text, size, 4, ids)
                           : !follows_model(game, &own, text, size, own.words, ids))
            break;
        *lines++ = ++last;
    }
    scan->count = count;
    *line = last;
    return text;
}

PyObject *scan_deals(PyObject *self, PyObject *arguments) {
    const Game *game = game_of(self);
    PyObject *chunk, *shapes;
    const char *pending;
    Py_ssize_t start, pending_count;
    unsigned long long first;
    int size;
    if (!game ||
        !PyArg_ParseTuple(arguments, "UnKiOy#", &chunk, &start, &first, &size, &shapes, &pending,
                          &pending_count) ||
        !whole_lines(chunk, start, game->separators) ||
        !insist(pending_count < size && SMALLEST_DEAL <= size && size <= LARGEST_DEAL) ||
        !insist(shapes == Py_None || (PySet_Check(shapes) && !pending_count)))
        return NULL;
    Scan *scan = PyMem_Malloc(sizeof(Scan) + (size_t)(ROOM / size + 1) * sizeof(uint64_t));
    if (!scan)
        return PyErr_NoMemory();
    scan->game = game;
    scan->size = size;
    scan->count = (int)pending_count;
    memcpy(scan->ids, pending, (size_t)pending_count);

    Model model = {0};
    uint64_t line = first;
    const uint8_t *begin = PyUnicode_1BYTE_DATA(chunk);
    const uint8_t *text = begin + start, *end = begin + PyUnicode_GET_LENGTH(chunk);
    while (text < end) {
        int deals = scan->count / size;
        const uint8_t *next = scan_line(scan, text, shapes == Py_None ? NULL : shapes, &model);
        if (!next)
            break;
        for (line++; deals < scan->count / size; deals++)
            scan->lines[deals] = line;
        /* Constant sizes let the compiler unroll the usual cases. */
        text = size == 9    ? scan_like_model(scan, &model, 9, next, end, &line)
               : size == 10 ? scan_like_model(scan, &model, 10, next, end, &line)
                            : scan_like_model(scan, &model, size, next, end, &line);
    }
    PyObject *result = PyErr_Occurred()
                           ? NULL
                           : Py_BuildValue("y#y#nn", scan->ids, (Py_ssize_t)scan->count,
                                           scan->lines, (Py_ssize_t)(scan->count / size) * 8,
                                           (Py_ssize_t)(text - begin), (Py_ssize_t)(line - first));
    PyMem_Free(scan);
    return result;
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
        rank_block(game, &game->high, chosen_kernel, rows, held, shared, 2 * count, high);
        if (game->low.strengths)
            rank_block(game, &game->low, chosen_kernel, rows, held, shared, 2 * count, low);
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
