"""What release 1.0.0 offered still works. The fixtures were written by that release."""

import dataclasses
import inspect
import json
import pickle

import pytest

from lookup import InputError, TableError, camel, dice, poker
from tests.helpers import FOUR_DEALS_RESULT, ROOT

FIXTURES = ROOT / "tests" / "fixtures" / "format-1"
RECORDED = json.loads((FIXTURES / "recorded.json").read_text("utf-8"))


@pytest.fixture(autouse=True)
def house_tables(user_folder, monkeypatch):
    monkeypatch.setenv("HANDRANK_TABLES", str(FIXTURES))


@pytest.fixture(params=[0, 2, 5])
def unpickled(request):
    return pickle.loads((FIXTURES / f"objects-{request.param}.pickle").read_bytes())


def today(code):
    return eval(code, {"poker": poker, "dice": dice, "camel": camel})


def texts(kind):
    paths = sorted(FIXTURES.glob(f"text/{kind}.*"))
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


def test_pickled_results_and_games(unpickled):
    for code in [*RECORDED["results"], *RECORDED["others"]]:
        old, new = unpickled[code], today(code)
        assert (type(old), old, hash(old), str(old)) == (type(new), new, hash(new), str(new))
        assert pickle.loads(pickle.dumps(old)) == new


def test_pickled_functions(unpickled):
    for code in RECORDED["functions"]:
        old, new = unpickled[code], today(code)
        assert old.__name__ == new.__name__
        assert old == new or old.__self__ == new.__self__
    assert unpickled["poker.evaluate"]("As Ks Qs Js Ts") == 7462
    assert unpickled["poker.game('razz').evaluate"]("As 2s 3s 4s 5s") == 6175


def test_pickled_errors(unpickled):
    error = unpickled["error"]
    assert (type(error), error.source, error.line, error.token) == (
        InputError,
        "deals.txt",
        3,
        "1S",
    )
    assert type(unpickled["table error"]) is TableError


@pytest.mark.parametrize("code", RECORDED["results"])
def test_results_are_frozen_dataclasses_that_print_the_same(code):
    old = RECORDED["results"][code]
    fields = json.loads(json.dumps(dataclasses.asdict(today(code)), default=str))
    assert_extends(fields, old["asdict"])
    assert (str(today(code)), repr(today(code))) == (old["str"], old["repr"])
    result = today(code)
    assert dataclasses.replace(result) == result
    assert type(result)(*(getattr(result, name) for name in old["asdict"])) == result
    assert set(vars(today(code))) >= set(old["asdict"])
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(result, next(iter(fields)), 0)


@pytest.mark.parametrize("code", RECORDED["functions"])
def test_functions_take_the_same_arguments(code):
    old = RECORDED["functions"][code]
    found = list(inspect.signature(today(code)).parameters.values())
    assert [[each.name, each.kind.name, repr(each.default)] for each in found[: len(old)]] == old
    assert all(each.default is not each.empty for each in found[len(old) :])


@pytest.mark.parametrize(("command", "printed"), RECORDED["commands"], ids=lambda item: item[0])
def test_commands_print_the_same(command, printed, handrank, monkeypatch):
    monkeypatch.chdir(FIXTURES)
    assert handrank(*command)[:2] == (0, printed)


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
