"""Turns any source into chunks of whole lines, in UTF-8 or Windows-1252."""

import codecs
import os
from collections.abc import Generator, Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import IO, Any

from lookup._errors import InputError, wrong_type

Source = str | os.PathLike[str] | IO[str] | IO[bytes] | Iterable[str] | Iterable[bytes]

LONGEST_LINE = 16 << 20
PIECE = 1 << 16  # small enough to stay in the processor's cache
MARKS = (  # UTF-32 first: one of its marks starts like UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def name_of(source: Source) -> str | None:
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return os.fsdecode(name) if isinstance(name, str | bytes | os.PathLike) else None


def chunks_of(source: Source) -> Generator[bytes, None, None]:
    """Each chunk ends in a line break, and no chunk ends between a CR and its LF."""
    if isinstance(source, str | os.PathLike):
        with open(source, "rb", buffering=0) as file:
            yield from _whole_lines(_file_pieces(file))
    elif hasattr(source, "read"):
        yield from _whole_lines(_file_pieces(source))
    elif isinstance(source, Iterable) and not isinstance(source, bytes | bytearray | Mapping):
        yield from _whole_lines(_line_pieces(iter(source)))
    else:
        raise wrong_type("a path, an open file or an iterable of lines", source)


def decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


def decode_document(data: bytes) -> str:
    """A small file as text, with LF line breaks."""
    text = decode_line(b"".join(_narrowed(iter([data])))).removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _file_pieces(file: Any) -> Iterator[bytes]:
    # read1 hands over what a pipe has, without waiting for more.
    read = getattr(file, "read1", file.read)
    try:
        first = read(PIECE)
        rest = iter(lambda: read(PIECE), first[:0])
        pieces = chain([first], rest if first else ())
        yield from map(_encoded, pieces) if isinstance(first, str) else _narrowed(pieces)
    except UnicodeError as error:
        raise InputError(
            f"the file is not in the encoding that it was opened with ({error}); "
            "pass its path, or open it in binary mode"
        ) from None


def _line_pieces(lines: Iterator[object]) -> Iterator[bytes]:
    while batch := list(islice(lines, 1024)):
        data = b"".join([_encoded(line).rstrip(b"\r\n") + b"\n" for line in batch])
        yield from (data[start : start + PIECE] for start in range(0, len(data), PIECE))


def _encoded(text: object) -> bytes:
    if isinstance(text, str):
        return text.encode("utf-8", "backslashreplace")
    if isinstance(text, bytes):
        return text
    raise wrong_type("a line of text", text)


def _narrowed(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Recodes UTF-16 and UTF-32, and passes everything else."""
    head = b""
    while len(head) < 4 and (piece := next(pieces, b"")):
        head += piece
    pieces = chain([head], pieces)
    encoding = _wide_encoding(head)
    if encoding:
        return map(_encoded, codecs.iterdecode(pieces, encoding, "replace"))
    return pieces


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in MARKS:
        if head.startswith(mark):
            return encoding
    zeros = [byte == 0 for byte in head[:4]]
    if zeros == [False, True, False, True]:
        return "utf-16-le"
    return "utf-16-be" if zeros == [True, False, True, False] else None


def _whole_lines(pieces: Iterator[bytes]) -> Iterator[bytes]:
    held: list[bytes | memoryview] = []
    held_size = 0
    after_cr = False
    for piece in filter(None, pieces):
        start = 1 if after_cr and piece.startswith(b"\n") else 0
        after_cr = piece.endswith(b"\r")
        end = piece.rfind(b"\n", start) + 1
        end = piece.rfind(b"\r", end) + 1 or end
        if held_size + len(piece) > LONGEST_LINE:
            rest_of_line = piece[start:].partition(b"\n")[0].partition(b"\r")[0]
            if held_size + len(rest_of_line) > LONGEST_LINE:
                raise InputError(f"the line is longer than the limit of {LONGEST_LINE >> 20} MiB")
        if end:
            yield b"".join([*held, memoryview(piece)[start:end]])
            held, held_size = [], 0
        held.append(piece[end or start :])
        held_size += len(held[-1])
    if held_size:
        yield b"".join([*held, b"\n"])
