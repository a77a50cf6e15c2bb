"""`handrank showdown`"""

import argparse

from lookup._cli.options import add_cards, add_poker_game, poker_variant
from lookup._cli.output import Style, to_json
from lookup.poker._showdown import judge, read_table

SUMMARY = "say who wins a poker showdown, and why"
DESCRIPTION = "Show each player's best hand, who wins, and what decided it."
EXAMPLE = "handrank showdown 'Td Js' '3s 3d' --board '6c Qc Ad 6s Ac'"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("hands", nargs="+", metavar="HAND", help="one player's cards")
    add_cards(parser, "--board", "the shared cards")
    parser.add_argument("--any-deck", action="store_true", help="let players hold the same card")
    add_poker_game(parser)


def run(options: argparse.Namespace) -> None:
    variant = poker_variant(options)
    held, board = read_table(variant, options.hands, " ".join(options.board), not options.any_deck)
    result = judge(variant, held, board)
    print(to_json(result) if options.json else "\n".join(Style().showdown(result, held, board)))
