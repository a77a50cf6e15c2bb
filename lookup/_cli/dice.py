"""`handrank dice`"""

import argparse
import sys
from collections import Counter
from itertools import chain, repeat

from lookup import InputError, dice
from lookup._cli.console import Console, add_columns
from lookup._cli.options import add_dice_game
from lookup._errors import within
from lookup._render.data import json_list, to_json
from lookup._support.windows import expanded

SUMMARY = "sort rolls of 421, best first"
DESCRIPTION = (
    "Sort rolls of the dice game 421, best first, one a line. A roll may be written 421, 124, "
    "4,2,1 or 4-2-1, and lists may be pasted whole. With no roll or file, read standard input."
)
EXAMPLE = "handrank dice 222 321 211 --explain"
LINES_AT_ONCE = 1024


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rolls", nargs="*", metavar="ROLL", help="a roll, or a list of them")
    parser.add_argument(
        "--file", action="append", default=[], metavar="F", help="read rolls from a file, or -"
    )
    parser.add_argument("--explain", action="store_true", help="show combinations and points")
    add_columns(parser)
    add_dice_game(parser)


def run(options: argparse.Namespace) -> None:
    game = dice.game(options.game)
    # Equal rolls print alike, so counts are enough, however long the input.
    counts: Counter[str] = Counter()
    for number, text in enumerate(options.rolls, 1):
        try:
            counts.update(game.sort(text) if text != "-" else ())
        except InputError as error:
            raise within(error, f"argument {number}") from None
    wants_input = "-" in options.rolls or not (options.rolls or options.file)
    with Console(uses_engine=False) as console:
        for path in expanded(options.file) + ["-"] * wants_input:
            with console.reading(path) as source:
                counts.update(game.read_rolls(source, columns=options.columns))

    if options.json:
        rolls = (repeat(to_json(game.describe(roll)), counts[roll]) for roll in game.sort(counts))
        sys.stdout.writelines(json_list(chain.from_iterable(rolls)))
        print()
        return
    for roll in game.sort(counts):
        found = game.describe(roll)
        line = f"{found if options.explain else found.roll}\n"
        whole, rest = divmod(counts[roll], LINES_AT_ONCE)
        sys.stdout.writelines([*repeat(line * LINES_AT_ONCE, whole), line * rest])
