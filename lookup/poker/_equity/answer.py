"""From an equity question to its result: checks the options, follows the plan, and adds up."""

from collections.abc import Callable
from typing import Any

from lookup._cards.pots import POT
from lookup._cards.ranges import Range
from lookup._engine import NATIVE
from lookup._engine.protocol import Request, Totals
from lookup._errors import InputError, digits, integer, wrong_type
from lookup._support.jobs import thread_count
from lookup._support.lazy import unfinished
from lookup.poker._equity import plan
from lookup.poker._equity.exact import Parts, count, exact_parts
from lookup.poker._equity.request import read_request
from lookup.poker._equity.sampled import Sample
from lookup.poker._equity.weights import added, is_ordinary, normalised, precise_totals
from lookup.poker._spec import Spec
from lookup.poker.results import Equity

Progress = Callable[[float], object] | None
# With weights, a difference that should be 0 can round to a hair on either side of it.
HAIR = 1e-14


def equity(
    spec: Spec,
    players: Any,
    board: Any,
    dead: Any,
    exact: bool | None,
    samples: int | None,
    seed: int | None,
    threads: int | None,
    progress: Progress,
) -> Equity:
    request = read_request(spec, players, board, dead)
    if exact not in (None, False, True):
        raise wrong_type("True, False or None for exact", exact)
    if seed is not None:
        seed = integer(seed, "an integer seed")
    if samples is not None:
        samples = integer(samples, "a number of samples")
        if samples < 1:
            raise InputError(f"expected at least 1 sample, not {digits(samples)}")
        if exact:
            raise InputError("expected either an exact result or a number of samples, not both")
    if progress is not None and not callable(progress):
        raise wrong_type("a function for progress", progress)
    if threads is not None and not (type(threads) is int and threads > 0):
        thread_count(threads, NATIVE)

    plans = plan.make_plans(spec, request, False if samples else exact)
    ordinary = is_ordinary(request)
    if not plans:
        sample = Sample(spec, request if ordinary else normalised(request)[0], samples, seed)
        totals = _Adder(progress).add_up(sample.parts(thread_count(threads, NATIVE)))
        return _whole((request, totals, sample.errors(totals)))
    first = plans[0]
    if ordinary and len(plans) == 1 and first.steps * first.cost <= plan.JOB and not progress:
        totals = count(spec, request, first, 0, first.steps)
    else:
        totals = _count_in_jobs(spec, request, plans, thread_count(threads, NATIVE), progress)
    fields = {"shares": _means(totals), "exact": True, "_pending": (_whole, (request, totals, ()))}
    return unfinished(Equity, fields)


class _Adder:
    def __init__(self, progress: Progress) -> None:
        self._progress, self._reached = progress, 0.0

    def add_up(self, parts: Parts) -> Totals:
        totals = None
        for part, done in parts:
            totals = added(totals, part) if totals else part
            if self._progress and done > self._reached:
                self._reached = done
                self._progress(done)
        assert totals  # every plan has a job
        return totals


def _count_in_jobs(
    spec: Spec, request: Request, plans: tuple[plan.Plan, ...], threads: int, progress: Progress
) -> Totals:
    add_up = _Adder(progress).add_up
    if is_ordinary(request):
        return add_up(exact_parts(spec, request, plans, threads))
    return precise_totals(
        request,
        plan.completions(request),
        lambda part: add_up(exact_parts(spec, part, plan.make_plans(spec, part, True), threads)),
    )


def _means(totals: Totals) -> tuple[float, ...]:
    deals = totals.deals
    least, most = deals * HAIR, deals * POT
    return tuple(
        [0.0 if x <= least else 1.0 if x >= most else x / POT / deals for x in totals.shares]
    )


def _whole(outcome: tuple[Request, Totals, tuple[float, ...]]) -> Equity:
    """Without errors, it is exact."""
    request, totals, errors = outcome
    ranges = (player for player in request.players if isinstance(player, Range))
    weighted = not errors and any(not each.lightest == each.heaviest == 1 for each in ranges)
    kind = float if weighted else int
    wins, ties = (
        tuple(kind(total if total > totals.deals * HAIR else 0) for total in run)
        for run in (totals.wins, totals.ties)
    )
    zeros = (0.0,) * len(wins)
    return Equity(_means(totals), wins, ties, errors or zeros, kind(totals.deals), not errors)
