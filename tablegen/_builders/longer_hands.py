"""Deriving a card table's entries, for hands of every size, from the hands that were judged.

A hand with more cards than play is worth the best of the hands that leave one card out. A table
has two kinds of entry: one for a hand's ranks, and one for the ranks that it holds in one suit.
"""

from array import array
from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from lookup._cards import MAX_CARDS, PRIMES, RANK_MASKS, SUITS, product_of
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
    by_mixture = _best_strengths(plan, plan.strengths.unsuited, copies=len(SUITS))
    # The first prime that keeps all the products apart, in the 32 bits that are hashed, will do.
    for wild_prime in WILD_PRIMES if plan.wild_cards else (0,):
        entries = {}
        for (_, wilds), strengths in by_mixture.items():
            factor = wild_prime**wilds
            entries.update({product * factor: strength for product, strength in strengths.items()})
        if distinct(entries):
            return entries, wild_prime
    raise AssertionError("no wild prime keeps the products apart")


def _flush_entries(plan: Plan) -> "array[int]":
    by_mixture = _best_strengths(plan, plan.strengths.suited, copies=1)
    deck = plan.strengths.rising_ranks()
    blocks = MAX_CARDS + 1 if plan.wild_cards else 1
    flushes = array("H", [0]) * (blocks * RANK_MASKS)
    for naturals, wilds in plan.mixtures():
        for ranks in rank_sets(deck, naturals):
            strength = by_mixture[naturals, wilds][product_of(ranks)]
            flushes[wilds * RANK_MASKS + rank_mask(ranks)] = strength
    return flushes


def _best_strengths(
    plan: Plan, judged: StrengthByRanks, copies: int
) -> dict[tuple[int, int], dict[int, int]]:
    """For each number of natural cards and of wild ones, return the strength of each product."""
    deck = plan.strengths.rising_ranks()
    by_mixture: dict[tuple[int, int], dict[int, int]] = {}
    for naturals, wilds in plan.mixtures():
        if naturals + wilds <= plan.plays:
            hands = rank_multisets(deck, naturals, copies)
            best = {product_of(ranks): judged.get(ranks, 0) for ranks in hands}
        else:
            # The card that does not play is either a natural one or a wild one.
            best = _with_one_more(by_mixture.get((naturals - 1, wilds), {}), deck, copies)
            for product, strength in by_mixture.get((naturals, wilds - 1), {}).items():
                best[product] = max(strength, best.get(product, 0))
        by_mixture[naturals, wilds] = best
    return by_mixture


def _with_one_more(shorter: dict[int, int], deck: list[int], copies: int) -> dict[int, int]:
    """Add each card to each hand, which multiplies its key by a prime.

    The weakest hands go first, so the best strength for a key is the one that is written last.
    """
    primes = [(PRIMES[rank], PRIMES[rank] ** copies) for rank in deck]
    longer = {}
    for product, strength in sorted(shorter.items(), key=itemgetter(1)):
        for prime, every_copy in primes:
            if product % every_copy:
                longer[product * prime] = strength
    return longer
