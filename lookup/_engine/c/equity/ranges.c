/* One range against another, without comparing every pair of hands on every board.
 * In Python: python/ranges.py. */
#include "levels.h"

#include "../rank/suits.h"

typedef struct {
    /* For each hand of the first range: its weight in the second, and its sums over the boards. */
    double same[MAX_COMBOS], met[MAX_COMBOS], beaten[MAX_COMBOS], tied[MAX_COMBOS];
    Combos ranges[2];
    Running opposing;
    Levels levels;
} Sweep;

/* A hand beats the weight below it, less that of the hands which share one of its cards. The
 * same hand in the other range shares both, is taken away twice, and is added back once. */
static void sweep_board(void *context, CardSet board, int times) {
    Sweep *sweep = context;
    const Levels *levels = &sweep->levels;
    find_levels(&sweep->levels, board);
    run_weights(levels, &sweep->ranges[1], board.mask, sweep->opposing);
    const int all = levels->columns;
    const double *whole = sweep->opposing[levels->count], counted[2] = {times, 0};
    for (int i = 0; i < sweep->ranges[0].count; i++) {
        const Combo *combo = &sweep->ranges[0].combos[i];
        unsigned level = level_of(levels, combo), a = combo->a, b = combo->b;
        const double *below = sweep->opposing[level - 1], *up_to = sweep->opposing[level];
        double live = counted[(combo->mask & board.mask) != 0], same = sweep->same[i];
        double beaten = below[all] - below[a] - below[b];
        sweep->met[i] += live * (whole[all] - whole[a] - whole[b] + same);
        sweep->beaten[i] += live * beaten;
        sweep->tied[i] += live * (up_to[all] - up_to[a] - up_to[b] + same - beaten);
    }
}

/* Both ranges are in order. */
static void find_same_hands(const Range *first, const Range *second, double *same) {
    for (ptrdiff_t i = 0, j = 0; i < first->count; i++) {
        while (j + 1 < second->count && second->hands[j] < first->hands[i])
            j++;
        same[i] = second->hands[j] == first->hands[i] ? second->weights[j] : 0;
    }
}

INLINE void add_hand(TwoWays *out, double weight, double met, double beaten, double tied) {
    out->wins[0] += weight * beaten;
    out->wins[1] += weight * (met - beaten - tied);
    out->ties += weight * tied;
}

Status sweep_two(const Request *request, Boards boards, TwoWays *out) {
    const Range *first = &request->players[0].range;
    Sweep *sweep = allocate(sizeof *sweep);
    if (!sweep)
        return NO_MEMORY;
    bool sound = request->count == 2 && prepare_levels(request, &sweep->levels, sweep->ranges);
    if (sound) {
        for (ptrdiff_t i = 0; i < first->count; i++)
            sweep->met[i] = sweep->beaten[i] = sweep->tied[i] = 0;
        find_same_hands(first, &request->players[1].range, sweep->same);
        visit_runouts(request->game, request->board, request->deck, boards, sweep_board, sweep);
        for (ptrdiff_t i = 0; i < first->count; i++)
            add_hand(out, first->weights[i], sweep->met[i], sweep->beaten[i], sweep->tied[i]);
    }
    deallocate(sweep);
    return sound ? DONE : BAD_ARGUMENT;
}

Status sum_matchups(const Request *request, const Matchups *table, TwoWays *out, double *met_out,
                    double *won_out) {
    const uint32_t boards = (uint32_t)choose(FIRST_JOKER - 4, BOARD);
    const Range first = request->players[0].range, second = request->players[1].range;
    for (ptrdiff_t i = 0; i < first.count; i++) {
        double met = 0, beaten = 0, tied = 0;
        for (ptrdiff_t j = 0; j < second.count; j++) {
            uint64_t a = first.hands[i], b = second.hands[j];
            if (a & b)
                continue;
            uint32_t key = matchup_key(a, b), swapped = matchup_key(b, a);
            uint32_t slot = slot_of(&table->hash, SMALLER(key, swapped));
            uint32_t wins = table->wins[slot], ties = table->ties[slot];
            met += second.weights[j] * boards;
            beaten += second.weights[j] * (key <= swapped ? wins : boards - wins - ties);
            tied += second.weights[j] * ties;
        }
        add_hand(out, first.weights[i], met, beaten, tied);
        if (!is_two_cards(first.hands[i]))
            return BAD_ARGUMENT;
        if (met_out) {
            met_out[place_of(first.hands[i])] += met;
            won_out[place_of(first.hands[i])] += 2 * beaten + tied;
        }
    }
    return DONE;
}
