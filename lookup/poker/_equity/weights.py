"""Exact totals with weights of any size.

Products of tiny weights underflow, and a sweep subtracts sums in which heavy hands drown light
ones. So each range is scaled by a power of two; and if its heavy hands can hardly be dealt, it is
split into bands of like weights, which are counted apart. Totals are linear in each range.
"""

import heapq
from collections.abc import Callable, Sequence
from itertools import filterfalse
from math import comb, frexp, fsum, ldexp, log2, prod
from typing import Any

from lookup._engine.protocol import Request, Totals
from lookup._errors import InputError
from lookup.poker._equity.methods import Sizes, added, each_total
from lookup.poker._ranges import Range

Count = Callable[[Request], Totals]
BAND = 10  # weights in a band differ by at most this power of two
ENOUGH = 1e-5  # of the ranges' joint weight must be dealt, for one count to be precise
NEGLIGIBLE = 60  # a power of two
LARGEST_POWER = 900  # of two, at which sums of weights still cannot overflow
MAX_COUNTS = 20_000


def weight_span(request: Request) -> tuple[float, float]:
    """The lightest and the heaviest of 1 and all the weights."""
    lightest = heaviest = 1.0
    for each in request.players:
        if type(each) is Range and not each.lightest == each.heaviest == 1:
            lightest, heaviest = min(lightest, each.lightest), max(heaviest, each.heaviest)
    return lightest, heaviest


def is_ordinary(lightest: float, heaviest: float) -> bool:
    return lightest >= 2.0**-BAND and heaviest <= 2.0**BAND


def normalised(request: Request) -> tuple[Request, int]:
    """The request with its heaviest weights near 1, and the power of two that its totals lack."""
    players, power = list(request.players), 0
    for who, player in enumerate(players):
        if isinstance(player, Range):
            own = frexp(player.heaviest)[1]
            weights = {hand: ldexp(weight, -own) for hand, weight in player.by_hand().items()}
            players[who], power = Range.of(weights), power + own
    return request._replace(players=tuple(players)), power


def for_sampling(request: Request) -> Request:
    """Every hand at one weight is no known cards, which can be dealt with no clash."""
    every = comb(request.deck.bit_count(), request.hand_size)
    players = list(request.players)
    for who, each in enumerate(players):
        if type(each) is Range and len(each.hands) == every and each.lightest == each.heaviest:
            players[who] = 0
    request = request._replace(players=tuple(players))
    return request if is_ordinary(*weight_span(request)) else normalised(request)[0]


def precise_totals(request: Request, count: Count) -> Totals:
    players, size, _, to_come, deck, _ = request
    sizes = tuple(p.bit_count() - size if isinstance(p, int) else 1 for p in players)
    ways = prod(Sizes(sizes, size, to_come, deck.bit_count()).ways())  # for one choice of hands
    scaled, power = normalised(request)
    whole = prod(fsum(each.weights) for each in scaled.players if isinstance(each, Range))
    totals = count(scaled)
    if totals.deals < ENOUGH * whole * ways:
        totals, power = _by_bands(request, log2(ways), count)
    # Totals keep their true scale if a float can hold it.
    power *= abs(power + log2(totals.deals)) < LARGEST_POWER
    return each_total(totals, ldexp, power)


def _bands_of(player: Any) -> list[Any]:
    """Heaviest first. Known cards are one band."""
    bands: dict[int, dict[int, float]] = {}
    for hand, weight in player.by_hand().items() if isinstance(player, Range) else ():
        bands.setdefault(frexp(weight)[1] // BAND, {})[hand] = weight
    return [Range.of(bands[band]) for band in sorted(bands, reverse=True)] or [player]


def _by_bands(request: Request, log_ways: float, count: Count) -> tuple[Totals, int]:
    options = list(map(_bands_of, request.players))
    hands = sum(log2(len(player.hands)) for player in request.players if isinstance(player, Range))

    def entry(choice: tuple[int, ...]) -> tuple[float, tuple[int, ...], tuple[Any, ...]]:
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
            part = each_total(count(scaled), ldexp, own - power)
            totals = added(totals, part) if totals else part
        for who, at in enumerate(choice):
            lighter = (*choice[:who], at + 1, *choice[who + 1 :])
            if at + 1 < len(options[who]) and lighter not in seen:
                seen.add(lighter)
                heapq.heappush(waiting, entry(lighter))
    assert totals  # the request can be dealt
    return totals, power


MAX_SEARCH_STEPS = 3_000_000


def can_be_dealt(ranges: list[Sequence[int]]) -> bool:
    """Search for one deal, narrowest range first. In general this is hard, so it may give up."""
    dead_ends: set[tuple[int, int]] = set()
    steps = 0

    def dealable(waiting: dict[int, list[int]], used: int) -> bool:
        nonlocal steps
        if len(waiting) < 2:
            return all(waiting.values())
        state = sum(1 << player for player in waiting), used
        if state in dead_ends or _too_few_cards(list(waiting.values())):
            return False
        steps += 8 * sum(map(len, waiting.values()))
        player = min(waiting, key=lambda player: len(waiting[player]))
        for hand in waiting[player]:
            steps += sum(map(len, waiting.values()))
            if steps > MAX_SEARCH_STEPS:
                raise InputError("the ranges overlap too much: found no way to deal them together")
            rest = {
                other: [cards for cards in hands if not cards & hand]
                for other, hands in waiting.items()
                if other != player
            }
            if dealable(rest, used | hand):
                return True
        dead_ends.add(state)
        return False

    used = 0
    for hands in sorted(ranges, key=len):  # mostly, the first hands that fit will do
        if not (hand := next(filterfalse(used.__and__, hands), 0)):
            return dealable(dict(enumerate(map(list, ranges))), 0)
        used |= hand
    return True


def _too_few_cards(ranges: list[list[int]]) -> bool:
    """Whether the narrowest few ranges need more cards than they name between them."""
    named = needed = 0
    for hands in sorted(ranges, key=len):
        if not hands:
            return True
        for hand in hands:
            named |= hand
        needed += hands[0].bit_count()
        if named.bit_count() < needed:
            return True
    return False
