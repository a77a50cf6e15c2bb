"""`handrank reroll`"""

import argparse

from lookup import dice
from lookup._cli.options import add_dice_game
from lookup._render.data import to_json

SUMMARY = "say which dice to keep in 421"
DESCRIPTION = "Which dice to keep for the best chance of ending on a target roll, or a better one."
EXAMPLE = "handrank reroll 652 --target 421 --rerolls 2"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("roll", metavar="ROLL", help="the dice as they lie")
    aim = parser.add_mutually_exclusive_group(required=True)
    aim.add_argument("--target", metavar="ROLL", help="the roll to match or beat")
    aim.add_argument("--beat", metavar="ROLL", help="the roll to beat; a tie is not enough")
    parser.add_argument(
        "--rerolls", type=int, choices=(1, 2), default=2, help="throws left (default: 2)"
    )
    add_dice_game(parser)


def run(options: argparse.Namespace) -> None:
    beat = options.beat is not None
    target = options.beat if beat else options.target
    result = dice.game(options.game).best_keep(options.roll, target, options.rerolls, beat=beat)
    print(to_json(result) if options.json else result)
