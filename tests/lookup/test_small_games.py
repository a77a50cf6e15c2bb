"""The shipped small games, against their published counts."""

from collections import Counter
from itertools import combinations, combinations_with_replacement, product

import pytest

from lookup import InputError, dice, poker
from tests.helpers import assert_same_order, five_card_classes, random_hands


def test_three_card():
    game = poker.game("three-card")
    strengths = game.evaluate_many(list(combinations(range(52), 3)))
    hands, classes = (Counter(game.categories(each)) for each in (strengths, list(set(strengths))))
    assert {name: (classes[at], hands[at]) for at, name in enumerate(game.CATEGORIES)} == {
        "high card": (274, 16_440),
        "pair": (156, 3_744),
        "flush": (274, 1_096),
        "straight": (12, 720),
        "three of a kind": (13, 52),
        "straight flush": (12, 48),
    }
    rising = ["Ac Kd Jh", "2c 2d Ah", "3c 3d 2h", "Ac Kc Jc", "Ac 2d 3h", "2c 3d 4h", "Ac Kd Qh"]
    assert_same_order(list(map(game.evaluate, rising)), range(len(rising)))
    assert game.showdown(["Ac 2d 3h", "As Ks Js"]).reason == "Player 1 wins: straight beats flush."


def test_any_size():
    game = poker.game("any-size")
    short = [
        [4 * rank + at for at, rank in enumerate(ranks)]
        for size in range(1, 5)
        for ranks in combinations_with_replacement(range(13), size)
    ]
    assert sorted(game.evaluate_many([*short, *five_card_classes()])) == list(range(1, 9842))
    hands = [hand for size in (5, 6, 7) for hand in random_hands(500, size)]
    assert_same_order(game.evaluate_many(hands), poker.evaluate_many(hands))
    rising = ["Ks Qs Js Ts", "As", "As 2d", "As Kd Qh Jc 9c", "2s 2d", "2s 2d 3h", "3s 3d 2c 2h"]
    assert_same_order(list(map(game.evaluate, rising)), range(len(rising)))
    assert all(game.describe(hand).title for hand in short)
    assert str(game.describe("Kd As")) == "High card, ace (As Kd)"
    assert "a kicker more, the three" in game.showdown(["2s 2d", "2c 2h 3h"]).reason
    with pytest.raises(InputError, match="the game any-size ranks fewer"):
        poker.evaluate("As Kd")


def test_poker_dice():
    game = dice.game("poker-dice")
    counts = Counter(game.describe(roll).category for roll in product(range(1, 7), repeat=5))
    assert counts == {
        "five of a kind": 6,
        "four of a kind": 150,
        "full house": 300,
        "straight": 240,
        "three of a kind": 1200,
        "two pair": 1800,
        "pair": 3600,
        "high card": 480,
    }
    falling = [11111, 66665, 22211, 11166, 23456, 12345, 66654, 66112, 55446, 22134, 11654, 65431]
    assert game.sort(falling[::-1]) == falling
    # The published chance of five of a kind in three throws.
    throws = product(range(1, 7), repeat=5)
    assert sum(game.best_keep(roll, 11111, 2).chance for roll in throws) * 6**5 == 2_783_176
