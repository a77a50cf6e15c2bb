/* Scanning a row of a table cell by cell. It is slower than following a template, but the row may
 * have empty seats, an unfinished board, notes, and a comment. */
#include "cells.h"
#include "deals.h"

/* Returns the next line, if at most a comment is left of this one. A quote in a comment could open
 * a cell that runs on. */
INLINE const uint8_t *past_end_of_row(const uint8_t *text) {
    while (*text == ' ')
        text++;
    if (starts_comment(text)) {
        while (!is_line_break(*text) && *text != '"')
            text++;
    }
    return next_line(text);
}

static bool says_no_cards(Cell cell, const char *words) {
    while (*words) {
        const uint8_t *text = cell.start;
        /* Setting this bit turns a capital into a small letter. */
        for (; text < cell.end && *words != ' ' && (*text | 0x20) == *words; text++)
            words++;
        if (text == cell.end && *words == ' ')
            return true;
        words = strchr(words, ' ') + 1;
    }
    return false;
}

/* Reads each cell into its part. Returns the next line, or NULL. */
static const uint8_t *read_row(const DealScan *scan, const uint8_t *text, Part *parts,
                               uint64_t *seen_elsewhere) {
    const Columns *columns = &scan->columns;
    for (ptrdiff_t column = 0; column < columns->count; column++) {
        if (column > 0 && *text++ != columns->delimiter)
            return NULL;
        Cell cell;
        text = find_cell(text, columns->delimiter, &cell);
        if (!text)
            return NULL;

        const uint8_t part = columns->parts[column];
        if (part == WATCHED_COLUMN && !watch_cell(scan->game, cell, seen_elsewhere))
            return NULL;
        if (part < MOST_PARTS && !read_cards(scan->game, cell, &parts[part]) &&
            !says_no_cards(cell, columns->empty_words))
            return NULL;
    }
    return past_end_of_row(text);
}

typedef enum { FINISHED, UNFINISHED, DOUBTFUL } DealState;

/* Writes the parts as one deal, and checks their sizes and that no card is repeated. */
static DealState join_parts(const Columns *columns, const Part *parts, uint64_t seen_elsewhere,
                            uint8_t *ids) {
    uint64_t board = 0;
    int board_size = 0;
    uint8_t *board_ids = ids + columns->players * columns->hand_size;
    for (const Part *street = parts + columns->players; street < parts + columns->players + STREETS;
         street++) {
        memcpy(board_ids + board_size, street->ids, MAX_CARDS);
        board_size += street->count;
        board |= street->mask;
    }
    if (board_size > columns->board_size || count_bits(board) != board_size)
        return DOUBTFUL;

    uint64_t dealt = board;
    int hands = 0;
    for (int player = 0; player < columns->players; player++) {
        const Part *hand = &parts[player];
        const uint64_t taken = columns->one_deck ? dealt : board;
        if ((hand->count && hand->count != columns->hand_size) ||
            count_bits(hand->mask & ~taken) != hand->count)
            return DOUBTFUL;
        for (int card = 0; card < columns->hand_size; card++)
            *ids++ = hand->count ? hand->ids[card] : EMPTY_SEAT;
        dealt |= hand->mask;
        hands += hand->count > 0;
    }

    /* A row with no cards at all may be a blank line, or a rule under the header. */
    if (!dealt || seen_elsewhere & ~dealt)
        return DOUBTFUL;
    return hands >= 2 && board_size == columns->board_size ? FINISHED : UNFINISHED;
}

const uint8_t *scan_row_of_cells(DealScan *scan, const uint8_t *text) {
    if (scan->count + scan->size > SCAN_CAPACITY)
        return text;
    Part parts[MOST_PARTS] = {{0}};
    uint64_t seen_elsewhere = 0;
    const uint8_t *next = read_row(scan, text, parts, &seen_elsewhere);
    if (!next)
        return text;

    const DealState state =
        join_parts(&scan->columns, parts, seen_elsewhere, scan->ids + scan->count);
    if (state == DOUBTFUL || (state == UNFINISHED && !scan->columns.skips_unfinished))
        return text;
    scan->line++;
    if (state == UNFINISHED) {
        scan->skipped++;
    } else {
        scan->lines[scan->count / scan->size] = scan->line;
        scan->count += scan->size;
    }
    return next;
}
