import ctypes
import threading
from array import array
from itertools import combinations

import numpy as np
import pytest
from phevaluator import evaluate_cards, evaluate_omaha_cards

from lookup import InputError, poker
from lookup.poker._batches import ranking as bulk
from tests.helpers import NAMES, random_hands, run_python, scaled

HANDS = random_hands(2500, 7)
ROWS = np.array(HANDS, np.uint8)
STRENGTHS = [7463 - evaluate_cards(*hand) for hand in HANDS]


@pytest.fixture
def small_jobs(monkeypatch):
    monkeypatch.setattr(bulk, "JOB", 160)
    monkeypatch.setattr(bulk, "FEW", 0)


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", ">i2", "u4", ">u4", "i8", "u8", ">i8"])
def test_any_width_order_and_stride(dtype):
    rows = ROWS.astype(dtype)
    padded = np.full((2 * len(rows), 15), 99, dtype)
    padded[::2, 1::2] = rows
    unaligned = np.frombuffer(b"\0" + rows.tobytes(), dtype, offset=1).reshape(rows.shape)
    for layout in (rows, np.asfortranarray(rows), padded[::2, 1::2], rows[:, ::-1], unaligned):
        found = poker.evaluate_many(layout)
        assert (found.dtype, found.tolist()) == (np.int32, STRENGTHS)
    assert poker.evaluate_many(rows[::-1]).tolist() == STRENGTHS[::-1]
    assert poker.evaluate_many(np.broadcast_to(rows[0], (99, 7))).tolist() == STRENGTHS[:1] * 99


def test_other_inputs(tmp_path):
    class Frame:
        def __array__(self):
            return ROWS

    np.save(tmp_path / "rows.npy", ROWS)
    texts = [[NAMES[card] for card in hand] for hand in HANDS]
    for cards in (np.load(tmp_path / "rows.npy", "r"), Frame(), np.array(texts), ROWS.astype("O")):
        found = poker.evaluate_many(cards)
        assert (found.dtype, found.tolist()) == (np.int32, STRENGTHS)
    for cards in (
        HANDS,
        map(" ".join, texts),
        memoryview(ROWS.tobytes()).cast("B", ROWS.shape),
        (ctypes.c_int * 7 * len(HANDS))(*map(tuple, HANDS)),
    ):
        assert poker.evaluate_many(cards) == array("H", STRENGTHS)


def test_no_rows():
    assert poker.evaluate_many([]) == array("H")
    assert poker.evaluate_many(ROWS[:0]).shape == (0,)
    assert poker.evaluate_many(ROWS[:0, :2], ROWS[:0, 2:], out=array("H")) == array("H")


def test_boards():
    for held in (1, 2, 7):
        for hands in (ROWS[:, :held], ROWS[:, :held].tolist()):
            for boards in (ROWS[:, held:].astype("i4"), ROWS[:, held:].tolist()):
                assert poker.evaluate_many(hands, boards).tolist() == STRENGTHS
    hands = np.array(random_hands(100, 2, range(40)))
    expected = [7463 - evaluate_cards(*hand, 51, 47, 43) for hand in hands.tolist()]
    for board in ("As Ks Qs", ["As", "Ks", "Qs"], np.array([51, 47, 43]), ["AsKsQs"] * 100):
        assert poker.evaluate_many(hands, board).tolist() == expected
        assert poker.evaluate_many(hands.tolist(), board).tolist() == expected


def test_many_hands_on_one_board():
    board, hands = [51, 47, 43, 3, 17], np.array(random_hands(9000, 2, range(18, 43)), np.uint8)
    expected = [7463 - evaluate_cards(*hand, *board) for hand in hands.tolist()]
    assert poker.evaluate_many(hands, board).tolist() == expected
    for bad in (51, 52, 64 + 20, hands[8000, 0]):
        hands[8000, 1] = bad
        with pytest.raises(InputError, match="row 8000"):
            poker.evaluate_many(hands, board)


@pytest.mark.parametrize("held", [4, 5, 6])
def test_many_omaha_rows(held):
    game, count = poker.game("omaha"), scaled(20_000)
    rows = np.array(random_hands(count, 5 + held) + random_hands(count, 5 + held, range(0, 52, 2)))
    found = game.evaluate_many(rows[:, 5:], rows[:, :5]).tolist()
    for row, strength in zip(rows[::7].tolist(), found[::7], strict=True):
        fours = combinations(row[5:], 4)
        assert strength == 7463 - min(evaluate_omaha_cards(*row[:5], *four) for four in fours)
    for bad in (52, 255, rows[1500, 0], rows[1500, 6]):
        rows[1500, 5] = bad
        with pytest.raises(InputError, match="row 1500"):
            game.evaluate_many(rows[:, 5:], rows[:, :5])


def test_numpy_rows():
    for dtype in ("u1", "i2", ">i4", "i8"):
        rows = ROWS[:50].astype(dtype)
        assert [poker.evaluate(row) for row in rows] == STRENGTHS[:50]
        assert [poker.evaluate(list(row[:2]), row[:1:-1]) for row in rows] == STRENGTHS[:50]
    for bad in (-1, 52, 256 + 5, 1):
        with pytest.raises(InputError):
            poker.evaluate(np.array([0, 1, 2, 3, bad]))


@pytest.mark.parametrize("library", ["numpy", "polars"])
def test_columns_of_text(library):
    column = np.array if library == "numpy" else pytest.importorskip(library).Series
    texts = [" ".join(NAMES[card] for card in hand) for hand in HANDS]
    found = poker.evaluate_many(column(texts))
    assert (found.dtype, found.tolist()) == (np.int32, STRENGTHS)
    with pytest.raises(TypeError, match="row 1"):
        poker.evaluate_many(column([texts[0], None]))


def test_a_joker_on_a_shared_board():
    game = poker.game("holdem", jokers=2)
    hands = np.array([[52, 51], [53, 51]])
    assert game.evaluate_many(hands, "Jk Ah Ad").tolist() == [7475, 7475]


@pytest.mark.parametrize("threads", [1, 2, 7])
@pytest.mark.usefixtures("small_jobs")
def test_the_first_bad_row_is_named_at_any_thread_count(threads):
    assert poker.evaluate_many(ROWS, threads=threads).tolist() == STRENGTHS
    for dtype, value in [("u1", 52), ("u1", 255), ("i1", -1), ("i8", 256), (">i4", 1 << 24)]:
        rows = ROWS.astype(dtype)
        rows[[1234, 1235, 2400], 3] = value
        with pytest.raises(InputError, match=f"row 1234: card id {value} ") as caught:
            poker.evaluate_many(rows, threads=threads)
        assert caught.value.line == 1234
    boards = ROWS[:, 2:].copy()
    boards[777:, 4] = ROWS[777:, 0]
    with pytest.raises(InputError, match=f"row 777: the card {NAMES[HANDS[777][0]]} is repeated"):
        poker.evaluate_many(ROWS[:, :2], boards, threads=threads)


def test_out():
    unaligned = np.frombuffer(bytearray(2 * len(ROWS) + 1), np.uint16, offset=1)
    strided = np.zeros(2 * len(ROWS), np.uint16)[::2]
    for out in (unaligned, strided, array("H", STRENGTHS), (ctypes.c_uint16 * len(ROWS))()):
        for cards in (ROWS, HANDS):
            out[0] = out[-1] = 0
            assert poker.evaluate_many(cards, out=out) is out
            assert list(out) == STRENGTHS


WIDE = ROWS.astype(np.uint16)


@pytest.mark.parametrize(
    ("error", "cards", "options"),
    [
        (TypeError, ROWS.astype(float), {}),
        (TypeError, ROWS.astype(bool), {}),
        (TypeError, memoryview(ROWS.astype("f4")), {}),
        (TypeError, np.ma.masked_equal(ROWS, 5), {}),
        (TypeError, "As Ks Qs Js Ts", {}),
        (TypeError, [0, 1, 2, 3, 4], {}),
        (TypeError, None, {}),
        (TypeError, ROWS[:, :2], {"board": ROWS[:, 2:].astype(float)}),
        (TypeError, ROWS, {"out": np.zeros(len(ROWS), np.int8)}),
        (TypeError, ROWS, {"out": np.zeros(len(ROWS), float)}),
        (TypeError, ROWS, {"out": np.frombuffer(bytes(2 * len(ROWS)), np.uint16)}),
        (TypeError, ROWS, {"out": [0] * len(ROWS)}),
        (TypeError, ROWS, {"threads": 1.5}),
        (InputError, ROWS, {"threads": 0}),
        (InputError, ROWS, {"out": np.zeros(len(ROWS) + 1, np.uint16)}),
        (InputError, WIDE, {"out": WIDE.reshape(-1)[: len(ROWS)]}),
        (InputError, ROWS[0], {}),
        (InputError, ROWS[:, :4], {}),
        (InputError, ROWS, {"board": "As"}),
        (InputError, ROWS[:, :2], {"board": ROWS[1:, 2:]}),
        (InputError, ROWS[:, :2], {"board": ROWS[:-1, 2:].tolist()}),
        (InputError, ROWS[:-1, :2].tolist(), {"board": ROWS[:, 2:]}),
    ],
)
def test_refusals(error, cards, options):
    with pytest.raises(error):
        poker.evaluate_many(cards, **options)


def test_an_array_that_changes_during_the_call():
    """Only the last card changes, so a row is always wholly its old self, or bad."""
    rows, stop = np.tile(ROWS, (4, 1)), threading.Event()

    def scribble():
        while not stop.is_set():
            rows[-300:, 6] = 255
            rows[-300:, 6] = ROWS[-300:, 6]

    thread = threading.Thread(target=scribble)
    thread.start()
    try:
        for _ in range(40):
            try:
                outcome = poker.evaluate_many(rows).tolist() == STRENGTHS * 4
            except InputError as error:
                outcome = error.line >= len(rows) - 300
            assert outcome
    finally:
        stop.set()
        thread.join()


def test_categories():
    # The published numbers of strengths, from high card up.
    counts = [1277, 2860, 858, 858, 10, 1277, 156, 156, 10]
    by_strength = np.repeat(range(9), counts).tolist()
    assert poker.categories(range(1, 7463)).tolist() == by_strength
    expected = [by_strength[strength - 1] for strength in STRENGTHS]
    assert poker.categories(STRENGTHS) == poker.categories(array("H", STRENGTHS))
    assert poker.categories(iter(STRENGTHS)) == array("B", expected)
    assert poker.categories(np.array(STRENGTHS, np.uint16)).tolist() == expected
    assert poker.categories(np.zeros(0, int)).shape == (0,)
    for bad in (0, -1, 7463):
        for strengths in ([1, bad], np.array([1, bad])):
            with pytest.raises(InputError, match=f"item 1: {bad} "):
                poker.categories(strengths)
    with pytest.raises(TypeError):
        poker.categories(np.ones(3))


def test_numpy_is_never_imported():
    code = (
        "import sys; from lookup import poker; "
        "poker.categories(poker.evaluate_many(['As Ks Qs Js Ts'])); print('numpy' in sys.modules)"
    )
    assert run_python("-c", code).out == "False\n"
