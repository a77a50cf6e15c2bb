"""Rows that have no hand, and the width of strengths."""

from array import array

import numpy as np
import pytest
from phevaluator import evaluate_cards

from lookup import InputError, dice, poker
from tests.helpers import random_hands

BOARD = "Qs Js Ts 2c 3d"
ROYAL = 7462
EMPTY_SEATS = ["", " ", [], (), None, float("nan"), [None, None], ["", ""], np.zeros(0, int)]
DEALS = np.array(random_hands(5000, 7))
STRENGTHS = np.array([7463 - evaluate_cards(*deal) for deal in DEALS.tolist()])
IS_EMPTY = np.random.default_rng(1).random(len(DEALS)) < 0.3


def test_arithmetic_on_strengths_does_not_wrap():
    for hands in (np.array([[51, 47, 43, 39, 35]]), ["As Ks Qs Js Ts"]):
        assert (np.asarray(poker.evaluate_many(hands)) * 100 / ROYAL).tolist() == [100]
    for rolls in (np.array([[4, 2, 1]]), ["421"]):
        assert (np.asarray(dice.evaluate_many(rolls)) * 1000).tolist() == [56_000]


@pytest.mark.parametrize("empty", EMPTY_SEATS, ids=repr)
def test_an_empty_seat(empty):
    for hand, board in (("As Ks", BOARD), ("As Ks", [BOARD] * 2), (f"As Ks {BOARD}", None)):
        with pytest.raises(InputError, match="row 1"):
            poker.evaluate_many([hand, empty], board)
        assert poker.evaluate_many([hand, empty], board, missing=-1) == array("i", [ROYAL, -1])
    with pytest.raises(InputError, match="row 1"):
        poker.equity_many(["As Ks", empty], BOARD)
    with pytest.raises((InputError, TypeError)):
        poker.showdown_many([[[51, 47], empty]], BOARD)
    with pytest.raises(InputError, match="row 1"):
        dice.evaluate_many(["421", empty])
    assert dice.evaluate_many(["421", empty], missing=0) == array("i", [56, 0])


def test_hands_of_no_width():
    with pytest.raises(InputError, match=r"row 0: .*missing="):
        poker.evaluate_many(np.zeros((2, 0), int), BOARD)
    with pytest.raises(InputError, match="row 0"):
        poker.equity_many(np.zeros((2, 0), int), BOARD)
    assert poker.evaluate_many(np.zeros((2, 0), int), BOARD, missing=0).tolist() == [0, 0]


@pytest.mark.parametrize("dtype", ["i1", "i2", "i8", ">i4"])
@pytest.mark.parametrize("held", [2, 7])
def test_rows_of_pads(dtype, held):
    hands = np.where(IS_EMPTY[:, None], -1, DEALS[:, :held]).astype(dtype)
    boards = DEALS[:, held:] if held < 7 else None
    found = poker.evaluate_many(hands, boards, pad=-1, missing=-70_000)
    assert found.tolist() == np.where(IS_EMPTY, -70_000, STRENGTHS).tolist()
    for out in (np.zeros(len(hands), kind) for kind in ("i2", ">i2", "i4", "i8")):
        poker.evaluate_many(hands, boards, pad=-1, missing=-1, out=out)
        assert out.tolist() == np.where(IS_EMPTY, -1, STRENGTHS).tolist()
    with pytest.raises(InputError, match=f"row {IS_EMPTY.argmax()}: "):
        poker.evaluate_many(hands, boards, pad=-1)

    bad = np.flatnonzero(~IS_EMPTY)[3000]
    hands[bad] = -2
    with pytest.raises(InputError, match=f"row {bad}: card id -2"):
        poker.evaluate_many(hands, boards, pad=-1, missing=0)


def test_pads_in_other_games_and_shapes():
    jokers = poker.game("holdem", jokers=1)
    seats = np.array([[[52, 51], [-1, -1]], [[-1, -1], [-1, -1]]])
    assert jokers.evaluate_many(seats, "Ac Ad Ah", pad=-1, missing=0).tolist() == [
        [7475, 0],
        [0, 0],
    ]
    omaha = poker.game("omaha")
    hands = np.array([[-1] * 4, [51, 47, 8, 9]])
    assert omaha.evaluate_many(hands, BOARD, pad=-1, missing=0).tolist() == [0, ROYAL]


def test_missing_must_fit_the_result():
    for missing, out in ((1 << 31, None), (-1, array("H", [0])), (1 << 15, array("h", [0]))):
        with pytest.raises(InputError, match="missing to fit"):
            poker.evaluate_many([""], BOARD, missing=missing, out=out)
    for missing in (0.0, True, "0"):
        with pytest.raises(TypeError, match="an integer for missing"):
            poker.evaluate_many([""], BOARD, missing=missing)


def test_the_category_of_no_hand():
    for strengths in ([1, 0, ROYAL], np.array([1, 0, ROYAL])):
        assert poker.categories(strengths, missing=-1).tolist() == [0, -1, 8]
    for strengths in ([0, -1], np.array([0, -1])):
        with pytest.raises(InputError, match="item 1: -1 "):
            poker.categories(strengths, missing=-1)


@pytest.mark.parametrize("width", [0, 2, 7, 8, 30])
def test_no_rows_of_any_width(width):
    rows = np.zeros((0, width), int)
    assert poker.evaluate_many(rows, pad=-1).shape == (0,)
    assert poker.evaluate_many(np.zeros((0, 2), int), rows, pad=-1).shape == (0,)


def test_a_generator_may_change_the_list_that_it_yields():
    def hands():
        hand = []
        for deal in DEALS[:50].tolist():
            hand[:] = deal[:2]
            yield hand

    assert poker.evaluate_many(hands(), DEALS[:50, 2:]).tolist() == STRENGTHS[:50].tolist()


@pytest.mark.parametrize("empty", EMPTY_SEATS, ids=repr)
@pytest.mark.parametrize("hand", [[51, 47], ["As", "Ks"]], ids=repr)
def test_an_empty_seat_among_lists(hand, empty):
    assert poker.evaluate_many([hand, empty], BOARD, missing=0) == array("i", [ROYAL, 0])
