/* Short loops over the weights of a range. ranges.h says what each does. */
#include "ranges.h"

#include <math.h>
#include <stdlib.h>

static bool is_rising(Range range) {
    for (ptrdiff_t i = 1; i < range.count; i++)
        if (range.hands[i - 1] >= range.hands[i])
            return false;
    return true;
}

/* Compares pointers into one array of hands, for `qsort`. Equal hands keep their order. */
static int compare_hands(const void *one, const void *other) {
    const uint64_t *first = *(const uint64_t *const *)one;
    const uint64_t *second = *(const uint64_t *const *)other;
    if (*first != *second)
        return *first < *second ? -1 : 1;
    return (first > second) - (first < second);
}

/* Every hand is written, and the next covers one that is not kept, so that nothing branches. */
INLINE void keep_if_live(LiveHands *live, uint64_t hand, double weight, uint64_t deck) {
    const bool is_in_deck = !(hand & ~deck);
    live->hands[live->count] = hand;
    live->weights[live->count] = weight;
    live->count += is_in_deck & (weight != 0);
}

INLINE Status keep_after_sorting(Range range, uint64_t deck, LiveHands *live) {
    const uint64_t **order = allocate((size_t)range.count * sizeof *order);
    if (!order)
        return NO_MEMORY;
    for (ptrdiff_t i = 0; i < range.count; i++)
        order[i] = range.hands + i;
    qsort(order, (size_t)range.count, sizeof *order, compare_hands);

    for (ptrdiff_t i = 0; i < range.count; i++) {
        const uint64_t hand = *order[i];
        const bool comes_again = i + 1 < range.count && *order[i + 1] == hand;
        if (!comes_again)
            keep_if_live(live, hand, range.weights[order[i] - range.hands], deck);
    }
    deallocate(order);
    return DONE;
}

Status keep_live_hands(Range range, uint64_t deck, LiveHands *result) {
    LiveHands live = {.hands = result->hands, .weights = result->weights, .lightest = HUGE_VAL};
    if (is_rising(range)) {
        for (ptrdiff_t i = 0; i < range.count; i++)
            keep_if_live(&live, range.hands[i], range.weights[i], deck);
    } else if (keep_after_sorting(range, deck, &live) != DONE) {
        return NO_MEMORY;
    }

    for (ptrdiff_t i = 0; i < live.count; i++) {
        live.lightest = SMALLER(live.weights[i], live.lightest);
        live.heaviest = LARGER(live.weights[i], live.heaviest);
    }
    *result = live;
    return DONE;
}

double clear_dead_weights(double *vector, uint64_t deck) {
    /* Weights are compared by their bits, in which any bad one is at least as high as infinity. */
    uint64_t highest = 0;
    uint64_t highest_live = 0;
    for (int hand = 0; hand < MAX_COMBOS; hand++) {
        const uint64_t bits = bits_of(vector[hand]);
        const bool is_live = !(all_combos[hand].mask & ~deck);
        const uint64_t live_bits = bits & (0 - (uint64_t)is_live);

        highest = LARGER(bits, highest);
        highest_live = LARGER(live_bits, highest_live);
        vector[hand] = from_bits(live_bits);
    }
    return highest < bits_of(HUGE_VAL) ? from_bits(highest_live) : -1;
}

/* Rounding in the sums can leave a share just outside its bounds. */
INLINE double between_0_and_1(double share) {
    if (share < 0)
        return 0;
    return share > 1 ? 1 : share;
}

void sums_to_shares(double *met, double *won, double boards) {
    for (int hand = 0; hand < MAX_COMBOS; hand++) {
        /* A sweep counts 2 for a win, and 1 for a tie. */
        const double share = won[hand] / (2 * met[hand]);
        won[hand] = met[hand] > 0 ? between_0_and_1(share) : NAN;
    }

    if (boards != 1)
        for (int hand = 0; hand < MAX_COMBOS; hand++)
            met[hand] /= boards;
}

/* A sum that also gathers what rounding loses, so that it agrees with Python's `fsum`. */
typedef struct {
    double rounded, lost;
} ExactSum;

/* This is Knuth's two-sum. */
INLINE void add_exactly(ExactSum *sum, double term) {
    const double total = sum->rounded + term;
    const double from_term = total - sum->rounded;
    const double from_sum = total - from_term;
    sum->lost += (sum->rounded - from_sum) + (term - from_term);
    sum->rounded = total;
}

double weighted_mean_share(const double *shares, const double *weights, const double *met,
                           ptrdiff_t count) {
    double heaviest = 0;
    double most_met = 0;
    for (ptrdiff_t hand = 0; hand < count; hand++) {
        if (met[hand] != 0) {
            heaviest = LARGER(weights[hand], heaviest);
            most_met = LARGER(met[hand], most_met);
        }
    }
    if (heaviest == 0)
        return NAN;

    ExactSum dealt = {0};
    ExactSum won = {0};
    for (ptrdiff_t hand = 0; hand < count; hand++) {
        if (met[hand] != 0) {
            /* Each factor is scaled to at most 1, so that the product cannot overflow. */
            const double frequency = weights[hand] / heaviest * (met[hand] / most_met);
            add_exactly(&dealt, frequency);
            add_exactly(&won, frequency * shares[hand]);
        }
    }
    if (dealt.rounded == 0)
        return NAN;
    return (won.rounded + won.lost) / (dealt.rounded + dealt.lost);
}
