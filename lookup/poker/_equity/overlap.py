"""Whether some ranges can be dealt together at all."""

from collections.abc import Sequence

from lookup._errors import InputError

MAX_SEARCH_STEPS = 3_000_000


def check_dealable(ranges: list[Sequence[int]]) -> None:
    if not can_be_dealt(ranges):
        raise InputError("the ranges cannot be dealt together: they always share a card")


def can_be_dealt(ranges: list[Sequence[int]]) -> bool:
    """Search for one deal, narrowest range first. In general this is hard, so it may give up."""
    dead_ends: set[tuple[int, int]] = set()
    steps = 0

    def dealable(waiting: dict[int, list[int]], used: int) -> bool:
        nonlocal steps
        if len(waiting) < 2:
            return all(waiting.values())
        state = sum(1 << player for player in waiting), used
        if state in dead_ends or _too_few_cards(list(waiting.values())):
            return False
        steps += 8 * sum(map(len, waiting.values()))
        player = min(waiting, key=lambda player: len(waiting[player]))
        for hand in waiting[player]:
            steps += sum(map(len, waiting.values()))
            if steps > MAX_SEARCH_STEPS:
                raise InputError("the ranges overlap too much: found no way to deal them together")
            rest = {
                other: [cards for cards in hands if not cards & hand]
                for other, hands in waiting.items()
                if other != player
            }
            if dealable(rest, used | hand):
                return True
        dead_ends.add(state)
        return False

    return _deals_greedily(ranges) or dealable(dict(enumerate(map(list, ranges))), 0)


def _deals_greedily(ranges: list[Sequence[int]]) -> bool:
    used = 0
    for hands in sorted(ranges, key=len):
        hand = next((hand for hand in hands if not hand & used), None)
        if hand is None:
            return False
        used |= hand
    return True


def _too_few_cards(ranges: list[list[int]]) -> bool:
    """Whether the narrowest few ranges need more cards than they name between them."""
    named = needed = 0
    for hands in sorted(ranges, key=len):
        if not hands:
            return True
        for hand in hands:
            named |= hand
        needed += hands[0].bit_count()
        if named.bit_count() < needed:
            return True
    return False
