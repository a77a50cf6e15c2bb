"""`handrank chances`"""

import argparse
import sys
from collections.abc import Mapping
from fractions import Fraction

from lookup._cli.console import Console
from lookup._cli.options import (
    add_cards,
    add_poker_game,
    check_players,
    dice_game,
    poker_game,
    read_player,
)
from lookup._render.data import to_json
from lookup._render.points import chance_lines
from lookup._render.terminal import style_of

SUMMARY = "give the chance of ending on each category"
DESCRIPTION = (
    "The exact chance of each category of hand, once all the cards are dealt. --game may also name "
    "a dice game; then give the dice that are kept."
)
EXAMPLE = 'handrank chances AhKh --board "Qh 7h 2c"'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "cards", nargs="?", default="", metavar="CARDS", help="known cards, a range or @FILE"
    )
    add_cards(parser, "--board", "the shared cards so far")
    add_cards(parser, "--dead", "cards that are out of play")
    parser.add_argument("--size", type=int, metavar="N", help="stop at N cards in all")
    add_poker_game(parser)


def run(options: argparse.Namespace) -> None:
    chances: Mapping[str, Fraction | float]
    if of_dice := dice_game(options, "dead", "size"):
        chances = of_dice.chances(options.cards)
    else:
        with Console() as console:
            check_players(options, [options.cards], poker_game(options))
            chances = poker_game(options).chances(
                read_player(options.cards, console),
                " ".join(options.board),
                " ".join(options.dead),
                size=options.size,
                progress=console.progress.bar("chances"),
            )
    print(
        to_json(chances) if options.json else "\n".join(chance_lines(chances, style_of(sys.stdout)))
    )
