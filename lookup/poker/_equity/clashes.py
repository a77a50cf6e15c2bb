"""Whether some ranges can be dealt together. Two hands *clash* if they share a card.

Here a range is just its hands, as masks.
"""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from lookup._errors import InputError

Hands = Sequence[int]

MAX_SEARCH_WORK = 10_000_000
WORK_A_HAND = 8  # Each step of the search looks at every hand that is left.


def can_be_dealt(ranges: Sequence[Hands]) -> bool:
    """Whether each range has a hand that clashes with none of the others' hands.

    In general this is a hard problem, so the search may give up, with an InputError.
    """
    return _first_hands_fit(ranges) or _Search().can_deal(ranges)


def _first_hands_fit(ranges: Sequence[Hands]) -> bool:
    """Give each range its first hand that fits, narrowest range first. That mostly succeeds."""
    dealt = 0
    for hands in sorted(ranges, key=len):
        for hand in hands:
            if not hand & dealt:
                dealt |= hand
                break
        else:
            return False
    return True


class _Search:
    """Tries each hand of the narrowest range in turn, and counts the work that it has done."""

    def __init__(self) -> None:
        self._work = 0

    def can_deal(self, ranges: Sequence[Hands]) -> bool:
        self._work += WORK_A_HAND * sum(map(len, ranges))
        if self._work > MAX_SEARCH_WORK:
            raise InputError("the ranges overlap too much: found no way to deal them together")

        ranges = sorted(ranges, key=len)
        narrowest, *others = ranges
        if not narrowest or _have_too_few_cards(ranges):
            return False
        if not others:
            return True
        return any(self.can_deal(_without_clashes(others, hand)) for hand in narrowest)


def _have_too_few_cards(ranges: Sequence[Hands]) -> bool:
    """Whether the first few ranges need more cards than they name between them."""
    hand_size = ranges[0][0].bit_count()
    named_cards = 0
    for players, hands in enumerate(ranges, start=1):
        named_cards = reduce(or_, hands, named_cards)
        if named_cards.bit_count() < players * hand_size:
            return True
    return False


def _without_clashes(ranges: Sequence[Hands], dealt: int) -> list[Hands]:
    return [[hand for hand in hands if not hand & dealt] for hands in ranges]
