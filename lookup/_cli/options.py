"""The arguments that several subcommands take."""

import argparse
import sys

from lookup import poker
from lookup._errors import InputError, listed
from lookup._progress import Progress
from lookup._reading.chunks import Source
from lookup._reading.lines import Watcher
from lookup._tables.places import SHIPPED_GAMES
from lookup.poker._variant import Variant


class Console(Progress, Watcher):
    """Shows a reader's notes and progress on standard error."""

    def note(self, text: str) -> None:
        self.clear()
        if sys.stderr:
            print(f"handrank: note: {text}", file=sys.stderr)

    def progress(self, text: str) -> None:
        self(text)

    def source(self, path: str) -> Source:
        if path != "-":
            return path
        if sys.stdin is None:
            raise InputError("standard input is closed")
        if sys.stdin.isatty():
            self.note("reading standard input")
        return getattr(sys.stdin, "buffer", sys.stdin)


def add_dice_game(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--game", default="421", metavar="NAME", help="house rules built by tablegen (default: 421)"
    )


def add_poker_game(parser: argparse.ArgumentParser) -> None:
    games = listed([*SHIPPED_GAMES["poker"], "house rules built by tablegen"])
    parser.add_argument(
        "--game", default="holdem", metavar="NAME", help=f"{games} (default: holdem)"
    )
    parser.add_argument(
        "--wild", action="append", metavar="RANKS", help="wild ranks, such as 2 or 2,J"
    )
    parser.add_argument(
        "--jokers", type=int, default=0, metavar="N", help="jokers in the deck, each written Jk"
    )


def add_cards(parser: argparse.ArgumentParser, flag: str, meaning: str) -> None:
    # Given twice, the flag adds cards: the first lot must not be dropped in silence.
    parser.add_argument(flag, action="append", default=[], metavar="CARDS", help=meaning)


def poker_variant(options: argparse.Namespace) -> Variant:
    return poker.game(options.game, wild=options.wild or (), jokers=options.jokers)._load()
