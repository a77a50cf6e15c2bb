"""Values that must not mislead: signs, errors of samples, and missing values."""

from array import array
from itertools import product

import numpy as np
import pytest

from lookup import InputError, camel, dice, poker

BOARD = "2c 7h 9d Jc 3s"


def test_no_array_is_unsigned():
    rows = poker.deal(500, 7, seed=1)
    found = poker.evaluate_many(rows)
    expected = [poker.evaluate(row) - poker.evaluate(rows[0]) for row in rows]
    assert ((found - found[0]).tolist(), min(expected) < 0) == (expected, True)
    high, low = rows[:, :2].max(axis=1), rows[:, :2].min(axis=1)
    hands = [poker.card_ids(poker.combinations()[at]) for at in high * (high - 1) // 2 + low]
    assert hands == np.stack([high, low], axis=1).tolist()
    for made in (
        rows,
        poker.evaluate_many(rows.tolist()),
        poker.evaluate_many(rows.reshape(5, 100, 7)),
        poker.evaluate_many(rows.astype(np.uint8), pad=255),
        poker.categories(found),
        poker.categories(found.tolist()),
        poker.card_ids(rows, source="rlcard"),
        poker.indexer(7).index_many(rows),
        poker.histograms("Qh 7h 2c 3s"),
    ):
        assert np.asarray(made).dtype.kind == "i"
    assert poker.evaluate_many(rows, out=array("H", [0]) * 500).tolist() == found.tolist()


@pytest.mark.parametrize("samples", [1, 5, 50, 200])
def test_a_sample_in_which_all_agree_is_not_called_exact(samples):
    question = ["AhAd", "random"], "As Ac Qc"  # only a straight flush can win
    result, exact = (
        poker.equity(*question, samples=samples, seed=1),
        poker.equity(*question).shares[0],
    )
    assert result.shares == (1, 0)
    assert 0 < 1 - exact < min(result.errors)


@pytest.fixture(params=["None", "NaN", "NA"])
def gap(request):
    if request.param == "NA":
        return pytest.importorskip("pandas").NA
    return {"None": None, "NaN": float("nan")}[request.param]


def test_a_missing_hand_has_folded(gap):
    hands = ["AsAd", gap, "KsKd"]
    assert poker.showdown(hands, BOARD, bets=[2, 1, 2], chip=gap).payouts == (5, 0, 0)
    assert poker.equity(hands, BOARD).shares == (1, 0, 0)


@pytest.mark.parametrize(
    "call",
    [
        lambda gap: poker.evaluate_many(["As Ks Qs Js Ts", gap]),
        lambda gap: poker.evaluate_many(["As Ks", "Ad Kd"], [BOARD, gap]),
        lambda gap: poker.evaluate_many(np.array([range(5), [*range(4), gap]])),
        lambda gap: poker.equity_many(["As Ks", gap]),
        lambda gap: poker.indexer(2).index_many(["As Ks", gap]),
        lambda gap: poker.categories([1, gap]),
        lambda gap: poker.showdown_many([[[0, 1], [2, 3]], [[0, 1], [2, gap]]], range(9, 14)),
        lambda gap: poker.showdown_many([[range(5)]] * 2, bets=[[1], [gap]]),
        lambda gap: poker.showdown_many([[range(5)]] * 2, folded=[[False], [gap]]),
        lambda gap: dice.sort([421, gap]),
        lambda gap: dice.sort([421.0, gap]),
        lambda gap: poker.tally([gap]),
        lambda gap: camel.winnings([gap]),
    ],
)
def test_any_other_missing_value_is_named_with_its_row(call, gap):
    with pytest.raises(InputError, match="missing value") as refusal:
        call(gap)
    assert refusal.value.line == 1


def test_columns_of_pandas():
    pd = pytest.importorskip("pandas")
    column = pd.Series(["AsAd", None, "KsKd"])
    assert poker.showdown(column, BOARD, bets=pd.Series([2, 1, 2], dtype="Int64")).winners == (0,)
    assert poker.equity(column, BOARD).shares == (1, 0, 0)
    hands = [[[51, 49], [47, 45], [0, 0]]]
    for numbers, flags in product(["Int64", "Float64", "UInt8"], ["boolean", "Int8"]):
        bets, folded = (
            pd.DataFrame([[2, 2, 1]], dtype=numbers),
            pd.DataFrame([[0, 0, 1]], dtype=flags),
        )
        assert poker.showdown_many(hands, BOARD, bets=bets, folded=folded).tolist() == [[5, 0, 0]]
