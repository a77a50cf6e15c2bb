"""One range against another, without comparing every pair of hands on every board."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import combinations, compress, islice
from math import inf
from typing import cast

from lookup._cards import bits_of
from lookup._cards.ranges import Range
from lookup._cards.suits import class_size, matchup_key
from lookup._engine.protocol import HandTotals, Matchups, Request
from lookup._engine.python.rank import Lookup

ALL = 0  # a key beside the cards


def live_hands(
    hands: Sequence[int], weights: Sequence[float], deck: int
) -> tuple[bytes, bytes, float, float]:
    live = [bool(weight) and not hand & ~deck for hand, weight in zip(hands, weights, strict=True)]
    own = array("d", compress(weights, live))
    kept = array("Q", compress(hands, live)).tobytes()
    return kept, own.tobytes(), min(own, default=inf), max(own, default=0.0)


def runouts(
    request: Request, symmetries: bytes, start: int, stop: int
) -> Iterator[tuple[int, int]]:
    """The numbered boards that stand for their class, and its size."""
    orders = [symmetries[at : at + 4] for at in range(0, len(symmetries), 4)]
    for runout in islice(combinations(bits_of(request.deck), request.to_come), start, stop):
        board = request.board | sum(runout)
        if times := class_size(board, orders):
            yield board, times


def sweep_ranges(
    lookup: Lookup, request: Request, symmetries: bytes, start: int, stop: int, out: HandTotals
) -> None:
    """A hand beats the weight below it, less that of the hands which share one of its cards.

    The same hand in the other range shares both, is taken away twice, and is added back once.
    """
    first, second = cast(tuple[Range, Range], request.players)
    opposing = second.by_hand()
    products = {hand: lookup.product(hand) for hand in (*first.hands, *second.hands)}
    for board, times in runouts(request, symmetries, start, stop):
        product = lookup.product(board)
        strengths = {
            hand: lookup.one_probe(hand | board, own * product)
            for hand, own in products.items()
            if not hand & board
        }
        below, up_to, whole = running_weights(strengths, opposing)
        for index, hand in enumerate(first.hands):
            if hand in strengths:
                a, b, same = hand & -hand, hand & hand - 1, opposing.get(hand, 0.0)
                beaten, not_lost, met = (
                    row.get(ALL, 0.0) - row.get(a, 0.0) - row.get(b, 0.0)
                    for row in (below[strengths[hand]], up_to[strengths[hand]], whole)
                )
                out.met[index] += times * (met + same)
                out.beaten[index] += times * beaten
                out.tied[index] += times * (not_lost + same - beaten)


Row = dict[int, float]  # a range's weight in ALL, and in the hands that hold each card


def running_weights(
    strengths: dict[int, int], weights: dict[int, float]
) -> tuple[dict[int, Row], dict[int, Row], Row]:
    """By strength, the weight below it, and up to it; and the whole weight."""
    at: dict[int, Row] = {strength: {} for strength in sorted(set(strengths.values()))}
    for hand, weight in weights.items():
        if hand in strengths:
            row = at[strengths[hand]]
            for key in (ALL, hand & -hand, hand & hand - 1):
                row[key] = row.get(key, 0.0) + weight
    below, up_to = {}, {}
    passed: Row = {}
    for strength, row in at.items():
        below[strength] = passed
        passed = up_to[strength] = passed | {key: passed.get(key, 0.0) + row[key] for key in row}
    return below, up_to, passed


def sum_matchups(request: Request, table: Matchups, boards: int, out: HandTotals) -> None:
    first, second = cast(tuple[Range, Range], request.players)
    perfect_hash, won, tied = table
    for index, one in enumerate(first.hands):
        for other, weight in zip(second.hands, second.weights, strict=True):
            if not one & other:
                key, swapped = matchup_key(one, other), matchup_key(other, one)
                slot = perfect_hash.slot(min(key, swapped))
                wins = won[slot] if key <= swapped else boards - won[slot] - tied[slot]
                out.met[index] += weight * boards
                out.beaten[index] += weight * wins
                out.tied[index] += weight * tied[slot]
