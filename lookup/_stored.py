"""Opens pickles: of games, and of the results of earlier releases.

`_camel`, `_dice` and `poker._results` are the old import paths that those name.
"""

import os
from collections.abc import Callable
from fractions import Fraction
from operator import sub
from pathlib import Path
from typing import Any

from lookup._categories import Category
from lookup._errors import TableError
from lookup._tables.places import RESERVED_NAMES, SHIPPED_NAMES, Given, Key, names_in, user_folder
from lookup._tables.shipped import open_shipped, shipped_folder, table_path
from lookup._wording import quote

# Release 1 pickled these two as lists of values, in this order.
LISTED_FIELDS = {
    "Deal": ("line", "hands", "board"),
    "Standing": ("position", "hand", "plays_as", "strength", "category", "bid", "winnings"),
}


def upgraded(
    kind: str, fields: tuple[str, ...], state: dict[str, Any] | list[Any]
) -> dict[str, Any]:
    """The fields of a result from its old state. What a release did not keep is None."""
    if isinstance(state, list):
        state = dict(zip(LISTED_FIELDS[kind], state, strict=True))
    if type(state.get("category")) is str and "_ranking" in fields:
        # As plain text, a name of the user's own would be ordered by the alphabet.
        state["category"] = Category(state["category"])
    if "dice" in state and "roll" not in state:
        state["roll"] = "".join(map(str, state["dice"]))
    if "payouts" in state and "returned" not in state:
        state |= _without_returned_pot(state) if "pots" in state else _without_returned_bet(state)
    return {name: state.get(name, state.get(f"_{name}")) for name in fields}


def _without_returned_pot(state: dict[str, Any]) -> dict[str, Any]:
    """Release 1 counted a bet that went back as a pot."""
    back = [pot for pot in state["pots"] if pot.reason.startswith("Back to")]
    pots = tuple(pot for pot in state["pots"] if pot not in back)
    returned = back[0].payouts if back else (Fraction(0),) * len(state["payouts"])
    won = list(map(sub, state["payouts"], returned))
    if not pots:
        return {"pots": pots, "returned": returned}
    shares = tuple(each / sum(won) for each in won)
    winners = tuple(who for who, each in enumerate(won) if each)
    return {"pots": pots, "returned": returned, "shares": shares, "winners": winners}


def _without_returned_bet(state: dict[str, Any]) -> dict[str, Any]:
    """It also counted one in the shares of an equity."""
    payouts, whole = state["payouts"], sum(state["payouts"])
    bets = [float(f"{bet:.12g}") for bet in map(sub, payouts, state["net"] or payouts)]
    returned = tuple(max(bet - sorted(bets)[-2], 0.0) for bet in bets)
    if not any(returned) or not (contested := whole - sum(returned)):
        return {"returned": returned}
    shares = tuple(won / contested for won in map(sub, payouts, returned))
    errors = tuple(each * whole / contested for each in state["errors"])
    return {"returned": returned, "shares": shares, "errors": errors}


def widened(description: type) -> type:
    """A roll of dice with ten faces or more had a class of its own, which this stands in for."""

    def restore(result: Any, state: dict[str, Any]) -> None:
        object.__setattr__(result, "__class__", description)
        result.__setstate__(state)
        object.__setattr__(result, "roll", "-".join(map(str, state["dice"])))

    return type("Wide", (description,), {"__slots__": (), "__setstate__": restore})


def reopened(game: Callable[[Given], Any], key: Key, rules: bytes | None) -> Any:
    """A game, by what `open_game` returned for a table of these rules.

    Pickles of release 1.0 hold no fingerprint, and take the table as it is.
    """
    given: Given = Path(key) if isinstance(key, str) and os.path.isabs(key) else key
    if key in SHIPPED_NAMES and key not in RESERVED_NAMES and key in names_in(user_folder()):
        # Release 1 let the user's table take this name. The fingerprint says which was meant.
        is_shipped = rules == open_shipped(str(key)).fingerprint
        given = Path(table_path(shipped_folder() if is_shipped else user_folder(), str(key)))
    found = game(given)
    if rules not in (None, found._rules):
        problem = f"the table of {quote(str(key))} has other rules than when this game was pickled"
        advice = "build it from the earlier rules, or open the game afresh for the new ones"
        raise TableError(f"{problem}; {advice}")
    return found
