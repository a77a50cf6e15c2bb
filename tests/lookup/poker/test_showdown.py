import json
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction

import pytest

from lookup import InputError, poker
from lookup.poker.results import Category
from tests.helpers import FOUR_DEALS, NAMES, random_hands, scaled


def ranks(hand):
    return "".join(card[0] for card in hand.cards)


@pytest.mark.parametrize(
    ("cards", "text"),
    [
        ("Ah 2c 3d 4s 5h", "Straight, five high (5h 4s 3d 2c Ah)"),
        ("Kc Kd Kh 9c 9d 9h As", "Full house, kings over nines (Kc Kd Kh 9c 9d)"),
        ("Jd Ac Ad 7d Qd 4d Td", "Flush, ace high (Ad Qd Jd Td 7d)"),
        ("9c Th Jh Qh Kh 2h 3h", "Flush, king high (Kh Qh Jh Th 3h)"),
        ("6c 6d Ah Ks 2c", "Pair, sixes (6c 6d Ah Ks 2c)"),
        ("6c 6d Ah 2s 2c", "Two pair, sixes and twos (6c 6d 2c 2s Ah)"),
        ("9c 6d Jh 3s 2c", "High card, jack (Jh 9c 6d 3s 2c)"),
        ("5h 6h 7h 8h 9h Ts Ah", "Straight flush, nine high (9h 8h 7h 6h 5h)"),
    ],
)
def test_descriptions(cards, text):
    hand = poker.describe(cards)
    assert str(hand) == text
    assert isinstance(hand.category, Category)
    assert hand.category == text.partition(",")[0].lower()
    assert (hand.plays_as, hand.low) == (hand.cards, None)


@pytest.mark.parametrize(
    ("board", "hands", "winners", "best"),
    [
        ("6c Qc Ad 6s Ac", ["Td Js", "3s 3d"], (0, 1), "AA66Q"),
        ("2s 3s 2h 3h 3d", ["Ts Th", "9s 9h"], (0,), "333TT"),
        ("10s Jd Qc 6d 5c", ["9h Ks", "9s Ah"], (0,), "KQJT9"),
        ("9S AS KD JC 9D", ["5S 6S", "2D 4D"], (0, 1), "99AKJ"),
    ],
)
def test_known_showdowns(board, hands, winners, best):
    result = poker.showdown(hands, board)
    assert (result.winners, ranks(result.hands[0])) == (winners, best)
    assert result.shares[0] == Fraction(1, len(winners))


@pytest.mark.parametrize(
    ("board", "hands", "reason"),
    [
        ("7s 8s Jh Ts 2h", ["5s 6s", "8h 9d"], "Player 1 wins: flush beats straight."),
        (
            "2d 4d Qd Kh 3s",
            ["2c 8h", "As Ks"],
            "Player 2 wins: the higher pair, kings against twos.",
        ),
        ("Kc Kd 9h 5s 2c", ["9c 3d", "5c Ad"], "the higher second pair, nines against fives"),
        (
            "Kc Kd 9h 9s 2c",
            ["Ac 3d", "Qc Jd"],
            "two pair with the higher kicker, ace against queen",
        ),
        ("Kc Kd Ah 5s 2c", ["Qc 3d", "Jc 9d"], "the higher second kicker, queen against jack"),
        (
            "Ah Kh 9h 5h 2c",
            ["4h 3d", "3h Qd"],
            "flush with the higher fifth card, four against three",
        ),
        ("2c 3d 4h 5s Kc", ["6c Qd", "Ac Qh"], "the higher top card, six against five"),
        (
            "2s 3s 2h 3h 3d",
            ["Ts Th", "9s 9h"],
            "full house with the higher pair, tens against nines",
        ),
        ("6c Qc Ad 6s Ac", ["Td Js", "3s 3d"], "Players 1 and 2 tie: both play the board."),
        ("6c Qc Ad 6s Ac", ["Qd 2s", "Qh 3d", "4c 4d"], "Players 1 and 2 tie: equal hands"),
    ],
)
def test_reasons(board, hands, reason):
    assert reason in poker.showdown(hands, board).reason


def test_a_lowball_reason_says_lower():
    result = poker.game("razz").showdown(["8c 5d 4h 3s Ac", "8d 6c 4s 3h Ad"])
    assert "lower second card, five against six" in result.reason
    assert str(result.hands[0]) == "Eight-five low (8c 5d 4h 3s Ac)"


@pytest.mark.parametrize(
    ("name", "held", "shared"),
    [
        *(("holdem", 2, 5), ("short-deck", 2, 4), ("omaha", 5, 5), ("omaha-hi-lo", 4, 5)),
        *(("stud-hi-lo", 7, 0), ("razz", 7, 0), ("deuce-seven", 5, 0), ("badugi", 4, 0)),
    ],
)
def test_any_showdown_can_be_told(name, held, shared):
    game = poker.game(name)
    deck = range(16 if name == "short-deck" else 0, 52)
    for cards in random_hands(scaled(1000), 3 * held + shared, deck):
        board, hands = cards[3 * held :], [cards[player * held :][:held] for player in range(3)]
        result = game.showdown(hands, board)
        assert sum(result.shares) == 1
        for own, hand in zip(hands, result.hands, strict=True):
            assert hand.strength == game.evaluate(own, board)
            assert set(hand.cards) <= {NAMES[card] for card in own + board}
            if name.startswith("omaha"):
                assert len(set(hand.cards) & {NAMES[card] for card in own}) == 2
                assert poker.evaluate(hand.cards) == hand.strength
            elif name == "badugi":
                assert len({card[1] for card in hand.cards}) == len(set(ranks(hand)))
            else:
                assert game.evaluate(hand.cards) == hand.strength


def test_the_exercism_showdowns(corpus):
    cases = json.loads((corpus / "exercism-poker-canonical-data.json").read_text())["cases"]
    several_decks = 0
    for case in cases:
        hands = case["input"]["hands"]
        winners = poker.showdown(hands, one_deck=False).winners
        assert [hands[winner] for winner in winners] == case["expected"], case["description"]
        try:
            poker.showdown(hands)
        except InputError:
            several_decks += 1
    assert (len(cases), several_decks) == (39, 9)


def test_any_number_of_players():
    assert poker.showdown(["As Ks Qs Js Ts"] * 23, one_deck=False).shares == (Fraction(1, 23),) * 23
    assert poker.showdown(iter([iter([0, 1]), iter([4, 5])]), iter([20, 30, 40])).winners == (1,)


def test_bad_showdowns():
    with pytest.raises(InputError, match="As"):
        poker.showdown(["As Kd", "As Qd"], "2c 3c 4c")
    with pytest.raises(InputError, match=r"player 2: .* 2c"):
        poker.showdown(["As Kd", "2c Qd"], "2c 3c 4c", one_deck=False)
    with pytest.raises(InputError, match=r"player 1: .* found 2"):
        poker.showdown(["As Kd", "Ah Qd"])
    with pytest.raises(InputError, match="at least 1 hand"):
        poker.showdown([])
    with pytest.raises(TypeError):
        poker.showdown("As Ks Qs Js Ts")


def test_results_are_immutable_and_pickle():
    for result in (
        poker.game("stud-hi-lo").describe("Ac 2d 3h 4s 8c"),
        poker.showdown(["As Kd", "Ah Qd"], "2c 3c 4c"),
        poker.tally(FOUR_DEALS),
        poker.equity(["As Kd", "Ah Qd"], "2c 3c 4c"),
    ):
        copy = pickle.loads(pickle.dumps(result))
        assert (copy, hash(copy), str(copy)) == (result, hash(result), str(result))
        with pytest.raises(AttributeError):
            setattr(result, result._fields[0], None)


def test_workers_need_no_set_up():
    deuces = poker.game("holdem", wild="2")
    hand = "As Ks Qs Js 2d"
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert list(pool.map(poker.evaluate, ["As Ks Qs Js Ts", "7c 5d 4h 3s 2c"])) == [7462, 1]
        assert pool.submit(deuces.evaluate, hand).result() == 7462
        assert pool.submit(deuces.describe, hand).result().category == "straight flush"
        assert pool.submit(poker.tally, FOUR_DEALS).result().first == 2
        with pytest.raises(InputError, match="As"):
            pool.submit(poker.evaluate_many, ["As As Kd 7c 2h"]).result()
    assert pickle.loads(pickle.dumps(deuces)) is deuces
