/* Reading the cards of several players. See players.h. */
#include "players.h"

/* Takes a reference to each item, since reading a player may let another thread change the list. */
INLINE int take_items(PyObject *sequence, PyObject **items) {
    if (Py_SIZE(sequence) > MAX_PLAYERS)
        return UNREAD;
    const int count = (int)Py_SIZE(sequence);
    for (int i = 0; i < count; i++)
        items[i] = Py_NewRef(PySequence_Fast_ITEMS(sequence)[i]);
    return count;
}

/* Returns the number of cards. A player who is UNREAD leaves the reading as it was. */
INLINE int read_player(const Game *game, PyObject *player, int most_cards, CardSet *hand,
                       Reading *reading) {
    if (player == Py_None) {
        *hand = NO_CARDS;
        return 0;
    }
    const Reading before = {.seen = reading->seen, .next_joker = reading->next_joker};
    const int size = read_group(game, player, hand, reading);
    if (0 < size && size <= most_cards)
        return size;
    *reading = before;
    *hand = NO_CARDS;
    return UNREAD;
}

bool read_deal(const Game *game, PyObject *players, PyObject *board, int most_cards,
               Players *deal) {
    deal->reading = NEW_READING;
    deal->random_player = NOBODY;
    deal->board = NO_CARDS;
    deal->board_size = board ? read_group(game, board, &deal->board, &deal->reading) : 0;
    if (deal->board_size == UNREAD || !is_sequence(players))
        return false;

    PyObject *items[MAX_PLAYERS];
    WHILE_HELD(players, deal->count = take_items(players, items));
    for (int i = 0; i < deal->count; i++) {
        deal->sizes[i] = read_player(game, items[i], most_cards, &deal->hands[i], &deal->reading);
        if (deal->sizes[i] == UNREAD && is_text(items[i], "random"))
            deal->random_player = i;
        Py_DECREF(items[i]);
    }
    return deal->count != UNREAD;
}

uint64_t deck_after(const Game *game, PyObject *dead, Players *deal) {
    CardSet dead_cards;
    if (dead && read_group(game, dead, &dead_cards, &deal->reading) == UNREAD)
        return 0;
    return game->deck & ~deal->reading.seen;
}

static PyObject *tuple_of_masks(const CardSet *hands, int count) {
    PyObject *masks = PyTuple_New(count);
    for (int i = 0; masks && i < count; i++) {
        PyObject *mask = PyLong_FromUnsignedLongLong(hands[i].mask);
        if (mask)
            PyTuple_SET_ITEM(masks, i, mask);
        else
            Py_CLEAR(masks);
    }
    return masks;
}

PyObject *read_players(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    const Game *game = loaded_game(self);
    int most_cards;
    if (!game || !require(count == 4) || !as_int(arguments[3], &most_cards))
        return NULL;
    PyObject *players = arguments[0];
    PyObject *board = arguments[1];
    PyObject *dead = arguments[2];

    Players deal;
    if (!read_deal(game, players, board, most_cards, &deal))
        Py_RETURN_NONE;
    const unsigned long long deck = deck_after(game, dead, &deal);
    if (!deck)
        Py_RETURN_NONE;
    const unsigned long long board_mask = deal.board.mask;
    return Py_BuildValue("NKK", tuple_of_masks(deal.hands, deal.count), board_mask, deck);
}
