"""The format of a table file. docs/tables.md describes the layout."""

from __future__ import annotations

import os
import sys

from lookup import _cards
from lookup._cards import PerfectHash
from lookup._engine import engine
from lookup._errors import TableError
from lookup._wording import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

MAGIC = b"HANDRANK"
VERSION = 1
HEADER_SIZE = 32  # magic, version, number of sections, fingerprint
NAME_SIZE = 16
ENTRY_SIZE = NAME_SIZE + 8  # name, bytes an item, number of items
ALIGNMENT = 8
LARGEST_FILE = 1 << 24
TYPECODES: dict[int, Literal["B", "H", "I"]] = {1: "B", 2: "H", 4: "I"}
PACKAGE = os.path.dirname(os.path.dirname(__file__))  # as its loader spells it


class Table:
    """A checked file: named arrays of unsigned integers, and named facts."""

    def __init__(self, data: bytes, path: str, remedy: str) -> None:
        self.data, self.path, self._remedy = data, path, remedy
        self.require(data, "it is empty")
        self.require(len(data) >= HEADER_SIZE + 4, "it is cut short")
        self.require(data.startswith(MAGIC), "it is not a handrank table")
        if (version := _word(data, 8)) > VERSION:
            newer = f"has format {version}, newer than format {VERSION} of this release"
            raise TableError(f"the table {printable(path)} {newer}; upgrade handrank, or {remedy}")
        intact = engine.crc32(memoryview(data)[:-4]) == _word(data, len(data) - 4)
        self.require(intact and version == VERSION, "its checksum or version is wrong")
        self.fingerprint = data[16:HEADER_SIZE]
        self.sections = self._split(memoryview(data)[:-4])
        lines = str(self.section("facts", 1), "utf-8", "replace").splitlines()
        self.facts = dict(line.partition("=")[::2] for line in lines)

    @classmethod
    def read(cls, path: str, remedy: str) -> Table:
        try:
            return cls(_bytes_of(path), path, remedy)
        except OSError:
            from lookup._system import retry_while_locked, with_true_cause

        try:
            return cls(retry_while_locked(lambda: _bytes_of(path), path), path, remedy)
        except OSError as error:
            raise unreadable(path, with_true_cause(error), remedy) from None

    def ranking(self, name: str) -> str:
        """A name for the scale of its strengths. A user may rebuild a table from other rules."""
        return f"{name} (rules {self.fingerprint[:8].hex()})"

    def damaged(self, detail: str) -> TableError:
        return TableError(printable(f"the table {self.path} is damaged ({detail}); {self._remedy}"))

    def require(self, holds: object, detail: str) -> None:
        if not holds:
            raise self.damaged(detail)

    def section(self, name: str, width: int, count: int | None = None) -> memoryview:
        found = self.sections.get(name)
        if found is None or found.itemsize != width or count not in (None, len(found)):
            raise self.damaged(f"the section '{name}' is missing or has the wrong size")
        return found

    def fact(self, name: str) -> str:
        self.require(name in self.facts, f"the fact '{name}' is missing")
        return self.facts[name]

    def numbers(self, name: str, count: int | None = None) -> list[int]:
        words = self.fact(name).split()
        sound = all(word.isdecimal() and len(word) <= 10 for word in words)
        self.require(sound and words and count in (None, len(words)), f"bad fact '{name}'")
        return [int(word) for word in words]

    def number(self, name: str) -> int:
        return self.numbers(name, 1)[0]

    def category_names(self) -> tuple[str, ...]:
        """A user's names may hold commas, so they have a section of their own."""
        if "names" not in self.sections:
            return tuple(self.fact("categories").split(","))
        names = str(self.section("names", 1), "utf-8", "replace").split("\0")
        self.require(all(names) and len(names) <= 256, "its names are malformed")
        return tuple(names)

    def perfect_hash(self) -> PerfectHash:
        mix, size, pilots = self.number("mix"), self.number("slots"), self.section("pilots", 2)
        whole = len(pilots) > 1 and len(pilots).bit_count() == 1
        self.require(whole and size and mix <= _cards.WORD, "its hash is malformed")
        return PerfectHash((mix, pilots, size))

    def matchups(self) -> tuple[PerfectHash, memoryview, memoryview]:
        found = self.perfect_hash()
        return found, self.section("wins", 4, found.size), self.section("ties", 4, found.size)

    def _split(self, body: memoryview) -> dict[str, memoryview]:
        start = HEADER_SIZE + ENTRY_SIZE * _word(body, 12)
        self.require(start <= len(body), "its list of sections is cut short")
        sections = {}
        for entry in range(HEADER_SIZE, start, ENTRY_SIZE):
            name = str(body[entry : entry + NAME_SIZE], "latin-1").rstrip("\0")
            width = _word(body, entry + NAME_SIZE)
            end = start + width * _word(body, entry + NAME_SIZE + 4)
            self.require(width in TYPECODES and end <= len(body), "a section does not fit")
            sections[name] = swap_if_big_endian(body[start:end].cast(TYPECODES[width]))
            start = end + -end % ALIGNMENT
        self.require(start == len(body), "its length is wrong")
        return sections


def swap_if_big_endian(items: memoryview) -> memoryview:
    if sys.byteorder == "little":
        return items
    from array import array

    swapped = array(items.format, items)
    swapped.byteswap()
    return memoryview(swapped)


def _bytes_of(path: str) -> bytes:
    if path.startswith(PACKAGE + os.sep) and hasattr(__spec__.loader, "get_data"):
        return __spec__.loader.get_data(path)  # type: ignore[union-attr, no-any-return]
    # A plain read, since truncating a mapped file would kill the process.
    with open(path, "rb") as file:
        size = file.seek(0, 2)
        file.seek(0)
        return file.read(min(size, LARGEST_FILE))


def unreadable(path: str, error: OSError, remedy: str) -> TableError:
    """A zip file's loader gives no number for what it lacks."""
    is_missing = isinstance(error, FileNotFoundError) or not error.errno
    problem = "is missing" if is_missing else f"cannot be read ({error.strerror})"
    return TableError(f"the table {printable(path)} {problem}; {remedy}")


def _word(data: bytes | memoryview, offset: int) -> int:
    return int.from_bytes(data[offset : offset + 4], "little")
