/* Dealing out a request in every way, and adding up the pots of its showdowns. */
#include "equity.h"

void start_counts(Counts *counts, const Game *game, int players, Totals *totals) {
    counts->game = game, counts->totals = totals;
    counts->players = players;
    counts->met_count = 0, counts->weight = 1;
    counts->split = (Totals){0};
    memset(counts->is_met, 0, (size_t)1 << players);
}

INLINE void add_share(Totals *totals, int player, int share, double weight) {
    totals->shares[player] += weight * share;
    totals->wins[player] += weight * (share == POT);
    totals->ties[player] += weight * ((share > 0) & (share < POT));
}

void settle_split(Counts *counts, const Strengths *strengths, int64_t times) {
    const unsigned high = winners_of(strengths->high, counts->players);
    const unsigned low = low_winners(strengths, counts->players);
    const int each[] = {share_for(count_bits(high)) / 2, share_for(count_bits(low)) / 2};
    counts->split.deals += (double)times;
    for (int who = 0; who < counts->players; who++)
        add_share(&counts->split, who, (high >> who & 1) * each[0] + (low >> who & 1) * each[1],
                  (double)times);
}

void finish_counts(Counts *counts) {
    double *split = (double *)&counts->split, *totals = (double *)counts->totals;
    for (size_t i = 0; counts->game->low.strengths && i < sizeof(Totals) / sizeof(double); i++)
        totals[i] += counts->weight * split[i], split[i] = 0;
    while (counts->met_count) {
        unsigned winners = counts->met[--counts->met_count];
        const double weight = counts->weight * (double)counts->by_winners[winners];
        counts->is_met[winners] = false;
        counts->totals->deals += weight;
        for (const int share = share_for(count_bits(winners)); winners; winners &= winners - 1)
            add_share(counts->totals, lowest_bit(winners), share, weight);
    }
}

static void visit_from(const Game *game, CardSet cards, int missing, uint64_t pool, Boards *boards,
                       Visit visit, void *context) {
    Span *span = &boards->span;
    if (!missing) {
        const int times = class_size(cards.mask, boards->symmetries, boards->symmetry_count);
        if (span->left--, times)
            visit(context, cards, times);
    }
    for (int left = missing ? count_bits(pool) : -1; left-- >= missing && span->left;
         pool &= pool - 1)
        if (!span->skip || !skips(span, choose(left, missing - 1)))
            visit_from(game, with_lowest(game, cards, pool), missing - 1, pool & (pool - 1), boards,
                       visit, context);
}

void visit_completions(const Game *game, Draw draw, Boards boards, Visit visit, void *context) {
    visit_from(game, set_of_mask(game, draw.known), draw.missing, draw.pool, &boards, visit,
               context);
}

/* The board is dealt as one more player, the last. */
typedef struct {
    const Request *request;
    bool by_class;
    int random;
    ClassRoom *room;
    Span span;
    int missing[MAX_PLAYERS + 1];
    /* How many deals each hand of a player's range stands for, and each completion of its hand. */
    uint64_t per_hand[MAX_PLAYERS], per_completion[MAX_PLAYERS + 1];
    CardSet cards[MAX_PLAYERS + 1];
    Strengths strengths;
    unsigned changed; /* a bit for each player whose strength is out of date */
    Counts counts;
} Walk;

static void draw(Walk *walk, int who, int missing, uint64_t pool, uint64_t deck);

INLINE void show(Walk *walk, const Game *game, CardSet board, const int players) {
    Strengths *all = &walk->strengths;
    for (int i = 0; i < players; i++)
        if (walk->changed >> i & 1) {
            all->high[i] = rank(game, &game->high, walk->cards[i], board);
            all->low[i] = game->low.strengths ? rank(game, &game->low, walk->cards[i], board) : 0;
        }
    walk->changed = 0;
    settle(&walk->counts, all, players, 1);
}

INLINE void complete(Walk *walk, int who, uint64_t deck) {
    const Request *request = walk->request;
    while (who <= request->count && !walk->missing[who])
        who++;
    if (who <= request->count) {
        draw(walk, who, walk->missing[who], deck, deck);
        return;
    }
    walk->span.left--;
    const CardSet board = walk->cards[request->count];
    if (walk->by_class)
        count_board_classes(walk->cards, board, deck, walk->random, walk->room, &walk->counts);
    else if (request->contenders == 2)
        show(walk, request->game, board, 2);
    else
        show(walk, request->game, board, request->contenders);
}

static void draw(Walk *walk, int who, int missing, uint64_t pool, uint64_t deck) {
    CardSet before = walk->cards[who];
    for (int left = count_bits(pool); left-- >= missing && walk->span.left;) {
        uint64_t card = pool & (0 - pool);
        pool ^= card;
        if (walk->span.skip && skips(&walk->span, saturated_product(choose(left, missing - 1),
                                                                    walk->per_completion[who])))
            continue;
        walk->cards[who] = with_lowest(walk->request->game, before, card);
        walk->changed |= who < walk->request->count ? 1u << who : ~0u;
        if (missing > 1)
            draw(walk, who, missing - 1, pool, deck ^ card);
        else
            complete(walk, who + 1, deck ^ card);
    }
    walk->cards[who] = before;
}

INLINE int next_range(const Request *request, int who) {
    while (who < request->count && !request->players[who].range.count)
        who++;
    return who;
}

/* Every range takes its hand before any other is completed from what is left. The symmetries are
 * those that leave the hands so far as they are. */
static void choose_hands(Walk *walk, int who, uint64_t deck, double weight,
                         const uint8_t *symmetries, int symmetry_count) {
    const Request *request = walk->request;
    const Range range = request->players[who].range;
    const int next = next_range(request, who + 1);
    Span *span = &walk->span;
    symmetry_count *= symmetry_count > 1; /* the identity alone changes nothing */
    for (ptrdiff_t i = 0; i < range.count && span->left; i++) {
        if (span->skip && skips(span, walk->per_hand[who]))
            continue;
        const uint64_t hand = range.hands[i];
        const int alike = hand & ~deck ? 0 : class_size(hand, symmetries, symmetry_count);
        if (!alike) {
            span->left -= SMALLER(span->left, walk->per_hand[who] - span->skip);
            span->skip = 0;
            continue;
        }
        const double own = weight * range.weights[i] * alike;
        walk->cards[who] = set_of_mask(request->game, hand), walk->changed |= 1u << who;
        if (next == request->count) {
            /* Deals of one weight in a row are counted together. */
            if (own != walk->counts.weight)
                finish_counts(&walk->counts), walk->counts.weight = own;
            complete(walk, 0, deck & ~hand);
            continue;
        }
        uint8_t kept[SUITS * MOST_SYMMETRIES];
        int count = 0;
        for (int at = 0; at < symmetry_count; at++)
            if (permuted(hand, symmetries + SUITS * at) == hand)
                memcpy(kept + SUITS * count++, symmetries + SUITS * at, SUITS);
        choose_hands(walk, next, deck & ~hand, own, kept, count);
    }
}

static void number_deals(Walk *walk) {
    const Request *request = walk->request;
    int board = request->count, left = count_bits(request->deck);
    for (int who = 0; who < board; who++) {
        walk->cards[who] = set_of_mask(request->game, request->players[who].known);
        walk->missing[who] = who == walk->random ? 0 : request->players[who].missing;
        left -= request->players[who].range.count ? request->hand_size : walk->missing[who];
    }
    walk->cards[board] = set_of_mask(request->game, request->board);
    walk->missing[board] = walk->by_class ? 0 : request->to_come;
    uint64_t deals = 1;
    for (int who = board; who >= 0; who--) {
        walk->per_completion[who] = deals;
        left += who < board ? walk->missing[who] : 0;
        deals = saturated_product(deals, choose(left, walk->missing[who]));
    }
    for (int who = board - 1; who >= 0; who--) {
        walk->per_hand[who] = deals;
        deals = saturated_product(deals, (uint64_t)LARGER(1, request->players[who].range.count));
    }
}

Status enumerate_deals(const Request *request, bool by_class, int random, Boards deals,
                       Totals *totals) {
    const Game *game = request->game;
    const int shared = count_bits(request->board) + request->to_come;
    const bool omaha = game->choice == TWO_AND_THREE;
    Walk walk; /* not cleared whole, since most of its counts are never touched */
    memset(&walk, 0, offsetof(Walk, counts));
    walk.request = request, walk.span = deals.span;
    walk.by_class = by_class, walk.random = random, walk.changed = ~0u;
    const bool like_holdem = is_like_holdem(game, request->hand_size, shared);
    if (deals.symmetry_count > MOST_SYMMETRIES ||
        (by_class && (shared != BOARD || (!omaha && game->low.strengths))) ||
        (random != NOBODY && (random < 0 || random >= request->contenders || !like_holdem)))
        return BAD_ARGUMENT;
    if (by_class && !(walk.room = allocate(sizeof(ClassRoom))))
        return NO_MEMORY;
    start_counts(&walk.counts, game, request->contenders, totals);
    number_deals(&walk);
    const int first = next_range(request, 0);
    if (first == request->count)
        complete(&walk, 0, request->deck);
    else
        choose_hands(&walk, first, request->deck, 1, deals.symmetries, deals.symmetry_count);
    finish_counts(&walk.counts);
    deallocate(walk.room);
    return DONE;
}
