"""The strengths of many hands."""

from array import array
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice, repeat
from typing import Any, NamedTuple

from lookup._arrays import (
    place_in,
    rows_of,
    shape_of,
)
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
from lookup._errors import InputError, MissingValueError, with_context
from lookup._inputs import is_blank
from lookup._jobs import check_options, run_rows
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

JOB = 1 << 20 if NATIVE else 1 << 14  # The rows of one job, unlike `_jobs.JOB`, which is work.
FEW = 1 << 12  # rows, which need no jobs
SLOWER_CHOICES = 8  # how many times as long a row may take when one probe will not do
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
    pad: object,
    missing: object,
    out: object,
    threads: int | None,
) -> object:
    # On one row, each call of a helper is a twentieth of the time, so defaults skip theirs.
    if threads is not None:
        check_options(threads)
    stand_in = None if missing is None else read_missing(missing)
    batch = read_batch(spec, cards, board, pad)

    if batch.shape is not None and _suits_engine(batch):
        if out is None and batch.numpy:
            out = batch.numpy.empty(batch.shape, batch.numpy.intc)
            view = memoryview(out)
        else:
            out, view = _output(spec, batch, batch.shape, stand_in, out)
        _rank_arrays(spec, batch, stand_in, view, threads)
        return out

    strengths = _rank_each(spec, batch, stand_in)
    if out is None and not batch.numpy:
        return strengths
    result, view = _output(spec, batch, batch.shape or (len(strengths),), stand_in, out)
    fill(view, strengths)
    return result


def job_size(spec: Spec) -> int:
    return JOB if spec.choice == ONE_PROBE else JOB // SLOWER_CHOICES


def _suits_engine(batch: Batch) -> bool:
    """The engine takes arrays of ids. It leaves out pads only from short rows of native items."""
    if not batch.hand_size or type(batch.boards) not in (bytes, memoryview):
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
        result = new_output(shape, as_numpy=batch.numpy is not None)
        return result, memoryview(result)
    view = checked_output(out, shape, spec.high.top, missing)
    refuse_overlap(view, batch.arrays())
    return out, view


def _rank_arrays(
    spec: Spec, batch: Batch, missing: int | None, out: memoryview, threads: int | None
) -> None:
    hands = batch.hands
    pad = batch.pad
    assert isinstance(hands, memoryview)
    boards = _boards_as_rows(batch, len(hands))
    if pad is None:
        board_size = 0 if boards is None else shape_of(boards)[1]
        spec.check_size(batch.hand_size, board_size)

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
    boards = batch.boards
    if isinstance(boards, bytes):
        return memoryview(boards).cast("B", (1, len(boards))) if boards else None
    assert isinstance(boards, memoryview)
    check_counts(hands, len(boards))
    return boards


def _rank_each(spec: Spec, batch: Batch, missing: int | None) -> "array[int]":
    """One hand at a time, for whatever is not an array of ids."""
    hands = each_row(batch.hands)
    spare_boards = _each_board(batch)
    boards = spare_boards
    if not isinstance(spare_boards, repeat):
        boards = chain(spare_boards, _no_more_boards())
    if batch.pad is not None:
        hands = map(partial(unpadded, batch.pad), hands)
        boards = map(partial(unpadded, batch.pad), boards)

    has_board = not isinstance(batch.boards, bytes) or len(batch.boards) > 0
    may_read_ahead = batch.are_stored and batch.pad is None
    evaluate = spec.ranker.evaluate

    def rank(some_hands: Iterable[Any]) -> Iterator[int]:
        if not has_board and missing is None:
            return map(evaluate, some_hands)  # which itself refuses a hand of no cards
        if may_read_ahead:
            some_hands = list(some_hands)
            if _all_start_with_a_card(some_hands):
                return map(evaluate, some_hands, boards)
        return map(partial(_rank_seat, spec, missing), some_hands, boards)

    strengths = array("i")
    part: list[int] = []  # A list grows faster than an array, by 8 ns a row.
    try:
        # In parts, since a loop that stays in C does not hear Ctrl-C.
        while True:
            part.extend(rank(islice(hands, ROWS_AT_ONCE)))
            strengths.fromlist(part)
            if len(part) < ROWS_AT_ONCE:
                break
            part.clear()
    except (InputError, TypeError) as error:
        row = len(strengths) + len(part)
        raise with_context(error, f"row {place_in(batch.shape or (), row)}", row) from None
    if not isinstance(spare_boards, repeat) and list(islice(spare_boards, 1)):
        raise InputError(f"there are more boards than the {plural(len(strengths), 'hand')}")
    return strengths


def _all_start_with_a_card(hands: list[Any]) -> bool:
    """Whether it is plain that no seat is empty. Asking of each in turn costs 100 ns more a row."""
    if not hands or type(hands[0]) not in (str, list, tuple):
        return False
    try:
        firsts = [hand[0] for hand in hands]
        if isinstance(firsts[0], str):
            return all(firsts) and "".join(firsts).isalnum()
        bytes(firsts)  # This fails unless each is a small integer, as an id is.
    except (LookupError, TypeError, ValueError):
        return False
    return True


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
    """Raises its error only when it is read, which is once the real boards have run out."""
    yield from ()
    raise InputError("expected one board for all, or one for each hand; this hand has none")
