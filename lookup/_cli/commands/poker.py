"""`handrank poker`: the wins and draws in files of two-player deals."""

from __future__ import annotations

import sys
from functools import cache

from lookup._cli import flags
from lookup._cli.inputs import STANDARD_INPUT, open_each
from lookup._console.arguments import command, flag, one_at_most, value
from lookup._pots import leader
from lookup._render.data import csv_cell, to_json
from lookup._system import expanded
from lookup._wording import file_and_line, word_list
from lookup.poker import _reports
from lookup.poker.results import Tally

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Iterable

    from lookup._cli.console import Console
    from lookup._cli.inputs import Input
    from lookup._render.style import Style
    from lookup.poker import Game
    from lookup.poker._reports import Layout

CSV_HEADER = "line,winner,category1,strength1,category2,strength2"


@command(
    "count wins and draws in files of two-player deals",
    "Count each player's wins, and the draws. A line is one deal: ten cards, five for each "
    "player, or nine cards, two for each player and then a board of five.",
    "deals.txt --explain",
    value("files", "FILE", "none, or -, is standard input", nargs="*"),
    flag("--explain", "show how each deal was decided"),
    value("--cards", "N", "ignore line breaks, and take N cards to a deal", type=int),
    flags.COLUMNS,
    value("--players", "COLUMN,COLUMN", "the players' columns, by name"),
    value("--board", "COLUMN", "the board's column or columns, by name"),
    flag("--csv", "print one row for each deal"),
    *flags.POKER_GAME,
    flags.JSON,
)
def run(options: Namespace, console: Console) -> None:
    game = flags.poker_game(options)
    _check_usage(options, game)
    layout: Layout = {
        "cards_per_deal": options.cards,
        "players": options.players,
        "board": options.board,
        "columns": options.columns,
    }
    paths = expanded(options.files) or [STANDARD_INPUT]

    if options.csv:
        files = open_each(console, paths, streams=True)
        _print_csv(game, files, layout, names_files=len(paths) > 1)
    elif options.explain and options.json:
        files = open_each(console, paths, streams=True)
        _print_json_lines(game, files, layout)
    elif options.explain:
        files = open_each(console, paths)
        console.show(_explain(game, files, layout, console.style))
    else:
        files = open_each(console, paths)
        console.show(_tally(game, files, layout))


def _check_usage(options: Namespace, game: Game) -> None:
    sizes = [2 * hand_size + board_size for hand_size, board_size in game.DEALS]
    if options.cards is not None and options.cards not in sizes:
        options.parser.error(f"--cards must be {word_list(sizes)} in {options.game}")
    one_at_most(options, "csv", "json")
    one_at_most(options, "csv", "explain")


def _tally(game: Game, files: Iterable[Input], layout: Layout) -> Tally:
    tallies = [game.tally(file, **layout) for file in files]
    return Tally(
        first=sum(tally.first for tally in tallies),
        second=sum(tally.second for tally in tallies),
        draws=sum(tally.draws for tally in tallies),
    )


def _print_csv(game: Game, files: Iterable[Input], layout: Layout, names_files: bool) -> None:
    @cache
    def hand_cells(strength: int) -> str:
        return f"{csv_cell(game.category(strength))},{strength}"

    # The header waits for the first rows, so that a refused file prints nothing.
    header = f"source,{CSV_HEADER}\n" if names_files else f"{CSV_HEADER}\n"
    for file in files:
        source = f"{csv_cell(file.name or '')}," if names_files else ""
        for verdicts in _reports.verdicts(game, file, layout):
            rows = [
                f"{source}{line},{winner},{hand_cells(first)},{hand_cells(second)}\n"
                for line, winner, first, second in verdicts
            ]
            sys.stdout.write(header + "".join(rows))
            header = ""


def _print_json_lines(game: Game, files: Iterable[Input], layout: Layout) -> None:
    for file in files:
        for deal in game.read_deals(file, **layout):
            showdown = game.showdown(deal.hands, deal.board)
            place = {"source": file.name, "line": deal.line}
            print(to_json(place | showdown.as_dict()))


def _explain(game: Game, files: Iterable[Input], layout: Layout, style: Style) -> Tally:
    """Print how each deal was decided, and return the tally.

    The text waits on disk until all is read, so that an error leaves no partial result.
    """
    from tempfile import TemporaryFile

    from lookup._render.text import showdown_lines

    wins = [0, 0]
    draws = 0
    with TemporaryFile("w+", encoding="utf-8") as waiting:
        for file in files:
            for deal in game.read_deals(file, **layout):
                showdown = game.showdown(deal.hands, deal.board)
                winner = leader(showdown.shares)
                if winner is None:
                    draws += 1
                else:
                    wins[winner] += 1

                heading = file_and_line(file.name, deal.line)
                lines = showdown_lines(deal.hands, deal.board, showdown, style)
                print(heading, *lines, sep="\n  ", file=waiting)

        waiting.seek(0)
        sys.stdout.writelines(waiting)
    return Tally(first=wins[0], second=wins[1], draws=draws)
