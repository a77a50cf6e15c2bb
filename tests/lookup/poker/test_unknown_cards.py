"""`??` is a card that is not known, and a player of one card must say so."""

from fractions import Fraction
from math import comb

import pytest

from lookup import InputError, poker

RIVER = "Qh 7h 2c 3s 9d"
OMAHA = poker.game("omaha")


@pytest.mark.parametrize("name", ["holdem", "short-deck", "any-size", "omaha", "omaha-hi-lo"])
@pytest.mark.parametrize("players", [["As", "Ah"], [["As"], "random"], [[51], None]])
def test_a_player_of_one_card_is_refused_beside_a_board(name, players):
    with pytest.raises(InputError, match=r'player 1: .*"As \?\?'):
        poker.game(name).equity(players)


@pytest.mark.parametrize(
    "call",
    [
        lambda: poker.equity_many(["As", "Ah"]),
        lambda: poker.equity_many(["Kd ??", "As"], RIVER),
        lambda: poker.equities("As", "KK", RIVER),
        lambda: poker.potential("KsKd", "Qh 7h 2c", "As"),
        lambda: poker.range_weights("As"),
    ],
)
def test_the_neighbours_of_equity_refuse_one_card(call):
    with pytest.raises(InputError, match=r'"As \?\?"'):
        call()


@pytest.mark.parametrize("hand", ["As ??", "As??", "??As", ["As", "??"], (51, "??"), ["As ??"]])
def test_an_unknown_card_is_any_that_is_left(hand):
    # Of 44 cards, only three aces win, and two queens, which have the better kicker.
    result = poker.equity([hand, "Qs Kd"], RIVER)
    assert (result.deals, result.wins[0], result.ties[0]) == (44, 5, 0)
    assert poker.equities(hand, "QsKd", RIVER).share == pytest.approx(5 / 44)


def test_unknown_cards_count_towards_the_size_of_a_hand():
    assert poker.equity(["?? ??", "QsKd"], RIVER).deals == comb(45, 2)
    assert OMAHA.equity(["AsKsJdTd ??", "AhAd4c5c6c"], RIVER).deals == 38
    assert OMAHA.equity(["AsKsJdTd ??", "AhAd4c5c"], RIVER).deals == 39 * 38
    assert poker.game("five-card").equity(["As Ks Qs Js ??", "2c3c4c5c7d"]).deals == 43
    with pytest.raises(InputError, match="at most 2 cards in hand, found 3"):
        poker.equity(["As Ks ??", "QQ"])
    with pytest.raises(InputError, match=r'"\?\? \?\?"'):
        poker.equity(["AsKs", "??"])


def test_one_card_is_a_player_where_there_is_no_board():
    stud, options = poker.game("stud"), {"samples": 200, "seed": 1}
    assert stud.equity(["As", "2c"], **options) == stud.equity(["As ??", "2c????"], **options)


def test_rows_with_unknown_cards():
    rows = ["As ??", "AsKd", ["??", "4c"], "?? ??"]
    expected = [poker.equity([row, "random"], RIVER).shares[0] for row in rows]
    assert poker.equity_many(rows, RIVER).tolist() == pytest.approx(expected)
    assert expected[-1] == pytest.approx(0.5)
    rows = ["AsKsJdTd", "AsKsJdTd ??"]
    expected = [OMAHA.equity([row, "random"], RIVER, samples=20_000, seed=1) for row in rows]
    found = OMAHA.equity_many(rows, RIVER, samples=20_000, seed=2).tolist()
    assert found == pytest.approx([each.shares[0] for each in expected], abs=0.015)


def test_chances_with_unknown_cards():
    assert poker.chances("As ??") == poker.chances("As")
    assert poker.chances("Ah ??", "Kh Qh Jh", size=5)["straight flush"] == Fraction(1, 48)
    # One of the two hearts in hand must be the ten, among the 43 cards that are left.
    royal = OMAHA.chances("Ah 2d 3d 4d ??", "Kh Qh Jh 2c 7s")["straight flush"]
    assert royal == Fraction(1, 43)
    with pytest.raises(InputError, match="at least the 6 cards"):
        poker.chances("As Ks Qs Js ?? ??", size=5)


@pytest.mark.parametrize(
    "call",
    [
        lambda: poker.evaluate("As ??", RIVER),
        lambda: poker.describe(["As", "??"], RIVER),
        lambda: poker.evaluate_many(["As??"], RIVER),
        lambda: poker.showdown(["As ??", "KsKd"], RIVER),
        lambda: poker.outs(["As ??", "KsKd"], "Qh 7h 2c"),
        lambda: poker.potential("As ??", "Qh 7h 2c"),
        lambda: poker.equity(["AA", "KK"], "Qh 7h ??"),
        lambda: poker.equity(["AA", "KK"], dead="??"),
    ],
)
def test_where_every_card_must_be_known(call):
    with pytest.raises(InputError, match=r"'\?\?' is not a card that is known"):
        call()


def test_the_command(handrank):
    status, out, err = handrank("equity", "As", "Ah")
    assert (status, out, '"As ??"' in err) == (1, "", True)
    assert "11.36%" in handrank("equity", "As ??", "QsKd", "--board", RIVER, "--explain").out
    assert "51 hands" in handrank("range", "As ??").out
