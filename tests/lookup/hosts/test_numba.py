"""`evaluate` inside Numba's compiled functions."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import tablegen
from lookup import InputError, dice, poker
from tests.helpers import run_python, scaled

numba = pytest.importorskip("numba")

ROYAL = (51, 47, 43, 39, 35)
omaha, wild = poker.game("omaha"), poker.game("holdem", wild="2", jokers=1)
razz = poker.game("razz").evaluate


@numba.njit(nogil=True)
def rank_rows(rows):
    return [poker.evaluate(row) for row in rows]


@numba.njit
def rank_with(game, cards, board):
    return game.evaluate(cards, board)


@pytest.mark.parametrize("kind", [np.uint8, np.int8, np.int32, np.uint64])
def test_rows_of_any_width(kind):
    rows = poker.deal(scaled(2000), seed=1)
    assert rank_rows(rows.astype(kind)) == poker.evaluate_many(rows).tolist()


@pytest.mark.once
def test_tuples_lists_keywords_and_other_games():
    @numba.njit
    def answers():
        return (
            poker.evaluate(ROYAL),
            poker.evaluate((np.uint8(51), 47), board=[43, 39, 35]),
            poker.evaluate(np.array([35, 0, 39, 0, 43, 0, 47, 0, 51])[::2], ()),
            omaha.evaluate((51, 47, 0, 1), (43, 39, 35)),
            wild.evaluate((51, 50, 49, 0, 52)),
            razz((48, 1, 6, 11, 12)),
            dice.evaluate((1, 2, 4)),
        )

    for _ in range(2):  # the first call of each goes through Python
        assert answers() == (7462, 7462, 7462, 7462, 7475, 6175, 56)


def test_a_game_as_an_argument():
    hand, board = np.array([51, 47, 43, 39]), np.array([35, 0, 5])
    assert rank_with(poker.game("stud"), hand, board) == 7462
    assert rank_with(omaha, hand, board) == omaha.evaluate(hand, board) < 7462


@pytest.mark.parametrize(
    ("row", "named"),
    [
        ([51, 47, 43, 39, 51], "As is repeated"),
        ([51, 47, 43, 39, 52], "52 is out of range"),
        ([51, 47, 43, 39, -1], "-1 is out of range"),
        ([51, 47, 43, 39, 256 + 35], "291 is out of range"),
        ([51, 47, 43, 39], "found 4 cards"),
        (list(range(8)), "found 8 cards"),
        (list(range(52)) * 9, "repeated"),
    ],
)
def test_bad_cards_are_named(row, named):
    assert rank_rows(np.array([ROYAL])) == [7462]
    with pytest.raises(InputError, match=named):
        rank_rows(np.array([row]))


def test_a_repeat_on_the_board_and_a_bad_roll():
    @numba.njit
    def or_zero(roll):
        try:
            return dice.evaluate(roll)
        except Exception:
            return 0

    assert [or_zero(roll) for roll in [(4, 2, 1), (4, 2, 7), (4, 2, 0), (4, 2, 1)]] == [
        56,
        0,
        0,
        56,
    ]
    rank_with(poker.game("holdem"), np.array([51, 47]), np.array([43, 39, 35]))
    with pytest.raises(InputError, match="As is repeated"):
        rank_with(poker.game("holdem"), np.array([51, 47]), np.array([43, 39, 51]))


@pytest.mark.parametrize("rows", [np.ones((1, 5)), np.ones((1, 5), bool), np.ones((1, 1, 5), int)])
def test_other_types_do_not_compile(rows):
    with pytest.raises(numba.TypingError, match="integer ids"):
        rank_rows(rows)


def test_threads_without_the_gil():
    rows, found = poker.deal(scaled(20_000), seed=2), []
    threads = [threading.Thread(target=lambda: found.append(rank_rows(rows))) for _ in range(4)]
    for step in (threading.Thread.start, threading.Thread.join):
        list(map(step, threads))
    assert found == [poker.evaluate_many(rows).tolist()] * 4


CACHED = """
import numba
from lookup import dice, poker

mine = dice.game("mine")

@numba.njit(cache=True, nogil=True)
def both(cards, roll):
    return poker.evaluate(cards), mine.evaluate(roll)

for _ in range(2):
    found = both((51, 47, 43, 39, 35), (6, 6, 6))
print(*found, len(both.stats.cache_hits))
"""


@pytest.mark.once
def test_cached_code_finds_its_game_and_follows_a_rebuilt_table(tmp_path):
    (tmp_path / "cached.py").write_text(CACHED)
    tablegen.build(tablegen.DiceRules("mine", lambda roll: ("sum", sum(roll))))
    assert run_python("-W", "error", tmp_path / "cached.py") == (0, "7462 16 0\n", "")
    assert run_python(tmp_path / "cached.py") == (0, "7462 16 1\n", "")
    tablegen.build(tablegen.DiceRules("mine", lambda roll: ("sum", -sum(roll))))
    assert run_python(tmp_path / "cached.py") == (0, "7462 1 1\n", "")


@numba.njit
def through_a_helper(row):
    return poker.evaluate(row)


@numba.njit
def rank_fifth_card(card):
    """Ranks a royal flush but for one card. The card 35 completes it, and 51 is a repeat."""
    if card == 0:
        raise KeyError("the user's own")
    return through_a_helper((51, 47, 43, 39, card))


def prange_loop():
    @numba.njit(parallel=True, nogil=True)
    def loop(cards):
        out = np.zeros(len(cards), np.int64)
        for at in numba.prange(len(cards)):
            out[at] = rank_fifth_card(cards[at])
        return out

    return loop


def stencil_loop():
    kernel = numba.stencil(lambda cards: rank_fifth_card(cards[0]))
    return numba.njit(parallel=True)(lambda cards: kernel(cards))


def ufunc(target):
    return numba.vectorize(["int64(int64)"], target=target)(lambda card: rank_fifth_card(card))


def gufunc(target):
    @numba.guvectorize(["void(int64, int64[:])"], "()->()", target=target)
    def loop(card, out):
        out[0] = rank_fifth_card(card)

    return loop


def array_expression(parallel):
    rank = ufunc("cpu")
    return numba.njit(parallel=parallel)(lambda cards: rank(cards) + 0)


def gufunc_in_compiled_code():
    rank = gufunc("cpu")

    @numba.njit
    def loop(cards):
        out = np.zeros_like(cards)
        rank(cards, out)
        return out

    return loop


LOOPS = {
    "prange": prange_loop,
    "stencil": stencil_loop,
    "vectorize": lambda: ufunc("cpu"),
    "parallel vectorize": lambda: ufunc("parallel"),
    "guvectorize": lambda: gufunc("cpu"),
    "parallel guvectorize": lambda: gufunc("parallel"),
    "array expression": lambda: array_expression(parallel=False),
    "parallel array expression": lambda: array_expression(parallel=True),
    "guvectorize in compiled code": gufunc_in_compiled_code,
}


def tens(changes=()):
    cards = np.full(100, 35)
    for at, card in changes:
        cards[at] = card
    return cards


@pytest.mark.parametrize("kind", LOOPS)
def test_a_loop_raises_whichever_thread_meets_the_error(kind):
    loop = LOOPS[kind]()
    for at in (0, 50, 99):
        with pytest.raises(KeyError, match="the user's own"):
            loop(tens([(at, 0)]))
        with pytest.raises(InputError, match="As is repeated"):
            loop(tens([(at, 51)]))
        assert loop(tens()).tolist() == [7462] * 100
    with pytest.raises(InputError, match="As is repeated"):
        loop(np.full(100, 51))


def test_a_parallel_sum_that_calls_evaluate_itself():
    @numba.njit(parallel=True)
    def total(rows):
        found = 0
        for at in numba.prange(len(rows)):
            found += poker.evaluate(rows[at])
        return found

    rows = np.array([ROYAL] * 100)
    assert total(rows) == 746_200
    rows[99, 1] = 51
    with pytest.raises(InputError, match="As is repeated"):
        total(rows)


def test_an_error_stays_in_the_call_that_made_it():
    loop = prange_loop()
    loop(tens())
    finished = threading.Event()

    def fail_until_finished():
        while not finished.is_set():
            with pytest.raises(InputError, match="As is repeated"):
                rank_fifth_card(51)

    # The failing thread runs no parallel loop, since not every threading layer allows two at once.
    with ThreadPoolExecutor() as pool:
        failing = pool.submit(fail_until_finished)
        try:
            for _ in range(20):
                assert loop(tens()).tolist() == [7462] * 100
        finally:
            finished.set()
        failing.result()


@pytest.mark.once
def test_a_loop_that_ranks_nothing_is_left_alone():
    @numba.njit(parallel=True)
    def doubled(numbers):
        return numbers * 2

    assert doubled(np.arange(3)).tolist() == [0, 2, 4]
    (code,) = doubled.inspect_llvm().values()
    assert "catching." not in code

    loop = prange_loop()
    loop(tens())
    (code,) = loop.inspect_llvm().values()
    assert "catching." in code


CACHED_LOOPS = """
import sys

import numba
import numpy as np
from lookup import InputError, poker

@numba.njit(cache=True)
def rank(row):
    return poker.evaluate(row)

@numba.njit(cache=True, parallel=True)
def by_prange(rows):
    out = np.zeros(len(rows), np.int64)
    for at in numba.prange(len(rows)):
        out[at] = rank(rows[at])
    return out

@numba.guvectorize(["void(int64[:], int64[:])"], "(n)->()", target="parallel", cache=True)
def by_gufunc(row, out):
    out[0] = rank(row)

# This loop is compiled anew on each run, around a function that may come from the cache.
uncached = numba.njit(parallel=True)(by_prange.py_func)

rows = np.array([[51, 47, 43, 39, 35]] * 99 + [[51, 47, 43, 39, 51]])
for loop in (by_prange, by_gufunc, uncached):
    assert loop(rows[:99]).tolist() == [7462] * 99
    try:
        loop(rows)
    except InputError as error:
        assert "As is repeated" in str(error)
    else:
        sys.exit(f"{loop} raised nothing")
print(len(by_prange.stats.cache_hits), bool(rank.stats.cache_hits))
"""


def test_cached_loops_raise_too(tmp_path):
    (tmp_path / "loops.py").write_text(CACHED_LOOPS)
    assert run_python(tmp_path / "loops.py") == (0, "0 False\n", "")
    assert run_python(tmp_path / "loops.py") == (0, "1 True\n", "")
