"""Many hands in one call."""

from array import array
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, count, islice, repeat
from typing import Any

from lookup._cards import MAX_CARDS, ONE_PROBE
from lookup._engine import NATIVE, engine
from lookup._errors import InputError, plural, within
from lookup._support.arrays import (
    as_uint16,
    fill,
    integer_view,
    numpy_of,
    output_for,
    place_in,
    rows_of,
    unwrapped,
)
from lookup._support.iterables import plain
from lookup._support.jobs import check_threads
from lookup.poker._batches.checking import first_bad_row, refuse_row
from lookup.poker._batches.shapes import (
    BATCH,
    check_counts,
    each_item,
    flattened,
    read_board,
    read_pad,
    unpadded,
)
from lookup.poker._notation import parse_cards
from lookup.poker._spec import Spec

JOB = 1 << 20 if NATIVE else 1 << 14  # rows
FEW = 1 << 12  # rows, which need no jobs
SLOWER_CHOICES = 8  # how many times as long a row may take when one probe will not do


def evaluate_many(
    spec: Spec, cards: Any, board: Any, pad: Any, out: Any, threads: int | None
) -> Any:
    if threads is not None:
        check_threads(threads)
    pad = pad if pad is None else read_pad(spec, pad)
    shape: tuple[int, ...] = ()
    numpy, texts, shared, boards = numpy_of(cards), None, (), None
    if not (numpy and type(cards) is numpy.ndarray):
        texts = _texts_in(cards) if hasattr(cards, "to_list") else None
        numpy = numpy_of(cards := unwrapped(cards if texts is None else cards[:0]))
    is_ids = numpy and cards.dtype.kind in "iu"
    hands = memoryview(cards) if is_ids else integer_view(cards, "card ids")
    if board is not None:
        board = unwrapped(plain(board))
    if hands is not None and hands.ndim != 2:
        shape, hands, board = flattened(spec, hands, board, pad)
    if board is not None:
        shared, boards = read_board(spec, board, jokers_by_row=True, pad=pad)

    are_arrays = hands is not None and (boards is None or isinstance(boards, memoryview))
    if hands is None or not are_arrays or (pad is not None and not _are_plain(hands, boards)):
        rows = _rows(hands) if hands is not None else texts or each_item(cards)
        found = _rank_each(spec, rows, shared, _rows(boards), pad, shape)
        if out is None and not (numpy or shape):
            return found
        out = output_for(shape or (len(found),), spec.high.top, out, cards, board)
        fill(out, found)
        return out

    if boards is not None:
        check_counts(len(hands), len(boards))
    elif shared:
        boards = memoryview(bytes(shared)).cast("B", (1, len(shared)))
    if out is None and numpy and not shape:
        direct = out = numpy.empty(len(hands), numpy.int16)
    else:
        out = output_for(shape or (len(hands),), spec.high.top, out, cards, board)
        direct = as_uint16(out) if pad is None else None
    strengths = memoryview(array("H", [0]) * len(hands)) if direct is None else direct
    if pad is None:
        spec.check_size(hands.shape[1], 0 if boards is None else boards.shape[1])  # type: ignore[index]
    if pad is None and len(hands) <= FEW:
        bad = engine.rank_rows(spec.ranker, hands, boards, strengths)
    else:
        rank = partial(_rank_rows, spec, hands, boards, pad, strengths)
        bad = first_bad_row(rank, len(hands), job_size(spec), threads)
    if bad >= 0:
        refuse_row(bad, partial(_check_row, spec, hands, boards, pad, bad), shape)
    if direct is None:
        fill(out, strengths)
    return out


def _are_plain(*views: Any) -> bool:
    """Whether the engine can leave out their pads."""
    return all(
        view is None or (len(view.format) == 1 and view.shape[1] <= MAX_CARDS) for view in views
    )


def _texts_in(column: Any) -> Iterator[Any] | None:
    """A polars column gives its texts much faster as lists than as an array."""
    if str(getattr(column, "dtype", "")) != "String":
        return None
    starts = range(0, len(column), BATCH)
    return chain.from_iterable(column[start : start + BATCH].to_list() for start in starts)


def _rows(rows: Any) -> Any:
    if not isinstance(rows, memoryview):
        return rows
    return (row for start in range(0, len(rows), BATCH) for row in rows_of(rows[start:][:BATCH]))


def _rank_each(
    spec: Spec,
    hands: Iterable[Any],
    shared: Any,
    boards: Iterable[Any] | None,
    pad: int | None,
    shape: tuple[int, ...],
) -> "array[int]":
    strengths = array("h")
    if pad is not None:
        hands, boards = (
            map(partial(unpadded, pad), hands),
            boards and map(partial(unpadded, pad), boards),
        )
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
        row = len(strengths)
        raise within(error, f"row {place_in(shape, row) if shape else row}", row) from None
    except TypeError as error:
        raise TypeError(f"row {len(strengths)}: {error}") from error
    if not isinstance(spare_boards, repeat) and list(islice(spare_boards, 1)):
        raise InputError(f"there are more boards than the {plural(len(strengths), 'hand')}")
    return strengths


def _no_more_boards() -> Iterator[Any]:
    yield from ()
    raise InputError("expected one board for all, or one for each hand; this hand has none")


def _rank_rows(spec: Spec, hands: Any, boards: Any, pad: int | None, out: Any, rows: slice) -> int:
    if pad is None:
        return engine.rank_rows(spec.ranker, *_part(hands, boards, rows), out[rows])
    return engine.rank_padded(spec.ranker, *_part(hands, boards, rows), pad, out[rows])


def _check_row(spec: Spec, hands: Any, boards: Any, pad: int | None, row: int) -> None:
    views = [view for view in _part(hands, boards, slice(row, row + 1)) if view is not None]
    hand, *board = parse_cards(spec.deck, *[unpadded(pad, next(rows_of(each))) for each in views])
    spec.check_size(len(hand), sum(map(len, board)))


def job_size(spec: Spec) -> int:
    return JOB if spec.choice == ONE_PROBE else JOB // SLOWER_CHOICES


def _part(hands: memoryview, boards: Any, rows: slice) -> tuple[memoryview, memoryview | None]:
    return hands[rows], boards if boards is None or len(boards) == 1 else boards[rows]
