"""In both programs, `--` ends the flags, wherever the other arguments stand."""

import shutil

import pytest

from tests.helpers import FIVE_BIDS, FOUR_DEALS, ROOT

RIVER = "2c7h9dJc3s"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("deals.txt", "--csv", "--"):
        (tmp_path / name).write_text("\n".join(FOUR_DEALS))
    (tmp_path / "--json").write_text("\n".join(FIVE_BIDS))
    shutil.copy(ROOT / "tests/fixtures/15e27ec/alike.tbl", "small.tbl")


@pytest.mark.parametrize(
    ("program", "command", "arguments", "flags"),
    [
        ("handrank", "rank", "AsAd KsKd", f"--board {RIVER}"),
        ("handrank", "poker", "deals.txt deals.txt", "--explain"),
        ("handrank", "showdown", "AsAd KsKd", f"--board {RIVER}"),
        ("handrank", "equity", "AsAd KsKd", f"--board {RIVER}"),
        ("handrank", "range", "QQ+", "--dead As"),
        ("handrank", "chances", "AhKh", "--board Qh7h2c"),
        ("handrank", "keep", "JkAs AdKc9h", "--game small.tbl"),
        ("handrank", "camel", "./--json", "--part 2"),
        ("handrank", "dice", "111 421", "--explain"),
        ("handrank", "reroll", "652", "--target 421"),
        ("generate", "build", "421 poker-dice", "--out tables"),
        ("generate", "check", "421 poker-dice", ""),
        ("generate", "show", "421", "--csv"),
        ("generate", "export", "421", "--language c"),
    ],
)
def test_arguments_on_both_sides_of_the_flags(request, program, command, arguments, flags):
    run = request.getfixturevalue(program)
    arguments, flags = arguments.split(), flags.split()
    run(command, *arguments, *flags)  # a first build prints more than a later one
    usual = run(command, *arguments, *flags)
    assert usual.status == 0
    for cut in range(len(arguments) + 1):
        assert run(command, *arguments[:cut], *flags, "--", *arguments[cut:]) == usual


def test_rolls_from_both_sides_are_sorted_together(handrank):
    assert handrank("dice", "111", "--game", "421", "--", "421") == (0, "421\n111\n", "")


def test_a_word_after_the_dashes_is_never_a_flag(handrank):
    assert handrank("camel", "--part", "1", "--", "--json") == (0, "6440\n", "")
    thrice = handrank("poker", "--json", "deals.txt", "./--csv", "./--")
    assert thrice.status == 0
    assert handrank("poker", "deals.txt", "--json", "--", "--csv", "--") == thrice


def test_a_flag_takes_no_value_from_after_the_dashes(handrank):
    status, _, err = handrank("dice", "111", "--game", "--", "421")
    assert status == 2
    assert "--game: expected one argument" in err


def test_a_spare_word_is_named_as_it_was_typed(handrank):
    status, _, err = handrank("reroll", "652", "--json", "--", "--lead")
    assert status == 2
    assert err.endswith("unrecognized arguments: --lead\n")
