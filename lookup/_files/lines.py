"""Reads a source: passes its titles, obeys its header, and says where an error lies."""

import re
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from typing import Generic

from lookup._errors import InputError, located, note, place, plural, quote
from lookup._files.chunks import Source, chunks_of, encoding_hint, name_of
from lookup._files.columns import Columns
from lookup._files.comments import without_comment
from lookup._files.format import Batch, Format
from lookup._files.headers import Header, find_header, keys_in
from lookup._support.words import each_word, split_words

MAX_TITLES = 100
LONGEST_TITLE = 4096
LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n)")
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x7f]")
DATE = re.compile(
    r"\b(?:(?:19|20)\d\d([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:19|20)\d\d)(?!\d)"
    r"(?:[ T]\d\d?:\d\d(?::\d\d)?)?"
)
PROSE = re.compile(r"\b[^\W\d_][a-z\xe0-\xff]{2,}")


class Reader(Generic[Batch]):
    def __init__(self, source: Source, form: Format[Batch]) -> None:
        self._source, self._form = source, form
        self._name = name_of(source)
        self._line = 0  # the last that was reached
        self._text = ""  # the last line that the scanner left to Python
        self._titles: dict[int, str] = {}
        self._header: Header | None = None
        self._naming: dict[str, int] = {}  # the lines above the data that hold a known name
        self._obeyed: int | None = None  # which of them is the header
        self._has_columns = False
        self._uncomment = partial(without_comment, is_fragment=form.is_fragment)

    def batches(self) -> Iterator[Batch]:
        with closing(chunks_of(self._source)) as source:
            chunks = self._located(source)
            first, rest = self._pass_titles(chunks)
            columns = self._columns(first)
            self._has_columns = columns is not None
            chunks = chain(rest, source)
            first_line, found = self._line + 1, False
            for chunk in self._located(columns.lines(chunks) if columns else chunks):
                try:
                    for batch in filter(len, self._read(chunk)):
                        if not found:
                            self._note_titles()
                        found = True
                        yield batch
                except InputError as error:
                    raise self._refusal(error, first if self._line == first_line else "") from None
        try:
            self._form.finish()
        except InputError as error:
            raise self._refusal(error) from None
        if not found:
            raise self._nothing_found()

    def _located(self, chunks: Iterator[str]) -> Iterator[str]:
        try:
            yield from iter(partial(next, chunks, ""), "")
        except InputError as error:
            raise located(error, self._name, self._line + 1) from None

    def _pass_titles(self, chunks: Iterator[str]) -> tuple[str, Iterator[str]]:
        """The start of the first line of data, and its chunk from there on."""
        for chunk in chunks:
            offset = 0
            while offset < len(chunk):
                text, end = _line_at(chunk, offset)
                if self._is_data(text):
                    return text[:LONGEST_TITLE], iter([chunk[offset:]])
                self._line, offset = self._line + 1, end
                self._skip(text)
        raise self._nothing_found()

    def _is_data(self, text: str) -> bool:
        header, bare = self._header, self._uncomment(text)
        if len(bare) > LONGEST_TITLE or CONTROL.search(bare):
            return True
        if any(word.startswith("#") for word in each_word(bare)):
            return True  # a lost cell, since it is no comment
        if _has_words(bare) and self._form.resembles(DATE.sub("", bare)):
            return True
        if not header or header.may_be_prose or len(text) > LONGEST_TITLE:
            return False
        # Under a header, a row of its shape is data, however bad.
        has_digit = re.match(r"(?!\s*#\W).*\d", text) and not self._header_in(text)
        return bool(has_digit and header.split_row(text))

    def _header_in(self, text: str) -> Header | None:
        return find_header(text, self._line, self._form.knows)

    def _skip(self, text: str) -> None:
        bare = self._uncomment(text)
        if _has_words(bare):
            self._titles[self._line] = bare.strip()
        else:
            list(self._form.parse(bare, self._line))  # it may open a bracket
        if len(self._titles) > MAX_TITLES:
            raise self._nothing_found()
        if len(text) > LONGEST_TITLE:
            return
        if any(map(self._form.knows, keys_in(text))):
            self._naming[text] = self._line
        header = self._header_in(bare.strip(" ") or text)
        header = self._header_in(text) if text.lstrip().startswith("#") and header else header
        if header and (not self._header or self._header.may_be_prose >= header.may_be_prose):
            self._header = header

    def _columns(self, first: str) -> Columns | None:
        header = self._header
        split = header and (header.split_row(self._uncomment(first)) or header.split_row(first))
        try:
            groups = header and self._form.columns(header, split[1] if split else None)
            if header and groups and split:
                self._naming = {t: at for t, at in self._naming.items() if at != header.line}
            self._obeyed = self._form.heed(self._naming, self._uncomment(first))
        except InputError as error:
            hinted = f"{error}{encoding_hint(self._source, header.text if header else first)}"
            hinted += self._form.advice(first)
            line = error.line or (header.line if header else self._line + 1)
            raise located(InputError(hinted, token=error.token), self._name, line) from None
        if not (header and groups):
            return None
        self._obeyed = header.line
        delimiter = split[0] if split else header.delimiter
        return Columns(header, delimiter, groups, self._uncomment, self._form)

    def _read(self, chunk: str) -> Iterator[Batch]:
        plain, offset, first = self._form.for_scanning(chunk), 0, self._line
        written: list[str] = []  # only where offsets differ
        while offset < len(plain):
            batch, offset, lines = self._form.scan(plain, offset, self._line)
            self._line += lines
            if lines:
                yield batch
                continue
            if len(plain) == len(chunk):
                text, offset = _line_at(chunk, offset)
            else:
                written = written or chunk.replace("\r\n", "\n").replace("\r", "\n").split("\n")
                text, offset = written[self._line - first], _line_at(plain, offset)[1]
            self._line, self._text = self._line + 1, text
            yield from self._form.parse(
                text if self._has_columns else self._uncomment(text), self._line
            )

    def _note_titles(self) -> None:
        for line, text in self._titles.items():
            if line != self._obeyed:
                note(f"{place(self._name, line)}: skipped as a title: {quote(text)}")
        if self._obeyed and self._obeyed not in self._titles:
            note(f"{place(self._name, self._obeyed)}: this comment is obeyed as a header")

    def _refusal(self, error: InputError, first: str = "") -> InputError:
        """`first` is the line itself, if no data came before it."""
        message, above = str(error), self._titles[max(self._titles)] if self._titles else ""
        if "\0" in first or (CONTROL.search(first) and not self._form.resembles(first)):
            message = f"this looks like binary data, not text: {message}"
        elif advice := self._form.advice(first):
            message += advice
        elif self._has_columns:
            pass
        elif first and re.search("[,;\t|]", above):
            message += f"; if {quote(above)} is a header, {self._form.header_help}"
        elif PROSE.search(first) and len(first) < LONGEST_TITLE:
            message = (
                f"{quote(first.strip())} may be a title or data: "
                f"if it is a title, start it with '#'; as data, {message}"
            )
        message += encoding_hint(self._source, self._text)
        return located(InputError(message, token=error.token), self._name, self._line)

    def _nothing_found(self) -> InputError:
        nouns = f"{self._form.noun}s"
        if self._header and not self._header.may_be_prose:
            problem = InputError(f"no {nouns} were found below the header")
            return located(problem, self._name, self._header.line)
        for line, text in self._titles.items():
            try:
                list(self._form.parse(text, line))
            except InputError as error:
                is_title = len(split_words(text)) > 1 and PROSE.search(text)
                cause = InputError(f"{quote(text)} is read as a title") if is_title else error
                message = f"{cause}; no {nouns} were found in {plural(self._line, 'line')}"
                message += encoding_hint(self._source, text)
                return located(InputError(message, token=cause.token), self._name, line)
        return located(InputError(f"the input is empty: expected {nouns}"), self._name, None)


def _line_at(chunk: str, offset: int) -> tuple[str, int]:
    match = LINE.match(chunk, offset)
    assert match  # a chunk ends in a line break
    return match[1], match.end()


def _has_words(text: str) -> bool:
    return any(each_word(text))
