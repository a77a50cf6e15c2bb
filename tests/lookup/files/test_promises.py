"""Random deals in random layouts, with one odd line planted anywhere.

The file must give the clean file's deals, or an error that names the odd line.
"""

import csv
import io
import random
from dataclasses import dataclass

import pytest

from lookup import InputError, poker
from tests.helpers import NAMES, scaled

SEAT_NAMES = ["p{}", "Player {}", "seat_{}", "hand{}", "Player{} (cards)", "seat{}Holding"]
BOARDS = [
    {"board": slice(0, 5)},
    {"Community cards": slice(0, 5)},
    {"flop": slice(0, 3), "turn": slice(3, 4), "river": slice(4, 5)},
    {"board_flop": slice(0, 3), "board_turn": slice(3, 4), "board_river": slice(4, 5)},
]
HEADERS = ["# villain hero board", "# p2,p1,board", "board,villain,hero", "villain;hero;board"]
ODD_LINES = [
    *HEADERS,
    "",
    "   ",
    "# a break",
    "// a break",
    "# Hand 2: hero",
    "# Hand 2: villain wins",
    "# board first",
    "# 2c 3c 4c 5c 6c 7c 8c 9c Tc",
    "#-----",
    "#N/A",
    "#17",
    "Villain vs Hero",
    "Friday night",
    "Total,12,30",
    "Player1,2h 6c,",
    "2c 3c 4c",
    "2c 2c 4c 5c 6c 7c 8c 9c Tc",
    "2c 3c 4c 5c 6c 7c 8c 9c Tx",
    "Zoe: 2c 3c  Max: 4c  Board: 6c 7c 8c 9c Tc",
    '"',
    ",,,",
    "...",
]


@dataclass
class File:
    lines: list
    options: dict


def random_deal(rng, players, may_fold):
    cards = rng.sample(NAMES[:52], 2 * players + 5)
    hands = [tuple(cards[2 * seat : 2 * seat + 2]) for seat in range(players)]
    if may_fold:
        for seat in rng.sample(range(players), rng.randrange(players - 1)):
            hands[seat] = None
    return tuple(hands), tuple(cards[-5:])


def bare(rng, deals):
    within = rng.choice([" ", "", "-"])
    between = rng.choice([" ", "  ", " | ", ", "])
    lines = [between.join(map(within.join, [*hands, board])) for hands, board in deals]
    return File(lines, {"players": len(deals[0][0])})


def labelled(rng, deals):
    name = rng.choice(SEAT_NAMES[:4])
    lines = []
    for hands, board in deals:
        parts = [
            f"{name.format(seat)}: {' '.join(hand or '-')}" for seat, hand in enumerate(hands, 1)
        ]
        parts.append(f"Board: {' '.join(board)}")
        rng.shuffle(parts)
        lines.append("  ".join(parts))
    return File(lines, {})


def table(rng, deals):
    name = rng.choice(SEAT_NAMES)
    within = rng.choice([" ", "", "-", "_", ", "])
    no_cards = rng.choice(["", "-"])
    streets = rng.choice(BOARDS)
    others = rng.sample(["id", "pot", "p1_position", "note"], rng.randrange(4))
    rows = []
    for number, (hands, board) in enumerate(deals):
        row = {
            name.format(seat): within.join(hand) if hand else no_cards
            for seat, hand in enumerate(hands, 1)
        }
        row |= {street: within.join(board[places]) for street, places in streets.items()}
        cells = {"id": number, "pot": 12.5, "p1_position": "BB", "note": "as expected"}
        rows.append(row | {other: cells[other] for other in others})

    text = io.StringIO()
    names = rng.sample(list(rows[0]), len(rows[0]))
    writer = csv.DictWriter(text, names, delimiter=rng.choice(",;\t|"))
    writer.writeheader()
    writer.writerows(rows)
    return File(text.getvalue().splitlines(), {})


def dealt(lines, options):
    return [(deal.hands, deal.board) for deal in poker.read_deals(lines, **options)]


@pytest.mark.parametrize("layout", [bare, labelled, table])
def test_one_odd_line_changes_nothing_or_is_named(layout):
    rng = random.Random(37)
    refusals = 0
    trials = scaled(1000)
    for _ in range(trials):
        players = rng.choice([2, 2, 2, 3, 6, 10])
        deals = [random_deal(rng, players, may_fold=layout is not bare) for _ in range(6)]
        file = layout(rng, deals)
        assert dealt(file.lines, file.options) == deals, file.lines

        place = rng.randrange(len(file.lines) + 1)
        odd_line = rng.choice(ODD_LINES)
        if layout is bare and place == 0 and odd_line in HEADERS:
            continue  # Above bare rows it is not odd, but is their header.
        lines = [*file.lines[:place], odd_line, *file.lines[place:]]
        try:
            outcome = dealt(lines, file.options)
        except InputError as error:
            outcome = error

        if isinstance(outcome, InputError):
            refusals += 1
            names_it = outcome.line == place + 1 or f"line {place + 1}" in str(outcome)
            assert names_it, (lines, str(outcome))
        else:
            assert outcome == deals, lines
    assert trials / 5 < refusals < trials * 4 / 5
