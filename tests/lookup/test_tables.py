"""Loading: what is read when, and what happens when a table is damaged."""

import random
import re
import struct
import zlib
from array import array
from pathlib import Path

import pytest

from lookup import ENGINE, InputError, TableError, dice, poker
from lookup._tables.file import Table
from lookup._tables.shipped import open_shipped, shipped_folder
from tablegen._packing import encode
from tests.helpers import EXAMPLES, random_hands, run_python, scaled

FIRST_ANSWERS = {
    "421": "from lookup import dice; print(dice.evaluate('4 2 1'))",
    "camel": "from lookup import camel; print(camel.evaluate('22222') > camel.evaluate('AAAAK'))",
    "holdem": "from lookup import poker; print(poker.evaluate('A\\u2660 Ks Qs Js 10s'))",
    "razz": "from lookup import poker; print(poker.game('razz').evaluate('As 2d 3c 4c 5c'))",
}
ANSWERS = {"421": "56\n", "camel": "True\n", "holdem": "7462\n", "razz": "6175\n"}


def sealed(body):
    return body + struct.pack("<I", zlib.crc32(body))


DAMAGE = {
    "empty": lambda data: b"",
    "cut": lambda data: data[: len(data) // 2],
    "flipped": lambda data: data[:499] + bytes([data[499] ^ 4]) + data[500:],
    "longer": lambda data: data + b"\0",
    "newer": lambda data: sealed(data[:8] + struct.pack("<I", 2) + data[12:-4]),
    "another table": lambda data: Path(shipped_folder(), "badugi.tbl").read_bytes(),
}


@pytest.mark.parametrize("name", FIRST_ANSWERS)
def test_a_game_needs_only_its_own_table(installation, name):
    for table in installation.data.glob("*.tbl"):
        if table.stem != name:
            table.unlink()
    assert installation.python("-c", FIRST_ANSWERS[name]) == (0, ANSWERS[name], "")
    (installation.data / f"{name}.tbl").unlink()
    error = installation.python("-c", FIRST_ANSWERS[name]).err.splitlines()[-1]
    assert error.startswith("lookup.TableError")
    assert f"{name}.tbl is missing; run `tablegen build {name}`" in error


HEAVY = {"dataclasses", "typing", "fractions", "decimal", "pathlib", "inspect", "logging", "shutil"}
HEAVY |= {"importlib.resources", "platformdirs", "tablegen", "numpy"}
ONLY_FOR_COMMANDS = {"re", "enum", "functools", "collections", "json", "array", "argparse"}


@pytest.mark.parametrize(
    "code",
    [
        *FIRST_ANSWERS.values(),
        "from lookup import dice; dice.sort([222, '321']); str(dice.describe(421))",
        "from lookup import camel; str(camel.describe('KK677'))",
        "from lookup import poker; str(poker.describe('As Kd 7c 2h 9s 9d 3c'))",
        "from lookup import poker; poker.showdown(['AhKh', 'QsQd'], 'Qh 7h 2c 9h 3s').reason",
        "from lookup import poker; poker.equity(['AhKh', 'QsQd'], 'Qh 7h 2c').shares",
        f"from lookup._cli import main; main(['poker', {str(EXAMPLES / 'deals.txt')!r}])",
    ],
)
def test_a_first_answer_imports_nothing_heavy(installation, code):
    if ENGINE == "python" and ("equity" in code or "main" in code):
        pytest.skip("the Python engine's loops take longer than any import")
    status, out, _ = installation.python("-S", "-c", f"import sys; {code}; print(*sys.modules)")
    assert status == 0
    forbidden = HEAVY | ONLY_FOR_COMMANDS
    if "main" in code:  # from Python 3.14 on, argparse's colours bring in dataclasses
        colours = "import sys, _colorize; print(*sys.modules)"
        forbidden = HEAVY.difference(installation.python("-S", "-c", colours).out.split())
    assert not forbidden & set(out.split())


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_named_and_the_remedy_works(installation, damage):
    table = installation.data / "421.tbl"
    whole = table.read_bytes()
    table.write_bytes(DAMAGE[damage](whole))
    status, out, err = installation.python("-m", "lookup", "dice", "421")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert str(table) in err
    assert "`tablegen build 421`" in err
    assert ("newer" in err.replace(str(table), "")) == (damage == "newer")
    assert installation.python("-m", "tablegen", "build", "421").status == 0
    assert table.read_bytes() == whole


def test_every_flipped_bit_and_every_cut_is_caught():
    data = Path(shipped_folder(), "omaha.tbl").read_bytes()
    number = int.from_bytes(data)
    flipped = [(number ^ 1 << bit).to_bytes(len(data)) for bit in range(8 * len(data))]
    for damaged in flipped + [data[:length] for length in range(len(data))]:
        with pytest.raises(TableError):
            Table(damaged, "omaha.tbl", "rebuild it")


@pytest.mark.parametrize(
    ("name", "facts", "sections"),
    [
        ("short-deck", {"slots": 10**6}, {}),
        ("short-deck", {"slots": 0}, {}),
        ("short-deck", {"mix": "x"}, {}),
        ("short-deck", {"sizes": "0 9 0 9 5 18"}, {}),
        ("short-deck", {"deals": "9 9"}, {}),
        ("short-deck", {"choice": "any"}, {}),
        ("short-deck", {"ranks": ""}, {}),
        ("short-deck", {"low": "../holdem"}, {}),
        ("short-deck", {}, {"pilots": array("H", [1, 2, 3])}),
        ("short-deck", {}, {"flushes": array("H", [0])}),
        ("short-deck", {}, {"flushes": array("H", [60_000]) * 8192}),
        ("short-deck", {}, {"telling": array("B")}),
        ("short-deck", {"categories": "a,b"}, {}),
        ("short-deck", {"category_tops": "9 8 7 6 5 4 3 2 1404"}, {}),
        (
            "short-deck",
            {"category_tops": "1 2 3 4 5 6 7 8 20000"},
            {"telling": array("B", [1]) * 60_000},
        ),
        ("421", {"dice": 9}, {}),
        ("421", {}, {"points": array("H", [0])}),
        ("421", {}, {"categories": array("B", [9]) * 56}),
    ],
)
def test_a_good_checksum_does_not_excuse_bad_contents(user_folder, name, facts, sections):
    table = open_shipped(name)
    arrays = {key: array(view.format, view) for key, view in table.sections.items()}
    del arrays["facts"]
    user_folder.mkdir()
    data = encode(table.fingerprint, table.facts | {"house": 1} | facts, arrays | sections)
    (user_folder / "forged.tbl").write_bytes(data)
    with pytest.raises(TableError, match=r"forged\.tbl is damaged"):
        (dice if name == "421" else poker).game("forged")


def mutated(table, rng):
    facts = table.facts | {"house": "1"}
    arrays = {key: array(view.format, view) for key, view in table.sections.items()}
    del arrays["facts"]
    if rng.random() < 0.5:
        name = rng.choice(list(facts))
        parts = re.split("([ ,])", facts[name])
        parts[rng.randrange(len(parts))] = rng.choice(
            ["", "0", "1", "3", "7", "x", "99999", "pair"]
        )
        facts[name] = rng.choice(["".join(parts), rng.choice(list(facts.values()))])
    else:
        items = arrays[rng.choice(list(arrays))]
        for _ in range(rng.choice([0, 1, len(items)])):
            items[rng.randrange(len(items))] = rng.choice([0, 255, rng.choice(items)])
        del items[len(items) - rng.choice([0, 0, 0, 1]) :]
    return encode(table.fingerprint, facts, arrays)


@pytest.mark.parametrize(
    ("name", "size"),
    [("short-deck", 7), ("badugi", 4), ("421", 3), ("three-card", 3), ("poker-dice", 5)],
)
def test_no_mutation_ends_in_a_raw_exception(user_folder, name, size):
    def play():
        if name == "421":
            game = dice.game("forged")
            for roll in (421, 111, 652, 221):
                assert str(game.describe(roll)) + str(game.best_keep(roll, 654, 2))
            return
        if name == "poker-dice":
            game = dice.game("forged")
            assert str(game.describe(66543)) + str(game.best_keep(66543, 11122, 2))
            return
        game = poker.game("forged")
        for cards in random_hands(5, 2 * size, range(16, 52)):
            assert str(game.showdown([cards[:size], cards[size:]]))
            assert game.categories(game.evaluate_many([cards[:size]]))
        players, board = (["AK", "QQ"], "6c 7d 9h Th") if size == 7 else (["AsKd7h", "2c3d4h"], "")
        assert game.equity(players, board).deals

    user_folder.mkdir()
    rng, refused = random.Random(name), 0
    for _ in range(scaled(400)):
        (user_folder / "forged.tbl").write_bytes(mutated(open_shipped(name), rng))
        try:
            play()
        except (TableError, InputError):
            refused += 1
    assert refused > scaled(100)


def test_a_users_table_never_replaces_a_shipped_one(user_folder):
    user_folder.mkdir()
    (user_folder / "holdem.tbl").write_bytes(Path(shipped_folder(), "razz.tbl").read_bytes())
    assert run_python("-c", FIRST_ANSWERS["holdem"]).out == "7462\n"


def test_sizes():
    sizes = {path.stem: path.stat().st_size for path in Path(shipped_folder()).glob("*.tbl")}
    assert sizes["holdem"] < 300_000
    assert (sizes["421"] <= 2_000, sizes["poker-dice"] <= 8_000) == (True, True)
    assert sizes["preflop"] < 1_000_000
    assert sum(sizes.values()) < 3_000_000
