/* Loops over the weights of a range; and hands that are sorted once, to be weighed many times. */
#include "equity.h"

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

/* One word of an order. A load of a byte is cheaper than a shift and a mask. */
typedef struct {
    uint16_t place; /* in a vector; its top bit is set on the last of some hands that tie */
    uint8_t high, low;
} Entry;
enum { LAST = 1 << 15 };
#define TIES(entry) ((entry).place < LAST)
#define PLACE(entry) ((entry).place % LAST)

enum { STRIDE = 509 };

static void sort_by_byte(const uint32_t *from, int count, int shift, uint32_t *RESTRICT to) {
    int starts[257] = {0};
    for (int i = 0; i < count; i++)
        starts[(from[i] >> shift & 0xFF) + 1]++;
    for (int byte = 0; byte < 256; byte++)
        starts[byte + 1] += starts[byte];
    for (int i = 0; i < count; i++)
        to[starts[from[i] >> shift & 0xFF]++] = from[i];
}

void sort_on_boards(const Game *game, const uint64_t *boards, ptrdiff_t count, uint32_t *orders) {
    for (; count--; boards++, orders += ORDER_SIZE) {
        const CardSet board = set_of_mask(game, *boards);
        const bool is_whole = count_bits(*boards) == BOARD;
        uint32_t keys[MAX_COMBOS], spare[MAX_COMBOS]; /* a strength above a place */
        int live = 0;
        /* Neighbours share a card, and their sums would wait on each other; so it takes strides. */
        for (uint32_t step = 0; step < MAX_COMBOS; step++) {
            const uint32_t at = step * STRIDE % MAX_COMBOS;
            const Combo *combo = &all_combos[at];
            const CardSet hand = {combo->mask, game->primes[combo->a] * game->primes[combo->b]};
            if (!(hand.mask & (board.mask | ~game->deck)))
                keys[live++] = (is_whole ? rank(game, &game->high, hand, board) << 16 : 0) | at;
        }
        sort_by_byte(keys, live, 16, spare);
        sort_by_byte(spare, live, 24, keys);
        ((Entry *)orders)->place = (uint16_t)live;
        for (int i = 0; i < live; i++) {
            const uint16_t at = (uint16_t)keys[i];
            const uint8_t a = all_combos[at].a, b = all_combos[at].b;
            const bool ties = i + 1 < live && keys[i] >> 16 == keys[i + 1] >> 16;
            ((Entry *)orders)[1 + i] = (Entry){ties ? at : at | LAST, LARGER(a, b), SMALLER(a, b)};
        }
    }
}

/* For a hand that blocks nearly all the weight. `weighted` lists the entries that have any. */
static double add_afresh(const Entry *hands, int own, const int *weighted, int count,
                         const double *weights, bool wants_met) {
    int first = own, last = own;
    while (!wants_met && first && TIES(hands[first - 1]))
        first--;
    while (!wants_met && TIES(hands[last]))
        last++;
    double sum = 0;
    for (int i = 0; i < count; i++) {
        const int at = weighted[i];
        const int sign = wants_met ? 1 : (at < first) - (at > last);
        if (!(all_combos[PLACE(hands[at])].mask & all_combos[PLACE(hands[own])].mask))
            sum += sign * weights[PLACE(hands[at])];
    }
    return sum;
}

INLINE void weigh_one(const Entry *order, const double *RESTRICT weights, const bool wants_met,
                      double *RESTRICT passed, double *RESTRICT own, double *RESTRICT out) {
    const Entry *hands = order + 1;
    const ptrdiff_t count = order->place;
    double all = 0, by_card[CARD_IDS] = {0};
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
        const double beside = BESIDE(hands[i]), met = beside + own[i];
        double value = wants_met ? met : passed[i] - beside;
        if (UNLIKELY(met <= doubtful)) {
            if (listed < 0)
                for (int at = listed = 0; at < count; at++)
                    if (own[at] > 0)
                        weighted[listed++] = at;
            value = add_afresh(hands, i, weighted, listed, weights, wants_met);
        }
        out[PLACE(hands[i])] += value;
    }
}

ptrdiff_t weigh_sorted(const uint32_t *orders, ptrdiff_t boards, const double *weights,
                       ptrdiff_t rows, bool wants_met, double divisor, double (*room)[MAX_COMBOS],
                       double *out) {
    for (ptrdiff_t row = 0; row < rows; row++, weights += MAX_COMBOS, out += MAX_COMBOS) {
        /* As bits, so that the compiler vectorises it: a sign, or more than the heaviest. */
        const double heaviest = HEAVIEST;
        uint64_t most, bits, doubts = 0;
        memcpy(&most, &heaviest, sizeof most);
        for (int at = 0; at < MAX_COMBOS; at++)
            memcpy(&bits, weights + at, sizeof bits), doubts |= bits | (most - bits);
        for (int at = 0; doubts >> 63 && at < MAX_COMBOS; at++)
            if (!(0 <= weights[at] && weights[at] <= HEAVIEST))
                return row;
        memset(out, 0, MAX_COMBOS * sizeof *out);
        const Entry *order = (const Entry *)orders;
        for (ptrdiff_t board = 0; board < boards; board++, order += ORDER_SIZE)
            wants_met ? weigh_one(order, weights, true, room[0], room[1], out)
                      : weigh_one(order, weights, false, room[0], room[1], out);
        for (int at = 0; divisor != 1 && at < MAX_COMBOS; at++)
            out[at] /= divisor;
    }
    return -1;
}
