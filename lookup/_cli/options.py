"""The arguments that several subcommands take."""

import argparse
import re
from typing import TYPE_CHECKING

from lookup import InputError, poker
from lookup._cli.console import Console
from lookup._cli.splitting import check_no_loose_cards, check_whole
from lookup._errors import listed, quote
from lookup._lines import utf8_pieces
from lookup.poker._reports import family_of

if TYPE_CHECKING:
    from lookup import dice

LONGEST_RANGE = 4 << 20
COMMENT = re.compile(r"(?<!\S)#(?!Range[0-9]#)[^\r\n]*")


def add_dice_game(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--game",
        default="421",
        metavar="NAME",
        help="421 (the default), poker-dice, or the name or .tbl file of a game of your own",
    )


def add_poker_game(parser: argparse.ArgumentParser) -> None:
    games = listed([*poker.GAMES, "the name or .tbl file of a game of your own"])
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


def dice_game(options: argparse.Namespace, *poker_flags: str) -> "dice.Game | None":
    """The game, if --game names one of dice. Such a game takes none of these flags."""
    if family_of(options.game) != "dice":
        return None
    from lookup import dice

    for flag in ("board", "wild", "jokers", *poker_flags):
        if getattr(options, flag) != options.parser.get_default(flag):
            options.parser.error(f"a dice game has no --{flag.replace('_', '-')}")
    return dice.game(options.game)


def check_players(options: argparse.Namespace, players: list[str], game: poker.Game) -> None:
    check_whole(options.arguments, players)
    # Two single cards are two players, since one hand alone would be no contest.
    if len(players) > 2 and (options.board or (1, 0) not in game.DEALS):
        check_no_loose_cards(players)


def read_player(text: str, console: Console) -> str:
    """`@FILE` stands for the text of a file, without its comments."""
    if not text.startswith("@"):
        return text
    with console.reading(text[1:]) as file:
        whole = b""
        for piece in utf8_pieces(file):
            whole += piece
            if len(whole) > LONGEST_RANGE:
                raise InputError(f"{quote(text)}: a range holds at most {LONGEST_RANGE >> 20} MiB")
    return COMMENT.sub("", whole.decode("utf-8-sig", "surrogateescape"))
