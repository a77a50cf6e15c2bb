"""Each export of a small game is compiled or run, and compared with the game's judge."""

import json
import sys

import pytest

import lookup
import tablegen
from tablegen import Dice
from tests.helpers import NAMES
from tests.tablegen.small_games.games import GAMES, fields_of, random_deals
from tests.tablegen.test_export_words import in_c, run

pytestmark = pytest.mark.once

# A driver parses a hand and its shared pieces, and prints their fields, null, or "bad".
PYTHON_DRIVER = """
import json, table
for texts in CASES:
    try:
        ids = [table.parse(text) if text else [] for text in texts]
        fields = table.describe(*ids)
        assert table.evaluate(*ids) == (fields["strength"] if fields else 0)
    except ValueError:
        fields = "bad"
    print(json.dumps(fields))
"""
JS_DRIVER = """
import { describe, evaluate, parse } from "./MODULE";
for (const texts of CASES) {
  try {
    const [hand = [], shared = []] = texts.map((text) => (text ? parse(text) : []));
    const fields = describe(hand, shared);
    const strength = fields ? fields.strength : 0;
    console.log(evaluate(hand, shared) === strength && JSON.stringify(fields));
  } catch (error) {
    console.log(error instanceof RangeError && '"bad"');
  }
}
"""
C_DRIVER = r"""
#include <stdio.h>
#include "table.h"
static void ask(const char *hand_text, const char *shared_text) {
    uint8_t hand[20], shared[20];
    PREFIXoutcome found;
    int count = PREFIXparse(hand_text, hand, 20);
    int shared_count = *shared_text ? PREFIXparse(shared_text, shared, 20) : 0;
    int strength = PREFIXdescribe(hand, count, shared, shared_count, &found);
    if (strength <= 0 || strength != PREFIXevaluate(hand, count, shared, shared_count)) {
        puts(strength ? "\"bad\"" : "null");
        return;
    }
    printf("{\"strength\": %d, \"points\": %d, ", found.strength, found.field_points);
    printf("\"int\": %s, \"text\": \"", found.field_int ? "true" : "false");
    for (const char *text = found.field_text; *text; text++)
        printf(*text > 0 ? "\\u%04x" : "%c", *text);
    puts("\"}");
}
int main(void) {
CASES
}
"""


def answers(language, rules, table, cases, folder):
    source = tablegen.export(table, "c" if language == "c++" else language)
    assert source.isascii()
    if language == "python":
        files = {"table.py": source, "run.py": PYTHON_DRIVER.replace("CASES", ascii(cases))}
        return run(folder, files, sys.executable, "-S", "-B", "-W", "error", "run.py")
    driver = JS_DRIVER.replace("CASES", json.dumps(cases))
    if language == "js":
        files = {"table.mjs": source, "run.mjs": driver.replace("MODULE", "table.mjs")}
        return run(folder, files, "node", "run.mjs")
    if language == "ts":
        files = {"table.ts": source, "run.ts": driver.replace("MODULE", "table")}
        strict = ["--strict", "--noUncheckedIndexedAccess", "--noUnusedLocals"]
        run(folder, files, "tsc", *strict, "--module", "commonjs", "run.ts")
        return run(folder, {}, "node", "run.js")

    calls = "\n".join(f"ask({in_c(hand)}, {in_c(shared)});" for hand, shared in cases)
    prefix = f"handrank_{rules.name.replace('-', '_')}_"
    files = {"table.h": source, "run.c": C_DRIVER.replace("PREFIX", prefix).replace("CASES", calls)}
    compiler = ["gcc", "-std=c99"] if language == "c" else ["g++", "-x", "c++", "-std=c++11"]
    flags = ["-Wall", "-Wextra", "-pedantic", "-Werror", "-fsigned-char"]
    run(folder, files, *compiler, *flags, "run.c", "-o", "run")
    return run(folder, {}, str(folder / "run"))


@pytest.mark.parametrize("language", ["c", "c++", "js", "ts", "python"])
@pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.name)
def test_fields_no_play_and_bad_input(language, rules, tmp_path):
    table = tablegen.encode(rules)
    game = lookup.game(table)
    name_of = str if isinstance(rules.deck, Dice) else NAMES.__getitem__
    cases, expected = [], []
    for hand, shared, answer in random_deals(rules, 150):
        cases.append([" ".join(map(name_of, ids)) for ids in (hand, shared)])
        expected.append(answer and {"strength": game.evaluate(hand, shared), **fields_of(answer)})

    hand, shared = cases[0]
    first = hand.split()[0]
    bad = [
        [hand, f"{shared} {first}"],
        [" ".join([first] * 6), shared],
        ["4c", shared],
        ["", shared],
    ]
    if rules.shared and not isinstance(rules.deck, Dice) and rules.deck.copies == 1:
        bad.append([hand, " ".join([first, *shared.split()[1:]])])
    printed = answers(language, rules, table, cases + bad, tmp_path)
    assert list(map(json.loads, printed.splitlines())) == expected + ["bad"] * len(bad)
