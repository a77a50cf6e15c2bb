/* The showdowns of known hands, and perhaps one random hand, over the classes of boards. */
#include "equity.h"

#include "classes.h"

/* A random opponent's hands are counted by class too, since apart from a flush their strength
 * depends on their ranks alone. By rank: the cards that it may hold, and that strength. */
typedef struct {
    int16_t left[SUIT_BITS];
    uint16_t (*strengths)[SUIT_BITS];
} Opponents;

typedef struct {
    int beaten, tied;
} Outcomes;

/* One sum counts two kinds of hand:    | tied:16 | beaten:16 | */
enum { TIED = 16 };

INLINE int score(unsigned strength, unsigned best) {
    return (strength < best) + ((strength == best) << TIED);
}

INLINE Outcomes unpacked(int sum) { return (Outcomes){sum & ((1 << TIED) - 1), sum >> TIED}; }

static Outcomes count_opponents(const Opponents *all, unsigned best) {
    int sum = 0;
    for (int a = 0; a < RANKS; a++) {
        int row = 0;
        for (int b = 0; b < SUIT_BITS; b++)
            row += all->left[b] * score(all->strengths[a][b], best);
        sum += all->left[a] * (row - score(all->strengths[a][a], best));
    }
    return unpacked(sum / 2); /* each hand came in both orders */
}

static void rank_opponents(const Game *game, uint32_t board_product, Opponents *all) {
    const Lookup lookup = game->high;
    for (int a = 0; a < RANKS; a++) {
        uint32_t mixed = board_product * game->rank_primes[a] * lookup.hash.mix;
        memset(&all->strengths[a][RANKS], 0, (SUIT_BITS - RANKS) * sizeof(uint16_t));
        for (int b = 0; b <= a; b++)
            all->strengths[a][b] = all->strengths[b][a] =
                lookup.strengths[slot_of_mixed(&lookup.hash, mixed * game->rank_primes[b])];
    }
}

/* `shown` and `suited` are the ranks of one suit on the board, and left in the deck. */
static Outcomes count_suited_opponents(const Game *game, const Opponents *all, unsigned best,
                                       Outcomes unsuited, unsigned shown, unsigned suited) {
    const uint16_t *flushes = game->high.flushes;
    int sum = unsuited.beaten + (unsuited.tied << TIED), twice = 0, plain[RANKS];
#define CHANGE(a, b, flush)                                                                        \
    (score(larger(all->strengths[a][b], flush), best) - score(all->strengths[a][b], best))
    for (unsigned one = suited; one; one &= one - 1)
        for (unsigned other = one & (one - 1); other; other &= other - 1) {
            int a = lowest_bit(one), b = lowest_bit(other);
            sum += CHANGE(a, b, flushes[shown | 1u << a | 1u << b]);
        }
    if (count_bits(shown) < BOARD - 1)
        return unpacked(sum);
    for (int rank = 0; rank < RANKS; rank++)
        plain[rank] = all->left[rank] - (int)(suited >> rank & 1);
    for (unsigned one = suited; one; one &= one - 1)
        for (int a = lowest_bit(one), b = 0; b < RANKS; b++)
            sum += plain[b] * CHANGE(a, b, flushes[shown | 1u << a]);
    for (int a = 0; flushes[shown] && a < RANKS; a++)
        for (int b = 0; b < RANKS; b++)
            twice += plain[a] * (plain[b] - (a == b)) * CHANGE(a, b, flushes[shown]);
    return unpacked(sum + twice / 2);
}

enum { UNRANKED = UINT16_MAX };

/* With few cards to come, a random opponent's strengths are kept for each choice of ranks. */
enum { FEW = 2, KEPT = TWOS };

typedef struct {
    ClassWalk board;
    int players, random;
    const CardSet *hands;
    Counts *counts;
    unsigned flushes[MAX_PLAYERS];
    WithThree *with_three; /* in Omaha; each is found when it is first needed */
    /* For a random opponent: */
    uint64_t deck;
    int16_t in_deck[SUIT_BITS];
    uint16_t (*kept)[RANKS][SUIT_BITS];
    Outcomes *kept_outcomes;
} Walk;

/* If so, the class was first counted without its flush, and that is taken back. */
#define IS_SUITED (walk->board.suit < SUITS)

static unsigned rank_with_three(const Walk *walk, int player, bool low) {
    const Lookup *lookup = low ? &walk->board.game->low : &walk->board.game->high;
    const uint8_t *ranks = walk->board.ranks;
    const uint64_t hand = walk->hands[player].mask;
    uint16_t (*known)[RANKS][RANKS] = walk->with_three[player][low];
    unsigned best = 0;
    for (int a = 2; a < BOARD; a++)
        for (int b = 1; b < a; b++)
            for (int c = 0; c < b; c++) {
                uint16_t *entry = &known[ranks[a]][ranks[b]][ranks[c]];
                if (UNLIKELY(*entry == UNRANKED))
                    *entry =
                        best_with_three(row_of_three(lookup, ranks[a], ranks[b], ranks[c]), hand);
                best = larger(best, *entry);
            }
    return best;
}

/* The known players' best meets each hand of the opponent. */
INLINE void count_outcomes(Walk *walk, const unsigned *strengths, Outcomes outcomes, int64_t ways) {
    int left = count_bits(walk->deck) - (BOARD - walk->board.known);
    unsigned winners = winners_of(strengths, walk->players), opponent = 1u << walk->random;
    count_won_by(walk->counts, winners, ways * outcomes.beaten);
    count_won_by(walk->counts, winners | opponent, ways * outcomes.tied);
    count_won_by(walk->counts, opponent,
                 ways * (left * (left - 1) / 2 - outcomes.beaten - outcomes.tied));
}

static void count_against_random(Walk *walk, uint32_t product, int64_t ways) {
    const Game *game = walk->board.game;
    unsigned plain[MAX_PLAYERS], suited[MAX_PLAYERS], best = 0, suited_best = 0;
    for (int player = 0; player < walk->players; player++) {
        bool known = player != walk->random;
        plain[player] = known ? probe(&game->high, walk->hands[player].product * product) : 0;
        suited[player] = known ? larger(plain[player], walk->flushes[player]) : 0;
        best = larger(best, plain[player]);
        suited_best = larger(suited_best, suited[player]);
    }
    const uint8_t *last = &walk->board.ranks[BOARD - 1];
    const bool keeps = BOARD - walk->board.known <= FEW;
    unsigned place = keeps ? pair_place(last[-(walk->board.known < BOARD - 1)], *last) : 0;
    Opponents all = {.strengths = walk->kept[place]};
    memcpy(all.left, walk->in_deck, sizeof all.left);
    for (int card = walk->board.known; card < BOARD; card++)
        all.left[walk->board.ranks[card]]--;
    if (!keeps || !IS_SUITED) {
        rank_opponents(game, product, &all);
        walk->kept_outcomes[place] = count_opponents(&all, best);
    }
    Outcomes outcomes = walk->kept_outcomes[place];
    count_outcomes(walk, plain, outcomes, IS_SUITED ? -ways : ways);
    if (!IS_SUITED)
        return;
    outcomes = suited_best == best ? outcomes : count_opponents(&all, suited_best);
    const unsigned shown = walk->board.suited, left = suit_ranks(walk->deck, walk->board.suit);
    outcomes = count_suited_opponents(game, &all, suited_best, outcomes, shown, left & ~shown);
    count_outcomes(walk, suited, outcomes, ways);
}

static void count_omaha(Walk *walk, int64_t ways) {
    Strengths plain, suited;
    for (int player = 0; player < walk->players; player++) {
        plain.high[player] = rank_with_three(walk, player, false);
        if (walk->board.game->low.strengths)
            plain.low[player] = suited.low[player] = rank_with_three(walk, player, true);
        suited.high[player] = larger(plain.high[player], walk->flushes[player]);
    }
    if (IS_SUITED)
        settle(walk->counts, &plain, walk->players, -ways);
    settle(walk->counts, &suited, walk->players, ways);
}

INLINE void count_known(Walk *walk, uint32_t product, int64_t ways, const int players) {
    unsigned plain[MAX_PLAYERS], suited[MAX_PLAYERS];
    for (int player = 0; player < players; player++) {
        plain[player] = probe(&walk->board.game->high, walk->hands[player].product * product);
        suited[player] = larger(plain[player], walk->flushes[player]);
    }
    count_won_by(walk->counts, winners_of(plain, players), IS_SUITED ? -ways : ways);
    if (IS_SUITED)
        count_won_by(walk->counts, winners_of(suited, players), ways);
}

INLINE void start_flush(ClassWalk *board) {
    Walk *walk = (Walk *)board;
    const uint16_t *flushes = board->game->high.flushes;
    for (int player = 0; IS_SUITED && player < walk->players; player++) {
        const unsigned held = suit_ranks(walk->hands[player].mask, board->suit);
        walk->flushes[player] = walk->with_three
                                    ? best_two_and_three_flush(flushes, held, board->suited)
                                    : flushes[held | board->suited];
    }
}

INLINE void count_class(ClassWalk *board, uint32_t product, int64_t ways) {
    Walk *walk = (Walk *)board;
    if (walk->with_three)
        count_omaha(walk, ways);
    else if (walk->random != NOBODY)
        count_against_random(walk, product, ways);
    else if (walk->players == 2)
        count_known(walk, product, ways, 2);
    else if (walk->players == 3)
        count_known(walk, product, ways, 3);
    else
        count_known(walk, product, ways, walk->players);
}

void count_board_classes(const CardSet *hands, CardSet board, uint64_t deck, int random,
                         ClassRoom *room, Counts *counts) {
    Outcomes kept_outcomes[KEPT];
    Walk walk = {
        {.game = counts->game, .size = BOARD}, counts->players, random, hands, counts, .deck = deck,
        .kept_outcomes = kept_outcomes};
    if (counts->game->choice == TWO_AND_THREE)
        walk.with_three = memset(room, 0xFF, (size_t)walk.players * sizeof(WithThree));
    else if (random != NOBODY)
        walk.kept = room->kept;
    for (int rank = 0; random != NOBODY && rank < RANKS; rank++)
        walk.in_deck[rank] = (int16_t)count_of_rank(deck, rank);
    int enough[SUITS];
    for (int suit = 0; suit < SUITS; suit++) {
        int held = random == NOBODY ? 0 : 2;
        for (int player = 0; player < walk.players; player++)
            held = LARGER(held, count_bits(suit_ranks(hands[player].mask, suit)));
        enough[suit] = walk.with_three && held < 2 ? CARD_IDS : BOARD - SMALLER(held, 2);
    }
    walk_classes(&walk.board, board, deck, enough);
}
