"""Equity: chooses between counting and sampling, and turns the totals into a result."""

from collections.abc import Callable
from math import sqrt

from lookup._engine.constants import POT
from lookup._errors import InputError, digits, integer, wrong_type
from lookup.poker._exact import Totals, exact_parts, is_heads_up_holdem
from lookup.poker._jobs import thread_count
from lookup.poker._results import Equity
from lookup.poker._seating import Spot
from lookup.poker._work import enumeration_work

MOST_EXACT_WORK = 300_000_000


def equity(
    spot: Spot,
    exact: bool | None,
    samples: int | None,
    seed: int | None,
    threads: int | None,
    progress: Callable[[float], None] | None = None,
) -> Equity:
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
    threads = thread_count(threads)
    if exact is None:
        exact = samples is None and (
            is_heads_up_holdem(spot)
            or enumeration_work(spot.variant, spot.seats) <= MOST_EXACT_WORK
        )

    if exact:
        parts = exact_parts(spot, threads)
    else:
        from lookup.poker._sampling import sampled_parts

        parts = sampled_parts(spot, samples, seed, threads)
    totals, done = [0.0] * (4 * len(spot.seats) - 3), 0.0
    for part, share in parts:
        totals = [total + new for total, new in zip(totals, part, strict=True)]
        done += share
        if progress:
            progress(done)
    return _result(spot, totals, bool(exact))


def _result(spot: Spot, totals: Totals, exact: bool) -> Equity:
    players = len(spot.seats) - 1
    # With weights, a difference that should be 0 can round to a hair on either side of it.
    deals, *rest = (total if total > totals[0] * 1e-14 else 0.0 for total in totals)
    shares, squares, wins, ties = (rest[run * players :][:players] for run in range(4))
    means = tuple(min(1.0, share / POT / deals) for share in shares)
    errors = [
        0.0 if exact else _standard_error(mean, square / POT**2 / deals, deals)
        for mean, square in zip(means, squares, strict=True)
    ]
    weighted = exact and any(min(seat.weights) < 1 for seat in spot.seats)
    count = float if weighted else int
    return Equity(
        means, tuple(map(count, wins)), tuple(map(count, ties)), tuple(errors), count(deals), exact
    )


def _standard_error(mean: float, mean_square: float, samples: float) -> float:
    if samples < 2:
        return 0.5  # the most that a share between 0 and 1 can have
    return sqrt(max(0.0, mean_square - mean * mean) / (samples - 1))
