"""For the package build: regenerate each shipped table that is missing, damaged or stale."""

import sys

from tablegen._building import build
from tablegen._catalog import SHIPPED, path_for
from tablegen._checking import find_problem


def refresh(folder: str) -> None:
    for recipe in SHIPPED.values():
        problem = find_problem(recipe, path_for(recipe, folder), rebuild=False)
        if problem and not recipe.slow:
            print(f"regenerating {path_for(recipe, folder)}", file=sys.stderr)
            build(recipe.name, out=folder)
        elif problem and problem.kind != "missing":
            raise SystemExit(str(problem))
        elif problem:
            print(f"warning: {problem}", file=sys.stderr)
