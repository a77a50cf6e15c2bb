/* Choosing how to scan each line of a file of deals. */
#include "deals.h"

/* Takes one line of a file whose deals run over its line breaks, or returns the same line. */
static const uint8_t *scan_wrapped_line(DealScan *scan, const uint8_t *line) {
    const Game *game = scan->game;
    int count = scan->count;
    int in_deal = count % scan->size;
    uint64_t clash = 0;
    uint64_t dealt = set_of_ids(game, scan->ids + count - in_deal, in_deal, &clash).mask;

    const uint8_t *text = past_separators(game->separators, line);
    while (!is_line_break(*text)) {
        const unsigned id = next_card(game->spellings, &text, true);
        if (id >= CARD_IDS || dealt & game->bits[id] || count == SCAN_CAPACITY)
            return line;
        scan->ids[count++] = (uint8_t)id;
        dealt |= game->bits[id];
        if (++in_deal == scan->size) {
            in_deal = 0;
            dealt = 0;
        }
        text = past_separators(game->separators, text);
    }

    scan->line++;
    for (int deal = scan->count / scan->size; deal < count / scan->size; deal++)
        scan->lines[deal] = scan->line;
    scan->count = count;
    return next_line(text);
}

/* Takes one or more lines in the quickest way that fits, or returns the same line. */
static const uint8_t *scan_some_lines(DealScan *scan, const uint8_t *text, const uint8_t *end) {
    if (!scan->steps)
        return scan_wrapped_line(scan, text);

    const uint8_t *after_blank_line = next_line(past_separators(scan->game->separators, text));
    if (after_blank_line) {
        scan->line++;
        return after_blank_line;
    }
    const uint8_t *next = scan_by_templates(scan, text, end);
    if (next == text && scan->columns.parts)
        return scan_row_of_cells(scan, text);
    return next;
}

const uint8_t *scan_deals(DealScan *scan, const uint8_t *text, const uint8_t *end) {
    while (text < end) {
        const uint8_t *next = scan_some_lines(scan, text, end);
        if (next == text)
            break;
        text = next;
    }
    return text;
}
