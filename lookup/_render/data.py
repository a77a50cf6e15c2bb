"""Results as JSON and CSV."""

import csv
import dataclasses
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from lookup._errors import printable


def attributes(result: Any) -> dict[str, Any]:
    names = (field.name for field in dataclasses.fields(result))
    return {name: getattr(result, name) for name in names if not name.startswith("_")}


def to_json(value: object) -> str:
    """Results become objects keyed by attribute, and fractions become text such as "1/2"."""
    return json.dumps(
        value, default=lambda item: str(item) if isinstance(item, Fraction) else attributes(item)
    )


def json_list(items: Iterable[str]) -> Iterator[str]:
    """Items that are JSON already, as the pieces of a list that is never whole in memory."""
    yield "["
    yield from (f", {item}" if index else item for index, item in enumerate(items))
    yield "]"


def csv_cell(text: str) -> str:
    """Text that stays text in a spreadsheet, which would run it if it began like a formula."""
    text = printable(text)
    row = io.StringIO()
    csv.writer(row).writerow(["'" + text if text.lstrip().startswith(tuple("=+-@")) else text])
    return row.getvalue().rstrip("\r\n")


def strength_cells(categories: Sequence[str]) -> list[str]:
    """For each strength, given its category, the two cells that hold both."""
    cells = {name: csv_cell(name) for name in set(categories)}
    return [f"{cells[name]},{strength}" for strength, name in enumerate(categories)]
