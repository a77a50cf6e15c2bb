"""Where tables lie: shipped ones in the package, a user's own in the user folder."""

import os

from lookup._base import InputError, LazyModule, TableError
from lookup._tables import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lookup._base import errors
else:
    LazyModule.add(globals(), errors="lookup._base.errors")

SUFFIX = ".tbl"

# Named here so that a deleted table is reported as missing, not as an unknown game.
SHIPPED_GAMES = {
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
# No rules file may have one of these names. Tables that shipped later cannot join them, since
# a user may have built one of the same name.
RESERVED_NAMES = (
    *SHIPPED_GAMES["dice"],
    *SHIPPED_GAMES["poker"],
    *("camel", "eight-or-better", "wild", "preflop"),
)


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


def own_names() -> list[str]:
    try:
        files = os.listdir(user_folder())
    except OSError:
        return []
    names = (file.removesuffix(SUFFIX) for file in files if file.endswith(SUFFIX))
    return sorted(filter(is_usable_name, names))


def open_house_game(name: str, kind: str) -> Table:
    """The table that a user built under `name`, or an error that lists the games there are."""
    if not isinstance(name, str):
        raise errors.wrong_type("the name of a game", name)
    names = own_names()
    if name in names and _is_house_game(table := open_own(name), kind):
        return table
    games = list(SHIPPED_GAMES[kind])
    for other in names:
        try:
            if _is_house_game(open_own(other), kind):
                games.append(other)
        except TableError:
            continue  # reported when that game is asked for
    raise InputError(
        f"unknown {kind} game {errors.quote(name)}: expected {errors.listed(games)}; "
        "`tablegen build RULES.toml --user` adds your own",
        token=name,
    )


def check_same_rules(name: str, found: bytes | None, pickled: bytes | None) -> None:
    """Pickles of format 1 hold no fingerprint, and take the table as it is."""
    if pickled not in (None, found):
        raise TableError(
            f"the table of {errors.quote(name)} has other rules than when this game was pickled; "
            "build it from the earlier rules, or open the game afresh for the new ones"
        )


def _is_house_game(table: Table, kind: str) -> bool:
    return table.fact("kind") == kind and "house" in table.facts
