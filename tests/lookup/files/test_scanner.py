"""Rows that the native engine takes in bulk give just what Python makes of them one by one."""

import io
import random
from collections import Counter

import pytest

from lookup import ENGINE, InputError, poker
from lookup._files.reader import read_file
from lookup.poker._files.deals import DealFormat
from lookup.poker._files.scanner import Scanner
from tests.helpers import NAMES, scaled

native = pytest.mark.skipif(ENGINE != "native", reason="the Python engine has no scanner")

ODD_CELLS = [
    *["", " ", "-", "_", "--", "fold", "NA", "N/A", "nan", "folded!", "x", "7", "12.5", "S5"],
    *["2c", "2c 3c", "2c-3c", "2c 3c x", "Jk", "2♣", "10h", '"', '""', '"a,b"', 'a"b'],
    *["#", "# x", "#17", "#N/A", "a #1", "a # b", "// x", "a // b", "a//b", "1/2", "2c # x"],
]
ODD_ENDS = [" # note", " // note", ' # a,"b', " #note", " #N/A", "# x", " ", ",", ",,", " x"]


def random_table(rng, players, odd_share):
    delimiter = rng.choice(",;\t| ")
    names = [f"p{seat}" for seat in range(1, players + 1)] + ["flop", "turn", "river"]
    names += rng.sample(["id", "note"], rng.randrange(3))
    rng.shuffle(names)
    within = "" if delimiter == " " else rng.choice(["", " ", "-"])
    quote = rng.choice(["", "", '"'])
    lines = [delimiter.join(names)]
    for number in range(12):
        cards = rng.sample(NAMES[:52], 2 * players + 5)
        cells = {f"p{seat + 1}": within.join(cards[2 * seat :][:2]) for seat in range(players)}
        cells |= {"flop": within.join(cards[-5:-2]), "turn": cards[-2], "river": cards[-1]}
        cells |= {"id": str(number), "note": rng.choice(["ok", cells["p1"]])}
        row = [f"{quote}{cells[name]}{quote}" for name in names]
        if number and rng.random() < odd_share:
            row[rng.randrange(len(row))] = rng.choice(ODD_CELLS)
        end = rng.choice(ODD_ENDS) if number and rng.random() < odd_share else ""
        lines.append(delimiter.join(row) + end)
    return rng.choice(["\n", "\r\n"]).join(lines)


def random_bare_rows(rng, players, odd_share):
    usual_end = rng.choice(["", *ODD_ENDS[:4]])
    lines = []
    for _ in range(12):
        end = rng.choice(ODD_ENDS) if rng.random() < odd_share else usual_end
        lines.append(" ".join(rng.sample(NAMES[:52], 2 * players + 5)) + end)
    return "\n".join(lines)


def outcome(text, options):
    try:
        return list(poker.read_deals(io.StringIO(text), **options)), poker.tally(
            io.StringIO(text), **options
        )
    except InputError as error:
        return str(error)


@native
@pytest.mark.parametrize("write", [random_table, random_bare_rows])
def test_the_scanner_agrees_with_python(write, monkeypatch):
    rng = random.Random(37)
    cases = []
    for _ in range(scaled(1500)):
        players = rng.choice([2, 2, 3, 6, 10])
        options = {"skip_unfinished": rng.random() < 0.7, "one_deck": rng.random() < 0.7}
        text = write(rng, players, odd_share=rng.choice([0.05, 0.2]))
        options["players"] = players
        cases.append((text, options, outcome(text, options)))
    assert sum(isinstance(scanned, str) for _, _, scanned in cases) < len(cases) * 3 / 4

    monkeypatch.setattr(Scanner, "scan", lambda self, lines: (b"", (), 0))
    for text, options, scanned in cases:
        assert scanned == outcome(text, options), text


@native
@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("", ["Ah Kh Qs Qd Qh 7h 2c 9h 3s # a note", "Ah Kh Qs Qd Qh 7h 2c 9h 4s # another"]),
        ("p1,p2,board", ["Ah Kh,Qs Qd,Qh 7h 2c 9h 3s // a note"]),
        ("p1,p2,p3,board,note", ["AhKh,,QsQd,Qh7h2c9h3s,ok", "NA,AhKh,QsQd,Qh7h2c9h3s,AhKh"]),
        ("p1,p2,board", ["Ah Kh,Qs Qd,Qh 7h 2c 9h 3s", "Ah Kh,Qs Qd,Qh 7h 2c", "Ah Kh,-,"]),
    ],
)
def test_ordinary_rows_come_in_large_batches(header, rows):
    form = DealFormat(poker.game("holdem")._load(), skip_unfinished=True)
    assert len(list(read_file([header, *rows * 2000], form, None))) < 30


@pytest.mark.parametrize(
    ("name", "held", "board_size"),
    [
        ("omaha", 4, 5),
        ("omaha-hi-lo", 4, 5),
        ("stud-hi-lo", 7, 0),
        ("badugi", 4, 0),
        ("razz", 7, 0),
    ],
)
def test_several_players_tally_as_their_showdowns_go(name, held, board_size):
    game = poker.game(name)
    rng = random.Random(name)
    lines = ["p1,p2,p3,p4,p5,board"]
    outcomes = Counter()
    for _ in range(scaled(1500)):
        cards = rng.sample(NAMES[:52], 5 * held + board_size)
        hands = [" ".join(cards[held * seat :][:held]) for seat in range(5)]
        for seat in rng.sample(range(5), rng.randrange(4)):
            hands[seat] = None
        board = " ".join(cards[5 * held :])
        lines.append(",".join([hand or "" for hand in hands] + [board]))
        shares = game.showdown(hands, board).shares
        outcomes[shares.index(max(shares)) if shares.count(max(shares)) == 1 else "draw"] += 1

    tally = game.tally(lines)
    assert (*tally.wins, tally.draws) == tuple(outcomes[each] for each in [*range(5), "draw"])
