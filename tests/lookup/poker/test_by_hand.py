"""Equities, histograms and potential, against xiapl, brute force and published figures."""

import ctypes
import pickle
import random
from array import array
from collections import Counter
from fractions import Fraction
from functools import cache, partial
from itertools import combinations
from math import isnan

import numpy as np
import pytest

import tablegen
from lookup import ENGINE, InputError, poker
from tests.helpers import NAMES, Peer, ids
from tests.judges import CARD_GAMES

pandas = Peer("pandas")

HANDS = [(high, low) for high in range(52) for low in range(high)]
WIDE = "22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo"
native_only = pytest.mark.skipif(ENGINE != "native", reason="minutes on the Python engine")


def some_weights(count, seed, deck=range(52), spread=1):
    rng, weights = random.Random(seed), np.zeros(1326)
    for at in rng.sample([at for at, hand in enumerate(HANDS) if set(hand) <= set(deck)], count):
        weights[at] = rng.uniform(0.1, 1) * 10.0 ** rng.randint(1 - spread, spread - 1)
    return weights


def outcomes(game, hand, opposing, board, dead=()):
    """For each runout, the exact weight that the hand is ahead of, ties and is behind."""
    deck = sorted(deck_of(game).difference(hand, board, dead))
    others = [(HANDS[at], Fraction(opposing[at])) for at in np.flatnonzero(opposing)]

    def standing(other, cards):
        ours, theirs = game.evaluate(hand, cards), game.evaluate(other, cards)
        return (theirs >= ours) + (theirs > ours)

    for more in combinations(deck, 5 - len(board)):
        weights, left = Counter(), set(deck).difference(more)
        for other, weight in others:
            if left.issuperset(other):
                weights[standing(other, board), standing(other, [*board, *more])] += weight
        if weights:
            yield weights


@cache
def deck_of(game):
    return {card for hand in game.parse_range("random") for card in map(NAMES.index, hand)}


def share_of(weights):
    return sum(weight * (2 - end) for (_, end), weight in weights.items()) / 2 / weights.total()


@pytest.fixture(params=["holdem", "short-deck", "wild", "flushes harm", "three of seven"])
def game(request):
    if request.param == "wild":
        return poker.game("holdem", wild="7")
    if request.param in poker.GAMES:
        return poker.game(request.param)
    return poker.game(*tablegen.build(CARD_GAMES[7 if "harm" in request.param else 3]))


@pytest.mark.parametrize("spread", [1, 300])
@pytest.mark.parametrize("shown", [3, 4, 5])
@pytest.mark.once
def test_against_brute_force(game, shown, spread):
    deck = sorted(deck_of(game))
    hearts = [card for card in deck if card % 4 == 2]
    board, dead = [*hearts[-3:], deck[-1], deck[0]][-shown:], [deck[1]]
    own, opposing = some_weights(6, shown, deck), some_weights(12, spread, deck, spread)
    opposing[[HANDS.index((hearts[1], hearts[0])), np.flatnonzero(own)[0]]] = 0.5
    found = game.equities(own, opposing, board, dead)
    counts = game.histograms(board, 7, opposing) if shown < 5 else None
    for at, hand in enumerate(HANDS):
        if not own[at] or {*board, *dead} & set(hand):
            assert (isnan(found.shares[at]), found.met[at]) == (True, 0)
            continue
        total = sum(outcomes(game, hand, opposing, board, dead), Counter())
        met = sum(
            w
            for other, w in zip(HANDS, opposing, strict=True)
            if not {*hand, *board, *dead} & set(other)
        )
        assert found.shares[at] == pytest.approx(float(share_of(total)), abs=1e-9)
        assert found.met[at] == pytest.approx(met, rel=1e-9, abs=0)
        if shown == 5:
            continue
        runouts = list(outcomes(game, hand, opposing, board))
        shares, w = list(map(share_of, runouts)), sum(runouts, Counter())
        bins = Counter(min(6, int(7 * share + Fraction(1, 10**9))) for share in shares)
        assert counts[at].tolist() == [bins[each] for each in range(7)]
        ahead, tied, behind = (sum(w[now, end] for end in range(3)) for now in range(3))
        assert list(game.potential(hand, board, opposing).__getstate__().values()) == pytest.approx(
            [
                (ahead + tied / 2) / w.total(),
                (w[2, 0] + w[2, 1] / 2 + w[1, 0] / 2) / (behind + tied / 2 or 1),
                (w[0, 2] + w[1, 2] / 2 + w[0, 1] / 2) / (ahead + tied / 2 or 1),
                share_of(w),
                sum(float(share) ** 2 for share in shares) / len(shares),
            ],
            abs=1e-9,
        )


@pytest.mark.parametrize("board", ["Qh 7h 2c", "Ah Kh 9h 9s", "2d 3d 4d 5d Ad", "Tc Td Th Ts 2c"])
def test_equities_against_xiapl(board):
    xiapl = pytest.importorskip("xiapl")
    to_mask = {
        name: xiapl.utils.cards_to_mask([xiapl.card.Card.from_string(name)]) for name in NAMES
    }.get
    hands, opponent = WIDE, "55+:0.5,AQs+,76s:0.25,KJo"
    options, parse = xiapl.simulation.SimulationOptions.exact(), xiapl.range.Range.from_string
    theirs = xiapl.simulation.calculate_range_equity(
        parse(hands), parse(opponent), sum(map(to_mask, board.split())), options
    )
    found = zip(poker.combinations(), poker.equities(hands, opponent, board).shares, strict=True)
    ours = {sum(map(to_mask, hand)): share for hand, share in found if not isnan(share)}
    assert ours == pytest.approx({each.combo_mask: each.equity for each in theirs.hero}, abs=1e-9)


@pytest.mark.parametrize(
    ("name", "hands", "opponent", "board", "dead"),
    [
        ("holdem", "AK:0.5,76s,22", "QQ+:0.3,AhKh", "", ""),
        ("holdem", "Ah ??", "Kd Kc", "Qh 7h 2c", "3h"),
        pytest.param("holdem", "AK:0.5,76s", "QQ+:0.3,AKs", "", "2c", marks=native_only),
        pytest.param("holdem", "AK:0.5,76s", "QQ+:0.3,AKs", "Ah 7d", "", marks=native_only),
        pytest.param("short-deck", "AK:0.5,76s", "QQ+:0.3,AKs", "", "", marks=native_only),
    ],
)
def test_shares_are_those_of_equity(name, hands, opponent, board, dead):
    game = poker.game(name)
    found = game.equities(hands, opponent, board, dead)
    live = np.flatnonzero(found.met)
    for at in live[::9]:
        alone = game.equity([HANDS[at], opponent], board, dead).shares[0]
        assert found.shares[at] == pytest.approx(alone, abs=1e-12)
    weights = (np.array(game.range_weights(hands)) * found.met)[live]
    whole = game.equity([hands, opponent], board, dead).shares[0]
    assert np.average(np.array(found.shares)[live], weights=weights) == pytest.approx(
        whole, abs=1e-12
    )
    assert found.share == pytest.approx(whole, abs=1e-12)


def test_published_potential():
    found = poker.potential("AdQc", "3h 4c Jh")
    assert found.now == pytest.approx((621_720 + 8_910 / 2) / 1_070_190, abs=1e-15)
    assert found.positive == pytest.approx((91_981 + 1_036 / 2) / (439_560 + 8_910 / 2), abs=1e-15)
    assert found.negative == pytest.approx((169_504 + 3_751 / 2) / (621_720 + 8_910 / 2), abs=1e-15)
    assert (round(found.share, 6), round(found.mean_square, 6)) == (0.511399, 0.307298)
    assert poker.potential("AhKh", "Qh Jh Th").positive == 0


@pytest.mark.parametrize("board", ["Qh 7h 2h", "Qh 7h 2h 3h", "9c 9d 9h"])
def test_potential_agrees_with_equity_on_wet_boards(board):
    expected = poker.equity(["8h 8c", "random"], board).shares[0]
    assert poker.potential("8h 8c", board).share == pytest.approx(expected, abs=1e-12)


def test_histograms_count_each_runout_once():
    counts = poker.histograms("Ah Kh Qh 2c", threads=2)
    assert counts.shape == (1326, 50)
    assert Counter(counts.sum(axis=1).tolist()) == {46: 1128, 0: 198}
    assert counts[HANDS.index(tuple(ids("Jh Th"))), -1] == 46


@native_only
@pytest.mark.parametrize("flop", ["Qh 7h 2h", "Qh Qs 2c", "Qh 7h 2c"])
@pytest.mark.parametrize("opponent", ["random", "AA,KQs,AhJd"])
def test_a_flops_histograms_add_up_those_of_its_turns(flop, opponent):
    turns = [f"{flop} {card}" for card in NAMES if card not in flop]
    twice = sum(poker.histograms(turn, 7, opponent) for turn in turns)
    assert (2 * poker.histograms(flop, 7, opponent) == twice).all()


def test_threads_change_nothing():
    one, two = (poker.equities("AK,22", some_weights(40, 1), "Qh 7h 2c", threads=n) for n in (1, 2))
    assert one == two == pickle.loads(pickle.dumps(one))


@pytest.mark.parametrize(
    "call", [partial(poker.equities, "AA", "KK"), partial(poker.histograms, opponent="KK")]
)
def test_progress_rises_to_one(call, monkeypatch):
    monkeypatch.setattr("lookup._jobs.JOB", 100_000)
    seen = []
    call("2c 7d 9h Ts", progress=seen.append)
    assert (len(seen) > 2, seen, seen[-1]) == (True, sorted(set(seen)), 1)
    with pytest.raises(TypeError, match="progress"):
        call("2c 7d 9h Ts", progress=True)


def test_the_grid():
    grid = poker.equities("AA,AKs,72o", "random", "Qh 8h 2c 3d 4s").grid()
    assert np.argwhere(~np.isnan(grid)).tolist() == [[0, 0], [0, 1], [12, 7]]
    assert grid[12, 7] == pytest.approx(poker.equity(["72o", "random"], "Qh 8h 2c 3d 4s").shares[0])


def test_a_hand_with_no_deal_has_no_share():
    found = poker.equities("AK", {"AhQh": 0.1, "AhJh": 0.7}, "2c 3d 8s 9c")
    assert [hand for hand, met in zip(poker.combinations(), found.met, strict=True) if met] == [
        hand
        for hand in poker.combinations()
        if hand in poker.parse_range("AK") and "Ah" not in hand
    ]


@pytest.mark.parametrize("scale", [5e-324, 1e-300, 3, 1e300, 1.7e308])
def test_weights_of_any_scale(scale):
    weights, board = np.array(poker.range_weights(WIDE)), "Qh 7h 2c 3s"
    expected, found = (
        poker.equities(WIDE, WIDE, board),
        poker.equities(weights * scale, weights * scale, board),
    )
    np.testing.assert_allclose(found.shares, expected.shares, atol=1e-12)
    assert found.share == pytest.approx(0.5)
    assert poker.equity([weights * scale, "AK"], board).shares == pytest.approx(
        poker.equity([WIDE, "AK"], board).shares
    )


def test_any_buffer_is_a_range():
    weights, board = poker.range_weights("QQ+,AKs"), "Qh 7h 2c 3s 9d"
    assert [poker.card_ids(hand) for hand in poker.combinations()] == list(map(list, HANDS))
    assert dict(
        filter(lambda item: item[1], zip(poker.combinations(), weights, strict=True))
    ) == poker.parse_range("QQ+,AKs")
    for buffer in (
        weights,
        list(weights),
        array("f", weights),
        memoryview(weights),
        (ctypes.c_double * 1326)(*weights),
        pandas.Series(weights),
        np.repeat(weights, 2)[::2],
        *(np.array(weights, kind) for kind in ("f2", ">f8", "i1", "?")),
    ):
        assert poker.equity([buffer, "JJ"], board) == poker.equity(["QQ+,AKs", "JJ"], board)
        assert poker.equities("JJ", buffer, board) == poker.equities("JJ", "QQ+,AKs", board)
        assert poker.format_range(buffer) == "QQ+,AKs"
    assert isinstance(poker.equities(weights, "JJ", board).shares, array)
    assert isinstance(poker.equities(np.array(weights), "JJ", board).shares, np.ndarray)


@pytest.mark.parametrize("bad", [np.nan, np.inf, -1e-300])
def test_bad_weights_are_named_even_on_a_dead_hand(bad):
    weights = np.ones(1326)
    weights[1325] = bad
    for call in (
        lambda: poker.equities(weights, "KK", "As 7h 2c"),
        lambda: poker.equity(["KK", weights], "As 7h 2c"),
        lambda: poker.potential("KdKc", "As 7h 2c", weights),
        lambda: poker.histograms("As 7h 2c", 5, weights),
        lambda: poker.hits(weights, "As 7h 2c"),
    ):
        with pytest.raises(InputError, match="bad weight for AsAh, at 1325"):
            call()


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: poker.equities(np.ones(1325), "KK"), "hands: expected 1,326 weights"),
        (
            lambda: poker.potential("KsKd", "2c 7d 9h", np.zeros(1326)),
            "opponent: the range is empty: expected",
        ),
        (lambda: poker.equities("AhKh", "KK", "Ah 7h 2c"), "hands: the range is empty, since"),
        (lambda: poker.equities("AhKhQh", "KK"), "at most 2 cards"),
        (lambda: poker.equities("AA", "KK", "2c 3c 4c 5c 6c 7c"), "at most 5"),
        (lambda: poker.equities("AA", "KK", "2c 3c 4c", "2c"), "repeated"),
        (lambda: poker.equities("AA", "KK", "", range(44)), "needs 9 more cards"),
        (lambda: poker.equities("AA", "KK", "2c 3c 4c 5c 6c", threads=0), "1 thread"),
        (lambda: poker.potential("AhKh", "2c 3c 4c 5c 6c"), "a flop or a turn"),
        (lambda: poker.potential("Ah", "2c 3c 4c"), "2 cards in hand"),
        (lambda: poker.histograms("2c 3c"), "a flop or a turn"),
        (lambda: poker.histograms("2c 3c 4c", 0), "bins"),
        (lambda: poker.game("omaha").equities("AAxx", "KKxx"), "omaha lacks"),
        (lambda: poker.game("omaha").equity([np.ones(1326), "KKxx"]), "no ranges of two cards"),
    ],
)
def test_errors(call, named):
    with pytest.raises(InputError, match=named):
        call()
