"""Ranking the rows of an array of ids."""

from array import array

from lookup._arrays import rows_of
from lookup._arrays.output import fill
from lookup._engine.python.ranking import Ranker
from lookup._errors import InputError


def rank_rows(
    ranker: Ranker,
    hands: memoryview,
    boards: memoryview | None,
    pad: int | None,
    missing: int | None,
    out: memoryview,
) -> int:
    """Rank rows of integers; a single board serves all. Returns the first bad row, or -1.

    An item that equals `pad` is no card. With a pad, the items are native integers. A hand that is
    all pads gets the strength `missing`, or is bad if that is None. `out` has 16 or 32 bits.
    """
    board_rows = list(rows_of(boards)) if boards is not None else [()]
    strengths = array("i")
    for row, padded in enumerate(rows_of(hands)):
        hand = [card for card in padded if card != pad]
        board = [card for card in board_rows[row % len(board_rows)] if card != pad]
        if hand:
            try:
                strengths.append(ranker.evaluate(hand, board))
            except InputError:
                return row
        elif missing is None:
            return row
        else:
            strengths.append(missing)
    fill(out, strengths)
    return -1
