"""The checked table of a dice game."""

from __future__ import annotations

from lookup._cards import PRIMES, product_of
from lookup._engine import engine
from lookup._tables.file import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    pass

MAX_DICE = 8
MAX_FACES = 12


class DiceTable:
    def __init__(self, table: Table) -> None:
        self.file, self.hash, self.names = table, table.perfect_hash(), table.category_names()
        if table.fact("kind") == "rolls":
            self.dice, self.primes = table.number("dice"), table.section("primes", 2)
            self.strengths = table.section("strengths", 2, self.hash.size)
        else:  # releases 1.0 and 1.1 wrote games of 421 in the narrower kind `dice`
            from array import array

            self.dice, self.primes = 3, memoryview(array("H", PRIMES[:6]))
            self.strengths = memoryview(array("H", table.section("strengths", 1, self.hash.size)))
        self.faces, self._categories = len(self.primes), table.section("categories", 1)
        self.top, self.by_face = len(self._categories), (0, *self.primes)
        self._points = table.section("points", 2, self.top) if "points" in table.sections else None
        self.letters = table.facts.get("letters", "")  # another name for each face
        fits = 1 <= self.dice <= MAX_DICE and 2 <= self.faces <= MAX_FACES
        table.require(fits and len(self.letters) in (0, self.faces), "its sizes are malformed")
        in_range = engine.largest(self.strengths) == self.top > 0
        table.require(in_range and max(self._categories) < len(self.names), "a value is too high")
        # By their weakest rolls, since in 421 some take turns.
        self.categories = [self.names[index] for index in dict.fromkeys(self._categories)]

    def strength(self, roll: list[int] | tuple[int, ...]) -> int:
        strength = self.strengths[self.hash.slot(product_of(roll, self.by_face))]
        self.file.require(strength, "a roll has no strength")
        return strength

    def category(self, strength: int) -> str:
        return self.names[self._categories[strength - 1]]

    def points(self, strength: int) -> int | None:
        return self._points[strength - 1] if self._points else None
