"""Threads that race. With a GIL these pass easily; CI also runs them with none."""

import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest

from lookup import ENGINE, InputError, dice, poker
from lookup.poker._game import Game
from tests.helpers import ids, run_python, scaled

THREADS = 6
ROYAL, WORST = ids("As Ks Qs Js Ts"), ids("7c 5d 4h 3s 2c")


def at_once(jobs):
    barrier = threading.Barrier(len(jobs))

    def run(job):
        barrier.wait()
        return job()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this Python has a GIL")
def test_importing_leaves_the_gil_off():
    code = (
        "import sys, lookup; from lookup import poker; print(lookup.ENGINE, sys._is_gil_enabled())"
    )
    assert run_python("-c", code) == (0, "native False\n", "")


def fresh(names):
    """Texts that die with their list."""
    return [name[0] + name[1] for name in names.split()]


@pytest.mark.skipif(ENGINE != "native", reason="only C could read freed memory")
@pytest.mark.parametrize(
    ("call", "contents", "answers"),
    [
        (poker.evaluate, lambda: (ROYAL, WORST), {7462, 1}),
        (poker.evaluate, lambda: (fresh("As Ks Qs Js Ts"), fresh("7c 5d 4h 3s 2c")), {7462, 1}),
        (lambda cards: poker.evaluate([], cards), lambda: (ROYAL, WORST), {7462, 1}),
        (lambda cards: poker.describe(cards).strength, lambda: (ROYAL, WORST), {7462, 1}),
        (
            lambda hands: poker.showdown(hands).winners,
            lambda: ([ROYAL[:], WORST[:]], [WORST[:], ROYAL[:]]),
            {(0,), (1,)},
        ),
        (dice.evaluate, lambda: ([4, 2, 1], [2, 2, 1]), {56, 1}),
    ],
)
def test_a_list_that_another_thread_changes(call, contents, answers):
    shared, found, done = list(contents()[0]), set(), threading.Event()

    def change():
        while not done.is_set():
            for content in contents():
                shared[:] = content
                shared.clear()  # frees the items' array
                shared.extend(content)

    def read():
        try:
            for _ in range(20_000):
                with suppress(InputError):
                    found.add(call(shared))
        finally:
            done.set()

    at_once([change, read])
    assert found <= answers
    assert call(shared) in answers


def test_racing_first_calls():
    rows = np.tile(ids("As Ks 2c 2d Qs Js Ts 3c 3d"), (1 << 14, 1))[: scaled(1 << 14)]

    def race():
        holdem, omaha = Game("holdem", "", 0), Game("omaha", "", 0)
        bar = dice.Game("421")
        asked = [
            lambda: holdem.evaluate(ROYAL),
            lambda: holdem.describe(ROYAL).strength,
            lambda: holdem.classify("AsKs", "Qs Js Ts").made,
            lambda: bar.evaluate(421),
            lambda: set(omaha.evaluate_many(rows[:, :4], rows[:, 4:], threads=1).tolist()),
        ]
        return [at_once([ask] * THREADS) for ask in asked]

    for _ in range(scaled(20)):
        assert race() == [[each] * THREADS for each in (7462, 7462, "straight flush", 56, {7462})]


FIRST_IMPORTS = """
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from lookup import camel, dice, poker

ASKED = [
    lambda: poker.showdown(["AhKh", "QsQd"], "Qh 7h 2c 3s 3d").hands[1].category,
    lambda: poker.equity(["AA", "KK"], "Kh Kd 2c 3s 8d").shares[1],
    lambda: poker.tally(["2C 5H AS KS 2D 4D QD KH 3S"]).second,
    lambda: poker.classify("AhKh", "Qh 7h 2c").made,
    lambda: poker.equities("AA", "KK", "Kh Kd 2c 3s 8d").share,
    lambda: camel.describe("KTJJT", jokers=True).category,
    lambda: camel.winnings(["KK677 28", "KTJJT 220"]),
    lambda: dice.describe(421).points,
    lambda: poker.deal(3).size,
] * 2
barrier = Barrier(len(ASKED))
with ThreadPoolExecutor(len(ASKED)) as pool:
    print(*pool.map(lambda ask: (barrier.wait(), ask())[1], ASKED), sep=",", end=",")
"""


def test_racing_first_imports():
    answers = "full house,1.0,1,ace high,0.0,four of a kind,276,10,21,"
    for _ in range(3):
        assert run_python("-c", FIRST_IMPORTS) == (0, answers * 2, "")


SMALL_STACK = """
import threading

def work():
    from lookup import camel, poker

    rows, omaha = poker.deal(20_000, 9, seed=1), poker.game("omaha")
    poker.evaluate_many(rows[:, :7], pad=-1, threads=1)
    poker.evaluate_many(poker.deal(9000, 2, dead=range(5)), range(5), threads=1)
    omaha.evaluate_many(rows[:, :4], rows[:, 4:], threads=1)
    poker.showdown_many(rows[:, :4].reshape(-1, 2, 2), rows[:, 4:], threads=1)
    poker.indexer(2, 5).index_many(rows[:, :7], threads=1)
    poker.equity(["AhKh", "random"], "Qh 7h 2c")
    for players in (["AhKh", "QsQd", "7c6c"], ["AK", "QQ", "76s"]):
        poker.equity(players, "Qh 7h 2c", seed=1, threads=1)
        poker.equity(players, samples=9000, threads=1)
    poker.matchups("Qh 7h 2c 3s").margin("QQ+")
    poker.potential("AhKh", "Qh 7h 2c")
    print(poker.tally(["2C 5H AS KS 2D 4D QD KH 3S"] * 999).second, camel.winnings(["KK677 1"] * 3))

threading.stack_size(128 * 1024)
threading.Thread(target=work).start()
"""


@pytest.mark.once  # a sanitizer's frames are larger
@pytest.mark.skipif(ENGINE != "native", reason="only C has frames of its own")
def test_a_thread_with_a_small_stack():
    """The thread makes every first call, so the imports run on its stack too."""
    status, out, err = run_python("-c", SMALL_STACK)
    if "size not valid" in err:
        pytest.skip("this system allows no stack so small")
    assert (status, out) == (0, "999 6\n")


IN_ANY_INTERPRETER = """
import lookup
from lookup import poker
from lookup.poker.results import Equity, Showdown
for _ in range(2):
    shown = poker.showdown(["AhKh", "QsQd"], "Qh 7h 2c 9h 3s")
    odds = poker.equity(["AhKh", "QsQd"], "Qh 7h 2c 3s")
    assert (type(shown), shown.winners, type(odds), odds.wins) == (Showdown, (0,), Equity, (7, 37))
    assert poker.equity(["AcAs", "KhKd"], threads=1).wins == (1_388_072, 317_694)
    assert poker.describe("As Ks Qs Js Ts").category == "straight flush"
print(lookup.ENGINE, flush=True)
"""


@pytest.mark.skipif(sysconfig.get_config_var("Py_GIL_DISABLED") == 1, reason="it needs a GIL")
@pytest.mark.parametrize("order", ["own, other, other, own", "other, own, other, own"])
def test_interpreters_that_share_the_gil(order):
    pytest.importorskip("_testcapi")
    code = f"""if True:
        import sys, _testcapi
        code = f"import sys; sys.path = {{sys.path}}" + {IN_ANY_INTERPRETER!r}
        own, other = lambda code: exec(code, {{}}), _testcapi.run_in_subinterp
        for run in {order}:
            run(code)"""
    assert run_python("-c", code)[:2] == (0, f"{ENGINE}\n" * 4)
