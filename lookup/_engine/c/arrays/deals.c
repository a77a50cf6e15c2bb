/* Arrays with a whole deal in each row: dealing them, and counting who wins. */
#include "deals.h"

/* The dealer keeps a column for each card of a deal, and users want a row for each deal. */
static void copy_to_rows(const Dealer *dealer, int cards, int rows, int16_t *RESTRICT out) {
    for (int card = 0; card < cards; card++) {
        const uint8_t *column = dealer->ids[dealer->gone + card];
        for (ptrdiff_t row = 0; row < rows; row++)
            out[row * cards + card] = column[row];
    }
}

void deal_all_rows(const Kernel *kernel, Dealer *dealer, int cards, ptrdiff_t rows, int16_t *out) {
    for (ptrdiff_t first = 0; first < rows; first += DEALS_AT_ONCE) {
        const int count = (int)SMALLER(DEALS_AT_ONCE, rows - first);
        kernel->deal_columns(dealer, 0, cards, count);
        copy_to_rows(dealer, cards, count, out + first * cards);
    }
}

/* Returns the same rows, without their first columns. */
static Rows from_column(Rows rows, int column) {
    rows.ids += column;
    return rows;
}

/* Joins each hand that is there to its board, and returns how many there are. Seats are empty at
 * random, so this takes no branch: an empty seat is written too, and then written over. */
static int join_live_rows(const CheckedDeals *deals, Rows hands, Rows boards, int count,
                          uint8_t *RESTRICT joined) {
    const int width = deals->hand_size + deals->board_size;
    int live = 0;
    for (int row = 0; row < count; row++) {
        join_row(row_at(hands, row), deals->hand_size, row_at(boards, row), joined + live * width);
        live += *row_at(hands, row) != EMPTY_SEAT;
    }
    return live;
}

/* Moves the strengths of those hands back to their own rows, last first. An empty seat gets 0. */
static void spread_to_rows(Rows hands, int count, int live, uint16_t *strengths) {
    for (int row = count - 1; row >= 0; row--) {
        const bool is_live = *row_at(hands, row) != EMPTY_SEAT;
        live -= is_live;
        strengths[row] = (uint16_t)(strengths[live] * is_live);
    }
}

/* Writes one player's strengths into the room. */
static void rank_player(const Batch *batch, const CheckedDeals *deals, Rows rows, int count,
                        int player, WinsRoom *room) {
    const Rows hands = from_column(rows, player * deals->hand_size);
    const Rows boards = from_column(rows, deals->players * deals->hand_size);
    int live = count;
    if (deals->players == 2) /* Every deal has at least two hands. */
        join_rows(hands, deals->hand_size, boards, deals->board_size, count, room->joined);
    else
        live = join_live_rows(deals, hands, boards, count, room->joined);

    const Block block = in_rows(room->joined, deals->hand_size, deals->board_size, live);
    const int halves = batch->game->low.strengths ? 2 : 1;
    for (int half = 0; half < halves; half++) {
        const bool is_low = half == 1;
        uint16_t *strengths = is_low ? room->low[player] : room->high[player];
        rank_block(batch, is_low, &block, strengths);
        if (live < count)
            spread_to_rows(hands, count, live, strengths);
    }
}

/* From here on, the inner loops run over the deals, so that compilers turn them into vectors. */
static void find_best(Scores scores, int players, int count, Best *RESTRICT best) {
    memset(best, 0, sizeof *best);
    for (int player = 0; player < players; player++)
        for (int row = 0; row < count; row++)
            best->score[row] = LARGER(best->score[row], scores[player][row]);
    for (int player = 0; player < players; player++)
        for (int row = 0; row < count; row++)
            best->holders[row] += scores[player][row] == best->score[row];
}

/* Replaces each high strength with the player's share of a hi-lo pot.
 *
 * A half is cut into as many pieces as its winners times those of the other half, so that each
 * share is a whole number. If nobody has a low, all tie for that half, and the high decides. */
static void turn_into_shares(int players, int count, WinsRoom *room) {
    find_best(room->high, players, count, &room->best_high);
    find_best(room->low, players, count, &room->best_low);
    for (int player = 0; player < players; player++) {
        for (int row = 0; row < count; row++) {
            const bool wins_high = room->high[player][row] == room->best_high.score[row];
            const bool wins_low = room->low[player][row] == room->best_low.score[row];
            const uint16_t of_high = wins_high ? room->best_low.holders[row] : 0;
            const uint16_t of_low = wins_low ? room->best_high.holders[row] : 0;
            room->high[player][row] = of_high + of_low;
        }
    }
}

static int count_sole_bests(const uint16_t *scores, const Best *best, int count) {
    uint16_t total = 0;
    for (int row = 0; row < count; row++)
        total += (scores[row] == best->score[row]) & (best->holders[row] == 1);
    return total;
}

void count_wins(const Batch *batch, const CheckedDeals *deals, WinsRoom *room, int64_t *wins) {
    /* The room for narrowing is made for rows of one hand, and a board counts as one more. */
    const int block_size = BLOCK_ROWS / (deals->players + 1);
    for (ptrdiff_t first = 0; first < deals->cards.rows; first += block_size) {
        const int count = (int)SMALLER(block_size, deals->cards.rows - first);
        const Rows rows = narrow_rows(&deals->cards, first, count, NULL, room->narrowed);
        for (int player = 0; player < deals->players; player++)
            rank_player(batch, deals, rows, count, player, room);
        if (batch->game->low.strengths)
            turn_into_shares(deals->players, count, room);

        find_best(room->high, deals->players, count, &room->best_high);
        for (int player = 0; player < deals->players; player++)
            wins[player] += count_sole_bests(room->high[player], &room->best_high, count);
    }
}
