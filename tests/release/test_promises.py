"""What each release offered still works. A release wrote the fixtures under its commit."""

import dataclasses
import inspect
import json
import pickle
import runpy

import pytest

import tablegen
from lookup import InputError, TableError, camel, dice, poker
from tests.helpers import FOUR_DEALS_RESULT, ROOT

RELEASES = FIRST, SECOND = [ROOT / "tests" / "fixtures" / name for name in ("2fa6f8b", "596b8a1")]
RECORDED = {folder: json.loads((folder / "recorded.json").read_bytes()) for folder in RELEASES}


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


@pytest.fixture(params=[0, 2, 5])
def unpickled(request, release):
    return pickle.loads((release / f"objects-{request.param}.pickle").read_bytes())


def today(code):
    return eval(code, {"poker": poker, "dice": dice, "camel": camel, "tablegen": tablegen})


def texts(kind):
    paths = sorted(FIRST.glob(f"text/{kind}.*"))
    assert len(paths) == 11
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.name)


def assert_extends(new, old):
    """Every key that there was keeps its place and value. More may follow."""
    if isinstance(old, dict):
        assert list(new)[: len(old)] == list(old)
        for key in old:
            assert_extends(new[key], old[key])
    elif isinstance(old, list):
        for new_item, old_item in zip(new, old, strict=True):
            assert_extends(new_item, old_item)
    else:
        assert (type(new), new) == (type(old), old)


@each_release
def test_pickled_results_and_games(release, unpickled):
    for code in [*RECORDED[release]["results"], *RECORDED[release]["others"]]:
        old, new = unpickled[code], today(code)
        assert (type(old), old, hash(old), str(old)) == (type(new), new, hash(new), str(new))
        assert repr(old) == repr(new)
        assert pickle.loads(pickle.dumps(old)) == new


@each_release
def test_pickled_functions(release, unpickled):
    for code in RECORDED[release]["functions"]:
        old, new = unpickled[code], today(code)
        assert old.__name__ == new.__name__
        assert old == new or pickle.dumps(old) == pickle.dumps(new)
    assert unpickled["poker.evaluate"]("As Ks Qs Js Ts") == 7462
    assert unpickled["dice.evaluate"](421) == 56


@each_release
def test_pickled_errors(unpickled):
    error = unpickled["error"]
    assert type(error) is InputError
    assert (error.source, error.line, error.token) == ("deals.txt", 3, "1S")
    assert type(unpickled["table error"]) is TableError


@each_recorded("results")
def test_results_are_frozen_dataclasses_that_print_the_same(release, asked, old):
    fields = json.loads(json.dumps(dataclasses.asdict(today(asked)), default=str))
    assert_extends(fields, old["asdict"])
    assert (str(today(asked)), repr(today(asked))) == (old["str"], old["repr"])
    result = today(asked)
    assert dataclasses.replace(result) == result
    assert type(result)(*(getattr(result, name) for name in old["asdict"])) == result
    if "__slots__" not in vars(type(result)):
        assert set(vars(today(asked))) >= set(old["asdict"])
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(result, next(iter(fields)), 0)


@each_recorded("values")
def test_plain_values_are_the_same(release, asked, old):
    assert repr(today(asked)) == old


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
    if {"--json", "--bets"} <= set(asked):
        assert_extends(json.loads(out), json.loads(old))  # it has gained `net`
    else:
        assert (status, out) == (0, old)


@each_release
def test_check_passes_for_the_tables_that_it_built(release):
    rules = list(release.glob("*.toml"))
    if release == SECOND:
        rules += ["421", *runpy.run_path(release / "rules.py")["RULES"]]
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
