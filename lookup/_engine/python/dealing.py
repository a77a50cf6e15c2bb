"""Dealing out a spot: in every way, or at random."""

from __future__ import annotations

from bisect import bisect_right
from itertools import combinations

from lookup._engine.python.boards import count_board_classes
from lookup._engine.python.pots import Counts
from lookup._tables.keys import bits_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from lookup._engine.python.ranking import Ranking

    # A player, or the board, which comes last: the hands that it may hold, their weights, and
    # how many more cards it takes, out of which pool.
    Seat = tuple[Sequence[int], Sequence[float], int, int]

BITS_64 = (1 << 64) - 1


def enumerate_deals(rankings: list[Ranking], seats: Sequence[Seat]) -> list[float]:
    players = len(seats) - 1
    _, _, missing, pool = seats[-1]
    totals = [0.0] * (1 + 4 * players)
    for chosen, weight in _choices(seats, [], 1.0):
        counts = Counts(players)
        for *hands, board in _completions(seats[:-1], chosen, 0):
            left = pool & ~(sum(hands) | board)
            if not count_board_classes(rankings, hands, board, missing, left, counts):
                for runout in combinations(bits_of(left), missing):
                    _settle(rankings, hands, board | sum(runout), counts)
        totals = [total + weight * new for total, new in zip(totals, counts.totals(), strict=True)]
    return totals


def sample_deals(
    rankings: list[Ranking], seats: Sequence[Seat], seed: int, samples: int, attempts: int
) -> tuple[list[float], int]:
    counts = Counts(len(seats) - 1)
    random = _split_mix(seed)
    attempt = 0
    while samples and attempt < attempts:
        attempt += 1
        if deal := _deal_at_random(seats, random):
            _settle(rankings, deal[:-1], deal[-1], counts)
            samples -= 1
    return list(map(float, counts.totals())), attempt


def _settle(rankings: list[Ranking], hands: list[int], board: int, counts: Counts) -> None:
    counts.settle([[ranking.rank(hand, board) for hand in hands] for ranking in rankings])


def _choices(
    seats: Sequence[Seat], chosen: list[int], weight: float
) -> Iterator[tuple[list[int], float]]:
    if len(chosen) == len(seats):
        yield chosen, weight
        return
    hands, weights, _, _ = seats[len(chosen)]
    used = sum(chosen)
    for hand, own_weight in zip(hands, weights, strict=True):
        if not hand & used:
            yield from _choices(seats, [*chosen, hand], weight * own_weight)


def _completions(seats: Sequence[Seat], cards: list[int], seat: int) -> Iterator[list[int]]:
    if seat == len(seats):
        yield cards
        return
    _, _, missing, pool = seats[seat]
    for more in combinations(bits_of(pool & ~sum(cards)) if missing else (), missing):
        completed = [*cards[:seat], cards[seat] | sum(more), *cards[seat + 1 :]]
        yield from _completions(seats, completed, seat + 1)


def _split_mix(state: int) -> Iterator[int]:
    """SplitMix64, by Steele, Lea and Flood."""
    while True:
        state = state + 0x9E3779B97F4A7C15 & BITS_64
        bits = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & BITS_64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & BITS_64
        yield bits ^ bits >> 31


def _deal_at_random(seats: Sequence[Seat], random: Iterator[int]) -> list[int] | None:
    """Here a seat's weights are running totals.

    Any clash starts the whole deal again: redrawing one seat would favour the seats before it.
    """
    deal, used = [], 0
    for hands, totals, _, _ in seats:
        hand = hands[0]
        if len(hands) > 1:
            point = (next(random) >> 11) * 2.0**-53 * totals[-1]
            hand = hands[bisect_right(totals, point, hi=len(hands) - 1)]
        if hand & used:
            return None
        deal.append(hand)
        used |= hand
    for seat, (_, _, missing, pool) in enumerate(seats):
        for _ in range(missing):
            while not (card := pool & ~used & 1 << (next(random) >> 58)):
                pass
            deal[seat] |= card
            used |= card
    return deal
