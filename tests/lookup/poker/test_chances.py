"""The chance of each category, against published counts and plain enumeration."""

import json
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import numpy as np
import pytest

import tablegen
from lookup import InputError, poker
from lookup.poker._chances import categories
from tests.helpers import random_hands
from tests.judges import CARD_GAMES, WILD_GAMES

FLOP = "Qh 7h 2c"


def counted(chances, deals):
    return [chance * deals for chance in chances.values()]


def test_a_flush_draw():
    found = poker.chances("AhKh", FLOP)
    assert tuple(found) == poker.CATEGORIES
    assert counted(found, 1081) == [243, 360, 78, 13, 9, 377, 0, 0, 1]
    assert poker.chances("Ah Kh Qh 7h 2c") == poker.chances(board="Ah Kh Qh 7h 2c") == found
    assert poker.chances("AhKh", FLOP, size=6)["flush"] == Fraction(9, 47)
    assert poker.chances("AhKh", FLOP, dead="3h 4h 5c", size=6)["flush"] == Fraction(7, 44)
    assert poker.chances("AhKh", FLOP, size=5)["high card"] == 1


@pytest.mark.parametrize(
    ("name", "size", "published"),
    [
        ("holdem", 5, [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40]),
        pytest.param(
            "holdem",
            None,
            [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 41584],
            marks=pytest.mark.once,
        ),
        ("short-deck", 5, [122400, 193536, 36288, 16128, 6120, 1728, 480, 288, 24]),
        ("deuce-seven", None, [36, 624, 3744, 5112, 9180, 54912, 123552, 1098240, 1303560]),
        ("three-card", None, [16440, 3744, 1096, 720, 52, 48]),
    ],
)
def test_published_counts_of_hands(name, size, published):
    assert counted(poker.game(name).chances(size=size), sum(published)) == published


def by_enumeration(game, hand, board, pool, in_hand, to_come):
    found = Counter(
        game.describe([*hand, *own], [*board, *more]).category
        for own in combinations(pool, in_hand)
        for more in combinations([card for card in pool if card not in own], to_come)
    )
    return {name: Fraction(found[name], found.total()) for name in game.CATEGORIES}


@pytest.mark.parametrize(
    "game",
    [
        *map(poker.game, poker.GAMES),
        poker.game("holdem", wild="2J", jokers=3),
        *(pytest.param(rules, marks=pytest.mark.once) for rules in CARD_GAMES + WILD_GAMES),
    ],
    ids=lambda game: getattr(game, "name", None) or repr(game),
)
def test_every_game_against_enumeration(game, monkeypatch):
    monkeypatch.setattr(categories, "JOB", 2000)
    game = game if isinstance(game, poker.Game) else poker.game(tablegen.encode(game))
    deck, (held, shown) = list(game._load().deck.ids), game.DEALS[0]
    # Mostly two suits, so that flushes are common.
    some = [card for card in deck if card % 4 < 2 or card % 5 == 0 or card > 51 or len(deck) < 20]
    for unknown, cards in enumerate(random_hands(6, min(13, len(some)), some)):
        in_hand = min(held, unknown // 4 + (not shown) * unknown)
        to_come = min(shown, unknown)
        known = held - in_hand + shown - to_come
        hand, board, pool = cards[: held - in_hand], cards[held - in_hand : known], cards[known:]
        found = game.chances(hand, board, [card for card in deck if card not in cards])
        assert found == by_enumeration(game, hand, board, pool, in_hand, to_come)


@pytest.mark.parametrize(
    ("name", "text", "dead"),
    [
        ("holdem", "AKs:0.5,QQ,8h6h", "Ks"),
        ("holdem", "AhKh,AsKs", ""),
        ("omaha", "AAKKds:0.5,JT98ds", ""),
    ],
)
def test_a_range_is_the_mean_of_its_hands(name, text, dead):
    game, board = poker.game(name), f"{FLOP} 9c"
    hands = {
        hand: weight
        for hand, weight in game.parse_range(text).items()
        if not any(card in board + dead for card in hand)
    }
    each = [list(map(float, game.chances(hand, board, dead).values())) for hand in hands]
    found = game.chances(text, board, dead)
    assert {type(chance) for chance in found.values()} == {float}
    assert list(found.values()) == pytest.approx(np.average(each, 0, list(hands.values())))
    assert game.chances(game.parse_range(text), board, dead) == found


def test_the_range_of_every_hand():
    assert poker.chances("random", size=5)["four of a kind"] == 624 / comb(52, 5)
    assert poker.chances(set(), size=5)["four of a kind"] == Fraction(624, comb(52, 5))


def test_progress_rises_to_one():
    seen = []
    poker.chances("AA,KK", FLOP, progress=seen.append)
    assert (seen, seen[-1]) == (sorted(set(seen)), 1)


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: poker.game("omaha").chances(), f"too long.*{comb(52, 4) * comb(48, 5):,}"),
        (lambda: poker.chances("AhKh", "Ah 7h 2c"), "Ah is repeated"),
        (lambda: poker.chances("AhKh", FLOP, size=4), "at least the 5 cards"),
        (lambda: poker.chances("AhKh", size=8), "5 to 7 cards"),
        (lambda: poker.chances(range(8)), "5 to 7 cards"),
        (lambda: poker.game("omaha").chances("AhKhQdJd", size=6), "3 to 5 on the board"),
        (lambda: poker.chances("AhKh QhJh"), "4 cards, or a range of 2 hands"),
        (lambda: poker.chances(["AhKh", "QhJh"]), "4 cards, or a range of 2 hands"),
        (lambda: poker.chances("QQ", "Qc Qd Qh"), "range is empty"),
        (lambda: poker.chances([0, 1], dead=range(2, 49)), "5 more cards, but 3 are left"),
    ],
)
def test_refusals(call, named):
    with pytest.raises(InputError, match=named):
        call()


def test_the_command(handrank):
    assert (
        json.loads(handrank("chances", "AhKh", "--board", FLOP, "--json").out)["flush"]
        == 377 / 1081
    )
    assert "pair              42.2569%  ####" in handrank("chances", "--size", 5).out
    assert json.loads(handrank("chances", "42", "--game", "421", "--json").out)["421"] == 1 / 6
    assert handrank("chances", "42", "--game", "421", "--size", 3).status == 2
