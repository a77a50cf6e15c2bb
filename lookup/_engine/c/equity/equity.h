/* The equity methods, and what they share. Their twins in python/ say what each does. */
#pragma once

#include "../kernels/kernels.h"

/* Who shares a pot. In Python: lookup/_pots.py. */

/* Half a pot divides by every number of players, so shares are whole numbers. */
enum { MAX_PLAYERS = 10, POT = 2 * 2520 };

/* As in protocol.py. */
#define HEAVIEST 1e300
#define NOISE 5e-15

/* Doubles from 0 up are in the order of their bits, which compare faster; any other's are higher.
 * Adding 0 turns -0 into 0. */
typedef union {
    double number;
    uint64_t bits;
} Double;
INLINE uint64_t bits_of(double number) { return (Double){number + 0.0}.bits; }
INLINE double from_bits(uint64_t bits) { return (Double){.bits = bits}.number; }

typedef struct {
    unsigned high[MAX_PLAYERS], low[MAX_PLAYERS];
} Strengths;

/* The players who hold the best strength, a bit each. */
INLINE unsigned winners_of(const unsigned *strengths, int players) {
    unsigned best = 0, winners = 0;
    for (int player = 0; player < players; player++)
        best = larger(best, strengths[player]);
    for (int player = 0; player < players; player++)
        winners |= (unsigned)(strengths[player] == best) << player;
    return winners;
}

/* With no low, the high takes that half too. */
INLINE unsigned low_winners(const Strengths *strengths, int players) {
    unsigned low = winners_of(strengths->low, players);
    return strengths->low[lowest_bit(low)] ? low : winners_of(strengths->high, players);
}

INLINE int share_for(int winners) {
    static const int shares[] = {0,       POT,     POT / 2, POT / 3, POT / 4, POT / 5,
                                 POT / 6, POT / 7, POT / 8, POT / 9, POT / 10};
    return shares[winners];
}

enum { MAX_COMBOS = FIRST_JOKER * (FIRST_JOKER - 1) / 2, NOBODY = -1 };

typedef enum { DONE, NO_MEMORY, BAD_ARGUMENT } Status;

typedef struct {
    const uint64_t *hands;
    const double *weights;
    ptrdiff_t count;
} Range;

typedef struct {
    Range range; /* of no hands, if the player has none */
    uint64_t known;
    int missing; /* to be dealt from the deck */
} Player;

typedef struct {
    const Game *game;
    int count, contenders, hand_size, to_come; /* the contenders are the first players */
    Player players[MAX_PLAYERS];
    uint64_t board, deck;
} Request;

typedef struct {
    double deals, shares[MAX_PLAYERS], squares[MAX_PLAYERS];
    double wins[MAX_PLAYERS], ties[MAX_PLAYERS];
} Totals;

/* With no low, showdowns are only counted by their winners, and shared out at the end. */
typedef struct {
    const Game *game;
    int players, met_count;
    double weight;                  /* of each showdown that is not shared out yet */
    Totals *totals, split;          /* the second is of those with a low, and stays exact */
    uint16_t met[1 << MAX_PLAYERS]; /* the sets of winners so far */
    bool is_met[1 << MAX_PLAYERS];
    int64_t by_winners[1 << MAX_PLAYERS];
} Counts;

/* A job's part of a numbered walk: the items to pass over, and then those to take. */
typedef struct {
    uint64_t skip, left;
} Span;

/* Whether the next `size` items all come before the span; if so, they are passed over. */
INLINE bool skips(Span *span, uint64_t size) {
    bool before = span->skip >= size;
    span->skip -= before ? size : 0;
    return before;
}

/* Counts too large for 64 bits stay at the largest, which no job ever reaches. */
INLINE uint64_t saturated_product(uint64_t a, uint64_t b) {
    return (a | b) >> 32 && b && a > UINT64_MAX / b ? UINT64_MAX : a * b;
}

INLINE uint64_t choose(int from, int count) {
    uint64_t ways = from >= count;
    for (int i = 0; i < count; i++)
        ways = ways * (uint64_t)(from - i) / (uint64_t)(i + 1);
    return ways;
}

enum { MOST_SYMMETRIES = 24 };

/* Suit symmetry. In Python: lookup/_suits.py. */
INLINE uint64_t permuted(uint64_t mask, const uint8_t suits[SUITS]) {
    uint64_t moved = 0;
    for (int suit = 0; suit < SUITS; suit++)
        moved |= (uint64_t)suit_ranks(mask, suit) << suits[suit] % SUITS * SUIT_BITS;
    return moved;
}

INLINE int class_size(uint64_t mask, const uint8_t *symmetries, int count) {
    int unchanged = 0;
    for (int i = 0; i < count; i++) {
        uint64_t moved = permuted(mask, symmetries + SUITS * i);
        if (moved < mask)
            return 0;
        unchanged += moved == mask;
    }
    return unchanged ? count / unchanged : !count;
}

INLINE uint32_t matchup_key(uint64_t first, uint64_t second) {
    uint32_t key = 0;
    for (int suit = 0; suit < SUITS; suit++) {
        uint32_t bits = suit_ranks(first, suit) << 16 | suit_ranks(second, suit);
        bits = (bits ^ bits >> 15) * 0x9E3779B1u;
        bits = (bits ^ bits >> 15) * 0xC2B2AE35u;
        key += bits ^ bits >> 13;
    }
    return key;
}

/* In Python, `Steps`. */
typedef struct {
    const uint8_t *symmetries;
    int symmetry_count;
    Span span;
} Boards;

/* Some cards, and how many more they take out of a pool. */
typedef struct {
    uint64_t known, pool;
    int missing;
} Draw;

/* enumeration.c. Completes some cards in each numbered way, and visits those that stand for their
 * class, with its size. */
typedef void (*Visit)(void *context, CardSet cards, int times);
INTERNAL void visit_completions(const Game *, Draw, Boards, Visit, void *context);
#define EVERY_BOARD ((Boards){NULL, 0, {0, UINT64_MAX}})

INLINE Draw runouts_of(uint64_t board, uint64_t deck) {
    return (Draw){board, deck, LARGER(0, BOARD - count_bits(board))};
}

typedef struct {
    uint64_t seed;
    int64_t clusters, attempts; /* the most attempts; afterwards, those that were made */
    int size;
} Sampling;

typedef struct {
    Hash hash;
    const uint32_t *wins, *ties;
} Matchups;

/* Each array has MAX_COMBOS items; with `bins`, `counts` has that many for each. */
typedef struct {
    const double *own, *opposing;
    uint64_t board, deck;
    double *met, *won;
    int32_t *counts;
    int bins;
} Vectors;

typedef struct {
    double by[3][3]; /* ahead, tied and behind: on the river, and then now */
} Weights;

INTERNAL Status enumerate_deals(const Request *, bool by_class, int random, Boards, Totals *);
INTERNAL Status sample_deals(const Request *, const Batch *, Sampling *, Totals *);
INTERNAL Status sweep_two(const Request *, Boards, Totals *);
INTERNAL Status sweep_three(const Request *, Boards, Totals *);
INTERNAL Status sweep_hands(const Game *, const Vectors *, Boards);
INTERNAL Status sum_matchups(const Request *, const Matchups *, Totals *, double *met, double *won);
INTERNAL Status weigh_potential(const Game *, uint64_t hand, uint64_t board, uint64_t deck,
                                const double *weights, Weights *, double *mean_square);
INTERNAL void list_all_combos(void), number_sets(void);

/* weights.c. An order is the number of live hands, and then those, weakest first. */
enum { ORDER_SIZE = 1 + MAX_COMBOS };
INTERNAL Status sort_on_boards(const Game *, const uint64_t *boards, ptrdiff_t count,
                               uint32_t *orders);
INTERNAL ptrdiff_t weigh_sorted(const uint32_t *orders, ptrdiff_t boards, const double *weights,
                                ptrdiff_t rows, bool wants_met, double divisor,
                                double (*room)[MAX_COMBOS], double *out);

/* enumeration.c. `finish_counts` adds them to their totals, and leaves them empty. */
INTERNAL void start_counts(Counts *, const Game *, int players, Totals *);
INTERNAL void settle_split(Counts *, const Strengths *, int64_t times);
INTERNAL void finish_counts(Counts *);

INLINE void count_won_by(Counts *counts, unsigned winners, int64_t times) {
    if (UNLIKELY(!counts->is_met[winners])) {
        counts->is_met[winners] = true;
        counts->met[counts->met_count++] = (uint16_t)winners;
        counts->by_winners[winners] = 0;
    }
    counts->by_winners[winners] += times;
}

/* A showdown counts `times` times; a negative number takes it back. */
INLINE void settle(Counts *counts, const Strengths *strengths, int players, int64_t times) {
    if (counts->game->low.strengths)
        settle_split(counts, strengths, times);
    else
        count_won_by(counts, winners_of(strengths->high, players), times);
}

/* boards.c. Omaha needs room for each player's best with any three ranks, high and low. So does the
 * player `random`, if there is one, who holds every two cards of the deck in turn. */
typedef uint16_t WithThree[2][RANKS][RANKS][RANKS];
typedef union {
    WithThree with_three[MAX_PLAYERS];
    uint16_t kept[TWOS][RANKS][SUIT_BITS];
} ClassRoom;
INTERNAL void count_board_classes(const CardSet *hands, CardSet board, uint64_t deck, int random,
                                  ClassRoom *, Counts *);

/* draws.c. `categories` is by strength, and `counts` by category. */
INTERNAL void count_categories(const Game *, Draw hand, Draw board, int flush_size,
                               const uint8_t *categories, int64_t *counts);

/* `points` is by strength; `sums` has an item for each set of up to four ids. */
enum { DEALT = 5, KEEPS = 1 << DEALT, SETS = 679121 };
INTERNAL void sum_points(const Game *, const uint16_t *points, int64_t *sums);
INTERNAL void total_keeps(const Game *, const uint16_t *points, const int64_t *sums,
                          const uint8_t *rising_ids, int64_t *totals);
INTERNAL void total_best_keeps(const Game *, const uint16_t *points, const int64_t *sums,
                               const int64_t *scales, int64_t totals[DEALT + 1]);

/* The order of two-card hands on a board, and a range's weight at each level of it.
 *
 * At most one suit can make a flush. So a hand's strength is the better of two: that of its
 * pair of ranks, and that of its cards in this suit. Only those classes are ranked and sorted. */
enum {
    CLASSES = TWOS + 1, /* in a suit: two ranks, one (as if twice), or NOT_SUITED */
    NOT_SUITED = TWOS,
    MAX_LEVELS = 2 * CLASSES, /* they count from 1 */
    ROW = FIRST_JOKER + 4,
};

typedef struct {
    uint64_t mask;
    double weight;
    uint16_t place;
    uint8_t a, b; /* its cards' columns */
    uint8_t ranks, suited[SUITS];
} Combo;

typedef struct {
    int count;
    Combo combos[MAX_COMBOS];
} Combos;

typedef struct {
    const Lookup *lookup;
    int columns; /* four for each rank in use; the next is for all hands */
    uint8_t column_of[FIRST_JOKER];
    int used_count[SUITS + 1];
    uint8_t used[SUITS + 1][CLASSES]; /* the classes that some hand has: by suit, then of ranks */
    uint32_t products[CLASSES], suit_ranks[CLASSES];
    /* For the board at hand: */
    int count, suit;
    uint8_t by_ranks[CLASSES], by_suit[CLASSES];
    /* A set of strengths, empty between boards, and the level of each. */
    uint64_t present[1 << 10];
    uint16_t level_of[1 << 16];
} Levels;

/* In the order of a vector of weights. Their columns are their cards' ids. */
INTERNAL extern Combo all_combos[MAX_COMBOS];

/* Sums that are subtracted lose the light hands beside the heavy. So where less than this share
 * of a range is left, it is added up afresh. */
#define MIN_PRECISE_SHARE 1e-5

/* Lists the hands of all the request's players, and says whether those are ranges of pairs. */
INTERNAL bool prepare_levels(const Request *, int players, Levels *, Combos *);
INTERNAL void list_classes(const Game *, uint64_t cards, Levels *); /* all of them are in use */
INTERNAL void find_levels(Levels *, CardSet board);
INTERNAL void number_levels(Levels *, const uint16_t *strengths, int count);

INLINE unsigned level_of(const Levels *levels, const Combo *combo) {
    return larger(levels->by_ranks[combo->ranks], levels->by_suit[combo->suited[levels->suit]]);
}

/* Where two cards stand in a vector of weights. */
INLINE int place_of(uint64_t hand) {
    int a = lowest_id(hand), b = lowest_id(hand & (hand - 1)), high = LARGER(a, b);
    return high * (high - 1) / 2 + a + b - high;
}

INLINE bool is_two_cards(uint64_t hand) {
    uint64_t second = hand & (hand - 1);
    return second && !(second & (second - 1)) && !(hand & ~WHOLE_DECK);
}
