"""Counts the hands of a random opponent by class.

Apart from a flush, a hand's strength depends on its pair of ranks alone.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement

from lookup._cards import SUIT_SHIFTS, bits_of
from lookup._engine.python.pots import Counts
from lookup._engine.python.rank import RANK_MASK, Lookup


def count_against_random(
    lookup: Lookup,
    hands: list[int],
    random: int,
    board: int,
    missing: int,
    deck: int,
    counts: Counts,
) -> None:
    for runout in combinations(bits_of(deck), missing):
        whole = board | sum(runout)
        strengths = [
            0 if who == random else lookup.rank(hand, whole) for who, hand in enumerate(hands)
        ]
        best = max(strengths)
        outcomes: Counter[int] = Counter()
        for strength, ways in _opposing_strengths(lookup, whole, deck & ~whole):
            outcomes[min(max(strength, best - 1), best + 1)] += ways
        for strengths[random], ways in outcomes.items():
            counts.settle([strengths], ways)


def _opposing_strengths(lookup: Lookup, board: int, deck: int) -> Iterator[tuple[int, int]]:
    suits = (RANK_MASK << shift for shift in SUIT_SHIFTS)
    suit = sum(suit for suit in suits if (board & suit).bit_count() >= 3)
    kinds = Counter((lookup.primes[card], card & suit) for card in bits_of(deck))
    product = lookup.product(board)
    for one, other in combinations_with_replacement(kinds, 2):
        ways = kinds[one] * (kinds[one] - 1) // 2 if one is other else kinds[one] * kinds[other]
        yield lookup.one_probe(board | one[1] | other[1], product * one[0] * other[0]), ways
