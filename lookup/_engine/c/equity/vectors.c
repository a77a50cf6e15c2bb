/* A result for each of the 1,326 hands, against a vector of weights. In Python: python/vectors.py.
 */
#include "levels.h"

typedef struct {
    int count;
    uint16_t at[MAX_COMBOS];
} List;

typedef struct {
    const Game *game;
    Vectors vectors;
    List own, opposing;
    uint16_t level[MAX_COMBOS];
    Levels levels;
    uint16_t *level_by_strength; /* only where hands must be ranked one by one */
    double running[][ROW];
} Sweep;

/* Neighbours have the same ranks, and their sums would wait on each other; so it takes strides. */
static void list_weighted(const double *weights, int stride, List *list) {
    int count = 0;
    for (int first = 0; first < stride; first++)
        for (int at = first; at < MAX_COMBOS; at += stride) {
            list->at[count] = (uint16_t)at;
            count += weights[at] > 0;
        }
    list->count = count;
}

static int level_by_class(Sweep *sweep, CardSet board) {
    find_levels(&sweep->levels, board);
    for (int at = 0; at < MAX_COMBOS; at++)
        sweep->level[at] = (uint16_t)level_of(&sweep->levels, &all_combos[at]);
    return sweep->levels.count;
}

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

static void add_afresh(const Sweep *sweep, int own, uint64_t board, double *met, double *won) {
    *met = *won = 0;
    for (int i = 0; i < sweep->opposing.count; i++) {
        int at = sweep->opposing.at[i], lead = sweep->level[own] - sweep->level[at];
        if (!(all_combos[at].mask & (board | all_combos[own].mask))) {
            *met += sweep->vectors.opposing[at];
            *won += sweep->vectors.opposing[at] * ((lead > 0) + (lead >= 0));
        }
    }
}

/* As in ranges.c. A win counts 2, and a tie 1. */
static void sweep_board(void *context, CardSet board, int times) {
    enum { ALL = FIRST_JOKER };
    Sweep *sweep = context;
    const double *RESTRICT weights = sweep->vectors.opposing;
    int levels = (sweep->level_by_strength ? level_one_by_one : level_by_class)(sweep, board);
    memset(sweep->running, 0, (size_t)(levels + 1) * sizeof *sweep->running);
    for (int i = 0; i < sweep->opposing.count; i++) {
        int at = sweep->opposing.at[i];
        const Combo *combo = &all_combos[at];
        double *row = sweep->running[sweep->level[at]];
        double weight = weights[at] * !(combo->mask & board.mask);
        row[combo->a] += weight, row[combo->b] += weight, row[ALL] += weight;
    }
    /* Eighteen columns at a time, whose sums stay in registers. */
    for (int first = 0; first <= ALL; first += 18) {
        double sums[18] = {0};
        for (int level = 1; level <= levels; level++)
            for (int i = 0; i < 18; i++)
                sweep->running[level][first + i] = sums[i] += sweep->running[level][first + i];
    }

    const double *whole = sweep->running[levels], doubtful = whole[ALL] * MIN_PRECISE_SHARE;
    const int bins = sweep->vectors.bins;
    for (int i = 0; i < sweep->own.count; i++) {
        int at = sweep->own.at[i], a = all_combos[at].a, b = all_combos[at].b;
        if (all_combos[at].mask & board.mask)
            continue;
        const double *below = sweep->running[sweep->level[at] - 1];
        const double *up_to = sweep->running[sweep->level[at]];
        double met = whole[ALL] - whole[a] - whole[b] + weights[at];
        double won =
            (below[ALL] - below[a] - below[b]) + (up_to[ALL] - up_to[a] - up_to[b] + weights[at]);
        if (UNLIKELY(met <= doubtful)) {
            double sums[2];
            add_afresh(sweep, at, board.mask, &sums[0], &sums[1]);
            met = sums[0], won = sums[1];
        }
        if (!bins) {
            sweep->vectors.met[at] += times * met;
            sweep->vectors.won[at] += times * won;
        } else if (met > 0) {
            /* A share on the edge of a bin must not round to just below it. */
            double bin = bins * won / (2 * met) + 1e-9;
            sweep->vectors.counts[at * bins + (bin >= bins ? bins - 1
                                               : bin > 0   ? (int)bin
                                                           : 0)] += times;
        }
    }
}

Status sweep_hands(const Game *game, const Vectors *vectors, Boards boards) {
    const bool by_class = is_like_holdem(game, 2, BOARD);
    const size_t rows = (by_class ? MAX_LEVELS : MAX_COMBOS) + 1;
    const size_t size = sizeof(Sweep) + rows * sizeof(double[ROW]);
    Sweep *sweep = allocate(size + (by_class ? 0 : sizeof(uint16_t) << 16));
    if (!sweep)
        return NO_MEMORY;
    sweep->game = game, sweep->vectors = *vectors;
    sweep->level_by_strength = by_class ? NULL : (uint16_t *)((char *)sweep + size);
    list_weighted(vectors->own, 1, &sweep->own);
    list_weighted(vectors->opposing, RANKS, &sweep->opposing);
    prepare_all_levels(game, &sweep->levels);
    visit_runouts(game, vectors->board, vectors->deck, boards, sweep_board, sweep);
    deallocate(sweep);
    return DONE;
}
