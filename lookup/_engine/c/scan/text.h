/* Stepping through the text of a file.
 *
 * The text ends in a line break, so every loop over a line stops inside it. PADDING bytes follow
 * that, for the reads that look further. */
#pragma once

#include "../rank/rank.h"

enum { PADDING = 16 };

INLINE bool is_line_break(uint8_t byte) { return byte == '\n' || byte == '\r'; }

INLINE bool is_digit(uint8_t byte) { return '0' <= byte && byte <= '9'; }

INLINE const uint8_t *past_separators(const uint8_t *separators, const uint8_t *text) {
    while (separators[*text])
        text++;
    return text;
}

/* Returns the next line if nothing is left of this one, and otherwise NULL. */
INLINE const uint8_t *next_line(const uint8_t *text) {
    if (*text == '\n')
        return text + 1;
    if (*text == '\r')
        return text[1] == '\n' ? text + 2 : text + 1;
    return NULL;
}

INLINE uint32_t three_bytes(const uint8_t *text) {
    return two_bytes(text) | (uint32_t)text[2] << 16;
}

/* In UTF-8, the eight suit symbols differ only in their last three bits. One of two selectors,
 * which differ in one bit, may follow. */
INLINE bool is_suit_in_utf8(const uint8_t *text) {
    return (three_bytes(text) & 0xF8FFFF) == 0xA099E2;
}
INLINE bool is_selector_in_utf8(const uint8_t *text) {
    return UNLIKELY(*text == 0xEF) && (three_bytes(text) & 0xFEFFFF) == 0x8EB8EF;
}

/* Steps past a card as `read_card` does. With `symbols`, its suit may also be a symbol. */
INLINE unsigned next_card(const uint8_t *spellings, const uint8_t **text, const bool symbols) {
    const uint8_t *start = *text;
    const unsigned id = read_card(spellings, text);
    const uint8_t *suit = *text - 1;
    if (!symbols || !is_suit_in_utf8(suit))
        return id;

    *text = suit + 3;
    if (is_selector_in_utf8(*text))
        *text += 3;
    const bool is_ten = suit - start == 2;
    const uint8_t letters[2] = {is_ten ? (uint8_t)'T' : *start, (uint8_t)SYMBOL_SUITS[suit[2] & 7]};
    return spellings[two_bytes(letters)];
}
