/* The showdowns of known hands, and perhaps one random hand, over every way to finish the board.
 *
 * classes.h visits the boards by class: first by their ranks alone, and then again where they allow
 * a flush. So a player has a plain strength, which ignores suits, and a suited one, which is the
 * better of that and its flush. A second visit takes back the showdown of the plain strengths, and
 * counts that of the suited ones. A random opponent's hands are counted in the same two steps. */
#include "equity.h"

#include "classes.h"

/* A random opponent's hands on one board. Rows are padded to 16 ranks, to be whole vectors. */
typedef struct {
    int16_t left[SUIT_BITS];          /* By rank: the cards that it may hold. */
    uint16_t (*strengths)[SUIT_BITS]; /* By its two ranks: the plain strength. */
} Opponents;

/* How many of its hands the best known hand beats, and how many tie with that. */
typedef struct {
    int beaten;
    int tied;
} Outcomes;

/* A score holds both counts, so that one sum finds them:    | tied:16 | beaten:16 | */
enum { TIED_SHIFT = 16, BEATEN_MASK = (1 << TIED_SHIFT) - 1 };

INLINE int score(unsigned strength, unsigned best) {
    return (strength < best) + ((strength == best) << TIED_SHIFT);
}

INLINE int packed(Outcomes outcomes) { return outcomes.beaten + (outcomes.tied << TIED_SHIFT); }

INLINE Outcomes unpacked(int sum) {
    return (Outcomes){.beaten = sum & BEATEN_MASK, .tied = sum >> TIED_SHIFT};
}

static void rank_opponents(const Game *game, uint32_t board_product, Opponents *opponents) {
    const Lookup lookup = game->high;
    for (int high = 0; high < RANKS; high++) {
        memset(&opponents->strengths[high][RANKS], 0, (SUIT_BITS - RANKS) * sizeof(uint16_t));
        const uint32_t mixed = board_product * game->rank_primes[high] * lookup.hash.mix;
        for (int low = 0; low <= high; low++) {
            const uint32_t slot = slot_of_mixed(&lookup.hash, mixed * game->rank_primes[low]);
            const uint16_t strength = lookup.strengths[slot];
            opponents->strengths[high][low] = strength;
            opponents->strengths[low][high] = strength;
        }
    }
}

/* Compares `best` with the plain strength of every opposing hand. */
static Outcomes count_opponents(const Opponents *opponents, unsigned best) {
    int sum = 0;
    for (int first = 0; first < RANKS; first++) {
        const uint16_t *strengths = opponents->strengths[first];
        int row = 0;
        for (int second = 0; second < SUIT_BITS; second++)
            row += opponents->left[second] * score(strengths[second], best);
        row -= score(strengths[first], best); /* The first card cannot be the second too. */
        sum += opponents->left[first] * row;
    }
    return unpacked(sum / 2); /* Each hand came in both orders. */
}

/* Returns how a hand's score changes once its flush is seen. */
INLINE int score_change(unsigned plain, unsigned flush, unsigned best) {
    return score(larger(plain, flush), best) - score(plain, best);
}

/* Corrects the plain outcomes for the opposing hands that make a flush. `on_board` and `in_deck`
 * are the ranks of the flush's suit that lie there. */
static Outcomes correct_for_flushes(const Game *game, const Opponents *opponents, unsigned best,
                                    Outcomes plain, unsigned on_board, unsigned in_deck) {
    const uint16_t *flushes = game->high.flushes;
    int sum = packed(plain);

    /* These hands hold two cards of the suit. */
    for (unsigned firsts = in_deck; firsts; firsts &= firsts - 1) {
        const int first = lowest_bit(firsts);
        for (unsigned seconds = firsts & (firsts - 1); seconds; seconds &= seconds - 1) {
            const int second = lowest_bit(seconds);
            const unsigned flush = flushes[on_board | (1u << first) | (1u << second)];
            sum += score_change(opponents->strengths[first][second], flush, best);
        }
    }
    if (count_bits(on_board) < BOARD - 1)
        return unpacked(sum);

    /* These hold one. */
    int off_suit[RANKS];
    for (int rank = 0; rank < RANKS; rank++)
        off_suit[rank] = opponents->left[rank] - (int)((in_deck >> rank) & 1);
    for (unsigned firsts = in_deck; firsts; firsts &= firsts - 1) {
        const int first = lowest_bit(firsts);
        const unsigned flush = flushes[on_board | (1u << first)];
        const uint16_t *strengths = opponents->strengths[first];
        for (int second = 0; second < RANKS; second++)
            sum += off_suit[second] * score_change(strengths[second], flush, best);
    }
    const unsigned board_flush = flushes[on_board];
    if (!board_flush)
        return unpacked(sum);

    /* These hold none, and play the board's flush. */
    int in_both_orders = 0;
    for (int first = 0; first < RANKS; first++) {
        const uint16_t *strengths = opponents->strengths[first];
        for (int second = 0; second < RANKS; second++) {
            const int hands = off_suit[first] * (off_suit[second] - (first == second));
            in_both_orders += hands * score_change(strengths[second], board_flush, best);
        }
    }
    return unpacked(sum + in_both_orders / 2);
}

typedef struct {
    ClassWalk board; /* It comes first, so that a pointer to it is a pointer to the Walk. */
    int players;
    int random;
    const CardSet *hands;
    Counts *counts;
    unsigned flushes[MAX_PLAYERS]; /* Each player's, with the board's cards of the suit at hand. */
    WithThree *with_three;         /* By player, in Omaha; otherwise NULL. */

    /* These are for a random opponent. With up to two cards to come, its plain strengths and
     * outcomes are kept from the first pass, by the ranks that came. */
    uint64_t deck;
    int16_t in_deck[SUIT_BITS]; /* By rank. */
    uint16_t (*kept_strengths)[RANKS][SUIT_BITS];
    Outcomes *kept_outcomes;
} Walk;

/* Counts the showdowns of the known players with each hand of the opponent. */
INLINE void count_outcomes(Walk *walk, const unsigned *strengths, Outcomes outcomes, int64_t ways) {
    const int to_come = BOARD - walk->board.known;
    const int cards_left = count_bits(walk->deck) - to_come;
    const int hands = cards_left * (cards_left - 1) / 2;
    const unsigned best_known = winners_of(strengths, walk->players);
    const unsigned opponent = 1u << walk->random;

    count_won_by(walk->counts, best_known, ways * outcomes.beaten);
    count_won_by(walk->counts, best_known | opponent, ways * outcomes.tied);
    count_won_by(walk->counts, opponent, ways * (hands - outcomes.beaten - outcomes.tied));
}

/* Returns where the opponent's strengths lie for the board at hand. */
INLINE unsigned kept_place(const ClassWalk *board) {
    const int to_come = BOARD - board->known;
    const unsigned river = board->ranks[BOARD - 1];
    if (to_come > 2)
        return 0;
    if (to_come == 2)
        return pair_place(board->ranks[BOARD - 2], river);
    return pair_place(river, river);
}

static void count_against_random(Walk *walk, uint32_t product, int64_t ways) {
    const ClassWalk *board = &walk->board;
    const Game *game = board->game;

    unsigned plain[MAX_PLAYERS];
    unsigned suited[MAX_PLAYERS];
    unsigned best_plain = 0;
    unsigned best_suited = 0;
    for (int player = 0; player < walk->players; player++) {
        if (player == walk->random) {
            plain[player] = 0;
            suited[player] = 0;
            continue;
        }
        plain[player] = probe(&game->high, walk->hands[player].product * product);
        suited[player] = larger(plain[player], walk->flushes[player]);
        best_plain = larger(best_plain, plain[player]);
        best_suited = larger(best_suited, suited[player]);
    }

    const unsigned place = kept_place(board);
    Opponents opponents = {.strengths = walk->kept_strengths[place]};
    memcpy(opponents.left, walk->in_deck, sizeof opponents.left);
    for (int card = board->known; card < BOARD; card++)
        opponents.left[board->ranks[card]]--;

    const bool was_kept = is_flush_pass(board) && BOARD - board->known <= 2;
    if (!was_kept) {
        rank_opponents(game, product, &opponents);
        walk->kept_outcomes[place] = count_opponents(&opponents, best_plain);
    }
    Outcomes outcomes = walk->kept_outcomes[place];
    if (!is_flush_pass(board)) {
        count_outcomes(walk, plain, outcomes, ways);
        return;
    }

    count_outcomes(walk, plain, outcomes, -ways);
    if (best_suited != best_plain)
        outcomes = count_opponents(&opponents, best_suited);
    const unsigned in_deck = suit_ranks(walk->deck, board->suit) & ~board->suited;
    outcomes = correct_for_flushes(game, &opponents, best_suited, outcomes, board->suited, in_deck);
    count_outcomes(walk, suited, outcomes, ways);
}

/* An entry of `with_three` holds this until it is first needed. */
enum { UNRANKED = UINT16_MAX };

/* Returns an Omaha player's plain strength: its best with any three cards of the board. */
static unsigned rank_with_three(const Walk *walk, int player, bool low) {
    const Lookup *lookup = low ? &walk->board.game->low : &walk->board.game->high;
    const uint8_t *ranks = walk->board.ranks;
    const uint64_t hand = walk->hands[player].mask;
    uint16_t (*with_three)[RANKS][RANKS] = walk->with_three[player][low];

    unsigned best = 0;
    for (int a = 2; a < BOARD; a++) {
        for (int b = 1; b < a; b++) {
            for (int c = 0; c < b; c++) {
                uint16_t *strength = &with_three[ranks[a]][ranks[b]][ranks[c]];
                if (UNLIKELY(*strength == UNRANKED)) {
                    const uint16_t *row = row_of_three(lookup, ranks[a], ranks[b], ranks[c]);
                    *strength = best_with_three(row, hand);
                }
                best = larger(best, *strength);
            }
        }
    }
    return best;
}

static void count_omaha(Walk *walk, int64_t ways) {
    Strengths plain;
    Strengths suited;
    for (int player = 0; player < walk->players; player++) {
        plain.high[player] = rank_with_three(walk, player, false);
        suited.high[player] = larger(plain.high[player], walk->flushes[player]);
        if (walk->board.game->low.strengths) {
            plain.low[player] = rank_with_three(walk, player, true);
            suited.low[player] = plain.low[player];
        }
    }
    if (is_flush_pass(&walk->board))
        settle(walk->counts, &plain, walk->players, -ways);
    settle(walk->counts, &suited, walk->players, ways);
}

INLINE void count_known(Walk *walk, uint32_t product, int64_t ways, const int players) {
    unsigned plain[MAX_PLAYERS];
    unsigned suited[MAX_PLAYERS];
    for (int player = 0; player < players; player++) {
        plain[player] = probe(&walk->board.game->high, walk->hands[player].product * product);
        suited[player] = larger(plain[player], walk->flushes[player]);
    }
    const bool is_correction = is_flush_pass(&walk->board);
    count_won_by(walk->counts, winners_of(plain, players), is_correction ? -ways : ways);
    if (is_correction)
        count_won_by(walk->counts, winners_of(suited, players), ways);
}

INLINE void start_flush(ClassWalk *board) {
    if (!is_flush_pass(board))
        return;
    Walk *walk = (Walk *)board;
    const uint16_t *flushes = board->game->high.flushes;
    for (int player = 0; player < walk->players; player++) {
        const unsigned held = suit_ranks(walk->hands[player].mask, board->suit);
        if (walk->with_three)
            walk->flushes[player] = best_two_and_three_flush(flushes, held, board->suited);
        else
            walk->flushes[player] = flushes[held | board->suited];
    }
}

INLINE void count_class(ClassWalk *board, uint32_t product, int64_t ways) {
    Walk *walk = (Walk *)board;
    if (walk->with_three)
        count_omaha(walk, ways);
    else if (walk->random != NOBODY)
        count_against_random(walk, product, ways);
    else if (walk->players == 2) /* Constants let the compiler unroll the usual cases. */
        count_known(walk, product, ways, 2);
    else if (walk->players == 3)
        count_known(walk, product, ways, 3);
    else
        count_known(walk, product, ways, walk->players);
}

/* Returns how many cards of a suit the board must have before anyone can make a flush. */
INLINE int enough_for_flush(const Walk *walk, int suit) {
    enum { NEVER = CARD_IDS };
    int most_held = walk->random == NOBODY ? 0 : 2;
    for (int player = 0; player < walk->players; player++) {
        const int held = count_bits(suit_ranks(walk->hands[player].mask, suit));
        most_held = LARGER(most_held, held);
    }
    if (walk->with_three && most_held < 2)
        return NEVER;
    return BOARD - SMALLER(most_held, 2);
}

void count_board_classes(const CardSet *hands, CardSet board, uint64_t deck, int random,
                         ClassRoom *room, Counts *counts) {
    Outcomes kept_outcomes[TWOS];
    Walk walk = {
        .board = {.game = counts->game, .size = BOARD},
        .players = counts->players,
        .random = random,
        .hands = hands,
        .counts = counts,
        .deck = deck,
        .kept_outcomes = kept_outcomes,
    };
    if (counts->game->choice == TWO_AND_THREE) {
        walk.with_three = room->with_three;
        memset(walk.with_three, UNRANKED & 0xFF, (size_t)walk.players * sizeof(WithThree));
    } else if (random != NOBODY) {
        walk.kept_strengths = room->kept;
        for (int rank = 0; rank < RANKS; rank++)
            walk.in_deck[rank] = (int16_t)count_of_rank(deck, rank);
    }

    int enough[SUITS];
    for (int suit = 0; suit < SUITS; suit++)
        enough[suit] = enough_for_flush(&walk, suit);
    walk_classes(&walk.board, board, deck, enough);
}
