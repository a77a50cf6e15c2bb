"""The cards in many cells of text, as rows of ids.

A cell is *usual* if it holds only separators and cards such as "As", "10h" or "K♦". Usual cells are
read together, by NumPy. Any other cell goes to the parser, which alone knows every spelling.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy

from lookup._arguments import is_missing
from lookup._cards import FIRST_JOKER, NO_CARD, PLAIN_SEPARATORS, SUIT_SYMBOLS, SUITS, Deck
from lookup._errors import InputError
from lookup._files.cells import is_empty
from lookup._inputs import plain
from lookup.poker._notation import TOO_MANY, read_cards

if TYPE_CHECKING:
    from lookup._hints import Flags, Integers

UNREADABLE = 254  # the one id of a cell that the parser refuses; no deck has it
CELLS_AT_ONCE = 1 << 13  # Their arrays stay in the processor's cache.
END = "\0"  # follows each cell in the joined text
UNUSUAL = "?"  # stands there for a cell that cannot be joined
USUAL_LETTERS = {"10": "T", **dict(zip(SUIT_SYMBOLS, SUITS, strict=True))}
# A table for `bytes.translate`, which gives 1 for a byte that may stand between cards.
IS_GAP = bytes(chr(byte) in PLAIN_SEPARATORS + END for byte in range(256))


class CellIds(NamedTuple):
    ids: Integers  # a row for each cell, whose end is filled with NO_CARD
    sizes: Integers  # the number of cards in each cell


def read_cells(deck: Deck, cells: Sequence[object]) -> CellIds:
    """Nothing is refused here, since a bad cell may be that of a player who has folded."""
    card_by_letters = _cards_by_letters(deck)
    ids: Integers = numpy.full((len(cells), 1), NO_CARD, numpy.uint8)
    sizes = numpy.zeros(len(cells), numpy.uint8)
    for start in range(0, len(cells), CELLS_AT_ONCE):
        rows = slice(start, start + CELLS_AT_ONCE)
        cards, counts, is_unusual = _read_usual(card_by_letters, cells[rows])
        counts[is_unusual] = 0
        sizes[rows] = counts
        ids = widened(ids, int(counts.max()))
        ids[rows][numpy.arange(ids.shape[1]) < counts[:, None]] = cards

        for row in (start + numpy.flatnonzero(is_unusual)).tolist():
            parsed = _parse(deck, cells[row])
            sizes[row] = len(parsed)
            ids = widened(ids, len(parsed))
            ids[row, : len(parsed)] = parsed
    return CellIds(ids, sizes)


def widened(ids: Integers, width: int) -> Integers:
    """The same rows, with room for at least so many cards."""
    if ids.shape[1] >= width:
        return ids
    return numpy.pad(ids, ((0, 0), (0, width - ids.shape[1])), constant_values=NO_CARD)


def cards_in(cell: object) -> list[object]:
    """The parts of a cell, or of a list of cells, that are neither missing nor empty."""
    cell = plain(cell)
    if isinstance(cell, numpy.ndarray):
        cell = cell.tolist()
    parts = cell if isinstance(cell, list | tuple) else [cell]
    return [part for part in parts if not _is_nothing(part)]


def _is_nothing(part: object) -> bool:
    if isinstance(part, str):
        return not part[:1].isalnum() and is_empty(part)
    return is_missing(part)


def _parse(deck: Deck, cell: object) -> list[int]:
    try:
        return read_cards(deck, cards_in(cell))
    except (InputError, TypeError):
        return [UNREADABLE]


def _cards_by_letters(deck: Deck) -> Integers:
    """A card's id, at 256 times the byte of its rank plus that of its suit; elsewhere NO_CARD.

    Jokers are left out, so that no two cards can share a letter, as in "JKs".
    """
    cards = numpy.full(1 << 16, NO_CARD, numpy.uint8)
    for letters, card in deck.spellings.items():
        if card < FIRST_JOKER:
            rank, suit = letters.encode()
            cards[256 * rank + suit] = card
    return cards


def _read_usual(
    card_by_letters: Integers, cells: Sequence[object]
) -> tuple[Integers, Integers, Flags]:
    """The ids of all the usual cells in one row; how many each cell has; and which are unusual."""
    text = _joined(cells)
    letters = numpy.frombuffer(text, numpy.uint8)
    ends = numpy.flatnonzero(letters == ord(END))

    # Each byte is tried as a rank, with the next as its suit.
    pairs = 256 * letters[:-1].astype(numpy.uint16) + letters[1:]
    cards = card_by_letters.take(pairs)
    is_rank = cards != NO_CARD
    starts = numpy.flatnonzero(is_rank)
    counts = numpy.diff(numpy.searchsorted(starts, ends), prepend=0)

    is_known = numpy.frombuffer(text.translate(IS_GAP), bool).copy()
    is_known[:-1] |= is_rank
    is_known[1:] |= is_rank
    is_unusual = counts > TOO_MANY
    is_unusual[numpy.searchsorted(ends, numpy.flatnonzero(~is_known))] = True

    usual_cards = cards[starts][numpy.repeat(~is_unusual, counts)]
    return usual_cards, counts, is_unusual


def _joined(cells: Sequence[object]) -> bytes:
    """One text, with END after each cell and two letters for each usual card."""
    texts = [cell if type(cell) is str else _text_of(cell) for cell in cells]
    text = END.join(texts) + END
    if text.count(END) > len(texts):
        return _joined([cell.replace(END, UNUSUAL) for cell in texts])
    for written, letter in USUAL_LETTERS.items():
        text = text.replace(written, letter)
    return text.encode("ascii", "replace")


def _text_of(cell: object) -> str:
    """One text for a list of texts, or for a missing cell."""
    parts = cards_in(cell)
    texts = [part for part in parts if isinstance(part, str)]
    return " ".join(texts) if len(texts) == len(parts) else UNUSUAL
