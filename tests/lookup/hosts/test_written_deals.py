"""`showdown_many` on deals that are text, in every kind of table."""

import random

import numpy as np
import pytest

from lookup import InputError, poker

pandas, polars, pyarrow = map(pytest.importorskip, ("pandas", "polars", "pyarrow"))

BOARD = "2c 7h 9d Jc 3s"


def by_name(rows):
    return {f"c{place}": list(cells) for place, cells in enumerate(zip(*rows, strict=True))}


def in_pandas(dtype):
    return lambda rows: pandas.DataFrame(by_name(rows), dtype=object).astype(dtype)


def in_chunks(rows):
    parts = [pyarrow.table(by_name([row])).cast(as_dictionaries(len(row))) for row in rows]
    return pyarrow.concat_tables(parts)


def as_dictionaries(width):
    kind = pyarrow.dictionary(pyarrow.int32(), pyarrow.string())
    return pyarrow.schema([(f"c{place}", kind) for place in range(width)])


TABLES = {
    "lists": lambda rows: rows,
    "objects": lambda rows: np.array(rows, object),
    "strings": lambda rows: np.array([[cell or "" for cell in row] for row in rows]),
    "pandas-object": in_pandas(object),
    "pandas-string": in_pandas("string"),
    "pandas-category": in_pandas("category"),
    "pandas-arrow": in_pandas(pandas.ArrowDtype(pyarrow.string())),
    "polars": lambda rows: polars.DataFrame(by_name(rows)),
    "polars-category": lambda rows: polars.DataFrame(by_name(rows)).cast(polars.Categorical),
    "pyarrow": lambda rows: pyarrow.table(by_name(rows)),
    "pyarrow-chunks": in_chunks,
}
each_table = pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
SPELLINGS = [
    " ".join,
    "".join,
    lambda names: str(names).lower(),
    lambda names: ",".join(names).replace("T", "10"),
    lambda names: "".join(names).translate(str.maketrans("cdhs", "♣♦♥♠")),
    lambda names: "\n".join(name[::-1].upper() for name in names),
]


def one_column(table, cells):
    made = table([[cell] for cell in cells])
    if isinstance(made, list):
        return cells
    return made[:, 0] if isinstance(made, np.ndarray) else made["c0"]


@each_table
@pytest.mark.parametrize(("name", "held"), [("holdem", 2), ("omaha-hi-lo", 4)])
def test_text_gives_what_ids_give(table, name, held):
    game, rng = poker.game(name), random.Random(1)
    cards = game.deal(60, 5 + 4 * held, seed=1)
    hands, boards = cards[:, 5:].reshape(60, 4, held), cards[:, :5]
    folded = np.array([[False, rng.random() < 0.5, rng.random() < 0.5, True] for _ in cards])
    bets = np.arange(240).reshape(60, 4) % 7 + 1

    def spelt(ids):
        return rng.choice(SPELLINGS)(game.card_names(ids))

    rows = [[spelt(hand) for hand in deal] for deal in hands]
    for row, seat in np.argwhere(folded):
        rows[row][seat] = rng.choice([None, "", " ", "-"])
    column = one_column(table, [spelt(board) for board in boards])
    streets = table([[spelt(ids[:3]), spelt(ids[3:4]), spelt(ids[4:])] for ids in boards])

    for extra in ({}, {"bets": np.where(folded, 0, bets)}):
        expected = game.showdown_many(hands, boards, folded=folded, **extra).tolist()
        for board in (column, streets, boards):
            assert game.showdown_many(table(rows), board, **extra).tolist() == expected
            assert game.showdown_many(hands, board, folded=folded, **extra).tolist() == expected


@pytest.mark.parametrize("gap", [None, np.nan, pandas.NA, "", "-", "\u2014", [], [None, None]])
def test_an_empty_seat_has_folded(gap):
    rows = [[gap, "Ks Kd", "Qs Qd"], [gap, gap, "Qs Qd"]]
    for hands in (rows, pandas.DataFrame(rows)):
        assert poker.showdown_many(hands, BOARD).tolist() == [[0, 1, 0], [0, 0, 1]]


@each_table
def test_the_cards_of_a_folded_player_are_not_read(table):
    hands = table([["mucked", "Ks Kd", "Ks", None], ["As Ad", "Ks Kd", "Qs Qd", None]])
    shares = poker.showdown_many(hands, BOARD, folded=[[1, 0, 1, 0], [1, 0, 0, 0]])
    assert shares.tolist() == [[0, 1, 0, 0]] * 2


@each_table
@pytest.mark.parametrize("row", [0, 2])
@pytest.mark.parametrize(
    ("hands", "board", "message"),
    [
        (["As Ad", "Ks Kd"], None, "expected a board, found a missing"),
        (["As Ad", None], "-", "expected a board, found a missing"),
        (["As Ad", "Ks Kd"], "2c 7h 9d", "board: expected 5 cards.*found 3"),
        (["As Ad", "Ks Kd"], f"{BOARD} 4s", "board: expected 5 cards.*found 6"),
        (["As Ad", "Ks Kd"], "2c 7h 9d Jc 3x", "board: '3x' is not a card"),
        (["As Ad", "K sKd"], BOARD, "player 2: 'K' is not a card"),
        (["As Ad", "Ks\0Kd"], BOARD, "player 2: .* is not a card"),
        (["As Ad", "Ks Jk"], BOARD, "player 2: .* is a joker"),
        (["As Ad", "Ks"], BOARD, "player 2: expected 2 cards.*found 1"),
        (["As Ad", "Ks" * 300], BOARD, "player 2: the card Ks is repeated"),
        (["As Ad", "Ks As"], BOARD, "the card As is repeated"),
        (["As Ad", "Ks 2c"], BOARD, "the card 2c is repeated"),
        ([None, ""], BOARD, "expected at least 1 hand"),
    ],
)
def test_a_bad_deal_is_named_by_its_row(table, row, hands, board, message):
    rows, boards = [["As Ad", "Ks Kd"]] * 4, [BOARD] * 4
    rows[row], boards[row] = hands, board
    with pytest.raises(InputError, match=f"row {row}: {message}") as refusal:
        poker.showdown_many(table(rows), one_column(table, boards))
    assert refusal.value.line == row


def test_a_short_board_is_named_though_most_are_short():
    boards = pandas.DataFrame([["2c 7h 9d", "Jc", "3s"], *[["2c 7h 9d", None, None]] * 9])
    with pytest.raises(InputError, match="row 1: board: expected 5 cards"):
        poker.showdown_many([["As Ad", "Ks Kd"]] * 10, boards)


def test_tables_of_the_wrong_shape():
    with pytest.raises(InputError, match="row 1: expected 2 seats"):
        poker.showdown_many([["As Ad", "Ks Kd"], ["As Ad"]], BOARD)
    with pytest.raises(TypeError, match="row 0: expected a row of hands"):
        poker.showdown_many(["As Ad", "Ks Kd"], BOARD)
    with pytest.raises(InputError, match="one for each deal"):
        poker.showdown_many([["As Ad", "Ks Kd"]], [BOARD] * 2)


@each_table
def test_no_deals(table):
    hands, boards = table([["As Ad", "Ks Kd"]]), one_column(table, [BOARD])
    if not isinstance(hands, list):
        assert poker.showdown_many(hands[:0], boards[:0]).shape == (0, 2)
    assert poker.showdown_many(hands, boards).tolist() == [[1, 0]]


def test_hands_that_are_lists_of_cards():
    rows = [[["As", "Ad"], ["Ks", "Kd"]], [None, ["Ks", "Kd"]]]
    for name in ("lists", "pandas-object", "polars", "pyarrow"):
        assert poker.showdown_many(TABLES[name](rows), BOARD).tolist() == [[1, 0], [0, 1]]


def test_written_jokers():
    game = poker.game("holdem", jokers=2)
    rows = [["As Jk", "Ks Kd"], ["Qs Qd", "Joker Kd"]]
    for board in (BOARD, "2c 7h 9d Jc Jk"):
        for boards in (board, [board] * 2):
            assert game.showdown_many(rows, boards).tolist() == [[1, 0], [0, 1]]
    with pytest.raises(InputError, match="row 1: found 3 jokers"):
        game.showdown_many([rows[0], ["Jk Jk", "Jk Kd"]], BOARD)


def test_more_cells_than_are_read_at_once():
    cards = poker.deal(9000, 10, seed=1).reshape(-1, 2, 5)
    rows = [[" ".join(poker.card_names(hand)) for hand in deal] for deal in cards.tolist()]
    rows[-1][0] = SPELLINGS[-1](rows[-1][0].split())
    assert (poker.showdown_many(rows) == poker.showdown_many(cards)).all()
