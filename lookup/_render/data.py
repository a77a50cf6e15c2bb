"""Results for other programs to read: JSON and CSV."""

from __future__ import annotations

import io

from lookup._result import as_data
from lookup._wording import printable

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

FORMULA_MARKS = ("=", "+", "-", "@")


def to_json(value: object) -> str:
    import json

    return json.dumps(as_data(value))


def json_list(items: Iterable[str]) -> Iterator[str]:
    """Items that are JSON already, as the pieces of a list that is never whole in memory."""
    yield "["
    separator = ""
    for item in items:
        yield separator + item
        separator = ", "
    yield "]"


def csv_cell(text: str) -> str:
    """Text that stays text in a spreadsheet, which would run a cell that began like a formula.

    In many countries a spreadsheet splits a CSV file at semicolons, so one may start a cell too.
    """
    import csv

    parts = []
    for part in printable(text).split(";"):
        is_formula = part.lstrip(' "').startswith(FORMULA_MARKS)
        parts.append(f"'{part}" if is_formula else part)

    row = io.StringIO()
    csv.writer(row).writerow([";".join(parts)])
    return row.getvalue().rstrip("\r\n")
