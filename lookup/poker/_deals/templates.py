"""Templates of the rows that Python has read, by which the native scanner takes their like."""

from __future__ import annotations

import re

from lookup._engine import CARD_STEP, DIGITS_STEP, ECHO_STEP, FIELD_STEP, LAST_STEP, TEXT_STEP, step
from lookup._support import PLAIN_SEPARATORS
from lookup.poker._notation import spelt_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from lookup._files import Header

    Pieces = Iterator[tuple[int, str]]  # each a kind of step, and the text that it stands for

# The spellings that the scanner knows.
CARD = "(?i:(?:10|[2-9TJQKA])(?:[cdhs]|[\u2660-\u2667][\ufe0e\ufe0f]?)|Jk)"
USUAL_CARDS = f"(?:[{re.escape(PLAIN_SEPARATORS)}]|{CARD})+"
MAX_TEMPLATES, LONGEST_ROW = 16, 1000


class Templates:
    def __init__(self) -> None:
        self.steps: tuple[memoryview, ...] = ()  # of each template, the latest first

    def clear(self) -> None:
        self.steps = ()

    def learn(self, row: str, ending: bytes, deal: bytes, header: Header | None) -> None:
        if len(row) > LONGEST_ROW or (not header and "#" in row) or row.count('"') % 2:
            return
        steps, text, places = b"", b"", []
        for kind, piece in _in_cells(row, header) if header else _in_line(row):
            if kind == TEXT_STEP:
                text += piece.encode(errors="surrogateescape")
                continue
            if kind == CARD_STEP:
                places.append(deal.find((spelt_in(piece) or [0])[0]))
            value = places[-1] if kind == CARD_STEP else ord(piece) if kind == FIELD_STEP else 0
            steps, text = steps + step(text, kind, max(value, 0)), b""
        steps += step(text + ending, LAST_STEP, 0)
        words = memoryview(steps).cast("Q")
        if sorted(places) == list(range(len(deal))) and words not in self.steps:
            self.steps = words, *self.steps[: MAX_TEMPLATES - 1]


def _in_line(row: str) -> Pieces:
    """A lone label may number its deal. Fewer than three digits may name a player."""
    numbered = (
        re.fullmatch(r"([^:=0-9]*)[0-9]{3,}([^:=0-9]*[:=][^:=]*)", row) if ":" in row else None
    )
    if numbered:
        yield from ((TEXT_STEP, numbered[1]), (DIGITS_STEP, ""))
    yield from _cards(numbered[2] if numbered else row, CARD_STEP)


def _in_cells(row: str, header: Header) -> Pieces:
    """It stops short of a row that it cannot be sure of, which then lacks cards."""
    delimiter = header.row_delimiter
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
        yield from (
            ((kind, card) for card in re.findall(CARD, run)) if at % 2 else [(TEXT_STEP, run)]
        )
