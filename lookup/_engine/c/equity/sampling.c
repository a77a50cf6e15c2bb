/* Dealing out a request at random. In Python: python/sampling.py.
 *
 * Each stage runs over a block of deals, so that no branch waits on a card or a probe. */
#include "equity.h"

#include "../rank/random.h"

enum { BLOCK = 256, INDEX_BITS = 44 };

typedef struct {
    const Request *request;
    uint64_t state;
    Deck deck;
    unsigned deck_size;
    uint8_t places[CARD_IDS]; /* in the deck, by a card's bit */
    int ranges, to_draw, boards;
    const double *sums[MAX_PLAYERS]; /* each range's running weight; NULL if all are equal */
    /* The hands of the ranges, by attempt, and the attempts with no clash. */
    uint64_t hands[MAX_PLAYERS][BLOCK];
    uint16_t good[BLOCK + 1];
    /* Deals that wait to be ranked. The board comes last. */
    int waiting;
    Fold cards[BLOCK][MAX_PLAYERS + 1];
    /* Of the deals that share their ranges' hands: how many so far, and each player's takings. */
    int in_cluster;
    int64_t takings[MAX_PLAYERS], squares[MAX_PLAYERS];
    Counts counts;
} Sampler;

INLINE uint64_t draw_hand(const Range *range, const double *sums, uint64_t *state) {
    uint64_t bits = next_random(state);
    if (!sums)
        return range->hands[(bits >> (64 - INDEX_BITS)) * (uint64_t)range->count >> INDEX_BITS];
    double point = (double)(int64_t)(bits >> 11) / 9007199254740992.0 * sums[range->count - 1];
    Py_ssize_t first = 0;
    for (Py_ssize_t left = range->count; left > 1; left -= left / 2)
        first += (sums[first + left / 2 - 1] <= point) * (left / 2);
    return range->hands[first];
}

/* Any clash drops the whole attempt: redrawing one hand would favour those before it. */
static int attempt_block(Sampler *sampler) {
    const Request *request = sampler->request;
    uint64_t taken[BLOCK + 1], state = sampler->state;
    int count = BLOCK;
    for (int i = 0; i < BLOCK; i++)
        taken[i] = ~request->deck, sampler->good[i] = (uint16_t)i;
    for (int who = 0; who < request->count; who++) {
        const Range range = request->players[who].range;
        const double *sums = sampler->sums[who];
        int kept = 0;
        for (int i = 0; range.count && i < count; i++) {
            uint64_t hand = draw_hand(&range, sums, &state), before = taken[i];
            sampler->hands[who][sampler->good[kept] = sampler->good[i]] = hand;
            taken[kept] = before | hand;
            kept += !(before & hand);
        }
        count = range.count ? kept : count;
    }
    sampler->state = state;
    return count;
}

INLINE void add_to_cluster(Sampler *sampler, const Strengths *strengths, const int players) {
    int shares[MAX_PLAYERS];
    split_pot(strengths, players, sampler->request->game->low.strengths != NULL, shares);
    for (int who = 0; who < players; who++)
        sampler->takings[who] += shares[who];
    if (++sampler->in_cluster < sampler->boards)
        return;
    for (int who = 0; who < players; who++) {
        sampler->squares[who] += sampler->takings[who] * sampler->takings[who];
        sampler->takings[who] = 0;
    }
    sampler->in_cluster = 0;
}

INLINE void settle_waiting(Sampler *sampler, const int players) {
    const Request *request = sampler->request;
    const Game *game = request->game;
    const bool holdem =
        is_like_holdem(game, request->hand_size, count_bits(request->board) + request->to_come);
    const Lookup high = game->high;
    Strengths strengths[BLOCK];
    for (int deal = 0; deal < sampler->waiting; deal++) {
        const Fold *cards = sampler->cards[deal];
        if (holdem)
            rank_on_board(&high, cards, cards[players], players, strengths[deal].high);
        else
            rank_players(game, cards, cards[players], players, &strengths[deal]);
    }
    for (int deal = 0; deal < sampler->waiting; deal++)
        if (holdem)
            count_won_by(&sampler->counts, winners_of(strengths[deal].high, players), 1);
        else
            settle(&sampler->counts, &strengths[deal], 1);
    for (int deal = 0; sampler->boards > 1 && deal < sampler->waiting; deal++)
        add_to_cluster(sampler, &strengths[deal], players);
    sampler->waiting = 0;
}

/* Takes the ranges' hands out of the deck, and gives every player its cards so far. */
INLINE unsigned hand_out(const Sampler *sampler, int attempt, const int players, Deck *deck,
                         Fold *cards) {
    const Game *game = sampler->request->game;
    unsigned size = sampler->deck_size;
    uint8_t places[CARD_IDS];
    memcpy(places, sampler->places, sizeof places);
    *deck = sampler->deck;
    for (int who = 0; who < players; who++) {
        if (!sampler->request->players[who].range.count)
            continue;
        cards[who] = (Fold){sampler->hands[who][attempt], 1};
        for (uint64_t left = cards[who].mask; left; left &= left - 1) {
            unsigned bit = (unsigned)lowest_bit(left), last = deck->ids[--size];
            cards[who].product *= game->rank_primes[bit % SUIT_BITS];
            deck->ids[places[last] = places[bit % SUIT_BITS * SUITS + bit / SUIT_BITS]] =
                (uint8_t)last;
        }
    }
    return size;
}

INLINE void deal_rest(Sampler *sampler, const Fold *known, const int *missing, const Deck *whole,
                      unsigned size, const int players, uint64_t *state) {
    const Game *game = sampler->request->game;
    Fold *cards = sampler->cards[sampler->waiting++];
    Deck deck = *whole;
    uint8_t drawn[CARD_IDS + 2];
    draw_cards(&deck, size, sampler->to_draw, state, drawn);
    const uint8_t *next = drawn;
    UNROLL(7)
    for (int who = 0; who <= players; who++) {
        uint64_t unused = 0;
        cards[who] = joined(known[who], missing[who] == 2 ? fold_ids(game, next, 2, &unused)
                                        : missing[who] == BOARD
                                            ? fold_ids(game, next, BOARD, &unused)
                                            : fold_ids(game, next, missing[who], &unused));
        next += missing[who];
    }
}

INLINE int64_t sample(Sampler *sampler, int64_t clusters, int64_t attempts, const int players) {
    const Request *request = sampler->request;
    Fold known[MAX_PLAYERS + 1];
    int missing[MAX_PLAYERS + 1];
    for (int who = 0; who <= players; who++) {
        known[who] =
            fold_mask(request->game, who < players ? request->players[who].known : request->board);
        sampler->to_draw += missing[who] =
            who < players ? request->players[who].missing : request->to_come;
    }
    int64_t made = 0;
    for (Deck deck = sampler->deck; clusters && made < attempts; made += BLOCK) {
        int good = sampler->ranges ? attempt_block(sampler) : BLOCK;
        uint64_t state = sampler->state;
        for (int i = 0; i < good && clusters; i++) {
            unsigned size = sampler->ranges
                                ? hand_out(sampler, sampler->good[i], players, &deck, known)
                                : sampler->deck_size;
            for (int board = 0; board < sampler->boards; board++) {
                deal_rest(sampler, known, missing, &deck, size, players, &state);
                if (sampler->waiting == BLOCK)
                    settle_waiting(sampler, players);
            }
            if (!--clusters)
                made -= BLOCK - 1 - (sampler->ranges ? sampler->good[i] : i);
        }
        sampler->state = state;
    }
    settle_waiting(sampler, players);
    return made;
}

static bool prepare(Sampler *sampler, double *sums) {
    const Request *request = sampler->request;
    int needed = request->to_come;
    bool sound = !(request->deck & ~request->game->deck);
    sampler->deck_size = deck_of(request->game, request->deck, &sampler->deck);
    for (unsigned place = 0; place < sampler->deck_size; place++)
        sampler->places[sampler->deck.ids[place]] = (uint8_t)place;
    for (int who = 0; who < request->count; who++) {
        const Range *range = &request->players[who].range;
        sampler->ranges += range->count > 0;
        needed += request->hand_size - count_bits(request->players[who].known);
        for (Py_ssize_t i = 0; i < range->count; i++) {
            sums[i] = (i ? sums[i - 1] : 0) + range->weights[i];
            sampler->sums[who] = range->weights[i] != range->weights[0] ? sums : sampler->sums[who];
            sound &= count_bits(range->hands[i]) == request->hand_size;
        }
        sums += range->count;
        sound &= range->count < 1 << (64 - INDEX_BITS);
    }
    start_counts(&sampler->counts, request->game, request->count);
    return insist(sound && needed <= (int)sampler->deck_size && sampler->boards > 0);
}

PyObject *sample_deals(PyObject *self, PyObject *arguments) {
    const Game *game = game_of(self);
    PyObject *source, *result = NULL;
    unsigned long long seed;
    long long clusters, attempts;
    int boards;
    Request request;
    if (!game ||
        !PyArg_ParseTuple(arguments, "OKLiL", &source, &seed, &clusters, &boards, &attempts) ||
        !view_request(game, source, &request))
        return NULL;
    size_t hands = 0;
    for (int who = 0; who < request.count; who++)
        hands += (size_t)request.players[who].range.count;
    Sampler *sampler = PyMem_Calloc(1, sizeof(Sampler) + hands * sizeof(double));
    if (!sampler)
        PyErr_NoMemory();
    else if (sampler->request = &request, sampler->state = seed, sampler->boards = boards,
             prepare(sampler, (double *)(sampler + 1))) {
        PyThreadState *thread = PyEval_SaveThread();
        /* Constant numbers of players let the compiler unroll the usual cases. */
        attempts = request.count == 2   ? sample(sampler, clusters, attempts, 2)
                   : request.count == 3 ? sample(sampler, clusters, attempts, 3)
                   : request.count == 6 ? sample(sampler, clusters, attempts, 6)
                                        : sample(sampler, clusters, attempts, request.count);
        PyEval_RestoreThread(thread);
        Totals totals = {0};
        move_counts(&sampler->counts, 1, &totals);
        for (int who = 0; boards > 1 && who < request.count; who++)
            totals.squares[who] = (double)sampler->squares[who];
        result = Py_BuildValue("NL", totals_to_python(&request, &totals), attempts);
    }
    PyMem_Free(sampler);
    release_views(&request.views);
    return result;
}
