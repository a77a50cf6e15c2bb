"""Finding a table that a user asks for: by name, by path, as bytes, or as a package's resource.

A name may be that of a shipped table, or of one in the *user folder*.
"""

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
    rebuild_advice,
    shipped_folder,
    table_path,
)
from lookup._wording import bad_token, printable, quote, word_list

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from importlib.resources.abc import Traversable
    from typing import TypeAlias

Given: TypeAlias = "str | os.PathLike[str] | bytes | bytearray | memoryview | Traversable"
Key = str | bytes  # What finds a table again: its name, its whole path, or all its bytes.

OWN_REMEDY = "build it again from its rules"
RESERVED_NAMES = {"camel", "eight-or-better", "wild", "preflop"}.union(*RESERVED_GAMES.values())
SHIPPED_NAMES = {"draws", "starting-hands"}.union(RESERVED_NAMES, *UNRESERVED_GAMES.values())
# The family of games that reads each kind of table.
FAMILIES = {
    "poker": "poker",
    "cards": "poker",
    "dice": "dice",
    "rolls": "dice",
    "camel": "camel",
    "outcomes": "outcomes",
}
SAFE_IN_SHELL = frozenset("-_./:")  # Beside letters and digits.


def user_folder() -> str:
    chosen = os.environ.get("HANDRANK_TABLES")
    if chosen:
        return chosen
    import platformdirs

    return platformdirs.user_data_dir("handrank", appauthor=False)


def names_in(folder: str) -> list[str]:
    """The names of the tables in a folder, which need not exist."""
    try:
        files = os.listdir(folder)
    except OSError:
        return []
    names = [file.removesuffix(SUFFIX) for file in files if file.endswith(SUFFIX)]
    return sorted(filter(is_usable_name, names))


def open_own(name: str) -> Table:
    """A table of the user folder."""
    remedy = "run `tablegen build RULES.toml --user` on its rules file to rebuild it"
    return Table.read(table_path(user_folder(), name), remedy)


def find(given: Given) -> tuple[Key, Table] | None:
    """A table, and what finds it again; or None for a name that no table has."""
    if isinstance(given, str) and _is_name(given):
        name = str(given)
        if _is_in_user_folder(name):
            return name, open_own(name)
        return (name, open_shipped(name)) if name in SHIPPED_NAMES else None
    key, table = _open_unnamed(given)
    table.require(is_usable_name(table.fact("name")), "bad fact 'name'")
    return key, table


def open_game(given: Given, family: str) -> tuple[Key, Table]:
    """The table of a game of "poker" or of "dice", and what finds it again."""
    found = find(given)
    if found:
        key, table = found
        if _is_game(table, family):
            return key, table
        if not _is_name(given) or table.fact("kind") == "outcomes":
            content = f"{quote(table.fact('name'))}, which is not a {family} game"
            if table.fact("kind") == "outcomes":
                content += "; open it with lookup.game, or rank its hands with `handrank rank`"
            raise InputError(f"the table {printable(table.path)} holds {content}", token=table.path)
    games = word_list([*_shipped_games(family), *_own_games(family)])
    problem = f"unknown {family} game {quote(str(given))}: expected {games}"
    advice = f"`tablegen build RULES.toml --user` adds your own, and a path must end in {SUFFIX}"
    raise InputError(f"{problem}; {file_meant_by(str(given)) or advice}", token=str(given))


def file_meant_by(name: str) -> str:
    """Advice for a game's name, or its rules file, whose table lies in a file; otherwise ""."""
    table_file = os.path.splitext(name)[0] + SUFFIX
    if not os.path.isfile(table_file):
        return ""
    return f"to open the table {quote(table_file)}, give that path"


def family_of(name: str) -> str:
    """Whether a game is of "dice", "camel" or "outcomes"; for any other name, "poker"."""
    found = None if name in RESERVED_GAMES["poker"] else find(name)
    if found is None:
        return "poker"
    _, table = found
    return FAMILIES.get(table.fact("kind"), "poker")


def remedy_for(*arguments: str) -> str:
    """Advice to run `tablegen build` with these arguments, which works as it is printed."""
    command = " ".join(arguments)
    if not all(map(_is_safe_in_shell, arguments)):
        import shlex
        import subprocess

        command = subprocess.list2cmdline(arguments) if os.name == "nt" else shlex.join(arguments)
    return printable(rebuild_advice(command))


def remedy_at(path: str) -> str:
    """How to rebuild the table at a path. A table does not know the file of its rules."""
    folder, name = os.path.split(path.removesuffix(SUFFIX))
    if name not in SHIPPED_NAMES:
        return f"{remedy_for('RULES', '--out', folder)}, where RULES is the file of its rules"
    remedy = remedy_for(name, "--out", folder)
    if name in RESERVED_NAMES:
        return remedy
    return f"{remedy}, or if it is yours, with its rules in place of {name}"


def _is_safe_in_shell(word: str) -> bool:
    letters = "".join(char for char in word if char not in SAFE_IN_SHELL)
    return letters.isascii() and letters.isalnum()


def _is_name(given: Given) -> bool:
    return isinstance(given, str) and not given.lower().endswith(SUFFIX)


def _is_in_user_folder(name: str) -> bool:
    """A name that both a user's rules and a shipped table have is refused."""
    if name in RESERVED_NAMES or name not in names_in(user_folder()):
        return False
    if name not in SHIPPED_NAMES:
        return True
    if _is_users(open_own(name)):
        users = printable(table_path(user_folder(), name))
        shipped = printable(table_path(shipped_folder(), name))
        problem = (
            f"the name {quote(name)} may be your table {users}, or the shipped table {shipped}"
        )
        advice = "give the path of one, or move yours out of that folder"
        raise InputError(f"{problem}: {advice}", token=name)
    return False  # It is only a copy of the shipped table.


def _open_unnamed(given: Given) -> tuple[Key, Table]:
    if isinstance(given, str | os.PathLike):
        path = os.fsdecode(given)
        if "\0" in path:
            raise bad_token(path, "is not a path")
        path = os.path.abspath(path)
        return path, Table.read(path, remedy_at(path))
    if isinstance(given, bytes | bytearray | memoryview):
        data = bytes(given)
        if not data.startswith(MAGIC):
            raise InputError("these bytes are not a table's: give a name or a path as text")
        return data, Table(data, "given as bytes", OWN_REMEDY)
    if not hasattr(given, "read_bytes"):
        raise wrong_type("a table's name, path or bytes", given)
    try:
        data = given.read_bytes()
    except OSError as error:
        raise unreadable(str(given), error, OWN_REMEDY) from None
    return data, Table(data, str(given), OWN_REMEDY)


def _is_users(table: Table) -> bool:
    """Whether it was built from a user's rules."""
    return "house" in table.facts


def _is_game(table: Table, family: str) -> bool:
    """Some shipped tables, such as that of wild cards, are only parts of games."""
    is_playable = _is_users(table) or table.fact("name") in _shipped_games(family)
    return is_playable and FAMILIES.get(table.fact("kind")) == family


def _shipped_games(family: str) -> tuple[str, ...]:
    return RESERVED_GAMES[family] + UNRESERVED_GAMES[family]


def _own_games(family: str) -> list[str]:
    games = []
    for name in names_in(user_folder()):
        try:
            if name not in SHIPPED_NAMES and _is_game(open_own(name), family):
                games.append(name)
        except TableError:
            continue  # The damage is reported when that game is asked for.
    return games
