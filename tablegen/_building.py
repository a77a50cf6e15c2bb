"""Building tables from their recipes, and deciding where each is written."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from lookup._errors import InputError, TableError
from lookup._jobs import check_options
from lookup._system import write_atomically
from lookup._tables import places
from lookup._tables.file import Table
from lookup._tables.shipped import shipped_folder, table_path
from lookup._wording import printable, quote, word_list
from tablegen._builders import Recipe, Report
from tablegen._recipes import SHIPPED, Target, build_quietly, is_shipped, recipes_for

Folder = str | os.PathLike[str] | None

MOST_JUDGING = 0.95


def build(
    *what: Target, out: Folder = None, progress: Callable[[float], object] | None = None
) -> list[Path]:
    """Build tables, write them to files, and return their paths.

    Each argument is a shipped name, rules, or a TOML or Python file of rules. With none, every
    shipped table is built, but the slow `preflop` only if the folder lacks a good one. The tables
    go to the folder `out`, or else to where `lookup` finds them by name. `progress` is called with
    the share of the work that is done.

    Bad rules raise InputError, and a folder that cannot be written raises OSError.

    >>> [path.name for path in tablegen.build("421", out="tables")]
    ['421.tbl']
    """
    check_options(None, progress)

    def report(stage: str, done: float) -> None:
        if progress:
            progress(done)

    return list(build_each(what, out, report))


def encode(what: Target) -> bytes:
    """Return the bytes of one table, which `lookup.game` takes. Nothing is written.

    It takes a shipped name, rules, or a file of rules. Bad rules raise InputError.

    >>> lookup.game(tablegen.encode("421")).evaluate(421)
    56
    """
    recipes = recipes_for([what])
    if len(recipes) > 1:
        names = [recipe.name for recipe in recipes]
        problem = f"expected one game, found {word_list(names, 'and')}"
        raise InputError(f"{problem}: name one, as in rules.py:{names[0]}")
    return build_quietly(recipes[0])


def build_each(targets: Sequence[Target], folder: Folder, report: Report) -> Iterator[Path]:
    """Write the tables one by one, and yield the path of each as soon as it is written."""
    judged = 0.0  # A long run of a judge comes first, and takes this share of the whole.

    def report_judging(stage: str, done: float) -> None:
        nonlocal judged
        judged = MOST_JUDGING * done
        report(stage, judged)

    recipes = recipes_for(targets or _default_targets(folder), report_judging)
    for recipe in recipes:
        _refuse_clash_with_shipped_name(recipe, path_for(recipe, folder))

    def report_table(index: int, stage: str, done: float) -> None:
        """Turn the share of one table that is done into a share of them all."""
        still_to_do = (1 - judged) * (1 - (index + done) / len(recipes))
        report(f"{recipes[index].name}: {stage}", 1 - still_to_do)

    for index, recipe in enumerate(recipes):
        path = Path(path_for(recipe, folder))
        data = recipe.build(partial(report_table, index))
        write_atomically(path, data, makes_folder=True)
        report_table(index, "done", 1)
        yield path


def refresh(folder: str) -> None:
    """Rebuild the shipped tables that are missing or stale, for the build of the package.

    That runs without the package's dependencies, so nothing here may ask for the user folder.
    """
    for recipe in SHIPPED.values():
        if not is_current(recipe, folder):
            path = path_for(recipe, folder)
            print(f"regenerating {path}", file=sys.stderr)
            write_atomically(path, build_quietly(recipe))


def path_for(recipe: Recipe, folder: Folder) -> str:
    """Return the path of the table in a folder; by default, the one where `lookup` reads it."""
    if folder is None:
        folder = shipped_folder() if is_shipped(recipe) else places.user_folder()
    return table_path(os.fsdecode(folder), recipe.name)


def is_current(recipe: Recipe, folder: Folder) -> bool:
    """Return whether the folder has the table, as far as its checksum and fingerprint can tell."""
    try:
        table = Table.read(path_for(recipe, folder), remedy="")
    except TableError:
        return False
    return table.facts.get("name") == recipe.name and table.fingerprint == recipe.fingerprint()


def _default_targets(folder: Folder) -> list[str]:
    names = list(SHIPPED)
    if is_current(SHIPPED["preflop"], folder):
        names.remove("preflop")  # It is by far the slowest to build.
    return names


def _refuse_clash_with_shipped_name(recipe: Recipe, path: str) -> None:
    """Refuse to write where a shipped table's name would come to mean a second table."""
    forbidden = [Path(places.user_folder()).resolve()]
    if not is_shipped(recipe):
        forbidden.append(Path(shipped_folder()).resolve())

    if recipe.name in SHIPPED and Path(path).parent.resolve() in forbidden:
        problem = f"the name {quote(recipe.name)} belongs to a shipped table, so it cannot lie at"
        advice = "choose another name, or another folder with --out"
        raise InputError(f"{problem} {printable(path)}: {advice}", token=recipe.name)
