"""Faulty judges, rules that are too large, and what `tablegen` shows of a table."""

import csv
import io
import json

import numpy as np
import pytest

import lookup
import tablegen
from lookup import InputError
from tablegen import Cards, Dice, Rules
from tests.helpers import ROOT
from tests.tablegen.small_games.games import GAMES

WHEN_EQUAL = Cards(suits_matter="when equal")
NEVER = Cards(suits_matter="never")


def caught(hand):
    try:
        return {"red": hand[0].suit in "hd"}
    except TypeError:
        return {"red": False}


@pytest.mark.parametrize(
    ("deck", "judge", "message"),
    [
        (Dice(), lambda roll: ("sum", 1), "expected a dict of fields"),
        (Dice(), lambda roll: None, "None for every hand"),
        (Dice(), lambda roll: {"points": 1 / (roll[0] - 1)}, "expected a whole number of 32 bits"),
        (Dice(), lambda roll: {"points": 6 // (roll[0] - 1)}, "failed on 11: ZeroDivisionError"),
        (Dice(), lambda roll: {"points": 2**31}, "32 bits"),
        (Dice(), lambda roll: {"points": np.array(roll)}, "expected a whole number"),
        (Dice(), lambda roll: {"name": "a\0"}, "zero byte"),
        (Dice(), lambda roll: {"a": 1 if roll[0] > 1 else True}, "one type"),
        (Dice(), lambda roll: {"ab"[roll[0] % 2]: 1}, "the same for every hand"),
        (Dice(), lambda roll: {"strength": 1}, "a field 'strength'"),
        (Dice(), lambda roll: {"two words": 1}, "identifier"),
        (Dice(), lambda roll: {"key": set(roll)}, "cannot be compared"),
        (Dice(), lambda roll: {"key": float("nan")}, "NaN"),
        (WHEN_EQUAL, lambda hand: {"red": hand[0].suit == "h"}, "only be compared with another"),
        (WHEN_EQUAL, lambda hand: {"red": hand[1].suit in {"h", "d"}}, "only be compared"),
        (WHEN_EQUAL, lambda hand: {"key": hand[0].suit_height}, "only be compared"),
        (WHEN_EQUAL, lambda hand: {"text": f"{hand[0].suit}"}, "only be compared"),
        (WHEN_EQUAL, caught, "when it saw the real suits"),
        (NEVER, lambda hand: {"flush": hand[0].suit == hand[1].suit}, "cannot read suits"),
        (NEVER, lambda hand: {"cards": len(set(hand))}, "cannot read suits"),
        (NEVER, caught, "when it saw the real suits"),
    ],
)
def test_a_faulty_judge(deck, judge, message):
    with pytest.raises(InputError, match=message):
        tablegen.encode(Rules("faulty", judge, deck, hand=2))


@pytest.mark.parametrize(
    ("deck", "size", "message"),
    [
        (Cards(), 7, '133,784,560 calls of the judge.*suits_matter="when equal"'),
        (WHEN_EQUAL, 9, 'at least .* calls.*suits_matter="never"'),
        (Dice(20), 12, "141,120,525 rows.*fewer dice"),
        (Cards(copies=8, suits_matter="never"), 12, "deals"),
    ],
)
def test_rules_that_are_too_large_never_reach_the_judge(deck, size, message):
    with pytest.raises(InputError, match=message):
        tablegen.encode(Rules("large", pytest.fail, deck, hand=size))


@pytest.mark.once
def test_too_many_outcomes():
    rules = Rules("many", lambda roll: {"roll": str(roll)}, Dice(20), hand=6)
    with pytest.raises(InputError, match="over 65,534 different answers"):
        tablegen.encode(rules)


@pytest.mark.parametrize(
    "declare",
    [
        lambda: Cards("AA"),
        lambda: Cards(suits="hx"),
        lambda: Cards(copies=0),
        lambda: Cards(suits_matter="always"),
        lambda: Dice(1),
        lambda: Rules("mine", print, Dice(), hand=[]),
        lambda: Rules("mine", print, Dice(), hand=12, shared=1),
        lambda: Rules("mine", print, Cards("A", "s"), hand=2),
        lambda: Rules("holdem", print, Dice(), hand=1),
    ],
)
def test_bad_declarations(declare):
    with pytest.raises(InputError):
        declare()


def test_points_order_the_hands_unless_there_is_a_key():
    def strengths(judge):
        game = lookup.game(tablegen.encode(Rules("order", judge, Dice(3), hand=1)))
        return list(game.evaluate_many([1, 2, 3]))

    assert strengths(lambda roll: {"points": -roll[0]}) == [3, 2, 1]
    assert strengths(lambda roll: {"points": -roll[0], "key": roll[0] // 2}) == [1, 2, 2]
    assert strengths(lambda roll: {"face": roll[0]}) == [1, 1, 1]


def test_a_long_build_reports_its_progress(tmp_path):
    shares = []
    rules = Rules("long", lambda hand: {}, Cards(), hand=4)
    tablegen.build(rules, out=tmp_path, progress=shares.append)
    assert shares == sorted(shares)
    assert len(shares) > 10
    assert (shares[0] < 0.1, shares[-1]) == (True, 1)


def test_check_names_a_hand_that_differs(tmp_path):
    def rules(bonus):
        return Rules(
            "mine", lambda roll: {"points": sum(roll) + bonus * (roll == (2, 1))}, Dice(), hand=2
        )

    tablegen.build(rules(0), out=tmp_path)
    assert tablegen.check(rules(0), folder=tmp_path).ok
    (problem,) = tablegen.check(rules(5), folder=tmp_path).problems
    assert (problem.kind, problem.hand) == ("other rules", "21")


def test_entries_and_show(generate, tmp_path):
    rules = Rules(
        "mine", lambda roll: {"points": sum(roll), "count": len(set(roll))}, Dice(), hand=2
    )
    (path,) = tablegen.build(rules, out=tmp_path)
    sixes = [entry for entry in tablegen.entries(path) if entry.points == 6]
    assert [(entry.fields["count"], entry.count) for entry in sixes] == [(2, 4), (1, 1)]
    assert generate("show", path, "--csv").out.splitlines()[:2] == [
        "strength,points,field count,example,count",
        "11,12,1,66,1",
    ]
    assert generate("show", path, "--csv", "--every-hand").out.splitlines()[:5] == [
        "tie,hand,points,count",
        ",11,2,1",
        ",21,3,2",
        ",22,4,1",
        "tie,31,4,2",
    ]


def test_every_hand_shows_a_change_of_order(generate, tmp_path):
    (path,) = tablegen.build(ROOT / "data/examples/short-deck-trips.toml", out=tmp_path)
    listings = [
        generate("show", table, "--every-hand", "--csv").out for table in ("short-deck", path)
    ]
    usual, trips = [list(csv.DictReader(io.StringIO(listing))) for listing in listings]
    assert sorted(map(str, usual)) == sorted(map(str, trips))

    def order(rows):
        return list(dict.fromkeys(row["category"] for row in rows))[3:5]

    assert order(usual) == ["three of a kind", "straight"]
    assert order(trips) == ["straight", "three of a kind"]


def test_the_command_ranks_cards(handrank, tmp_path):
    def judge(hand, shared):
        matches = sum(card.rank == shared[0].rank for card in hand)
        return {"points": matches, "note": "=pair"} if matches else None

    (path,) = tablegen.build(Rules("match", judge, NEVER, hand=2, shared=1), out=tmp_path)
    rank = ("rank", "--game", path)
    line = "As Kd | Ah  1  points: 1, note: =pair\n"
    assert handrank(*rank, "As Kd", "--board", "Ah").out == line
    assert (
        handrank(*rank, stdin="As Kd Ah\nAs Kd | 2c").out == f"{line}As Kd | 2c  0  no legal play\n"
    )
    assert "the groups hold 1 and 2" in handrank(*rank, "Ah | As Kd").err

    table = "id,starter,hand\n7,Ah,As Kd\n8,2c,As Kd"
    assert handrank(*rank, "--csv", "--keep", "id", stdin=table).out.splitlines() == [
        "id,hand,strength,points,note",
        "7,As Kd | Ah,1,1,'=pair",
        "8,As Kd | 2c,0,,",
    ]
    last = handrank(*rank, "--json", stdin=table).out.splitlines()[-1]
    assert json.loads(last) == {"strength": 0, "points": None, "note": None}


@pytest.mark.parametrize(
    "text", ["65\n1 2 3 4 5", "id,roll\n1,65\n2,12345", "d1,d2,d3,d4,d5\n6,5,,,\n1,2,3,4,5"]
)
def test_the_command_ranks_throws_of_several_sizes(handrank, tmp_path, text):
    (path,) = tablegen.build(GAMES[5], out=tmp_path)
    strengths = [lookup.game(path).evaluate(roll) for roll in (65, 12345)]
    lines = handrank("rank", "--game", path, stdin=text).out.splitlines()
    assert [line.split()[:2] for line in lines] == [
        ["65", str(strengths[0])],
        ["12345", str(strengths[1])],
    ]


def test_a_bad_die_does_not_blame_the_number_of_dice(tmp_path):
    rules = Rules("twelves", lambda roll: {"points": sum(roll)}, Dice(12), hand=3)
    (path,) = tablegen.build(rules, out=tmp_path)
    game = lookup.game(path)
    assert game.describe("1 2 3").points == 6
    with pytest.raises(InputError, match="expected dice from 1 to 12, with a space or a dash"):
        game.describe("123")


@pytest.mark.parametrize("name", ["sums", "sums.py"])
def test_an_unknown_game_points_to_the_table_of_its_name(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tablegen.build(Rules("sums", lambda roll: {"points": sum(roll)}, Dice(), hand=2), out=".")
    with pytest.raises(InputError, match=r"to open the table 'sums\.tbl', give that path"):
        lookup.game(name)
