"""The dice to keep, worked out from a table's strengths when they are first asked for.

Every answer works back from the last throw. The value of keeping a set is the mean value of the
rolls that it leads to, and the value of a roll is that of the best set that it holds. Values are
whole numbers, as `_sets.py` explains.

A *goal* is what one player throws for. A *lead* is the first turn of a game of two: the leader may
stop after any throw, and the other player then has only as many throws in which to beat that roll.
"""

from fractions import Fraction
from functools import cached_property, lru_cache
from math import log10

from lookup._arguments import read_count
from lookup._errors import InputError
from lookup._tables.dice import DiceTable
from lookup.dice._goals import Goal
from lookup.dice._lanes import Lanes
from lookup.dice._sets import Dice, DiceSets

# For each roll: its value, and the place of the set to keep. Of two sets with equal values, `max`
# takes the later one, which has more dice, or higher ones.
Plays = list[tuple[int, int]]

THROWS = 3  # In a turn.
REMEMBERED_SETS = 1 << 19  # Over all the answers that one game keeps.
LONGEST_FRACTION = 4000  # Digits. Python does not print much longer numbers.
AIMS_AT_ONCE = 512
MAX_LEAD_WORK = 50_000_000  # Sets of dice, times strengths.
FORBIDDEN = -1  # The value of throwing again when no throw is left.


class KeepSolver:
    def __init__(self, table: DiceTable) -> None:
        self._table = table
        self._sets = DiceSets(table.dice, table.faces)
        self._strengths = [table.strength(roll) for roll in self._sets.rolls]
        remembered_goals = max(1, REMEMBERED_SETS // len(self._sets.sets))
        self._plays_for_goal = lru_cache(remembered_goals)(self._solve_goal)
        self._plays_for_lead = lru_cache(THROWS)(self._solve_lead)

    def chances(self, kept: list[int]) -> list[Fraction]:
        """The chance of each category, after one throw of the other dice."""
        lanes, ways_by_set = self._ways_to_categories
        ways_by_category = lanes.unpack(ways_by_set[self._sets.place(kept)])
        return [Fraction(ways, self._sets.ways) for ways in ways_by_category]

    def best_keep(self, roll: list[int], goal: Goal, rerolls: int) -> tuple[Dice, Fraction]:
        """The dice to keep, and the mean worth of best play."""
        most_rerolls = int(LONGEST_FRACTION / log10(self._sets.ways))
        rerolls = read_count(rerolls, "rerolls", 0, most_rerolls)
        kept, value = self._play_of(roll, self._plays_for_goal(goal, rerolls))
        return kept, Fraction(value, self._sets.ways**rerolls)

    def best_lead(self, roll: list[int], throws: int) -> tuple[Dice, Fraction]:
        """The dice to keep after so many throws, all of them to stop; and the chance to win."""
        kept, value = self._play_of(roll, self._plays_for_lead(throws))
        most_throws_to_come = (THROWS - throws) + THROWS  # The leader's, and the other player's.
        # A win counts 2 and a tie 1, and each throw has multiplied the value by `ways`.
        return kept, Fraction(value, 2 * self._sets.ways**most_throws_to_come)

    def _play_of(self, roll: list[int], plays: Plays) -> tuple[Dice, int]:
        value, place = plays[self._sets.place(roll) - self._sets.first_roll]
        return self._sets.sets[place], value

    def _best_plays(self, by_set: list[int]) -> Plays:
        return self._sets.best_within([(value, place) for place, value in enumerate(by_set)], max)

    @cached_property
    def _ways_to_categories(self) -> tuple[Lanes, list[int]]:
        """For each set, the ways to each category, in a lane of its own."""
        categories = self._table.categories
        lanes = Lanes(len(categories), largest=self._sets.ways)
        ones = {category: lanes.one_in(lane) for lane, category in enumerate(categories)}
        by_roll = [ones[self._table.category(strength)] for strength in self._strengths]
        return lanes, self._sets.means(by_roll)

    def _solve_goal(self, goal: Goal, rerolls: int) -> Plays:
        """The best plays with so many rerolls left. With none, each roll is kept whole."""
        rolls = enumerate(self._strengths, self._sets.first_roll)
        plays = [(goal.worth(self._table, strength), place) for place, strength in rolls]
        for _ in range(rerolls):
            plays = self._best_plays(self._sets.means([value for value, _ in plays]))
        return plays

    def _solve_lead(self, throws: int) -> Plays:
        """The leader's best plays after so many throws. Keeping the whole roll means stopping."""
        # Stopping spares both players their remaining throws, which the values must still count.
        spared = self._sets.ways ** (2 * (THROWS - throws))
        by_strength = self._values_of_stopping[throws]
        stopping = [by_strength[strength] * spared for strength in self._strengths]

        going_on = [FORBIDDEN] * self._sets.first_roll
        if throws < THROWS:
            later_values = [value for value, _ in self._plays_for_lead(throws + 1)]
            going_on = self._sets.means(later_values)[: self._sets.first_roll]
        return self._best_plays(going_on + stopping)

    @cached_property
    def _values_of_stopping(self) -> dict[int, dict[int, int]]:
        """By throws and by strength, the leader's value of stopping: 2 for a win, and 1 for a tie.

        The other player has as many throws, and aims at the leader's strength. Many such aims are
        solved at once, each in a lane of its own.
        """
        top = self._table.top
        if len(self._sets.sets) * top > MAX_LEAD_WORK:
            rolls = f"{len(self._strengths):,}, of {top:,} strengths"
            raise InputError(f"this game has too many rolls to work out a lead: {rolls}")
        lanes = Lanes(min(AIMS_AT_ONCE, top), largest=2 * self._sets.ways**THROWS)

        values: dict[int, dict[int, int]] = {throws: {} for throws in range(1, THROWS + 1)}
        for lowest_aim in range(1, top + 1, AIMS_AT_ONCE):
            # A roll gets 1 for each aim that it beats, and 1 more for each that it at least equals.
            beaten_aims = [strength - lowest_aim for strength in self._strengths]
            by_roll = [
                lanes.ones_in_first(aims) + lanes.ones_in_first(aims + 1) for aims in beaten_aims
            ]
            for throws in values:
                by_set = self._sets.means(by_roll)
                # The first throw keeps nothing, and the empty set is at place 0.
                for aim, their_value in enumerate(lanes.unpack(by_set[0]), lowest_aim):
                    values[throws][aim] = 2 * self._sets.ways**throws - their_value
                if throws < THROWS:
                    by_roll = self._sets.best_within(by_set, lanes.larger)
        return values
