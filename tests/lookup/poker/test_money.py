"""Amounts have the type of the chip, are numbers in JSON, and go only to who matched them."""

import decimal
import json
import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from lookup import InputError, poker

TIE = ["2c3d", "AsKd", "AhKc"], "Ad 7h 9s Jc 4d"
ACES_WIN = ["AsAd", "KsKd", "QsQd"], "2c 7h 9d Jc 3s"


def amounts_of(result):
    in_pots = [amount for pot in result.pots for amount in (pot.amount, *pot.payouts)]
    return [*result.payouts, *result.net, *result.returned, *in_pots]


@pytest.mark.parametrize(
    ("chip", "exactly"),
    [
        (1, 1),
        (np.int8(25), 25),
        (0.1, Decimal("0.1")),
        (1.0, Decimal(1)),
        (np.float32(0.25), Decimal("0.25")),
        (Decimal("0.05"), Decimal("0.05")),
        (Fraction(1, 3), Fraction(1, 3)),
        (Fraction(2), Fraction(2)),
    ],
)
def test_amounts_have_the_type_of_the_chip(chip, exactly):
    result = poker.showdown(*TIE, bets=[7 * exactly, 3 * exactly, 3 * exactly], chip=chip)
    for found in (result, pickle.loads(pickle.dumps(result))):
        assert found.payouts == (4 * exactly, 5 * exactly, 4 * exactly)
        assert found.net == (-3 * exactly, 2 * exactly, exactly)
        assert set(map(type, amounts_of(found))) == {type(exactly)}
        assert found.shares == (0, Fraction(5, 9), Fraction(4, 9))
        assert set(map(type, found.shares)) == {Fraction}


def test_without_a_chip_amounts_are_fractions():
    result = poker.showdown(*TIE, bets=[0.1, 0.1, 0.1])
    assert result.payouts == (0, Fraction(3, 20), Fraction(3, 20))
    assert set(map(type, amounts_of(result))) == {Fraction}


def test_decimals_are_exact_whatever_the_users_precision():
    bet = Decimal("123456789012345678901234567890.01")
    with decimal.localcontext(prec=3):
        result = poker.showdown(*ACES_WIN, bets=[bet] * 3, chip=Decimal("0.01"))
        assert result.payouts[0] == Decimal("370370367037037036703703703670.03")
        assert result.net[0] == Decimal("246913578024691357802469135780.02")
        assert "370370367037037036703703703670.03" in str(result)


@pytest.mark.parametrize("chip", [None, 0.5, Fraction(1, 2)])
def test_json_has_numbers(chip):
    data = poker.showdown(*TIE, bets=[1, 1, 1], pot=2, chip=chip).as_dict()
    assert json.dumps([data["payouts"], data["shares"]]) == "[[0, 2.5, 2.5], [0, 0.5, 0.5]]"
    assert json.dumps(data["pots"][0]["amount"]) == "5"


def test_a_large_whole_amount_stays_exact_in_json():
    data = poker.showdown(*ACES_WIN, bets=[10**30 + 1] * 3).as_dict()
    assert data["payouts"] == [3 * 10**30 + 3, 0, 0]


@pytest.mark.parametrize("call", [poker.showdown, poker.equity])
@pytest.mark.parametrize("bets", [[0, 50, 50], [0, 0, 0], None])
@pytest.mark.parametrize("pot", [[1, 5, 5], [0, 5, 5], [4.5, 4.5, 5]])
def test_a_short_ante_in_the_pot_is_refused(call, bets, pot):
    with pytest.raises(InputError, match=r"player 1 has not folded.*antes.*to the bets"):
        call(*ACES_WIN, bets=bets, pot=pot)


@pytest.mark.parametrize("call", [poker.showdown, poker.equity])
def test_antes_that_mislead_nobody(call):
    assert call(*ACES_WIN, bets=[1, 55, 55]).payouts == (3, 108, 0)
    assert call(*ACES_WIN, bets=[0, 50, 50], pot=[5, 5, 5]).payouts == (15, 100, 0)
    hands = [None, "KsKd", "QsQd"]
    assert call(hands, ACES_WIN[1], bets=[0, 50, 50], pot=[0, 0, 5]).payouts == (0, 105, 0)
