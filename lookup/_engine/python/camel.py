"""Camel Cards: summing bids by position."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from lookup._tables.keys import PerfectHash


def scan_bids(
    chunk: bytes, start: int, ranks: bytes, separators: bytes, longest_bid: int
) -> tuple[bytes, bytes, int, int]:
    """Read ordinary lines: their ranks, their 64-bit bids, where it stopped, how many lines.

    The twin of the native scanner is the parser, so this leaves every line to it.
    """
    return b"", b"", start, 0


def sum_winnings(
    hands: Sequence[int],
    bids: Sequence[int],
    perfect_hash: PerfectHash,
    types: Sequence[int],
    primes: Sequence[int],
    digits: Sequence[int],
) -> tuple[int, int, int]:
    """The total of hands of five ranks each, in three parts worth 1, 2^32 and 2^64."""
    strengths = []
    for start in range(0, len(hands), 5):
        product, order = 1, 0
        for card in hands[start : start + 5]:
            product *= primes[card]
            order = order * 13 + digits[card]
        strengths.append(types[perfect_hash.slot(product)] * 13**5 + order)
    weakest_first = sorted(range(len(bids)), key=strengths.__getitem__)
    return sum(position * bids[hand] for position, hand in enumerate(weakest_first, 1)), 0, 0
