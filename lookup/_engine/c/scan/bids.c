/* Files of Camel Cards. In Python: `scan_bids` and `sum_winnings`. */
#include "bids.h"

/* Reads a hand's ranks and its bid. Returns the next line, or NULL if this one is not plain. */
INLINE const uint8_t *scan_bid(const BidScan *scan, const uint8_t *text, uint8_t *hand,
                               uint64_t *bid) {
    const uint8_t *ranks = scan->ranks;
    const uint8_t *separators = scan->separators;
    for (int card = 0; card < CAMEL_CARDS; card++) {
        const uint8_t rank = ranks[*text++];
        if (rank >= RANKS)
            return NULL;
        hand[card] = rank;
    }

    const uint8_t *digits = past_separators(separators, text);
    if (digits == text)
        return NULL;
    uint64_t value = 0;
    for (text = digits; is_digit(*text); text++)
        value = 10 * value + (uint64_t)(*text - '0');
    if (text == digits || text - digits > scan->longest_bid)
        return NULL;
    *bid = value;

    if (text[0] == '.' && text[1] == '0') /* pandas may write a whole number so. */
        text += 2;
    return next_line(past_separators(separators, text));
}

const uint8_t *scan_bids(BidScan *scan, const uint8_t *text, const uint8_t *end) {
    ptrdiff_t count = 0;
    ptrdiff_t lines = 0;
    for (; text < end && count < BIDS_A_SCAN; lines++) {
        const uint8_t *first_word = past_separators(scan->separators, text);
        const uint8_t *next = next_line(first_word);
        if (!next) {
            next =
                scan_bid(scan, first_word, scan->hands + CAMEL_CARDS * count, scan->bids + count);
            if (!next)
                break;
            count++;
        }
        text = next;
    }
    scan->count = count;
    scan->lines = lines;
    return text;
}

/* For sorting, a strength is two digits in this base. */
enum { BASE = 1 << 11 };

/* Turns the count of each digit into the number of hands with a lower one. */
static void counts_to_starts(uint32_t counts[BASE]) {
    uint32_t start = 0;
    for (int digit = 0; digit < BASE; digit++) {
        const uint32_t count = counts[digit];
        counts[digit] = start;
        start += count;
    }
}

/* Each 32 bits of the product go to a sum of 64 bits, which therefore cannot overflow. */
INLINE void add_product(uint64_t position, uint64_t bid, uint64_t parts[3]) {
    const uint64_t low = position * (uint32_t)bid;
    const uint64_t high = position * (bid >> 32) + (low >> 32);
    parts[0] += (uint32_t)low;
    parts[1] += (uint32_t)high;
    parts[2] += high >> 32;
}

/* This is a stable radix sort: first by the low digit, and then by the high one. The second pass
 * moves nothing, since only each hand's position is needed. */
bool sum_winnings(const CamelTable *table, const uint8_t *hands, const uint64_t *bids,
                  uint32_t count, uint64_t parts[3]) {
    const size_t bytes_a_hand = sizeof(uint64_t) + sizeof(uint32_t) + sizeof(uint16_t);
    uint64_t *moved_bids = allocate(count * bytes_a_hand + 2 * BASE * sizeof(uint32_t));
    if (!moved_bids)
        return false;
    uint32_t *by_low_digit = (uint32_t *)(moved_bids + count);
    uint32_t *by_high_digit = by_low_digit + BASE;
    uint32_t *strengths = by_high_digit + BASE;
    uint16_t *moved_high_digits = (uint16_t *)(strengths + count);

    memset(by_low_digit, 0, 2 * BASE * sizeof *by_low_digit);
    for (size_t i = 0; i < count; i++) {
        const uint32_t strength = camel_strength(table, hands + CAMEL_CARDS * i) % (BASE * BASE);
        strengths[i] = strength;
        by_low_digit[strength % BASE]++;
        by_high_digit[strength / BASE]++;
    }
    counts_to_starts(by_low_digit);
    counts_to_starts(by_high_digit);

    for (size_t i = 0; i < count; i++) {
        const uint32_t place = by_low_digit[strengths[i] % BASE]++;
        moved_bids[place] = bids[i];
        moved_high_digits[place] = (uint16_t)(strengths[i] / BASE);
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t position = ++by_high_digit[moved_high_digits[i]];
        add_product(position, moved_bids[i], parts);
    }
    deallocate(moved_bids);
    return true;
}
