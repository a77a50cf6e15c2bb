"""Turns any source into chunks of text, each of whole lines."""

import os
import re
from collections.abc import Generator, Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import IO, Any, Protocol

from lookup._errors import InputError, quote, wrong_type
from lookup._files.text import decoded
from lookup._support.iterables import iterated, plain, refuse_frame
from lookup._support.windows import with_true_cause


class Readable(Protocol):
    def read(self, size: int, /) -> str | bytes: ...


Source = str | os.PathLike[str] | Readable | Iterable[str] | Iterable[bytes]

EXPECTED = "a path, an open file or an iterable of lines"
LONGEST_LINE = 16 << 20
PIECE = 1 << 17  # small enough to stay in the processor's cache
PASS_LINES = "pass its lines, as with text.splitlines()"
PASS_PATH = "pass its path, or open it in binary mode"
LINE_OF_DATA = re.compile(r"[^./\\]*\d[^./\\]*")


def name_of(source: Source) -> str | None:
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    if isinstance(name, str) and "\n" in name:
        return None
    return os.fsdecode(name) if isinstance(name, str | bytes | os.PathLike) else None


def encoding_hint(source: Source, line: str) -> str:
    """For an error in a line. Text mode's default on Windows garbles Unicode, and says nothing."""
    encoding = getattr(source, "encoding", None)
    if not isinstance(encoding, str) or (line.isascii() and "\0" not in line):
        return ""
    if encoding.lower().startswith("utf") and not ("\0" in line or "\ufeff" in line):
        return ""
    return f"; the file was opened as {quote(encoding)}, which may not be its encoding: {PASS_PATH}"


def chunks_of(source: Source) -> Generator[str, None, None]:
    """Each chunk ends in a line break, and no chunk ends between a CR and its LF."""
    refuse_frame(source, EXPECTED)
    if isinstance(source, str | os.PathLike):
        with open_path(source) as file:
            yield from _whole_lines(_file_pieces(file))
    elif hasattr(source, "read"):
        yield from _whole_lines(_file_pieces(source))
    elif isinstance(source, Iterable) and not isinstance(source, bytes | bytearray | Mapping):
        yield from _whole_lines(_line_pieces(iterated(source, EXPECTED, any_order=True)))
    else:
        raise wrong_type(EXPECTED, source)


def open_path(path: str | os.PathLike[str]) -> IO[bytes]:
    try:
        return open(path, "rb", buffering=0)
    except (OSError, ValueError) as error:
        text = path if isinstance(path, str) else ""
        if "\n" in text or "\r" in text or "\0" in text:
            raise InputError(f"{quote(text)} is text, not a path: {PASS_LINES}") from None
        cause = with_true_cause(error) if isinstance(error, OSError) else error
        if isinstance(cause, FileNotFoundError) and LINE_OF_DATA.fullmatch(text):
            cause.strerror = f"{cause.strerror} (if this is data, not a path, {PASS_LINES})"
        raise cause from None


def _file_pieces(file: Any) -> Iterator[str]:
    # read1 hands over what a pipe has, without waiting for more.
    read = getattr(file, "read1", file.read)
    try:
        first = read(PIECE)
        rest = iter(lambda: read(PIECE), first[:0])
        pieces = chain([first], rest if first else ())
        yield from pieces if isinstance(first, str) else decoded(pieces)
    except UnicodeError as error:
        raise InputError(
            f"the file is not in the encoding that it was opened with ({error}); {PASS_PATH}"
        ) from None


def _line_pieces(lines: Iterator[object]) -> Iterator[str]:
    while batch := list(islice(lines, 1024)):
        texts: list[str] = []
        try:
            texts.extend(_as_text(line).rstrip("\r\n") + "\n" for line in batch)
        finally:  # the lines before a bad one come first, which gives it its number
            text = "".join(texts)
            yield from (text[start : start + PIECE] for start in range(0, len(text), PIECE))


def _as_text(line: object) -> str:
    if isinstance(line, str) or isinstance(line := plain(line), str):
        return line
    if isinstance(line, bytes):
        return line.decode(errors="surrogateescape")
    raise wrong_type("a line of text", line)


def _whole_lines(pieces: Iterator[str]) -> Iterator[str]:
    held: list[str] = []
    held_size = 0
    after_cr = False
    for piece in filter(None, pieces):
        start = 1 if after_cr and piece.startswith("\n") else 0
        after_cr = piece.endswith("\r")
        end = piece.rfind("\n", start) + 1
        end = piece.rfind("\r", end) + 1 or end
        if held_size + len(piece) > LONGEST_LINE:
            rest_of_line = piece[start:].partition("\n")[0].partition("\r")[0]
            if held_size + len(rest_of_line) > LONGEST_LINE:
                raise InputError(f"the line is longer than the limit of {LONGEST_LINE >> 20} MiB")
        if end:
            chunk, held, held_size = "".join([*held, piece[start:end]]), [], 0
            yield chunk
        held.append(piece[end or start :])
        held_size += len(held[-1])
    if held_size:
        chunk, held = "".join([*held, "\n"]), []
        yield chunk
