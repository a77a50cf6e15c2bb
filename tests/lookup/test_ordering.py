"""Described hands and rolls are ordered by strength, where that cannot mislead."""

import operator
import pickle
from itertools import permutations

import pytest

import tablegen
from lookup import camel, dice, poker
from tests.helpers import ROOT

COMPARISONS = [operator.lt, operator.le, operator.gt, operator.ge]
HI_LO = poker.game("stud-hi-lo")


@pytest.mark.parametrize(
    ("game", "weakest_first"),
    [
        (poker, ["As Kd 9c 3c 7h", "As Ad 2c 3c 7h", "2s 4s 6s 8s Ts"]),
        (poker.game("razz"), ["As Ad 2c 3c 7h", "As Kd 9c 3c 7h", "2s 4s 6s 8s Ts"]),
        (poker.game("holdem", wild="2"), ["As Ks Qs Js Ts", "3s 3d 3c 3h 2c"]),
        (dice, [221, 654, 111, 421]),
        (camel, ["23456", "KTJJT", "KK677"]),
    ],
)
def test_hands_sort_by_strength(game, weakest_first):
    hands = [game.describe(hand) for hand in weakest_first]
    unpickled = pickle.loads(pickle.dumps(hands))
    for shuffled in permutations([*hands[:1], *unpickled[1:]]):
        assert sorted(shuffled) == hands
        assert max(shuffled) == hands[-1]


def test_equal_strengths_tie_and_yet_differ():
    spades, hearts = map(poker.describe, ["As Ks Qs Js Ts", "Ah Kh Qh Jh Th"])
    assert [compare(spades, hearts) for compare in COMPARISONS] == [False, True, False, True]
    assert len({spades, hearts}) == 2


def test_the_hands_of_a_showdown_compare_with_described_ones():
    result = poker.showdown(["Qs Qd", "Ah Kh"], "Qh 7h 2c 9h 3s")
    assert max(result.hands).category == "flush"
    assert result.hands[0] < poker.describe("As Ks Qs Js Ts")


def test_lows_are_ordered_among_themselves():
    eight, wheel = (HI_LO.describe(hand) for hand in ["As 2d 3c 4c 8h", "As 2d 3c 4c 5h"])
    assert eight.low < wheel.low
    with pytest.raises(TypeError, match="two games"):
        operator.lt(eight.low, poker.game("razz").describe("As 2d 3c 4c 8h"))


@pytest.mark.parametrize("compare", COMPARISONS)
@pytest.mark.parametrize(
    ("one", "other", "cause"),
    [
        (HI_LO.describe("As 2d 3c 4c 8h"), HI_LO.describe("Ks Kd 3c 4c 8h"), "hi-lo"),
        (HI_LO.describe("Ks Kd 3c 4c 8h"), HI_LO.describe("As 2d 3c 4c 8h").low, "hi-lo"),
        (poker.describe("As Ks Qs Js 9d"), poker.game("razz").describe("As Ks Qs Js 9d"), "razz"),
        (dice.describe(421), dice.game("poker-dice").describe(11122), "two games"),
        (dice.describe(421), camel.describe("KK677"), "two games"),
        (camel.describe("KK677"), camel.describe("KK677", jokers=True), "with jokers"),
        (poker.describe("As Ks Qs Js 9d"), 7462, r"\.strength"),
    ],
)
def test_an_order_that_would_mislead_is_refused(compare, one, other, cause):
    for sides in [(one, other), (other, one), pickle.loads(pickle.dumps((one, other)))]:
        with pytest.raises(TypeError, match=cause):
            compare(*sides)


def test_a_table_is_known_by_its_rules_and_not_by_its_name():
    high, low = (
        tablegen.encode(tablegen.DiceRules("d", lambda roll, s=sign: ("any", s * roll[0]), dice=1))
        for sign in (1, -1)
    )
    assert dice.game(high).describe(1) < dice.game(high).describe(2)
    with pytest.raises(TypeError, match="two games"):
        operator.lt(dice.game(high).describe(1), dice.game(low).describe(2))


@pytest.mark.parametrize("release", ["d43d905", "15e27ec"])
def test_a_hand_that_an_earlier_release_pickled_is_not_ordered(release, monkeypatch):
    folder = ROOT / "tests" / "fixtures" / release
    monkeypatch.setenv("HANDRANK_TABLES", str(folder))
    unpickled = pickle.loads((folder / "objects-5.pickle").read_bytes())
    hands = [each for each in unpickled.values() if isinstance(each, poker.results.Hand)]
    assert hands
    for hand in hands:
        with pytest.raises(TypeError, match="does not know its game"):
            operator.lt(hand, poker.describe("As Ks Qs Js Ts"))
        with pytest.raises(TypeError, match="plain text"):
            operator.lt(hand.category, "flush")
