"""`handrank range`, and results in a notebook."""

import json
import re
from xml.etree import ElementTree

import pytest

import tablegen
from lookup import poker
from lookup._render.style import Style
from tests.judges import CARD_GAMES

QUESTION = ["range", "QQ+,AKs:0.5,72o", "--against", "JJ+", "--board", "Qh 7h 2c 3s"]


def texts_of(picture):
    return [
        element.text
        for element in ElementTree.fromstring(picture).iter()
        if element.tag.endswith("text")
    ]


def test_the_grid_has_suited_hands_above_the_diagonal(handrank):
    title, _, *rows = handrank("range", "AA,AKs,72o,AhQh").out.splitlines()
    assert title == "AA,AKs,72o,AhQh: 23 hands"
    assert rows[0].split()[:5] == ["A", "AA", "AKs", "AQs*", "."]
    assert rows[12].split() == ["2", *"." * 7, "72o", *"." * 5]


def test_text_picture_and_json_agree(handrank, tmp_path):
    status, out, _ = handrank(*QUESTION, "--svg", tmp_path / "range.svg")
    numbers = json.loads(handrank(*QUESTION, "--json").out, parse_constant=pytest.fail)
    aces = poker.equity(["AA", "JJ+"], "Qh 7h 2c 3s").shares[0]
    assert (status, numbers["hands"], numbers["grid"][0][0]) == (0, 26, pytest.approx(aces))
    assert (numbers["grid"][1][0], numbers["hits"]["set"]) == (None, 3 / 24)
    assert f"\nA {100 * aces:.1f}" in out
    assert re.search(r"^set +12.5%  #####\.", out, re.M)
    texts = texts_of((tmp_path / "range.svg").read_text("utf-8"))
    assert texts[texts.index("AA") + 1] == f"{100 * aces:.1f}"
    assert {"Equity", "set", "12.5%"} <= set(texts)


def test_colour_adds_nothing_to_read_and_all_fits(handrank, monkeypatch):
    question = ["range", ",".join(["random"] * 30), *QUESTION[2:]]
    plain = handrank(*question).out
    monkeypatch.setattr("lookup._cli.console.style_of", lambda stream: Style(fancy=True))
    coloured = handrank(*question).out
    assert coloured.count("\x1b[38;5;16;48;5;") == 169
    assert re.sub("\x1b.*?m", "", coloured).replace("█", "#") == plain
    assert max(map(len, plain.splitlines())) <= 80


def test_users_text_stays_text(handrank, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a&b;.txt").write_text("AA")
    assert handrank("range", "@a&b;.txt", "--svg", "out.svg").status == 0
    assert texts_of((tmp_path / "out.svg").read_text("utf-8"))[0] == "@a&b;.txt: 6 hands"
    game = poker.game(*tablegen.build(CARD_GAMES[8]))
    for result in (game.describe("As Kd"), game.showdown(["As Kd", "Qs 2d"])):
        assert "<b>" not in result._repr_html_()
        assert "&lt;b&gt;" in result._repr_html_()


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["AhKh", "--board", "Ah 7h 2c"], "empty"),
        (["AhKh", "--against", "AhQh"], "share a card"),
        (["AA", "--board", "2c 3c 4c 5c 6c 7c"], "at most 5"),
        (["AAxx", "--game", "omaha"], "two cards"),
        (["ZZ"], "'ZZ'"),
    ],
)
def test_errors_leave_no_picture(handrank, tmp_path, arguments, named):
    status, out, err = handrank("range", *arguments, "--svg", tmp_path / "range.svg")
    assert status == 1
    assert out == ""
    assert named in err
    assert list(tmp_path.iterdir()) == []


def test_equity_explains_known_hands(handrank):
    question = ["equity", "AhKh", "QQ", "--board", "Qh 7h 2c", "--explain"]
    assert (
        "Player 1 has: ace high; flush draw, nut flush draw, overcards" in handrank(*question).out
    )
    first, second = json.loads(handrank(*question, "--json").out)["holdings"]
    assert (first["made"], second) == ("ace high", None)
    status, _, err = handrank("equity", "AhKh", "QsQd", "--explain")
    assert status == 0
    assert "nothing to explain" in err


def test_notebooks():
    assert "AKs" in texts_of(poker.equities("AK", "QQ", "Qh 7h 2c 3s")._repr_svg_())
    showdown = poker.showdown(["As Ad", "Ks Kd", None], "2c 7h 9d Jc 3s", bets=[5, 5, 1])
    assert "<td>Pair, aces</td>" in showdown.hands[0]._repr_html_()
    assert showdown._repr_html_().count("<tr>") == 4
    assert "<td>11</td>" in showdown._repr_html_()
    assert "<td>25.56%</td>" in poker.equity(["AhKh", "QsQd"], "Qh 7h 2c")._repr_html_()


@pytest.mark.parametrize("flags", [["@{}"], ["AA", "--against", "@{}"]])
def test_a_picture_never_replaces_its_input(flags, handrank, tmp_path):
    path = tmp_path / "range.txt"
    path.write_text("QQ+")
    (tmp_path / "sub").mkdir()
    for name in (path, tmp_path / "sub" / ".." / path.name):
        status, _, err = handrank("range", *(word.format(path) for word in flags), "--svg", name)
        assert status == 1
        assert "overwrite the input" in err
        assert path.read_text() == "QQ+"
