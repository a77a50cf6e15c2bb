"""Exact chances, by counting every way to finish a deal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, repeat
from math import comb, prod
from typing import TYPE_CHECKING

from lookup._arguments import read_integer
from lookup._engine import NATIVE, engine
from lookup._errors import InputError
from lookup._tables.outcomes import count_throws
from lookup._wording import number_text, word_list

if TYPE_CHECKING:
    from lookup._small_games.reading import PieceReader
    from lookup._tables.outcomes import Dealing, OutcomeTable, Value

Draws = Iterable[tuple[tuple[int, ...], int]]  # Each has some ids, and the ways to draw them.

# Work is counted in microseconds of an ordinary machine, and never timed.
MOST_WORK = 3_000_000
WORK_OF_A_LOOK_UP = 0.4 if NATIVE else 4
WORK_OF_COUNTING_WAYS = 3


def count_outcomes(
    table: OutcomeTable,
    ranker: engine.OutcomeRanker,
    reader: PieceReader,
    hand: list[int],
    shared: list[int],
    dead: list[int],
    given_size: object,
) -> list[int]:
    """By outcome, the number of ways to finish the deal that give it."""
    dealing = table.dealing
    size = _read_size(dealing, given_size)
    if len(hand) > size:
        raise InputError(f"expected at most {reader.count(size)}, found {len(hand)}")
    if len(shared) > dealing.shared:
        expected = reader.count(dealing.shared, "shared ")
        raise InputError(f"expected at most {expected}, found {len(shared)}")
    if dead and dealing.faces:
        raise InputError("expected nothing for dead, since dice never run out")
    if not (hand or shared or dead):
        return table.counts(size)

    supply = _Dice(dealing) if dealing.faces else _Shoe(dealing, [*hand, *shared, *dead])
    to_hand = size - len(hand)
    to_shared = dealing.shared - len(shared)
    supply.refuse_too_much(to_hand, to_shared)

    counts = [0] * len(table.strengths)
    for more_shared, shared_ways in supply.draws(to_shared, ()):
        all_shared = (*shared, *more_shared)
        known = tuple(hand)
        for more, ways in supply.draws(to_hand, more_shared):
            outcome = ranker.read_outcome(known + more, all_shared)
            if outcome is None:  # Where suits never matter, one card stands for all of its rank.
                outcome = table.outcome_of(known + more, all_shared)
            counts[outcome] += ways * shared_ways
    return counts


def chances_of(counts: list[int], values: Sequence[Value | None]) -> dict[Value | None, Fraction]:
    """The chance of each value that can occur, in the order of their weakest outcomes."""
    totals: Counter[Value | None] = Counter()
    for value, count in zip(values, counts, strict=True):
        if count:
            totals[value] += count
    deals = sum(counts)
    return {value: Fraction(count, deals) for value, count in totals.items()}


def _read_size(dealing: Dealing, given: object) -> int:
    sizes = word_list(dealing.sizes)
    if given is None:
        if len(dealing.sizes) > 1:
            raise InputError(f"this game's hands have several sizes: give size={sizes}")
        return dealing.sizes[0]
    size = read_integer(given, "a whole number for size")
    if size not in dealing.sizes:
        raise InputError(f"expected the size {sizes}, not {number_text(size)}")
    return size


def _refuse_work(deals: int, work_a_deal: float) -> None:
    if deals * work_a_deal > MOST_WORK:
        problem = f"there are about {deals:,} ways to finish this deal, which would take too long"
        advice = "give more of the hand, or leave out hand, shared and dead for the whole game"
        raise InputError(f"{problem}: {advice}")


class _Dice:
    def __init__(self, dealing: Dealing) -> None:
        self._dealing = dealing

    def refuse_too_much(self, to_hand: int, to_shared: int) -> None:
        deals = self._dealing.multisets(to_hand) * self._dealing.multisets(to_shared)
        _refuse_work(deals, WORK_OF_A_LOOK_UP + WORK_OF_COUNTING_WAYS)

    def draws(self, count: int, already_drawn: Sequence[int]) -> Draws:
        for dice in combinations_with_replacement(range(1, self._dealing.faces + 1), count):
            yield dice, count_throws(dice)


class _Shoe:
    """The cards that are left, by id."""

    def __init__(self, dealing: Dealing, gone: list[int]) -> None:
        left = Counter(dict.fromkeys(dealing.id_by_code.values(), dealing.copies))
        left -= Counter(gone)
        self._left = Counter[int]()
        for card, copies in left.items():
            # Where suits never matter, all the cards of a rank count as one of them.
            first_of_rank = dealing.id_by_code[dealing.code_by_id[card] // 4 * 4]
            self._left[card if dealing.has_suits else first_of_rank] += copies
        self._are_all_different = self._left.total() == len(self._left)

    def refuse_too_much(self, to_hand: int, to_shared: int) -> None:
        needed = to_hand + to_shared
        if needed > self._left.total():
            problem = f"the deal needs {needed} more, but the deck has {self._left.total()} left"
            raise InputError(problem)
        kinds = len(self._left)
        if self._are_all_different:
            deals = comb(kinds, to_shared) * comb(kinds - to_shared, to_hand)
            _refuse_work(deals, WORK_OF_A_LOOK_UP)
        else:
            deals = comb(kinds + to_shared - 1, to_shared) * comb(kinds + to_hand - 1, to_hand)
            _refuse_work(deals, WORK_OF_A_LOOK_UP + WORK_OF_COUNTING_WAYS)

    def draws(self, count: int, already_drawn: Sequence[int]) -> Draws:
        if not count:
            return [((), 1)]
        left = self._left - Counter(already_drawn)
        if self._are_all_different:
            return zip(combinations(left, count), repeat(1))
        return _draws_with_copies(left, count)


def _draws_with_copies(left: Counter[int], count: int) -> Iterator[tuple[tuple[int, ...], int]]:
    for cards in combinations_with_replacement(left, count):
        ways = prod([comb(left[card], cards.count(card)) for card in set(cards)])
        if ways:
            yield cards, ways
