"""Turns a row of a file of deals into a template, by which the engine reads the rows like it."""

from __future__ import annotations

import re
from collections import deque
from itertools import repeat

from lookup._cards import NO_CARD
from lookup._engine import NATIVE, engine
from lookup.poker._files.cards import CARD, USUAL_CARDS
from lookup.poker._notation import spelt_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from lookup._files.layout import Layout
    from lookup._files.lines import Lines
    from lookup.poker._files.seating import Seating

    Pieces = Iterator[tuple[int, str]]  # each a kind of step, and the text that it stands for

MOST_TEMPLATES = 16


class Scanner:
    """Reads in bulk the rows that are laid out like ones that Python has read."""

    def __init__(
        self,
        seating: Seating,
        layout: Layout,
        checks_ignored: bool,
        one_deck: bool,
        skips_unfinished: bool,
    ) -> None:
        self._seating = seating
        self._layout = layout
        self._templates = deque[bytes](maxlen=MOST_TEMPLATES)  # The latest first.

    def learn(self, row: str, ending: bytes, deal: bytes) -> None:
        """Python has just read this row as this deal, whose board may be short."""
        if not NATIVE or NO_CARD in deal or len(deal) != self._seating.size:
            return
        template = template_of(row, ending, deal, self._layout if self._layout.delimiter else None)
        if template and template not in self._templates:
            self._templates.appendleft(template)

    def scan(self, lines: Lines) -> tuple[bytes, Sequence[int], int]:
        """The ids of the next deals, the line of each, and how many unfinished ones it skipped."""
        if not NATIVE or self._seating.players > 2:
            return b"", (), 0
        ids, numbers = _scan(self._seating, lines, b"".join(self._templates), b"")
        return ids, numbers, 0


def scan_wrapped(seating: Seating, lines: Lines, pending: bytes) -> tuple[bytes, Sequence[int]]:
    """Where line breaks mean nothing: `pending` and the next ids, and each whole deal's line."""
    if not NATIVE or seating.players > 2:
        return pending, ()
    return _scan(seating, lines, None, pending)


def _scan(
    seating: Seating, lines: Lines, steps: bytes | None, pending: bytes
) -> tuple[bytes, Sequence[int]]:
    ids, numbers, lines.offset, lines.number = engine.scan_deals(
        seating.spec.ranker, lines.at_hand, lines.number, seating.size, steps, pending
    )
    return ids, memoryview(numbers).cast("Q")


LONGEST_ROW = 1000
# A template of a row is steps. Each has some literal text, and then: a card, whose value is its
# place in the deal; a card that repeats one of the deal; a cell that is skipped, whose value is the
# byte that ends it; three digits or more; nothing; or the end.
CARD_STEP, ECHO_STEP, FIELD_STEP, DIGITS_STEP, TEXT_STEP, LAST_STEP = range(6)


def template_of(row: str, ending: bytes, deal: bytes, header: Layout | None) -> bytes:
    """The steps of a row that Python has read as this deal; none, if it cannot be sure of them."""
    if len(row) > LONGEST_ROW or "//" in row or (not header and "#" in row) or row.count('"') % 2:
        return b""
    steps, text, places = b"", b"", []
    for kind, piece in _in_cells(row, header) if header else _in_line(row):
        if kind == TEXT_STEP:
            text += piece.encode(errors="surrogateescape")
            continue
        if kind == CARD_STEP:
            places.append(deal.find((spelt_in(piece) or [0])[0]))
        value = places[-1] if kind == CARD_STEP else ord(piece) if kind == FIELD_STEP else 0
        steps, text = steps + step(text, kind, max(value, 0)), b""
    is_whole = sorted(places) == list(range(len(deal)))
    return steps + step(text + ending, LAST_STEP, 0) if is_whole else b""


def _in_line(row: str) -> Pieces:
    """A lone label may number its deal. Fewer than three digits may name a player."""
    numbered = ":" in row and re.fullmatch(r"([^:=0-9]*)[0-9]{3,}([^:=0-9]*[:=][^:=]*)", row)
    if numbered:
        yield from ((TEXT_STEP, numbered[1]), (DIGITS_STEP, ""))
    yield from _cards(numbered[2] if numbered else row, CARD_STEP)


def _in_cells(row: str, header: Layout) -> Pieces:
    """It stops short of a row that it cannot be sure of, which then lacks cards."""
    delimiter = header.delimiter
    pieces = re.split(f'({re.escape(delimiter)} *)(?=(?:[^"]*"[^"]*")*[^"]*$)', row)
    cells, gaps = pieces[::2], [*pieces[1::2], ""]
    if any(cells[len(header.parts) :]) or not all(re.fullmatch('"[^"]*"|[^"]*', c) for c in cells):
        return
    if delimiter == " " and ("#" in row or not all(cells)):
        return
    for at, (cell, gap) in enumerate(zip(cells, gaps, strict=True)):
        if at >= len(header.parts) or header.parts[at] is not None:
            if "#" in cell:
                return
            yield from _cards(cell, CARD_STEP)
        elif re.fullmatch(USUAL_CARDS, cell) and re.search(CARD, cell):
            yield from _cards(cell, ECHO_STEP)
        elif cell.startswith('"'):
            yield from ((TEXT_STEP, '"'), (FIELD_STEP, '"'), (TEXT_STEP, '"'))
        else:
            yield FIELD_STEP, delimiter
        yield TEXT_STEP, gap


def _cards(text: str, kind: int) -> Pieces:
    """Only whole words are cards: there is none in `Black`."""
    for at, run in enumerate(re.split(rf"(?<![^\W_])((?:{CARD})+)(?![^\W_])", text)):
        yield from zip(repeat(kind), re.findall(CARD, run)) if at % 2 else [(TEXT_STEP, run)]


def step(text: bytes, kind: int, value: int) -> bytes:
    """| the text:64 | a mask of its bytes:64 | its length:8 | the kind:8 | the value:8 | 0:40 |"""
    if len(text) > 8:
        return step(text[:8], TEXT_STEP, 0) + step(text[8:], kind, value)
    fields = text, b"\xff" * len(text), bytes([len(text), kind, value])
    return b"".join([field.ljust(8, b"\0") for field in fields])
