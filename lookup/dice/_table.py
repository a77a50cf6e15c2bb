"""A dice game's table: of the kind `rolls`, or of `dice`, which holds only games of 421."""

from __future__ import annotations

from lookup._cards import PRIMES
from lookup._engine import engine
from lookup.dice._notation import Notation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lookup._tables import Table

MAX_REROLLS = 2
ROLLS_OF_421 = 56
# As in `results.Category`, which is too slow to import here.
CATEGORY_NAMES = ("other", "straight", "three of a kind", "two aces", "three aces", "421")


class DiceTable:
    def __init__(self, table: Table) -> None:
        self.file, self._is_421 = table, table.fact("kind") == "dice"
        self.hash, self.names = table.perfect_hash(), table.category_names()
        self.categories = table.section("categories", 1, ROLLS_OF_421 if self._is_421 else None)
        self.top = len(self.categories)
        if self._is_421:
            dice, self.primes = 3, _words(PRIMES[:6])
            self.strengths = _words(table.section("strengths", 1, self.hash.size))
            table.require(set(self.names) <= set(CATEGORY_NAMES), "a category is unknown")
        else:
            dice, self.primes = table.number("dice"), table.section("primes", 2)
            self.strengths = table.section("strengths", 2, self.hash.size)
            table.require(1 <= dice <= 8 and 2 <= len(self.primes) <= 12, "its sizes are malformed")
        self.notation = Notation(dice, len(self.primes))
        has_points = self._is_421 or table.has("points")
        self.points = table.section("points", 2, self.top) if has_points else None
        in_range = engine.largest(self.strengths) == self.top > 0
        table.require(in_range and max(self.categories) < len(self.names), "a value is too high")
        throws = len(self.primes) ** (dice * MAX_REROLLS)
        size = MAX_REROLLS * self.top * (self.top if self._is_421 else self.hash.size)
        self.has_keeps = self._is_421 or table.has("keeps")
        if self.has_keeps:
            self._keeps = table.section("keeps", 2 if self._is_421 else 1, size)
            self._chances = table.section("chances", 2 if self._is_421 else 4, size)
            self._high_chances = table.section("high_chances", 4, size) if throws >> 32 else None

    def slot(self, roll: list[int]) -> int:
        product = 1
        for face in roll:
            product *= self.primes[face - 1]
        return self.hash.slot(product)

    def strength(self, roll: list[int]) -> int:
        strength = self.strengths[self.slot(roll)]
        self.file.require(strength, "a roll has no strength")
        return strength

    def best_keep(self, roll: list[int], target: int, rerolls: int) -> tuple[list[int], int, int]:
        """The dice to keep for a strength or better, and how many of how many throws reach it."""
        row, roll = (target - 1) * MAX_REROLLS + rerolls - 1, sorted(roll, reverse=True)
        if target > self.top:
            return roll, 0, 1
        if self._is_421:
            at = row * self.top + self.strength(roll) - 1
            keep = list(map(int, str(self._keeps[at] or "")))
        else:
            at = row * self.hash.size + self.slot(roll)
            keep = [face for die, face in enumerate(roll) if self._keeps[at] >> die & 1]
        wins = self._chances[at] + (self._high_chances[at] << 32 if self._high_chances else 0)
        throws = len(self.primes) ** (len(roll) * rerolls)
        held = all(keep.count(face) <= roll.count(face) for face in keep)
        self.file.require(held and wins <= throws, "a reroll is malformed")
        return keep, wins, throws


def _words(numbers: tuple[int, ...] | memoryview) -> memoryview:
    words = memoryview(bytearray(2 * len(numbers))).cast("H")
    for at, number in enumerate(numbers):
        words[at] = number
    return words
