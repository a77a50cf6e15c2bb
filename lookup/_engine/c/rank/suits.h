/* Suit symmetry. In Python: lookup/_cards/suits.py. */
#ifndef HANDRANK_SUITS_H
#define HANDRANK_SUITS_H

#include "rank.h"

enum { MOST_SYMMETRIES = 24 };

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
    return unchanged ? count / unchanged : 0;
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

#endif
