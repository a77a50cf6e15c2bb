"""Arithmetic on `Totals`, the engine's sums over deals."""

from collections.abc import Callable, Sequence
from math import ldexp
from operator import add, neg

from lookup._engine.protocol import Totals


def add_totals(one: Totals, other: Totals) -> Totals:
    return Totals(
        deals=one.deals + other.deals,
        shares=_add_by_player(one.shares, other.shares),
        squares=_add_by_player(one.squares, other.squares),
        wins=_add_by_player(one.wins, other.wins),
        ties=_add_by_player(one.ties, other.ties),
    )


def negated(totals: Totals) -> Totals:
    return _changed(totals, neg)


def times_power_of_two(totals: Totals, power: int) -> Totals:
    return _changed(totals, lambda total: ldexp(total, power))


def _add_by_player(one: Sequence[float], other: Sequence[float]) -> tuple[float, ...]:
    return tuple(map(add, one, other))


def _changed(totals: Totals, change: Callable[[float], float]) -> Totals:
    return Totals(
        deals=change(totals.deals),
        shares=tuple(map(change, totals.shares)),
        squares=tuple(map(change, totals.squares)),
        wins=tuple(map(change, totals.wins)),
        ties=tuple(map(change, totals.ties)),
    )
