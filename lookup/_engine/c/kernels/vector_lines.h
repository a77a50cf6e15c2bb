/* The vector kernel for lines of cards, on the terms of vector_rows.h. A lane takes one line.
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
    const int length = model->length;
    ptrdiff_t line = 0;
    for (; line + LINES <= lines; line += LINES, text += LINES * length, ids += LINES * size) {
        Vector zero = V_BITS(setzero)(), rank = zero, suit = zero, changed = zero, faults = zero;
        for (int at = 0; at < pieces; at++) {
            Vector piece = load_lanes(text + 16 * at, length);
            rank = or_bits(rank, look_up(piece, byte_table(gather[at][0])));
            suit = or_bits(suit, look_up(piece, byte_table(gather[at][1])));
            changed =
                or_bits(changed, and_bits(V_BITS(xor)(piece, byte_table(model->text + 16 * at)),
                                          byte_table(model->gaps + 16 * at)));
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
