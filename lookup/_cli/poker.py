"""`handrank poker`"""

import argparse
import shutil
import sys
from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from lookup import poker
from lookup._cards.pots import leader
from lookup._cli.console import Console, Input, add_columns
from lookup._cli.options import add_poker_game, poker_game
from lookup._errors import listed, place
from lookup._render.data import attributes, csv_cell, strength_cells, to_json
from lookup._render.hands import showdown_lines, takings, verdict_lines
from lookup._render.terminal import style_of
from lookup._support.windows import expanded
from lookup.poker._deal_results import Deal, Tally
from lookup.poker._reports import categories_by_strength, deal_verdicts

if TYPE_CHECKING:
    from lookup.poker.results import Showdown

SUMMARY = "count wins and draws in files of two-player deals"
DESCRIPTION = (
    "Count each player's wins, and the draws. A line is one deal: ten cards, five for each "
    "player, or nine cards, two for each player and then a board of five."
)
EXAMPLE = "handrank poker deals.txt --explain"
CSV_HEADER = "line,winner,category1,strength1,category2,strength2\n"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="none, or -, is standard input")
    parser.add_argument("--explain", action="store_true", help="show how each deal was decided")
    parser.add_argument(
        "--cards", type=int, metavar="N", help="ignore line breaks, and take N cards to a deal"
    )
    add_columns(parser)
    parser.add_argument("--players", metavar="COLUMN,COLUMN", help="the players' columns, by name")
    parser.add_argument("--board", metavar="COLUMN", help="the board's column or columns, by name")
    parser.add_argument("--csv", action="store_true", help="print one row for each deal")
    add_poker_game(parser)


def run(options: argparse.Namespace) -> None:
    game = poker_game(options)
    sizes = [2 * held + shared for held, shared in game.DEALS]
    if options.cards is not None and options.cards not in sizes:
        options.parser.error(f"--cards must be {listed(sizes)} in {options.game}")

    if options.csv and (options.explain or options.json):
        options.parser.error("--csv cannot go with --explain or --json")

    if options.csv:
        _print_csv(game, options)
    elif not options.explain:
        tally = _tally(game, options, None)
        print(to_json(tally) if options.json else tally)
    elif options.json:
        _tally(game, options, _print_json)
    else:
        import tempfile

        # Held back on disk until all is read, so that an error leaves no partial result.
        with tempfile.TemporaryFile("w+", encoding="utf-8") as held:
            style = style_of(sys.stdout)

            def explain(source: Input, deal: Deal, result: "Showdown") -> None:
                taken = takings(result)
                lines = showdown_lines(deal.hands, deal.board, result.hands, taken, style)
                lines += verdict_lines(result)
                print(place(source.name, deal.line), *lines, sep="\n  ", file=held)

            tally = _tally(game, options, explain)
            held.seek(0)
            shutil.copyfileobj(held, sys.stdout)
        print(tally)


def _how_to_read(options: argparse.Namespace) -> dict[str, Any]:
    return {
        "cards_per_deal": options.cards,
        "players": options.players,
        "board": options.board,
        "columns": options.columns,
    }


def _print_csv(game: poker.Game, options: argparse.Namespace) -> None:
    paths = expanded(options.files) or ["-"]
    header = "source," * (len(paths) > 1) + CSV_HEADER
    cells = strength_cells(categories_by_strength(game))
    with Console(delay=float("inf")) if sys.stdout.isatty() else Console() as console:
        for path in paths:
            with console.reading(path) as source:
                name = f"{csv_cell(source.name or '')}," * (len(paths) > 1)
                for batch in deal_verdicts(game, source, **_how_to_read(options)):
                    rows = zip(*batch, strict=True)
                    lines = [
                        f"{name}{line},{'12D'[won]},{cells[a]},{cells[b]}\n"
                        for line, won, a, b in rows
                    ]
                    sys.stdout.write(header + "".join(lines))
                    header, source.before_reading = "", sys.stdout.flush


def _print_json(source: Input, deal: Deal, result: "Showdown") -> None:
    print(to_json({"source": source.name, "line": deal.line, **attributes(result)}), flush=True)


def _tally(
    game: poker.Game,
    options: argparse.Namespace,
    show: Callable[[Input, Deal, "Showdown"], None] | None,
) -> Tally:
    won: Counter[int | None] = Counter()
    # Progress would land in the middle of lines that stream to the same terminal.
    streaming = options.explain and options.json and sys.stdout.isatty()
    with Console(delay=float("inf")) if streaming else Console() as console:
        for path in expanded(options.files) or ["-"]:
            with console.reading(path) as source:
                if not show:
                    tally = game.tally(source, **_how_to_read(options))
                    won.update({0: tally.first, 1: tally.second, None: tally.draws})
                    continue
                for deal in game.read_deals(source, **_how_to_read(options)):
                    result = game.showdown(deal.hands, deal.board)
                    show(source, deal, result)
                    won[leader(result.shares)] += 1
    return Tally(won[0], won[1], won[None])
