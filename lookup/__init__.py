"""Rank poker hands, Camel Cards and rolls of 421 from precomputed tables.

The games are the modules `lookup.poker`, `lookup.camel` and `lookup.dice`. `lookup.game` opens
any other. Every name that starts with an underscore is private.
"""

from lookup._engine import ENGINE
from lookup._errors import InputError, TableError

__all__ = ["ENGINE", "InputError", "TableError", "camel", "dice", "game", "poker"]
__version__ = "3.0.0"

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from typing import Any

    from lookup._tables.places import Given


def game(table: "Given") -> "Any":
    """Open the game of any table, given by its name, its path, its bytes, or as a resource.

    The game of a table that `tablegen.Rules` declared has `evaluate`, `describe`, `evaluate_many`
    and `chances`. A table of poker or of dice gives a `poker.Game` or a `dice.Game`. An unknown
    name raises InputError, and a damaged file raises TableError.

    >>> lookup.game("421").evaluate(421)
    56
    """
    from lookup._small_games.game import open_any_game

    return open_any_game(table)
