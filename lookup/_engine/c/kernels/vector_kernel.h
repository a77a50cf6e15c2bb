/* The vector kernel, written once; avx.c and neon.c include it for each instruction set.
 *
 * A step takes a row for every byte of a vector. It turns the rows into columns, so that one
 * instruction handles the same card of 16 or 32 hands, and leaves their keys and a mask of
 * the rows that may hold a flush. The probes follow in a loop of their own, and the few flushes
 * last, so that no branch in the main loops depends on the cards. */

#define STEP ((int)sizeof(Vector))
#define and_bits V_BITS(and)
#define or_bits V_BITS(or)
#define byte_table(table) load_lanes(table, 0)
#define look_up V(shuffle_epi8)

/* Each 128-bit lane holds 16 rows: two from every load, paired up, then transposed 8 by 8. */
TARGET INLINE void to_columns(const uint8_t *ids, int width, Vector pairing, Vector card[8]) {
    Vector twos[8], fours[8], eights[8];
    for (int i = 0; i < 8; i++)
        twos[i] = look_up(load_lanes(ids + 2 * i * width, 16 * width), pairing);
    for (int i = 0; i < 8; i += 2) {
        fours[i] = V(unpacklo_epi16)(twos[i], twos[i + 1]);
        fours[i + 1] = V(unpackhi_epi16)(twos[i], twos[i + 1]);
    }
    for (int i = 0; i < 8; i += 4)
        for (int half = 0; half < 2; half++) {
            eights[i + 2 * half] = V(unpacklo_epi32)(fours[i + half], fours[i + half + 2]);
            eights[i + 2 * half + 1] = V(unpackhi_epi32)(fours[i + half], fours[i + half + 2]);
        }
    for (int i = 0; i < 4; i++) {
        card[2 * i] = V(unpacklo_epi64)(eights[i], eights[i + 4]);
        card[2 * i + 1] = V(unpackhi_epi64)(eights[i], eights[i + 4]);
    }
}

#ifndef STORE_KEYS
#define STORE_KEYS store_keys
/* Widens by taking even and odd rows apart, twice: vector k ends with rows k, k + 4, ... */
TARGET INLINE void store_keys(const Vector prime[8], uint32_t mix, uint32_t *keys) {
    for (int odd = 0; odd < 2; odd++) {
        Vector bytes = V(set1_epi16)(odd ? -0x100 : 0xFF), two[4];
        for (int i = 0; i < 4; i++)
            two[i] = V(maddubs_epi16)(and_bits(prime[2 * i], bytes), prime[2 * i + 1]);
        for (int upper = 0; upper < 2; upper++) {
            Vector words = V(set1_epi32)(upper ? -0x10000 : 0xFFFF);
            Vector product = V(mullo_epi32)(V(madd_epi16)(and_bits(two[0], words), two[1]),
                                            V(madd_epi16)(and_bits(two[2], words), two[3]));
            V_BITS(storeu)((void *)(keys + (odd + 2 * upper) * (STEP / 4)),
                           V(mullo_epi32)(product, V(set1_epi32)((int)mix)));
        }
    }
}
#endif

TARGET INLINE int of_width(const Game *game, const Lookup *table, const uint8_t *ids,
                           const int width, const bool wild, int rows, uint16_t *RESTRICT out) {
    uint32_t keys[BLOCK_ROWS];
    uint64_t flush_rows[BLOCK_ROWS / STEP];
    int steps = (rows - (width < 4 ? 16 : SPARE_ROWS)) / STEP;

    /* Suits are counted in half-bytes that start so high that a flush sets the top bit. */
    uint8_t pairing[16], first_suits[16], last_suits[16], wild_ranks[16];
    for (int i = 0; i < 16; i++) {
        pairing[i] = (uint8_t)(i / 2 + i % 2 * width);
        first_suits[i] = (uint8_t)(1 << 4 * (i % SUITS));
        last_suits[i] = (uint8_t)(1 << 4 * (i % SUITS) >> 8);
        wild_ranks[i] = game->wild >> i & 1 ? 0x11 : 0;
    }
    Vector highest = V_BITS(setzero)(), zero_if_bad = V(set1_epi8)(-1);
    for (int step = 0; step < steps; step++) {
        Vector card[8], prime[8], first = V(set1_epi8)((char)(0x11 * (8 - game->flush_size))),
                                  last = first;
        to_columns(ids + step * STEP * width, width, byte_table(pairing), card);
        UNROLL(7)
        for (int i = 0; i < width; i++) {
            Vector ranks = and_bits(V(srli_epi16)(card[i], 2), V(set1_epi8)(15));
            Vector any_suit = wild ? look_up(byte_table(wild_ranks), ranks) : V_BITS(setzero)();
            prime[i] = look_up(byte_table(game->rank_primes), ranks);
            first =
                V(add_epi8)(first, or_bits(look_up(byte_table(first_suits), card[i]), any_suit));
            last = V(add_epi8)(last, or_bits(look_up(byte_table(last_suits), card[i]), any_suit));
            highest = V(max_epu8)(highest, card[i]);
            zero_if_bad = V(min_epu8)(zero_if_bad, prime[i]);
            for (int other = 0; other < i; other++)
                zero_if_bad = V(min_epu8)(zero_if_bad, V_BITS(xor)(card[i], card[other]));
        }
        for (int i = width; i < 8; i++)
            prime[i] = V(set1_epi8)(1);
        STORE_KEYS(prime, table->hash.mix, keys + step * STEP);
        Vector counts = or_bits(first, last);
        flush_rows[step] = top_bits(or_bits(counts, V(slli_epi16)(counts, 4)));
    }
    /* Saturating sums put "too high" and "not zero" in the top bits. */
    if (top_bits(V(adds_epu8)(highest, V(set1_epi8)((char)(128 - game->deck_end)))) ||
        count_bits(top_bits(V(adds_epu8)(zero_if_bad, V(set1_epi8)(127)))) < STEP)
        return 0;

    const Lookup lookup = *table;
    for (int first = 0; first < steps * STEP; first += STEP)
        for (int i = 0; i < STEP / 4; i++)
            for (int k = 0; k < 4; k++)
                out[first + 4 * i + k] =
                    lookup.strengths[slot_of_mixed(&lookup.hash, keys[first + k * (STEP / 4) + i])];

    for (int step = 0; step < steps; step++)
        for (uint64_t left = flush_rows[step]; left; left &= left - 1) {
            int row = step * STEP + lowest_bit(left);
            uint64_t clash = 0;
            CardSet cards = set_of_ids(game, ids + row * width, width, &clash);
            out[row] = (uint16_t)rank(game, table, cards, NO_CARDS);
        }
    return steps * STEP;
}

TARGET static int rank_rows_by_vector(const Game *game, const Lookup *table, const uint8_t *ids,
                                      int width, int rows, uint16_t *out) {
    if (width < 5)
        return of_width(game, table, ids, width, false, rows, out);
    if (game->wild)
        return width == 5   ? of_width(game, table, ids, 5, true, rows, out)
               : width == 6 ? of_width(game, table, ids, 6, true, rows, out)
                            : of_width(game, table, ids, 7, true, rows, out);
    return width == 5   ? of_width(game, table, ids, 5, false, rows, out)
           : width == 6 ? of_width(game, table, ids, 6, false, rows, out)
                        : of_width(game, table, ids, 7, false, rows, out);
}
