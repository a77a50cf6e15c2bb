"""Vectors for a solver, against a plain matrix."""

import pickle
from array import array
from itertools import combinations
from math import comb

import numpy as np
import pytest

from lookup import ENGINE, InputError, poker
from tests.doc_examples import named_files
from tests.helpers import ROOT, ids

HANDS = np.array([(high, low) for high in range(52) for low in range(high)])
MASKS = (np.uint64(1) << HANDS.astype(np.uint64)).sum(axis=1, dtype=np.uint64)
RIVER = "Qh 7h 2c 3s 9h"


def matrices(game, board):
    """By hand and opposing hand: the mean of 1 for a win and -1 for a loss; and if they meet."""
    deck = set(game.deal(1, 36 if "short" in repr(game) else 52)[0].tolist()) - set(board)

    def live(cards):
        return np.isin(HANDS, list(cards)).all(axis=1)

    meets, signs = (MASKS[:, None] & MASKS == 0) & np.outer(live(deck), live(deck)), 0
    for more in combinations(deck, 5 - len(board)):
        left, strengths = live(deck - set(more)), np.zeros(1326, np.int16)
        strengths[left] = game.evaluate_many(HANDS[left], [*board, *more])
        signs += np.sign(strengths[:, None] - strengths) * (meets & np.outer(left, left))
    return signs / comb(len(deck) - 4, 5 - len(board)), meets


def batch():
    rng = np.random.default_rng(1)
    spiked = np.full(1326, 1e-30)
    spiked[1300] = 1e30
    return np.array(
        [rng.random(1326), rng.random(1326) < 0.02, np.zeros(1326), np.eye(1326)[900], spiked]
    )


@pytest.mark.parametrize(
    ("game", "board"),
    [
        (poker.game("holdem"), RIVER),
        (poker.game("holdem"), "As Ks Qs Js Ts"),
        (poker.game("holdem", wild="2"), RIVER),
        (poker.game("holdem"), "Qh 7h 7c 3s"),
        pytest.param(poker.game("short-deck"), "Qh 7h 6c", marks=pytest.mark.once),
    ],
    ids=str,
)
def test_against_a_plain_matrix(game, board):
    (signs, meets), found, rows = matrices(game, ids(board)), game.matchups(board), batch()
    margins, met = found.margin(rows), found.met(rows)
    assert np.allclose(met, rows @ meets.T, rtol=1e-9, atol=0)
    assert (abs(margins - rows @ signs.T) <= 1e-9 * met).all()
    assert np.array_equal(found.margin(rows[0]), margins[0])


def test_before_the_flop():
    found, weights = poker.matchups(()), np.array(poker.range_weights("KhKd:0.5"))
    aces = poker.combinations().index(("As", "Ac"))
    assert found.margin(weights)[aces] == pytest.approx(0.5 * (1_388_072 - 317_694) / comb(48, 5))
    assert not found.margin([0 * weights, weights])[0].any()
    assert found.margin("KhKd:0.5")[aces] == found.margin([weights])[0, aces]
    assert set(found.met("random")) == {comb(50, 2)}


def test_weights_in_any_form():
    found, weights = poker.matchups(RIVER), np.array(poker.range_weights("QQ+,AKs:0.5"))
    expected = found.margin(weights).tolist()
    strided, frozen = np.repeat(weights, 2)[::2], np.frombuffer(weights.tobytes())
    for given in (
        "QQ+,AKs:0.5",
        weights.tolist(),
        array("d", weights),
        weights.astype(">f4"),
        strided,
        frozen,
    ):
        assert list(found.margin(given)) == expected
    for given in (
        [weights.tolist()] * 2,
        np.asfortranarray([weights] * 2),
        np.float32([weights] * 2),
    ):
        assert found.margin(given).tolist() == [expected] * 2
    assert found.met(np.zeros((0, 1326))).shape == (0, 1326)
    assert pickle.loads(pickle.dumps(found)) == found == eval(repr(found))


@pytest.mark.skipif(ENGINE != "native", reason="minutes on the Python engine")
def test_a_batch_of_many_jobs():
    found, rows = poker.matchups(RIVER), np.tile(batch(), (900, 1))
    assert np.array_equal(found.margin(rows), np.tile(found.margin(batch()), (900, 1)))
    rows[4000, 5] = -1
    with pytest.raises(InputError, match="row 4000"):
        found.margin(rows)


@pytest.mark.parametrize("bad", [-1, np.nan, np.inf, 1e308])
def test_bad_weights(bad):
    rows = batch()
    rows[3, 0] = bad  # on a hand that the board blocks
    for call in (poker.matchups(RIVER).margin, poker.matchups("2c 7d 9h").met):
        with pytest.raises(InputError, match=r"row 3: .*weight"):
            call(rows)
        with pytest.raises(InputError, match="weight"):
            call(rows[3])


def test_bad_shapes_and_games():
    for given in (np.ones(1325), np.ones((1326, 2)), np.ones((1, 1, 1326)), [[1] * 1326, [1] * 99]):
        with pytest.raises(InputError, match=r"1,?326"):
            poker.matchups(RIVER).margin(given)
    with pytest.raises(InputError, match="two cards in hand"):
        poker.game("omaha").matchups(RIVER)


@pytest.mark.parametrize("board", [RIVER, "Qh 7h 2c", ""])
def test_a_vector_that_meets_nothing(board):
    ones, nothing = np.ones(1326), np.zeros(1326)
    for own, other in ((ones, nothing), (nothing, ones), ("AA", nothing.tolist())):
        found = poker.equities(own, other, board)
        assert (any(found.met), np.isnan(found.shares).all(), np.isnan(found.share)) == (
            False,
            True,
            True,
        )
    assert not poker.equities(ones, poker.range_weights("QhQs"), RIVER).met.any()
    for empty in ("", "AA:0"):
        with pytest.raises(InputError, match="empty"):
            poker.equities(ones, empty, board)


@pytest.fixture(scope="module")
def solve():
    names = {"__name__": "solver"}
    exec(named_files(ROOT / "docs" / "bots.md", "A river solver")["solver.py"], names)
    return names["solve"]


@pytest.mark.once
@pytest.mark.parametrize("bet", [50, 100, 200])
def test_the_manuals_solver_finds_a_known_equilibrium(solve, bet):
    """Nuts or air against a bluff-catcher: each makes the other indifferent."""
    bets, calls = solve("2c 2d 7h 9s Kc", "AA,44", "JJ", 100, bet, 3000)
    nuts, air, catchers = (np.flatnonzero(poker.range_weights(text)) for text in ("AA", "44", "JJ"))
    assert bets[nuts].mean() == pytest.approx(1, abs=0.01)
    assert bets[air].mean() == pytest.approx(bet / (100 + bet), abs=0.01)
    assert calls[catchers].mean() == pytest.approx(100 / (100 + bet), abs=0.01)


@pytest.mark.once
def test_no_reply_gains_against_the_manuals_solver(solve):
    texts, pot, bet = ("22+,A2s+,KTs+,ATo+,87s,65s", "55+,AJs+,KQs,AQo+,JTs"), 100, 75
    own, other = (np.array(poker.range_weights(text)) for text in texts)
    bets, calls = solve(RIVER, *texts, pot, bet, 1000)
    signs, meets = matrices(poker.game("holdem"), ids(RIVER))
    checked = pot / 2 * signs @ other
    betted = (pot / 2 + bet) * signs @ (other * calls) + pot / 2 * meets @ (other * (1 - calls))
    called, folded = (pot / 2 + bet) * signs @ (own * bets), -pot / 2 * meets @ (own * bets)
    best = own @ np.maximum(checked, betted)
    best_reply = other @ (np.maximum(called, folded) + pot / 2 * signs @ (own * (1 - bets)))
    assert -1e-9 < (best + best_reply) / (own @ meets @ other) < 0.002 * pot
