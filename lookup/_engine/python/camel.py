"""Camel Cards: ranking a hand, and summing bids by position."""

from __future__ import annotations

from lookup._engine.python.base import RankerBase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from lookup._engine.protocol import CamelArrays


class CamelRanker(RankerBase):
    _tables: tuple[CamelArrays, ...] = ()

    def load(self, plain: CamelArrays, jokers: CamelArrays, ranks: bytes) -> None:
        """`ranks` gives the rank that each byte of text stands for."""
        self._ranks, self._tables = ranks, (plain, jokers)

    def evaluate(self, hand: str | Sequence[str], *, jokers: bool = False) -> int:
        """A hand's strength. Higher wins; only the order is promised."""
        if self._tables and type(hand) is str and type(jokers) is bool and hand.isascii():
            cards = hand.encode().translate(self._ranks)
            if len(cards) == 5 and max(cards) < 13:
                return _strength(self._tables[jokers], cards)
        return self._fallback(hand, jokers=jokers)


def _strength(table: CamelArrays, hand: Sequence[int]) -> int:
    """Its type, and then its cards as digits."""
    perfect_hash, types, primes, digits = table
    product, order = 1, 0
    for card in hand:
        product *= primes[card]
        order = order * 13 + digits[card]
    return types[perfect_hash.slot(product)] * 13**5 + order


def scan_bids(
    data: bytes, start: int, end: int, ranks: bytes, separators: bytes, longest_bid: int
) -> tuple[bytes, bytes, int, int]:
    """As `scan_deals`: the lines' ranks, their 64-bit bids, where it stopped, how many."""
    return b"", b"", start, 0


def sum_winnings(
    hands: Sequence[int], bids: Sequence[int], table: CamelArrays
) -> tuple[int, int, int]:
    """The total of hands of five ranks each, in three parts worth 1, 2^32 and 2^64."""
    strengths = [_strength(table, hands[start : start + 5]) for start in range(0, len(hands), 5)]
    weakest_first = sorted(range(len(bids)), key=strengths.__getitem__)
    return sum(position * bids[hand] for position, hand in enumerate(weakest_first, 1)), 0, 0
