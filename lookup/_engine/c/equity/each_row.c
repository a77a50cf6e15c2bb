/* One equity question, asked again for each row of an array. */
#include "each_row.h"

Status share_each_row(const Request *model, const Batch *batch, RowMethod method,
                      const Situation *rows, ptrdiff_t count, double *shares) {
    const uint64_t all_cards = model->deck | model->board | model->players[0].known;
    const int known_in_hand = count_bits(model->players[0].known);
    const int on_board = count_bits(model->board);
    Request request = *model;

    for (ptrdiff_t row = 0; row < count; row++) {
        const Situation situation = rows[row];
        if (count_bits(situation.hand) != known_in_hand || count_bits(situation.board) != on_board)
            return BAD_ARGUMENT;
        request.players[0].known = situation.hand;
        request.board = situation.board;
        request.deck = all_cards & ~(situation.hand | situation.board);

        Totals totals = {0};
        Status status;
        if (method.samples) {
            Sampling sampling = {
                .seed = next_random(&method.seed),
                .clusters = method.samples,
                .size = 1,
                .attempts = INT64_MAX,
            };
            status = sample_deals(&request, batch, &sampling, &totals);
        } else {
            status = enumerate_deals(&request, method.by_class, method.random_player, EVERY_BOARD,
                                     &totals);
        }
        if (status != DONE)
            return status;
        shares[row] = totals.shares[0] / POT / totals.deals;
    }
    return DONE;
}
