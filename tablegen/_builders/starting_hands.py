"""The 169 classes of hold'em hands, in the order of their exact equity against any hand."""

from array import array
from itertools import combinations
from math import comb

from lookup._cards import RANKS, mask_of
from lookup._cards.ranges import make_range
from lookup._engine import engine
from lookup._engine.protocol import HandTotals, Request
from lookup._tables.holdem import read_preflop
from tablegen._builders import Report
from tablegen._builders.preflop import fingerprint
from tablegen._packing.encoding import pack


def build(report: Report) -> bytes:
    # A class is 13 * a + b, for ranks a and b: suited if a is the higher.
    classes = {
        mask_of((4 * a, 4 * b + (a <= b))): len(RANKS) * a + b
        for a in range(len(RANKS))
        for b in range(len(RANKS))
    }
    first = make_range(dict.fromkeys(classes, 1.0))
    anything = make_range(dict.fromkeys(map(mask_of, combinations(range(52), 2)), 1.0))
    request = Request((first, anything), hand_size=2, board=0, to_come=5, deck=mask_of(range(52)))
    totals = HandTotals(*(array("d", [0]) * len(classes) for _ in HandTotals._fields))
    report("summing matchups", 0)
    engine.sum_matchups(request, read_preflop(fingerprint()), comb(48, 5), totals)
    # Every class meets as many deals, and these sums are whole numbers.
    best_first = sorted(
        range(len(classes)), key=lambda at: -2 * totals.beaten[at] - totals.tied[at]
    )
    order = array("B", [classes[first.hands[at]] for at in best_first])
    return pack(fingerprint(), {"name": "starting-hands", "kind": "order"}, {"order": order}, {})
