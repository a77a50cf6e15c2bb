"""The one grammar of files, for deals, hands, Camel Cards and rolls:

    file = { title | comment | blank } [ header ] { row | comment | blank }

docs/input-output.md states its rules. A game gives the names of its columns, and reads the cells.
Patterns are compiled when they are first used, since a plain file needs few of them.
"""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import chain

from lookup._arguments import wrong_type
from lookup._errors import InputError
from lookup._inputs import LONG_TEXT, as_list, each_word, refuse_unordered
from lookup._lines import Lines, Source
from lookup._notes import note
from lookup._wording import at_line, file_and_line, plural, quote, word_list

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

Columns = str | Iterable[str] | None

DELIMITERS = "\t|;,"  # a later one may lie within the cells of an earlier one
MAX_TITLES, MAX_LISTS, MAX_COLUMNS = 100, 100, 20_000
CONTROL = r"[\x00-\x08\x0e-\x1b\x7f]"
DATE = (
    r"\b(?:(?:19|20)\d\d([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:19|20)\d\d)(?!\d)"
    r"(?:[ T]\d\d?:\d\d(?::\d\d)?)?"
)
# What a spreadsheet shows for a value that it lacks, or has no room for.
LOST_CELL = (
    r"#(?:N[AVDB]|YOK|ERROR|NUM|REF|VALUE|[A-Z]+/[A-Z0]+|[^\Wa-z]+[!?])(?![\w:])"
    r"|###+\"?[,;\t].*\d|(?<=[,;\t])###+\W*$|^####+ (?!.*(?:#|[a-z]{3})).*\d"
)


class Header:
    """The names of some columns. `parts` has, for each, its index in `Format.names`, or None."""

    line, is_comment = 0, False  # the line is 0 for one that the user gave
    row_delimiter = ""  # none if the rows are not split, and only follow its order

    def __init__(self, names: list[str], parts: list[int | None], delimiter: str, text: str):
        self.names, self.parts, self.delimiter, self.text = names, parts, delimiter, text

    @property
    def named(self) -> list[int]:
        return [part for part in self.parts if part is not None]

    @property
    def others(self) -> list[str]:
        pairs = zip(self.names, self.parts, strict=True)
        return [name for name, part in pairs if part is None and key_of(name)]

    def fitted(self, cells: list[str], may_be_short: bool) -> list[str] | None:
        """A cell for each name, without a comment at the end; None if the row has another shape."""
        width, last = len(self.names), min(len(self.names), len(cells)) - 1
        if last > 0 and (bare := without_comment(cells[last])) != cells[last]:
            cells = [*cells[:last], bare]
        if len(cells) == width:
            return cells
        spare = "".join([*cells[width:], *self.names[len(cells) :]]).strip()
        # Missing cells can shift no wanted one if those all come first.
        leading = self.parts[: len(self.named)]
        is_short = may_be_short and None not in leading and len(leading) <= len(cells) < width
        return (cells + [""] * width)[:width] if is_short or not spare else None

    def plain_rows(self, lines: Lines, patterns: dict[int, str]) -> list[list[str]]:
        """Takes the next rows, as long as these columns match and the others are ordinary."""
        mark = re.escape(self.row_delimiter)
        other = f'[^{mark}"#\r\n]{{{int(self.row_delimiter == " ")},{LONG_TEXT}}}+'
        cells = (patterns.get(at, other) for at in range(len(self.names)))
        row = f"{mark} *+".join(f'(?:{cell}|"(?:{cell})")' for cell in cells)
        # Python mishandles a possessive group before 3.11.5. Nothing follows this one, so it
        # never gives a row back anyway.
        run = re.compile(f"(?:{row}(?:\r\n?|\n))*".encode())
        taken = run.match(*lines.at_hand)
        text = taken[0].decode("latin-1") if taken else ""
        lines.offset += len(text)
        rows = list(_rows(io.StringIO(text, None), self.row_delimiter))
        lines.number += len(rows)
        return rows


class Format:
    """What a game tells the reader. Rows are read in batches, of a type that is the game's own."""

    noun: str
    names: tuple[str, ...]  # a pattern for each part of a row, in the usual order
    usual_header: str
    other_remedy = ""
    header: Header | None = None
    needs_order = ""  # if lines cannot be read in any order, what they are

    @property
    def remedy(self) -> str:
        flag = f"--columns {self.usual_header} (columns= in Python)"
        return f"name each column, as with {flag}{self.other_remedy}"

    def read(self, source: Source, columns: Columns) -> Iterator[Any]:
        return _Reader(source, self, columns).batches()

    def unclear(self, problem: str) -> InputError:
        return InputError(f"{problem}: {self.remedy}")

    @cached_property
    def any_name(self) -> str:
        return "|".join(f"({name})" for name in self.names)

    def part(self, name: str) -> int | None:
        """A remark in brackets, as in `villain (BB)`, is no part of a name."""
        found = re.fullmatch(self.any_name, key_of(re.sub(r"(?<=\w) ?\(.*\)", "", name)))
        return found.lastindex - 1 if found and found.lastindex else None

    def mentions(self, text: str) -> list[int]:
        """The parts that free text names, in its order."""
        found = re.finditer(rf"(?<![^\W_])(?:{self.any_name})(?![^\W_])", text.casefold())
        return [name.lastindex - 1 for name in found if name.lastindex]

    def is_out_of_order(self, text: str) -> bool:
        return False

    def holds_data(self, line: str) -> bool:
        """Whether a line has anything like data in it, however garbled, and so is no title."""
        raise NotImplementedError

    def lacks(self, header: Header, row: str) -> list[str]:
        """The columns that this row needs, and the header does not name."""
        raise NotImplementedError

    def obey(self, header: Header, cells: list[str]) -> None:
        """The first row is given, if it has cells. This may change the header's `parts`."""
        self.header = header

    def pass_over(self, header: Header) -> None:
        """A line above the data is a list, but gives no columns to read."""

    def read_line(self, text: str, line: int) -> Iterable[Any]:
        raise NotImplementedError

    def read_cells(self, header: Header, cells: list[str], line: int) -> Iterable[Any]:
        raise NotImplementedError

    def scan(self, lines: Lines, last_row: str) -> Any:
        """Take as many of the next lines as are surely read like earlier ones: a batch."""

    def finish(self) -> None:
        """Refuse whatever is left over."""

    def advice(self, first_row: str) -> str:
        return ""


def key_of(name: str) -> str:
    """A name whatever its case and punctuation. pandas calls a column with none `Unnamed: 0`."""
    return re.sub(r"^unnamed\d+$", "", "".join(filter(str.isalnum, name)).casefold())


def names_in(given: Any, what: str) -> list[str]:
    names = given.split(",") if isinstance(given, str) else as_list(given, "names", MAX_COLUMNS)
    for name in names:
        if not isinstance(name, str):
            raise wrong_type(f"names for {what}", name)
    return names


def without_comment(text: str) -> str:
    """A comment starts a word. Inside one, `#` is a typo, and must not cut a bid short."""
    start = text.find("#")
    if start < 0 or (start and has_words(text[start - 1])):
        return text
    return text if re.compile(LOST_CELL).match(text, start, start + 200) else text[:start]


def without_decimals(text: str) -> str:
    """765 as pandas and NumPy write it: 765.0 or 7.650e+02. What may have been rounded stays, as
    do three zeros, which may be those of a thousand."""

    def whole(number: re.Match[str]) -> str:
        digits, length = number[1] + (number[2] or ""), 1 + int(number[3])
        is_exact = len(digits) >= length and not digits[length:].strip("0")
        return digits[:length] if is_exact else number[0]

    if "+" in text:
        text = re.sub(r"(?<![\w.])(\d)(?:\.(\d+))?[eE]\+(\d\d)(?![\w.])", whole, text)
    return re.sub(r"(?<=\d)\.00?(?![\w.])", "", text) if "." in text else text


def has_words(text: str) -> bool:
    return any(each_word(text))


def _rows(lines: Iterable[str], delimiter: str) -> Any:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


class _Reader:
    def __init__(self, source: Source, form: Format, columns: Columns) -> None:
        if form.needs_order:
            refuse_unordered(source, form.needs_order)
        self._lines, self._form = Lines(source), form
        self._part = lru_cache(1024)(form.part)
        self._line, self._has_rows = 1, False  # the line is that which an error is about
        self._is_numbered: bool | None = None  # whether rows start like `#17`
        self._titles: dict[int, str] = {}
        self._last_above = self._last_words = ""
        # Whether a line is a header may depend on the next row, so these wait for it.
        self._sure: Header | None = None
        self._lists: dict[object, Header] = {}  # one of each shape, the latest last
        self._out_of_order: tuple[str, int] | None = None
        self._given: Header | None = None
        self._replaced: list[list[str]] = []
        if columns is not None:
            names = names_in(columns, "columns")
            self._given = Header(names, list(map(form.part, names)), ",", ",".join(names))

    def batches(self) -> Iterator[Any]:
        lines, batches = self._lines, self._each_batch()
        try:
            if (first := next(batches, None)) is None:
                raise self._nothing_found()
            for line, text in self._titles.items():
                note(f"{file_and_line(lines.name, line)}: skipped as a title: {quote(text)}")
            yield from chain([first], batches)
        except InputError as error:
            raise at_line(error, lines.name, self._line or None) from None
        finally:
            lines.close()

    def _each_batch(self) -> Iterator[Any]:
        lines, text = self._lines, ""
        while lines.has_more():
            is_settled = self._has_rows and not (self._sure or self._lists or self._is_numbered)
            if is_settled and (batch := self._form.scan(lines, text)):
                text = ""
                yield batch
            elif lines.offset < lines.end:
                yield from self._read(text := lines.take())
            self._line = lines.number + 1
        self._line = lines.number
        self._form.finish()

    def _read(self, text: str) -> Iterator[Any]:
        self._line, bare = self._lines.number, without_comment(text)
        if not has_words(bare) and not self._is_row_with_hash(text):
            if bare != text:
                self._remark(text, is_comment=True)
            if not (self._form.header and self._form.header.row_delimiter):
                yield from self._form.read_line(bare, self._line)  # it may open a bracket
            return
        if "--" in text and "|" in text and not text.strip("|-:+ "):
            return  # the rule under a header in Markdown
        is_first = not self._has_rows
        if is_first and self._is_title(text):
            return self._remark(text, is_comment=False)
        try:
            if is_first or self._sure or self._lists:
                self._settle(text)
            self._has_rows = True
            yield from self._read_row(text, bare)
        except InputError as error:
            if is_first or not self._is_header_further_down(text):
                raise self._explained(error, text, is_first) from None

    def _read_row(self, text: str, bare: str) -> Iterable[Any]:
        header = self._form.header
        if not (header and header.row_delimiter):
            return self._form.read_line(bare, self._line)
        found, more_lines = self._split(text, header.row_delimiter, len(header.names))
        cells = header.fitted(found, may_be_short=True)
        if not cells:
            if None not in header.parts and (len(found) == 1 or header.row_delimiter == " "):
                return self._form.read_line(bare, self._line)
            source = f"the header on line {header.line}" if header.line else "--columns"
            problem = f"expected {len(header.names)} cells, as in {source}, found {len(found)}"
            advice = f"if the header is wrong, {self._form.remedy}"
            raise InputError(f"{problem} in {quote(text)}; {advice}")
        for _ in range(more_lines):
            self._lines.take()
        is_numbered = header.parts[0] is None and bool(re.match(r"#\w", cells[0]))
        is_numbered = is_numbered and not without_comment(cells[0])
        if self._is_numbered not in (None, is_numbered):
            problem = "only some rows start with '#', which may mark a number or a comment"
            raise InputError(f"{problem}; start a comment with '# '")
        self._is_numbered = is_numbered
        wanted = [at for at, part in enumerate(header.parts) if part is not None]
        if not any(has_words(cells[at]) for at in wanted):
            name = quote(header.names[wanted[0]])
            raise InputError(f"the column {name} is empty in {quote(text)}")
        return self._form.read_cells(header, cells, self._line)

    def _split(self, text: str, delimiter: str, width: int) -> tuple[list[str], int]:
        """A row's cells, and how many more lines a quoted one takes up."""
        if delimiter == " ":
            text = text.partition(" #")[0].strip(" ")
        try:
            if '"' not in text:
                return next(_rows([text], delimiter), [""]), 0
            # Only a quote that is never closed lets the reader reach the None, which it refuses.
            following = (f"{line}\n" for line in chain([text], self._lines.ahead()))
            rows = _rows(chain(following, [None]), delimiter)  # type: ignore[list-item]
            cells = next(rows)
        except csv.Error as error:
            cause = "a quote is never closed" if "NoneType" in str(error) else error
            raise InputError(f"this row is not valid CSV ({cause}); check its quotes") from None
        # Two stray quotes make one cell of all the rows between them.
        lines = delimiter.join(cells).split("\n") if rows.line_num > 1 else []
        whole = (line for line in lines if line.count(delimiter) >= width - 1)
        if sum(self._form.holds_data(line[:LONG_TEXT]) for line in whole) > 1:
            problem = f"a quoted cell runs over {len(lines)} lines, which may be rows of their own"
            advice = 'if its quotes are ditto marks, remove them, or write each as """"'
            raise InputError(f"{problem}: {advice}")
        return cells, rows.line_num - 1

    def _fit(self, header: Header, text: str, spaces: bool = True) -> tuple[str, list[str]] | None:
        """The delimiter that gives a row one cell for each name, and those cells."""
        own = header.delimiter.strip(" ")
        delimiters = [(each, False) for each in own + DELIMITERS + " " * spaces]
        for delimiter, may_be_short in [*delimiters, *((each, True) for each in own)]:
            try:
                found = self._split(text, delimiter, len(header.names))[0]
            except InputError:
                if delimiter == own:
                    raise
                continue
            if len(found) > 1 and (cells := header.fitted(found, may_be_short)):
                return delimiter, cells
        return None

    def _waiting(self) -> list[Header]:
        """The latest first."""
        headers = [*self._lists.values(), *filter(None, [self._sure])]
        return [self._given] if self._given else sorted(headers, key=lambda each: -each.line)

    def _is_row_with_hash(self, text: str) -> bool:
        """A first cell such as `#17` starts no comment, and neither does any later cell."""
        if not re.match(r'[\s"]*(#\w|[,;|])', text) or not re.search(r"#.*[,;\t|]", text):
            return False
        headers = [*self._waiting(), *filter(None, [self._form.header])]
        fits = any(each.parts[0] is None and self._fit(each, text, False) for each in headers)
        return fits and self._form.holds_data(text[:LONG_TEXT].replace("#", " "))

    def _is_title(self, text: str) -> bool:
        if len(text) > LONG_TEXT:
            return False
        if self._form.holds_data(text):
            numbers = re.split("[,;\t|]", text.lstrip(",;\t|"))  # as pandas names columns
            if len(numbers) > 1 and numbers == list(map(str, range(len(numbers)))):
                return True
            if self._form.holds_data(re.sub(DATE, "", text)):
                return False
        if re.search(CONTROL, text) or re.search(f'(?<![^\\s,;|"])(?:{LOST_CELL})', text):
            return False
        header = self._header_in(text)
        if header and (not header.others or not self._form.lacks(header, "")):
            return True
        # Below a header, a line is a row, however bad.
        if self._given:
            return not (self._fit(self._given, text, False) and self._fits_a_title(text))
        lists = (each for each in self._lists.values() if each.delimiter != " ")
        return not (self._sure or any(self._fit(each, text, False) for each in lists))

    def _fits_a_title(self, row: str) -> Header | None:
        """The line just above, if it has as many cells as the row."""
        text = self._last_above
        for delimiter in filter(text.__contains__, DELIMITERS):
            names = next(_rows([text], delimiter))
            is_prose = text.lstrip().startswith("#") and any(" " in n.strip("# ") for n in names)
            if not is_prose and len(self._split(row, delimiter, len(names))[0]) == len(names):
                return Header(names, [None] * len(names), delimiter, text)
        return None

    def _header_in(self, text: str, is_comment: bool = False) -> Header | None:
        """A line as a list of names, if any is known. It is split by spaces only if it must be."""
        form = self._form
        if len(text) > LONG_TEXT or not form.mentions(text):
            return None
        bare = text.partition("#")[2].lstrip("#") if is_comment else text
        if re.match('\\s*"?#"?[,;\t|]', text):  # a column of numbers
            bare, is_comment = text, False
        found = []
        for names in dict.fromkeys([bare, bare.partition(" #")[0], bare.split(":", 1)[-1]]):
            cells = {each: next(_rows([names], each)) for each in DELIMITERS if each in names}
            words = re.finditer(rf"(?i)(?:{form.any_name})(?![^\W_])|[^\s,;|]+", names)
            cells[" "] = [word[0] for word in words if key_of(word[0])]
            found += [Header(own, [*map(self._part, own)], by, text) for by, own in cells.items()]
        if not (found := [each for each in found if each.named]):
            return None
        header = max(found, key=lambda own: (not own.others, own.delimiter != " ", len(own.named)))
        header.line, header.is_comment = self._line, is_comment
        if len(header.named) == 1 and not header.others and not text.startswith((",", ";")):
            # One name gives no order, and `Hands` or `# Hand 2` is an ordinary remark.
            is_plain = not is_comment and re.fullmatch(r"(?i)\W*[^\W\d]*[^\W\ds]\W*", text)
            return header if is_plain or header.delimiter != " " else None
        return header

    def _remark(self, text: str, is_comment: bool) -> None:
        if not is_comment:
            self._titles[self._line] = text.strip()
            if len(self._titles) > MAX_TITLES:
                raise self._nothing_found()
        if len(text) > LONG_TEXT:
            return
        if not (self._has_rows or (is_comment and self._titles)):
            self._last_above = text
        if not self._form.mentions(text):
            return
        # A log may have any number of comments that differ only by a number.
        before, self._last_words = self._last_words, re.sub(r"\d\d+", "00", text)
        if is_comment and before == self._last_words and not self._has_rows:
            return
        if not (self._has_rows or self._out_of_order) and self._form.is_out_of_order(text):
            self._out_of_order = text.strip(), self._line
        if header := self._header_in(text, is_comment):
            self._wait(header, is_sure=not header.others)

    def _wait(self, header: Header, is_sure: bool) -> None:
        if is_sure and self._sure and self._sure.named != header.named and not self._given:
            both = f"{quote(header.text)} and {quote(self._sure.text)}"
            raise InputError(f"{both} give different orders: remove one, or {self._form.remedy}")
        if is_sure:
            self._sure = header
        elif header.delimiter != " " or not self._form.lacks(header, ""):
            shape = header.delimiter, *header.parts
            self._lists.pop(shape, None)
            self._lists[shape] = header
            if len(self._lists) > MAX_LISTS:
                del self._lists[next(iter(self._lists))]

    def _is_header_further_down(self, text: str) -> bool:
        if text.strip() == self._last_above.strip() and (self._given or not self._form.header):
            return bool(self._given or self._fits_a_title(text))
        header = self._header_in(text)
        if not header or self._form.holds_data(text) or self._form.lacks(header, ""):
            return False
        if header.delimiter == " " and header.others and self._form.header is None:
            return False  # a title
        self._wait(header, is_sure=True)
        return True

    def _settle(self, row: str) -> None:
        """Obey the header among the lines before this row, or refuse one that may mislead."""
        form, line, sure = self._form, self._line, self._sure
        waiting, lists = self._waiting(), list(self._lists.values())
        self._sure, self._lists = None, {}
        if self._given and self._has_rows:
            for own in (sure, *(each for each in lists if self._fit(each, row, False))):
                if own and own.names not in self._replaced and own.parts != self._given.parts:
                    self._line = own.line
                    raise InputError(f"the header {quote(own.text)} differs from --columns")
            return
        if self._given and (own := sure or next(reversed(lists), None)):
            self._titles.pop(own.line, None)
        self._replaced = [each.names for each in (sure, *lists) if each]
        for header in waiting:
            is_sure = header is sure or header is self._given
            fit = self._fit(header, row, spaces=is_sure or not form.lacks(header, row))
            if is_sure or (fit and (header.delimiter != " " or fit[0] == " ")):
                self._line = header.line
                self._obey(header, row, fit)
                self._line = line
                return
        if self._has_rows:
            return
        doubts = [each for each in lists if each.delimiter != " " and form.lacks(each, row)]
        if doubt := self._out_of_order or (doubts and (doubts[0].text.strip(), doubts[0].line)):
            text, self._line = doubt
            both = "give the order of the columns, or be a remark on a file in the usual order"
            raise InputError(f"{quote(text)} may {both}: reword the remark, or {form.remedy}")
        for header in filter(None, (*lists, self._fits_a_title(row))):
            form.pass_over(header)

    def _obey(self, header: Header, row: str, fit: tuple[str, list[str]] | None) -> None:
        form = self._form
        subject = f"the header {quote(header.text.strip())}"
        if lacking := form.lacks(header, row):
            raise form.unclear(f"{subject} has no column for {word_list(lacking)}")
        if not fit and header.others:
            cells = plural(len(header.names), "cell")
            raise form.unclear(f"{subject} has {cells}, unlike {quote(row)}")
        form.finish()
        header.row_delimiter, cells_of_row = fit or ("", [])
        form.obey(header, cells_of_row)
        self._is_numbered = None
        self._titles.pop(header.line, None)
        if header.is_comment:
            note(
                f"{file_and_line(self._lines.name, header.line)}: "
                "this comment is obeyed as a header"
            )

    def _explained(self, error: InputError, row: str, is_first: bool) -> InputError:
        message, row = str(error), row[:LONG_TEXT]
        has_control = re.search(CONTROL, row.replace("\x1b[", ""))  # colours are still text
        if "\0" in row or (has_control and not self._form.holds_data(row)):
            message = "this is binary data, not text, as in a compressed file or a spreadsheet"
        elif is_first and (advice := self._form.advice(row)):
            message += advice
        elif is_first and not self._form.header and "--columns" not in message:
            if re.search("[,;\t|]", row):
                message += f"; if the file has other columns, {self._form.remedy}"
            if re.search(r"\b[^\W\d_][a-z\xe0-\xff]{2}", row) and len(row) < LONG_TEXT:
                advice = "may be a title or data: if it is a title, start it with '#'"
                message = f"{quote(row.strip())} {advice}; as data, {message}"
        return InputError(message, token=error.token)

    def _nothing_found(self) -> InputError:
        nouns = f"{self._form.noun}s"
        if headers := [each for each in self._waiting() if each.line and each.delimiter != " "]:
            self._line = headers[0].line
            return InputError(f"no {nouns} were found below the header")
        if not self._titles:
            self._line = 0
            return InputError(f"the input is empty: expected {nouns}")
        self._line, text = next(iter(self._titles.items()))
        lines = plural(self._lines.number, "line")
        return InputError(f"{quote(text)} is read as a title; no {nouns} were found in {lines}")
