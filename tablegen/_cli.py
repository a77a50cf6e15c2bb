"""The `tablegen` command."""

import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

from lookup import __version__
from lookup._console.arguments import command, flag, one_at_most, parse, value
from lookup._console.failures import run_guarded
from lookup._console.progress import ProgressLine
from lookup._errors import TableError
from lookup._render.data import csv_cell
from lookup._system import expanded, expanded_to_one
from lookup._tables import places
from lookup._tables.file import Table
from lookup._tables.shipped import open_shipped, shipped_folder, table_path
from lookup._wording import printable, word_list
from tablegen._building import build_each
from tablegen._checking import Checked, check_each, remedy
from tablegen._entries import open_table
from tablegen._export import LANGUAGES, export
from tablegen._listing import rows_by_hand, rows_by_strength
from tablegen._recipes import SHIPPED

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
        commands = {
            "build": _build,
            "check": _check,
            "show": _show,
            "export": _export,
            "list": _list,
        }
        description = "Build, check, show and export handrank's tables."
        options = parse("tablegen", description, __version__, commands, arguments)
        options.run(options)

    return run_guarded("tablegen", run)


def _chosen_folder(options: Namespace, folder_flag: str) -> str | None:
    """Return the folder that `folder_flag` or --user names, or None for each table's usual one."""
    one_at_most(options, folder_flag, "user")
    if options.user:
        return places.user_folder()
    return getattr(options, folder_flag) or None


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
    targets = expanded(options.targets)
    folder = _chosen_folder(options, "out")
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
    folder = _chosen_folder(options, "folder")
    failures = []
    for outcome in check_each(expanded(options.targets), folder):
        if outcome.problem and not outcome.name:
            raise TableError(outcome.problem)  # The folder has no tables.

        if outcome.problem:
            failures.append(outcome)
            state = str(outcome.problem)
        elif outcome.method:
            state = f"ok ({outcome.method})"
        else:
            state = "ok"
        print(f"{outcome.name:<16} {state}", flush=True)

    if failures:
        raise TableError(_summarize(failures, folder))


def _summarize(failures: list[Checked], folder: str | None) -> str:
    """Name the tables that failed, and say what to do about them."""
    names = " ".join(failure.name for failure in failures)
    sources = [failure.source for failure in failures]
    kinds = {failure.problem.kind for failure in failures if failure.problem}
    if kinds != {"no rules"}:
        return f"tables differ: {names}; {remedy(sources, folder)}"
    if all(sources):
        return f"tables are unchecked: {names}"
    return f"tables are unchecked: {names}; name the files of their rules"


@command(
    "print what a table holds: a row for each strength, best first",
    "",
    "holdem --csv",
    TABLE,
    flag("--csv", "print rows of cells"),
    flag("--every-hand", "print a row for each class of hand, weakest first, for use in a diff"),
)
def _show(options: Namespace) -> None:
    file = open_table(expanded_to_one(options.table))
    rows = rows_by_hand(file) if options.every_hand else rows_by_strength(file)

    # A user names categories and fields, so their text is made harmless.
    harmless = lru_cache(1 << 16)(csv_cell if options.csv else printable)

    def as_text(cell: object) -> str:
        if isinstance(cell, str):
            return harmless(cell)
        return "" if cell is None else str(cell)

    texts = [[as_text(cell) for cell in row] for row in rows]
    if options.csv:
        sys.stdout.writelines(f"{','.join(row)}\n" for row in texts)
    else:
        _print_columns(texts)


def _print_columns(rows: Sequence[Sequence[str]]) -> None:
    columns = zip(*rows, strict=True)
    widths = [max(map(len, column)) for column in columns]
    for row in rows:
        padded = [cell.ljust(width) for cell, width in zip(row, widths, strict=True)]
        print("  ".join(padded).rstrip())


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
    user_folder = places.user_folder()
    for name in SHIPPED:
        _list_table(name, shipped_folder(), open_shipped)
    for name in places.names_in(user_folder):
        _list_table(name, user_folder, places.open_own)


def _list_table(name: str, folder: str, open_named: Callable[[str], Table]) -> None:
    path = Path(table_path(folder, name))
    try:
        state = f"{len(open_named(name).data):,} bytes"
    except TableError:
        state = "unreadable" if path.exists() else "missing"
    _print_row(path, state)


def _print_row(path: Path, state: str) -> None:
    print(f"{path.stem:<16} {state:>14}  {printable(str(path))}", flush=True)
