"""`handrank rank`: the strength and description of each hand.

It serves three families of games: poker, dice and Camel Cards. A class for each says how to read
its hands and how to put them into words.
"""

from __future__ import annotations

import os
import sys
from functools import lru_cache

from lookup._cli import flags, kept, quoting
from lookup._cli.inputs import open_each, paths_to_read, read_arguments
from lookup._console.arguments import command, flag, one_at_most, value, values
from lookup._errors import InputError, call_with_context
from lookup._files.reader import read_file_keeping
from lookup._inputs import split_words
from lookup._render.data import csv_cell, to_json
from lookup._render.style import PLAIN
from lookup._render.text import hand_text, points_text
from lookup._wording import plural
from lookup.poker import _reports

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Callable, Hashable, Iterable, Iterator
    from typing import Protocol, TypeVar

    from lookup._cli.console import Console
    from lookup._cli.inputs import Input
    from lookup._files.reader import Kept
    from lookup._render.style import Style
    from lookup.camel.results import Description as CamelHand
    from lookup.dice.results import Description as Roll
    from lookup.poker.results import Hand

    Described = TypeVar("Described", Hand, Roll, CamelHand)

    class Family(Protocol[Described]):
        def read_argument(self, argument: str) -> Iterable[tuple[str, Described]]:
            """Each hand of an argument, as it is written and as it is described."""

        def read_file(
            self, file: Input, keep: list[str]
        ) -> Iterable[tuple[list[tuple[str, Described]], Kept]]:
            """The same for a file, in batches, with the cells to keep."""

        def likeness(self, hand: Described, /) -> Hashable:
            """What is the same for all hands whose title and category are the same."""

        def json(self, hand: Described, /) -> str: ...

        def text(self, hand: Described, /) -> str:
            """A hand in words, for a line of text."""

        def title(self, hand: Described, /) -> str:
            """A hand in words but without its cards, for a cell of CSV."""


CSV_HEADER = "hand,strength,category,description"
ROLLS_REMEMBERED = 8192


@command(
    "give the strength and description of each hand",
    "Rank and describe hands, given as arguments or one a row of a file, in their order. "
    "--game may also name a dice game, a game of your own, or camel, where --wild J gives "
    "part 2. With no hand or file, read standard input.",
    '"Ah Kh" "Qs Qd" --board "Qh 7h 2c 9h 3s"',
    value("hands", "HAND", "the cards of one hand", nargs="*"),
    values("--file", "FILE", "read a hand a row from a file, or -"),
    flags.COLUMNS,
    flags.BOARD,
    flags.SKIP_UNFINISHED,
    flags.KEEP,
    flag("--csv", "print a row of cells for each hand"),
    *flags.POKER_GAME,
    flags.JSON,
)
def run(options: Namespace, console: Console) -> None:
    one_at_most(options, "csv", "json")
    family = _reports.family_of(options.game)
    if family == "poker":
        poker_family = PokerFamily(options, console.style)
        _print_hands(poker_family, options, console)
        if options.skip_unfinished:
            console.note(f"skipped {plural(poker_family.skipped, 'unfinished hand')}")
    elif options.skip_unfinished:
        options.parser.error("--skip-unfinished is only for poker")
    elif family == "outcomes":
        from lookup._cli.small_games import print_outcomes

        print_outcomes(options, console)
    elif family == "dice":
        _print_hands(DiceFamily(options), options, console)
    else:
        _print_hands(CamelFamily(options), options, console)


def _print_hands(family: Family[Described], options: Namespace, console: Console) -> None:
    keep = kept.names_to_keep(options)
    kept.refuse_arguments(options, keep)
    batches = _read_hands(family, options, console, keep)
    if options.csv:
        kept.refuse_clash(options, keep, CSV_HEADER.split(","))
        _print_csv(family, batches, keep)
        return
    for batch, cells in batches:
        if not options.json:
            lines = [
                f"{written}  {hand.strength}  {family.text(hand)}\n" for written, hand in batch
            ]
        elif cells:
            kept.refuse_clash(options, keep, batch[0][1].as_dict())
            lines = [f"{to_json(cells | hand.as_dict())}\n" for _, hand in batch]
        else:
            lines = [f"{family.json(hand)}\n" for _, hand in batch]
        sys.stdout.write("".join(lines))


def _read_hands(
    family: Family[Described], options: Namespace, console: Console, keep: list[str]
) -> Iterator[tuple[list[tuple[str, Described]], Kept]]:
    from_arguments = read_arguments(family.read_argument, options.hands, "hand")
    if from_arguments:
        yield from_arguments, {}
    paths = paths_to_read(options.file, options.hands)
    for file in open_each(console, paths, streams=True):
        yield from family.read_file(file, keep)


def _print_csv(
    family: Family[Described],
    batches: Iterable[tuple[list[tuple[str, Described]], Kept]],
    keep: list[str],
) -> None:
    endings: dict[Hashable, str] = {}  # The rest of a row, after its hand.
    cell = lru_cache(ROLLS_REMEMBERED)(csv_cell)
    # The header waits for a row, so that a refused file prints nothing.
    header = f"{kept.leading_cells(keep)}{CSV_HEADER}\n"
    for batch, cells in batches:
        start = kept.leading_cells(cells.values())
        lines = [header]
        for written, hand in batch:
            likeness = family.likeness(hand)
            if likeness not in endings:
                described = f"{cell(hand.category)},{cell(family.title(hand))}"
                endings[likeness] = f",{hand.strength},{described}\n"
            lines.append(f"{start}{written}{endings[likeness]}")
        sys.stdout.write("".join(lines))
        header = ""
    sys.stdout.write(header)


class PokerFamily:
    def __init__(self, options: Namespace, style: Style) -> None:
        self._game = flags.poker_game(options)
        self._board = " ".join(options.board)
        self._columns = options.columns
        self._style = style
        self._skips_unfinished = options.skip_unfinished
        self.skipped = 0

        spec = self._game._load()
        self._has_low = spec.low is not None
        # A user's own category might have any text in it, even that of some cards.
        self._is_plain = not (spec.low or spec.deck.wild or spec.high.by_judge)
        self._around_cards: dict[int, list[str]] = {}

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

    def read_file(
        self, file: Input, keep: list[str]
    ) -> Iterator[tuple[list[tuple[str, Hand]], Kept]]:
        from lookup.poker._files.hands import HandFormat

        game = self._game
        spec = game._load()
        form = HandFormat(spec.deck, game.describe, self._board, spec, self._skips_unfinished)
        yield from read_file_keeping(file, form, self._columns, keep)
        self.skipped += form.skipped

    def likeness(self, hand: Hand) -> Hashable:
        if self._has_low and hand.low:
            return hand.strength, hand.low.strength
        return hand.strength

    def json(self, hand: Hand) -> str:
        if not self._is_plain:
            return to_json(hand)
        return self._with_cards(hand, to_json, '", "')

    def text(self, hand: Hand) -> str:
        if not self._is_plain or self._style is not PLAIN:
            return hand_text(hand, self._style)
        return self._with_cards(hand, hand_text, " ")

    def _with_cards(self, hand: Hand, write: Callable[[Hand], str], between_cards: str) -> str:
        """Hands of one strength differ only in their cards, so the rest is written just once."""
        cards = between_cards.join(hand.cards)
        if hand.strength not in self._around_cards:
            self._around_cards[hand.strength] = write(hand).split(cards)
        return cards.join(self._around_cards[hand.strength])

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

    def read_file(
        self, file: Input, keep: list[str]
    ) -> Iterator[tuple[list[tuple[str, Roll]], Kept]]:
        from lookup.dice._files import RollFormat

        form = RollFormat(self._game._load_reader())
        for rolls, cells in read_file_keeping(file, form, self._columns, keep):
            yield [(roll, self._describe(roll)) for roll in rolls], cells

    def text(self, roll: Roll) -> str:
        """A roll prints as "611: two aces, 6 points", but its dice are on the line already."""
        _, _, words = str(roll).partition(": ")
        return words

    title = text
    json = staticmethod(to_json)

    def likeness(self, roll: Roll) -> Hashable:
        return roll.strength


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

    def read_file(
        self, file: Input, keep: list[str]
    ) -> Iterator[tuple[list[tuple[str, CamelHand]], Kept]]:
        from lookup.camel._files.formats import BidFormat, hands_of

        form = BidFormat(needs_bids=False)
        for batch, cells in read_file_keeping(file, form, self._columns, keep):
            hands = hands_of(batch)
            yield [(hand, self._describe(hand, jokers=self._jokers)) for hand in hands], cells

    def text(self, hand: CamelHand) -> str:
        return str(hand)

    title = text
    json = staticmethod(to_json)

    def likeness(self, hand: CamelHand) -> Hashable:
        return hand.strength
