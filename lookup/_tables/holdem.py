"""The tables that only hold'em has, checked: preflop counts, starting hands and draws."""

from functools import cache

from lookup._cards import MAX_ROLES, RANK_MASKS, RANK_PAIRS, RANKS
from lookup._engine import engine
from lookup._engine.protocol import Classes, Matchups
from lookup._errors import TableError, printable
from lookup._tables import Table, open_shipped, remedy_for


def matchups_of(table: Table) -> Matchups:
    found = table.perfect_hash()
    return found, table.section("wins", 4, found.size), table.section("ties", 4, found.size)


@cache
def read_preflop() -> Matchups:
    table = open_shipped("preflop")
    if table.fingerprint != open_shipped("holdem").fingerprint:
        remedy = remedy_for("holdem", "preflop")
        raise TableError(f"the table {printable(table.path)} was built from other rules; {remedy}")
    return matchups_of(table)


@cache
def read_starting_hands() -> list[tuple[int, int]]:
    """Each class as two ranks, best first. It is suited if the first rank is the higher."""
    table = open_shipped("starting-hands")
    cells = table.section("order", 1, len(RANKS) ** 2)
    table.require(sorted(cells) == list(range(len(cells))), "its order is malformed")
    return [divmod(cell, len(RANKS)) for cell in cells]


@cache
def read_draws(categories: bytes) -> tuple[Classes, list[str], list[str]]:
    """The table, given hold'em's category indexes; and the names of made hands, and of draws."""
    table = open_shipped("draws")
    found, names = table.perfect_hash(), table.fact("made").split(",")
    classes = Classes(
        found,
        categories.ljust(1 << 16, b"\0"),
        roles := table.section("roles", 1, len(RANKS) * found.size),
        made := table.section("made", 2, 10 * 2 * MAX_ROLES**2),
        rows := table.section("rows", 2, RANK_MASKS),
        table.section("by_ranks", 1, RANK_PAIRS * (engine.largest(rows) + 1)),
        table.section("nuts", 1, RANK_MASKS),
        table.section("by_suit", 1, 2 * 6 * 3 * 2),
    )
    sound = max(set(roles)) < MAX_ROLES and all(each & 0xFF < len(names) for each in set(made))
    table.require(sound, "a value is too high")
    return classes, names, table.fact("draws").split(",")
