"""The one place that chooses an equity method, and cuts its work into short jobs.

Counts decide, never a clock. A unit of work is about a nanosecond of the native engine.
"""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import combinations
from math import comb, prod
from typing import NamedTuple

from lookup._cards import ONE_PROBE, TWO_AND_THREE, bits_of
from lookup._cards.ranges import Range, make_range
from lookup._cards.suits import IDENTITY, symmetries
from lookup._engine.protocol import NOBODY, Request
from lookup.poker._spec import Spec

JOB = 8_000_000
# Beyond the questions that are always exact, the most work that is preferred to a sample.
MAX_WORK = 250_000_000
# Release 1.0 was exact up to 300 million hands, a slower choice of cards counting as 20.
MAX_HANDS = 300_000_000
FEW_TO_COME = 2  # known hands are then counted in one call of the engine, with no plan

HAND_COST = 5
CHOICE_COST = 60
CLASSED_OMAHA_COST = 25
BOARD_CLASSES = (1, 25, 300, 2_500, 12_000, 45_000)  # about, by the number of cards to come
AGAINST_RANDOM_COST = (500, 8_000, 120_000, 1_500_000, 8_000_000, 30_000_000)
SWEEP_COST = {2: (600, 4), 3: (1_500, 110)}  # for each board, and for each hand on it
SKIP_COST = 12  # for a board that another stands for
VECTOR_COST = 13_000  # for a board, with a result for each hand
MATCHUP_COST = 6
WORTH_A_SEARCH = 2_000_000  # for suit symmetry
PREFLOP_GAME = "holdem"


class Method(Enum):
    TABLE = auto()  # a sum over the preflop table
    SWEEP = auto()  # two or three ranges, board by board
    CLASSES = auto()  # every choice of hands, with boards by class
    DEALS = auto()  # every deal


class Plan(NamedTuple):
    method: Method
    steps: int  # the deals or boards that the engine numbers
    cost: int  # of each
    random: int = NOBODY  # a player whose hands are counted by class
    request: Request | None = None  # if the method needs another than the one asked
    symmetries: bytes = IDENTITY
    sign: int = 1  # -1 takes its totals away

    def jobs(self) -> Iterator[tuple[int, int]]:
        size = max(1, JOB // self.cost)
        return ((start, min(start + size, self.steps)) for start in range(0, self.steps, size))


class Shape(NamedTuple):
    """All that the work of a question depends on, but for symmetry."""

    players: tuple[int, ...]  # the size of a range; or the number of unknown cards, negated
    hand_size: int
    to_come: int
    deck: int


def make_plans(spec: Spec, request: Request, exact: bool | None) -> tuple[Plan, ...]:
    """Plans whose totals add up to the exact answer; none, if it is to be sampled."""
    if exact is not None and not exact:
        return ()
    players, size, _, to_come, deck = request
    sizes = [p.bit_count() - size if isinstance(p, int) else len(p.hands) for p in players]
    plans, may_sweep, affordable = _by_shape(spec, tuple(sizes), size, to_come, deck.bit_count())
    if may_sweep or (exact and not affordable and spec.is_like_holdem and len(players) == 3):
        plans = min(plans, sweep_plans(spec, request), key=work_of)
    return plans if exact or affordable or work_of(plans) <= MAX_WORK else ()


def work_of(plans: tuple[Plan, ...]) -> int:
    return sum(plan.steps * plan.cost for plan in plans)


def showdown_cost(spec: Spec, players: int) -> int:
    return players * (HAND_COST if spec.choice == ONE_PROBE else CHOICE_COST) * (1 + bool(spec.low))


def completions(request: Request) -> int:
    """The number of deals for one choice of the ranges' hands."""
    size = request.hand_size
    sizes = tuple(p.bit_count() - size if isinstance(p, int) else 1 for p in request.players)
    return prod(_ways(Shape(sizes, size, request.to_come, request.deck.bit_count())))


def _ways(shape: Shape) -> list[int]:
    """For each player, and then the board."""
    ways, left = [], shape.deck - shape.hand_size * sum(size > 0 for size in shape.players)
    for size in (*shape.players, -shape.to_come):
        ways.append(size if size > 0 else comb(left, -size))
        left += min(size, 0)
    return ways


@lru_cache(1024)
def _by_shape(
    spec: Spec, players: tuple[int, ...], hand_size: int, to_come: int, deck: int
) -> tuple[tuple[Plan, ...], bool, bool]:
    """The best enumeration, whether a sweep might beat it, and whether the result must be exact."""
    shape = Shape(players, hand_size, to_come, deck)
    *ways, boards = _ways(shape)
    holdings, cost = prod(ways), showdown_cost(spec, len(players))
    plans = [Plan(Method.DEALS, holdings * boards, cost + HAND_COST)]
    if spec.has_board_classes and to_come:
        each = len(players) * (1 + bool(spec.low)) * CLASSED_OMAHA_COST
        each = each if spec.choice == TWO_AND_THREE else cost
        classes = min(2 * boards, BOARD_CLASSES[to_come])
        plans.append(Plan(Method.CLASSES, holdings, (classes + 10) * each))
    if spec.is_like_holdem and -2 in players:
        random = players.index(-2)
        others = _ways(shape._replace(players=(*players[:random], *players[random + 1 :])))
        plans.append(Plan(Method.CLASSES, prod(others[:-1]), AGAINST_RANDOM_COST[to_come], random))
    best = (min(plans, key=lambda plan: plan.steps * plan.cost),)

    can_sweep = spec.is_like_holdem and len(players) in SWEEP_COST
    always = can_sweep and (len(players) == 2 or to_come <= FEW_TO_COME)
    affordable = always or _hands_to_rank(spec, shape, holdings, boards) <= MAX_HANDS
    if not can_sweep:
        return best, False, affordable
    hands = sum(size if size > 0 else comb(deck, -size) for size in players)
    board_cost, hand_cost = SWEEP_COST[len(players)]
    least = (
        30_000
        + comb(deck, to_come) * (board_cost + hand_cost * hands) // (1, 1, 2, 6, 24, 24)[to_come]
    )
    has_table = spec.name == PREFLOP_GAME and len(players) == 2 and to_come == spec.full_board
    may_win = least < (work_of(best) if affordable else min(work_of(best), MAX_WORK))
    return best, has_table or may_win, affordable


def _hands_to_rank(spec: Spec, shape: Shape, holdings: int, boards: int) -> int:
    """By the measure of release 1.0."""
    each = 1 if spec.choice == ONE_PROBE else 20
    if spec.has_board_classes and shape.to_come > FEW_TO_COME:
        boards, each = min(boards, (3_000, 16_000, 60_000)[shape.to_come - 3]), min(each, 3)
    return holdings * boards * len(shape.players) * each * (1 + bool(spec.low))


def sweep_plans(spec: Spec, request: Request) -> tuple[Plan, ...]:
    """With the preflop table, the boards that hold a dead card may be taken from its counts."""
    known = sum(player for player in request.players if isinstance(player, int))
    ranged = request._replace(players=tuple(_as_range(request, p) for p in request.players))
    dead = spec.deck.mask & ~(request.deck | known)
    live, five = request.deck.bit_count(), spec.full_board
    has_table = spec.name == PREFLOP_GAME and len(ranged.players) == 2 and not request.board
    if not has_table or comb(live + dead.bit_count(), five) >= 2 * comb(live, five):
        return (_sweep(ranged),)
    matchups = prod(len(each.hands) for each in ranged.players if isinstance(each, Range))
    plans = [Plan(Method.TABLE, 1, matchups * MATCHUP_COST, request=ranged)]
    for card in bits_of(dead):
        dead ^= card
        holding_it = ranged._replace(board=card, to_come=five - 1, deck=request.deck | dead)
        plans.append(_sweep(holding_it)._replace(sign=-1))
    return tuple(plans)


def vector_plans(spec: Spec, request: Request) -> tuple[Plan, ...]:
    """For a result by hand. Each board then costs the same, however narrow the ranges."""
    plans = sweep_plans(spec, request) if spec.is_like_holdem else (_sweep(request),)
    return tuple(
        plan._replace(cost=vector_cost(spec) * len(IDENTITY) // len(plan.symmetries) + SKIP_COST)
        for plan in plans
    )


def vector_cost(spec: Spec) -> int:
    return VECTOR_COST if spec.is_like_holdem else 10 * VECTOR_COST


def _sweep(request: Request) -> Plan:
    ranges = [player for player in request.players if isinstance(player, Range)]
    board_cost, hand_cost = SWEEP_COST[len(ranges)]
    cost = board_cost + hand_cost * sum(len(each.hands) for each in ranges)
    boards, found = comb(request.deck.bit_count(), request.to_come), [IDENTITY]
    if boards * cost > WORTH_A_SEARCH:
        found = symmetries((request.board, request.deck), map(Range.by_hand, ranges))
    cost = cost // len(found) + SKIP_COST
    return Plan(Method.SWEEP, boards, cost, request=request, symmetries=b"".join(found))


def _as_range(request: Request, player: int | Range) -> Range:
    """An unfinished hand is the range of its completions."""
    if isinstance(player, Range):
        return player
    missing = request.hand_size - player.bit_count()
    completions = combinations(bits_of(request.deck if missing else 0), missing)
    return make_range({player | sum(cards): 1.0 for cards in completions})
