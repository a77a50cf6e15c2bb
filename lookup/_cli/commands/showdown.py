"""`handrank showdown`: who wins one deal, and why."""

from argparse import Namespace

from lookup._cli import flags, quoting, stakes
from lookup._cli.console import Console
from lookup._console.arguments import command, flag, value
from lookup._render.text import showdown_lines


@command(
    "say who wins a poker showdown, and why",
    "Show each player's best hand, who wins, and what decided it. --game may name a dice game.",
    '"Td Js" "3s 3d" --board "6c Qc Ad 6s Ac"',
    value("hands", "HAND", "one player's cards, or folded", nargs="+"),
    flags.BOARD,
    stakes.BETS,
    stakes.POT,
    value("--chip", "N", "the least that can be paid"),
    flag("--any-deck", "let players hold the same card"),
    *flags.POKER_GAME,
    flags.JSON,
)
def run(options: Namespace, console: Console) -> None:
    if flags.names_dice_game(options):
        game = flags.dice_game(options, "bets", "pot", "chip", "any_deck")
        console.show(game.showdown(options.hands))
    else:
        _show_poker(options, console)


def _show_poker(options: Namespace, console: Console) -> None:
    game = flags.poker_game(options)
    quoting.check_contest(options, game, options.hands)
    hands = [None if stakes.has_folded(hand) else hand for hand in options.hands]
    board = " ".join(options.board)
    chip = None if options.chip is None else stakes.read_amount(options.chip, "chip")

    showdown = game.showdown(
        hands,
        board,
        one_deck=not options.any_deck,
        bets=stakes.read_bets(options.bets),
        pot=stakes.read_pot(options.pot),
        chip=chip,
    )

    held = [game.card_names(hand) if hand else None for hand in hands]
    lines = showdown_lines(held, game.card_names(board), showdown, console.style)
    console.show(showdown, lines)
