"""The one form that a range has inside, for hands of any size."""

from array import array
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lookup._cards import CARD_BITS, FIRST_JOKER

# Every two cards, in the order of a vector of weights.
COMBINATIONS = [
    CARD_BITS[high] | CARD_BITS[low] for high in range(FIRST_JOKER) for low in range(high)
]


class Range(NamedTuple):
    hands: Sequence[int]  # 64-bit masks, in order, so that no result depends on the spelling
    weights: Sequence[float]  # doubles, each above 0
    lightest: float
    heaviest: float

    def by_hand(self) -> dict[int, float]:
        return dict(zip(self.hands, self.weights, strict=True))


def make_range(weights: Mapping[int, float]) -> Range:
    hands = sorted(hand for hand, weight in weights.items() if weight)
    ordered = array("d", [weights[hand] for hand in hands])
    return Range(array("Q", hands), ordered, min(ordered, default=0), max(ordered, default=0))
