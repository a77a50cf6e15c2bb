import json
import pickle
import random
from decimal import Decimal
from fractions import Fraction

import pytest

from lookup import InputError, poker

HANDS, BOARD = ["AsAd", "KsKd", "QsQd", None], "2c 7h 9d Jc 3s"


def test_the_known_answer():
    result = poker.showdown(HANDS, BOARD, bets=[20, 50, 100, 10])
    assert result.payouts == (70, 60, 50, 0)
    assert {type(payout) for payout in result.payouts} == {Fraction}
    assert [(pot.amount, pot.players) for pot in result.pots] == [
        (70, (0, 1, 2)),
        (60, (1, 2)),
        (50, (2,)),
    ]
    assert (sum(result.shares), result.hands[3]) == (1, None)
    assert pickle.loads(pickle.dumps(result)) == result
    assert "Side pot 1, 60: Player 2 wins: the higher pair, kings against queens." in str(result)


def test_without_bets():
    result = poker.showdown(HANDS[::-1], BOARD)
    assert (result.payouts, result.pots, result.shares) == (None, None, (0, 0, 0, 1))


def test_a_lone_player_takes_all_without_a_board():
    result = poker.showdown([None, "7c 2d", None], bets=[0.5, Decimal("2.5"), 0.1])
    assert result.payouts == (0, Fraction(31, 10), 0)
    assert result.reason == "Player 2 wins: the others folded."


def test_each_pot_has_a_low_only_if_one_of_its_players_does():
    hands = ["As 2s Qc Jc", "Ks Kc Qd Jd", "9s 9d Qh Jh"]
    result = poker.game("omaha-hi-lo").showdown(hands, "3c 4d 8s Kh 9c", bets=[5, 20, 20])
    assert result.payouts == (Fraction(15, 2), Fraction(75, 2), 0)


@pytest.mark.parametrize(
    ("name", "held", "shared"), [("holdem", 2, 5), ("omaha-hi-lo", 4, 5), ("razz", 7, 0)]
)
def test_against_paying_chip_by_chip(name, held, shared):
    game, rng = poker.game(name), random.Random(name)
    for _ in range(60):
        cards = rng.sample(range(52), 52)
        hands = [cards[held * at :][:held] for at in range(6)]
        board, bets = cards[52 - shared :], [rng.randint(1, 6) for _ in hands]
        for at in rng.sample(range(6), 2):
            hands[at] = hands[at] if bets[at] == max(bets) else None
        expected = [0] * 6
        for chip in range(1, max(bets) + 1):
            live = [at for at in range(6) if hands[at] and bets[at] >= chip]
            shares = game.showdown([hands[at] for at in live], board).shares
            for at, share in zip(live, shares, strict=True):
                expected[at] += share * sum(bet >= chip for bet in bets)
        assert list(game.showdown(hands, board, bets=bets).payouts) == expected


@pytest.mark.parametrize(
    ("hands", "bets", "message"),
    [
        (HANDS, [1, 2, 3], "4 players and 3 bets"),
        (HANDS, [1, 2, -3, 1], "player 3: .* from 0 up"),
        (HANDS, [1, 2, float("nan"), 1], "player 3"),
        (HANDS, [1, Decimal("1e999999999"), 3, 1], "player 2"),
        (HANDS, [0, 2, 3, 1], "player 1 has not folded"),
        (["AsAd", "KsKd", None, None], [5, 5, 9, 9], "players 3 and 4 all folded"),
        ([None, None], [1, 1], "only folds"),
    ],
)
def test_bets_that_no_hand_could_produce(hands, bets, message):
    with pytest.raises(InputError, match=message):
        poker.showdown(hands, BOARD, bets=bets)


def test_bets_of_the_wrong_type():
    for bets in ("1,2", ["1", "2"], [True, 1], 3):
        with pytest.raises(TypeError):
            poker.showdown(HANDS[:2], BOARD, bets=bets)


def test_the_command(handrank):
    command = ["showdown", *HANDS[:3], "folded", "--board", BOARD, "--bets"]
    found = json.loads(handrank(*command, "20,50,100,10.5", "--json").out)
    assert (found["payouts"], found["hands"][3]) == (["141/2", "60", "50", "0"], None)
    assert "'x' is not a bet" in handrank(*command, "1,2,3,x").err


def test_hands_of_unequal_size_get_a_note(caplog):
    assert poker.showdown(["As", "Ks Kd"], BOARD).winners == (1,)
    assert "unequal size, with 1 and 2 cards" in caplog.text
