/* Dealing out a request in every way, and adding up the pots of its showdowns. */
#include "equity.h"

void start_counts(Counts *counts, const Game *game, int players) {
    counts->game = game;
    counts->players = players;
    counts->met_count = 0;
    memset(&counts->sums, 0, sizeof counts->sums);
    memset(counts->is_met, 0, (size_t)1 << players);
}

INLINE void add_share(Sums *sums, int player, int64_t share, int64_t times) {
    sums->shares[player] += times * share;
    sums->squares[player] += times * share * share;
    sums->wins[player] += times * (share == POT);
    sums->ties[player] += times * ((share > 0) & (share < POT));
}

void settle_split(Counts *counts, const Strengths *strengths, int64_t times) {
    int shares[MAX_PLAYERS];
    split_pot(strengths, counts->players, true, shares);
    counts->sums.deals += times;
    for (int player = 0; player < counts->players; player++)
        add_share(&counts->sums, player, shares[player], times);
}

const Sums *finish_counts(Counts *counts) {
    while (counts->met_count) {
        unsigned winners = counts->met[--counts->met_count];
        int64_t times = counts->by_winners[winners], share = share_among(winners);
        counts->is_met[winners] = false;
        counts->sums.deals += times;
        for (; winners; winners &= winners - 1)
            add_share(&counts->sums, lowest_bit(winners), share, times);
    }
    return &counts->sums;
}

void move_counts(Counts *counts, double weight, Totals *totals) {
    Sums *sums = &counts->sums;
    finish_counts(counts);
    totals->deals += weight * (double)sums->deals;
    sums->deals = 0;
    for (int player = 0; player < counts->players; player++) {
        totals->shares[player] += weight * (double)sums->shares[player];
        totals->squares[player] += weight * (double)sums->squares[player];
        totals->wins[player] += weight * (double)sums->wins[player];
        totals->ties[player] += weight * (double)sums->ties[player];
        sums->shares[player] = sums->squares[player] = sums->wins[player] = sums->ties[player] = 0;
    }
}

/* The board is dealt as one more player, the last. */
typedef struct {
    const Request *request;
    bool by_class, like_holdem;
    int random;
    WithThree *with_three;
    Span span;
    int missing[MAX_PLAYERS + 1];
    /* How many deals each hand of a player's range stands for, and each completion of its hand. */
    uint64_t per_hand[MAX_PLAYERS], per_completion[MAX_PLAYERS + 1];
    CardSet cards[MAX_PLAYERS + 1];
    double weight;
    Totals *totals;
    Counts counts;
} Dealer;

static void complete(Dealer *dealer, int who, uint64_t deck);

static void draw(Dealer *dealer, int who, int missing, uint64_t pool, uint64_t deck) {
    CardSet before = dealer->cards[who];
    for (int left = count_bits(pool); left-- >= missing && dealer->span.left;) {
        uint64_t card = pool & (0 - pool);
        pool ^= card;
        if (dealer->span.skip &&
            skips(&dealer->span,
                  saturated_product(choose(left, missing - 1), dealer->per_completion[who])))
            continue;
        dealer->cards[who] =
            joined(before, (CardSet){card, lowest_prime(dealer->request->game, card)});
        if (missing > 1)
            draw(dealer, who, missing - 1, pool, deck ^ card);
        else
            complete(dealer, who + 1, deck ^ card);
    }
    dealer->cards[who] = before;
}

static void complete(Dealer *dealer, int who, uint64_t deck) {
    const Request *request = dealer->request;
    while (who <= request->count && !dealer->missing[who])
        who++;
    if (who <= request->count) {
        draw(dealer, who, dealer->missing[who], deck, deck);
        return;
    }
    dealer->span.left--;
    CardSet board = dealer->cards[request->count];
    Strengths strengths;
    if (dealer->by_class) {
        count_board_classes(dealer->cards, board, deck, dealer->random, dealer->with_three,
                            &dealer->counts);
        return;
    }
    if (dealer->like_holdem)
        rank_on_board(&request->game->high, dealer->cards, board, request->contenders,
                      strengths.high);
    else
        rank_players(request->game, dealer->cards, board, request->contenders, &strengths);
    settle(&dealer->counts, &strengths, 1);
}

/* Every range takes its hand before any other is completed from what is left. The symmetries are
 * those that leave the hands so far as they are. */
static void choose_hands(Dealer *dealer, int who, uint64_t deck, double weight,
                         const uint8_t *symmetries, int symmetry_count) {
    const Request *request = dealer->request;
    while (who < request->count && !request->players[who].range.count)
        who++;
    if (who == request->count) {
        /* Deals of one weight in a row are counted together. */
        if (weight != dealer->weight)
            move_counts(&dealer->counts, dealer->weight, dealer->totals);
        dealer->weight = weight;
        complete(dealer, 0, deck);
        return;
    }
    const Range *range = &request->players[who].range;
    Span *span = &dealer->span;
    for (ptrdiff_t i = 0; i < range->count && span->left; i++) {
        if (skips(span, dealer->per_hand[who]))
            continue;
        const uint64_t hand = range->hands[i];
        const int alike = hand & ~deck         ? 0
                          : symmetry_count > 1 ? class_size(hand, symmetries, symmetry_count)
                                               : 1;
        if (!alike) {
            span->left -= SMALLER(span->left, dealer->per_hand[who] - span->skip);
            span->skip = 0;
            continue;
        }
        uint8_t kept[SUITS * MOST_SYMMETRIES];
        int count = 0;
        for (int at = 0; symmetry_count > 1 && at < symmetry_count; at++)
            if (permuted(hand, symmetries + SUITS * at) == hand)
                memcpy(kept + SUITS * count++, symmetries + SUITS * at, SUITS);
        dealer->cards[who] = set_of_mask(request->game, hand);
        choose_hands(dealer, who + 1, deck & ~hand, weight * range->weights[i] * alike, kept,
                     count);
    }
}

static void number_deals(Dealer *dealer) {
    const Request *request = dealer->request;
    int board = request->count, left = count_bits(request->deck);
    for (int who = 0; who < board; who++) {
        dealer->cards[who] = set_of_mask(request->game, request->players[who].known);
        dealer->missing[who] = who == dealer->random ? 0 : request->players[who].missing;
        left -= request->players[who].range.count ? request->hand_size : dealer->missing[who];
    }
    dealer->cards[board] = set_of_mask(request->game, request->board);
    dealer->missing[board] = dealer->by_class ? 0 : request->to_come;
    uint64_t deals = 1;
    for (int who = board; who >= 0; who--) {
        dealer->per_completion[who] = deals;
        left += who < board ? dealer->missing[who] : 0;
        deals = saturated_product(deals, choose(left, dealer->missing[who]));
    }
    for (int who = board - 1; who >= 0; who--) {
        dealer->per_hand[who] = deals;
        deals = saturated_product(deals, (uint64_t)LARGER(1, request->players[who].range.count));
    }
}

Status enumerate_deals(const Request *request, bool by_class, int random, Boards deals,
                       Totals *totals) {
    const Game *game = request->game;
    const int shared = count_bits(request->board) + request->to_come;
    const bool omaha = game->choice == TWO_AND_THREE;
    Dealer dealer; /* not cleared whole, since most of its counts are never touched */
    memset(&dealer, 0, offsetof(Dealer, counts));
    dealer.request = request, dealer.totals = totals, dealer.span = deals.span;
    dealer.by_class = by_class, dealer.random = random;
    dealer.like_holdem = is_like_holdem(game, request->hand_size, shared);
    if (deals.symmetry_count > MOST_SYMMETRIES ||
        (by_class && (shared != BOARD || (!omaha && game->low.strengths))) ||
        (random != NOBODY && (random < 0 || random >= request->contenders || !dealer.like_holdem)))
        return BAD_ARGUMENT;
    if (by_class && omaha &&
        !(dealer.with_three = allocate((size_t)request->count * sizeof(WithThree))))
        return NO_MEMORY;
    start_counts(&dealer.counts, game, request->contenders);
    number_deals(&dealer);
    choose_hands(&dealer, 0, request->deck, 1, deals.symmetries, deals.symmetry_count);
    move_counts(&dealer.counts, dealer.weight, totals);
    deallocate(dealer.with_three);
    return DONE;
}
