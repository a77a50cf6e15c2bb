"""`handrank camel`, `dice` and `reroll`."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from itertools import chain, repeat
from operator import attrgetter
from typing import Any

from lookup import dice
from lookup._cli.shared import COLUMNS, DICE_GAME, JSON, Console, each_argument, files_or_input
from lookup._console import command, flag, one_at_most, value, values
from lookup._render import json_list, to_json
from lookup._system import expanded_to_one
from lookup.camel._files import Bids
from lookup.dice._files import ListFormat

LINES_AT_ONCE = 1024
STANDING = "{:>8}  {:<5}  {:<8}  {:<15}  {:>8}  {:>10}"


@command(
    "total the winnings of a Camel Cards file",
    "Solve Camel Cards (Advent of Code 2023, day 7). A line is five cards and a bid. In part "
    "2, J is a joker.",
    "input.txt --part 2",
    value("file", "FILE", "none, or -, is standard input", nargs="?", default="-"),
    COLUMNS,
    value("--part", "{1,2}", "print this part's number alone", type=int, choices=(1, 2)),
    flag("--explain", "list the hands, weakest first"),
    JSON,
)
def run_camel(options: Namespace, console: Console) -> None:
    files = console.inputs([expanded_to_one(options.file)])
    (bids,) = [Bids(file, options.columns) for file in files]
    parts = {f"part{part}": part == 2 for part in (1, 2) if options.part in (None, part)}
    console.shown &= not sys.stdout.isatty()  # where the rows themselves are the progress

    def standings(jokers: bool) -> Iterator[Any]:
        progress = console.bar(f"part {1 + jokers}")
        for row in bids.standings(jokers):
            if not row.position % LINES_AT_ONCE:
                progress(row.position / len(bids.bids))
            yield row
        console.clear()

    if options.json:
        sys.stdout.write(to_json({part: bids.winnings(parts[part]) for part in parts})[:-1])
        for part in parts if options.explain else ():
            sys.stdout.write(f', "{part}_hands": ')
            sys.stdout.writelines(json_list(map(to_json, standings(parts[part]))))
        print("}")
        return
    for jokers in parts.values():
        if options.explain:
            print(STANDING.format("Position", "Hand", "Plays as", "Type", "Bid", "Winnings"))
            cells = attrgetter("position", "hand", "plays_as", "category", "bid", "winnings")
            sys.stdout.writelines(f"{STANDING.format(*cells(row))}\n" for row in standings(jokers))
        print(f"Part {1 + jokers}: " * (not options.part) + str(bids.winnings(jokers)))


@command(
    "sort rolls of 421, best first",
    "Sort rolls of the dice game 421, best first, one a line. A roll may be written 421, 124, "
    "4,2,1 or 4-2-1, and lists may be pasted whole. With no roll or file, read standard input.",
    "222 321 211 --explain",
    value("rolls", "ROLL", "a roll, or a list of them", nargs="*"),
    values("--file", "F", "read rolls from a file, or -"),
    COLUMNS,
    flag("--explain", "show combinations and points"),
    flag("--lines", "sort each line, or each argument, as a list of its own"),
    DICE_GAME,
    JSON,
)
def run_dice(options: Namespace, console: Console) -> None:
    game, console.is_slowed = dice.game(options.game), False
    if options.lines:
        _sort_lines(game, options, console)
        return
    # Equal rolls print alike, so counts are enough, however long the input.
    counts = Counter(each_argument(game.sort, options.rolls, "argument"))
    for file in console.inputs(files_or_input(options.file, options.rolls)):
        counts.update(game.read_rolls(file, columns=options.columns))
    if options.json:
        rolls = (repeat(to_json(game.describe(roll)), counts[roll]) for roll in game.sort(counts))
        sys.stdout.writelines(chain(json_list(chain.from_iterable(rolls)), "\n"))
        return
    for roll in game.sort(counts):
        found = game.describe(roll)
        line = f"{found if options.explain else found.roll}\n"
        whole, rest = divmod(counts[roll], LINES_AT_ONCE)
        sys.stdout.writelines([*repeat(line * LINES_AT_ONCE, whole), line * rest])


def _sort_lines(game: dice.Game, options: Namespace, console: Console) -> None:
    one_at_most(options, "lines", "explain")
    given = each_argument(lambda text: [game.sort(text)], options.rolls, "argument")
    files = console.inputs(files_or_input(options.file, options.rolls), streams=True)
    lines = (ListFormat(game).read(file, options.columns) for file in files)
    for rolls in chain(given, chain.from_iterable(lines)):
        found = list(map(game.describe, game.sort(rolls)))
        console.show(found, ["[" + ",".join(f' "{each.roll}"' for each in found) + " ]"])


@command(
    "say which dice to keep in 421",
    "Which dice to keep: for the most points, for the best chance of a target, or for the "
    "first of two players to win.",
    "652 --target 421 --rerolls 2",
    value("roll", "ROLL", "the dice as they lie"),
    value("--target", "ROLL-OR-CATEGORY", "the roll to match or beat, or a category"),
    value("--beat", "ROLL", "the roll to beat; a tie is not enough"),
    value("--lead", "THROWS", "lead, having thrown so many times", type=int),
    value("--rerolls", "N", "throws left (default: 2)", type=int),
    DICE_GAME,
    JSON,
)
def run_reroll(options: Namespace, console: Console) -> None:
    one_at_most(options, "target", "beat", "lead")
    one_at_most(options, "rerolls", "lead")
    game, beat, console.is_slowed = dice.game(options.game), options.beat is not None, False
    if options.lead is not None:
        console.show(game.best_lead(options.roll, options.lead))
        return
    target = options.beat if beat else options.target
    rerolls = 2 if options.rerolls is None else options.rerolls
    console.show(game.best_keep(options.roll, target, rerolls, beat=beat))
