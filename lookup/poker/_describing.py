"""Finds the cards behind a strength, and what any wild ones stand for."""

from collections.abc import Iterator
from itertools import combinations, product

from lookup._engine.constants import DIFFERENT_SUITS, TWO_AND_THREE
from lookup.poker._cards import NAMES
from lookup.poker._results import Category, Hand
from lookup.poker._variant import Variant
from lookup.poker._wording import title

Choice = tuple[list[int], list[int]]  # from the hand, and from the board


def describe(variant: Variant, hand: list[int], board: list[int], low: bool = False) -> Hand:
    ranking = variant.low if low and variant.low else variant.high
    strength = variant.rank(hand, board, low)
    ranks, flush = ranking.telling(strength)
    # Only cards of the telling ranks can be among the best, which leaves few choices to try.
    held, shown = (
        sorted(card for card in cards if card // 4 in ranks or card in variant.wild)
        for cards in (hand, board)
    )
    own, shared = next(
        choice
        for choice in _choices(variant, held, shown, len(ranks))
        if variant.rank(*choice, low) == strength
    )
    cards, played = _in_order(sorted(own + shared), ranks, flush, variant.wild)
    has_low = variant.low and not low and variant.rank(hand, board, low=True)
    return Hand(
        strength,
        Category(ranking.category(strength)),
        cards=tuple(NAMES[card] for card in cards),
        plays_as=tuple(NAMES[card] for card in played),
        low=describe(variant, hand, board, low=True) if has_low else None,
        _title=title(ranking, strength),
    )


def _choices(variant: Variant, hand: list[int], board: list[int], size: int) -> Iterator[Choice]:
    """Those with the fewest cards from the hand come first, so playing the board shows."""
    for held in [2] if variant.choice == TWO_AND_THREE else range(size + 1):
        for own, shared in product(combinations(hand, held), combinations(board, size - held)):
            if variant.choice != DIFFERENT_SUITS or len({c % 4 for c in own + shared}) == size:
                yield list(own), list(shared)


def _in_order(
    cards: list[int], ranks: list[int], flush: bool, wild: set[int]
) -> tuple[list[int], list[int]]:
    """The cards in the order of their telling ranks, and the card that each plays as."""
    naturals = [card for card in cards if card not in wild]
    wilds = [card for card in cards if card in wild]
    suits = [(naturals or wilds)[0] % 4] if flush else range(4)
    ordered: list[int] = []
    played: list[int] = []
    for rank in ranks:
        if natural := [card for card in naturals if card // 4 == rank and card not in ordered]:
            ordered.append(natural[0])
            played.append(natural[0])
            continue
        # Only five of a kind runs out of suits, and repeats one.
        options = [4 * rank + suit for suit in suits]
        free = [card for card in options if card not in played] or options
        itself = [card for card in wilds if card in free]
        ordered.append(itself[0] if itself else wilds[-1])
        played.append(itself[0] if itself else free[0])
        wilds.remove(ordered[-1])
    return ordered, played
