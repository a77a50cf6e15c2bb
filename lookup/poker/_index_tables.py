"""The arithmetic by which deals are numbered up to suits, and the tables that the engine needs.

A suit's shape is how many of its cards each round has. Its number says which ranks those are. A
layout is the shapes of the four suits, in falling order. Suits of one shape can be swapped, so they
form a group, in which only the multiset of their numbers matters. An index is the first index of
its layout, plus the places of its groups' multisets, read as the digits of one number.

For example, take AsKs and then Qs7h7d, in rounds of 2 and 3. Spades have the shape (2, 1), hearts
and diamonds are a group of two with the shape (0, 1), and clubs have (0, 0). A *multiset* is a set
in which a member may repeat, as the number for "a seven" does in that group.

Users key their own tables by these indexes, so no order here can ever change.
"""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import groupby, product
from math import comb, prod
from typing import NamedTuple

from lookup._cards import MAX_CARDS, RANK_MASKS, RANKS, SUITS
from lookup._engine.protocol import MAX_SHAPES, Indexing

Sizes = tuple[int, ...]  # of the rounds
Shape = tuple[int, ...]
Layout = tuple[Shape, ...]

BITS_A_SUIT = 16


class Group(NamedTuple):
    """The suits of a layout that have one shape."""

    shape: Shape
    suits: int  # how many they are
    multisets: int  # in how many ways they can be given their numbers


class IndexTables(NamedTuple):
    layouts: list[Layout]
    starts: list[int]  # the first index of each layout, and then the number of indexes
    for_engine: Indexing


@cache
def index_tables(ranks: str, sizes: Sizes) -> IndexTables:
    """The tables for rounds of these sizes, dealt from a deck of these ranks."""
    layouts = _all_layouts(len(ranks), sizes)
    starts = [0]
    factors = array("Q")
    for layout in layouts:
        groups = groups_of(len(ranks), layout)
        factors.append(starts[-1])
        factors.extend(_factors(groups))
        starts.append(starts[-1] + prod(group.multisets for group in groups))

    widths, layout_of = _layouts_by_shapes(layouts, sizes)
    for_engine = Indexing(
        sizes=bytes(sizes),
        bits=_card_bits(ranks),
        subsets=_subset_places(),
        scales=_scales(len(ranks), sizes),
        widths=widths,
        layout_of=layout_of,
        layouts=factors,
    )
    return IndexTables(layouts, starts, for_engine)


def groups_of(rank_count: int, layout: Layout) -> list[Group]:
    groups = []
    for shape, alike in groupby(layout):
        suits = len(list(alike))
        numbers = _count_numbers(rank_count, shape)
        groups.append(Group(shape, suits, multisets=comb(numbers + suits - 1, suits)))
    return groups


def subset_at(place: int, size: int) -> Iterator[int]:
    """The members, falling, of the subset that has this place in colexicographic order.

    That order compares highest members first: {1, 0}, {2, 0}, {2, 1}, {3, 0} and so on. So
    comb(member, size) subsets come before the first whose highest is `member`.
    """
    for left in range(size, 0, -1):
        candidates = range(left - 1, left + place + 1)
        fitting = bisect_right(candidates, place, key=lambda member: comb(member, left))
        highest = candidates[fitting - 1]
        place -= comb(highest, left)
        yield highest


def multiset_at(place: int, size: int) -> Iterator[int]:
    """Likewise for a multiset. Adding 0, 1, 2 and so on to its rising members makes a subset."""
    added = size
    for member in subset_at(place, size):
        added -= 1
        yield member - added


def _count_numbers(rank_count: int, shape: Shape) -> int:
    """In how many ways one suit of this shape can be given its ranks."""
    ways = 1
    ranks_left = rank_count
    for cards in shape:
        ways *= comb(ranks_left, cards)
        ranks_left = max(ranks_left - cards, 0)
    return ways


def _shape_code(shape: Shape, sizes: Sizes) -> int:
    """A shape, or its first rounds, as the digits of one number."""
    code = 0
    for cards, size in zip(shape, sizes, strict=False):
        code = code * (size + 1) + cards
    return code


def _all_layouts(rank_count: int, sizes: Sizes) -> list[Layout]:
    layouts = set()
    for splits in product(*map(_splits_among_suits, sizes)):
        shapes = zip(*splits, strict=True)
        layouts.add(tuple(sorted(shapes, reverse=True)))
    # No suit has more cards than there are ranks.
    return sorted(layout for layout in layouts if max(map(sum, layout)) <= rank_count)


def _splits_among_suits(size: int) -> list[tuple[int, ...]]:
    """Each way to say how many of a round's cards each suit has."""
    counts = product(range(size + 1), repeat=len(SUITS))
    return [split for split in counts if sum(split) == size]


def _factors(groups: list[Group]) -> Iterator[int]:
    """A layout's factors, as `Indexing.layouts` has them.

    A suit has a slot for each size of multiset that it could start. Only the slot for the size that
    it does start is not 0, which lets the engine add up all the slots without a branch.
    """
    scale = 1
    suits_left = len(SUITS)
    for group in groups:
        for left_in_group in range(group.suits, 0, -1):
            for size in range(1, suits_left + 1):
                yield scale if size == left_in_group else 0
            suits_left -= 1
        scale *= group.multisets


def _layouts_by_shapes(layouts: list[Layout], sizes: Sizes) -> tuple[tuple[int, int], array[int]]:
    """`Indexing.widths` and `Indexing.layout_of`. The last three shapes imply the first."""
    codes = [[_shape_code(shape, sizes) for shape in layout[1:]] for layout in layouts]
    second_width, third_width, fourth_width = (
        max(column) + 1 for column in zip(*codes, strict=True)
    )
    layout_of = array("H", [0]) * (second_width * third_width * fourth_width)
    for place, (second, third, fourth) in enumerate(codes):
        layout_of[(second * third_width + third) * fourth_width + fourth] = place
    return (third_width, fourth_width), layout_of


def _scales(rank_count: int, sizes: Sizes) -> array[int]:
    """By a round and a suit's shape before it, how many numbers the earlier rounds can give."""
    scales = array("I", [0]) * (MAX_SHAPES * len(sizes))
    for rounds_done in range(len(sizes)):
        counts = [range(size + 1) for size in sizes[:rounds_done]]
        for shape in product(*counts):
            place = rounds_done * MAX_SHAPES + _shape_code(shape, sizes)
            scales[place] = _count_numbers(rank_count, shape)
    return scales


def _card_bits(ranks: str) -> array[int]:
    """By any byte, the bit of the card that has it as an id, or 0."""
    bits = array("Q", [0]) * 256
    for place, rank in enumerate(ranks):
        for suit in range(len(SUITS)):
            card = len(SUITS) * RANKS.index(rank) + suit
            bits[card] = 1 << (BITS_A_SUIT * suit + place)
    return bits


@cache
def _subset_places() -> array[int]:
    """`Indexing.subsets`. Masks of one size rise in colexicographic order, so it counts them."""
    seen_by_size = [0] * (len(RANKS) + 1)
    subsets = array("H")
    for mask in range(RANK_MASKS):
        size = mask.bit_count()
        # The size takes the low three bits. No deal has more than seven cards of a suit.
        subsets.append(8 * seen_by_size[size] + size if size <= MAX_CARDS else 0)
        seen_by_size[size] += 1
    return subsets
