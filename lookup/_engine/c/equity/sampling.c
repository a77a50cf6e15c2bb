/* Dealing out a request at random. In Python: python/sampling.py.
 *
 * A cluster is one hand from each range. Finding hands that do not clash may take many attempts,
 * so each cluster is played several times, with the other cards dealt afresh.
 *
 * Up to DEALS_AT_ONCE clusters are played side by side. The dealer has a column for each card of a
 * deal: first those that are not in the deck, then the ranges', then those that it draws. Each
 * stage runs down whole columns, so that no branch waits on a card or a probe. */
#include "equity.h"

enum {
    ATTEMPTS = 64,   /* So many clusters are attempted at a time. */
    INDEX_BITS = 44, /* So many random bits choose among equal hands. */
    DOUBLE_BITS = 53,
};

typedef struct {
    const Request *request;
    const Batch *batch;
    int range_columns;
    int drawn_columns;
    const double *sums[MAX_PLAYERS]; /* Each range's running weight; NULL if all are equal. */
    Block blocks[MAX_PLAYERS];       /* The columns of each player's hand and of the board. */
    Dealer dealer;

    /* These are by player and deal. A strength fits 14 bits, and more processors can compare
     * vectors of signed numbers. */
    int16_t strengths[2][MAX_PLAYERS][DEALS_AT_ONCE]; /* For the high, and then the low. */
    int16_t shares[MAX_PLAYERS][DEALS_AT_ONCE];
    uint32_t takings[MAX_PLAYERS][DEALS_AT_ONCE]; /* The sum of a cluster's shares. */
} Sampler;

INLINE uint64_t draw_evenly(const Range *range, uint64_t *state) {
    const uint64_t fraction = next_random(state) >> (64 - INDEX_BITS);
    return range->hands[(fraction * (uint64_t)range->count) >> INDEX_BITS];
}

INLINE uint64_t draw_by_weight(const Range *range, const double *sums, uint64_t *state) {
    const int64_t bits = (int64_t)(next_random(state) >> (64 - DOUBLE_BITS));
    const double fraction = (double)bits / (double)(INT64_C(1) << DOUBLE_BITS);
    const double point = fraction * sums[range->count - 1];

    /* This binary search multiplies by its test, since a branch would be unpredictable. */
    ptrdiff_t first = 0;
    ptrdiff_t left = range->count;
    while (left > 1) {
        const ptrdiff_t half = left / 2;
        first += (sums[first + half - 1] <= point) * half;
        left -= half;
    }
    return range->hands[first];
}

/* Writes the hands of the attempts that survived into the ranges' columns, from `first_row` on. */
INLINE void store_hands(Sampler *sampler, uint64_t hands[][ATTEMPTS], const unsigned *survivors,
                        int count, int first_row) {
    const Request *request = sampler->request;
    int column = sampler->dealer.gone;
    for (int player = 0; player < request->count; player++) {
        if (!request->players[player].range.count)
            continue;
        for (int card = 0; card < request->hand_size; card++) {
            uint8_t *ids = sampler->dealer.ids[column] + first_row;
            column++;
            for (int i = 0; i < count; i++) {
                uint64_t *hand = &hands[player][survivors[i]];
                ids[i] = (uint8_t)lowest_id(*hand);
                *hand &= *hand - 1;
            }
        }
    }
}

/* Makes ATTEMPTS attempts at a cluster, stores those that succeed, and returns their number. Any
 * clash drops the whole attempt, since redrawing one hand would favour those before it. */
static int attempt_clusters(Sampler *sampler, int first_row) {
    const Request *request = sampler->request;
    uint64_t state = sampler->dealer.state;
    uint64_t hands[MAX_PLAYERS][ATTEMPTS];
    unsigned survivors[ATTEMPTS]; /* The attempts that have had no clash. */
    uint64_t taken[ATTEMPTS];     /* By survivor: the cards that are no longer to be had. */
    int count = ATTEMPTS;
    for (unsigned attempt = 0; attempt < ATTEMPTS; attempt++) {
        survivors[attempt] = attempt;
        taken[attempt] = ~request->deck;
    }

    for (int player = 0; player < request->count; player++) {
        const Range range = request->players[player].range;
        const double *sums = sampler->sums[player];
        if (!range.count)
            continue;

        uint64_t drawn[ATTEMPTS];
        if (sums) {
            for (int i = 0; i < count; i++)
                drawn[i] = draw_by_weight(&range, sums, &state);
        } else {
            for (int i = 0; i < count; i++)
                drawn[i] = draw_evenly(&range, &state);
        }

        /* Each attempt is written down, and stays only if it has no clash. That takes no branch. */
        int kept = 0;
        for (int i = 0; i < count; i++) {
            const unsigned attempt = survivors[i];
            const uint64_t before = taken[i];
            hands[player][attempt] = drawn[i];
            survivors[kept] = attempt;
            taken[kept] = before | drawn[i];
            kept += !(before & drawn[i]);
        }
        count = kept;
    }

    store_hands(sampler, hands, survivors, count, first_row);
    sampler->dealer.state = state;
    return count;
}

/* Where nobody has a low, the winners of the high take that half too: they get a low of 1. */
INLINE void give_missing_lows(Sampler *sampler, int16_t *best, int deals) {
    const int players = sampler->request->contenders;
    for (int player = 0; player < players; player++) {
        for (int deal = 0; deal < deals; deal++) {
            const bool won_high = sampler->shares[player][deal] > 0;
            sampler->strengths[1][player][deal] |= best[deal] ? 0 : won_high;
        }
    }
    for (int deal = 0; deal < deals; deal++)
        best[deal] = LARGER(best[deal], 1);
}

/* Sets each player's share for the high, or adds its share for the low. */
static void share_pots(Sampler *sampler, bool low, bool is_halved, int deals) {
    const int players = sampler->request->contenders;
    int16_t (*strengths)[DEALS_AT_ONCE] = sampler->strengths[low];

    int16_t best[DEALS_AT_ONCE] = {0};
    for (int player = 0; player < players; player++)
        for (int deal = 0; deal < deals; deal++)
            best[deal] = LARGER(best[deal], strengths[player][deal]);
    if (low)
        give_missing_lows(sampler, best, deals);

    int16_t winners[DEALS_AT_ONCE] = {0};
    for (int player = 0; player < players; player++)
        for (int deal = 0; deal < deals; deal++)
            winners[deal] += strengths[player][deal] == best[deal];

    int16_t prizes[DEALS_AT_ONCE];
    const int halvings = is_halved ? 1 : 0;
    for (int deal = 0; deal < deals; deal++)
        prizes[deal] = (int16_t)(share_for(winners[deal]) >> halvings);

    for (int player = 0; player < players; player++) {
        for (int deal = 0; deal < deals; deal++) {
            /* A mask of all bits or none lets the compiler vectorise the loop. */
            const int if_winner = -(strengths[player][deal] == best[deal]);
            const int so_far = low ? sampler->shares[player][deal] : 0;
            sampler->shares[player][deal] = (int16_t)(so_far + (prizes[deal] & if_winner));
        }
    }
}

/* Deals the rest of the cards once for each cluster, and finds each player's shares. */
INLINE void play_deals(Sampler *sampler, int deals) {
    const Batch *batch = sampler->batch;
    const int halves = batch->game->low.strengths ? 2 : 1;
    batch->kernel.deal_columns(&sampler->dealer, sampler->range_columns, sampler->drawn_columns,
                               deals);
    for (int half = 0; half < halves; half++) {
        const bool low = half == 1;
        for (int player = 0; player < sampler->request->contenders; player++) {
            Block *block = &sampler->blocks[player];
            block->rows = deals;
            rank_block(batch, low, block, (uint16_t *)sampler->strengths[half][player]);
        }
        share_pots(sampler, low, halves == 2, deals);
    }
}

INLINE void add_shares(Sampler *sampler, int player, int deals, Totals *totals) {
    int16_t wins = 0;
    int16_t losses = 0;
    for (int deal = 0; deal < deals; deal++) {
        const int16_t share = sampler->shares[player][deal];
        wins += share == POT;
        losses += share == 0;
        sampler->takings[player][deal] += (uint16_t)share;
    }
    totals->wins[player] += wins;
    totals->ties[player] += deals - wins - losses;
}

/* The deals of a cluster are not independent, so it is their sum that is squared. */
INLINE void add_takings(const Sampler *sampler, int player, int clusters, Totals *totals) {
    uint64_t sum = 0;
    uint64_t squares = 0;
    for (int cluster = 0; cluster < clusters; cluster++) {
        const uint32_t takings = sampler->takings[player][cluster];
        sum += takings;
        squares += (uint64_t)takings * takings;
    }
    totals->shares[player] += (double)sum;
    totals->squares[player] += (double)squares;
}

static void play_clusters(Sampler *sampler, int cluster_size, int clusters, Totals *totals) {
    const int players = sampler->request->contenders;
    memset(sampler->takings, 0, (size_t)players * sizeof *sampler->takings);
    for (int round = 0; round < cluster_size; round++) {
        play_deals(sampler, clusters);
        for (int player = 0; player < players; player++)
            add_shares(sampler, player, clusters, totals);
        totals->deals += clusters;
    }
    for (int player = 0; player < players; player++)
        add_takings(sampler, player, clusters, totals);
}

/* Fills `sums` with each range's running weights. Returns false if a range cannot be sampled. */
static bool sum_weights(Sampler *sampler, double *sums) {
    const Request *request = sampler->request;
    for (int player = 0; player < request->count; player++) {
        const Range range = request->players[player].range;
        if (range.count >= 1 << (64 - INDEX_BITS))
            return false;

        double sum = 0;
        bool are_equal = true;
        for (ptrdiff_t i = 0; i < range.count; i++) {
            if (count_bits(range.hands[i]) != request->hand_size)
                return false;
            sum += range.weights[i];
            sums[i] = sum;
            are_equal &= range.weights[i] == range.weights[0];
        }
        sampler->sums[player] = are_equal ? NULL : sums;
        sums += range.count;
    }
    return true;
}

/* Points `cards` at the columns of some known cards, and then at the next `missing` columns. */
static void point_at_columns(const Dealer *dealer, uint64_t known, int missing, int first_column,
                             const uint8_t **cards) {
    for (; known; known &= known - 1)
        *cards++ = dealer->ids[dealer->column_of[lowest_id(known)] % CARD_IDS];
    for (int i = 0; i < missing; i++)
        *cards++ = dealer->ids[(first_column + i) % CARD_IDS];
}

/* Gives each card of a deal its column. Returns false if the deck has too few cards. */
static bool lay_out_columns(Sampler *sampler) {
    const Request *request = sampler->request;
    const Dealer *dealer = &sampler->dealer;
    const int hand_size = request->hand_size;
    const int board_size = count_bits(request->board) + request->to_come;

    sampler->range_columns = 0;
    sampler->drawn_columns = request->to_come;
    for (int player = 0; player < request->count; player++) {
        if (request->players[player].range.count)
            sampler->range_columns += hand_size;
        sampler->drawn_columns += request->players[player].missing;
    }

    int next_of_ranges = dealer->gone;
    int next_drawn = next_of_ranges + sampler->range_columns;
    const int end = next_drawn + sampler->drawn_columns;
    const int first_of_board = end - request->to_come;
    for (int seat = 0; seat < request->count; seat++) {
        const Player *player = &request->players[seat];
        const int missing = hand_size - count_bits(player->known);
        int *next = player->range.count ? &next_of_ranges : &next_drawn;

        Block *block = &sampler->blocks[seat];
        *block = (Block){.step = 1, .held = hand_size, .shared = board_size};
        point_at_columns(dealer, player->known, missing, *next, block->cards);
        point_at_columns(dealer, request->board, request->to_come, first_of_board,
                         block->cards + hand_size);
        *next += missing;
    }
    return end <= dealer->size;
}

/* Plays clusters until there are enough, or no attempts are left. Returns the attempts made. */
static int64_t play_sample(Sampler *sampler, const Sampling *plan, Totals *totals) {
    const bool has_ranges = sampler->range_columns > 0;
    /* The last attempts may find more clusters than are wanted, and those need room. */
    const int most_at_once = has_ranges ? DEALS_AT_ONCE - ATTEMPTS : DEALS_AT_ONCE;

    int64_t attempts = 0;
    int64_t played = 0;
    while (played < plan->clusters && attempts < plan->attempts) {
        const int wanted = (int)SMALLER(most_at_once, plan->clusters - played);
        int ready = has_ranges ? 0 : wanted;
        while (ready < wanted && attempts < plan->attempts) {
            ready += attempt_clusters(sampler, ready);
            attempts += ATTEMPTS;
        }

        const int clusters = SMALLER(ready, wanted);
        play_clusters(sampler, plan->size, clusters, totals);
        played += clusters;
    }
    return attempts;
}

Status sample_deals(const Request *request, const Batch *batch, Sampling *plan, Totals *totals) {
    size_t hands = 0;
    for (int player = 0; player < request->count; player++)
        hands += (size_t)request->players[player].range.count;

    /* The running weights of the ranges lie just behind the sampler. */
    Sampler *sampler = allocate(sizeof(Sampler) + hands * sizeof(double));
    if (!sampler)
        return NO_MEMORY;
    double *sums = (double *)(sampler + 1);
    sampler->request = request;
    sampler->batch = batch;
    start_dealer(&sampler->dealer, request->game, request->deck, plan->seed);

    const bool is_sound = sum_weights(sampler, sums) && lay_out_columns(sampler);
    if (is_sound)
        plan->attempts = play_sample(sampler, plan, totals);
    deallocate(sampler);
    return is_sound ? DONE : BAD_ARGUMENT;
}
