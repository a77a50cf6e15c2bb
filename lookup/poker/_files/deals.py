"""Reading the rows of a file of deals: by their cells, by their labels, or by their order."""

from __future__ import annotations

from itertools import groupby, islice

from lookup._arguments import read_count, read_integer, wrong_type
from lookup._errors import InputError
from lookup._files.cells import has_words
from lookup._files.columns import columns_flag, other_data
from lookup._files.formats import Format, Rows
from lookup._files.names import key_of, names_in
from lookup._inputs import LONG_TEXT
from lookup._pots import MAX_PLAYERS
from lookup._wording import number_text, plural, quote, word_list
from lookup.poker._files import seating as sizes
from lookup.poker._files.cards import count_cards, holds_other_cards, read_group, without_dashes
from lookup.poker._files.groups import check_groups, gaps_in
from lookup.poker._files.labels import NO_CARDS, Labels, split_labels
from lookup.poker._files.names import BOARD, RIVER, TURN, UsersNames
from lookup.poker._files.players import DealVocabulary, has_board, seats_among
from lookup.poker._files.seating import SKIP_ADVICE, UNFINISHED_BOARDS, Seating
from lookup.poker._files.suit_columns import SuitColumns
from lookup.poker._files.templates import Scanner, scan_wrapped
from lookup.poker._notation import TOO_MANY, distinct, each_card

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from lookup._files.layout import Layout
    from lookup._files.lines import Lines
    from lookup.poker._spec import Spec


class Deals:
    """A batch of finished deals."""

    def __init__(
        self, seating: Seating, ids: bytes, lines: Sequence[int], skipped: int = 0
    ) -> None:
        self.seating = seating
        self.ids = ids  # As `Seating` describes them.
        self.lines = lines  # The line of each deal.
        self.skipped = skipped  # How many unfinished deals were left out among them.


class DealFormat(DealVocabulary, Format["Deals"]):
    """How a user asked for files of deals to be read. Files that share one share their players."""

    def __init__(
        self,
        spec: Spec,
        *,
        cards_per_deal: int | None = None,
        players: object = None,
        board: object = None,
        one_deck: bool = True,
        skip_unfinished: bool = False,
    ) -> None:
        for name, value in (("one_deck", one_deck), ("skip_unfinished", skip_unfinished)):
            if value not in (True, False):
                raise wrong_type(f"True or False for {name}", value)
        self.one_deck = one_deck
        self.skips_unfinished = skip_unfinished

        player_names, player_count = _read_players(players)
        board = sorted(board) if isinstance(board, set | frozenset) else board
        board_names = None if board is None else list(filter(key_of, names_in(board, "the board")))
        super().__init__(spec, UsersNames(player_names, board_names), player_count)

        self.cards_per_deal = None
        if cards_per_deal is not None:
            self.order_matters = "lines whose cards follow one another"
            self.cards_per_deal = read_integer(cards_per_deal, "a number of cards")
        # Who the players of the first file were: the number of each, or the key of its name.
        self._earlier_players: list[int | str] = []

    def rows(self, layout: Layout) -> Rows[Deals]:
        if layout.delimiter:
            return _RowsOfCells(self, layout)
        labels, cells = split_labels(layout.first_row_uncommented)
        if sum(count_cards(cell) > 0 for cell in cells) > 1:
            return _LabelledRows(self, layout, Labels(labels, cells, self))
        if self.cards_per_deal is not None:
            return _WrappedRows(self, layout)
        return _BareRows(self, layout)

    def advice_for_first_row(self, row: str) -> str:
        return super().advice_for_first_row(row) if self.cards_per_deal is None else ""

    def seats_of(self, names: Sequence[str], parts: Sequence[int | None]) -> list[int]:
        """The seats of a file, in the order in which its players are counted."""
        self.check_users_names(parts)
        seats = seats_among(parts) or list(range(1, (self.player_count or 2) + 1))
        if len(seats) > MAX_PLAYERS or self.player_count not in (None, len(seats)):
            expected = self.player_count or f"at most {MAX_PLAYERS}"
            raise InputError(f"the file has {len(seats)} players: expected {expected}")

        players: list[int | str] = [*seats]
        for name, part in zip(names, parts, strict=True):
            # A name that is not ours identifies its player, unless it is only that of one card.
            if part in seats and self.part_of(name) is None and parts.count(part) == 1:
                players[seats.index(part)] = key_of(name)
        earlier = self._earlier_players = self._earlier_players or players
        if not names and len(players) == len(earlier):
            return seats  # Bare rows can only follow the order of the earlier files.
        if set(players) != set(earlier):
            both = f"{word_list(players, 'and')}, but those before were {word_list(earlier, 'and')}"
            raise InputError(f"this file's players are {both}: tally the files apart")
        return [seats[players.index(player)] for player in earlier]


def _read_players(players: object) -> tuple[list[str], int | None]:
    """`players` is their names or their number. Returns the names, if any, and the number."""
    if players is None:
        return [], None
    if isinstance(players, str) and players.strip().isdecimal():
        players = int(players.strip()[:9])
    if hasattr(players, "__index__") and not hasattr(players, "__len__"):
        return [], read_count(players, "players", 2, MAX_PLAYERS)
    names = list(filter(key_of, names_in(players, "players")))
    if not 2 <= len(names) <= MAX_PLAYERS:
        expected = f"the names of 2 to {MAX_PLAYERS} players' columns"
        raise InputError(f"expected {expected}, found {len(names)}")
    return names, len(names)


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
        deal = self.seating.pack(hands, board, written, self.form.one_deck)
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
        cards: dict[int, list[int]] = {part: [] for part in (*self.seats, BOARD, TURN, RIVER)}
        for part, cell in zip(parts, cells, strict=True):
            if part is not None and cell.lower() not in NO_CARDS:
                cards[part] += read_group(self.deck, cell)
        return [cards[seat] for seat in self.seats], cards[BOARD] + cards[TURN] + cards[RIVER]

    def check_ignored(
        self,
        names: Sequence[str],
        parts: Sequence[int | None],
        cells: Sequence[str],
        dealt: list[int],
    ) -> None:
        """A column that is left out may hold no cards of its own."""
        columns = list(zip(names, parts, cells, strict=True))
        deal_text = " ".join([cell for _, part, cell in columns if part is not None])
        for name, part, cell in columns:
            if part is None and holds_other_cards(cell, self.deck, dealt, deal_text):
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

    @property
    def checks_ignored(self) -> bool:
        return not (self.layout.is_named_by_user or self.form.users_names.players)

    def scan(self, lines: Lines, last_row: str) -> Deals | None:
        if self._scanner is None:
            self._scanner = Scanner(
                self.seating,
                self.layout,
                checks_ignored=self.checks_ignored,
                one_deck=self.form.one_deck,
                skips_unfinished=self.form.skips_unfinished,
            )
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
        self.seating = sizes.seating_of_groups(form.spec, hands, board, has_board(layout.parts))

    def read_cells(self, cells: list[str], line: int) -> list[Deals]:
        names = self.layout.names
        parts = self.layout.parts
        if self._suits.suit_by_rank:
            cells = self._suits.joined(cells)
        hands, board = self.read_groups(parts, cells)
        if None in parts and self.checks_ignored:
            self.check_ignored(
                names, parts, cells, [card for hand in (*hands, board) for card in hand]
            )
        return self.accept(hands, board, cells, line)


class _LabelledRows(_DealRows):
    has_labels = True

    def __init__(self, form: DealFormat, layout: Layout, labels: Labels) -> None:
        super().__init__(form, layout)
        self._labels = labels
        self.seats = form.seats_of(labels.names, labels.parts)
        _, cells = split_labels(layout.first_row_uncommented)
        hands, board = self.read_groups(labels.parts, cells)
        needs_board = (max(map(len, hands)), 0) not in form.spec.deal_sizes
        self.seating = sizes.seating_of_groups(form.spec, hands, board, needs_board or bool(board))

    def read_line(self, text: str, line: int) -> list[Deals]:
        if not has_words(text):
            return []
        labels, cells = split_labels(text)
        parts = self._labels.parts_of(labels, cells, (*self.seats, BOARD))
        hands, board = self.read_groups(parts, cells)
        if None in parts and self.checks_ignored:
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

    def _find_seating(self) -> Seating:
        row = self._without_number(self.layout.first_row_uncommented)
        count = len(read_group(self.deck, row))
        seating = sizes.seating_of_count(self.form.spec, len(self.seats), count, self._deal_sizes)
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
        order = named or [*sorted(self.seats), BOARD]
        cards = dict.fromkeys(self.seats, self.seating.hand_size) | {TURN: 1, RIVER: 1}
        cards[BOARD] = self.seating.board_size - len({TURN, RIVER} & set(order))
        runs = [part for part, _ in groupby(order)]
        if len(set(runs)) == len(runs):
            by_card = [part for part in runs for _ in range(cards[part])]
        else:  # The cards were dealt in turn, as in `hero1 villain1 hero2 villain2`.
            by_card = [part for part in order for _ in range(cards[part] // order.count(part))]

        # Without cells, nothing shows which of `player1` and `hand1` holds the cards.
        named_columns = zip(self.layout.names, named, strict=True)
        claims = {(min(part, BOARD), self.form.stem_of(name)) for name, part in named_columns}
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

    def accept_in_order(
        self, cards: list[int], order: list[int], text: str, line: int
    ) -> list[Deals]:
        by_part: dict[int, list[int]] = {part: [] for part in (*self.seats, BOARD, TURN, RIVER)}
        for part, card in zip(order, cards, strict=True):
            by_part[part].append(card)
        hands = [by_part[seat] for seat in self.seats]
        return self.accept(hands, by_part[BOARD] + by_part[TURN] + by_part[RIVER], [text], line)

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
        seating = sizes.seating_of_count(self.form.spec, len(self.seats), size, self._deal_sizes)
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
        part_places = {part: place for place, part in enumerate((*self.seats, BOARD, TURN, RIVER))}
        written_places = sorted(range(size), key=lambda place: part_places[self.order[place]])
        deals = bytearray(whole)
        for place, written_place in enumerate(written_places):
            deals[place::size] = ids[written_place:whole:size]
        return Deals(self.seating, bytes(deals), line_numbers)

    def finish(self) -> None:
        if self._pending:
            left = plural(len(self._pending), "card")
            raise InputError(f"{left} left over: expected {self.seating.size} to a deal")
