"""Points and wild cards in a user's own rules."""

import json
import pickle
from dataclasses import replace

import numpy as np
import pytest

import tablegen
from lookup import InputError, dice, poker
from tablegen import CardRules, DiceRules
from tests.helpers import assert_same_order, random_hands, scaled
from tests.judges import WILD_GAMES, best_verdict, deck_of, with_wilds

SUMS = DiceRules("sums", lambda roll: ("sum", sum(roll), 10 * sum(roll)))


def test_points_of_dice_are_shown_and_checked(handrank):
    tablegen.build(SUMS)
    assert dice.game("sums").describe(421).points == 70
    assert handrank("dice", 421, "--game", "sums", "--explain").out == "421: sum, 70 points\n"
    for judge in (lambda roll: ("sum", sum(roll), 5), lambda roll: ("sum", sum(roll))):
        (problem,) = tablegen.check(replace(SUMS, judge=judge)).problems
        assert (problem.kind, "30 points" in problem) == ("other rules", True)


def test_points_of_cards(handrank):
    hand = poker.game("jacks-or-better").describe("Kc Kd Kh 9c 9d")
    assert (hand.points, str(hand)) == (9, "Full house (Kc Kd Kh 9c 9d), 9 points")
    assert pickle.loads(pickle.dumps(hand)) == hand
    assert "9 points" in hand._repr_html_()
    assert poker.describe("Kc Kd Kh 9c 9d").points is None
    assert poker.game("deuces-wild").showdown(["2c 2d 2h 2s 5c"]).hands[0].points == 200
    asked = "rank", "Jc Jd 2h 3s 9c", "--game", "jacks-or-better"
    assert json.loads(handrank(*asked, "--json").out)["points"] == 1
    assert handrank(*asked, "--csv").out.endswith('"Jacks or better, 1 point"\n')
    names = {}
    exec(tablegen.export("jacks-or-better", "python"), names)
    assert names["points"](names["evaluate"](names["parse"]("As Ks Qs Js Ts"))) == 800


@pytest.mark.parametrize(
    ("judge", "named"),
    [
        (lambda roll: ("a", roll, -1), "expected 0 to 65535 points"),
        (lambda roll: ("a", roll, 65536), "expected 0 to 65535 points"),
        (lambda roll: ("a", roll, 1.5), "whole number"),
        (lambda roll: ("a", roll, True), "whole number"),
        (lambda roll: ("a", roll, 1)[: 2 + (roll[0] > 1)], r"none for the roll \(1, 1, 1\)"),
        (lambda roll: ("a", sum(roll), roll[0]), "one key to hands of different points"),
    ],
)
def test_faulty_points(judge, named):
    with pytest.raises(InputError, match=named):
        tablegen.encode(DiceRules("mine", judge))


@pytest.mark.parametrize("rules", WILD_GAMES, ids=lambda rules: rules.name)
def test_wild_cards_against_the_judge(rules):
    game = poker.game(tablegen.encode(rules))
    for size in range(rules.cards, (rules.best_of or rules.cards) + 1):
        hands = random_hands(scaled(1500), size, deck_of(rules))
        strengths, verdicts = (
            list(map(game.evaluate, hands)),
            [best_verdict(rules, hand) for hand in hands],
        )
        assert_same_order(strengths, [verdict[1] for verdict in verdicts])
        assert game.evaluate_many(np.array(hands)).tolist() == strengths
        for hand, (name, _, *points) in zip(hands[:99], verdicts, strict=False):
            found = game.describe(hand)
            assert (found.category, found.points) == (name, points[0] if points else None)
            assert game.evaluate(found.cards) == found.strength


def test_wild_cards_are_part_of_the_rules():
    rules = CardRules("mine", with_wilds, cards=2, wild="2")
    tablegen.build(rules)
    assert tablegen.check(rules)
    for other in (replace(rules, wild="3"), replace(rules, jokers=1), replace(rules, wild="")):
        (problem,) = tablegen.check(other).problems
        assert (problem.kind, bool(problem.hand)) == ("other rules", True)
    with pytest.raises(InputError, match="has none"):
        poker.game("mine").evaluate("Jk As")
    with pytest.raises(InputError, match="allowed only in holdem"):
        poker.game("mine", jokers=1)
    with pytest.raises(InputError, match=r"failed on Jk Jk \(ranks=\(\)"):
        tablegen.encode(CardRules("mine", lambda ranks, _: ("a", ranks[0]), cards=2, jokers=2))
    for bad in (
        {"wild": "X"},
        {"wild": "2", "ranks": "345"},
        {"wild": "A", "ranks": "A"},
        {"jokers": 13},
    ):
        with pytest.raises(InputError):
            replace(rules, **bad)
