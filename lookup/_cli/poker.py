"""`handrank poker`"""

import argparse
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Callable

from lookup import poker
from lookup._base.errors import listed, place
from lookup._base.pots import leader
from lookup._cli.console import Console, Input
from lookup._cli.options import add_poker_game, poker_game
from lookup._render.data import attributes, to_json
from lookup._render.hands import showdown_lines
from lookup._render.terminal import style_of
from lookup.poker.results import Deal, Showdown, Tally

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
    game = poker_game(options)
    sizes = [2 * held + shared for held, shared in game.DEALS]
    if options.cards is not None and options.cards not in sizes:
        options.parser.error(f"--cards must be {listed(sizes)} in {options.game}")

    if not options.explain:
        tally = _tally(game, options, None)
        print(to_json(tally) if options.json else tally)
    elif options.json:
        _tally(game, options, _print_json)
    else:
        # Held back on disk until all is read, so that an error leaves no partial result.
        with tempfile.TemporaryFile("w+", encoding="utf-8") as held:
            style = style_of(sys.stdout)

            def explain(source: Input, deal: Deal, result: Showdown) -> None:
                lines = showdown_lines(deal.hands, deal.board, result.hands, result.shares, style)
                print(place(source.name, deal.line), *lines, result.reason, sep="\n  ", file=held)

            tally = _tally(game, options, explain)
            held.seek(0)
            shutil.copyfileobj(held, sys.stdout)
        print(tally)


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
        for path in options.files or ["-"]:
            with console.reading(path) as source:
                if not show:
                    tally = game.tally(source, cards_per_deal=options.cards)
                    won.update({0: tally.first, 1: tally.second, None: tally.draws})
                    continue
                for deal in game.read_deals(source, cards_per_deal=options.cards):
                    result = game.showdown(deal.hands, deal.board)
                    show(source, deal, result)
                    won[leader(result.shares)] += 1
    return Tally(won[0], won[1], won[None])
