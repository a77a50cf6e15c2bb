"""The two engines side by side. Without the extension, these fail."""

import random
import zlib
from functools import cache
from itertools import combinations, combinations_with_replacement, islice, permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lookup import ENGINE, InputError, poker
from lookup._engine import _native, python
from tests.helpers import FIVE_BIDS, FOUR_DEALS, NAMES, random_hands, run_python
from tests.other_engine import Refusal, both, both_but_for_rounding, on_other_engine

pytestmark = pytest.mark.skipif(ENGINE != "native", reason="the native run drives both engines")


def game_of(name, wild="", jokers=0):
    return poker.game(name, wild=wild, jokers=jokers)


@pytest.fixture(params=["default", "portable"])
def kernel(request):
    _native.use_kernel(request.param)
    yield
    _native.use_kernel("default")


def test_the_engines_have_the_same_functions():
    def public(found):
        return {name for name in dir(found) if name[0] != "_"}

    assert all(hasattr(python, name) for name in public(_native) - {"use_kernel"})
    for ranker in ("Ranker", "DiceRanker", "CamelRanker"):
        assert public(getattr(_native, ranker)) == public(getattr(python, ranker))


def test_checksums_are_those_of_zlib():
    data = random.Random(0).randbytes(5000)
    for piece in [data, *(data[start:end] for start in range(3) for end in range(start, 70))]:
        assert _native.crc32(piece) == zlib.crc32(piece)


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


@cache
def rows_and_strengths(key, deck, width):
    two_suits = [card for card in deck if card % 2]
    rows = np.array(random_hands(3300, width, deck) + random_hands(900, width, two_suits), np.uint8)
    np.random.default_rng(0).shuffle(rows)
    return rows, on_other_engine("game.evaluate_many(rows)", game=game_of(*key), rows=rows)


@pytest.mark.usefixtures("kernel")
@pytest.mark.parametrize("width", [5, 6, 7])
@pytest.mark.parametrize(("key", "deck"), GAMES, ids=str)
def test_each_kernel_on_ragged_lengths(key, deck, width):
    rows, expected = rows_and_strengths(key, deck, width)
    for length in [*range(140), 2049, 2050, 2051, 4099, 4200]:
        # A copy, so that a sanitizer sees any read past the last row.
        found = game_of(*key).evaluate_many(rows[:length].copy())
        assert np.array_equal(found, expected[:length])


@pytest.mark.usefixtures("kernel")
@pytest.mark.parametrize("width", [5, 6, 7])
@pytest.mark.parametrize(("key", "deck"), GAMES, ids=str)
def test_each_kernel_finds_every_fault(key, deck, width):
    game, good = game_of(*key), np.array(random_hands(200, width, deck), np.uint8)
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


@pytest.mark.once
@pytest.mark.parametrize("width", [1, 2, 3, 4, 5, 6, 7])
def test_every_order_of_cards_is_sorted_alike(width):
    for hand in ([51, 46, 41, 36, 35, 30, 1], [3, 2, 1, 7, 6, 50, 49]):
        rows = np.array(list(permutations(hand[:width])) * 64, np.uint8)
        found = game_of("any-size").evaluate_many(rows)
        assert set(found.tolist()) == {game_of("any-size").evaluate(hand[:width])}


@pytest.mark.once
@pytest.mark.parametrize("width", [5, 6, 7])
@pytest.mark.parametrize("key", [("holdem", "", 7), ("holdem", "2", 7), ("razz",)], ids=str)
def test_every_choice_of_ranks_and_jokers_has_its_place(key, width):
    rows = []
    for ranks in combinations_with_replacement(range(13 + len(key[2:])), width):
        if all(ranks.count(rank) <= 4 for rank in ranks if rank < 13):
            rows.append(
                [4 * rank + (at if rank == 13 else at % 4) for at, rank in enumerate(ranks)]
            )
    game = game_of(*key)
    assert game.evaluate_many(np.array(rows, np.uint8)).tolist() == list(map(game.evaluate, rows))


@pytest.mark.parametrize("copies", [3, 4, 5])
def test_a_repeat_of_any_id_is_found(copies):
    for card in range(2, 64):
        with pytest.raises(InputError, match="repeated"):
            game_of("holdem", "", 12).evaluate([0, 1, *[card] * copies])


@pytest.mark.parametrize(
    ("name", "held", "shared"),
    [("omaha", 4, 5), ("omaha-hi-lo", 6, 3), ("deuce-seven", 3, 2), ("badugi", 4, 0)],
)
def test_rows_of_other_choices(name, held, shared):
    rows = np.array(random_hands(2100, held + shared))
    found = both(
        "game.evaluate_many(*parts).tolist()", game=game_of(name), parts=np.hsplit(rows, [held])
    )
    assert found == [game_of(name).evaluate(r[:held], r[held:]) for r in rows.tolist()]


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
def test_any_junk(key, hand, board):
    for code in (
        "game.evaluate(hand)",
        "game.evaluate(hand, board)",
        "game.describe(hand, board)",
        "game.showdown([hand, 'Ah Kh'], board)",
        "poker.equity([hand, 'Ah Kh'], '2c 3c 4c 5c', board)",
    ):
        both(code, game=game_of(*key), hand=hand, board=board)


def spelt(rng, ids):
    names = [NAMES[card] if card < len(NAMES) else "Jk" for card in ids]
    usual = [ids, tuple(ids), names, " ".join(names), "".join(names), np.array(ids, np.int16)]
    others = [",".join(names).upper().replace("T", "10"), " ".join(names).replace("s", "♠")]
    return rng.choice(usual + others)


def spoilt(rng, groups):
    """One card too few, too many, repeated, or no card at all."""
    group = rng.choice([group for group in groups[:2] if group])
    other = rng.choice([card for cards in groups for card in cards])
    group[-1:] = rng.choice([[], [group[-1], other], [other], [63], group[-1:] * 2])


CALLS = {
    "evaluate": "game.evaluate(hands[0], board)",
    "describe": "game.describe(hands[0], board=board)",
    "showdown": "game.showdown(hands, board)",
    "with a fold": "game.showdown([hands[0], None, *hands[1:]], board)",
    "with bets": "game.showdown([None, *hands], board, bets=range(1, len(hands) + 2))",
    "equity": "game.equity(hands, board)",
}


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("key", [*((name,) for name in poker.GAMES), ("holdem", "2", 2)], ids=str)
def test_good_deals_and_some_spoilt_ones(key, call):
    game, rng = game_of(*key), random.Random(f"{key} {call}")
    deck = range(16 * (key[0] == "short-deck"), 52 + sum(key[2:]))
    (held, shared), answered = game.DEALS[0], []
    for at in range(8 if settings().max_examples < 100 else 40):
        cards = iter(rng.sample(deck, len(deck)))
        shown = shared and shared - rng.choice([0, 0, call != "with bets"])
        groups = [list(islice(cards, size)) for size in [shown, *[held] * rng.randint(2, 4)]]
        if at % 4 == 3:
            spoilt(rng, groups)
        # A written joker has no id, and so cannot stand beside one that has.
        board, *hands = (group if key[2:] else spelt(rng, group) for group in groups)
        found = both(CALLS[call], game=game, hands=hands, board=board)
        answered.append(not isinstance(found, Refusal))
    assert all(each for at, each in enumerate(answered) if at % 4 != 3)
    assert len(answered) < 40 or not all(answered)


@pytest.mark.parametrize(
    ("key", "held", "shared"),
    [(("holdem", "2", 2), 2, 5), (("omaha-hi-lo",), 4, 5), (("razz",), 7, 0)],
)
def test_simulations_are_identical(key, held, shared):
    game = game_of(*key)
    cards = both(
        "game.deal(300, size, dead='As', seed=3).tolist()", game=game, size=5 * held + shared
    )
    boards, hands = np.hsplit(np.array(cards), [shared])
    parts = hands.reshape(-1, 5, held), boards
    assert len(both("game.showdown_many(*parts).tolist()", game=game, parts=parts)) == 300


def test_camel_hands_and_rolls():
    rng, answered = random.Random(0), []
    for _ in range(400):
        hand, roll = rng.choices("23456789TJQKAtj", k=5), rng.choices(range(1, 7), k=3)
        if rng.random() < 0.25:
            hand[-1:], roll[-1:] = (
                rng.choice(["", "x", " ", "é", "22"]),
                rng.choice([[], [0], [7], [17], [True], [1, 1]]),
            )
        digits = "".join(str(int(face)) for face in roll)
        roll = rng.choice([roll, tuple(roll), digits, int(digits), "-".join(digits), list(digits)])
        answered += [
            both(
                "camel.evaluate(hand, jokers=jokers)", hand="".join(hand), jokers=rng.random() < 0.5
            ),
            both("dice.evaluate(roll)", roll=roll),
        ]
    assert 0.7 < sum(type(each) is int for each in answered) / len(answered) < 0.85


@given(st.one_of(st.text("012367TJQx é", max_size=6), st.integers(-700, 7000), st.integers()))
def test_any_junk_as_a_camel_hand_or_a_roll(junk):
    both("camel.evaluate(junk)", junk=junk)
    both("dice.evaluate(junk)", junk=junk)


@pytest.mark.parametrize("key", [("holdem",), ("short-deck",), ("holdem", "6")], ids=str)
@pytest.mark.parametrize("board", ["Qh 7h 6h", "Qh 7h 6c 6h", "Qh 7h 6h Ah 9h"])
def test_every_hand_of_a_range(key, board):
    rng = np.random.default_rng(len(board))
    own, opposing = rng.random((2, 1326)) ** 9 * (rng.random((2, 1326)) < 0.05)
    names = {"game": game_of(*key), "own": own, "opposing": opposing, "board": board}
    assert 0 < both_but_for_rounding("game.equities(own, opposing, board)", **names).share < 1
    if len(board.split()) < 5:
        assert (
            0
            < both_but_for_rounding("game.potential('Kh Tc', board, opposing)", **names).share
            <= 1
        )
    if len(board.split()) == 4:
        assert np.any(both("game.histograms(board, 9, opposing).tolist()", **names))


def test_made_hands_and_indexes():
    deals = random_hands(2000, 7)
    holdings = both(
        "[poker.classify(each[:2], each[2 : 5 + each[0] % 3]) for each in deals]", deals=deals
    )
    assert len(holdings) == len(deals)
    for sizes in ((2, 5), (2, 3, 1, 1)):
        assert (
            len(both("poker.indexer(*sizes).index_many(deals)", sizes=sizes, deals=deals)) == 2000
        )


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
    both("poker.tally(io.BytesIO(data), cards_per_deal=size)", data=data, size=size)


LINES = [
    "{} {} {} {} {} {} {} {} {}",
    "{}{},{}{},{}{}{}{}{}\r",
    "[{}, {}, {}, {}, {}]       [{}, {}, {}, {}, {}]",
    "Black: {} {} White: {} {} Board: {} {} {} {} {}",
    "board={} {} {} {} {} villain={} {} hero={} {}",
    "Deal {n}: {} {} {} {} {} {} {} {} {}",
]
SLIPS = [*"1AaTtXx0:=#? \0\x12\x13é♠♡\ufe0f🂡", "", "10", "As", "White", "hero", "\n", "100"]


@pytest.mark.usefixtures("kernel")
@pytest.mark.parametrize("suits", ["cdhs", "CDHS", "♣♦♥♠"])
@pytest.mark.parametrize("form", LINES)
def test_a_slip_in_any_of_many_like_lines(form, suits):
    rng, refused = random.Random(form + suits), []
    names = [name[0] + suits["cdhs".index(name[1])] for name in NAMES]
    for trial in range(40):
        tens = [name.replace("T", "10") for name in names] if trial % 2 else names
        lines = [form.format(*rng.sample(tens, 10), n=n) for n in range(95, 120)]
        row = rng.randrange(8, len(lines))
        at = rng.randrange(len(lines[row]))
        slip = rng.choice([*SLIPS, lines[row][at - 3 : at - 1]])
        lines[row] = lines[row][:at] + slip + lines[row][at + rng.randint(0, 2) :]
        found = both("list(poker.read_deals(io.StringIO(text)))", text="\n".join(lines))
        refused.append(isinstance(found, Refusal))
    assert any(refused)


@pytest.mark.usefixtures("kernel")
def test_a_repeat_between_any_two_places_of_a_line():
    for size in (9, 10):
        for one, other in combinations(range(size), 2):
            deals = [[NAMES[card] for card in deal] for deal in random_hands(20, size)]
            deals[10 + one % 2][one] = deals[10 + one % 2][other]
            with pytest.raises(InputError, match=f"line {11 + one % 2}: .* is repeated"):
                poker.tally(map(" ".join, deals))


@given(files(FIVE_BIDS), st.booleans())
def test_any_bytes_as_bids(data, jokers):
    both("camel.winnings(io.BytesIO(data), jokers=jokers)", data=data, jokers=jokers)


@pytest.mark.parametrize(
    ("key", "players", "board", "options"),
    [
        (("holdem",), ["QQ+:0.3,AK", "22+,A5s:0.7", "random"], "2c", {"samples": 3000, "seed": 1}),
        (("holdem", "2", 2), ["Jk ??", "random"], "", {"samples": 2000, "seed": 2**80}),
        (("omaha-hi-lo",), ["As 2s", "random", "Kd ??"], "", {"samples": 300, "seed": -1}),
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
    is_rounded = ":" in "".join(players) and not options
    found = (both_but_for_rounding if is_rounded else both)(
        "game.equity(*asked, **options)",
        game=game_of(*key),
        asked=(players, board),
        options=options,
    )
    assert sum(found.shares) > 0.999


@pytest.mark.parametrize(
    "cards",
    [
        "A♠ 10h2c",
        ["kd", 51, np.int8(3)],
        ("Jk", 52),
        ("Jk", "As", "Jk"),
        np.array([9, 8, 53]),
        b"\x05\x04",
        [],
        list(range(9)),
        "As As",
        [64],
    ],
    ids=str,
)
def test_card_ids_are_read_alike(cards):
    both("poker.card_ids(cards)", cards=cards)
    both("poker.game('holdem', jokers=2).card_ids(cards)", cards=cards)


@pytest.mark.parametrize("board", ["Qh 7h 2h 9h", "Qh 7h 2h 9h Jh"])
@pytest.mark.parametrize(
    "players", [["AhKd", "random"], ["random", "AhKd", "2s2d"], ["AhKd", "Random"]], ids=str
)
def test_a_random_player_on_the_short_path(players, board):
    planned = poker.equity(players, board, progress=id)
    assert both("poker.equity(players, board)", players=players, board=board) == planned
