"""The checked table of a game that `tablegen.Rules` declared. docs/format.md gives its format.

A *piece* is a card or a die. Its *height* is the place of its rank or face in the game's order, and
its *code* is four times that, plus the height of its suit. An *outcome* is one answer of the judge:
a strength and some fields. Outcomes are numbered from 1, and 0 stands for no legal play.

Once the pieces are sorted, their heights pick a row and their suits pick a column. Columns that
never disagree were merged when the table was built, and then so were equal rows.
"""

from __future__ import annotations

from math import comb, factorial, prod

from lookup._cards import NAMES, NO_CARD, RANKS, SUITS
from lookup._engine import engine
from lookup._tables.file import Table

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Sequence

Value = int | bool | str

MAX_PIECES = 12  # This counts a hand and its shared pieces together.
MAX_SIDES = 20
MAX_COPIES = 16
SUITS_MATTER = ("by name", "when equal", "never")
FIELD_TYPES: dict[str, type[Value]] = {"int": int, "bool": bool, "str": str}
RESERVED_FIELDS = ("strength", "as_dict")


class Dealing:
    """What a game deals. A game of dice has `faces`, and no ranks or suits."""

    def __init__(
        self,
        sizes: Sequence[int],
        shared: int,
        *,
        faces: int = 0,
        ranks: str = "",
        suits: str = "",
        copies: int = MAX_PIECES,
        suits_matter: str = "never",
    ) -> None:
        self.sizes = tuple(sizes)  # A hand has one of these sizes.
        self.shared = shared
        self.faces = faces
        self.ranks = ranks
        self.suits = suits
        self.copies = copies  # A deal may have so many of one piece.
        self.suits_matter = suits_matter
        self.heights = faces or len(ranks)
        self.has_suits = suits_matter != "never"

        # A die's id is its face.
        self.id_by_code = {4 * height: height + 1 for height in range(faces)}
        for height, rank in enumerate(ranks):
            for suit_height, suit in enumerate(suits):
                self.id_by_code[4 * height + suit_height] = NAMES.index(rank + suit)
        codes = bytearray([NO_CARD]) * 256
        for code, piece in self.id_by_code.items():
            codes[piece] = code
        self.code_by_id = bytes(codes)

    def multisets(self, size: int) -> int:
        """The number of ways to choose so many heights, which may repeat."""
        return comb(self.heights + size - 1, size)

    def row_count(self, size: int) -> int:
        return self.multisets(size) * self.multisets(self.shared)

    def column_count(self, size: int) -> int:
        return int(4 ** (size + self.shared)) if self.has_suits else 1

    def row_of(self, hand: Sequence[int], shared: Sequence[int]) -> int:
        """Both are heights, highest first."""
        return _index_of(hand) * self.multisets(self.shared) + _index_of(shared)

    def column_of(self, suit_heights: Sequence[int]) -> int:
        """The suits of the hand and then of the shared cards, as a number in base four."""
        column = 0
        if self.has_suits:
            for suit_height in suit_heights:
                column = 4 * column + suit_height
        return column

    def text_of(self, ids: Sequence[int]) -> str:
        if self.faces:
            return ("-" if self.faces > 9 else "").join(map(str, ids))
        return " ".join([NAMES[card] for card in ids])


def _index_of(heights: Sequence[int]) -> int:
    """Number the multisets of one size from 0, with no gaps.

    Adding its place to each height makes them all different. The binomials then count the sets
    that come before this one, as in the combinatorial number system.
    """
    index = 0
    for place, height in enumerate(reversed(heights)):
        index += comb(height + place, place + 1)
    return index


def count_throws(dice: Sequence[int]) -> int:
    """The number of orders in which dice can show these faces."""
    return factorial(len(dice)) // prod([factorial(dice.count(face)) for face in set(dice)])


class Block:
    """Where the rows, columns and cells for one size of hand start in their sections."""

    def __init__(self, first_row: int, first_column: int, first_cell: int, width: int) -> None:
        self.first_row = first_row
        self.first_column = first_column
        self.first_cell = first_cell
        self.width = width  # The block has so many columns of cells.

    def as_list(self) -> list[int]:
        return [self.first_row, self.first_column, self.first_cell, self.width]


class OutcomeTable:
    def __init__(self, file: Table) -> None:
        self.file = file
        self.name = file.fact("name")
        self.dealing = _read_dealing(file)
        self.strengths = file.section("strengths", 2)  # These go by outcome, from 0.
        self.rows = file.section("rows", 2)
        self.columns = file.section("columns", 2)
        self.cells = file.section("cells", 2)
        self.blocks = self._read_blocks()
        file.require(engine.largest(self.cells) < len(self.strengths), "a value is too high")

        self.field_types = _read_field_types(file)
        self._values = file.section("values", 4, len(self.strengths) * len(self.field_types))
        self._texts = str(file.section("texts", 1), "utf-8", "replace").split("\0")
        self._counts = file.section("counts", 4, 2 * len(self.strengths) * len(self.blocks))

    def _read_blocks(self) -> dict[int, Block]:
        file = self.file
        sizes = self.dealing.sizes
        blocks = {}
        row = column = cell = 0
        for size, width in zip(sizes, file.numbers("widths", len(sizes)), strict=True):
            blocks[size] = Block(row, column, cell, width)
            rows = self.rows[row : row + self.dealing.row_count(size)]
            columns = self.columns[column : column + self.dealing.column_count(size)]
            file.require(engine.largest(columns) < width, "a value is too high")
            row += self.dealing.row_count(size)
            column += self.dealing.column_count(size)
            cell += width * (engine.largest(rows) + 1)
        lengths = (len(self.rows), len(self.columns), len(self.cells))
        file.require((row, column, cell) == lengths, "its sizes are malformed")
        return blocks

    def outcome_of(self, hand: Sequence[int], shared: Sequence[int]) -> int:
        """The outcome for some ids that have been checked."""
        dealing = self.dealing
        hand_codes = sorted([dealing.code_by_id[piece] for piece in hand], reverse=True)
        shared_codes = sorted([dealing.code_by_id[piece] for piece in shared], reverse=True)
        heights = [code // 4 for code in hand_codes + shared_codes]
        row = dealing.row_of(heights[: len(hand)], heights[len(hand) :])
        column = dealing.column_of([code % 4 for code in hand_codes + shared_codes])
        return self.outcomes_at(len(hand), row, [column])[0]

    def outcomes_at(self, size: int, row: int, columns: Sequence[int]) -> list[int]:
        block = self.blocks[size]
        start = block.first_cell + block.width * self.rows[block.first_row + row]
        return [self.cells[start + self.columns[block.first_column + column]] for column in columns]

    def fields_of(self, outcome: int) -> dict[str, Value]:
        """The fields of an outcome that is a legal play."""
        fields: dict[str, Value] = {}
        first = outcome * len(self.field_types)
        for place, (name, kind) in enumerate(self.field_types.items(), first):
            word = self._values[place]
            if kind is str:
                self.file.require(word < len(self._texts), "a value is too high")
                fields[name] = self._texts[word]
            elif kind is bool:
                fields[name] = bool(word)
            else:
                fields[name] = int.from_bytes(word.to_bytes(4), signed=True)
        return fields

    def counts(self, size: int) -> list[int]:
        """By outcome, how many deals with a hand of this size have it."""
        words_a_size = 2 * len(self.strengths)
        first = words_a_size * self.dealing.sizes.index(size)
        words = self._counts[first : first + words_a_size]
        return [low | high << 32 for low, high in zip(words[::2], words[1::2], strict=True)]


def _read_dealing(file: Table) -> Dealing:
    sizes = file.numbers("hand")
    shared = file.number("shared")
    fits = sizes == sorted(set(sizes)) and sizes[0] > 0 and sizes[-1] + shared <= MAX_PIECES
    file.require(fits, "its sizes are malformed")
    if "faces" in file.facts:
        file.require(2 <= file.number("faces") <= MAX_SIDES, "its dice are malformed")
        return Dealing(sizes, shared, faces=file.number("faces"))

    ranks = file.fact("ranks")
    suits = file.fact("suits")
    copies = file.number("copies")
    suits_matter = file.fact("suits_matter")
    has_letters = _are_some_of(RANKS, ranks) and _are_some_of(SUITS, suits)
    is_sound = has_letters and 1 <= copies <= MAX_COPIES and suits_matter in SUITS_MATTER
    file.require(is_sound, "its deck is malformed")
    return Dealing(
        sizes, shared, ranks=ranks, suits=suits, copies=copies, suits_matter=suits_matter
    )


def _are_some_of(alphabet: str, letters: str) -> bool:
    return 0 < len(letters) == len(set(letters) & set(alphabet))


def _read_field_types(file: Table) -> dict[str, type[Value]]:
    types = {}
    for field in file.fact("fields").split():
        name, _, kind = field.partition(":")
        # A name becomes an attribute, and a name in exported source code.
        file.require(is_field_name(name) and kind in FIELD_TYPES, "its fields are malformed")
        types[name] = FIELD_TYPES[kind]
    return types


def is_field_name(name: str) -> bool:
    is_plain = name.isascii() and name.isidentifier() and not name.startswith("_")
    return is_plain and name not in RESERVED_FIELDS
