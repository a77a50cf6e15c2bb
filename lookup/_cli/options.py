"""The arguments that several subcommands take."""

import argparse

from lookup import poker
from lookup._base.errors import listed


def add_dice_game(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--game", default="421", metavar="NAME", help="house rules built by tablegen (default: 421)"
    )


def add_poker_game(parser: argparse.ArgumentParser) -> None:
    games = listed([*poker.GAMES, "house rules built by tablegen"])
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


def poker_game(options: argparse.Namespace) -> poker.Game:
    return poker.game(options.game, wild=options.wild or (), jokers=options.jokers)
