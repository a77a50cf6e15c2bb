"""The 169 classes of hold'em hands, in the order of their exact equity against any hand."""

from array import array

from lookup._cards import RANKS, mask_of
from lookup._cards.combinations import COMBINATIONS, PLACES
from lookup._engine import engine
from lookup._engine.protocol import Request, WeightedHands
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
    first, anything = (
        WeightedHands(array("Q", sorted(hands)), array("d", [1]) * len(hands), 1, 1)
        for hands in (list(classes), COMBINATIONS)
    )
    request = Request((first, anything), hand_size=2, board=0, to_come=5, deck=mask_of(range(52)))
    met, won = (array("d", [0]) * len(COMBINATIONS) for _ in range(2))
    report("summing matchups", 0)
    engine.sum_matchups(request, read_preflop(fingerprint()), (met, won))
    # Every class meets as many deals, and these sums are whole numbers.
    best_first = sorted(first.hands, key=lambda hand: -won[PLACES[hand]])
    order = array("B", map(classes.__getitem__, best_first))
    return pack(fingerprint(), {"name": "starting-hands", "kind": "order"}, {"order": order}, {})
