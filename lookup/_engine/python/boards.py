"""Counts boards by class, not one by one.

Suits matter only where a flush is possible, and five cards have at most one suit that comes
three times. So count every board by its ranks alone; then, suit by suit, take back the boards
that allow a flush, and count them again with it.
"""

from itertools import combinations, combinations_with_replacement
from math import comb, prod

from lookup._cards import RIVER, SUIT_SHIFTS, TWO_AND_THREE, bits_of
from lookup._engine.python.pots import Counts
from lookup._engine.python.rank import RANK_MASK, Lookup

Primes = tuple[int, ...]


def count_board_classes(
    lookups: list[Lookup], hands: list[int], board: int, missing: int, pool: int, counts: Counts
) -> None:
    high = lookups[0]
    omaha = high.choice == TWO_AND_THREE
    unsuited = _Unsuited(lookups, hands)
    for primes, ways in _rank_classes(high, pool, missing):
        counts.settle(unsuited.strengths(_primes(high, board) + primes), ways)

    for shift in SUIT_SHIFTS:
        suit = RANK_MASK << shift
        held = [hand >> shift & RANK_MASK for hand in hands]
        max_held = min(2, max(ranks.bit_count() for ranks in held))
        if omaha and max_held < 2:
            continue
        for suited in range(max(0, RIVER - max_held - (board & suit).bit_count()), missing + 1):
            others = _rank_classes(high, pool & ~suit, missing - suited)
            for cards in combinations(bits_of(pool & suit), suited):
                known = _primes(high, board | sum(cards))
                shown = (board | sum(cards)) >> shift & RANK_MASK
                flushes = [
                    high.two_and_three_flush(ranks, shown) if omaha else high.flushes[ranks | shown]
                    for ranks in held
                ]
                for primes, ways in others:
                    plain = unsuited.strengths(known + primes)
                    counts.settle(plain, -ways)
                    counts.settle([list(map(max, plain[0], flushes)), *plain[1:]], ways)


def _primes(lookup: Lookup, cards: int) -> Primes:
    return tuple(lookup.primes[card] for card in bits_of(cards))


def _rank_classes(lookup: Lookup, pool: int, size: int) -> list[tuple[Primes, int]]:
    """Each choice of ranks, as primes, and the number of ways to draw it from the pool."""
    left = _primes(lookup, pool)
    return [
        (primes, ways)
        for primes in combinations_with_replacement(set(left), size)
        if (ways := prod(comb(left.count(prime), primes.count(prime)) for prime in set(primes)))
    ]


class _Unsuited:
    """Every player's strengths on a board, as if it allowed no flush."""

    def __init__(self, lookups: list[Lookup], hands: list[int]) -> None:
        self._lookups = lookups
        self._omaha = lookups[0].choice == TWO_AND_THREE
        self._pairs = [lookups[0].products(hand, 2) for hand in hands]
        self._by_part: dict[int, list[list[int]]] = {}
        self._by_board: dict[int, list[list[int]]] = {}

    def strengths(self, primes: Primes) -> list[list[int]]:
        board = prod(primes)
        if board not in self._by_board:
            threes = combinations(primes, 3 if self._omaha else RIVER)
            parts = [self._with_part(prod(part)) for part in threes]
            self._by_board[board] = [
                list(map(max, zip(*half, strict=True))) for half in zip(*parts, strict=True)
            ]
        return self._by_board[board]

    def _with_part(self, part: int) -> list[list[int]]:
        if part not in self._by_part:
            self._by_part[part] = [
                [max(lookup.probe(pair * part) for pair in pairs) for pairs in self._pairs]
                for lookup in self._lookups
            ]
        return self._by_part[part]
