"""One range against another, without comparing every pair of hands on every board."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice
from math import comb, inf
from typing import Any, cast

from lookup._cards import FIRST_JOKER, ONE_PROBE, RIVER, bits_of
from lookup._cards.combinations import PLACES
from lookup._cards.suits import class_size, matchup_key
from lookup._engine.protocol import Boards, Matchups, Request, WeightedHands
from lookup._engine.python.rank import Lookup

ALL = 0  # a key beside the cards
Row = dict[int, float]  # a range's weight in ALL, and in the hands that hold each card


def live_hands(
    hands: Sequence[int], weights: Sequence[float], deck: int
) -> tuple[bytes, bytes, float, float]:
    """The hands of the deck that have a weight, in order; their weights; the least and most.

    A hand that is named twice has the later weight.
    """
    named = sorted(dict(zip(hands, weights, strict=True)).items())
    live = {hand: weight for hand, weight in named if weight and not hand & ~deck}
    kept, own = array("Q", live).tobytes(), array("d", live.values())
    return kept, own.tobytes(), min(own, default=inf), max(own, default=0.0)


def ranked_runouts(
    lookup: Lookup, hands: list[int], shown: int, deck: int, boards: Boards
) -> Iterator[tuple[int, dict[int, int]]]:
    """For each board that stands for its class: its size, and the live hands' strengths."""
    (symmetries, start, stop), products = boards, {hand: lookup.product(hand) for hand in hands}
    orders = [symmetries[at : at + 4] for at in range(0, len(symmetries), 4)]
    for runout in islice(combinations(bits_of(deck), RIVER - shown.bit_count()), start, stop):
        if times := class_size(board := shown | sum(runout), orders):
            product, quick = lookup.product(board), lookup.choice == ONE_PROBE
            strengths = {
                hand: lookup.one_probe(hand | board, own * product)
                if quick
                else lookup.rank(hand, board)
                for hand, own in products.items()
                if not hand & board
            }
            yield times, strengths


def sweep_two(lookup: Lookup, request: Request, boards: Boards) -> Sequence[float]:
    first, second = cast(tuple[WeightedHands, WeightedHands], request.players)
    opposing = dict(zip(second.hands, second.weights, strict=True))
    sums = {hand: [0.0, 0.0, 0.0] for hand in first.hands}
    for times, strengths in ranked_runouts(
        lookup, [*sums, *opposing], request.board, request.deck, boards
    ):
        for hand, _, met, beaten, not_lost in weights_met(sums, strengths, opposing):
            for at, weight in enumerate((met, beaten, not_lost - beaten)):
                sums[hand][at] += times * weight
    return _two_ways(first.weights, sums.values())


def _two_ways(weights: Sequence[float], sums: Iterable[Sequence[float]]) -> Sequence[float]:
    wins = losses = ties = 0.0
    for weight, (met, beaten, tied) in zip(weights, sums, strict=True):
        wins += weight * beaten
        losses += weight * (met - beaten - tied)
        ties += weight * tied
    return wins, losses, ties


def weights_met(
    hands: Iterable[int], strengths: dict[int, int], weights: dict[int, float]
) -> Iterator[tuple[int, float, float, float, float]]:
    """Each live hand, the whole weight, and the weight that it meets, beats, and does not lose to.

    A hand beats the weight below it, less that of the hands which share one of its cards. The
    same hand in the other range shares both, is taken away twice, and is added back once.
    """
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
    for hand in filter(strengths.__contains__, hands):
        a, b, same = hand & -hand, hand & hand - 1, weights.get(hand, 0.0)
        beaten, not_lost, met = (
            row.get(ALL, 0.0) - row.get(a, 0.0) - row.get(b, 0.0)
            for row in (below[strengths[hand]], up_to[strengths[hand]], passed)
        )
        yield hand, passed.get(ALL, 0.0), met + same, beaten, not_lost + same


def sum_matchups(request: Request, table: Matchups, by_hand: Any = None) -> Sequence[float]:
    """As `sweep_ranges` for two. It adds to `by_hand` what `sweep_hands` would."""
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
