"""Takes a run of ordinary rows with one regular expression, and so with no loop in Python."""

from __future__ import annotations

import csv
import io
import re

from lookup._inputs import LONG_TEXT

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from lookup._files.layout import Layout
    from lookup._files.lines import Lines


def ordinary_cell(layout: Layout) -> str:
    """A pattern for a cell that cannot start a comment, and has no quote in it."""
    delimiter = re.escape(layout.delimiter)
    shortest = 1 if layout.delimiter == " " else 0
    return f'(?! *//)[^{delimiter}"#\r\n]{{{shortest},{LONG_TEXT}}}+'


def take_rows(
    lines: Lines, layout: Layout, patterns: dict[int, str], most: int = 1 << 20
) -> list[list[str]]:
    """Take the next rows, as long as the columns that have a pattern match it, and the others are
    ordinary. The rows are matched as bytes, so only their ASCII cells mean anything."""
    cells = [patterns.get(column, ordinary_cell(layout)) for column in range(len(layout.names))]
    between_cells = f"{re.escape(layout.delimiter)} *+"
    row = between_cells.join([f'(?:{cell}|"(?:{cell})")' for cell in cells])
    # Python mishandles a possessive group before 3.11.5. Nothing follows this one, so it never
    # gives a row back anyway.
    run = re.compile(f"(?:{row}(?:\r\n?|\n)){{0,{most}}}".encode("latin-1")).match(*lines.at_hand)
    text = run[0].decode("latin-1") if run else ""
    rows = list(
        csv.reader(io.StringIO(text, None), delimiter=layout.delimiter, skipinitialspace=True)
    )
    lines.offset += len(text)
    lines.number += len(rows)
    return rows
