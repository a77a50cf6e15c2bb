"""`evaluate` inside Numba's compiled functions."""

import threading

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


@pytest.mark.parametrize("rank", [through_a_helper, poker.evaluate])
def test_a_parallel_loop_raises_whichever_thread_meets_the_row(rank):
    @numba.njit(parallel=True)
    def rank_all(rows):
        out = np.zeros(len(rows), np.int16)
        for at in numba.prange(len(rows)):
            out[at] = rank(rows[at])
        return out

    for bad in (0, 50, 99):
        rows = np.array([ROYAL] * 100)
        assert rank_all(rows).tolist() == [7462] * 100
        rows[bad, 1] = 51
        with pytest.raises(InputError, match="As is repeated"):
            rank_all(rows)
