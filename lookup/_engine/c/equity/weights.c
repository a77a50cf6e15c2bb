/* Every hand of two cards against a vector of weights.
 *
 * The hands are first sorted by their strength on a board. One pass in that order, which keeps a
 * running total and a total for each card, then tells each hand how much weight it beats. A solver
 * asks about the same boards many times, so the order can be kept and weighed again.
 *
 * A hand's winnings count each weight that it beats twice, and each that ties with it once. */
#include "levels.h"

/* One word of an order. The first word holds only the number of live hands, as its `place`. */
typedef struct {
    uint16_t place; /* In a vector. LAST_OF_LEVEL is added where the next hand is stronger. */
    uint8_t high;   /* The ids of its cards; loading a byte is cheaper than a shift and a mask. */
    uint8_t low;
} Entry;
enum { LAST_OF_LEVEL = 1 << 15 };

INLINE bool ties_with_next(Entry entry) { return entry.place < LAST_OF_LEVEL; }
INLINE int place_in_vector(Entry entry) { return entry.place % LAST_OF_LEVEL; }
INLINE uint64_t mask_of(Entry entry) { return all_combos[place_in_vector(entry)].mask; }

/* Sorting the hands. */

typedef struct {
    const Game *game;
    const Vectors *vectors;
    int count;
    Entry hands[MAX_COMBOS]; /* Those to be sorted. */
    Levels levels;
    uint16_t strengths[MAX_COMBOS]; /* By place in a vector, for games unlike hold'em. */
    uint16_t level[MAX_COMBOS];     /* Of each of `hands`. */
    uint16_t next[MAX_COMBOS + 1];  /* By level: where its next hand goes in the order. */
    Entry order[ORDER_SIZE];
    double room[2][MAX_COMBOS];
} Sorter;

/* It sorts the hands that have a weight in either vector; or with no vectors, those of the deck. */
static Sorter *new_sorter(const Game *game, const Vectors *vectors) {
    Sorter *sorter = allocate(sizeof *sorter);
    if (!sorter)
        return NULL;

    /* Neighbours share a card, and their sums would wait on each other; so it takes strides. */
    enum { STRIDE = 53 };
    int count = 0;
    for (int first = 0; first < STRIDE; first++) {
        for (int place = first; place < MAX_COMBOS; place += STRIDE) {
            /* Each hand is written down, and stays only if it is wanted. That takes no branch. */
            const Combo *combo = &all_combos[place];
            sorter->hands[count] = (Entry){(uint16_t)place, combo->high, combo->low};
            if (vectors)
                count += vectors->own[place] + vectors->opposing[place] > 0;
            else
                count += !(combo->mask & ~game->deck);
        }
    }

    sorter->game = game;
    sorter->vectors = vectors;
    sorter->count = count;
    list_classes(game, RANK_MASK, &sorter->levels);
    return sorter;
}

/* Returns the cards whose suits cannot matter: the wild ones, and those that can make no flush. */
static uint64_t plain_cards(const Game *game, uint64_t board) {
    if (game->choice == DIFFERENT_SUITS)
        return 0;
    const int needed = game->flush_size - 2 - count_bits(board & game->wild);
    uint64_t plain = game->wild;
    for (int suit = 0; suit < SUITS; suit++)
        if (count_bits(suit_ranks(board & ~game->wild, suit)) < needed)
            plain |= (uint64_t)RANK_MASK << (suit * SUIT_BITS);
    return plain;
}

/* The lowest plain card of a rank stands in for the others, and the second lowest for its partner
 * in a pair. Any other card stands for itself. Both arrays are by id. */
typedef struct {
    uint8_t first[FIRST_JOKER];
    uint8_t second[FIRST_JOKER];
} StandIns;

static void find_stand_ins(const Game *game, uint64_t plain, StandIns *stand_ins) {
    for (int rank = 0; rank < RANKS; rank++) {
        uint8_t plain_ids[SUITS];
        int count = 0;
        for (int suit = 0; suit < SUITS; suit++) {
            const uint8_t id = (uint8_t)(SUITS * rank + suit);
            if (game->bits[id] & plain) {
                plain_ids[count++] = id;
                stand_ins->first[id] = plain_ids[0];
                stand_ins->second[id] = count > 1 ? plain_ids[1] : id;
            } else {
                stand_ins->first[id] = id;
                stand_ins->second[id] = id;
            }
        }
    }
}

/* Fills a vector with strengths, in any game. On an unfinished board, all hands tie. */
static void rank_one_by_one(const Game *game, CardSet board, uint16_t *strengths) {
    if (count_bits(board.mask) != BOARD) {
        memset(strengths, 0, MAX_COMBOS * sizeof *strengths);
        return;
    }
    const uint64_t live = game->deck & ~board.mask;
    StandIns stand_ins;
    find_stand_ins(game, plain_cards(game, board.mask) & live, &stand_ins);

    int place = 0;
    for (int high = 1; high < FIRST_JOKER; high++) {
        for (int low = 0; low < high; low++) {
            const int for_low = stand_ins.first[low];
            int for_high = stand_ins.first[high];
            if (for_high == for_low)
                for_high = stand_ins.second[high];

            /* A stand-in is never higher than its card, so its hand has been ranked already. */
            const CardSet hand = {all_combos[place].mask, game->primes[high] * game->primes[low]};
            if (hand.mask & ~live)
                strengths[place] = 0;
            else if (for_high != high || for_low != low)
                strengths[place] = strengths[place_of_ids(for_high, for_low)];
            else
                strengths[place] = (uint16_t)rank(game, &game->high, hand, board);
            place++;
        }
    }
}

/* This is a counting sort by level. The hands that the board blocks get level 0, and go last. */
static void sort_on(Sorter *sorter, CardSet board, Entry *RESTRICT order) {
    const bool by_class = is_like_holdem(sorter->game, 2, count_bits(board.mask));
    Levels *levels = &sorter->levels;
    if (by_class) {
        find_levels(levels, board);
    } else {
        rank_one_by_one(sorter->game, board, sorter->strengths);
        number_levels(levels, sorter->strengths, MAX_COMBOS);
    }

    /* At first, `next` counts the hands of each level. */
    uint16_t *next = sorter->next;
    memset(next, 0, sizeof sorter->next);
    for (int i = 0; i < sorter->count; i++) {
        const Combo *combo = &all_combos[sorter->hands[i].place];
        unsigned level =
            by_class ? level_of(levels, combo) : levels->level_of[sorter->strengths[combo->place]];
        const bool is_live = !(combo->mask & board.mask);
        level *= is_live; /* A branch here would be unpredictable. */
        sorter->level[i] = (uint16_t)level;
        next[level]++;
    }

    uint16_t start = 1;
    for (int level = 1; level <= levels->count; level++) {
        const uint16_t hands_on_level = next[level];
        next[level] = start;
        start += hands_on_level;
    }
    next[0] = start;

    for (int i = 0; i < sorter->count; i++)
        order[next[sorter->level[i]]++] = sorter->hands[i];
    for (int level = 1; level <= levels->count; level++)
        order[next[level] - 1].place |= LAST_OF_LEVEL;
    order[0].place = start - 1;
}

Status sort_on_boards(const Game *game, const uint64_t *boards, ptrdiff_t count, uint32_t *orders) {
    Sorter *sorter = new_sorter(game, NULL);
    if (!sorter)
        return NO_MEMORY;
    for (ptrdiff_t i = 0; i < count; i++)
        sort_on(sorter, set_of_mask(game, boards[i]), (Entry *)orders + i * ORDER_SIZE);
    deallocate(sorter);
    return DONE;
}

/* Weighing the sorted hands. A position is an index into those. */

typedef struct {
    double met;
    double won;
} Outcome;

/* The positions of the hands that have any weight. */
typedef struct {
    int count;
    int positions[MAX_COMBOS];
} Weighted;
enum { NOT_LISTED = -1 };

INLINE void list_weighted(const double *weights, ptrdiff_t count, Weighted *weighted) {
    weighted->count = 0;
    for (int position = 0; position < count; position++)
        if (weights[position] > 0)
            weighted->positions[weighted->count++] = position;
}

/* This is for a hand that blocks nearly all the weight, where subtraction would lose the rest. */
static Outcome add_afresh(const Entry *hands, int position, const Weighted *weighted,
                          const double *weights, bool wants_met) {
    int first_tied = position;
    int last_tied = position;
    if (!wants_met) {
        while (first_tied > 0 && ties_with_next(hands[first_tied - 1]))
            first_tied--;
        while (ties_with_next(hands[last_tied]))
            last_tied++;
    }

    Outcome outcome = {0};
    for (int i = 0; i < weighted->count; i++) {
        const int other = weighted->positions[i];
        if (mask_of(hands[other]) & mask_of(hands[position]))
            continue;
        outcome.met += weights[other];
        if (other < first_tied)
            outcome.won += 2 * weights[other];
        else if (other <= last_tied)
            outcome.won += weights[other];
    }
    return outcome;
}

INLINE void add_to_vectors(const Vectors *vectors, int place, int times, Outcome outcome) {
    const int bins = vectors->bins;
    if (!bins) {
        vectors->met[place] += times * outcome.met;
        vectors->won[place] += times * outcome.won;
    } else if (outcome.met > 0) {
        /* A share on the edge of a bin must not round to just below it. */
        double bin = bins * outcome.won / (2 * outcome.met) + 1e-9;
        bin = LARGER(bin, 0);
        bin = SMALLER(bin, bins - 1);
        vectors->counts[place * bins + (int)bin] += times;
    }
}

/* Returns the weight so far, less that of the hands which hold either card of this one. Once the
 * hand itself has been added, that takes it away twice. */
INLINE double unblocked(double total, const double *by_card, const Entry *hand) {
    return total - by_card[hand->high] - by_card[hand->low];
}

/* Weighs the hands of one board, and adds their outcomes to the vectors. With no vectors, it adds
 * to `out` the weight that each meets, or else its margin: the weight it beats less that above it.
 *
 * A hand's winnings are the unblocked weight before its level is added, plus that afterwards. */
INLINE void weigh_board(const Entry *order, const double *RESTRICT vector, const bool wants_met,
                        double (*room)[MAX_COMBOS], double *RESTRICT out, const Vectors *vectors,
                        int times) {
    const Entry *hands = order + 1;
    const ptrdiff_t count = order[0].place;
    double *RESTRICT winnings = room[0]; /* Both are by position. */
    double *RESTRICT weights = room[1];
    double total = 0;
    double by_card[CARD_IDS] = {0};

    ptrdiff_t end = 0;
    while (end < count) {
        const ptrdiff_t first = end;
        do {
            winnings[end] = wants_met ? 0 : unblocked(total, by_card, &hands[end]);
            weights[end] = vector[place_in_vector(hands[end])];
            end++;
        } while (ties_with_next(hands[end - 1]));

        for (ptrdiff_t i = first; i < end; i++) {
            const double weight = weights[i];
            total += weight;
            by_card[hands[i].high] += weight;
            by_card[hands[i].low] += weight;
        }
        if (!wants_met)
            for (ptrdiff_t i = first; i < end; i++)
                winnings[i] += unblocked(total, by_card, &hands[i]);
    }
    if (!(total > 0))
        return;

    Weighted weighted;
    weighted.count = NOT_LISTED;
    const double doubtful = total * MIN_PRECISE_SHARE;
    for (int i = 0; i < count; i++) {
        Outcome outcome = {
            .met = unblocked(total, by_card, &hands[i]) + weights[i],
            .won = winnings[i] + weights[i],
        };
        if (UNLIKELY(outcome.met <= doubtful)) {
            if (weighted.count == NOT_LISTED)
                list_weighted(weights, count, &weighted);
            outcome = add_afresh(hands, i, &weighted, weights, wants_met);
        }

        const int place = place_in_vector(hands[i]);
        if (vectors)
            add_to_vectors(vectors, place, times, outcome);
        else if (wants_met)
            out[place] += outcome.met;
        else
            out[place] += outcome.won - outcome.met;
    }
}

static void sweep_board(void *context, CardSet board, int times) {
    Sorter *sorter = context;
    const Vectors vectors = *sorter->vectors; /* No store can change a copy, so it is read once. */
    sort_on(sorter, board, sorter->order);
    weigh_board(sorter->order, vectors.opposing, false, sorter->room, NULL, &vectors, times);
}

Status sweep_hands(const Game *game, const Vectors *vectors, Boards boards) {
    Sorter *sorter = new_sorter(game, vectors);
    if (!sorter)
        return NO_MEMORY;
    visit_completions(game, runouts_of(vectors->board, vectors->deck), boards, sweep_board, sorter);
    deallocate(sorter);

    /* The hands that only the opponent holds were weighed too, but nobody asked about them. */
    if (!vectors->bins) {
        for (int place = 0; place < MAX_COMBOS; place++) {
            if (!vectors->own[place]) {
                vectors->met[place] = 0;
                vectors->won[place] = 0;
            }
        }
    }
    return DONE;
}

/* Says whether every weight is from 0 to HEAVIEST. It works on bits, so that the compiler
 * vectorises it: the top bit is set in a negative weight, and in the room left by a heavy one. */
INLINE bool are_good_weights(const double *weights) {
    uint64_t faults = 0;
    for (int place = 0; place < MAX_COMBOS; place++) {
        const uint64_t bits = bits_of(weights[place]);
        faults |= bits | (bits_of(HEAVIEST) - bits);
    }
    return !(faults >> 63);
}

ptrdiff_t weigh_sorted(const uint32_t *orders, ptrdiff_t boards, const double *weights,
                       ptrdiff_t rows, bool wants_met, double divisor, double (*room)[MAX_COMBOS],
                       double *out) {
    for (ptrdiff_t row = 0; row < rows; row++) {
        const double *vector = weights + row * MAX_COMBOS;
        double *sums = out + row * MAX_COMBOS;
        if (!are_good_weights(vector))
            return row;

        memset(sums, 0, MAX_COMBOS * sizeof *sums);
        for (ptrdiff_t board = 0; board < boards; board++) {
            const Entry *order = (const Entry *)orders + board * ORDER_SIZE;
            /* A constant lets the compiler make a loop for each question. */
            if (wants_met)
                weigh_board(order, vector, true, room, sums, NULL, 1);
            else
                weigh_board(order, vector, false, room, sums, NULL, 1);
        }

        if (divisor != 1)
            for (int place = 0; place < MAX_COMBOS; place++)
                sums[place] /= divisor;
    }
    return -1;
}
