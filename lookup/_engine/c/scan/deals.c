/* Deal files: scanning ordinary lines to ids, and counting who wins. */
#include "scanning.h"

#include "../rank/pots.h"

INLINE uint8_t is_ten(const uint8_t *text) {
    /* A sum, since GCC turns `|` here into a test of bits, which it cannot vectorise. */
    uint8_t suit = text[2] | 0x20;
    uint8_t is_suit = (uint8_t)((suit == 'c') + (suit == 'd') + (suit == 'h') + (suit == 's'));
    return (text[0] == '1') & (text[1] == '0') & is_suit;
}

/* No branch depends on the text, and the compiler vectorises all but the last loop. */
ptrdiff_t respell(const void *RESTRICT text, int kind, ptrdiff_t length, uint8_t *RESTRICT spare,
                  uint8_t *RESTRICT out) {
    uint8_t *letters = spare + 1, any = 0;
    spare[0] = letters[length] = letters[length + 1] = 0;
    if (kind == 1)
        for (ptrdiff_t i = 0; i < length; i++)
            letters[i] = chosen(((const uint8_t *)text)[i] < 128, ((const uint8_t *)text)[i], '?');
    else if (kind == 2)
        for (ptrdiff_t i = 0; i < length; i++)
            letters[i] = letter_of(((const uint16_t *)text)[i]);
    else
        for (ptrdiff_t i = 0; i < length; i++)
            letters[i] = letter_of((uint16_t)SMALLER(((const uint32_t *)text)[i], UINT16_MAX));
    for (ptrdiff_t i = 0; i < length; i++) {
        uint8_t letter = chosen(is_ten(letters + i - 1), 'T', letters[i]), before = letters[i - 1];
        /* A variation selector belongs to the letter before it; alone, it is no card. */
        letter = chosen((letter == NO_LETTER) & ((before < 'c') | (before > 's')), '?', letter);
        any |= out[i] = chosen(is_ten(letters + i), NO_LETTER, letter);
    }
    if (!(any & NO_LETTER))
        return length;
    /* Eight loads before any store, since some processors hold a load until all earlier stores have
     * their addresses. */
    ptrdiff_t kept = 0, i = 0;
    for (; i + 8 <= length; i += 8) {
        unsigned eight[8];
        for (int at = 0; at < 8; at++)
            eight[at] = out[i + at];
        for (int at = 0; at < 8; at++)
            out[kept + at] = (uint8_t)eight[at], kept -= eight[at] / NO_LETTER;
        kept += 8;
    }
    for (uint8_t letter; i < length; kept += letter < NO_LETTER)
        out[kept] = letter = out[i++];
    return kept;
}

/* Where line breaks mean nothing. Returns the next line, or NULL if this one is not taken. */
static const uint8_t *scan_wrapped(DealScan *scan, const uint8_t *text) {
    const Game *game = scan->game;
    int filled = scan->count, held = filled % scan->size;
    uint64_t clash = 0, seen = set_of_ids(game, scan->ids + filled - held, held, &clash).mask;
    for (; !is_line_break(*(text = past_separators(game->separators, text))); text += 2) {
        uint8_t id = spelt(game, text);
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

INLINE bool ends_label(uint8_t byte) { return byte == ':' || byte == '='; }
INLINE bool is_digit(uint8_t byte) { return '0' <= byte && byte <= '9'; }

/* Where a word's cards start: after a label that it ends, or at its end if it holds none. */
INLINE const uint8_t *past_label(const Game *game, const uint8_t *word, const uint8_t **end) {
    const uint8_t *cards = word;
    for (*end = word; !game->separators[**end] && !is_line_break(**end);)
        if (ends_label(*(*end)++))
            cards = *end;
    return cards == word && spelt(game, word) >= CARD_IDS ? *end : cards;
}

/* Returns the line's end, or NULL if it is not one deal. Whatever this takes for a card, the
 * parser does too; and what it takes for a label is known only if the parser has passed its like.
 */
static const uint8_t *read_line(const Game *game, const uint8_t *text, int size, Line *line) {
    enum { DIGITS_OF_A_NUMBER = 3, NUMBER = '#' }; /* fewer may name a player */
    uint64_t seen = 0;
    int length = 0, count = 0, labels = 0;
    bool after_card = false;
    line->is_numbered = false;
    for (const uint8_t *end = text, *cards = text; !is_line_break(*text);) {
        if (length + 2 > LONGEST_SHAPE)
            return NULL;
        if (game->separators[*text]) {
            line->shape[length++] = *text++;
            continue;
        }
        if (text >= end)
            cards = past_label(game, text, &end);
        if (text >= cards) {
            uint8_t id = spelt(game, text);
            if (id >= CARD_IDS || seen & game->bits[id] || count == size)
                return NULL;
            seen |= game->bits[id];
            line->ids[count] = id, line->places[count++] = (uint8_t)length;
            line->shape[length++] = 0, line->shape[length++] = 0;
            text += 2, after_card = true;
            continue;
        }
        int digits = 0;
        while (!labels && is_digit(text[digits]))
            digits++;
        if (*text < ' ' || *text == NUMBER || *text == '?' || (ends_label(*text) && after_card))
            return NULL;
        labels += ends_label(*text), after_card = false;
        line->is_numbered |= digits >= DIGITS_OF_A_NUMBER;
        line->shape[length++] = digits >= DIGITS_OF_A_NUMBER ? NUMBER : *text;
        text += digits >= DIGITS_OF_A_NUMBER ? digits : 1;
    }
    line->length = length;
    return count == size && (labels == 1 || !line->is_numbered) ? text : NULL;
}

/* Every card is at a known place, and one branch checks the line. */
INLINE bool follows_model(const Game *game, const Model *model, const uint8_t *text, int size,
                          uint8_t *RESTRICT ids) {
    uint64_t seen = 0, sum = 0, differences = 0, words[3];
    uint8_t any = 0;
    UNROLL(10)
    for (int i = 0; i < size; i++) {
        uint8_t id = ids[i] = spelt(game, text + model->places[i]);
        any |= id;
        seen |= game->bits[id];
        sum += game->bits[id];
    }
    for (int at = 0; at < model->length; at += 8) {
        memcpy(words, text + at, 8), memcpy(words + 1, model->text + at, 8);
        memcpy(words + 2, model->gaps + at, 8);
        differences |= (words[0] ^ words[1]) & words[2];
    }
    return any < CARD_IDS && seen == sum && !differences;
}

/* Takes the lines from `text` on that are like the one from `start`, and returns the first other.
 */
static const uint8_t *scan_alike(DealScan *scan, const Line *line, const uint8_t *order,
                                 const uint8_t *start, const uint8_t *text, const uint8_t *end) {
    enum { FEW = 4 }; /* so many are alike before a kernel is worth its set-up */
    const int size = scan->size, length = (int)SMALLER(text - start, LONGEST_SHAPE + 1);
    if (length > LONGEST_SHAPE || line->is_numbered || text[-1] != '\n') /* LF may follow a CR */
        return text;
    Model model = {length, {0}, {0}, {0}};
    memcpy(model.text, start, (size_t)length);
    memset(model.gaps, 0xFF, (size_t)length);
    for (int i = 0; i < size; i++)
        memset(model.gaps + (model.places[i] = line->places[order[i]]), 0, 2);
    const ptrdiff_t most =
        SMALLER((end - text - 16) / length, (SCAN_CAPACITY - scan->count) / size);
    uint8_t *ids = scan->ids + scan->count;
    ptrdiff_t taken = 0;
    while (taken < most &&
           follows_model(scan->game, &model, text + taken * length, size, ids + taken * size))
        if (++taken == FEW && scan->kernel.read_lines)
            taken += scan->kernel.read_lines(scan->game, &model, size, text + FEW * length,
                                             most - FEW, ids + FEW * size);
    uint64_t *RESTRICT lines = scan->lines + scan->count / size;
    for (uint64_t i = 0, first = scan->line + 1; i < (uint64_t)taken; i++)
        lines[i] = first + i;
    scan->count += (int)taken * size, scan->line += (uint64_t)taken;
    return text + taken * length;
}

const uint8_t *scan_deals(DealScan *scan, const uint8_t *text, const uint8_t *end) {
    const int size = scan->size;
    const uint8_t *next;
    uint8_t order[LARGEST_DEAL];
    Line line, last = {0};
    scan->unknown.length = 0;
    while (!scan->shapes && text < end && (next = scan_wrapped(scan, text)))
        text = next;
    while (scan->shapes && text < end && scan->count + size <= SCAN_CAPACITY) {
        if ((next = next_line(past_separators(scan->game->separators, text)))) {
            text = next, scan->line++;
            continue;
        }
        if (!(next = read_line(scan->game, text, size, &line)))
            break;
        bool repeats =
            line.length == last.length && !memcmp(line.shape, last.shape, (size_t)line.length);
        if (!repeats && !scan->find_order(scan->shapes, &line, size, order)) {
            scan->unknown = line;
            break;
        }
        scan->lines[scan->count / size] = ++scan->line;
        for (int i = 0; i < size; i++)
            scan->ids[scan->count++] = line.ids[order[i]];
        last = line, next = next_line(next);
        text = repeats ? scan_alike(scan, &line, order, text, next, end) : next;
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
