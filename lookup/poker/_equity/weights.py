"""Keeps an exact equity precise where the weights of ranges are tiny, huge or far apart.

Two things could go wrong. Products of tiny weights underflow, so each range is scaled by a power of
two. And a sweep subtracts the deals that clash, so if the heavy hands nearly always clash, their
rounding drowns the light ones. One range is then split by weight, and counted in two parts, whose
totals simply add up.

A question's *spread* is how far its weights lie from 1, as a factor. One range's *span* is how far
its weights lie from each other, as a power of two.
"""

from functools import reduce
from math import frexp, fsum, inf, ldexp, log2, prod
from typing import NamedTuple

from lookup._engine.protocol import LARGEST_POWER, Request, Totals
from lookup._errors import InputError
from lookup._jobs import Progress, run_tasks
from lookup.poker._equity.clashes import can_be_dealt
from lookup.poker._equity.planning import plan_exact
from lookup.poker._equity.sizes import sizes_of
from lookup.poker._equity.totals import add_totals, times_power_of_two
from lookup.poker._ranges import Range
from lookup.poker._spec import Spec

MILD_SPAN = 10  # Weights that differ by at most this power of two need no care.
MILD_SPREAD = 2**MILD_SPAN
ENOUGH_DEALT = 1e-5  # A count is precise if this share of the ranges' joint weight can be dealt.
NEGLIGIBLE = 60  # A part that is lighter than another by this power of two is left out.
MAX_PARTS = 20_000


class _Count(NamedTuple):
    """The totals of one part of a question, which are to be multiplied by a power of two."""

    totals: Totals
    power: int


def weight_spread(request: Request) -> float:
    """The largest factor between 1 and any weight."""
    spread = 1.0
    for player in request.players:
        if not isinstance(player, int) and not player.lightest == player.heaviest == 1:
            spread = max(spread, player.heaviest, 1 / player.lightest)
    return spread


def normalised(request: Request) -> tuple[Request, int]:
    """The request with its heaviest weights near 1, and the power of two that its totals lack."""
    players = list(request.players)
    total_power = 0
    for index, player in _ranges_of(request).items():
        _, power = frexp(player.heaviest)
        weights = {hand: ldexp(weight, -power) for hand, weight in player.by_hand().items()}
        players[index] = Range.of(weights)
        total_power += power
    return request._replace(players=tuple(players)), total_power


def precise_totals(spec: Spec, request: Request, threads: int | None, progress: Progress) -> Totals:
    """The exact totals of a question. They keep their true scale if a float can hold it."""
    waiting = [request]
    counts: list[_Count] = []
    heaviest_log = -inf  # The logarithm, to base two, of the weight of the heaviest count so far.

    for _ in range(MAX_PARTS):
        if not waiting:
            return _sum_of(counts, heaviest_log)

        part = waiting.pop()
        ranges = _ranges_of(part)
        scaled, power = normalised(part)
        joint_weight = _weight_with_clashes(scaled)
        if log2(joint_weight) + power < heaviest_log - NEGLIGIBLE:
            continue
        if not can_be_dealt([player.hands for player in ranges.values()]):
            continue

        plan = plan_exact(spec, scaled, must_be_exact=True)
        totals = run_tasks(plan, add_totals, threads, progress)
        span, widest = max((_span_of(player), index) for index, player in ranges.items())
        if totals.deals >= ENOUGH_DEALT * joint_weight or span <= MILD_SPAN:
            counts.append(_Count(totals, power))
            heaviest_log = max(heaviest_log, log2(totals.deals) + power)
        else:
            # The heavy half is counted first, so that the light one may prove negligible.
            light, heavy = _split_by_weight(ranges[widest])
            waiting.append(_with_range(part, widest, light))
            waiting.append(_with_range(part, widest, heavy))
            progress = None  # It has reached the end, and must never go back.

    raise InputError("the weights differ too much: the heavy hands cannot be dealt together")


def _ranges_of(request: Request) -> dict[int, Range]:
    """The ranges, by the indexes of their players."""
    players = enumerate(request.players)
    return {index: player for index, player in players if isinstance(player, Range)}


def _with_range(request: Request, index: int, new_range: Range) -> Request:
    players = list(request.players)
    players[index] = new_range
    return request._replace(players=tuple(players))


def _weight_with_clashes(request: Request) -> float:
    """What all the deals would weigh, if the hands of ranges never clashed."""
    sizes = sizes_of(request)
    one_hand_a_range = tuple(min(size, 1) for size in sizes.range_sizes)
    deals_a_choice = sizes._replace(range_sizes=one_hand_a_range).deals()
    return deals_a_choice * prod(fsum(player.weights) for player in _ranges_of(request).values())


def _span_of(player: Range) -> float:
    """The power of two by which its weights differ."""
    return log2(player.heaviest) - log2(player.lightest)


def _split_by_weight(player: Range) -> tuple[Range, Range]:
    """The light hands and the heavy ones. Each half has about half the span."""
    middle = ldexp(player.heaviest, -int(_span_of(player) / 2))
    weights = player.by_hand().items()
    light = {hand: weight for hand, weight in weights if weight <= middle}
    heavy = {hand: weight for hand, weight in weights if weight > middle}
    return Range.of(light), Range.of(heavy)


def _sum_of(counts: list[_Count], heaviest_log: float) -> Totals:
    fits_a_float = abs(heaviest_log) < LARGEST_POWER
    dropped_power = 0 if fits_a_float else int(heaviest_log)
    parts = [times_power_of_two(count.totals, count.power - dropped_power) for count in counts]
    return reduce(add_totals, parts)
