/* Camel Cards: scanning ordinary lines, and summing bids by position. In Python: python/camel.py.
 */
#include "scanning.h"

enum { CARDS = CAMEL_CARDS, DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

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
    text += 2 * (text[0] == '.' && text[1] == '0');
    return next_line(past_separators(separators, text));
}

const uint8_t *scan_bids(BidScan *scan, const uint8_t *text, const uint8_t *end) {
    const uint8_t *ranks = scan->ranks, *separators = scan->separators;
    ptrdiff_t count = 0, lines = 0;
    for (const int longest_bid = scan->longest_bid; text < end && count < BIDS_A_SCAN; lines++) {
        const uint8_t *first = past_separators(separators, text), *next = next_line(first);
        if (!next) {
            next = scan_bid(first, ranks, separators, longest_bid, scan->hands + CARDS * count,
                            scan->bids + count);
            if (!next)
                break;
            count++;
        }
        text = next;
    }
    scan->count = count, scan->lines = lines;
    return text;
}

static void counts_to_starts(uint32_t counts[DIGITS]) {
    for (uint32_t value = 0, start = 0; value < DIGITS; value++) {
        start += counts[value];
        counts[value] = start - counts[value];
    }
}

/* A stable radix sort on two digits of the strength. The second pass moves nothing, since only
 * positions are needed. Each 32-bit part of the total gets a 64-bit sum, which cannot overflow. */
bool sum_winnings(const CamelTable *table, const uint8_t *hands, const uint64_t *bids,
                  uint32_t count, uint64_t parts[3]) {
    uint64_t *moved_bids =
        allocate(count * (sizeof(uint64_t) + sizeof(uint32_t) + sizeof(uint16_t)));
    if (!moved_bids)
        return false;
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
    deallocate(moved_bids);
    return true;
}
