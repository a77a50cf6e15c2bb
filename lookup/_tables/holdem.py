"""The tables that only hold'em has: matchups before the flop, starting hands, and draws."""

from __future__ import annotations

from lookup import _cards
from lookup._cards import RANK_MASKS, RANKS
from lookup._engine import engine
from lookup._errors import TableError
from lookup._tables.file import Table
from lookup._tables.shipped import open_shipped, rebuild_advice
from lookup._wording import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    pass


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
    """It takes hold'em's category indexes, and gives the names of made hands, and of draws."""
    table, most = open_shipped("draws"), _cards.MAX_ROLES
    found, names = table.perfect_hash(), table.fact("made").split(",")
    roles = table.section("roles", 1, len(RANKS) * found.size)
    made, rows = table.section("made", 2, 10 * 2 * most**2), table.section("rows", 2, RANK_MASKS)
    by_ranks = table.section("by_ranks", 1, _cards.RANK_PAIRS * (engine.largest(rows) + 1))
    suits = table.section("nuts", 1, RANK_MASKS), table.section("by_suit", 1, 2 * 6 * 3 * 2)
    sound = max(set(roles)) < most and all(each & 0xFF < len(names) for each in set(made))
    table.require(sound, "a value is too high")
    ranker.load_classes(found, categories, roles, made, rows, by_ranks, *suits)
    return names, table.fact("draws").split(",")
