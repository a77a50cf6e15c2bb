"""`parse`, `category` and `points` in each export, and the export for TypeScript."""

import contextlib
import json
import random
import shutil
import subprocess
import sys

import pytest

import tablegen
from lookup import InputError, camel, dice, poker
from tests.helpers import NAMES, ROOT
from tests.judges import CARD_GAMES, DICE_GAMES, HOSTILE

pytestmark = pytest.mark.once

# A driver prints a line of JSON for each call, with null for a refusal.
C_DRIVER = r"""
#include <stdio.h>
#include "table.h"
static inline void parse(const char *text) {
    uint8_t ids[52];
    int count = PREFIXparse(text, ids, 52);
    for (int at = 0; at < count; at++)
        printf("%c%d", at ? ',' : '[', ids[at]);
    puts(count < 0 ? "null" : count ? "]" : "[]");
    if (count > 0 && PREFIXparse(text, ids, count - 1) != -1)
        puts("ran over");
}
static inline void category(int strength) {
    const char *name = PREFIXcategory(strength);
    for (int at = 0; name && name[at]; at++)
        printf((unsigned char)name[at] < 36 ? "%s\\u%04x" : "%s%c", at ? "" : "\"", name[at]);
    puts(name ? "\"" : "null");
}
#define points(n) PREFIXpoints(n) < 0 ? puts("null") : printf("%d\n", PREFIXpoints(n))
int main(void) {
CALLS
}
"""
JS_DRIVER = """
import * as table from "./table.mjs";
for (const [name, argument] of CALLS) {
  let found = null;
  try { found = table[name](argument); }
  catch (error) { if (!(error instanceof RangeError)) throw error; }
  console.log(JSON.stringify(found));
}
"""
PYTHON_DRIVER = """
import json, table
for name, argument in CALLS:
    try:
        print(json.dumps(getattr(table, name)(argument)))
    except ValueError:
        print("null")
"""


def run(folder, files, *command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return done.stdout


def in_c(argument):
    if isinstance(argument, int):
        return argument
    return '"{}"'.format("".join(f"\\{byte:03o}" for byte in argument.encode()))


@pytest.fixture(params=["c", "js", "python"])
def answers(request, tmp_path):
    def ask(game, function, arguments):
        name = getattr(game, "name", game)
        source = tablegen.export(game if game == name else tablegen.encode(game), request.param)
        calls = [[function, each] for each in arguments]
        if request.param == "js":
            files = {"table.mjs": source, "run.mjs": JS_DRIVER.replace("CALLS", json.dumps(calls))}
            out = run(tmp_path, files, "node", "run.mjs")
        elif request.param == "python":
            files = {"table.py": source, "run.py": PYTHON_DRIVER.replace("CALLS", ascii(calls))}
            out = run(tmp_path, files, sys.executable, "-S", "-B", "-W", "error", "run.py")
        else:
            driver = C_DRIVER.replace("PREFIX", f"handrank_{name.replace('-', '_')}_")
            statements = [f"{function}({in_c(argument)});" for argument in arguments]
            driver = driver.replace("CALLS", "\n".join(statements))
            flags = "-std=c99", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"
            run(tmp_path, {"table.h": source, "run.c": driver}, "gcc", *flags, "run.c", "-o", "run")
            out = run(tmp_path, {}, str(tmp_path / "run"))
        return list(map(json.loads, out.splitlines()))

    return ask


def test_cards_in_their_common_spellings(answers):
    good = {
        "": [],
        " ".join(NAMES): list(range(52)),
        "AsKd": [51, 45],
        "as, KD,\t10h\r\n": [51, 45, 34],
        "A♠ K♦10♥ 2♣": [51, 45, 34, 0],
    }
    bad = ["As As", "Ts 10s", "A", "As K", "1s", "10", "A s", "Ax", "Jk", "SA", "As-Kd", "A♤"]
    bad += ["A\u017f", "\u212as", "As\u00a0Kd", "110s", "A\u2600"]
    assert answers("holdem", "parse", [*good, *bad]) == [*good.values(), *[None] * len(bad)]
    assert answers("short-deck", "parse", ["6c 10s", "6c 5c"]) == [[16, 35], None]


def test_rolls_and_camel_cards_in_theirs(answers):
    good, bad = ["421", " 4 2 1\n", "4,2,1", "4-2-1", "4, 2, 1"], ["", "42", "4211", "4 21", "721"]
    bad += ["021", "-421", "4--2-1", "4,,2,1", "4-2-1-", "4.2.1", "\u0664\u0662\u0661"]
    assert answers("421", "parse", good + bad) == [[4, 2, 1]] * len(good) + [None] * len(bad)
    wide = ["12-1", "1 10", "11", "121", "13-1", "01-1", "1-20"]
    assert answers(DICE_GAMES[2], "parse", wide) == [[12, 1], [1, 10], *[None] * 5]
    hands = ["32T3K", " ktjja\n", "32T3", "32T3KA", "3210K", "32T3K 765", ""]
    assert answers("camel", "parse", hands) == [[1, 0, 8, 1, 11], [11, 8, 9, 9, 12], *[None] * 5]


@pytest.mark.parametrize(
    ("game", "pieces", "read"),
    [
        ("holdem", ["A", "10", "t", "1", "s", "H", "♦", " ", ","], poker.card_ids),
        ("421", ["1", "2", "6", "7", " ", "-", ","], lambda text: dice.describe(text).dice),
    ],
)
def test_parse_takes_nothing_that_the_library_reads_otherwise(answers, game, pieces, read):
    rng = random.Random(1)
    texts = ["".join(rng.choices(pieces, k=rng.randint(2, 6))) for _ in range(1500)]
    parsed = answers(game, "parse", texts)
    taken = [(text, ids) for text, ids in zip(texts, parsed, strict=True) if ids]
    assert len(taken) > 15
    for text, ids in taken:
        assert sorted(read(text)) == sorted(ids), text


def test_categories(answers):
    # The published numbers of strengths in each category, summed.
    tops = [1277, 4137, 4995, 5853, 5863, 7140, 7296, 7452, 7462]
    # Each category is asked for at its lowest strength and at its highest.
    asked = [0]
    expected = [None]
    lowest = 1
    for name, top in zip(poker.CATEGORIES, tops, strict=True):
        asked += [lowest, top]
        expected += [name, name]
        lowest = top + 1
    assert answers("holdem", "category", [*asked, 7463]) == [*expected, None]

    hands = ["23456", "AKQJT", "22345", "KK677", "T55J5", "23332", "AA8AA", "22222", "AAAAA"]
    strengths = [*map(camel.evaluate, hands), camel.evaluate("AAAAA") + 1, -1]
    named = [camel.describe(hand).category for hand in hands]
    assert answers("camel", "category", strengths) == [*named, None, None]


def test_a_users_category_stays_text(answers):
    assert answers(DICE_GAMES[3], "category", [1]) == [HOSTILE]
    odd = tablegen.DiceRules("odd", lambda roll: ("/*: x*/ ??/ $mix </script> 🂡", roll))
    assert answers(odd, "category", [1]) == ["/*: x*/ ??/ $mix </script> 🂡"]
    assert "</" not in tablegen.export(tablegen.encode(odd), "js")


def test_points(answers):
    strengths = [*map(dice.evaluate, (421, 111, 511, 444, 543, 221)), 0, 57]
    assert answers("421", "points", strengths) == [10, 7, 5, 4, 2, 1, None, None]


def test_only_true_turns_jokers_on(tmp_path):
    script = """import { evaluate, parse } from "./table.mjs";
        const hands = ["KTJJT", "KTJJT"].map(parse);
        console.log(...hands.map(evaluate), evaluate(hands[0], "no"), evaluate(hands[0], true));"""
    files = {"table.mjs": tablegen.export("camel", "js"), "run.mjs": script}
    expected = [camel.evaluate("KTJJT", jokers=jokers) for jokers in (False, False, False, True)]
    assert run(tmp_path, files, "node", "run.mjs").split() == list(map(str, expected))


def test_javascript_is_as_small_as_python():
    assert len(tablegen.export("holdem", "js")) <= len(tablegen.export("holdem", "python"))


def test_typescript_passes_strict_checks(tmp_path):
    script = """import * as holdem from "./holdem";
        import * as dice from "./421";
        import * as camel from "./camel";
        import * as low from "./deuce-seven";
        const worth: number = dice.points(dice.evaluate(new Uint8Array(dice.parse("124"))));
        const name: string = holdem.category(holdem.evaluate(holdem.parse("As Ks Qs Js 10s")));
        const types: string[] = ["KTJJT"].map(camel.parse).map(camel.evaluate).map(camel.category);
        console.log([worth, name, types[0], low.evaluate(low.parse("7s5d4d3d2d"))].join("|"));"""
    names = "holdem", "421", "camel", "deuce-seven"
    files = {f"{name}.ts": tablegen.export(name, "ts") for name in names} | {"run.ts": script}
    strict = "--strict", "--noUncheckedIndexedAccess", "--exactOptionalPropertyTypes"
    run(tmp_path, files, "tsc", *strict, "--module", "commonjs", "run.ts")
    assert run(tmp_path, {}, "node", "run.js") == "10|straight flush|two pair|7462\n"


@pytest.mark.skipif(not shutil.which("tsc"), reason="it needs TypeScript")
def test_no_typescript_export_has_anything_unused(tmp_path):
    shipped = sorted(path.stem for path in (ROOT / "data").glob("*.tbl"))
    own = [tablegen.encode(rules) for rules in (*DICE_GAMES, CARD_GAMES[0], CARD_GAMES[3])]
    files = {}
    for number, table in enumerate([*shipped, *own]):
        with contextlib.suppress(InputError):  # some games have no export
            files[f"table{number}.ts"] = tablegen.export(table, "ts")
    assert len(files) > 12 + len(DICE_GAMES)
    flags = "--noEmit", "--strict", "--noUnusedLocals", "--noUnusedParameters"
    assert run(tmp_path, files, "tsc", *flags, *files) == ""


@pytest.mark.skipif(not shutil.which("tsc"), reason="it needs TypeScript")
def test_typescript_under_the_settings_that_tsc_suggests(tmp_path):
    run(tmp_path, {"package.json": '{"type": "module"}'}, "tsc", "--init")
    names = "holdem", "421", "camel", "deuce-seven", "jacks-or-better"
    files = {f"{name}.ts": tablegen.export(name, "ts") for name in names}
    assert run(tmp_path, files, "tsc", "--noEmit") == ""


@pytest.mark.skipif(not shutil.which("node"), reason="it needs Node")
@pytest.mark.parametrize("name", ["holdem", "jacks-or-better", "421", "camel"])
def test_javascript_refuses_any_value_with_a_range_error(name, tmp_path):
    script = """
        import * as game from "./game.mjs";
        const odd = [null, undefined, 5n, Symbol(), Object.create(null), NaN, true, () => 1, {}];
        const given = odd.flatMap((each) => [each, [each, 2, 3], [each, 2, 3, 4, 5]]);
        const thrown = new Set();
        for (const call of Object.values(game))
          for (const value of given)
            try { call(value); thrown.add("nothing"); } catch (error) { thrown.add(error.name); }
        console.log(...thrown);"""
    files = {"game.mjs": tablegen.export(name, "js"), "run.mjs": script}
    assert run(tmp_path, files, "node", "run.mjs") == "RangeError\n"
