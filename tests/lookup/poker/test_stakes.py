"""Antes, whole chips, and what all-in players can expect."""

import json
import pickle
import random
from contextlib import nullcontext
from fractions import Fraction
from itertools import combinations, product
from math import prod

import numpy as np
import pytest

from lookup import InputError, poker
from lookup.poker._equity.methods import by_sweep
from tests.helpers import NAMES, scaled
from tests.lookup.poker.methods import force_method

BOARD = "Ad 7h 9s Jc 4d"
ALL_IN = ["AhKh", "QsQd", "7c7d", None], "Qh 7h 2c"


def test_a_big_blind_ante():
    bets = [75_000, 3_350_000, 3_350_000]
    result = poker.showdown([None, "9d9c", "AcKc"], "2c 8c Th Ah 6d", bets=bets, pot=225_000)
    assert result.payouts == (0, 0, 7_000_000)
    assert result.net == (-75_000, -3_350_000, 3_650_000)
    assert pickle.loads(pickle.dumps(result)).net == result.net


@pytest.mark.parametrize("call", [poker.showdown, poker.equity])
@pytest.mark.parametrize("kind", [list, np.array, iter])
def test_the_net_counts_who_paid_the_ante(call, kind):
    stakes = {"bets": [75_000, 3_350_000, 3_350_000], "pot": kind([0, 225_000, 0])}
    result = call([None, "9d9c", "AcKc"], "2c 8c Th Ah 6d", **stakes)
    assert (result.payouts, result.net) == ((0, 0, 7_000_000), (-75_000, -3_575_000, 3_650_000))
    assert call(["AsKd", "QsQd"], BOARD, bets=[1, 1], pot=kind([0.5, 2])).net == (3, -3)
    with pytest.raises(InputError, match="2 players and 1 part"):
        call(["AsKd", "QsQd"], BOARD, pot=kind([5]))


def test_a_pot_for_each_player_in_the_commands(handrank):
    for command in ("showdown", "equity"):
        asked = command, "AsKd", "QsQd", "--board", BOARD, "--bets", "5,5", "--json", "--pot"
        for pot, net in (("0,2", 7), ("1;500", 505)):
            assert list(map(float, json.loads(handrank(*asked, pot).out)["net"])) == [net, -net]


def test_the_pot_never_goes_back():
    alone = poker.showdown(["2c3d", None], bets=[10, 0], pot=4)
    assert [(pot.amount, pot.payouts) for pot in alone.pots] == [(4, (4, 0))]
    assert alone.returned == (10, 0)
    # A player who is all in for the ante alone can win just that.
    short = poker.showdown(["AsAh", "KsKh", "2c3d"], BOARD, bets=[0, 5, 8], pot=2)
    assert (short.payouts, short.winners, short.net) == ((2, 10, 3), (0, 1), (2, 5, -5))
    checked_down = poker.showdown(["AsKd", "AhKc"], BOARD, pot=0.3)
    assert (checked_down.payouts, checked_down.net) == ((Fraction(3, 20),) * 2, None)
    assert poker.showdown(["AsKd", "AhKc"], BOARD, pot=0.0).net is None


def test_odd_chips():
    hands = ["2c3d", "AsKd", "AhKc"]
    assert poker.showdown(hands, BOARD, bets=[3, 3, 3], chip=1).payouts == (0, 5, 4)
    assert poker.showdown(hands, BOARD, bets=[75, 75, 75], chip=25).payouts == (0, 125, 100)
    cents = poker.showdown(hands, BOARD, bets=[0.03] * 3, chip=0.01)
    assert cents.payouts == (0, Fraction(5, 100), Fraction(4, 100))
    # Each pot is split by itself, and two odd chips go to two players.
    result = poker.showdown(
        ["2c3d", "2d3h", "2h3s"], "As Ks Qs Js Ts", bets=[5, 2, 5], pot=2, chip=1
    )
    assert [pot.payouts for pot in result.pots] == [(3, 3, 2), (3, 0, 3)]


def test_the_odd_chip_of_hi_lo_goes_high():
    game, hands = poker.game("omaha-hi-lo"), ["Ah 2h Qc Jd", "Kc Kd 9s 9d"]
    assert game.showdown(hands, "3c 4d 8s Kh Tc", bets=[2, 2], pot=1, chip=1).payouts == (2, 3)
    # With no low, there is one split, and not two with an odd chip each.
    hands = ["Ah Kh 2c 3d", "As Ks 2d 3c"]
    assert game.showdown(hands, "Qc Jd Th 9d 9s", bets=[3, 3], chip=1).payouts == (3, 3)
    # Nor are there two where the same players win both halves.
    hands = ["Ah 2h Kc Qd", "As 2s Kd Qc"]
    assert game.showdown(hands, "3c 4d 8s Jh 9c", bets=[33, 33], chip=1).payouts == (33, 33)


@pytest.mark.parametrize(
    ("stakes", "named"),
    [
        ({"bets": [10, 7], "chip": 5}, "player 2: the bet 7 is no multiple of the chip, 5"),
        ({"bets": [10, 5], "pot": 2.5, "chip": 5}, "the pot 2.5 is no multiple"),
        ({"bets": [10, 5], "chip": 0}, "chip above 0"),
        ({"bets": [10, 5], "pot": -1}, "pot from 0 up"),
        ({"pot": float("nan")}, "missing value"),
        ({"chip": 1}, "nothing to pay"),
    ],
)
def test_bad_stakes(stakes, named):
    with pytest.raises(InputError, match=named):
        poker.showdown(["AsKd", "AhKc"], BOARD, **stakes)


@pytest.mark.parametrize("pot", [True, False, "5", None])
@pytest.mark.parametrize("call", [poker.showdown, poker.equity])
def test_a_pot_is_a_number(call, pot):
    with pytest.raises(TypeError, match="number as a pot"):
        call(["AsKd", "AhKc"], BOARD, pot=pot)


@pytest.mark.parametrize(
    ("game", "hands", "board", "is_refused"),
    [
        ("holdem", ["AsKd", "QsQd"], "2c 7d 9h", 1),
        ("omaha", ["AsKdJc3c4c5c", "QsQd8c8d8h8s"], "2c 7d 9h", 1),
        ("stud", ["AsKdJc3c4c", "QsQd8c8d8h"], "", 1),
        ("holdem", ["AsKd", "QsQd"], "2c 7d 9h 3s 4s", 0),
        ("holdem", ["AsKdJc3c4c", "QsQd8c8d8h"], "", 0),
        ("holdem", ["AsKd", None], "2c 7d 9h", 0),
    ],
)
def test_no_money_is_paid_on_an_unfinished_deal(game, hands, board, is_refused):
    game, folded = poker.game(game), [[hand is None for hand in hands]]
    ids = [[game.card_ids(hand or hands[0]) for hand in hands]]
    assert game.showdown(hands, board).winners
    for pay in (
        lambda: sum(game.showdown(hands, board, bets=[5, 5]).payouts),
        lambda: sum(game.showdown(hands, board, pot=10).payouts),
        lambda: game.showdown_many(ids, board, folded=folded, bets=[[5, 5]]).sum(),
    ):
        with pytest.raises(InputError, match="equity") if is_refused else nullcontext():
            assert pay() == 10


def played_out(pokerkit, kind, rng):
    """Short stacks, and a big-blind ante of 3."""
    players = rng.randint(3, 6)
    stacks = [rng.randint(8, 40) for _ in range(players)]
    automations = tuple(
        set(pokerkit.Automation) - {pokerkit.Automation.HOLE_CARDS_SHOWING_OR_MUCKING}
    )
    sizes = (2,) if kind is pokerkit.NoLimitTexasHoldem else (2, 4)
    state = kind.create_state(automations, False, {1: 3}, (1, 2), *sizes, stacks, players)
    hands = [list(cards) for cards in state.hole_cards]
    while state.status:
        if state.can_show_or_muck_hole_cards():
            state.show_or_muck_hole_cards(True)
        elif state.checking_or_calling_amount and rng.random() < 0.15:
            hands[state.actor_index] = None
            state.fold()
        elif state.can_complete_bet_or_raise_to() and rng.random() < 0.4:
            most = state.max_completion_betting_or_raising_to_amount
            least = state.min_completion_betting_or_raising_to_amount
            state.complete_bet_or_raise_to(rng.randint(least, most))
        else:
            state.check_or_call()
    collected = (each.bets for each in state.operations if type(each).__name__ == "BetCollection")
    _, *rounds = collected  # the first is the ante
    bets = [sum(each) for each in zip(*rounds, strict=True)]
    return hands, list(state.get_board_cards(0)), bets, state.payoffs


@pytest.mark.once
@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("holdem", "NoLimitTexasHoldem"),
        ("omaha-hi-lo", "FixedLimitOmahaHoldemHighLowSplitEightOrBetter"),
    ],
)
def test_against_hands_that_pokerkit_plays_out(name, kind):
    pokerkit, rng = pytest.importorskip("pokerkit"), random.Random(1)
    random.seed(1)  # for its deck
    game, compared, odd = poker.game(name), 0, 0
    for _ in range(400 if name == "holdem" else 120):
        hands, board, bets, payoffs = played_out(pokerkit, getattr(pokerkit, kind), rng)
        if sum(map(bool, hands)) == 1:
            continue  # pokerkit leaves that player's last bet uncollected
        antes = [3 * (who == 1) for who in range(len(hands))]
        result = game.showdown(hands, board, bets=bets, pot=antes, chip=1)
        assert sum(result.payouts) == sum(bets) + 3
        # pokerkit gives all of a pot's odd chips to one player, and halves a side pot whenever
        # any player has a low.
        lows = [bool(hand and hand.low) for hand in result.hands]
        differs = (
            len(pot.winners) > 2 + game.HI_LO or any(lows) != any(lows[who] for who in pot.players)
            for pot in result.pots
        )
        # It also joins pots that differ only by players who win nothing.
        rivals = {frozenset(pot.players).intersection(result.winners) for pot in result.pots}
        # And it halves a pot even where the same players win both halves.
        ties = game.HI_LO and any(pot.reason.count(" tie") == 2 for pot in result.pots)
        if len(rivals) == len(result.pots) and not ties and not any(differs):
            assert list(result.net) == payoffs
            compared += 1
            odd += result.payouts != game.showdown(hands, board, bets=bets, pot=3).payouts
    assert (compared > 30, odd > 2) == (True, True)


def test_published_expectation():
    result = poker.equity(*ALL_IN, bets=[20, 50, 100, 10])
    assert result.payouts == pytest.approx((19.612403, 104.485050, 55.902547, 0), abs=5e-7)
    assert result.net == pytest.approx((-0.387597, 54.485050, -44.097453, -10), abs=5e-7)
    assert result.shares == pytest.approx(
        (19.612403 / 130, 104.485050 / 130, 5.902547 / 130, 0), abs=1e-8
    )
    assert result.returned == (0, 0, 50, 0)
    assert (result.exact, result.deals, result.wins[3]) == (True, 903, 0)
    assert "Player 2 can expect 104.485, net +54.485" in str(result)
    assert pickle.loads(pickle.dumps(result)) == result


def test_folded_players_without_bets():
    two, three = (
        poker.equity(["AhKh", "QQ"], "2c 3c 4d"),
        poker.equity(["AhKh", None, "QQ"], "2c 3c 4d"),
    )
    assert (three.shares, three.payouts, three.net) == (
        (two.shares[0], 0, two.shares[1]),
        None,
        None,
    )
    assert poker.equity([None, "AhKh"], bets=[2, 5], pot=1).payouts == (0, 8)
    assert poker.equity(iter([None, "AhKh", *[None] * 11])).shares[:3] == (0, 1, 0)
    for players, named in (([None, None], "not folded"), ([None, "AhKh", "ZZ"], "player 3")):
        with pytest.raises(InputError, match=named):
            poker.equity(players)
    with pytest.raises(InputError, match="Ah is repeated"):
        poker.equity([None, "AhKh"], "Ah 2c 3c")


def mean_payouts(game, players, board, **stakes):
    options = [{None: 1} if text is None else game.parse_range(text) for text in players]
    total, whole = np.zeros(len(players)), 0
    for choice in product(*(each.items() for each in options)):
        hands, weight = [hand for hand, _ in choice], prod(weight for _, weight in choice)
        used = [card for hand in hands for card in hand or ()] + board
        if len(set(used)) == len(used):
            for more in combinations(sorted(set(NAMES) - set(used)), 5 - len(board)):
                total += weight * np.array(
                    game.showdown(hands, [*board, *more], **stakes).payouts, float
                )
                whole += weight
    return total / whole


@pytest.mark.parametrize(
    ("name", "players", "bets", "method"),
    [
        # The short stack's range takes cards from those who play the side pot.
        ("holdem", ["AKs", "AhQh,AsQs:0.5,9c9d", "KK:0.3,JhTh"], [5, 20, 30], None),
        ("holdem", ["AKs", "AhQh,AsQs:0.5,9c9d", "KK:0.3,JhTh"], [5, 20, 30], by_sweep),
        ("holdem", ["AhAs,AcAd", None, "AKs", "JhTh", "KhKs,7s7c"], [9, 12, 3, 15, 15], None),
        ("omaha-hi-lo", ["AsAd3c4d,AhKhQcJc", "As3s4c5c,KcKdQhJh", "Ac3d9c9d"], [4, 9, 9], None),
    ],
)
def test_expectations_against_every_showdown(name, players, bets, method, monkeypatch):
    game, board = poker.game(name), ["Qd", "7h", "2h", "8c"]
    expected = mean_payouts(game, players, board, bets=bets, pot=2)
    if method:
        force_method(monkeypatch, method)
    seen = []
    exact = game.equity(players, board, bets=bets, pot=2, progress=seen.append)
    assert (exact.exact, exact.payouts) == (True, pytest.approx(expected))
    assert (seen, seen[-1]) == (sorted(seen), 1)
    sample = game.equity(players, board, bets=bets, pot=2, samples=scaled(40_000), seed=1)
    assert (sample.exact, sum(sample.payouts)) == (False, pytest.approx(sum(bets) + 2))
    for share, error, right in zip(sample.shares, sample.errors, exact.shares, strict=True):
        assert abs(share - right) <= 4 * error + 1e-12 < 0.04


def test_stud_and_five_card():
    stud, five = poker.game("stud"), poker.game("five-card")
    assert (stud.DEALS, five.DEALS) == (((7, 0),), ((5, 0),))
    assert stud.evaluate("As Ks Qs Js Ts 2c 2d") == five.evaluate("As Ks Qs Js Ts") == 7462
    # Of the 43 cards left, 9 hearts make the flush, and 2 aces the better pair.
    assert five.equity(["Ah Jh 8h 4h", "Ks Kd 7c 3c As"]).wins == (11, 32)
    # The ten of spades alone beats four of a kind, in two tries at 40 cards.
    royal = stud.equity(["As Ks Qs Js 2c", "9c 9d 9h 9s 3c 4c 5d"]).shares[0]
    assert royal == pytest.approx(2 / 40)
    with pytest.raises(InputError, match="takes 5 cards"):
        five.evaluate("As Ks Qs Js Ts 2c")
    with pytest.raises(InputError, match="stud and five-card"):
        poker.equity(["As Ks Qs", "2c 2d 2h"])


def test_the_commands(handrank):
    paid = handrank(
        "showdown",
        "2c3d",
        "AsKd",
        "AhKc",
        "--board",
        BOARD,
        "--bets",
        "2,2,2",
        "--pot",
        3,
        "--chip",
        1,
        "--json",
    )
    assert [json.loads(paid.out)[key] for key in ("payouts", "net")] == [
        [0, 5, 4],
        [-2, 3, 2],
    ]
    asked = "equity", "AhKh", "folded", "QsQd", "--board", "Qh 7h 2c 3s", "--bets", "20,4,20"
    found = json.loads(handrank(*asked, "--json", "--explain").out)
    assert found["payouts"] == pytest.approx([7, 0, 37])
    assert [outs and len(outs) for outs in found["outs"]] == [7, None, None]
    assert "Player 3 can expect 37.0000, net +17.0000" in handrank(*asked).out
    assert "'1,000' may be one amount, or one for each" in handrank(*asked, "--pot", "1,000").err
    assert handrank("equity", "AhKh", "folded", "--pot", 5).status == 0
