"""Sampled equity. Each job has a seed and a size of its own, whichever thread runs it.

Where finding the ranges' hands costs more than a board does, as when they clash often, the hands
stay for a cluster of several boards. The error comes from the spread of those clusters.
"""

from math import isqrt, sqrt

from lookup._engine import engine
from lookup._engine.protocol import NO_LIMIT, Request, Totals
from lookup._errors import InputError
from lookup._jobs import job_seed
from lookup._pots import POT
from lookup.poker._equity.methods import Task, showdown_cost
from lookup.poker._spec import Spec

DEFAULT_SAMPLES = 1_000_000
MAX_DEFAULT_WORK = 500_000_000  # the default number of samples shrinks to fit
# A trial run finds how many attempts clash.
TRIAL_SAMPLES = 100
TRIAL_ATTEMPTS = 1_500_000
MIN_TRIAL_SAMPLES = 5
ATTEMPT_COST = 10
CARD_COST = 2
MIN_CLUSTERS = 1000  # for their spread to be known well
MAX_CLUSTER = 100
BOARD_VARIANCE = 9  # the board is taken to explain this many times as much as the hands alone


class Sample:
    def __init__(self, spec: Spec, request: Request, samples: int | None, seed: int | None) -> None:
        self._spec, self._request, self._seed = spec, request, seed
        known = [player for player in request.players if isinstance(player, int)]
        drawn = sum(request.hand_size - hand.bit_count() for hand in known) + request.to_come
        deal_cost = showdown_cost(spec, len(request.players)) + CARD_COST * drawn
        hands_cost = ATTEMPT_COST * self._attempts() if len(request.players) - len(known) > 1 else 0
        boards = min(isqrt(BOARD_VARIANCE * hands_cost // deal_cost), MAX_CLUSTER)
        boards = 1 if 2 * hands_cost < deal_cost or drawn < 2 else boards
        affordable = MAX_DEFAULT_WORK * boards // (hands_cost + boards * deal_cost)
        is_slow = hands_cost > deal_cost and affordable < DEFAULT_SAMPLES
        self._total = samples or (affordable if is_slow else DEFAULT_SAMPLES)
        self._boards = max(1, min(boards, self._total // MIN_CLUSTERS))
        self._cost = hands_cost + self._boards * deal_cost
        self._rest: Totals | None = None  # of the one short cluster

    def _draw(self, job: int, clusters: int, size: int, most: int = NO_LIMIT) -> tuple[Totals, int]:
        seed = job_seed(self._seed, job)
        found = engine.sample_deals(self._spec.ranker, self._request, seed, clusters, size, most)
        return Totals(*found[0]), found[1]

    def _attempts(self) -> int:
        """For one choice of hands with no clash."""
        trial, attempts = self._draw(-1, TRIAL_SAMPLES, 1, TRIAL_ATTEMPTS)
        if trial.deals < MIN_TRIAL_SAMPLES:
            raise InputError(
                f"the ranges overlap too much to sample: {int(trial.deals)} of {attempts} random "
                "deals had no repeated card; widen them, or ask for an exact result"
            )
        return -(-attempts // int(trial.deals))

    def tasks(self) -> list[Task]:
        clusters, rest = divmod(self._total, self._boards)

        def run(start: int, stop: int) -> Totals:
            return self._draw(start, stop - start, self._boards)[0]

        def run_rest(start: int, stop: int) -> Totals:
            self._rest, _ = self._draw(clusters, 1, rest)
            return self._rest

        return [Task(run, clusters, self._cost), *[Task(run_rest, 1, self._cost)] * bool(rest)]

    def errors(self, totals: Totals) -> tuple[float, ...]:
        size, (whole, rest) = self._boards, divmod(self._total, self._boards)
        clusters = whole + bool(rest)
        if clusters < 2:
            return (0.5,) * len(totals.shares)  # the most that a share between 0 and 1 can have
        # An outcome that n clusters never showed may still come in 3 of n (the rule of three), so
        # no spread, however small, shows more than that. No share's error is above the second.
        errors, least = [], min(3 / clusters, 0.5 / sqrt(clusters))
        for who, (taken, squares) in enumerate(zip(totals.shares, totals.squares, strict=True)):
            mean, in_rest = taken / self._total, self._rest.shares[who] if self._rest else 0
            # The sum over clusters of (takings - size * mean) squared, multiplied out.
            spread = squares - 2 * mean * (size * (taken - in_rest) + rest * in_rest)
            spread += mean * mean * (whole * size * size + rest * rest)
            error = sqrt(max(0.0, spread) * clusters / (clusters - 1)) / self._total / POT
            errors.append(max(error, least))
        return tuple(errors)
