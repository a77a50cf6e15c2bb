"""Runs exact plans."""

from array import array
from collections.abc import Iterator
from math import comb, fsum
from operator import mul
from typing import cast

from lookup._cards.pots import POT
from lookup._cards.ranges import Range
from lookup._engine import engine
from lookup._engine.protocol import HandTotals, Request, Totals
from lookup._support.jobs import run_jobs
from lookup._tables.holdem import read_preflop
from lookup.poker._equity.plan import Method, Plan, work_of
from lookup.poker._spec import Spec

Parts = Iterator[tuple[Totals, float]]  # each with the share of the work that is then done

PREFLOP_BOARDS = comb(48, 5)


def each_job(plans: tuple[Plan, ...]) -> Iterator[tuple[Plan, int, int, float]]:
    whole, done = work_of(plans), 0
    for plan in plans:
        for start, stop in plan.jobs():
            done += (stop - start) * plan.cost
            yield plan, start, stop, done / whole


def exact_parts(spec: Spec, request: Request, plans: tuple[Plan, ...], threads: int) -> Parts:
    def run(job: tuple[Plan, int, int, float]) -> tuple[Totals, float]:
        return count(spec, request, *job[:3]), job[3]

    return run_jobs(run, each_job(plans), threads)


def count(spec: Spec, request: Request, plan: Plan, start: int, stop: int) -> Totals:
    if not plan.request:
        by_class = plan.method is Method.CLASSES
        return spec.ranker.enumerate_deals(request, by_class, plan.random, start, stop)
    if len(request.players) == 3:
        return _three_ways(*spec.ranker.sweep_three(plan.request, plan.symmetries, start, stop))
    weights = cast(Range, plan.request.players[0]).weights
    by_hand = hand_totals(spec, plan, start, stop)
    deals, wins, ties = (plan.sign * fsum(map(mul, weights, totals)) for totals in by_hand)
    won = wins, deals - wins - ties
    shares = tuple(POT * (count + ties / 2) for count in won)
    return Totals(deals, shares, squares=(0.0, 0.0), wins=won, ties=(ties, ties))


def hand_totals(spec: Spec, plan: Plan, start: int, stop: int) -> HandTotals:
    assert plan.request
    hands = cast(Range, plan.request.players[0]).hands
    out = HandTotals(*(array("d", [0]) * len(hands) for _ in HandTotals._fields))
    if plan.method is Method.TABLE:
        table = read_preflop(spec.high.file.fingerprint)
        engine.sum_matchups(plan.request, table, PREFLOP_BOARDS, out)
    else:
        spec.ranker.sweep_ranges(plan.request, plan.symmetries, start, stop, out)
    return out


def _three_ways(alone: tuple[float, ...], not_lost: tuple[float, ...], all_tie: float) -> Totals:
    ties = tuple(some - whole for some, whole in zip(not_lost, alone, strict=True))
    parts = [(whole, some - all_tie) for whole, some in zip(alone, ties, strict=True)]
    deals = fsum(whole + halves / 2 for whole, halves in parts) + all_tie
    shares = tuple(POT * (whole + halves / 2) + POT // 3 * all_tie for whole, halves in parts)
    return Totals(deals, shares, squares=(0.0,) * 3, wins=alone, ties=ties)
