"""`entries` and `tablegen show`."""

import csv
import io
import pickle
import shutil
import subprocess
import sys
from collections import Counter
from itertools import combinations
from math import comb, prod

import pytest

import tablegen
from lookup import InputError, camel, dice, poker
from tests.helpers import RANKS

PRIMES = dict(zip(RANKS, (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41), strict=True))


def by_category(rows):
    counts = Counter()
    for row in rows:
        counts[row.category] += row.count
    return counts


def test_holdem_has_the_published_counts():
    rows = tablegen.entries("holdem")
    assert [row.strength for row in rows] == list(range(7462, 0, -1))
    counts = 40, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540
    assert list(by_category(rows).items()) == list(zip(poker.CATEGORIES[::-1], counts, strict=True))
    assert all(row.key == prod(PRIMES[card[0]] for card in row.example.split()) for row in rows)
    assert pickle.loads(pickle.dumps(rows[0])) == rows[0]


@pytest.mark.parametrize(
    ("name", "hands"),
    [
        ("stud", comb(52, 5)),
        ("stud-hi-lo", comb(52, 5)),
        ("razz", comb(52, 5)),
        ("deuce-seven", comb(52, 5)),
        ("short-deck", comb(36, 5)),
        ("three-card", comb(52, 3)),
        ("deuces-wild", comb(52, 5)),
        ("any-size", sum(comb(52, size) for size in range(1, 6))),
        pytest.param("badugi", comb(52, 4), marks=pytest.mark.once),
    ],
)
def test_every_hand_is_counted_and_every_example_has_its_strength(name, hands):
    rows, game = tablegen.entries(name), poker.game(name)
    assert sum(row.count for row in rows) == hands
    assert [game.evaluate(row.example) for row in rows] == list(range(len(rows), 0, -1))
    assert [game.category(row.strength) for row in rows] == [row.category for row in rows]


def test_tables_that_serve_other_games():
    assert tablegen.entries("omaha") == tablegen.entries("holdem")
    assert [row.count for row in tablegen.entries("eight-or-better")] == [4**5] * comb(8, 5)
    wild, game = tablegen.entries("wild"), poker.game("holdem", jokers=1)
    assert sum(row.count for row in wild) == comb(53, 5)
    assert all(game.evaluate(row.example) == row.strength for row in wild)
    for name in ("preflop", "draws", "starting-hands"):
        with pytest.raises(InputError, match="ranks no hands"):
            tablegen.entries(name)


def test_dice():
    rows = tablegen.entries("421")
    assert (len(rows), sum(row.count for row in rows)) == (56, 216)
    best = {"strength": 56, "category": "421", "points": 10, "example": "421", "key": 42}
    assert rows[0].as_dict() == best | {"count": 6}
    assert all(dice.evaluate(row.example) == row.strength for row in rows)
    assert by_category(tablegen.entries("poker-dice"))["full house"] == 300


@pytest.mark.once
def test_camel_cards():
    rows = tablegen.entries("camel")
    assert (len(rows), rows[0].example, rows[-1].example) == (13**5, "AAAAA", "23456")
    assert all(camel.evaluate(row.example) == row.strength for row in rows[::97])


def test_a_game_of_ones_own_counts_as_its_hands_do():
    def judge(ranks, suited):
        return "suited" if suited else "mixed", (suited, 3 - len(ranks), ranks), len(ranks)

    rules = tablegen.CardRules("mine", judge, cards=3, best_of=4, ranks="TJQKA", wild="T", jokers=1)
    table = tablegen.encode(rules)
    game = poker.game(table)
    dealt = Counter(map(game.evaluate, combinations(range(32, 53), 3)))
    rows = tablegen.entries(table)
    assert {row.strength: row.count for row in rows} == dealt
    assert all(game.describe(row.example).points == row.points for row in rows)


def test_show_keeps_a_name_as_text(generate, tmp_path):
    name = '=A1,"x"\x1b'
    rules = tablegen.DiceRules("odd", lambda roll: (name, roll), dice=2, faces=10)
    (path,) = tablegen.build(rules, out=tmp_path)
    header, best, *rest = csv.reader(io.StringIO(generate("show", path, "--csv").out))
    assert header == ["strength", "category", "points", "example", "key", "count"]
    assert (best, len(rest)) == (["55", '\'=A1,"x"\\x1b', "", "10-10", str(29**2), "1"], 54)
    assert "\x1b" not in generate("show", path).out


@pytest.mark.skipif(not shutil.which("git"), reason="it needs git")
def test_git_diff_shows_a_changed_table(tmp_path):
    def git(*words):
        return subprocess.check_output(["git", *words], cwd=tmp_path, text=True)

    def build(points):
        rules = tablegen.DiceRules("one", lambda roll: ("die", roll, points * roll[0]), dice=1)
        tablegen.build(rules, out=tmp_path)

    git("init", "-q")
    (tmp_path / ".gitattributes").write_text("*.tbl diff=tbl\n")
    git("config", "diff.tbl.textconv", f'"{sys.executable}" -m tablegen show --csv')
    build(1)
    git("add", ".")
    build(2)
    assert {"-6,die,6,6,13,1", "+6,die,12,6,13,1"} <= set(git("diff").splitlines())
