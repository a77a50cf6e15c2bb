"""Hands and boards in all the forms that users give them, read into one `Batch`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat
from math import prod
from types import ModuleType
from typing import TYPE_CHECKING, Any

from lookup._arguments import is_missing, read_integer
from lookup._arrays import (
    as_array,
    import_numpy,
    integer_view,
    is_polars_text,
    numpy_of,
    shape_of,
    unwrapped,
    with_integers_restored,
    without_gaps,
)
from lookup._arrays.views import numpy_in_use
from lookup._cards import NAMES
from lookup._errors import InputError, call_with_context
from lookup._inputs import is_iterable, iterated, plain, refuse_unordered
from lookup._wording import number_text, plural
from lookup.poker import _notation
from lookup.poker._notation import TOO_MANY, items_in, parse_cards
from lookup.poker._spec import Spec

if TYPE_CHECKING:
    from lookup._hints import AnyArray, Integers

ROWS_AT_ONCE = 1 << 14
ONE_HAND_A_ROW = "expected an array with one hand a row, not one of shape {}"

Shape = tuple[int, ...]
# The ids of one board for all; an array with a row of ids a hand; or each board as it was written.
Boards = bytes | memoryview | Iterator[Any]


class Batch:
    """Hands with their boards, and the form that their strengths are to take."""

    __slots__ = ("are_stored", "boards", "hand_size", "hands", "numpy", "pad", "shape")

    def __init__(
        self,
        hands: memoryview | Iterator[Any],
        hand_size: int,
        boards: Boards,
        pad: int | None,
        shape: Shape | None,
        numpy: ModuleType | None,
        are_stored: bool,
    ) -> None:
        self.hands = hands  # an array with a row of ids for each, or each as it was written
        self.hand_size = hand_size  # the length of those rows, or 0 if there are none
        self.boards = boards
        self.pad = pad
        self.shape = shape  # of the result; None if the hands are yet to be counted
        self.numpy = numpy  # NumPy itself, if the result is to be one of its arrays
        # Stored hands may be read ahead. A generator may yield one list, changed for each hand.
        self.are_stored = are_stored

    def arrays(self) -> list[memoryview]:
        return [part for part in (self.hands, self.boards) if isinstance(part, memoryview)]


def read_batch(spec: Spec, cards: Any, board: object, given_pad: object) -> Batch:
    pad = None if given_pad is None else _read_pad(spec, given_pad)
    hands: memoryview | Iterator[Any]
    numpy = numpy_of(cards)
    if numpy and type(cards) is numpy.ndarray and cards.dtype.kind in "iu":
        hands = memoryview(cards)  # the usual case, where a call may take only a microsecond
    else:
        hands, numpy = _read_hands(cards)

    if board is not None:
        board = with_integers_restored(unwrapped(plain(board)))
    shape: Shape | None = None
    hand_size = 0
    if isinstance(hands, memoryview):
        if hands.ndim != 2:
            shape = shape_of(hands)[:-1]
            hands, board = _flattened(hands, board)
            numpy = numpy_in_use()
        rows, hand_size = shape_of(hands)
        shape = shape or (rows,)

    boards = b"" if board is None else read_boards(spec, board, jokers_by_row=True, pad=pad)
    are_stored = numpy is not None or type(cards) in (list, tuple)
    return Batch(hands, hand_size, boards, pad, shape, numpy, are_stored)


def _read_hands(cards: object) -> tuple[memoryview | Iterator[Any], ModuleType | None]:
    """The hands; and NumPy, if they came in an array, a frame or a column."""
    if type(cards) is list:
        return iterated(cards, "an array or iterable of hands"), None
    if is_polars_text(cards):  # an array of its texts would be slow to make
        return each_row(cards), import_numpy("evaluate_many of a column")
    rows = with_integers_restored(unwrapped(cards))
    ids = integer_view(rows, "card ids")
    hands = each_row(rows) if ids is None else ids
    return hands, numpy_of(rows)


def read_boards(spec: Spec, board: Any, jokers_by_row: bool, pad: int | None = None) -> Boards:
    """One board for all the hands, or one for each, in one of the forms of `Boards`.

    `jokers_by_row` allows a written joker, which takes an id that its row leaves free.
    """
    if is_missing(board):
        return b""
    if not isinstance(board, str):
        ids = integer_view(board, "card ids")
        if ids is not None and ids.ndim == 2:
            return ids
        if ids is not None and ids.ndim != 1:
            raise InputError(f"expected one board, or one a row, not a shape of {ids.shape}")
        items = iterated(board, "a board, or one a row", any_order=True)
        if numpy_of(board):
            items = each_row(board)
        first_items = list(islice(items, TOO_MANY))
        if not all(map(_is_one_card, first_items)):
            refuse_unordered(board, "a board for each row")
            return chain(first_items, items)
        board = unpadded(pad, first_items)
    (shared,) = call_with_context("board", parse_cards, spec.deck, board)
    if spec.deck.jokers and shared != _notation.read_cards(spec.deck, board):
        if not jokers_by_row:
            raise InputError("board: expected a joker as its id here, since the hands hold ids")
        return repeat(board)
    return bytes(shared)


def _flattened(hands: memoryview, board: object) -> tuple[memoryview, object]:
    """Hands of more dimensions as rows, with one board for all or one a row.

    A board that has fewer dimensions than the hands stands for each seat of its table.
    """
    if hands.ndim < 2:
        raise InputError(ONE_HAND_A_ROW.format(hands.shape))
    numpy = import_numpy("evaluate_many of over two dimensions")
    *shape, hand_size = shape_of(hands)
    rows = memoryview(numpy.asarray(hands).reshape(prod(shape), hand_size))
    if board is None or isinstance(board, str):
        return rows, board
    if integer_view(board, "card ids") is None:
        board = list(iterated(board, "a board, or an array of them", any_order=True))
        if all(map(_is_one_card, board)):
            return rows, board
    boards = as_ids(board, "boards")
    if boards.ndim == 1:
        return rows, boards

    # NumPy matches dimensions from the last, so those that the boards lack are added as 1.
    *board_shape, board_size = boards.shape
    board_shape += [1] * (len(shape) - len(board_shape))
    if not _can_stretch(board_shape, shape):
        expected = "one board for all, or boards whose first dimensions are those of the hands"
        raise InputError(f"expected {expected}; found the shapes {hands.shape} and {boards.shape}")
    stretched = numpy.broadcast_to(boards.reshape(*board_shape, board_size), (*shape, board_size))
    return rows, stretched.reshape(prod(shape), board_size)


def _can_stretch(shape: list[int], target: list[int]) -> bool:
    if len(shape) != len(target):
        return False
    return all(size in (1, wanted) for size, wanted in zip(shape, target, strict=True))


def check_counts(hands: int, boards: int) -> None:
    if hands != boards:
        counts = f"{plural(hands, 'hand')} and {plural(boards, 'board')}"
        raise InputError(f"expected one board for all, or one for each hand; found {counts}")


def _is_one_card(item: object) -> bool:
    if not isinstance(item, str):
        return not (is_iterable(item) or is_missing(item))
    return len(_notation.card_words(item)) == 1 and len(_notation.cards_among(item)) <= 1


def each_row(rows: Any) -> Iterator[Any]:
    """The rows in turn. Those of NumPy and polars come as Python's values, which are faster."""
    if not (is_polars_text(rows) or (numpy_of(rows) and rows.ndim)):
        return iterated(rows, "an array or iterable of hands")
    parts = (rows[start : start + ROWS_AT_ONCE] for start in range(0, len(rows), ROWS_AT_ONCE))
    return chain.from_iterable(
        part.tolist() if numpy_of(part) else part.to_list() for part in parts
    )


def read_array(value: object, what: str) -> AnyArray:
    refuse_unordered(value, f"{what} as an array")
    try:
        items: AnyArray = as_array(value)
    except ValueError:
        raise InputError(f"expected {what} to have one shape, with rows all of one size") from None
    return items


def as_ids(value: object, what: str) -> Integers:
    """A NumPy array of integers."""
    ids = read_array(value, f"the {what}")
    if ids.size and integer_view(ids, "card ids") is None:
        without_gaps(ids, "card ids")
        raise TypeError(f"expected the {what} as an array of card ids, not of {ids.dtype}")
    if isinstance(value, list | tuple) and ids.ndim in (2, 3):
        # NumPy turns True into 1 when it stands among ints.
        rows: Iterable[Any] = map(unwrapped, value)
        if ids.ndim == 3:
            rows = map(unwrapped, chain.from_iterable(rows))
        if not {bool, numpy_of(ids).bool_}.isdisjoint(map(type, chain.from_iterable(rows))):
            raise TypeError(f"expected the {what} as card ids, not bool")
    return ids


def _read_pad(spec: Spec, given: object) -> int:
    pad = read_integer(given, "an integer for pad")
    if pad in spec.deck.ids:
        raise InputError(f"the id {pad} could be the card {NAMES[pad]} or a pad: pad with -1")
    if not -(1 << 63) <= pad < 1 << 63:
        raise InputError(f"expected a pad that fits 64 bits, not {number_text(pad)}")
    return pad


def unpadded(pad: int | None, cards: Any) -> Any:
    """A row of cards without its pads. Text, and whatever is no row, is left for the parser."""
    if pad is None or isinstance(cards, str) or not is_iterable(cards):
        return cards
    items = items_in(cards, 2 * TOO_MANY)
    return [card for card in items if not (hasattr(card, "__index__") and card == pad)]
