/* Paying the winners of many deals, whose hands are ranked. In Python: lookup/_pots.py.
 *
 * Who wins is random, and a processor would often guess a branch on it wrongly. So these loops
 * choose by masks and indexes, and join their conditions with `&` and `|`. */
#include "../equity/equity.h"
#include "showdowns.h"

/* Deals with no bets, whose pot is worth 1. */

/* Divides an amount among the best hands. With `adds`, it adds to what `out` holds already. */
INLINE void share_among_best(const uint16_t *strengths, const int players, double amount,
                             const bool adds, double *RESTRICT out) {
    unsigned best = 0;
    for (int player = 0; player < players; player++)
        best = larger(best, strengths[player]);

    unsigned winners = 0;
    for (int player = 0; player < players; player++)
        winners += strengths[player] == best;

    const double by_winning[] = {0, amount / (double)winners};
    for (int player = 0; player < players; player++) {
        const double share = by_winning[strengths[player] == best];
        out[player] = adds ? out[player] + share : share;
    }
}

INLINE void share_halves(const uint16_t *high, const uint16_t *low, const int players,
                         double *out) {
    unsigned any_low = 0;
    for (int player = 0; player < players; player++)
        any_low |= low[player];

    /* If nobody has a low, the high takes that half too. */
    share_among_best(high, players, 0.5, false, out);
    share_among_best(any_low ? low : high, players, 0.5, true, out);
}

/* Deals with bets. A *layer* is the chips between one bet and the next smaller one. It is
 * contested by the players who bet at least that much. */

/* The best strength so far, and who has it. A strength of 0 never leads. */
typedef struct {
    unsigned best, count;
    uint64_t players; /* It has a bit for each. */
} Leaders;

INLINE void challenge(Leaders *leaders, unsigned strength, int player) {
    const uint64_t if_unbeaten = 0 - (uint64_t)(strength <= leaders->best);
    const uint64_t joins = (strength >= leaders->best) & (strength > 0);
    leaders->players = (leaders->players & if_unbeaten) | joins << player;
    leaders->count = (leaders->count & (unsigned)if_unbeaten) + (unsigned)joins;
    leaders->best = larger(leaders->best, strength);
}

INLINE void pay_leaders(const Leaders *leaders, double amount, double *out) {
    uint64_t unpaid = leaders->players;
    if (UNLIKELY(leaders->count > 1)) {
        amount /= leaders->count;
        for (unsigned paid = 1; paid < leaders->count; paid++) {
            out[lowest_bit(unpaid)] += amount;
            unpaid &= unpaid - 1;
        }
    }

    /* With no leader, the amount is 0 or the deal is refused, so the first seat may take it. */
    const uint64_t sentinel = UINT64_C(1) << 63;
    const int last_leader = lowest_bit(unpaid | sentinel) * (unpaid != 0);
    out[last_leader] += amount;
}

/* A deal's bets from the largest down, with who made each. A bet of 0 follows the last. */
typedef struct {
    double amounts[MAX_SEATS + 1];
    int players[MAX_SEATS];
} SortedBets;

/* Each bet is placed by counting those that come before it. Equal bets keep their order. */
INLINE void sort_bets(const uint64_t *bet_bits, const int players, SortedBets *sorted) {
    for (int player = 0; player < players; player++) {
        int place = 0;
        for (int other = 0; other < player; other++)
            place += bet_bits[other] >= bet_bits[player];
        for (int other = player + 1; other < players; other++)
            place += bet_bits[other] > bet_bits[player];

        sorted->players[place] = player;
        sorted->amounts[place] = from_bits(bet_bits[player]);
    }
    sorted->amounts[players] = 0;
}

INLINE bool differ_by_noise(double bet, double smaller_bet) {
    return bet - smaller_bet <= bet * NOISE;
}

/* Makes bets equal if they differ only by rounding, as 0.1 + 0.2 and 0.3 do. */
INLINE void remove_noise(double *amounts, const int players) {
    /* Noise is rare, and removing it makes each bet wait for the next, so it is sought first. */
    bool is_noisy = false;
    for (int place = 0; place + 1 < players; place++) {
        const double bet = amounts[place];
        const double next = amounts[place + 1];
        is_noisy |= (bet > next) & differ_by_noise(bet, next);
    }

    if (UNLIKELY(is_noisy))
        for (int place = players - 2; place >= 0; place--)
            if (differ_by_noise(amounts[place], amounts[place + 1]))
                amounts[place] = amounts[place + 1];
}

/* Pays each layer, from the top down, so that each has one more contender than the last.
 * Says whether a hand of poker can end with these bets. `low` may be NULL. */
INLINE bool pay_layers(const uint16_t *high, const uint16_t *low, const double *bets,
                       const int players, double *RESTRICT out) {
    bool is_possible = true;
    uint64_t bet_bits[MAX_SEATS];
    for (int player = 0; player < players; player++) {
        /* Read as unsigned integers, the bits of good bets sort as the bets do. Those of a negative
         * bet or a NaN come above them all, so one comparison checks the range. */
        bet_bits[player] = bits_of(bets[player]);
        const bool is_in_range = bet_bits[player] <= bits_of(HEAVIEST);
        const bool bet_or_folded = (bet_bits[player] > 0) | (high[player] == 0);
        is_possible &= is_in_range & bet_or_folded;
        out[player] = 0;
    }

    SortedBets sorted;
    sort_bets(bet_bits, players, &sorted);
    remove_noise(sorted.amounts, players);

    Leaders high_leaders = {0};
    Leaders low_leaders = {0};
    for (int place = 0; place < players; place++) {
        const int player = sorted.players[place];
        const double depth = sorted.amounts[place] - sorted.amounts[place + 1];
        const double layer = depth * (place + 1);
        challenge(&high_leaders, high[player], player);
        if (low)
            challenge(&low_leaders, low[player], player);

        if (place == 0) {
            out[player] = layer; /* Nobody called these chips, so they go back. */
            continue;
        }

        is_possible &= (high_leaders.count > 0) | (layer == 0);
        if (low && low_leaders.count) {
            pay_leaders(&high_leaders, layer / 2, out);
            pay_leaders(&low_leaders, layer / 2, out);
        } else {
            pay_leaders(&high_leaders, layer, out);
        }
    }
    return is_possible;
}

INLINE int pay_each_deal(RankedDeals ranked, const int players, const bool has_low) {
    const int seats = ranked.deals * players;
    if (ranked.bets) {
        for (int seat = 0; seat < seats; seat += players) {
            const uint16_t *high = ranked.high + seat;
            const uint16_t *low = has_low ? ranked.low + seat : NULL;
            if (!pay_layers(high, low, ranked.bets + seat, players, ranked.out + seat))
                return seat / players;
        }
    } else if (has_low) {
        for (int seat = 0; seat < seats; seat += players)
            share_halves(ranked.high + seat, ranked.low + seat, players, ranked.out + seat);
    } else {
        for (int seat = 0; seat < seats; seat += players)
            share_among_best(ranked.high + seat, players, 1, false, ranked.out + seat);
    }
    return -1;
}

/* The usual tables each get a copy of the loops, which the compiler unrolls. That saves about a
 * tenth of a showdown's time. */
int pay_deals(RankedDeals ranked) {
    const bool has_low = ranked.low != NULL;
    if (ranked.players == 2 && !has_low)
        return pay_each_deal(ranked, 2, false);
    if (ranked.players == 6 && !has_low)
        return pay_each_deal(ranked, 6, false);
    return pay_each_deal(ranked, ranked.players, has_low);
}
