"""What a bot asks at the table. Each call gets a fresh deal as lists of texts, and so does the
peer, which converts them through a dict."""

import random
from functools import partial
from itertools import pairwise, starmap

import eval7
import numpy as np
from poker import cpoker
from pokerfast import equity as ompeval
from xiapl import eval as xiapl_eval
from xiapl import simulation, utils
from xiapl.card import Card

from lookup import camel, poker
from tests.benchmarks.calls import each
from tests.benchmarks.timing import Race, agree

NAMES = poker.card_names(range(52))
MASKS = {name: utils.cards_to_mask([Card.from_string(name)]) for name in NAMES}
EXACT = simulation.SimulationOptions.exact()
WIDE = "22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo"
STREETS = {"river": 5, "turn": 4, "flop": 3}


def mask(cards):
    found = 0
    for card in cards:
        found |= MASKS[card]
    return found


def deals(count, shown):
    rng = random.Random(shown)
    rows = (rng.sample(NAMES, 4 + shown) for _ in range(count))
    return [(cards[:2], cards[2:4], cards[4:]) for cards in rows]


def race(work, peer, ours, theirs, count, shown, same=agree, vary=None, **names):
    """Each side is the source of an expression, so that neither pays for a wrapper.

    `vary` turns a deal into what the expressions know as `one`, `other` and `board`.
    """
    dealt = list(starmap(vary, deals(count, shown))) if vary else deals(count, shown)

    def compiled(expression):
        known = {**globals(), **names, "dealt": dealt}
        return partial(eval(f"lambda: [{expression} for one, other, board in dealt]", known))

    ours, theirs = compiled(ours), compiled(theirs)
    same(ours(), theirs())
    return Race(work, peer, ours, theirs, count)


def same_groups(ours, theirs):
    pairs = sorted({(str(one), str(other)) for one, other in zip(ours, theirs, strict=True)})
    agree([sum(a[0] == b[0] for a, b in pairwise(pairs))], [0])


EVAL7_CARDS = {name: eval7.Card(name) for name in NAMES}
EVAL7_RANGE = eval7.HandRange(WIDE)
describe, showdown, equity = poker.describe, poker.showdown, poker.equity
evaluate_hand, judge = xiapl_eval.evaluate_hand, xiapl_eval.judge
calculate_equity, equity_vs_random = simulation.calculate_equity, ompeval.equity_vs_random
close = partial(agree, tolerance=1e-6)


def at_the_table():
    ours, theirs = "describe(one, board).category", "evaluate_hand(mask(board), mask(one)).category"
    yield race("A hand's category", "xiapl", ours, theirs, 2000, 5, same_groups)
    ours, theirs = (
        "showdown([one, other], board).winners",
        "judge([mask(one), mask(other)], mask(board))",
    )
    yield race("A showdown's winners", "xiapl", ours, theirs, 2000, 5, same_groups)
    for street in ("turn", "flop"):
        ours = "equity([one, other], board).shares[0]"
        theirs = "calculate_equity([mask(one), mask(other)], mask(board), EXACT).players[0].equity"
        yield race(
            f"Two known hands, {street}", "xiapl", ours, theirs, 1000, STREETS[street], close
        )
    for street, shown in STREETS.items():
        ours = "equity([one, 'random'], board).shares[0]"
        theirs = "equity_vs_random(''.join(one), ''.join(board))"
        yield race(f"A hand against random, {street}", "pokerfast", ours, theirs, 100, shown, close)
    theirs = (
        "eval7.py_hand_vs_range_exact("
        "[EVAL7_CARDS[card] for card in one], EVAL7_RANGE, [EVAL7_CARDS[card] for card in board])"
    )
    ours = "equity([one, WIDE], board).shares[0]"
    yield race("A hand against W, river", "eval7", ours, theirs, 500, 5, close)

    ids = poker.deal(5000, seed=1).astype(np.int64)
    as_list = each(poker.evaluate, ids.tolist())
    yield Race(
        "One call, a NumPy row", "a list", each(poker.evaluate, list(ids)), as_list, len(ids)
    )
    rng = random.Random(7)
    hands = ["".join(rng.choices("23456789TJQKA", k=5)) for _ in ids]
    yield Race("One call, Camel Cards", "poker", each(camel.evaluate, hands), as_list, len(ids))


def in_ids(players, shown, count=2000):
    """The same deals in our ids, and in pokyr's, which count from the ace down."""
    ours = poker.deal(count, 2 * players + shown, seed=players)
    return (
        [(row[shown:].reshape(-1, 2).tolist(), row[:shown].tolist()) for row in rows]
        for rows in (ours, 51 - ours)
    )


def inner_loop():
    def race(work, ours, theirs, players, shown, same):
        ours, theirs = (
            partial(eval(f"lambda: [{call} for hands, board in dealt]", {**known, "dealt": dealt}))
            for call, dealt in zip((ours, theirs), in_ids(players, shown), strict=True)
        )
        same(ours(), theirs())
        return Race(work, "pokyr", ours, theirs, 2000)

    def same_winners(ours, theirs):
        agree([ours == list(map(tuple, theirs))], [True])

    known = {**vars(cpoker), **globals()}
    for players, word in ((2, "two"), (6, "six")):
        calls = "showdown(hands, board).winners", "multi_holdem(hands, board)"
        yield race(f"The winners of {word} hands of ids", *calls, players, 5, same_winners)
    calls = "equity([hands[0], 'random'], board).shares[0]", "rivervalue(hands[0], board)"
    yield race("A hand of ids against random, river", *calls, 1, 5, close)
    calls = "equity(hands, board).shares[0]", "full_enumeration(hands, board)[0]"
    yield race("Two known hands of ids, turn", *calls, 2, 4, close)
