"""The shapes that a batch may have: its dimensions, its pads, and its one board or many."""

from collections.abc import Iterator
from itertools import chain, islice, repeat
from math import prod
from typing import Any

from lookup._cards import NAMES
from lookup._errors import InputError, digits, integer, is_missing, plural, within
from lookup._support.arrays import (
    import_numpy,
    integer_view,
    numpy_of,
    unwrapped,
    without_gaps,
)
from lookup._support.iterables import is_iterable, iterated, plain, refuse_unordered
from lookup.poker._notation import EXPECTED, TOO_MANY, card_words, parse_cards, read_cards, spelt_in
from lookup.poker._spec import Spec

BATCH = 1 << 14


def as_ids(numpy: Any, value: Any, what: str) -> Any:
    refuse_unordered(value, f"the {what} as an array")
    try:
        ids = numpy.asarray(unwrapped(value))
    except ValueError:
        raise InputError(f"expected the {what} to be all of one size") from None
    if ids.size and integer_view(ids, "card ids") is None:
        without_gaps(ids, "card ids")
        raise TypeError(f"expected the {what} as an array of card ids, not of {ids.dtype}")
    if isinstance(value, list | tuple) and ids.ndim in (2, 3):
        # NumPy turns True into 1 when it stands among ints.
        items = chain.from_iterable(chain.from_iterable(value) if ids.ndim == 3 else value)
        if not {bool, numpy.bool_}.isdisjoint(map(type, items)):
            raise TypeError(f"expected the {what} as card ids, not bool")
    return ids


def read_pad(spec: Spec, pad: Any) -> int:
    pad = integer(pad, "an integer for pad")
    if pad in spec.deck.ids:
        raise InputError(f"the id {pad} could be the card {NAMES[pad]} or a pad: pad with -1")
    if not -(1 << 63) <= pad < 1 << 63:
        raise InputError(f"expected a pad that fits 64 bits, not {digits(pad)}")
    return int(pad)


def unpadded(pad: int | None, cards: Any) -> Any:
    if pad is None or isinstance(cards, str) or not is_iterable(cards):
        return cards
    items = map(plain, islice(iterated(cards, EXPECTED, any_order=True), 2 * TOO_MANY))
    return [card for card in items if not (hasattr(card, "__index__") and card == pad)]


def flattened(
    spec: Spec, hands: Any, board: Any, pad: int | None
) -> tuple[tuple[int, ...], Any, Any]:
    """The leading dimensions; the hands as rows; and one board for all, or one a row.

    A board that has fewer dimensions than the hands stands for each seat of its table.
    """
    if hands.ndim < 2:
        raise InputError(f"expected an array with one hand a row, not one of shape {hands.shape}")
    numpy, shape = import_numpy("evaluate_many of over two dimensions"), hands.shape[:-1]
    rows = memoryview(numpy.asarray(hands).reshape(prod(shape), hands.shape[-1]))
    if board is None or isinstance(board, str):
        return shape, rows, board
    if integer_view(board, "card ids") is None:
        board = list(iterated(board, "a board, or an array of them", any_order=True))
        if all(map(_is_one_card, board)):
            return shape, rows, board
    boards = as_ids(numpy, board, "boards")
    if boards.ndim == 1:
        return shape, rows, boards
    leading = boards.shape[:-1] + (1,) * (hands.ndim - boards.ndim)
    fits = len(leading) == len(shape) and all(
        size in (1, own) for size, own in zip(leading, shape, strict=True)
    )
    if not fits:
        raise InputError(
            f"expected one board for all, or boards whose first dimensions are those of the hands; "
            f"found the shapes {hands.shape} and {boards.shape}"
        )
    size = boards.shape[-1]
    boards = numpy.broadcast_to(boards.reshape(*leading, size), (*shape, size))
    return shape, rows, boards.reshape(prod(shape), size)


def check_counts(hands: int, boards: int) -> None:
    if hands != boards:
        counts = f"{plural(hands, 'hand')} and {plural(boards, 'board')}"
        raise InputError(f"expected one board for all, or one for each hand; found {counts}")


def read_board(
    spec: Spec, board: Any, jokers_by_row: bool, pad: int | None = None
) -> tuple[Any, Any]:
    """One board for all, as ids, and None; or no cards, and the boards of the rows."""
    if is_missing(board):
        return (), None
    view = None if isinstance(board, str) else integer_view(board, "card ids")
    if view is not None and view.ndim != 1:
        if view.ndim != 2:
            raise InputError(f"expected one board, or one a row, not a shape of {view.shape}")
        return (), view
    if not isinstance(board, str):
        items = iterated(board, "a board, or one a row", any_order=True)
        items = each_item(board) if numpy_of(board) else items
        given, board = board, list(islice(items, TOO_MANY))
        if not all(map(_is_one_card, board)):
            refuse_unordered(given, "a board for each row")
            return (), chain(board, items)
    board = unpadded(pad, board)
    try:
        (ids,) = parse_cards(spec.deck, board)
    except InputError as error:
        raise within(error, "board") from None
    if spec.deck.jokers and ids != read_cards(spec.deck, board):
        if not jokers_by_row:
            raise InputError("board: expected a joker as its id here, since the hands hold ids")
        return (), repeat(board)  # a written joker takes an id that its row leaves free
    return ids, None


def _is_one_card(item: object) -> bool:
    if not isinstance(item, str):
        return not (is_iterable(item) or is_missing(item))
    return sum(len(spelt_in(word) or "?") for word in card_words(item)) == 1


def each_item(cards: Any) -> Iterator[Any]:
    """NumPy's own items are slow to make and to read."""
    if not (numpy_of(cards) and cards.ndim):
        return iterated(cards, "an array or iterable of hands")
    starts = range(0, len(cards), BATCH)
    return chain.from_iterable(cards[start : start + BATCH].tolist() for start in starts)
