"""`equities` and `histograms`: an answer for each of the 1,326 hands, against one range.

A *vector* has a number for each of those hands. A *sweep* ranks them all on each board. Of the
boards that the question's symmetries of suits turn into each other, the engine sweeps just one. So
a hand's result is right only as the mean over the hands that those symmetries turn it into.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from functools import cache
from math import comb, fsum, ldexp
from operator import add, itemgetter
from sys import float_info
from typing import TYPE_CHECKING, NamedTuple

from lookup._arguments import read_count
from lookup._arrays import import_numpy, numpy_of
from lookup._cards import RIVER, TURN
from lookup._engine import engine
from lookup._engine.protocol import Cards, Request, Vectors
from lookup._jobs import Progress, Task, check_options, run_tasks
from lookup._suits import COMBINATIONS, IDENTITY, PLACES, SIZE, permuted, symmetries
from lookup.poker._equity.methods import (
    RANDOM_HAND,
    SKIP_COST,
    Symmetries,
    by_preflop_table,
    dead_cards,
)
from lookup.poker._equity.sizes import Sizes
from lookup.poker._equity.vectors import read_opponent, read_position
from lookup.poker._preflop import preflop_table
from lookup.poker._ranges import ZEROS, Range, read_live_vector
from lookup.poker._spec import Spec
from lookup.poker.results import Equities

if TYPE_CHECKING:
    from lookup._hints import Counts

BOARD_COST = 13_000  # The work of sweeping one board, however narrow the ranges.
SLOW_BOARD_COST = 130_000  # The same, where its hands must be ranked one by one.
MAX_BINS = 10_000


class Sums(NamedTuple):
    """Two vectors, summed over boards."""

    met: array[float]  # The weight of the opposing hands that each hand meets.
    won: array[float]  # Twice the weight that it beats, plus the weight that it ties with.


def _zero_sums() -> Sums:
    return Sums(ZEROS[:], ZEROS[:])


def _add_sums(one: Sums, other: Sums) -> Sums:
    return Sums(
        met=array("d", map(add, one.met, other.met)),
        won=array("d", map(add, one.won, other.won)),
    )


def equities(
    spec: Spec,
    hands: object,
    opponent: object,
    board: Cards,
    dead: Cards,
    threads: int | None,
    progress: Progress,
) -> Equities:
    position = read_position(spec, board, dead)
    check_options(threads, progress)
    weights, heaviest = read_live_vector(spec, hands, position.deck, "hands", may_be_empty=True)
    opposing = read_opponent(spec, opponent, position.deck, may_be_empty=True)

    if not heaviest or opposing.is_empty:
        sums = _zero_sums()
    else:
        vectors = Vectors(weights, opposing.weights, position.board, position.deck)
        sums = run_tasks(_plan(spec, vectors), _add_sums, threads, progress)

    # In place, the engine turns the sums into the weight met on one board, and into shares.
    met, shares = sums
    engine.find_shares(met, shares, position.runouts_of_two_hands())
    if opposing.power:
        met = _at_true_scale(met, opposing.power)

    numpy = numpy_of(hands) or numpy_of(opponent)
    if numpy:
        shares = numpy.frombuffer(shares)
        met = numpy.frombuffer(met)
        weights = numpy.frombuffer(weights)
    return Equities(shares=shares, met=met, weights=weights)


def _at_true_scale(met: array[float], power: int) -> array[float]:
    """The weights times a power of two, unless a float could not hold them."""
    if max(met) >= ldexp(1, float_info.max_exp - 1 - power):
        return met
    return array("d", [ldexp(weight, power) for weight in met])


def _plan(spec: Spec, vectors: Vectors) -> list[Task[Sums]]:
    """A sweep; or else the preflop table, less a sweep of the boards that hold a dead card."""
    if vectors.board or not _can_use_preflop_table(spec, vectors.deck):
        return [_sweep(spec, vectors)]

    ranges = (
        Range.of_vector(array("d", vectors.own)),
        Range.of_vector(array("d", vectors.opposing)),
    )
    request = Request(ranges, hand_size=2, board=0, to_come=RIVER, deck=vectors.deck)

    def sum_table(_start: int, _stop: int) -> Sums:
        sums = _zero_sums()
        engine.sum_matchups(request, preflop_table(), sums.met, sums.won)
        return sums

    tasks = [Task(sum_table, steps=1, cost=1)]
    for card, deck in dead_cards(spec.deck.mask, vectors.deck):
        tasks.append(_sweep(spec, vectors._replace(board=card, deck=deck), sign=-1))
    return tasks


def _can_use_preflop_table(spec: Spec, deck: int) -> bool:
    two_random_hands = Sizes(
        range_sizes=(0, 0),
        missing_cards=(RANDOM_HAND, RANDOM_HAND),
        hand_size=2,
        to_come=RIVER,
        in_deck=deck.bit_count(),
    )
    return by_preflop_table(spec, two_random_hands) is not None


def _sweep(spec: Spec, vectors: Vectors, sign: int = 1) -> Task[Sums]:
    """With a `sign` of -1, the task's sums are taken away from those of the other tasks."""
    permutations = _symmetries_of(vectors)
    joined = b"".join(permutations)
    divisor = sign * len(permutations)

    def run(start: int, stop: int) -> Sums:
        sums = _zero_sums()
        engine.sweep_hands(spec.ranker, vectors, (joined, start, stop), sums.met, sums.won, None)
        return sums

    def finish(sums: Sums) -> Sums:
        if divisor == 1:
            return sums
        return Sums(
            met=_sum_alike_hands(sums.met, permutations, divisor),
            won=_sum_alike_hands(sums.won, permutations, divisor),
        )

    return Task(run, _board_count(vectors), _mean_board_cost(spec, permutations), finish)


def _sum_alike_hands(vector: array[float], permutations: Symmetries, divisor: int) -> array[float]:
    """For each hand, the sum over the hands that the permutations turn it into, divided."""
    rearranged = [_rearranged(vector, permutation) for permutation in permutations]
    return array("d", [fsum(alike) / divisor for alike in zip(*rearranged, strict=True)])


def _symmetries_of(vectors: Vectors) -> Symmetries:
    if vectors.board.bit_count() >= TURN:
        return [IDENTITY]  # A turn has too few runouts to repay the search.
    _, *candidates = symmetries([vectors.board, vectors.deck], ranges=())
    if not candidates:
        return [IDENTITY]

    # Of the hands that are asked about, it matters only which they are, and not what they weigh.
    asked = tuple(map(bool, vectors.own))
    opposing = tuple(vectors.opposing)
    kept = [IDENTITY]
    for permutation in candidates:
        keeps_asked = _rearranged(asked, permutation) == asked
        if keeps_asked and _rearranged(opposing, permutation) == opposing:
            kept.append(permutation)
    return kept


def _board_count(vectors: Vectors) -> int:
    return comb(vectors.deck.bit_count(), RIVER - vectors.board.bit_count())


def _mean_board_cost(spec: Spec, permutations: Symmetries) -> int:
    cost = BOARD_COST if spec.is_like_holdem else SLOW_BOARD_COST
    return cost // len(permutations) + SKIP_COST


def _rearranged(vector: Sequence[float], permutation: bytes) -> tuple[float, ...]:
    """For each hand, the item of the hand that the permutation turns it into."""
    items: tuple[float, ...] = itemgetter(*_permuted_places(permutation))(vector)
    return items


@cache
def _permuted_places(permutation: bytes) -> tuple[int, ...]:
    return tuple(PLACES[permuted(hand, permutation)] for hand in COMBINATIONS)


def histograms(
    spec: Spec,
    board: Cards,
    bins: object,
    opponent: object,
    threads: int | None,
    progress: Progress,
) -> Counts:
    """For each hand, how many runouts leave its share in each bin."""
    check_options(threads, progress)
    bin_count = read_count(bins, "bins", 1, MAX_BINS)
    position = read_position(spec, board, needs_flop_or_turn=True)
    opposing = read_opponent(spec, opponent, position.deck, may_be_empty=True)
    every_hand, _ = read_live_vector(spec, "random", position.deck, "hands")
    numpy = import_numpy("histograms")

    vectors = Vectors(every_hand, opposing.weights, position.board, position.deck)
    permutations = _symmetries_of(vectors)
    joined = b"".join(permutations)

    def run(start: int, stop: int) -> Counts:
        counts: Counts = numpy.zeros(SIZE * bin_count, numpy.int32)
        steps = (joined, start, stop)
        engine.sweep_hands(spec.ranker, vectors, steps, None, None, counts.data)
        return counts.reshape(SIZE, bin_count)

    task = Task(run, _board_count(vectors), _mean_board_cost(spec, permutations))
    counts = run_tasks([task], add, threads, progress)
    if len(permutations) == 1:
        return counts

    summed: Counts = numpy.zeros_like(counts)
    for permutation in permutations:
        summed += counts.take(_permuted_places(permutation), axis=0)
    summed //= len(permutations)
    return summed
