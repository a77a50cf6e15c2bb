"""The frames and columns of other libraries lose nothing on their way in."""

import numpy as np
import pytest

from lookup import InputError, dice, poker

pandas, polars, pyarrow = map(pytest.importorskip, ("pandas", "polars", "pyarrow"))

BOARD = "Qs Js Ts 2c 3d"
ROYAL = 7462
IDS = [51, 47]  # which make a royal flush on that board
PAIRS = pyarrow.list_(pyarrow.int8(), 2)


def in_arrow(column):
    chunked = pyarrow.chunked_array([column[:1], column[1:]])
    return [column, chunked, pandas.Series(pandas.arrays.ArrowExtensionArray(chunked))]


def columns_of_text(texts):
    plain = pyarrow.array(texts)
    return [
        *in_arrow(plain),
        *in_arrow(plain.dictionary_encode()),
        pyarrow.table({"hand": plain.dictionary_encode()}),
        *(pandas.Series(texts, dtype=kind) for kind in (object, "string", "category")),
        *(polars.Series(texts, dtype=kind) for kind in (polars.String, polars.Categorical)),
    ]


def columns_of_lists(rows):
    return [
        *in_arrow(pyarrow.array(rows)),
        *in_arrow(pyarrow.array(rows, PAIRS)),
        polars.Series(rows),
        polars.Series(rows, dtype=polars.Array(polars.Int8, 2)),
    ]


def frames(columns):
    table = pyarrow.table(columns)
    return [
        table,
        table.to_batches()[0],
        polars.DataFrame(columns),
        pandas.DataFrame(columns).convert_dtypes(),
        table.to_pandas(types_mapper=pandas.ArrowDtype),
    ]


def test_whole_columns_and_frames():
    columns = columns_of_text(["As Ks"] * 2) + columns_of_lists([IDS] * 2)
    for hands in columns + frames({"a": [51, 51], "b": [47, 47]}):
        found = poker.evaluate_many(hands, BOARD)
        assert (found.dtype, found.tolist()) == (np.int32, [ROYAL] * 2)
        assert poker.equity_many(hands, BOARD).tolist() == [1, 1]


def test_a_null_is_an_empty_seat():
    columns = columns_of_text(["As Ks", None]) + columns_of_lists([IDS, None])
    masked = np.ma.array([IDS, IDS], mask=[[0, 0], [1, 1]])
    for hands in [*columns, *frames({"a": [51, None], "b": [47, None]}), masked, list(masked)]:
        assert poker.evaluate_many(hands, BOARD, missing=0).tolist() == [ROYAL, 0]
        with pytest.raises(InputError, match="row 1"):
            poker.evaluate_many(hands, BOARD)
        for call in (poker.equity_many, lambda rows, _: poker.indexer(2).index_many(rows)):
            with pytest.raises((InputError, TypeError)):
                call(hands, BOARD)


def test_a_null_among_boards_rolls_and_strengths():
    for boards in columns_of_text([BOARD, None]):
        with pytest.raises(InputError, match="row 1"):
            poker.evaluate_many(["As Ks"] * 2, boards)
    for rolls in in_arrow(pyarrow.array(["421", None]).dictionary_encode()):
        assert dice.evaluate_many(rolls, missing=0).tolist() == [56, 0]
        with pytest.raises(InputError, match="row 1"):
            dice.evaluate_many(rolls)
    for strengths in in_arrow(pyarrow.array([ROYAL, None]).dictionary_encode()):
        with pytest.raises(InputError, match="item 1"):
            poker.categories(strengths)


def test_integers_that_a_gap_has_made_floats():
    hands = pandas.DataFrame([IDS, [None, None]])
    boards = pandas.DataFrame([[43, 39, 35], [None] * 3])
    assert poker.evaluate_many(hands, boards, missing=0).tolist() == [ROYAL, 0]
    assert poker.evaluate_many(pandas.Series([np.nan]), BOARD, missing=0).tolist() == [0]
    assert dice.evaluate_many(pandas.Series([421, None]), missing=0).tolist() == [56, 0]
    with pytest.raises(InputError, match="row 1"):
        poker.evaluate_many(hands, BOARD)
    for floats in (hands - 0.5, hands[:1]):
        with pytest.raises(TypeError):
            poker.evaluate_many(floats, BOARD, missing=0)


def test_half_a_hand_is_no_empty_seat():
    masked = np.ma.array([IDS, IDS], mask=[[0, 0], [0, 1]])
    for hands in [*columns_of_lists([IDS, [51, None]]), masked, list(masked)]:
        with pytest.raises((InputError, TypeError), match="row 1"):
            poker.evaluate_many(hands, BOARD, missing=0)


def test_booleans_are_no_cards():
    for frame in frames({"card": [51, 50], "won": [True, True]}):
        for call in (
            lambda rows: poker.evaluate_many(rows, BOARD),
            lambda rows: poker.equity_many(rows, BOARD),
            lambda rows: poker.evaluate_many(["Qs Js Ts"] * 2, rows),
            lambda rows: poker.showdown_many([rows], BOARD),
            poker.indexer(2).index_many,
        ):
            with pytest.raises(TypeError):
                call(frame)
    for frame in frames({"a": [4], "b": [2], "c": [True]}):
        with pytest.raises(TypeError):
            dice.evaluate_many(frame)


def test_lists_of_masked_rows():
    hidden = np.ma.array(IDS, mask=[0, 1])
    with pytest.raises(InputError, match="missing value"):
        poker.showdown_many([[hidden, [8, 9]]], BOARD)
    for name in ("bets", "folded"):
        with pytest.raises(InputError, match="missing value"):
            poker.showdown_many([[IDS, [8, 9]]], BOARD, **{name: [np.ma.masked_equal([1, 0], 0)]})
    with pytest.raises(TypeError):
        poker.matchups(BOARD).margin([np.ma.masked_equal(np.arange(1326.0), 5)])


@pytest.mark.parametrize("board", [BOARD, ""])
def test_weights_follow_their_labels(board):
    names = ["".join(hand) for hand in poker.combinations()]
    weights = dict.fromkeys(reversed(names), (0.0,)) | {"AsKs": (1.0,)}
    matchups = poker.matchups(board)
    for frame in (pandas.DataFrame(weights), polars.DataFrame(weights), pyarrow.table(weights)):
        met = matchups.met(frame)[0]
        assert met[names.index("AhKh")] == 1
        assert met[names.index("AsKh")] == 0
        assert matchups.margin(frame)[0].tolist() == list(matchups.margin("AsKs"))


def test_labels_that_cannot_be_followed():
    names = ["".join(hand) for hand in poker.combinations()]
    matchups = poker.matchups(BOARD)
    for last in ("total", "AKs", names[0]):
        with pytest.raises(InputError, match="each hand once"):
            matchups.margin(pandas.DataFrame(np.ones((1, 1326)), columns=[*names[:-1], last]))
    in_order = pandas.Series(np.arange(1326.0))
    assert list(matchups.met(in_order)) == list(matchups.met(in_order.to_numpy()))
    reordered = in_order.sort_values(ascending=False)
    for weights in (reordered, [reordered], reordered.to_frame().T):
        with pytest.raises(TypeError, match="another order"):
            matchups.margin(weights)
    with pytest.raises(TypeError, match="another order"):
        poker.equity([reordered, "random"], BOARD)
