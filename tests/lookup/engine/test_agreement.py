"""The two engines side by side in one process. Without the extension, these fail."""

import io
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lookup import InputError, camel, dice
from lookup._engine import _native, protocol, python
from lookup._tables import open_shipped
from lookup.camel import _table as camel_table
from lookup.camel._notation import RANK_BYTES
from lookup.poker._game import Game
from tests.helpers import FIVE_BIDS, FOUR_DEALS, NAMES, random_hands, run_python


@contextmanager
def running_on(engine):
    with (
        patch("lookup.poker._game.engine", engine),
        patch("lookup.poker._equity.exact.engine", engine),
        patch("lookup.poker._equity.request.engine", engine),
        patch("lookup.poker._equity.by_hand.engine", engine),
        patch("lookup.poker._ranges.vectors.engine", engine),
        patch("lookup.poker._batches.indexer.engine", engine),
        patch("lookup.camel._files.engine", engine),
    ):
        yield


@cache
def game_on(engine, name="holdem", wild="", jokers=0):
    with running_on(engine):
        game = Game(name, wild, jokers)
    game._load()
    return game


def both(call, *key):
    """The result or the error, which must be the same on each engine."""
    outcomes = []
    for engine in (_native, python):
        with running_on(engine):
            try:
                outcomes.append(call(game_on(engine, *key)))
            except (InputError, TypeError) as error:
                outcomes.append((type(error), str(error), vars(error)))
    assert outcomes[0] == outcomes[1]
    return outcomes[0]


@pytest.fixture(params=_native.kernels())
def kernel(request):
    _native.use_kernel(request.param)
    yield
    _native.use_kernel(_native.kernels()[0])


@pytest.mark.parametrize("engine", [_native, python])
def test_an_engine_has_all_that_the_protocol_names(engine):
    for wanted, found in ((protocol.Engine, engine), (protocol.Ranker, engine.Ranker)):
        assert {name for name in vars(wanted) if name[0] != "_"} <= set(dir(found))


def test_the_switch(monkeypatch, installation):
    code = "import lookup; print(lookup.ENGINE)"
    for wanted, engine in (("", "native"), ("native", "native"), ("python", "python")):
        monkeypatch.setenv("HANDRANK_ENGINE", wanted)
        assert run_python("-c", code) == (0, f"{engine}\n", "")
    for built in (installation.root / "lookup" / "_engine").glob("_native.*"):
        built.unlink()
    monkeypatch.setenv("HANDRANK_ENGINE", "")
    assert installation.python("-S", "-c", code) == (0, "python\n", "")
    monkeypatch.setenv("HANDRANK_ENGINE", "native")
    assert "not available" in installation.python("-S", "-c", code).err


GAMES = [
    (("holdem",), range(52)),
    (("short-deck",), range(16, 52)),
    (("razz",), range(52)),
    (("holdem", "2A"), range(52)),
    (("holdem", "7", 5), range(57)),
]


@pytest.mark.usefixtures("kernel")
@pytest.mark.parametrize("width", [5, 6, 7])
@pytest.mark.parametrize(("key", "deck"), GAMES, ids=str)
def test_each_kernel_on_ragged_lengths(key, deck, width):
    two_suits = [card for card in deck if card % 2]
    rows = np.array(random_hands(3300, width, deck) + random_hands(900, width, two_suits), np.uint8)
    np.random.default_rng(0).shuffle(rows)
    expected = game_on(python, *key).evaluate_many(rows)
    for length in [*range(140), 2049, 2050, 2051, 4099, 4200]:
        # A copy, so that a sanitizer sees any read past the last row.
        found = game_on(_native, *key).evaluate_many(rows[:length].copy())
        assert np.array_equal(found, expected[:length])


@pytest.mark.usefixtures("kernel")
@pytest.mark.parametrize("width", [5, 6, 7])
@pytest.mark.parametrize(("key", "deck"), GAMES, ids=str)
def test_each_kernel_finds_every_fault(key, deck, width):
    game, good = game_on(_native, *key), np.array(random_hands(200, width, deck), np.uint8)
    faults = [(bad % 200, bad % width, bad) for bad in range(256) if bad not in deck]
    faults += [
        (row, one, good[row, other])
        for row in range(0, 200, 7)
        for one in range(width)
        for other in range(one)
    ]
    # The carry from three of the highest card leaves a sum of bits looking right.
    faults += [(row, slice(3), card) for row in range(100, 110) for card in (51, deck[-1])]
    for row, column, value in faults:
        rows = good.copy()
        rows[row, column] = value
        with pytest.raises(InputError) as caught:
            game.evaluate_many(rows)
        assert caught.value.line == row


@pytest.mark.parametrize("copies", [3, 4, 5])
def test_a_repeat_of_any_id_is_found(copies):
    for card in range(2, 64):
        with pytest.raises(InputError, match="repeated"):
            game_on(_native, "holdem", "", 12).evaluate([0, 1, *[card] * copies])


@pytest.mark.parametrize(
    ("name", "held", "shared"),
    [("omaha", 4, 5), ("omaha-hi-lo", 6, 3), ("deuce-seven", 3, 2), ("badugi", 4, 0)],
)
def test_rows_of_other_choices(name, held, shared):
    rows = np.array(random_hands(2100, held + shared))
    found = both(lambda game: game.evaluate_many(rows[:, :held], rows[:, held:]).tolist(), name)
    assert found == [game_on(_native, name).evaluate(r[:held], r[held:]) for r in rows.tolist()]


cards = st.one_of(
    st.integers(0, 55),
    st.sampled_from([*NAMES, "10s", "Jk", "AS", "10", "1", "A♠", "AsKs", 255, 256, -1, True, 1.0]),
)
groups = st.one_of(
    st.lists(cards, max_size=8),
    st.lists(st.integers(0, 53), min_size=2, max_size=7, unique=True).map(tuple),
    st.lists(cards, max_size=8).map(lambda group: " ".join(map(str, group))),
    st.lists(st.sampled_from(NAMES), min_size=2, max_size=7, unique=True).map("".join),
    st.text(max_size=4),
)


@pytest.mark.parametrize("key", [("holdem",), ("holdem", "2", 2), ("omaha",)], ids=str)
@given(hand=groups, board=groups)
def test_any_call(key, hand, board):
    both(lambda game: game.evaluate(hand), *key)
    both(lambda game: game.evaluate(hand, board), *key)
    both(lambda game: game.describe(hand, board), *key)
    both(lambda game: game.showdown([hand, "Ah Kh"], board), *key)
    both(lambda game: game.equity([hand, "Ah Kh"], "2c 3c 4c 5c", board))


@pytest.mark.parametrize(
    ("key", "held", "shared"),
    [(("holdem", "2", 2), 2, 5), (("omaha-hi-lo",), 4, 5), (("razz",), 7, 0)],
)
def test_simulations_are_identical(key, held, shared):
    def simulate(game):
        cards = game.deal(300, 5 * held + shared, dead="As", seed=3)
        shares = game.showdown_many(cards[:, shared:].reshape(-1, 5, held), cards[:, :shared])
        return cards.tolist(), shares.tolist()

    assert len(both(simulate, *key)[1]) == 300


@given(
    st.one_of(st.text("23456789TJQKAtjx é", min_size=4, max_size=6), st.integers()), st.booleans()
)
def test_any_camel_hand(hand, jokers):
    def evaluate(engine):
        ranker = engine.CamelRanker(camel_table.evaluate, ())
        ranker.load(camel_table.load(False).arrays, camel_table.load(True).arrays, RANK_BYTES)
        return ranker.evaluate(hand, jokers=jokers)

    engines = iter((_native, python))
    both(lambda _: evaluate(next(engines)))


@given(
    st.one_of(
        st.text("012367 é", max_size=4),
        st.integers(-700, 7000),
        st.integers(),
        st.lists(st.one_of(st.integers(-1, 17), st.booleans(), st.just("2")), max_size=4),
    )
)
def test_any_roll(roll):
    def evaluate(engine):
        with patch("lookup.dice._game.engine", engine):
            return dice.Game("421", open_shipped("421")).evaluate(roll)

    engines = iter((_native, python))
    both(lambda _: evaluate(next(engines)))


@pytest.mark.parametrize("key", [("holdem",), ("short-deck",), ("holdem", "6")], ids=str)
@pytest.mark.parametrize("board", ["Qh 7h 6h", "Qh 7h 6c 6h", "Qh 7h 6h Ah 9h"])
def test_every_hand_of_a_range_to_the_last_digit(key, board):
    rng = np.random.default_rng(len(board))
    own, opposing = rng.random((2, 1326)) ** 9 * (rng.random((2, 1326)) < 0.05)

    def ask(game):
        answers = [game.equities(own, opposing, board)]
        if len(board.split()) < 5:
            answers.append(game.potential("Kh Tc", board, opposing))
        if len(board.split()) == 4:
            answers.append(game.histograms(board, 9, opposing).tolist())
        return answers

    assert 0 < both(ask, *key)[0].share < 1


def test_made_hands_and_indexes():
    deals = random_hands(2000, 7)

    def ask(game):
        holdings = [game.classify(cards[:2], cards[2 : 5 + cards[0] % 3]) for cards in deals]
        return holdings, [
            game.indexer(*sizes).index_many(deals) for sizes in ((2, 5), (2, 3, 1, 1))
        ]

    assert len(both(ask)[0]) == len(deals)


@st.composite
def files(draw, lines):
    """Arbitrary bytes, or a good file with some spliced in."""
    noise = st.one_of(
        st.binary(max_size=3),
        st.sampled_from(
            [b"\r", b"\n", b"\r\n", b" ", b"#", b" #", b"10", b"[", b"\0", b"2c", b"9"]
        ),
    )
    data = draw(st.one_of(st.just("\n".join(lines * 2).encode()), st.binary(max_size=60)))
    for _ in range(draw(st.integers(0, 3))):
        start = draw(st.integers(0, len(data)))
        data = data[:start] + draw(noise) + data[start + draw(st.integers(0, 3)) :]
    return data


@given(files(FOUR_DEALS), st.sampled_from([None, 9, 10]))
def test_any_bytes_as_deals(data, size):
    both(lambda game: game.tally(io.BytesIO(data), cards_per_deal=size))


@given(files(FIVE_BIDS), st.booleans())
def test_any_bytes_as_bids(data, jokers):
    both(lambda _: camel.winnings(io.BytesIO(data), jokers=jokers))


@pytest.mark.parametrize(
    ("key", "players", "board", "options"),
    [
        (("holdem",), ["QQ+:0.3,AK", "22+,A5s:0.7", "random"], "2c", {"samples": 3000, "seed": 1}),
        (("holdem", "2", 2), ["Jk", "random"], "", {"samples": 2000, "seed": 2**80}),
        (("omaha-hi-lo",), ["As 2s", "random", "Kd"], "", {"samples": 300, "seed": -1}),
        (("razz",), ["random"] * 7, "", {"samples": 300, "seed": 0}),
        (("holdem",), ["QQ+:0.3,AK", "22+,A5s:0.7"], "", {}),
        (("holdem",), ["QQ+,AK", "22+,A5s"], "Ah 7h 2c", {}),
        (("holdem",), ["AhKh", "QsQd", "7c6c"], "", {}),
        (("holdem",), ["AhKh", "QsQd", "7c6c"], "2h 9h Jc", {}),
        (("holdem",), ["AhKh", "random"], "2h 9h Jc", {}),
        (("holdem",), ["AhKh", "QQ+:0.3,AK", "random"], "2h 9h Jc 3h", {}),
        (("holdem",), ["88+:0.3,AK", "22+,A5s:0.7", "TT+:0.1,AJ+"], "2h 9h Jc 3h", {}),
        (("holdem",), ["TT+,AQs+:0.6"] * 4, "", {"samples": 5003, "seed": 1}),
        (("holdem",), ["AhKh", *["random"] * 5], "", {"samples": 5003, "seed": 1}),
        (("holdem",), ["AhKh", "random"], "", {"samples": 9001, "seed": 1}),
        (("omaha-hi-lo",), ["Ah 2h Kc Kd", "As 2s Qc Jd"], "3s", {}),
    ],
)
def test_equities_are_identical(key, players, board, options):
    assert sum(both(lambda game: game.equity(players, board, **options), *key).shares) > 0.999
