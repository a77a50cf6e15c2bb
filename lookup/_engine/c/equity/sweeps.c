/* One range against another, without comparing every pair of hands on every board. */
#include "equity.h"

Combo all_combos[MAX_COMBOS];

void list_all_combos(void) {
    Combo *combo = all_combos;
    for (uint8_t a = 0; a < FIRST_JOKER; a++)
        for (uint8_t b = 0; b < a; b++, combo++) {
            const uint8_t high = a / SUITS, low = b / SUITS, ranks = pair_place(high, low);
            *combo =
                (Combo){bit_of(a) | bit_of(b), 0, (uint16_t)(combo - all_combos), a, b, ranks, {0}};
            memset(combo->suited, NOT_SUITED, SUITS);
            combo->suited[a % SUITS] = pair_place(high, high);
            combo->suited[b % SUITS] = a % SUITS == b % SUITS ? ranks : pair_place(low, low);
        }
}

void list_classes(const Game *game, uint64_t cards, Levels *levels) {
    levels->lookup = &game->high;
    levels->columns = 0;
    for (unsigned rank = 0; rank < RANKS; rank++) {
        for (unsigned suit = 0; suit < SUITS; suit++)
            levels->column_of[SUITS * rank + suit] = (uint8_t)(levels->columns + suit);
        levels->columns += cards >> rank & ONE_RANK ? SUITS : 0;
        for (unsigned other = 0; other <= rank; other++) {
            const uint8_t *primes = game->rank_primes;
            levels->products[pair_place(rank, other)] = (uint32_t)primes[rank] * primes[other];
            levels->suit_ranks[pair_place(rank, other)] = 1u << rank | 1u << other;
        }
    }
    levels->suit_ranks[NOT_SUITED] = 0;
    memset(levels->present, 0, sizeof levels->present);
    for (int list = 0; list <= SUITS; list++) {
        levels->used_count[list] = list < SUITS ? CLASSES : TWOS;
        for (int class = 0; class < CLASSES; class++)
            levels->used[list][class] = (uint8_t)class;
    }
}

bool prepare_levels(const Request *request, int players, Levels *levels, Combos *combos) {
    uint64_t cards = 0;
    bool pairs = request->count == players;
    for (int who = 0; who < request->count; who++) {
        const Range *range = &request->players[who].range;
        pairs &= 0 < range->count && range->count <= MAX_COMBOS;
        for (ptrdiff_t i = 0; i < range->count; i++) {
            cards |= range->hands[i];
            pairs &= is_two_cards(range->hands[i]);
        }
    }
    if (!pairs)
        return false;
    list_classes(request->game, cards, levels);

    bool used[SUITS + 1][CLASSES] = {{false}};
    for (int who = 0; who < request->count; who++) {
        const Range range = request->players[who].range; /* which no store can change */
        combos[who].count = (int)range.count;
        for (int i = 0; i < range.count; i++) {
            const Combo *combo = &all_combos[place_of(range.hands[i])];
            Combo *RESTRICT own = memcpy(&combos[who].combos[i], combo, sizeof *combo);
            own->a = levels->column_of[combo->a], own->b = levels->column_of[combo->b];
            own->weight = range.weights[i], used[SUITS][combo->ranks] = true;
            for (int suit = 0; suit < SUITS; suit++)
                used[suit][combo->suited[suit]] = true;
        }
    }
    for (int list = 0; list <= SUITS; list++) {
        int count = 0;
        for (int class = 0; class < CLASSES; class++) {
            levels->used[list][count] = (uint8_t)class;
            count += used[list][class];
        }
        levels->used_count[list] = count;
    }
    return true;
}

void number_levels(Levels *levels, const uint16_t *strengths, int count) {
    unsigned last_word = 0, found = 0;
    for (int i = 0; i < count; i++) {
        levels->present[strengths[i] / 64] |= UINT64_C(1) << strengths[i] % 64;
        last_word = larger(last_word, strengths[i] / 64u);
    }
    for (unsigned word = 0; word <= last_word; word++)
        if (levels->present[word]) {
            for (uint64_t bits = levels->present[word]; bits; bits &= bits - 1)
                levels->level_of[64 * word + (unsigned)lowest_bit(bits)] = (uint16_t)++found;
            levels->present[word] = 0;
        }
    levels->count = (int)found;
}

void find_levels(Levels *levels, CardSet board) {
    int suit = 0;
    while (suit < SUITS && count_bits(suit_ranks(board.mask, suit)) < 3)
        suit++;
    int plain = levels->used_count[SUITS], suited = suit < SUITS ? levels->used_count[suit] : 0;
    levels->suit = suit % SUITS;

    uint16_t strengths[MAX_LEVELS];
    const Lookup lookup = *levels->lookup;
    const uint8_t *ranks = levels->used[SUITS], *in_suit = levels->used[levels->suit];
    for (int i = 0; i < plain; i++)
        strengths[i] = (uint16_t)probe(&lookup, board.product * levels->products[ranks[i]]);
    for (int i = 0; i < suited; i++)
        strengths[plain + i] =
            lookup.flushes[suit_ranks(board.mask, suit) | levels->suit_ranks[in_suit[i]]];
    number_levels(levels, strengths, plain + suited);
    memset(levels->by_suit, 0, CLASSES);
    for (int i = 0; i < plain; i++)
        levels->by_ranks[ranks[i]] = (uint8_t)levels->level_of[strengths[i]];
    for (int i = 0; i < suited; i++)
        levels->by_suit[in_suit[i]] = (uint8_t)levels->level_of[strengths[plain + i]];
}

typedef struct {
    double met, beaten, tied;
} Outcome;

typedef struct {
    Combos ranges[2];
    double opposing[MAX_COMBOS]; /* the second range, as a vector */
    Outcome sums[MAX_COMBOS];    /* over the boards, for each hand of the first */
    Levels levels;
    /* By level: the weight of the hands up to it that hold each card, and then of them all. */
    double running[MAX_LEVELS + 1][ROW];
} Sweep;

/* A hand that the board blocks has a level that means nothing, and no weight. */
INLINE void run_weights(Sweep *sweep, uint64_t board) {
    const int all = sweep->levels.columns, levels = sweep->levels.count;
    memset(sweep->running, 0, (size_t)(levels + 1) * sizeof *sweep->running);
    for (int i = 0; i < sweep->ranges[1].count; i++) {
        const Combo *combo = &sweep->ranges[1].combos[i];
        double *row = sweep->running[level_of(&sweep->levels, combo)];
        const double weight = combo->weight * !(combo->mask & board);
        row[combo->a] += weight, row[combo->b] += weight, row[all] += weight;
    }
    for (ptrdiff_t level = 1; level < levels; level++)
        for (ptrdiff_t column = 0; column < all + 2; column++)
            sweep->running[level + 1][column] += sweep->running[level][column];
}

/* A hand beats the weight below it, less that of the hands which share one of its cards. The
 * same hand in the other range shares both, is taken away twice, and is added back once. */
static void sweep_board(void *context, CardSet board, int times) {
    Sweep *sweep = context;
    find_levels(&sweep->levels, board);
    run_weights(sweep, board.mask);
    const int all = sweep->levels.columns;
    const double *whole = sweep->running[sweep->levels.count], counted[2] = {times, 0};
    for (int i = 0; i < sweep->ranges[0].count; i++) {
        const Combo *combo = &sweep->ranges[0].combos[i];
        const unsigned level = level_of(&sweep->levels, combo), a = combo->a, b = combo->b;
        const double *below = sweep->running[level - 1], *up_to = sweep->running[level];
        const double live = counted[(combo->mask & board.mask) != 0],
                     same = sweep->opposing[combo->place];
        const double beaten = below[all] - below[a] - below[b];
        sweep->sums[i].met += live * (whole[all] - whole[a] - whole[b] + same);
        sweep->sums[i].beaten += live * beaten;
        sweep->sums[i].tied += live * (up_to[all] - up_to[a] - up_to[b] + same - beaten);
    }
}

INLINE void add_hand(Totals *RESTRICT totals, double weight, Outcome sum) {
    const double lost = sum.met - sum.beaten - sum.tied, ties = weight * sum.tied;
    const double wins[2] = {weight * sum.beaten, weight * lost};
    totals->deals += weight * sum.met;
    for (int who = 0; who < 2; who++) {
        totals->wins[who] += wins[who], totals->ties[who] += ties;
        totals->shares[who] += POT * (wins[who] + ties / 2);
    }
}

Status sweep_two(const Request *request, Boards boards, Totals *RESTRICT totals) {
    Sweep *sweep = allocate(sizeof *sweep);
    if (!sweep || !prepare_levels(request, 2, &sweep->levels, sweep->ranges))
        return sweep ? (deallocate(sweep), BAD_ARGUMENT) : NO_MEMORY;
    const Combos *first = &sweep->ranges[0], *second = &sweep->ranges[1];
    memset(sweep->opposing, 0, sizeof sweep->opposing);
    memset(sweep->sums, 0, (size_t)first->count * sizeof *sweep->sums);
    for (int i = 0; i < second->count; i++)
        sweep->opposing[second->combos[i].place] = second->combos[i].weight;
    visit_completions(request->game, runouts_of(request->board, request->deck), boards, sweep_board,
                      sweep);
    for (int i = 0; i < first->count; i++)
        add_hand(totals, first->combos[i].weight, sweep->sums[i]);
    deallocate(sweep);
    return DONE;
}

Status sum_matchups(const Request *request, const Matchups *table, Totals *out, double *met_out,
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
        add_hand(out, first.weights[i], (Outcome){met, beaten, tied});
        if (!is_two_cards(first.hands[i]))
            return BAD_ARGUMENT;
        if (met_out) {
            met_out[place_of(first.hands[i])] += met;
            won_out[place_of(first.hands[i])] += 2 * beaten + tied;
        }
    }
    return DONE;
}
