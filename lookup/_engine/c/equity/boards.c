/* Counts boards by class, not one by one.
 *
 * Suits matter only where a flush is possible, and five cards have at most one suit that comes
 * three times. So count every board by its ranks alone; then, suit by suit, take back the
 * boards that allow a flush, and count them again with it. */
#include "equity.h"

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
    const Game *game;
    int players, random, known; /* the last is the number of the board's cards */
    const CardSet *hands;
    Counts *counts;
    uint8_t ranks[BOARD]; /* of the board so far */
    int left[RANKS];      /* cards of each rank that may still come */
    bool suited;
    unsigned flushes[MAX_PLAYERS];
    WithThree *with_three; /* in Omaha; each is found when it is first needed */
    /* For a random opponent: */
    uint64_t deck;
    unsigned shown, unseen; /* the ranks of the suit on the board, and at first in the deck */
    int16_t in_deck[SUIT_BITS];
    uint16_t (*kept)[RANKS][SUIT_BITS];
    Outcomes *kept_outcomes;
} Walk;

static unsigned rank_with_three(const Lookup *lookup, uint64_t hand, const uint8_t *ranks,
                                uint16_t *known) {
    unsigned best = 0;
    for (int a = 2; a < BOARD; a++)
        for (int b = 1; b < a; b++)
            for (int c = 0; c < b; c++) {
                uint16_t *entry = &known[(ranks[a] * RANKS + ranks[b]) * RANKS + ranks[c]];
                if (UNLIKELY(*entry == UNRANKED))
                    *entry = (uint16_t)best_with_three(lookup, hand, ranks[a], ranks[b], ranks[c]);
                best = larger(best, *entry);
            }
    return best;
}

/* The known players' best meets each hand of the opponent. */
INLINE void count_outcomes(Walk *walk, const unsigned *strengths, Outcomes outcomes, int64_t ways) {
    int left = count_bits(walk->deck) - (BOARD - walk->known);
    unsigned winners = winners_of(strengths, walk->players), opponent = 1u << walk->random;
    count_won_by(walk->counts, winners, ways * outcomes.beaten);
    count_won_by(walk->counts, winners | opponent, ways * outcomes.tied);
    count_won_by(walk->counts, opponent,
                 ways * (left * (left - 1) / 2 - outcomes.beaten - outcomes.tied));
}

static void count_against_random(Walk *walk, uint32_t product, int64_t ways) {
    const Game *game = walk->game;
    unsigned plain[MAX_PLAYERS], suited[MAX_PLAYERS], best = 0, suited_best = 0;
    for (int player = 0; player < walk->players; player++) {
        bool known = player != walk->random;
        plain[player] = known ? probe(&game->high, walk->hands[player].product * product) : 0;
        suited[player] = known ? larger(plain[player], walk->flushes[player]) : 0;
        best = larger(best, plain[player]);
        suited_best = larger(suited_best, suited[player]);
    }
    bool keeps = BOARD - walk->known <= FEW;
    unsigned one = walk->known < BOARD - 1 ? walk->ranks[BOARD - 2] : walk->ranks[BOARD - 1];
    unsigned place = keeps ? pair_place(one, walk->ranks[BOARD - 1]) : 0;
    Opponents all = {.strengths = walk->kept[place]};
    memcpy(all.left, walk->in_deck, sizeof all.left);
    for (int card = walk->known; card < BOARD; card++)
        all.left[walk->ranks[card]]--;
    if (!keeps || !walk->suited) {
        rank_opponents(game, product, &all);
        walk->kept_outcomes[place] = count_opponents(&all, best);
    }
    Outcomes outcomes = walk->kept_outcomes[place];
    count_outcomes(walk, plain, outcomes, walk->suited ? -ways : ways);
    if (!walk->suited)
        return;
    outcomes = suited_best == best ? outcomes : count_opponents(&all, suited_best);
    outcomes = count_suited_opponents(game, &all, suited_best, outcomes, walk->shown,
                                      walk->unseen & ~walk->shown);
    count_outcomes(walk, suited, outcomes, ways);
}

static void count_omaha(Walk *walk, int64_t ways) {
    const Game *game = walk->game;
    Strengths plain, suited;
    for (int player = 0; player < walk->players; player++) {
        uint64_t hand = walk->hands[player].mask;
        plain.high[player] =
            rank_with_three(&game->high, hand, walk->ranks, walk->with_three[player][0]);
        if (game->low.strengths)
            plain.low[player] = suited.low[player] =
                rank_with_three(&game->low, hand, walk->ranks, walk->with_three[player][1]);
        suited.high[player] = larger(plain.high[player], walk->flushes[player]);
    }
    if (walk->suited)
        settle(walk->counts, &plain, -ways);
    settle(walk->counts, &suited, ways);
}

INLINE void count_known(Walk *walk, uint32_t product, int64_t ways, const int players) {
    unsigned plain[MAX_PLAYERS], suited[MAX_PLAYERS];
    for (int player = 0; player < players; player++) {
        plain[player] = probe(&walk->game->high, walk->hands[player].product * product);
        suited[player] = larger(plain[player], walk->flushes[player]);
    }
    count_won_by(walk->counts, winners_of(plain, players), walk->suited ? -ways : ways);
    if (walk->suited)
        count_won_by(walk->counts, winners_of(suited, players), ways);
}

INLINE void count_class(Walk *walk, uint32_t product, int64_t ways) {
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

/* Adds ranks from `rank` up, of which `copies` are on the board already. */
static void walk_ranks(Walk *walk, int filled, int rank, int copies, uint32_t product,
                       int64_t ways) {
    if (filled == BOARD) {
        count_class(walk, product, ways);
        return;
    }
    for (; rank < RANKS; rank++, copies = 0)
        if (copies < walk->left[rank]) {
            walk->ranks[filled] = (uint8_t)rank;
            int64_t more = ways * (walk->left[rank] - copies);
            more = copies ? more / (copies + 1) : more;
            uint32_t longer = product * walk->game->rank_primes[rank];
            if (filled + 1 == BOARD)
                count_class(walk, longer, more);
            else
                walk_ranks(walk, filled + 1, rank, copies + 1, longer, more);
        }
}

/* Adds any of the `optional` ranks to those `shown` in the suit; other suits fill the rest. */
static void walk_suit(Walk *walk, int suit, unsigned shown, unsigned optional, int short_by,
                      int filled, uint32_t product) {
    const Game *game = walk->game;
    if (short_by > BOARD - filled)
        return;
    if (short_by <= 0) {
        for (int player = 0; player < walk->players; player++) {
            unsigned held = suit_ranks(walk->hands[player].mask, suit);
            walk->flushes[player] = walk->with_three
                                        ? best_two_and_three_flush(&game->high, held, shown)
                                        : game->high.flushes[held | shown];
        }
        walk->shown = shown;
        walk_ranks(walk, filled, 0, 0, product, 1);
    }
    for (; optional && filled < BOARD; optional &= optional - 1) {
        int rank = walk->ranks[filled] = (uint8_t)lowest_bit(optional);
        walk_suit(walk, suit, shown | 1u << rank, optional & (optional - 1), short_by - 1,
                  filled + 1, product * game->rank_primes[rank]);
    }
}

static void count_left(Walk *walk, uint64_t pool) {
    for (int rank = 0; rank < RANKS; rank++)
        walk->left[rank] = (int)((pool >> rank & ONE_RANK) * ONE_RANK >> 3 * SUIT_BITS);
}

static void walk_boards(Walk *walk, CardSet board, uint64_t pool) {
    int filled = 0;
    for (uint64_t cards = board.mask; cards; cards &= cards - 1)
        walk->ranks[filled++] = (uint8_t)(lowest_bit(cards) % SUIT_BITS % RANKS);
    walk->known = filled;
    count_left(walk, pool);
    for (int rank = 0; rank < RANKS; rank++)
        walk->in_deck[rank] = (int16_t)walk->left[rank];
    walk_ranks(walk, filled, 0, 0, board.product, 1);

    walk->suited = true;
    for (int suit = 0; suit < SUITS; suit++) {
        unsigned max_held = walk->random == NOBODY ? 0 : 2, shown = suit_ranks(board.mask, suit);
        for (int player = 0; player < walk->players; player++)
            max_held = larger(max_held, count_bits(suit_ranks(walk->hands[player].mask, suit)));
        if (walk->with_three && max_held < 2)
            continue;
        int needed = BOARD - (max_held < 2 ? (int)max_held : 2);
        if (needed - count_bits(shown) > BOARD - filled)
            continue;
        walk->unseen = suit_ranks(pool, suit);
        count_left(walk, pool & ~((uint64_t)RANK_MASK << suit * SUIT_BITS));
        walk_suit(walk, suit, shown, suit_ranks(pool, suit), needed - count_bits(shown), filled,
                  board.product);
    }
}

void count_board_classes(const CardSet *hands, CardSet board, uint64_t deck, int random,
                         ClassRoom *room, Counts *counts) {
    Outcomes kept_outcomes[KEPT];
    Walk walk = {counts->game,
                 counts->players,
                 random,
                 .hands = hands,
                 .counts = counts,
                 .deck = deck,
                 .kept_outcomes = kept_outcomes};
    if (counts->game->choice == TWO_AND_THREE)
        walk.with_three =
            memset(room->with_three, 0xFF, (size_t)counts->players * sizeof(WithThree));
    else if (random != NOBODY)
        walk.kept = room->kept;
    walk_boards(&walk, board, deck);
}
