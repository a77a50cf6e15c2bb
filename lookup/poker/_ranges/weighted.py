"""The one form that a range has, however it was written."""

from __future__ import annotations

from array import array
from collections.abc import Mapping
from functools import cache, cached_property
from operator import itemgetter
from typing import Self

from lookup._cards import bits_of, names_of
from lookup._engine import engine
from lookup._engine.protocol import WeightedHands
from lookup._errors import InputError
from lookup._suits import COMBINATIONS, PLACES, SIZE

EMPTY = "the range is empty: expected a hand with a weight above 0"
NEVER_TOGETHER = "the ranges cannot be dealt together: they always share a card"
ANY_CARDS = (1 << 64) - 1
ZEROS = array("d", [0]) * SIZE
# A range has its masks rising, which is not a vector's order. `TO_ORDER` rearranges a vector so.
IN_ORDER = array("Q", sorted(COMBINATIONS))
TO_ORDER = itemgetter(*map(PLACES.__getitem__, IN_ORDER))


class Range(WeightedHands):
    """Hands of one size, each with a weight above 0. It may be empty, and never changes.

    `within` sorts the hands, drops those of weight 0, and finds the lightest and heaviest weights.
    So a new range is made with 0 for those two bounds, and then put through `within(ANY_CARDS)`.
    """

    @classmethod
    def of(cls, weights: Mapping[int, float]) -> Self:
        return cls(array("Q", weights), array("d", weights.values()), 0, 0).within(ANY_CARDS)

    @classmethod
    def of_vector(cls, vector: array[float]) -> Self:
        return cls(IN_ORDER, array("d", TO_ORDER(vector)), 0, 0).within(ANY_CARDS)

    @staticmethod
    def completing(known: int, deck: int) -> Range:
        """Every two cards that hold those known, and others of the deck."""
        if not known:
            return every_pair().within(deck)
        if known.bit_count() == 2:
            return _of_one_hand(known)
        return Range.of({known | card: 1.0 for card in bits_of(deck & ~known)})

    def within(self, deck: int) -> Self:
        """The hands of this deck that have a weight, in order, with the bounds of their weights."""
        hands, weights, lightest, heaviest = engine.live_hands(self.hands, self.weights, deck)
        return type(self)(array("Q", hands), array("d", weights), lightest, heaviest)

    @cached_property
    def vector(self) -> array[float]:
        """A weight for each of the 1,326 combinations."""
        vector = ZEROS[:]
        for hand, weight in zip(self.hands, self.weights, strict=True):
            vector[PLACES[hand]] = weight
        return vector


@cache
def every_pair() -> Range:
    """All 1,326 hands of two cards, and not only pocket pairs."""
    return Range.of(dict.fromkeys(COMBINATIONS, 1.0))


@cache
def _of_one_hand(hand: int) -> Range:
    """The range of just these two cards. Remembering it saves 0.5 µs a player before the flop."""
    return Range(array("Q", [hand]), array("d", [1]), lightest=1.0, heaviest=1.0)


@cache
def all_combinations() -> tuple[tuple[str, ...], ...]:
    """The names of the cards of each of the 1,326 hands."""
    return tuple(map(names_of, COMBINATIONS))


def all_dead(who: str) -> InputError:
    cause = "each of its hands has a card that is on the board, dead, or held by another player"
    return InputError(f"{who}: the range is empty, since {cause}")
