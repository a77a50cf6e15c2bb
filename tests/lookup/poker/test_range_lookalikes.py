"""Lists, other tools' brackets and spreadsheets' errors never pass for some other range."""

import pytest

from lookup import InputError, poker

OMAHA = poker.game("omaha")


@pytest.mark.parametrize("name", ["holdem", "omaha"])
@pytest.mark.parametrize("mark", ["*", "**", "  *", "-", "+", "\u2022", "1.", "1)", "* [ ]"])
def test_a_bulleted_list_is_refused(name, mark):
    game, lines = poker.game(name), [f"{mark} AA", f"{mark} KK"]
    for written in (lines, "\n".join(lines), " ".join(lines), lines[0], {lines[0]: 1}):
        with pytest.raises(InputError, match="bullet"):
            game.parse_range(written)
        with pytest.raises(InputError, match="bullet"):
            game.equity([written, "random"])


@pytest.mark.parametrize("text", ["AA *", "AA\n*\nKK", "*\tAA", "*,AA\n*,KK", "* AA:0.5"])
def test_a_stray_star_is_refused(text):
    with pytest.raises(InputError, match="may be every hand"):
        poker.parse_range(text)


@pytest.mark.parametrize(
    ("text", "weight"),
    [
        ("*", 1326),
        ("* ! AA", 1320),
        ("*,AA:0.5", 1323),
        ("*\nAA:0.5", 1323),
        (["*", "AA:0.5"], 1323),
        ("*:0.5 AA", 666),
        ("(*):0.5", 663),
        ("0.5(*),AA", 666),
        ("[50]*[/50],AA", 666),
        ("AA:0.5,*!AA", 1323),
    ],
)
def test_a_star_that_means_every_hand(text, weight):
    assert sum(poker.parse_range(text).values()) == weight


@pytest.mark.parametrize(
    "text",
    [
        *("[X][X][X][X]", "[x] [x] [x] [x]", "(X)(X)(X)(X)", "{*}{*}{*}{*}", "[X],[X],[X],[X]"),
        *("AA[X][X]", "[AA]xx", "(AA)(KK)", "[AA][KK]", "[AK] [QJ]", "[X][X][X][X]:0.5"),
        *("AA x x", "AAK x", "x x x x", "AA xx KK"),
    ],
)
def test_pieces_of_an_omaha_hand_are_refused(text):
    with pytest.raises(InputError, match="piece of"):
        OMAHA.parse_range(text)


def test_the_spellings_that_the_error_offers():
    assert len(OMAHA.parse_range("xxxxr")) == 13**4
    assert len(OMAHA.parse_range("[25]AA[/25],0.25(KK)")) == 2 * 6961 - 36


@pytest.mark.parametrize("cell", ["#N/A", "#REF!", "#DIV/0!", "#NAME?", "#NV", "#¡VALOR!"])
@pytest.mark.parametrize("layout", ["AA\n{}\nKK", "AA\t{}\tKK", "{},AA", "AA,{}", "AA: {}"])
def test_a_spreadsheets_error_in_a_file(handrank, tmp_path, cell, layout):
    (tmp_path / "range.txt").write_text(layout.format(cell), "utf-8")
    status, out, err = handrank("range", f"@{tmp_path}/range.txt")
    assert (status, out, cell.rstrip("!") in err) == (1, "", True)


def test_comments_in_a_file(handrank, tmp_path):
    text = "#-----\n#TODO: more\n#note\n# N/A\nAA # was #N/A\n#KK,QQ\n#AKs\n"
    (tmp_path / "range.txt").write_text(text)
    assert ": 6 hands" in handrank("range", f"@{tmp_path}/range.txt").out


@pytest.mark.parametrize("text", ["AA, KK, 5 %", "5 %", "AA:5 %", "AA 5\u00a0%, KK 20 %"])
def test_a_space_before_a_per_cent_sign(text):
    with pytest.raises(InputError, match="write '5%'"):
        poker.format_range(text)


def test_advice_on_a_weight_holds_no_bad_word():
    with pytest.raises(InputError, match="write 'AA:5%'"):
        poker.format_range("KK, foo 5")


@pytest.mark.parametrize("hand", ["As ?", "As?", "? ?", "As ???", ["As", "?"]], ids=repr)
def test_a_single_question_mark(hand):
    with pytest.raises(InputError, match=r"write \?\? for each card"):
        poker.equity([hand, "KhKd"])
