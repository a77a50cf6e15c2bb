"""One solver for the dice to keep, worked out from a table's strengths when first asked for.

A value is a whole number for each set of dice. Each throw multiplies it by `faces ** dice`, so that
no mean needs a fraction.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import combinations, combinations_with_replacement
from math import log10
from typing import Any, NamedTuple

from lookup._arguments import is_missing, read_count
from lookup._categories import Category, category_index
from lookup._errors import InputError
from lookup._tables.dice import DiceTable
from lookup._wording import ambiguous, quote

Dice = tuple[int, ...]  # highest first
Best = list[tuple[int, int]]  # by set of dice: the value of the best set within it, and that set

THROWS = 3  # in a turn
REMEMBERED_SETS = 1 << 19  # over all the answers that one game keeps
LONGEST_FRACTION = 4000  # digits; Python does not print much longer ones
LANES = 512
MARK = "category:"  # before a name that is also a roll
MAX_LEAD_WORK = 50_000_000  # sets of dice, times strengths


class Goal(NamedTuple):
    """To end on a strength or better; or on a category; or with neither, the most points."""

    strength: int = 0
    category: str = ""

    def worth(self, table: DiceTable, strength: int) -> int:
        if self.category:
            return int(table.category(strength) == self.category)
        return int(strength >= self.strength) if self.strength else table.points(strength) or 0


class KeepSolver:
    def __init__(self, table: DiceTable) -> None:
        self._table, faces = table, range(table.faces, 0, -1)
        # Every set of dice that might be kept. Of two with equal values, the later is the one.
        by_size = (combinations_with_replacement(faces, size) for size in range(table.dice + 1))
        self._sets = sets = [dice for alike in by_size for dice in sorted(alike)]
        self._places = places = {dice: at for at, dice in enumerate(sets)}
        partial_rolls = (dice for dice in sets if len(dice) < table.dice)
        self._longer = [[self._place([*dice, face]) for face in faces] for dice in partial_rolls]
        less_one = (combinations(dice, len(dice) - 1) if dice else () for dice in sets)
        self._shorter = [set(map(places.__getitem__, each)) for each in less_one]
        self._strengths = list(map(table.strength, sets[len(self._longer) :]))
        self._throws: int = table.faces**table.dice
        self._best = lru_cache(max(1, REMEMBERED_SETS // len(sets)))(self._solve)
        self._lead = lru_cache(THROWS)(self._solve_lead)
        self._by_category = lru_cache(1)(self._count_categories)
        self._standing = lru_cache(1)(self._chances_of_standing)

    def chances(self, kept: list[int]) -> list[Fraction]:
        lanes, width = self._by_category()[self._place(kept)], self._throws.bit_length()
        starts = range(0, width * len(self._table.categories), width)
        return [Fraction(lanes >> at & (1 << width) - 1, self._throws) for at in starts]

    def best_keep(self, roll: list[int], goal: Goal, rerolls: int) -> tuple[Dice, Fraction]:
        rerolls = read_count(rerolls, "rerolls", 0, int(LONGEST_FRACTION / log10(self._throws)))
        value, kept = self._best(goal, rerolls)[self._place(roll) - len(self._longer)]
        return self._sets[kept], Fraction(value, self._throws**rerolls)

    def best_lead(self, roll: list[int], throws: int) -> tuple[Dice, Fraction]:
        """To keep every die is to stop."""
        value, kept = self._lead(throws)[self._place(roll) - len(self._longer)]
        return self._sets[kept], Fraction(value, 2 * self._throws ** (2 * THROWS - throws))

    def _place(self, dice: list[int]) -> int:
        return self._places[tuple(sorted(dice, reverse=True))]

    def _means(self, by_roll: list[int]) -> list[int]:
        """By the set that is kept, when the other dice are thrown."""
        sums = [0] * len(self._longer) + by_roll
        for at in reversed(range(len(self._longer))):
            sums[at] = sum(map(sums.__getitem__, self._longer[at]))
        return [sums[at] * self._table.faces ** len(dice) for at, dice in enumerate(self._sets)]

    def _best_within(self, by_set: list[Any], larger: Callable[[Any, Any], Any]) -> list[Any]:
        """By roll, the largest value among the sets that may be kept from it."""
        best: list[Any] = []
        for own, shorter in zip(by_set, self._shorter, strict=True):
            best.append(reduce(larger, map(best.__getitem__, shorter), own))
        return best[len(self._longer) :]

    def _choose(self, by_set: list[int]) -> Best:
        return self._best_within([(value, at) for at, value in enumerate(by_set)], max)

    def _count_categories(self) -> list[int]:
        """Each category has a lane of the bits of one integer."""
        width = self._throws.bit_length()
        lanes = {name: 1 << width * at for at, name in enumerate(self._table.categories)}
        return self._means([lanes[self._table.category(own)] for own in self._strengths])

    def _solve(self, goal: Goal, rerolls: int) -> Best:
        rolls = enumerate(self._strengths, len(self._longer))
        best = [(goal.worth(self._table, own), at) for at, own in rolls]
        for _ in range(rerolls):
            best = self._choose(self._means([value for value, _ in best]))
        return best

    def _solve_lead(self, throws: int) -> Best:
        scale = self._throws ** (2 * (THROWS - throws))
        stopping = [self._standing()[throws - 1][own - 1] * scale for own in self._strengths]
        later = [value for value, _ in self._lead(throws + 1)] if throws < THROWS else []
        going_on = self._means(later)[: len(self._longer)] if later else [-1] * len(self._longer)
        return self._choose(going_on + stopping)

    def _chances_of_standing(self) -> list[list[int]]:
        """By the other player's throws, and the leader's strength: 2 for a win, and 1 for a tie.

        That player aims at each strength in turn. Many such aims are solved at once, each in a
        lane of the bits of one integer.
        """
        if len(self._sets) * self._table.top > MAX_LEAD_WORK:
            rolls = f"{len(self._strengths):,}, of {self._table.top:,} strengths"
            raise InputError(f"this game has too many rolls to work out a lead: {rolls}")
        width = int.bit_length(2 * self._throws**THROWS) + 1  # the top bit is for comparing
        ones = sum(1 << width * lane for lane in range(min(LANES, self._table.top)))
        tops = ones << width - 1

        def larger(one: int, other: int) -> int:
            is_first = ((one | tops) - other) & tops
            return other ^ (one ^ other) & is_first - (is_first >> width - 1)

        def beaten(lanes: int) -> int:
            return ones & (1 << width * min(max(lanes, 0), LANES)) - 1

        found: list[list[int]] = [[] for _ in range(THROWS)]
        for lowest in range(1, self._table.top + 1, LANES):
            values = [beaten(own - lowest) + beaten(own - lowest + 1) for own in self._strengths]
            for throws, chances in enumerate(found, 1):
                means = self._means(values)
                lanes = (means[0] >> width * lane & (1 << width) - 1 for lane in range(LANES))
                chances += [2 * self._throws**throws - lane for lane in lanes]
                values = self._best_within(means, larger) if throws < THROWS else []
        return found


def read_goal(table: DiceTable, evaluate: Callable[[Any], int], target: Any, beat: bool) -> Goal:
    if is_missing(target):
        if beat:
            raise InputError("expected a roll to beat, found no target")
        if table.points(1) is None:
            raise InputError(f"{table.file.fact('name')} has no points: expected a target")
        return Goal()
    if isinstance(target, Category) or (isinstance(target, str) and target.startswith(MARK)):
        name = target if isinstance(target, Category) else target.removeprefix(MARK)
        if beat:
            raise InputError(f"expected a roll to beat, not the category {quote(name)}", token=name)
        return Goal(category=table.names[category_index(table.names, name)])
    try:
        goal = Goal(evaluate(target) + beat)
    except InputError as as_roll:
        if not isinstance(target, str):
            raise
        try:
            category_index(table.names, target)
        except InputError as error:
            if beat or not any(map(str.isalpha, target)):
                raise as_roll from None
            raise InputError(f"{as_roll}; and it is an {error}", token=target) from None
        return read_goal(table, evaluate, MARK + target, beat)
    if isinstance(target, str) and target in table.names and not beat:
        other, strengths = Goal(category=target), range(1, table.top + 1)
        if any(goal.worth(table, own) != other.worth(table, own) for own in strengths):
            problem = f"{quote(target)} may be that roll or better, or just the category"
            raise ambiguous(problem, quote(f"({target})"), quote(MARK + target), target)
    return goal
