"""Rows of hands and boards as masks of cards, for `equity_many`."""

from typing import Any

from lookup._arrays import integer_view, unwrapped
from lookup._cards import CARD_BITS
from lookup._errors import InputError, call_with_context
from lookup._inputs import iterated, plain
from lookup.poker._batches.reading import ONE_HAND_A_ROW, check_counts, read_boards
from lookup.poker._notation import parse_cards, read_masks
from lookup.poker._spec import Spec


def read_rows(numpy: Any, spec: Spec, cards: object, board: object) -> tuple[Any, list[int]]:
    """The masks of each hand and its board; and a number for the sizes of each, or one for all."""
    boards = read_boards(spec, unwrapped(plain(board)), jokers_by_row=False)
    cards = unwrapped(cards)
    ids = integer_view(cards, "card ids")
    if ids is not None and ids.ndim != 2:
        raise InputError(ONE_HAND_A_ROW.format(ids.shape))

    if ids is not None and isinstance(boards, bytes | memoryview):
        if isinstance(boards, bytes):
            board_ids = numpy.tile(numpy.frombuffer(boards, numpy.uint8), (len(ids), 1))
        else:
            board_ids = numpy.asarray(boards)
        check_counts(len(ids), len(board_ids))
        return _masks_of(numpy, spec, numpy.asarray(ids), board_ids), [0] if len(ids) else []

    hands = list(iterated(cards, "an array or iterable of hands"))
    if isinstance(boards, bytes):
        own_boards = [list(boards)] * len(hands)
    else:
        own_boards = list(iterated(boards, "boards"))
    check_counts(len(hands), len(own_boards))
    masks = []
    for row, (own, own_board) in enumerate(zip(hands, own_boards, strict=True)):
        (hand,), shown, _ = call_with_context(
            f"row {row}", read_masks, spec, [own], own_board, line=row
        )
        masks.append((hand, shown))
    sizes = [100 * hand.bit_count() + shown.bit_count() for hand, shown in masks]
    return numpy.array(masks, numpy.uint64), sizes[:1] if len(set(sizes)) == 1 else sizes


def _masks_of(numpy: Any, spec: Spec, hands: Any, boards: Any) -> Any:
    bits = numpy.array([0, *(bit & spec.deck.mask for bit in CARD_BITS), 0], numpy.uint64)
    masks, bad = numpy.zeros((2, len(hands)), numpy.uint64), numpy.zeros(len(hands), bool)
    for side, ids in zip(masks, (hands, boards), strict=True):
        for column in bits.take(ids.T.astype(numpy.int64) + 1, mode="clip"):
            bad |= (column == 0) | ((masks[0] | side) & column != 0)
            side |= column
    for row in numpy.flatnonzero(bad).tolist():
        call_with_context(f"row {row}", parse_cards, spec.deck, hands[row], boards[row], line=row)
    return masks.T.copy()
