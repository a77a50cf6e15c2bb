#include "levels.h"

#include "../rank/suits.h"

static void list_combo(const uint8_t *column_of, uint64_t mask, double weight, Combo *combo) {
    unsigned a = (unsigned)lowest_bit(mask), b = (unsigned)lowest_bit(mask & (mask - 1));
    unsigned rank_a = a % SUIT_BITS, rank_b = b % SUIT_BITS;
    unsigned suit_a = a / SUIT_BITS, suit_b = b / SUIT_BITS;
    combo->mask = mask;
    combo->weight = weight;
    combo->a = (uint8_t)(column_of[rank_a] + suit_a);
    combo->b = (uint8_t)(column_of[rank_b] + suit_b);
    combo->ranks = pair_place(rank_a, rank_b);
    memset(combo->suited, NOT_SUITED, SUITS);
    combo->suited[suit_a] = pair_place(rank_a, rank_a);
    combo->suited[suit_b] = suit_a == suit_b ? combo->ranks : pair_place(rank_b, rank_b);
}

Combo all_combos[MAX_COMBOS];

void list_all_combos(void) {
    uint8_t column_of[RANKS];
    for (int rank = 0; rank < RANKS; rank++)
        column_of[rank] = (uint8_t)(SUITS * rank);
    for (int high = 0, at = 0; high < FIRST_JOKER; high++)
        for (int low = 0; low < high; low++)
            list_combo(column_of, bit_of(high) | bit_of(low), 0, &all_combos[at++]);
}

static void list_classes(const Game *game, uint64_t cards, Levels *levels) {
    levels->lookup = &game->high;
    levels->columns = 0;
    for (unsigned rank = 0; rank < RANKS; rank++) {
        levels->column_of[rank] = (uint8_t)levels->columns;
        levels->columns += cards >> rank & ONE_RANK ? SUITS : 0;
        for (unsigned other = 0; other <= rank; other++) {
            const uint8_t *primes = game->rank_primes;
            levels->products[pair_place(rank, other)] = (uint32_t)primes[rank] * primes[other];
            levels->suit_ranks[pair_place(rank, other)] = 1u << rank | 1u << other;
        }
    }
    levels->suit_ranks[NOT_SUITED] = 0;
    memset(levels->present, 0, sizeof levels->present);
}

void prepare_all_levels(const Game *game, Levels *levels) {
    list_classes(game, RANK_MASK, levels);
    for (int list = 0; list <= SUITS; list++) {
        levels->used_count[list] = list < SUITS ? CLASSES : TWOS;
        for (int class = 0; class < CLASSES; class++)
            levels->used[list][class] = (uint8_t)class;
    }
}

bool prepare_levels(const Request *request, Levels *levels, Combos *combos) {
    uint64_t cards = 0;
    bool pairs = true;
    for (int who = 0; who < request->count; who++) {
        const Range *range = &request->players[who].range;
        pairs &= 0 < range->count && range->count <= MAX_COMBOS;
        for (ptrdiff_t i = 0; i < range->count; i++) {
            cards |= range->hands[i];
            pairs &= is_two_cards(range->hands[i]);
        }
    }
    if (!pairs)
        return false;
    list_classes(request->game, cards, levels);

    bool used[SUITS + 1][CLASSES] = {{false}};
    for (int who = 0; who < request->count; who++) {
        const Range *range = &request->players[who].range;
        combos[who].count = (int)range->count;
        for (int i = 0; i < range->count; i++) {
            Combo *combo = &combos[who].combos[i];
            list_combo(levels->column_of, range->hands[i], range->weights[i], combo);
            used[SUITS][combo->ranks] = true;
            for (int suit = 0; suit < SUITS; suit++)
                used[suit][combo->suited[suit]] = true;
        }
    }
    for (int list = 0; list <= SUITS; list++) {
        int count = 0;
        for (int class = 0; class < CLASSES; class++) {
            levels->used[list][count] = (uint8_t)class;
            count += used[list][class];
        }
        levels->used_count[list] = count;
    }
    return true;
}

void find_levels(Levels *levels, CardSet board) {
    int suit = 0;
    while (suit < SUITS && count_bits(suit_ranks(board.mask, suit)) < 3)
        suit++;
    int plain = levels->used_count[SUITS], suited = suit < SUITS ? levels->used_count[suit] : 0;
    levels->suit = suit % SUITS;

    uint16_t strengths[MAX_LEVELS];
    const Lookup lookup = *levels->lookup;
    const uint8_t *ranks = levels->used[SUITS], *in_suit = levels->used[levels->suit];
    for (int i = 0; i < plain; i++)
        strengths[i] = (uint16_t)probe(&lookup, board.product * levels->products[ranks[i]]);
    for (int i = 0; i < suited; i++)
        strengths[plain + i] =
            lookup.flushes[suit_ranks(board.mask, suit) | levels->suit_ranks[in_suit[i]]];

    unsigned last_word = 0, count = 0;
    for (int i = 0; i < plain + suited; i++) {
        levels->present[strengths[i] / 64] |= UINT64_C(1) << strengths[i] % 64;
        last_word = larger(last_word, strengths[i] / 64u);
    }
    for (unsigned word = 0; word <= last_word; word++)
        if (levels->present[word]) {
            for (uint64_t bits = levels->present[word]; bits; bits &= bits - 1)
                levels->level_of[64 * word + (unsigned)lowest_bit(bits)] = (uint8_t)++count;
            levels->present[word] = 0;
        }
    levels->count = (int)count;

    memset(levels->by_suit, 0, CLASSES);
    for (int i = 0; i < plain; i++)
        levels->by_ranks[ranks[i]] = levels->level_of[strengths[i]];
    for (int i = 0; i < suited; i++)
        levels->by_suit[in_suit[i]] = levels->level_of[strengths[plain + i]];
}

/* A hand that the board blocks has a level that means nothing, and no weight. */
void run_weights(const Levels *levels, const Combos *combos, uint64_t board, Running running) {
    const int all = levels->columns;
    memset(running, 0, (size_t)(levels->count + 1) * sizeof *running);
    for (int i = 0; i < combos->count; i++) {
        const Combo *combo = &combos->combos[i];
        double *row = running[level_of(levels, combo)];
        double weight = combo->weight * !(combo->mask & board);
        row[combo->a] += weight;
        row[combo->b] += weight;
        row[all] += weight;
    }
    for (int level = 1; level < levels->count; level++)
        for (int column = 0; column < all + 2; column++)
            running[level + 1][column] += running[level][column];
}

typedef struct {
    const Game *game;
    Boards boards;
    Visit visit;
    void *context;
} BoardWalk;

static void walk_runouts(BoardWalk *walk, CardSet board, int missing, uint64_t pool) {
    if (!missing) {
        int times = class_size(board.mask, walk->boards.symmetries, walk->boards.symmetry_count);
        if (times)
            walk->visit(walk->context, board, times);
        walk->boards.span.left--;
        return;
    }
    for (int left = count_bits(pool); left-- >= missing && walk->boards.span.left;) {
        uint64_t card = pool & (0 - pool);
        pool ^= card;
        if (!walk->boards.span.skip || !skips(&walk->boards.span, choose(left, missing - 1)))
            walk_runouts(walk, joined(board, (CardSet){card, lowest_prime(walk->game, card)}),
                         missing - 1, pool);
    }
}

void visit_runouts(const Game *game, uint64_t board, uint64_t deck, Boards boards, Visit visit,
                   void *context) {
    BoardWalk walk = {game, boards, visit, context};
    walk_runouts(&walk, set_of_mask(game, board), LARGER(0, BOARD - count_bits(board)), deck);
}
