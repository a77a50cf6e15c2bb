"""The methods that answer for each of the 1,326 hands. A sum is the weight met, and that won."""

from array import array
from functools import cache, partial
from itertools import repeat
from math import comb, fsum
from operator import add, itemgetter, truediv
from typing import Any, cast

from lookup._cards import RIVER, TURN
from lookup._cards.combinations import COMBINATIONS, PLACES
from lookup._cards.suits import IDENTITY, permuted, symmetries
from lookup._engine import engine
from lookup._engine.protocol import Request, Vectors
from lookup._support.arrays import import_numpy
from lookup._tables.holdem import read_preflop
from lookup.poker._equity.sweeps import SKIP_COST, PreflopTable, dead_cards
from lookup.poker._equity.work import Shape, Task
from lookup.poker._ranges.range import ZEROS, Range
from lookup.poker._spec import Spec

Sums = list["array[float]"]

BOARD_COST = 13_000  # however narrow the ranges
SLOW_BOARD_COST = 130_000  # where its hands must be ranked one by one
MOST_SYMMETRIES = 24


class EachHandSweep:
    @staticmethod
    def applies(spec: Spec, shape: Shape) -> bool:
        return True

    def __init__(self, spec: Spec, shape: Shape) -> None:
        self._spec = spec
        self.least_work = comb(shape.deck, shape.to_come) * BOARD_COST // MOST_SYMMETRIES

    def tasks(self, vectors: Vectors) -> list[Task]:
        return [_sweep(self._spec, vectors)]


class EachHandByTable(PreflopTable):
    def tasks(self, vectors: Vectors) -> list[Task]:  # type: ignore[override]
        ranges = tuple(map(Range.of_vector, cast(Sums, vectors[:2])))
        request = Request(ranges, 2, 0, RIVER, vectors.deck)

        def run(start: int, stop: int) -> Sums:
            met, won = ZEROS[:], ZEROS[:]
            engine.sum_matchups(request, read_preflop(), (met, won))
            return [met, won]

        tasks = [Task(run, 1, self.least_work)]
        for card, deck in dead_cards(self._spec.deck.mask, vectors.deck):
            tasks.append(_sweep(self._spec, vectors._replace(board=card, deck=deck), sign=-1))
        return tasks


def added(one: Sums, other: Sums) -> Sums:
    return [array("d", map(add, *pair)) for pair in zip(one, other, strict=True)]


def histogram_task(spec: Spec, vectors: Vectors, bins: int) -> Task:
    numpy, (orders, boards, cost) = import_numpy("histograms"), _boards(spec, vectors)

    def run(start: int, stop: int) -> Any:
        counts = numpy.zeros(len(COMBINATIONS) * bins, numpy.int32)
        which = b"".join(orders), start, stop
        engine.sweep_hands(spec.ranker, vectors, which, bins, None, memoryview(counts))
        return counts.reshape(-1, bins)

    def spread(counts: Any) -> Any:
        alike = [counts[list(_moved(suits)(range(len(counts))))] for suits in orders[1:]]
        return sum(alike, counts) // len(orders) if alike else counts

    return Task(run, boards, cost, spread)


def _sweep(spec: Spec, vectors: Vectors, sign: int = 1) -> Task:
    orders, boards, cost = _boards(spec, vectors)

    def run(start: int, stop: int) -> Sums:
        met, won = ZEROS[:], ZEROS[:]
        engine.sweep_hands(spec.ranker, vectors, (b"".join(orders), start, stop), 0, met, won)
        return [met, won]

    finish = partial(_spread, orders, sign) if sign * len(orders) != 1 else None
    return tuple.__new__(Task, (run, boards, cost, finish))


def _boards(spec: Spec, vectors: Vectors) -> tuple[list[bytes], int, int]:
    """The question's symmetries, the number of boards, and the cost of each."""
    own, opposing, board, deck = vectors
    orders, shown = [IDENTITY], board.bit_count()
    # A turn has too few runouts to repay the search.
    if shown < TURN and (possible := symmetries((board, deck), ())[1:]):
        sides = tuple(map(bool, own)), tuple(opposing)
        orders += [order for order in possible if tuple(map(_moved(order), sides)) == sides]
    cost = BOARD_COST if spec.is_like_holdem else SLOW_BOARD_COST
    return orders, comb(deck.bit_count(), RIVER - shown), cost // len(orders) + SKIP_COST


def _spread(orders: list[bytes], sign: int, sums: Sums) -> Sums:
    """One board stood for its class, so each hand takes the mean of the hands alike to it."""
    alike = (zip(*[_moved(suits)(each) for suits in orders], strict=True) for each in sums)
    return [array("d", map(truediv, map(fsum, each), repeat(sign * len(orders)))) for each in alike]


@cache
def _moved(suits: bytes) -> "itemgetter[Any]":
    """It gives a vector's items as they lie once the suits are permuted."""
    return itemgetter(*(PLACES[permuted(hand, suits)] for hand in COMBINATIONS))
