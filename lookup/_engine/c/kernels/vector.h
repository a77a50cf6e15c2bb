/* The vector kernels, written once; avx.c and neon.c include them for each instruction set.
 *
 * A step takes a row for every byte of a vector. It turns the rows into columns, so that one
 * instruction handles the same card of 16 or 32 hands, and sorts the columns. A repeat is then two
 * equal neighbours, a bad id shows in the last column, and the ranks give a place in the index.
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

TARGET INLINE void load_columns(const Block *block, const int width, int step, Vector *card) {
    static const uint8_t HALVES[16] = {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7};
    static const uint8_t ODD[16] = {0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255};
    Vector pairing = V(add_epi8)(byte_table(HALVES), and_bits(byte_table(ODD), each_byte(width)));
    const uint8_t *ids = block->cards[0] + step * STEP * width;
    if (block->step == 1) {
        for (int i = 0; i < width; i++)
            card[i] = load_lanes(block->cards[i] + step * STEP, 16);
        return;
    }
    for (uintptr_t line = 0; line < STEP * block->ahead_step; line += 64)
        PREFETCH(block->ahead + (uintptr_t)(step * STEP) * block->ahead_step + line);
    /* A load has room for only so many cards of a second row. */
    for (int first = 0; first < width; first += 16 - width)
        to_columns(ids + first, width, pairing, card + first);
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
    /* By rank. A term of a place is in three parts, whose sums fit bytes:  | high | middle:5 |
     * low:5 | */
    uint8_t terms[MAX_CARDS][3][16], wild[16];
    /* By id. Suits are counted in half-bytes. */
    uint8_t suits[2][16];
} ByteTables;

static void fill_byte_tables(const Game *game, int width, ByteTables *tables) {
    for (int i = 0; i < 16; i++) {
        tables->suits[0][i] = (uint8_t)(1 << 4 * (i % SUITS));
        tables->suits[1][i] = (uint8_t)(1 << 4 * (i % SUITS) >> 8);
        tables->wild[i] = game->wild >> i & 1 ? 0x11 : 0;
        for (int column = 0; column < width; column++)
            for (int part = 0; part < 3; part++)
                tables->terms[column][part][i] =
                    (uint8_t)(PLACE_TERMS[column][i] >> 5 * part & (part < 2 ? 31 : 255));
    }
}

/* Widening splits each lane in two; this is where a row of a step then lies. */
#define WIDENED(row) ((row) % 16 / 8 * (STEP / 2) + (row) / 16 * 8 + (row) % 8)

#define ranks_of(cards) and_bits(V(srli_epi16)(cards, 2), each_byte(15))

/* Stores the places of sorted columns. With jokers, those outgrow 16 bits, and have high parts. */
TARGET INLINE void store_places(const ByteTables *tables, const Vector *card, const int width,
                                uint16_t *places, uint8_t *high_parts, const bool odd) {
    const Vector zero = V_BITS(setzero)();
    Vector parts[3] = {zero, zero, zero};
    UNROLL(7)
    for (int i = 0; i < width; i++) {
        UNROLL(3)
        for (int part = 0; part < 3; part++)
            if (PLACE_TERMS[i][15] >> 5 * part)
                parts[part] = V(add_epi8)(
                    parts[part], look_up(byte_table(tables->terms[i][part]), ranks_of(card[i])));
    }
    const Vector high = odd ? zero : V(slli_epi16)(parts[2], 2);
#define WIDEN(half)                                                                                \
    V(add_epi16)(V(unpack##half##_epi8)(parts[0], high),                                           \
                 V(slli_epi16)(V(unpack##half##_epi8)(parts[1], zero), 5))
    V_BITS(storeu)((void *)places, WIDEN(lo));
    V_BITS(storeu)((void *)(places + STEP / 2), WIDEN(hi));
    if (odd)
        V_BITS(storeu)((void *)high_parts, parts[2]);
}

/* A bit for each suit that has `enough` of these cards, at the top of a half-byte. */
TARGET INLINE void count_suits(const ByteTables *tables, const Vector *card, const int width,
                               int enough, const bool odd, Vector counts[2]) {
    counts[0] = counts[1] = each_byte(0x11 * (8 - enough));
    UNROLL(7)
    for (int i = 0; i < width; i++) {
        Vector any = odd ? look_up(byte_table(tables->wild), ranks_of(card[i])) : V_BITS(setzero)();
        for (int half = 0; half < 2; half++)
            counts[half] = V(add_epi8)(
                counts[half], or_bits(by_low_bits(byte_table(tables->suits[half]), card[i]), any));
    }
}

#define has_a_suit(counts) top_bits(or_bits(counts, V(slli_epi16)(counts, 4)))

/* Saturating sums put "too high" and "not zero" in the top bits. */
TARGET INLINE bool are_good(const Game *game, Vector highest, Vector zero_if_bad) {
    return !top_bits(V(adds_epu8)(highest, each_byte(128 - game->deck_end))) &&
           top_bits(V(adds_epu8)(zero_if_bad, each_byte(127))) == all_bits;
}

/* Three rows of a step are listed whether they are there or not, which spares most branches. */
TARGET INLINE uint16_t *list_rows(const uint32_t *bits, int steps, uint16_t *listed) {
    for (int step = 0; step < steps; step++) {
        uint64_t left = bits[step];
        do
            for (int i = 0; i < 3; i++, left &= left - 1) {
                *listed = (uint16_t)(step * STEP + lowest_bit(left | UINT64_C(1) << 63));
                listed += left != 0;
            }
        while (left);
    }
    return listed;
}

INLINE int steps_in(const Block *block) {
    return (block->rows - (block->step == 1 ? 0 : block->step < 4 ? 16 : SPARE_ROWS)) / STEP;
}

/* Volatile, since compilers vectorise these look-ups, and that is slower. */
INLINE void look_up_step(const uint16_t *index, const uint16_t *places, const uint8_t *high_parts,
                         const bool odd, int step, volatile uint16_t *out) {
    places += step * STEP, high_parts += step * STEP, out += step * STEP;
    UNROLL(32)
    for (int row = 0; row < STEP; row++)
        out[row] = index[places[WIDENED(row)] + (odd ? high_parts[row] << 10 : 0)];
}

/* In an odd deck, some ranks are wild or missing, or there are jokers or pads. */
TARGET INLINE int of_width(const Game *game, const Lookup *table, const uint16_t *index,
                           const Block *block, const int width, const bool odd,
                           uint16_t *RESTRICT out) {
    enum { LAG = 2 };
    uint16_t places[BLOCK_ROWS + 1];
    uint8_t high_parts[BLOCK_ROWS];
    uint32_t flush_rows[BLOCK_ROWS / STEP];
    const Block own = *block; /* which no store can change */
    const int steps = steps_in(block);
    ByteTables tables;
    fill_byte_tables(game, width, &tables);
    Vector highest = V_BITS(setzero)(), zero_if_bad = each_byte(-1), card[8], suits[2];
    for (int step = 0; step < steps; step++) {
        load_columns(&own, width, step, card);
        sort_columns(card, width);
        highest = V(max_epu8)(highest, card[width - 1]);
        for (int i = 1; i < width; i++)
            zero_if_bad = V(min_epu8)(zero_if_bad, V_BITS(xor)(card[i], card[i - 1]));
        for (int i = 0; odd && i < width; i++)
            zero_if_bad =
                V(min_epu8)(zero_if_bad, look_up(byte_table(game->rank_primes), ranks_of(card[i])));
        store_places(&tables, card, width, places + step * STEP, high_parts + step * STEP, odd);
        count_suits(&tables, card, width, game->flush_size, odd, suits);
        flush_rows[step] = has_a_suit(or_bits(suits[0], suits[1]));
        if (step >= LAG)
            look_up_step(index, places, high_parts, odd, step - LAG, out);
    }
    for (int step = LARGER(steps - LAG, 0); step < steps; step++)
        look_up_step(index, places, high_parts, odd, step, out);
    if (!are_good(game, highest, zero_if_bad))
        return 0;
    for (uint16_t *row = places, *end = list_rows(flush_rows, steps, places); row < end; row++) {
        uint64_t clash = 0;
        const CardSet cards = set_in(game, block, *row, 0, width, &clash);
        out[*row] = (uint16_t)(game->choice == ONE_PROBE
                                   ? larger(out[*row], best_flush(game, table, cards.mask))
                                   : rank_by_choice(game, table, cards, NO_CARDS));
    }
    return steps * STEP;
}

/* Only the board is sorted. Each pair of the hand probes its row of the index. */
TARGET INLINE int omaha(const Game *game, const Lookup *table, const uint16_t *index,
                        const Block *block, const int held, uint16_t *RESTRICT out) {
    static const uint8_t TRIANGLES[16] = {0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78};
    uint16_t places[BLOCK_ROWS + 1];
    uint8_t pairs[MAX_CARDS * 3][STEP];
    uint32_t flush_rows[BLOCK_ROWS / STEP];
    const Block own = *block; /* which no store can change */
    const int steps = steps_in(block);
    ByteTables tables;
    fill_byte_tables(game, BOARD, &tables);
    Vector highest = V_BITS(setzero)(), zero_if_bad = each_byte(-1), card[18], in_hand[2], shown[2];
    for (int step = 0, count; step < steps; step++) {
        load_columns(&own, held + BOARD, step, card);
        sort_columns(card + held, BOARD);
        count = 0;
        UNROLL(11)
        for (int a = 0; a < held + BOARD; a++) {
            highest = V(max_epu8)(highest, card[a]);
            UNROLL(10)
            for (int b = 0; b < a; b++) {
                zero_if_bad = V(min_epu8)(zero_if_bad, V_BITS(xor)(card[a], card[b]));
                const Vector one = ranks_of(card[a]), other = ranks_of(card[b]);
                if (a < held)
                    V_BITS(storeu)(
                        (void *)pairs[count++],
                        V(add_epi8)(look_up(byte_table(TRIANGLES), V(max_epu8)(one, other)),
                                    V(min_epu8)(one, other)));
            }
        }
        store_places(&tables, card + held, BOARD, places, NULL, false);
        count_suits(&tables, card, held, 2, false, in_hand);
        count_suits(&tables, card + held, BOARD, 3, false, shown);
        flush_rows[step] =
            has_a_suit(or_bits(and_bits(in_hand[0], shown[0]), and_bits(in_hand[1], shown[1])));
        for (int row = 0; row < STEP; row++) {
            const volatile uint16_t *by_pair = index + places[WIDENED(row)] * TWOS;
            unsigned best = 0;
            for (int pair = 0; pair < count; pair++)
                best = larger(best, by_pair[pairs[pair][row]]);
            out[step * STEP + row] = (uint16_t)best;
        }
    }
    if (!are_good(game, highest, zero_if_bad))
        return 0;
    for (uint16_t *row = places, *end = list_rows(flush_rows, steps, places); row < end; row++) {
        uint64_t clash = 0, board = set_in(game, block, *row, held, BOARD, &clash).mask;
        const int suit = (int)flush_shift(board) / SUIT_BITS;
        const unsigned two = suit_ranks(set_in(game, block, *row, 0, held, &clash).mask, suit),
                       three = suit_ranks(board, suit);
        const unsigned flush = count_bits(two | three) == BOARD
                                   ? table->flushes[two | three]
                                   : best_two_and_three_flush(table->flushes, two, three);
        out[*row] = (uint16_t)larger(out[*row], flush);
    }
    return steps * STEP;
}

TARGET static int rank_rows_by_vector(const Game *game, const Lookup *table, const uint16_t *index,
                                      const Block *block, uint16_t *out) {
    const bool odd = game->wild || game->deck != WHOLE_DECK || game->has_pads;
    const int width = block->held + block->shared;
#define OF_WIDTH(cards) width == cards ? of_width(game, table, index, block, cards, true, out)
#define PLAIN(cards) width == cards && !odd ? of_width(game, table, index, block, cards, false, out)
#define OMAHA(held) width == held + BOARD ? omaha(game, table, index, block, held, out)
    if (!index)
        return 0;
    return PLAIN(5)
        : PLAIN(6)
        : PLAIN(7)
        : OMAHA(4)
        : OMAHA(5)
        : OMAHA(6)
        : OF_WIDTH(1)
        : OF_WIDTH(2) : OF_WIDTH(3) : OF_WIDTH(4) : OF_WIDTH(5) : OF_WIDTH(6) : OF_WIDTH(7) : 0;
}

TARGET static void deal_by_vector(Dealer *dealer, int given, int count, int deals) {
    deal_plainly(dealer, given, count, deals);
}

/* The vector kernel for lines of cards. A lane takes one line.
 *
 * Shuffles gather the letters of its ranks, and of its suits. Four bits of a letter then give its
 * value through one table, and the letter back through another, which checks it. */

#define LINES (STEP / 16)

/* By a byte's high half, what to add so that no two ranks, and no two suits, share a low half. */
static const uint8_t SPREAD[16] = {0x80, 0x80, 0, 0, 0, 11, 0, 11};
enum { LOWER_CASE = 0x20 };

typedef struct {
    uint8_t values[16], letters[16];
} Letters;

INLINE void list_letter(Letters *known, uint8_t letter, int value) {
    int at = (letter + SPREAD[letter >> 4]) & 15;
    known->values[at] = (uint8_t)value, known->letters[at] = letter | LOWER_CASE;
}

static void list_letters(const Game *game, Letters *ranks, Letters *suits) {
    uint8_t any_rank = 0, id;
    memset(ranks, 0, sizeof *ranks), memset(suits, 0, sizeof *suits);
    for (uint8_t rank = '0'; rank <= 'Z'; rank++)
        if ((id = spelt(game, (const uint8_t[]){rank, 's'})) < FIRST_JOKER)
            list_letter(ranks, any_rank = rank, id / SUITS * SUITS);
    for (uint8_t suit = 'a'; suit <= 'z'; suit++)
        if ((id = spelt(game, (const uint8_t[]){any_rank, suit})) < FIRST_JOKER)
            list_letter(suits, suit, id % SUITS);
}

TARGET INLINE Vector values_of(Vector text, const Letters *known, Vector *faults) {
    Vector spread = look_up(byte_table(SPREAD), and_bits(V(srli_epi16)(text, 4), each_byte(15)));
    Vector at = and_bits(V(add_epi8)(text, spread), each_byte(0x8F));
    *faults = or_bits(*faults, V_BITS(xor)(look_up(byte_table(known->letters), at),
                                           or_bits(text, each_byte(LOWER_CASE))));
    return look_up(byte_table(known->values), at);
}

TARGET INLINE ptrdiff_t read_lines(const Game *game, const Model *model, const int size,
                                   const int pieces, const uint8_t *text, ptrdiff_t lines,
                                   uint8_t *RESTRICT ids) {
    uint8_t gather[LONGEST_MODEL / 16][2][16], turns[8][16], in_use[16];
    Letters ranks, suits;
    list_letters(game, &ranks, &suits);
    memset(gather, 0x80, sizeof gather);
    for (int card = 0; card < 16; card++) {
        in_use[card] = card < size ? 0xFF : 0;
        for (int letter = 0; card < size && letter < 2; letter++) {
            int place = model->places[card] + letter;
            gather[place / 16][letter][card] = place % 16;
        }
        for (int turn = 0; turn < size / 2; turn++)
            turns[turn][card] = (uint8_t)((card + turn + 1) % size);
    }
    const Model own = *model; /* which no store can change */
    const int length = own.length;
    ptrdiff_t line = 0;
    for (; line + LINES <= lines; line += LINES, text += LINES * length, ids += LINES * size) {
        Vector zero = V_BITS(setzero)(), rank = zero, suit = zero, changed = zero, faults = zero;
        for (int at = 0; at < pieces; at++) {
            Vector piece = load_lanes(text + 16 * at, length);
            rank = or_bits(rank, look_up(piece, byte_table(gather[at][0])));
            suit = or_bits(suit, look_up(piece, byte_table(gather[at][1])));
            changed = or_bits(changed, and_bits(V_BITS(xor)(piece, byte_table(own.text + 16 * at)),
                                                byte_table(own.gaps + 16 * at)));
        }
        rank = values_of(rank, &ranks, &faults);
        Vector cards = or_bits(rank, values_of(suit, &suits, &faults));
        for (int turn = 0; turn < size / 2; turn++)
            faults = or_bits(faults, V(cmpeq_epi8)(cards, look_up(cards, byte_table(turns[turn]))));
        faults = or_bits(changed, and_bits(faults, byte_table(in_use)));
        if (top_bits(V(cmpeq_epi8)(faults, zero)) != all_bits)
            break;
        store_lanes(ids, size, cards);
    }
    return line;
}

TARGET static ptrdiff_t read_lines_by_vector(const Game *game, const Model *model, int size,
                                             const uint8_t *text, ptrdiff_t lines, uint8_t *ids) {
    const int pieces = (model->length + 15) / 16;
    /* Constant sizes let the compiler unroll the usual cases. */
    return size > 16                   ? 0
           : pieces == 2 && size == 9  ? read_lines(game, model, 9, 2, text, lines, ids)
           : pieces == 2 && size == 10 ? read_lines(game, model, 10, 2, text, lines, ids)
                                       : read_lines(game, model, size, pieces, text, lines, ids);
}
