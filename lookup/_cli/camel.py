"""`handrank camel`"""

import argparse
import sys
from collections.abc import Iterator
from typing import Any

from lookup._camel.files import Bids, read_bids
from lookup._camel.results import described
from lookup._camel.table import CamelTable, load, spelt
from lookup._cli.options import Console
from lookup._cli.output import attributes, to_json, write_json_list

SUMMARY = "total the winnings of a Camel Cards file"
DESCRIPTION = (
    "Solve Camel Cards (Advent of Code 2023, day 7). A line is five cards and a bid. "
    "In part 2, J is a joker."
)
EXAMPLE = "printf '32T3K 765\\nT55J5 684\\n' | handrank camel --part 2"
ROW = "{position:>8}  {hand:<5}  {plays_as:<8}  {category:<15}  {bid:>8}  {winnings:>10}"
HEADINGS = {
    "position": "Position",
    "hand": "Hand",
    "plays_as": "Plays as",
    "category": "Type",
    "bid": "Bid",
    "winnings": "Winnings",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="none, or -, is standard input"
    )
    parser.add_argument("--part", type=int, choices=(1, 2), help="print this part's number alone")
    parser.add_argument("--explain", action="store_true", help="list the hands, weakest first")


def run(options: argparse.Namespace) -> None:
    tables = {part: load(jokers=part == 2) for part in (1, 2) if options.part in (None, part)}
    with Console() as console:
        bids = read_bids(console.source(options.file), console)
    totals = {part: bids.winnings(table) for part, table in tables.items()}

    if options.json:
        sys.stdout.write(to_json({f"part{part}": totals[part] for part in tables})[:-1])
        for part in tables if options.explain else ():
            sys.stdout.write(f', "part{part}_hands": ')
            write_json_list(map(to_json, _rows(bids, tables[part])))
        print("}")
        return
    for part, total in totals.items():
        if options.explain:
            print(ROW.format_map(HEADINGS))
            sys.stdout.writelines(ROW.format_map(row) + "\n" for row in _rows(bids, tables[part]))
        print(total if options.part else f"Part {part}: {total}")


def _rows(bids: Bids, table: CamelTable) -> Iterator[dict[str, Any]]:
    for position, (hand, bid) in enumerate(bids.weakest_first(table), 1):
        yield {
            "position": position,
            "hand": spelt(hand),
            "plays_as": table.plays_as(hand),
            **attributes(described(table, hand)),
            "bid": bid,
            "winnings": position * bid,
        }
