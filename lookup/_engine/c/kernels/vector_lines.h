/* Reading lines of cards with vectors. It is a part of vector.h, which describes the operations.
 *
 * Each lane takes one line, which must match a Model in everything but its cards. Look-ups gather
 * the letters of the line's ranks into one vector, and those of its suits into another. Each letter
 * is hashed to four bits. Those give its value through one table, and the letter back through
 * another, which checks it. */
#pragma once

enum {
    LINES_AT_ONCE = VECTOR_BYTES / LANE_BYTES,
    MAX_PIECES = LONGEST_MODEL / LANE_BYTES, /* A piece is 16 bytes of a line. */
    LOWER_CASE = 0x20,
};

/* A letter's hash is the low half of its sum with one of these, chosen by its high half. No two
 * ranks then share a hash, nor do two suits. Control characters get an index that gives 0. */
static const uint8_t SPREAD[16] = {GIVES_ZERO, GIVES_ZERO, 0, 0, 0, 11, 0, 11};

/* Both tables are by hash. */
typedef struct {
    uint8_t values[16]; /* What the letter adds to an id. */
    uint8_t letters[16];
} Letters;

INLINE void list_letter(Letters *table, uint8_t letter, int value) {
    const int hash = (letter + SPREAD[letter >> 4]) & 15;
    table->values[hash] = (uint8_t)value;
    table->letters[hash] = letter | LOWER_CASE;
}

/* Finds the letters by trying the game's own spellings. */
static void list_letters(const Game *game, Letters *ranks, Letters *suits) {
    memset(ranks, 0, sizeof *ranks);
    memset(suits, 0, sizeof *suits);

    uint8_t some_rank = 0;
    for (uint8_t letter = '0'; letter <= 'Z'; letter++) {
        const uint8_t name[2] = {letter, 's'};
        const uint8_t id = spelt(game, name);
        if (id < FIRST_JOKER) {
            list_letter(ranks, letter, id - id % SUITS);
            some_rank = letter;
        }
    }
    for (uint8_t letter = 'a'; letter <= 'z'; letter++) {
        const uint8_t name[2] = {some_rank, letter};
        const uint8_t id = spelt(game, name);
        if (id < FIRST_JOKER)
            list_letter(suits, letter, id % SUITS);
    }
}

/* Any byte that is not one of the letters sets some bits of its byte in `faults`. */
TARGET INLINE Vector values_of(Vector text, const Letters *table, Vector *faults) {
    const Vector spread = look_up(byte_table(SPREAD), four_bits_from(text, 4));
    const Vector hashes = and_bits(add_bytes(text, spread), each_byte(GIVES_ZERO | 15));

    const Vector expected = look_up(byte_table(table->letters), hashes);
    const Vector in_lower_case = or_bits(text, each_byte(LOWER_CASE));
    *faults = or_bits(*faults, xor_bits(expected, in_lower_case));
    return look_up(byte_table(table->values), hashes);
}

/* The indexes that move a line's bytes about. Each row has one for every card of the deal. */
typedef struct {
    uint8_t letters[MAX_PIECES][2][LANE_BYTES];    /* By piece: its rank there, and its suit. */
    uint8_t rotations[LANE_BYTES / 2][LANE_BYTES]; /* The card one further on, two, and so on. */
    uint8_t in_use[LANE_BYTES];                    /* All bits are set if the deal has that card. */
} Shuffles;

INLINE void fill_shuffles(const Model *model, const int size, Shuffles *shuffles) {
    memset(shuffles->letters, GIVES_ZERO, sizeof shuffles->letters);
    memset(shuffles->in_use, 0, sizeof shuffles->in_use);
    for (int card = 0; card < size; card++) {
        shuffles->in_use[card] = 0xFF;
        for (int letter = 0; letter < 2; letter++) {
            const int place = model->places[card] + letter;
            shuffles->letters[place / LANE_BYTES][letter][card] = (uint8_t)(place % LANE_BYTES);
        }
    }
    for (int turn = 0; turn < size / 2; turn++)
        for (int card = 0; card < LANE_BYTES; card++)
            shuffles->rotations[turn][card] = (uint8_t)((card + turn + 1) % size);
}

/* Reads lines of `size` cards until one is bad, and returns how many it has read. */
TARGET INLINE ptrdiff_t read_lines(const Game *game, const Model *model, const int size,
                                   const int pieces, const uint8_t *text, ptrdiff_t lines,
                                   uint8_t *RESTRICT ids) {
    Letters ranks;
    Letters suits;
    list_letters(game, &ranks, &suits);
    Shuffles shuffles;
    fill_shuffles(model, size, &shuffles);
    const Model expected = *model; /* No store can change a copy, so it is read once. */
    const int length = expected.length;
    const Vector zero = each_byte(0);

    ptrdiff_t line = 0;
    for (; line + LINES_AT_ONCE <= lines; line += LINES_AT_ONCE) {
        Vector rank_letters = zero;
        Vector suit_letters = zero;
        Vector changed_gaps = zero;
        for (int piece = 0; piece < pieces; piece++) {
            const int start = LANE_BYTES * piece;
            const Vector bytes = load_lanes(text + start, length);
            const Vector rank_places = byte_table(shuffles.letters[piece][0]);
            const Vector suit_places = byte_table(shuffles.letters[piece][1]);
            rank_letters = or_bits(rank_letters, look_up(bytes, rank_places));
            suit_letters = or_bits(suit_letters, look_up(bytes, suit_places));

            const Vector changes = xor_bits(bytes, byte_table(expected.text + start));
            const Vector gaps = byte_table(expected.gaps + start);
            changed_gaps = or_bits(changed_gaps, and_bits(changes, gaps));
        }

        Vector faults = zero;
        const Vector rank_values = values_of(rank_letters, &ranks, &faults);
        const Vector suit_values = values_of(suit_letters, &suits, &faults);
        const Vector cards = or_bits(rank_values, suit_values);

        /* Rotations by up to half the deal bring every two cards together, and show any repeat. */
        for (int turn = 0; turn < size / 2; turn++) {
            const Vector rotated = look_up(cards, byte_table(shuffles.rotations[turn]));
            faults = or_bits(faults, equal_bytes(cards, rotated));
        }
        faults = and_bits(faults, byte_table(shuffles.in_use));
        faults = or_bits(faults, changed_gaps);
        if (top_bits(equal_bytes(faults, zero)) != EVERY_TOP_BIT)
            break;

        store_lanes(ids, size, cards);
        text += LINES_AT_ONCE * length;
        ids += LINES_AT_ONCE * size;
    }
    return line;
}

TARGET static ptrdiff_t read_lines_by_vector(const Game *game, const Model *model, int size,
                                             const uint8_t *text, ptrdiff_t lines, uint8_t *ids) {
    if (size > LANE_BYTES)
        return 0;
    const int pieces = (model->length + LANE_BYTES - 1) / LANE_BYTES;

    /* Constant sizes let the compiler unroll the usual cases. */
    if (pieces == 2 && size == 9)
        return read_lines(game, model, 9, 2, text, lines, ids);
    if (pieces == 2 && size == 10)
        return read_lines(game, model, 10, 2, text, lines, ids);
    return read_lines(game, model, size, pieces, text, lines, ids);
}
