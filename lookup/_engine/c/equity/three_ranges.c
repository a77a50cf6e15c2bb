/* Three ranges, without a loop over pairs of opposing hands.
 *
 * Of two sets of hands, the pairs with no card in common weigh the product of their totals, less
 * the products of the totals that hold each card, plus the hands in both, which went twice. */
#include "equity.h"

enum { PLAYERS = 3 };

/* Some hands of each range. */
typedef struct {
    double all[PLAYERS], by_card[PLAYERS][ROW], by_hand[PLAYERS][FIRST_JOKER][ROW];
    /* For each player, over the hands that both others have: the products of their weights. */
    double both[PLAYERS], both_by_card[PLAYERS][ROW];
} Hands;

typedef struct {
    Hands passed, level;
    /* The weight of the deals that each wins alone, that each does not lose, and that all tie. */
    double alone[PLAYERS], not_lost[PLAYERS], all_tie;
    Combos ranges[PLAYERS];
    Levels levels;
    /* The live hands, by level and then by player. */
    const Combo *sorted[PLAYERS * MAX_COMBOS];
    int ends[(MAX_LEVELS + 1) * PLAYERS + 1];
    int contenders;
} Sweep;

static void add_hand(Hands *hands, int who, const Combo *combo) {
    const int a = combo->a, b = combo->b;
    hands->all[who] += combo->weight;
    hands->by_card[who][a] += combo->weight;
    hands->by_card[who][b] += combo->weight;
    hands->by_hand[who][a][b] = hands->by_hand[who][b][a] = combo->weight;
    for (int step = 1; step < PLAYERS; step++) {
        int other = (who + step) % PLAYERS, third = PLAYERS - who - other;
        double product = combo->weight * hands->by_hand[other][a][b];
        hands->both[third] += product;
        hands->both_by_card[third][a] += product;
        hands->both_by_card[third][b] += product;
    }
}

static void empty(Hands *hands, const Combo *const *combos, const int *ends, int groups) {
    for (int group = 0; group < groups; group++)
        for (int i = ends[group], who = group % PLAYERS; i < ends[group + 1]; i++)
            hands->by_hand[who][combos[i]->a][combos[i]->b] =
                hands->by_hand[who][combos[i]->b][combos[i]->a] = 0;
    for (int who = 0; who < PLAYERS; who++)
        hands->all[who] = hands->both[who] = 0;
    memset(hands->by_card, 0, sizeof hands->by_card);
    memset(hands->both_by_card, 0, sizeof hands->both_by_card);
}

/* The weight of the two others' pairs of hands that can be dealt beside this one. */
INLINE double pairs_beside(const Hands *hands, int who, const Combo *combo, int columns) {
    const int j = (who + 1) % PLAYERS, k = (who + 2) % PLAYERS, a = combo->a, b = combo->b;
    const double *x = hands->by_card[j], *xa = hands->by_hand[j][a], *xb = hands->by_hand[j][b];
    const double *y = hands->by_card[k], *ya = hands->by_hand[k][a], *yb = hands->by_hand[k][b];
#define HOLDING(card) ((x[card] - xa[card] - xb[card]) * (y[card] - ya[card] - yb[card]))
    double sums[SUITS] = {0};
    for (int column = 0; column < columns; column += SUITS)
        for (int suit = 0; suit < SUITS; suit++)
            sums[suit] += HOLDING(column + suit);
    double clashing = sums[0] + sums[1] + sums[2] + sums[3] - HOLDING(a) - HOLDING(b);
    const double *both = hands->both_by_card[who];
    return (hands->all[j] - x[a] - x[b] + xa[b]) * (hands->all[k] - y[a] - y[b] + ya[b]) -
           clashing + (hands->both[who] - both[a] - both[b] + xa[b] * ya[b]);
}

static double weigh(const Sweep *sweep, const Hands *hands, int who, const int *ends) {
    double sum = 0;
    if (hands->all[(who + 1) % PLAYERS] && hands->all[(who + 2) % PLAYERS])
        for (int i = ends[who]; i < ends[who + 1]; i++)
            sum += sweep->sorted[i]->weight *
                   pairs_beside(hands, who, sweep->sorted[i], sweep->levels.columns);
    return sum;
}

static void add_level(const Sweep *sweep, Hands *hands, const int *ends) {
    for (int who = 0; who < PLAYERS; who++)
        for (int i = ends[who]; i < ends[who + 1]; i++)
            add_hand(hands, who, sweep->sorted[i]);
}

static void sort_hands(Sweep *sweep, uint64_t board, int groups) {
    int next[(MAX_LEVELS + 1) * PLAYERS];
    memset(sweep->ends, 0, (size_t)(groups + 1) * sizeof *sweep->ends);
    for (int pass = 0; pass < 2; pass++) {
        for (int who = 0; who < PLAYERS; who++)
            for (int i = 0; i < sweep->ranges[who].count; i++) {
                const Combo *combo = &sweep->ranges[who].combos[i];
                int level = who < sweep->contenders ? (int)level_of(&sweep->levels, combo) : 0;
                int group = level * PLAYERS + who;
                if (combo->mask & board)
                    continue;
                if (pass)
                    sweep->sorted[next[group]++] = combo;
                else
                    sweep->ends[group + 1]++;
            }
        for (int group = 0; !pass && group < groups; group++)
            sweep->ends[group + 1] += next[group] = sweep->ends[group];
    }
}

static void sweep_board(void *context, CardSet board, int times) {
    Sweep *sweep = context;
    find_levels(&sweep->levels, board);
    const int groups = (sweep->levels.count + 1) * PLAYERS;
    sort_hands(sweep, board.mask, groups);
    for (const int *ends = sweep->ends; ends < sweep->ends + groups; ends += PLAYERS) {
        double alone[PLAYERS];
        int present = 0;
        for (int who = 0; who < PLAYERS; who++) {
            present += ends[who] < ends[who + 1];
            alone[who] = weigh(sweep, &sweep->passed, who, ends);
        }
        add_level(sweep, &sweep->passed, ends);
        for (int who = 0; who < PLAYERS; who++) {
            sweep->alone[who] += times * alone[who];
            sweep->not_lost[who] +=
                times * (present > 1 ? weigh(sweep, &sweep->passed, who, ends) : alone[who]);
        }
        if (present == PLAYERS) {
            add_level(sweep, &sweep->level, ends);
            sweep->all_tie += times * weigh(sweep, &sweep->level, 0, ends);
            empty(&sweep->level, sweep->sorted, ends, PLAYERS);
        }
    }
    empty(&sweep->passed, sweep->sorted, sweep->ends, groups);
}

Status sweep_three(const Request *request, Boards boards, Totals *totals) {
    Sweep *sweep = allocate(sizeof *sweep);
    if (!sweep)
        return NO_MEMORY;
    memset(sweep, 0, offsetof(Sweep, ranges));
    sweep->contenders = request->contenders;
    bool sound = prepare_levels(request, PLAYERS, &sweep->levels, sweep->ranges);
    if (sound)
        visit_completions(request->game, runouts_of(request->board, request->deck), boards,
                          sweep_board, sweep);
    totals->deals = sweep->all_tie;
    for (int who = 0; who < PLAYERS; who++) {
        totals->wins[who] = sweep->alone[who];
        totals->ties[who] = sweep->not_lost[who] - sweep->alone[who];
        const double pots = sweep->alone[who] + (totals->ties[who] - sweep->all_tie) / 2;
        totals->shares[who] = POT * pots + POT / PLAYERS * sweep->all_tie;
        totals->deals += pots;
    }
    deallocate(sweep);
    return sound ? DONE : BAD_ARGUMENT;
}
