/* Ranking each row of a user's array of hands, a block at a time. ranking.h has the terms. */
#include "ranking.h"

/* The rows that are being ranked. */
typedef struct {
    ptrdiff_t first;
    int count;
    Rows hands, boards;
} NarrowedBlock;

/* Pads. Each becomes an id whose prime is 1 and which has no bit, so it adds nothing to a hand. */

/* With no jokers, pads take the twelve ids of jokers. The wider array gets eight of those. */
enum { WIDER_PAD_IDS = 8, NARROWER_PAD_IDS = 4 };

static bool has_jokers(const Game *game) { return game->deck_end > FIRST_JOKER; }

static bool can_hold(const Matrix *matrix, int64_t value) {
    if (value < 0 && !matrix->is_signed)
        return false;
    if (matrix->item_size == sizeof value)
        return true;

    const int64_t values = INT64_C(1) << (8 * matrix->item_size);
    if (matrix->is_signed)
        return -values / 2 <= value && value < values / 2;
    return value < values;
}

static Pad choose_pad(const Game *game, const Matrix *matrix, int64_t value, bool is_wider) {
    Pad pad = {.value = value, .cards_end = game->deck_end};
    if (!can_hold(matrix, value)) {
        /* No item is a pad. An item of all ones is no card in any case, so it stands in. */
        pad.value = -1;
        pad.first_id = NOT_A_CARD;
    } else if (has_jokers(game)) {
        pad.first_id = CARD_IDS;
    } else if (is_wider) {
        pad.first_id = FIRST_JOKER;
        pad.position_mask = WIDER_PAD_IDS - 1;
    } else {
        pad.first_id = FIRST_JOKER + WIDER_PAD_IDS;
        pad.position_mask = NARROWER_PAD_IDS - 1;
    }
    return pad;
}

const Game *allow_pads(RankingJob *job, const Game *game, int64_t pad_value, RankingRoom *room) {
    const bool hands_are_wider = job->hand_size > job->board_size;
    job->has_pads = true;
    job->hand_pad = choose_pad(game, &job->hands, pad_value, hands_are_wider);
    if (job->board_size)
        job->board_pad = choose_pad(game, &job->boards, pad_value, !hands_are_wider);

    /* The spellings are most of a game's bytes, and ranking never reads them. */
    Game *padded = &room->padded_game;
    memcpy(padded, game, offsetof(Game, spellings));
    padded->has_pads = true;
    padded->primes[CARD_IDS] = 1;
    if (game->deck_end == FIRST_JOKER) {
        padded->deck_end = CARD_IDS;
        for (int id = FIRST_JOKER; id < CARD_IDS; id++) {
            padded->primes[id] = 1;
            padded->rank_primes[id / SUITS] = 1;
        }
    }
    return padded;
}

/* Writing the output. */

INLINE void store(Output out, ptrdiff_t row, int32_t strength) {
    char *to = out.items + row * out.stride;
    if (out.item_size == sizeof strength) {
        memcpy(to, &strength, sizeof strength);
    } else {
        const uint16_t low_half = (uint16_t)strength;
        memcpy(to, &low_half, sizeof low_half);
    }
}

/* Says whether the output can be written as a C array with items of this size. */
static bool is_plain_array(Output out, int item_size) {
    const bool is_aligned = (uintptr_t)out.items % (uintptr_t)item_size == 0;
    return is_aligned && out.item_size == item_size && out.stride == item_size;
}

static void store_block(Output out, const NarrowedBlock *block,
                        const uint16_t *RESTRICT strengths) {
    const ptrdiff_t first = block->first;
    const int count = block->count;
    if (is_plain_array(out, sizeof(int32_t))) {
        /* This is the usual case, and compilers vectorise it. */
        int32_t *RESTRICT to = (int32_t *)out.items + first;
        UNROLL(4)
        for (int row = 0; row < count; row++)
            to[row] = strengths[row];
    } else {
        for (int row = 0; row < count; row++)
            store(out, first + row, strengths[row]);
    }
}

/* Two-card hands with one board. They are so few that ranking them all first saves about a quarter
 * of the time. */

static bool pays_to_rank_pairs(const RankingJob *job) {
    const bool has_one_board = job->board_size && job->boards.rows == 1;
    const bool has_many_rows = job->hands.rows > 2 * BLOCK_ROWS;
    return job->hand_size == 2 && has_one_board && has_many_rows && !job->has_pads;
}

static void rank_every_pair(const Game *game, const RankingJob *job, RankingRoom *room) {
    const Rows boards = narrow_rows(&job->boards, 0, 1, NULL, room->boards);
    uint64_t board_clash = 0;
    const CardSet board = set_of_ids(game, boards.ids, job->board_size, &board_clash);

    for (uint8_t high = 0; high < CARD_IDS; high++) {
        for (uint8_t low = 0; low <= high; low++) {
            const uint8_t ids[] = {high, low};
            uint64_t clash = board_clash;
            const CardSet hand = set_of_ids(game, ids, 2, &clash);

            uint16_t strength = 0;
            if (!clash && are_apart(hand, board))
                strength = (uint16_t)rank(game, &game->high, hand, board);
            room->pairs[high][low] = strength;
            room->pairs[low][high] = strength;
        }
    }
}

/* Says whether every hand was good. */
static bool look_up_pairs(PairStrengths pairs, Rows hands, int count, uint16_t *RESTRICT out) {
    unsigned id_bits = 0;
    UNROLL(4)
    for (int row = 0; row < count; row++) {
        const unsigned first = row_at(hands, row)[0];
        const unsigned second = row_at(hands, row)[1];
        id_bits |= first | second;
        out[row] = pairs[first % CARD_IDS][second % CARD_IDS];
    }

    unsigned all_ranked = 1;
    for (int row = 0; row < count; row++)
        all_ranked &= out[row] != 0;
    return id_bits < CARD_IDS && all_ranked;
}

/* Blocks with empty seats. */

/* Marks the empty seats, and says whether there are any.
 *
 * Narrowing leaves a card below `cards_end`, a pad from there to 127, and a bad id above that. So
 * one addition, to all the bytes of a word, carries into the top bit of every pad of a hand. */
static bool find_empty_seats(const RankingJob *job, const NarrowedBlock *block,
                             bool *RESTRICT is_empty) {
    /* With no board, the kernel itself refuses an empty seat, for having too few cards. */
    if (!job->has_pads || !(job->board_size || job->allows_empty_seats))
        return false;

    enum { TOP_BIT = 128 };
    const uint64_t each_byte = UINT64_C(0x0101010101010101);
    const uint64_t low_bits = each_byte * (TOP_BIT - 1);
    const uint64_t lift = each_byte * (uint8_t)(TOP_BIT - job->hand_pad.cards_end);
    uint64_t whole_hand = 0;
    memset(&whole_hand, TOP_BIT, (size_t)job->hand_size);

    bool any_is_empty = false;
    for (int row = 0; row < block->count; row++) {
        uint64_t ids;
        memcpy(&ids, row_at(block->hands, row), sizeof ids);
        const uint64_t pads = ((ids & low_bits) + lift) & ~ids;
        is_empty[row] = (pads & whole_hand) == whole_hand;
        any_is_empty |= is_empty[row];
    }
    return any_is_empty;
}

/* Joins the rows of the taken seats, with no gaps between them. Returns how many there are. */
static int join_taken_seats(const RankingJob *job, NarrowedBlock block, RankingRoom *room) {
    const int hand_size = job->hand_size;
    const int width = hand_size + job->board_size;
    int taken = 0;
    for (int row = 0; row < block.count; row++) {
        /* The row of an empty seat is written too, and the next one covers it. */
        uint8_t *to = room->joined + taken * width;
        join_row(row_at(block.hands, row), hand_size, row_at(block.boards, row), to);
        taken += !room->is_empty[row];
    }
    return taken;
}

/* Returns the first row that is a forbidden empty seat, or is the taken seat `bad_seat`; or -1. */
static int first_bad_row(const RankingJob *job, const bool *is_empty, int count, int bad_seat) {
    int seat = 0;
    for (int row = 0; row < count; row++) {
        if (is_empty[row]) {
            if (!job->allows_empty_seats)
                return row;
        } else {
            if (seat == bad_seat)
                return row;
            seat++;
        }
    }
    return -1;
}

/* Ranks the taken seats together, and stores every row. Returns a bad row, or -1. */
static int rank_around_empty_seats(const Batch *batch, const RankingJob *job, NarrowedBlock block,
                                   RankingRoom *room) {
    const int taken = join_taken_seats(job, block, room);
    const Block seats = in_rows(room->joined, job->hand_size, job->board_size, taken);
    const int bad_seat = taken ? rank_block(batch, false, &seats, room->strengths) : -1;
    if (bad_seat >= 0 || !job->allows_empty_seats)
        return first_bad_row(job, room->is_empty, block.count, bad_seat);

    /* Empty seats come at random, so a choice by index is quicker than a branch. */
    int32_t by_emptiness[] = {0, job->empty_seat_strength};
    const Output out = job->out;
    int seat = 0;
    for (int row = 0; row < block.count; row++) {
        const bool is_empty = room->is_empty[row];
        by_emptiness[false] = room->strengths[seat];
        store(out, block.first + row, by_emptiness[is_empty]);
        seat += !is_empty;
    }
    return -1;
}

/* Blocks in which every seat is taken. */

/* Returns a bad row, or -1. */
static int rank_every_seat(const Batch *batch, const RankingJob *job, NarrowedBlock block,
                           RankingRoom *room, uint16_t *strengths) {
    const uint8_t *ids = block.hands.ids;
    if (job->board_size || block.hands.step != job->hand_size) {
        join_rows(block.hands, job->hand_size, block.boards, job->board_size, block.count,
                  room->joined);
        ids = room->joined;
    }
    Block rows = in_rows(ids, job->hand_size, job->board_size, block.count);

    /* Narrowed rows are in the cache already, so the kernel prefetches the next block's items. */
    const Matrix *hands = &job->hands;
    const bool has_no_gaps = hands->row_stride == job->hand_size * hands->item_size;
    if (ids == room->hands && hands->item_size <= 2 && has_no_gaps) {
        const uintptr_t next_row = (uintptr_t)(block.first + block.count);
        rows.ahead_step = (uintptr_t)hands->row_stride;
        rows.ahead = (uintptr_t)hands->items + next_row * rows.ahead_step;
    }
    return rank_block(batch, false, &rows, strengths);
}

/* Ranks and stores one block, by whichever way suits it. Returns a bad row of it, or -1. */
static int rank_and_store(const Batch *batch, const RankingJob *job, ptrdiff_t first, int count,
                          RankingRoom *room) {
    const Pad *hand_pad = job->has_pads ? &job->hand_pad : NULL;
    const Pad *board_pad = job->has_pads ? &job->board_pad : NULL;
    const bool is_in_place = is_plain_array(job->out, sizeof(uint16_t));
    uint16_t *strengths = is_in_place ? (uint16_t *)job->out.items + first : room->strengths;

    NarrowedBlock block = {.first = first, .count = count};
    block.hands = narrow_rows(&job->hands, first, count, hand_pad, room->hands);

    /* If a pair is bad, the general way finds its row. */
    const bool is_ranked =
        pays_to_rank_pairs(job) && look_up_pairs(room->pairs, block.hands, count, strengths);
    if (!is_ranked) {
        if (job->board_size)
            block.boards = narrow_rows(&job->boards, first, count, board_pad, room->boards);
        else
            block.boards = block.hands; /* Joining reads a word of a board, even of no cards. */

        if (find_empty_seats(job, &block, room->is_empty))
            return rank_around_empty_seats(batch, job, block, room);

        const int bad_row = rank_every_seat(batch, job, block, room, strengths);
        if (bad_row >= 0)
            return bad_row;
    }

    if (!is_in_place)
        store_block(job->out, &block, strengths);
    return -1;
}

ptrdiff_t rank_all_rows(const Batch *batch, const RankingJob *job, RankingRoom *room) {
    if (pays_to_rank_pairs(job))
        rank_every_pair(batch->game, job, room);

    for (ptrdiff_t first = 0; first < job->hands.rows; first += BLOCK_ROWS) {
        const int count = (int)SMALLER(BLOCK_ROWS, job->hands.rows - first);
        const int bad_row = rank_and_store(batch, job, first, count, room);
        if (bad_row >= 0)
            return first + bad_row;
    }
    return -1;
}
