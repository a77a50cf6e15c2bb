/* One cell of a row: where it lies, and which cards it holds. */
#pragma once

#include "text.h"

enum { LONGEST_CELL = 4096 };

typedef struct {
    const uint8_t *start, *end; /* The cell's quotes lie outside these. */
} Cell;

typedef struct {
    int count;
    uint64_t mask;
    uint8_t ids[MAX_CARDS];
} Part;

INLINE bool starts_comment(const uint8_t *text) {
    const bool is_hash = text[0] == '#' && text[1] == ' ';
    const bool is_slashes = text[0] == '/' && text[1] == '/';
    return (is_hash || is_slashes) && text[-1] == ' ';
}

/* Finds the cell at `text`, and returns what follows it; or NULL if Python should judge it. */
INLINE const uint8_t *find_cell(const uint8_t *text, uint8_t delimiter, Cell *cell) {
    while (*text == ' ')
        text++;
    const bool is_quoted = *text == '"';
    const uint8_t stop = is_quoted ? (uint8_t)'"' : delimiter;
    cell->start = text + is_quoted;

    for (text = cell->start; *text != stop && !is_line_break(*text); text++) {
        const bool may_be_comment = *text == '#' || (*text == '/' && text[1] == '/');
        if (UNLIKELY(may_be_comment || *text == '"')) {
            /* A comment can only end the row, which the caller will see to. */
            cell->end = text;
            return !is_quoted && text > cell->start && starts_comment(text) ? text : NULL;
        }
    }
    cell->end = text;
    /* Between spaces, no cell can be empty. */
    const bool is_lost = delimiter == ' ' && text == cell->start;
    if (is_lost || text - cell->start > LONGEST_CELL || (is_quoted && *text != '"'))
        return NULL;
    return text + is_quoted;
}

/* Adds a cell's cards to a part. Says whether it has nothing else, and no more than a part can. */
INLINE bool read_cards(const Game *game, Cell cell, Part *part) {
    const uint8_t *text = cell.start;
    while (text < cell.end) {
        if (game->separators[*text] || *text == '-' || *text == '_') {
            text++;
            continue;
        }
        const unsigned id = next_card(game->spellings, &text, true);
        if (id >= CARD_IDS || part->count == MAX_CARDS)
            return false;
        part->ids[part->count++] = (uint8_t)id;
        part->mask |= UINT64_C(1) << id;
    }
    /* A cell of only underscores is no empty cell. */
    return text == cell.start || text[-1] != '_';
}

/* Adds the cards of a cell that is left out to `seen`, unless it has some other word too. Says
 * whether that is clear. */
INLINE bool watch_cell(const Game *game, Cell cell, uint64_t *seen) {
    Part cards = {0};
    const bool is_only_cards = read_cards(game, cell, &cards);
    if (is_only_cards)
        *seen |= cards.mask;
    /* Text that starts with cards may be more of them, in a form that only Python knows. */
    const bool may_be_joker = (*cell.start | 0x20) == 'j' && (cell.start[1] | 0x20) == 'k';
    return is_only_cards || (cards.count == 0 && !may_be_joker);
}
