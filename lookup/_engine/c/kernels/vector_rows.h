/* The vector kernel for rows, written once; avx.c and neon.c include it for each instruction set.
 *
 * A step takes a row for every byte of a vector. It turns the rows into columns, so that one
 * instruction handles the same card of 16 or 32 hands, and sorts the columns. A repeat is then two
 * equal neighbours, a bad id shows in the last column, and the ranks give a place in `by_ranks`.
 * The look-ups run two steps behind, beside the vector work, and the few flushes come last, so that
 * no branch in the main loops depends on the cards. */

#define STEP ((int)sizeof(Vector))
#define and_bits V_BITS(and)
#define or_bits V_BITS(or)
#define byte_table(table) load_lanes(table, 0)
#define look_up V(shuffle_epi8) /* an index is below 16, or has its top bit set to give 0 */
#define each_byte(byte) V(set1_epi8)((char)(byte))
#define all_bits ((uint32_t)((UINT64_C(1) << STEP) - 1))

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

/* The pairs to put in order, as two digits each, for each number of cards. */
static const uint8_t NETWORKS[MAX_CARDS + 1][16] = {
    {0},
    {0},
    {0x01},
    {0x02, 0x01, 0x12},
    {0x02, 0x13, 0x01, 0x23, 0x12},
    {0x03, 0x14, 0x02, 0x13, 0x01, 0x24, 0x12, 0x34, 0x23},
    {0x05, 0x13, 0x24, 0x12, 0x34, 0x03, 0x25, 0x01, 0x23, 0x45, 0x12, 0x34},
    {0x06, 0x23, 0x45, 0x02, 0x14, 0x36, 0x01, 0x25, 0x34, 0x12, 0x46, 0x23, 0x45, 0x12, 0x34,
     0x56},
};

TARGET INLINE void sort_columns(Vector card[8], const int width) {
    UNROLL(16)
    for (int i = 0; i < 16; i++) {
        const int a = NETWORKS[width][i] >> 4, b = NETWORKS[width][i] & 15;
        Vector lower = V(min_epu8)(card[a], card[b]);
        card[b] = V(max_epu8)(card[a], card[b]);
        card[a] = lower;
    }
}

/* What a step looks up, in tables of 16 bytes. */
typedef struct {
    uint8_t pairing[16];
    /* By rank. A term of a place is in three parts, whose sums fit bytes:  | high | middle:5 |
     * low:5 | */
    uint8_t terms[MAX_CARDS][3][16], wild[16];
    /* By id. Suits are counted in half-bytes. */
    uint8_t first_suits[16], last_suits[16];
} ByteTables;

static void fill_byte_tables(const Game *game, int width, ByteTables *tables) {
    for (int i = 0; i < 16; i++) {
        tables->pairing[i] = (uint8_t)(i / 2 + i % 2 * width);
        tables->first_suits[i] = (uint8_t)(1 << 4 * (i % SUITS));
        tables->last_suits[i] = (uint8_t)(1 << 4 * (i % SUITS) >> 8);
        tables->wild[i] = game->wild >> i & 1 ? 0x11 : 0;
        for (int column = 0; column < width; column++)
            for (int part = 0; part < 3; part++)
                tables->terms[column][part][i] =
                    (uint8_t)(PLACE_TERMS[column][i] >> 5 * part & (part < 2 ? 31 : 255));
    }
}

/* Widening splits each lane in two; this is where a row of a step then lies. */
#define WIDENED(row) ((row) % 16 / 8 * (STEP / 2) + (row) / 16 * 8 + (row) % 8)

/* Volatile, since compilers vectorise these look-ups, and that is slower. */
INLINE void look_up_step(const uint16_t *by_ranks, const uint16_t *places,
                         const uint8_t *high_parts, const bool odd, int step,
                         volatile uint16_t *out) {
    places += step * STEP, high_parts += step * STEP, out += step * STEP;
    UNROLL(32)
    for (int row = 0; row < STEP; row++)
        out[row] = by_ranks[places[WIDENED(row)] + (odd ? high_parts[row] << 10 : 0)];
}

/* In an odd deck, some ranks are wild or missing; and with jokers, places outgrow 16 bits. */
TARGET INLINE int of_width(const Game *game, const Lookup *table, const uint16_t *by_ranks,
                           const uint8_t *ids, const int width, const bool odd, int rows,
                           uint16_t *RESTRICT out) {
    enum { LAG = 2 };
    uint16_t places[BLOCK_ROWS + 1];
    uint8_t high_parts[BLOCK_ROWS];
    uint32_t flush_rows[BLOCK_ROWS / STEP];
    const int steps = (rows - (width < 4 ? 16 : SPARE_ROWS)) / STEP;
    ByteTables tables;
    fill_byte_tables(game, width, &tables);

    Vector highest = V_BITS(setzero)(), zero_if_bad = each_byte(-1);
    for (int step = 0; step < steps; step++) {
        /* The counts of suits start so high that a flush sets a top bit. */
        Vector card[8], parts[3], first = each_byte(0x11 * (8 - game->flush_size)), last = first;
        parts[0] = parts[1] = parts[2] = V_BITS(setzero)();
        for (int line = 0; line < STEP * width; line += 64)
            PREFETCH((uintptr_t)ids + (uintptr_t)((step + 8) * STEP * width + line));
        to_columns(ids + step * STEP * width, width, byte_table(tables.pairing), card);
        sort_columns(card, width);
        highest = V(max_epu8)(highest, card[width - 1]);
        UNROLL(7)
        for (int i = 0; i < width; i++) {
            Vector ranks = and_bits(V(srli_epi16)(card[i], 2), each_byte(15));
            Vector any_suit = odd ? look_up(byte_table(tables.wild), ranks) : V_BITS(setzero)();
            first = V(add_epi8)(
                first, or_bits(by_low_bits(byte_table(tables.first_suits), card[i]), any_suit));
            last = V(add_epi8)(
                last, or_bits(by_low_bits(byte_table(tables.last_suits), card[i]), any_suit));
            UNROLL(3)
            for (int part = 0; part < 3; part++)
                if (PLACE_TERMS[i][15] >> 5 * part)
                    parts[part] =
                        V(add_epi8)(parts[part], look_up(byte_table(tables.terms[i][part]), ranks));
            if (i)
                zero_if_bad = V(min_epu8)(zero_if_bad, V_BITS(xor)(card[i], card[i - 1]));
            if (odd)
                zero_if_bad =
                    V(min_epu8)(zero_if_bad, look_up(byte_table(game->rank_primes), ranks));
        }
        Vector zero = V_BITS(setzero)(), high = odd ? zero : V(slli_epi16)(parts[2], 2);
#define STORE_PLACES(half, at)                                                                     \
    V_BITS(storeu)((void *)(places + step * STEP + at),                                            \
                   V(add_epi16)(V(unpack##half##_epi8)(parts[0], high),                            \
                                V(slli_epi16)(V(unpack##half##_epi8)(parts[1], zero), 5)))
        STORE_PLACES(lo, 0);
        STORE_PLACES(hi, STEP / 2);
        if (odd)
            V_BITS(storeu)((void *)(high_parts + step * STEP), parts[2]);
        Vector counts = or_bits(first, last);
        flush_rows[step] = top_bits(or_bits(counts, V(slli_epi16)(counts, 4)));
        if (step >= LAG)
            look_up_step(by_ranks, places, high_parts, odd, step - LAG, out);
    }
    for (int step = LARGER(steps - LAG, 0); step < steps; step++)
        look_up_step(by_ranks, places, high_parts, odd, step, out);
    /* Saturating sums put "too high" and "not zero" in the top bits.
     */
    if (top_bits(V(adds_epu8)(highest, each_byte(128 - game->deck_end))) ||
        top_bits(V(adds_epu8)(zero_if_bad, each_byte(127))) != all_bits)
        return 0;

    /* Three rows of a step are listed whether they are there or not, which spares most branches. */
    uint16_t *listed = places;
    for (int step = 0; step < steps; step++) {
        uint64_t left = flush_rows[step];
        do
            for (int i = 0; i < 3; i++, left &= left - 1) {
                *listed = (uint16_t)(step * STEP + lowest_bit(left | UINT64_C(1) << 63));
                listed += left != 0;
            }
        while (left);
    }
    for (const uint16_t *row = places; row < listed; row++) {
        uint64_t clash = 0;
        CardSet cards = set_of_ids(game, ids + *row * width, width, &clash);
        out[*row] = (uint16_t)(game->choice == ONE_PROBE
                                   ? larger(out[*row], best_flush(game, table, cards.mask))
                                   : rank_by_choice(game, table, cards, NO_CARDS));
    }
    return steps * STEP;
}

TARGET static int rank_rows_by_vector(const Game *game, const Lookup *table,
                                      const uint16_t *by_ranks, const uint8_t *ids, int width,
                                      int rows, uint16_t *out) {
    const bool odd = game->wild || game->deck != ONE_RANK * RANK_MASK;
#define OF_WIDTH(cards, is_odd) of_width(game, table, by_ranks, ids, cards, is_odd, rows, out)
    if (!by_ranks)
        return 0;
    switch (width) {
    case 1:
        return OF_WIDTH(1, true);
    case 2:
        return OF_WIDTH(2, true);
    case 3:
        return OF_WIDTH(3, true);
    case 4:
        return OF_WIDTH(4, true);
    case 5:
        return odd ? OF_WIDTH(5, true) : OF_WIDTH(5, false);
    case 6:
        return odd ? OF_WIDTH(6, true) : OF_WIDTH(6, false);
    default:
        return odd ? OF_WIDTH(7, true) : OF_WIDTH(7, false);
    }
}
