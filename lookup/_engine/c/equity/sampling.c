/* Dealing out a request at random. In Python: python/sampling.py.
 *
 * Each stage runs over a column of deals, so that no branch waits on a card or a probe. */
#include "equity.h"

enum { ATTEMPTS = 64, INDEX_BITS = 44 };

typedef struct {
    const Request *request;
    const Batch *batch;
    int given, drawn;                /* the columns of the ranges' cards, and of the rest */
    const double *sums[MAX_PLAYERS]; /* each range's running weight; NULL if all are equal */
    Block blocks[MAX_PLAYERS];
    Dealer dealer;
    /* By player and deal. A strength fits 14 bits, and more processors compare signed ones. */
    int16_t strengths[2][MAX_PLAYERS][DEALS_AT_ONCE], shares[MAX_PLAYERS][DEALS_AT_ONCE];
    uint32_t takings[MAX_PLAYERS][DEALS_AT_ONCE];
} Sampler;

INLINE uint64_t draw_hand(const Range *range, const double *sums, uint64_t *state) {
    uint64_t bits = next_random(state);
    if (!sums)
        return range->hands[(bits >> (64 - INDEX_BITS)) * (uint64_t)range->count >> INDEX_BITS];
    double point = (double)(int64_t)(bits >> 11) / 9007199254740992.0 * sums[range->count - 1];
    ptrdiff_t first = 0;
    for (ptrdiff_t left = range->count; left > 1; left -= left / 2)
        first += (sums[first + left / 2 - 1] <= point) * (left / 2);
    return range->hands[first];
}

/* Any clash drops the whole attempt: redrawing one hand would favour those before it. */
static int attempt_block(Sampler *sampler, int waiting) {
    const Request *request = sampler->request;
    uint64_t hands[MAX_PLAYERS][ATTEMPTS], taken[ATTEMPTS], state = sampler->dealer.state;
    unsigned good[ATTEMPTS];
    int count = ATTEMPTS;
    for (unsigned i = 0; i < ATTEMPTS; i++)
        taken[i] = ~request->deck, good[i] = i;
    for (int who = 0; who < request->count; who++) {
        const Range range = request->players[who].range;
        const double *sums = sampler->sums[who];
        if (!range.count)
            continue;
        uint64_t drawn[ATTEMPTS];
        for (int i = 0; !sums && i < count; i++)
            drawn[i] = draw_hand(&range, NULL, &state);
        for (int i = 0; sums && i < count; i++)
            drawn[i] = draw_hand(&range, sums, &state);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            uint64_t before = taken[i];
            hands[who][good[kept] = good[i]] = drawn[i];
            taken[kept] = before | drawn[i];
            kept += !(before & drawn[i]);
        }
        count = kept;
    }
    uint8_t (*column)[DEALS_AT_ONCE] = sampler->dealer.ids + sampler->dealer.gone;
    for (int who = 0; who < request->count; who++)
        for (int card = 0; request->players[who].range.count && card < request->hand_size;
             card++, column++)
            for (int i = 0; i < count; i++) {
                uint64_t *hand = &hands[who][good[i]];
                (*column)[waiting + i] = (uint8_t)lowest_id(*hand), *hand &= *hand - 1;
            }
    sampler->dealer.state = state;
    return count;
}

/* Adds each player's part of one half of the pot. With no low, the high takes that half too. */
static void share_half(Sampler *sampler, bool low, bool halved, int deals) {
    const int players = sampler->request->contenders;
    int16_t (*strengths)[DEALS_AT_ONCE] = sampler->strengths[low];
    int16_t best[DEALS_AT_ONCE] = {0}, winners[DEALS_AT_ONCE] = {0}, each[DEALS_AT_ONCE];
#define EACH_DEAL                                                                                  \
    for (int who = 0; who < players; who++)                                                        \
        for (int deal = 0; deal < deals; deal++)
    EACH_DEAL best[deal] = LARGER(best[deal], strengths[who][deal]);
    if (low) {
        EACH_DEAL strengths[who][deal] |= best[deal] ? 0 : sampler->shares[who][deal] > 0;
        EACH_DEAL best[deal] = LARGER(best[deal], 1);
    }
    EACH_DEAL winners[deal] += strengths[who][deal] == best[deal];
    for (int deal = 0; deal < deals; deal++)
        each[deal] = (int16_t)(share_for(winners[deal]) >> halved);
    EACH_DEAL sampler->shares[who][deal] =
        (int16_t)((low ? sampler->shares[who][deal] : 0) +
                  (each[deal] & -(strengths[who][deal] == best[deal])));
}

static void play_clusters(Sampler *sampler, int boards, int deals, Totals *totals) {
    const Batch *batch = sampler->batch;
    const int players = sampler->request->contenders, halves = 1 + !!batch->game->low.strengths;
    memset(sampler->takings, 0, (size_t)players * sizeof *sampler->takings);
    for (int board = 0; board < boards; board++) {
        batch->kernel.deal_columns(&sampler->dealer, sampler->given, sampler->drawn, deals);
        for (int low = 0; low < halves; low++) {
            for (int who = 0; who < players; who++) {
                sampler->blocks[who].rows = deals;
                rank_block(batch, low, &sampler->blocks[who], (void *)sampler->strengths[low][who]);
            }
            share_half(sampler, low, halves > 1, deals);
        }
        for (int who = 0; who < players; who++) {
            int16_t wins = 0, losses = 0;
            for (int deal = 0; deal < deals; deal++) {
                const int16_t share = sampler->shares[who][deal];
                wins += share == POT, losses += share == 0,
                    sampler->takings[who][deal] += (uint16_t)share;
            }
            totals->wins[who] += wins, totals->ties[who] += deals - wins - losses;
        }
        totals->deals += deals;
    }
    for (int who = 0; who < players; who++) {
        uint64_t sum = 0, squares = 0;
        for (const uint32_t *taken = sampler->takings[who], *end = taken + deals; taken < end;
             taken++)
            sum += *taken, squares += (uint64_t)*taken * *taken;
        totals->shares[who] += (double)sum, totals->squares[who] += (double)squares;
    }
}

/* Points at the columns of some known cards, and then at those that complete them. */
static const uint8_t **list_columns(Dealer *dealer, uint64_t known, int missing, int *next,
                                    const uint8_t **cards) {
    for (; known; known &= known - 1)
        *cards++ = dealer->ids[dealer->column_of[lowest_id(known)] % CARD_IDS];
    while (missing--)
        *cards++ = dealer->ids[(*next)++ % CARD_IDS];
    return cards;
}

static bool prepare(Sampler *sampler, double *sums) {
    const Request *request = sampler->request;
    Dealer *dealer = &sampler->dealer;
    const int size = request->hand_size, shared = count_bits(request->board) + request->to_come;
    bool sound = true;
    sampler->given = 0, sampler->drawn = request->to_come;
    for (int who = 0; who < request->count; who++) {
        const Range *range = &request->players[who].range;
        sampler->given += range->count ? size : 0, sampler->drawn += request->players[who].missing;
        sampler->sums[who] = NULL;
        for (ptrdiff_t i = 0; i < range->count; i++) {
            sums[i] = (i ? sums[i - 1] : 0) + range->weights[i];
            sampler->sums[who] = range->weights[i] != range->weights[0] ? sums : sampler->sums[who];
            sound &= count_bits(range->hands[i]) == size;
        }
        sums += range->count;
        sound &= range->count < 1 << (64 - INDEX_BITS);
    }
    const int end = dealer->gone + sampler->given + sampler->drawn;
    int given = dealer->gone, drawn = given + sampler->given;
    for (int who = 0; who < request->count; who++) {
        const Player *player = &request->players[who];
        int on_board = end - request->to_come, *next = player->range.count ? &given : &drawn;
        sampler->blocks[who] = (Block){{NULL}, 1, size, shared, 0, 0, 0};
        const uint8_t **rest = list_columns(dealer, player->known, size - count_bits(player->known),
                                            next, sampler->blocks[who].cards);
        list_columns(dealer, request->board, request->to_come, &on_board, rest);
    }
    return sound && end <= dealer->size;
}

Status sample_deals(const Request *request, const Batch *batch, Sampling *how, Totals *totals) {
    size_t hands = 0;
    for (int who = 0; who < request->count; who++)
        hands += (size_t)request->players[who].range.count;
    Sampler *sampler = allocate(sizeof(Sampler) + hands * sizeof(double));
    if (!sampler)
        return NO_MEMORY;
    sampler->request = request, sampler->batch = batch;
    start_dealer(&sampler->dealer, request->game, request->deck, how->seed);
    const bool sound = prepare(sampler, (double *)(sampler + 1));
    int64_t made = 0, found = 0;
    while (sound && found < how->clusters && made < how->attempts) {
        int wanted = (int)SMALLER(DEALS_AT_ONCE - (hands ? ATTEMPTS : 0), how->clusters - found);
        int waiting = hands ? 0 : wanted;
        for (; waiting < wanted && made < how->attempts; made += ATTEMPTS)
            waiting += attempt_block(sampler, waiting);
        play_clusters(sampler, how->size, SMALLER(waiting, wanted), totals);
        found += SMALLER(waiting, wanted);
    }
    how->attempts = made;
    deallocate(sampler);
    return sound ? DONE : BAD_ARGUMENT;
}
