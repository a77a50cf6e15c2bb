"""Reading the rows of a file of deals: by their cells, by their labels, or by their order."""

from __future__ import annotations

from itertools import groupby, islice, pairwise

from lookup._errors import InputError
from lookup._files.cells import has_words
from lookup._files.columns import columns_flag, other_data
from lookup._files.formats import Format, Rows
from lookup._files.names import key_of
from lookup._inputs import LONG_TEXT
from lookup._wording import number_text, plural, quote, word_list
from lookup.poker._files.cards import (
    count_cards,
    holds_other_cards,
    read_group,
    says_no_cards,
    without_dashes,
)
from lookup.poker._files.groups import check_groups, filled_cells, gaps_in, grouping_by_marks
from lookup.poker._files.labels import Labels, split_labels
from lookup.poker._files.names import BOARD_PART, RIVER_PART, TURN_PART
from lookup.poker._files.options import DealOptions
from lookup.poker._files.players import has_board
from lookup.poker._files.scanner import (
    IGNORED_COLUMN,
    WATCHED_COLUMN,
    Columns,
    Scanner,
    scan_wrapped,
)
from lookup.poker._files.seating import (
    SKIP_ADVICE,
    UNFINISHED_BOARDS,
    Seating,
    seating_of_count,
    seating_of_groups,
)
from lookup.poker._files.suit_columns import SuitColumns
from lookup.poker._notation import TOO_MANY, distinct, each_card

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from lookup._files.layout import Layout
    from lookup._files.lines import Lines


class Deals:
    """A batch of finished deals."""

    def __init__(
        self, seating: Seating, ids: bytes, lines: Sequence[int], skipped: int = 0
    ) -> None:
        self.seating = seating
        self.ids = ids  # As `Seating` describes them.
        self.lines = lines  # The line of each deal.
        self.skipped = skipped  # How many unfinished deals were left out among them.


class DealFormat(DealOptions, Format["Deals"]):
    """Chooses the kind of row that a file has."""

    def rows(self, layout: Layout) -> Rows[Deals]:
        if layout.delimiter:
            return _RowsOfCells(self, layout)
        labels, cells = split_labels(layout.first_row_uncommented)
        if sum(count_cards(cell) > 0 for cell in cells) > 1:
            return _LabelledRows(self, layout, Labels(labels, cells, self))
        if self.cards_per_deal is not None:
            return _WrappedRows(self, layout)
        return _BareRows(self, layout)

    def order_matters(self) -> str:
        return "" if self.cards_per_deal is None else "lines whose cards follow one another"


class _DealRows(Rows["Deals"]):
    """What every kind of row does once its cards are known."""

    seats: list[int]
    seating: Seating

    def __init__(self, form: DealFormat, layout: Layout) -> None:
        self.form = form
        self.layout = layout
        self.deck = form.spec.deck
        self._scanner: Scanner | None = None
        self._last_deal = b""  # That of the last row, which the scanner learns from.

    def accept(
        self, hands: Sequence[list[int]], board: list[int], written: Sequence[str], line: int
    ) -> list[Deals]:
        try:
            deal = self.seating.pack(hands, board, written, self.form.one_deck)
        except InputError as error:
            self.seating.pack(hands, board, written, one_deck=False)  # It raises any other fault.
            advice = "if players may share a card, add --any-deck (one_deck=False in Python)"
            raise InputError(f"{error}; {advice}", token=error.token) from None
        reason = self.seating.why_unfinished(hands, board)
        if reason and not self.form.skips_unfinished:
            raise InputError(f"the deal is unfinished, since {reason}; {SKIP_ADVICE}")
        self._last_deal = deal
        if reason:
            return [Deals(self.seating, b"", (), skipped=1)]
        return [Deals(self.seating, deal, (line,))]

    def read_groups(
        self, parts: Sequence[int | None], cells: Sequence[str]
    ) -> tuple[list[list[int]], list[int]]:
        """Each player's cards, and the board, from cells or labels."""
        cards: dict[int, list[int]] = {
            part: [] for part in (*self.seats, BOARD_PART, TURN_PART, RIVER_PART)
        }
        for part, cell in zip(parts, cells, strict=True):
            if part is not None and not says_no_cards(cell):
                cards[part] += read_group(self.deck, cell)
        return [cards[seat] for seat in self.seats], cards[BOARD_PART] + cards[TURN_PART] + cards[
            RIVER_PART
        ]

    def check_ignored(
        self,
        names: Sequence[str],
        parts: Sequence[int | None],
        cells: Sequence[str],
        dealt: list[int],
    ) -> None:
        """A column that is left out may hold no cards of its own."""
        columns = list(zip(names, parts, cells, strict=True))
        wanted = [cell for _, part, cell in columns if part is not None]
        deal_text = " ".join([cell for cell in wanted if not says_no_cards(cell)])
        for column, (name, part, cell) in enumerate(columns):
            if part is not None or not self._is_watched(column):
                continue
            if holds_other_cards(cell, self.deck, dealt, deal_text):
                raise other_data(name, cell, "deal", self._advice_on_ignored(names, parts, cells))

    def _advice_on_ignored(
        self, names: Sequence[str], parts: Sequence[int | None], cells: Sequence[str]
    ) -> str:
        # An empty seat of this row is still a player.
        counts = [
            self.seating.hand_size
            if part in self.seats and parts.count(part) == 1
            else count_cards(cell)
            for part, cell in zip(parts, cells, strict=True)
        ]
        wanted = [0 if part is None else count for part, count in zip(parts, counts, strict=True)]
        without = (
            self.form.flags_that_read(names, wanted) if self.has_labels else columns_flag(names)
        )
        advice = f"to leave it out, add {without}"
        with_it = self.form.flags_that_read(names, counts)
        if with_it.startswith("--players") and with_it != self.form.flags_that_read(names, wanted):
            advice = f"to read it as a player, add {with_it}; {advice}"
        return advice

    def _is_watched(self, column: int) -> bool:
        """A user who names the players answers for the cards that the first row has elsewhere. But
        a column that is empty there may be a seat that they have overlooked."""
        if self.layout.is_named_by_user:
            return False
        if not self.form.users_names.players:
            return True
        return bool(self.layout.delimiter) and says_no_cards(self.layout.first_cells[column])

    def columns_to_scan(self) -> Columns | None:
        return None

    def scan(self, lines: Lines, last_row: str) -> Deals | None:
        """The scanner copies the shape of each row that Python reads, and takes rows like it."""
        if self._scanner is None:
            self._scanner = Scanner(self.seating, self.layout, self.columns_to_scan())
        if self._last_deal:
            self._scanner.learn(last_row, lines.ending, self._last_deal)
            self._last_deal = b""
        ids, line_numbers, skipped = self._scanner.scan(lines)
        return Deals(self.seating, ids, line_numbers, skipped) if ids or skipped else None


class _RowsOfCells(_DealRows):
    def __init__(self, form: DealFormat, layout: Layout) -> None:
        super().__init__(form, layout)
        self._suits = SuitColumns(layout.names)
        self.seats = form.seats_of(layout.names, layout.parts)
        hands, board = self.read_groups(layout.parts, self._suits.joined(layout.first_cells))
        self.seating = seating_of_groups(form.spec, hands, board, has_board(layout.parts))

    def read_cells(self, cells: list[str], line: int) -> list[Deals]:
        names = self.layout.names
        parts = self.layout.parts
        if self._suits.suit_by_rank:
            cells = self._suits.joined(cells)
        hands, board = self.read_groups(parts, cells)
        if None in parts:
            self.check_ignored(
                names, parts, cells, [card for hand in (*hands, board) for card in hand]
            )
        return self.accept(hands, board, cells, line)

    def columns_to_scan(self) -> Columns | None:
        if self._suits.suit_by_rank:
            return None
        in_order = [*self.seats, BOARD_PART, TURN_PART, RIVER_PART]
        parts = bytearray()
        for column, part in enumerate(self.layout.parts):
            if part is not None:
                parts.append(in_order.index(part))
            elif self._is_watched(column):
                parts.append(WATCHED_COLUMN)
            else:
                parts.append(IGNORED_COLUMN)
        form = self.form
        delimiter = self.layout.delimiter
        return Columns(self.seating, bytes(parts), delimiter, form.one_deck, form.skips_unfinished)


class _LabelledRows(_DealRows):
    has_labels = True

    def __init__(self, form: DealFormat, layout: Layout, labels: Labels) -> None:
        super().__init__(form, layout)
        self._labels = labels
        self.seats = form.seats_of(labels.names, labels.parts, are_labels=True)
        _, cells = split_labels(layout.first_row_uncommented)
        hands, board = self.read_groups(labels.parts, cells)
        needs_board = (max(map(len, hands)), 0) not in form.spec.deal_sizes
        self.seating = seating_of_groups(form.spec, hands, board, needs_board or bool(board))

    def read_line(self, text: str, line: int) -> list[Deals]:
        if not has_words(text):
            return []
        labels, cells = split_labels(text)
        parts = self._labels.parts_of(labels, cells, (*self.seats, BOARD_PART))
        hands, board = self.read_groups(parts, cells)
        if None in parts:
            self.check_ignored(
                labels, parts, cells, [card for hand in (*hands, board) for card in hand]
            )
        return self.accept(hands, board, [text], line)


class _BareRows(_DealRows):
    """Each line is the cards of one deal, in the usual order or in that of the header."""

    def __init__(self, form: DealFormat, layout: Layout) -> None:
        super().__init__(form, layout)
        self.seats = form.seats_of(layout.names, layout.parts)
        self._deal_sizes = form.spec.deal_sizes
        if layout.names:
            wants_board = has_board(layout.parts)
            fitting = [size for size in self._deal_sizes if bool(size[1]) == wants_board]
            self._deal_sizes = tuple(fitting) or self._deal_sizes
        self.seating = self._find_seating()
        # The part of each card of a row.
        self.order = self._order_of_cards()
        self._is_usual_order = self.order == sorted(self.order)
        self._filled_in_first_row = filled_cells(layout.first_row_uncommented)

    def _find_seating(self) -> Seating:
        row = self._without_number(self.layout.first_row_uncommented)
        count = len(read_group(self.deck, row))
        seating = seating_of_count(self.form.spec, len(self.seats), count, self._deal_sizes)
        if seating is None:
            raise InputError(
                f"{self.allowed_sizes()}, {self._found(count, row)}; {self._rewrap_advice()}"
            )
        return seating

    def allowed_sizes(self) -> str:
        players = "" if len(self.seats) == 2 else f" for {len(self.seats)} players"
        deal = f"a deal of {self.form.spec.name}{players}"
        if self.layout.names:
            deal += f" under the names {quote(' '.join(self.layout.names))}"
            if self.layout.header and not self.layout.is_named_by_user:
                deal += f" of line {self.layout.header.number}"
        return f"{deal} has {word_list(self._totals())} cards"

    def _totals(self) -> list[int]:
        return [len(self.seats) * held + board_size for held, board_size in self._deal_sizes]

    def _order_of_cards(self) -> list[int]:
        named = [part for part in self.layout.parts if part is not None]
        order = named or [*sorted(self.seats), BOARD_PART]
        cards = dict.fromkeys(self.seats, self.seating.hand_size) | {TURN_PART: 1, RIVER_PART: 1}
        cards[BOARD_PART] = self.seating.board_size - len({TURN_PART, RIVER_PART} & set(order))
        runs = [part for part, _ in groupby(order)]
        if len(set(runs)) == len(runs):
            by_card = [part for part in runs for _ in range(cards[part])]
        else:  # The cards were dealt in turn, as in `hero1 villain1 hero2 villain2`.
            by_card = [part for part in order for _ in range(cards[part] // order.count(part))]

        # Without cells, nothing shows which of `player1` and `hand1` holds the cards.
        named_columns = zip(self.layout.names, named, strict=True)
        claims = {(min(part, BOARD_PART), self.form.stem_of(name)) for name, part in named_columns}
        if len(by_card) != self.seating.size or len(claims) > len(self.seats) + 1:
            header = quote(" ".join(self.layout.names))
            problem = f"{self.seating.size} cards do not fit the header {header}"
            raise InputError(f"{problem}: {self.form.remedy}")
        return by_card

    def _without_number(self, text: str) -> str:
        """One label over all the cards may number the deal, but cannot be a player's."""
        labels, cells = split_labels(text)
        if not labels:
            return text
        with_cards = [label for label, cell in zip(labels, cells, strict=True) if cell]
        names_part = self.form.part_of(labels[-1]) is not None
        if len(with_cards) > 1 or (names_part and not key_of(labels[-1]).startswith("hand")):
            found = word_list(map(quote, labels), "and")
            raise InputError(
                f"expected labels for every player in every row, or none; found {found}"
            )
        return text[max(text.rfind(":"), text.rfind("=")) + 1 :]

    def read_line(self, text: str, line: int) -> Iterable[Deals]:
        text = self._without_number(text)
        cards = read_group(self.deck, text)
        if not cards:
            return []
        self._refuse_empty_seat(text, len(cards))
        order = (
            self.order if len(cards) == self.seating.size else self._unfinished_order(cards, text)
        )
        # Cards that stand apart, with one space between them, have no groups.
        if len(text) != 3 * len(cards) - 1 or text[2::3].strip(" "):
            sizes_of_parts = tuple([len(list(run)) for _, run in groupby(order)])
            check_groups(
                gaps_in(text), sizes_of_parts, len(self.seats) if self._is_usual_order else None
            )
        return self.accept_in_order(cards, order, text, line)

    def _refuse_empty_seat(self, text: str, cards: int) -> None:
        """A bare row closes up its cards, so the hands after an empty seat would change owners."""
        filled = filled_cells(text)
        in_first_row = self._filled_in_first_row
        has_moved = len(filled) == len(in_first_row) and filled != in_first_row
        # Cells that are empty at the end of a row may be the rest of an unfinished board.
        has_gap = any(now and not before for before, now in pairwise(filled))
        had_gap = any(now and not before for before, now in pairwise(in_first_row))
        is_short = cards < self.seating.size
        ends_in_board = is_short and grouping_by_marks(gaps_in(text))[-1] == self.seating.board_size
        if (has_moved and (has_gap or had_gap)) or (ends_in_board and len(self.seats) > 2):
            problem = "a seat may be empty, and without a header nothing says which"
            raise InputError(f"{problem}: name each cell, as with --columns p1,p2,p3,board")

    def accept_in_order(
        self, cards: list[int], order: list[int], text: str, line: int
    ) -> list[Deals]:
        by_part: dict[int, list[int]] = {
            part: [] for part in (*self.seats, BOARD_PART, TURN_PART, RIVER_PART)
        }
        for part, card in zip(order, cards, strict=True):
            by_part[part].append(card)
        hands = [by_part[seat] for seat in self.seats]
        return self.accept(
            hands, by_part[BOARD_PART] + by_part[TURN_PART] + by_part[RIVER_PART], [text], line
        )

    def _unfinished_order(self, cards: list[int], text: str) -> list[int]:
        """A row may lack the end of its board, if the user has said that deals may stop early."""
        lacking = self.seating.size - len(cards)
        on_board = self.seating.board_size - lacking
        may_be_unfinished = lacking > 0 and on_board in UNFINISHED_BOARDS
        if may_be_unfinished and self.form.skips_unfinished:
            order = self.order.copy()
            for _ in range(lacking):
                order.remove(max(order))
            return order

        expected = f"expected {self.seating.size} cards"
        if text not in self.layout.first_row:
            expected += f", as on line {self.layout.first_row_number}"
        problem = f"{expected}, {self._found(len(cards), text)}"
        if may_be_unfinished:
            problem += f"; if the deal is unfinished, {SKIP_ADVICE}"
        if abs(lacking) > 1 or text in self.layout.first_row:
            problem += f"; {self._rewrap_advice()}"
        raise InputError(problem)

    def _found(self, count: int, text: str) -> str:
        number = count if count < TOO_MANY else f"over {TOO_MANY - 1}"
        return f"found {number} in {quote(text[:LONG_TEXT].strip())}"

    def _rewrap_advice(self) -> str:
        flags = word_list(f"--cards {total}" for total in self._totals())
        advice = f"if the lines were rewrapped, use {flags} (cards_per_deal in Python)"
        if self.layout.names or self.form.player_count:
            return advice
        return f"for more players, give their number with --players; {advice}"


class _WrappedRows(_BareRows):
    """Line breaks mean nothing, and each deal has the number of cards that the user gave."""

    def __init__(self, form: DealFormat, layout: Layout) -> None:
        super().__init__(form, layout)
        self._pending: list[int] = []  # The start of a deal that runs over a line.

    def _find_seating(self) -> Seating:
        size = self.form.cards_per_deal or 0
        seating = seating_of_count(self.form.spec, len(self.seats), size, self._deal_sizes)
        if seating is None or seating.size != size:
            raise InputError(f"{self.allowed_sizes()}, not {number_text(size)}")
        return seating

    def read_line(self, text: str, line: int) -> Iterator[Deals]:
        size = self.seating.size
        cards = each_card(
            self.deck, without_dashes(text if self._pending else self._without_number(text))
        )
        while more := list(islice(cards, size - len(self._pending))):
            self._pending += more
            if self.form.one_deck:
                self._pending = distinct(self.deck, self._pending, [text])
            if len(self._pending) == size:
                deal = self._pending
                self._pending = []
                yield from self.accept_in_order(deal, self.order, text, line)

    def scan(self, lines: Lines, last_row: str) -> Deals | None:
        if not self.form.one_deck:
            return None
        size = self.seating.size
        ids, line_numbers = scan_wrapped(self.seating, lines, bytes(self._pending))
        whole = len(ids) - len(ids) % size
        self._pending = list(ids[whole:])
        if not whole:
            return None

        # Move each card of every deal from its written place to its usual one.
        part_places = {
            part: place
            for place, part in enumerate((*self.seats, BOARD_PART, TURN_PART, RIVER_PART))
        }
        written_places = sorted(range(size), key=lambda place: part_places[self.order[place]])
        deals = bytearray(whole)
        for place, written_place in enumerate(written_places):
            deals[place::size] = ids[written_place:whole:size]
        return Deals(self.seating, bytes(deals), line_numbers)

    def finish(self) -> None:
        if self._pending:
            left = plural(len(self._pending), "card")
            raise InputError(f"{left} left over: expected {self.seating.size} to a deal")
