"""Rows of hands and boards, checked, as masks."""

from functools import partial
from typing import Any

from lookup._cards import CARD_BITS, mask_of
from lookup._errors import InputError, within
from lookup._support.arrays import integer_view, unwrapped
from lookup._support.iterables import iterated, plain
from lookup.poker._batches.checking import refuse_row
from lookup.poker._batches.shapes import check_counts, read_board
from lookup.poker._notation import parse_cards
from lookup.poker._spec import Spec


def read_rows(numpy: Any, spec: Spec, hands: Any, board: Any) -> tuple[Any, list[int]]:
    """The masks of each hand and its board; and a number for the sizes of each, or one for all."""
    hands, (shared, boards) = unwrapped(hands), read_board(spec, unwrapped(plain(board)), False)
    view = integer_view(hands, "card ids")
    if view is not None and view.ndim != 2:
        raise InputError(f"expected an array with one hand a row, not one of shape {view.shape}")
    if view is not None and (boards is None or isinstance(boards, memoryview)):
        hands = numpy.asarray(view)
        boards = (
            numpy.tile(numpy.array(shared, int), (len(hands), 1))
            if boards is None
            else numpy.asarray(boards)
        )
        check_counts(len(hands), len(boards))
        return _masks_of(numpy, spec, hands, boards), [0] * bool(len(hands))
    hands = list(iterated(hands, "an array or iterable of hands"))
    boards = [shared] * len(hands) if boards is None else list(iterated(boards, "boards"))
    check_counts(len(hands), len(boards))
    masks, sizes = [], []
    for row, cards in enumerate(zip(hands, boards, strict=True)):
        found = spec.ranker.read_players(cards[:1], cards[1], (), {}, spec.full_hands[-1])
        if found and found[0][0]:
            hand, shown = found[0][0], found[1]
        else:
            try:
                hand, shown = map(mask_of, parse_cards(spec.deck, *cards))
            except InputError as error:
                raise within(error, f"row {row}", row) from None
        masks.append((hand, shown))
        sizes.append(100 * hand.bit_count() + shown.bit_count())
    are_alike = len(set(sizes)) == 1
    return numpy.array(masks, numpy.uint64).reshape(-1, 2), sizes[:1] if are_alike else sizes


def _masks_of(numpy: Any, spec: Spec, hands: Any, boards: Any) -> Any:
    bits = numpy.array([0, *(bit & spec.deck.mask for bit in CARD_BITS), 0], numpy.uint64)
    masks, bad = numpy.zeros((len(hands), 2), numpy.uint64), numpy.zeros(len(hands), bool)
    seen = masks[:, 0].copy()
    for side, ids in enumerate((hands, boards)):
        for column in bits.take(ids.T.astype(numpy.int64) + 1, mode="clip"):
            bad |= (column == 0) | (seen & column != 0)
            seen |= column
            masks[:, side] |= column
    if bad.any():
        row = int(bad.argmax())
        refuse_row(row, partial(parse_cards, spec.deck, hands[row].tolist(), boards[row].tolist()))
    return masks
