"""`handrank reroll`"""

import argparse

from lookup import dice
from lookup._cli.console import Console
from lookup._cli.options import add_dice_game
from lookup._render.data import to_json

SUMMARY = "say which dice to keep in 421"
DESCRIPTION = (
    "Which dice to keep: for the most points, for the best chance of a target, or for the first of "
    "two players to win."
)
EXAMPLE = "handrank reroll 652 --target 421 --rerolls 2"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("roll", metavar="ROLL", help="the dice as they lie")
    aim = parser.add_mutually_exclusive_group()
    aim.add_argument(
        "--target", metavar="ROLL-OR-CATEGORY", help="the roll to match or beat, or a category"
    )
    aim.add_argument("--beat", metavar="ROLL", help="the roll to beat; a tie is not enough")
    aim.add_argument("--lead", type=int, metavar="THROWS", help="lead, having thrown so many times")
    parser.add_argument("--rerolls", type=int, metavar="N", help="throws left (default: 2)")
    add_dice_game(parser)


def run(options: argparse.Namespace) -> None:
    game, beat = dice.game(options.game), options.beat is not None
    result: object
    if options.lead is None:
        rerolls = 2 if options.rerolls is None else options.rerolls
        with Console(uses_engine=False):
            result = game.best_keep(
                options.roll, options.beat if beat else options.target, rerolls, beat=beat
            )
    elif options.rerolls is None:
        result = game.best_lead(options.roll, options.lead)
    else:
        options.parser.error("--rerolls cannot go with --lead, which says how many are left")
    print(to_json(result) if options.json else result)
