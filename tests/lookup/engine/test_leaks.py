import gc
import sys
import sysconfig
import tracemalloc
from contextlib import nullcontext

import numpy as np
import pytest

from lookup import ENGINE, InputError, camel, dice, poker
from lookup.poker._game import Game
from tests.helpers import FIVE_BIDS, FOUR_DEALS, random_hands

HAND, REPEATED = ["As", "Kd", "7c", "2h", "9s"], ["As", "As", "7c", "2h", "9s"]
ROWS = np.array(random_hands(40, 7))
OUT = np.zeros(40, np.uint16)
BAD_ROWS = ROWS + 30
CALLS = {
    "evaluate": lambda: poker.evaluate(HAND),
    "evaluate by keyword": lambda: poker.evaluate(cards=HAND),
    "evaluate a repeat": lambda: poker.evaluate(REPEATED),
    "evaluate a wrong type": lambda: poker.evaluate(HAND, None),
    "load a game": lambda: Game("omaha-hi-lo", "", 0).evaluate(range(4), range(4, 9)),
    "rows": lambda: poker.evaluate_many(ROWS[:, :2], ROWS[:, 2:], out=OUT),
    "bad rows": lambda: poker.evaluate_many(BAD_ROWS, out=OUT),
    "describe": lambda: poker.describe(HAND).cards,
    "showdown": lambda: poker.showdown(["AhKh", "QsQd"], HAND).reason,
    "known hands": lambda: poker.equity(["AhKh", "QsQd"], HAND[:4]),
    "against random": lambda: poker.equity(["AhKh", "random"], HAND).wins,
    "three ranges": lambda: poker.equity(["QQ+,AK", "TT+", "88+"], HAND),
    "card ids": lambda: poker.card_ids(HAND),
    "side pots": lambda: poker.showdown(["AhKh", "QsQd"], HAND, bets=[1, 2]),
    "padded rows": lambda: poker.evaluate_many(ROWS, pad=-1, out=OUT),
    "deal": lambda: poker.deal(5),
    "showdowns": lambda: poker.showdown_many(ROWS[:, None, :2], ROWS[:, 2:]),
    "camel": lambda: camel.evaluate("32T3K", jokers=True),
    "tally": lambda: poker.tally(FOUR_DEALS),
    "bad tally": lambda: poker.tally([*FOUR_DEALS, "As"]),
    "winnings": lambda: camel.winnings(FIVE_BIDS),
    "bad winnings": lambda: camel.winnings([*FIVE_BIDS, "AA"]),
    "enumerate": lambda: poker.equity(["AhKh", "QsQd", "8c6c"], HAND),
    "sweep": lambda: poker.equity(["QQ,JJ,TT", "88,66,55"], HAND, exact=True),
    "preflop": lambda: poker.equity(["AhKh", "QQ"]),
    "equities": lambda: poker.equities("QQ", "JJ,TT", HAND),
    "potential": lambda: poker.potential("AhKh", HAND[:4], "QQ"),
    "classify": lambda: poker.classify("AhKh", HAND),
    "index": lambda: poker.indexer(2, 5).index_many(ROWS),
    "dice": lambda: dice.evaluate([4, 2, 1]),
    "sample": lambda: poker.equity(["AhKh", "QQ"], HAND, samples=1, seed=1),
}
FAILURES = {
    **dict.fromkeys(["evaluate a repeat", "bad rows", "bad tally", "bad winnings"], InputError),
    "evaluate a wrong type": TypeError,
}

clear_caches = getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache


@pytest.mark.skipif(ENGINE != "native", reason="only C counts references by hand")
@pytest.mark.parametrize("name", CALLS)
def test_repeated_calls_leak_nothing(name):
    def footprint(calls):
        for _ in range(calls):
            with pytest.raises(FAILURES[name]) if name in FAILURES else nullcontext():
                CALLS[name]()
        gc.collect()
        clear_caches()  # they keep names that `re` makes afresh
        counts = [sys.getrefcount(kept) for kept in (HAND, REPEATED, ROWS, BAD_ROWS, OUT)]
        return tracemalloc.get_traced_memory()[0], counts

    footprint(1)
    gc.freeze()  # so that a collection looks only at what is new
    tracemalloc.start()
    try:
        (size, counts), (later_size, later_counts) = footprint(30), footprint(100)
    finally:
        tracemalloc.stop()
        gc.unfreeze()
    assert later_counts == counts
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        return  # there, tracemalloc goes on counting some dicts that were freed
    assert later_size - size < 100 * 16  # less than the smallest object, for each call
