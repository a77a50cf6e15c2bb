"""One hand against a vector of weights: who leads now, and who on the river.

Opponents are summed by their pair of ranks, less those that hold a card of the runout. Then the
few that make a flush are moved to where they belong.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from lookup._cards import ONE_PROBE, PRIMES, RIVER, SUIT_SHIFTS, bits_of
from lookup._cards.combinations import COMBINATIONS
from lookup._engine.python.rank import RANK_MASK, Lookup
from lookup._engine.python.ranker import Ranker
from lookup._engine.python.vectors import MIN_PRECISE_SHARE

Weights = list[list[float]]  # ahead, tied and behind: on the river, and then now

RANK_PAIRS = [high * low for at, high in enumerate(PRIMES) for low in PRIMES[: at + 1]]


def weigh_potential(
    ranker: Ranker, hand: int, board: int, deck: int, opposing: Sequence[float]
) -> tuple[Sequence[Sequence[float]], float]:
    """The weight ahead, tied and behind now, then on the river; and the mean square share."""
    lookup = ranker.high
    opponents = _Opponents(lookup, lookup.rank(hand, board), board, opposing)
    by_class = lookup.choice == ONE_PROBE and not lookup.wild and lookup.flush_size == RIVER
    totals, squares, met = _no_weights(), 0.0, 0
    for fresh in map(sum, combinations(bits_of(deck), RIVER - board.bit_count())):
        own = lookup.rank(hand, board | fresh)
        sums = opponents.by_class(fresh, own) if by_class else _no_weights()
        if _added(list(map(_added, sums))) <= opponents.whole * MIN_PRECISE_SHARE:
            sums = opponents.one_by_one(fresh, own)
        for total, row in zip(totals, sums, strict=True):
            _add_to(total, row, 1)
        ahead, tied, behind = map(_added, sums)
        if ahead + tied + behind > 0:
            share = (2 * ahead + tied) / (2 * (ahead + tied + behind))
            squares, met = squares + share * share, met + 1
    return tuple(zip(*totals, strict=True)), squares / met


class _Opponents:
    def __init__(self, lookup: Lookup, own: int, board: int, weights: Sequence[float]) -> None:
        self._lookup, self._board, self.whole = lookup, board, 0.0
        self._hands: dict[int, tuple[float, int, int]] = {}  # weight, standing now, and product
        self._by_ranks: dict[int, list[float]] = defaultdict(lambda: [0.0] * 3)
        self._by_card: dict[tuple[int, int], list[float]] = defaultdict(lambda: [0.0] * 3)
        for hand, weight in zip(COMBINATIONS, weights, strict=True):
            if weight:
                now, product = _standing(own, lookup.rank(hand, board)), lookup.product(hand)
                self._hands[hand] = weight, now, product
                self.whole += weight
                self._by_ranks[product][now] += weight
                for card in bits_of(hand):
                    self._by_card[card, product][now] += weight
        self._by_suit = {
            shift: sorted(self._hands, key=lambda hand: -(hand >> shift & RANK_MASK).bit_count())
            for shift in SUIT_SHIFTS
        }

    def by_class(self, fresh: int, own: int) -> Weights:
        lookup, board, sums = self._lookup, self._board | fresh, _no_weights()
        product = lookup.product(board)
        standings = {pair: _standing(own, lookup.probe(pair * product)) for pair in RANK_PAIRS}
        for pair, standing in standings.items():
            _add_to(sums[standing], self._by_ranks[pair], 1)
        for card in bits_of(fresh):
            for pair in (lookup.primes[card] * prime for prime in PRIMES):
                _add_to(sums[standings[pair]], self._by_card[card, pair], -1)
        if fresh in self._hands:  # it was taken away twice
            weight, now, pair = self._hands[fresh]
            sums[standings[pair]][now] += weight

        for shift in SUIT_SHIFTS:
            for hand in self._by_suit[shift]:
                suit = (board | hand) >> shift & RANK_MASK
                if hand & fresh:
                    continue
                if suit.bit_count() < RIVER:
                    break
                weight, now, pair = self._hands[hand]
                if (suited := _standing(own, lookup.flushes[suit])) > standings[pair]:
                    sums[standings[pair]][now] -= weight
                    sums[suited][now] += weight
        return sums

    def one_by_one(self, fresh: int, own: int) -> Weights:
        sums = _no_weights()
        for hand, (weight, now, _) in self._hands.items():
            if not hand & fresh:
                sums[_standing(own, self._lookup.rank(hand, self._board | fresh))][now] += weight
        return sums


def _standing(own: int, other: int) -> int:
    return (other >= own) + (other > own)


def _no_weights() -> Weights:
    return [[0.0] * 3 for _ in range(3)]


def _added(three: list[float]) -> float:
    return three[0] + three[1] + three[2]  # `sum` rounds otherwise from Python 3.12


def _add_to(row: list[float], more: list[float], sign: int) -> None:
    for now in range(3):
        row[now] += sign * more[now]
