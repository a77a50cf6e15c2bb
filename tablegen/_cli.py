"""The `tablegen` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from lookup import InputError, TableError, __version__
from lookup._base.commands import Parser, run_guarded
from lookup._base.errors import listed, printable, quote
from lookup._base.progress import Progress
from lookup._tables import places
from tablegen._catalog import SHIPPED, Recipe, fault, recipe_for
from tablegen._packing.writing import write_atomically
from tablegen._rules.toml import read_rules


def main(arguments: Sequence[str] | None = None) -> int:
    def run() -> int:
        options = _parser().parse_args(arguments)
        status: int = options.run(options)
        return status

    return run_guarded("tablegen", run)


def _parser() -> Parser:
    parser = Parser(prog="tablegen", description="Generate and check handrank's tables.")
    parser.add_argument("--version", action="version", version=f"tablegen {__version__}")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")

    build = commands.add_parser(
        "build",
        help="build shipped tables, or house rules from a TOML file",
        description="Build tables, by default where handrank reads them: shipped ones in the "
        "package, house rules in the user folder. With no name, build every shipped table "
        "but the slow one, preflop.",
        epilog="example: tablegen build belgian-421.toml --user",
    )
    build.add_argument(
        "targets", nargs="*", metavar="NAME | RULES.toml", help=f"NAME is {listed(SHIPPED)}"
    )
    where = build.add_mutually_exclusive_group()
    where.add_argument("--out", metavar="DIR", help="write to this folder")
    where.add_argument(
        "--user", action="store_true", help="write to the user folder, or to $HANDRANK_TABLES"
    )
    build.set_defaults(run=_build)

    for name, run, summary in (
        ("check", _check, "compare the shipped tables with a fresh build; exit 1 if any differ"),
        ("list", _list, "list the shipped tables and your own, with sizes and paths"),
    ):
        commands.add_parser(name, help=summary, description=summary).set_defaults(run=run)
    return parser


def _build(options: argparse.Namespace) -> int:
    # Every target is checked before anything is written.
    recipes = [_recipe(target) for target in dict.fromkeys(options.targets)]
    names = [recipe.name for recipe in recipes]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"two rules files have the name {quote(name)}", token=name)

    for recipe in recipes or [recipe for recipe in SHIPPED.values() if not recipe.slow]:
        own = options.user or recipe is not SHIPPED.get(recipe.name)
        folder = options.out or (places.user_folder() if own else places.shipped_folder())
        path = places.table_path(folder, recipe.name)
        data = _generate(recipe)
        write_atomically(Path(path), data)
        print(_row(recipe.name, f"{len(data):,} bytes", path), flush=True)

    if not (recipes or options.out or options.user):
        for recipe in SHIPPED.values():
            if recipe.slow and (problem := fault(recipe, places.shipped_folder())):
                print(f"tablegen: note: {problem}", file=sys.stderr)
    return 0


def _recipe(target: str) -> Recipe:
    if target in SHIPPED:
        return SHIPPED[target]
    if target.lower().endswith(".toml") or Path(target).is_file():
        return recipe_for(read_rules(target))
    raise InputError(
        f"unknown table {quote(target)}: expected a .toml file, {listed(SHIPPED)}", token=target
    )


def _generate(recipe: Recipe) -> bytes:
    with Progress(delay=0) as progress:
        return recipe.build(lambda stage: progress(f"{recipe.name}: {stage}"))


def _check(options: argparse.Namespace) -> int:
    folder = places.shipped_folder()
    differing = []
    for recipe in SHIPPED.values():
        path = places.table_path(folder, recipe.name)
        problem = fault(recipe, folder)
        if not (problem or recipe.slow) and Path(path).read_bytes() != _generate(recipe):
            problem = f"the table {printable(path)} differs from a fresh build"
        if problem:
            differing.append(recipe.name)
        fine = "ok (checksum only)" if recipe.slow else "ok"
        print(f"{recipe.name:<16} {problem or fine}", flush=True)
    if differing:
        names = " ".join(differing)
        raise TableError(f"tables differ: {names}; run `tablegen build {names}` to rebuild them")
    return 0


def _list(options: argparse.Namespace) -> int:
    for names, folder, open_table in (
        (list(SHIPPED), places.shipped_folder(), places.open_shipped),
        (places.own_names(), places.user_folder(), places.open_own),
    ):
        for name in names:
            path = Path(places.table_path(folder, name))
            try:
                open_table(name)
                state = f"{path.stat().st_size:,} bytes"
            except TableError:
                state = "unreadable" if path.exists() else "missing"
            print(_row(name, state, str(path)))
    return 0


def _row(name: str, state: str, path: str) -> str:
    return f"{name:<16} {state:>14}  {printable(path)}"
