"""`handrank camel`: the winnings of a file of Camel Cards, in one or both parts of the puzzle."""

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence

from lookup._cli import flags
from lookup._cli.console import Console
from lookup._cli.inputs import STANDARD_INPUT, open_each
from lookup._console.arguments import command, flag, value
from lookup._render.data import json_list, to_json
from lookup._system import expanded_to_one
from lookup.camel._files.bids import Bids
from lookup.camel.results import Standing

PARTS = (1, 2)
PART_WITH_JOKERS = 2
ROWS_BETWEEN_UPDATES = 1024
ROW = "{:>8}  {:<5}  {:<8}  {:<15}  {:>8}  {:>10}\n"


@command(
    "total the winnings of a Camel Cards file",
    "Solve Camel Cards (Advent of Code 2023, day 7). A line is five cards and a bid. In part "
    "2, J is a joker.",
    "input.txt --part 2",
    value("file", "FILE", "none, or -, is standard input", nargs="?", default=STANDARD_INPUT),
    flags.COLUMNS,
    value("--part", "{1,2}", "print this part's number alone", type=int, choices=PARTS),
    flag("--explain", "list the hands, weakest first"),
    flags.JSON,
)
def run(options: Namespace, console: Console) -> None:
    files = open_each(console, [expanded_to_one(options.file)])
    [bids] = [Bids(file, options.columns) for file in files]
    parts = PARTS if options.part is None else [options.part]

    console.expect_rows()
    if options.json:
        _print_json(bids, parts, options.explain, console)
    else:
        _print_text(bids, parts, options.explain, console)


def _print_text(bids: Bids, parts: Sequence[int], explains: bool, console: Console) -> None:
    for part in parts:
        if explains:
            _print_table(_standings(bids, part, console))
        winnings = bids.winnings(jokers=part == PART_WITH_JOKERS)
        print(f"Part {part}: {winnings}" if len(parts) > 1 else winnings)


def _print_table(standings: Iterator[Standing]) -> None:
    sys.stdout.write(ROW.format("Position", "Hand", "Plays as", "Type", "Bid", "Winnings"))
    for row in standings:
        line = ROW.format(row.position, row.hand, row.plays_as, row.category, row.bid, row.winnings)
        sys.stdout.write(line)


def _print_json(bids: Bids, parts: Sequence[int], explains: bool, console: Console) -> None:
    winnings = {f"part{part}": bids.winnings(jokers=part == PART_WITH_JOKERS) for part in parts}

    # The object is left open for the lists of hands, which are never whole in memory.
    sys.stdout.write(to_json(winnings).removesuffix("}"))
    if explains:
        for part in parts:
            rows = map(to_json, _standings(bids, part, console))
            sys.stdout.write(f', "part{part}_hands": ')
            sys.stdout.writelines(json_list(rows))
    print("}")


def _standings(bids: Bids, part: int, console: Console) -> Iterator[Standing]:
    """The hands of one part, weakest first, with a bar of progress while they are taken."""
    show_progress = console.bar(f"part {part}")
    for standing in bids.standings(jokers=part == PART_WITH_JOKERS):
        if standing.position % ROWS_BETWEEN_UPDATES == 0:
            show_progress(standing.position / len(bids))
        yield standing
    console.clear()
