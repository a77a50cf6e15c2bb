"""What a first game needs: a deck, cards and players by name, and errors that point the way."""

import pickle

import numpy as np
import pytest

import tablegen
from lookup import InputError, poker

BOARD = "2c 7h 9d Jc 3s"


@pytest.mark.parametrize(
    ("game", "size"),
    [
        (poker, 52),
        (poker.game("omaha"), 52),
        (poker.game("short-deck"), 36),
        (poker.game("holdem", jokers=2), 54),
    ],
)
def test_a_deck_holds_each_card_of_its_game(game, size):
    assert len(game.DECK) == size
    assert len(set(game.DECK) - {"Jk"}) == min(size, 52)


def test_the_deck_is_in_the_order_of_ids():
    assert tuple(rank + suit for rank in "23456789TJQKA" for suit in "cdhs") == poker.DECK
    assert poker.game("holdem").DECK == poker.DECK


def test_names_of_cards():
    assert poker.card_names("As Th 2c 9d", symbols=True) == ["A♠", "10♥", "2♣", "9♦"]
    assert poker.card_names(51) == poker.card_names(np.int16(51)) == "As"
    assert poker.card_names(34, symbols=True) == "10♥"
    assert poker.card_names(np.array([51])) == ["As"]
    assert poker.game("holdem", jokers=1).card_names(52, symbols=True) == "Jk"
    with pytest.raises(InputError, match="52"):
        poker.card_names(52)
    with pytest.raises(TypeError):
        poker.card_names(True)


@pytest.mark.parametrize("name", ["holdem", "short-deck", "any-size", "stud-hi-lo"])
def test_only_the_best_straight_flush_is_royal(name):
    game = poker.game(name)
    royal = game.describe("As Ks Qs Js Ts")
    assert (royal.title, royal.category) == ("Royal flush", "straight flush")
    assert game.title(royal.strength) == "Royal flush"
    assert game.describe("9s Ks Qs Js Ts").title == "Straight flush, king high"


def test_a_wheel_is_not_royal():
    assert poker.describe("As 2s 3s 4s 5s").title == "Straight flush, five high"


def test_the_title_of_a_stored_low():
    game = poker.game("stud-hi-lo")
    strength = game.describe("8s 4d 3c 2h Ah").low.strength
    assert game.title(strength).startswith("High card")
    assert game.title(strength, low=True) == "Eight-four low"
    with pytest.raises(InputError, match="56"):
        game.title(57, low=True)
    with pytest.raises(InputError, match="hi-lo"):
        poker.title(1, low=True)


def test_names_in_a_showdown():
    players = {"Ann": "As Ad", "Bob": "Ks Kd"}
    result = poker.showdown(players.values(), BOARD, names=players)
    assert result.winners == (0,)
    assert result.reason == "Ann wins: the higher pair, aces against kings."
    assert str(result).splitlines()[1].startswith("Bob: Pair, kings")
    assert poker.showdown([None, "Ks Kd"], names=players).reason == "Bob wins: the others folded."


def test_names_in_side_pots_and_their_pickles():
    hands = ["As Kd", "Ah Kc", "4s 5d"]
    result = poker.showdown(hands, BOARD, bets=[5, 5, 9], names=["Ann", "Bob", "Cy"])
    for each in (result, pickle.loads(pickle.dumps(result))):
        assert "Ann and Bob tie" in each.reason
        assert "7.5 to Ann and 7.5 to Bob" in str(each.pots[0])
        assert "Back to Cy, 4" in str(each)
        assert "layer" not in str(each)


def test_a_name_stays_text():
    result = poker.showdown(["As Ad", "Ks Kd"], BOARD, names=["<b>\x1b", "Bob"])
    assert "\x1b" not in str(result) + result.reason
    assert "<b>" not in result._repr_html_()


@pytest.mark.parametrize(
    ("names", "error", "message"),
    [
        (["Ann"], InputError, "a name for each player"),
        (["Ann", "Bob", "Cy"], InputError, "a name for each player"),
        (["Ann", "Ann"], InputError, "two players"),
        (["Ann", " "], InputError, "empty"),
        (["Ann", 2], TypeError, "as text"),
        ("AB", TypeError, "a list of names"),
        ({"Ann", "Bob"}, TypeError, "set"),
    ],
)
def test_bad_names(names, error, message):
    with pytest.raises(error, match=message):
        poker.showdown(["As Ad", "Ks Kd"], BOARD, names=names)


@pytest.mark.parametrize("function", [poker.showdown, poker.equity])
def test_a_dict_of_players_points_to_names(function):
    with pytest.raises(TypeError, match="names="):
        function({"Ann": "As Ad", "Bob": "Ks Kd"}, BOARD)


@pytest.mark.parametrize("board", ["", "2c 7h 9d", BOARD])
def test_four_cards_point_to_omaha(board):
    with pytest.raises(InputError, match="omaha"):
        poker.equity(["As Ad Ks Kd", "Qs Qd Ts Td"], board)


def test_a_name_of_a_game_is_told_its_letters():
    with pytest.raises(InputError, match="a to z"):
        tablegen.DiceRules("mäxchen", max)
