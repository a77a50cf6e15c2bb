"""A user's own tables: by name in the user folder, or by path."""

import os

from lookup._errors import InputError, TableError, listed, printable, quote, wrong_type
from lookup._tables import (
    FIRST_GAMES,
    LATER_GAMES,
    SUFFIX,
    Table,
    is_usable_name,
    open_shipped,
    table_path,
)

Name = str | os.PathLike[str]  # of a table, or its path

RESERVED_NAMES = (
    *FIRST_GAMES["dice"],
    *FIRST_GAMES["poker"],
    *("camel", "eight-or-better", "wild", "preflop"),
)
# By the kind of a table.
FAMILIES = {"poker": "poker", "cards": "poker", "dice": "dice", "rolls": "dice", "camel": "camel"}


def user_folder() -> str:
    if chosen := os.environ.get("HANDRANK_TABLES"):
        return chosen
    import platformdirs

    return platformdirs.user_data_dir("handrank", appauthor=False)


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


def family_of(name: str) -> str:
    """Whether a game is of "dice" or "camel"; for any other name, "poker"."""
    if name in ("camel", *FIRST_GAMES["poker"]):
        return FAMILIES.get(name, "poker")
    if path := path_named(name, "a name"):
        kind = open_path(path).fact("kind")
    elif name in names_in(user_folder()):
        kind = open_own(name).fact("kind")
    else:
        kind = "dice" if name in FIRST_GAMES["dice"] + LATER_GAMES["dice"] else "poker"
    return FAMILIES.get(kind, "poker")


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
