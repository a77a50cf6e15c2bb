"""Camel Cards: summing bids by position."""

from collections.abc import Sequence

from lookup._tables import PerfectHash


def scan_bids(
    chunk: str, start: int, ranks: bytes, separators: bytes, longest_bid: int
) -> tuple[bytes, bytes, int, int]:
    """In Python, the parser does the scanner's work, so this leaves every line to it."""
    return b"", b"", start, 0


def sum_winnings(
    hands: Sequence[int],
    bids: Sequence[int],
    perfect_hash: PerfectHash,
    types: Sequence[int],
    primes: Sequence[int],
    digits: Sequence[int],
) -> tuple[int, int, int]:
    strengths = []
    for start in range(0, len(hands), 5):
        product, order = 1, 0
        for card in hands[start : start + 5]:
            product *= primes[card]
            order = order * 13 + digits[card]
        strengths.append(types[perfect_hash.slot(product)] * 13**5 + order)
    weakest_first = sorted(range(len(bids)), key=strengths.__getitem__)
    return sum(position * bids[hand] for position, hand in enumerate(weakest_first, 1)), 0, 0
