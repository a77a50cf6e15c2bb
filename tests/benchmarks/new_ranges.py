"""Ranges that were not seen before, and the cheap questions about them."""

import random

import numpy as np
from xiapl import simulation
from xiapl.range import Range

from lookup import poker
from tests.benchmarks.hands import WIDE, close, deals, race
from tests.benchmarks.ranges import over, their_equities
from tests.benchmarks.results import unchecked
from tests.benchmarks.timing import Race, agree

CALLS = 2000  # many more texts than a game remembers
RANKS = "23456789TJQKA"
TOTAL_ONLY = simulation.RangeEquityMode.AggregateOnly


def new_text(rng):
    """About as wide as W."""
    parts = [rng.choice(RANKS[:9]) * 2 + "+"]
    for high, suits in ((12, "s"), (11, "s"), (10, "s"), (9, "s"), (12, "o"), (11, "o")):
        low = rng.randrange(0 if suits == "s" else 7, high - 1)
        parts.append(f"{RANKS[high]}{RANKS[low]}{suits}+")
    return ",".join(parts)


def new_ranges():
    rng = random.Random(1)

    def with_text(one, other, board):
        return one, new_text(rng), board

    names = {"Range": Range, "parse_range": poker.parse_range, "TOTAL_ONLY": TOTAL_ONLY}
    ours, theirs = "len(parse_range(other))", "len(Range.from_string(other).combos())"
    yield race("Parsing new text", "xiapl", ours, theirs, CALLS, 5, agree, with_text, **names)
    ours = "equity([one, other], board).shares[0]"
    theirs = (
        "simulation.calculate_range_equity(Range.from_string(''.join(one)), "
        "Range.from_string(other), mask(board), EXACT, TOTAL_ONLY).hero_aggregate_equity"
    )
    work = "A hand against new text, river"
    yield race(work, "xiapl", ours, theirs, CALLS, 5, close, with_text, **names)
    theirs = (
        "eval7.py_hand_vs_range_exact("
        "[EVAL7_CARDS[card] for card in one], EVAL7_RANGE, [EVAL7_CARDS[card] for card in board])"
    )
    ours, work = "equity([one, parsed], board).shares[0]", "A hand against W as a dict, river"
    yield race(work, "eval7", ours, theirs, 500, 5, close, parsed=poker.parse_range(WIDE))

    ours, theirs = (f"equity([one, 'random'], {shown}).shares[0]" for shown in ("()", "board"))
    yield race("A hand against random, preflop", "our flop", ours, theirs, 500, 3, unchecked)
    every, peer = "poker.equities('random', 'random', board).shares", "our equities' shares"
    ours = "equity(['random', 'random'], board).shares[0]"
    yield race("Random twice, river", peer, ours, every, 200, 5, unchecked)
    ours = "poker.equities('random', 'random', board).share"
    yield race("The share of all hands, river", peer, ours, every, 200, 5, unchecked)

    boards, ones = [board for _, _, board in deals(20, 5)], np.ones(1326)
    ours = over(lambda board: poker.equities("random", ones, board).shares, boards)
    work = "Equities of all hands, river, text against a vector"
    yield Race(work, "xiapl", ours, over(their_equities, boards), len(boards))
