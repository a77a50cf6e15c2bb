"""The tables that only hold'em has: matchups before the flop, starting hands, and draws."""

from __future__ import annotations

from lookup import _cards
from lookup._cards import RANK_MASKS, RANKS
from lookup._engine import engine
from lookup._errors import TableError
from lookup._tables.file import Table
from lookup._tables.shipped import open_shipped, rebuild_advice
from lookup._wording import printable

STANDINGS = 10  # A hand's standing is its category, or else that it plays the board.
MADE_ENTRIES = STANDINGS * 2 * _cards.MAX_ROLES**2  # by standing, pair or not, and the two roles
BY_SUIT_ENTRIES = 2 * 6 * 3 * 2  # by street, cards on the board, cards in hand, and nut card or not
MADE_HAND_MASK = 0xFF  # The rest of an entry of `made` has a bit for each draw.


def read_preflop() -> Table:
    table = open_shipped("preflop")
    if table.fingerprint != open_shipped("holdem").fingerprint:
        remedy = rebuild_advice("holdem preflop")
        raise TableError(f"the table {printable(table.path)} was built from other rules; {remedy}")
    return table


def read_starting_hands() -> list[tuple[int, int]]:
    """Each class as two ranks, best first. It is suited if the first rank is the higher."""
    table = open_shipped("starting-hands")
    cells = table.section("order", 1, len(RANKS) ** 2)
    table.require(sorted(cells) == list(range(len(cells))), "its order is malformed")
    return [divmod(cell, len(RANKS)) for cell in cells]


def load_draws(ranker: engine.Ranker, categories: bytes) -> tuple[list[str], list[str]]:
    """Load the table of draws into a ranker, and return the names of made hands and of draws.

    `categories` holds hold'em's category indexes, by strength.
    """
    table = open_shipped("draws")
    perfect_hash = table.perfect_hash()
    made_names = table.fact("made").split(",")
    roles = table.section("roles", 1, len(RANKS) * perfect_hash.size)
    made = table.section("made", 2, MADE_ENTRIES)
    rows = table.section("rows", 2, RANK_MASKS)
    by_ranks = table.section("by_ranks", 1, _cards.RANK_PAIRS * (engine.largest(rows) + 1))
    nuts = table.section("nuts", 1, RANK_MASKS)
    by_suit = table.section("by_suit", 1, BY_SUIT_ENTRIES)

    table.require(max(set(roles)) < _cards.MAX_ROLES, "a value is too high")
    last_made_hand = max(entry & MADE_HAND_MASK for entry in set(made))
    table.require(last_made_hand < len(made_names), "a value is too high")

    ranker.load_draws(
        hash=perfect_hash,
        categories=categories,
        roles=roles,
        made=made,
        rows=rows,
        by_ranks=by_ranks,
        nuts=nuts,
        by_suit=by_suit,
    )
    return made_names, table.fact("draws").split(",")
