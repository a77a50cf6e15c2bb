"""One range against another, without comparing every pair of hands on every board."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, compress, islice
from math import comb, inf
from typing import Any, cast

from lookup._cards import FIRST_JOKER, RIVER, bits_of
from lookup._cards.combinations import PLACES
from lookup._cards.suits import class_size, matchup_key
from lookup._engine.protocol import Boards, Matchups, Request, WeightedHands
from lookup._engine.python.rank import Lookup

ALL = 0  # a key beside the cards


def live_hands(
    hands: Sequence[int], weights: Sequence[float], deck: int
) -> tuple[bytes, bytes, float, float]:
    live = [bool(weight) and not hand & ~deck for hand, weight in zip(hands, weights, strict=True)]
    own = array("d", compress(weights, live))
    kept = array("Q", compress(hands, live)).tobytes()
    return kept, own.tobytes(), min(own, default=inf), max(own, default=0.0)


def runouts(board: int, deck: int, boards: Boards) -> Iterator[tuple[int, int]]:
    """The numbered boards that stand for their class, and its size."""
    symmetries, start, stop = boards
    orders = [symmetries[at : at + 4] for at in range(0, len(symmetries), 4)]
    for runout in islice(combinations(bits_of(deck), RIVER - board.bit_count()), start, stop):
        if times := class_size(board | sum(runout), orders):
            yield board | sum(runout), times


def sweep_two(lookup: Lookup, request: Request, boards: Boards) -> Sequence[float]:
    """A hand beats the weight below it, less that of the hands which share one of its cards.

    The same hand in the other range shares both, is taken away twice, and is added back once.
    """
    first, second = cast(tuple[WeightedHands, WeightedHands], request.players)
    opposing = dict(zip(second.hands, second.weights, strict=True))
    products = {hand: lookup.product(hand) for hand in (*first.hands, *second.hands)}
    sums = {hand: [0.0, 0.0, 0.0] for hand in first.hands}
    for board, times in runouts(request.board, request.deck, boards):
        product = lookup.product(board)
        strengths = {
            hand: lookup.one_probe(hand | board, own * product)
            for hand, own in products.items()
            if not hand & board
        }
        below, up_to, whole = running_weights(strengths, opposing)
        for hand, own_sums in sums.items():
            if hand in strengths:
                a, b, same = hand & -hand, hand & hand - 1, opposing.get(hand, 0.0)
                beaten, not_lost, met = (
                    row.get(ALL, 0.0) - row.get(a, 0.0) - row.get(b, 0.0)
                    for row in (below[strengths[hand]], up_to[strengths[hand]], whole)
                )
                own_sums[0] += times * (met + same)
                own_sums[1] += times * beaten
                own_sums[2] += times * (not_lost + same - beaten)
    return _two_ways(first.weights, sums.values())


def _two_ways(weights: Sequence[float], sums: Iterable[Sequence[float]]) -> Sequence[float]:
    wins = losses = ties = 0.0
    for weight, (met, beaten, tied) in zip(weights, sums, strict=True):
        wins += weight * beaten
        losses += weight * (met - beaten - tied)
        ties += weight * tied
    return wins, losses, ties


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


def sum_matchups(request: Request, table: Matchups, by_hand: Any = None) -> Sequence[float]:
    first, second = cast(tuple[WeightedHands, WeightedHands], request.players)
    (perfect_hash, wins, ties), boards, sums = table, comb(FIRST_JOKER - 4, RIVER), []
    for one in first.hands:
        met = beaten = tied = 0.0
        for other, weight in zip(second.hands, second.weights, strict=True):
            if not one & other:
                key, swapped = matchup_key(one, other), matchup_key(other, one)
                slot = perfect_hash.slot(min(key, swapped))
                met += weight * boards
                beaten += weight * (
                    wins[slot] if key <= swapped else boards - wins[slot] - ties[slot]
                )
                tied += weight * ties[slot]
        sums.append((met, beaten, tied))
        if by_hand:
            by_hand[0][PLACES[one]] += met
            by_hand[1][PLACES[one]] += 2 * beaten + tied
    return _two_ways(first.weights, sums)
