/* Arrays of hands: any integer width, byte order and stride, narrowed a block at a time. */
#include "rows.h"

/* Signed or not, an item that is no id becomes a byte that is no id. Pads are never swapped. */
#define DEFINE_NARROW(Item)                                                                        \
    INLINE void narrow_##Item(const char *from, Py_ssize_t from_step, uint8_t *RESTRICT to,        \
                              int to_step, int count, bool swapped, const Pad *given) {            \
        const int shift = swapped ? 8 * ((int)sizeof(Item) - 1) : 0;                               \
        const Pad pad = given ? *given : (Pad){0};                                                 \
        Item other_bits = (Item) ~((Item)(CARD_IDS - 1) << shift), stray = 0, item;                \
        for (int i = 0; !given && i < count; i++) {                                                \
            memcpy(&item, from + i * from_step, sizeof item);                                      \
            stray |= item, to[i * to_step] = (uint8_t)(item >> shift);                             \
        }                                                                                          \
        for (int i = 0; stray & other_bits && i < count; i++) {                                    \
            memcpy(&item, from + i * from_step, sizeof item);                                      \
            to[i * to_step] |= item & other_bits ? NOT_A_CARD : 0;                                 \
        }                                                                                          \
        for (uint8_t turn = 0; given && count--; from += from_step, to += to_step, turn++) {       \
            memcpy(&item, from, sizeof item);                                                      \
            const uint8_t id = item < pad.end ? (uint8_t)item : NOT_A_CARD;                        \
            *to = item == (Item)pad.value ? (uint8_t)(pad.first + (turn & pad.bits)) : id;         \
        }                                                                                          \
    }

DEFINE_NARROW(uint8_t)
DEFINE_NARROW(uint16_t)
DEFINE_NARROW(uint32_t)
DEFINE_NARROW(uint64_t)

/* Items that lie side by side get a loop with constant steps, which the compiler vectorises. */
#define NARROW(Item)                                                                               \
    (from_step == sizeof(Item) && to_step == 1 && !swapped                                         \
         ? narrow_##Item(from, sizeof(Item), to, 1, count, false, pad)                             \
         : narrow_##Item(from, from_step, to, to_step, count, swapped, pad))

static void narrow(const Py_buffer *view, const char *from, Py_ssize_t from_step, uint8_t *to,
                   int to_step, int count, const Pad *pad) {
    const char *format = view->format ? view->format : "B";
    const bool swapped = PY_LITTLE_ENDIAN ? *format == '>' || *format == '!' : *format == '<';
    view->itemsize == 1   ? NARROW(uint8_t)
    : view->itemsize == 2 ? NARROW(uint16_t)
    : view->itemsize == 4 ? NARROW(uint32_t)
                          : NARROW(uint64_t);
}

Rows narrowed(const Py_buffer *view, Py_ssize_t first, int rows, const Pad *pad, Narrowed buffer) {
    const int width = (int)view->shape[1];
    const Py_ssize_t size = view->itemsize, row_step = view->shape[0] == 1 ? 0 : view->strides[0];
    const char *from = (const char *)view->buf + first * row_step;
    const bool are_runs = view->strides[1] == size && width && row_step > 0 && row_step % size == 0;
    if (are_runs && size == 1 && !pad && first + rows + 8 <= view->shape[0])
        return (Rows){(const uint8_t *)from, row_step};
    /* Short gaps between the rows are narrowed too, which makes one run of them all. */
    if (are_runs && row_step / size <= WIDEST_GAPS * width) {
        narrow(view, from, size, buffer, 1, (rows - 1) * (int)(row_step / size) + width, pad);
        return (Rows){buffer, row_step / size};
    }
    for (int column = 0; column < width; column++) {
        Pad own =
            pad ? (Pad){pad->value, pad->first + (column & pad->bits), 0, pad->end} : (Pad){0};
        narrow(view, from + column * view->strides[1], row_step, buffer + column, width,
               row_step ? rows : 1, pad ? &own : NULL);
    }
    return (Rows){buffer, row_step ? width : 0};
}

/* Each copy runs over, and the next one covers what it left. */
static void join(Rows hands, int held, Rows boards, int width, int rows, uint8_t *RESTRICT to) {
    UNROLL(4)
    for (int row = 0; row < rows; row++, to += width) {
        memcpy(to, hands.ids + row * hands.step, 8);
        memcpy(to + held, boards.ids + row * boards.step, 8);
    }
}

/* With one board, two-card hands are so few that all are ranked first. 0 marks a bad one. */
typedef uint16_t ByTwoCards[CARD_IDS][CARD_IDS];

static void rank_every_pair(const Game *game, const uint8_t *ids, int shared, ByTwoCards table) {
    uint64_t board_clash = 0;
    CardSet board = set_of_ids(game, ids, shared, &board_clash);
    for (uint8_t a = 0; a < CARD_IDS; a++)
        for (uint8_t b = 0; b <= a; b++) {
            uint64_t clash = board_clash;
            CardSet hand = set_of_ids(game, (const uint8_t[]){a, b}, 2, &clash);
            bool good = !clash && are_apart(hand, board);
            table[a][b] = table[b][a] = good ? (uint16_t)rank(game, &game->high, hand, board) : 0;
        }
}

static bool look_up_pairs(ByTwoCards table, Rows hands, int rows, uint16_t *RESTRICT out) {
    unsigned any = 0, lowest = 1;
    UNROLL(4)
    for (int row = 0; row < rows; row++) {
        unsigned a = hands.ids[row * hands.step], b = hands.ids[row * hands.step + 1];
        any |= a | b;
        out[row] = table[a % CARD_IDS][b % CARD_IDS];
    }
    for (int row = 0; row < rows; row++)
        lowest &= out[row] != 0;
    return any < CARD_IDS && lowest;
}

typedef struct {
    Narrowed hands, boards;
    uint8_t joined[BLOCK_ROWS * 2 * MAX_CARDS + 16];
    uint16_t strengths[2][2][BLOCK_ROWS]; /* by half of the pot, and player */
    int32_t results[BLOCK_ROWS];          /* of a block that has empty seats */
    bool is_empty[BLOCK_ROWS];
    ByTwoCards by_pairs;
    Game padded;
} Room;

/* Where there are no jokers, pads take their ids, and so are cards of one more rank. */
static const Game *with_pads(const Game *game, Game *padded) {
    memcpy(padded, game, offsetof(Game, spellings));
    padded->has_pads = true, padded->primes[CARD_IDS] = 1;
    for (int id = FIRST_JOKER; game->deck_end == FIRST_JOKER && id < CARD_IDS; id++)
        padded->primes[id] = padded->rank_primes[id / SUITS] = 1, padded->deck_end = CARD_IDS;
    return padded;
}

/* Two equal pads would be a repeat, so the wider array gets eight ids, and the other four. */
static Pad pad_of(const Game *game, const Py_buffer *view, int64_t value, bool is_wider) {
    const int64_t half = view->itemsize < 8 ? INT64_C(1) << (8 * view->itemsize - 1) : 0;
    const bool is_signed = view->format[0] >= 'a';
    if ((value < 0 && !is_signed) || (half && (value < -half || value >= half << !is_signed)))
        return (Pad){-1, NOT_A_CARD, 0, game->deck_end}; /* no item can equal it */
    if (game->deck_end > FIRST_JOKER)
        return (Pad){value, CARD_IDS, 0, game->deck_end};
    return (Pad){value, FIRST_JOKER + 8 * !is_wider, is_wider ? 7 : 3, FIRST_JOKER};
}

/* The arguments of one call of rank_rows. */
typedef struct {
    const Py_buffer *hands, *boards, *out;
    int held, shared;
    const Pad *hand_pad, *board_pad; /* NULL if there is no pad */
    const int32_t *missing;          /* NULL if an empty seat is a bad row */
} Ranking;

/* Marks the hands that are all pads, and says whether there are any. Narrowing leaves a card below
 * `end`, a pad from there to 127, and a bad id above that, so one sum tests a whole hand. */
static bool find_empty_seats(Rows hands, int held, int rows, uint8_t end, bool *RESTRICT is_empty) {
    const uint64_t each_byte = UINT64_C(0x0101010101010101);
    const uint64_t lift = each_byte * (uint8_t)(128 - end);
    uint64_t top_bits = 0;
    memset(&top_bits, 128, (size_t)held);
    bool any = false;
    for (int row = 0; row < rows; row++) {
        uint64_t ids;
        memcpy(&ids, hands.ids + row * hands.step, sizeof ids);
        const uint64_t pads = ((ids & each_byte * 127) + lift) & ~ids;
        is_empty[row] = (pads & top_bits) == top_bits;
        any |= is_empty[row];
    }
    return any;
}

/* Ranks the seats that are taken as one block, into the room's results. Returns a bad row or -1. */
static int rank_taken_seats(const Batch *batch, const Ranking *job, Rows hands, Rows boards,
                            int rows, Room *room) {
    const int held = job->held, width = held + job->shared;
    int taken = 0;
    for (int row = 0; row < rows; row++) {
        uint8_t *to = room->joined + taken * width;
        memcpy(to, hands.ids + row * hands.step, 8);
        memcpy(to + held, boards.ids + row * boards.step, 8);
        taken += !room->is_empty[row];
    }
    uint16_t *strengths = room->strengths[0][0];
    const Block block = in_rows(room->joined, held, job->shared, taken);
    const int bad = taken ? rank_block(batch, false, &block, strengths) : -1;

    if (bad >= 0 || !job->missing)
        for (int row = 0, seat = 0; row < rows; row++)
            if (room->is_empty[row] ? !job->missing : seat++ == bad)
                return row;
    /* Empty seats come at random, so a choice by index is quicker than a branch. */
    int32_t choices[] = {0, *job->missing};
    for (int row = 0, seat = 0; row < rows; row++) {
        choices[0] = strengths[seat];
        room->results[row] = choices[room->is_empty[row]];
        seat += !room->is_empty[row];
    }
    return -1;
}

/* Ranks a block in which every seat is taken. Returns a bad row, or -1. */
static int rank_every_seat(const Batch *batch, const Ranking *job, Rows hands, Rows boards,
                           Py_ssize_t first, int rows, Room *room, uint16_t *strengths) {
    const Py_buffer *given = job->hands;
    if (job->shared || hands.step != job->held) {
        join(hands, job->held, boards, job->held + job->shared, rows, room->joined);
        hands.ids = room->joined;
    }
    Block block = in_rows(hands.ids, job->held, job->shared, rows);
    /* Narrowed rows are in the cache already, so the kernel fetches the next block's. */
    if (hands.ids == room->hands && given->itemsize <= 2 &&
        given->strides[0] == job->held * given->itemsize) {
        block.ahead_step = (uintptr_t)given->strides[0];
        block.ahead = (uintptr_t)given->buf + (uintptr_t)(first + rows) * block.ahead_step;
    }
    return rank_block(batch, false, &block, strengths);
}

/* The output has 16 or 32 bits, at any stride, and need not be aligned. */
INLINE void store(const Py_buffer *out, Py_ssize_t row, int32_t strength) {
    char *to = (char *)out->buf + row * out->strides[0];
    const uint16_t low_half = (uint16_t)strength;
    if (out->itemsize == sizeof strength)
        memcpy(to, &strength, sizeof strength);
    else
        memcpy(to, &low_half, sizeof low_half);
}

static bool is_plain_array(const Py_buffer *out, Py_ssize_t itemsize) {
    return out->itemsize == itemsize && out->strides[0] == itemsize &&
           (uintptr_t)out->buf % (uintptr_t)itemsize == 0;
}

static void store_block(const Py_buffer *out, Py_ssize_t first, int rows,
                        const uint16_t *RESTRICT strengths) {
    if (is_plain_array(out, sizeof(int32_t))) { /* the usual case, which compilers vectorise */
        int32_t *RESTRICT to = (int32_t *)out->buf + first;
        for (int row = 0; row < rows; row++)
            to[row] = strengths[row];
    } else {
        for (int row = 0; row < rows; row++)
            store(out, first + row, strengths[row]);
    }
}

static Py_ssize_t rank_all(const Batch *batch, const Ranking *job, Room *room) {
    const Py_ssize_t count = job->hands->shape[0];
    const bool in_place = is_plain_array(job->out, sizeof(uint16_t));
    const bool by_pairs = job->held == 2 && job->shared && !job->hand_pad &&
                          job->boards->shape[0] == 1 && count > 2 * BLOCK_ROWS;
    /* With no board, the kernel itself refuses an empty seat, for having too few cards. */
    const bool seeks_empty_seats = job->hand_pad && (job->shared || job->missing);
    if (by_pairs)
        rank_every_pair(batch->game, narrowed(job->boards, 0, 1, NULL, room->boards).ids,
                        job->shared, room->by_pairs);

    for (Py_ssize_t first = 0; first < count; first += BLOCK_ROWS) {
        const int rows = (int)Py_MIN(BLOCK_ROWS, count - first);
        uint16_t *strengths = in_place ? (uint16_t *)job->out->buf + first : room->strengths[0][0];
        const Rows hands = narrowed(job->hands, first, rows, job->hand_pad, room->hands);
        if (!by_pairs || !look_up_pairs(room->by_pairs, hands, rows, strengths)) {
            const Rows boards =
                job->shared ? narrowed(job->boards, first, rows, job->board_pad, room->boards)
                            : hands;
            const bool has_empty_seats =
                seeks_empty_seats &&
                find_empty_seats(hands, job->held, rows, job->hand_pad->end, room->is_empty);
            const int bad =
                has_empty_seats
                    ? rank_taken_seats(batch, job, hands, boards, rows, room)
                    : rank_every_seat(batch, job, hands, boards, first, rows, room, strengths);
            if (bad >= 0)
                return first + bad;
            if (has_empty_seats) {
                for (int row = 0; row < rows; row++)
                    store(job->out, first + row, room->results[row]);
                continue;
            }
        }
        if (!in_place)
            store_block(job->out, first, rows, strengths);
    }
    return -1;
}

FUNCTION(rank_rows) {
    Py_buffer *hands, *boards, *out;
    PyObject *pad, *missing;
    Batch batch;
    Room *room;
    if (!PARSE("R[?[?O?Ow[", &hands, 2, &boards, 2, &pad, &missing, &out, 1) ||
        !require((out->itemsize == 2 || out->itemsize == 4) && out->shape[0] == hands->shape[0] &&
                 hands->shape[1] <= MAX_CARDS &&
                 (!boards || (boards->shape[1] <= MAX_CARDS &&
                              (boards->shape[0] == 1 || boards->shape[0] == out->shape[0])))) ||
        !(room = scratch(views, sizeof *room)))
        return NULL;
    const int held = (int)hands->shape[1], shared = boards ? (int)boards->shape[1] : 0;
    const Game *game = pad ? with_pads(views->game, &room->padded) : views->game;
    const int64_t value = pad ? PyLong_AsLongLong(pad) : 0;
    const Pad pads[] = {pad_of(views->game, hands, value, held > shared),
                        pad_of(views->game, boards ? boards : hands, value, held <= shared)};
    /* Of a padded row, the kernel sees only how many cards it has in all. */
    const bool suits_kernel = !pad || (game->choice == ONE_PROBE && allows(game, held, shared));
    if (!prepare_batch(views, game, hands->shape[0] * suits_kernel, held, shared, &batch))
        return NULL;
    const int32_t stand_in = missing ? (int32_t)PyLong_AsLong(missing) : 0;
    const Ranking job = {
        .hands = hands,
        .boards = boards,
        .out = out,
        .held = held,
        .shared = shared,
        .hand_pad = pad ? &pads[0] : NULL,
        .board_pad = pad ? &pads[1] : NULL,
        .missing = missing ? &stand_in : NULL,
    };
    return PyLong_FromSsize_t(WITHOUT_GIL(rank_all(&batch, &job, room)));
}

/* Of deals that hold two hands, and then their board. */
static void count_leads(const Batch *batch, const Py_buffer *deals, int held, Room *room,
                        Py_ssize_t won[2]) {
    const int shared = (int)deals->shape[1] - 2 * held;
    uint16_t (*high)[BLOCK_ROWS] = room->strengths[0],
             (*low)[BLOCK_ROWS] = room->strengths[batch->game->low.strengths != NULL];
    for (Py_ssize_t first = 0; first < deals->shape[0]; first += BLOCK_ROWS) {
        const int rows = (int)Py_MIN(BLOCK_ROWS, deals->shape[0] - first);
        const Rows own = narrowed(deals, first, rows, NULL, room->hands);
        const Block block = in_rows(room->joined, held, shared, rows);
        for (int who = 0; who < 2; who++) {
            join((Rows){own.ids + who * held, own.step}, held, (Rows){own.ids + 2 * held, own.step},
                 held + shared, rows, room->joined);
            rank_block(batch, false, &block, high[who]);
            if (low != high)
                rank_block(batch, true, &block, low[who]);
        }
#define LEAD(half) (int16_t)((half[0][row] > half[1][row]) - (half[0][row] < half[1][row]))
        uint16_t ahead = 0, behind = 0; /* as narrow as a strength, for the vectoriser */
        for (int row = 0; row < rows; row++)
            ahead += LEAD(high) > -LEAD(low), behind += LEAD(high) < -LEAD(low);
        won[0] += ahead, won[1] += behind;
    }
}

FUNCTION(count_winners) {
    Py_buffer *deals;
    Py_ssize_t won[2] = {0, 0};
    int held;
    Batch batch;
    Room *room = scratch(views, sizeof *room);
    if (!room || !PARSE("R[i", &deals, 2, &held))
        return NULL;
    const int shared = (int)deals->shape[1] - 2 * held;
    if (!require(held <= MAX_CARDS && shared <= MAX_CARDS && allows(views->game, held, shared)) ||
        !prepare_batch(views, views->game, 2 * deals->shape[0], held, shared, &batch))
        return NULL;
    WITHOUT_GIL((count_leads(&batch, deals, held, room, won), 0));
    return Py_BuildValue("nnn", won[0], won[1], deals->shape[0] - won[0] - won[1]);
}

/* The index of a deal up to suits. protocol.py describes the tables. */
enum { SHAPE_SHIFT = 24, MAX_SHAPES = 128, LAYOUT_SIZE = 1 + SUITS * (SUITS + 1) / 2 };

typedef struct {
    int rounds, cards;
    const uint8_t *sizes;
    const uint64_t *bits, *layouts;
    const uint16_t *subsets, *layout_of;
    const uint32_t *scales;
    size_t shape_count, layout_count;
    unsigned widths[2];
} Indexing;

static bool view_indexing(Views *views, PyObject *source, void *indexing) {
    Indexing *to = indexing;
    Py_ssize_t rounds, scales;
    if (!parse(views, source, "1#824#(ii)2#8#", &to->sizes, 1, &rounds, &to->bits, 256,
               &to->subsets, 1 << RANKS, &to->scales, 0, &scales, &to->widths[0], &to->widths[1],
               &to->layout_of, 1, &to->shape_count, &to->layouts, LAYOUT_SIZE, &to->layout_count))
        return false;
    to->rounds = (int)rounds, to->cards = 0, to->layout_count /= LAYOUT_SIZE;
    for (int round = 0; round < rounds; round++)
        to->cards += to->sizes[round];
    return require(rounds <= MAX_CARDS && to->cards <= MAX_CARDS && scales >= rounds * MAX_SHAPES);
}

/* Closes the gaps that `count` used cards leave in each suit. */
INLINE uint64_t without_gaps(uint64_t cards, uint64_t used, int count) {
    for (int i = 0; i < count; i++) {
        uint64_t gap = used & (0 - used);
        uint64_t above = (UINT64_C(1) << (lowest_bit(used | UINT64_C(1) << 62) | 15)) - gap;
        used ^= gap;
        cards -= (cards & above) >> 1;
        used -= (used & above) >> 1;
    }
    return cards;
}

INLINE void put_in_order(uint32_t *keys, int a, int b) {
    uint32_t swap = (keys[a] ^ keys[b]) & (0 - (uint32_t)(keys[a] < keys[b]));
    keys[a] ^= swap, keys[b] ^= swap;
}

INLINE uint64_t index_of(const Indexing *by, const uint64_t *masks, const int rounds) {
    uint32_t shapes[SUITS] = {0}, keys[SUITS] = {0}; /* a key is | shape:8 | number:24 | */
    uint64_t used = 0;
    for (int round = 0, count = 0; round < rounds;
         used |= masks[round], count += by->sizes[round++]) {
        uint64_t cards = without_gaps(masks[round], used, count);
        for (int suit = 0; suit < SUITS; suit++) {
            unsigned subset = by->subsets[suit_ranks(cards, suit)];
            keys[suit] += (subset >> 3) *
                          (round ? by->scales[round * MAX_SHAPES + shapes[suit] % MAX_SHAPES] : 1);
            shapes[suit] = shapes[suit] * (by->sizes[round] + 1u) + (subset & 7);
        }
    }
    for (int suit = 0; suit < SUITS; suit++)
        keys[suit] |= shapes[suit] << SHAPE_SHIFT;
    put_in_order(keys, 0, 1), put_in_order(keys, 2, 3), put_in_order(keys, 0, 2);
    put_in_order(keys, 1, 3), put_in_order(keys, 1, 2);

    size_t shape = (size_t)(keys[1] >> SHAPE_SHIFT) * by->widths[0] + (keys[2] >> SHAPE_SHIFT);
    shape = shape * by->widths[1] + (keys[3] >> SHAPE_SHIFT);
    size_t which = by->layout_of[shape < by->shape_count ? shape : 0];
    const uint64_t *factor = by->layouts + LAYOUT_SIZE * (which < by->layout_count ? which : 0);
    uint64_t index = *factor++;
    /* All but one factor of a suit are 0, so that nothing branches on the cards. */
    UNROLL(4)
    for (int suit = 0; suit < SUITS; suit++) {
        uint64_t own = keys[suit] & ((1u << SHAPE_SHIFT) - 1), multisets = own;
        UNROLL(4)
        for (unsigned size = 1; size <= (unsigned)(SUITS - suit); size++) {
            index += multisets * *factor++;
            multisets = multisets * (own + size) / (size + 1);
        }
    }
    return index;
}

INLINE int index_block(const Indexing *source, Rows rows, int count, int64_t *out,
                       const int rounds) {
    const Indexing by = *source;
    for (int row = 0; row < count; row++) {
        const uint8_t *id = rows.ids + row * rows.step;
        uint64_t masks[MAX_CARDS], all = 0;
        for (int round = 0; round < rounds; round++) {
            uint64_t mask = 0;
            for (int i = 0; i < by.sizes[round]; i++)
                mask |= by.bits[*id++];
            all |= masks[round] = mask;
        }
        if (UNLIKELY(count_bits(all) != by.cards))
            return row;
        out[row] = (int64_t)index_of(&by, masks, rounds);
    }
    return -1;
}

static Py_ssize_t index_all(const Indexing *by, const Py_buffer *rows, int64_t *out,
                            Narrowed buffer) {
    for (Py_ssize_t first = 0; first < rows->shape[0]; first += BLOCK_ROWS) {
        int count = (int)Py_MIN(BLOCK_ROWS, rows->shape[0] - first);
        Rows block = narrowed(rows, first, count, NULL, buffer);
        /* A constant number of rounds lets the compiler keep each suit in a register. */
        int bad = by->rounds == 2 ? index_block(by, block, count, out + first, 2)
                                  : index_block(by, block, count, out + first, by->rounds);
        if (bad >= 0)
            return first + bad;
    }
    return -1;
}

FUNCTION(index_rows) {
    Py_buffer *rows;
    int64_t *out;
    Py_ssize_t room;
    Indexing by;
    uint8_t *buffer = scratch(views, sizeof(Narrowed));
    if (!buffer || !PARSE("&[w8#", &by, view_indexing, &rows, 2, &out, 0, &room) ||
        !require(room >= rows->shape[0] && rows->shape[1] == by.cards))
        return NULL;
    return PyLong_FromSsize_t(WITHOUT_GIL(index_all(&by, rows, out, buffer)));
}

FUNCTION(index_deal) {
    PyObject *rounds;
    Indexing by;
    if (!PARSE("R&O", &by, view_indexing, &rounds))
        return NULL;
    uint64_t masks[MAX_CARDS] = {0};
    Reading reading = NEW_READING;
    CardSet cards;
    bool good = PyTuple_Size(rounds) == by.rounds;
    for (int at = 0; good && at < by.rounds; at++) {
        good =
            read_group(views->game, PyTuple_GET_ITEM(rounds, at), &cards, &reading) == by.sizes[at];
        for (; good && cards.mask; cards.mask &= cards.mask - 1)
            masks[at] |= by.bits[lowest_id(cards.mask)];
    }
    return good ? PyLong_FromUnsignedLongLong(index_of(&by, masks, by.rounds)) : none_if(true);
}
