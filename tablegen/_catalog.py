"""The tables that handrank ships, and whether a folder holds them up to date."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from lookup import TableError
from lookup._tables.places import open_shipped, table_path
from tablegen._builders import Report, camel, dice, poker, preflop, starting_hands
from tablegen._packing.writing import write_atomically
from tablegen._rules.dice import STANDARD, DiceGame
from tablegen._rules.variants import VARIANTS, Variant


@dataclass(frozen=True)
class Recipe:
    name: str
    fingerprint: Callable[[], bytes]
    build: Callable[[Report], bytes]
    slow: bool = False  # built only when named


def recipe_for(game: DiceGame | Variant) -> Recipe:
    if isinstance(game, DiceGame):
        return Recipe(game.name, partial(dice.fingerprint, game), partial(dice.build, game))
    return Recipe(game.name, partial(poker.fingerprint, game), partial(poker.build, game))


SHIPPED = {
    recipe.name: recipe
    for recipe in (
        recipe_for(STANDARD),
        Recipe("camel", camel.fingerprint, camel.build),
        *map(recipe_for, VARIANTS),
        Recipe("preflop", preflop.fingerprint, preflop.build, slow=True),
        Recipe("starting-hands", preflop.fingerprint, starting_hands.build),
    )
}


def fault(recipe: Recipe, folder: str) -> str | None:
    """Why a table needs building, as far as its checksum and fingerprint can tell."""
    try:
        table = open_shipped(recipe.name, folder)
    except TableError as error:
        return str(error)
    if table.fingerprint != recipe.fingerprint():
        remedy = f"run `tablegen build {recipe.name}` to rebuild it"
        return f"the table {table.path} was built from other rules; {remedy}"
    return None


def refresh(folder: str) -> None:
    """For the package build: regenerate what is missing, damaged or stale."""
    for recipe in SHIPPED.values():
        if not (problem := fault(recipe, folder)):
            continue
        path = Path(table_path(folder, recipe.name))
        if not recipe.slow:
            print(f"regenerating {path}", file=sys.stderr)
            write_atomically(path, recipe.build(lambda stage: None))
        elif path.exists():
            raise SystemExit(problem)
        else:
            print(f"warning: {problem}", file=sys.stderr)
