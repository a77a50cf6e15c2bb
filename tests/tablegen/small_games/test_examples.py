"""The example games, against their published counts and their rules."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import pairwise

import pytest

import lookup
import tablegen
from lookup import InputError
from tablegen import Cards, Rules
from tests.helpers import ROOT


@cache
def table_of(name):
    return tablegen.encode(ROOT / "data" / "examples" / f"{name}.py")


def counts_by(field, table):
    counts = Counter()
    for entry in tablegen.entries(table):
        counts[entry.fields[field]] += entry.count
    return counts


@pytest.mark.once
def test_cribbage():
    table = table_of("cribbage")
    assert len(table) < 100_000
    counts = counts_by("points", table)
    published = {0: 1_009_008, 1: 99_792, 2: 2_813_796, 4: 2_855_676, 8: 1_137_236, 12: 317_340}
    published |= {16: 58_248, 24: 3_680, 28: 76, 29: 4, 19: 0, 25: 0, 26: 0, 27: 0}
    assert {points: counts[points] for points in published} == published
    assert counts.total() == 12_994_800

    game = lookup.game(table)
    hands = ["5h 5d 5c Js", "5h 5d 5c 5s", "2h 4h 6h 8h", "2h 4h 6h Ks"]
    assert list(game.evaluate_many(hands, ["5s", "Js", "Ks", "8h"], field="points")) == [
        29,
        28,
        4,
        0,
    ]
    assert game.chances(field="points")[29] == Fraction(4, 12_994_800)
    chances = game.chances("5h 5d 6c 7s", dead="Jh Kd", field="points")
    assert sum(points * chance for points, chance in chances.items()) == Fraction(281, 23)
    with pytest.raises(InputError, match="would take too long"):
        game.chances(dead="As")


@pytest.mark.once
def test_big_two():
    table = table_of("big_two")
    categories = ["single", "pair", "triple", "straight", "flush", "full house", "four of a kind"]
    counts = [52, 78, 52, 8_160, 5_116, 3_744, 624, 32]
    assert counts_by("category", table) == dict(
        zip([*categories, "straight flush"], counts, strict=True)
    )

    game = lookup.game(table)
    singles = ["3d", "3c", "3h", "3s", "4d", "As", "2d"]
    pairs = ["9d 9h", "9c 9s", "Td Tc"]
    fives = [
        "3s 4s 5s 6s 7d",
        "3d 4d 5d 6d 7c",
        "3d 4d 5d 6d 8d",
        "3d 3c 3h As Ad",
        "4d 4c 4h 3s 3d",
    ]
    fives += ["3d 3c 3h 3s 4d", "3d 4d 5d 6d 7d"]
    for rising in (singles, pairs, fives):
        assert all(lower < higher for lower, higher in pairwise(map(game.describe, rising)))
    assert game.evaluate("3d 4d") == game.evaluate("Js Qd Kd Ad 2d") == 0


def test_yahtzee():
    game = lookup.game(table_of("yahtzee"))
    filled = {"three_of_a_kind": 1656, "four_of_a_kind": 156, "full_house": 300}
    filled |= {"small_straight": 1200, "large_straight": 240, "yahtzee": 6}
    for box, throws in filled.items():
        assert 1 - game.chances(field=box)[0] == Fraction(throws, 7776)
    roll = game.describe("33355")
    assert (roll.threes, roll.fives, roll.full_house, roll.chance) == (9, 10, 25, 19)


def test_farkle():
    game = lookup.game(table_of("farkle"))
    for dice, farkles in enumerate([4, 16, 60, 204, 600, 1080], start=1):
        assert game.chances(field="farkle", size=dice)[True] == Fraction(farkles, 6**dice)
    assert game.describe("5") < game.describe("1") < game.describe("222") < game.describe("111")


def test_twenty_one_plus_three():
    table = table_of("twenty_one_plus_three")
    published = {"suited trips": 1_040, "straight flush": 10_368, "three of a kind": 25_272}
    published |= {"straight": 155_520, "flush": 292_896}
    published["nothing"] = 5_013_320 - sum(published.values())
    assert counts_by("category", table) == published
    game = lookup.game(table)
    assert game.describe("Ks Ks 2s") < game.describe("As 2d 3c") < game.describe("2s 2s 2s")


def test_perfect_pairs_from_a_shoe_that_is_half_dealt():
    def judge(hand):
        one, other = hand
        same_colour = (one.suit in "dh") == (other.suit in "dh")
        return (
            {"points": 1 + same_colour + (one.suit == other.suit)}
            if one.rank == other.rank
            else None
        )

    game = lookup.game(tablegen.encode(Rules("pairs", judge, Cards(copies=8), hand=2)))
    published = {1: 3_328, 2: 1_664, 3: 1_456, None: 86_320 - 6_448}
    assert game.chances(field="points") == {
        key: Fraction(n, 86_320) for key, n in published.items()
    }
    # With seven decks gone, one is left, in which no card has a twin.
    assert 3 not in game.chances(dead=list(range(52)) * 7, field="points")
