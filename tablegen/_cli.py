"""The `tablegen` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from lookup import __version__
from lookup._console import Parser, ProgressLine, run_guarded
from lookup._errors import TableError, listed, printable
from lookup._system import expanded, expanded_to_one
from lookup._tables import open_shipped, places, shipped_folder, table_path
from tablegen._building import build_each
from tablegen._catalog import SHIPPED
from tablegen._checking import check, check_each
from tablegen._export import LANGUAGES, export


def main(arguments: Sequence[str] | None = None) -> int:
    def run() -> int:
        options = _parser().parse_args(arguments)
        status: int = options.run(options)
        return status

    return run_guarded("tablegen", run)


def _parser() -> Parser:
    parser = Parser(prog="tablegen", description="Build, check and export handrank's tables.")
    parser.add_argument("--version", action="version", version=f"tablegen {__version__}")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")

    build = commands.add_parser(
        "build",
        help="build shipped tables, or your own from a TOML or Python file",
        description="Build tables, by default where handrank reads them: shipped ones in the "
        "package, your own in the user folder. With no name, build every shipped table "
        "but the slow one, preflop.",
        epilog="example: tablegen build belgian-421.toml --user",
    )
    _add_tables(build, "--out", "write to")
    build.set_defaults(run=_build)

    checking = commands.add_parser(
        "check",
        help="compare tables with a fresh build; exit 1 if any differ",
        description="Compare tables with a fresh build, and exit with 1 if any is missing, damaged "
        "or made from other rules. With no name, check the shipped tables and your own; or, "
        "given a folder, what lies in it. A table of your own passes only if its rules are named.",
        epilog="example: tablegen check belgian-421.toml --user",
    )
    _add_tables(checking, "--folder", "look in")
    checking.set_defaults(run=_check)

    summary = "print one file of source code that holds a table and ranks by it"
    exporting = commands.add_parser(
        "export",
        help=summary,
        description=summary,
        epilog="example: tablegen export holdem --language c > holdem.h",
    )
    exporting.add_argument("table", metavar="TABLE", help="a name, or a .tbl file")
    exporting.add_argument("--language", required=True, choices=LANGUAGES)
    exporting.set_defaults(run=_export)

    summary = "list the shipped tables and your own, with sizes and paths"
    commands.add_parser("list", help=summary, description=summary).set_defaults(run=_list)
    return parser


def _add_tables(parser: argparse.ArgumentParser, flag: str, verb: str) -> None:
    parser.add_argument(
        "targets",
        nargs="*",
        metavar="WHAT",
        help="a file of house rules, RULES.toml; all the rules of a Python file, RULES.py, or one "
        f"of them, RULES.py:NAME; or the shipped table {listed(SHIPPED)}",
    )
    where = parser.add_mutually_exclusive_group()
    where.add_argument(flag, dest="folder", metavar="DIR", help=f"{verb} this folder")
    where.add_argument(
        "--user", action="store_true", help=f"{verb} the user folder, or $HANDRANK_TABLES"
    )


def _folder(options: argparse.Namespace) -> str | None:
    return places.user_folder() if options.user else options.folder or None


def _build(options: argparse.Namespace) -> int:
    with ProgressLine(delay=0) as progress:
        for path in build_each(
            expanded(options.targets), _folder(options), lambda stage, _: progress(stage)
        ):
            progress.clear()
            print(_row(path.stem, f"{path.stat().st_size:,} bytes", str(path)), flush=True)
    if not (options.targets or _folder(options)):
        for problem in check(*(name for name in SHIPPED if SHIPPED[name].slow)).problems:
            print(f"tablegen: note: {problem}", file=sys.stderr)
    return 0


def _check(options: argparse.Namespace) -> int:
    differing = []
    for each in check_each(expanded(options.targets), _folder(options)):
        if each.problem and not each.name:
            raise TableError(each.problem)
        differing += [each] if each.problem else []
        fine = "ok" if each.rebuilt else "ok (checksum only)"
        print(f"{each.name:<16} {each.problem or fine}", flush=True)
    if differing:
        names = " ".join(each.name for each in differing)
        by_name = all(each.shipped for each in differing) and not _folder(options)
        remedy = f"run `tablegen build {names}` to rebuild them" if by_name else "build them again"
        if all(each.problem and each.problem.kind == "no rules" for each in differing):
            raise TableError(f"tables are unchecked: {names}; name the files of their rules")
        raise TableError(f"tables differ: {names}; {remedy}")
    return 0


def _export(options: argparse.Namespace) -> int:
    sys.stdout.write(export(expanded_to_one(options.table), options.language))
    return 0


def _list(options: argparse.Namespace) -> int:
    for names, folder, open_table in (
        (list(SHIPPED), shipped_folder(), open_shipped),
        (places.names_in(places.user_folder()), places.user_folder(), places.open_own),
    ):
        for name in names:
            path = Path(table_path(folder, name))
            try:
                open_table(name)
                state = f"{path.stat().st_size:,} bytes"
            except TableError:
                state = "unreadable" if path.exists() else "missing"
            print(_row(name, state, str(path)))
    return 0


def _row(name: str, state: str, path: str) -> str:
    return f"{name:<16} {state:>14}  {printable(path)}"
