"""`handrank range`: a range as a grid of starting hands."""

import os
from argparse import Namespace

from lookup import poker
from lookup._cli import flags, quoting
from lookup._cli.console import Console
from lookup._cli.inputs import STANDARD_INPUT
from lookup._cli.range_files import player_text
from lookup._console.arguments import command, value
from lookup._errors import InputError
from lookup._render.grids import grid_lines, range_picture
from lookup._render.style import shortened
from lookup._render.text import chart_lines
from lookup._system import write_atomically
from lookup._wording import quote
from lookup.poker._reports import RangeReport, range_report

WIDEST_RANGE = 44
STANDARD_INPUT_DESCRIPTOR = 0


@command(
    "show a poker range as a grid",
    "Show a range as the 13 by 13 grid of starting hands, with their count. A board adds how "
    "the range hits it, and an opponent puts each class's exact equity in its cell.",
    '"22+,A2s+,KTs+,ATo+" --against "QQ+,AK" --board "Qh 7h 2c"',
    value("range", "RANGE", "a range such as QQ+,AKs, @FILE or random"),
    value("--against", "RANGE", "show equities against this range"),
    flags.BOARD,
    flags.DEAD,
    value("--svg", "FILE", "also write the same as a picture"),
    *flags.POKER_GAME,
    flags.JSON,
)
def run(options: Namespace, console: Console) -> None:
    game = flags.poker_game(options)
    quoting.check_not_split(options.command_line, [options.range])
    _check_picture_is_no_input(options)
    player = player_text(console, options.range)
    opponent = None if options.against is None else player_text(console, options.against)
    board = " ".join(options.board)
    dead = " ".join(options.dead)

    report = range_report(game, player, opponent, board, dead, console.bar("equities"))
    is_equity = report.equities is not None
    all_hits = report.hits or {}
    hits = {name: share for name, share in all_hits.items() if share}

    titles = [_count_title(options.range, report), *_card_titles(game, board, dead)]
    if report.equities is not None:
        name = shortened(options.against, WIDEST_RANGE)
        titles.append(f"Against {name}: {report.equities.share:.2%}")

    if options.svg is not None:
        picture = range_picture(titles, report.grid, is_equity, hits)
        write_atomically(options.svg, picture.encode())

    lines = titles + grid_lines(report.grid, is_equity, console.style)
    if hits:
        lines += ["", *chart_lines(hits, "6.1%", console.style)]
    console.show(report.as_dict(), lines)


def _count_title(name: str, report: RangeReport) -> str:
    hands = "1 hand" if report.hands == 1 else f"{report.hands:,} hands"
    title = f"{shortened(name, WIDEST_RANGE)}: {hands}"
    if report.weight != report.hands:
        title += f", of weight {report.weight:,.4g}"
    return title


def _card_titles(game: poker.Game, board: str, dead: str) -> list[str]:
    titles = []
    if board.strip():
        titles.append(f"Board: {' '.join(game.card_names(board))}")
    if dead.strip():
        titles.append(f"Dead: {' '.join(game.card_names(dead))}")
    return titles


def _check_picture_is_no_input(options: Namespace) -> None:
    if not options.svg or not os.path.isfile(options.svg):
        return
    for path in _input_paths(options):
        # The shell may have opened standard input on the same file.
        source = STANDARD_INPUT_DESCRIPTOR if path == STANDARD_INPUT else path
        if os.path.isfile(source) and os.path.samefile(source, options.svg):
            problem = f"--svg {quote(options.svg)} would overwrite the input: name another file"
            raise InputError(problem)


def _input_paths(options: Namespace) -> list[str]:
    paths = []
    for argument in (options.range, options.against):
        if argument and argument.startswith("@"):
            paths.append(argument.removeprefix("@"))
    if options.game.lower().endswith(".tbl"):
        paths.append(options.game)
    return paths
