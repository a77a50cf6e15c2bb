"""`equity_many`: the share of the pot that each row's hand has against random hands.

Rows with the same numbers of cards make a *group*. They differ only in which cards they hold, so
the first row's request and method serve for all. A row's *masks* are its hand and its board.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from lookup._arguments import read_count
from lookup._arrays import import_numpy, integer_view, unwrapped
from lookup._cards import ids_of
from lookup._engine import engine
from lookup._engine.protocol import Request
from lookup._errors import call_with_context
from lookup._inputs import iterated
from lookup._jobs import JOB, job_seed, run_jobs, thread_count, work_of
from lookup._pots import MAX_PLAYERS
from lookup.poker._batches import read_rows
from lookup.poker._equity.answers import answer
from lookup.poker._equity.methods import NO_SHORTCUTS, Shortcuts
from lookup.poker._equity.options import Options
from lookup.poker._equity.planning import candidates_for
from lookup.poker._equity.requests import read_request
from lookup.poker._equity.sampling import Sample
from lookup.poker._equity.sizes import sizes_of
from lookup.poker._notation import UNKNOWN, split_unknown
from lookup.poker._spec import Spec

if TYPE_CHECKING:
    from numpy import uint64
    from numpy.typing import NDArray

    from lookup._hints import Floats

    Masks = NDArray[uint64]

SAMPLES_A_ROW = 10_000
# Each "??" in a row adds this to the number of its group. It is above any number that `read_rows`
# gives, so rows with different numbers of unknown cards never share a group.
UNKNOWN_STEP = 10_000
ROW_COST = 2_000  # The work of starting on a row.
SMALL_JOB = JOB // 8  # With this, a few hundred rows keep several threads busy.


def equity_many(
    spec: Spec, hands: object, board: object, opponents: object, options: Options
) -> Floats:
    numpy = import_numpy("equity_many")
    opponent_count = read_count(opponents, "opponents", 1, MAX_PLAYERS - 1)
    known_hands, unknown_by_row = _split_unknown_rows(hands)
    # Each row has the number of its group, unless a single number stands for all the rows.
    masks, groups = read_rows(numpy, spec, known_hands, board)
    if unknown_by_row:
        groups = numpy.broadcast_to(groups, len(masks)).tolist()
        for row, unknown in unknown_by_row.items():
            groups[row] += UNKNOWN_STEP * unknown

    shares: Floats = numpy.empty(len(masks))
    rows_done = 0
    for group in dict.fromkeys(groups):
        is_in_group = numpy.broadcast_to(numpy.equal(groups, group), len(masks))
        rows = numpy.flatnonzero(is_in_group)
        first_row = int(rows[0])
        unknown = unknown_by_row.get(first_row, 0)
        request = _request_of_row(spec, masks, first_row, unknown, opponent_count)
        group_options = options._replace(seed=job_seed(options.seed, group))

        group_shares = array("d")
        for some_shares in _shares_of_group(spec, request, masks[rows], group_options):
            group_shares.extend(some_shares)
            rows_done += len(some_shares)
            if options.progress:
                options.progress(rows_done / len(masks))
        shares[rows] = group_shares
    return shares


def _split_unknown_rows(hands: object) -> tuple[object, dict[int, int]]:
    """The known cards of each row; and the number of unknown ones, for each row that has any."""
    hands = unwrapped(hands)
    if integer_view(hands, "card ids") is not None:
        return hands, {}

    known_rows = []
    unknown_by_row = {}
    for row, cards in enumerate(iterated(hands, "an array or iterable of hands")):
        known, unknown = call_with_context(f"row {row}", split_unknown, cards, line=row)
        known_rows.append(known)
        if unknown:
            unknown_by_row[row] = unknown
    return known_rows, unknown_by_row


def _request_of_row(spec: Spec, masks: Masks, row: int, unknown: int, opponents: int) -> Request:
    hand, board = masks[row].tolist()
    cards = [*ids_of(hand), *[UNKNOWN] * unknown]
    players = [cards, *["random"] * opponents]
    return call_with_context(f"row {row}", read_request, spec, players, ids_of(board), (), line=row)


def _shares_of_group(
    spec: Spec, request: Request, masks: Masks, options: Options
) -> Iterator[Sequence[float]]:
    """The shares of a group's rows, a few at a time."""
    candidates = candidates_for(spec, sizes_of(request))
    method = candidates.methods[0]
    is_heads_up = len(request.players) == 2
    is_exact = is_heads_up and not options.samples and method.work <= candidates.work_limit

    if is_exact:
        samples = 0
        row_work = method.work
        shortcuts = method.shortcuts
    else:
        samples = options.samples or SAMPLES_A_ROW
        row_work = work_of(Sample(spec, request, samples, options.seed).plan())
        shortcuts = NO_SHORTCUTS
    options = options._replace(exact=is_exact, samples=samples, progress=None)

    # The engine's loop over rows can neither sweep nor read a table, nor cut a row into jobs.
    if shortcuts is None or row_work > JOB:
        return _row_by_row(spec, request, masks, options)
    rows_a_job = max(1, SMALL_JOB // (row_work + ROW_COST))
    return _in_the_engine(spec, request, masks, options, shortcuts, rows_a_job)


def _row_by_row(
    spec: Spec, request: Request, masks: Masks, options: Options
) -> Iterator[Sequence[float]]:
    @cache  # Exact rows all have one seed, so a row that repeats is worked out once.
    def share_of(hand: int, board: int, seed: int) -> float:
        question = request._replace(
            players=(hand, *request.players[1:]),
            board=board,
            deck=spec.deck.mask & ~(hand | board),
        )
        return answer(spec, question, options._replace(seed=seed)).shares[0]

    hands, boards = masks.T.tolist()
    for row, (hand, board) in enumerate(zip(hands, boards, strict=True)):
        yield [share_of(hand, board, _seed_from(row, options))]


def _in_the_engine(
    spec: Spec,
    request: Request,
    masks: Masks,
    options: Options,
    shortcuts: Shortcuts,
    rows_a_job: int,
) -> Iterator[Sequence[float]]:
    samples = options.samples or 0

    def shares_from(start: int) -> Sequence[float]:
        rows = masks[start : start + rows_a_job]
        seed = _seed_from(start, options)
        shares = array("d", [0]) * len(rows)
        engine.share_rows(spec.ranker, request, rows.data, shortcuts, samples, seed, shares)
        return shares

    starts = range(0, len(masks), rows_a_job)
    return run_jobs(shares_from, starts, thread_count(options.threads))


def _seed_from(row: int, options: Options) -> int:
    """The seed of the work that starts at this row. Exact work needs none."""
    return 0 if options.exact else job_seed(options.seed, row)
