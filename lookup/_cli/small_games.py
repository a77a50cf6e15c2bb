"""`handrank rank` for a game that `tablegen.Rules` declared, with fields of its own."""

from __future__ import annotations

import sys
from functools import cache
from typing import TYPE_CHECKING

from lookup._cli import kept
from lookup._cli.inputs import open_each, paths_to_read, read_arguments
from lookup._errors import call_with_context
from lookup._files.reader import read_file_keeping
from lookup._render.data import csv_cell, to_json
from lookup._small_games.files import ThrowFormat, ThrowReader, split_deal
from lookup._small_games.game import Game, open_any_game
from lookup.dice._files import RollFormat
from lookup.dice._reader import RollReader
from lookup.poker._files.hands import HandFormat

if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Iterator

    from lookup._cli.console import Console
    from lookup._cli.inputs import Input
    from lookup._files.reader import Kept

    Ranked = tuple[str, int]  # A deal as text, and the number of its outcome.


def print_outcomes(options: Namespace, console: Console) -> None:
    if options.wild or options.jokers:
        options.parser.error("this game has no --wild or --jokers")
    keep = kept.names_to_keep(options)
    kept.refuse_arguments(options, keep)
    game: Game = open_any_game(options.game)
    names = ["strength", *game._table.field_types]
    kept.refuse_clash(options, keep, ["hand", *names])

    @cache
    def data_of(outcome: int) -> dict[str, object]:
        described = game._describe_outcome(outcome)
        return described.as_dict() if described else dict.fromkeys(names) | {"strength": 0}

    @cache
    def cells_of(outcome: int) -> str:
        return ",".join(map(_csv_value, data_of(outcome).values()))

    @cache
    def text_of(outcome: int) -> str:
        return (
            f"{data_of(outcome)['strength']}  {game._describe_outcome(outcome) or 'no legal play'}"
        )

    # The header waits for a row, so that a refused file prints nothing.
    columns = ["field hand" if name == "hand" else name for name in names]
    header = kept.leading_cells(keep) + ",".join(["hand", *columns]) + "\n"
    for (written, outcome), cells in _Hands(game, options).each(console, keep):
        if options.csv:
            start = header + kept.leading_cells(cells.values())
            sys.stdout.write(f"{start}{written},{cells_of(outcome)}\n")
            header = ""
        elif options.json:
            sys.stdout.write(f"{to_json(cells | data_of(outcome))}\n")
        else:
            sys.stdout.write(f"{written}  {text_of(outcome)}\n")


def _csv_value(value: object) -> str:
    if isinstance(value, str):
        return csv_cell(value)
    return "" if value is None else str(value)


class _Hands:
    """The hands of the arguments and the files. `--board` gives the shared cards of them all."""

    def __init__(self, game: Game, options: Namespace) -> None:
        self._game = game
        self._reader = game._load_reader()
        self._options = options
        self._shared = " ".join(options.board)
        call_with_context("board", self._reader.read, self._shared)

    def each(self, console: Console, keep: list[str]) -> Iterator[tuple[Ranked, Kept]]:
        options = self._options
        for ranked in read_arguments(self._read_argument, options.hands, "hand"):
            yield ranked, {}
        for file in open_each(console, paths_to_read(options.file, options.hands), streams=True):
            if self._reader.dealing.faces:
                yield from self._read_dice(file, keep)
            else:
                form = HandFormat(self._reader.deck, self._rank, self._shared)
                for batch, cells in read_file_keeping(file, form, options.columns, keep):
                    yield from ((ranked, cells) for _, ranked in batch)

    def _read_argument(self, argument: str) -> list[Ranked]:
        return [self._rank(argument, self._shared)]

    def _read_dice(self, file: Input, keep: list[str]) -> Iterator[tuple[Ranked, Kept]]:
        dealing = self._reader.dealing
        most = dealing.sizes[-1] + (0 if self._shared else dealing.shared)
        form = RollFormat(RollReader(most, dealing.faces))
        if len(dealing.sizes) > 1:
            form = ThrowFormat(ThrowReader(most, dealing.faces))
        for rolls, cells in read_file_keeping(file, form, self._options.columns, keep):
            for roll in rolls:
                yield call_with_context(f"the roll {roll}", self._rank, roll, self._shared), cells

    def _rank(self, hand: str, shared: str) -> Ranked:
        groups = split_deal(self._reader, hand, shared)
        text = " | ".join([self._reader.dealing.text_of(ids) for ids in groups if ids])
        return text, self._game._outcome_of(*groups)
