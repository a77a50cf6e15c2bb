/* Every hand against a vector of weights. The hands are sorted once, to be weighed many times. */
#include "equity.h"

/* One word of an order. A load of a byte is cheaper than a shift and a mask. */
typedef struct {
    uint16_t place; /* in a vector; its top bit is set on the last of some hands that tie */
    uint8_t high, low;
} Entry;
enum { LAST = 1 << 15 };
#define TIES(entry) ((entry).place < LAST)
#define PLACE(entry) ((entry).place % LAST)

typedef struct {
    const Game *game;
    const Vectors *vectors;
    int count;
    Entry hands[MAX_COMBOS];
    Levels levels;
    uint16_t strengths[MAX_COMBOS], level[MAX_COMBOS], ends[MAX_COMBOS + 1];
    Entry order[ORDER_SIZE];
    double room[2][MAX_COMBOS];
} Sorter;

/* It sorts the hands that have a weight in either vector; with none, those of the deck. */
static Sorter *new_sorter(const Game *game, const Vectors *vectors) {
    Sorter *sorter = allocate(sizeof *sorter);
    if (!sorter)
        return NULL;
    /* Neighbours share a card, and their sums would wait on each other; so it takes strides. */
    enum { STRIDE = 53 };
    const double *own = vectors ? vectors->own : NULL, *opposing = own ? vectors->opposing : NULL;
    int count = 0;
    for (int first = 0; first < STRIDE; first++)
        for (int at = first; at < MAX_COMBOS; at += STRIDE) {
            sorter->hands[count] = (Entry){(uint16_t)at, all_combos[at].a, all_combos[at].b};
            count += own ? own[at] + opposing[at] > 0 : !(all_combos[at].mask & ~game->deck);
        }
    sorter->game = game, sorter->vectors = vectors, sorter->count = count;
    list_classes(game, RANK_MASK, &sorter->levels);
    return sorter;
}

/* On an unfinished board, all hands tie. */
static void rank_one_by_one(const Game *game, CardSet board, uint16_t *strengths) {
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
    const bool is_whole = count_bits(board.mask) == BOARD;
    for (int high = 1, at = 0; high < FIRST_JOKER; high++)
        for (int low = 0; low < high; low++, at++) {
            const int b = first[low], a = first[high] == b ? second[high] : first[high];
            const CardSet hand = {all_combos[at].mask, game->primes[high] * game->primes[low]};
            if (hand.mask & ~live || !is_whole)
                strengths[at] = 0;
            else if (a != high || b != low)
                strengths[at] = strengths[LARGER(a, b) * (LARGER(a, b) - 1) / 2 + SMALLER(a, b)];
            else
                strengths[at] = (uint16_t)rank(game, &game->high, hand, board);
        }
}

/* A counting sort by level. The hands that the board blocks get the level 0, and go last. */
static void sort_on(Sorter *sorter, CardSet board, Entry *RESTRICT order) {
    const bool by_class = is_like_holdem(sorter->game, 2, count_bits(board.mask));
    Levels *levels = &sorter->levels;
    if (by_class)
        find_levels(levels, board);
    else {
        rank_one_by_one(sorter->game, board, sorter->strengths);
        number_levels(levels, sorter->strengths, MAX_COMBOS);
    }
    uint16_t *ends = memset(sorter->ends, 0, sizeof sorter->ends), start = 1;
    for (int i = 0; i < sorter->count; i++) {
        const Combo *combo = &all_combos[sorter->hands[i].place];
        const unsigned level =
            by_class ? level_of(levels, combo) : levels->level_of[sorter->strengths[combo->place]];
        ends[sorter->level[i] = (uint16_t)(level * !(combo->mask & board.mask))]++;
    }
    for (int level = 1; level <= levels->count; level++)
        start += ends[level], ends[level] = start - ends[level];
    ends[0] = start;
    for (int i = 0; i < sorter->count; i++)
        order[ends[sorter->level[i]]++] = sorter->hands[i];
    for (int level = 1; level <= levels->count; level++)
        order[ends[level] - 1].place |= LAST;
    order->place = start - 1;
}

Status sort_on_boards(const Game *game, const uint64_t *boards, ptrdiff_t count, uint32_t *orders) {
    Sorter *sorter = new_sorter(game, NULL);
    for (ptrdiff_t i = 0; sorter && i < count; i++)
        sort_on(sorter, set_of_mask(game, boards[i]), (Entry *)orders + i * ORDER_SIZE);
    return sorter ? (deallocate(sorter), DONE) : NO_MEMORY;
}

/* For a hand that blocks nearly all the weight. `weighted` lists the entries that have any. */
static double add_afresh(const Entry *hands, int own, const int *weighted, int count,
                         const double *weights, bool wants_met, double *won) {
    int first = own, last = own;
    while (!wants_met && first && TIES(hands[first - 1]))
        first--;
    while (!wants_met && TIES(hands[last]))
        last++;
    double met = *won = 0;
    for (const int *at = weighted; at < weighted + count; at++)
        if (!(all_combos[PLACE(hands[*at])].mask & all_combos[PLACE(hands[own])].mask))
            met += weights[*at], *won += ((*at < first) + (*at <= last)) * weights[*at];
    return met;
}

INLINE void add_to_vectors(const Vectors *vectors, int place, int times, double met, double won) {
    const int bins = vectors->bins;
    if (!bins)
        vectors->met[place] += times * met, vectors->won[place] += times * won;
    else if (met > 0) {
        /* A share on the edge of a bin must not round to just below it. */
        const double bin = bins * won / (2 * met) + 1e-9;
        vectors->counts[place * bins + (int)SMALLER(LARGER(bin, 0), bins - 1)] += times;
    }
}

/* A hand wins twice the weight below it and once that beside it, less those that share a card.
 * That goes to the vectors; or with none, its margin or the weight that it meets goes to `out`. */
INLINE void weigh_one(const Entry *order, const double *RESTRICT weights, const bool wants_met,
                      double (*room)[MAX_COMBOS], double *RESTRICT out, const Vectors *vectors,
                      int times) {
    const Entry *hands = order + 1;
    const ptrdiff_t count = order->place;
    double all = 0, by_card[CARD_IDS] = {0}, *RESTRICT passed = room[0], *RESTRICT own = room[1];
#define BESIDE(entry) (all - by_card[(entry).high] - by_card[(entry).low])
    for (ptrdiff_t first = 0, end; first < count; first = end) {
        end = first;
        do
            passed[end] = wants_met ? 0 : BESIDE(hands[end]), own[end] = weights[PLACE(hands[end])];
        while (TIES(hands[end++]));
        for (ptrdiff_t i = first; i < end; i++) {
            const double weight = own[i];
            all += weight, by_card[hands[i].high] += weight, by_card[hands[i].low] += weight;
        }
        for (ptrdiff_t i = first; !wants_met && i < end; i++)
            passed[i] += BESIDE(hands[i]);
    }
    int weighted[MAX_COMBOS], listed = -1;
    const double doubtful = all * MIN_PRECISE_SHARE;
    for (int i = 0; all > 0 && i < count; i++) {
        double met = BESIDE(hands[i]) + own[i], won = passed[i] + own[i], afresh;
        if (UNLIKELY(met <= doubtful)) {
            if (listed < 0)
                for (int at = listed = 0; at < count; at++)
                    if (own[at] > 0)
                        weighted[listed++] = at;
            met = add_afresh(hands, i, weighted, listed, own, wants_met, &afresh), won = afresh;
        }
        if (!vectors)
            out[PLACE(hands[i])] += wants_met ? met : won - met;
        else
            add_to_vectors(vectors, PLACE(hands[i]), times, met, won);
    }
}

static void sweep_board(void *context, CardSet board, int times) {
    Sorter *sorter = context;
    const Vectors vectors = *sorter->vectors; /* which no store can change */
    sort_on(sorter, board, sorter->order);
    weigh_one(sorter->order, vectors.opposing, false, sorter->room, NULL, &vectors, times);
}

Status sweep_hands(const Game *game, const Vectors *vectors, Boards boards) {
    Sorter *sorter = new_sorter(game, vectors);
    if (sorter)
        visit_completions(game, runouts_of(vectors->board, vectors->deck), boards, sweep_board,
                          sorter);
    for (int at = 0; !vectors->bins && at < MAX_COMBOS; at++)
        if (!vectors->own[at])
            vectors->met[at] = vectors->won[at] = 0;
    return sorter ? (deallocate(sorter), DONE) : NO_MEMORY;
}

ptrdiff_t weigh_sorted(const uint32_t *orders, ptrdiff_t boards, const double *weights,
                       ptrdiff_t rows, bool wants_met, double divisor, double (*room)[MAX_COMBOS],
                       double *out) {
    for (ptrdiff_t row = 0; row < rows; row++, weights += MAX_COMBOS, out += MAX_COMBOS) {
        /* As bits, so that the compiler vectorises it: a sign, or more than the heaviest. */
        uint64_t faults = 0;
        for (int at = 0; at < MAX_COMBOS; at++)
            faults |= bits_of(weights[at]) | (bits_of(HEAVIEST) - bits_of(weights[at]));
        if (faults >> 63)
            return row;
        memset(out, 0, MAX_COMBOS * sizeof *out);
        const Entry *order = (const Entry *)orders;
        for (ptrdiff_t board = 0; board < boards; board++, order += ORDER_SIZE)
            wants_met ? weigh_one(order, weights, true, room, out, NULL, 1)
                      : weigh_one(order, weights, false, room, out, NULL, 1);
        for (int at = 0; divisor != 1 && at < MAX_COMBOS; at++)
            out[at] /= divisor;
    }
    return -1;
}
