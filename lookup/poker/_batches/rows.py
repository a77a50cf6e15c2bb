"""Many hands in one call."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice, repeat
from typing import Any

from lookup._cards import ONE_PROBE
from lookup._engine import NATIVE, engine
from lookup._errors import InputError, plural, within
from lookup._support.arrays import (
    as_uint16,
    fill,
    integer_view,
    numpy_of,
    output_for,
    rows_of,
    unwrapped,
)
from lookup._support.iterables import is_iterable, iterated, plain, refuse_unordered
from lookup._support.jobs import check_threads
from lookup.poker._batches.checking import first_bad_row, refuse_row
from lookup.poker._notation import TOO_MANY, card_words, parse_cards, read_cards, spelt_in
from lookup.poker._spec import Spec

JOB = 1 << 20 if NATIVE else 1 << 14  # rows
FEW = 1 << 12  # rows, which need no jobs
BATCH = 1 << 14
SLOWER_CHOICES = 8  # how many times as long a row may take when one probe will not do


def evaluate_many(spec: Spec, cards: Any, board: Any, out: Any, threads: int | None) -> Any:
    if threads is not None:
        check_threads(threads)
    texts = _texts_in(cards) if hasattr(cards, "to_list") else None
    cards, shared, boards = unwrapped(cards if texts is None else cards[:0]), (), None
    hands = integer_view(cards, "card ids")
    if board is not None:
        board = unwrapped(plain(board))
        shared, boards = read_board(spec, board, jokers_by_row=True)
    if hands is not None and hands.ndim != 2:
        raise InputError(f"expected an array with one hand a row, not one of shape {hands.shape}")

    if hands is not None and (boards is None or isinstance(boards, memoryview)):
        if boards is not None and len(boards) != len(hands):
            counts = f"{plural(len(hands), 'hand')} and {plural(len(boards), 'board')}"
            raise InputError(f"expected one board for all, or one for each hand; found {counts}")
        out = output_for(len(hands), out, cards, board)
        if shared:
            boards = memoryview(bytes(shared)).cast("B", (1, len(shared)))
        _rank_rows(spec, hands, boards, as_uint16(out), threads)
        return out

    rows = _rows(hands) if hands is not None else texts or _items(cards)
    strengths = _rank_each(spec, rows, shared, _rows(boards))
    if out is None and not numpy_of(cards):
        return strengths
    out = output_for(len(strengths), out, cards, board)
    fill(out, strengths)
    return out


def read_board(spec: Spec, board: Any, jokers_by_row: bool) -> tuple[Any, Any]:
    """One board for all, as ids, and None; or no cards, and the boards of the rows."""
    if board is None:
        return (), None
    view = None if isinstance(board, str) else integer_view(board, "card ids")
    if view is not None and view.ndim != 1:
        if view.ndim != 2:
            raise InputError(f"expected one board, or one a row, not a shape of {view.shape}")
        return (), view
    if not isinstance(board, str):
        items = iterated(board, "a board, or one a row", any_order=True)
        items = _items(board) if numpy_of(board) else items
        given, board = board, list(islice(items, TOO_MANY))
        if not all(map(_is_one_card, board)):
            refuse_unordered(given, "a board for each row")
            return (), chain(board, items)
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
        return not is_iterable(item)
    return sum(len(spelt_in(word) or "?") for word in card_words(item)) == 1


def _texts_in(column: Any) -> Iterator[Any] | None:
    """A polars column gives its texts much faster as lists than as an array."""
    if str(getattr(column, "dtype", "")) != "String":
        return None
    starts = range(0, len(column), BATCH)
    return chain.from_iterable(column[start : start + BATCH].to_list() for start in starts)


def _items(cards: Any) -> Iterator[Any]:
    """NumPy's own items are slow to make and to read."""
    if not (numpy_of(cards) and cards.ndim):
        return iterated(cards, "an array or iterable of hands")
    starts = range(0, len(cards), BATCH)
    return chain.from_iterable(cards[start : start + BATCH].tolist() for start in starts)


def _rows(rows: Any) -> Any:
    if not isinstance(rows, memoryview):
        return rows
    return (row for start in range(0, len(rows), BATCH) for row in rows_of(rows[start:][:BATCH]))


def _rank_each(
    spec: Spec, hands: Iterable[Any], shared: Any, boards: Iterable[Any] | None
) -> "array[int]":
    strengths = array("H")
    hands = iter(hands)
    spare_boards = repeat(shared) if boards is None else iter(boards)
    each_board = chain(spare_boards, _no_more_boards())
    try:
        # In batches, since a loop that stays in C does not hear Ctrl-C.
        for expected in count(BATCH, BATCH):
            strengths.extend(map(spec.ranker.evaluate, islice(hands, BATCH), each_board))
            if len(strengths) < expected:
                break
    except InputError as error:
        raise within(error, f"row {len(strengths)}", len(strengths)) from None
    except TypeError as error:
        raise TypeError(f"row {len(strengths)}: {error}") from error
    if not isinstance(spare_boards, repeat) and next(spare_boards, None) is not None:
        raise InputError(f"there are more boards than the {plural(len(strengths), 'hand')}")
    return strengths


def _no_more_boards() -> Iterator[Any]:
    yield from ()
    raise InputError("expected one board for all, or one for each hand; this hand has none")


def _rank_rows(spec: Spec, hands: Any, boards: Any, out: memoryview, threads: int | None) -> None:
    spec.check_size(hands.shape[1], 0 if boards is None else boards.shape[1])
    if len(hands) <= FEW:
        bad = engine.rank_rows(spec.ranker, hands, boards, out)
    else:
        bad = first_bad_row(
            lambda rows: engine.rank_rows(spec.ranker, *_part(hands, boards, rows), out[rows]),
            len(hands),
            job_size(spec),
            threads,
        )
    if bad >= 0:
        views = [view for view in _part(hands, boards, slice(bad, bad + 1)) if view is not None]
        refuse_row(bad, lambda: parse_cards(spec.deck, *[next(rows_of(view)) for view in views]))


def job_size(spec: Spec) -> int:
    return JOB if spec.choice == ONE_PROBE else JOB // SLOWER_CHOICES


def _part(hands: memoryview, boards: Any, rows: slice) -> tuple[memoryview, memoryview | None]:
    return hands[rows], boards if boards is None or len(boards) == 1 else boards[rows]
