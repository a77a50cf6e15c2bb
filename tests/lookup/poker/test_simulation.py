"""Dealing, many showdowns, and results that are finished only when asked."""

import copy
import pickle

import numpy as np
import pytest

from lookup import InputError, poker
from tests.helpers import run_python, scaled


def chi_square_score(counts):
    """Standard deviations from what equal chances would give. The cube root takes out the skew."""
    freedom = counts.size - 1
    ratio = ((counts - counts.mean()) ** 2).sum() / counts.mean() / freedom
    return (np.cbrt(ratio) - 1 + 2 / 9 / freedom) / np.sqrt(2 / 9 / freedom)


def test_every_card_is_as_likely_in_every_place():
    rows = poker.deal(scaled(200_000), 52, seed=1)
    assert rows.dtype == np.int16
    assert (np.sort(rows, axis=1) == np.arange(52)).all()
    for place in range(52):
        assert abs(chi_square_score(np.bincount(rows[:, place]))) < 4.5
    for one, other in ((0, 1), (3, 4), (4, 5), (0, 51)):
        pairs = np.bincount(52 * rows[:, one].astype(int) + rows[:, other], minlength=52 * 52)
        assert abs(chi_square_score(pairs[~np.eye(52, dtype=bool).ravel()])) < 4.5


def test_seeds_dead_cards_and_decks():
    assert np.array_equal(poker.deal(99, seed=1), poker.deal(99, seed=1))
    assert not np.array_equal(poker.deal(99), poker.deal(99))
    assert len(np.unique(poker.deal(scaled(60_000), 20, seed=1), axis=0)) == scaled(60_000)
    assert set(poker.deal(500, dead="As 2c", seed=1).flat) == set(range(1, 51))
    assert set(poker.game("short-deck").deal(500, seed=1).flat) == set(range(16, 52))
    assert poker.deal(0).shape == (0, 7)
    for count, cards, dead in (
        (-1, 7, ""),
        (1, 0, ""),
        (1, 53, ""),
        (1, 52, "As"),
        (1, 7, "As As"),
    ):
        with pytest.raises(InputError):
            poker.deal(count, cards, dead=dead)


@pytest.mark.parametrize("name", poker.GAMES)
@pytest.mark.parametrize("players", [1, 2, 6])
def test_many_showdowns_are_single_ones(name, players):
    game = poker.game(name)
    (held, shared), *_ = game.DEALS
    cards = game.deal(scaled(20_000), players * held + shared, seed=players)
    hands, boards = cards[:, shared:].reshape(-1, players, held), cards[:, :shared]
    shares = game.showdown_many(hands, boards if shared else None)
    assert np.array_equal(
        shares, game.showdown_many(hands.astype(">i4"), boards.tolist(), threads=1)
    )
    expected = [
        game.showdown(list(own), board).shares
        for own, board in zip(hands[::9], boards[::9], strict=True)
    ]
    assert shares[::9] == pytest.approx(np.array(expected, float))


def test_a_full_deck_of_players_on_one_board():
    hands = poker.deal(50, 46, dead="2c 7d 9h Ts 3h", seed=1).reshape(50, 23, 2)
    shares = poker.showdown_many(hands, "2c 7d 9h Ts 3h")
    expected = [poker.showdown(own.tolist(), "2c 7d 9h Ts 3h").shares for own in hands]
    assert shares == pytest.approx(np.array(expected, float))


def test_bad_showdowns():
    cards = poker.deal(900, 9, seed=1).astype(int)
    for column, value in ((8, cards[700, 5]), (8, cards[700, 0]), (0, 52), (6, -1), (6, 256)):
        bad = cards.copy()
        bad[700:, column] = value
        with pytest.raises(InputError, match="row 700") as caught:
            poker.showdown_many(bad[:, 5:].reshape(-1, 2, 2), bad[:, :5])
        assert caught.value.line == 700
    hands = cards[:, 5:].reshape(-1, 2, 2)
    for error, arguments in [
        (InputError, (cards, None)),
        (InputError, (hands, None)),
        (InputError, (hands, cards[1:, :5])),
        (InputError, ([[[0, 1], [2]]], "As Ks Qs")),
        (TypeError, (hands.astype(float), cards[:, :5])),
    ]:
        with pytest.raises(error):
            poker.showdown_many(*arguments)
    assert poker.showdown_many(hands[:0], cards[:0, :5]).shape == (0, 2)


def test_without_numpy_the_error_says_what_to_install():
    code = "import sys; sys.modules['numpy'] = None; from lookup import poker; poker.deal(1)"
    assert "pip install numpy" in run_python("-c", code).err


@pytest.mark.parametrize(
    "ask",
    [
        lambda form, hand: poker.describe(form(hand), "Qh 7h 2c"),
        lambda form, hand: poker.showdown([form(hand), "Qs Qd"], "Qh 7h 2c"),
        lambda form, hand: poker.equity([form(hand), "Qs Qd"], "Qh 7h 2c 3s"),
        lambda form, hand: poker.equity([form(hand), "QQ+"], "Qh 7h 2c 3s"),
    ],
)
@pytest.mark.parametrize(
    "use",
    [repr, str, hash, copy.copy, lambda r: pickle.loads(pickle.dumps(r))],
)
def test_a_result_is_whole_however_it_is_first_used(ask, use):
    hand = ["Ah", "Kh"]
    expected, result = use(ask(iter, hand)), ask(lambda cards: cards, hand)
    hand[0] = "3d"  # it keeps its own cards
    assert use(result) == expected
    with pytest.raises(AttributeError):
        result.anything = 1
