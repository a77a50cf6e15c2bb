"""Rows of hands and boards as masks of cards, for `equity_many`."""

from __future__ import annotations

from types import ModuleType
from typing import TYPE_CHECKING

from lookup._arrays import integer_view, unwrapped
from lookup._cards import CARD_BITS
from lookup._errors import InputError, call_with_context
from lookup._inputs import iterated, plain
from lookup.poker._batches.reading import ONE_HAND_A_ROW, Boards, check_counts, read_boards
from lookup.poker._notation import parse_cards, read_masks
from lookup.poker._spec import Spec

if TYPE_CHECKING:
    from lookup._hints import Integers, Masks


def read_rows(
    numpy: ModuleType, spec: Spec, cards: object, board: object
) -> tuple[Masks, list[int]]:
    """An array with a hand's mask and its board's in each row; and keys for the rows' sizes.

    Two rows have the same key if their hands are of one size, and their boards too. If all the rows
    have the same key, it is listed only once.
    """
    boards = read_boards(spec, unwrapped(plain(board)), jokers_by_row=False)
    cards = unwrapped(cards)
    ids = integer_view(cards, "card ids")
    if ids is not None and ids.ndim != 2:
        raise InputError(ONE_HAND_A_ROW.format(ids.shape))

    if ids is not None and isinstance(boards, bytes | memoryview):
        if isinstance(boards, bytes):
            one_board = numpy.frombuffer(boards, numpy.uint8)
            board_ids = numpy.tile(one_board, (len(ids), 1))
        else:
            board_ids = numpy.asarray(boards)
        check_counts(len(ids), len(board_ids))
        keys = [0] if len(ids) else []
        return _masks_of_ids(numpy, spec, numpy.asarray(ids), board_ids), keys

    masks = _masks_of_each(spec, cards, boards)
    # No board has 100 cards, so the key keeps the two sizes apart.
    keys = [100 * hand.bit_count() + shared.bit_count() for hand, shared in masks]
    if len(set(keys)) == 1:
        keys = keys[:1]
    return numpy.array(masks, numpy.uint64), keys


def _masks_of_each(spec: Spec, cards: object, boards: Boards) -> list[tuple[int, int]]:
    """One row at a time, for whatever is not an array of ids."""
    hands = list(iterated(cards, "an array or iterable of hands"))
    if isinstance(boards, bytes):
        each_board = [list(boards)] * len(hands)
    else:
        each_board = list(iterated(boards, "boards"))
    check_counts(len(hands), len(each_board))

    masks = []
    for row, hand in enumerate(hands):
        read = call_with_context(f"row {row}", read_masks, spec, [hand], each_board[row], line=row)
        (hand_mask,), board_mask, _ = read
        masks.append((hand_mask, board_mask))
    return masks


def _masks_of_ids(numpy: ModuleType, spec: Spec, hands: Integers, boards: Integers) -> Masks:
    """All the rows at once, one column of ids after another."""
    # An id out of range is clipped to one of the zeros at the ends, so a bad id never has a bit.
    in_deck = [bit & spec.deck.mask for bit in CARD_BITS]
    bits = numpy.array([0, *in_deck, 0], numpy.uint64)

    hand_masks = numpy.zeros(len(hands), numpy.uint64)
    board_masks = numpy.zeros(len(hands), numpy.uint64)
    is_bad = numpy.zeros(len(hands), bool)
    for masks, ids in ((hand_masks, hands), (board_masks, boards)):
        places = ids.T.astype(numpy.int64) + 1
        for column in bits.take(places, mode="clip"):
            is_repeat = ((hand_masks | masks) & column) != 0
            is_bad |= is_repeat | (column == 0)
            masks |= column

    # The parser says what is wrong, and so raises at the first of these rows.
    for row in numpy.flatnonzero(is_bad).tolist():
        call_with_context(f"row {row}", parse_cards, spec.deck, hands[row], boards[row], line=row)
    rows: Masks = numpy.column_stack([hand_masks, board_masks])
    return rows
