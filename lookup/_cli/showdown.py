"""`handrank showdown`"""

import argparse
import re
import sys
from decimal import Decimal

from lookup import InputError
from lookup._cli.console import Console
from lookup._cli.options import add_cards, add_poker_game, check_players, poker_game
from lookup._errors import quote
from lookup._render.data import to_json
from lookup._render.hands import showdown_lines, takings, verdict_lines
from lookup._render.terminal import style_of
from lookup._support.words import split_words

SUMMARY = "say who wins a poker showdown, and why"
DESCRIPTION = "Show each player's best hand, who wins, and what decided it."
EXAMPLE = 'handrank showdown "Td Js" "3s 3d" --board "6c Qc Ad 6s Ac"'
FOLDED = ("folded", "fold")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("hands", nargs="+", metavar="HAND", help="one player's cards, or folded")
    add_cards(parser, "--board", "the shared cards")
    parser.add_argument("--bets", metavar="N,N,...", help="what each player put in, for side pots")
    parser.add_argument("--any-deck", action="store_true", help="let players hold the same card")
    add_poker_game(parser)


def run(options: argparse.Namespace) -> None:
    game, board = poker_game(options), " ".join(options.board)
    hands = [None if hand.strip().lower() in FOLDED else hand for hand in options.hands]
    bets = None if options.bets is None else _amounts(options.bets)
    with Console() as console:
        check_players(options, options.hands, console)
        result = game.showdown(hands, board, one_deck=not options.any_deck, bets=bets)
    if options.json:
        print(to_json(result))
        return
    held = [game.card_names(hand) if hand else None for hand in hands]
    taken, style = takings(result.shares, result.payouts), style_of(sys.stdout)
    lines = showdown_lines(held, game.card_names(board), result.hands, taken, style)
    print(*lines, *verdict_lines(result.reason, result.pots), sep="\n")


def _amounts(text: str) -> list[Decimal]:
    """A comma between digits may also mark thousands or decimals, unless it is the only gap."""
    tight, numbers = re.search(r"[0-9.]+,[0-9]+", text), split_words(text)
    gaps = set(re.findall(r"(?<=[0-9.])[^0-9.]+(?=[0-9.])", text))
    padded = re.search(r"[0-9.]+,0[0-9]+", text)
    doubtful = padded or (len(gaps) > 1 and re.search(r"[0-9]+,[0-9]{3}(?![0-9])", text))
    if tight and not doubtful and any("," not in gap for gap in gaps):
        doubtful = tight
    if doubtful:
        raise InputError(
            f"{quote(doubtful[0])} may be one bet or two: write numbers without commas, "
            "and put the same mark between all the bets, as in 1500,2.5,900",
            token=doubtful[0],
        )
    return list(map(_amount, numbers))


def _amount(word: str) -> Decimal:
    if not re.fullmatch(r"[0-9]+(\.[0-9]*)?|\.[0-9]+", word):
        problem = f"{quote(word)} is not a bet: expected a number from 0 up, such as 20 or 2.5"
        raise InputError(problem, token=word)
    return Decimal(word)
