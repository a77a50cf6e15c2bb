/* One range against another, without comparing every pair of hands on every board. */
#include "equity.h"

static void list_combo(const uint8_t *column_of, uint64_t mask, double weight, Combo *combo) {
    unsigned a = (unsigned)lowest_bit(mask), b = (unsigned)lowest_bit(mask & (mask - 1));
    unsigned rank_a = a % SUIT_BITS, rank_b = b % SUIT_BITS;
    unsigned suit_a = a / SUIT_BITS, suit_b = b / SUIT_BITS;
    combo->mask = mask;
    combo->weight = weight;
    combo->place = (uint16_t)place_of(mask);
    combo->a = (uint8_t)(column_of[rank_a] + suit_a);
    combo->b = (uint8_t)(column_of[rank_b] + suit_b);
    combo->ranks = pair_place(rank_a, rank_b);
    memset(combo->suited, NOT_SUITED, SUITS);
    combo->suited[suit_a] = pair_place(rank_a, rank_a);
    combo->suited[suit_b] = suit_a == suit_b ? combo->ranks : pair_place(rank_b, rank_b);
}

Combo all_combos[MAX_COMBOS];

void list_all_combos(void) {
    uint8_t column_of[RANKS];
    for (int rank = 0; rank < RANKS; rank++)
        column_of[rank] = (uint8_t)(SUITS * rank);
    for (int high = 0, at = 0; high < FIRST_JOKER; high++)
        for (int low = 0; low < high; low++)
            list_combo(column_of, bit_of(high) | bit_of(low), 0, &all_combos[at++]);
}

static void list_classes(const Game *game, uint64_t cards, Levels *levels) {
    levels->lookup = &game->high;
    levels->columns = 0;
    for (unsigned rank = 0; rank < RANKS; rank++) {
        levels->column_of[rank] = (uint8_t)levels->columns;
        levels->columns += cards >> rank & ONE_RANK ? SUITS : 0;
        for (unsigned other = 0; other <= rank; other++) {
            const uint8_t *primes = game->rank_primes;
            levels->products[pair_place(rank, other)] = (uint32_t)primes[rank] * primes[other];
            levels->suit_ranks[pair_place(rank, other)] = 1u << rank | 1u << other;
        }
    }
    levels->suit_ranks[NOT_SUITED] = 0;
    memset(levels->present, 0, sizeof levels->present);
}

static void prepare_all_levels(const Game *game, Levels *levels) {
    list_classes(game, RANK_MASK, levels);
    for (int list = 0; list <= SUITS; list++) {
        levels->used_count[list] = list < SUITS ? CLASSES : TWOS;
        for (int class = 0; class < CLASSES; class++)
            levels->used[list][class] = (uint8_t)class;
    }
}

bool prepare_levels(const Request *request, Levels *levels, Combos *combos) {
    uint64_t cards = 0;
    bool pairs = true;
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
        const Range *range = &request->players[who].range;
        combos[who].count = (int)range->count;
        for (int i = 0; i < range->count; i++) {
            Combo *combo = &combos[who].combos[i];
            list_combo(levels->column_of, range->hands[i], range->weights[i], combo);
            used[SUITS][combo->ranks] = true;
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

    unsigned last_word = 0, count = 0;
    for (int i = 0; i < plain + suited; i++) {
        levels->present[strengths[i] / 64] |= UINT64_C(1) << strengths[i] % 64;
        last_word = larger(last_word, strengths[i] / 64u);
    }
    for (unsigned word = 0; word <= last_word; word++)
        if (levels->present[word]) {
            for (uint64_t bits = levels->present[word]; bits; bits &= bits - 1)
                levels->level_of[64 * word + (unsigned)lowest_bit(bits)] = (uint8_t)++count;
            levels->present[word] = 0;
        }
    levels->count = (int)count;

    memset(levels->by_suit, 0, CLASSES);
    for (int i = 0; i < plain; i++)
        levels->by_ranks[ranks[i]] = levels->level_of[strengths[i]];
    for (int i = 0; i < suited; i++)
        levels->by_suit[in_suit[i]] = levels->level_of[strengths[plain + i]];
}

typedef struct {
    const Game *game;
    Combos ranges[2];
    /* For each hand of the first range: its weight in the second, and its sums over the boards. */
    double same[MAX_COMBOS], met[MAX_COMBOS], beaten[MAX_COMBOS], tied[MAX_COMBOS];
    int32_t *counts; /* with `bins`, these stand in for the sums */
    int bins;
    Levels levels;
    uint16_t level[MAX_COMBOS];
    uint16_t *level_by_strength; /* only where hands must be ranked one by one */
    /* By level: the weight of the hands up to it that hold each card, and then of them all. */
    double running[][ROW];
} Sweep;

static int level_one_by_one(Sweep *sweep, CardSet board) {
    const Game *game = sweep->game;
    uint64_t *present = sweep->levels.present;
    /* Suits matter only where the board lets them make a flush. So one live card stands for the
     * others of its rank, and a second for its partner in a pair. */
    uint8_t first[FIRST_JOKER], second[FIRST_JOKER];
    const uint64_t live = game->deck & ~board.mask;
    const int needed = game->flush_size - 2 - count_bits(board.mask & game->wild);
    uint64_t plain = game->choice == DIFFERENT_SUITS ? 0 : game->wild;
    for (int suit = 0; game->choice != DIFFERENT_SUITS && suit < SUITS; suit++)
        if (count_bits(suit_ranks(board.mask & ~game->wild, suit)) < needed)
            plain |= (uint64_t)RANK_MASK << suit * SUIT_BITS;
    for (uint8_t id = 0, seen = 0, lowest[2] = {0, 0}; id < FIRST_JOKER; id++) {
        const bool is_plain = game->bits[id] & plain & live;
        seen = id % SUITS ? seen : 0;
        if (is_plain && seen < 2)
            lowest[seen++] = id;
        first[id] = is_plain ? lowest[0] : id, second[id] = is_plain ? lowest[seen > 1] : id;
    }
    int count = 0;
    unsigned highest = 0;
    for (int high = 1, at = 0; high < FIRST_JOKER; high++)
        for (int low = 0; low < high; low++, at++) {
            const int b = first[low], a = first[high] == b ? second[high] : first[high];
            const CardSet hand = {all_combos[at].mask, game->primes[high] * game->primes[low]};
            if (hand.mask & ~live)
                sweep->level[at] = 0;
            else if (a != high || b != low)
                sweep->level[at] =
                    sweep->level[LARGER(a, b) * (LARGER(a, b) - 1) / 2 + SMALLER(a, b)];
            else {
                unsigned strength = rank(game, &game->high, hand, board);
                present[strength / 64] |= UINT64_C(1) << strength % 64;
                sweep->level[at] = (uint16_t)strength, highest = larger(highest, strength);
            }
        }
    present[0] |= 1;
    for (int word = 0; word <= (int)highest / 64; word++)
        for (; present[word]; present[word] &= present[word] - 1)
            sweep->level_by_strength[64 * word + lowest_bit(present[word])] = (uint16_t)++count;
    for (int at = 0; at < MAX_COMBOS; at++)
        sweep->level[at] = sweep->level_by_strength[sweep->level[at]];
    return count;
}

static int find_each_level(Sweep *sweep, CardSet board) {
    if (sweep->level_by_strength)
        return level_one_by_one(sweep, board);
    find_levels(&sweep->levels, board);
    for (int at = 0; at < MAX_COMBOS; at++)
        sweep->level[at] = (uint16_t)level_of(&sweep->levels, &all_combos[at]);
    return sweep->levels.count;
}

INLINE unsigned level_in(const Sweep *sweep, const Combo *combo, const bool by_class) {
    return by_class ? level_of(&sweep->levels, combo) : sweep->level[combo->place];
}

/* Gives the weight that a hand beats, ties with, and loses to. */
static void add_afresh(const Sweep *sweep, const Combo *own, uint64_t board, double sums[3]) {
    const unsigned level = sweep->level[own->place];
    for (const Combo *other = sweep->ranges[1].combos;
         other < sweep->ranges[1].combos + sweep->ranges[1].count; other++)
        if (!(other->mask & (board | own->mask)))
            sums[(sweep->level[other->place] >= level) + (sweep->level[other->place] > level)] +=
                other->weight;
}

/* A hand that the board blocks has a level that means nothing, and no weight. */
INLINE void run_weights(Sweep *sweep, uint64_t board, int levels, const bool by_class) {
    const int all = sweep->levels.columns;
    memset(sweep->running, 0, (size_t)(levels + 1) * sizeof *sweep->running);
    for (int i = 0; i < sweep->ranges[1].count; i++) {
        const Combo *combo = &sweep->ranges[1].combos[i];
        double *row = sweep->running[level_in(sweep, combo, by_class)];
        const double weight = combo->weight * !(combo->mask & board);
        row[combo->a] += weight, row[combo->b] += weight, row[all] += weight;
    }
    for (ptrdiff_t level = 1; level < levels; level++)
        for (ptrdiff_t column = 0; column < all + 2; column++)
            sweep->running[level + 1][column] += sweep->running[level][column];
}

/* A hand beats the weight below it, less that of the hands which share one of its cards. The
 * same hand in the other range shares both, is taken away twice, and is added back once. */
INLINE void weigh_hands(Sweep *sweep, uint64_t board, int times, int levels, const bool by_class) {
    run_weights(sweep, board, levels, by_class);
    const int all = sweep->levels.columns, bins = by_class ? 0 : sweep->bins;
    const double *whole = sweep->running[levels], doubtful = whole[all] * MIN_PRECISE_SHARE,
                 counted[2] = {times, 0};
    for (int i = 0; i < sweep->ranges[0].count; i++) {
        const Combo *combo = &sweep->ranges[0].combos[i];
        const unsigned level = level_in(sweep, combo, by_class), a = combo->a, b = combo->b;
        const double *below = sweep->running[level - 1], *up_to = sweep->running[level];
        const double live = counted[(combo->mask & board) != 0], same = sweep->same[i];
        double met = whole[all] - whole[a] - whole[b] + same,
               beaten = below[all] - below[a] - below[b];
        double tied = up_to[all] - up_to[a] - up_to[b] + same - beaten;
        if (!by_class && UNLIKELY(met <= doubtful) && live) {
            double sums[3] = {0, 0, 0};
            add_afresh(sweep, combo, board, sums);
            beaten = sums[0], tied = sums[1], met = sums[0] + sums[1] + sums[2];
        }
        if (!bins)
            sweep->met[i] += live * met, sweep->beaten[i] += live * beaten,
                sweep->tied[i] += live * tied;
        else if (live && met > 0) {
            /* A share on the edge of a bin must not round to just below it. */
            const double bin = bins * (beaten + tied / 2) / met + 1e-9;
            sweep->counts[combo->place * bins + (bin >= bins ? bins - 1
                                                 : bin > 0   ? (int)bin
                                                             : 0)] += times;
        }
    }
}

/* Only the total matters, so the light hands need not be precise. */
static void sweep_for_total(void *context, CardSet board, int times) {
    Sweep *sweep = context;
    find_levels(&sweep->levels, board);
    weigh_hands(sweep, board.mask, times, sweep->levels.count, true);
}

static void sweep_for_hands(void *context, CardSet board, int times) {
    Sweep *sweep = context;
    weigh_hands(sweep, board.mask, times, find_each_level(sweep, board), false);
}

static Sweep *new_sweep(const Game *game, ptrdiff_t hands) {
    const bool by_class = is_like_holdem(game, 2, BOARD);
    const size_t size =
        sizeof(Sweep) + ((by_class ? MAX_LEVELS : MAX_COMBOS) + 1) * sizeof(double[ROW]);
    Sweep *sweep = allocate(size + (by_class ? 0 : sizeof(uint16_t) << 16));
    if (sweep) {
        sweep->game = game, sweep->bins = 0;
        sweep->level_by_strength = by_class ? NULL : (uint16_t *)((char *)sweep + size);
        for (ptrdiff_t i = 0; i < SMALLER(hands, MAX_COMBOS); i++)
            sweep->met[i] = sweep->beaten[i] = sweep->tied[i] = 0;
    }
    return sweep;
}

static void add_hand(Totals *totals, double weight, double met, double beaten, double tied) {
    const double wins[2] = {weight * beaten, weight * (met - beaten - tied)}, ties = weight * tied;
    totals->deals += weight * met;
    for (int who = 0; who < 2; who++) {
        totals->wins[who] += wins[who], totals->ties[who] += ties;
        totals->shares[who] += POT * (wins[who] + ties / 2);
    }
}

Status sweep_two(const Request *request, Boards boards, Totals *totals) {
    const Range first = request->players[0].range, second = request->players[1].range;
    Sweep *sweep = new_sweep(request->game, first.count);
    if (!sweep)
        return NO_MEMORY;
    const bool sound =
        !sweep->level_by_strength && prepare_levels(request, &sweep->levels, sweep->ranges);
    for (ptrdiff_t i = 0, j = 0; sound && i < first.count; i++) { /* both ranges are in order */
        while (j + 1 < second.count && second.hands[j] < first.hands[i])
            j++;
        sweep->same[i] = second.hands[j] == first.hands[i] ? second.weights[j] : 0;
    }
    if (sound)
        visit_completions(request->game, runouts_of(request->board, request->deck), boards,
                          sweep_for_total, sweep);
    for (ptrdiff_t i = 0; sound && i < first.count; i++)
        add_hand(totals, first.weights[i], sweep->met[i], sweep->beaten[i], sweep->tied[i]);
    deallocate(sweep);
    return sound ? DONE : BAD_ARGUMENT;
}

Status sweep_hands(const Game *game, const Vectors *vectors, Boards boards) {
    Sweep *sweep = new_sweep(game, MAX_COMBOS);
    if (!sweep)
        return NO_MEMORY;
    int own = 0, opposing = 0;
    for (int at = 0; at < MAX_COMBOS; own += vectors->own[at++] > 0)
        sweep->ranges[0].combos[own] = all_combos[at], sweep->same[own] = vectors->opposing[at];
    /* Neighbours have the same ranks, so their sums would wait on each other without strides. */
    for (int first = 0; first < RANKS; first++)
        for (int at = first; at < MAX_COMBOS; opposing += vectors->opposing[at] > 0, at += RANKS) {
            sweep->ranges[1].combos[opposing] = all_combos[at];
            sweep->ranges[1].combos[opposing].weight = vectors->opposing[at];
        }
    sweep->ranges[0].count = own, sweep->ranges[1].count = opposing;
    sweep->counts = vectors->counts, sweep->bins = vectors->bins;
    prepare_all_levels(game, &sweep->levels);
    visit_completions(game, runouts_of(vectors->board, vectors->deck), boards, sweep_for_hands,
                      sweep);
    for (int i = 0; !vectors->bins && i < own; i++) {
        const int at = sweep->ranges[0].combos[i].place;
        vectors->met[at] += sweep->met[i];
        vectors->won[at] += 2 * sweep->beaten[i] + sweep->tied[i];
    }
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
