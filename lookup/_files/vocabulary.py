"""How a game recognises its data, and the names of its columns.

A *part* is a number for what a column holds, such as player 2 or the bid. Parts rise in the usual
order of a row. *Our words* are the ones that a game knows in the names of columns.
"""

from __future__ import annotations

from lookup._files.names import words_of

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Parts = list[int | None]  # For each column, its part; or None if it is left out.


class Vocabulary:
    """How a game recognises its data and its names. The layout of a file is found with this."""

    noun: str  # What a row is, for messages.
    usual_header: str
    our_words: frozenset[str]
    fillers: frozenset[str] = frozenset()  # Those that only add to a name, as in `hero cards`.
    has_order = True  # Whether a bare row has parts that could stand in another order.

    @property
    def remedy(self) -> str:
        return f"name each column, as with --columns {self.usual_header} (columns= in Python)"

    def resembles_data(self, line: str) -> bool:
        """Whether a line has anything like data in it, however garbled, and so is no title."""
        raise NotImplementedError

    def holds_data(self, cell: str) -> bool:
        """Whether a cell surely holds data, and so is no name."""
        raise NotImplementedError

    def part_of(self, name: str) -> int | None:
        """The part that a word of this name stands for."""
        raise NotImplementedError

    def owner_of(self, part: int) -> int:
        """The whole that a part belongs to: the board for the turn, and otherwise the part."""
        return part

    def is_piece(self, name: str) -> bool:
        """Whether a name says that its column has only a piece of a part, as `flop` does."""
        return False

    def is_ours(self, name: str) -> bool:
        """Whether a name stands for a part, and has no words but ours and numbers."""
        return self.part_of(name) is not None and all(map(self.is_our_word, self.words_in(name)))

    def is_our_word(self, word: str) -> bool:
        return word.isdecimal() or word in self.our_words

    def words_in(self, name: str) -> tuple[str, ...]:
        return words_of(name)

    def stem_of(self, name: str) -> tuple[str, ...]:
        """Columns hold a part together only if this is the same for their names."""
        return tuple([word for word in words_of(name) if not word.isdecimal()])

    def covers(self, names: Sequence[str]) -> bool:
        """Whether these names have all that a row needs."""
        raise NotImplementedError

    def choose_parts(self, names: Sequence[str], cells: Sequence[str]) -> Parts:
        """The part of each column, given the cells of the first row; or an InputError."""
        raise NotImplementedError

    def suggests_other_layout(self, remark: str) -> bool:
        """Whether a remark says, in words of this game, that bare rows are not as usual."""
        return False

    def advice_for_first_row(self, row: str) -> str:
        """What to do instead, if a first row that cannot be read is of some other known kind."""
        return ""
