"""The format of a table file, which docs/format.md describes.

A file has a header, a directory of its sections, the sections, and a checksum. A *section* is a
named array of unsigned integers. One of them holds the *facts*, as lines of `name=value`.
"""

from __future__ import annotations

import os
import sys

from lookup._cards import WORD, PerfectHash
from lookup._engine import engine
from lookup._errors import TableError
from lookup._wording import printable

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from typing import Literal

MAGIC = b"HANDRANK"
VERSION = 1
WORD_SIZE = 4
# After the magic, the header has a word for the version, one for the number of sections, and then
# the fingerprint of the rules.
VERSION_AT = 8
SECTION_COUNT_AT = 12
FINGERPRINT_AT = 16
HEADER_SIZE = 32
# An entry of the directory has a name, a word for the bytes in an item, and one for the items.
NAME_SIZE = 16
ENTRY_SIZE = NAME_SIZE + 2 * WORD_SIZE
ALIGNMENT = 8
LARGEST_FILE = 1 << 24
TYPECODES: dict[int, Literal["B", "H", "I"]] = {1: "B", 2: "H", 4: "I"}

PACKAGE = os.path.dirname(os.path.dirname(__file__))  # The folder of `lookup`.


class Table:
    """A table file whose checksum and directory are sound. Each method checks what it gives.

    `path` names it in errors, and `remedy` tells the user how to get a sound one.
    """

    def __init__(self, data: bytes, path: str, remedy: str) -> None:
        self.data = data
        self.path = path
        self._remedy = remedy

        self.require(data, "it is empty")
        self.require(len(data) >= HEADER_SIZE + WORD_SIZE, "it is cut short")
        self.require(data.startswith(MAGIC), "it is not a handrank table")
        version = _word_at(data, VERSION_AT)
        if version > VERSION:
            newer = f"has format {version}, newer than format {VERSION} of this release"
            raise TableError(f"the table {printable(path)} {newer}; upgrade handrank, or {remedy}")
        body = memoryview(data)[:-WORD_SIZE]
        is_intact = engine.crc32(body) == _word_at(data, len(body))
        self.require(is_intact and version == VERSION, "its checksum or version is wrong")

        self.fingerprint = data[FINGERPRINT_AT:HEADER_SIZE]
        self.sections = self._read_sections(body)
        self.facts = {}
        for line in str(self.section("facts", 1), "utf-8", "replace").splitlines():
            name, _, value = line.partition("=")
            self.facts[name] = value

    @classmethod
    def read(cls, path: str, remedy: str) -> Table:
        try:
            data = _read_bytes(path)
        except OSError:
            data = _read_bytes_patiently(path, remedy)
        return cls(data, path, remedy)

    def ranking(self, name: str) -> str:
        """A name for the scale of its strengths. A user may rebuild a table from other rules."""
        return f"{name} (rules {self.fingerprint[:8].hex()})"

    def damaged(self, detail: str) -> TableError:
        return TableError(printable(f"the table {self.path} is damaged ({detail}); {self._remedy}"))

    def require(self, condition: object, detail: str) -> None:
        if not condition:
            raise self.damaged(detail)

    def section(self, name: str, width: int, count: int | None = None) -> memoryview:
        """A section whose items have `width` bytes, and which has `count` of them."""
        items = self.sections.get(name)
        if items is None or items.itemsize != width or count not in (None, len(items)):
            raise self.damaged(f"the section '{name}' is missing or has the wrong size")
        return items

    def fact(self, name: str) -> str:
        self.require(name in self.facts, f"the fact '{name}' is missing")
        return self.facts[name]

    def numbers(self, name: str, count: int | None = None) -> list[int]:
        words = self.fact(name).split()
        are_numbers = all(word.isdecimal() and len(word) <= 10 for word in words)
        self.require(words and are_numbers and count in (None, len(words)), f"bad fact '{name}'")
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
        mix = self.number("mix")
        size = self.number("slots")
        pilots = self.section("pilots", 2)
        is_power_of_two = len(pilots) > 1 and len(pilots).bit_count() == 1
        self.require(is_power_of_two and size and mix <= WORD, "its hash is malformed")
        return PerfectHash(mix, pilots, size)

    def matchups(self) -> tuple[PerfectHash, memoryview, memoryview]:
        """Of the table `preflop`: its hash, and the wins and the ties in each slot."""
        perfect_hash = self.perfect_hash()
        wins = self.section("wins", 4, perfect_hash.size)
        ties = self.section("ties", 4, perfect_hash.size)
        return perfect_hash, wins, ties

    def _read_sections(self, body: memoryview) -> dict[str, memoryview]:
        directory_end = HEADER_SIZE + ENTRY_SIZE * _word_at(body, SECTION_COUNT_AT)
        self.require(directory_end <= len(body), "its list of sections is cut short")
        sections = {}
        start = directory_end
        for entry in range(HEADER_SIZE, directory_end, ENTRY_SIZE):
            name = str(body[entry : entry + NAME_SIZE], "latin-1").rstrip("\0")
            width = _word_at(body, entry + NAME_SIZE)
            count = _word_at(body, entry + NAME_SIZE + WORD_SIZE)
            end = start + width * count
            self.require(width in TYPECODES and end <= len(body), "a section does not fit")
            sections[name] = swap_if_big_endian(body[start:end].cast(TYPECODES[width]))
            padding = -end % ALIGNMENT
            start = end + padding
        self.require(start == len(body), "its length is wrong")
        return sections


def swap_if_big_endian(items: memoryview) -> memoryview:
    """Files are little-endian."""
    if sys.byteorder == "little":
        return items
    from array import array

    swapped = array(items.format, items)
    swapped.byteswap()
    return memoryview(swapped)


def unreadable(path: str, error: OSError, remedy: str) -> TableError:
    # The loader of a zip file gives no error number for a file that it lacks.
    is_missing = isinstance(error, FileNotFoundError) or not error.errno
    problem = "is missing" if is_missing else f"cannot be read ({error.strerror})"
    return TableError(f"the table {printable(path)} {problem}; {remedy}")


def _read_bytes(path: str) -> bytes:
    # The package may lie in a zip file, which only its own loader can read.
    get_data = getattr(__spec__.loader, "get_data", None)
    if get_data and path.startswith(PACKAGE + os.sep):
        return bytes(get_data(path))
    # The file is read and not mapped, since truncating a mapped file would kill the process.
    with open(path, "rb") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(0)
        return file.read(min(size, LARGEST_FILE))


def _read_bytes_patiently(path: str, remedy: str) -> bytes:
    """On Windows, a table cannot be read at the moment when a build replaces it."""
    from lookup._system import retry_while_locked, with_true_cause

    try:
        return retry_while_locked(lambda: _read_bytes(path), path)
    except OSError as error:
        raise unreadable(path, with_true_cause(error), remedy) from None


def _word_at(data: bytes | memoryview, offset: int) -> int:
    return int.from_bytes(data[offset : offset + WORD_SIZE], "little")
