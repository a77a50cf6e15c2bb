"""Sampled equity. Each job has a seed and a size of its own, whichever thread runs it."""

import hashlib
import secrets
from array import array
from itertools import accumulate

from lookup._errors import InputError
from lookup.poker._exact import Parts, Totals
from lookup.poker._jobs import run_jobs
from lookup.poker._seating import Spot
from lookup.poker._work import JOB, showdown_cost

DEFAULT_SAMPLES = 1_000_000
# Overlapping ranges make many attempts clash. A trial run finds how many, so that jobs stay
# short, and so that the default number of samples shrinks to fit MOST_DEFAULT_ATTEMPTS.
TRIAL_SAMPLES = 100
TRIAL_ATTEMPTS = 1_500_000
FEWEST_TRIAL_SAMPLES = 5
MOST_DEFAULT_ATTEMPTS = 50_000_000
ATTEMPT_COST = 10
NO_LIMIT = 1 << 62


def sampled_parts(spot: Spot, samples: int | None, seed: int | None, threads: int) -> Parts:
    seats = tuple(
        seat._replace(weights=array("d", accumulate(seat.weights))) for seat in spot.seats
    )
    root = secrets.randbits(128) if seed is None else seed

    def sample(job: int, count: int, attempts: int) -> tuple[Totals, int]:
        digest = hashlib.sha256(f"{root:x} {job}".encode()).digest()
        return spot.variant.ranker.sample_deals(seats, int.from_bytes(digest[:8]), count, attempts)

    (found, *_), attempts = sample(-1, TRIAL_SAMPLES, TRIAL_ATTEMPTS)
    if found < FEWEST_TRIAL_SAMPLES:
        raise InputError(
            f"the ranges overlap too much to sample: {int(found)} of {attempts} random deals "
            "had no repeated card; widen them, or ask for an exact result"
        )
    attempts_each = -(-attempts // int(found))
    total = samples or min(DEFAULT_SAMPLES, MOST_DEFAULT_ATTEMPTS // attempts_each)
    cards_drawn = sum(seat.missing for seat in seats)
    cost = showdown_cost(spot.variant, len(seats) - 1) + cards_drawn + ATTEMPT_COST * attempts_each
    size = max(1, JOB // cost)

    def run(start: int) -> tuple[Totals, float]:
        count = min(size, total - start)
        return sample(start, count, NO_LIMIT)[0], count / total

    return run_jobs(run, range(0, total, size), threads)
