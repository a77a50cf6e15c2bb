"""Many hands in one call."""

import sys
from array import array
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import repeat
from typing import Any

from lookup._engine import ENGINE
from lookup._engine.constants import ONE_PROBE
from lookup._engine.python.ranker import rows_of
from lookup._errors import InputError, plural, within, wrong_type
from lookup._reading.words import split_words
from lookup.poker._arrays import integer_view, iterated, numpy_of, unwrapped
from lookup.poker._cards import spelt_in
from lookup.poker._jobs import run_jobs, thread_count
from lookup.poker._variant import Variant

# Rows a job: few enough that Ctrl-C waits some milliseconds, many enough to repay a thread.
LARGEST_JOB = 1 << 20 if ENGINE == "native" else 1 << 14
SMALLEST_JOB = 1 << 18
SLOWER_CHOICES = 16  # how many times as long a row may take when one probe will not do
UINT16 = ("H", "@H", "=H", "<H" if sys.byteorder == "little" else ">H")
NO_MORE = object()


def evaluate_many(variant: Variant, cards: Any, board: Any, out: Any, threads: int | None) -> Any:
    threads = thread_count(threads)
    cards = unwrapped(cards)
    hands = integer_view(cards, "card ids")
    shared, boards = _read_board(variant, board)
    if hands is not None and hands.ndim != 2:
        raise InputError(f"expected an array with one hand a row, not one of shape {hands.shape}")

    if hands is not None and (boards is None or isinstance(boards, memoryview)):
        if boards is not None and len(boards) != len(hands):
            raise _boards_do_not_match(len(hands), len(boards))
        out = _room_for(len(hands), out, cards, board)
        if shared:
            boards = memoryview(bytes(shared)).cast("B", (1, len(shared)))
        _rank_rows(variant, hands, boards, _as_uint16(out), threads)
        return out

    rows = _rows(hands) if hands is not None else iterated(cards, "an array or iterable of hands")
    strengths = _rank_each(variant, rows, shared, _rows(boards))
    if out is None and not numpy_of(cards):
        return strengths
    out = _room_for(len(strengths), out, cards, board)
    if strengths:
        _as_uint16(out)[:] = memoryview(strengths)
    return out


def _read_board(variant: Variant, board: Any) -> tuple[Any, Any]:
    """One board for all, as ids, and None; or no cards, and the boards of the rows."""
    if board is None:
        return (), None
    board = unwrapped(board)
    view = integer_view(board, "card ids")
    if view is not None and view.ndim != 1:
        if view.ndim != 2:
            raise InputError(f"expected one board, or one a row, not a shape of {view.shape}")
        return (), view
    if not isinstance(board, str):
        board = list(iterated(board, "a board, or one a row"))
        if not all(map(_is_one_card, board)):
            return (), board
    try:
        (ids,) = variant.deck.deal(board)
    except InputError as error:
        raise within(error, "board") from None
    if variant.deck.jokers and ids != variant.deck.read(board):
        return (), repeat(board)  # a written joker takes an id that its row leaves free
    return ids, None


def _is_one_card(item: object) -> bool:
    if not isinstance(item, str):
        return not hasattr(item, "__iter__")
    return sum(len(spelt_in(word) or "?") for word in split_words(item)) == 1


def _rows(rows: Any) -> Any:
    if not isinstance(rows, memoryview):
        return rows
    if not rows.nbytes:
        return [()] * len(rows)
    step = SMALLEST_JOB
    return (row for start in range(0, len(rows), step) for row in rows_of(rows[start:][:step]))


def _rank_each(
    variant: Variant, hands: Iterable[Any], shared: Any, boards: Iterable[Any] | None
) -> "array[int]":
    evaluate = variant.ranker.evaluate
    strengths = array("H")
    each_board: Iterator[Any] = repeat(shared) if boards is None else iter(boards)
    for hand in hands:
        board = next(each_board, NO_MORE)
        if board is NO_MORE:
            raise InputError(f"expected a board for each hand, found only {len(strengths)}")
        try:
            strengths.append(evaluate(hand, board))  # type: ignore[arg-type]
        except InputError as error:
            raise within(error, f"row {len(strengths)}", len(strengths)) from None
        except TypeError as error:
            raise TypeError(f"row {len(strengths)}: {error}") from None
    if not isinstance(each_board, repeat) and (extra := sum(1 for _ in each_board)):
        raise _boards_do_not_match(len(strengths), len(strengths) + extra)
    return strengths


def _rank_rows(
    variant: Variant, hands: memoryview, boards: memoryview | None, out: memoryview, threads: int
) -> None:
    variant.check_size(_width(hands), _width(boards))
    if not _width(boards):
        boards = None
    if not _width(hands) and boards is not None and len(boards) == len(hands):
        hands, boards = boards, None
    slowness = 1 if variant.choice == ONE_PROBE else SLOWER_CHOICES
    even_split = -(-len(hands) // threads)
    size = min(LARGEST_JOB // slowness, max(SMALLEST_JOB // slowness, even_split))

    def part(rows: slice) -> tuple[memoryview, memoryview | None]:
        return hands[rows], boards if boards is None or len(boards) == 1 else boards[rows]

    def rank(start: int) -> int | None:
        rows = slice(start, start + size)
        bad = variant.ranker.rank_rows(*part(rows), out[rows])
        return start + bad if bad >= 0 else None

    with closing(run_jobs(rank, range(0, len(hands), size), threads)) as results:
        bad = next((row for row in results if row is not None), None)
    if bad is not None:
        try:
            views = [view for view in part(slice(bad, bad + 1)) if _width(view)]
            variant.deck.deal(*(next(rows_of(view)) for view in views if view is not None))
        except InputError as error:
            raise within(error, f"row {bad}", bad) from None
        raise InputError(f"row {bad} changed while it was being read", line=bad)


def _width(rows: memoryview | None) -> int:
    return rows.shape[1] if rows is not None and rows.shape else 0


def _room_for(count: int, out: Any, cards: Any, board: Any) -> Any:
    if out is None:
        numpy = numpy_of(cards)
        return numpy.empty(count, numpy.uint16) if numpy else array("H", [0]) * count
    try:
        view = memoryview(out)
    except (TypeError, ValueError):
        raise wrong_type("a uint16 array for out", out) from None
    if view.format not in UINT16:
        found = getattr(out, "dtype", f"items of format {view.format!r}")
        raise TypeError(f"expected a uint16 array for out, not {found}")
    if view.readonly:
        raise TypeError("expected a writable array for out, not a read-only one")
    if view.shape != (count,):
        raise InputError(f"expected out to have the shape ({count},), not {view.shape}")
    numpy = numpy_of(out)
    if numpy and any(numpy_of(used) and numpy.shares_memory(out, used) for used in (cards, board)):
        raise InputError("expected out to share no memory with the cards")
    return out


def _as_uint16(out: Any) -> memoryview:
    """ctypes and unaligned arrays spell the format otherwise, and views are strict about it."""
    view = memoryview(out)
    return view.cast("B").cast("H") if view.c_contiguous and view.nbytes else view


def _boards_do_not_match(hands: int, boards: int) -> InputError:
    counts = f"{plural(hands, 'hand')} and {plural(boards, 'board')}"
    return InputError(f"expected one board for all, or one for each hand; found {counts}")
