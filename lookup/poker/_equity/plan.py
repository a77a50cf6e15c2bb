"""The one place that chooses a method: of those that apply, the one with the least work."""

from functools import lru_cache
from math import inf, prod
from typing import Any

from lookup._cards import FLOP, ONE_PROBE, RIVER
from lookup._cards.pots import MAX_PLAYERS
from lookup._engine.protocol import Request, Vectors
from lookup.poker._equity.each_hand import EachHandByTable, EachHandSweep
from lookup.poker._equity.enumeration import RANDOM, AgainstRandom, BoardClasses, EveryDeal
from lookup.poker._equity.sweeps import PreflopTable, Sweep
from lookup.poker._equity.work import Method, Shape, Task, work_of
from lookup.poker._spec import Spec

METHODS = (EveryDeal, BoardClasses, AgainstRandom, Sweep, PreflopTable)
EACH_HAND_METHODS = (EachHandSweep, EachHandByTable)

MAX_WORK = 250_000_000  # beyond the questions that are always exact, the most that beats a sample
AT_ONCE = 50_000  # less work than this is not worth a plan, or letting go of the GIL

# Release 1.0's measure of work, in hands to rank.
MAX_HANDS = 300_000_000
HANDS_A_CHOICE, HANDS_A_CLASSED_CHOICE = 20, 3  # for one that a probe cannot rank
CLASSED_BOARDS = {3: 3_000, 4: 16_000, 5: 60_000}  # by the number of cards to come


def plan_equity(spec: Spec, request: Request, exact: bool | None) -> list[Task]:
    """Tasks that add up to the exact totals; none, if the question is to be sampled."""
    if exact is not None and not exact:
        return []
    methods, always = _methods_for(spec, request)
    return _cheapest(methods, request, inf if exact or always else MAX_WORK)


def method_for(spec: Spec, request: Request) -> Method | None:
    """By its shape alone: the one that is likely to be cheapest, unless it would be sampled."""
    (method, *_), always = _methods_for(spec, request)
    return method if always or method.least_work <= MAX_WORK else None


def _methods_for(spec: Spec, request: Request) -> tuple[list[Method], bool]:
    players, size, _, to_come, deck, _ = request
    sizes = []
    for player in players:
        sizes.append(player.bit_count() - size if isinstance(player, int) else len(player.hands))
    return _methods(METHODS, spec, tuple(sizes), size, to_come, deck.bit_count())


def plan_each_hand(spec: Spec, vectors: Vectors) -> list[Task]:
    to_come, deck = RIVER - vectors.board.bit_count(), vectors.deck.bit_count()
    methods, _ = _methods(EACH_HAND_METHODS, spec, (RANDOM, RANDOM), 2, to_come, deck)
    return _cheapest(methods, vectors, inf)


def shortest_board_counted_at_once(spec: Spec) -> int:
    """From this board on, the engine may count whole hands by class as soon as it has read them."""
    for shown in range(RIVER + 1) if spec.is_like_holdem else ():
        shape = Shape((0,) * MAX_PLAYERS, 2, RIVER - shown, len(spec.deck.ids))
        if BoardClasses(spec, shape).least_work <= AT_ONCE:
            return shown
    return RIVER + 1


def is_always_exact(spec: Spec, shape: Shape) -> bool:
    """The promise of docs/odds.md. No release may sample what an earlier one counted."""
    players, (*ways, boards) = len(shape.players), shape.ways()
    if spec.is_like_holdem and (players == 2 or (players == 3 and shape.to_come <= RIVER - FLOP)):
        return True
    each = 1 if spec.choice == ONE_PROBE else HANDS_A_CHOICE
    if spec.has_board_classes and shape.to_come in CLASSED_BOARDS:
        boards, each = min(boards, CLASSED_BOARDS[shape.to_come]), min(each, HANDS_A_CLASSED_CHOICE)
    return prod(ways) * boards * players * each * (1 + bool(spec.low)) <= MAX_HANDS


@lru_cache(1024)
def _methods(kinds: tuple[Any, ...], spec: Spec, *sizes: Any) -> tuple[list[Method], bool]:
    """Those that apply, the likely cheapest first; and whether the result must be exact."""
    shape = Shape(*sizes)
    methods = [kind(spec, shape) for kind in kinds if kind.applies(spec, shape)]
    return sorted(methods, key=lambda method: method.least_work), is_always_exact(spec, shape)


def _cheapest(methods: list[Method], question: Request | Vectors, most_work: float) -> list[Task]:
    best: list[Task] = []
    for method in methods:
        if method.least_work > most_work:
            break
        tasks = method.tasks(question)
        if (work := work_of(tasks)) <= most_work:
            best, most_work = tasks, work
    return best
