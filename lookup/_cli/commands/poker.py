"""`handrank poker`: the wins and draws in files of deals."""

from __future__ import annotations

import sys
from functools import cache

from lookup._cli import flags, kept
from lookup._cli.inputs import STANDARD_INPUT, open_each
from lookup._console.arguments import command, flag, one_at_most, value
from lookup._pots import leader
from lookup._render.data import csv_cell, to_json
from lookup._system import expanded
from lookup._wording import file_and_line, plural, word_list

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Iterator

    from lookup._cli.console import Console
    from lookup._files.reader import Kept
    from lookup.poker import Game
    from lookup.poker._files.deals import Deals
    from lookup.poker.results import Deal, Showdown, Tally


@command(
    "count wins and draws in files of deals",
    "Count each player's wins, and the draws. A bare line is one deal of two players: ten cards, "
    "five for each, or nine cards, two for each and then a board of five. A header, labels or "
    "--players may give up to ten players.",
    "deals.txt --explain",
    value("files", "FILE", "none, or -, is standard input", nargs="*"),
    flag("--explain", "show how each deal was decided"),
    value("--cards", "N", "ignore line breaks, and take N cards to a deal", type=int),
    flags.COLUMNS,
    value("--players", "NAME,...|N", "the players' columns, by name; or their number"),
    value("--board", "NAME,...", "the board's column or columns, by name"),
    flags.SKIP_UNFINISHED,
    flag("--any-deck", "let players hold the same card"),
    flag("--csv", "print one row for each deal"),
    flags.KEEP,
    *flags.POKER_GAME,
    flags.JSON,
)
def run(options: Namespace, console: Console) -> None:
    game = flags.poker_game(options)
    _check_usage(options, game)
    files = _Files(game, options, console)
    if options.csv:
        _print_csv(files)
    elif options.json and (options.explain or options.keep):
        _print_json_lines(files)
    elif options.explain:
        console.show(_explain(files))
    else:
        console.show(files.tally())
    if options.skip_unfinished:
        console.note(f"skipped {plural(files.skipped, 'unfinished deal')}")


def _check_usage(options: Namespace, game: Game) -> None:
    sizes = [2 * hand_size + board_size for hand_size, board_size in game.DEALS]
    has_two_players = options.players is None and options.columns is None
    if has_two_players and options.cards is not None and options.cards not in sizes:
        problem = f"--cards must be {word_list(sizes)} in {options.game}"
        options.parser.error(f"{problem}, unless --players gives more players")
    one_at_most(options, "csv", "json")
    one_at_most(options, "csv", "explain")


class _Files:
    """The files of one command, which share their players."""

    def __init__(self, game: Game, options: Namespace, console: Console) -> None:
        from lookup.poker._files.deals import DealFormat

        self.game = game
        self.options = options
        self.console = console
        self.paths = expanded(options.files) or [STANDARD_INPUT]
        self.keep = kept.names_to_keep(options)
        self.players = 0  # These two are known once the files have been read.
        self.skipped = 0
        self._format = DealFormat(
            game._load(),
            cards_per_deal=options.cards,
            players=options.players,
            board=options.board,
            one_deck=not options.any_deck,
            skip_unfinished=options.skip_unfinished,
        )

    def tally(self) -> Tally:
        from lookup.poker._files.tallies import tally

        result = tally(open_each(self.console, self.paths), self._format, self.options.columns)
        self.skipped = result.skipped
        return result

    def batches(self, streams: bool) -> Iterator[tuple[str | None, Deals, Kept]]:
        """Deals as they are read, with the name of their file."""
        from lookup._files.reader import read_file_keeping

        for file in open_each(self.console, self.paths, streams):
            for deals, cells in read_file_keeping(
                file, self._format, self.options.columns, self.keep
            ):
                self.players = deals.seating.players
                self.skipped += deals.skipped
                yield file.name, deals, cells

    def showdowns(self, streams: bool) -> Iterator[tuple[str | None, Deal, Showdown, Kept]]:
        from lookup.poker._files.tallies import as_results

        one_deck = not self.options.any_deck
        for source, deals, cells in self.batches(streams):
            for deal in as_results(deals):
                showdown = self.game.showdown(deal.hands, deal.board, one_deck=one_deck)
                yield source, deal, showdown, cells


def _print_csv(files: _Files) -> None:
    from lookup.poker._files.tallies import verdicts

    @cache
    def hand_cells(strength: int) -> str:
        return f",{csv_cell(files.game.category(strength))},{strength}" if strength else ",,"

    names_files = len(files.paths) > 1
    has_header = False
    for source, deals, cells in files.batches(streams=True):
        # The header waits for the first rows, so that a refused file prints nothing.
        if not has_header:
            _print_csv_header(files, names_files)
            has_header = True
        start = kept.leading_cells(cells.values())
        if names_files:
            start += f"{csv_cell(source or '')},"
        winners, strengths_by_seat = verdicts(deals)
        seats = [map(hand_cells, strengths) for strengths in strengths_by_seat]
        rows = zip(deals.lines, winners, map("".join, zip(*seats, strict=True)), strict=True)
        sys.stdout.write(
            "".join([f"{start}{line},{winner}{hands}\n" for line, winner, hands in rows])
        )


def _print_csv_header(files: _Files, names_files: bool) -> None:
    names = ["source", "line", "winner"] if names_files else ["line", "winner"]
    for player in range(1, files.players + 1):
        names += [f"category{player}", f"strength{player}"]
    kept.refuse_clash(files.options, files.keep, names)
    print(kept.leading_cells(files.keep) + ",".join(names))


def _print_json_lines(files: _Files) -> None:
    for source, deal, showdown, cells in files.showdowns(streams=True):
        data = {"source": source, "line": deal.line} | showdown.as_dict()
        kept.refuse_clash(files.options, cells, data)
        print(to_json(cells | data))


def _explain(files: _Files) -> Tally:
    """Print how each deal was decided, and return the tally.

    The text waits on disk until all is read, so that an error leaves no partial result.
    """
    from collections import Counter
    from tempfile import TemporaryFile

    from lookup._render.text import showdown_lines
    from lookup.poker._files.tallies import tally_of

    outcomes = Counter[int | None]()  # By the winner, or None for a draw.
    with TemporaryFile("w+", encoding="utf-8") as waiting:
        for source, deal, showdown, _ in files.showdowns(streams=False):
            outcomes[leader(showdown.shares)] += 1
            lines = showdown_lines(deal.hands, deal.board, showdown, files.console.style)
            print(file_and_line(source, deal.line), *lines, sep="\n  ", file=waiting)

        waiting.seek(0)
        sys.stdout.writelines(waiting)
    return tally_of([outcomes[player] for player in (*range(files.players), None)], files.skipped)
