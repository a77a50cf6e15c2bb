"""A user's own tables: by name in the user folder, by path, or as bytes."""

from __future__ import annotations

import os

from lookup import _tables
from lookup._errors import InputError, TableError, listed, printable, quote, refusal, wrong_type
from lookup._tables import RESERVED_GAMES, SUFFIX, UNRESERVED_GAMES, Table, open_shipped, table_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.resources.abc import Traversable
    from typing import TypeAlias

Given: TypeAlias = "str | os.PathLike[str] | bytes | bytearray | memoryview | Traversable"
Key = str | bytes  # what finds a table again: its name, its whole path, or all its bytes

OWN_REMEDY = "build it again from its rules"

RESERVED_NAMES = {"camel", "eight-or-better", "wild", "preflop"}.union(*RESERVED_GAMES.values())
SHIPPED_NAMES = {"draws", "starting-hands"}.union(RESERVED_NAMES, *UNRESERVED_GAMES.values())

# By the kind of a table.
FAMILIES = {"poker": "poker", "cards": "poker", "dice": "dice", "rolls": "dice", "camel": "camel"}


def user_folder() -> str:
    if chosen := os.environ.get("HANDRANK_TABLES"):
        return chosen
    import platformdirs

    return platformdirs.user_data_dir("handrank", appauthor=False)


def remedy_at(path: str) -> str:
    """A table does not know the file of its rules, and only a reserved name is surely no user's."""
    folder, name = os.path.split(path.removesuffix(SUFFIX))
    remedy = _tables.remedy_for(name if name in SHIPPED_NAMES else "RULES", "--out", folder)
    if name in RESERVED_NAMES:
        return remedy
    own = f"or if it is yours, with its rules in place of {name}"
    return f"{remedy}, {own if name in SHIPPED_NAMES else 'where RULES is the file of its rules'}"


def open_own(name: str) -> Table:
    remedy = "run `tablegen build RULES.toml --user` on its rules file to rebuild it"
    return Table.read(table_path(user_folder(), name), remedy)


def names_in(folder: str) -> list[str]:
    try:
        files = os.listdir(folder)
    except OSError:
        return []
    names = (file.removesuffix(SUFFIX) for file in files if file.endswith(SUFFIX))
    return sorted(filter(_tables.is_usable_name, names))


def is_own(name: str) -> bool:
    """Whether a name is that of a table in the user folder. It cannot also be a shipped one's."""
    if name in RESERVED_NAMES or name not in names_in(user_folder()):
        return False
    if name in SHIPPED_NAMES and "house" in open_own(name).facts:
        own, shipped = (
            printable(table_path(f, name)) for f in (user_folder(), _tables.shipped_folder())
        )
        raise InputError(
            f"the name {quote(name)} may be your table {own}, or the shipped table {shipped}: "
            "give the path of one, or move yours out of that folder",
            token=name,
        )
    return name not in SHIPPED_NAMES


def open_given(given: Given) -> tuple[Key, Table] | None:
    """None for a name."""
    key: Key
    if isinstance(given, str) and not given.lower().endswith(SUFFIX):
        return None
    if isinstance(given, str | os.PathLike):
        if "\0" in (path := os.fsdecode(given)):
            raise refusal(path, "is not a path")
        table = Table.read(key := os.path.abspath(path), remedy_at(key))
    elif isinstance(given, bytes | bytearray | memoryview):
        if not (key := bytes(given)).startswith(_tables.MAGIC):
            raise InputError("these bytes are not a table's: give a name or a path as text")
        table = Table(key, "given as bytes", OWN_REMEDY)
    elif hasattr(given, "read_bytes"):
        try:
            table = Table(key := given.read_bytes(), str(given), OWN_REMEDY)
        except OSError as error:
            raise _tables.unreadable(str(given), error, OWN_REMEDY) from None
    else:
        raise wrong_type("a table's name, path or bytes", given)
    table.require(_tables.is_usable_name(table.fact("name")), "bad fact 'name'")
    return key, table


def shown(key: Key) -> str:
    return repr(key) if isinstance(key, str) else f"<a table of {len(key):,} bytes>"


def open_game(name: Given, family: str) -> tuple[Key, Table]:
    """A table that is not of RESERVED_GAMES."""
    shipped = RESERVED_GAMES[family] + UNRESERVED_GAMES[family]
    if found := open_given(name):
        table = found[1]
        plays = "house" in table.facts or table.fact("name") in shipped
        if not plays or FAMILIES.get(table.fact("kind")) != family:
            holds = f"{quote(table.fact('name'))}, which is not a {family} game"
            raise InputError(f"the table {printable(table.path)} holds {holds}", token=table.path)
        return found
    name, names = str(name), names_in(user_folder())
    if is_own(name) and _is_house_game(table := open_own(name), family):
        return name, table
    if name in shipped:
        return name, open_shipped(name)
    games = list(shipped)
    for other in names:
        try:
            if other not in SHIPPED_NAMES and _is_house_game(open_own(other), family):
                games.append(other)
        except TableError:
            continue  # reported when that game is asked for
    raise InputError(
        f"unknown {family} game {quote(name)}: expected {listed(games)}; "
        f"`tablegen build RULES.toml --user` adds your own, and a path must end in {SUFFIX}",
        token=name,
    )


def family_of(name: str) -> str:
    """Whether a game is of "dice" or "camel"; for any other name, "poker"."""
    if name in ("camel", *RESERVED_GAMES["poker"]):
        return FAMILIES.get(name, "poker")
    if found := open_given(name):
        kind = found[1].fact("kind")
    elif is_own(name):
        kind = open_own(name).fact("kind")
    else:
        kind = "dice" if name in RESERVED_GAMES["dice"] + UNRESERVED_GAMES["dice"] else "poker"
    return FAMILIES.get(kind, "poker")


def _is_house_game(table: Table, family: str) -> bool:
    return FAMILIES.get(table.fact("kind")) == family and "house" in table.facts
