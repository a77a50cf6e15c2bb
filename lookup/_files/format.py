"""What a game tells the reader about its files."""

from collections.abc import Iterable, Sized
from typing import Protocol, TypeVar

from lookup._files.headers import Header

Batch = TypeVar("Batch", bound=Sized, covariant=True)


class Format(Protocol[Batch]):
    """A game's format derives from this, and so has the methods that have a body here."""

    noun: str
    header_help: str  # which names a header may have
    ends_in_number: bool = (
        False  # whether the last column that is read may have commas in its digits
    )

    def resembles(self, line: str) -> bool:
        """Whether a line has anything like data in it, and so is no title."""

    def is_fragment(self, text: str) -> bool:
        """Whether text is data with a value missing."""

    def knows(self, key: str) -> bool:
        """Whether a column's name means something."""

    def columns(self, header: Header, cells: list[str] | None) -> list[list[int]] | None:
        """The columns to read, in groups, given the first row; None to read whole lines."""

    def heed(self, above: dict[str, int], first: str) -> int | None:
        """The rule for the lines above the data that hold a known name, comments too: each is
        obeyed in full, or refused, unless it agrees with how the data is read anyway.

        Gives the number of a line that is obeyed without columns.
        """
        return None

    def advice(self, first: str) -> str:
        """What to add to an error in the first line of data, or above it."""
        return ""

    def needs_no_cells(self, line: str) -> bool:
        """Whether a row that does not match its header can be read all the same."""
        return False

    def for_scanning(self, chunk: str) -> str:
        """The same lines in ASCII. A scanner stops at any "?"."""
        return chunk if chunk.isascii() else chunk.encode("ascii", "replace").decode()

    def scan(self, chunk: str, offset: int, line: int) -> tuple[Batch, int, int]:
        """Take ordinary lines of that, after the one numbered `line`: the offset, and how many."""

    def parse(self, text: str, line: int) -> Iterable[Batch]: ...

    def finish(self) -> None:
        """Refuse whatever is left over."""
        return
