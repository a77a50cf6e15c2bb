"""Counting how often one hold'em hand beats another, over all 1,712,304 boards.

Boards are first counted as if there were no flushes. Only their ranks then matter, and those make
6,175 classes. At most one suit can appear three times or more on a board. So for each suit in turn,
the count is corrected on the boards where it does, which make 36,608 classes.

A set of classes is one long integer, with a bit for each. A hand's strength on every class is a
list of such integers, called *planes*, one for each bit of a strength, highest first. So two hands
are compared on all the boards in a few dozen operations.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb, prod
from typing import NamedTuple

from lookup._cards import FLOP, RANK_MASKS, RANKS, RIVER, SUIT_SHIFTS, SUITS, ids_of, product_of
from lookup._tables.cards import StrengthTable
from tablegen._builders.card_classes import rank_mask, rank_multisets
from tablegen._rules.verdicts import Ranks

Planes = list[int]
ALL_RANKS = range(len(RANKS))
STRENGTH_BITS = 13


class Board(NamedTuple):
    suited: Ranks  # These are the ranks in the suit that is being corrected for, if any.
    others: Ranks


class Counts(NamedTuple):
    """The boards on which the first hand wins, and those on which the hands tie."""

    wins: int
    ties: int


class MatchupCounter:
    def __init__(self, table: StrengthTable) -> None:
        by_ranks = [Board((), ranks) for ranks in rank_multisets(ALL_RANKS, RIVER)]
        with_a_suit = [
            Board(suited, others)
            for size in range(FLOP, RIVER + 1)
            for suited in combinations(ALL_RANKS, size)
            for others in combinations_with_replacement(ALL_RANKS, RIVER - size)
        ]
        self._all_boards = _Boards(table, by_ranks, other_suits=len(SUITS))
        self._suited_boards = _Boards(table, with_a_suit, other_suits=len(SUITS) - 1)
        # Many matchups have the same ranks, and the same cards in some suit.
        self._by_ranks = cache(self._count_by_ranks)
        self._correction = cache(self._count_correction)

    def count(self, first: int, second: int) -> Counts:
        """The hands are masks."""
        ranks = _ranks_of(first), _ranks_of(second)
        wins, ties = self._by_ranks(*ranks)
        for shift in SUIT_SHIFTS:
            in_suit = (first >> shift) % RANK_MASKS, (second >> shift) % RANK_MASKS
            more_wins, more_ties = self._correction(*ranks, *in_suit)
            wins += more_wins
            ties += more_ties
        return Counts(wins, ties)

    def _count_by_ranks(self, first: Ranks, second: Ranks) -> Counts:
        boards = self._all_boards
        won, tied = _compare(boards.without_flush(first), boards.without_flush(second))
        weights = boards.weights(tuple(sorted(first + second)))
        return Counts(_weigh(won, weights), _weigh(tied, weights))

    def _count_correction(
        self, first: Ranks, second: Ranks, first_in_suit: int, second_in_suit: int
    ) -> Counts:
        """Return what one suit's flushes change. Each hand's ranks in that suit are a mask."""
        if (first, first_in_suit) > (second, second_in_suit):
            # Both orders of the hands share one count. The number of boards stays the same, so
            # the first hand loses whatever the second hand and the ties gain.
            swapped = self._correction(second, first, second_in_suit, first_in_suit)
            return Counts(wins=-swapped.wins - swapped.ties, ties=swapped.ties)

        boards = self._suited_boards
        held_in_suit = [rank for rank in ALL_RANKS if (first_in_suit | second_in_suit) >> rank & 1]
        held_elsewhere = Counter(first + second) - Counter(held_in_suit)
        weights = boards.weights(tuple(sorted(held_elsewhere.elements())))
        possible = boards.lacking_in_suit(held_in_suit)

        won, tied = _compare(
            boards.with_flush(first, first_in_suit), boards.with_flush(second, second_in_suit)
        )
        won_by_ranks, tied_by_ranks = boards.compare_by_ranks(first, second)
        return Counts(
            wins=_weigh(won & possible, weights) - _weigh(won_by_ranks & possible, weights),
            ties=_weigh(tied & possible, weights) - _weigh(tied_by_ranks & possible, weights),
        )


class _Boards:
    """Some classes of boards.

    `other_suits` is 4 when flushes are ignored, and 3 when one suit is being corrected for.
    """

    def __init__(self, table: StrengthTable, boards: list[Board], other_suits: int) -> None:
        self.every_class = (1 << len(boards)) - 1
        self._table = table
        self._other_suits = other_suits
        self._products = [product_of(board.suited + board.others) for board in boards]
        self._suit_masks = [rank_mask(board.suited) for board in boards]
        self._in_suit = [_set_of(rank in board.suited for board in boards) for rank in ALL_RANKS]
        # For each rank, the classes by how many cards of it they have outside the suit.
        self._copies = [_by_value([board.others.count(r) for board in boards]) for r in ALL_RANKS]
        self._full_deck = _by_value([self._ways(board) for board in boards])

        self.without_flush = cache(self._without_flush)
        self.with_flush = cache(self._with_flush)
        self.compare_by_ranks = cache(self._compare_by_ranks)
        self.weights = cache(self._weights)
        self._flushes = cache(self._flushes_with)

    def lacking_in_suit(self, ranks: list[int]) -> int:
        """Return the classes that have none of these cards of the suit."""
        clashing = 0
        for rank in ranks:
            clashing |= self._in_suit[rank]
        return self.every_class ^ clashing

    def _ways(self, board: Board) -> int:
        return prod(comb(self._other_suits, board.others.count(r)) for r in set(board.others))

    def _weights(self, held: Ranks) -> dict[int, int]:
        """Group the classes by their number of real boards.

        `held` has the ranks of both hands' cards outside the suit, which no board can use.
        """
        if not held:
            return self._full_deck
        rank = held[-1]
        left = self._other_suits - held.count(rank)
        groups: dict[int, int] = defaultdict(int)
        for weight, classes in self.weights(held[:-1]).items():
            for copies, with_copies in self._copies[rank].items():
                if copies <= left:
                    # The last held card takes one from the cards of its rank that were left.
                    new_weight = weight * comb(left, copies) // comb(left + 1, copies)
                    groups[new_weight] |= classes & with_copies
        return {weight: classes for weight, classes in groups.items() if classes}

    def _without_flush(self, hand: Ranks) -> Planes:
        table = self._table
        key = product_of(hand)
        strengths = {p: table.strengths[table.hash.slot(key * p)] for p in set(self._products)}
        return _planes_of([strengths[product] for product in self._products])

    def _flushes_with(self, in_suit: int) -> Planes:
        return _planes_of([self._table.flushes[in_suit | mask] for mask in self._suit_masks])

    def _with_flush(self, hand: Ranks, in_suit: int) -> Planes:
        """A hand is the better of its flush, if it has one, and what its ranks make."""
        flushes = self._flushes(in_suit)
        others = self.without_flush(hand)
        is_better, _ = _compare(flushes, others)
        pairs = zip(flushes, others, strict=True)
        return [flush & is_better | other & ~is_better for flush, other in pairs]

    def _compare_by_ranks(self, first: Ranks, second: Ranks) -> tuple[int, int]:
        return _compare(self.without_flush(first), self.without_flush(second))


def _compare(first: Planes, second: Planes) -> tuple[int, int]:
    """Return the classes where the first is higher, and those where both are equal.

    The highest bit in which two strengths differ decides between them.
    """
    higher = 0
    decided = 0
    for first_bits, second_bits in zip(first, second, strict=True):
        now_decided = decided | (first_bits ^ second_bits)
        higher |= (now_decided ^ decided) & first_bits
        decided = now_decided
    return higher, ~decided


def _weigh(classes: int, weights: dict[int, int]) -> int:
    """Return the number of real boards in some classes."""
    return sum([weight * (classes & group).bit_count() for weight, group in weights.items()])


def _set_of(flags: Iterable[bool]) -> int:
    return _bit_of_each(bytes(flags), 0)


def _by_value(values: Sequence[int]) -> dict[int, int]:
    """Return, for each value, the set of the classes that have it."""
    return {value: _set_of(map(value.__eq__, values)) for value in set(values)}


def _planes_of(strengths: list[int]) -> Planes:
    low_bytes = array("B", [strength & 0xFF for strength in strengths]).tobytes()
    high_bytes = array("B", [strength >> 8 for strength in strengths]).tobytes()
    planes = [_bit_of_each(low_bytes, bit) for bit in range(8)]
    planes += [_bit_of_each(high_bytes, bit) for bit in range(STRENGTH_BITS - 8)]
    return planes[::-1]


def _bit_of_each(numbers: bytes, bit: int) -> int:
    """Gather one bit of each byte into an integer, by way of the digits 0 and 1."""
    digit_by_byte = bytes(ord("0") + (byte >> bit & 1) for byte in range(256))
    return int(numbers.translate(digit_by_byte), 2)


@cache
def _ranks_of(hand: int) -> Ranks:
    return tuple(card // len(SUITS) for card in ids_of(hand))
