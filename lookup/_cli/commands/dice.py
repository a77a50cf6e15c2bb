"""`handrank dice`: rolls in order, best first."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from itertools import repeat

from lookup import dice
from lookup._cli import flags
from lookup._cli.console import Console
from lookup._cli.inputs import open_each, paths_to_read, read_arguments
from lookup._console.arguments import command, flag, one_at_most, value, values
from lookup._files.reader import read_file
from lookup._render.data import json_list, to_json
from lookup.dice._files import RollFormat

LINES_AT_ONCE = 1024


@command(
    "sort rolls of 421, best first",
    "Sort rolls of the dice game 421, best first, one a line. A roll may be written 421, 124, "
    "4,2,1 or 4-2-1, and lists may be pasted whole. With no roll or file, read standard input.",
    "222 321 211 --explain",
    value("rolls", "ROLL", "a roll, or a list of them", nargs="*"),
    values("--file", "F", "read rolls from a file, or -"),
    flags.COLUMNS,
    flag("--explain", "show combinations and points"),
    flag("--lines", "sort each line, or each argument, as a list of its own"),
    flags.DICE_GAME,
    flags.JSON,
)
def run(options: Namespace, console: Console) -> None:
    game = dice.game(options.game)
    console.warns_if_slow = False

    if options.lines:
        one_at_most(options, "lines", "explain")
        for rolls in _read_lists(game, options, console):
            _show_list(game, rolls, console)
        return

    counts = _count_rolls(game, options, console)
    if options.json:
        sys.stdout.writelines(json_list(_json_items(game, counts)))
        print()
    else:
        _print_rolls(game, counts, options.explain)


def _count_rolls(game: dice.Game, options: Namespace, console: Console) -> Counter[str]:
    """Equal rolls print alike, so their counts are enough, however long the input is."""
    counts: Counter[str] = Counter(read_arguments(game.sort, options.rolls, "argument"))
    for file in open_each(console, paths_to_read(options.file, options.rolls)):
        counts.update(game.read_rolls(file, columns=options.columns))
    return counts


def _json_items(game: dice.Game, counts: Counter[str]) -> Iterator[str]:
    for roll in game.sort(counts):
        item = to_json(game.describe(roll))
        yield from repeat(item, counts[roll])


def _print_rolls(game: dice.Game, counts: Counter[str], explains: bool) -> None:
    for roll in game.sort(counts):
        description = game.describe(roll)
        line = f"{description}\n" if explains else f"{description.roll}\n"

        # Blocks of lines take fewer writes than single ones, and less memory than all at once.
        blocks, rest = divmod(counts[roll], LINES_AT_ONCE)
        for _ in range(blocks):
            sys.stdout.write(line * LINES_AT_ONCE)
        sys.stdout.write(line * rest)


def _read_lists(game: dice.Game, options: Namespace, console: Console) -> Iterator[list[str]]:
    """The rolls of each argument, and then those of each line of the files."""
    yield from read_arguments(lambda argument: [game.sort(argument)], options.rolls, "argument")
    paths = paths_to_read(options.file, options.rolls)
    for file in open_each(console, paths, streams=True):
        yield from read_file(file, RollFormat(game._load_reader(), by_line=True), options.columns)


def _show_list(game: dice.Game, rolls: list[str], console: Console) -> None:
    """Print one list in order, such as [ "421", "111" ]."""
    descriptions = [game.describe(roll) for roll in game.sort(rolls)]
    items = ",".join(f' "{description.roll}"' for description in descriptions)
    console.show(descriptions, [f"[{items} ]"])
