"""Where tables lie: shipped ones in the package, a user's own in the user folder."""

import os

from lookup._errors import InputError, TableError, listed, printable, quote, wrong_type
from lookup._tables import Table

Name = str | os.PathLike[str]  # of a table, or its path

SUFFIX = ".tbl"

# Named here so that a deleted table is reported as missing, not as an unknown game.
FIRST_GAMES = {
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
# Release 1.0 let users take these names, so a user's own table of such a name comes first.
LATER_GAMES = {"dice": ("poker-dice",), "poker": ("three-card", "any-size")}
RESERVED_NAMES = (
    *FIRST_GAMES["dice"],
    *FIRST_GAMES["poker"],
    *("camel", "eight-or-better", "wild", "preflop"),
)
FAMILIES = {"poker": "poker", "cards": "poker", "dice": "dice", "rolls": "dice"}  # by kind


def shipped_folder() -> str:
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    installed = os.path.join(package, "data")
    checkout = os.path.dirname(package)
    if not os.path.isdir(installed) and os.path.isfile(os.path.join(checkout, "pyproject.toml")):
        return os.path.join(checkout, "data")
    return installed


def user_folder() -> str:
    if chosen := os.environ.get("HANDRANK_TABLES"):
        return chosen
    import platformdirs

    return platformdirs.user_data_dir("handrank", appauthor=False)


def table_path(folder: str, name: str) -> str:
    return os.path.join(folder, name + SUFFIX)


def is_usable_name(name: str) -> bool:
    """Whether a name is one plain file name, and the same one, on every system."""
    plain = name.isascii() and name.replace("-", "").replace("_", "").isalnum()
    device = name in ("aux", "con", "nul", "prn") or (
        name[:3] in ("com", "lpt") and len(name) == 4 and name[3].isdigit()
    )
    return plain and name[0].isalnum() and name == name.lower() and len(name) <= 64 and not device


def open_shipped(name: str, folder: str | None = None) -> Table:
    path = table_path(folder or shipped_folder(), name)
    table = Table.read(path, f"run `tablegen build {name}` to rebuild it")
    table.require(table.fact("name") == name, f"it holds the table '{table.fact('name')}'")
    return table


def open_own(name: str) -> Table:
    remedy = "run `tablegen build RULES.toml --user` on its rules file to rebuild it"
    return Table.read(table_path(user_folder(), name), remedy)


def open_path(path: str) -> Table:
    table = Table.read(path, "build it again from its rules")
    table.require(is_usable_name(table.fact("name")), "bad fact 'name'")
    return table


def names_in(folder: str) -> list[str]:
    try:
        files = os.listdir(folder)
    except OSError:
        return []
    names = (file.removesuffix(SUFFIX) for file in files if file.endswith(SUFFIX))
    return sorted(filter(is_usable_name, names))


def path_named(name: Name, expected: str) -> str | None:
    """The whole path, if this is one and not a name."""
    if not isinstance(name, str | os.PathLike):
        raise wrong_type(expected, name)
    if isinstance(name, str) and not name.lower().endswith(SUFFIX):
        return None
    path = os.fsdecode(name)
    if "\0" in path:
        raise InputError(f"{quote(path)} is not a path", token=path)
    return os.path.abspath(path)


def open_game(name: Name, family: str) -> tuple[str, Table]:
    """A table that is not of FIRST_GAMES, and the name or whole path that finds it again."""
    shipped = FIRST_GAMES[family] + LATER_GAMES[family]
    if path := path_named(name, "the name of a game, or the path of its table"):
        table = open_path(path)
        plays = "house" in table.facts or table.fact("name") in shipped
        if not plays or FAMILIES.get(table.fact("kind")) != family:
            holds = f"{quote(table.fact('name'))}, which is not a {family} game"
            raise InputError(f"the table {printable(path)} holds {holds}", token=path)
        return path, table
    name, names = str(name), names_in(user_folder())
    if name in names and _is_house_game(table := open_own(name), family):
        return name, table
    if name in shipped:
        return name, open_shipped(name)
    games = list(shipped)
    for other in names:
        try:
            if other not in games and _is_house_game(open_own(other), family):
                games.append(other)
        except TableError:
            continue  # reported when that game is asked for
    raise InputError(
        f"unknown {family} game {quote(name)}: expected {listed(games)}; "
        f"`tablegen build RULES.toml --user` adds your own, and a path must end in {SUFFIX}",
        token=name,
    )


def as_given(key: str) -> Name:
    """What `open_game` returned, as it must be given again."""
    if os.path.isabs(key) and not key.endswith(SUFFIX):
        from pathlib import Path

        return Path(key)
    return key


def check_same_rules(name: str, found: bytes | None, pickled: bytes | None) -> None:
    """Pickles of format 1 hold no fingerprint, and take the table as it is."""
    if pickled not in (None, found):
        raise TableError(
            f"the table of {quote(name)} has other rules than when this game was pickled; "
            "build it from the earlier rules, or open the game afresh for the new ones"
        )


def _is_house_game(table: Table, family: str) -> bool:
    return FAMILIES.get(table.fact("kind")) == family and "house" in table.facts
