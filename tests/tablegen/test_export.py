"""Each export is compiled or run, and compared with the library."""

import shutil
import subprocess
import sys
from array import array
from functools import partial
from itertools import chain, combinations, product

import numpy as np
import pytest

import tablegen
from lookup import InputError, camel, dice, poker
from tests.helpers import RANKS, random_hands
from tests.judges import CARD_GAMES, DICE_GAMES, deck_of

pytestmark = pytest.mark.once

# A driver reads rows of nine bytes, a count and then ids, and writes 32 bits each: 0 if refused.
C_DRIVER = """
#include <stdio.h>
#include "table.h"
#include "table.h"
int main(void) {
    uint8_t row[9];
    while (fread(row, 9, 1, stdin)) {
        int32_t strength = EVALUATE(row + 1, row[0]);
        fwrite(&strength, 4, 1, stdout);
    }
}
"""
JS_DRIVER = """
import { readFileSync } from "node:fs";
import { evaluate } from "./table.mjs";
const answer = (ids) => { try { return evaluate(ids, JOKERS) || -1; } catch { return 0; } };
for (const bad of [-1, 1.5, "2", null, NaN, 258])
  for (let size = 1; size < 9; size++)
    if (answer([bad, 3, 4, 5, 6, 7, 8, 9].slice(0, size))) throw new Error("took " + bad);
const rows = readFileSync(0), out = new Int32Array(rows.length / 9);
for (let at = 0; at < out.length; at++)
  out[at] = answer(rows.subarray(9 * at + 1, 9 * at + 1 + rows[9 * at]));
process.stdout.write(new Uint8Array(out.buffer));
"""
PYTHON_DRIVER = """
import array, sys
from table import evaluate
def answer(ids):
    try:
        return (evaluate(ids, True) if JOKERS else evaluate(ids)) or -1
    except ValueError:
        return 0
for bad in (-1, 2.0, "2", None, True, 258):
    assert not any(answer([bad, 3, 4, 5, 6, 7, 8, 9][:size]) for size in range(9))
rows = sys.stdin.buffer.read()
found = (answer(rows[at + 1 : at + 1 + rows[at]]) for at in range(0, len(rows), 9))
sys.stdout.buffer.write(array.array("i", found))
"""


def prepare_c(folder, source, function, compiler):
    """Write the files and compile them. Like the next two, return the command that runs them."""
    (folder / "table.h").write_text(source)
    (folder / "run.c").write_text(C_DRIVER)
    dialect = ["-x", "c", "-std=c99"] if compiler == "gcc" else ["-x", "c++", "-std=c++11"]
    warnings = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
    flags = [*dialect, *warnings, "-O1", f"-DEVALUATE={function}"]
    subprocess.run([compiler, *flags, "run.c", "-o", "run"], cwd=folder, check=True)
    return [folder / "run"]


def prepare_javascript(folder, source, jokers):
    (folder / "table.mjs").write_text(source)
    (folder / "run.mjs").write_text(JS_DRIVER.replace("JOKERS", str(jokers).lower()))
    return ["node", "run.mjs"]


def prepare_python(folder, source, jokers):
    (folder / "table.py").write_text(source)
    (folder / "run.py").write_text(PYTHON_DRIVER.replace("JOKERS", str(jokers)))
    return [sys.executable, "-S", "run.py"]


@pytest.fixture(params=["c", "c++", "js", "python"])
def run_export(request, tmp_path):
    """A function that ranks hands by a table's export, and gives 0 for any that is refused."""
    tool = {"c": "gcc", "c++": "g++", "js": "node", "python": sys.executable}[request.param]
    language = "c" if request.param == "c++" else request.param
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")

    def run(table, name, hands, jokers=False):
        source = tablegen.export(table, language)
        assert source.isascii()
        assert "[31m" not in source

        if language == "js":
            command = prepare_javascript(tmp_path, source, jokers)
        elif language == "python":
            command = prepare_python(tmp_path, source, jokers)
        else:
            prefix = f"handrank_{name.replace('-', '_')}_"
            function = "evaluate_with_jokers" if jokers else "evaluate"
            command = prepare_c(tmp_path, source, prefix + function, compiler=tool)

        if not isinstance(hands, bytes):
            hands = b"".join(bytes([len(hand), *hand]).ljust(9) for hand in hands)
        done = subprocess.run(command, cwd=tmp_path, input=hands, capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")
        return array("i", done.stdout).tolist()

    return run


def or_zero(evaluate, hand):
    try:
        return evaluate(list(hand))
    except (InputError, IndexError):
        return 0


def test_every_five_card_hand(run_export):
    hands = np.fromiter(chain.from_iterable(combinations(range(52), 5)), np.uint8).reshape(-1, 5)
    rows = np.pad(hands, ((0, 0), (1, 3)), constant_values=5).tobytes()
    assert np.array_equal(run_export("holdem", "holdem", rows), poker.evaluate_many(hands))


SHIPPED = ["holdem", "short-deck", "razz", "deuce-seven", "stud-hi-lo", "three-card", "any-size"]


@pytest.mark.parametrize(
    "game",
    SHIPPED + [CARD_GAMES[at] for at in (0, 3, 6, 7, 9)],
    ids=lambda g: getattr(g, "name", g),
)
def test_cards_of_every_size_and_bad_ones(run_export, game):
    if game in SHIPPED:
        table = game
        deck = range(16, 52) if game == "short-deck" else range(52)
    else:
        (table,) = tablegen.build(game)
        deck = deck_of(game)
    two_suits = [card for card in deck if card % 4 > 1]

    hands = []
    for size in range(9):
        hands += random_hands(400, size, deck)
        hands += random_hands(400, size, two_suits)
    # Some hands get a card that may be outside the deck, or one that they already hold.
    for hand in hands[400::53]:
        for bad_card in (0, 52, 255, *hand[1:2]):
            hands.append([*hand[1:], bad_card])
    for copies in range(2, 5):
        for others in range(5):
            hands.append([51] * copies + [17, 18, 24, 29][:others])

    expected = list(map(partial(or_zero, poker.game(table).evaluate), hands))
    assert 0 < expected.count(0) < len(hands) - 500
    assert run_export(table, getattr(game, "name", game), hands) == expected


@pytest.mark.parametrize(
    ("game", "size", "faces"), [("421", 3, 6), ("poker-dice", 5, 6), (DICE_GAMES[2], 2, 12)]
)
def test_every_roll(run_export, game, size, faces):
    name = game if isinstance(game, str) else tablegen.build(game)[0].stem
    rolls = [*product(range(faces + 2), repeat=size), (1,) * (size - 1), (1,) * (size + 1), ()]
    evaluate = dice.game(name).evaluate
    assert run_export(name, name, rolls) == [or_zero(evaluate, roll) for roll in rolls]


@pytest.mark.parametrize("jokers", [False, True])
def test_every_camel_hand(run_export, jokers):
    hands = [*product(range(13), repeat=5), (1, 2, 3, 4), (1, 2, 3, 4, 13), (1,) * 6]
    evaluate = partial(camel.evaluate, jokers=jokers)
    expected = [or_zero(lambda ids: evaluate("".join(RANKS[i] for i in ids)), h) for h in hands]
    assert run_export("camel", "camel", hands, jokers) == expected


@pytest.mark.parametrize("name", ["omaha", "omaha-hi-lo", "badugi", "wild", "preflop"])
def test_other_games_are_refused(name, generate):
    status, out, err = generate("export", name, "--language", "c")
    assert (status, out) == (1, "")
    assert f"{name} cannot be exported" in err


def test_the_command_prints_the_source(generate):
    assert generate("export", "421", "--language", "js") == (0, tablegen.export("421", "js"), "")
    assert "unknown table 'chess'" in generate("export", "chess", "--language", "c").err
    with pytest.raises(InputError, match="expected c, js, ts or python"):
        tablegen.export("421", "rust")
