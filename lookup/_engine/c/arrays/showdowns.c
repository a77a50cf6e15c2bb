/* Settling many showdowns, a block at a time: this file checks and ranks their hands, and pots.c
 * pays the winners. */
#include "showdowns.h"

/* The deals that are being settled. */
typedef struct {
    int deals, players;
    Rows hands, boards;
    const uint8_t *folded; /* It goes by seat, and is NULL if nobody folds. */
} DealBlock;

/* The sum of some cards' bits equals their union, unless a card comes twice. */
typedef struct {
    uint64_t all, sum;
} SeenCards;

INLINE void see_card(SeenCards *seen, uint64_t bit) {
    seen->all |= bit;
    seen->sum += bit;
}

/* Returns a bit for each player who has not folded. */
INLINE uint64_t live_players(const uint8_t *folded, int players) {
    uint64_t live = 0;
    for (int player = 0; player < players; player++)
        live |= (uint64_t)!folded[player] << player;
    return live;
}

/* Writes a row for each seat: its hand, and then its board. A folded hand may hold anything, so a
 * live one takes its row. Returns the first deal with a repeat or with nobody left, or -1. */
INLINE int lay_out_seats(const Game *game, DealBlock block, const int hand_size,
                         const int board_size, const bool has_folds, uint8_t *RESTRICT seats) {
    for (int deal = 0; deal < block.deals; deal++) {
        SeenCards seen = {0};
        uint8_t board[WORD_SIZE] = {0};
        if (board_size)
            memcpy(board, row_at(block.boards, deal), (size_t)board_size);
        for (int i = 0; i < board_size; i++)
            see_card(&seen, game->bits[board[i]]);

        const uint8_t *folded = NULL;
        int stand_in = 0;
        if (has_folds) {
            folded = block.folded + deal * block.players;
            const uint64_t live = live_players(folded, block.players);
            if (UNLIKELY(!live))
                return deal;
            stand_in = lowest_bit(live);
        }

        for (int player = 0; player < block.players; player++) {
            /* Folds come at random, so a mask of every bit or of none chooses, with no branch. */
            const int if_live = has_folds ? -!folded[player] : -1;
            const int holder = (player & if_live) | (stand_in & ~if_live);
            const uint8_t *hand = row_at(block.hands, deal) + holder * hand_size;
            for (int i = 0; i < hand_size; i++)
                see_card(&seen, game->bits[hand[i]] & (uint64_t)(int64_t)if_live);

            memcpy(seats, hand, (size_t)hand_size);
            memcpy(seats + hand_size, board, (size_t)board_size);
            seats += hand_size + board_size;
        }
        if (UNLIKELY(seen.all != seen.sum))
            return deal;
    }
    return -1;
}

INLINE int lay_out_sized(const Game *game, DealBlock block, const int hand_size,
                         const int board_size, uint8_t *seats) {
    if (block.folded)
        return lay_out_seats(game, block, hand_size, board_size, true, seats);
    return lay_out_seats(game, block, hand_size, board_size, false, seats);
}

/* The usual sizes each get a copy of the loop, in which `memcpy` becomes a move or two. That
 * saves two fifths of the time of a hold'em showdown. */
static int lay_out(const Game *game, DealBlock block, int hand_size, int board_size,
                   uint8_t *seats) {
    if (hand_size == 2 && board_size == 5)
        return lay_out_sized(game, block, 2, 5, seats);
    if (hand_size == 4 && board_size == 5)
        return lay_out_sized(game, block, 4, 5, seats);
    if (hand_size == 7 && board_size == 0)
        return lay_out_sized(game, block, 7, 0, seats);
    if (hand_size == 5 && board_size == 0)
        return lay_out_sized(game, block, 5, 0, seats);
    if (hand_size == 4 && board_size == 0)
        return lay_out_sized(game, block, 4, 0, seats);
    return lay_out_sized(game, block, hand_size, board_size, seats);
}

static void clear_folded(const uint8_t *folded, int seats, uint16_t *RESTRICT strengths) {
    for (int seat = 0; seat < seats; seat++) {
        const uint16_t if_live = (uint16_t)(0 - !folded[seat]);
        strengths[seat] &= if_live;
    }
}

/* Ranks the seats into the room. Returns how many deals come before the first with bad cards. */
static int rank_seats(const Batch *batch, const Showdowns *showdowns, DealBlock block,
                      ShowdownsRoom *room) {
    const int hand_size = showdowns->hand_size;
    const int board_size = showdowns->board_size;
    const int bad_deal = lay_out(batch->game, block, hand_size, board_size, room->seats);
    int good_deals = bad_deal >= 0 ? bad_deal : block.deals;

    Block seats = in_rows(room->seats, hand_size, board_size, good_deals * block.players);
    const int bad_seat = rank_block(batch, false, &seats, room->high);
    if (bad_seat >= 0) {
        good_deals = bad_seat / block.players;
        seats.rows = good_deals * block.players;
    }
    if (block.folded)
        clear_folded(block.folded, seats.rows, room->high);

    if (batch->game->low.strengths) {
        rank_block(batch, true, &seats, room->low);
        if (block.folded)
            clear_folded(block.folded, seats.rows, room->low);
    }
    return good_deals;
}

/* Returns the first bad deal of the block, or -1. */
static int settle_block(const Batch *batch, const Showdowns *showdowns, ptrdiff_t first, int deals,
                        ShowdownsRoom *room) {
    const ptrdiff_t first_seat = first * showdowns->players;
    const DealBlock block = {
        .deals = deals,
        .players = showdowns->players,
        .hands = narrow_rows(&showdowns->hands, first, deals, NULL, room->hands),
        .boards = narrow_rows(&showdowns->boards, first, deals, NULL, room->boards),
        .folded = showdowns->folded ? showdowns->folded + first_seat : NULL,
    };
    const int good_deals = rank_seats(batch, showdowns, block, room);

    /* The deals before one with bad cards are still paid, since they may have bad bets. */
    const RankedDeals ranked = {
        .deals = good_deals,
        .players = showdowns->players,
        .high = room->high,
        .low = batch->game->low.strengths ? room->low : NULL,
        .bets = showdowns->bets ? showdowns->bets + first_seat : NULL,
        .out = showdowns->out + first_seat,
    };
    const int deal_with_bad_bets = pay_deals(ranked);
    if (deal_with_bad_bets >= 0)
        return deal_with_bad_bets;
    return good_deals < deals ? good_deals : -1;
}

ptrdiff_t settle_showdowns(const Batch *batch, const Showdowns *showdowns, ShowdownsRoom *room) {
    const int block_size = BLOCK_SEATS / showdowns->players;
    for (ptrdiff_t first = 0; first < showdowns->hands.rows; first += block_size) {
        const int deals = (int)SMALLER(block_size, showdowns->hands.rows - first);
        const int bad_deal = settle_block(batch, showdowns, first, deals, room);
        if (bad_deal >= 0)
            return first + bad_deal;
    }
    return -1;
}
