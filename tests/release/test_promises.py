"""What each release offered still works. A release wrote the fixtures under its commit."""

import inspect
import json
import pickle
import re
import runpy
from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import pytest

import tablegen
from lookup import InputError, TableError, camel, dice, poker
from tests.helpers import FOUR_DEALS_RESULT, ROOT

RELEASES = FIRST, SECOND, THIRD, FOURTH = [
    ROOT / "tests" / "fixtures" / name for name in ("2fa6f8b", "596b8a1", "d43d905", "15e27ec")
]
# These counted a bet that went back as won, and a name of the user's hid a shipped one.
WITH_A_BET_BACK = ("bets=[20, 50, 100, 10])", "bets=[2.5, 4])", "bets=[3, 10])")
BY_PATH = {
    f"game('{name}')": f"game('{name}.tbl')" for name in ("jacks-or-better", "stud", "poker-dice")
}


def retitled(text):
    """The releases up to 2.0 had no title for a royal flush."""
    return text.replace("Straight flush, ace high", "Royal flush")


RECORDED = {
    folder: json.loads(retitled((folder / "recorded.json").read_text("utf-8")))
    for folder in RELEASES
}


@pytest.fixture
def release(request, user_folder, monkeypatch):
    monkeypatch.setenv("HANDRANK_TABLES", str(request.param))
    monkeypatch.chdir(request.param)
    return request.param


each_release = pytest.mark.parametrize("release", RELEASES, indirect=True, ids=lambda f: f.name)


def each_recorded(kind):
    cases = [
        pytest.param(folder, asked, old, id=f"{folder.name} {asked}"[:100])
        for folder, recorded in RECORDED.items()
        for found in [recorded.get(kind, {})]
        for asked, old in (found.items() if isinstance(found, dict) else found)
    ]
    assert cases
    return pytest.mark.parametrize(("release", "asked", "old"), cases, indirect=["release"])


@pytest.fixture(params=[*(pytest.param(old, marks=pytest.mark.once) for old in (0, 2)), 5])
def unpickled(request, release):
    return pickle.loads((release / f"objects-{request.param}.pickle").read_bytes())


def today(code):
    for by_name, by_path in BY_PATH.items() if Path.cwd() == THIRD else ():
        code = code.replace(by_name, by_path)
    return eval(code, {"poker": poker, "dice": dice, "camel": camel, "tablegen": tablegen})


def assert_holds(new, old):
    """A result has each attribute that was recorded. Fractions were recorded as text."""
    if isinstance(old, dict):
        for name in old:
            assert_holds(getattr(new, name.lstrip("_")), old[name])
    elif isinstance(old, list):
        for new_item, old_item in zip(new, old, strict=True):
            assert_holds(new_item, old_item)
    elif isinstance(old, str) and isinstance(new, Fraction | Decimal | int):
        assert new == Fraction(old)
    else:
        assert new == old


def texts(kind):
    paths = sorted(FIRST.glob(f"text/{kind}.*"))
    assert len(paths) == 11
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.name)


def assert_extends(new, old):
    """Every key that there was keeps its value."""
    if isinstance(old, dict):
        for key in old:
            assert_extends(new[key], old[key])
    elif isinstance(old, list):
        for new_item, old_item in zip(new, old, strict=True):
            assert_extends(new_item, old_item)
    elif isinstance(old, str) and type(new) in (int, float):  # fractions were text
        assert new == float(Fraction(old))
    else:
        assert (type(new), new) == (type(old), old)


@each_release
def test_pickled_results_and_games(release, unpickled):
    for code in [*RECORDED[release]["results"], *RECORDED[release]["others"]]:
        old, new = unpickled[code], today(code)
        assert (type(old), retitled(str(old))) == (type(new), str(new))
        assert pickle.loads(pickle.dumps(old)) == old
        if code.startswith("poker.equity") and code.endswith(WITH_A_BET_BACK):
            assert (old.shares, old.returned) == (pytest.approx(new.shares), new.returned)
        elif code == "poker.game('sets').best_keep('Jk As Ad Kc 9h')":  # 1.2 wrote no choices
            assert (old.keep, old.points, old.choices) == (new.keep, new.points, None)
            assert pickle.loads(pickle.dumps(new)).choices == new.choices
        elif release == SECOND and "bets" in code and hasattr(old, "net"):
            assert (old.net, old.pots, old.returned) == (None, new.pots, new.returned)
            assert (old.winners, old.shares) == (new.winners, new.shares)
        elif retitled(str(old)) != str(old):  # a pickle keeps the title that it was given
            assert retitled(repr(old)) == repr(new)
        elif "chip=" in code:  # its amounts were fractions, whatever the chip
            assert (old, hash(old)) == (new, hash(new))
        else:
            assert (old, hash(old), repr(old)) == (new, hash(new), repr(new))


@pytest.mark.parametrize("release", [FOURTH], indirect=True, ids=lambda f: f.name)
def test_pickled_categories_keep_the_order_of_their_game(release, unpickled):
    games = [code for code in RECORDED[release]["others"] if code.endswith(".CATEGORIES")]
    ordered = []
    for code in games:
        old, new = unpickled[code], today(code)
        assert old == new
        try:
            sorted(old)
        except TypeError:
            # Release 2.0 stored no order for the standard names in their standard order.
            constants = [each for each in vars(type(new[0])).values() if each in old]
            assert sorted(constants) == list(old)
            continue
        ordered.append(code)
        for weaker, stronger in combinations(range(len(new)), 2):
            assert old[weaker] < old[stronger]
            assert old[weaker] < new[stronger]
            assert new[weaker] < old[stronger]
    assert len(games) == 16
    assert {f"poker.game('{name}').CATEGORIES" for name in ("razz", "short-deck")} < set(ordered)


def test_a_pickle_of_a_shipped_game_whose_name_a_user_has_taken(monkeypatch):
    pickled = pickle.dumps(poker.game("jacks-or-better"))
    monkeypatch.setenv("HANDRANK_TABLES", str(THIRD))
    assert pickle.loads(pickled).describe("As Ks Qs Js Ts").points == 800


def game_of(method):
    """A method belongs to a game, or to a ranker, which pickles as an attribute of its game."""
    owner = method.__self__
    maker, arguments = owner.__reduce__()
    return arguments[0] if maker is getattr else owner


@each_release
def test_pickled_functions(release, unpickled):
    for code in RECORDED[release]["functions"]:
        old, new = unpickled[code], today(code)
        assert old.__name__ == new.__name__
        if code == "camel.evaluate":  # It belongs to no game object.
            assert old("KTJJT", jokers=True) == new("KTJJT", jokers=True)
        else:
            assert old == new or game_of(old) == game_of(new)
    assert unpickled["poker.evaluate"]("As Ks Qs Js Ts") == 7462
    assert unpickled["dice.evaluate"](421) == 56


@each_release
def test_pickled_errors(unpickled):
    error = unpickled["error"]
    assert type(error) is InputError
    assert (error.source, error.line, error.token) == ("deals.txt", 3, "1S")
    assert type(unpickled["table error"]) is TableError


@each_recorded("results")
def test_results_hold_and_print_the_same(release, asked, old):
    result, changed = today(asked), asked.endswith(WITH_A_BET_BACK)
    skipped = ("winners", "shares", "pots") * changed
    assert_holds(result, {name: old["asdict"][name] for name in old["asdict"].keys() - skipped})
    assert changed or str(result) == old["str"]
    with pytest.raises(AttributeError):
        setattr(result, next(iter(old["asdict"])), 0)


@each_recorded("values")
def test_plain_values_are_the_same(release, asked, old):
    if "bets" in asked:
        old = old.replace("<td>50</td>", "<td></td>").replace("Side pot 2, 50: ", "")
        old = old.replace("player 3:", "player 3, 50:")
    # A tally has gained two fields since.
    assert re.sub(r", wins=\(\d+, \d+\), skipped=0", "", repr(today(asked))) == old


@each_recorded("functions")
def test_functions_take_the_same_arguments(release, asked, old):
    found = list(inspect.signature(today(asked)).parameters.values())
    for each, (name, kind, default) in zip(found[: len(old)], old, strict=True):
        assert (each.name, each.kind.name) == (name, kind)
        assert default in (repr(each.default), repr(each.empty))  # one may become optional
    assert all(each.default is not each.empty for each in found[len(old) :])


@each_recorded("commands")
def test_commands_print_the_same(release, asked, old, handrank):
    status, out, _ = handrank(*asked)
    assert status == 0
    if "20,50,100,10" in asked:  # a bet goes back
        assert all(each in out for each in re.findall(r"Player \d wins[^.]*", old))
    elif "--json" in asked:
        for new_line, old_line in zip(out.splitlines(), old.splitlines(), strict=True):
            assert_extends(json.loads(new_line), json.loads(old_line))
    else:
        assert out == old


@each_release
def test_check_passes_for_the_tables_that_it_built(release):
    rules = list(release.glob("*.toml"))
    if release != FIRST:
        rules += ["421"] * (release == SECOND) + runpy.run_path(release / "rules.py")["RULES"]
    assert len(rules) == len(list(release.glob("*.tbl")))
    assert tablegen.check(*rules, folder=release).problems == ()


@texts("deals")
def test_deals_in_every_encoding(path):
    assert str(poker.tally(path)) == FOUR_DEALS_RESULT


@texts("bids")
def test_bids_in_every_encoding(path):
    assert camel.winnings(path) == 6440


@texts("rolls")
def test_rolls_in_every_encoding(path, handrank):
    assert handrank("dice", "--file", path)[:2] == (0, "421\n222\n321\n")


@texts("rules")
def test_rules_in_every_encoding(path, generate, tmp_path, monkeypatch):
    monkeypatch.setenv("HANDRANK_TABLES", str(tmp_path))
    assert generate("build", path).status == 0
    assert dice.game("onze").describe(421).points == 11
