"""The loop that reads a file: its top once, and then each line by the layout."""

from __future__ import annotations

import re
from itertools import chain, islice

from lookup._errors import InputError
from lookup._files.cells import fit_cells, has_words, is_empty, split_cells, without_comment
from lookup._files.headers import lists_of_names
from lookup._files.layout import find_layout, wrong_width
from lookup._files.lines import Lines
from lookup._files.names import key_of, names_in
from lookup._files.prose import check_remark
from lookup._files.top import SURELY_A_COMMENT, Line, is_markdown_rule, read_top
from lookup._inputs import LONG_TEXT, refuse_unordered
from lookup._notes import note
from lookup._wording import at_line, file_and_line, quote, word_list

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import Generic, TypeVar

    from lookup._files.formats import Format
    from lookup._files.layout import Layout
    from lookup._files.lines import Source
    from lookup._files.names import Columns

    Batch = TypeVar("Batch")
    Kept = dict[str, str]  # Some cells of a row, by the names that the user asked for.
else:
    from lookup._files.formats import Generic

    Batch = None

# A first cell such as `#17`. A spreadsheet's `#N/A` or `#REF!` does not number its row.
NUMBERED_CELL = r"#\w[^/!?]*$"


def read_file(source: Source, form: Format[Batch], columns: Columns) -> Iterator[Batch]:
    """The rows of a source, in batches. `columns` is the header that it should have had."""
    return (batch for batch, _ in read_file_keeping(source, form, columns, keep=()))


def read_file_keeping(
    source: Source, form: Format[Batch], columns: Columns, keep: Sequence[str]
) -> Iterator[tuple[Batch, Kept]]:
    """The same, with the cells of each row that stand under the names in `keep`."""
    if form.order_matters():
        refuse_unordered(source, form.order_matters())
    names = None if columns is None else names_in(columns, "columns")
    return _read(Lines(source), form, names, keep)


def _read(
    lines: Lines, form: Format[Batch], columns: list[str] | None, keep: Sequence[str]
) -> Iterator[tuple[Batch, Kept]]:
    try:
        top = read_top(lines, form, columns)
        header = None
        try:
            layout = find_layout(top, form, columns)
            header = None if layout.is_named_by_user else layout.header
            reader = _Reader(lines, form, layout, keep)
            first_batches = reader.read_through_first_row(top.above)
        except InputError as error:
            from lookup._files.causes import error_of_top

            raise error_of_top(error, top, header, form) from None
        yield from first_batches
        yield from reader.read_rest()
    except InputError as error:
        # An error that does not know its line came from the source, on the way to the next one.
        line = lines.number + 1 if error.line is None else error.line
        raise at_line(error, lines.name, line or None) from None
    finally:
        lines.close()


class _Reader(Generic[Batch]):
    """Reads the lines of a file whose layout is known."""

    def __init__(self, lines: Lines, form: Format[Batch], layout: Layout, keep: Sequence[str]):
        self._lines = lines
        self._form = form
        self._layout = layout
        self._rows = form.rows(layout)
        self._fewest_cells = layout.fewest_cells()
        self._kept_columns = {name: _column_named(name, layout) for name in keep}
        self._are_rows_numbered = self._is_numbered(layout.first_cells)
        self._header_keys = [[key_of(name) for name in layout.names if key_of(name)]]
        if layout.header:
            self._header_keys += self._keys_of(layout.header.text, layout.header.is_comment)

    def read_through_first_row(self, above: list[Line]) -> Iterator[tuple[Batch, Kept]]:
        """Check the lines down to the first row, and only then give notes about them."""
        layout = self._layout
        header_line = layout.header.number if layout.header else layout.first_row_number
        batches: list[tuple[Batch, Kept]] = []
        for line in above:
            if line.number < header_line and not self._rows.has_labels:
                check_remark(line, layout, self._form)
            elif line.number > header_line:
                batches += self._read_line(line.text, line.number, following=())
        # A long line may hold any number of batches, so only its first is read here.
        of_first_row = self._read_line(
            layout.first_row, layout.first_row_number, self._lines.ahead()
        )
        batches += islice(of_first_row, 1)

        if layout.header and layout.header.is_comment and not layout.is_named_by_user:
            where = file_and_line(self._lines.name, header_line)
            note(f"{where}: this comment is obeyed as a header")
        for line in above:
            if line.number < header_line and not line.is_comment:
                where = file_and_line(self._lines.name, line.number)
                note(f"{where}: skipped as a title: {quote(line.text.strip())}")
        return chain(batches, of_first_row)

    def read_rest(self) -> Iterator[tuple[Batch, Kept]]:
        lines = self._lines
        may_scan = not (self._kept_columns or self._are_rows_numbered)
        text = self._layout.first_row
        while lines.has_more():
            batch = self._rows.scan(lines, text) if may_scan else None
            if batch is not None:
                text = ""
                yield batch, {}
            elif lines.offset < lines.end:  # A scanner may have taken only blank lines.
                text = lines.take()
                yield from self._read_line(text, lines.number, lines.ahead())
        try:
            self._rows.finish()
        except InputError as error:
            error.line = lines.number
            raise

    def _read_line(
        self, text: str, number: int, following: Iterable[str]
    ) -> Iterator[tuple[Batch, Kept]]:
        """A row, a comment, a blank line, or the header again."""
        try:
            uncommented = without_comment(text)
            is_row = has_words(uncommented) and not is_markdown_rule(text)
            if not is_row and uncommented != text:
                is_row = self._is_row_with_hash(text)
                if not is_row:
                    self._check_comment(Line(number, text, is_comment=True))

            if self._layout.delimiter:
                if is_row:
                    yield from self._read_cells(text, number, following)
            elif not is_markdown_rule(text):
                # Even a blank line is passed on, since it may open a bracket.
                for batch in self._rows.read_line(uncommented, number):
                    yield batch, {}
        except InputError as error:
            if self._is_header_again(text, is_comment=False):
                return
            from lookup._files.causes import error_of_line

            raise error_of_line(
                error, Line(number, text, False), self._layout, self._form
            ) from None

    def _read_cells(
        self, text: str, number: int, following: Iterable[str]
    ) -> Iterator[tuple[Batch, Kept]]:
        layout = self._layout
        written, more_lines = split_cells(text, layout.delimiter, following)
        if more_lines:
            self._refuse_ditto_marks(layout.delimiter.join(written).split("\n"))
        cells = fit_cells(written, layout.names, self._fewest_cells)
        if cells is None:
            header = None if layout.is_named_by_user else layout.header
            raise wrong_width(text, layout.delimiter, len(layout.names), header, self._form)
        for _ in range(more_lines):
            self._lines.take()
        if self._is_numbered(cells) != self._are_rows_numbered:
            problem = "only some rows start with '#', which may mark a number or a comment"
            raise InputError(f"{problem}; start a comment with '# '")

        kept = {name: cells[column] for name, column in self._kept_columns.items()}
        for batch in self._rows.read_cells(cells, number):
            yield batch, kept

    def _refuse_ditto_marks(self, lines_of_row: list[str]) -> None:
        """Two stray quotes make one cell of all the rows between them."""
        if sum(map(self._may_be_a_row, lines_of_row)) > 1:
            cell = f"a quoted cell runs over {len(lines_of_row)} lines"
            problem = f"{cell}, which may be rows of their own"
            advice = 'if its quotes are ditto marks, remove them, or write each as """"'
            raise InputError(f"{problem}: {advice}")

    def _may_be_a_row(self, line: str) -> bool:
        cells = line.split(self._layout.delimiter)
        # A row that stops short starts with data, unlike the last line of a note.
        starts_with_data = cells[0].isdecimal() or self._form.holds_data(cells[0][:LONG_TEXT])
        fewest = self._fewest_cells if starts_with_data else len(self._layout.names)
        return len(cells) >= fewest and self._form.holds_data(self._wanted_text(cells))

    def _is_numbered(self, cells: Sequence[str]) -> bool:
        if not cells or self._layout.parts[0] is not None or not cells[0].startswith("#"):
            return False
        return re.match(NUMBERED_CELL, cells[0]) is not None

    def _is_row_with_hash(self, text: str) -> bool:
        """Under a header, a line is split into cells first. So a cell of a column that is left out
        may look like the start of a comment, as `#a1f3` does."""
        layout = self._layout
        if not layout.delimiter or layout.parts[0] is not None or re.match(SURELY_A_COMMENT, text):
            return False
        try:
            written, _ = split_cells(text, layout.delimiter)
        except InputError:
            return False
        wanted = self._wanted_text(written)
        return not is_empty(wanted) and self._form.resembles_data(wanted)

    def _wanted_text(self, cells: list[str]) -> str:
        columns = zip(self._layout.parts, cells, strict=False)
        return " ".join([cell for part, cell in columns if part is not None])[:LONG_TEXT]

    def _check_comment(self, line: Line) -> None:
        if not self._rows.has_labels:
            try:
                check_remark(line, self._layout, self._form)
            except InputError:
                if not self._is_header_again(line.text, is_comment=True):
                    raise

    def _keys_of(self, text: str, is_comment: bool) -> list[list[str]]:
        lists = lists_of_names(text, is_comment, self._form)
        return [[key_of(name) for name in names if key_of(name)] for _, names in lists]

    def _is_header_again(self, text: str, is_comment: bool) -> bool:
        return any(keys in self._header_keys for keys in self._keys_of(text, is_comment))


def _column_named(name: str, layout: Layout) -> int:
    """The column that `--keep` asks for."""
    names = layout.names if layout.delimiter else ()
    columns = [column for column, other in enumerate(names) if other.strip() == name.strip()]
    columns = columns or [
        column for column, other in enumerate(names) if key_of(other) == key_of(name)
    ]
    if len(columns) == 1:
        return columns[0]
    if columns:
        problem = f"{len(columns)} columns are named {quote(name)}"
    elif names:
        problem = f"no column is named {quote(name)}: expected {word_list(map(quote, names[:30]))}"
    else:
        problem = f"no column is named {quote(name)}, since the rows have no header with cells"
    raise InputError(f"--keep: {problem}", line=0, token=name)
