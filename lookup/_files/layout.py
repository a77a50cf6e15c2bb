"""The layout of a file, which is decided once, from its top."""

from __future__ import annotations

from lookup._errors import InputError
from lookup._files.cells import DELIMITERS, fit_cells, split_cells, without_comment
from lookup._files.headers import are_all_ours, lists_of_names
from lookup._files.names import key_of
from lookup._result import Result, field, result_type
from lookup._wording import plural, quote

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from lookup._files.top import Line, Top
    from lookup._files.vocabulary import Vocabulary


@result_type
class Layout(Result):
    """How every row of a file is read. Its rows are bare if it has no delimiter."""

    names: tuple[str, ...] = field("The names of the columns, from the header or from the user.")
    parts: tuple[int | None, ...] = field("What each column holds, or None if it is left out.")
    delimiter: str = field("What rows are split at. With none, the names only give an order.")
    is_named_by_user: bool = field("If so, the user answers for the columns that are left out.")
    header: Line | None = field("The file's own header, even if the user's names replace it.")
    first_row: str = field("The text of the first row.")
    first_cells: tuple[str, ...] = field("Its cells, if it is split.")
    first_row_number: int = field("Its line.")

    @property
    def first_row_uncommented(self) -> str:
        return without_comment(self.first_row)

    def fewest_cells(self) -> int:
        """A row may lack its last cells if no wanted one can have been shifted by a missing one."""
        wanted = len(self.parts) - self.parts.count(None)
        return wanted if None not in self.parts[:wanted] else len(self.parts)


class _Header:
    """Some names, and how the first row splits under them."""

    def __init__(
        self, line: Line | None, names: list[str], delimiter: str = "", cells: Sequence[str] = ()
    ) -> None:
        self.line = line
        self.names = names
        self.delimiter = delimiter
        self.cells = tuple(cells)


def find_layout(top: Top, vocabulary: Vocabulary, columns: list[str] | None) -> Layout:
    """`columns` are the names that the user gave in place of a header, if any."""
    header = _header_of_file(top, vocabulary, is_replaced=columns is not None)
    own_line = header.line
    if columns is not None:
        header = _header_of_user(top, vocabulary, columns)

    try:
        if header.cells:
            parts = vocabulary.choose_parts(header.names, header.cells)
        else:
            parts = [vocabulary.part_of(name) for name in header.names]
    except InputError as error:
        error.line = header.line.number if header.line else 0
        raise
    return Layout(
        names=tuple(header.names),
        parts=tuple(parts),
        delimiter=header.delimiter,
        is_named_by_user=columns is not None,
        header=own_line,
        first_row=top.first_row,
        first_cells=header.cells,
        first_row_number=top.first_row_number,
    )


class _NameList:
    """One way to read a line above the first row as a list of names."""

    def __init__(self, line: Line, delimiter: str, names: list[str]) -> None:
        self.line = line
        self.delimiter = delimiter
        self.names = names


def _header_of_file(top: Top, vocabulary: Vocabulary, is_replaced: bool) -> _Header:
    """The likeliest header; or no names at all, if there is none."""
    lists = []
    for line in sorted(top.above, key=lambda line: line.is_comment):
        for delimiter, names in lists_of_names(line.text, line.is_comment, vocabulary):
            lists.append(_NameList(line, delimiter, names))
    covering = [candidate for candidate in lists if vocabulary.covers(candidate.names)]
    return (
        _header_with_our_names(top, vocabulary, covering)
        or _header_with_other_names(top, lists)
        or _header_that_fits_no_cells(top, vocabulary, covering, is_replaced)
        or _Header(None, [])
    )


def _header_with_our_names(
    top: Top, vocabulary: Vocabulary, covering: list[_NameList]
) -> _Header | None:
    """Such as `board hero villain`, which is all ours; or `id,p1,p2,board` above four cells."""
    for candidate in covering:
        line = candidate.line
        names = candidate.names
        if len(names) == 1:
            continue
        if are_all_ours(names, vocabulary):
            delimiters = candidate.delimiter.strip(" ") + DELIMITERS
            return _fitted(top, line, names, delimiters) or _order(line, names)
        header = _fitted(top, line, names, candidate.delimiter, may_be_short=not line.is_comment)
        if header:
            return header
    return None


def _header_with_other_names(top: Top, lists: list[_NameList]) -> _Header | None:
    """Such as `ann,bob,table` above three cells. A comment must stand just above the row."""
    for candidate in lists:
        line = candidate.line
        is_placed = not line.is_comment or line is top.above[-1]
        has_names = sum(1 for name in candidate.names if key_of(name)) > 1
        if candidate.delimiter != " " and is_placed and has_names:
            header = _fitted(top, line, candidate.names, candidate.delimiter)
            if header:
                return header
    return None


def _header_that_fits_no_cells(
    top: Top, vocabulary: Vocabulary, covering: list[_NameList], is_replaced: bool
) -> _Header | None:
    """A header of the wrong width is an error, unless the user has replaced it. One of a single
    name gives no order: `roll` is still a header, but `Rolls` is a title."""
    for candidate in covering:
        line = candidate.line
        names = candidate.names
        if line.is_comment:
            continue
        if candidate.delimiter != " " and candidate.delimiter in top.first_row:
            if not is_replaced:
                raise wrong_width(top.first_row, candidate.delimiter, len(names), line, vocabulary)
            return _order(line, names)
        if len(names) == 1 and are_all_ours(names, vocabulary) and key_of(names[0])[-1] != "s":
            return _Header(line, [])
    return None


def _header_of_user(top: Top, vocabulary: Vocabulary, names: list[str]) -> _Header:
    are_ours = are_all_ours(names, vocabulary) and all(map(key_of, names))
    header = _fitted(top, None, names, DELIMITERS if are_ours else f"{DELIMITERS} ")
    if header:
        return header
    if are_ours and vocabulary.covers(names):
        return _order(None, names)
    problem = (
        f"--columns has {plural(len(names), 'name')}, unlike the cells of {quote(top.first_row)}"
    )
    raise InputError(f"{problem}: {vocabulary.remedy}")


def _order(line: Line | None, names: list[str]) -> _Header:
    """Names for rows that are not split, and that only follow their order."""
    return _Header(line, [name for name in names if key_of(name)])


def _fitted(
    top: Top, line: Line | None, names: list[str], delimiters: str, may_be_short: bool = False
) -> _Header | None:
    """The header, if one of these delimiters gives the first row a cell for each name."""
    for delimiter in delimiters:
        try:
            cells, _ = split_cells(top.first_row, delimiter, top.following())
        except InputError:
            if delimiter == delimiters[0] and delimiter in top.first_row:
                raise
            continue
        fewest = 2 if may_be_short and delimiter != " " else len(names)
        fitted = fit_cells(cells, names, fewest) if len(cells) > 1 else None
        if fitted:
            return _Header(line, names, delimiter, fitted)
    return None


def wrong_width(
    row: str, delimiter: str, width: int, header: Line | None, vocabulary: Vocabulary
) -> InputError:
    source = f"the header on line {header.number}" if header else "--columns"
    problem = f"expected {width} cells, as in {source}, found {row.count(delimiter) + 1}"
    return InputError(f"{problem} in {quote(row)}; if the header is wrong, {vocabulary.remedy}")
