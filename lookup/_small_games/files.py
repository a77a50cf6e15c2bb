"""Reading a small game's hands from a file, or from the arguments of a command."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lookup._errors import InputError
from lookup._files.cells import has_words, is_empty, without_decimals
from lookup._files.formats import Rows
from lookup._wording import word_list
from lookup.dice._files import RollFormat, Rolls
from lookup.dice._reader import RollReader
from lookup.poker._files.groups import gaps_in, grouping_by_marks

if TYPE_CHECKING:
    from lookup._files.layout import Layout
    from lookup._small_games.reading import PieceReader


def split_deal(reader: PieceReader, written: str, shared: str) -> tuple[list[int], list[int]]:
    """A hand and its shared pieces. If those are not given apart, they are written last."""
    dealing = reader.dealing
    ids = reader.read(written)
    size = len(ids) - dealing.shared
    if shared or not dealing.shared or size not in dealing.sizes:
        return reader.read_deal(written, shared)

    groups = [] if dealing.faces else grouping_by_marks(gaps_in(written))
    if 1 < len(groups) < len(ids) and groups != [size, dealing.shared]:
        expected = f"{reader.count(size)} and then {reader.count(dealing.shared, 'shared ')}"
        raise InputError(f"the groups hold {word_list(groups, 'and')} cards: expected {expected}")
    return reader.read_deal(ids[:size], ids[size:])


class ThrowReader(RollReader):
    """Reads a throw of any number of dice, up to the most. A line or a cell holds just one."""

    def rolls_in(self, text: str) -> list[str]:
        dice = RollReader(self.dice, len(self.faces)).read_some(text, purpose="")
        if not dice:
            raise InputError(f"the input is empty: expected a roll such as {self.example}")
        return [self.joiner.join(map(str, dice))]

    def read(self, roll: object) -> list[int]:
        """A throw of fewer dice leaves some of their columns empty."""
        assert isinstance(roll, list)
        return self.read_some([cell for cell in roll if not is_empty(cell)], purpose="")


class ThrowFormat(RollFormat):
    """A file of throws whose number of dice varies."""

    def rows(self, layout: Layout) -> Rows[Rolls]:
        return super().rows(layout) if layout.delimiter else _Throws(self.reader)


class _Throws(Rows[Rolls]):
    def __init__(self, reader: RollReader) -> None:
        self._reader = reader

    def read_line(self, text: str, line: int) -> list[Rolls]:
        return [self._reader.rolls_in(without_decimals(text))] if has_words(text) else []
