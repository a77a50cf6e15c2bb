/* Dealing out a request at random. In Python: python/sampling.py. */
#include "equity.h"

/* SplitMix64, by Steele, Lea and Flood. */
INLINE uint64_t next_random(uint64_t *state) {
    uint64_t bits = *state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

INLINE uint64_t draw_hand(const Range *range, const double *sums, uint64_t *state) {
    if (range->count == 1)
        return range->hands[0];
    double point = (double)(next_random(state) >> 11) * 0x1p-53 * sums[range->count - 1];
    Py_ssize_t first = 0;
    for (Py_ssize_t left = range->count; left > 1; left -= left / 2)
        first += (sums[first + left / 2 - 1] <= point) * (left / 2);
    return range->hands[first];
}

/* Any clash starts the whole deal again: redrawing one hand would favour those before it. */
static bool deal_at_random(const Request *request, const double *sums, uint64_t *state,
                           Fold *cards) {
    uint64_t deck = request->deck;
    for (int who = 0; who < request->count; who++) {
        const Player *player = &request->players[who];
        uint64_t hand = player->range.count ? draw_hand(&player->range, sums, state) : 0;
        if (hand & ~deck)
            return false;
        sums += player->range.count;
        deck ^= hand;
        cards[who].mask = hand | player->known;
    }
    cards[request->count].mask = request->board;
    for (int who = 0; who <= request->count; who++) {
        int missing = who < request->count ? request->players[who].missing : request->to_come;
        while (missing && deck) {
            uint64_t card = deck & UINT64_C(1) << (next_random(state) >> 58);
            deck ^= card;
            cards[who].mask |= card;
            missing -= card != 0;
        }
        cards[who] = fold_mask(request->game, cards[who].mask);
    }
    return true;
}

PyObject *sample_deals(PyObject *self, PyObject *arguments) {
    const Game *game = game_of(self);
    PyObject *source;
    unsigned long long seed;
    long long samples, attempts, attempt = 0;
    Request request;
    if (!game || !PyArg_ParseTuple(arguments, "OKLL", &source, &seed, &samples, &attempts) ||
        !view_request(game, source, &request))
        return NULL;
    Py_ssize_t hands = 0;
    for (int who = 0; who < request.count; who++)
        hands += request.players[who].range.count;
    double *sums = PyMem_New(double, hands), *next = sums; /* each range's running weight */
    Counts counts = {0};
    Totals totals = {0};
    if (sums) {
        for (int who = 0; who < request.count; who++)
            for (Py_ssize_t i = 0; i < request.players[who].range.count; i++, next++)
                *next = (i ? next[-1] : 0) + request.players[who].range.weights[i];
        Fold cards[MAX_PLAYERS + 1];
        uint64_t state = seed;
        PyThreadState *thread = PyEval_SaveThread();
        for (; counts.deals < samples && attempt < attempts; attempt++)
            if (deal_at_random(&request, sums, &state, cards))
                settle_cards(&request, cards, cards[request.count], &counts);
        PyEval_RestoreThread(thread);
        add_counts(&request, &counts, 1, &totals);
    }
    PyMem_Free(sums);
    release_views(&request.views);
    return sums ? Py_BuildValue("NL", totals_to_python(&request, &totals), attempt)
                : PyErr_NoMemory();
}
