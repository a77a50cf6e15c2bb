"""The classes of hands of cards, about which a judge is asked.

A *natural* card is one that is not wild. A *class* holds the hands that a judge cannot tell apart:
their natural cards have the same ranks, and either share one suit or do not. Ranks come highest
first, here and in every builder.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

from lookup._cards import NAMES, RANKS, SUITS, Deck
from tablegen._rules.verdicts import Ranks

SPADES = SUITS.index("s")


class HandClass(NamedTuple):
    ranks: Ranks  # These are of the natural cards alone.
    suited: bool
    wilds: tuple[int, ...] = ()  # These are the ids of some wild cards that fill the hand.

    def example(self) -> list[int]:
        """Return the ids of one hand of the class, with its wild cards first."""
        cards = list(self.wilds)
        for place, rank in enumerate(self.ranks):
            # Taking the suits in turn makes no flush, and repeats no card.
            suit = SPADES if self.suited else (SPADES - place) % len(SUITS)
            cards.append(len(SUITS) * rank + suit)
        return cards

    def shown(self) -> str:
        """Return an example and the judge's arguments, for a message."""
        names = " ".join(NAMES[card] for card in self.example())
        return f"{names} (ranks={self.ranks}, suited={self.suited})"

    def in_fingerprint(self) -> tuple[Ranks, bool]:
        """Return the class as the fingerprints of stored tables have it, lowest rank first."""
        return self.ranks[::-1], self.suited


def classes_of(deck: Deck, size: int) -> Iterator[HandClass]:
    """Yield every class of so many cards. Fingerprints depend on this order."""
    wild_cards = tuple(sorted(deck.wild, reverse=True))
    natural_ranks = sorted({card // len(SUITS) for card in deck.ids if card not in deck.wild})

    for wild_count in range(min(size, len(wild_cards)) + 1):
        wilds = wild_cards[:wild_count]
        natural_count = size - wild_count
        if natural_count > 1:  # One card is always suited, and so are none.
            for ranks in rank_multisets(natural_ranks, natural_count):
                yield HandClass(ranks, False, wilds)
        for ranks in rank_sets(natural_ranks, natural_count):
            yield HandClass(ranks, True, wilds)


def rank_multisets(rising: Sequence[int], size: int, copies: int = len(SUITS)) -> Iterator[Ranks]:
    """Yield every choice of so many of the ranks, with at most `copies` of each."""
    for ranks in combinations_with_replacement(rising, size):
        # The ranks are sorted, so too many of one would show as equal ranks `copies` apart.
        if all(ranks[index] != ranks[index + copies] for index in range(size - copies)):
            yield ranks[::-1]


def rank_sets(rising: Sequence[int], size: int) -> Iterator[Ranks]:
    """Yield every choice of so many different ranks, which is what one suit can hold."""
    for ranks in combinations(rising, size):
        yield ranks[::-1]


def rank_mask(ranks: Ranks) -> int:
    """Return a number with a bit for each of some different ranks."""
    return sum(1 << rank for rank in ranks)


def ranks_named(letters: str) -> list[int]:
    return [RANKS.index(letter) for letter in letters]
