"""The `tablegen` command."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from lookup import __version__
from lookup._console.arguments import command, flag, one_at_most, parse, value
from lookup._console.failures import run_guarded
from lookup._console.progress import ProgressLine
from lookup._errors import TableError
from lookup._render.data import csv_cell
from lookup._system import expanded, expanded_to_one
from lookup._tables import places
from lookup._tables.shipped import open_shipped, shipped_folder, table_path
from lookup._wording import printable, word_list
from tablegen._building import SHIPPED, build_each
from tablegen._checking import check_each, remedy
from tablegen._entries import Entry, entries
from tablegen._export import LANGUAGES, export

TABLE = value("table", "TABLE", "a name, or a .tbl file")
TARGETS = value(
    "targets",
    "WHAT",
    "a file of house rules, RULES.toml; all the rules of a Python file, RULES.py, or one of "
    f"them, RULES.py:NAME; or the shipped table {word_list(SHIPPED)}",
    nargs="*",
)
USER = flag("--user", "use the user folder, or $HANDRANK_TABLES")


def main(arguments: Sequence[str] | None = None) -> int:
    def run() -> None:
        names = "build", "check", "show", "export", "list"
        commands = dict(zip(names, (_build, _check, _show, _export, _list), strict=True))
        description = "Build, check, show and export handrank's tables."
        options = parse("tablegen", description, __version__, commands, arguments)
        options.run(options)

    return run_guarded("tablegen", run)


def _folder(options: Namespace, own_flag: str) -> str | None:
    one_at_most(options, own_flag, "user")
    return places.user_folder() if options.user else getattr(options, own_flag) or None


@command(
    "build shipped tables, or your own from a TOML or Python file",
    "Build tables, by default where handrank reads them: shipped ones in the package, your own in "
    "the user folder. With no name, build every shipped table; preflop only if it is lacking.",
    "belgian-421.toml --user",
    TARGETS,
    value("--out", "DIR", "write to this folder"),
    USER,
)
def _build(options: Namespace) -> None:
    targets, folder = expanded(options.targets), _folder(options, "out")
    with ProgressLine(delay=0) as progress:
        for path in build_each(targets, folder, lambda stage, _: progress(stage)):
            progress.clear()
            _print_row(path, f"{path.stat().st_size:,} bytes")


@command(
    "compare tables with a fresh build; exit 1 if any differ",
    "Compare tables with a fresh build, and exit with 1 if any is missing, damaged or made from "
    "other rules. With no name, check the shipped tables and your own; or, given a folder, what "
    "lies in it. A table of your own passes only if its rules are named.",
    "belgian-421.toml --user",
    TARGETS,
    value("--folder", "DIR", "look in this folder"),
    USER,
)
def _check(options: Namespace) -> None:
    differing, folder = [], _folder(options, "folder")
    for each in check_each(expanded(options.targets), folder):
        if each.problem and not each.name:
            raise TableError(each.problem)
        differing += [each] if each.problem else []
        fine = f"ok ({each.how})" if each.how else "ok"
        print(f"{each.name:<16} {each.problem or fine}", flush=True)
    if differing:
        names = " ".join(each.name for each in differing)
        if all(each.problem and each.problem.kind == "no rules" for each in differing):
            advice = "; name the files of their rules" * (not all(own.source for own in differing))
            raise TableError(f"tables are unchecked: {names}{advice}")
        advice = remedy([each.source for each in differing], folder)
        raise TableError(f"tables differ: {names}; {advice}")


@command(
    "print what a table holds: a row for each strength, best first",
    "",
    "holdem --csv",
    TABLE,
    flag("--csv", "print rows of cells"),
)
def _show(options: Namespace) -> None:
    rows = [entry.as_dict().values() for entry in entries(expanded_to_one(options.table))]
    cells: list[Sequence[str]] = [Entry._fields]
    for strength, category, points, *rest in rows:
        name = csv_cell(category) if options.csv else printable(category)
        cells.append([str(strength), name, "" if points is None else str(points), *map(str, rest)])
    widths = [0 if options.csv else max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print(("," if options.csv else "  ").join(map(str.ljust, row, widths)).rstrip())


@command(
    "print one file of source code that holds a table and ranks by it",
    "",
    "holdem --language c > holdem.h",
    TABLE,
    value("--language", "LANGUAGE", word_list(LANGUAGES), required=True, choices=LANGUAGES),
)
def _export(options: Namespace) -> None:
    sys.stdout.write(export(expanded_to_one(options.table), options.language))


@command("list the shipped tables and your own, with sizes and paths", "", "")
def _list(options: Namespace) -> None:
    for names, folder, open_table in (
        (list(SHIPPED), shipped_folder(), open_shipped),
        (places.names_in(places.user_folder()), places.user_folder(), places.open_own),
    ):
        for name in names:
            path = Path(table_path(folder, name))
            try:
                _print_row(path, f"{len(open_table(name).data):,} bytes")
            except TableError:
                _print_row(path, "unreadable" if path.exists() else "missing")


def _print_row(path: Path, state: str) -> None:
    print(f"{path.stem:<16} {state:>14}  {printable(str(path))}", flush=True)
