"""Every set of dice that a player might keep, and the two steps that solve a throw over them.

A set is known by its *place* in one list, which holds smaller sets first and whole rolls last.
A value is a whole number. Each throw multiplies it by the number of ways to throw all the dice, so
that no mean needs a fraction.
"""

from collections.abc import Callable, Iterable
from itertools import combinations, combinations_with_replacement
from typing import TypeVar

Dice = tuple[int, ...]  # Highest first.
Value = TypeVar("Value")


class DiceSets:
    def __init__(self, dice: int, faces: int) -> None:
        self._faces = faces
        self.ways: int = faces**dice  # To throw all the dice.

        falling = range(faces, 0, -1)
        self.sets: list[Dice] = []
        for size in range(dice + 1):
            self.sets += sorted(combinations_with_replacement(falling, size))
        self._places = {kept: place for place, kept in enumerate(self.sets)}
        self.rolls = [kept for kept in self.sets if len(kept) == dice]
        self.first_roll = len(self.sets) - len(self.rolls)  # Its place.

        # The places of each set's neighbours: with one more die, and with one fewer.
        partial_rolls = self.sets[: self.first_roll]
        self._larger = [[self.place([*kept, face]) for face in falling] for kept in partial_rolls]
        self._smaller: list[set[int]] = [set()]
        for kept in self.sets[1:]:
            self._smaller.append({self._places[less] for less in combinations(kept, len(kept) - 1)})

    def place(self, dice: Iterable[int]) -> int:
        return self._places[tuple(sorted(dice, reverse=True))]

    def means(self, by_roll: list[int]) -> list[int]:
        """From the value of each roll, the mean value of keeping each set and throwing the rest.

        Each mean comes multiplied by `ways`, which makes it a whole number.
        """
        sums = [0] * self.first_roll + by_roll
        for place in reversed(range(self.first_roll)):
            sums[place] = sum(map(sums.__getitem__, self._larger[place]))
        # A set's sum is its mean times the ways to throw the other dice. Multiplying by the ways
        # to throw the kept dice too brings every set to the same factor, `ways`.
        return [
            total * self._faces ** len(kept) for total, kept in zip(sums, self.sets, strict=True)
        ]

    def best_within(
        self, by_set: list[Value], better: Callable[[Value, Value], Value]
    ) -> list[Value]:
        """From the value of each set, the best value among the sets that each roll holds."""
        best: list[Value] = []
        for value, smaller_sets in zip(by_set, self._smaller, strict=True):
            for smaller in smaller_sets:
                value = better(value, best[smaller])
            best.append(value)
        return best[self.first_roll :]
