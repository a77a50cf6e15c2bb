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

/* Returns 1 if the first player is ahead, -1 if the second is, and 0 for a tie. */
INLINE int16_t lead_in(const HeadsUpStrengths *strengths, int row) {
    const uint16_t first = strengths->first[row];
    const uint16_t second = strengths->second[row];
    return (int16_t)((first > second) - (first < second));
}

/* A player wins a deal by leading in more halves of the pot than the other does. */
static void add_wins(const HeadsUpStrengths *high, const HeadsUpStrengths *low, int count,
                     Wins *wins) {
    /* These are as narrow as a strength, so that a vector holds as many of each. */
    uint16_t first = 0;
    uint16_t second = 0;
    for (int row = 0; row < count; row++) {
        const int16_t lead = (int16_t)(lead_in(high, row) + lead_in(low, row));
        first += lead > 0;
        second += lead < 0;
    }
    wins->first += first;
    wins->second += second;
}

/* Returns the same rows, without their first columns. */
static Rows from_column(Rows rows, int column) {
    rows.ids += column;
    return rows;
}

static void rank_halves(const Batch *batch, const Block *block, uint16_t *high, uint16_t *low) {
    rank_block(batch, false, block, high);
    if (batch->game->low.strengths)
        rank_block(batch, true, block, low);
}

Wins count_wins(const Batch *batch, const Matrix *deals, int hand_size, WinsRoom *room) {
    const int board_size = (int)deals->columns - 2 * hand_size;
    /* In a game with no low, the high takes both halves. */
    const HeadsUpStrengths *low = batch->game->low.strengths ? &room->low : &room->high;
    Wins wins = {0};

    for (ptrdiff_t first = 0; first < deals->rows; first += BLOCK_ROWS) {
        const int count = (int)SMALLER(BLOCK_ROWS, deals->rows - first);
        const Rows first_hands = narrow_rows(deals, first, count, NULL, room->deals);
        const Rows second_hands = from_column(first_hands, hand_size);
        const Rows boards = from_column(first_hands, 2 * hand_size);
        const Block block = in_rows(room->joined, hand_size, board_size, count);

        join_rows(first_hands, hand_size, boards, board_size, count, room->joined);
        rank_halves(batch, &block, room->high.first, room->low.first);

        join_rows(second_hands, hand_size, boards, board_size, count, room->joined);
        rank_halves(batch, &block, room->high.second, room->low.second);

        add_wins(&room->high, low, count, &wins);
    }
    return wins;
}
