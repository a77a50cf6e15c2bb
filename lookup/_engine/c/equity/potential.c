/* One hand against a vector of weights: who leads now, and who on the river.
 *
 * Opponents are summed by their pair of ranks, less those that hold a card of the runout. Then
 * the few that make a flush are moved to where they belong. */
#include "equity.h"

enum { AHEAD, TIED, BEHIND, STANDINGS };

/* For one pair of ranks to come. */
typedef struct {
    unsigned own; /* the strength that `standing` and `weights` are for; 0 at first */
    uint16_t plain[TWOS];
    uint8_t standing[TWOS];
    Weights weights;
} Runout;

typedef struct {
    const Game *game;
    const double *weights;
    CardSet hand, board;
    bool by_class;
    int count, suited_count[SUITS][3]; /* of the hands with at least 0, 1 and 2 of a suit */
    uint16_t live[MAX_COMBOS], by_suit[SUITS][MAX_COMBOS];
    uint8_t now[MAX_COMBOS];
    uint32_t products[TWOS];
    double whole, by_ranks[TWOS][STANDINGS], by_card[FIRST_JOKER][RANKS][STANDINGS];
    Runout runouts[TWOS];
    Weights totals;
    double squares;
    int met;
} Potential;

INLINE int standing_of(unsigned own, unsigned other) { return (other >= own) + (other > own); }

INLINE unsigned rank_combo(const Game *game, int at, CardSet board) {
    return rank(game, &game->high, set_of_mask(game, all_combos[at].mask), board);
}

static void list_opponents(Potential *state) {
    const Game *game = state->game;
    unsigned own = rank(game, &game->high, state->hand, state->board);
    for (int at = 0; at < MAX_COMBOS; at++) {
        const Combo *combo = &all_combos[at];
        double weight = state->weights[at];
        state->products[combo->ranks] = game->primes[combo->a] * game->primes[combo->b];
        if (weight > 0) {
            int now = standing_of(own, rank_combo(game, at, state->board));
            state->now[at] = (uint8_t)now;
            state->live[state->count++] = (uint16_t)at;
            state->whole += weight;
            state->by_ranks[combo->ranks][now] += weight;
            state->by_card[combo->a][combo->b / SUITS][now] += weight;
            state->by_card[combo->b][combo->a / SUITS][now] += weight;
        }
    }
    for (int suit = 0; suit < SUITS; suit++)
        for (int held = 2, count = 0; held >= 0; state->suited_count[suit][held--] = count)
            for (int i = 0; i < state->count && count < state->count; i++) {
                const Combo *combo = &all_combos[state->live[i]];
                state->by_suit[suit][count] = state->live[i];
                count += (combo->a % SUITS == suit) + (combo->b % SUITS == suit) == held;
            }
}

static const Runout *runout_for(Potential *state, CardSet board, int place, unsigned own) {
    Runout *runout = &state->runouts[place];
    for (int ranks = 0; !runout->own && ranks < TWOS; ranks++)
        runout->plain[ranks] =
            (uint16_t)probe(&state->game->high, board.product * state->products[ranks]);
    if (runout->own != own) {
        Weights sums = {{{0}}};
        for (int ranks = 0; ranks < TWOS; ranks++) {
            int standing = standing_of(own, runout->plain[ranks]);
            runout->standing[ranks] = (uint8_t)standing;
            for (int now = 0; now < STANDINGS; now++)
                sums.by[standing][now] += state->by_ranks[ranks][now];
        }
        runout->own = own, runout->weights = sums;
    }
    return runout;
}

static Weights weigh_by_class(Potential *state, CardSet board, unsigned own) {
    uint64_t fresh = board.mask ^ state->board.mask, second = fresh & (fresh - 1);
    const int cards[2] = {lowest_id(fresh), lowest_id(second ? second : fresh)};
    const int place = pair_place(cards[0] / SUITS, cards[1] / SUITS);
    const Runout *runout = runout_for(state, board, place, own);
    Weights sums = runout->weights;
    for (int i = 0; i < (second ? 2 : 1); i++)
        for (int rank = 0; rank < RANKS; rank++) {
            double *row = sums.by[runout->standing[pair_place(cards[i] / SUITS, rank)]];
            for (int now = 0; now < STANDINGS; now++)
                row[now] -= state->by_card[cards[i]][rank][now];
        }
    if (second) /* the hand of both cards was taken away twice */
        sums.by[runout->standing[place]][state->now[place_of(fresh)]] +=
            state->weights[place_of(fresh)];

    int suit = (int)flush_shift(board.mask) / SUIT_BITS;
    int lacking = BOARD - count_bits(suit_ranks(board.mask, suit));
    for (int i = 0; lacking <= 2 && i < state->suited_count[suit][lacking]; i++) {
        int at = state->by_suit[suit][i];
        const Combo *combo = &all_combos[at];
        unsigned flush = state->game->high.flushes[suit_ranks(board.mask | combo->mask, suit)];
        int plain = runout->standing[combo->ranks], suited = standing_of(own, flush);
        if (suited > plain && !(combo->mask & fresh)) {
            sums.by[plain][state->now[at]] -= state->weights[at];
            sums.by[suited][state->now[at]] += state->weights[at];
        }
    }
    return sums;
}

static Weights weigh_one_by_one(const Potential *state, CardSet board, unsigned own) {
    Weights sums = {{{0}}};
    for (int i = 0; i < state->count; i++) {
        int at = state->live[i];
        if (!(all_combos[at].mask & board.mask))
            sums.by[standing_of(own, rank_combo(state->game, at, board))][state->now[at]] +=
                state->weights[at];
    }
    return sums;
}

INLINE double ending(const Weights *sums, int standing) {
    return sums->by[standing][AHEAD] + sums->by[standing][TIED] + sums->by[standing][BEHIND];
}

INLINE double total_of(const Weights *sums) {
    return ending(sums, AHEAD) + ending(sums, TIED) + ending(sums, BEHIND);
}

static void add_runout(void *context, CardSet board, int times) {
    (void)times;
    Potential *state = context;
    unsigned own = rank(state->game, &state->game->high, state->hand, board);
    Weights sums = state->by_class ? weigh_by_class(state, board, own) : (Weights){{{0}}};
    if (total_of(&sums) <= state->whole * MIN_PRECISE_SHARE)
        sums = weigh_one_by_one(state, board, own);
    for (int river = 0; river < STANDINGS; river++)
        for (int now = 0; now < STANDINGS; now++)
            state->totals.by[river][now] += sums.by[river][now];
    if (total_of(&sums) > 0) {
        double share = (2 * ending(&sums, AHEAD) + ending(&sums, TIED)) / (2 * total_of(&sums));
        state->squares += share * share;
        state->met++;
    }
}

Status weigh_potential(const Game *game, uint64_t hand, uint64_t board, uint64_t deck,
                       const double *weights, Weights *totals, double *mean_square) {
    if (count_bits(board) < 3 || count_bits(board) >= BOARD || deck & (board | ~WHOLE_DECK))
        return BAD_ARGUMENT;
    Potential *state = allocate(sizeof *state);
    if (!state)
        return NO_MEMORY;
    memset(state, 0, sizeof *state);
    state->game = game, state->weights = weights;
    state->hand = set_of_mask(game, hand), state->board = set_of_mask(game, board);
    state->by_class = is_like_holdem(game, 2, BOARD);
    list_opponents(state);
    visit_completions(game, runouts_of(board, deck), EVERY_BOARD, add_runout, state);
    *totals = state->totals, *mean_square = state->squares / state->met;
    deallocate(state);
    return DONE;
}
