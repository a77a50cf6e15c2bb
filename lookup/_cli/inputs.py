"""What a subcommand reads: files, standard input, and arguments that stand in for them."""

from __future__ import annotations

import sys

from lookup._errors import InputError, call_with_context
from lookup._system import expanded

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import BinaryIO, TextIO, TypeVar

    from lookup._cli.console import Console

    Item = TypeVar("Item")

STANDARD_INPUT = "-"


class Input:
    """A file that shows how far it has been read."""

    def __init__(self, file: BinaryIO | TextIO, console: Console, streams: bool) -> None:
        self.name: str | None = getattr(file, "name", None)
        # `read1` hands over what a pipe has, without waiting for more.
        self._read = getattr(file, "read1", file.read)
        self._console = console
        self._streams = streams
        self._lines_read = 0

    def read(self, size: int) -> bytes | str:
        if self._streams:
            sys.stdout.flush()  # The writer of a pipe may be waiting for the results so far.
        piece = self._read(size)

        if self._console.shows_progress and isinstance(piece, bytes):
            self._lines_read += piece.count(b"\n")
        self._console(f"{self.name or 'input'}: {self._lines_read:,} lines")
        return piece


def open_each(console: Console, patterns: Iterable[str], streams: bool = False) -> Iterator[Input]:
    """Open files in turn. Each stays open until the next is asked for.

    `streams` says that results will be printed while the files are being read.
    """
    if streams:
        console.expect_rows()
    for path in expanded(patterns):
        if path == STANDARD_INPUT:
            yield Input(_standard_input(console), console, streams)
        else:
            with open(path, "rb") as file:
                yield Input(file, console, streams)
    console.clear()


def _standard_input(console: Console) -> BinaryIO | TextIO:
    if sys.stdin is None:
        raise InputError("standard input is closed")
    if sys.stdin.isatty():
        console.note("reading standard input")
    # A program that calls `main` may have put a stream of text here, which has no buffer.
    return sys.stdin.buffer if hasattr(sys.stdin, "buffer") else sys.stdin


def paths_to_read(files: list[str], arguments: list[str]) -> list[str]:
    """The files; and standard input, if an argument is `-` or there is nothing else to read."""
    has_nothing_else = not files and not arguments
    if STANDARD_INPUT in arguments or has_nothing_else:
        return [*files, STANDARD_INPUT]
    return files


def read_arguments(
    read: Callable[[str], Iterable[Item]], arguments: list[str], noun: str
) -> list[Item]:
    """All that `read` finds in the arguments. An error says which one, as in "hand 2"."""
    items: list[Item] = []
    for number, argument in enumerate(arguments, 1):
        if argument != STANDARD_INPUT:
            items += call_with_context(f"{noun} {number}", read, argument)
    return items
