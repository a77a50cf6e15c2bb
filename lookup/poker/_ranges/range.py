"""The one form that a range has, however it was written."""

from array import array
from collections.abc import Mapping
from functools import cache, cached_property
from itertools import repeat
from operator import itemgetter
from typing import Self

from lookup._cards import bits_of
from lookup._cards.combinations import COMBINATIONS, PLACES
from lookup._engine import engine
from lookup._engine.protocol import WeightedHands

ANY_CARDS = (1 << 64) - 1
ZEROS = array("d", [0]) * len(COMBINATIONS)
IN_ORDER = array("Q", sorted(COMBINATIONS))
TO_ORDER = itemgetter(*map(PLACES.__getitem__, IN_ORDER))


class Range(WeightedHands):
    """Hands of one size, each with a weight above 0. It may be empty, and never changes."""

    @classmethod
    def of(cls, weights: Mapping[int, float]) -> Self:
        return cls(array("Q", weights), array("d", weights.values()), 0, 0).within(ANY_CARDS)

    @classmethod
    def of_vector(cls, vector: "array[float]") -> Self:
        return cls(IN_ORDER, array("d", TO_ORDER(vector)), 0, 0).within(ANY_CARDS)

    @staticmethod
    def completing(known: int, deck: int) -> "Range":
        """Every two cards that hold those known, and others of the deck."""
        if not known:
            return every_pair().within(deck)
        if known.bit_count() == 2:
            return tuple.__new__(Range, (array("Q", [known]), array("d", [1]), 1.0, 1.0))
        return Range.of(dict(zip(map(known.__or__, bits_of(deck & ~known)), repeat(1.0))))

    def within(self, deck: int) -> Self:
        hands, weights, lightest, heaviest = engine.live_hands(self.hands, self.weights, deck)
        return tuple.__new__(
            type(self), (array("Q", hands), array("d", weights), lightest, heaviest)
        )

    def by_hand(self) -> dict[int, float]:
        return dict(zip(self.hands, self.weights, strict=True))

    @cached_property
    def vector(self) -> "array[float]":
        """A weight for each of the 1,326 combinations."""
        vector = ZEROS[:]
        for hand, weight in zip(self.hands, self.weights, strict=True):
            vector[PLACES[hand]] = weight
        return vector


@cache
def every_pair() -> Range:
    return Range.of(dict.fromkeys(COMBINATIONS, 1.0))
