/* Deal files: scanning ordinary lines to ids, and counting who wins. */
#include "scanning.h"

#include "../rank/pots.h"

enum { LONGEST_SHAPE = 128 };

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

/* Returns the next line, or NULL if this one is not taken. */
static const uint8_t *scan_line(DealScan *scan, const uint8_t *start, Model *model) {
    void *shapes = scan->shapes;
    const Game *game = scan->game;
    const uint8_t *text = start;
    char shape[LONGEST_SHAPE];
    int filled = scan->count, held = filled % scan->size, length = 0;
    uint64_t clash = 0, seen = set_of_ids(game, scan->ids + filled - held, held, &clash).mask;
    while (!is_line_break(*text)) {
        char mark = game->separators[*text] ? (char)*text++ : 'x';
        if (shapes && length == LONGEST_SHAPE)
            return NULL;
        if (shapes)
            shape[length++] = mark;
        if (mark != 'x')
            continue;
        uint8_t id = read_card(game, &text);
        if (id >= CARD_IDS || seen & game->bits[id] || filled == SCAN_CAPACITY)
            return NULL;
        seen |= game->bits[id];
        scan->ids[filled++] = id;
        if (++held == scan->size && !shapes)
            seen = held = 0;
    }
    if (shapes && held) {
        if (held != scan->size || !scan->is_shape(shapes, shape, length))
            return NULL;
        make_model(model, shape, length, start, next_line(text));
    }
    scan->count = filled;
    return next_line(text);
}

INLINE const uint8_t *scan_like_model(DealScan *scan, const Model *model, const int size,
                                      const uint8_t *text, const uint8_t *end) {
    int count = scan->count;
    uint64_t *lines = scan->lines + count / size, last = scan->line;
    const Model own = *model; /* a copy, which no store can change */
    const Game *game = scan->game;
    ptrdiff_t fitting = own.length && end - text >= 8 * own.words
                            ? (end - text - 8 * own.words) / own.length + 1
                            : 0;
    for (fitting = SMALLER(fitting, (SCAN_CAPACITY - count) / size); fitting--;
         count += size, text += own.length) {
        uint8_t *ids = scan->ids + count;
        if (own.words == 4 ? !follows_model(game, &own, text, size, 4, ids)
                           : !follows_model(game, &own, text, size, own.words, ids))
            break;
        *lines++ = ++last;
    }
    scan->count = count;
    scan->line = last;
    return text;
}

const uint8_t *scan_deals(DealScan *scan, const uint8_t *text, const uint8_t *end) {
    const int size = scan->size;
    Model model = {0};
    while (text < end) {
        int deals = scan->count / size;
        const uint8_t *next = scan_line(scan, text, &model);
        if (!next)
            break;
        for (scan->line++; deals < scan->count / size; deals++)
            scan->lines[deals] = scan->line;
        /* Constant sizes let the compiler unroll the usual cases. */
        text = size == 9    ? scan_like_model(scan, &model, 9, next, end)
               : size == 10 ? scan_like_model(scan, &model, 10, next, end)
                            : scan_like_model(scan, &model, size, next, end);
    }
    return text;
}

/* Lays each player's hand and board side by side, for the batch kernels. */
INLINE void count_deals(const Batch *batch, const uint8_t *ids, ptrdiff_t deals, int held,
                        int shared, ptrdiff_t won[2]) {
    enum { BLOCK_DEALS = BLOCK_ROWS / 2 };
    uint8_t rows[BLOCK_ROWS * 2 * MAX_CARDS];
    uint16_t high[BLOCK_ROWS] = {0}, low[BLOCK_ROWS] = {0};
    int width = held + shared;
    for (; deals > 0; deals -= BLOCK_DEALS) {
        int count = (int)SMALLER(deals, BLOCK_DEALS), first_wins = 0, second_wins = 0;
        for (int deal = 0; deal < count; deal++, ids += held + width)
            for (int player = 0; player < 2; player++) {
                uint8_t *row = rows + (2 * deal + player) * width;
                memcpy(row, ids + player * held, (size_t)held);
                memcpy(row + held, ids + 2 * held, (size_t)shared);
            }
        rank_block(batch, false, rows, held, shared, 2 * count, high);
        if (batch->game->low.strengths)
            rank_block(batch, true, rows, held, shared, 2 * count, low);
        for (int row = 0; row < 2 * count; row += 2) {
            int lead = lead_of(high + row, low + row);
            first_wins += lead > 0;
            second_wins += lead < 0;
        }
        won[0] += first_wins;
        won[1] += second_wins;
    }
}

void count_winners(const Batch *batch, const uint8_t *ids, ptrdiff_t deals, int held, int shared,
                   ptrdiff_t won[2]) {
    /* Constant sizes turn the copies into moves. */
    if (held == 2 && shared == 5)
        count_deals(batch, ids, deals, 2, 5, won);
    else if (held == 5 && shared == 0)
        count_deals(batch, ids, deals, 5, 0, won);
    else
        count_deals(batch, ids, deals, held, shared, won);
}
