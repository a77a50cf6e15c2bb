/* Scanning the lines that differ only in their cards from one that Python has read. */
#include "cells.h"
#include "deals.h"

INLINE bool passes_text(const Step *step, const uint8_t **text) {
    uint64_t word;
    memcpy(&word, *text, sizeof word);
    *text += step->length;
    return (word & step->mask) == step->text;
}

/* Returns what follows a cell that is left out, or NULL if it may hold cards. */
static const uint8_t *past_note(const Game *game, const uint8_t *text, uint8_t delimiter) {
    Cell cell;
    uint64_t cards = 0;
    text = find_cell(text, delimiter, &cell);
    return text && watch_cell(game, cell, &cards) && !cards ? text : NULL;
}

/* Reads a line into `ids`, and returns the next. If the line does not fit, it returns NULL. */
INLINE const uint8_t *follow(const Game *game, const Step *step, int size, const bool symbols,
                             const uint8_t *text, uint8_t *RESTRICT ids) {
    uint64_t dealt = 0;
    for (;; step++) {
        /* Most steps are cards, so they have a loop of their own. */
        for (; step->kind == CARD_STEP; step++) {
            if (UNLIKELY(!passes_text(step, &text)))
                return NULL;
            const unsigned id = next_card(game->spellings, &text, symbols);
            if (UNLIKELY(id >= CARD_IDS))
                return NULL;
            ids[step->value] = (uint8_t)id;
            dealt |= UINT64_C(1) << id;
        }

        if (!passes_text(step, &text))
            return NULL;
        if (step->kind == LAST_STEP) {
            const bool has_repeat = count_bits(dealt) != size;
            /* The text of this step ends in a line break, which may be the start of a CRLF. */
            return has_repeat ? NULL : next_line(text - 1);
        }
        if (step->kind == DIGITS_STEP) {
            const uint8_t *first_digit = text;
            while (is_digit(*text))
                text++;
            if (text - first_digit < step->value)
                return NULL;
        } else if (step->kind == NOTE_STEP) {
            text = past_note(game, text, step->value);
            if (!text)
                return NULL;
        } else if (step->kind == COMMENT_STEP) {
            while (!is_line_break(*text))
                text++;
        }
    }
}

/* Describes a line that fits the template, if it has only literal text and cards of two letters. */
static bool make_model(const Step *step, const uint8_t *line, int length, Model *model) {
    memset(model, 0, sizeof *model);
    model->length = length;
    memcpy(model->text, line, (size_t)length);
    memset(model->gaps, 0xFF, (size_t)length);

    for (int place = 0;; step++) {
        place += step->length;
        if (step->kind == LAST_STEP)
            return place == length;
        if (step->kind == TEXT_STEP)
            continue;
        if (step->kind != CARD_STEP || place + 2 > length || step->value >= LARGEST_DEAL)
            return false;
        model->places[step->value] = (uint8_t)place;
        memset(model->gaps + place, 0, 2);
        place += 2;
    }
}

/* Hands the vector kernel the lines that are just like the one before `text`, which has this
 * length. Returns how many it took. */
static ptrdiff_t scan_by_vector(const DealScan *scan, const Step *steps, const uint8_t *text,
                                const uint8_t *end, ptrdiff_t length, uint8_t *ids) {
    if (!scan->kernel.read_lines || length > LONGEST_MODEL || text[-1] != '\n')
        return 0;
    Model model;
    if (!make_model(steps, text - length, (int)length, &model))
        return 0;
    const ptrdiff_t room = (scan->ids + SCAN_CAPACITY - ids) / scan->size;
    const ptrdiff_t lines = SMALLER((end - text) / length, room);
    return scan->kernel.read_lines(scan->game, &model, scan->size, text, lines, ids);
}

/* Gives the deals up to `ids_end` to consecutive lines. */
INLINE void count_new_deals(DealScan *scan, const uint8_t *ids_end) {
    const int count = (int)(ids_end - scan->ids);
    const uint64_t new_deals = (uint64_t)((count - scan->count) / scan->size);
    const uint64_t first_line = scan->line + 1;
    uint64_t *RESTRICT lines = scan->lines + scan->count / scan->size;
    for (uint64_t deal = 0; deal < new_deals; deal++)
        lines[deal] = first_line + deal;
    scan->line += new_deals;
    scan->count = count;
}

/* Takes the lines that fit one template, and returns the first other. */
INLINE const uint8_t *scan_by_template(DealScan *scan, const Step *steps, const bool symbols,
                                       const uint8_t *text, const uint8_t *end) {
    enum { STREAK = 16 }; /* After so many lines of one length, the kernel is worth its set-up. */
    const Game *game = scan->game;
    const int size = scan->size;
    const uint8_t *last_deal = scan->ids + SCAN_CAPACITY - size;
    uint8_t *ids = scan->ids + scan->count;
    ptrdiff_t length = 0;
    ptrdiff_t streak = 0;

    while (text < end && ids <= last_deal) {
        const uint8_t *next = follow(game, steps, size, symbols, text, ids);
        if (!next)
            break;
        /* Where tens are written 10, lengths vary at random, so this takes no branch. */
        streak = (streak + 1) * (next - text == length);
        length = next - text;
        text = next;
        ids += size;

        if (!symbols && UNLIKELY(streak == STREAK)) {
            const ptrdiff_t lines = scan_by_vector(scan, steps, text, end, length, ids);
            text += lines * length;
            ids += lines * size;
            if (lines)
                streak = 0;
        }
    }
    if (ids != scan->ids + scan->count)
        count_new_deals(scan, ids);
    return text;
}

INLINE const uint8_t *try_each_template(DealScan *scan, const bool symbols, const uint8_t *text,
                                        const uint8_t *end) {
    const Step *first_step = scan->steps;
    for (const Step *step = first_step; step < scan->steps + scan->step_count; step++) {
        if (step->kind == LAST_STEP) {
            text = scan_by_template(scan, first_step, symbols, text, end);
            first_step = step + 1;
        }
    }
    return text;
}

/* A file has suit symbols throughout or not at all, so the loop without them is tried first. */
const uint8_t *scan_by_templates(DealScan *scan, const uint8_t *text, const uint8_t *end) {
    const uint8_t *next = try_each_template(scan, false, text, end);
    return next != text ? next : try_each_template(scan, true, text, end);
}
