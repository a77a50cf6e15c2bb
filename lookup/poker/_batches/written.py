"""Hands and boards that are written as text, turned into the ids that the engine takes.

A hand or a board that is bad, or of the wrong size, is given ids that no deck has. The engine then
stops at the first bad deal, whatever its fault, and `cards_in_row` says what is wrong.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy

from lookup._arrays import numpy_of, unwrapped
from lookup._arrays.cells import Column, column_of, columns_of, is_frame
from lookup._cards import MAX_CARDS, NO_CARD, SPELT_JOKER, Deck
from lookup._errors import InputError, MissingValueError, call_with_context, with_context
from lookup._inputs import iterated
from lookup._wording import plural
from lookup.poker._batches.texts import UNREADABLE, cards_in, read_cells, widened
from lookup.poker._notation import parse_cards
from lookup.poker._spec import Spec

if TYPE_CHECKING:
    from lookup._hints import Flags, Integers


class WrittenHands:
    """A column of hands for each seat. `folded` also marks the seats that are empty."""

    def __init__(self, deck: Deck, seats: list[Column], folded: Flags | None) -> None:
        self._deck = deck
        self._seats = seats
        read = [read_cells(deck, seat.cells) for seat in seats]
        sizes = numpy.column_stack(
            [cells.sizes.take(seat.places) for cells, seat in zip(read, seats, strict=True)]
        )
        self.folded: Flags = sizes == 0
        if folded is not None:
            self.folded |= folded

        # The commonest size is taken for the right one, so that an error names the odd hand.
        self.size = int(numpy.bincount(sizes[~self.folded], minlength=1).argmax())
        self.ids: Integers = numpy.empty((*sizes.shape, self.size), numpy.uint8)
        for player, (cells, seat) in enumerate(zip(read, seats, strict=True)):
            ids = widened(cells.ids, self.size)[:, : self.size]
            ids[cells.sizes != self.size] = UNREADABLE
            self.ids[:, player] = ids.take(seat.places, axis=0)

    def cards_in_row(self, row: int, player: int) -> list[object]:
        """One hand as it was written, once it is checked."""
        cards = cards_in(self._seats[player].cell_in(row))
        where = f"player {player + 1}"
        (ids,) = call_with_context(where, parse_cards, self._deck, cards)
        if len(ids) != self.size:
            expected = f"expected {plural(self.size, 'card')}, as other hands have"
            raise InputError(f"{where}: {expected}, found {len(ids)}")
        return cards


class WrittenBoards:
    """A board for each deal, whose cards may be spread over several columns."""

    def __init__(self, spec: Spec, columns: list[Column]) -> None:
        self._deck = spec.deck
        self._columns = columns
        parts = [
            read_cells(spec.deck, column.cells).ids.take(column.places, axis=0)
            for column in columns
        ]
        padded = numpy.hstack(parts)
        is_card = padded != NO_CARD
        sizes = is_card.sum(axis=1)

        # The longest board sets the size, even if most deals stop early, unless it is too long.
        possible = sizes[sizes <= (spec.full_board or MAX_CARDS)]
        self.size = int((possible if possible.any() else sizes).max(initial=0))
        is_whole = (sizes == self.size) & (sizes > 0)
        is_card[~is_whole] = False
        self.ids: Integers = numpy.full((len(sizes), self.size), UNREADABLE, numpy.uint8)
        self.ids[is_whole] = padded[is_card].reshape(is_whole.sum(), self.size)

    def cards_in_row(self, row: int) -> list[object]:
        """One board as it was written, once it is checked."""
        cards = [card for column in self._columns for card in cards_in(column.cell_in(row))]
        if not cards:
            raise MissingValueError("expected a board, found a missing value or no cards")
        (ids,) = call_with_context("board", parse_cards, self._deck, cards)
        if len(ids) != self.size:
            expected = f"expected {plural(self.size, 'card')}, as other boards have"
            raise InputError(f"board: {expected}, found {len(ids)}")
        return cards


def rows_with_jokers(ids: Integers) -> set[int]:
    """The deals that have a written joker, which has no id until its whole deal is read."""
    return set(numpy.nonzero(ids == SPELT_JOKER)[0].tolist())


def seat_columns(hands: object) -> list[Column]:
    """A column for each seat, from a frame or from rows of hands."""
    if is_frame(hands):
        return columns_of(hands)
    rows = unwrapped(hands)
    if numpy_of(rows):
        rows = rows.tolist()

    deals: list[list[object]] = []
    for row, deal in enumerate(iterated(rows, "a row of hands for each deal")):
        try:
            seats = list(iterated(deal, "a row of hands, with one for each seat"))
            if deals and len(seats) != len(deals[0]):
                expected = f"expected {plural(len(deals[0]), 'seat')}, as row 0 has"
                raise InputError(f"{expected}, found {len(seats)}; give None for an empty seat")
        except (InputError, TypeError) as error:
            raise with_context(error, f"row {row}", row) from None
        deals.append(seats)
    if not deals:
        return [column_of([])] * numpy.asarray(hands).shape[-1]
    return [column_of(seat) for seat in zip(*deals, strict=True)]
