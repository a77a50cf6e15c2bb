"""The one place that chooses an equity method, and cuts its work into short jobs.

Counts decide, never a clock. A unit of work is about one hand ranked by one probe.
"""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import combinations
from math import comb, prod
from typing import NamedTuple

from lookup._base.cards import ONE_PROBE, bits_of
from lookup._base.ranges import Range, make_range
from lookup._base.suits import IDENTITY, symmetries
from lookup._engine.protocol import Request
from lookup.poker._ranking.spec import Spec

MAX_EXACT_WORK = 300_000_000
JOB = 2_000_000
BOARD_CLASSES = {3: 3_000, 4: 16_000, 5: 60_000}  # at most, by the number of cards to come
CHOICE_COST = 20
CLASSED_OMAHA_COST = 3
SWEEP_COST = 40  # for each board, besides one for each hand
PREFLOP_GAME = "holdem"


class Method(Enum):
    TABLE = auto()  # a sum over the preflop table
    SWEEP = auto()  # two ranges, board by board
    CLASSES = auto()  # every choice of hands, with boards by class
    DEALS = auto()  # every deal
    SAMPLE = auto()


class Plan(NamedTuple):
    method: Method
    request: Request  # as the method needs it
    steps: int = 1  # the deals or boards that the engine numbers
    cost: int = 1  # of each
    symmetries: bytes = IDENTITY

    @property
    def work(self) -> int:
        return self.steps * self.cost

    def jobs(self) -> Iterator[tuple[int, int]]:
        size = max(1, JOB // self.cost)
        return ((start, min(start + size, self.steps)) for start in range(0, self.steps, size))


def make_plan(spec: Spec, request: Request, exact: bool | None) -> Plan:
    if exact is not None and not exact:
        return Plan(Method.SAMPLE, request)
    plan = _enumeration(spec, request)
    if spec.sweeps_ranges and len(request.players) == 2:
        return min(plan, _heads_up(spec, request), key=lambda plan: plan.work)
    return plan if exact or plan.work <= MAX_EXACT_WORK else Plan(Method.SAMPLE, request)


def showdown_cost(spec: Spec, players: int) -> int:
    return players * (1 if spec.choice == ONE_PROBE else CHOICE_COST) * (2 if spec.low else 1)


def completions(request: Request) -> int:
    """The number of deals for one choice of the ranges' hands."""
    known = [player for player in request.players if not isinstance(player, Range)]
    ways, left = (
        1,
        request.deck.bit_count() - request.hand_size * (len(request.players) - len(known)),
    )
    for missing in (*(request.hand_size - hand.bit_count() for hand in known), request.to_come):
        ways *= comb(left, missing)
        left -= missing
    return ways


def _enumeration(spec: Spec, request: Request) -> Plan:
    ranges = [player for player in request.players if isinstance(player, Range)]
    known = sum(player.bit_count() for player in request.players if not isinstance(player, Range))
    left = request.deck.bit_count() + known - request.hand_size * len(request.players)
    boards, cost = comb(left, request.to_come), showdown_cost(spec, len(request.players))
    holdings = prod(len(each.hands) for each in ranges) * completions(request) // boards
    if spec.classes_boards and request.to_come in BOARD_CLASSES:
        cost = cost if spec.choice == ONE_PROBE else cost // CHOICE_COST * CLASSED_OMAHA_COST
        classes = min(boards, BOARD_CLASSES[request.to_come])
        return Plan(Method.CLASSES, request, holdings, classes * cost)
    return Plan(Method.DEALS, request, holdings * boards, cost)


def _heads_up(spec: Spec, request: Request) -> Plan:
    ranges = tuple(_as_range(request, player) for player in request.players)
    known = sum(player for player in request.players if not isinstance(player, Range))
    ranged = request._replace(players=ranges)
    if spec.name == PREFLOP_GAME and request.deck | known == spec.deck.mask:
        return Plan(Method.TABLE, ranged)
    found = [IDENTITY]
    if request.to_come >= 2:  # fewer boards would not repay the search
        found = symmetries((request.board, request.deck), map(Range.by_hand, ranges))
    cost = (sum(len(each.hands) for each in ranges) + SWEEP_COST) // len(found)
    boards = comb(request.deck.bit_count(), request.to_come)
    return Plan(Method.SWEEP, ranged, boards, cost, b"".join(found))


def _as_range(request: Request, player: int | Range) -> Range:
    """An unfinished hand is the range of its completions."""
    if isinstance(player, Range):
        return player
    completions = combinations(bits_of(request.deck), request.hand_size - player.bit_count())
    return make_range({player | sum(cards): 1.0 for cards in completions})
