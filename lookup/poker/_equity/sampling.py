"""Estimates an equity from random deals, with a standard error.

Drawing a hand from each range can cost more than a board does, as when the ranges often clash. The
hands then stay for several deals, which make a *cluster*. Clusters are independent of each other,
though their deals are not, so the error comes from the spread of the clusters.
"""

from math import comb, isqrt, sqrt

from lookup._engine import engine
from lookup._engine.protocol import NO_LIMIT, Request, Totals
from lookup._errors import InputError
from lookup._jobs import Task, divide_up, job_seed
from lookup._pots import POT
from lookup.poker._equity.methods import Plan, known_hands
from lookup.poker._equity.sizes import showdown_cost
from lookup.poker._equity.weights import MILD_SPREAD, normalised, weight_spread
from lookup.poker._ranges import Range
from lookup.poker._spec import Spec

DEFAULT_SAMPLES = 1_000_000
MAX_DEFAULT_WORK = 500_000_000  # Where hands are slow to draw, the default shrinks to fit this.

ATTEMPT_COST = 10  # To draw a hand from each range, whether or not they clash.
CARD_COST = 2  # To draw one card.

# A trial finds how often the ranges clash. It stops at so many deals, or so many attempts.
TRIAL_DEALS = 100
TRIAL_ATTEMPTS = 1_500_000
MIN_TRIAL_DEALS = 5
TRIAL_JOB = -1  # The trial's seed is that of no real job.

MIN_CLUSTERS = 1000  # So many are needed for their spread to be known well.
MAX_CLUSTER_SIZE = 100
BOARD_VARIANCE = 9  # The board is taken to explain this many times as much as the hands alone.
WIDEST_SPREAD = 0.5  # A share between 0 and 1 can have no larger standard deviation.


class Sample:
    """A number of random deals of one question.

    Each job has a seed and a size of its own, so the result is the same whichever thread runs it.
    """

    def __init__(self, spec: Spec, request: Request, samples: int | None, seed: int | None) -> None:
        self._spec = spec
        self._request = request
        self._seed = seed

        known = known_hands(request)
        cards_to_draw = request.to_come
        for hand in known:
            cards_to_draw += request.hand_size - hand.bit_count()
        deal_cost = showdown_cost(spec, len(request.players)) + CARD_COST * cards_to_draw

        ranges = len(request.players) - len(known)
        hands_cost = ATTEMPT_COST * self._attempts_a_deal() if ranges > 1 else 0
        best_size = _best_cluster_size(hands_cost, deal_cost, cards_to_draw)

        self._deals = samples or _default_deals(hands_cost, deal_cost, best_size)
        self._cluster_size = max(1, min(best_size, self._deals // MIN_CLUSTERS))
        self._cluster_cost = hands_cost + self._cluster_size * deal_cost

    def plan(self) -> Plan:
        """A task for the full clusters, and another for a short one if any deals are left over."""
        full_clusters, left_over = divmod(self._deals, self._cluster_size)

        def draw_full_clusters(start: int, stop: int) -> Totals:
            totals, _ = self._draw(job=start, clusters=stop - start, size=self._cluster_size)
            return totals

        def draw_short_cluster(_start: int, _stop: int) -> Totals:
            totals, _ = self._draw(job=full_clusters, clusters=1, size=left_over)
            return totals

        tasks = [Task(draw_full_clusters, full_clusters, self._cluster_cost)]
        if left_over:
            tasks.append(Task(draw_short_cluster, 1, self._cluster_cost))
        return tasks

    def errors(self, totals: Totals) -> tuple[float, ...]:
        """The standard error of each player's share.

        A short cluster is treated as a full one. Among so many, it only widens the errors a little.
        """
        clusters = divide_up(self._deals, self._cluster_size)
        if clusters < 2:
            return (WIDEST_SPREAD,) * len(totals.shares)

        # An outcome that n clusters never showed may still come in 3 of n: the rule of three. So
        # the error is at least that, however small the spread, unless no share could err so much.
        least_error = min(3 / clusters, WIDEST_SPREAD / sqrt(clusters))
        errors = []
        for taken, squares in zip(totals.shares, totals.squares, strict=True):
            variance_of_sum = max(0.0, squares * clusters - taken * taken) / (clusters - 1)
            error = sqrt(variance_of_sum) / self._deals / POT
            errors.append(max(error, least_error))
        return tuple(errors)

    def _draw(
        self, job: int, clusters: int, size: int, most_attempts: int = NO_LIMIT
    ) -> tuple[Totals, int]:
        """The totals of some clusters, and the attempts that it took to draw their hands."""
        seed = job_seed(self._seed, job)
        sums, attempts = engine.sample_deals(
            self._spec.ranker, self._request, seed, clusters, size, most_attempts
        )
        return Totals(*sums), attempts

    def _attempts_a_deal(self) -> int:
        """How many attempts it takes to draw the ranges' hands with no clash."""
        trial, attempts = self._draw(TRIAL_JOB, TRIAL_DEALS, size=1, most_attempts=TRIAL_ATTEMPTS)
        deals = int(trial.deals)
        if deals < MIN_TRIAL_DEALS:
            cause = f"{deals} of {attempts} random deals had no repeated card"
            advice = "widen them, or ask for an exact result"
            raise InputError(f"the ranges overlap too much to sample: {cause}; {advice}")
        return divide_up(attempts, deals)


def _best_cluster_size(hands_cost: int, deal_cost: int, cards_to_draw: int) -> int:
    """The size that gives the least error for some work, as in any sampling by two stages."""
    if 2 * hands_cost < deal_cost or cards_to_draw < 2:
        return 1
    return min(isqrt(BOARD_VARIANCE * hands_cost // deal_cost), MAX_CLUSTER_SIZE)


def _default_deals(hands_cost: int, deal_cost: int, cluster_size: int) -> int:
    if hands_cost <= deal_cost:
        return DEFAULT_SAMPLES
    cluster_cost = hands_cost + cluster_size * deal_cost
    affordable = MAX_DEFAULT_WORK * cluster_size // cluster_cost
    return min(affordable, DEFAULT_SAMPLES)


def for_sampling(request: Request) -> Request:
    """The same question, in the form that is best to sample."""
    every_hand = comb(request.deck.bit_count(), request.hand_size)
    players = list(request.players)
    for index, player in enumerate(players):
        if not isinstance(player, Range):
            continue
        # Every hand at one weight is the same as no known cards, which are dealt with no clash.
        if len(player.hands) == every_hand and player.lightest == player.heaviest:
            players[index] = 0
    request = request._replace(players=tuple(players))

    if weight_spread(request) > MILD_SPREAD:
        request, _ = normalised(request)
    return request
