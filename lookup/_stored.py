"""Opens pickles: of games, and of the results of earlier releases.

A result's *state* is a dict of its fields, whose types depend on the release that wrote it.
The modules `_camel`, `_dice` and `poker._results` are import paths that old pickles name.
"""

import os
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any, Protocol, TypeVar

from lookup._categories import Category
from lookup._errors import TableError
from lookup._tables.places import RESERVED_NAMES, SHIPPED_NAMES, Given, Key, names_in, user_folder
from lookup._tables.shipped import open_shipped, shipped_folder, table_path
from lookup._wording import quote

State = dict[str, Any]

# Release 1 pickled these two as lists of values, in this order.
LISTED_FIELDS = {
    "Deal": ("line", "hands", "board"),
    "Standing": ("position", "hand", "plays_as", "strength", "category", "bid", "winnings"),
}


def upgraded(kind: str, fields: tuple[str, ...], old: State | list[Any]) -> State:
    """Today's fields of a result, from its old state. What a release did not keep is None."""
    state = dict(zip(LISTED_FIELDS[kind], old, strict=True)) if isinstance(old, list) else old
    if type(state.get("category")) is str and "_ranking" in fields:
        # As plain text, a name of the user's own would be ordered by the alphabet.
        state["category"] = Category(state["category"])
    if kind == "Tally" and "wins" not in state:
        state |= {"wins": (state["first"], state["second"]), "skipped": 0}
    if "dice" in state and "roll" not in state:
        state["roll"] = "".join(map(str, state["dice"]))
    if "payouts" in state and "returned" not in state and kind != "Pot":
        state |= _upgraded_showdown(state) if kind == "Showdown" else _upgraded_equity(state)
    # Some fields were once private.
    return {name: state.get(name, state.get(f"_{name}")) for name in fields}


def _upgraded_showdown(state: State) -> State:
    """Release 1 counted a bet that went back as a pot, and its owner as a winner."""
    returned = (Fraction(0),) * len(state["payouts"])
    pots = []
    for pot in state["pots"]:
        if pot.reason.startswith("Back to"):
            returned = pot.payouts
        else:
            pots.append(pot)

    changes: State = {"pots": tuple(pots), "returned": returned}
    if pots:
        won = [paid - back for paid, back in zip(state["payouts"], returned, strict=True)]
        changes["shares"] = tuple(amount / sum(won) for amount in won)
        changes["winners"] = tuple(player for player, amount in enumerate(won) if amount)
    return changes


def _upgraded_equity(state: State) -> State:
    """Release 1 counted a bet that went back in the shares of an equity too."""
    payouts = state["payouts"]
    gains = state["net"] or payouts  # Without `net`, there were no bets.
    # Twelve digits drop the noise of the subtraction.
    bets = [float(f"{paid - gain:.12g}") for paid, gain in zip(payouts, gains, strict=True)]
    second_largest = sorted(bets)[-2]
    returned = tuple(max(bet - second_largest, 0.0) for bet in bets)

    changes: State = {"returned": returned}
    contested = sum(payouts) - sum(returned)
    if any(returned) and contested:
        won = [paid - back for paid, back in zip(payouts, returned, strict=True)]
        changes["shares"] = tuple(amount / contested for amount in won)
        changes["errors"] = tuple(error * sum(payouts) / contested for error in state["errors"])
    return changes


class HasRules(Protocol):
    _rules: bytes | None  # The fingerprint of its table, unless its name is reserved.


Game = TypeVar("Game", bound=HasRules)


def reopened(open_game: Callable[[Given], Game], key: Key, rules: bytes | None) -> Game:
    """A pickled game, whose table must still have the fingerprint `rules`.

    Pickles of release 1.0 hold no fingerprint, and take the table as it is.
    """
    game = open_game(_table_meant_by(key, rules))
    if rules is not None and rules != game._rules:
        problem = f"the table of {quote(str(key))} has other rules than when this game was pickled"
        advice = "build it from the earlier rules, or open the game afresh for the new ones"
        raise TableError(f"{problem}; {advice}")
    return game


def _table_meant_by(key: Key, rules: bytes | None) -> Given:
    if isinstance(key, bytes):
        return key
    if os.path.isabs(key):
        return Path(key)
    if key in SHIPPED_NAMES - RESERVED_NAMES and key in names_in(user_folder()):
        # Release 1 let a user's table take this name. The fingerprint says which was meant.
        is_shipped = rules == open_shipped(key).fingerprint
        return Path(table_path(shipped_folder() if is_shipped else user_folder(), key))
    return key
