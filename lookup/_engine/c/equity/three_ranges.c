/* Three ranges against each other, without a loop over pairs of opposing hands.
 *
 * On each board, the hands are passed level by level, weakest first (levels.h explains levels and
 * columns). A hand wins alone against each pair of hands, one from each opponent, that has been
 * passed already and can be dealt beside it.
 *
 * Those pairs are weighed by inclusion and exclusion. All pairs weigh the product of the opponents'
 * totals. For each card, the pairs in which both hold it are taken away. A pair of the same hand
 * twice has then been taken away twice, and is added back once. */
#include "levels.h"

/* A group is the live hands of one player on one level. Its number is level * PLAYERS + player. */
enum { PLAYERS = 3, MAX_GROUPS = (MAX_LEVELS + 1) * PLAYERS };

/* The weights of some hands of each range. */
typedef struct {
    double all[PLAYERS];
    double by_card[PLAYERS][ROW];
    double by_hand[PLAYERS][FIRST_JOKER][ROW]; /* By its two cards, in either order. */
    /* For each player, over the hands that both opponents have: the products of their weights. */
    double both[PLAYERS];
    double both_by_card[PLAYERS][ROW];
} Hands;

typedef struct {
    Hands passed; /* The hands of the levels so far. */
    Hands level;  /* The hands of the level at hand. */

    /* The weight of the deals that each wins alone, that each does not lose, and that all tie. */
    double alone[PLAYERS];
    double not_lost[PLAYERS];
    double all_tie;

    /* The fields from here on need not start at 0. */
    Combos ranges[PLAYERS];
    Levels levels;
    const Combo *sorted[PLAYERS * MAX_COMBOS]; /* The live hands, by group. */
    int starts[MAX_GROUPS + 1];                /* Where each group starts in `sorted`. */
    int contenders;
} Sweep;

static void add_hand(Hands *hands, int player, const Combo *combo) {
    const int high = combo->high;
    const int low = combo->low;
    const double weight = combo->weight;
    hands->all[player] += weight;
    hands->by_card[player][high] += weight;
    hands->by_card[player][low] += weight;
    hands->by_hand[player][high][low] = weight;
    hands->by_hand[player][low][high] = weight;

    for (int step = 1; step < PLAYERS; step++) {
        const int other = (player + step) % PLAYERS;
        const int third = PLAYERS - player - other;
        const double product = weight * hands->by_hand[other][high][low];
        hands->both[third] += product;
        hands->both_by_card[third][high] += product;
        hands->both_by_card[third][low] += product;
    }
}

/* Here and below, `starts` points at the first group of a level. */
static void add_level(const Sweep *sweep, Hands *hands, const int *starts) {
    for (int player = 0; player < PLAYERS; player++)
        for (int i = starts[player]; i < starts[player + 1]; i++)
            add_hand(hands, player, sweep->sorted[i]);
}

/* `by_hand` is large, so only the entries of the groups that were added are cleared. */
static void clear_hands(const Sweep *sweep, Hands *hands, const int *starts, int groups) {
    for (int group = 0; group < groups; group++) {
        const int player = group % PLAYERS;
        for (int i = starts[group]; i < starts[group + 1]; i++) {
            const Combo *combo = sweep->sorted[i];
            hands->by_hand[player][combo->high][combo->low] = 0;
            hands->by_hand[player][combo->low][combo->high] = 0;
        }
    }
    memset(hands->all, 0, sizeof hands->all);
    memset(hands->by_card, 0, sizeof hands->by_card);
    memset(hands->both, 0, sizeof hands->both);
    memset(hands->both_by_card, 0, sizeof hands->both_by_card);
}

/* One opponent's weights, as they bear on one combo. */
typedef struct {
    const double *by_card;
    const double *with_high; /* By card: the hand of that card and the combo's higher one. */
    const double *with_low;
    double same;      /* Of the combo itself. */
    double unblocked; /* Of the hands that hold neither of the combo's cards. */
} Opponent;

INLINE Opponent opponent_of(const Hands *hands, int player, const Combo *combo) {
    const double *by_card = hands->by_card[player];
    const double same = hands->by_hand[player][combo->high][combo->low];
    return (Opponent){
        .by_card = by_card,
        .with_high = hands->by_hand[player][combo->high],
        .with_low = hands->by_hand[player][combo->low],
        .same = same,
        .unblocked = hands->all[player] - by_card[combo->high] - by_card[combo->low] + same,
    };
}

/* Returns the weight of the pairs of unblocked hands that both hold this card. */
INLINE double both_holding(const Opponent *left, const Opponent *right, int card) {
    const double of_left = left->by_card[card] - left->with_high[card] - left->with_low[card];
    const double of_right = right->by_card[card] - right->with_high[card] - right->with_low[card];
    return of_left * of_right;
}

/* Returns the weight of the opponents' pairs of hands that can be dealt beside this combo. */
INLINE double pairs_beside(const Hands *hands, int player, const Combo *combo, int columns) {
    const Opponent left = opponent_of(hands, (player + 1) % PLAYERS, combo);
    const Opponent right = opponent_of(hands, (player + 2) % PLAYERS, combo);

    /* With a sum for each suit, the compiler may vectorise the loop. */
    double sums[SUITS] = {0};
    for (int column = 0; column < columns; column += SUITS)
        for (int suit = 0; suit < SUITS; suit++)
            sums[suit] += both_holding(&left, &right, column + suit);

    /* No unblocked hand holds the combo's own cards, so their columns should not have counted. */
    double clashing = sums[0] + sums[1] + sums[2] + sums[3];
    clashing -= both_holding(&left, &right, combo->high);
    clashing -= both_holding(&left, &right, combo->low);

    const double *both = hands->both_by_card[player];
    const double identical =
        hands->both[player] - both[combo->high] - both[combo->low] + left.same * right.same;
    return left.unblocked * right.unblocked - clashing + identical;
}

/* Returns the weight of the deals of a player's hands on one level against some opposing hands. */
static double weigh_deals(const Sweep *sweep, const Hands *hands, int player, const int *starts) {
    if (!hands->all[(player + 1) % PLAYERS] || !hands->all[(player + 2) % PLAYERS])
        return 0;
    double sum = 0;
    for (int i = starts[player]; i < starts[player + 1]; i++) {
        const Combo *combo = sweep->sorted[i];
        sum += combo->weight * pairs_beside(hands, player, combo, sweep->levels.columns);
    }
    return sum;
}

/* A player who cannot win has all its hands on level 0, below every contender's. */
INLINE int group_of(const Sweep *sweep, int player, const Combo *combo) {
    const int level = player < sweep->contenders ? (int)level_of(&sweep->levels, combo) : 0;
    return level * PLAYERS + player;
}

/* This is a counting sort of the live hands, by group. */
static void sort_hands(Sweep *sweep, uint64_t board, int groups) {
    memset(sweep->starts, 0, (size_t)(groups + 1) * sizeof *sweep->starts);
    for (int player = 0; player < PLAYERS; player++) {
        for (int i = 0; i < sweep->ranges[player].count; i++) {
            const Combo *combo = &sweep->ranges[player].combos[i];
            if (!(combo->mask & board))
                sweep->starts[group_of(sweep, player, combo) + 1]++;
        }
    }

    int next[MAX_GROUPS];
    for (int group = 0; group < groups; group++) {
        next[group] = sweep->starts[group];
        sweep->starts[group + 1] += sweep->starts[group];
    }

    for (int player = 0; player < PLAYERS; player++) {
        for (int i = 0; i < sweep->ranges[player].count; i++) {
            const Combo *combo = &sweep->ranges[player].combos[i];
            if (!(combo->mask & board))
                sweep->sorted[next[group_of(sweep, player, combo)]++] = combo;
        }
    }
}

/* A hand wins alone against the levels below its own, and does not lose against those up to it. */
INLINE void pass_level(Sweep *sweep, const int *starts, int times) {
    double alone[PLAYERS];
    int players_on_level = 0;
    for (int player = 0; player < PLAYERS; player++) {
        players_on_level += starts[player] < starts[player + 1];
        alone[player] = weigh_deals(sweep, &sweep->passed, player, starts);
    }

    add_level(sweep, &sweep->passed, starts);
    for (int player = 0; player < PLAYERS; player++) {
        double not_lost = alone[player];
        if (players_on_level > 1)
            not_lost = weigh_deals(sweep, &sweep->passed, player, starts);
        sweep->alone[player] += times * alone[player];
        sweep->not_lost[player] += times * not_lost;
    }

    if (players_on_level == PLAYERS) {
        add_level(sweep, &sweep->level, starts);
        sweep->all_tie += times * weigh_deals(sweep, &sweep->level, 0, starts);
        clear_hands(sweep, &sweep->level, starts, PLAYERS);
    }
}

static void sweep_board(void *context, CardSet board, int times) {
    Sweep *sweep = context;
    find_levels(&sweep->levels, board);
    const int groups = (sweep->levels.count + 1) * PLAYERS;
    sort_hands(sweep, board.mask, groups);

    for (int group = 0; group < groups; group += PLAYERS)
        pass_level(sweep, &sweep->starts[group], times);
    clear_hands(sweep, &sweep->passed, sweep->starts, groups);
}

static void fill_totals(const Sweep *sweep, Totals *totals) {
    totals->deals = sweep->all_tie;
    for (int player = 0; player < PLAYERS; player++) {
        const double ties = sweep->not_lost[player] - sweep->alone[player];
        const double ties_of_two = ties - sweep->all_tie;
        const double pots = sweep->alone[player] + ties_of_two / 2;
        totals->wins[player] = sweep->alone[player];
        totals->ties[player] = ties;
        totals->shares[player] = POT * pots + POT / PLAYERS * sweep->all_tie;
        totals->deals += pots;
    }
}

Status sweep_three(const Request *request, Boards boards, Totals *totals) {
    Sweep *sweep = allocate(sizeof *sweep);
    if (!sweep)
        return NO_MEMORY;
    memset(sweep, 0, offsetof(Sweep, ranges));
    sweep->contenders = request->contenders;
    if (!prepare_levels(request, PLAYERS, &sweep->levels, sweep->ranges)) {
        deallocate(sweep);
        return BAD_ARGUMENT;
    }

    const Draw runouts = runouts_of(request->board, request->deck);
    visit_completions(request->game, runouts, boards, sweep_board, sweep);
    fill_totals(sweep, totals);
    deallocate(sweep);
    return DONE;
}
