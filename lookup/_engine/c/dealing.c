/* Dealing out a spot: in every way, or at random. Twin: python/dealing.py. */
#include "pots.h"

typedef struct {
    const Spot *spot;
    Fold seats[MOST_PLAYERS + 1];
    Counts counts;
    Totals totals;
} Dealer;

INLINE Fold with_card(const Game *game, Fold cards, uint64_t card) {
    return (Fold){cards.mask | card, cards.product * lowest_prime(game, card)};
}

static void start_seat(Dealer *dealer, int seat, uint64_t used);

static void complete_seat(Dealer *dealer, int seat, int missing, uint64_t pool, uint64_t used) {
    if (!missing) {
        start_seat(dealer, seat + 1, used);
        return;
    }
    Fold before = dealer->seats[seat];
    while (pool) {
        uint64_t card = pool & (0 - pool);
        pool ^= card;
        dealer->seats[seat] = with_card(dealer->spot->game, before, card);
        complete_seat(dealer, seat, missing - 1, pool, used | card);
    }
    dealer->seats[seat] = before;
}

static void start_seat(Dealer *dealer, int seat, uint64_t used) {
    const Spot *spot = dealer->spot;
    if (seat > spot->players) {
        settle_cards(spot, dealer->seats, &dealer->counts);
        return;
    }
    uint64_t pool = spot->seats[seat].pool & ~used;
    if (seat < spot->players || !count_board_classes(spot, dealer->seats, pool, &dealer->counts))
        complete_seat(dealer, seat, spot->seats[seat].missing, pool, used);
}

/* Every seat takes its named cards before any is completed from what is left. */
static void choose_hands(Dealer *dealer, int seat, uint64_t used, double weight) {
    const Spot *spot = dealer->spot;
    if (seat > spot->players) {
        dealer->counts = (Counts){0};
        start_seat(dealer, 0, used);
        add_counts(spot, &dealer->counts, weight, &dealer->totals);
        return;
    }
    const Seat *options = &spot->seats[seat];
    for (Py_ssize_t i = 0; i < options->count; i++)
        if (!(options->hands[i] & used)) {
            dealer->seats[seat] = fold_mask(spot->game, options->hands[i]);
            choose_hands(dealer, seat + 1, used | options->hands[i], weight * options->weights[i]);
        }
}

PyObject *enumerate_deals(PyObject *self, PyObject *arguments) {
    PyObject *seats;
    Spot spot;
    if (!PyArg_ParseTuple(arguments, "O", &seats) || !view_spot(self, seats, &spot))
        return NULL;
    Dealer dealer = {.spot = &spot};
    PyThreadState *thread = PyEval_SaveThread();
    choose_hands(&dealer, 0, 0, 1);
    PyEval_RestoreThread(thread);
    release_spot(&spot);
    return totals_to_python(&spot, &dealer.totals);
}

/* SplitMix64, by Steele, Lea and Flood. */
INLINE uint64_t next_random(uint64_t *state) {
    uint64_t bits = *state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

/* Here a seat's weights are running totals. */
INLINE uint64_t draw_hand(const Seat *seat, uint64_t *state) {
    if (seat->count == 1)
        return seat->hands[0];
    double point = (double)(next_random(state) >> 11) * 0x1p-53 * seat->weights[seat->count - 1];
    Py_ssize_t first = 0;
    for (Py_ssize_t left = seat->count; left > 1; left -= left / 2)
        first += (seat->weights[first + left / 2 - 1] <= point) * (left / 2);
    return seat->hands[first];
}

/* Any clash starts the whole deal again: redrawing one seat would favour the seats before it. */
static bool deal_at_random(const Spot *spot, uint64_t *state, Fold *seats) {
    uint64_t used = 0;
    for (int seat = 0; seat <= spot->players; seat++) {
        seats[seat].mask = draw_hand(&spot->seats[seat], state);
        if (seats[seat].mask & used)
            return false;
        used |= seats[seat].mask;
    }
    for (int seat = 0; seat <= spot->players; seat++) {
        uint64_t pool = spot->seats[seat].pool & ~used, cards = seats[seat].mask;
        for (int missing = spot->seats[seat].missing; missing && pool;) {
            uint64_t card = pool & UINT64_C(1) << (next_random(state) >> 58);
            pool ^= card;
            cards |= card;
            missing -= card != 0;
        }
        used |= cards;
        seats[seat] = fold_mask(spot->game, cards);
    }
    return true;
}

PyObject *sample_deals(PyObject *self, PyObject *arguments) {
    PyObject *seats;
    unsigned long long seed;
    long long samples, attempts, attempt = 0;
    Spot spot;
    if (!PyArg_ParseTuple(arguments, "OKLL", &seats, &seed, &samples, &attempts) ||
        !view_spot(self, seats, &spot))
        return NULL;
    Dealer dealer = {.spot = &spot};
    uint64_t state = seed;
    PyThreadState *thread = PyEval_SaveThread();
    for (; dealer.counts.deals < samples && attempt < attempts; attempt++)
        if (deal_at_random(&spot, &state, dealer.seats))
            settle_cards(&spot, dealer.seats, &dealer.counts);
    PyEval_RestoreThread(thread);
    release_spot(&spot);
    add_counts(&spot, &dealer.counts, 1, &dealer.totals);
    return Py_BuildValue("NL", totals_to_python(&spot, &dealer.totals), attempt);
}
