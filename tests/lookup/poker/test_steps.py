"""A whole step of a simulation in one call: folds, bets, pads, more dimensions, and equity."""

import ctypes
from array import array
from functools import partial

import numpy as np
import pytest

from lookup import ENGINE, InputError, poker
from tests.helpers import run_python, scaled
from tests.other_engine import both, on_other_engine, outcome

GAMES = [poker.game(name) for name in ("holdem", "omaha-hi-lo", "stud-hi-lo", "short-deck")]


def table(game, count, players):
    (held, shown), rng = game.DEALS[0], np.random.default_rng(players)
    cards = game.deal(count, players * held + shown, seed=rng)
    hands, boards = cards[:, shown:].reshape(count, players, held).astype(int), cards[:, :shown]
    bets, folded = rng.integers(1, 5, (count, players)) * 1.1, rng.random((count, players)) < 0.4
    folded[np.arange(count), bets.argmax(axis=1)] = False
    bets[folded & (rng.random((count, players)) < 0.3)] = 0
    bets[folded[:, 0] & (rng.random(count) < 0.2), 0] = 9  # a bet that nobody matched goes back
    hands[folded] = rng.integers(-3, 300, (folded.sum(), held))
    return hands, boards, folded, bets


@pytest.mark.parametrize("players", [1, 2, 3, 6, 7])
@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_folds_and_bets_against_single_showdowns(game, players):
    hands, boards, folded, bets = table(game, scaled(700), players)
    shares = game.showdown_many(hands, boards, folded=folded)
    payouts = game.showdown_many(hands, boards, folded=folded.astype(int).tolist(), bets=bets)
    for row, board in enumerate(boards):
        live = [None if out else hand for hand, out in zip(hands[row], folded[row], strict=True)]
        assert shares[row] == pytest.approx(game.showdown(live, board).shares)
        assert payouts[row] == pytest.approx(game.showdown(live, board, bets=bets[row]).payouts)


@pytest.mark.parametrize(
    ("folded", "bets", "named"),
    [
        ([1, 1, 1], [1, 1, 1], "only folds"),
        ([0, 0, 0], [1, 0, 1], "player 2 has not folded, but put nothing in"),
        ([0, 1, 0], [1, -1, 1], "player 2: expected a bet from 0 up"),
        ([0, 1, 0], [1, np.nan, 1], "player 2: .*missing value"),
        ([0, 0, 0], [1, 1, np.inf], "player 3: expected a bet from 0 up"),
        ([1, 1, 0], [5, 4, 1], "players 1 and 2 all folded"),
    ],
)
def test_a_deal_that_cannot_be_is_named(folded, bets, named):
    cards = poker.deal(900, 11, seed=1)
    hands, boards = cards[:, 5:].reshape(-1, 3, 2), cards[:, :5]
    all_folded, all_bets = np.zeros((900, 3), bool), np.ones((900, 3))
    all_folded[700], all_bets[700], hands[701, 0] = folded, bets, 99
    with pytest.raises(InputError, match=f"row 700: .*{named}"):
        poker.showdown_many(hands, boards, folded=all_folded, bets=all_bets)


def test_folds_and_bets_are_one_for_each_player():
    hands, boards, folded, bets = table(GAMES[0], 3, 3)
    for extra in ({"folded": folded[0]}, {"folded": folded, "bets": bets[:, :2]}):
        with pytest.raises(InputError, match=r"the shape \(3, 3\)"):
            poker.showdown_many(hands, boards, **extra)
    for extra in ({"folded": bets}, {"folded": 2 * folded}, {"folded": folded, "bets": folded}):
        with pytest.raises(TypeError):
            poker.showdown_many(hands, boards, **extra)


def test_leading_dimensions():
    cards = poker.deal(4, 13, seed=1)
    hands, boards = cards[:, 5:].reshape(4, 4, 2), cards[:, :5]
    expected = [[poker.evaluate(hand, boards[at]) for hand in hands[at]] for at in range(4)]
    for each in (boards, boards.tolist(), boards[:, None], boards[:, None].repeat(4, 1)):
        assert poker.evaluate_many(hands, each).tolist() == expected
    whole = np.concatenate([hands, boards[:, None].repeat(4, 1)], axis=2)
    assert poker.evaluate_many(whole.reshape(2, 2, 4, 7)).reshape(4, 4).tolist() == expected
    assert poker.evaluate_many(whole.transpose(1, 0, 2)).T.tolist() == expected
    assert poker.evaluate_many(hands[:1], poker.card_names(boards[0])).tolist() == expected[:1]
    assert poker.evaluate_many(whole[:, :0]).shape == (4, 0)
    whole[2, 3, 0] = 60
    with pytest.raises(InputError, match=r"row \(2, 3\): card id 60") as caught:
        poker.evaluate_many(whole)
    assert caught.value.line == 11
    with pytest.raises(InputError, match=r"shapes \(4, 4, 2\) and \(3, 5\)"):
        poker.evaluate_many(hands, boards[:3])


@pytest.mark.parametrize(
    ("kind", "pad"), [("i1", -1), ("i8", -1), (">i4", -1), ("u1", 255), ("u2", 52)]
)
def test_pads_are_no_cards(kind, pad):
    rng = np.random.default_rng(1)
    rows = poker.deal(300, seed=rng).astype(kind)
    rows[:200, 6], rows[:100, 5] = pad, pad
    rows = rng.permuted(rows, axis=1)
    expected = [poker.evaluate([card for card in row if card != pad]) for row in rows.tolist()]
    rank = partial(poker.evaluate_many, pad=pad)
    assert rank(rows).tolist() == rank(rows[:, :3], rows[:, 3:]).tolist() == expected
    assert list(rank(rows.tolist())) == rank(rows.reshape(30, 10, 7)).ravel().tolist() == expected
    assert rank(np.pad(rows, ((0, 0), (0, 2)), constant_values=pad)).tolist() == expected
    assert rank(np.array([[51, 47]], kind), [43, 39, 35, pad, pad]).tolist() == [7462]
    for row, named in (
        ([0, 1, 2, 3], "4 cards"),
        ([0, 1, 2, 3, 3], "repeated"),
        ([0, 1, 2, 3, 77], "77"),
    ):
        rows[123] = row + [pad] * (7 - len(row))
        with pytest.raises(InputError, match=rf"row \(12, 3\): .*{named}"):
            rank(rows.reshape(30, 10, 7))


@pytest.mark.parametrize(
    ("key", "held", "shared"),
    [
        ({"name": "holdem"}, 7, 0),
        ({"name": "holdem"}, 2, 5),
        ({"name": "holdem"}, 4, 3),
        ({"name": "holdem"}, 3, 5),
        ({"name": "any-size"}, 7, 0),
        ({"name": "short-deck"}, 6, 1),
        ({"name": "holdem", "wild": "2"}, 7, 0),
        ({"name": "holdem", "jokers": 2}, 2, 5),
        ({"name": "deuce-seven"}, 6, 0),
        ({"name": "omaha"}, 6, 5),
    ],
    ids=str,
)
def test_pads_anywhere_in_many_rows(key, held, shared):
    game, rng = poker.game(**key), np.random.default_rng(held)
    rows = game.deal(scaled(6000), held + shared, seed=rng).astype(np.int8)
    rows[rng.random(rows.shape) < 0.15] = -1

    def alone(row):
        if (row[:held] < 0).all():
            return 0  # an empty seat has no hand, whatever the board holds
        try:
            return game.evaluate(*(part[part >= 0] for part in np.split(row, [held])))
        except InputError:
            return 0

    def together(some):
        return game.evaluate_many(some[:, :held], some[:, held:] if shared else None, pad=-1)

    expected = np.array(list(map(alone, rows)))
    good, bad = rows[expected > 0], rows[expected == 0]
    for layout in (np.asarray, np.asfortranarray, np.int64):
        assert together(layout(good)).tolist() == expected[expected > 0].tolist()
    for row in [*bad[:20], *([card, *good[0, 1:]] for card in (54, 63, 64, -2))]:
        with pytest.raises(InputError, match="row 40"):
            together(np.insert(good, 40, row, axis=0))


def test_a_pad_that_no_item_can_equal():
    rows = np.array([[47, 43]] * 99, np.uint8)
    for pad in (-256, 256 + 47, -205):
        assert set(poker.evaluate_many(rows, "2c As Js Ts", pad=pad).tolist()) == {7462}


def test_what_only_looks_like_a_pad():
    for kind, bad, pad in (
        ("u1", 255, -1),
        ("i1", -1, 255),
        ("u8", 2**64 - 1, -1),
        ("i4", 255, -1),
    ):
        with pytest.raises(InputError, match=f"card id {bad}"):
            poker.evaluate_many(np.array([[0, 1, 2, 3, 4, bad]], kind), pad=pad)
    with pytest.raises(InputError, match="could be the card 2c or a pad"):
        poker.evaluate_many(poker.deal(1), pad=0)


@pytest.mark.parametrize("kind", ["i2", "u4", "i8", ">i4", ">u2"])
def test_out_of_any_type_that_holds_the_strengths(kind):
    rows = poker.deal(12, seed=1)
    expected = poker.evaluate_many(rows)
    for given, out in (
        (rows, np.zeros(24, kind)[::2]),
        (rows.reshape(3, 4, 7), np.zeros((4, 3), kind).T),
    ):
        assert poker.evaluate_many(given, out=out) is out
        assert out.ravel().tolist() == expected.tolist()
    for out in (array("q", [0] * 12), (ctypes.c_int32 * 12)()):
        assert list(poker.evaluate_many(rows.tolist(), out=out)) == expected.tolist()
    with pytest.raises(TypeError, match="hold 7462"):
        poker.evaluate_many(rows, out=np.zeros(12, np.uint8))


def test_a_wider_out_needs_no_numpy():
    code = """import array, sys; from lookup import poker
out = memoryview(array.array("i", [0] * 4))[::2]
poker.evaluate_many([[51, 47, 43, 39, 35, -1]] * 2, pad=-1, out=out)
print(*out, "numpy" in sys.modules)"""
    assert run_python("-c", code) == (0, "7462 7462 False\n", "")


@pytest.mark.parametrize(
    ("game", "held", "shown"),
    [
        *((GAMES[0], 2, shown) for shown in (0, 3, 4, 5)),
        (GAMES[3], 2, 4),
        (poker.game("holdem", wild="2", jokers=1), 2, 5),
        pytest.param(poker.game("omaha"), 4, 5, marks=pytest.mark.once),
    ],
    ids=str,
)
def test_one_opponent_is_exact(game, held, shown):
    cards = game.deal(scaled(20), held + shown, seed=1)
    hands, boards = cards[:, :held], cards[:, held:]
    expected = [
        game.equity([hand, "random"], board).shares[0]
        for hand, board in zip(hands, boards, strict=True)
    ]
    assert game.equity_many(hands, boards) == pytest.approx(expected, abs=1e-12)


def test_published_equities_and_rows_of_any_form():
    # Aces take 85.2% against any hand, and seven-deuce offsuit 34.6%.
    assert poker.equity_many(["AsAh", "7c2d", [48, 49]]).round(3).tolist() == [0.852, 0.346, 0.852]
    boards = ["Qs Js Ts", "", "Qs Js Ts 2c 2d"]
    assert poker.equity_many(["AsKs", "AsAh", "AsKs"], boards).round(3).tolist() == [1, 0.852, 1]
    assert poker.equity_many(np.array([[51, 47]]), "Qs Js Ts 2c").tolist() == [1]
    assert poker.equity_many(np.empty((0, 2), int)).shape == (0,)


def test_several_opponents_are_sampled():
    cards, samples = poker.deal(scaled(60), 7, seed=2), scaled(10_000)
    many = partial(poker.equity_many, cards[:, :2], cards[:, 2:], opponents=2, samples=samples)
    exact = [poker.equity([row[:2], "random", "random"], row[2:]).shares[0] for row in cards]
    assert many(seed=1) == pytest.approx(exact, abs=2.2 / samples**0.5)
    assert (
        many(seed=1, threads=1).tolist()
        == many(seed=1, threads=3).tolist()
        != many(seed=2).tolist()
    )
    alike = poker.equity_many(["AsKd"] * 9, opponents=3, samples=500, seed=1)
    assert len(set(alike)) > 6


@pytest.mark.parametrize(
    ("hands", "board", "options", "named"),
    [
        (np.array([[0, 1], [2, 2]]), None, {}, "row 1: the card 2h is repeated"),
        (np.array([[0, 1], [2, -1]]), None, {}, "row 1: card id -1"),
        (np.array([[0, 1], [2, 99]]), None, {}, "row 1: card id 99"),
        (np.array([[0, 1], [2, 3]]), "2s 9c 9d", {}, "row 1: the card 2s is repeated"),
        (["AsKs", "QQ"], None, {}, "row 1: .*not a card"),
        (["AsKs", "2c2d2h"], None, {}, "row 1: .*at most 2 cards"),
        (["AsKs", "2c2d"], ["3c 4c 5c"], {}, "2 hands and 1 board"),
        (["AsKs"], None, {"opponents": 10}, "1 to 9 opponents"),
        (["AsKs"], None, {"samples": 0}, "at least 1 sample"),
    ],
)
def test_equity_many_names_a_fault(hands, board, options, named):
    with pytest.raises(InputError, match=named):
        poker.equity_many(hands, board, **options)


@pytest.mark.parametrize(
    "call",
    [
        lambda seed: poker.deal(5, seed=seed).tolist(),
        lambda seed: poker.equity(["AA", "KK", "random"], samples=200, seed=seed),
        lambda seed: poker.equity_many(["AsKs"] * 3, samples=200, seed=seed).tolist(),
    ],
)
def test_a_generator_as_a_seed(call):
    rng = np.random.default_rng(7)
    assert call(np.random.default_rng(7)) == call(rng) != call(rng)


@pytest.mark.skipif(ENGINE != "native", reason="the native run drives both engines")
def test_the_engines_agree():
    for game in GAMES:
        names = dict(zip("hbfx", table(game, 200, 5), strict=True))
        both("game.showdown_many(h, b, folded=f, bets=x).tolist()", game=game, **names)
        both("game.showdown_many(h, b, folded=f).tolist()", game=game, **names)
    both(
        "poker.equity_many(['AsKd', '2c2d'], '3c 4c 9h', opponents=3, samples=150, seed=1).tolist()"
    )
    both("poker.equity(['AK', 'QQ', 'JJ', 'Ts'], bets=[1, 5, 5, 3], samples=2500, seed=1)")
    for weights in (np.random.default_rng(1).random(1326) ** 200, np.eye(1326)[1000]):
        for code in ("matchups('Qh 7h 2c 3s 9h').margin(w)", "matchups('Qh 7h 2c').met(w)"):
            other = on_other_engine(f"poker.{code}", w=weights)
            assert outcome(f"poker.{code}", {"w": weights}) == pytest.approx(other, rel=1e-9)
