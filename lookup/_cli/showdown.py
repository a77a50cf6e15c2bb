"""`handrank showdown`"""

import argparse
import sys

from lookup._cli.options import add_cards, add_poker_game, poker_game
from lookup._render.data import to_json
from lookup._render.hands import showdown_lines
from lookup._render.terminal import style_of

SUMMARY = "say who wins a poker showdown, and why"
DESCRIPTION = "Show each player's best hand, who wins, and what decided it."
EXAMPLE = "handrank showdown 'Td Js' '3s 3d' --board '6c Qc Ad 6s Ac'"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("hands", nargs="+", metavar="HAND", help="one player's cards")
    add_cards(parser, "--board", "the shared cards")
    parser.add_argument("--any-deck", action="store_true", help="let players hold the same card")
    add_poker_game(parser)


def run(options: argparse.Namespace) -> None:
    game, board = poker_game(options), " ".join(options.board)
    result = game.showdown(options.hands, board, one_deck=not options.any_deck)
    if options.json:
        print(to_json(result))
        return
    shown, *held = map(game.card_names, (board, *options.hands))
    lines = showdown_lines(held, shown, result.hands, result.shares, style_of(sys.stdout))
    print(*lines, result.reason, sep="\n")
