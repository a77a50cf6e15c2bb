"""`handrank poker`"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Callable

from lookup._cli.options import Console, add_poker_game, poker_variant
from lookup._cli.output import Style, attributes, to_json
from lookup._errors import listed, place
from lookup.poker._deals import DealFile, layouts_of
from lookup.poker._results import Tally
from lookup.poker._showdown import judge
from lookup.poker._variant import Variant

SUMMARY = "count wins and draws in files of two-player deals"
DESCRIPTION = (
    "Count each player's wins, and the draws. A line is one deal: ten cards, five for each "
    "player, or nine cards, two for each player and then a board of five."
)
EXAMPLE = "echo '2C 5H AS KS 2D 4D QD KH 3S' | handrank poker --explain"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="none, or -, is standard input")
    parser.add_argument("--explain", action="store_true", help="show how each deal was decided")
    parser.add_argument(
        "--cards", type=int, metavar="N", help="ignore line breaks, and take N cards to a deal"
    )
    add_poker_game(parser)


def run(options: argparse.Namespace) -> None:
    variant = poker_variant(options)
    if options.cards is not None and options.cards not in layouts_of(variant):
        options.parser.error(f"--cards must be {listed(layouts_of(variant))} in {variant.name}")

    if not options.explain:
        tally = _tally(variant, options, DealFile.tally)
        print(to_json(tally) if options.json else tally)
    elif options.json:
        _tally(variant, options, lambda file: _explain(variant, file, None, sys.stdout.write))
    else:
        # Held back on disk until all is read, so that an error leaves no partial result.
        with tempfile.TemporaryFile("w+", encoding="utf-8") as held:
            style = Style()
            tally = _tally(
                variant, options, lambda file: _explain(variant, file, style, held.write)
            )
            held.seek(0)
            shutil.copyfileobj(held, sys.stdout)
        print(tally)


def _tally(
    variant: Variant, options: argparse.Namespace, count: Callable[[DealFile], Tally]
) -> Tally:
    # Progress would land in the middle of lines that stream to the same terminal.
    streaming = options.explain and options.json and sys.stdout.isatty()
    with Console(delay=float("inf")) if streaming else Console() as console:
        tallies = [
            attributes(count(DealFile(variant, console.source(path), options.cards, console)))
            for path in options.files or ["-"]
        ]
    return Tally(**{name: sum(tally[name] for tally in tallies) for name in tallies[0]})


def _explain(
    variant: Variant, file: DealFile, style: Style | None, write: Callable[[str], object]
) -> Tally:
    """Write each deal as text, or with no style as a line of JSON."""
    first = second = draws = 0
    for held, board in file.tables():
        result = judge(variant, held, board)
        name, line = file.reader.name, file.reader.line
        if style:
            write("\n  ".join([place(name, line), *style.showdown(result, held, board)]) + "\n")
        else:
            write(to_json({"source": name, "line": line, **attributes(result)}) + "\n")
            sys.stdout.flush()
        one, other = result.shares
        first += one > other
        second += one < other
        draws += one == other
    return Tally(first, second, draws)
