/* Deal files: scanning rows to ids, and counting who wins. */
#include "scanning.h"

#include "../rank/pots.h"

INLINE uint32_t three_bytes(const uint8_t *text) { return text[0] | text[1] << 8 | text[2] << 16; }

/* Steps past a card in UTF-8; anything else gives CARD_IDS or more. Tens come at random, so they
 * take no branch. A file has symbols throughout, or none. */
INLINE uint8_t next_card(const Game *game, const uint8_t **next) {
    enum { SYMBOL = 0xA099E2, SELECTOR = 0x8EB8EF };
    const uint8_t *text = *next;
    const unsigned is_ten = text[0] == '1';
    const unsigned rank = text[is_ten] + is_ten * ('T' - '0');
    unsigned suit = text[1 + is_ten];
    const bool is_sound = !is_ten | (rank == 'T');
    text += 2 + is_ten;
    if (suit >= 0x80 && (three_bytes(text - 1) & 0xF8FFFF) == SYMBOL) {
        suit = (uint8_t)"shdcshdc"[text[1] & 7];
        text += 2;
        if (UNLIKELY(*text == (SELECTOR & 0xFF) && (three_bytes(text) & 0xFEFFFF) == SELECTOR))
            text += 3;
    }
    *next = text;
    return is_sound ? game->spellings[rank | suit << 8] : CARD_IDS;
}

/* Where line breaks mean nothing. Returns the next line, or NULL if this one is not taken. */
static const uint8_t *scan_wrapped(DealScan *scan, const uint8_t *text) {
    const Game *game = scan->game;
    int filled = scan->count, held = filled % scan->size;
    uint64_t clash = 0, seen = set_of_ids(game, scan->ids + filled - held, held, &clash).mask;
    while (!is_line_break(*(text = past_separators(game->separators, text)))) {
        uint8_t id = next_card(game, &text);
        if (id >= CARD_IDS || seen & game->bits[id] || filled == SCAN_CAPACITY)
            return NULL;
        seen |= game->bits[id];
        scan->ids[filled++] = id;
        if (++held == scan->size)
            seen = held = 0;
    }
    scan->line++;
    for (int deal = scan->count / scan->size; deal < filled / scan->size; deal++)
        scan->lines[deal] = scan->line;
    scan->count = filled;
    return next_line(text);
}

/* The end of a cell that nobody reads; NULL if it may be a comment, or cards outside the deal. */
INLINE const uint8_t *past_field(const Game *game, const uint8_t *start, uint8_t stop) {
    enum { LONGEST_FIELD = 4096 };
    const uint8_t *end = start, *text = past_separators(game->separators, start);
    while (*end != stop && *end != '"' && !is_line_break(*end))
        end++;
    if (end - start > LONGEST_FIELD || (*start == ' ' && stop != '"'))
        return NULL;
    if (text >= end)
        return stop == ' ' ? NULL : end;
    for (; text < end && *text != '#'; text = past_separators(game->separators, text)) {
        uint8_t id = next_card(game, &text);
        if (id >= CARD_IDS && id != SPELT_JOKER)
            return end;
    }
    return NULL;
}

/* Returns the next line, or NULL if this one does not fit the template. */
INLINE const uint8_t *follow(const Game *game, Template template, const uint8_t *text,
                             uint8_t *RESTRICT ids) {
    uint64_t dealt = 0, sum = 0, echoed = 0, word;
    for (const Step *step = template.steps; step < template.end; step++) {
        memcpy(&word, text, sizeof word);
        if (UNLIKELY((word & step->mask) != step->text))
            return NULL;
        text += step->length;
        if (step->kind <= ECHO_STEP) {
            const uint8_t id = next_card(game, &text);
            if (UNLIKELY(id >= CARD_IDS))
                return NULL;
            if (UNLIKELY(step->kind == ECHO_STEP))
                echoed |= game->bits[id];
            else
                ids[step->value % SPARE_IDS] = id, dealt |= game->bits[id], sum += game->bits[id];
        } else if (step->kind == FIELD_STEP) {
            if (!(text = past_field(game, text, step->value)))
                return NULL;
        } else if (step->kind == DIGITS_STEP) {
            const uint8_t *start = text;
            while ('0' <= *text && *text <= '9')
                text++;
            if (text - start < 3)
                return NULL;
        }
    }
    return dealt == sum && !(echoed & ~dealt) ? text + (text[-1] == '\r' && *text == '\n') : NULL;
}

/* Hands the kernel the lines from `text` on, if the one before them has only cards of two letters
 * at fixed places. Returns how many it took. */
static ptrdiff_t scan_by_vector(DealScan *scan, Template template, const uint8_t *text,
                                const uint8_t *end, ptrdiff_t length) {
    if (!scan->kernel.read_lines || length > LONGEST_MODEL || text[-1] != '\n')
        return 0;
    Model model = {(int)length, {0}, {0}, {0}};
    memcpy(model.text, text - length, (size_t)length);
    memset(model.gaps, 0xFF, (size_t)length);
    int at = 0;
    for (const Step *step = template.steps; step < template.end; step++) {
        at += step->length;
        if (step->kind == CARD_STEP && at + 2 <= length)
            memset(model.gaps + (model.places[step->value % LARGEST_DEAL] = (uint8_t)at), 0, 2),
                at += 2;
        else if (step->kind != TEXT_STEP)
            return 0;
    }
    const ptrdiff_t most =
        SMALLER((end - text) / length, (SCAN_CAPACITY - scan->count) / scan->size);
    return at == length ? scan->kernel.read_lines(scan->game, &model, scan->size, text, most,
                                                  scan->ids + scan->count)
                        : 0;
}

/* Takes the lines that fit one template, and returns the first other. */
static const uint8_t *scan_alike(DealScan *scan, Template template, const uint8_t *text,
                                 const uint8_t *end) {
    enum { STREAK = 16 }; /* so many have one length before a kernel is worth its set-up */
    const int size = scan->size, first = scan->count / size;
    ptrdiff_t length = 0, streak = 0;
    for (const uint8_t *next;
         text < end && scan->count + size <= SCAN_CAPACITY &&
         (next = follow(scan->game, template, text, scan->ids + scan->count));) {
        streak = (streak + 1) * (next - text == length);
        length = next - text, text = next, scan->count += size;
        if (UNLIKELY(streak == STREAK)) {
            const ptrdiff_t taken = scan_by_vector(scan, template, text, end, length);
            text += taken * length, scan->count += (int)taken * size, streak *= !taken;
        }
    }
    uint64_t *RESTRICT lines = scan->lines + first;
    const uint64_t count = (uint64_t)(scan->count / size - first), line = scan->line;
    for (uint64_t i = 0; i < count; i++)
        lines[i] = line + 1 + i;
    scan->line += count;
    return text;
}

const uint8_t *scan_deals(DealScan *scan, const uint8_t *text, const uint8_t *end) {
    const uint8_t *next, *before = NULL;
    while (scan->is_wrapped && text < end && (next = scan_wrapped(scan, text)))
        text = next;
    while (!scan->is_wrapped && text != before) {
        before = text;
        while (text < end && (next = next_line(past_separators(scan->game->separators, text))))
            text = next, scan->line++;
        for (int i = 0; i < scan->template_count; i++)
            text = scan_alike(scan, scan->templates[i], text, end);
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
