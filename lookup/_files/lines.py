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

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from typing import IO, Any, Protocol, TypeAlias

    class Readable(Protocol):
        def read(self, size: int, /) -> str | bytes: ...


Source: TypeAlias = "str | os.PathLike[str] | Readable | Iterable[str] | Iterable[bytes]"

EXPECTED = "a path, an open file or an iterable of lines"
LONGEST_LINE = 16 << 20
PIECE = 1 << 17  # It is small enough to stay in the processor's cache.
LINES_AT_ONCE = 1024
ENOUGH_TO_DETECT = 4  # The bytes that tell an encoding.
PADDING = bytes(16)  # A scanner may look so far past the last line.
LINE = re.compile(rb"([^\r\n]*)(\r\n?|\n)")

# Until it has freed one larger block, glibc hands each piece's memory back to the system, and
# fetching it again takes two fifths of a tally. So this makes such a block, and frees it.
bytes(8 * PIECE)


class Lines:
    """A source, read a chunk at a time. The lines at hand are `data[offset:end]`.

    A scanner that takes some of them moves `offset` and `number` on.
    """

    def __init__(self, source: Source) -> None:
        self.name = _name_of(source)
        self.data = b""
        self.offset = 0
        self.end = 0
        self.number = 0  # That of the last line that was taken, from 1.
        self.ending = b""  # Its line break.
        self._chunks = _whole_lines(utf8_pieces(source))

    @property
    def at_hand(self) -> tuple[bytes, int, int]:
        return self.data, self.offset, self.end

    def has_more(self) -> bool:
        if self.offset == self.end:
            self.data, self.end = next(self._chunks, (b"", 0))
            self.offset = 0
        return self.offset < self.end

    def take(self) -> str:
        text, self.ending, self.offset = self._line_at(self.offset)
        self.number += 1
        return text

    def ahead(self) -> Iterator[str]:
        """The next lines, without taking them."""
        passed = 0  # Bytes, from the offset.
        while passed <= LONGEST_LINE:
            if self.offset + passed == self.end:
                more, more_end = next(self._chunks, (b"", 0))
                if not more_end:
                    return
                self.data = self.data[self.offset : self.end] + more
                self.offset = 0
                self.end = passed + more_end
            text, _, next_line = self._line_at(self.offset + passed)
            passed = next_line - self.offset
            yield text

    def close(self) -> None:
        self._chunks.close()

    def _line_at(self, offset: int) -> tuple[str, bytes, int]:
        """A line's text, its line break, and where the next line starts."""
        line = LINE.match(self.data, offset)
        assert line  # A chunk ends in a line break.
        # A byte from another encoding becomes a surrogate, and harms nothing around it.
        text = line[1].decode(errors="surrogateescape")
        # A byte-order mark may start any line, since files are joined.
        return text.removeprefix("\ufeff"), line[2], line.end()


def utf8_pieces(source: Source) -> Generator[bytes, None, None]:
    """A source's text in pieces, which may end anywhere."""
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


def _name_of(source: Source) -> str | None:
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    if isinstance(name, str | bytes | os.PathLike) and "\n" not in str(name):
        return os.fsdecode(name)
    return None


def _open(path: str | os.PathLike[str]) -> IO[bytes]:
    """A string is always a path, but a user may have meant it as the text itself."""
    try:
        return open(path, "rb", buffering=0)
    except (OSError, ValueError) as error:
        text = path if isinstance(path, str) else ""
        advice = "pass its lines, as with text.splitlines()"
        if re.search("[\n\r\0]", text):
            raise InputError(f"{quote(text)} is text, not a path: {advice}") from None
        cause = with_true_cause(error) if isinstance(error, OSError) else error
        may_be_data = re.search(r"\d", text) and not re.search(r"[./\\]", text)
        if isinstance(cause, FileNotFoundError) and may_be_data:
            cause.strerror = f"{cause.strerror} (if this is data, not a path, {advice})"
        raise cause from None


def _pieces_of_file(file: Any) -> Iterator[bytes]:
    """The file may be open for text or for bytes."""
    read = getattr(file, "read1", file.read)  # That hands over what a pipe has, without waiting.
    head = more = read(PIECE)
    while more and len(head) < ENOUGH_TO_DETECT:
        more = read(PIECE)
        head += more
    rest = iter(lambda: read(PIECE), head[:0]) if more else ()
    pieces = chain([head], rest)
    if isinstance(head, str):
        return map(_in_utf8, pieces)
    encoding = detect_encoding(head)
    if encoding.startswith("utf-8"):
        return pieces
    return map(_in_utf8, codecs.iterdecode(pieces, encoding, "replace"))


def _pieces_of_lines(lines: Iterator[object]) -> Iterator[bytes]:
    while batch := list(islice(lines, LINES_AT_ONCE)):
        encoded: list[bytes] = []
        try:
            encoded.extend(_in_utf8(line).rstrip(b"\r\n") + b"\n" for line in batch)
        finally:
            # The lines before a bad one are handed over first, which gives it its number.
            data = b"".join(encoded)
            for start in range(0, len(data), PIECE):
                yield data[start : start + PIECE]


def _in_utf8(text: object) -> bytes:
    if not isinstance(text, str):
        text = plain(text)
    if isinstance(text, str):
        return text.encode(errors="surrogateescape")
    if isinstance(text, bytes):
        return text
    raise wrong_type("a line of text", text)


def _whole_lines(pieces: Iterator[bytes]) -> Generator[tuple[bytes, int], None, None]:
    """Padded chunks, each with the offset just after its last line break."""
    unfinished = bytearray()  # The start of a line whose end is in a later piece.
    is_after_cr = False
    for piece in filter(None, pieces):
        if is_after_cr:  # The piece may have cut a CRLF in two.
            piece = piece.removeprefix(b"\n")
        is_after_cr = piece.endswith(b"\r")
        if len(unfinished) + len(piece) > LONGEST_LINE:
            rest_of_line = piece.partition(b"\n")[0].partition(b"\r")[0]
            if len(unfinished) + len(rest_of_line) > LONGEST_LINE:
                raise InputError(f"the line is longer than the limit of {LONGEST_LINE >> 20} MiB")

        after_lf = piece.rfind(b"\n") + 1
        end = max(after_lf, piece.rfind(b"\r", after_lf) + 1)
        if end:
            chunk = b"".join([unfinished, piece, PADDING]), len(unfinished) + end
            unfinished = bytearray()  # This frees a long line's memory before it is read.
            yield chunk
        unfinished += piece[end:]
    if unfinished:
        chunk = b"".join([unfinished, b"\n", PADDING]), len(unfinished) + 1
        unfinished = bytearray()
        yield chunk
