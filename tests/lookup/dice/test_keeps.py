"""Chances, keeps for points or a category, the lead, and showdowns, in any dice game."""

import json
import pickle
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import pytest

import tablegen
from lookup import InputError, dice
from lookup.dice import _keeps
from tests.helpers import ROOT

FIVE = dice.game("poker-dice")
THROWS = list(product(range(1, 7), repeat=3))


def mean_over_throws(count, worth):
    throws = Counter(tuple(sorted(throw)) for throw in product(range(1, 7), repeat=count))
    return sum(worth(throw) * ways for throw, ways in throws.items()) / throws.total()


def test_chances():
    assert [chance * 7776 for chance in FIVE.chances().values()] == [
        480,
        3600,
        1800,
        1200,
        240,
        300,
        150,
        6,
    ]
    for keep in (42, "4 2", "2-4", (4, 2), "⚃⚁"):
        assert {name: chance * 6 for name, chance in dice.chances(keep).items() if chance} == {
            "other": 4,
            "straight": 1,
            "421": 1,
        }
    assert dice.chances(1)["three aces"] == Fraction(1, 36)
    assert dice.chances(421)["421"] == 1
    assert FIVE.chances("AAAA")["five of a kind"] == Fraction(1, 6)
    for bad, named in ((4211, "at most 3 dice"), ("47", "1 to 6"), ([0], "1 to 6")):
        with pytest.raises(InputError, match=named):
            dice.chances(bad)


def test_published_means_of_points():
    found = [
        mean_over_throws(3, lambda roll, n=n: dice.best_keep(roll, rerolls=n).points)
        for n in range(3)
    ]
    assert found == [Fraction(5, 3), Fraction(1171, 432), Fraction(176723, 46656)]
    for roll, rerolls, keep, points in (
        (642, 1, (4, 2), "8/3"),
        (642, 2, (4, 2), "35/9"),
        (411, 1, (1, 1), "9/2"),
    ):
        best = dice.best_keep(roll, None, rerolls)
        assert (best.keep, best.points, best.chance) == (keep, Fraction(points), None)
    assert dice.best_keep(666).keep == (6, 6, 6)
    assert pickle.loads(pickle.dumps(best)) == best
    sums = dice.game(
        tablegen.encode(tablegen.DiceRules("sums", lambda r: ("sum", sum(r), sum(r)), dice=5))
    )
    assert mean_over_throws(5, lambda roll: sums.best_keep(roll).points) == Fraction(70, 3)


def test_just_a_category():
    chance = mean_over_throws(5, lambda roll: FIVE.best_keep(roll, "five of a kind").chance)
    assert chance == Fraction(347897, 7558272)
    assert str(FIVE.best_keep(66531, "Five-of-a-kind")) == "Keep 6 and 6: chance 113/3888 (2.91%)"
    # A better roll is no straight: keep 4 and 2, and hope for a 3.
    assert dice.best_keep(421, "straight", 1) == dice.results.Keep(
        keep=(4, 2), chance=Fraction(1, 6)
    )


def test_any_number_of_rerolls():
    assert dice.best_keep(642, 421, 0) == dice.results.Keep(keep=(6, 4, 2), chance=Fraction(0))
    for rerolls in (3, 50, 1000):
        found = dice.best_keep(642, 421, rerolls)
        assert (found.keep, found.chance) == ((4, 2), 1 - Fraction(5, 6) ** rerolls)
        assert len(str(found)) < 99


def test_text_that_is_a_roll_and_a_category():
    rules = tablegen.DiceRules("low", lambda r: ("1-2-3", 0) if r == (3, 2, 1) else ("rest", 1))
    game = dice.game(tablegen.encode(rules))
    with pytest.raises(InputError, match=r"write '\(1-2-3\)' .* 'category:1-2-3'"):
        game.best_keep(654, "1-2-3")
    assert game.best_keep(654, "(1-2-3)").chance == 1
    for category in ("category:1-2-3", game.describe(321).category):
        assert game.best_keep(654, category, 1).chance == Fraction(6, 216)
    assert dice.best_keep(642, "421", 1).chance == Fraction(1, 6)  # both readings agree


def test_published_leads():
    assert mean_over_throws(3, lambda roll: dice.best_lead(roll).chance) == Fraction(
        1692791176921, 2821109907456
    )
    assert dice.best_lead(654) == dice.results.Lead(
        keep=(6, 5, 4), chance=Fraction(31, 36), stop=True
    )
    assert dice.best_lead(654, 2).chance == Fraction(1717, 2592)
    assert dice.best_lead(221) == dice.results.Lead(
        keep=(2, 1), chance=Fraction(124202537, 241864704), stop=False
    )
    assert all(dice.best_lead(roll, 3).stop for roll in THROWS)


def test_the_manuals_strategy_for_the_leader():
    text = (ROOT / "docs" / "421.md").read_text("utf-8")
    first, also = re.search(r"first throw, stop on (\d+) or better, and on (\d+)", text).groups()
    (second,) = re.search(r"second, stop on (\d+) or better", text).groups()
    keeps = re.search(r"first of these that you have: (.*?)\.", text)[1].split(";")
    keeps = [tuple(map(int, re.findall(r"\d", each))) for each in keeps]
    for roll, throws in product(THROWS, (1, 2)):
        own = dice.evaluate(roll)
        stops = own >= dice.evaluate((first, second)[throws - 1]) or (throws, own) == (
            1,
            dice.evaluate(also),
        )
        keep = next(each for each in keeps if set(each) <= set(roll))
        assert dice.best_lead(roll, throws).keep == (tuple(sorted(roll)[::-1]) if stops else keep)


@pytest.mark.parametrize("lanes", [512, 2])
def test_a_lead_against_plain_recursion(lanes, monkeypatch):
    monkeypatch.setattr(_keeps, "AIMS_AT_ONCE", lanes)
    rules = tablegen.DiceRules("mine", lambda roll: ("any", sum(roll) % 5), dice=3, faces=3)
    game = dice.game(tablegen.encode(rules))

    def after(kept, worth):
        throws = list(product((1, 2, 3), repeat=3 - len(kept)))
        return Fraction(sum(worth(tuple(sorted(kept + more))) for more in throws), len(throws))

    def keeps(roll, most):
        return {kept for size in range(most + 1) for kept in combinations(roll, size)}

    @cache
    def chasing(roll, target, rerolls):
        if not rerolls:
            return Fraction((sum(roll) % 5 > target) + (sum(roll) % 5 >= target), 2)
        return max(
            after(kept, lambda new: chasing(new, target, rerolls - 1)) for kept in keeps(roll, 3)
        )

    @cache
    def leading(roll, throws):
        stop = 1 - after((), lambda new: chasing(new, sum(roll) % 5, throws - 1))
        more = (after(kept, lambda new: leading(new, throws + 1)) for kept in keeps(roll, 2))
        return max(stop, *more) if throws < 3 else stop

    for roll, throws in product(product((1, 2, 3), repeat=3), (1, 2, 3)):
        assert game.best_lead(roll, throws).chance == leading(tuple(sorted(roll)), throws)


def test_showdowns():
    found = dice.showdown([654, "124", (2, 2, 1), 421, 122])
    assert (found.winners, found.losers, found.points) == ((1, 3), (2, 4), 10)
    assert (found.rolls[0], pickle.loads(pickle.dumps(found))) == (dice.describe(654), found)
    assert str(found).endswith("Players 2 and 4 tie; players 3 and 5 lose 10 points.")
    assert (dice.showdown("652 256").winners, dice.showdown("652 256").losers) == ((0, 1), ())
    assert FIVE.showdown([66611, 12345]).points is None
    with pytest.raises(TypeError, match="no order"):
        dice.showdown({421, 111})


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: dice.showdown([]), "at least 1 roll"),
        (lambda: dice.showdown([421, 721]), "player 2"),
        (lambda: dice.best_keep(642, "flush"), "not a roll.*unknown category.*'two aces'"),
        (lambda: dice.best_keep(642, "straight", beat=True), "expected a roll to beat"),
        (lambda: dice.best_keep(642, beat=True), "expected a roll to beat"),
        (lambda: FIVE.best_keep(66531), "no points"),
        (lambda: dice.best_lead(642, 0), "1 to 3 throws"),
        (lambda: dice.best_lead(642, 4), "1 to 3 throws"),
    ],
)
def test_refusals(call, named):
    with pytest.raises(InputError, match=named):
        call()


def test_the_commands(handrank):
    def answer(*arguments):
        return json.loads(handrank(*arguments, "--json").out)

    assert answer("reroll", 642) == {"keep": [4, 2], "chance": None, "points": 35 / 9}
    assert answer("reroll", 642, "--target", "straight", "--rerolls", 0)["chance"] == 0
    assert answer("reroll", 654, "--lead", 1) == {
        "keep": [6, 5, 4],
        "chance": 31 / 36,
        "stop": True,
    }
    assert answer("showdown", 221, 421, "--game", 421)["losers"] == [0]
    assert handrank("reroll", 654, "--lead", 1, "--rerolls", 1).status == 2
    assert handrank("showdown", 221, 421, "--game", 421, "--bets", "1,1").status == 2
