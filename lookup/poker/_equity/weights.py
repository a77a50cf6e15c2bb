"""Exact totals with weights of any size.

Products of tiny weights underflow, and a sweep subtracts sums in which heavy hands drown light
ones. So each range is scaled by a power of two; and if the heavy hands can hardly be dealt, one
range is split into its heavier and its lighter hands, which are counted apart. Totals are
linear in each range.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate, filterfalse
from math import comb, frexp, fsum, inf, ldexp, log2, prod
from operator import or_

from lookup._engine.protocol import Request, Totals
from lookup._errors import InputError
from lookup._jobs import Progress
from lookup.poker._equity.methods import added, each_total, plan_equity, run_tasks, sizes_of
from lookup.poker._ranges import Range
from lookup.poker._spec import Spec

BAND = 10  # weights that differ by at most this power of two are never split
ENOUGH = 1e-5  # of the ranges' joint weight must be dealt, for one count to be precise
NEGLIGIBLE = 60  # a power of two
LARGEST_POWER = 900  # of two, at which sums of weights still cannot overflow
MAX_COUNTS, MAX_SEARCH_STEPS = 20_000, 10_000_000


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


def precise_totals(spec: Spec, request: Request, threads: int | None, progress: Progress) -> Totals:
    sizes = sizes_of(request)
    ways = prod(sizes._replace(players=tuple(min(size, 1) for size in sizes.players)).ways())
    waiting, found, most = [request], list[tuple[Totals, int]](), -inf  # the last is a logarithm
    for _ in range(MAX_COUNTS):
        if not waiting:
            # Totals keep their true scale if a float can hold it.
            lost = int(most) * (abs(most) >= LARGEST_POWER)
            return reduce(added, [each_total(own, ldexp, power - lost) for own, power in found])
        scaled, power = normalised(part := waiting.pop())
        ranges = {who: each for who, each in enumerate(part.players) if isinstance(each, Range)}
        whole = ways * prod(fsum(each.weights) for each in scaled.players if type(each) is Range)
        is_negligible = log2(whole) + power < most - NEGLIGIBLE
        if is_negligible or not can_be_dealt([each.hands for each in ranges.values()]):
            continue
        totals = Totals(*run_tasks(plan_equity(spec, scaled, True), added, threads, progress))
        span, who = max((log2(own.heaviest) - log2(own.lightest), at) for at, own in ranges.items())
        if totals.deals >= ENOUGH * whole or span <= BAND:
            found.append((totals, power))
            most = max(most, log2(totals.deals) + power)
            continue
        progress = None  # which never goes back
        middle, hands = ldexp(ranges[who].heaviest, -int(span / 2)), ranges[who].by_hand().items()
        for is_heavy in (False, True):
            half = Range.of({hand: own for hand, own in hands if (own > middle) == is_heavy})
            players = *part.players[:who], half, *part.players[who + 1 :]
            waiting.append(part._replace(players=players))
    raise InputError("the weights differ too much: the heavy hands cannot be dealt together")


def can_be_dealt(ranges: list[Sequence[int]]) -> bool:
    """Search for one deal, narrowest range first. In general this is hard, so it may give up."""
    steps = used = 0

    def dealable(waiting: Sequence[Sequence[int]]) -> bool:
        nonlocal steps
        narrowest, *others = waiting = sorted(waiting, key=len)
        if (steps := steps + 8 * sum(map(len, waiting))) > MAX_SEARCH_STEPS:
            raise InputError("the ranges overlap too much: found no way to deal them together")
        # The narrowest few may need more cards than they name between them.
        named = enumerate(accumulate([reduce(or_, hands, 0) for hands in waiting], or_), 1)
        if not narrowest or any(own.bit_count() < n * narrowest[0].bit_count() for n, own in named):
            return False
        rests = ([list(filterfalse(hand.__and__, own)) for own in others] for hand in narrowest)
        return not others or any(map(dealable, rests))

    for hands in sorted(ranges, key=len):  # mostly, the first hands that fit will do
        if not (hand := next(filterfalse(used.__and__, hands), 0)):
            return dealable(ranges)
        used |= hand
    return True
