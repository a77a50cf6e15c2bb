"""The line that names a file's columns."""

import csv
import re
from collections.abc import Callable
from itertools import pairwise, starmap
from typing import NamedTuple

DELIMITERS = ",;\t|: "
STRONGEST_FIRST = "\t|;, "  # a later one may lie within the cells of an earlier one
# Between spaces, `player 1` and `hero cards` are still one name each.
NAME_GOES_ON = re.compile(r" +(?=(?:\d+|one|two|cards?)\b)", re.IGNORECASE)


class Header(NamedTuple):
    text: str
    line: int
    names: list[str]  # as written
    delimiter: str
    commented: bool

    @property
    def keys(self) -> list[str]:
        return list(map(key_of, self.names))

    @property
    def may_be_prose(self) -> bool:
        return self.commented or self.delimiter in ": "

    def split_row(self, row: str) -> tuple[str, list[str]] | None:
        """The delimiter that gives a row one cell for each name, and those cells."""
        width = len(self.names)
        for delimiter in dict.fromkeys(self.delimiter.strip(" ") + STRONGEST_FIRST):
            cells = _split(row, delimiter)
            spare = "".join([*cells[width:], *self.names[len(cells) :]])
            if len(cells) > 1 and not spare.strip():
                return delimiter, (cells + [""] * width)[:width]
        return None


def key_of(name: str) -> str:
    """A name whatever its case and punctuation. pandas calls a column with none `Unnamed: 0`."""
    return re.sub(r"^unnamed\d+$", "", "".join(filter(str.isalnum, name)).casefold())


def find_header(text: str, line: int, is_known: Callable[[str], object]) -> Header | None:
    """A line as a header, by the delimiter that gives the most known names, if any does."""
    commented = re.match(r"\s*#+(?![,;\t|])", text)
    bare = text[commented.end() :] if commented else text

    def header(names: str, delimiter: str) -> Header:
        glued = NAME_GOES_ON.sub("_", names) if delimiter == " " else names
        return Header(text, line, _split(glued, delimiter), delimiter, bool(commented))

    def known(header: Header) -> int:
        return sum(map(bool, map(is_known, header.keys))) if len(header.names) > 1 else 0

    # Of equals, the first stands. The names may follow a lead-in, such as "Columns:".
    readings = [(bare, each) for each in DELIMITERS[:-1]]
    if bare.count(":") == 1:
        readings += [(bare.partition(":")[2], each) for each in DELIMITERS]
    best = max(starmap(header, [*readings, (bare, " ")]), key=known)
    return best if known(best) else None


def keys_in(text: str) -> list[str]:
    """Each word, and each two together, as a name."""
    words = re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", text).casefold())
    return words + [first + second for first, second in pairwise(words)]


def _split(text: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([text.strip(" ")], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return []
