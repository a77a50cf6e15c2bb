"""The flags that several subcommands take, and the game that they name."""

from __future__ import annotations

from lookup import poker
from lookup._console.arguments import flag, is_given, value, values
from lookup.poker._reports import family_of

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from argparse import Namespace

    from lookup import dice

USERS_GAME = "the name or .tbl file of a game of your own"

JSON = flag("--json", "print JSON")
BOARD = values("--board", "CARDS", "the cards that all share")
DEAD = values("--dead", "CARDS", "cards that are out of play")
COLUMNS = value("--columns", "NAME,NAME,...", "the header that the file should have had")
SKIP_UNFINISHED = flag("--skip-unfinished", "leave out deals that stop early, and say how many")
KEEP = value("--keep", "NAME,...", "copy these columns of the file into --csv or --json")
DICE_GAME = value(
    "--game", "NAME", f"421 (the default), poker-dice, or {USERS_GAME}", default="421"
)
POKER_GAME = (
    value("--game", "NAME", f"{', '.join(poker.GAMES)} or {USERS_GAME}", default="holdem"),
    values("--wild", "RANKS", "wild ranks, such as 2 or 2,J"),
    value("--jokers", "N", "jokers in the deck, each written Jk", type=int, default=0),
)


def poker_game(options: Namespace) -> poker.Game:
    """The game that the flags of POKER_GAME describe."""
    return poker.game(options.game, wild=options.wild or (), jokers=options.jokers)


def names_dice_game(options: Namespace) -> bool:
    return family_of(options.game) == "dice"


def dice_game(options: Namespace, *poker_flags: str) -> dice.Game:
    """The dice game that --game names, in a subcommand that also serves poker.

    The flags that only poker has are refused: the usual ones, and these of the subcommand's.
    """
    from lookup import dice

    for name in ("board", "wild", "jokers", *poker_flags):
        if is_given(options, name):
            options.parser.error(f"a dice game has no --{name.replace('_', '-')}")
    return dice.game(options.game)
