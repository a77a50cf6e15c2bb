"""The tables that come with handrank: their names, and where they lie."""

import os

from lookup._tables.file import PACKAGE, Table

SUFFIX = ".tbl"
LONGEST_NAME = 64

# The games are named here so that a deleted table is reported as missing, not as an unknown game.
RESERVED_GAMES = {
    "dice": ("421",),
    "poker": (
        "holdem",
        "omaha",
        "omaha-hi-lo",
        "stud-hi-lo",
        "short-deck",
        "razz",
        "deuce-seven",
        "badugi",
    ),
}
# Release 1 let users take these names, so the user folder may hold another table of such a name.
UNRESERVED_GAMES = {
    "dice": ("poker-dice",),
    "poker": ("three-card", "any-size", "stud", "five-card", "jacks-or-better", "deuces-wild"),
}


def shipped_folder() -> str:
    """An install has the tables inside the package, and a clone has them beside it."""
    installed = os.path.join(PACKAGE, "data")
    clone = os.path.dirname(PACKAGE)
    if not os.path.isdir(installed) and os.path.isfile(os.path.join(clone, "pyproject.toml")):
        return os.path.join(clone, "data")
    return installed


def table_path(folder: str, name: str) -> str:
    return os.path.join(folder, name + SUFFIX)


def open_shipped(name: str) -> Table:
    table = Table.read(table_path(shipped_folder(), name), rebuild_advice(name))
    table.require(table.fact("name") == name, f"it holds the table '{table.fact('name')}'")
    return table


def rebuild_advice(arguments: str) -> str:
    """The arguments are quoted for a shell already, if they need it."""
    return f"run `tablegen build {arguments}` to rebuild it"


def is_usable_name(name: str) -> bool:
    """Whether a name is one plain file name, and the same one, on every system."""
    letters = name.replace("-", "").replace("_", "")
    if not (letters.isascii() and letters.isalnum() and name[0].isalnum()):
        return False
    is_windows_port = len(name) == 4 and name[:3] in ("com", "lpt") and name[3].isdigit()
    is_windows_device = is_windows_port or name in ("aux", "con", "nul", "prn")
    return name == name.lower() and len(name) <= LONGEST_NAME and not is_windows_device


def shown(key: str | bytes) -> str:
    """How the `repr` of a game names its table."""
    return repr(key) if isinstance(key, str) else f"<a table of {len(key):,} bytes>"
