"""From an equity question to its result: checks the options, follows the plan, and adds up."""

from collections.abc import Callable
from math import sqrt
from typing import Any

from lookup._base.errors import InputError, digits, integer, wrong_type
from lookup._base.jobs import thread_count
from lookup._base.pots import POT
from lookup._base.ranges import Range
from lookup._engine import NATIVE
from lookup._engine.protocol import Request, Totals
from lookup.poker._equity.exact import Parts, exact_parts
from lookup.poker._equity.plan import Method, completions, make_plan
from lookup.poker._equity.request import read_request
from lookup.poker._equity.sampled import sampled_parts
from lookup.poker._equity.weights import added, is_ordinary, normalised, precise_totals
from lookup.poker._ranking.spec import Spec
from lookup.poker.results import Equity


def equity(
    spec: Spec,
    players: Any,
    board: Any,
    dead: Any,
    exact: bool | None,
    samples: int | None,
    seed: int | None,
    threads: int | None,
    progress: Callable[[float], object] | None,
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
    workers = thread_count(threads, NATIVE)

    reached = 0.0

    def add_up(parts: Parts) -> Totals:
        nonlocal reached
        totals = None
        for part, done in parts:
            totals = added(totals, part) if totals else part
            if progress and done > reached:
                progress(reached := done)
        assert totals  # every plan has a job
        return totals

    def count(part: Request) -> Totals:
        return add_up(exact_parts(spec, make_plan(spec, part, exact=True), workers))

    plan = make_plan(spec, request, False if samples else exact)
    if plan.method is Method.SAMPLE:
        scaled = request if is_ordinary(request) else normalised(request)[0]
        totals = add_up(sampled_parts(spec, scaled, samples, seed, workers))
    elif is_ordinary(request):
        totals = add_up(exact_parts(spec, plan, workers))
    else:
        totals = precise_totals(request, completions(request), count)
    return _result(request, totals, plan.method is not Method.SAMPLE)


def _result(request: Request, totals: Totals, exact: bool) -> Equity:
    deals = totals.deals
    # With weights, a difference that should be 0 can round to a hair on either side of it.
    shares, wins, ties = (
        [total if total > deals * 1e-14 else 0.0 for total in run]
        for run in (totals.shares, totals.wins, totals.ties)
    )
    means = tuple(min(1.0, share / POT / deals) for share in shares)
    errors = [
        0.0 if exact else _standard_error(mean, square / POT**2 / deals, deals)
        for mean, square in zip(means, totals.squares, strict=True)
    ]
    weighted = exact and any(
        isinstance(p, Range) and not p.lightest == p.heaviest == 1 for p in request.players
    )
    count = float if weighted else int
    return Equity(
        means, tuple(map(count, wins)), tuple(map(count, ties)), tuple(errors), count(deals), exact
    )


def _standard_error(mean: float, mean_square: float, samples: float) -> float:
    if samples < 2:
        return 0.5  # the most that a share between 0 and 1 can have
    return sqrt(max(0.0, mean_square - mean * mean) / (samples - 1))
