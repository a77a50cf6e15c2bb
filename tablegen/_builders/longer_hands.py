"""Deriving a card table's entries, for hands of every size, from the hands that were judged.

A hand with more cards than play is worth the best of the hands that leave one card out. A table
has two kinds of entry: one for a hand's ranks, and one for the ranks that it holds in one suit.
"""

from array import array
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from lookup._cards import MAX_CARDS, RANK_MASKS, product_of
from tablegen._builders.card_classes import rank_mask, rank_multisets, rank_sets
from tablegen._packing import distinct
from tablegen._rules.verdicts import Ranks

StrengthByRanks = dict[Ranks, int]

# These follow the primes of the ranks. The vector kernels hold a prime in seven bits.
WILD_PRIMES = (43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97, 101, 103, 107, 109, 113, 127)


class Strengths(NamedTuple):
    """The strengths of the hands that play whole, by the ranks of their natural cards."""

    unsuited: StrengthByRanks
    suited: StrengthByRanks

    def rising_ranks(self) -> list[int]:
        return sorted({rank for ranks in self.unsuited for rank in ranks})

    def suits_matter(self) -> bool:
        return any(strength != self.unsuited[ranks] for ranks, strength in self.suited.items())

    def flush_can_harm(self) -> bool:
        """If it can, then the better of a hand's two entries may not be its strength."""
        return any(strength < self.unsuited[ranks] for ranks, strength in self.suited.items())


class Plan(NamedTuple):
    """Which entries a table needs, and what they are derived from."""

    strengths: Strengths
    plays: int  # At most so many cards play.
    sizes: range  # Hands of these sizes get entries.
    wild_cards: int  # A hand holds at most so many.

    def mixtures(self) -> Iterator[tuple[int, int]]:
        """Yield each number of natural cards and of wild cards that a hand may have."""
        for size in self.sizes:
            for wilds in range(min(self.wild_cards, size) + 1):
                yield size - wilds, wilds


class Entries(NamedTuple):
    by_product: dict[int, int]  # The key is the product of the cards' primes.
    flushes: "array[int]"  # The index is a mask of ranks, plus RANK_MASKS for each wild card.
    wild_prime: int  # This is the prime of a wild card, or 0 if there are none.


def derive_entries(plan: Plan) -> Entries:
    by_product, wild_prime = _product_entries(plan)
    return Entries(by_product, _flush_entries(plan), wild_prime)


def _product_entries(plan: Plan) -> tuple[dict[int, int], int]:
    """Return the strength of each product, and the wild prime."""
    best = _best_strength(plan.strengths.unsuited, plan.plays)
    deck = plan.strengths.rising_ranks()
    hands = []
    for naturals, wilds in plan.mixtures():
        for ranks in rank_multisets(deck, naturals):
            hands.append((product_of(ranks), wilds, best(ranks, wilds)))

    # The first prime that keeps all the products apart, in the 32 bits that are hashed, will do.
    for wild_prime in WILD_PRIMES if plan.wild_cards else (0,):
        entries = {product * wild_prime**wilds: strength for product, wilds, strength in hands}
        if distinct(entries):
            return entries, wild_prime
    raise AssertionError("no wild prime keeps the products apart")


def _flush_entries(plan: Plan) -> "array[int]":
    best = _best_strength(plan.strengths.suited, plan.plays)
    deck = plan.strengths.rising_ranks()
    blocks = MAX_CARDS + 1 if plan.wild_cards else 1
    flushes = array("H", [0]) * (blocks * RANK_MASKS)
    for naturals, wilds in plan.mixtures():
        for ranks in rank_sets(deck, naturals):
            flushes[wilds * RANK_MASKS + rank_mask(ranks)] = best(ranks, wilds)
    return flushes


def _best_strength(judged: StrengthByRanks, plays: int) -> Callable[[Ranks, int], int]:
    """Return a function from some ranks and a number of wild cards to their best strength."""

    @cache
    def best(ranks: Ranks, wilds: int) -> int:
        if len(ranks) + wilds <= plays:
            return judged.get(ranks, 0)

        options = [best(ranks[:index] + ranks[index + 1 :], wilds) for index in range(len(ranks))]
        if wilds:
            options.append(best(ranks, wilds - 1))
        return max(options)

    return best
