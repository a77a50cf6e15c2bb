"""`handrank camel`"""

import argparse
import sys

from lookup import camel
from lookup._cli.console import Console, add_columns
from lookup._render.data import attributes, json_list, to_json
from lookup._render.standings import standings_lines
from lookup._support.windows import expanded_to_one

SUMMARY = "total the winnings of a Camel Cards file"
DESCRIPTION = (
    "Solve Camel Cards (Advent of Code 2023, day 7). A line is five cards and a bid. "
    "In part 2, J is a joker."
)
EXAMPLE = "handrank camel input.txt --part 2"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="none, or -, is standard input"
    )
    add_columns(parser)
    parser.add_argument("--part", type=int, choices=(1, 2), help="print this part's number alone")
    parser.add_argument("--explain", action="store_true", help="list the hands, weakest first")


def run(options: argparse.Namespace) -> None:
    parts = [options.part] if options.part else [1, 2]
    totals: dict[int, int] = {}
    standings = {}
    path = expanded_to_one(options.file)
    with Console() as console, console.reading(path, twice=len(parts) > 1) as source:
        for part in parts:
            if totals:
                source.rewind()
            if options.explain:
                standings[part] = camel.standings(source, jokers=part == 2, columns=options.columns)
                totals[part] = sum(standing.winnings for standing in standings[part])
            else:
                totals[part] = camel.winnings(source, jokers=part == 2, columns=options.columns)

    if options.json:
        sys.stdout.write(to_json({f"part{part}": totals[part] for part in parts})[:-1])
        for part, rows in standings.items():
            sys.stdout.write(f', "part{part}_hands": ')
            sys.stdout.writelines(json_list(map(to_json, rows)))
        print("}")
        return
    for part, total in totals.items():
        if options.explain:
            lines = standings_lines(map(attributes, standings[part]))
            sys.stdout.writelines(f"{line}\n" for line in lines)
        print(total if options.part else f"Part {part}: {total}")
