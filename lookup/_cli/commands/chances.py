"""`handrank chances`: the chance of ending on each category."""

from argparse import Namespace
from collections.abc import Mapping
from fractions import Fraction

from lookup._cli import flags, quoting
from lookup._cli.console import Console
from lookup._cli.range_files import player_text
from lookup._console.arguments import command, value
from lookup._render.text import chart_lines

CHANCE_FORMAT = "9.4%"  # With four places, the rarest five cards still show a digit.


@command(
    "give the chance of ending on each category",
    "The exact chance of each category of hand, once all the cards are dealt. --game may also "
    "name a dice game; then give the dice that are kept.",
    'AhKh --board "Qh 7h 2c"',
    value("cards", "CARDS", "known cards, a range or @FILE", nargs="?", default=""),
    flags.BOARD,
    flags.DEAD,
    value("--size", "N", "stop at N cards in all", type=int),
    *flags.POKER_GAME,
    flags.JSON,
)
def run(options: Namespace, console: Console) -> None:
    chances: Mapping[str, Fraction | float]
    if flags.names_dice_game(options):
        chances = flags.dice_game(options, "dead", "size").chances(options.cards)
    else:
        chances = _poker_chances(options, console)
    console.show(chances, chart_lines(chances, CHANCE_FORMAT, console.style))


def _poker_chances(options: Namespace, console: Console) -> Mapping[str, Fraction | float]:
    game = flags.poker_game(options)
    quoting.check_not_split(options.command_line, [options.cards])
    cards = player_text(console, options.cards)
    board = " ".join(options.board)
    dead = " ".join(options.dead)
    return game.chances(cards, board, dead, size=options.size, progress=console.bar("chances"))
