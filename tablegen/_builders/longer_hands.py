"""Derives the entries for longer hands, and for wild cards, from those of the cards that play."""

from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, combinations_with_replacement

from lookup._cards import MAX_CARDS, RANK_MASKS, SUITS, product_of
from tablegen._packing.hashing import distinct
from tablegen._rules.protocol import Ranks

# A wild card's factor is the first of these that keeps all products apart modulo 2^32.
# The vector kernels hold a prime in seven bits.
WILD_PRIMES = (43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97, 101, 103, 107, 109, 113, 127)


@dataclass
class Entries:
    products: dict[int, int]
    flushes: "array[int]" = field(default_factory=lambda: array("H", [0]) * RANK_MASKS)
    one_probe: bool = False
    wild_prime: int = 0


def never_harms(unsuited: dict[Ranks, int], suited: dict[Ranks, int]) -> bool:
    """The better of the ranks' entry and the suit's is right only if a flush never harms a hand."""
    return all(strength >= unsuited[ranks] for ranks, strength in suited.items())


def derive(
    unsuited: dict[Ranks, int],
    suited: dict[Ranks, int],
    sizes: range,
    most_wild: int = 0,
    by_judge: bool = False,
) -> Entries:
    """Ranks come lowest first. A wild card is any card; but `by_judge`, the ranks that are fewer
    than the smallest size say what those cards are worth beside wild ones."""
    wild_counts = range(min(most_wild, sizes[-1]) + 1)
    deck = sorted({rank for ranks in unsuited for rank in ranks})
    plays = sizes[0] if by_judge else max(map(len, unsuited))

    best = _best_choice(unsuited, deck, plays, by_judge)
    hands = [
        (product_of(ranks), wilds, best(ranks, wilds))
        for size in sizes
        for wilds in wild_counts[: size + 1]
        for ranks in multisets(deck, size - wilds)
    ]
    wild_prime = next(
        prime
        for prime in (WILD_PRIMES if most_wild else (0,))
        if distinct([product * prime**wilds for product, wilds, _ in hands])
    )
    products = {product * wild_prime**wilds: strength for product, wilds, strength in hands}

    best = _best_choice(suited, deck, plays, by_judge)
    flushes = array("H", [0]) * (RANK_MASKS * (MAX_CARDS + 1 if most_wild else 1))
    for size in sizes:
        for wilds in wild_counts[: size + 1]:
            for ranks in combinations(deck, size - wilds):
                flushes[wilds * RANK_MASKS + sum(1 << rank for rank in ranks)] = best(ranks, wilds)
    return Entries(products, flushes, never_harms(unsuited, suited), wild_prime)


def _best_choice(
    judged: dict[Ranks, int], deck: list[int], plays: int, by_judge: bool
) -> Callable[[Ranks, int], int]:
    @cache
    def best(ranks: Ranks, wilds: int) -> int:
        if len(ranks) + wilds > plays:
            shorter = (ranks[:index] + ranks[index + 1 :] for index in range(len(ranks)))
            options = [best(rest, wilds) for rest in shorter]
            # A wild card that can copy any card is left out only when nothing else can be.
            if wilds and (by_judge or not ranks):
                options.append(best(ranks, wilds - 1))
            return max(options)
        if wilds and not by_judge:
            return max(best(tuple(sorted((*ranks, rank))), wilds - 1) for rank in deck)
        return judged.get(ranks, 0)

    return best


def multisets(deck: list[int], size: int) -> Iterator[Ranks]:
    copies = len(SUITS)
    for ranks in combinations_with_replacement(deck, size):
        if all(ranks[index] != ranks[index + copies] for index in range(size - copies)):
            yield ranks
