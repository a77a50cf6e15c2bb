"""Every class of hands that a table ranks, read from the table itself.

A *class* is a set of hands that the table cannot tell apart, such as all the throws of one roll.
`entries` adds the classes up by strength, and `check` compares those of two tables.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, combinations_with_replacement, product
from math import comb, prod
from typing import NamedTuple

from lookup._cards import (
    DIFFERENT_SUITS,
    NAMES,
    PRIMES,
    RANKS,
    SUITS,
    TWO_AND_THREE,
    Deck,
    mask_of,
    product_of,
)
from lookup._tables.camel import CamelTable, spelt
from lookup._tables.cards import CardTable
from lookup._tables.dice import DiceTable
from lookup._tables.file import Table
from lookup._tables.outcomes import count_throws
from lookup._tables.places import FAMILIES
from tablegen._builders.card_classes import classes_of
from tablegen._builders.rankers import ranker_of


class RankedClass(NamedTuple):
    """What a table says of one class of hands."""

    strength: int
    category: str
    points: int | None
    example: str  # This is one hand of the class, as text.
    key: int  # This is the product of the example's primes.
    hand_count: int


def ranked_classes(table: Table) -> Iterator[RankedClass]:
    """Yield the classes of any table. One that ranks no hands, such as `preflop`, has none."""
    family = FAMILIES.get(table.fact("kind"))
    if family in READERS:
        yield from READERS[family](table)


def _dice_classes(file: Table) -> Iterator[RankedClass]:
    table = DiceTable(file)
    separator = "-" if table.faces > 9 else ""
    for roll in combinations_with_replacement(range(table.faces, 0, -1), table.dice):
        strength = table.strength(roll)
        yield RankedClass(
            strength=strength,
            category=table.category(strength),
            points=table.points(strength),
            example=separator.join(map(str, roll)),
            key=product_of(roll, table.by_face),
            hand_count=count_throws(roll),
        )


def _camel_classes(file: Table) -> Iterator[RankedClass]:
    """The order of the cards matters in Camel Cards, so every hand is a class of its own."""
    table = CamelTable(file, jokers=False)
    for ranks in product(range(len(RANKS)), repeat=5):
        hand = bytes(ranks)
        yield RankedClass(
            strength=table.strength(hand),
            category=table.category(hand),
            points=None,
            example=spelt(hand),
            key=product_of(hand),
            hand_count=1,
        )


def _poker_classes(file: Table) -> Iterator[RankedClass]:
    table = CardTable(file)
    high = table.high
    if table.choice == TWO_AND_THREE:
        # Omaha only limits which five cards may play. Another table ranks them.
        yield from _poker_classes(high.file)
        return

    # The table `wild` names no wild cards of its own. One joker reaches all of its strengths.
    needs_joker = high.wild_prime and not high.by_judge
    deck, ranker = ranker_of(table, jokers=1 if needs_joker else 0)

    for cards, hand_count in _example_hands(table, deck):
        strength = ranker.rank(mask_of(cards), 0, False)
        if not strength:
            continue  # The hand does not qualify, as a pair does not for eight or better.
        primes = [high.wild_prime if card in deck.wild else PRIMES[card // 4] for card in cards]
        yield RankedClass(
            strength=strength,
            category=high.category(strength),
            points=high.points[strength] if high.points else None,
            example=" ".join(NAMES[card] for card in cards),
            key=prod(primes),
            hand_count=hand_count,
        )


def _example_hands(table: CardTable, deck: Deck) -> Iterator[tuple[Sequence[int], int]]:
    """Yield the cards of one hand of each class, and the number of hands in the class."""
    fewest = table.total_sizes[0]
    most = table.total_sizes[-1]
    most_that_play = min(table.high.plays, most)

    if table.choice == DIFFERENT_SUITS:
        # Every suit matters in badugi, so every hand is a class of its own.
        for cards in combinations(deck.ids[::-1], most):
            yield cards, 1
    else:
        for size in range(fewest, most_that_play + 1):
            for hand in classes_of(deck, size):
                choices_of_wilds = comb(len(deck.wild), len(hand.wilds))
                yield hand.example(), _count_suitings(hand.ranks, hand.suited) * choices_of_wilds

    if most > most_that_play:
        # One longest hand counts for nothing, but lets `check` see a change in the number of cards.
        hand = next(classes_of(deck, most))
        yield hand.example(), 0


def _count_suitings(ranks: Sequence[int], suited: bool) -> int:
    """Return the number of ways to give suits to the ranks, either all one suit or not."""
    if not ranks:
        in_one_suit = 1  # Every card of the hand is wild.
    elif len(set(ranks)) == len(ranks):
        in_one_suit = len(SUITS)
    else:
        in_one_suit = 0
    if suited:
        return in_one_suit

    in_any_suits = prod(comb(len(SUITS), copies) for copies in Counter(ranks).values())
    return in_any_suits - in_one_suit


# `entries`, `show` and `check` learn of a family of tables here, or from `_outcome_classes`.
READERS: dict[str, Callable[[Table], Iterator[RankedClass]]] = {
    "dice": _dice_classes,
    "camel": _camel_classes,
    "poker": _poker_classes,
}
