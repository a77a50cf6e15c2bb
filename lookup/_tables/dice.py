"""The checked table of a dice game. A roll's key is the product of a prime for each face."""

from __future__ import annotations

from lookup._cards import PRIMES, product_of
from lookup._engine import engine
from lookup._tables.file import Table

MAX_DICE = 8
MAX_FACES = 12


class DiceTable:
    def __init__(self, file: Table) -> None:
        self.file = file
        self.hash = file.perfect_hash()
        self.names = file.category_names()  # In the order of the file.
        if file.fact("kind") == "rolls":
            self.dice = file.number("dice")
            self.primes = file.section("primes", 2)
            self.strengths = file.section("strengths", 2, self.hash.size)
        else:
            self._read_old_421()
        self.faces = len(self.primes)
        self.by_face = (0, *self.primes)  # The same primes, for faces counted from 1.
        self.letters = file.facts.get("letters", "")  # Another name for each face.
        fits = 1 <= self.dice <= MAX_DICE and 2 <= self.faces <= MAX_FACES
        file.require(fits and len(self.letters) in (0, self.faces), "its sizes are malformed")

        # These two have an item for each strength, from 1.
        self._name_indexes = file.section("categories", 1)
        self.top = len(self._name_indexes)
        self._points = file.section("points", 2, self.top) if "points" in file.sections else None
        file.require(engine.largest(self.strengths) == self.top > 0, "a value is too high")
        file.require(max(self._name_indexes) < len(self.names), "a value is too high")
        # In 421 the rolls of two categories take turns, so categories go by their weakest rolls.
        self.categories = [self.names[index] for index in dict.fromkeys(self._name_indexes)]

    def _read_old_421(self) -> None:
        """Releases 1.0 and 1.1 wrote the kind `dice`: three dice of six faces, a byte a slot."""
        from array import array

        self.dice = 3
        self.primes = memoryview(array("H", PRIMES[:6]))
        self.strengths = memoryview(array("H", self.file.section("strengths", 1, self.hash.size)))

    def strength(self, roll: list[int] | tuple[int, ...]) -> int:
        strength = self.strengths[self.hash.slot(product_of(roll, self.by_face))]
        self.file.require(strength, "a roll has no strength")
        return strength

    def category(self, strength: int) -> str:
        return self.names[self._name_indexes[strength - 1]]

    def points(self, strength: int) -> int | None:
        return self._points[strength - 1] if self._points else None
