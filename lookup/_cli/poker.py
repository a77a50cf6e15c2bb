"""`handrank poker`"""

import argparse
import gc
import shutil
import sys
import tempfile
from collections import Counter, deque
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from lookup import poker
from lookup._cards.pots import leader
from lookup._cli.console import Console, Input
from lookup._cli.options import add_poker_game, poker_game
from lookup._errors import listed, place
from lookup._render.data import attributes, csv_cell, to_json
from lookup._render.hands import showdown_lines, takings, verdict_lines
from lookup._render.terminal import style_of
from lookup._support.windows import expanded
from lookup.poker.results import Deal, Showdown, Tally

SUMMARY = "count wins and draws in files of two-player deals"
DESCRIPTION = (
    "Count each player's wins, and the draws. A line is one deal: ten cards, five for each "
    "player, or nine cards, two for each player and then a board of five."
)
EXAMPLE = "handrank poker deals.txt --explain"
CSV_HEADER = "line,winner,category1,strength1,category2,strength2\n"
WINNERS = {0: "1", 1: "2", None: "D"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="none, or -, is standard input")
    parser.add_argument("--explain", action="store_true", help="show how each deal was decided")
    parser.add_argument(
        "--cards", type=int, metavar="N", help="ignore line breaks, and take N cards to a deal"
    )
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
        # Held back on disk until all is read, so that an error leaves no partial result.
        with tempfile.TemporaryFile("w+", encoding="utf-8") as held:
            style = style_of(sys.stdout)

            def explain(source: Input, deal: Deal, result: Showdown) -> None:
                taken = takings(result.shares, None)
                lines = showdown_lines(deal.hands, deal.board, result.hands, taken, style)
                lines += verdict_lines(result.reason, None)
                print(place(source.name, deal.line), *lines, sep="\n  ", file=held)

            tally = _tally(game, options, explain)
            held.seek(0)
            shutil.copyfileobj(held, sys.stdout)
        print(tally)


def _how_to_read(options: argparse.Namespace) -> dict[str, Any]:
    return {"cards_per_deal": options.cards, "players": options.players, "board": options.board}


def _print_csv(game: poker.Game, options: argparse.Namespace) -> None:
    paths = expanded(options.files) or ["-"]
    header = "source," * (len(paths) > 1) + CSV_HEADER
    cells: dict[int, str] = {}
    waiting: list[Deal] = []

    def flush() -> None:
        nonlocal header
        if not waiting:
            return
        hands, boards = [deal.hands for deal in waiting], [deal.board for deal in waiting]
        ones, others = (list(map(game.evaluate, own, boards)) for own in zip(*hands, strict=True))
        for strength in {*ones, *others}.difference(cells):
            category = game.CATEGORIES[game.categories([strength])[0]]
            cells[strength] = f"{csv_cell(category)},{strength}"
        if game.HI_LO:
            winners = [WINNERS[leader(each.shares)] for each in map(game.showdown, hands, boards)]
        else:
            winners = [
                "1" if a > b else "2" if b > a else "D" for a, b in zip(ones, others, strict=True)
            ]
        rows = zip(waiting, winners, ones, others, strict=True)
        lines = [f"{name}{deal.line},{won},{cells[a]},{cells[b]}\n" for deal, won, a, b in rows]
        print(header, "".join(lines), sep="", end="", flush=True)
        header, waiting[:] = "", []

    with Console(delay=float("inf")) if sys.stdout.isatty() else Console() as console:
        for path in paths:
            with console.reading(path) as source, ExitStack() as stack:
                # Deals hold no cycles, and looking for some would take a third of the time.
                stack.callback(gc.set_threshold, *gc.get_threshold())
                gc.set_threshold(1_000_000)
                source.before_reading = stack.callback(flush)
                name = f"{csv_cell(source.name or '')}," * (len(paths) > 1)
                deque(map(waiting.append, game.read_deals(source, **_how_to_read(options))), 0)


def _print_json(source: Input, deal: Deal, result: Showdown) -> None:
    print(to_json({"source": source.name, "line": deal.line, **attributes(result)}), flush=True)


def _tally(
    game: poker.Game,
    options: argparse.Namespace,
    show: Callable[[Input, Deal, Showdown], None] | None,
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
