"""Results as plain data, strengths as words, and the names that the games share."""

import json
from array import array
from itertools import pairwise, product

import numpy as np
import pytest

import tablegen
from lookup import InputError, camel, dice, poker
from tests.helpers import FIVE_BIDS, FOUR_DEALS, Peer

pd = Peer("pandas")
BOARD = "Qh 7h 2c 9h 3s"
HAND = "strength category title cards plays_as low points"
SHOWDOWN = "winners hands shares reason payouts returned net pots"
RESULTS = [
    (lambda: poker.game("stud-hi-lo").describe("As 2d 3c 4c 5h"), HAND),
    (lambda: poker.showdown(["AhKh", None], BOARD), SHOWDOWN),
    (lambda: poker.showdown(["AhKh", "QsQd"], BOARD, bets=[3, 5]), SHOWDOWN),
    (
        lambda: poker.equity(["AhKh", "QQ"], BOARD, bets=[3, 5]),
        "shares wins ties deals exact errors payouts net returned",
    ),
    (lambda: poker.equities(np.ones(1326), "QQ+", BOARD), "shares met weights share"),
    (lambda: poker.potential("AhKh", "Qh 7h 2c 9s"), "now positive negative share mean_square"),
    (lambda: poker.classify("AhKh", "Qh 7h 2c"), "made draws"),
    (lambda: poker.tally(FOUR_DEALS), "first second draws wins skipped"),
    (lambda: next(poker.read_deals(FOUR_DEALS)), "line hands board"),
    (lambda: dice.describe(421), "strength points category dice roll"),
    (lambda: dice.showdown([421, 221]), "winners losers rolls points"),
    (lambda: dice.best_keep(642, 421), "keep chance points"),
    (lambda: dice.best_lead(642), "keep chance stop"),
    (lambda: camel.describe("KK677"), "strength category"),
    (
        lambda: camel.standings(FIVE_BIDS)[0],
        "position hand plays_as strength category bid winnings",
    ),
    (lambda: tablegen.check("421"), "ok problems"),
    pytest.param(
        lambda: poker.game("jacks-or-better").best_keep("Ah Kh Qh Jh 2c"),
        "keep points choices",
        marks=pytest.mark.once,
    ),
]


@pytest.mark.parametrize(("make", "attributes"), RESULTS)
def test_a_result_as_strict_json(make, attributes):
    data = make().as_dict()
    assert set(data) == set(attributes.split())
    assert repr(json.loads(json.dumps(data, allow_nan=False))) == repr(data)


def test_the_command_prints_the_same(handrank):
    printed = handrank("showdown", "AhKh", "QsQd", "--board", BOARD, "--bets", "3,5", "--json").out
    data = poker.showdown(["AhKh", "QsQd"], BOARD, bets=[3, 5]).as_dict()
    assert json.loads(printed) == data
    assert (data["payouts"], data["hands"][0]["title"]) == ([6, 2], "Flush, ace high")


def test_a_strength_in_words():
    assert (poker.category(7462), poker.title(7462)) == (
        "straight flush",
        "Royal flush",
    )
    assert (poker.category(np.int16(1)), poker.title(1)) == ("high card", "High card, seven")
    assert poker.category(7462) > poker.category(5000)
    assert poker.game("razz").title(6175) == "Five-four low"
    assert poker.game("holdem", wild="2").category(7475) == "five of a kind"
    assert (dice.category(56), dice.category(1)) == ("421", "other")
    assert camel.category(camel.evaluate("KTJJT")) == "two pair"
    assert camel.category(camel.evaluate("KTJJT", jokers=True)) == "four of a kind"


@pytest.mark.parametrize("words", [poker.category, poker.title, dice.category, camel.category])
def test_only_a_strength_has_words(words):
    for number in (0, -1, 10**7):
        with pytest.raises(InputError, match="is not a strength"):
            words(number)
    for wrong in (1.0, "1", True):
        with pytest.raises(TypeError):
            words(wrong)
    with pytest.raises(InputError, match="not the strength of any hand"):
        camel.category(1)  # four alike, as a high card


def test_the_games_answer_to_the_same_names():
    assert dice.GAMES == ("421", "poker-dice")
    assert dice.game("421").CATEGORIES == dice.CATEGORIES == tuple(dice.chances())
    assert dice.game("poker-dice").CATEGORIES[-1] == camel.CATEGORIES[-1] == "five of a kind"
    for names in (dice.CATEGORIES, camel.CATEGORIES):
        assert all(weaker < stronger for weaker, stronger in pairwise(names))


def test_many_rolls():
    rolls = list(product(range(1, 7), repeat=3))
    expected = list(map(dice.evaluate, rolls))
    assert dice.evaluate_many(iter(rolls)) == array("h", expected)
    found = dice.evaluate_many(np.array(rolls, np.uint8))
    assert (found.dtype, found.tolist()) == (np.int32, expected)
    assert list(dice.evaluate_many("421, 221")) == [56, 1]
    assert len(dice.evaluate_many([])) == 0
    with pytest.raises(InputError, match=r"row 1: .*not a die") as caught:
        dice.evaluate_many(np.array([[4, 2, 1], [7, 1, 1]]))
    assert caught.value.line == 1
    with pytest.raises(TypeError, match="no order"):
        dice.evaluate_many({421, 221})


def test_rolls_in_a_frame():
    assert dice.evaluate_many(pd.DataFrame([[4, 2, 1], [2, 2, 1]])).tolist() == [56, 1]
    with pytest.raises(InputError, match=r"row 1: .*missing"):
        dice.evaluate_many(pd.DataFrame([[4, 2, 1], [2, None, 1]]))


def test_each_line_as_a_list_of_its_own(handrank):
    cases = '[ "321", "654" ]\r\n\n# more\n[]\n221 124 111\n'
    expected = '[ "654", "321" ]\n[ ]\n[ "421", "111", "221" ]\n'
    assert handrank("dice", "--lines", stdin=cases) == (0, expected, "")
    assert handrank("dice", "--lines", "321 654", "221").out == '[ "654", "321" ]\n[ "221" ]\n'
    printed = handrank("dice", "--lines", "--json", stdin=cases).out
    assert [len(json.loads(line)) for line in printed.splitlines()] == [2, 0, 3]
    status, _, err = handrank("dice", "--lines", stdin="421\n[4, 2,\n1]\n")
    assert (status, "line 2" in err) == (1, True)
