"""A user's own tables: by name in the user folder, by path, or as bytes."""

from __future__ import annotations

import os

from lookup._arguments import wrong_type
from lookup._errors import InputError, TableError
from lookup._tables.file import MAGIC, Table, unreadable
from lookup._tables.shipped import (
    RESERVED_GAMES,
    SUFFIX,
    UNRESERVED_GAMES,
    is_usable_name,
    open_shipped,
    remedy_for,
    shipped_folder,
    table_path,
)
from lookup._wording import bad_token, printable, quote, word_list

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
    remedy = remedy_for(name if name in SHIPPED_NAMES else "RULES", "--out", folder)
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
    return sorted(filter(is_usable_name, names))


def _is_own(name: str) -> bool:
    """Whether a name is that of a table in the user folder. It cannot also be a shipped one's."""
    if name in RESERVED_NAMES or name not in names_in(user_folder()):
        return False
    if name in SHIPPED_NAMES and "house" in open_own(name).facts:
        own, shipped = (printable(table_path(f, name)) for f in (user_folder(), shipped_folder()))
        problem = f"the name {quote(name)} may be your table {own}, or the shipped table {shipped}"
        advice = "give the path of one, or move yours out of that folder"
        raise InputError(f"{problem}: {advice}", token=name)
    return name not in SHIPPED_NAMES


def find(given: Given) -> tuple[Key, Table] | None:
    """None for a name that no table has."""
    key: Key
    if _is_name(given):
        if _is_own(name := str(given)):
            return name, open_own(name)
        return (name, open_shipped(name)) if name in SHIPPED_NAMES else None
    if isinstance(given, str | os.PathLike):
        if "\0" in (path := os.fsdecode(given)):
            raise bad_token(path, "is not a path")
        table = Table.read(key := os.path.abspath(path), remedy_at(key))
    elif isinstance(given, bytes | bytearray | memoryview):
        if not (key := bytes(given)).startswith(MAGIC):
            raise InputError("these bytes are not a table's: give a name or a path as text")
        table = Table(key, "given as bytes", OWN_REMEDY)
    elif hasattr(given, "read_bytes"):
        try:
            table = Table(key := given.read_bytes(), str(given), OWN_REMEDY)
        except OSError as error:
            raise unreadable(str(given), error, OWN_REMEDY) from None
    else:
        raise wrong_type("a table's name, path or bytes", given)
    table.require(is_usable_name(table.fact("name")), "bad fact 'name'")
    return key, table


def open_game(given: Given, family: str) -> tuple[Key, Table]:
    """A table that is not of RESERVED_GAMES."""
    games = [*RESERVED_GAMES[family], *UNRESERVED_GAMES[family]]

    def is_game(table: Table) -> bool:
        plays = "house" in table.facts or table.fact("name") in games
        return plays and FAMILIES.get(table.fact("kind")) == family

    if (found := find(given)) and is_game(found[1]):
        return found
    if found and not _is_name(given):
        holds, path = f"{quote(found[1].fact('name'))}, which is not a {family} game", found[1].path
        raise InputError(f"the table {printable(path)} holds {holds}", token=path)
    for name in names_in(user_folder()):
        try:
            games += [name] * (name not in SHIPPED_NAMES and is_game(open_own(name)))
        except TableError:
            continue  # reported when that game is asked for
    problem = f"unknown {family} game {quote(str(given))}: expected {word_list(games)}"
    advice = f"`tablegen build RULES.toml --user` adds your own, and a path must end in {SUFFIX}"
    raise InputError(f"{problem}; {advice}", token=str(given))


def family_of(name: str) -> str:
    """Whether a game is of "dice" or "camel"; for any other name, "poker"."""
    found = None if name in RESERVED_GAMES["poker"] else find(name)
    return FAMILIES.get(found[1].fact("kind"), "poker") if found else "poker"


def _is_name(given: Given) -> bool:
    return isinstance(given, str) and not given.lower().endswith(SUFFIX)
