/* What the equity methods offer to the binding, and what they share with each other.
 *
 * A method takes a Request, which says what is known of a deal, and adds the outcomes of its
 * showdowns to some Totals. Sets of cards are masks, as in rank.h. Each method has a twin in
 * python/, which says plainly what it must answer.
 *
 * Long work is cut into jobs. So a method numbers its deals or boards, and takes a Span of them. */
#pragma once

#include "../kernels/kernels.h"

/* Who shares a pot. In Python: lookup/_pots.py. */

/* Half a pot divides by every number of players, so shares are whole numbers. */
enum { MAX_PLAYERS = 10, POT = 2 * 2520 };

typedef struct {
    unsigned high[MAX_PLAYERS];
    unsigned low[MAX_PLAYERS];
} Strengths;

/* Returns the players who hold the best strength, a bit each. */
INLINE unsigned winners_of(const unsigned *strengths, int players) {
    unsigned best = 0;
    for (int player = 0; player < players; player++)
        best = larger(best, strengths[player]);

    unsigned winners = 0;
    for (int player = 0; player < players; player++)
        winners |= (unsigned)(strengths[player] == best) << player;
    return winners;
}

/* If nobody has a low, the best high takes that half too. */
INLINE unsigned low_winners(const Strengths *strengths, int players) {
    const unsigned winners = winners_of(strengths->low, players);
    const unsigned best_low = strengths->low[lowest_bit(winners)];
    return best_low ? winners : winners_of(strengths->high, players);
}

/* Returns what each of so many winners takes of a whole pot. A table spares a division. */
INLINE int share_for(int winners) {
    static const int shares[] = {0,       POT,     POT / 2, POT / 3, POT / 4, POT / 5,
                                 POT / 6, POT / 7, POT / 8, POT / 9, POT / 10};
    return shares[winners];
}

/* Weights and bets. */

/* protocol.py explains these two. */
#define HEAVIEST 1e300
#define NOISE 5e-15

/* Doubles from 0 up are in the same order as their bits, which compare faster. A negative number
 * or a NaN has higher bits than any of those. */
typedef union {
    double number;
    uint64_t bits;
} Double;

INLINE uint64_t bits_of(double number) {
    const Double value = {.number = number + 0.0}; /* Adding 0 turns -0 into 0. */
    return value.bits;
}

INLINE double from_bits(uint64_t bits) {
    const Double value = {.bits = bits};
    return value.number;
}

/* Questions and answers. */

enum { NOBODY = -1 };

typedef enum { DONE, NO_MEMORY, BAD_ARGUMENT } Status;

typedef struct {
    const uint64_t *hands;
    const double *weights;
    ptrdiff_t count;
} Range;

/* A player has either a range, or some known cards that the deck completes. */
typedef struct {
    Range range; /* It has no hands if the player has no range. */
    uint64_t known;
    int missing; /* How many cards are to be dealt from the deck. */
} Player;

typedef struct {
    const Game *game;
    int count;      /* How many players are dealt cards. */
    int contenders; /* So many of the first players can win. The rest only take cards away. */
    int hand_size;
    int to_come; /* How many cards the board lacks. */
    Player players[MAX_PLAYERS];
    uint64_t board;
    uint64_t deck; /* The cards that are neither known nor dead. */
} Request;

/* Sums over deals, each of which counts by its weight. */
typedef struct {
    double deals;
    double shares[MAX_PLAYERS];  /* In units of POT. */
    double squares[MAX_PLAYERS]; /* Of the shares; only a sample has them. */
    double wins[MAX_PLAYERS];    /* The deals in which a player takes the whole pot. */
    double ties[MAX_PLAYERS];    /* The deals in which a player takes a part of it. */
} Totals;

/* Numbered walks. */

/* A job's part of a numbered walk. */
typedef struct {
    uint64_t skip; /* The items that are still to be passed over. */
    uint64_t left; /* The items that are still to be taken after those. */
} Span;

/* Passes over the next `size` items if they all come before the span, and says whether it did. */
INLINE bool pass_over(Span *span, uint64_t size) {
    if (span->skip < size)
        return false;
    span->skip -= size;
    return true;
}

/* Counts too large for 64 bits stay at the largest, which no job ever reaches. */
INLINE uint64_t saturated_product(uint64_t a, uint64_t b) {
    const bool may_overflow = (a | b) >> 32; /* This test spares most of the divisions. */
    if (may_overflow && b && a > UINT64_MAX / b)
        return UINT64_MAX;
    return a * b;
}

/* Returns the binomial coefficient. */
INLINE uint64_t choose(int from, int count) {
    if (from < count)
        return 0;
    uint64_t ways = 1;
    for (int i = 0; i < count; i++)
        ways = ways * (uint64_t)(from - i) / (uint64_t)(i + 1);
    return ways;
}

/* Suit symmetry. In Python: lookup/_suits.py.
 *
 * A symmetry is a renaming of the suits that leaves a question as it is. It takes four bytes: the
 * new name of each suit. Sets of cards that the symmetries turn into each other form a class, and
 * the one with the lowest mask stands for them all. */
enum { MOST_SYMMETRIES = 24 };

INLINE uint64_t permuted(uint64_t mask, const uint8_t suits[SUITS]) {
    uint64_t moved = 0;
    for (int suit = 0; suit < SUITS; suit++) {
        const int new_suit = suits[suit] % SUITS;
        moved |= (uint64_t)suit_ranks(mask, suit) << (new_suit * SUIT_BITS);
    }
    return moved;
}

/* Returns the size of the class that these cards stand for, or 0 if other cards stand for it. */
INLINE int class_size(uint64_t mask, const uint8_t *symmetries, int count) {
    if (count == 0)
        return 1;
    int unchanged = 0;
    for (int i = 0; i < count; i++) {
        const uint64_t moved = permuted(mask, symmetries + SUITS * i);
        if (moved < mask)
            return 0;
        unchanged += moved == mask;
    }
    return unchanged ? count / unchanged : 0;
}

/* Returns the key of two hands in the preflop table. Each suit is scrambled by itself and the four
 * are added, so renaming the suits does not change the key. */
INLINE uint32_t matchup_key(uint64_t first, uint64_t second) {
    uint32_t key = 0;
    for (int suit = 0; suit < SUITS; suit++) {
        uint32_t bits = (suit_ranks(first, suit) << 16) | suit_ranks(second, suit);
        bits = (bits ^ (bits >> 15)) * 0x9E3779B1u;
        bits = (bits ^ (bits >> 15)) * 0xC2B2AE35u;
        key += bits ^ (bits >> 13);
    }
    return key;
}

/* The boards or deals that one job takes. In Python: `Steps`. */
typedef struct {
    const uint8_t *symmetries;
    int symmetry_count;
    Span span;
} Boards;
#define EVERY_BOARD ((Boards){.span = {.skip = 0, .left = UINT64_MAX}})

/* Some cards, and how many more they take out of a pool. */
typedef struct {
    uint64_t known;
    uint64_t pool;
    int missing;
} Draw;

/* A runout is a way to complete the board. */
INLINE Draw runouts_of(uint64_t board, uint64_t deck) {
    const int missing = BOARD - count_bits(board);
    return (Draw){.known = board, .pool = deck, .missing = LARGER(0, missing)};
}

/* counts.c: adding up showdowns. */

/* Showdowns of one weight that are not yet in their Totals. In a game with no low they are only
 * counted by their set of winners, and each set's pots are shared out once, at the end. */
typedef struct {
    const Game *game;
    int players;
    int met_count;
    double weight; /* Of each of these showdowns. */
    Totals *totals;
    Totals split;                   /* The showdowns of a game with a low, in whole numbers. */
    uint16_t met[1 << MAX_PLAYERS]; /* The sets of winners so far. */
    bool is_met[1 << MAX_PLAYERS];
    int64_t by_winners[1 << MAX_PLAYERS];
} Counts;

INTERNAL void start_counts(Counts *, const Game *, int players, Totals *);
INTERNAL void settle_split(Counts *, const Strengths *, int64_t times);
/* Adds the counts to their totals, and leaves them empty. */
INTERNAL void finish_counts(Counts *);

INLINE void count_won_by(Counts *counts, unsigned winners, int64_t times) {
    if (UNLIKELY(!counts->is_met[winners])) {
        counts->is_met[winners] = true;
        counts->met[counts->met_count++] = (uint16_t)winners;
        counts->by_winners[winners] = 0;
    }
    counts->by_winners[winners] += times;
}

/* Counts a showdown so many times. A negative number takes it back. */
INLINE void settle(Counts *counts, const Strengths *strengths, int players, int64_t times) {
    if (counts->game->low.strengths)
        settle_split(counts, strengths, times);
    else
        count_won_by(counts, winners_of(strengths->high, players), times);
}

/* enumeration.c: dealing in every way. */

/* Completes some cards in each numbered way. It visits those that stand for their class, and gives
 * the size of the class as `times`. */
typedef void (*Visit)(void *context, CardSet cards, int times);
INTERNAL void visit_completions(const Game *, Draw, Boards, Visit, void *context);

/* With `by_class`, boards.c counts the boards of each deal, and the hands of the player `random`,
 * who may be NOBODY. */
INTERNAL Status enumerate_deals(const Request *, bool by_class, int random, Boards, Totals *);

/* boards.c: the showdowns of known hands, by classes of boards. */

/* An Omaha hand's best strength with any three ranks of the board: for the high, then the low. */
typedef uint16_t WithThree[2][RANKS][RANKS][RANKS];

/* Working memory, which is too large for the stack. */
typedef union {
    WithThree with_three[MAX_PLAYERS];
    uint16_t kept[TWOS][RANKS][SUIT_BITS]; /* A random hand's strengths, by the ranks to come. */
} ClassRoom;

/* The player `random`, unless that is NOBODY, holds every two cards of the deck in turn. */
INTERNAL void count_board_classes(const CardSet *hands, CardSet board, uint64_t deck, int random,
                                  ClassRoom *, Counts *);

/* sampling.c: dealing at random. */

/* A cluster is one hand from each range, with which the other cards are dealt several times. */
typedef struct {
    uint64_t seed;
    int64_t clusters;
    int64_t attempts; /* The most tries at a cluster; afterwards, the tries that were made. */
    int size;         /* The deals in a cluster. */
} Sampling;

INTERNAL Status sample_deals(const Request *, const Batch *, Sampling *, Totals *);

/* levels.c: the combos, which are the hands of two cards. A vector has a number for each. */

enum { MAX_COMBOS = FIRST_JOKER * (FIRST_JOKER - 1) / 2 };

typedef struct {
    uint64_t mask;
    double weight;
    uint16_t place;        /* In a vector. */
    uint8_t high;          /* The id of its higher card; or in a range, the column of that card. */
    uint8_t low;           /* Likewise for its lower card. */
    uint8_t ranks;         /* Its class by ranks, as levels.h explains. */
    uint8_t suited[SUITS]; /* Its class in each suit. */
} Combo;

/* They are in the order of a vector. `list_all_combos` fills them in, once. */
INTERNAL extern Combo all_combos[MAX_COMBOS];
INTERNAL void list_all_combos(void);

/* sweeps.c and three_ranges.c: ranges against each other. */

/* The preflop table. It has the boards that the first of two hands wins, and those that tie. */
typedef struct {
    Hash hash;
    const uint32_t *wins;
    const uint32_t *ties;
} Matchups;

INTERNAL Status sweep_two(const Request *, Boards, Totals *);
INTERNAL Status sweep_three(const Request *, Boards, Totals *);
/* `met` and `won` are as in Vectors, or both NULL. */
INTERNAL Status sum_matchups(const Request *, const Matchups *, Totals *, double *met, double *won);

/* weights.c: every combo against a vector of weights. */

typedef struct {
    const double *own; /* Only whether each is above 0 matters. */
    const double *opposing;
    uint64_t board;
    uint64_t deck;
    double *met;     /* It gets the opposing weight that each combo meets. */
    double *won;     /* It gets twice the weight that each beats, and once that which ties. */
    int32_t *counts; /* With bins, it gets a histogram of each combo's shares instead. */
    int bins;
} Vectors;

INTERNAL Status sweep_hands(const Game *, const Vectors *, Boards);

/* A board's order is the number of live hands, and then those hands, weakest first. */
enum { ORDER_SIZE = 1 + MAX_COMBOS };
INTERNAL Status sort_on_boards(const Game *, const uint64_t *boards, ptrdiff_t count,
                               uint32_t *orders);
/* For each row of weights, it gives each hand's margin, or else the weight that it meets, summed
 * over the boards and divided. `room` is two vectors. Returns the first bad row, or -1. */
INTERNAL ptrdiff_t weigh_sorted(const uint32_t *orders, ptrdiff_t boards, const double *weights,
                                ptrdiff_t rows, bool wants_met, double divisor,
                                double (*room)[MAX_COMBOS], double *out);

/* potential.c: who leads now, and who on the river. */

typedef struct {
    double by[3][3]; /* Ahead, tied and behind: first on the river, and then now. */
} Weights;

INTERNAL Status weigh_potential(const Game *, uint64_t hand, uint64_t board, uint64_t deck,
                                const double *weights, Weights *, double *mean_square);

/* draws.c: the ways to complete a hand. `categories` is by strength, and `counts` by category. A
 * `flush_size` of 0 has every board dealt, for games whose boards cannot be counted by class. */
INTERNAL void count_categories(const Game *, Draw hand, Draw board, int flush_size,
                               const uint8_t *categories, int64_t *counts);

/* keeps.c: video poker. `points` is by strength, and `sums` has SETS items. */

enum {
    DEALT = 5,
    KEEPS = 1 << DEALT, /* A keep has a bit for each dealt card that is kept. */
    SETS = 679121,      /* The sets of up to four ids. */
};

/* It must be called once, before the others. */
INTERNAL void number_sets(void);
INTERNAL void sum_points(const Game *, const uint16_t *points, int64_t *sums);
INTERNAL void total_keeps(const Game *, const uint16_t *points, const int64_t *sums,
                          const uint8_t *rising_ids, int64_t *totals);
INTERNAL void total_best_keeps(const Game *, const uint16_t *points, const int64_t *sums,
                               const int64_t *scales, int64_t totals[DEALT + 1]);
