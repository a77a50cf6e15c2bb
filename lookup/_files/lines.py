"""Reads a source line by line: skips comments and titles, and says where an error lies."""

import re
from collections.abc import Callable, Iterator, Sized
from contextlib import closing
from typing import TypeVar

from lookup._base.errors import InputError, located, note, place, plural, quote
from lookup._base.words import without_comment
from lookup._files.chunks import Source, chunks_of, name_of

Parsed = TypeVar("Parsed", bound=Sized)
# Takes what ordinary lines it can from an offset in ASCII text: the new offset, and how many.
Scanner = Callable[[str, int], tuple[int, int]]

MAX_TITLES = 100
LONGEST_TITLE = 4096
LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n)")
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x7f]")


class Reader:
    def __init__(self, source: Source) -> None:
        self.name = name_of(source)
        self.line = 0
        self._source = source
        self._started = False
        self._titles: list[tuple[str, InputError]] = []

    def read(
        self,
        noun: str,
        parse: Callable[[str], Parsed],
        near_data: Callable[[str], bool],
        scan: Scanner | None = None,
    ) -> Iterator[Parsed]:
        """Yield what `parse` finds in each line that `scan` leaves, unless that is nothing.

        Above the first data, a line that fails is a title, unless it is `near_data`.
        """
        for text in self._lines(scan):
            try:
                parsed = parse(text)
            except InputError as error:
                is_data = self._started or len(text) > LONGEST_TITLE or near_data(text)
                self._skip_title(text, error, is_data)
                continue
            if parsed:
                if not self._started:
                    self._start()
                yield parsed
        if self._titles and not self._started:
            first = self._titles[0][1]
            message = f"{first}; no {noun}s were found in {plural(self.line, 'line')}"
            raise InputError(message, source=self.name, line=first.line, token=first.token)
        if not self._started:
            raise located(InputError(f"the input is empty: expected {noun}s"), self.name, None)

    def located(self, error: InputError) -> InputError:
        return located(error, self.name, self.line)

    def _start(self) -> None:
        self._started = True
        for title, error in self._titles:
            note(f"{place(self.name, error.line)}: skipped as a title: {title}")

    def _skip_title(self, text: str, error: InputError, is_data: bool) -> None:
        control = CONTROL.search(text)
        if control and (not is_data or "\0" in text):
            error = InputError(f"this looks like binary data, not text: {error}", token=error.token)
        if control or is_data:
            raise self.located(error) from None
        self._titles.append((quote(text.strip()), self.located(error)))
        if len(self._titles) > MAX_TITLES:
            raise self._titles[0][1] from None

    def _lines(self, scan: Scanner | None) -> Iterator[str]:
        for chunk in self._chunks():
            # Offsets stay the same, and a scanner stops at any "?".
            plain = chunk if chunk.isascii() else chunk.encode("ascii", "replace").decode()
            offset = 0
            while offset < len(chunk):
                if scan and self._started:
                    offset, lines = scan(plain, offset)
                    self.line += lines
                    if lines:
                        continue
                match = LINE.match(chunk, offset)
                assert match  # a chunk ends in a line break
                offset = match.end()
                self.line += 1
                yield without_comment(match[1])

    def _chunks(self) -> Iterator[str]:
        try:
            with closing(chunks_of(self._source)) as chunks:
                yield from chunks
        except InputError as error:
            raise located(error, self.name, self.line + 1) from None
