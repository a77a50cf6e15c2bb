"""Chooses how to answer an equity question: by the exact method of least work, or by a sample.

Work is counted and never timed, so a question gets the same kind of answer on every machine.
"""

from functools import lru_cache
from math import inf
from typing import NamedTuple

from lookup._engine.protocol import Request
from lookup._jobs import work_of
from lookup._suits import IDENTITY
from lookup.poker._equity import methods
from lookup.poker._equity.methods import Method, Plan, symmetries_of
from lookup.poker._equity.sizes import Sizes, showdown_cost, sizes_of
from lookup.poker._spec import Spec

# Of two methods with equal work, the earlier is chosen.
METHODS = (
    methods.every_deal,
    methods.by_board_classes,
    methods.against_random,
    methods.by_sweep,
    methods.by_preflop_table,
)

ALWAYS_EXACT = 1_500_000_000  # A question is exact if all its showdowns are no more work than this.
MAX_WORK = 250_000_000  # Any other question is sampled if its best method is more work than this.
WORTH_A_SEARCH = 2_000_000  # Less work than this does not repay a search for symmetries.
MOST_SYMMETRIES = 24  # Symmetries divide the work by at most the permutations of four suits.


class Candidates(NamedTuple):
    methods: list[Method]  # Those that apply, the cheapest first.
    work_limit: float  # A sample is taken in place of more work than this.


@lru_cache(1024)
def candidates_for(spec: Spec, sizes: Sizes) -> Candidates:
    offers = [method_for(spec, sizes) for method_for in METHODS]
    applicable = [method for method in offers if method is not None]
    applicable.sort(key=lambda method: method.work)
    return Candidates(applicable, inf if _is_always_exact(spec, sizes) else MAX_WORK)


def _is_always_exact(spec: Spec, sizes: Sizes) -> bool:
    """This is the promise that docs/odds.md makes."""
    has_flop = sizes.to_come <= 2
    if spec.is_like_holdem and (sizes.players == 2 or (sizes.players == 3 and has_flop)):
        return True
    return sizes.deals() * showdown_cost(spec, sizes.players) <= ALWAYS_EXACT


def plan_exact(spec: Spec, request: Request, must_be_exact: bool) -> Plan:
    """The tasks that give the exact totals. There are none if a sample is the better way."""
    candidates = candidates_for(spec, sizes_of(request))
    cheapest = candidates.methods[0]
    if cheapest.work <= WORTH_A_SEARCH:
        return cheapest.plan(request, [IDENTITY])

    work_limit = inf if must_be_exact else candidates.work_limit
    if cheapest.work > work_limit * MOST_SYMMETRIES:
        return []

    # Symmetries help some methods more than others, so a dearer method may yet win.
    symmetries = symmetries_of(request)
    plans = [
        method.plan(request, symmetries)
        for method in candidates.methods
        if method.work <= cheapest.work * MOST_SYMMETRIES
    ]
    best = min(plans, key=work_of)
    return best if work_of(best) <= work_limit else []
