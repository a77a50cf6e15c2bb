"""Sampled equity. Each job has a seed and a size of its own, whichever thread runs it."""

import hashlib
import secrets

from lookup._base.errors import InputError
from lookup._base.jobs import run_jobs
from lookup._base.ranges import Range
from lookup._engine.protocol import Request, Totals
from lookup.poker._equity import plan
from lookup.poker._equity.exact import Parts
from lookup.poker._ranking.spec import Spec

DEFAULT_SAMPLES = 1_000_000
# Overlapping ranges make many attempts clash. A trial run finds how many, so that jobs stay
# short, and so that the default number of samples shrinks to fit MAX_DEFAULT_ATTEMPTS.
TRIAL_SAMPLES = 100
TRIAL_ATTEMPTS = 1_500_000
MIN_TRIAL_SAMPLES = 5
MAX_DEFAULT_ATTEMPTS = 50_000_000
ATTEMPT_COST = 10
NO_LIMIT = 1 << 62


def sampled_parts(
    spec: Spec, request: Request, samples: int | None, seed: int | None, threads: int
) -> Parts:
    root = secrets.randbits(128) if seed is None else seed

    def sample(job: int, count: int, attempts: int) -> tuple[Totals, int]:
        digest = hashlib.sha256(f"{root:x} {job}".encode()).digest()
        return spec.ranker.sample_deals(request, int.from_bytes(digest[:8]), count, attempts)

    trial, attempts = sample(-1, TRIAL_SAMPLES, TRIAL_ATTEMPTS)
    found = trial.deals
    if found < MIN_TRIAL_SAMPLES:
        raise InputError(
            f"the ranges overlap too much to sample: {int(found)} of {attempts} random deals "
            "had no repeated card; widen them, or ask for an exact result"
        )
    attempts_each = -(-attempts // int(found))
    total = samples or min(DEFAULT_SAMPLES, MAX_DEFAULT_ATTEMPTS // attempts_each)
    known = [player for player in request.players if not isinstance(player, Range)]
    cards_drawn = request.to_come + sum(request.hand_size - hand.bit_count() for hand in known)
    cost = (
        plan.showdown_cost(spec, len(request.players)) + cards_drawn + ATTEMPT_COST * attempts_each
    )
    size = max(1, plan.JOB // cost)

    def run(start: int) -> tuple[Totals, float]:
        count = min(size, total - start)
        return sample(start, count, NO_LIMIT)[0], (start + count) / total

    return run_jobs(run, range(0, total, size), threads)
