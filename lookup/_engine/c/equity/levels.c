/* Lists the hands of two cards with their classes, and finds the classes' levels on a board.
 * levels.h explains those words. */
#include "levels.h"

Combo all_combos[MAX_COMBOS];

static Combo combo_of(uint8_t high, uint8_t low) {
    const unsigned high_rank = high / SUITS;
    const unsigned low_rank = low / SUITS;
    Combo combo = {
        .mask = bit_of(high) | bit_of(low),
        .place = (uint16_t)place_of_ids(high, low),
        .high = high,
        .low = low,
        .ranks = pair_place(high_rank, low_rank),
    };

    memset(combo.suited, NOT_SUITED, SUITS);
    if (high % SUITS == low % SUITS) {
        combo.suited[high % SUITS] = combo.ranks;
    } else {
        combo.suited[high % SUITS] = pair_place(high_rank, high_rank);
        combo.suited[low % SUITS] = pair_place(low_rank, low_rank);
    }
    return combo;
}

void list_all_combos(void) {
    for (uint8_t high = 0; high < FIRST_JOKER; high++)
        for (uint8_t low = 0; low < high; low++)
            all_combos[place_of_ids(high, low)] = combo_of(high, low);
}

static void assign_columns(Levels *levels, uint64_t cards) {
    levels->columns = 0;
    for (int rank = 0; rank < RANKS; rank++) {
        for (int suit = 0; suit < SUITS; suit++)
            levels->column_of[SUITS * rank + suit] = (uint8_t)(levels->columns + suit);
        if ((cards >> rank) & ONE_RANK)
            levels->columns += SUITS;
    }
}

void list_classes(const Game *game, uint64_t cards, Levels *levels) {
    levels->lookup = &game->high;
    memset(levels->present, 0, sizeof levels->present);
    assign_columns(levels, cards);

    const uint8_t *primes = game->rank_primes;
    for (unsigned high = 0; high < RANKS; high++) {
        for (unsigned low = 0; low <= high; low++) {
            const int class = pair_place(high, low);
            levels->products[class] = (uint32_t)primes[high] * primes[low];
            levels->suit_ranks[class] = (1u << high) | (1u << low);
        }
    }
    levels->suit_ranks[NOT_SUITED] = 0;

    for (int list = 0; list <= BY_RANKS; list++) {
        levels->used_count[list] = list == BY_RANKS ? TWOS : CLASSES;
        for (int class = 0; class < CLASSES; class++)
            levels->used[list][class] = (uint8_t)class;
    }
}

/* Says whether each player has a range of hands of two cards, and gathers the cards of those. */
static bool are_ranges_of_combos(const Request *request, uint64_t *cards) {
    for (int player = 0; player < request->count; player++) {
        const Range range = request->players[player].range;
        if (range.count <= 0 || range.count > MAX_COMBOS)
            return false;
        for (ptrdiff_t i = 0; i < range.count; i++) {
            if (!is_two_cards(range.hands[i]))
                return false;
            *cards |= range.hands[i];
        }
    }
    return true;
}

/* Lists a range's hands, and marks their classes as used. */
INLINE void list_combos(Range range, const Levels *levels, Combos *list, bool is_used[][CLASSES]) {
    list->count = (int)range.count;
    for (int i = 0; i < range.count; i++) {
        const Combo *combo = &all_combos[place_of(range.hands[i])];
        Combo *RESTRICT copy = &list->combos[i];
        *copy = *combo;
        copy->high = levels->column_of[combo->high];
        copy->low = levels->column_of[combo->low];
        copy->weight = range.weights[i];

        is_used[BY_RANKS][combo->ranks] = true;
        for (int suit = 0; suit < SUITS; suit++)
            is_used[suit][combo->suited[suit]] = true;
    }
}

bool prepare_levels(const Request *request, int players, Levels *levels, Combos *combos) {
    uint64_t cards = 0;
    if (request->count != players || !are_ranges_of_combos(request, &cards))
        return false;
    list_classes(request->game, cards, levels);

    bool is_used[SUITS + 1][CLASSES] = {{false}};
    for (int player = 0; player < players; player++)
        list_combos(request->players[player].range, levels, &combos[player], is_used);

    /* Each class is written down, and stays only if it is used. That takes no branch. */
    for (int list = 0; list <= BY_RANKS; list++) {
        int count = 0;
        for (int class = 0; class < CLASSES; class++) {
            levels->used[list][count] = (uint8_t)class;
            count += is_used[list][class];
        }
        levels->used_count[list] = count;
    }
    return true;
}

/* Setting a bit for each strength, and reading the bits back in order, sorts the strengths. */
void number_levels(Levels *levels, const uint16_t *strengths, int count) {
    unsigned last_word = 0;
    for (int i = 0; i < count; i++) {
        const unsigned word = strengths[i] / 64u;
        levels->present[word] |= UINT64_C(1) << (strengths[i] % 64);
        last_word = larger(last_word, word);
    }

    unsigned level = 0;
    for (unsigned word = 0; word <= last_word; word++) {
        if (!levels->present[word])
            continue;
        for (uint64_t bits = levels->present[word]; bits; bits &= bits - 1) {
            const unsigned strength = 64 * word + (unsigned)lowest_bit(bits);
            level++;
            levels->level_of[strength] = (uint16_t)level;
        }
        levels->present[word] = 0;
    }
    levels->count = (int)level;
}

/* Returns the suit of which the board has three cards or more, or else SUITS. */
INLINE int flush_suit(uint64_t board) {
    int suit = 0;
    while (suit < SUITS && count_bits(suit_ranks(board, suit)) < 3)
        suit++;
    return suit;
}

void find_levels(Levels *levels, CardSet board) {
    const int suit = flush_suit(board.mask);
    levels->suit = suit % SUITS;
    const uint8_t *plain_classes = levels->used[BY_RANKS];
    const uint8_t *suited_classes = levels->used[levels->suit];
    const int plain_count = levels->used_count[BY_RANKS];
    const int suited_count = suit < SUITS ? levels->used_count[suit] : 0;

    const Lookup lookup = *levels->lookup;
    const unsigned on_board = suit_ranks(board.mask, levels->suit);
    uint16_t strengths[MAX_LEVELS];
    uint16_t *flushes = strengths + plain_count;
    for (int i = 0; i < plain_count; i++)
        strengths[i] = (uint16_t)probe(&lookup, board.product * levels->products[plain_classes[i]]);
    for (int i = 0; i < suited_count; i++)
        flushes[i] = lookup.flushes[on_board | levels->suit_ranks[suited_classes[i]]];
    number_levels(levels, strengths, plain_count + suited_count);

    memset(levels->by_suit, 0, CLASSES);
    for (int i = 0; i < plain_count; i++)
        levels->by_ranks[plain_classes[i]] = (uint8_t)levels->level_of[strengths[i]];
    for (int i = 0; i < suited_count; i++)
        levels->by_suit[suited_classes[i]] = (uint8_t)levels->level_of[flushes[i]];
}
