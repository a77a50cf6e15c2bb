/* Turning cards into a key, and probing a table with it. In Python: python/ranking.py.
 *
 * No card, mask or key can make these functions read outside a table: every slot is
 * below the table's size, and every flush index is masked. Wrong cards give a wrong
 * strength, so callers check the set of cards. */
#pragma once

#include <stddef.h>
#include <string.h>

#include "compiler.h"

enum {
    SUITS = 4,
    RANKS = 13,
    SUIT_BITS = 16,
    RANK_MASK = (1 << RANKS) - 1,
    CARD_IDS = SUITS * SUIT_BITS,
    FIRST_JOKER = SUITS * RANKS,
    MAX_CARDS = 7, /* in a hand, and on a board */
    FLOP = 3,
    BOARD = 5,
    SPELT_JOKER = 253,
    NOT_A_CARD = 255,
};
#define SMALLER(a, b) ((a) < (b) ? (a) : (b))
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define ONE_RANK UINT64_C(0x0001000100010001)
#define WHOLE_DECK (ONE_RANK * RANK_MASK)

typedef enum { ONE_PROBE, EVERY_CHOICE, TWO_AND_THREE, DIFFERENT_SUITS } Choice;

typedef struct {
    uint32_t mix, shift, size;
    const uint16_t *pilots;
} Hash;

typedef struct {
    Hash hash;
    const uint16_t *strengths; /* by slot; NULL for the low of a game that has none */
    const uint16_t *flushes;   /* by number of wild cards, then by the ranks of a suit */
    uint16_t *by_parts;        /* TWO_AND_THREE: `strengths` again, by three ranks, then two */
} Lookup;

enum { SPELLING_PAIRS = 1 << 16 };

/* It never changes once it is loaded, so threads read it with no lock. */
typedef struct {
    Lookup high, low;
    Choice choice;
    uint8_t flush_size;    /* no shorter suit has an entry; EVERY_CHOICE takes this many cards */
    uint8_t longest_entry; /* the most cards whose product has one */
    bool many_flushes;     /* two suits of a hand may both make one */
    uint64_t deck, wild;
    uint8_t deck_end;               /* the first id past the deck */
    uint8_t rank_primes[SUIT_BITS]; /* 0 for a rank that the deck lacks */
    uint8_t sizes[MAX_CARDS + 1];   /* by cards in hand: bit n allows n on the board */
    uint32_t primes[256];           /* by id; 0 for anything that is not a card */
    uint64_t bits[256];
    bool has_pads;              /* the ids of pads have the prime 1, and no bit */
    const uint8_t *separators;  /* by byte */
    uint8_t spellings[SPELLING_PAIRS]; /* by two bytes of text, the first one low */
} Game;

typedef struct {
    /*     63     48 47     32 31       16 15      0
     *     | spades | hearts | diamonds | clubs |    each ***AKQJT98765432, with * a joker */
    uint64_t mask;
    uint32_t product; /* of the cards' primes, modulo 2^32 */
} CardSet;
#define NO_CARDS ((CardSet){0, 1})

INLINE int count_bits(uint64_t mask) {
    mask -= mask >> 1 & UINT64_C(0x5555555555555555);
    mask = (mask & UINT64_C(0x3333333333333333)) + (mask >> 2 & UINT64_C(0x3333333333333333));
    mask = (mask + (mask >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    return (int)(mask * UINT64_C(0x0101010101010101) >> 56);
}

INLINE unsigned larger(unsigned a, unsigned b) { return a > b ? a : b; }

/* Two ranks, in either order, as a number below TWOS. */
INLINE uint8_t pair_place(unsigned one, unsigned other) {
    unsigned high = larger(one, other);
    return (uint8_t)(high * (high + 1) / 2 + one + other - high);
}

INLINE uint64_t bit_of(int id) { return UINT64_C(1) << (id % SUITS * SUIT_BITS + id / SUITS); }

INLINE int lowest_id(uint64_t mask) {
    return lowest_bit(mask) % SUIT_BITS * SUITS + lowest_bit(mask) / SUIT_BITS;
}

INLINE unsigned suit_ranks(uint64_t mask, int suit) { return mask >> suit * SUIT_BITS & RANK_MASK; }

INLINE int count_of_rank(uint64_t mask, int rank) {
    return (int)((mask >> rank & ONE_RANK) * ONE_RANK >> 3 * SUIT_BITS);
}

INLINE uint32_t slot_of_mixed(const Hash *hash, uint32_t mixed) {
    return (uint32_t)((uint64_t)(mixed * hash->pilots[mixed >> hash->shift]) * hash->size >> 32);
}

INLINE uint32_t slot_of(const Hash *hash, uint32_t key) {
    return slot_of_mixed(hash, key * hash->mix);
}

INLINE unsigned probe(const Lookup *lookup, uint32_t product) {
    return lookup->strengths[slot_of(&lookup->hash, product)];
}

INLINE CardSet joined(CardSet a, CardSet b) {
    return (CardSet){a.mask | b.mask, a.product * b.product};
}

/* A repeated card sets `clash`. Anything that is not a card makes the product 0, which no
 * real hand does: the only even prime can come but four times. */
INLINE void add_card(const Game *game, uint8_t id, CardSet *set, uint64_t *clash) {
    *clash |= set->mask & game->bits[id];
    set->mask |= game->bits[id];
    set->product *= game->primes[id];
}

INLINE CardSet set_of_ids(const Game *game, const uint8_t *ids, int count, uint64_t *clash) {
    CardSet set = NO_CARDS;
    for (int i = 0; i < count; i++)
        add_card(game, ids[i], &set, clash);
    return set;
}

INLINE bool are_apart(CardSet a, CardSet b) { return a.product && b.product && !(a.mask & b.mask); }

/* A count below 0 is that of cards which could not be read. */
INLINE bool allows(const Game *game, int held, int shared) {
    return held >= 0 && shared >= 0 && game->sizes[held] >> shared & 1;
}

INLINE uint32_t two_bytes(const uint8_t *text) { return (uint16_t)(text[0] | text[1] << 8); }

INLINE uint8_t spelt(const Game *game, const uint8_t *text) {
    return game->spellings[two_bytes(text)];
}

/* Steps past a card, perhaps a ten in digits; anything else gives CARD_IDS or more. Tens come at
 * random, so they take no branch. It reads up to three bytes. */
INLINE unsigned read_card(const uint8_t *spellings, const uint8_t **text) {
    const size_t is_ten = two_bytes(*text) == ('1' | '0' << 8);
    *text += 2 + is_ten;
    return spellings[two_bytes(*text - 2) + is_ten * ('T' - '0')];
}

/* The symbols of the suits, from U+2660 on. */
#define SYMBOL_SUITS "shdcshdc"

INLINE uint32_t lowest_prime(const Game *game, uint64_t mask) {
    return game->rank_primes[lowest_bit(mask) % SUIT_BITS];
}

INLINE CardSet with_lowest(const Game *game, CardSet cards, uint64_t pool) {
    return joined(cards, (CardSet){pool & (0 - pool), lowest_prime(game, pool)});
}

INLINE CardSet set_of_mask(const Game *game, uint64_t mask) {
    CardSet set = {mask, 1};
    for (; mask; mask &= mask - 1)
        set.product *= lowest_prime(game, mask);
    return set;
}

/* The row for as many wild cards as these hold. */
INLINE const uint16_t *flushes_for(const Game *game, const Lookup *lookup, uint64_t cards) {
    return lookup->flushes + ((count_bits(cards & game->wild) & MAX_CARDS) << RANKS);
}

/* A suit too short for a flush has strength 0, so all four are read and nothing branches. */
INLINE unsigned best_flush(const Game *game, const Lookup *lookup, uint64_t cards) {
    unsigned flush = 0;
    if (game->many_flushes) {
        const uint16_t *flushes = flushes_for(game, lookup, cards);
        for (int suit = 0; suit < SUITS; suit++)
            flush = larger(flush, flushes[suit_ranks(cards & ~game->wild, suit)]);
    } else
        for (int suit = 0; suit < SUITS; suit++)
            flush |= lookup->flushes[suit_ranks(cards, suit)];
    return flush;
}

INLINE unsigned rank_one_probe(const Game *game, const Lookup *lookup, CardSet cards) {
    return larger(best_flush(game, lookup, cards.mask), probe(lookup, cards.product));
}

/* A top bit keeps the borrows apart, so the cards hold no jokers. */
INLINE uint64_t without_lowest_of_each_suit(uint64_t cards) {
    return cards & ((cards | ONE_RANK << (SUIT_BITS - 1)) - ONE_RANK);
}

/* Where in a mask lies the suit that has three or more of a board's five cards; any, if none. */
INLINE unsigned flush_shift(uint64_t board) {
    board = without_lowest_of_each_suit(without_lowest_of_each_suit(board));
    return (unsigned)lowest_bit(board | UINT64_C(1) << 63) & ~(SUIT_BITS - 1u);
}

INLINE bool is_like_holdem(const Game *game, int held, int shared) {
    return game->choice == ONE_PROBE && !game->wild && !game->low.strengths && held == 2 &&
           shared == BOARD && game->flush_size == BOARD;
}

/* The host gives these, and any thread may call them. The memory is not cleared. */
INTERNAL void *allocate(size_t);
INTERNAL void deallocate(void *);

/* choices.c */
INTERNAL unsigned rank_by_choice(const Game *, const Lookup *, CardSet hand, CardSet board);
INTERNAL unsigned best_two_and_three_flush(const uint16_t *flushes, unsigned hand, unsigned board);
INTERNAL const uint16_t *row_of_three(const Lookup *, int a, int b, int c);
INTERNAL uint16_t best_with_three(const uint16_t *row, uint64_t hand);
enum {
    TWOS = RANKS * (RANKS + 1) / 2,          /* multisets of two ranks */
    PARTS = TWOS * (TWOS * (RANKS + 2) / 3), /* and those times the multisets of three */
};
INTERNAL void index_by_parts(const Game *, Lookup *, uint16_t buffer[PARTS]);

INLINE unsigned rank(const Game *game, const Lookup *lookup, CardSet hand, CardSet board) {
    if (game->choice == ONE_PROBE)
        return rank_one_probe(game, lookup, joined(hand, board));
    return rank_by_choice(game, lookup, hand, board);
}
