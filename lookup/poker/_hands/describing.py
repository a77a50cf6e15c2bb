"""Finds the cards behind a strength, and what any wild ones stand for."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import cast

from lookup._cards import DIFFERENT_SUITS, NAMES, TWO_AND_THREE
from lookup.poker._hands.wording import title
from lookup.poker._spec import Spec
from lookup.poker.results import Category, Hand

Choice = tuple[list[int], list[int]]  # from the hand, and from the board


def describe(spec: Spec, hand: list[int], board: list[int], low: bool = False) -> Hand:
    table = spec.low if low and spec.low else spec.high
    strength = spec.rank(hand, board, low)
    if table.by_judge:
        return _describe_judged(spec, hand, board, strength)
    ranks, flush = table.best_ranks(strength)
    # Only cards of the best ranks can be among the best, which leaves few choices to try.
    held, shown = (
        sorted(card for card in cards if card // 4 in ranks or card in spec.deck.wild)
        for cards in (hand, board)
    )
    choices = _choices(spec, held, shown, len(ranks))
    try:
        own, shared = next(choice for choice in choices if spec.rank(*choice, low) == strength)
        cards, played = _in_order(sorted(own + shared), ranks, flush, spec.deck.wild)
    except (StopIteration, IndexError):
        raise table.file.damaged("a strength does not match its cards") from None
    has_low = spec.low and not low and spec.rank(hand, board, low=True)
    return Hand(
        strength,
        category_named(table.category(strength)),
        cards=tuple(NAMES[card] for card in cards),
        plays_as=tuple(NAMES[card] for card in played),
        low=describe(spec, hand, board, low=True) if has_low else None,
        _title=title(table, strength),
    )


def category_named(name: str) -> Category:
    """A user's own name stays plain text."""
    try:
        return Category(name)
    except ValueError:
        return cast(Category, name)


def _describe_judged(spec: Spec, hand: list[int], board: list[int], strength: int) -> Hand:
    choices = _choices(spec, sorted(hand), sorted(board), spec.high.plays)
    cards = next(
        (own + shared for own, shared in choices if spec.rank(own, shared) == strength), []
    )
    spec.high.file.require(cards, "a strength does not match its cards")
    ranks, name = [card // 4 for card in cards], spec.high.category(strength)
    cards.sort(key=lambda card: (-ranks.count(card // 4), -(card // 4), card))
    names = tuple(NAMES[card] for card in cards)
    return Hand(strength, category_named(name), names, names, None, name[0].upper() + name[1:])


def _choices(spec: Spec, hand: list[int], board: list[int], size: int) -> Iterator[Choice]:
    """Those with the fewest cards from the hand come first, so playing the board shows."""
    for held in [2] if spec.choice == TWO_AND_THREE else range(size + 1):
        for own, shared in product(combinations(hand, held), combinations(board, size - held)):
            if spec.choice != DIFFERENT_SUITS or len({c % 4 for c in own + shared}) == size:
                yield list(own), list(shared)


def _in_order(
    cards: list[int], ranks: list[int], flush: bool, wild: frozenset[int]
) -> tuple[list[int], list[int]]:
    """The cards in the order of their best ranks, and the card that each plays as."""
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
