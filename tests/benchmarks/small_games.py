"""A game that `tablegen.Rules` declares: cribbage."""

import runpy
import time
from dataclasses import replace
from functools import partial

from cribbage_scorer.cribbage_scorer import show_calc_score

import lookup
import tablegen
from lookup import poker
from tests.benchmarks.batches import ROWS, random_rows
from tests.benchmarks.calls import each, each_pair
from tests.benchmarks.timing import Race, agree
from tests.helpers import ROOT

CALLS = 5000


def judge_and_build(rules):
    """The table, the seconds that it took, and those that its calls of the judge take alone."""
    start = time.process_time()
    table = tablegen.encode(rules)
    building = time.process_time() - start

    deals = []
    tablegen.encode(replace(rules, judge=lambda *deal: deals.append(deal) or {}))
    start = time.process_time()
    each_pair(rules.judge, deals)()
    return table, building, time.process_time() - start


def cribbage():
    rules = runpy.run_path(ROOT / "data" / "examples" / "cribbage.py")["RULES"]
    table, building, judging = judge_and_build(rules)
    work = f"Building cribbage's table, of {len(table):,} bytes"
    yield Race(work, "its judge's calls", lambda: building, lambda: judging, self_timed=True)

    game = lookup.game(table)
    rows = random_rows(ROWS, 7)
    deals = [(row[:4], row[4:5]) for row in rows[:CALLS].tolist()]
    holdem = each(poker.evaluate, rows[:CALLS].tolist())
    yield Race("One call, cribbage", "hold'em", each_pair(game.evaluate, deals), holdem, CALLS)
    ours = partial(game.evaluate_many, rows[:, :4].copy(), rows[:, 4:5].copy())
    yield Race("1M rows, cribbage", "hold'em", ours, partial(poker.evaluate_many, rows), ROWS)

    def their_card(card):
        return (card // 4 + 1) % 13 + 1, "CDHS"[card % 4]

    their_deals = [(their_card(shared[0]), list(map(their_card, hand))) for hand, shared in deals]

    def our_points():
        return [game.describe(hand, shared).points for hand, shared in deals]

    def their_points():
        return [show_calc_score(starter, hand)[0] for starter, hand in their_deals]

    agree(our_points(), their_points())
    yield Race(
        "The points of a hand of cribbage", "cribbage-scorer", our_points, their_points, CALLS
    )
