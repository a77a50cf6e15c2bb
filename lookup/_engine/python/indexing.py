"""The index of a deal up to suits."""

from collections.abc import Sequence
from itertools import islice
from math import comb

from lookup._cards import SUIT_SHIFTS, bits_of
from lookup._engine.protocol import Indexing
from lookup._engine.python.rank import RANK_MASK
from lookup._support.arrays import rows_of

MAX_SHAPES = 128
LAYOUT_SIZE = 11


def index_rows(by: Indexing, rows: memoryview, out: memoryview) -> int:
    """Fill `out` with 64-bit indexes. Returns the first bad row, or -1."""
    for at, row in enumerate(rows_of(rows)):
        bits = [by.bits[card] if 0 <= card < len(by.bits) else 0 for card in row]
        if len(set(bits) - {0}) < len(row):
            return at
        each = iter(bits)
        out[at] = _index(by, [sum(islice(each, size)) for size in by.sizes])
    return -1


def index_deal(ranker: object, by: Indexing, rounds: tuple[object, ...]) -> int | None:
    """A reader of one deal, as users write its rounds."""
    return None


def _index(by: Indexing, rounds: Sequence[int]) -> int:
    suits = sorted((_suit(by, rounds, shift) for shift in SUIT_SHIFTS), reverse=True)
    shape = (suits[1][0] * by.widths[0] + suits[2][0]) * by.widths[1] + suits[3][0]
    start = LAYOUT_SIZE * by.layout_of[shape]
    index, *factors = by.layouts[start : start + LAYOUT_SIZE]
    for at, (_, number) in enumerate(suits):
        for size in range(1, len(suits) - at + 1):
            index += comb(number + size - 1, size) * factors.pop(0)
    return index


def _suit(by: Indexing, rounds: Sequence[int], shift: int) -> tuple[int, int]:
    """Its shape and its number."""
    shape = number = used = 0
    for at, (cards, size) in enumerate(zip(rounds, by.sizes, strict=True)):
        ranks = cards >> shift & RANK_MASK
        without_gaps = sum(bit >> (used & bit - 1).bit_count() for bit in bits_of(ranks))
        place, count = divmod(by.subsets[without_gaps], 8)
        number += place * by.scales[at * MAX_SHAPES + shape]
        shape, used = shape * (size + 1) + count, used | ranks
    return shape, number
