"""The methods that deal every choice of hands."""

from functools import partial
from math import prod

from lookup._cards import RIVER, TWO_AND_THREE
from lookup._cards.suits import IDENTITY, symmetries
from lookup._engine import engine
from lookup._engine.protocol import NOBODY, Request
from lookup.poker._equity.work import (
    HAND_COST,
    LIKELY_SYMMETRIES,
    WORTH_A_SEARCH,
    Shape,
    Task,
    showdown_cost,
)
from lookup.poker._ranges.range import Range
from lookup.poker._spec import Spec

# By the number of cards to come.
BOARD_CLASSES = (1, 25, 300, 2_500, 12_000, 45_000)  # about
AGAINST_RANDOM_COST = (500, 8_000, 120_000, 1_500_000, 8_000_000, 30_000_000)
SET_UP_CLASSES = 10  # starting on a choice of hands costs as much as this many
CLASSED_OMAHA_COST = 25
RANDOM = -2  # in a shape


class Enumeration:
    """Of the choices of hands from ranges that differ only by suits, it deals one."""

    def __init__(
        self, spec: Spec, shape: Shape, steps: int, cost: int, by_class: bool, random: int = NOBODY
    ) -> None:
        self._spec, self.how, self._steps, self._cost = spec, (by_class, random), steps, cost
        choices = prod(size for size in shape.players if size > 0)
        self._searches = choices > 1 and steps * cost > WORTH_A_SEARCH and not spec.deck.jokers
        likely = min(choices, LIKELY_SYMMETRIES[min(shape.to_come, RIVER)]) if self._searches else 1
        self.least_work = steps * cost // likely

    def tasks(self, request: Request) -> list[Task]:
        found, cost = [IDENTITY], self._cost
        if self._searches:
            known = [each for each in request.players if isinstance(each, int)]
            ranges = [each for each in request.players if isinstance(each, Range)]
            found = symmetries([request.board, request.deck, *known], map(Range.by_hand, ranges))
            cost = max(cost // len(found), 1)
        how = *self.how, b"".join(found)
        run = partial(engine.enumerate_deals, self._spec.ranker, request, *how)
        return [tuple.__new__(Task, (run, self._steps, cost, None))]


class EveryDeal(Enumeration):
    @staticmethod
    def applies(spec: Spec, shape: Shape) -> bool:
        return True

    def __init__(self, spec: Spec, shape: Shape) -> None:
        cost = showdown_cost(spec, len(shape.players)) + HAND_COST
        super().__init__(spec, shape, prod(shape.ways()), cost, by_class=False)


class BoardClasses(Enumeration):
    """Counts boards by their ranks alone, and corrects those that allow a flush."""

    @staticmethod
    def applies(spec: Spec, shape: Shape) -> bool:
        return spec.has_board_classes and shape.to_come > 0

    def __init__(self, spec: Spec, shape: Shape) -> None:
        (*ways, boards), players = shape.ways(), len(shape.players)
        in_omaha = players * (1 + bool(spec.low)) * CLASSED_OMAHA_COST
        each = in_omaha if spec.choice == TWO_AND_THREE else showdown_cost(spec, players)
        classes = min(2 * boards, BOARD_CLASSES[shape.to_come]) + SET_UP_CLASSES
        super().__init__(spec, shape, prod(ways), classes * each, by_class=True)


class AgainstRandom(Enumeration):
    """Counts one random player's hands by class too."""

    @staticmethod
    def applies(spec: Spec, shape: Shape) -> bool:
        return spec.is_like_holdem and RANDOM in shape.players

    def __init__(self, spec: Spec, shape: Shape) -> None:
        random = shape.players.index(RANDOM)
        others = shape._replace(players=shape.players[:random] + shape.players[random + 1 :])
        super().__init__(
            spec, shape, prod(others.ways()[:-1]), AGAINST_RANDOM_COST[shape.to_come], True, random
        )
