"""The tables that come with handrank: their names, and where they lie."""

from __future__ import annotations

import os

from lookup._tables.file import PACKAGE, Table
from lookup._wording import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    pass

SUFFIX = ".tbl"
SAFE_MARKS = dict.fromkeys(b"-_./:")  # in a word of a command

# Named here so that a deleted table is reported as missing, not as an unknown game.
RESERVED_POKER = "holdem omaha omaha-hi-lo stud-hi-lo short-deck razz deuce-seven badugi"
RESERVED_GAMES = {"dice": ("421",), "poker": tuple(RESERVED_POKER.split())}
# Release 1 let users take these names, so the user folder may hold another table of such a name.
UNRESERVED_GAMES = {
    "dice": ("poker-dice",),
    "poker": ("three-card", "any-size", "stud", "five-card", "jacks-or-better", "deuces-wild"),
}


def shipped_folder() -> str:
    installed, checkout = os.path.join(PACKAGE, "data"), os.path.dirname(PACKAGE)
    if not os.path.isdir(installed) and os.path.isfile(os.path.join(checkout, "pyproject.toml")):
        return os.path.join(checkout, "data")
    return installed


def table_path(folder: str, name: str) -> str:
    return os.path.join(folder, name + SUFFIX)


def is_usable_name(name: str) -> bool:
    """Whether a name is one plain file name, and the same one, on every system."""
    plain = name.isascii() and name.replace("-", "").replace("_", "").isalnum()
    is_port = name[:3] in ("com", "lpt") and len(name) == 4 and name[3].isdigit()
    device = is_port or name in ("aux", "con", "nul", "prn")
    return plain and name[0].isalnum() and name == name.lower() and len(name) <= 64 and not device


def remedy_for(*words: str) -> str:
    """The command that takes these arguments, to be run as it is printed."""
    if not all(word.isascii() and word.translate(SAFE_MARKS).isalnum() for word in words):
        import shlex
        from subprocess import list2cmdline

        words = ((list2cmdline if os.name == "nt" else shlex.join)(words),)
    return printable(f"run `tablegen build {' '.join(words)}` to rebuild it")


def shown(key: str | bytes) -> str:
    return repr(key) if isinstance(key, str) else f"<a table of {len(key):,} bytes>"


def open_shipped(name: str) -> Table:
    table = Table.read(table_path(shipped_folder(), name), remedy_for(name))
    table.require(table.fact("name") == name, f"it holds the table '{table.fact('name')}'")
    return table
