"""Runs an exact plan."""

from array import array
from collections.abc import Iterator
from functools import cache
from math import comb, fsum
from operator import mul
from typing import cast

from lookup._base.jobs import run_jobs
from lookup._base.pots import POT
from lookup._base.ranges import Range
from lookup._engine import engine
from lookup._engine.protocol import HandTotals, Totals
from lookup._tables import PerfectHash
from lookup._tables.places import open_shipped
from lookup.poker._equity.plan import Method, Plan
from lookup.poker._ranking.spec import Spec

Parts = Iterator[tuple[Totals, float]]  # each with the share of the work that is then done

PREFLOP_BOARDS = comb(48, 5)


def exact_parts(spec: Spec, plan: Plan, threads: int) -> Parts:
    def run(job: tuple[int, int]) -> tuple[Totals, float]:
        return _count(spec, plan, *job), job[1] / plan.steps

    return run_jobs(run, plan.jobs(), threads)


def _count(spec: Spec, plan: Plan, start: int, stop: int) -> Totals:
    request = plan.request
    if plan.method in (Method.DEALS, Method.CLASSES):
        return spec.ranker.enumerate_deals(request, plan.method is Method.CLASSES, start, stop)
    weights = cast(Range, request.players[0]).weights
    out = HandTotals(*(array("d", [0]) * len(weights) for _ in HandTotals._fields))
    if plan.method is Method.TABLE:
        engine.sum_matchups(
            request, _preflop_table(spec.high.file.fingerprint), PREFLOP_BOARDS, out
        )
    else:
        spec.ranker.sweep_ranges(request, plan.symmetries, start, stop, out)
    deals, wins, ties = (fsum(map(mul, weights, by_hand)) for by_hand in out)
    won = wins, deals - wins - ties
    shares = tuple(POT * (count + ties / 2) for count in won)
    return Totals(deals, shares, squares=(0.0, 0.0), wins=won, ties=(ties, ties))


@cache
def _preflop_table(fingerprint: bytes) -> tuple[PerfectHash, memoryview, memoryview]:
    table = open_shipped("preflop")
    table.require(table.fingerprint == fingerprint, "it was built from other rules")
    found = table.perfect_hash()
    return found, table.section("wins", 4, found.size), table.section("ties", 4, found.size)
