import json
import pickle
import random
from decimal import Decimal
from fractions import Fraction

import pytest

from lookup import InputError, poker
from tests.helpers import scaled

HANDS, BOARD = ["AsAd", "KsKd", "QsQd", None], "2c 7h 9d Jc 3s"


def test_the_known_answer():
    result = poker.showdown(HANDS, BOARD, bets=[20, 50, 100, 10])
    assert result.payouts == (70, 60, 50, 0)
    assert {type(payout) for payout in result.payouts} == {Fraction}
    assert [(pot.amount, pot.players) for pot in result.pots] == [
        (70, (0, 1, 2)),
        (60, (1, 2)),
    ]
    assert (result.returned, result.winners) == ((0, 0, 50, 0), (0, 1))
    assert result.shares == (Fraction(7, 13), Fraction(6, 13), 0, 0)
    assert "Side pot 2" not in str(result)
    assert "Back to player 3, 50: nobody matched it." in str(result)
    assert (sum(result.shares), result.hands[3]) == (1, None)
    assert pickle.loads(pickle.dumps(result)) == result
    assert "Side pot 1, 60: Player 2 wins: the higher pair, kings against queens." in str(result)


def test_without_bets():
    result = poker.showdown(HANDS[::-1], BOARD)
    assert (result.payouts, result.pots, result.shares) == (None, None, (0, 0, 0, 1))
    assert result.returned is None


@pytest.mark.parametrize(("bets", "returned"), [([3, 10], (0, 7)), ([3, 0], (3, 0))])
@pytest.mark.parametrize("call", [poker.showdown, poker.equity])
def test_a_bet_that_goes_back_is_not_won(call, bets, returned):
    result = call(["AsAd", None], bets=bets)
    assert (result.shares, result.returned, sum(result.payouts)) == ((1, 0), returned, sum(bets))
    assert getattr(result, "winners", (0,)) == (0,)


def test_a_share_does_not_depend_on_a_bet_that_goes_back(handrank):
    result = poker.equity(["AsAd", "KsKd"], bets=[20, 500])
    assert (round(result.shares[0], 6), result.returned) == (0.826366, (0, 480))
    assert "82.64%" in handrank("equity", "AsAd", "KsKd", "--bets", "20,500").out


def test_floats_are_read_to_fifteen_digits():
    result = poker.showdown(HANDS[:2], BOARD, bets=[0.3, 0.1 + 0.2], chip=0.3 - 0.2 + 2e-17)
    assert (result.payouts, result.returned) == ((Fraction(3, 5), 0), (0, 0))
    assert poker.equity(HANDS[:2], BOARD, bets=[0.3, 0.1 + 0.2]).payouts == (0.6, 0)
    paid = poker.showdown_many([[[51, 49], [47, 45]]], BOARD, bets=[[0.3, 0.1 + 0.2]])
    assert paid.tolist() == [[0.6, 0]]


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
    assert (found["payouts"], found["hands"][3]) == ([70.5, 60, 50, 0], None)
    assert "'x' is not a bet" in handrank(*command, "1,2,3,x").err


@pytest.mark.parametrize(
    ("game", "hands", "board", "message"),
    [
        ("holdem", ["As Ad Ac Ah", "Ks Kd Kc Kh"], "2c 7h 9d", "omaha"),
        ("holdem", ["As Ad Ac Ah", "Ks Kd Kc Kh"], BOARD, "omaha"),
        ("short-deck", ["As Ad Ac Ah", "Ks Kd Kc Kh"], "6c 7h 9d", "omaha"),
        ("holdem", ["As", "Ks"], BOARD, "2 cards beside a board, found 1"),
        ("holdem", ["As Ad Ac", "Ks Kd Kc"], "2c 7h 9d", "found 3"),
        ("holdem", ["As", None], "2c 7h 9d", "found 1"),
        ("razz", ["As", "Ks"], BOARD, "7 cards with those of any board"),
        ("holdem", ["As Ad Ac Ah 2c", "Ks Kd Kc Kh 3c 4c"], "", "unequal size, with 5 and 6"),
        ("omaha", ["As Ad Ac Ah", "Ks Kd Kc Kh Qs"], "2c 7h 9d", "unequal size"),
    ],
)
def test_hands_must_fit_the_game(game, hands, board, message):
    game = poker.game(game)
    for _ in range(2):  # the engine takes over after the first call
        with pytest.raises(InputError, match=message):
            game.showdown(hands, board)
    if None not in hands and "unequal" not in message:
        with pytest.raises(InputError, match=message):
            game.showdown_many([list(map(game.card_ids, hands))], board)
    if None not in hands and len(board.split()) == 3:
        with pytest.raises(InputError, match=message):
            game.outs(hands, board)


def test_hands_that_fit():
    assert poker.game("any-size").showdown(["As", "Ks Kd"]).winners == (1,)
    community = poker.game("stud").showdown(["2c 3c 4c 5c 9d 9h", "Ks Kd Kc 2d 3d 7h"], "Ac")
    assert community.winners == (0,)


@pytest.mark.parametrize("call", [poker.evaluate, poker.describe, poker.chances])
def test_one_omaha_hand_is_not_ranked_as_holdem(call):
    with pytest.raises(InputError, match="omaha"):
        call("As Ks Qs Js", "Ts 2c 3d")


@pytest.mark.parametrize("command", ["showdown", "equity", "rank"])
def test_loose_cards_are_not_players(command, handrank):
    status, out, err = handrank(command, "Ah", "Kh", "Qs", "Qd", "--board", BOARD)
    assert (status, out, '"Ah Kh"' in err) == (1, "", True)


def test_a_crowd_with_a_few_different_bets():
    """Aces, kings and queens in turn, who bet 1, 2 and 3; so each kind takes one pot."""
    each = scaled(5000)
    hands, bets = ["AsAd", "KsKd", "QsQd"] * each, [1, 2, 3] * each
    result = poker.showdown(hands, "2c 7h 9d Jc 3s", one_deck=False, bets=bets)
    assert [pot.amount for pot in result.pots] == [3 * each, 2 * each, each]
    assert result.payouts == (3, 2, 1) * each
