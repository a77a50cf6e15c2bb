"""Files of deals as people have them: several players, empty seats, and names of their own."""

import csv
import io
import json
import re
import shlex
from collections import Counter

import pytest
from phevaluator import evaluate_cards

from lookup import InputError, camel, dice, poker
from tests.helpers import NAMES, random_hands

# On this board, the flush beats the set, which beats the pair.
FLUSH, SET, PAIR, BOARD = "Ah Kh", "Qs Qd", "Jc Jd", "Qh 7h 2c 9h 3s"


def wins(text, **options):
    return poker.tally(text.splitlines(), **options).wins


@pytest.mark.parametrize("players", range(2, 11))
def test_any_number_of_players_against_phevaluator(players):
    lines = [",".join([f"seat{seat}" for seat in range(1, players + 1)]) + ",board"]
    outcomes = Counter()
    for number, deal in enumerate(random_hands(400, 2 * players + 5)):
        hands = {seat: deal[2 * seat : 2 * seat + 2] for seat in range(players)}
        if players > 2 and number % 3:
            del hands[number % players]
        groups = [hands.get(seat, ()) for seat in range(players)] + [deal[-5:]]
        lines.append(",".join(" ".join(NAMES[card] for card in group) for group in groups))

        ranks = {seat: evaluate_cards(*hand, *deal[-5:]) for seat, hand in hands.items()}
        best = [seat for seat, rank in ranks.items() if rank == min(ranks.values())]
        outcomes[best[0] if len(best) == 1 else "draw"] += 1

    tally = poker.tally(lines)
    assert tally.wins == tuple(outcomes[seat] for seat in range(players))
    assert tally.draws == outcomes["draw"]


def test_three_players_print_three_lines_and_the_draws():
    tally = poker.tally([f"{PAIR} {SET} {FLUSH} {BOARD}"], players=3)
    assert str(tally) == "1: 0\n2: 0\n3: 1\nD: 0"


@pytest.mark.parametrize(
    "text",
    [
        f"Villain (BB): {SET}  Hero (SB): {FLUSH}  Board: {BOARD}",
        f"# Hand 2: hero\n{FLUSH} {SET} {BOARD}",
        f"villainHolding,heroHolding,hero_position,board_flop,board_turn,board_river\n"
        f"{SET},{FLUSH},BB,Qh 7h 2c,9h,3s",
        "Ah-Kh Qs-Qd Qh_7h_2c_9h_3s // the flush",
        ",".join([f"x{column}" for column in range(500)]) + ",p2,p1,board\n"
        f"{'7,' * 500}{SET},{FLUSH},{BOARD}",
    ],
    ids=range(5),
)
def test_the_flush_is_player_one(text):
    assert wins(text) == (1, 0)


@pytest.mark.parametrize(
    "unfinished", [f"{FLUSH},{SET},", f"{FLUSH},{SET},Qh 7h 2c", f"-,{SET},{BOARD}"]
)
@pytest.mark.parametrize("place", [1, 2])
def test_unfinished_deals(handrank, unfinished, place):
    lines = ["hero,villain,board", f"{FLUSH},{SET},{BOARD}"]
    lines.insert(place, unfinished)
    with pytest.raises(InputError, match=f"line {place + 1}: .*--skip-unfinished"):
        poker.tally(lines)
    tally = poker.tally(lines, skip_unfinished=True)
    assert (tally.wins, tally.skipped) == ((1, 0), 1)
    run = handrank("poker", "--skip-unfinished", stdin="\n".join(lines))
    assert run.out == "1: 1\n2: 0\nD: 0\n"
    assert "skipped 1 unfinished deal" in run.err


@pytest.mark.parametrize("nothing", ["", "-", "fold ", "Muck", "NA", "NaN", "None", "NULL"])
def test_the_spellings_of_an_empty_seat(nothing):
    assert wins(f"p1,p2,p3,board\n{SET},{nothing},{FLUSH},{BOARD}") == (0, 0, 1)
    assert wins(f"p1: {SET} p2: {nothing} p3: {FLUSH} board: {BOARD}") == (0, 0, 1)


@pytest.mark.parametrize("delimiter", ",;\t")
def test_an_empty_seat_needs_a_header(delimiter):
    def table(*rows):
        return "\n".join(delimiter.join([*row, BOARD]) for row in rows)

    for text in (
        table([SET, FLUSH, ""], [SET, "", FLUSH]),
        table(["", SET, FLUSH], [SET, "", FLUSH]),
    ):
        with pytest.raises(InputError, match="line 2: a seat may be empty"):
            wins(text)
    text = table([SET, PAIR, FLUSH], [SET, FLUSH, ""])
    with pytest.raises(InputError, match="line 2: a seat may be empty"):
        wins(text, players=3, skip_unfinished=True)
    assert wins(text, columns="p1,p2,p3,board") == (0, 1, 1)
    # A column that is always empty only spaces the others out.
    assert wins(table([SET, "", FLUSH], [FLUSH, "", SET])) == (1, 1)


def test_a_seat_that_the_first_row_leaves_empty_is_not_overlooked():
    text = f"Ann,Bob,Cat,board\n{SET},{PAIR},,{BOARD}\n{SET},{PAIR},{FLUSH},{BOARD}"
    for options in ({}, {"players": "Ann,Bob"}):
        with pytest.raises(InputError, match=r"line 3: .*--players Ann,Bob,Cat"):
            wins(text, **options)
    assert wins(text, players="Ann,Bob,Cat") == (1, 0, 1)


def test_a_label_that_the_first_row_lacks():
    text = "Hand #1: {0}: {SET} {1}: {PAIR} Board: {BOARD}\n{0}: {SET} {2}: {FLUSH} Board: {BOARD}"
    by_name = text.format("Ann", "Bob", "Cat", **globals())
    with pytest.raises(InputError, match=r"line 2: .*--players"):
        wins(by_name)
    assert wins(by_name, players="Ann,Bob,Cat") == (1, 0, 1)
    with pytest.raises(InputError, match="no column or label is named 'Bbo'"):
        wins(by_name, players="Ann,Bbo,Cat")
    assert wins(text.format("Seat 1", "Seat 2", "Seat 3", **globals()), players=3) == (1, 0, 1)


def test_any_deck_lets_players_share_a_card_but_not_repeat_one():
    assert wins(f"Ah Kh Ah Qd {BOARD}", one_deck=False) == (1, 0)
    with pytest.raises(InputError, match="repeated"):
        wins(f"Ah Kh Ah Qd {BOARD}")
    with pytest.raises(InputError, match="repeated"):
        wins(f"Ah Qh {SET} {BOARD}", one_deck=False)


def test_files_share_their_players(handrank, tmp_path):
    texts = {
        "monday": f"Ann: {FLUSH} Bob: {SET} Board: {BOARD}",
        "tuesday": f"Bob: {SET} Ann: {FLUSH} Board: {BOARD}",
        "others": f"Eve: {SET} Ann: {FLUSH} Board: {BOARD}",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    assert handrank("poker", tmp_path / "monday", tmp_path / "tuesday").out == "1: 2\n2: 0\nD: 0\n"
    assert (
        "tally the files apart" in handrank("poker", tmp_path / "monday", tmp_path / "others").err
    )


def test_a_row_is_never_taken_for_a_header(handrank):
    text = f"player,hole,board\nPlayer0,{SET},{BOARD}\nPlayer1,2h 6c,"
    run = handrank("rank", stdin=text)
    assert "line 3" in run.err
    assert "--skip-unfinished" in run.err


def test_other_games_drop_no_data():
    with pytest.raises(InputError, match="'second' holds '652'"):
        list(dice.read_rolls(["roll,second", "421,652"]))
    with pytest.raises(InputError, match="'other' holds 'QQQJA'"):
        camel.winnings(["hand,bid,other", "KK677,28,QQQJA"])


def test_kept_columns(handrank):
    text = f'Game ID,hero,villain,board,note\n-7,{SET},{FLUSH},{BOARD},"=1, or 2"'
    run = handrank("poker", "--csv", "--keep", "game_id,note", stdin=text)
    [row] = csv.DictReader(io.StringIO(run.out))
    assert (row["game_id"], row["winner"]) == ("-7", "2")
    assert row["note"].endswith("=1, or 2")
    assert not row["note"].startswith("=")  # A spreadsheet must not run it.

    data = json.loads(handrank("poker", "--json", "--keep", "Game ID", stdin=text).out)
    assert (data["Game ID"], data["winners"]) == ("-7", [1])
    assert "no column is named 'pot'" in handrank("poker", "--csv", "--keep", "pot", stdin=text).err

    data = json.loads(handrank("rank", "--json", "--keep", "id", stdin=f"id,hand\n5,{BOARD}").out)
    assert (data["id"], data["category"]) == ("5", "high card")


@pytest.mark.parametrize(
    ("command", "text", "printed"),
    [
        ("poker", f"table,ann,bob\n{BOARD},{SET},{FLUSH}", "1: 0\n2: 1\nD: 0"),
        ("poker", f"ann,bob,eve,board\n{PAIR},{SET},{FLUSH},{BOARD}", "1: 0\n2: 0\n3: 1\nD: 0"),
        ("poker", f"hero,villain,caller,board\n{PAIR},{SET},{FLUSH},{BOARD}", "3: 1"),
        ("poker", f"Spieler 2;Spieler 1;Tisch\n{SET};{FLUSH};{BOARD}", "1: 1\n2: 0"),
        ("poker", "flop1,flop2,flop3,turn,river,a,b,c,d\nQh,7h,2c,9h,3s,Qs,Qd,Ah,Kh", "2: 1"),
        ("poker", f"hero,villain,board\n{SET},{FLUSH},{BOARD}\n{SET},{FLUSH},", "2: 1"),
        ("poker", "b1,b2,b3,b4,b5,h1,h2,v1,v2\nQh,7h,2c,9h,3s,Ah,Kh,Qs,Qd", "1: 1"),
        ("poker", "f1,f2,f3,t,r,a1,a2,b1,b2\nQh,7h,2c,9h,3s,Ah,Kh,Qs,Qd", "1: 1"),
        ("poker", f"hero,villain,board\nAh Qd,{FLUSH},{BOARD}", "2: 1"),
        ("camel", "Einsatz;Karten\n765;32T3K", "Part 1: 765"),
        ("rank", f"mine,theirs,board\n{SET},{FLUSH},{BOARD}", "Three of a kind"),
        ("rank", "1,10,1,11,1,13,1,12,1,9,8", "Straight flush"),
        ("dice", "ann,bob\n652,421", "421\n652"),
        ("dice", "roll,second\n652,421", "421\n652"),
        ("camel", "hand,bid,other\nKK677,28,QQQJA", "Part 1: 28"),
    ],
)
def test_the_advice_of_a_refusal_reads_the_file(handrank, command, text, printed):
    refused = handrank(command, stdin=text)
    assert refused.status == 1
    flags = re.search(r"add (--[^;(\n]+)", refused.err)[1]
    assert printed in handrank(command, *shlex.split(flags), stdin=text).out


def test_the_uci_data_has_its_published_classes(handrank, corpus):
    """The data set has a class of its own for the royal flush."""
    names = ",".join([f"S{card},C{card}" for card in range(1, 6)]) + ",class"
    path = corpus / "poker-hand-training-true.data"
    run = handrank("rank", "--file", path, "--columns", names, "--csv", "--keep", "class")
    rows = list(csv.DictReader(io.StringIO(run.out)))
    assert len(rows) == 25_010
    for row in rows:
        assert row["category"] == poker.CATEGORIES[min(int(row["class"]), 8)]
