/* One hand against a vector of weights: who leads now, and who on the river.
 *
 * The hand's standing against an opposing hand is ahead, tied or behind. For each runout, which is
 * a way to complete the board, the opposing weight is split by its standing then and now.
 *
 * In games like hold'em, that needs no pass over the opposing hands. They are summed beforehand by
 * their pair of ranks, which settles their strength apart from a flush. A runout takes away those
 * that hold one of its cards, and then moves the few that make a flush to where they belong. */
#include "levels.h"

/* The worse the hand stands, the higher the number. */
enum { AHEAD, TIED, BEHIND, STANDINGS };

/* What the runouts of the same ranks have in common. Its arrays are by the opponent's ranks. */
typedef struct {
    unsigned strength;    /* The hand's, for which `standing` and `weights` hold; 0 at first. */
    uint16_t plain[TWOS]; /* The opponent's strength without a flush. */
    uint8_t standing[TWOS];
    Weights weights;
} Runout;

typedef struct {
    const Game *game;
    const double *weights;
    CardSet hand;
    CardSet board;
    bool by_class;

    /* The opposing hands that have any weight, as places in a vector. */
    int count;
    uint16_t live[MAX_COMBOS];
    uint16_t by_suit[SUITS][MAX_COMBOS]; /* The same, with those that hold most of a suit first. */
    int suited_count[SUITS][3];          /* How many hold at least 0, 1 and 2 of a suit. */
    uint8_t now[MAX_COMBOS];             /* By place: the standing on the present board. */

    /* Their weight: in all, by their ranks, and by one card and the other's rank. */
    double whole;
    double by_ranks[TWOS][STANDINGS];
    double by_card[FIRST_JOKER][RANKS][STANDINGS];

    uint32_t products[TWOS]; /* Of the primes of each pair of ranks. */
    Runout runouts[TWOS];    /* By the ranks to come; one card counts as its rank twice. */

    /* Sums over the runouts. */
    Weights totals;
    double squares; /* Of the hand's share of the pot. */
    int contested;  /* The runouts that leave the opponent any hand. */
} Potential;

/* Two comparisons are added, since branches on them would be unpredictable. */
INLINE int standing_of(unsigned strength, unsigned opposing) {
    return (opposing >= strength) + (opposing > strength);
}

INLINE unsigned rank_combo(const Game *game, int place, CardSet board) {
    return rank(game, &game->high, set_of_mask(game, all_combos[place].mask), board);
}

static void list_opponents(Potential *state) {
    const Game *game = state->game;
    const unsigned strength = rank(game, &game->high, state->hand, state->board);
    for (int place = 0; place < MAX_COMBOS; place++) {
        const Combo *combo = &all_combos[place];
        const double weight = state->weights[place];
        state->products[combo->ranks] = game->primes[combo->high] * game->primes[combo->low];
        if (weight > 0) {
            const int now = standing_of(strength, rank_combo(game, place, state->board));
            state->now[place] = (uint8_t)now;
            state->live[state->count++] = (uint16_t)place;
            state->whole += weight;
            state->by_ranks[combo->ranks][now] += weight;
            state->by_card[combo->high][combo->low / SUITS][now] += weight;
            state->by_card[combo->low][combo->high / SUITS][now] += weight;
        }
    }
}

static void sort_by_suit(Potential *state, int suit) {
    int count = 0;
    for (int wanted = 2; wanted >= 0; wanted--) {
        /* Each hand is written down, and stays only if it is wanted. That takes no branch. */
        for (int i = 0; i < state->count && count < state->count; i++) {
            const Combo *combo = &all_combos[state->live[i]];
            const int held = (combo->high % SUITS == suit) + (combo->low % SUITS == suit);
            state->by_suit[suit][count] = state->live[i];
            count += held == wanted;
        }
        state->suited_count[suit][wanted] = count;
    }
}

/* Returns the sums for some ranks to come. They are found again only if the hand's own strength
 * has changed since those ranks last came, as it does with a flush. */
static const Runout *runout_for(Potential *state, CardSet board, int to_come, unsigned strength) {
    Runout *runout = &state->runouts[to_come];
    if (!runout->strength) {
        for (int ranks = 0; ranks < TWOS; ranks++) {
            const uint32_t product = board.product * state->products[ranks];
            runout->plain[ranks] = (uint16_t)probe(&state->game->high, product);
        }
    }
    if (runout->strength != strength) {
        Weights sums = {{{0}}};
        for (int ranks = 0; ranks < TWOS; ranks++) {
            const int standing = standing_of(strength, runout->plain[ranks]);
            runout->standing[ranks] = (uint8_t)standing;
            for (int now = 0; now < STANDINGS; now++)
                sums.by[standing][now] += state->by_ranks[ranks][now];
        }
        runout->strength = strength;
        runout->weights = sums;
    }
    return runout;
}

INLINE void take_away_holders(const Potential *state, const Runout *runout, int id, Weights *sums) {
    for (int rank = 0; rank < RANKS; rank++) {
        const int standing = runout->standing[pair_place(id / SUITS, rank)];
        for (int now = 0; now < STANDINGS; now++)
            sums->by[standing][now] -= state->by_card[id][rank][now];
    }
}

INLINE void move_flushes(const Potential *state, const Runout *runout, uint64_t board,
                         unsigned strength, Weights *sums) {
    const int suit = (int)flush_shift(board) / SUIT_BITS;
    const int lacking = BOARD - count_bits(suit_ranks(board, suit));
    if (lacking > 2)
        return;

    const uint64_t new_cards = board ^ state->board.mask;
    for (int i = 0; i < state->suited_count[suit][lacking]; i++) {
        const int place = state->by_suit[suit][i];
        const Combo *combo = &all_combos[place];
        const unsigned flush = state->game->high.flushes[suit_ranks(board | combo->mask, suit)];
        const int plain = runout->standing[combo->ranks];
        const int suited = standing_of(strength, flush);
        if (suited > plain && !(combo->mask & new_cards)) {
            sums->by[plain][state->now[place]] -= state->weights[place];
            sums->by[suited][state->now[place]] += state->weights[place];
        }
    }
}

static Weights weigh_by_class(Potential *state, CardSet board, unsigned strength) {
    const uint64_t new_cards = board.mask ^ state->board.mask;
    const uint64_t second_card = new_cards & (new_cards - 1);
    const int first_id = lowest_id(new_cards);
    const int last_id = second_card ? lowest_id(second_card) : first_id;
    const int to_come = pair_place(first_id / SUITS, last_id / SUITS);
    const Runout *runout = runout_for(state, board, to_come, strength);

    Weights sums = runout->weights;
    take_away_holders(state, runout, first_id, &sums);
    if (second_card) {
        take_away_holders(state, runout, last_id, &sums);
        /* The hand of both cards has been taken away twice. */
        const int place = place_of(new_cards);
        sums.by[runout->standing[to_come]][state->now[place]] += state->weights[place];
    }
    move_flushes(state, runout, board.mask, strength, &sums);
    return sums;
}

static Weights weigh_one_by_one(const Potential *state, CardSet board, unsigned strength) {
    Weights sums = {{{0}}};
    for (int i = 0; i < state->count; i++) {
        const int place = state->live[i];
        if (all_combos[place].mask & board.mask)
            continue;
        const int standing = standing_of(strength, rank_combo(state->game, place, board));
        sums.by[standing][state->now[place]] += state->weights[place];
    }
    return sums;
}

INLINE double on_river(const Weights *sums, int standing) {
    return sums->by[standing][AHEAD] + sums->by[standing][TIED] + sums->by[standing][BEHIND];
}

INLINE double total_of(const Weights *sums) {
    return on_river(sums, AHEAD) + on_river(sums, TIED) + on_river(sums, BEHIND);
}

static void add_runout(void *context, CardSet board, int times) {
    (void)times; /* No symmetries are used, so it is always 1. */
    Potential *state = context;
    const unsigned strength = rank(state->game, &state->game->high, state->hand, board);

    Weights sums = {{{0}}};
    if (state->by_class)
        sums = weigh_by_class(state, board, strength);
    if (!state->by_class || total_of(&sums) <= state->whole * MIN_PRECISE_SHARE)
        sums = weigh_one_by_one(state, board, strength);

    for (int river = 0; river < STANDINGS; river++)
        for (int now = 0; now < STANDINGS; now++)
            state->totals.by[river][now] += sums.by[river][now];

    const double total = total_of(&sums);
    if (total > 0) {
        const double share = (2 * on_river(&sums, AHEAD) + on_river(&sums, TIED)) / (2 * total);
        state->squares += share * share;
        state->contested++;
    }
}

Status weigh_potential(const Game *game, uint64_t hand, uint64_t board, uint64_t deck,
                       const double *weights, Weights *totals, double *mean_square) {
    const int board_size = count_bits(board);
    if (board_size < FLOP || board_size >= BOARD || (deck & (board | ~WHOLE_DECK)))
        return BAD_ARGUMENT;
    Potential *state = allocate(sizeof *state);
    if (!state)
        return NO_MEMORY;

    memset(state, 0, sizeof *state);
    state->game = game;
    state->weights = weights;
    state->hand = set_of_mask(game, hand);
    state->board = set_of_mask(game, board);
    state->by_class = is_like_holdem(game, 2, BOARD);
    list_opponents(state);
    for (int suit = 0; suit < SUITS; suit++)
        sort_by_suit(state, suit);

    visit_completions(game, runouts_of(board, deck), EVERY_BOARD, add_runout, state);
    *totals = state->totals;
    *mean_square = state->squares / state->contested;
    deallocate(state);
    return DONE;
}
