/* Dealing out a request at random. In Python: python/sampling.py.
 *
 * Each stage runs over a block of deals, so that no branch waits on a card or a probe. */
#include "equity.h"

#include "../rank/random.h"

/* Attempts come in blocks, until half a batch of clusters is waiting. */
enum { BLOCK = 64, BATCH = 2 * BLOCK, INDEX_BITS = 44, GROUPS = MAX_PLAYERS + 1 };

/* The arrays run over a batch. A group of cards is a player's hand or, last, the board. */
typedef struct {
    const Request *request;
    uint64_t state;
    Deck whole, whole_places; /* the second gives each id's place in the first */
    unsigned deck_size;
    int ranges, boards, missing[GROUPS];
    bool keeps_hands;
    const double *sums[MAX_PLAYERS]; /* each range's running weight; NULL if all are equal */
    uint64_t known_masks[GROUPS][BATCH], masks[GROUPS][BATCH];
    uint32_t known_products[GROUPS][BATCH], products[GROUPS][BATCH];
    Deck known_decks[BATCH], decks[BATCH];
    Strengths strengths[BATCH];
    int takings[BATCH][MAX_PLAYERS], splits[1 << MAX_PLAYERS][MAX_PLAYERS]; /* by the winners */
    int64_t squares[MAX_PLAYERS];
    Counts counts;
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
    uint64_t hands[MAX_PLAYERS][BLOCK], taken[BLOCK], state = sampler->state;
    unsigned good[BLOCK];
    int count = BLOCK;
    for (unsigned i = 0; i < BLOCK; i++)
        taken[i] = ~request->deck, good[i] = i;
    for (int who = 0; who < request->count; who++) {
        const Range range = request->players[who].range;
        const double *sums = sampler->sums[who];
        if (!range.count)
            continue;
        uint64_t drawn[BLOCK];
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
    for (int who = 0; who < request->count; who++)
        for (int i = 0; request->players[who].range.count && i < count; i++)
            sampler->known_masks[who][waiting + i] = hands[who][good[i]];
    sampler->state = state;
    return count;
}

/* Takes the ranges' hands out of each deck. Returns how many cards are left. */
static unsigned hand_out(Sampler *sampler, int deals) {
    const Request *request = sampler->request;
    const uint8_t *primes = request->game->rank_primes;
    Deck *RESTRICT decks = sampler->known_decks, *RESTRICT places = sampler->decks;
    unsigned size = sampler->deck_size;
    for (int deal = 0; deal < deals; deal++)
        decks[deal] = sampler->whole, places[deal] = sampler->whole_places;
    for (int who = 0; who < request->count; who++) {
        if (!request->players[who].range.count)
            continue;
        uint64_t left[BATCH];
        uint32_t *RESTRICT products = sampler->known_products[who];
        for (int deal = 0; deal < deals; deal++)
            left[deal] = sampler->known_masks[who][deal], products[deal] = 1;
        for (int card = 0; card < request->hand_size; card++) {
            size--;
            for (int deal = 0; deal < deals; deal++) {
                unsigned bit = (unsigned)lowest_bit(left[deal]), rank = bit % SUIT_BITS;
                uint8_t last = decks[deal].ids[size];
                uint8_t place = places[deal].ids[rank * SUITS + bit / SUIT_BITS];
                left[deal] &= left[deal] - 1;
                products[deal] *= primes[rank];
                decks[deal].ids[place] = last;
                places[deal].ids[last] = place;
            }
        }
    }
    return size;
}

/* Card by card, and not deal by deal: a load just after a store to the same deck is slow. */
static unsigned deal_from(Sampler *sampler, int first_group, int deals, unsigned size) {
    const Game *game = sampler->request->game;
    Deck *RESTRICT decks = sampler->decks;
    uint64_t fractions[BATCH], state = sampler->state;
    for (int who = first_group, drawn = 0; who <= sampler->request->count; who++) {
        uint64_t *RESTRICT masks = sampler->masks[who];
        uint32_t *RESTRICT products = sampler->products[who];
        memcpy(masks, sampler->known_masks[who], (size_t)deals * sizeof *masks);
        memcpy(products, sampler->known_products[who], (size_t)deals * sizeof *products);
        for (int card = 0; card < sampler->missing[who]; card++, drawn++, size--) {
            for (int deal = 0; drawn % CARDS_A_WORD == 0 && deal < deals; deal++)
                fractions[deal] = next_random(&state);
            UNROLL(2)
            for (int deal = 0; deal < deals; deal++) {
                uint8_t id = draw_card(&decks[deal], size, &fractions[deal]);
                masks[deal] |= game->bits[id];
                products[deal] *= game->primes[id];
            }
        }
    }
    sampler->state = state;
    return size;
}

INLINE void settle_batch(Sampler *sampler, int deals, const int players, const bool holdem) {
    const Game *game = sampler->request->game;
    const Lookup high = game->high;
    const int board = sampler->request->count;
    for (int deal = 0; deal < deals; deal++) {
        CardSet cards[GROUPS];
        for (int who = 0; who < players; who++)
            cards[who] = (CardSet){sampler->masks[who][deal], sampler->products[who][deal]};
        cards[players] = (CardSet){sampler->masks[board][deal], sampler->products[board][deal]};
        if (holdem)
            rank_on_board(&high, cards, cards[players], players, sampler->strengths[deal].high);
        else
            rank_players(game, cards, cards[players], players, &sampler->strengths[deal]);
    }
    for (int deal = 0; holdem && deal < deals; deal++) {
        unsigned winners = winners_of(sampler->strengths[deal].high, players);
        count_won_by(&sampler->counts, winners, 1);
        for (int who = 0; who < players; who++)
            sampler->takings[deal][who] += sampler->splits[winners][who];
    }
    for (int deal = 0; !holdem && deal < deals; deal++) {
        settle(&sampler->counts, &sampler->strengths[deal], 1);
        int shares[MAX_PLAYERS];
        split_pot(&sampler->strengths[deal], players, game->low.strengths != NULL, shares);
        for (int who = 0; who < players; who++)
            sampler->takings[deal][who] += shares[who];
    }
}

static void play_clusters(Sampler *sampler, int count) {
    const Request *request = sampler->request;
    const int players = request->contenders, shared = count_bits(request->board) + request->to_come;
    const unsigned size = sampler->ranges ? hand_out(sampler, count) : sampler->deck_size;
    unsigned in_hands = 0, to_come = (unsigned)request->to_come, left = 0;
    for (int who = 0; who < request->count; who++)
        in_hands += (unsigned)sampler->missing[who];
    const bool keeps_hands = sampler->keeps_hands;
    for (int board = 0; board < sampler->boards; board++) {
        bool afresh = !board || left < (keeps_hands ? 0 : in_hands) + to_come;
        if (afresh)
            memcpy(sampler->decks, sampler->known_decks, (size_t)count * sizeof(Deck));
        left = deal_from(sampler, keeps_hands && !afresh ? request->count : 0, count,
                         afresh ? size : left);
        /* Constant numbers of players let the compiler unroll the usual cases. */
        if (!is_like_holdem(request->game, request->hand_size, shared))
            settle_batch(sampler, count, players, false);
        else
            players == 2   ? settle_batch(sampler, count, 2, true)
            : players == 3 ? settle_batch(sampler, count, 3, true)
            : players == 6 ? settle_batch(sampler, count, 6, true)
                           : settle_batch(sampler, count, players, true);
    }
    for (int who = 0; sampler->boards > 1 && who < players; who++)
        for (int cluster = 0; cluster < count; cluster++)
            sampler->squares[who] +=
                (int64_t)sampler->takings[cluster][who] * sampler->takings[cluster][who];
    memset(sampler->takings, 0, (size_t)count * sizeof *sampler->takings);
}

/* Returns the attempts that the clusters took, less those for any that were left over. */
static int64_t sample(Sampler *sampler, int64_t clusters, int64_t attempts) {
    int64_t made = 0, found = 0;
    while (found < clusters && made < attempts) {
        int waiting = 0;
        for (; waiting < SMALLER(BLOCK, clusters - found) && made < attempts; made += BLOCK)
            waiting += sampler->ranges ? attempt_block(sampler, waiting) : BLOCK;
        play_clusters(sampler, (int)SMALLER(waiting, clusters - found));
        found += waiting;
    }
    return found > clusters ? made - made * (found - clusters) / found : made;
}

static bool prepare(Sampler *sampler, double *sums) {
    const Request *request = sampler->request;
    int needed = request->to_come;
    bool sound = !(request->deck & ~request->game->deck);
    sampler->deck_size = deck_of(request->game, request->deck, &sampler->whole);
    for (unsigned place = 0; place < sampler->deck_size; place++)
        sampler->whole_places.ids[sampler->whole.ids[place]] = (uint8_t)place;
    for (int who = 0; who <= request->count; who++) {
        const Player board = {{NULL, NULL, 0}, request->board, request->to_come};
        const Player *player = who < request->count ? &request->players[who] : &board;
        CardSet known = set_of_mask(request->game, player->known);
        sampler->missing[who] = player->missing;
        for (int deal = 0; deal < BATCH; deal++) {
            sampler->known_masks[who][deal] = known.mask;
            sampler->known_products[who][deal] = known.product;
        }
    }
    for (int deal = 0; deal < BATCH; deal++)
        sampler->known_decks[deal] = sampler->whole;
    for (int who = 0; who < request->count; who++) {
        const Range *range = &request->players[who].range;
        sampler->ranges += range->count > 0;
        needed += request->hand_size - count_bits(request->players[who].known);
        for (ptrdiff_t i = 0; i < range->count; i++) {
            sums[i] = (i ? sums[i - 1] : 0) + range->weights[i];
            sampler->sums[who] = range->weights[i] != range->weights[0] ? sums : sampler->sums[who];
            sound &= count_bits(range->hands[i]) == request->hand_size;
        }
        sums += range->count;
        sound &= range->count < 1 << (64 - INDEX_BITS);
    }
    for (unsigned winners = 1; winners < 1u << request->count; winners++)
        for (int who = 0; who < request->count; who++)
            sampler->splits[winners][who] = (int)(winners >> who & 1) * share_among(winners);
    start_counts(&sampler->counts, request->game, request->contenders);
    return sound && needed <= (int)sampler->deck_size && 0 < sampler->boards &&
           sampler->boards <= 1 << 12;
}

Status sample_deals(const Request *request, Sampling *how, Totals *totals) {
    size_t hands = 0;
    for (int who = 0; who < request->count; who++)
        hands += (size_t)request->players[who].range.count;
    Sampler *sampler = allocate(sizeof(Sampler) + hands * sizeof(double));
    if (!sampler)
        return NO_MEMORY;
    memset(sampler, 0, sizeof *sampler);
    sampler->request = request, sampler->state = how->seed;
    sampler->boards = how->size, sampler->keeps_hands = how->keeps_hands;
    bool sound = prepare(sampler, (double *)(sampler + 1));
    if (sound) {
        how->attempts = sample(sampler, how->clusters, how->attempts);
        move_counts(&sampler->counts, 1, totals);
        for (int who = 0; how->size > 1 && who < request->count; who++)
            totals->squares[who] = (double)sampler->squares[who];
    }
    deallocate(sampler);
    return sound ? DONE : BAD_ARGUMENT;
}
