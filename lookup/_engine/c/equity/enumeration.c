/* Dealing out cards in every way: the completions of one set of cards, or a whole request.
 *
 * The deals of a request are numbered: first by each range's hand, clashes included; then by the
 * cards that complete each other hand; then by the board. The walk knows how many deals lie behind
 * each choice, so it passes over whole branches to reach the start of its job's span. */
#include "equity.h"

static void visit_from(const Game *game, CardSet cards, int missing, uint64_t pool, Boards *boards,
                       Visit visit, void *context) {
    Span *span = &boards->span;
    if (!missing) {
        span->left--;
        const int times = class_size(cards.mask, boards->symmetries, boards->symmetry_count);
        if (times)
            visit(context, cards, times);
        return;
    }

    /* Each card in turn is the lowest that is taken, and the rest come from those above it. */
    for (int above = count_bits(pool) - 1; above >= missing - 1 && span->left; above--) {
        const uint64_t higher_cards = pool & (pool - 1);
        const bool is_passed = span->skip && pass_over(span, choose(above, missing - 1));
        if (!is_passed) {
            const CardSet more = with_lowest(game, cards, pool);
            visit_from(game, more, missing - 1, higher_cards, boards, visit, context);
        }
        pool = higher_cards;
    }
}

void visit_completions(const Game *game, Draw draw, Boards boards, Visit visit, void *context) {
    const CardSet known = set_of_mask(game, draw.known);
    visit_from(game, known, draw.missing, draw.pool, &boards, visit, context);
}

/* A seat is a player or the board, which is dealt as one more player, the last. */
typedef struct {
    const Request *request;
    bool by_class;
    int random;
    ClassRoom *room;
    Span span;
    int missing[MAX_PLAYERS + 1];             /* By seat: the cards that it takes from the deck. */
    uint64_t per_hand[MAX_PLAYERS];           /* The deals behind each hand of a player's range. */
    uint64_t per_completion[MAX_PLAYERS + 1]; /* The deals behind each way to complete a seat. */
    CardSet cards[MAX_PLAYERS + 1];
    Strengths strengths;
    unsigned changed; /* A bit for each player whose strength is out of date. */
    Counts counts;
} Walk;

#define EVERY_PLAYER (~0u)

static void draw_cards(Walk *walk, int seat, int missing, uint64_t pool, uint64_t deck);

INLINE void show_down(Walk *walk, const Game *game, CardSet board, const int players) {
    Strengths *strengths = &walk->strengths;
    for (int player = 0; player < players; player++) {
        if (!((walk->changed >> player) & 1))
            continue;
        strengths->high[player] = rank(game, &game->high, walk->cards[player], board);
        if (game->low.strengths)
            strengths->low[player] = rank(game, &game->low, walk->cards[player], board);
    }
    walk->changed = 0;
    settle(&walk->counts, strengths, players, 1);
}

/* Completes the seats from this one on in every way, and counts each finished deal. */
INLINE void complete_seats(Walk *walk, int seat, uint64_t deck) {
    const Request *request = walk->request;
    const int board_seat = request->count;
    while (seat <= board_seat && !walk->missing[seat])
        seat++;
    if (seat <= board_seat) {
        draw_cards(walk, seat, walk->missing[seat], deck, deck);
        return;
    }

    walk->span.left--;
    const CardSet board = walk->cards[board_seat];
    if (walk->by_class)
        count_board_classes(walk->cards, board, deck, walk->random, walk->room, &walk->counts);
    else if (request->contenders == 2) /* A constant lets the compiler unroll the usual case. */
        show_down(walk, request->game, board, 2);
    else
        show_down(walk, request->game, board, request->contenders);
}

/* A seat takes its cards in rising order, so `pool` is the part of the deck above its last one. */
static void draw_cards(Walk *walk, int seat, int missing, uint64_t pool, uint64_t deck) {
    const CardSet before = walk->cards[seat];
    for (int above = count_bits(pool) - 1; above >= missing - 1 && walk->span.left; above--) {
        const uint64_t card = pool & (0 - pool);
        pool ^= card;
        if (walk->span.skip) {
            const uint64_t completions = choose(above, missing - 1);
            if (pass_over(&walk->span, saturated_product(completions, walk->per_completion[seat])))
                continue;
        }

        walk->cards[seat] = with_lowest(walk->request->game, before, card);
        walk->changed |= seat < walk->request->count ? 1u << seat : EVERY_PLAYER;
        if (missing > 1)
            draw_cards(walk, seat, missing - 1, pool, deck ^ card);
        else
            complete_seats(walk, seat + 1, deck ^ card);
    }
    walk->cards[seat] = before;
}

/* Returns the first player from this one on who has a range, or else the number of players. */
INLINE int next_range(const Request *request, int player) {
    while (player < request->count && !request->players[player].range.count)
        player++;
    return player;
}

/* Copies the symmetries that leave a hand as it is, and returns how many those are. */
INLINE int keep_symmetries(uint64_t hand, const uint8_t *symmetries, int count, uint8_t *kept) {
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        const uint8_t *symmetry = symmetries + SUITS * i;
        if (permuted(hand, symmetry) == hand) {
            memcpy(kept + SUITS * kept_count, symmetry, SUITS);
            kept_count++;
        }
    }
    return kept_count;
}

/* Every range takes its hand before any other hand is completed from what is left. The symmetries
 * are those that leave the hands so far as they are. */
static void choose_hands(Walk *walk, int player, uint64_t deck, double weight_so_far,
                         const uint8_t *symmetries, int symmetry_count) {
    const Request *request = walk->request;
    const Range range = request->players[player].range;
    const int next_player = next_range(request, player + 1);
    Span *span = &walk->span;
    if (symmetry_count == 1)
        symmetry_count = 0; /* The identity alone changes nothing. */

    for (ptrdiff_t i = 0; i < range.count && span->left; i++) {
        if (span->skip && pass_over(span, walk->per_hand[player]))
            continue;

        const uint64_t hand = range.hands[i];
        const int times = (hand & ~deck) ? 0 : class_size(hand, symmetries, symmetry_count);
        if (!times) {
            /* The hand clashes, or another stands for it. Its deals still use up their numbers. */
            span->left -= SMALLER(span->left, walk->per_hand[player] - span->skip);
            span->skip = 0;
            continue;
        }

        const double weight = weight_so_far * range.weights[i] * times;
        walk->cards[player] = set_of_mask(request->game, hand);
        walk->changed |= 1u << player;
        if (next_player < request->count) {
            uint8_t kept[SUITS * MOST_SYMMETRIES];
            const int kept_count = keep_symmetries(hand, symmetries, symmetry_count, kept);
            choose_hands(walk, next_player, deck & ~hand, weight, kept, kept_count);
            continue;
        }

        /* Deals of one weight in a row are counted together. */
        if (weight != walk->counts.weight) {
            finish_counts(&walk->counts);
            walk->counts.weight = weight;
        }
        complete_seats(walk, 0, deck & ~hand);
    }
}

/* Gives each seat its known cards. What is counted by class is not dealt, so it misses nothing. */
static void fill_seats(Walk *walk) {
    const Request *request = walk->request;
    for (int seat = 0; seat < request->count; seat++) {
        const Player *player = &request->players[seat];
        walk->cards[seat] = set_of_mask(request->game, player->known);
        walk->missing[seat] = seat == walk->random ? 0 : player->missing;
    }
    walk->cards[request->count] = set_of_mask(request->game, request->board);
    walk->missing[request->count] = walk->by_class ? 0 : request->to_come;
}

/* Counts the deals that lie behind each choice, from the last choice back to the first. */
static void number_deals(Walk *walk) {
    const Request *request = walk->request;
    const int board_seat = request->count;
    int in_deck = count_bits(request->deck);
    for (int seat = 0; seat < board_seat; seat++)
        in_deck -= request->players[seat].range.count ? request->hand_size : walk->missing[seat];

    walk->per_completion[board_seat] = 1;
    uint64_t deals = choose(in_deck, walk->missing[board_seat]);
    for (int seat = board_seat - 1; seat >= 0; seat--) {
        walk->per_completion[seat] = deals;
        in_deck += walk->missing[seat];
        deals = saturated_product(deals, choose(in_deck, walk->missing[seat]));
    }
    for (int seat = board_seat - 1; seat >= 0; seat--) {
        walk->per_hand[seat] = deals;
        const ptrdiff_t hands = request->players[seat].range.count;
        deals = saturated_product(deals, (uint64_t)LARGER(1, hands));
    }
}

static bool can_enumerate(const Request *request, bool by_class, int random) {
    const Game *game = request->game;
    const int board_size = count_bits(request->board) + request->to_come;
    if (by_class && board_size != BOARD)
        return false;
    if (by_class && game->low.strengths && game->choice != TWO_AND_THREE)
        return false;
    if (random == NOBODY)
        return true;
    return 0 <= random && random < request->contenders &&
           is_like_holdem(game, request->hand_size, board_size);
}

Status enumerate_deals(const Request *request, bool by_class, int random, Boards deals,
                       Totals *totals) {
    if (deals.symmetry_count > MOST_SYMMETRIES || !can_enumerate(request, by_class, random))
        return BAD_ARGUMENT;

    Walk walk; /* It is not cleared whole, since most of its counts are never touched. */
    memset(&walk, 0, offsetof(Walk, counts));
    walk.request = request;
    walk.span = deals.span;
    walk.by_class = by_class;
    walk.random = random;
    walk.changed = EVERY_PLAYER;
    if (by_class) {
        walk.room = allocate(sizeof(ClassRoom));
        if (!walk.room)
            return NO_MEMORY;
    }
    start_counts(&walk.counts, request->game, request->contenders, totals);
    fill_seats(&walk);
    number_deals(&walk);

    const int first_range = next_range(request, 0);
    if (first_range < request->count)
        choose_hands(&walk, first_range, request->deck, 1, deals.symmetries, deals.symmetry_count);
    else
        complete_seats(&walk, 0, request->deck);

    finish_counts(&walk.counts);
    deallocate(walk.room);
    return DONE;
}
