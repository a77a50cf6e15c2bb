import pickle
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product

import numpy as np
import pytest

from lookup import InputError, dice

BEST_FIRST = """
    421 111 611 666 511 555 411 444 311 333 211 222 654 543 432 321
    665 664 663 662 661 655 653 652 651 644 643 642 641 633 632 631
    622 621 554 553 552 551 544 542 541 533 532 531 522 521 443 442
    441 433 431 422 332 331 322 221
"""
IN_ORDER = BEST_FIRST.split()
THROWS = list(product(range(1, 7), repeat=3))


def test_every_roll_in_every_order_has_its_place():
    for place, roll in enumerate(IN_ORDER):
        assert {dice.evaluate("".join(order)) for order in permutations(roll)} == {56 - place}


@pytest.mark.parametrize(
    ("rolls", "expected"),
    [
        ("321 654", "654 321"),
        ("222 321 211", "211 222 321"),
        ("333 311 331 111", "111 311 333 331"),
        ("111 222 333 444", "111 444 333 222"),
        ("321 421 521 621", "421 321 621 521"),
        ("422 221 442 421 222", "421 222 442 422 221"),
        ("222 111 421 211 651 652 543", "421 111 211 222 543 652 651"),
    ],
)
def test_known_sorts(rolls, expected):
    assert dice.sort(rolls.split()) == dice.sort(rolls) == expected.split()


def test_sort_returns_the_same_objects_and_is_stable():
    rolls = [[1, 2, 2], "124", [4, 2, 1], 241]
    assert list(map(id, dice.sort(iter(rolls)))) == [id(rolls[index]) for index in (1, 2, 3, 0)]
    assert dice.sort([]) == []


@pytest.mark.parametrize(
    "roll",
    [
        *(
            421,
            "124",
            "4 2 1",
            "4,2,1",
            "4-2-1",
            "4 - 2 - 1",
            "⚃⚁⚀",
            "⚃ ⚁ ⚀",
            "[4, 2, 1]",
            " 421\n",
        ),
        *((4, 2, 1), ["4", "2", "1"], np.int16(421), np.array([1, 2, 4])),
    ],
    ids=repr,
)
def test_spellings(roll):
    assert dice.evaluate(roll) == 56


@pytest.mark.parametrize(
    "text",
    [
        '[ "321", "421" ]',
        "[321,421]",
        "[[3,2,1],[4,2,1]]",
        "3-2-1 4-2-1",
        "3,2,1, 4,2,1",
        "[\n [\n  3,\n  2,\n  1\n ],\n [\n  4,\n  2,\n  1\n ]\n]",
    ],
)
def test_pasted_lists(text):
    assert dice.sort(text) == ["421", "321"]


@pytest.mark.parametrize(
    "roll",
    [
        *(427, 42, 4211, -421, 0, "", "4 2", "4 2 1 1", "42 1", "4.2.1", "-421", "421-", "421 654"),
        *(
            "\u0664\u0662\u0661",
            (4, 2),
            (4, 2, 7),
            (4, 2, 1, 1),
            (42, 1),
            (3, 12, 1),
            (0, 42, 1),
            ("421",),
            (4, 2, ""),
        ),
        pytest.param(10**5000, id="huge"),
    ],
    ids=repr,
)
def test_bad_rolls(roll):
    with pytest.raises(InputError):
        dice.evaluate(roll)


@pytest.mark.parametrize("text", ["[[3,2],[1,4,2,1]]", "4 2 1 6 5 4", "4,2 1,6 5,4", "4 2\n1"])
def test_dice_that_could_group_another_way_are_refused(text):
    with pytest.raises(InputError, match="expected 3 dice"):
        dice.sort(text)


@pytest.mark.parametrize("roll", [421.0, None, True, (4.0, 2, 1), (4, 2, True), b"421", {4, 2, 1}])
def test_wrong_types(roll):
    with pytest.raises(TypeError):
        dice.evaluate(roll)


@pytest.mark.parametrize(
    ("roll", "category", "points"),
    [
        (421, "421", 10),
        (111, "three aces", 7),
        (611, "two aces", 6),
        (211, "two aces", 2),
        (555, "three of a kind", 5),
        (321, "straight", 2),
        (221, "other", 1),
    ],
)
def test_describe(roll, category, points):
    found = dice.describe(str(roll)[::-1])
    assert (found.category, found.points) == (category, points)
    assert found.dice == tuple(map(int, str(roll)))
    assert pickle.loads(pickle.dumps(found)) == found


def test_three_throws_make_421_with_the_known_chance():
    chances = [dice.best_keep(throw, 421, 2).chance for throw in THROWS]
    assert sum(chances) / 216 == Fraction(42571, 186624)


@pytest.mark.parametrize("target", ["421", "611", "222", "321", "652", "221"])
def test_best_keep_against_brute_force(target):
    good = set(IN_ORDER[: IN_ORDER.index(target) + 1])

    @cache
    def keeping(kept, rerolls):
        ends = [tuple(sorted(kept + rest)) for rest in product(range(1, 7), repeat=3 - len(kept))]
        return sum(best(end, rerolls - 1)[0] for end in ends) / len(ends)

    @cache
    def best(roll, rerolls):
        if not rerolls:
            return Fraction("".join(map(str, reversed(roll))) in good), 3
        keeps = (kept for size in range(4) for kept in combinations(roll, size))
        return max((keeping(kept, rerolls), len(kept)) for kept in keeps)

    for roll, rerolls in product({tuple(sorted(throw)) for throw in THROWS}, (1, 2)):
        found = dice.best_keep(roll, target, rerolls)
        assert (found.chance, len(found.keep)) == best(roll, rerolls)
        assert found.keep[::-1] in combinations(roll, len(found.keep))
        assert keeping(found.keep[::-1], rerolls) == found.chance


@pytest.mark.parametrize("rerolls", [-1, 10**9])
def test_rerolls_have_bounds(rerolls):
    with pytest.raises(InputError, match="0 to 1713 rerolls"):
        dice.best_keep(652, 421, rerolls)


def test_games_and_functions_pickle():
    assert pickle.loads(pickle.dumps(dice.game("421"))) is dice.game("421")
    assert pickle.loads(pickle.dumps(dice.evaluate))(421) == 56


def test_read_rolls():
    assert list(dice.read_rolls(["# tonight", "124, 6-5-2", "[3,3,3]"])) == ["124", "652", "333"]
    with pytest.raises(InputError, match="line 2: '427'"):
        list(dice.read_rolls(["421", "427"]))
