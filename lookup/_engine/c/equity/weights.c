/* Loops over the weights of a range. In Python: python/ranges.py and python/vectors.py. */
#include "levels.h"

#include <math.h>

/* A stable merge sort of places, with no branch on the hands. Gives the array that ends sorted. */
static const uint64_t *in_order(const uint64_t *hands, ptrdiff_t count, uint64_t *from) {
    uint64_t *to = from + count, *spent;
    for (ptrdiff_t i = 0; i < count; i++)
        from[i] = (uint64_t)i;
    for (ptrdiff_t run = 1; run < count; run *= 2, spent = from, from = to, to = spent)
        for (ptrdiff_t at = 0; at < count;) {
            const ptrdiff_t middle = SMALLER(at + run, count), end = SMALLER(middle + run, count);
            ptrdiff_t a = at, b = middle;
            while (a < middle && b < end) {
                const ptrdiff_t later = hands[from[b]] < hands[from[a]];
                to[at++] = from[a + (b - a) * later];
                a += 1 - later, b += later;
            }
            for (a = a < middle ? a : b; at < end;)
                to[at++] = from[a++];
        }
    return from;
}

ptrdiff_t list_live_hands(Range given, uint64_t deck, uint64_t *hands, double *weights,
                          uint64_t *spare) {
    ptrdiff_t rising = 1, kept = 0;
    while (rising < given.count && given.hands[rising - 1] < given.hands[rising])
        rising++;
    const uint64_t *order = rising < given.count ? in_order(given.hands, given.count, spare) : NULL;
    for (ptrdiff_t i = 0; i < given.count; i++) {
        const uint64_t at = order ? order[i] : (uint64_t)i, hand = given.hands[at];
        const bool comes_again = order && i + 1 < given.count && given.hands[order[i + 1]] == hand;
        hands[kept] = hand, weights[kept] = given.weights[at];
        kept += !(hand & ~deck) & (given.weights[at] != 0) & !comes_again;
    }
    return kept;
}

/* The bits of doubles from 0 up are in the same order as they; any other's are higher. */
double copy_live_weights(const char *weights, uint64_t deck, double *out) {
    uint64_t highest = 0, highest_live = 0, bits;
    for (int at = 0; at < MAX_COMBOS; at++) {
        memcpy(&bits, weights + sizeof bits * (size_t)at, sizeof bits);
        bits = bits << 1 ? bits : 0; /* -0 becomes 0 */
        highest = LARGER(bits, highest);
        bits &= 0 - (uint64_t)!(all_combos[at].mask & ~deck);
        highest_live = LARGER(bits, highest_live);
        memcpy(out + at, &bits, sizeof bits);
    }
    const uint64_t infinity = UINT64_C(0x7FF) << 52;
    double heaviest;
    memcpy(&heaviest, &highest_live, sizeof heaviest);
    return highest < infinity ? heaviest : -1;
}

/* Knuth's exact sum of two doubles. The second item gathers what rounding loses, as `fsum` does. */
INLINE void add_exactly(double sum[2], double term) {
    const double total = sum[0] + term, taken = total - sum[0];
    sum[1] += (sum[0] - (total - taken)) + (term - taken), sum[0] = total;
}

double mean_share(const double *shares, const double *weights, const double *met, ptrdiff_t count) {
    double heaviest = 0, most_met = 0, whole[2] = {0, 0}, taken[2] = {0, 0};
    for (ptrdiff_t at = 0; at < count; at++)
        if (met[at] != 0)
            heaviest = LARGER(weights[at], heaviest), most_met = LARGER(met[at], most_met);
    for (ptrdiff_t at = 0; heaviest > 0 && at < count; at++)
        if (met[at] != 0) {
            const double part = weights[at] / heaviest * (met[at] / most_met);
            add_exactly(whole, part), add_exactly(taken, part * shares[at]);
        }
    return whole[0] != 0 ? (taken[0] + taken[1]) / (whole[0] + whole[1]) : NAN;
}
