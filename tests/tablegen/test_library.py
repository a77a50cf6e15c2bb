"""`build` and `check`, from Python and as commands."""

import pickle
import shutil
import zipfile
from dataclasses import replace

import pytest

import tablegen
from lookup import InputError, TableError, dice, poker
from tablegen import CardRules, DiceRules
from tests.helpers import EXAMPLES, ROOT, run_python
from tests.judges import by_sets, total

pytestmark = pytest.mark.once

DICE, CARDS = DiceRules("sums", total), CardRules("sets", by_sets, cards=3)


def test_build_returns_paths_and_prints_nothing(tmp_path, user_folder, capfd):
    shares = []
    what = ("421", EXAMPLES / "belgian-421.toml", DICE, CARDS)
    paths = tablegen.build(*what, DICE, out=tmp_path / "out", progress=shares.append)
    names = ["421", "belgian-421", "sums", "sets"]
    assert paths == [tmp_path / "out" / f"{name}.tbl" for name in names]
    assert shares == sorted(shares)
    assert shares[0] >= 0
    assert shares[-1] == 1
    assert tablegen.check(*what, folder=tmp_path / "out").ok is True
    problems = tablegen.check(folder=tmp_path / "out").problems
    unchecked = [(problem.table, problem.kind) for problem in problems]
    assert unchecked == [(name, "no rules") for name in sorted(names[1:])]
    assert tablegen.build(CARDS) == [user_folder / "sets.tbl"]
    assert tablegen.check(CARDS, "omaha").problems == ()
    assert poker.game("sets").describe("As Ad 2c").category == "pair"
    assert capfd.readouterr() == ("", "")


class Sortable:
    def __init__(self, value):
        self.value = value

    def __lt__(self, other):
        return self.value < other.value


def test_a_key_is_anything_sortable():
    tablegen.build(DiceRules("mine", lambda roll: ("any", Sortable(sum(roll)))))
    assert list(map(dice.game("mine").evaluate, (111, 421, 331, 666))) == [1, 5, 5, 16]


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        (DiceRules("x", lambda r: ("a", 1 / (sum(r) - 4))), r"roll \(2, 1, 1\): ZeroDivisionError"),
        (CardRules("x", lambda r, s: ("a", 1 / (sum(r) - 24)), cards=2), "failed on As Ah"),
        (DiceRules("x", lambda r: ("a", None if r == (4, 2, 1) else 1)), r"compared.*\(4, 2, 1\)"),
        (DiceRules("x", lambda r: ("a", float("nan") if r[0] == 1 else 1)), r"\(1, 1, 1\)"),
        (DiceRules("x", lambda r: ("a", set(r))), "cannot be compared"),
        (DiceRules("x", lambda r: None), r"gave None for the roll \(6, 6, 6\)"),
        (DiceRules("x", lambda r: r[:2]), "category as text"),
        (DiceRules("x", lambda r: ("", 1)), "category as text"),
        (DiceRules("x", lambda r: ("ab"[r[0] % 2], 1)), "one key to two categories"),
        (DiceRules("x", lambda r: (str(r), r), dice=6), "462 categories; a table holds 256"),
        (DiceRules("x", lambda r: ("a", r), dice=8, faces=12), "75,582 .* holds 65,535"),
    ],
)
def test_a_faulty_judge_is_named_and_nothing_is_written(rules, named, tmp_path):
    with pytest.raises(InputError, match=named):
        tablegen.build(DICE, rules, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("rules", "changes", "error"),
    [
        *((DICE, {"dice": dice}, InputError) for dice in (0, 9)),
        *((DICE, {"faces": faces}, InputError) for faces in (1, 13)),
        *((DICE, {"name": name}, InputError) for name in ("", "../x", "holdem", "a */ b")),
        *((CARDS, {"best_of": size}, InputError) for size in (2, 8)),
        *((CARDS, {"ranks": ranks}, InputError) for ranks in ("", "AA", "AX")),
        (CARDS, {"cards": 6}, InputError),
        (CARDS, {"cards": 5, "ranks": "A"}, InputError),
        (CARDS, {"cards": 2.0}, TypeError),
        (CARDS, {"judge": "sum"}, TypeError),
    ],
)
def test_bad_declarations(rules, changes, error):
    with pytest.raises(error):
        replace(rules, **changes)


def test_problems_say_which_table_and_why(tmp_path):
    stale = DiceRules(
        "sums", lambda roll: ("odd one", (2, 0)) if roll == (4, 2, 1) else total(roll)
    )
    _, damaged = tablegen.build(stale, CARDS, out=tmp_path)
    damaged.write_bytes(damaged.read_bytes()[:-1])
    found = tablegen.check(DICE, CARDS, "camel", folder=tmp_path)
    assert not found
    assert [(each.table, each.kind, each.hand) for each in found.problems] == [
        ("sums", "other rules", "421"),
        ("sets", "damaged", None),
        ("camel", "missing", None),
    ]
    assert all(each.table in each and each.kind in each for each in found.problems)
    assert pickle.loads(pickle.dumps(found)).problems[0].hand == "421"
    assert not tablegen.check(folder=tmp_path / "none")


@pytest.mark.parametrize(
    "other",
    [
        replace(CARDS, judge=lambda ranks, suited: by_sets(ranks, False)),
        replace(CARDS, judge=lambda ranks, suited: by_sets(ranks[::-1], suited)),
        replace(CARDS, ranks="3456789TJQKA"),
        replace(CARDS, best_of=4),
        replace(CARDS, cards=2),
    ],
)
def test_the_hand_that_is_named_differs(other, tmp_path):
    def answer(rules, hand):
        try:
            return poker.game(*tablegen.build(rules, out=tmp_path)).describe(hand)
        except InputError:
            return None

    tablegen.build(other)
    (problem,) = tablegen.check(CARDS).problems
    assert answer(CARDS, problem.hand) != answer(other, problem.hand)


def test_tables_of_release_1_match_their_rules_until_those_change(generate, tmp_path):
    fixtures = ROOT / "tests" / "fixtures" / "2fa6f8b"
    assert tablegen.check(*fixtures.glob("*.toml"), folder=fixtures)
    (tmp_path / "a.toml").write_text((fixtures / "eleven.toml").read_text().replace("11", "12"))
    status, out, _ = generate("check", tmp_path / "a.toml", "--folder", fixtures)
    assert status == 1
    assert "other rules: 421 is '421' (strength 56, 11 points)" in out


def test_the_command_verifies_the_users_tables(generate, user_folder, monkeypatch):
    monkeypatch.setattr("tablegen._checking.SHIPPED", {})
    (path,) = tablegen.build(DICE)
    status, out, err = generate("check")
    assert generate("check", "--user") == (status, out, err)
    assert status == 1
    assert "may be stale" in out
    assert "name the files of their rules" in err

    shutil.copy(path, user_folder / "cut.tbl")
    (user_folder / "cut.tbl").write_bytes(path.read_bytes()[:99])
    status, out, err = generate("check")
    assert status == 1
    assert "cut.tbl is damaged" in out
    assert "tables differ: cut sums;" in err


RULES_FILE = """
import tablegen
from {helpers} import BASE, judge

FIRST = tablegen.DiceRules("sums", judge)
OTHERS = [tablegen.DiceRules("pairs", judge, dice=2), FIRST]
assert __name__ != "__main__"
"""
HELPERS = """
import tablegen

def judge(roll):
    return "sum", sum(roll)

BASE = tablegen.DiceRules("base", judge)
"""


@pytest.mark.parametrize("in_package", [False, True])
def test_a_python_file_of_rules(tmp_path, in_package):
    def command(*arguments):
        return run_python("-m", "tablegen", *arguments, cwd=tmp_path)

    folder = tmp_path / "mine"
    folder.mkdir()
    helpers = ".helpers" if in_package else "helpers"
    (folder / "rules.py").write_text(RULES_FILE.format(helpers=helpers))
    (folder / "helpers.py").write_text(HELPERS)
    if in_package:
        (folder / "__init__.py").touch()
    assert command("check", "mine/rules.py", "--folder", "out").status == 1
    assert command("build", "mine/rules.py", "--out", "out").status == 0
    assert sorted(path.name for path in tmp_path.glob("out/*")) == ["pairs.tbl", "sums.tbl"]
    for name in ("FIRST", "sums"):
        checked = command("check", f"mine/rules.py:{name}", "--folder", "out")
        assert checked.out.split() == ["sums", "ok"]
    (folder / "helpers.py").write_text(HELPERS.replace("sum(roll)", "-sum(roll)"))
    status, out, _ = command("check", "mine/rules.py", "--folder", "out")
    assert (status, out.count("built from other rules")) == (1, 2)


@pytest.mark.parametrize(
    ("text", "name", "named"),
    [
        ("x = 1", "", r"rules\.py: it defines no rules"),
        ("x = 1\ny = 1 / 0", "", r"rules\.py, line 2: ZeroDivisionError"),
        ("x = 1\nx x", "", r"rules\.py, line 2: SyntaxError"),
        ("raise SystemExit(0)", "", "line 1: SystemExit"),
        ("A = D('a', judge, dice=9)", "", "line 1: expected dice to be 1 to 8"),
        ("A = D('a', judge)", ":B", "no rules named 'B': expected A or a"),
        ("a = D('b', judge); b = D('a', judge)", ":a", "both a variable and"),
        ("A = D('a', judge); B = D('b', judge)", "", "expected one game, found a and b"),
    ],
)
def test_faults_in_a_python_file(tmp_path, text, name, named):
    start = "from tablegen import DiceRules as D; judge = lambda roll: ('any', roll); "
    (tmp_path / "rules.py").write_text(start + text)
    with pytest.raises(InputError, match=named):
        tablegen.encode(f"{tmp_path / 'rules.py'}{name}")


def test_a_game_needs_no_file(user_folder):
    sums = dice.game(tablegen.encode(DICE))
    sets = poker.game(bytearray(tablegen.encode(CARDS)))
    assert sums.sort([421, 111, 665]) == [111, 665, 421]
    assert sets.describe("As Ad 2c").category == "pair"
    assert not user_folder.exists()
    for game in (sums, sets):
        assert pickle.loads(pickle.dumps(game)) == game
        assert len(repr(game)) < 50
    assert pickle.loads(pickle.dumps(sums.evaluate))(666) == sums.evaluate(666)
    assert tablegen.encode(DICE) == tablegen.build(DICE)[0].read_bytes()
    with pytest.raises(InputError, match="not a poker game"):
        poker.game(tablegen.encode(DICE))
    with pytest.raises(InputError, match="give a name or a path as text"):
        poker.game(b"holdem")
    with pytest.raises(TableError, match="given as bytes is damaged"):
        dice.game(tablegen.encode(DICE)[:-1])


def test_a_game_from_a_resource_in_a_zip_file(tmp_path):
    with zipfile.ZipFile(tmp_path / "app.zip", "w") as archive:
        archive.writestr("mine/sums.tbl", tablegen.encode(DICE))
        folder = zipfile.Path(archive, "mine/")
        assert dice.game(folder / "sums.tbl").describe(111).category == "alike"
        with pytest.raises(TableError, match=r"other\.tbl is missing"):
            dice.game(folder / "other.tbl")
