"""Has the engine read ordinary rows in bulk, straight from the bytes of the file.

The engine has two ways. A *template* is the shape of a row that Python has read, and the engine
takes the rows that differ from it only in their cards. That is the fastest. In a file with cells,
the engine can also go by the *columns*, which allows for empty seats and for notes.
"""

from __future__ import annotations

import re
from collections import deque

from lookup._cards import NO_CARD
from lookup._engine import engine
from lookup._engine.steps import (
    CARD_STEP,
    COMMENT_STEP,
    DIGITS_STEP,
    LAST_STEP,
    NOTE_STEP,
    TEXT_STEP,
)
from lookup._files.cells import without_comment
from lookup.poker._files.cards import CARD, NO_CARDS
from lookup.poker._notation import spelt_in

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from lookup._files.layout import Layout
    from lookup._files.lines import Lines
    from lookup.poker._files.seating import Seating

MOST_TEMPLATES = 16
LONGEST_ROW = 1000
# The engine's scan/deals.h has the same numbers.
WATCHED_COLUMN = 254
IGNORED_COLUMN = 255
TEXT_A_STEP = 8

# Such as `Deal 1234: ...`. A label with fewer than three digits may name a player.
NUMBERED_ROW = r"([^:=0-9]*)[0-9]{3,}([^:=0-9]*[:=][^:=]*)"
RUN_OF_CARDS = rf"(?<![^\W_])(?:{CARD})+(?![^\W_])"  # It is a whole word, so `Black` has none.


class Columns:
    """What the engine must know to read a row by its cells."""

    def __init__(
        self, seating: Seating, parts: bytes, delimiter: str, one_deck: bool, skips_unfinished: bool
    ) -> None:
        """`parts` counts the players from 0, and then the board, the turn and the river."""
        self.parts = parts
        self.delimiter = ord(delimiter)
        self.empty_words = "".join([f"{word} " for word in NO_CARDS]).encode() + b"\0"
        self.players = seating.players
        self.hand_size = seating.hand_size
        self.one_deck = one_deck
        self.skips_unfinished = skips_unfinished


class Scanner:
    def __init__(self, seating: Seating, layout: Layout, columns: Columns | None) -> None:
        self._seating = seating
        self._layout = layout
        self._columns = columns
        self._templates = deque[bytes](maxlen=MOST_TEMPLATES)  # The latest comes first.

    def learn(self, row: str, line_break: bytes, deal: bytes) -> None:
        """Make a template of a row that Python has just read as this deal."""
        is_full = NO_CARD not in deal and len(deal) == self._seating.size
        if not is_full or len(row) > LONGEST_ROW:
            return
        template = _Template(deal)
        if self._layout.delimiter:
            is_sure = template.add_cells(row, self._layout)
        else:
            is_sure = template.add_bare_row(row)
        steps = template.finish(line_break)
        if is_sure and template.has_every_card() and steps not in self._templates:
            self._templates.appendleft(steps)

    def scan(self, lines: Lines) -> tuple[bytes, Sequence[int], int]:
        """The ids of the next deals, the line of each, and how many unfinished ones it skipped."""
        return _scan(self._seating, lines, b"".join(self._templates), self._columns, b"")


def scan_wrapped(seating: Seating, lines: Lines, pending: bytes) -> tuple[bytes, Sequence[int]]:
    """Where line breaks mean nothing: `pending` and the next ids, and each whole deal's line."""
    ids, line_numbers, _ = _scan(seating, lines, None, None, pending)
    return ids, line_numbers


def _scan(
    seating: Seating, lines: Lines, steps: bytes | None, columns: Columns | None, pending: bytes
) -> tuple[bytes, Sequence[int], int]:
    ids, line_numbers, skipped, lines.offset, lines.number = engine.scan_deals(
        seating.spec.ranker, lines.at_hand, lines.number, seating.size, steps, columns, pending
    )
    return ids, memoryview(line_numbers).cast("Q"), skipped


class _Template:
    """Turns a row into steps. Each has some literal text, and then a card or something to skip."""

    def __init__(self, deal: bytes) -> None:
        self._deal = deal
        self._steps = b""
        self._text = b""  # This is the literal text since the last step.
        self._places: list[int] = []  # Each card so far has a place in the deal, or else -1.

    def add_bare_row(self, row: str) -> bool:
        """Return whether every row with the same steps is sure to be read in the same way."""
        data = without_comment(row)
        comment = row[len(data) :]
        numbered = re.fullmatch(NUMBERED_ROW, data) if ":" in data else None
        if numbered:
            self._add_text(numbered[1])
            self._add_step(DIGITS_STEP, 3)
        self._add_cards(numbered[2] if numbered else data)
        if comment:
            self._add_text(comment[:2])
            self._add_step(COMMENT_STEP)
        # After a `#` with no space, the next word decides whether there is a comment at all.
        return "#" not in data and comment[:2] in ("", "# ", "//")

    def add_cells(self, row: str, layout: Layout) -> bool:
        """The same, for a row of cells. Those that are left out are numbers, or else notes."""
        cells = row.split(layout.delimiter)
        has_open_quote = any(cell.count('"') % 2 for cell in cells)
        if len(cells) != len(layout.parts) or has_open_quote or "#" in row or "//" in row:
            return False
        for column, (cell, part) in enumerate(zip(cells, layout.parts, strict=True)):
            if column:
                self._add_text(layout.delimiter)
            if part is not None:
                self._add_cards(cell)
            elif cell.isascii() and cell.isdigit():
                self._add_step(DIGITS_STEP, 1)
            else:
                self._add_step(NOTE_STEP, ord(layout.delimiter))
        return True

    def has_every_card(self) -> bool:
        return sorted(self._places) == list(range(len(self._deal)))

    def finish(self, line_break: bytes) -> bytes:
        self._text += line_break
        self._add_step(LAST_STEP)
        return self._steps

    def _add_cards(self, text: str) -> None:
        end = 0
        for run in re.finditer(RUN_OF_CARDS, text):
            self._add_text(text[end : run.start()])
            for card in spelt_in(run[0]) or ():
                place = self._deal.find(card)
                self._places.append(place)
                self._add_step(CARD_STEP, max(place, 0))
            end = run.end()
        self._add_text(text[end:])

    def _add_text(self, text: str) -> None:
        self._text += text.encode(errors="surrogateescape")

    def _add_step(self, kind: int, value: int = 0) -> None:
        text = self._text
        while len(text) > TEXT_A_STEP:
            self._steps += _packed_step(text[:TEXT_A_STEP], TEXT_STEP, 0)
            text = text[TEXT_A_STEP:]
        self._steps += _packed_step(text, kind, value)
        self._text = b""


def _packed_step(text: bytes, kind: int, value: int) -> bytes:
    """The bytes of the engine's `Step`, which has three words."""
    mask = b"\xff" * len(text)
    words = (text, mask, bytes([len(text), kind, value]))
    return b"".join([word.ljust(TEXT_A_STEP, b"\0") for word in words])
