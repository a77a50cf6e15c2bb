"""Made hands and draws, read from their table."""

from lookup._cards import RANKS, RIVER, SUIT_SHIFTS, ids_of
from lookup._engine.protocol import MAX_ROLES, RANK_PAIRS, Classes
from lookup._engine.python.rank import RANK_MASK, Lookup

AS_GOOD_AS_THE_BOARD = 9


def classify(lookup: Lookup, classes: Classes, hand: int, board: int) -> int:
    strength, shown = lookup.rank(hand, board), board.bit_count()
    plays_board = shown == RIVER and strength == lookup.rank(0, board)
    standing = AS_GOOD_AS_THE_BOARD if plays_board else classes.categories[strength]
    low, high = (card // 4 for card in ids_of(hand))
    roles = classes.hash.slot(lookup.product(board)) * len(RANKS)
    situation = (2 * standing + (high == low)) * MAX_ROLES + classes.roles[roles + high]
    made = classes.made[situation * MAX_ROLES + classes.roles[roles + low]]
    if shown == RIVER:
        return made & 0xFF

    draws = ranks = 0
    for shift in SUIT_SHIFTS:
        held, on_board = hand >> shift & RANK_MASK, board >> shift & RANK_MASK
        counts = ((shown - 3) * (RIVER + 1) + on_board.bit_count()) * 3 + held.bit_count()
        draws |= classes.by_suit[2 * counts + (held >> classes.nuts[on_board] & 1)]
        ranks |= on_board
    draws |= classes.by_ranks[classes.rows[ranks] * RANK_PAIRS + high * (high + 1) // 2 + low]
    return made & (draws << 8 | 0xFF)
