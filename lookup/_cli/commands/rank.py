"""`handrank rank`: the strength and description of each hand.

It serves three families of games: poker, dice and Camel Cards. A class for each says how to read
its hands and how to put them into words.
"""

from __future__ import annotations

import os
import sys
from functools import lru_cache

from lookup._cli import flags, quoting
from lookup._cli.inputs import open_each, paths_to_read, read_arguments
from lookup._console.arguments import command, flag, one_at_most, value, values
from lookup._errors import InputError, call_with_context
from lookup._inputs import split_words
from lookup._render.data import csv_cell, to_json
from lookup._render.text import hand_text, points_text
from lookup.poker import _reports

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Iterable, Iterator
    from typing import Protocol, TypeVar

    from lookup._cli.console import Console
    from lookup._cli.inputs import Input
    from lookup._render.style import Style
    from lookup.camel.results import Description as CamelHand
    from lookup.dice.results import Description as Roll
    from lookup.poker.results import Hand

    Described = TypeVar("Described", Hand, Roll, CamelHand)

    class Family(Protocol[Described]):
        def read_argument(self, argument: str) -> Iterable[tuple[str, Described]]:
            """Each hand of an argument, as it is written and as it is described."""

        def read_file(self, file: Input) -> Iterable[tuple[str, Described]]:
            """The same for a file."""

        def text(self, hand: Described, /) -> str:
            """A hand in words, for a line of text."""

        def title(self, hand: Described, /) -> str:
            """A hand in words but without its cards, for a cell of CSV."""


CSV_HEADER = "hand,strength,category,description"
ROLLS_REMEMBERED = 8192


@command(
    "give the strength and description of each hand",
    "Rank and describe hands, given as arguments or one a row of a file, in their order. "
    "--game may also name a dice game, or camel, where --wild J gives part 2. With no hand or "
    "file, read standard input.",
    '"Ah Kh" "Qs Qd" --board "Qh 7h 2c 9h 3s"',
    value("hands", "HAND", "the cards of one hand", nargs="*"),
    values("--file", "FILE", "read a hand a row from a file, or -"),
    flags.COLUMNS,
    flags.BOARD,
    flag("--csv", "print a row of cells for each hand"),
    *flags.POKER_GAME,
    flags.JSON,
)
def run(options: Namespace, console: Console) -> None:
    one_at_most(options, "csv", "json")
    family = _reports.family_of(options.game)
    if family == "poker":
        _print_hands(PokerFamily(options, console.style), options, console)
    elif family == "dice":
        _print_hands(DiceFamily(options), options, console)
    else:
        _print_hands(CamelFamily(options), options, console)


def _print_hands(family: Family[Described], options: Namespace, console: Console) -> None:
    hands = _read_hands(family, options, console)
    if options.csv:
        _print_csv(family, hands)
    elif options.json:
        for _, hand in hands:
            sys.stdout.write(f"{to_json(hand)}\n")
    else:
        for written, hand in hands:
            sys.stdout.write(f"{written}  {hand.strength}  {family.text(hand)}\n")


def _read_hands(
    family: Family[Described], options: Namespace, console: Console
) -> Iterator[tuple[str, Described]]:
    yield from read_arguments(family.read_argument, options.hands, "hand")
    paths = paths_to_read(options.file, options.hands)
    for file in open_each(console, paths, streams=True):
        yield from family.read_file(file)


def _print_csv(family: Family[Described], hands: Iterable[tuple[str, Described]]) -> None:
    cell = lru_cache(csv_cell)
    for index, (written, hand) in enumerate(hands):
        if index == 0:
            print(CSV_HEADER)  # It waits for a row, so that a refused file prints nothing.
        category = cell(hand.category)
        title = cell(family.title(hand))
        sys.stdout.write(f"{written},{hand.strength},{category},{title}\n")


class PokerFamily:
    def __init__(self, options: Namespace, style: Style) -> None:
        self._game = flags.poker_game(options)
        self._board = " ".join(options.board)
        self._columns = options.columns
        self._style = style

        quoting.check_not_split(options.command_line, options.hands)
        if options.board:  # Without one, a loose card is refused as too small a hand.
            quoting.check_no_loose_cards(options.hands)
        call_with_context("board", self._game.card_ids, self._board)

    def read_argument(self, argument: str) -> list[tuple[str, Hand]]:
        try:
            written = " ".join(split_words(argument))
            return [(written, self._game.describe(argument, self._board))]
        except InputError as error:
            message = str(error)
            if _reports.is_one_card(argument):
                message += '; put a hand in double quotes, as in "Ah Kh"'
            if os.path.isfile(argument):
                message += "; for a file, use --file"
            raise InputError(message, token=error.token) from None

    def read_file(self, file: Input) -> Iterator[tuple[str, Hand]]:
        return _reports.read_hands(self._game, file, self._board, self._columns)

    def text(self, hand: Hand) -> str:
        return hand_text(hand, self._style)

    def title(self, hand: Hand) -> str:
        if hand.low:
            return f"{hand.title}; {hand.low.title}"
        return hand.title + points_text(hand)


class DiceFamily:
    def __init__(self, options: Namespace) -> None:
        self._game = flags.dice_game(options)
        self._describe = lru_cache(ROLLS_REMEMBERED)(self._game.describe)
        self._columns = options.columns

    def read_argument(self, argument: str) -> list[tuple[str, Roll]]:
        # Sorting refuses a bad roll, which the reader of files might skip as a title.
        if not self._game.sort(argument):
            return []
        rolls = self._game.read_rolls([argument])
        return [(roll, self._describe(roll)) for roll in rolls]

    def read_file(self, file: Input) -> Iterator[tuple[str, Roll]]:
        for roll in self._game.read_rolls(file, columns=self._columns):
            yield roll, self._describe(roll)

    def text(self, roll: Roll) -> str:
        """A roll prints as "611: two aces, 6 points", but its dice are on the line already."""
        _, _, words = str(roll).partition(": ")
        return words

    title = text


class CamelFamily:
    def __init__(self, options: Namespace) -> None:
        from lookup import camel

        has_other_wilds = options.wild not in ([], ["J"], ["j"])
        if options.board or options.jokers or has_other_wilds:
            options.parser.error("camel has no --board or --jokers, and only J can be --wild")
        self._describe = camel.describe
        self._jokers = bool(options.wild)
        self._columns = options.columns

    def read_argument(self, argument: str) -> list[tuple[str, CamelHand]]:
        written = "".join(split_words(argument))
        return [(written, self._describe(argument, jokers=self._jokers))]

    def read_file(self, file: Input) -> Iterator[tuple[str, CamelHand]]:
        from lookup.camel._files import hands_in

        for hand in hands_in(file, self._columns):
            yield hand, self._describe(hand, jokers=self._jokers)

    def text(self, hand: CamelHand) -> str:
        return str(hand)

    title = text
