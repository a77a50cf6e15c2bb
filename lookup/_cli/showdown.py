"""`handrank showdown`"""

import argparse
import sys

from lookup._cli.console import Console
from lookup._cli.options import add_cards, add_poker_game, check_players, dice_game, poker_game
from lookup._cli.stakes import add_stakes, amount, has_folded, stakes
from lookup._render.data import to_json
from lookup._render.hands import showdown_lines, takings, verdict_lines
from lookup._render.terminal import style_of

SUMMARY = "say who wins a poker showdown, and why"
DESCRIPTION = (
    "Show each player's best hand, who wins, and what decided it. --game may also name a dice game."
)
EXAMPLE = 'handrank showdown "Td Js" "3s 3d" --board "6c Qc Ad 6s Ac"'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("hands", nargs="+", metavar="HAND", help="one player's cards, or folded")
    add_cards(parser, "--board", "the shared cards")
    add_stakes(parser)
    parser.add_argument("--chip", metavar="N", help="the least that can be paid")
    parser.add_argument("--any-deck", action="store_true", help="let players hold the same card")
    add_poker_game(parser)


def run(options: argparse.Namespace) -> None:
    if of_dice := dice_game(options, "bets", "pot", "chip", "any_deck"):
        found = of_dice.showdown(options.hands)
        print(to_json(found) if options.json else found)
        return
    game, board = poker_game(options), " ".join(options.board)
    hands = [None if has_folded(hand) else hand for hand in options.hands]
    chip = None if options.chip is None else amount(options.chip, "chip")
    check_players(options, options.hands, game)
    with Console():
        result = game.showdown(
            hands, board, one_deck=not options.any_deck, chip=chip, **stakes(options)
        )
    if options.json:
        print(to_json(result))
        return
    held = [game.card_names(hand) if hand else None for hand in hands]
    taken, style = takings(result), style_of(sys.stdout)
    lines = showdown_lines(held, game.card_names(board), result.hands, taken, style)
    print(*lines, *verdict_lines(result), sep="\n")
