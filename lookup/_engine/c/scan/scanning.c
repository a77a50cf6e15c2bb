/* Files: scanning rows of deals and of bids, and summing bids by position. */
#include "scanning.h"

INLINE uint32_t three_bytes(const uint8_t *text) {
    return two_bytes(text) | (uint32_t)text[2] << 16;
}

/* As `read_card`, but the suit may be a symbol in UTF-8. A file has those throughout, or none. */
INLINE unsigned next_card(const uint8_t *spellings, const uint8_t **text, const bool symbols) {
    enum { SYMBOL = 0xA099E2, SELECTOR = 0x8EB8EF };
    const uint8_t *start = *text;
    const unsigned id = read_card(spellings, text);
    const uint8_t *suit = *text - 1;
    if (!symbols || (three_bytes(suit) & 0xF8FFFF) != SYMBOL)
        return id;
    *text += 2;
    if (UNLIKELY(suit[3] == (SELECTOR & 0xFF)) && (three_bytes(suit + 3) & 0xFEFFFF) == SELECTOR)
        *text += 3;
    const ptrdiff_t rank = suit[-1] + (suit - start - 1) * ('T' - '0');
    return spellings[rank | SYMBOL_SUITS[suit[2] & 7] << 8];
}

/* Where line breaks mean nothing. Returns the next line, or NULL if this one is not taken. */
static const uint8_t *scan_wrapped(DealScan *scan, const uint8_t *text) {
    const Game *game = scan->game;
    int filled = scan->count, held = filled % scan->size;
    uint64_t clash = 0, seen = set_of_ids(game, scan->ids + filled - held, held, &clash).mask;
    while (!is_line_break(*(text = past_separators(game->separators, text)))) {
        unsigned id = next_card(game->spellings, &text, true);
        if (id >= CARD_IDS || seen & game->bits[id] || filled == SCAN_CAPACITY)
            return NULL;
        seen |= game->bits[id];
        scan->ids[filled++] = (uint8_t)id;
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
    while ('0' <= *end && *end <= '9')
        end++;
    if (*end == stop && end > start && end - start <= LONGEST_FIELD)
        return end; /* an id */
    while (*end != stop && *end != '"' && !is_line_break(*end))
        end++;
    if (end - start > LONGEST_FIELD || (*start == ' ' && stop != '"'))
        return NULL;
    if (text >= end)
        return stop == ' ' ? NULL : end;
    for (; text < end && *text != '#'; text = past_separators(game->separators, text)) {
        unsigned id = next_card(game->spellings, &text, true);
        if (id >= CARD_IDS && id != SPELT_JOKER)
            return end;
    }
    return NULL;
}

INLINE bool passes_text(const Step *step, const uint8_t **text) {
    uint64_t word;
    memcpy(&word, *text, sizeof word);
    *text += step->length;
    return (word & step->mask) == step->text;
}

/* Returns the next line, or NULL if this one does not fit the template. */
INLINE const uint8_t *follow(const Game *game, const Step *step, int size, const bool symbols,
                             const uint8_t *text, uint8_t *RESTRICT ids) {
    const uint8_t *spellings = game->spellings, *start;
    unsigned id;
    for (uint64_t dealt = 0, echoed = 0;; step++) {
        for (; step->kind == CARD_STEP; step++) {
            if (UNLIKELY(!passes_text(step, &text) ||
                         (id = next_card(spellings, &text, symbols)) >= CARD_IDS))
                return NULL;
            ids[step->value] = (uint8_t)id, dealt |= UINT64_C(1) << id;
        }
        if (!passes_text(step, &text))
            return NULL;
        if (step->kind == LAST_STEP)
            return count_bits(dealt) == size && !(echoed & ~dealt)
                       ? text + (text[-1] == '\r' && *text == '\n')
                       : NULL;
        if (step->kind == FIELD_STEP && !(text = past_field(game, text, step->value)))
            return NULL;
        if (step->kind == ECHO_STEP) {
            if ((id = next_card(spellings, &text, true)) >= CARD_IDS)
                return NULL;
            echoed |= UINT64_C(1) << id;
        } else if (step->kind == DIGITS_STEP) {
            for (start = text; '0' <= *text && *text <= '9';)
                text++;
            if (text - start < 3)
                return NULL;
        }
    }
}

/* Hands the kernel the lines from `text` on, if the one before them has only cards of two letters
 * at fixed places. Returns how many it took. */
static ptrdiff_t scan_by_vector(DealScan *scan, const Step *template, const uint8_t *text,
                                const uint8_t *end, ptrdiff_t length) {
    if (!scan->kernel.read_lines || length > LONGEST_MODEL || text[-1] != '\n')
        return 0;
    Model model = {(int)length, {0}, {0}, {0}};
    memcpy(model.text, text - length, (size_t)length);
    memset(model.gaps, 0xFF, (size_t)length);
    int at = 0;
    for (const Step *step = template; step == template || step[-1].kind != LAST_STEP; step++) {
        at += step->length;
        if (step->kind == CARD_STEP && at + 2 <= length)
            memset(model.gaps + (model.places[step->value % LARGEST_DEAL] = (uint8_t)at), 0, 2),
                at += 2;
        else if (step->kind < TEXT_STEP)
            return 0;
    }
    ptrdiff_t most = SMALLER((end - text) / length, (SCAN_CAPACITY - scan->count) / scan->size);
    uint8_t *ids = scan->ids + scan->count;
    return at == length ? scan->kernel.read_lines(scan->game, &model, scan->size, text, most, ids)
                        : 0;
}

/* Takes the lines that fit one template, and returns the first other. */
INLINE const uint8_t *scan_alike(DealScan *scan, const Step *template, const bool symbols,
                                 const uint8_t *text, const uint8_t *end) {
    enum { STREAK = 16 }; /* so many have one length before a kernel is worth its set-up */
    const Game *game = scan->game;
    const int size = scan->size, first = scan->count / size;
    uint8_t *ids = scan->ids + scan->count, *last = scan->ids + SCAN_CAPACITY - size;
    ptrdiff_t length = 0, streak = 0;
    for (const uint8_t *next;
         text < end && ids <= last && (next = follow(game, template, size, symbols, text, ids));) {
        streak = (streak + 1) * (next - text == length);
        length = next - text, text = next, ids += size;
        if (!symbols && UNLIKELY(streak == STREAK)) {
            scan->count = (int)(ids - scan->ids);
            const ptrdiff_t taken = scan_by_vector(scan, template, text, end, length);
            text += taken * length, ids += taken * size, streak *= !taken;
        }
    }
    scan->count = (int)(ids - scan->ids);
    uint64_t *RESTRICT lines = scan->lines + first;
    const uint64_t count = (uint64_t)(scan->count / size - first), line = scan->line;
    for (uint64_t i = 0; i < count; i++)
        lines[i] = line + 1 + i;
    scan->line += count;
    return text;
}

INLINE const uint8_t *scan_by_each_template(DealScan *scan, const bool symbols, const uint8_t *text,
                                            const uint8_t *end) {
    for (ptrdiff_t first = 0, at = 0; at < scan->step_count; at++)
        if (scan->steps[at].kind == LAST_STEP) {
            text = scan_alike(scan, scan->steps + first, symbols, text, end);
            first = at + 1;
        }
    return text;
}

const uint8_t *scan_deals(DealScan *scan, const uint8_t *text, const uint8_t *end) {
    const uint8_t *next, *before = NULL;
    while (!scan->steps && text < end && (next = scan_wrapped(scan, text)))
        text = next;
    while (scan->steps && text != before) {
        before = text;
        while (text < end && (next = next_line(past_separators(scan->game->separators, text))))
            text = next, scan->line++;
        text = scan_by_each_template(scan, false, text, end);
        if (text == before)
            text = scan_by_each_template(scan, true, text, end);
    }
    return text;
}

enum { CARDS = CAMEL_CARDS, DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

/* The hand's ranks go to `hand`. Returns the next line, or NULL. */
INLINE const uint8_t *scan_bid(const BidScan *scan, const uint8_t *text, uint8_t *hand,
                               uint64_t *bid) {
    const uint8_t *ranks = scan->ranks, *separators = scan->separators;
    for (int i = 0; i < CARDS; i++)
        if ((hand[i] = ranks[*text++]) >= RANKS)
            return NULL;
    const uint8_t *digits = past_separators(separators, text);
    if (digits == text)
        return NULL;
    uint64_t value = 0;
    for (text = digits; *text >= '0' && *text <= '9'; text++)
        value = 10 * value + (uint64_t)(*text - '0');
    if (text == digits || text - digits > scan->longest_bid)
        return NULL;
    *bid = value;
    text += 2 * (text[0] == '.' && text[1] == '0');
    return next_line(past_separators(separators, text));
}

const uint8_t *scan_bids(BidScan *scan, const uint8_t *text, const uint8_t *end) {
    ptrdiff_t count = 0, lines = 0;
    for (; text < end && count < BIDS_A_SCAN; lines++) {
        const uint8_t *first = past_separators(scan->separators, text), *next = next_line(first);
        if (!next &&
            (next = scan_bid(scan, first, scan->hands + CARDS * count, scan->bids + count)))
            count++;
        if (!next)
            break;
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
    const size_t bytes_a_hand = sizeof(uint64_t) + sizeof(uint32_t) + sizeof(uint16_t);
    uint64_t *moved_bids = allocate(count * bytes_a_hand + 2 * DIGITS * sizeof(uint32_t));
    if (!moved_bids)
        return false;
    uint32_t *by_low = (uint32_t *)(moved_bids + count), *by_high = by_low + DIGITS,
             *strengths = by_high + DIGITS;
    uint16_t *moved_digits = (uint16_t *)(strengths + count);
    memset(by_low, 0, 2 * DIGITS * sizeof *by_low);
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
