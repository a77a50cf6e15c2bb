"""`--keep`: columns of a file that are copied into each row of the output."""

from __future__ import annotations

import re

from lookup._cli.inputs import STANDARD_INPUT
from lookup._render.data import csv_cell
from lookup._wording import quote

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Iterable


def names_to_keep(options: Namespace) -> list[str]:
    if options.keep is None:
        return []
    if not (options.csv or options.json):
        options.parser.error("--keep needs --csv or --json")
    return list(dict.fromkeys([name.strip() for name in options.keep.split(",")]))


def refuse_arguments(options: Namespace, kept: list[str]) -> None:
    if kept and set(options.hands) - {STANDARD_INPUT}:
        options.parser.error("--keep is for files, not for hands that are given as arguments")


def refuse_clash(options: Namespace, kept: Iterable[str], printed: Iterable[str]) -> None:
    """A kept column must not hide one of the result's own."""
    clashes = set(kept) & set(printed)
    if clashes:
        advice = "write it in capitals, which still finds the column"
        options.parser.error(f"--keep: the output has a {quote(min(clashes))} of its own; {advice}")


def leading_cells(cells: Iterable[str]) -> str:
    """Cells of CSV, each followed by a comma. A number stays as it is, even if it has a sign."""
    written = [
        cell if re.fullmatch(r"-[0-9]+(\.[0-9]+)?", cell) else csv_cell(cell) for cell in cells
    ]
    return "".join([f"{cell}," for cell in written])
