"""Cuts the rows of a CSV file down to the cells that a game wants, as plain lines.

Each line of the file gives one line, perhaps blank, so that line numbers stay true.
"""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from operator import itemgetter
from typing import Any

from lookup._errors import InputError, quote
from lookup._files.comments import is_error_value
from lookup._files.format import Format
from lookup._files.headers import Header
from lookup._support.words import LONG_TEXT

CELL = "\x1f"  # separates the groups of cells; it counts as white space
LINE_BREAK = re.compile(r"\r\n?|\n")
CONTENT = re.compile(r"[\w#\u2680-\u2685\U0001f0a0-\U0001f0ff]")  # with dice and playing cards
EMPTY_ROW = re.compile(r"\n[^\w\n]*\n")
PAIRS = {
    "thousand": re.compile(r"(?m)^[1-9]\d{0,2},000$"),
    "padded": re.compile(r"(?m)^[1-9]\d{0,2},0\d\d$"),
    "three digits": re.compile(r"(?m)^[1-9]\d{0,2},\d{3}$"),
    "shorter": re.compile(r"(?m),\d\d?$"),
    "text": re.compile(r"(?m),(?![-\d. ]+$)"),
}


class Columns:
    def __init__(
        self,
        header: Header,
        delimiter: str,
        groups: list[list[int]],
        uncomment: Callable[[str], str],
        form: Format[Any],
    ) -> None:
        self._header, self._delimiter = header, delimiter
        self._uncomment, self._form = uncomment, form
        self._width = len(header.names)
        self._wanted = sorted(chain.from_iterable(groups))
        self._only_wanted = all(
            at in self._wanted or not name.strip() for at, name in enumerate(header.names)
        ) and (self._wanted[0] == 0)
        self._groups = groups = list(filter(None, groups))  # only the last may be empty
        template = CELL.join(" ".join(f"{{{at}}}" for at in group) for group in groups)
        self._pick = (template + "\n").format
        may_split = form.ends_in_number and delimiter == "," and groups[-1][-1] + 1 < self._width
        self._numbers = SplitNumbers(groups[-1][-1]) if may_split else None
        self._met_hash = False
        self._first_row_has_hash: bool | None = None

    def lines(self, chunks: Iterator[str]) -> Iterator[str]:
        fed = 0  # lines
        rows: list[list[str]] = []
        rows_done, in_quotes = 0, False

        def watched(lines: list[str]) -> Iterator[str]:
            """The reader asks for another line before it gives a row only inside quotes."""
            nonlocal in_quotes
            for line in lines:
                rows_before_line = rows_done + len(rows)
                yield self._without_comment(line) if "#" in line and not in_quotes else line
                in_quotes = rows_done + len(rows) == rows_before_line

        def lines_of(chunk: str) -> Iterator[str]:
            nonlocal fed
            lines = io.StringIO(chunk, newline="").readlines()
            fed += len(lines)
            self._met_hash |= "#" in chunk
            return watched(lines) if "#" in chunk else chain(lines[:-1], watched(lines[-1:]))

        reader = csv.reader(
            chain.from_iterable(map(lines_of, chunks)),
            delimiter=self._delimiter,
            skipinitialspace=True,
            strict=True,
        )
        while True:
            rows_done, rows = rows_done + len(rows), []
            before = reader.line_num
            try:
                # No further than the chunk at hand, so that a pipe is never kept waiting.
                rows.extend(islice(reader, 1))
                rows.extend(islice(reader, fed - reader.line_num))
            except csv.Error as error:
                yield from self._one_by_one(rows)
                raise InputError(f"this row is not valid CSV ({error}); check its quotes") from None
            if not rows:
                return
            text = self._all_at_once(rows) if reader.line_num - before == len(rows) else ""
            yield from [text] if text else self._one_by_one(rows)

    def _without_comment(self, line: str) -> str:
        if self._only_wanted:
            return self._uncomment(line.rstrip("\r\n")) + "\n" if "#" in line else line
        start = line.lstrip()
        if not start.startswith("#") or is_error_value(start[:20]):
            return line
        if self._wanted[0] and start[1:2].isalnum() and self._header.split_row(line.rstrip()):
            return line  # its first cell may be a number such as #17
        return self._uncomment(line.rstrip("\r\n")) + "\n"

    def _all_at_once(self, rows: list[list[str]]) -> str:
        """Nothing, unless every row is ordinary."""
        if self._first_row_has_hash is not False or set(map(len, rows)) != {self._width}:
            return ""
        # Column by column, so that no loop runs in Python.
        groups = (map(itemgetter(*group), rows) for group in self._groups)
        cells = (
            map(" ".join, own) if len(at) > 1 else own
            for own, at in zip(groups, self._groups, strict=True)
        )
        text = "\n".join(map(CELL.join, zip(*cells, strict=True))) + "\n"
        if self._met_hash and ("#" in text or any(row[0].startswith("#") for row in rows)):
            return ""
        if self._header.names in rows or EMPTY_ROW.search("\n" + text):
            return ""
        return "" if self._numbers and self._numbers.doubtful(rows) else text

    def _one_by_one(self, rows: list[list[str]]) -> Iterator[str]:
        lines: list[str] = []
        try:
            for row in rows:
                breaks = len(LINE_BREAK.findall(",".join(row)))
                if breaks:
                    self._check_one_row(row)
                lines.append(self._line(row) + "\n" * breaks)
        finally:
            # The rows before a fault come first, since one of them may hold an earlier one.
            if lines:
                yield "".join(lines)

    def _check_one_row(self, row: list[str]) -> None:
        """Two stray quotes, such as ditto marks, make one cell of all the rows between them."""
        lines = LINE_BREAK.split(self._delimiter.join(row))
        whole = (line for line in lines if line.count(self._delimiter) >= self._width - 1)
        if sum(self._form.resembles(line[:LONG_TEXT]) for line in whole) > 1:
            raise InputError(
                f"a quoted cell runs over {len(lines)} lines, which may be rows of their own: "
                'if its quotes are ditto marks, remove them, or write each as """"'
            )

    def _line(self, row: list[str]) -> str:
        cells = [LINE_BREAK.sub(" ", cell) for cell in row]
        whole = self._delimiter.join(cells)
        if not CONTENT.search(whole) or row == self._header.names:
            return "\n"
        self._check_hash(cells[0])
        names, last = self._header.names, self._wanted[-1]
        spare = "".join([*cells[self._width :], *names[len(cells) :]]).strip()
        # Missing cells can shift no wanted one if those all come first.
        short = len(self._wanted) == last + 1 <= len(cells) < self._width
        if spare and not short:
            if self._form.needs_no_cells(whole):
                return whole + "\n"
            raise InputError(
                f"expected {self._width} cells, as in the header on line {self._header.line}, "
                f"found {len(cells)} in {quote(whole)}"
            )
        cells[-1] = self._uncomment(cells[-1])
        cells += [""] * self._width
        if self._numbers and (doubt := self._numbers.doubtful([cells])):
            first, _, rest = doubt.partition(",")
            raise InputError(
                f"{quote(doubt)} may be the number {first}{rest}, or {first} and a cell of the "
                f"column {quote(names[self._numbers.column + 1])}: write numbers without commas, "
                "or put semicolons between the cells",
                token=doubt,
            )
        if not CONTENT.search(line := self._pick(*cells)):
            raise InputError(f"the column {quote(names[last])} is empty in {quote(whole)}")
        return line

    def _check_hash(self, first_cell: str) -> None:
        has_hash = bool(self._wanted[0]) and first_cell[:1] == "#" and first_cell[1:2].isalnum()
        has_hash = has_hash and not is_error_value(first_cell[:20])
        if self._first_row_has_hash not in (None, has_hash):
            raise InputError(
                "only some rows start with '#', which may mark a number or a comment; "
                "start a comment with '# '"
            )
        self._first_row_has_hash = has_hash


class SplitNumbers:
    """Finds a number such as 1,500 whose last digits have filled a missing cell to its right.

    Three digits are a cell of their own only where the rest of that column is like them.
    """

    def __init__(self, column: int) -> None:
        self.column = column
        self._found: dict[str, str] = {}

    def doubtful(self, rows: list[list[str]]) -> str | None:
        """The two cells, once these rows and those before them put any in doubt."""
        pairs = "\n".join(map(",".join, map(itemgetter(self.column, self.column + 1), rows)))
        found = dict(self._found)
        for kind, pattern in PAIRS.items():
            if kind not in found and (match := pattern.search(pairs)):
                found[kind] = match[0]
        doubt = (
            found.get("thousand")
            or ("text" in found and found.get("three digits"))
            or ("shorter" in found and found.get("padded"))
        )
        if not doubt:
            self._found = found
        return doubt or None
