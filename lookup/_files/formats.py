"""What a game tells the reader of files: its vocabulary, and how to read its rows."""

from __future__ import annotations

from lookup._files.vocabulary import Vocabulary

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Generic, TypeVar

    from lookup._files.layout import Layout
    from lookup._files.lines import Lines

    Batch_co = TypeVar("Batch_co", covariant=True)
else:
    Batch_co = None

    class Generic:
        """This stands in for that of `typing`, whose import would slow a small tally by a tenth."""

        def __class_getitem__(cls, parameter):
            return cls


class Rows(Generic[Batch_co]):
    """Reads the rows of one file by its layout. They come in batches, of the game's own type."""

    has_labels = False  # Whether each row names its own parts, so that no order can mislead.

    def read_line(self, text: str, line: int) -> Iterable[Batch_co]:
        """A line that is not split into cells, without its comment. It may be blank."""
        raise NotImplementedError

    def read_cells(self, cells: list[str], line: int) -> Iterable[Batch_co]:
        """A row with a cell for each column."""
        raise NotImplementedError

    def scan(self, lines: Lines, last_row: str) -> Batch_co | None:
        """Take as many of the next lines as can be read in bulk with the same result."""
        return None

    def finish(self) -> None:
        """Refuse whatever is left over at the end of the file."""


class Format(Vocabulary, Generic[Batch_co]):
    """All that a game tells the reader."""

    def order_matters(self) -> str:
        """If the lines cannot be read in just any order, what they are."""
        return ""

    def rows(self, layout: Layout) -> Rows[Batch_co]:
        raise NotImplementedError
