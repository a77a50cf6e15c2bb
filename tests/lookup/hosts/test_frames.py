"""Frames as they come from files, pivots and filters: their labels, gaps and narrow floats."""

from array import array
from decimal import Decimal

import numpy as np
import pytest
from phevaluator import evaluate_cards

from lookup import InputError, dice, poker

pandas = pytest.importorskip("pandas")
polars = pytest.importorskip("polars")
pyarrow = pytest.importorskip("pyarrow")
parquet = pytest.importorskip("pyarrow.parquet")

ROWS = [[8, 13, 22, 31, 40], [9, 14, 23, 32, 45], [10, 15, 24, 33, 50], [11, 16, 25, 38, 51]]
KEPT = [0, 1, 3]
FILTERED = pandas.DataFrame(ROWS, columns=list("abcde")).iloc[KEPT]
STRENGTHS = [7463 - evaluate_cards(*ROWS[row]) for row in KEPT]
MATCHUPS = poker.matchups("2c 7d 9h Ts 3h")
HANDS = ["".join(hand) for hand in poker.combinations()]
WEIGHTS = np.random.default_rng(1).random((2, 1326))
LONG = pandas.DataFrame({"n": np.repeat([0, 1], 1326), "hand": HANDS * 2, "w": WEIGHTS.ravel()})


def test_a_stored_index_is_no_card(tmp_path):
    path = tmp_path / "hands.parquet"
    FILTERED.to_parquet(path)
    table = parquet.read_table(path)
    assert table.num_columns == 6
    named = pyarrow.table(FILTERED.rename_axis("deal"))
    two_levels = pyarrow.table(FILTERED.set_index([[4, 5, 6], [0, 1, 3]]))
    frames = [table, table.to_batches()[0], named, two_levels, polars.read_parquet(path)]
    for frame in [*frames, table.to_pandas(ignore_metadata=True)]:
        assert poker.evaluate_many(frame).tolist() == STRENGTHS
    rolls = pandas.DataFrame([[4, 2, 1]] * 3, index=[1, 2, 5], columns=list("abc"))
    assert dice.evaluate_many(pyarrow.table(rolls)).tolist() == [56] * 3


def test_a_likely_index_is_refused(tmp_path):
    path = tmp_path / "hands.csv"
    FILTERED.to_csv(path)
    numbered = polars.from_pandas(FILTERED).with_row_index()
    for frame in (pandas.read_csv(path), polars.read_csv(path), FILTERED.reset_index(), numbered):
        with pytest.raises(InputError, match="numbers of the rows"):
            poker.evaluate_many(frame)


def test_weights_follow_the_hands_in_their_labels():
    wide = LONG.pivot(index="n", columns="hand", values="w")
    pivoted = LONG.pivot(index="n", columns="hand")
    for frame in (
        pivoted,
        LONG.pivot_table(index="n", columns="hand"),
        LONG.set_index(["n", "hand"]).unstack(),
        pivoted.swaplevel(axis=1),
        wide.add_prefix("w_"),
        wide.add_suffix(" weight"),
        polars.from_pandas(wide.add_prefix("w")),
        pyarrow.table(wide.set_axis([5, 3])),
    ):
        assert np.array_equal(MATCHUPS.margin(frame), MATCHUPS.margin(WEIGHTS))


def test_weights_with_labels_of_no_known_order_are_refused():
    numbered = [f"{place}: {hand}" for place, hand in enumerate(HANDS)]
    for labels in (numbered, pandas.MultiIndex.from_arrays([range(1326), HANDS])):
        with pytest.raises((TypeError, InputError), match="'AsKs'"):
            MATCHUPS.margin(pandas.DataFrame(WEIGHTS, columns=labels).iloc[:, ::-1])
    with pytest.raises(TypeError, match="order of its items is not known"):
        MATCHUPS.margin(LONG.set_index(["n", "hand"]).sort_index().loc[[0], "w"])


def test_places_that_were_sorted_as_text():
    weights = pandas.DataFrame(WEIGHTS).rename(columns=str).sort_index(axis=1)
    for frame in (weights, weights.iloc[0], weights.add_prefix("w")):
        with pytest.raises(TypeError, match=r"str\(place\) for place in range\(1326\)") as caught:
            MATCHUPS.margin(frame)
        assert "to_numpy" not in str(caught.value)
    advised = weights[[str(place) for place in range(1326)]]
    for frame in (advised, polars.DataFrame(WEIGHTS)):
        assert np.array_equal(MATCHUPS.margin(frame), MATCHUPS.margin(WEIGHTS))


@pytest.mark.parametrize(
    "bets",
    [
        pandas.Series([0.1, 0.1], dtype="f4"),
        pandas.Series([0.1, 0.1], dtype="f2"),
        pandas.Series([0.1, 0.1], dtype="Float32"),
        pandas.Series([0.1, 0.1], dtype="float32[pyarrow]"),
        polars.Series([0.1, 0.1], dtype=polars.Float32),
        pyarrow.array([0.1, 0.1], pyarrow.float32()),
        array("f", [0.1, 0.1]),
        memoryview(array("f", [0.1, 0.1])),
    ],
)
def test_narrow_floats_are_the_amounts_that_were_written(bets):
    result = poker.showdown(["As Ah", "Ks Kh"], "2c 7d 9h Ts 3h", bets=bets, chip=0.1)
    assert list(result.payouts) == [Decimal("0.2"), 0]


def test_whole_floats_are_told_how_to_become_ids():
    with pytest.raises(TypeError, match=r"\.astype\(int\)"):
        poker.evaluate_many(pandas.DataFrame([*ROWS, [None] * 5]).dropna())
    with pytest.raises(TypeError, match=r"not float64$"):
        poker.evaluate_many(np.array(ROWS) + 0.5)


def test_a_null_strength_takes_the_missing_category():
    strengths = [1, None, 7462]
    nullable = pandas.Series(strengths, dtype="Int32")
    for column in (list, pandas.Series, polars.Series, pyarrow.array, lambda _: nullable):
        assert poker.categories(column(strengths), missing=-1).tolist() == [0, -1, 8]
        with pytest.raises(InputError, match="missing value"):
            poker.categories(column(strengths))
    table = np.array([[1, np.nan], [0, 7462]])
    assert poker.categories(table, missing=-1).tolist() == [[0, -1], [-1, 8]]
    with pytest.raises(InputError, match="missing=0 to evaluate_many"):
        poker.categories([1, -1], missing=-1)
