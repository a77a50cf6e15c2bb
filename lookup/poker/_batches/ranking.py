"""The strengths of many hands, and the categories of many strengths."""

from array import array
from collections.abc import Iterator
from functools import partial
from itertools import chain, count, islice, repeat
from typing import Any, NamedTuple

from lookup._arguments import read_integer, read_strength
from lookup._arrays import integer_view, numpy_of, place_in, rows_of, shape_of, unwrapped
from lookup._arrays.output import (
    checked_output,
    engine_view,
    fill,
    new_output,
    read_missing,
    refuse_overlap,
)
from lookup._cards import MAX_CARDS, ONE_PROBE
from lookup._engine import NATIVE, engine
from lookup._errors import InputError, MissingValueError, call_with_context, with_context
from lookup._inputs import is_blank, iterated
from lookup._jobs import check_options, run_rows
from lookup._tables.cards import StrengthTable
from lookup._wording import plural
from lookup.poker._batches.reading import (
    ROWS_AT_ONCE,
    Batch,
    Shape,
    check_counts,
    each_row,
    read_batch,
    unpadded,
)
from lookup.poker._notation import rereadable
from lookup.poker._spec import Spec

JOB = 1 << 20 if NATIVE else 1 << 14  # rows
FEW = 1 << 12  # rows, which need no jobs
SLOWER_CHOICES = 8  # how many times as long a row may take when one probe will not do
INT16 = range(-(1 << 15), 1 << 15)
NO_HAND = "expected a hand, found a missing value or no cards; missing= gives such a row a strength"


class IdRows(NamedTuple):
    """What the engine's `rank_rows` takes, in its order."""

    hands: memoryview
    boards: memoryview | None  # a row for each hand, or one row for them all
    pad: int | None
    missing: int | None

    def part(self, rows: slice) -> "IdRows":
        if self.boards is None or len(self.boards) == 1:
            return self._replace(hands=self.hands[rows])
        return self._replace(hands=self.hands[rows], boards=self.boards[rows])


def evaluate_many(
    spec: Spec,
    cards: object,
    board: object,
    *,
    pad: object,
    missing: object,
    out: object,
    threads: int | None,
) -> object:
    check_options(threads)
    stand_in = read_missing(missing)
    batch = read_batch(spec, cards, board, pad)

    if batch.shape is not None and _suits_engine(batch):
        result, view = _output(spec, batch, batch.shape, stand_in, out)
        _rank_arrays(spec, batch, stand_in, view, threads)
        return result

    strengths = _rank_each(spec, batch, stand_in)
    if out is None and not batch.as_numpy:
        return strengths
    result, view = _output(spec, batch, batch.shape or (len(strengths),), stand_in, out)
    fill(view, strengths)
    return result


def job_size(spec: Spec) -> int:
    return JOB if spec.choice == ONE_PROBE else JOB // SLOWER_CHOICES


def _suits_engine(batch: Batch) -> bool:
    """The engine takes arrays of ids. It leaves out pads only from short rows of native items."""
    if not isinstance(batch.hands, memoryview) or not shape_of(batch.hands)[1]:
        return False
    if not isinstance(batch.boards, (bytes, memoryview)):
        return False
    if batch.pad is None:
        return True
    if isinstance(batch.boards, bytes) and len(batch.boards) > MAX_CARDS:
        return False
    return all(len(ids.format) == 1 and shape_of(ids)[1] <= MAX_CARDS for ids in batch.arrays())


def _output(
    spec: Spec, batch: Batch, shape: Shape, missing: int | None, out: object
) -> tuple[object, memoryview]:
    """The array to return, and a view by which to fill it."""
    if out is None:
        result = new_output(shape, batch.as_numpy)
        return result, memoryview(result)
    view = checked_output(out, shape, spec.high.top, missing)
    refuse_overlap(view, batch.arrays())
    return out, view


def _rank_arrays(
    spec: Spec, batch: Batch, missing: int | None, out: memoryview, threads: int | None
) -> None:
    hands, pad = batch.hands, batch.pad
    assert isinstance(hands, memoryview)
    boards = _boards_as_rows(batch, len(hands))
    if pad is None:
        spec.check_size(shape_of(hands)[1], 0 if boards is None else shape_of(boards)[1])
    direct = engine_view(out)
    strengths = memoryview(array("i", [0]) * len(hands)) if direct is None else direct
    # A few rows need the jobs only to say what is wrong with one.
    is_done = False
    if len(hands) <= FEW:
        is_done = engine.rank_rows(spec.ranker, hands, boards, pad, missing, strengths) < 0
    if not is_done:
        _rank_in_jobs(spec, IdRows(hands, boards, pad, missing), strengths, shape_of(out), threads)
    if direct is None:
        fill(out, strengths)


def _rank_in_jobs(
    spec: Spec, rows: IdRows, strengths: memoryview, shape: Shape, threads: int | None
) -> None:
    def rank(part: slice) -> int:
        return engine.rank_rows(spec.ranker, *rows.part(part), strengths[part])

    def check(row: int) -> None:
        hands, boards, pad, missing = rows.part(slice(row, row + 1))
        hand = next(rows_of(hands))
        board = () if boards is None else next(rows_of(boards))
        _rank_seat(spec, missing, unpadded(pad, hand), unpadded(pad, board))

    run_rows(rank, check, shape, job_size(spec), threads)


def _boards_as_rows(batch: Batch, hands: int) -> memoryview | None:
    """A row for each hand, one row for them all, or None if there is no board."""
    if isinstance(batch.boards, memoryview):
        check_counts(hands, len(batch.boards))
        return batch.boards
    if isinstance(batch.boards, bytes) and batch.boards:
        return memoryview(batch.boards).cast("B", (1, len(batch.boards)))
    return None


def _rank_each(spec: Spec, batch: Batch, missing: int | None) -> "array[int]":
    """One hand at a time, for whatever is not an array of ids."""
    hands = each_row(batch.hands)
    spare_boards = _each_board(batch)
    boards: Iterator[Any] = chain(spare_boards, _no_more_boards())
    if batch.pad is not None:
        hands = map(partial(unpadded, batch.pad), hands)
        boards = map(partial(unpadded, batch.pad), boards)

    has_board = not isinstance(batch.boards, bytes) or len(batch.boards) > 0
    if has_board or missing is not None:
        found = map(partial(_rank_seat, spec, missing), hands, boards)
    else:  # `evaluate` itself refuses a hand of no cards
        found = map(spec.ranker.evaluate, hands)

    strengths = array("i")
    try:
        # In parts, since a loop that stays in C does not hear Ctrl-C.
        for expected in count(ROWS_AT_ONCE, ROWS_AT_ONCE):
            strengths.extend(islice(found, ROWS_AT_ONCE))
            if len(strengths) < expected:
                break
    except (InputError, TypeError) as error:
        row = len(strengths)
        raise with_context(error, f"row {place_in(batch.shape or (), row)}", row) from None
    if not isinstance(spare_boards, repeat) and list(islice(spare_boards, 1)):
        raise InputError(f"there are more boards than the {plural(len(strengths), 'hand')}")
    return strengths


def _rank_seat(spec: Spec, missing: int | None, hand: Any, board: Any) -> int:
    """An empty seat must not be given the strength of the board."""
    first = hand[0] if type(hand) in (str, list, tuple) and hand else None
    starts_with_card = type(first) is int or (type(first) is str and first.isalnum())
    if starts_with_card or not is_blank(hand := rereadable(hand)):
        return spec.ranker.evaluate(hand, board)
    if missing is None:
        raise MissingValueError(NO_HAND)
    return missing


def _each_board(batch: Batch) -> Iterator[Any]:
    if isinstance(batch.boards, bytes):
        return repeat(list(batch.boards))
    return each_row(batch.boards)


def _no_more_boards() -> Iterator[Any]:
    yield from ()
    raise InputError("expected one board for all, or one for each hand; this hand has none")


def categories_of(table: StrengthTable, given: object, missing: object) -> object:
    """The index of each strength's category. `missing` is the index for a strength of 0."""
    stand_in = read_missing(missing, INT16)
    lowest = 1 if stand_in is None else 0
    strengths = unwrapped(given)
    numpy = numpy_of(strengths)
    are_integers = integer_view(strengths, "strengths") is not None

    if numpy and are_integers:
        if not strengths.size or lowest <= strengths.min() <= strengths.max() <= table.top:
            by_strength = numpy.frombuffer(table.indexes, numpy.uint8).astype(numpy.int16)
            by_strength[0] = stand_in or 0
            return by_strength.take(strengths.astype(numpy.intp, copy=False))
        strengths = strengths.ravel()

    def read(item: object) -> int:
        if stand_in is not None and read_integer(item, "a strength") == 0:
            return 0
        return read_strength(item, table.top)

    items = list(iterated(strengths, "an array or iterable of strengths"))
    if not (set(map(type, items)) == {int} and lowest <= min(items) <= max(items) <= table.top):
        items = [
            call_with_context(f"item {at}", read, item, line=at) for at, item in enumerate(items)
        ]
    found = array("h", [table.indexes[item] if item else stand_in or 0 for item in items])
    return numpy.array(found, numpy.int16) if numpy else found
