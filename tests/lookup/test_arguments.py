"""Arguments that have no order or no meaning, and calls from unusual places."""

import sys
import textwrap
from array import array
from functools import partial

import numpy as np
import pytest

from lookup import ENGINE, InputError, camel, dice, poker
from tests.helpers import FIVE_BIDS, FOUR_DEALS, FOUR_DEALS_RESULT, run_python, scaled

HANDS, BOARD = ["AsAd", "KsKd", "QsQd"], "2c 7h 9d Jc 3s"


@pytest.mark.parametrize("unordered", [set, frozenset])
@pytest.mark.parametrize(
    "call",
    [
        lambda of: poker.showdown(HANDS, BOARD, bets=of([20, 50, 100])),
        lambda of: poker.showdown(of(HANDS), BOARD),
        lambda of: poker.equity(of(HANDS), BOARD),
        lambda of: poker.outs(of(HANDS), "2c 7h 9d"),
        lambda of: poker.evaluate_many(of(HANDS), BOARD),
        lambda of: poker.evaluate_many(HANDS[:2], of([BOARD, "2c 7h 9d"])),
        lambda of: poker.showdown_many(of([((0, 1), (2, 3))]), BOARD),
        lambda of: poker.categories(of([1, 7462])),
        lambda of: poker.indexer(2).index_many(of(HANDS)),
        lambda of: poker.indexer(2, 1).index_many([of([0, 5, 9])]),
        lambda of: poker.tally(["ann,bob", BOARD], players=of(["ann", "bob"])),
        lambda of: poker.tally(of(FOUR_DEALS), cards_per_deal=9),
        lambda of: camel.winnings(of(FIVE_BIDS)),
    ],
)
def test_a_set_is_refused_where_order_matters(call, unordered):
    with pytest.raises(TypeError, match="has no order"):
        call(unordered)


def test_a_set_is_read_where_it_does_not():
    assert poker.evaluate({"As", "Ks"}, {"Qs", "Js", "Ts"}) == 7462
    assert poker.evaluate_many(["As Ks"], {"Qs", "Js", "Ts"})[0] == 7462
    assert poker.showdown([{"As", "Ad"}, {"Ks", "Kd"}], set(BOARD.split())).winners == (0,)
    assert str(poker.tally(set(FOUR_DEALS))) == FOUR_DEALS_RESULT
    assert dice.sort({221, 421}) == [421, 221]


@pytest.mark.parametrize("true", [True, np.True_])
def test_true_is_no_card(true):
    for hands, board in (
        ([[[true, 5], [6, 7]]], [20, 30, 40]),
        ([[[4, 5], [6, 7]]], [[20, 30, true]]),
        ([[[4, 5], [6, 7]]], [20, 30, true]),
    ):
        with pytest.raises(TypeError, match="bool"):
            poker.showdown_many(hands, board)


@pytest.mark.parametrize("kind", ["g", "D", "S4", "O"])
def test_a_view_of_strange_weights(kind):
    with pytest.raises(TypeError, match="expected"):
        poker.hits(memoryview(np.ones(1326, kind)), "2c 7h 9d")


def test_too_many_side_pots():
    with pytest.raises(InputError, match="3,000 different bets of 3,000 players"):
        poker.showdown(HANDS * 1000, BOARD, one_deck=False, bets=range(1, 3001))
    result = poker.showdown(HANDS * 1000, BOARD, one_deck=False, bets=[1, 2, 3] * 1000)
    assert result.payouts[:3] == (3, 2, 1)


def test_a_thread_that_outlives_the_main_one():
    code = f"""
        import threading
        from lookup import poker

        def work():
            threading.main_thread().join()
            print(len(poker.evaluate_many(poker.deal({scaled(2_000_000)}), threads=2)))

        threading.Thread(target=work).start()
    """
    assert run_python("-c", textwrap.dedent(code)) == (0, f"{scaled(2_000_000)}\n", "")


@pytest.mark.skipif(ENGINE != "native" or sys.version_info < (3, 14), reason="needs both")
def test_a_subinterpreter_is_told_of_its_engine():
    inner = "from lookup import poker; print(poker.evaluate('As Ks Qs Js Ts'), flush=True)"
    code = f"from concurrent import interpreters; interpreters.create().exec({inner!r})"
    status, out, err = run_python("-c", code)
    assert (status, out, "native engine does not load here" in err) == (0, "7462\n", True)


@pytest.mark.parametrize("form", [set, frozenset, bytes, bytearray, partial(array, "q")])
def test_any_collection_of_ids_is_checked(form):
    assert poker.evaluate(form([51, 47]), form([43, 39, 35])) == 7462
    assert poker.showdown([form([0, 5]), form([51, 47])], form([43, 39, 35])).winners == (1,)
    for board, named in (([43, 39, 51], "As is repeated"), ([43, 39, 52], "52"), ([43], "3 cards")):
        with pytest.raises(InputError, match=named):
            poker.evaluate(form([51, 47]), form(board))


def test_a_remembered_roll_lets_no_other_type_through():
    assert dice.describe((4, 2, 1)).points == dice.describe(np.array([4, 2, 1])).points == 10
    for roll in ((4, 2, True), (4.0, 2, 1), 421.0, np.array([4.0, 2, 1]), np.ones(3, bool)):
        with pytest.raises(TypeError):
            dice.describe(roll)


@pytest.mark.parametrize("given", [None, "no", "False", 2, float("nan")])
def test_one_deck_is_true_or_false(given):
    for hands in (["As Ad", "As Kd"], ["As Ad", "Ks Kd"]):
        with pytest.raises(TypeError, match="True or False for one_deck"):
            poker.showdown(hands, "2c 7h 9d Jc 3s", one_deck=given)
    assert poker.showdown(["As Ad", "As Kd"], "2c 7h 9d Jc 3s", one_deck=np.False_).winners == (0,)
