"""`handrank reroll`: which dice to keep."""

from argparse import Namespace

from lookup import dice
from lookup._cli import flags
from lookup._cli.console import Console
from lookup._console.arguments import command, one_at_most, value

USUAL_REROLLS = 2


@command(
    "say which dice to keep in 421",
    "Which dice to keep: for the most points, for the best chance of a target, or for the "
    "first of two players to win.",
    "652 --target 421 --rerolls 2",
    value("roll", "ROLL", "the dice as they lie"),
    value("--target", "ROLL-OR-CATEGORY", "the roll to match or beat, or a category"),
    value("--beat", "ROLL", "the roll to beat; a tie is not enough"),
    value("--lead", "THROWS", "lead, having thrown so many times", type=int),
    value("--rerolls", "N", f"throws left (default: {USUAL_REROLLS})", type=int),
    flags.DICE_GAME,
    flags.JSON,
)
def run(options: Namespace, console: Console) -> None:
    one_at_most(options, "target", "beat", "lead")
    one_at_most(options, "rerolls", "lead")
    game = dice.game(options.game)
    console.warns_if_slow = False

    # The flag has no default of its own, so that `--rerolls 2` is refused beside --lead too.
    rerolls = USUAL_REROLLS if options.rerolls is None else options.rerolls
    if options.lead is not None:
        console.show(game.best_lead(options.roll, options.lead))
    elif options.beat is not None:
        console.show(game.best_keep(options.roll, options.beat, rerolls, beat=True))
    else:
        console.show(game.best_keep(options.roll, options.target, rerolls))
