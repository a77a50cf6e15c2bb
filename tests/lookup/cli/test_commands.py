import json

import pytest

from lookup import ENGINE
from lookup._cli.dispatch import COMMANDS
from tests.helpers import FIVE_BIDS, FOUR_DEALS, FOUR_DEALS_RESULT

DEALS = "\n".join(FOUR_DEALS)
BIDS = "\n".join(FIVE_BIDS)


def test_version_and_help(handrank):
    assert ENGINE in handrank("--version").out
    for command in COMMANDS:
        status, out, _ = handrank(command, "--help")
        assert status == 0
        assert "example:" in out
        assert "--json" in out
        assert "'" not in out.partition("example:")[2]  # cmd.exe knows only double quotes


def test_poker(handrank, tmp_path):
    assert handrank("poker", stdin=DEALS) == (0, FOUR_DEALS_RESULT + "\n", "")
    ten = tmp_path / "ten.txt"
    ten.write_text("Five each\n5H 5C 6S 7S KD 2C 3S 8S 8D TD\n")
    status, out, err = handrank("poker", ten, "--json", "-", stdin=DEALS)
    expected = {"first": 2, "second": 2, "draws": 1, "wins": [2, 2], "skipped": 0}
    assert (status, json.loads(out)) == (0, expected)
    assert err == f"handrank: note: {ten}, line 1: skipped as a title: 'Five each'\n"
    assert handrank("poker", "--cards", 9, stdin=DEALS.replace(" ", "\n")).out.startswith("1: 2")
    assert handrank("poker", "--game", "badugi", stdin="Ac2d3h4s KcQdJhTs").out.startswith("1: 1")


def test_poker_explained(handrank):
    out = handrank("poker", "--explain", stdin=DEALS).out
    assert out.endswith(FOUR_DEALS_RESULT + "\n")
    for reason in ("kings against twos", "flush beats straight", "both play the board"):
        assert reason in out
    lines = handrank("poker", "--explain", "--json", stdin=DEALS).out.splitlines()
    deals = list(map(json.loads, lines))
    assert [deal["winners"] for deal in deals] == [[1], [0], [0], [0, 1]]
    assert (deals[3]["line"], deals[3]["shares"]) == (4, [0.5, 0.5])
    assert set(deals[0]["hands"][0]) == {
        *["strength", "category", "title", "cards", "plays_as", "low", "points"]
    }


@pytest.mark.parametrize("flags", [[], ["--json"], ["--explain"]])
@pytest.mark.parametrize(
    ("command", "good", "bad"),
    [
        (["poker"], DEALS, "2C 5H AS KS 2D 4D QD KH 1S"),
        (["camel"], "\n".join(FIVE_BIDS[:4]), "1S"),
        (["dice", "--file"], "421\n111\n654\n221", "1S"),
    ],
)
def test_an_error_is_one_line_and_leaves_no_result(handrank, tmp_path, command, good, bad, flags):
    path = tmp_path / "in\u202eput.txt"  # it would turn the rest of the line around
    path.write_text(f"{good}\n{bad}\n")
    status, out, err = handrank(*command, path, *flags)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "in\\u202eput.txt, line 5: '1S'" in err


@pytest.mark.parametrize("command", [["poker"], ["camel"], ["dice", "--file"]])
def test_unusable_files(handrank, tmp_path, command):
    (tmp_path / "empty").touch()
    (tmp_path / "zip").write_bytes(b"PK\3\4\x14\0\0\0\x08\0" + bytes(range(256)))
    for name, cause in [
        ("none", "No such"),
        ("", "directory"),
        ("empty", "is empty"),
        ("zip", "binary"),
    ]:
        status, out, err = handrank(*command, tmp_path / name)
        assert (status, out, err.count("\n")) == (1, "", 1)
        assert cause in err
        assert str(tmp_path / name) in err


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "chess",
        "poker --cards 8",
        "poker --expl",
        "camel --part 3",
        "camel --game x",
        "showdown",
        "equity AA KK --exact --samples 5",
        "equity AA KK --samples 0",
        "reroll",
        "reroll 421 --target 421 --lead 1",
    ],
)
def test_bad_usage(handrank, arguments):
    status, out, err = handrank(*arguments.split())
    assert status == 2
    assert out == ""
    assert "usage:" in err


def test_camel(handrank):
    assert handrank("camel", stdin=BIDS) == (0, "Part 1: 6440\nPart 2: 5905\n", "")
    assert handrank("camel", "-", "--part", 2, stdin=BIDS).out == "5905\n"
    assert json.loads(handrank("camel", "--json", stdin=BIDS).out) == {"part1": 6440, "part2": 5905}
    *_, best, total = handrank("camel", "--part", 2, "--explain", stdin=BIDS).out.splitlines()
    assert (" ".join(best.split()), total) == ("5 KTJJT KTTTT four of a kind 220 1100", "5905")
    report = json.loads(handrank("camel", "--json", "--explain", stdin=BIDS).out)
    for part in ("part1", "part2"):
        assert sum(row["winnings"] for row in report[f"{part}_hands"]) == report[part]


def test_dice(handrank, tmp_path):
    assert handrank("dice", "122", "[321, 654]", "1 2 4", "221").out == "421\n654\n321\n221\n221\n"
    assert handrank("dice", stdin="Rolls\n⚀⚀⚀\n\n4;2;1\n").out == "421\n111\n"
    (tmp_path / "rolls").write_text(json.dumps([[3, 2, 1], [2, 1, 1]], indent=1), "utf-16")
    assert handrank("dice", 222, "--file", tmp_path / "rolls").out == "211\n222\n321\n"
    assert handrank("dice", 116, "--explain").out == "611: two aces, 6 points\n"
    assert json.loads(handrank("dice", 124, "--json").out) == [
        {"strength": 56, "points": 10, "category": "421", "dice": [4, 2, 1], "roll": "421"}
    ]


@pytest.mark.parametrize(
    "first", ["427", "42", "4211", "421654", "#N/A,2,1", "4x1", "4 2 x", "4,2", "roll 421", "[4, 2"]
)
def test_a_first_roll_with_a_typo_is_no_title(handrank, first):
    assert handrank("dice", stdin=f"{first}\n654\n")[:2] == (1, "")


@pytest.mark.parametrize("title", ["Friday, at the bar", "Round 1", "Rolls on 2026-12-25", "-----"])
def test_titles_above_rolls(handrank, title):
    status, out, err = handrank("dice", stdin=f"{title}\n654\n")
    assert status == 0
    assert out == "654\n"
    assert f"title: '{title}'" in err


def test_showdown(handrank):
    hands = ["Kc Kd", "9c 9d", "--board", "Kh 9h 2s", "--board", "2d 3c"]
    assert "Full house, kings over twos (Kc Kd Kh 2d 2s)" in handrank("showdown", *hands).out
    assert json.loads(handrank("showdown", *hands, "--json").out)["winners"] == [0]
    twice = ["As Ks Qs Js Jk"] * 2
    assert handrank("showdown", *twice, "--jokers", 2).status == 1
    out = handrank("showdown", *twice, "--jokers", 1, "--wild", 2, "--any-deck").out
    assert (out.count("Jk=Ts"), out.count("takes 1/2")) == (2, 2)


def test_equity(handrank):
    out = handrank("equity", "AhKh", "QQ+,AKs", "--board", "Qh 7h 2c").out
    assert "44.31%" in out
    assert "#########..." in out
    assert "Exact" in out
    assert "Outs" not in out
    known = ["equity", "AhKh", "QsQd", "--board", "Qh 7h 2c 3s", "--dead", "Jh"]
    assert handrank(*known).out.endswith("\nOuts for player 1 (6): Th 9h 8h 6h 5h 4h\n")
    report = json.loads(handrank(*known, "--json").out)
    assert (report["wins"], report["deals"], report["outs"][1]) == ([6, 37], 43, None)
    sampled = ["equity", "AA", "KK", "--samples", 500, "--seed", 1]
    assert "Sampled from 500 deals" in handrank(*sampled).out
    assert handrank(*sampled) == handrank(*sampled)


def test_reroll(handrank):
    arguments = ["reroll", 642, "--target", 421, "--rerolls", 1]
    assert handrank(*arguments).out == "Keep 4 and 2: chance 1/6 (16.67%)\n"
    assert json.loads(handrank(*arguments, "--json").out) == {
        "keep": [4, 2],
        "chance": 1 / 6,
        "points": None,
    }
