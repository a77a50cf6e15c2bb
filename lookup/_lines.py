"""Any source as lines of UTF-8, which a scanner may take in bulk."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Generator, Iterable, Iterator, Mapping
from itertools import chain, islice
from json import detect_encoding

from lookup._arguments import wrong_type
from lookup._errors import InputError
from lookup._inputs import iterated, plain, refuse_frame
from lookup._system import with_true_cause
from lookup._wording import quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any, Protocol, TypeAlias

    class Readable(Protocol):
        def read(self, size: int, /) -> str | bytes: ...


Source: TypeAlias = "str | os.PathLike[str] | Readable | Iterable[str] | Iterable[bytes]"

EXPECTED = "a path, an open file or an iterable of lines"
LONGEST_LINE = 16 << 20
PIECE = 1 << 17  # small enough to stay in the processor's cache
PADDING = bytes(16)  # a scanner may look so far past the last line
LINE = re.compile(rb"([^\r\n]*)(\r\n?|\n)")

# Until it has freed one larger block, glibc hands each piece's memory back to the system, and
# fetching it again takes two fifths of a tally.
bytes(8 * PIECE)


class Lines:
    """The lines at hand are `data[offset:end]`, and `number` is that of the line before them."""

    def __init__(self, source: Source) -> None:
        name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
        is_name = isinstance(name, str | bytes | os.PathLike) and "\n" not in str(name)
        self.name = os.fsdecode(name) if is_name else None  # type: ignore[arg-type]
        self.data, self.offset, self.end, self.number = b"", 0, 0, 0
        self.ending = b""  # of the last line that was taken
        self._chunks = _whole_lines(utf8_pieces(source))
        self.close = self._chunks.close

    @property
    def at_hand(self) -> tuple[bytes, int, int]:
        return self.data, self.offset, self.end

    def has_more(self) -> bool:
        if self.offset == self.end:
            (self.data, self.end), self.offset = next(self._chunks, (b"", 0)), 0
        return self.offset < self.end

    def take(self) -> str:
        text, self.ending, self.offset = self._line_at(self.offset)
        self.number += 1
        return text

    def ahead(self) -> Iterator[str]:
        """The next lines, without taking them."""
        passed = 0
        while passed <= LONGEST_LINE:
            if self.offset + passed == self.end:
                more, end = next(self._chunks, (b"", 0))
                if not end:
                    return
                self.data = self.data[self.offset : self.end] + more
                self.offset, self.end = 0, passed + end
            text, _, after = self._line_at(self.offset + passed)
            passed = after - self.offset
            yield text

    def _line_at(self, offset: int) -> tuple[str, bytes, int]:
        """A byte from another encoding becomes a surrogate, and harms nothing around it. A
        byte-order mark may start any line, since files are joined."""
        line = LINE.match(self.data, offset)
        assert line  # a chunk ends in a line break
        return line[1].decode(errors="surrogateescape").removeprefix("\ufeff"), line[2], line.end()


def utf8_pieces(source: Source) -> Generator[bytes, None, None]:
    refuse_frame(source, EXPECTED)
    try:
        if isinstance(source, str | os.PathLike):
            with _open(source) as file:
                yield from _pieces_of_file(file)
        elif hasattr(source, "read"):
            yield from _pieces_of_file(source)
        elif isinstance(source, Iterable) and not isinstance(source, bytes | bytearray | Mapping):
            yield from _pieces_of_lines(iterated(source, EXPECTED, any_order=True))
        else:
            raise wrong_type(EXPECTED, source)
    except UnicodeError as error:
        raise InputError(f"the text is not in the encoding that it is read in: {error}") from None


def _open(path: str | os.PathLike[str]) -> IO[bytes]:
    try:
        return open(path, "rb", buffering=0)
    except (OSError, ValueError) as error:
        text = path if isinstance(path, str) else ""
        advice = "pass its lines, as with text.splitlines()"
        if re.search("[\n\r\0]", text):
            raise InputError(f"{quote(text)} is text, not a path: {advice}") from None
        cause = with_true_cause(error) if isinstance(error, OSError) else error
        if isinstance(cause, FileNotFoundError) and re.fullmatch(r"[^./\\]*\d[^./\\]*", text):
            cause.strerror = f"{cause.strerror} (if this is data, not a path, {advice})"
        raise cause from None


def _pieces_of_file(file: Any) -> Iterator[bytes]:
    read = getattr(file, "read1", file.read)  # which hands over what a pipe has, without waiting
    head = read(PIECE)
    while 0 < len(head) < 4 and (more := read(PIECE)):
        head += more
    pieces = chain([head], iter(lambda: read(PIECE), head[:0]) if head else ())
    if isinstance(head, str):
        return map(_in_utf8, pieces)
    encoding = detect_encoding(head)
    if encoding.startswith("utf-8"):
        return pieces
    return map(_in_utf8, codecs.iterdecode(pieces, encoding, "replace"))


def _pieces_of_lines(lines: Iterator[object]) -> Iterator[bytes]:
    while batch := list(islice(lines, 1024)):
        encoded: list[bytes] = []
        try:
            encoded.extend(_in_utf8(line).rstrip(b"\r\n") + b"\n" for line in batch)
        finally:  # the lines before a bad one come first, which gives it its number
            data = b"".join(encoded)
            yield from (data[start : start + PIECE] for start in range(0, len(data), PIECE))


def _in_utf8(text: object) -> bytes:
    if isinstance(text, str) or isinstance(text := plain(text), str):
        return text.encode(errors="surrogateescape")
    if isinstance(text, bytes):
        return text
    raise wrong_type("a line of text", text)


def _whole_lines(pieces: Iterator[bytes]) -> Generator[tuple[bytes, int], None, None]:
    """Padded chunks, each with the offset just after its last line break."""
    held, after_cr = bytearray(), False
    for piece in filter(None, pieces):
        if after_cr:
            piece = piece.removeprefix(b"\n")
        after_cr = piece.endswith(b"\r")
        end = piece.rfind(b"\n") + 1
        end = piece.rfind(b"\r", end) + 1 or end
        if len(held) + len(piece) > LONGEST_LINE:
            rest_of_line = piece.partition(b"\n")[0].partition(b"\r")[0]
            if len(held) + len(rest_of_line) > LONGEST_LINE:
                raise InputError(f"the line is longer than the limit of {LONGEST_LINE >> 20} MiB")
        if end:
            chunk, held = (b"".join([held, piece, PADDING]), len(held) + end), bytearray()
            yield chunk
        held += piece[end:]
    if held:
        chunk, held = (b"".join([held, b"\n", PADDING]), len(held) + 1), bytearray()
        yield chunk
