"""The index of a deal up to suits. `Indexing`, in protocol.py, describes the tables."""

from collections.abc import Sequence
from itertools import islice
from math import comb
from typing import NamedTuple

from lookup._arrays import rows_of
from lookup._cards import SUIT_SHIFTS, bits_of
from lookup._engine.protocol import MAX_SHAPES, Indexing
from lookup._engine.python.ranking import RANK_MASK

LAYOUT_SIZE = 11  # A layout's first index, and 4 + 3 + 2 + 1 factors.


class Suit(NamedTuple):
    """The cards of one suit in a deal."""

    shape: int  # How many it has in each round.
    number: int  # Which ranks those are, among all suits of that shape.


def index_rows(indexing: Indexing, rows: memoryview, out: memoryview) -> int:
    """Write the 64-bit index of each row of ids. Returns the first bad row, or -1."""
    for row, ids in enumerate(rows_of(rows)):
        bits = [indexing.bits[card] if 0 <= card < len(indexing.bits) else 0 for card in ids]
        if 0 in bits or len(set(bits)) < len(bits):
            return row
        cards = iter(bits)
        rounds = [sum(islice(cards, size)) for size in indexing.sizes]
        out[row] = _index_of(indexing, rounds)
    return -1


def index_deal(ranker: object, indexing: Indexing, rounds: tuple[object, ...]) -> int | None:
    """The C reads one deal as users write its rounds. This engine leaves that to the parser."""
    return None


def _index_of(indexing: Indexing, rounds: Sequence[int]) -> int:
    # Sorting the suits is what makes the index the same for every permutation of them.
    suits = sorted([_suit_of(indexing, rounds, shift) for shift in SUIT_SHIFTS], reverse=True)
    _, second, third, fourth = suits  # The first suit's shape follows from the others'.
    third_base, fourth_base = indexing.widths
    shapes = (second.shape * third_base + third.shape) * fourth_base + fourth.shape

    start = LAYOUT_SIZE * indexing.layout_of[shapes]
    index, *factors = indexing.layouts[start : start + LAYOUT_SIZE]
    for place, suit in enumerate(suits):
        for size in range(1, len(suits) - place + 1):
            # So many multisets of this size hold only lower numbers.
            index += comb(suit.number + size - 1, size) * factors.pop(0)
    return index


def _suit_of(indexing: Indexing, rounds: Sequence[int], shift: int) -> Suit:
    shape = 0
    number = 0
    used_ranks = 0
    for turn, (cards, size) in enumerate(zip(rounds, indexing.sizes, strict=True)):
        ranks = cards >> shift & RANK_MASK
        # Ranks are counted among those that earlier rounds have left.
        closed_up = sum(rank >> (used_ranks & (rank - 1)).bit_count() for rank in bits_of(ranks))
        place, count = divmod(indexing.subsets[closed_up], 8)
        number += place * indexing.scales[turn * MAX_SHAPES + shape]
        shape = shape * (size + 1) + count
        used_ranks |= ranks
    return Suit(shape, number)
