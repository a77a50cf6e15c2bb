import csv
import io
import json

import pytest
from phevaluator.evaluator import evaluate_cards

from tests.helpers import NAMES, random_hands

TRIPS = "Qs Qd Qh 7h 2c"


def rows(run):
    assert run.status == 0, run.err
    return list(csv.DictReader(io.StringIO(run.out)))


def test_arguments(handrank):
    found = handrank("rank", "AhKh", "Q♠, Q♦", "--board", "Qh Jh Th")
    assert found.out.splitlines() == [
        "AhKh  7462  Royal flush (Ah Kh Qh Jh Th)",
        f"Q♠ Q♦  {7463 - evaluate_cards(*'Qs Qd Qh Jh Th'.split())}  "  # noqa: SIM905
        "Three of a kind, queens (Qd Qh Qs Jh Th)",
    ]
    assert json.loads(handrank("rank", TRIPS, "--json").out)["category"] == "three of a kind"


def test_a_public_data_set(handrank):
    hands = [[NAMES[card] for card in hand] for hand in random_hands(300, 5)]
    lines = [f"{at},{','.join(hand)},3" for at, hand in enumerate(hands)]
    text = "\n".join([",card_1,card_2,card_3,card_4,card_5,rank", *lines])
    found = rows(handrank("rank", "--csv", stdin=text))
    assert [int(row["strength"]) for row in found] == [7463 - evaluate_cards(*h) for h in hands]
    assert [row["hand"].split() for row in found] == hands
    assert "handrank rank" in handrank("poker", stdin=text).err


@pytest.mark.parametrize(
    "text",
    [
        TRIPS,
        f"Friday\n\n{TRIPS} # nice",
        f"hand,rank\n{TRIPS},trips",
        f"cards;hand;best hand\n{TRIPS};Three of a kind;{TRIPS}",
        "id,board,hole cards\n7,Qh 7h 2c,Qs Qd",
        "c1,c2,c3,c4,c5,c6,c7\nQs,Qd,Qh,7h,2c,,",
        "rank,card_5,card_4,card_3,card_2,card_1\n3,Qs,Qd,Qh,7h,2c",
        "Hand,,,,\nSQ,DQ,HQ,H7,C2",
    ],
)
def test_forms_of_one_hand(handrank, text):
    (row,) = rows(handrank("rank", "--file", "-", "--csv", stdin=text))
    assert (row["hand"].count(" "), row["description"]) == (4, "Three of a kind, queens")
    assert "handrank rank" in handrank("poker", stdin=text).err


@pytest.mark.parametrize(
    ("arguments", "text", "message"),
    [
        ([], "hero,villain,board\nAsKs,2c2d,Qh7h3c", "'villain' holds '2c2d'"),
        ([], "hand1,hand2,board\nAsKs,2c2d,Qh7h3c", "handrank poker"),
        (["--board", "2c3c4c"], "hand,board\nAsKs,Qh7h3c", "--board too"),
        ([], "c1,c2,c3,c4,c5\nQs,Qd,Qh,7h,2x", "line 2: '2x' is not a card"),
        (["--game", "three-card"], "Qs Qd Qx\nAs Ks Qs", "line 1"),
        (["--game", "omaha"], "Ks 8c Js 5c 3s 5h Qs Qd 9h", "on the board"),
        (["As", "Ks"], "", "double quotes"),
        ([TRIPS, "As As"], "", "hand 2: the card As is repeated"),
        ([], "", "empty"),
    ],
)
def test_refusals(handrank, arguments, text, message):
    status, out, err = handrank("rank", *arguments, stdin=text)
    assert status == 1, err
    assert out == "", err
    assert message in err, err


@pytest.mark.parametrize(
    ("options", "text", "description"),
    [
        ("omaha", "board,hand\n3s 5h Qs Qd 9h,Ks 8c Js 5c", "Two pair, queens and fives"),
        ("holdem --wild 2", "5c 6h 7d 9c 4d 2s Tc", "Straight, ten high"),
        ("421", "roll,count\n124,333", "421, 10 points"),
        ("poker-dice", "AAKKQ", "two pair"),
        ("camel", "KTJJT 220", "Two pair"),
        ("camel --wild J", "hand,type\nKTJJT,2", "Four of a kind"),
    ],
)
def test_every_game(handrank, options, text, description):
    (row,) = rows(handrank("rank", "--csv", "--game", *options.split(), stdin=text))
    assert row["description"] == description


@pytest.mark.parametrize("game", ["holdem", "omaha-hi-lo", "deuces-wild"])
@pytest.mark.parametrize("form", [[], ["--csv"], ["--json"]])
def test_a_file_gives_what_its_hands_give_as_arguments(handrank, game, form):
    """Plain rows are taken in bulk, and the text of a strength is written only once."""
    held = 4 if game == "omaha-hi-lo" else 2
    board = "2c 3d 7h" if game == "deuces-wild" else "2c 3d 7h 9h Kh"
    deck = [card for card in range(52) if NAMES[card] not in board]
    hands = [" ".join(NAMES[card] for card in hand) for hand in random_hands(300, held, deck)]
    command = ["rank", "--game", game, "--board", board, *form]
    header = 1 if form == ["--csv"] else 0
    one_by_one = [handrank(*command, hand).out.splitlines()[header] for hand in hands[::30]]
    for text in ("\n".join(hands), "id,hand\n" + "\n".join(f"7,{hand}" for hand in hands)):
        lines = handrank(*command, stdin=text).out.splitlines()[header:]
        assert (len(lines), lines[::30]) == (300, one_by_one)
    run = handrank(*command, stdin="\n".join([*hands, "2c 2c 2c 2c", *hands]))
    assert ("line 301" in run.err, len(run.out.splitlines())) == (True, 300 + header)
