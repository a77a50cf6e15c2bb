/* One range against another, without comparing every pair of hands on every board.
 *
 * On each board, the second range's weight is summed by level, and by each card that its hands
 * hold (levels.h explains levels and columns). Running sums over the levels then tell each hand of
 * the first range, in a few reads, how much weight lies below it and how much of that it blocks.
 *
 * Before the flop no board is dealt at all: `sum_matchups` reads each pair of hands from a table.
 */
#include "levels.h"

/* The opposing weight that one hand meets, and how much of that it beats and ties with. */
typedef struct {
    double met;
    double beaten;
    double tied;
} Outcome;

typedef struct {
    Combos ranges[2];
    double opposing[MAX_COMBOS]; /* The second range, as a vector. */
    Outcome sums[MAX_COMBOS];    /* Over the boards, for each hand of the first range. */
    Levels levels;
    /* By level: the weight of the hands up to it that hold each card, and then of them all. */
    double running[MAX_LEVELS + 1][ROW];
} Sweep;

/* Fills in the running sums of the second range. */
INLINE void run_weights(Sweep *sweep, uint64_t board) {
    const int all = sweep->levels.columns;
    const int levels = sweep->levels.count;
    memset(sweep->running, 0, (size_t)(levels + 1) * sizeof *sweep->running);

    for (int i = 0; i < sweep->ranges[1].count; i++) {
        const Combo *combo = &sweep->ranges[1].combos[i];
        double *row = sweep->running[level_of(&sweep->levels, combo)];
        /* A hand that the board blocks adds 0, since a branch here would be unpredictable. */
        const bool is_live = !(combo->mask & board);
        const double weight = combo->weight * is_live;
        row[combo->high] += weight;
        row[combo->low] += weight;
        row[all] += weight;
    }

    /* One spare column makes the width even, so that the compiler adds two at a time. */
    for (ptrdiff_t level = 1; level < levels; level++)
        for (ptrdiff_t column = 0; column < all + 2; column++)
            sweep->running[level + 1][column] += sweep->running[level][column];
}

/* Returns the weight in a row, less that of the hands which hold either of the combo's cards. */
INLINE double unblocked(const double *row, int all, const Combo *combo) {
    return row[all] - row[combo->high] - row[combo->low];
}

static void sweep_board(void *context, CardSet board, int times) {
    Sweep *sweep = context;
    find_levels(&sweep->levels, board);
    run_weights(sweep, board.mask);

    const int all = sweep->levels.columns;
    const double *whole_range = sweep->running[sweep->levels.count];
    const double times_if_blocked[2] = {times, 0}; /* Reading this takes no branch. */
    for (int i = 0; i < sweep->ranges[0].count; i++) {
        const Combo *combo = &sweep->ranges[0].combos[i];
        const unsigned level = level_of(&sweep->levels, combo);
        const double boards = times_if_blocked[(combo->mask & board.mask) != 0];

        /* The same hand in the other range holds both cards. It is taken away twice, and so is
         * added back once. */
        const double same = sweep->opposing[combo->place];
        const double met = unblocked(whole_range, all, combo) + same;
        const double beaten = unblocked(sweep->running[level - 1], all, combo);
        const double beaten_or_tied = unblocked(sweep->running[level], all, combo) + same;

        sweep->sums[i].met += boards * met;
        sweep->sums[i].beaten += boards * beaten;
        sweep->sums[i].tied += boards * (beaten_or_tied - beaten);
    }
}

/* Adds the outcome of one hand of the first range to both players' totals. */
INLINE void add_hand(Totals *RESTRICT totals, double weight, Outcome outcome) {
    const double lost = outcome.met - outcome.beaten - outcome.tied;
    const double wins[2] = {weight * outcome.beaten, weight * lost};
    const double ties = weight * outcome.tied;

    totals->deals += weight * outcome.met;
    for (int player = 0; player < 2; player++) {
        totals->wins[player] += wins[player];
        totals->ties[player] += ties;
        totals->shares[player] += POT * (wins[player] + ties / 2);
    }
}

Status sweep_two(const Request *request, Boards boards, Totals *RESTRICT totals) {
    Sweep *sweep = allocate(sizeof *sweep);
    if (!sweep)
        return NO_MEMORY;
    if (!prepare_levels(request, 2, &sweep->levels, sweep->ranges)) {
        deallocate(sweep);
        return BAD_ARGUMENT;
    }

    const Combos *first = &sweep->ranges[0];
    const Combos *second = &sweep->ranges[1];
    memset(sweep->sums, 0, (size_t)first->count * sizeof *sweep->sums);
    memset(sweep->opposing, 0, sizeof sweep->opposing);
    for (int i = 0; i < second->count; i++)
        sweep->opposing[second->combos[i].place] = second->combos[i].weight;

    const Draw runouts = runouts_of(request->board, request->deck);
    visit_completions(request->game, runouts, boards, sweep_board, sweep);

    for (int i = 0; i < first->count; i++)
        add_hand(totals, first->combos[i].weight, sweep->sums[i]);
    deallocate(sweep);
    return DONE;
}

/* The table has each matchup once, under the smaller of its keys for the two orders of hands. */
INLINE Outcome look_up_matchups(const Matchups *table, uint64_t hand, Range opposing) {
    const uint32_t boards = (uint32_t)choose(FIRST_JOKER - 4, BOARD);
    Outcome outcome = {0};
    for (ptrdiff_t i = 0; i < opposing.count; i++) {
        const uint64_t other_hand = opposing.hands[i];
        if (hand & other_hand)
            continue;

        const uint32_t key = matchup_key(hand, other_hand);
        const uint32_t swapped_key = matchup_key(other_hand, hand);
        const uint32_t slot = slot_of(&table->hash, SMALLER(key, swapped_key));
        const uint32_t ties = table->ties[slot];
        const uint32_t stored_wins = table->wins[slot];
        const uint32_t wins = key <= swapped_key ? stored_wins : boards - stored_wins - ties;

        outcome.met += opposing.weights[i] * boards;
        outcome.beaten += opposing.weights[i] * wins;
        outcome.tied += opposing.weights[i] * ties;
    }
    return outcome;
}

Status sum_matchups(const Request *request, const Matchups *table, Totals *totals, double *met,
                    double *won) {
    const Range first = request->players[0].range;
    const Range second = request->players[1].range;
    for (ptrdiff_t i = 0; i < first.count; i++) {
        const uint64_t hand = first.hands[i];
        if (!is_two_cards(hand))
            return BAD_ARGUMENT;

        const Outcome outcome = look_up_matchups(table, hand, second);
        add_hand(totals, first.weights[i], outcome);
        if (met) {
            met[place_of(hand)] += outcome.met;
            won[place_of(hand)] += 2 * outcome.beaten + outcome.tied;
        }
    }
    return DONE;
}
