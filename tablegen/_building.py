"""Building tables, and writing each where it belongs."""

import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from lookup._errors import InputError, listed
from lookup._jobs import check_options
from lookup._system import write_atomically
from tablegen._catalog import SHIPPED, Folder, What, check_place, path_for, recipes_for
from tablegen._checking import is_current


def build(
    *what: What, out: Folder = None, progress: Callable[[float], object] | None = None
) -> list[Path]:
    """Build tables from shipped names, rules, or files of them, and return their paths.

    With none, build every shipped table; the slow `preflop` only if the folder lacks a good one.
    Without `out`, each goes where `lookup` finds it by name. `progress` is called with the share
    of the work that is done.
    """
    check_options(None, progress)
    return list(build_each(what, out, lambda stage, done: progress and progress(done)))


def encode(what: What) -> bytes:
    """The bytes of one table, which `poker.game` and `dice.game` take. Nothing is written."""
    recipe, *others = recipes = recipes_for([what])
    if others:
        names = listed([each.name for each in recipes], "and")
        raise InputError(
            f"expected one game, found {names}: name one, as in rules.py:{recipe.name}"
        )
    return recipe.build(lambda stage, done: None)


def build_each(
    what: Sequence[What], out: Folder, report: Callable[[str, float], object]
) -> Iterator[Path]:
    is_kept = not what and is_current(SHIPPED["preflop"], out)
    recipes = recipes_for(what or [name for name in SHIPPED if not (is_kept and name == "preflop")])
    for recipe in recipes:
        check_place(recipe, path_for(recipe, out))
    for finished, recipe in enumerate(recipes):

        def tell(stage: str, done: float, name: str = recipe.name, before: int = finished) -> None:
            report(f"{name}: {stage}", (before + done) / len(recipes))

        path = Path(path_for(recipe, out))
        write_atomically(path, recipe.build(tell), makes_folder=True)
        tell("done", 1)
        yield path


def refresh(folder: str) -> None:
    """For the package's own build, which has none of its dependencies, and so no user folder."""
    for recipe in SHIPPED.values():
        if not is_current(recipe, folder):
            print(f"regenerating {path_for(recipe, folder)}", file=sys.stderr)
            write_atomically(path_for(recipe, folder), recipe.build(lambda stage, done: None))
