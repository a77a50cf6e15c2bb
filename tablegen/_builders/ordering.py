"""Sorting hands by a judge's keys, and checking that those keys have one order.

A *tier* is a list of the hands whose keys tie.
"""

import reprlib
from collections.abc import Iterable, Mapping
from functools import cmp_to_key
from typing import Generic

from tablegen._builders.judging import Hand, Judge, error_text
from tablegen._rules.verdicts import Key

ALL_PAIRS_UP_TO = 300  # Among more tiers than this, only a sample of the pairs is compared.


class KeyOrder(Generic[Hand]):
    """The order that their keys give to some hands."""

    def __init__(self, judge: Judge[Hand], keys: Mapping[Hand, Key]) -> None:
        self.judge = judge
        self.keys = keys

    def tiers(self) -> list[list[Hand]]:
        """Return the tiers, weakest first. Hands that tie stay in the order in which they came."""
        tiers: list[list[Hand]] = []
        for hand in sorted(self.keys, key=cmp_to_key(self.compare)):
            if tiers and self.compare(tiers[-1][-1], hand) == 0:
                tiers[-1].append(hand)
            else:
                tiers.append([hand])
        return tiers

    def compare(self, hand: Hand, other: Hand) -> int:
        """Return -1 if `hand` is the weaker, 1 if it is the stronger, and 0 for a tie."""
        key = self.keys[hand]
        other_key = self.keys[other]
        try:
            if key < other_key:
                return -1
            if other_key < key:
                return 1
            # Two sets, for example, may be unequal though neither is less.
            if key == other_key or not _defines_equality(type(key)):
                return 0
            reason = "neither is higher, and they are not equal"
        except Exception as error:
            reason = error_text(error)

        first = f"{reprlib.repr(key)} for {self.judge.show(hand)}"
        second = f"{reprlib.repr(other_key)} for {self.judge.show(other)}"
        problem = f"gave keys that cannot be compared: {first}, and {second} ({reason})"
        raise self.judge.fault(problem, hand)

    def refuse_contradictions(self, tiers: list[list[Hand]]) -> None:
        """Refuse keys that sort without an error, though they have no one order."""
        # Keys may beat each other in a circle, as rock, paper and scissors do.
        for gap in _gaps_to_try(len(tiers)):
            expected = 1 if gap else 0
            for lower_tier, tier in zip(tiers, tiers[gap:], strict=False):
                self._expect(tier[0], lower_tier[0], expected)

        # Keys that each tie with their neighbour may still drift apart.
        for tier in tiers:
            for hand in tier:
                self._expect(hand, tier[0], 0)

    def _expect(self, hand: Hand, earlier: Hand, comparison: int) -> None:
        if self.compare(hand, earlier) != comparison:
            both = f"{self.judge.show(earlier)} and {self.judge.show(hand)}"
            raise self.judge.fault(f"gave keys in no one order, as for {both}", hand)


def _defines_equality(kind: type) -> bool:
    """Return whether a class has more than the equality of `object`, which is mere identity."""
    return any("__eq__" in vars(base) for base in kind.__mro__ if base is not object)


def _gaps_to_try(tier_count: int) -> Iterable[int]:
    """Return the distances at which tiers are compared: all of them, or some near and some far."""
    if tier_count <= ALL_PAIRS_UP_TO:
        return range(tier_count)
    fractions = [tier_count >> shift for shift in range(1, 16, 2)]  # a half, an eighth and so on
    return {0, 1, tier_count - 1, *fractions}
