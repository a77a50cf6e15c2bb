"""Exact totals with weights of any size.

Products of tiny weights underflow, and a sweep subtracts sums in which heavy hands drown light
ones. So each range is scaled by a power of two; and if its heavy hands can hardly be dealt, it is
split into bands of like weights, which are counted apart. Totals are linear in each range.
"""

import heapq
from collections.abc import Callable
from math import frexp, fsum, ldexp, log2, prod

from lookup._cards.ranges import Range, make_range
from lookup._engine.protocol import Request, Totals
from lookup._errors import InputError
from lookup.poker._equity.overlap import can_be_dealt

BAND = 10  # weights in a band differ by at most this power of two
ENOUGH = 1e-5  # of the ranges' joint weight must be dealt, for one count to be precise
NEGLIGIBLE = 60  # a power of two
MAX_COUNTS = 20_000


def is_ordinary(request: Request) -> bool:
    for each in request.players:
        if type(each) is Range and not (each.lightest >= 2.0**-BAND and each.heaviest <= 2.0**BAND):
            return False
    return True


def normalised(request: Request) -> tuple[Request, int]:
    """The request with its heaviest weights near 1, and the power of two that its totals lack."""
    players, power = list(request.players), 0
    for who, player in enumerate(players):
        if isinstance(player, Range):
            own = frexp(player.heaviest)[1]
            weights = {hand: ldexp(weight, -own) for hand, weight in player.by_hand().items()}
            players[who], power = make_range(weights), power + own
    return request._replace(players=tuple(players)), power


def precise_totals(request: Request, ways: int, count: Callable[[Request], Totals]) -> Totals:
    """`ways` is the number of deals for one choice of the ranges' hands."""
    scaled, power = normalised(request)
    whole = prod(fsum(each.weights) for each in scaled.players if isinstance(each, Range))
    totals = count(scaled)
    if totals.deals < ENOUGH * whole * ways:
        totals, power = _by_bands(request, log2(ways), count)
    # Totals keep their true scale if a float can hold it.
    return times_two_to(totals, power if abs(power + log2(totals.deals)) < 900 else 0)


def added(one: Totals, other: Totals) -> Totals:
    runs = (
        tuple(map(sum, zip(*pair, strict=True))) for pair in zip(one[1:], other[1:], strict=True)
    )
    return Totals(one.deals + other.deals, *runs)


def times_two_to(totals: Totals, power: int) -> Totals:
    runs = (tuple(ldexp(total, power) for total in run) for run in totals[1:])
    return Totals(ldexp(totals.deals, power), *runs)


def bands_of(whole: Range) -> list[Range]:
    """Heaviest first."""
    bands: dict[int, dict[int, float]] = {}
    for hand, weight in whole.by_hand().items():
        bands.setdefault(frexp(weight)[1] // BAND, {})[hand] = weight
    return [make_range(bands[band]) for band in sorted(bands, reverse=True)]


def _by_bands(
    request: Request, log_ways: float, count: Callable[[Request], Totals]
) -> tuple[Totals, int]:
    options: list[list[int | Range]] = [
        [*bands_of(player)] if isinstance(player, Range) else [player] for player in request.players
    ]
    hands = sum(log2(len(player.hands)) for player in request.players if isinstance(player, Range))

    def entry(choice: tuple[int, ...]) -> tuple[float, tuple[int, ...], tuple[int | Range, ...]]:
        players = tuple(own[at] for own, at in zip(options, choice, strict=True))
        heaviest = sum(log2(player.heaviest) for player in players if isinstance(player, Range))
        return -heaviest, choice, players

    waiting = [entry((0,) * len(options))]
    seen: set[tuple[int, ...]] = set()
    totals, power = None, 0
    while waiting:
        lightness, choice, players = heapq.heappop(waiting)
        if totals and hands + log_ways - lightness < log2(totals.deals) + power - NEGLIGIBLE:
            break
        if len(seen) > MAX_COUNTS:
            raise InputError(
                "the weights differ too much: the heavy hands cannot be dealt together"
            )
        if can_be_dealt([player.hands for player in players if isinstance(player, Range)]):
            scaled, own = normalised(request._replace(players=players))
            power = power if totals else own
            part = times_two_to(count(scaled), own - power)
            totals = added(totals, part) if totals else part
        for who, at in enumerate(choice):
            lighter = (*choice[:who], at + 1, *choice[who + 1 :])
            if at + 1 < len(options[who]) and lighter not in seen:
                seen.add(lighter)
                heapq.heappush(waiting, entry(lighter))
    assert totals  # the request can be dealt
    return totals, power
