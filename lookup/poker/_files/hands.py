"""Reading a file that has one hand a row, with or without a board."""

from __future__ import annotations

import re

from lookup._cards import FIRST_JOKER, FLOP, NAMES, RIVER
from lookup._errors import InputError
from lookup._files.bulk import take_rows
from lookup._files.cells import has_words
from lookup._files.columns import columns_flag, other_data
from lookup._files.formats import Format, Rows
from lookup._inputs import LONG_TEXT, split_words
from lookup._wording import quote, word_list
from lookup.poker._files.cards import (
    count_cards,
    holds_other_cards,
    read_group,
    says_no_cards,
    without_dashes,
)
from lookup.poker._files.groups import gaps_in, grouping_by_marks
from lookup.poker._files.labels import Labels, split_labels
from lookup.poker._files.names import BOARD_PART, BOARD_WORDS, FILLERS, CardVocabulary, street_of
from lookup.poker._files.players import has_board
from lookup.poker._files.seating import SKIP_ADVICE
from lookup.poker._files.suit_columns import SuitColumns
from lookup.poker._notation import parse_cards

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import TypeVar

    from lookup._cards import Deck
    from lookup._files.layout import Layout
    from lookup._files.lines import Lines
    from lookup._files.vocabulary import Parts
    from lookup.poker._spec import Spec

    Description = TypeVar("Description")

HAND = 1
HAND_WORDS = FILLERS | {"hands", "hero", "player"}
SHARED_WORDS = frozenset(["shared", "starter", "cut"])  # Other games call their board so.
OMAHA_HAND = 4
PLAIN_CARD = "[2-9TJQKA][cdhsCDHS]"
PLAIN_CARDS = f"{PLAIN_CARD}(?: ?{PLAIN_CARD}){{0,11}}"
# A cell that is left out holds no card if it is a number, or a word with one of these letters.
NUMBER_OR_WORD = r"[0-9.]{0,20}|[A-Za-z0-9]{0,50}[bgilmnpuvwxyz][A-Za-z0-9]{0,50}"
MOST_ROWS_AT_ONCE = 256  # An unfinished row ends a run, and what follows it is matched again.
UCI_COLUMNS = ",".join([f"suit{card},rank{card}" for card in range(1, 6)])


class HandFormat(CardVocabulary, Format["list[tuple[str, Description]]"]):
    """Rows of one hand, for any game of cards. `describe` gets the text of a hand and its board.

    `board` is one that the user gave for every row, or is empty. Only poker has a `spec`, by which
    a row may be found to be unfinished, or to be grouped as Omaha is.
    """

    noun = "hand"
    usual_header = "id,hand,board"
    our_words = HAND_WORDS | BOARD_WORDS | SHARED_WORDS
    has_order = False

    def __init__(
        self,
        deck: Deck,
        describe: Callable[[str, str], Description],
        board: str,
        spec: Spec | None = None,
        skip_unfinished: bool = False,
    ) -> None:
        self.deck = deck
        self.describe = describe
        self.board = board
        self.spec = spec
        self.skips_unfinished = skip_unfinished
        self.skipped = 0

    @property
    def remedy(self) -> str:
        return f"{super().remedy}; for deals of several players, use `handrank poker`"

    def part_of(self, name: str) -> int | None:
        words = self.words_in(name)
        street = street_of(words)
        if street is not None:
            return street
        if self.spec is None and not SHARED_WORDS.isdisjoint(words):
            return BOARD_PART
        is_just_a_letter = words == ("c",)
        return None if HAND_WORDS.isdisjoint(words) or is_just_a_letter else HAND

    def covers(self, names: Sequence[str]) -> bool:
        return HAND in map(self.part_of, SuitColumns(names).names)

    def advice_for_first_row(self, row: str) -> str:
        words = split_words(row)
        if len(words) in (10, 11) and all(map(str.isdecimal, words)):
            names = UCI_COLUMNS if len(words) == 10 else f"{UCI_COLUMNS},class"
            return f"if these are pairs of suit and rank, as in the UCI data, add --columns {names}"
        return ""

    def complete_parts(self, names: Sequence[str], counts: list[int], parts: Parts) -> None:
        if HAND not in parts:
            for column, count in enumerate(counts):
                if count and parts[column] is None and self.part_of(names[column]) is None:
                    parts[column] = HAND
        held = [count for part, count in zip(parts, counts, strict=True) if part == HAND and count]
        # Several columns are one hand only if each holds one card.
        if HAND not in parts or (len(held) > 1 and max(held) > 1):
            raise self._refusal(names, counts)
        if self.board and has_board(parts):
            name = next(name for name, part in zip(names, parts, strict=True) if has_board([part]))
            raise InputError(f"there is a column {quote(name)}, and --board too")

    def _refusal(self, names: Sequence[str], counts: list[int]) -> InputError:
        columns = [column for column, count in enumerate(counts) if count]
        if not columns:
            return InputError(f"the names do not say which column holds the hand: {self.remedy}")
        boards = [column for column in columns if has_board([self.part_of(names[column])])]
        hands = [column for column in columns if column not in boards] or columns
        # The suggestion reads the first of them, with a last one that could be its board.
        renamed = [name if column in boards else "x" for column, name in enumerate(names)]
        renamed[hands[0]] = "hand"
        if not boards and counts[hands[0]] < RIVER and FLOP <= counts[hands[-1]] <= RIVER:
            renamed[hands[-1]] = "board"
        with_cards = word_list([quote(names[column]) for column in columns[:30]], "and")
        return InputError(
            f"the cards under {with_cards} may be one hand, or several: to read "
            f"{quote(names[hands[0]])}, add {columns_flag(renamed)}; "
            "for deals of several players, use `handrank poker`"
        )

    def rows(self, layout: Layout) -> Rows[list[tuple[str, Description]]]:
        return _HandRows(self, layout)


class _HandRows(Rows["list[tuple[str, Description]]"]):
    def __init__(self, form: HandFormat[Description], layout: Layout) -> None:
        self._form = form
        self._layout = layout
        self._deck = form.deck
        self._suits = SuitColumns(layout.names)
        self._labels = None
        labels, cells = split_labels(layout.first_row_uncommented)
        if not layout.delimiter and sum(count_cards(cell) > 0 for cell in cells) > 1:
            self._labels = Labels(labels, cells, form)
            self.has_labels = True

    def read_cells(self, cells: list[str], line: int) -> list[list[tuple[str, Description]]]:
        if self._suits.suit_by_rank:
            cells = self._suits.joined(cells)
        return self._read_parts(self._layout.names, self._layout.parts, cells)

    def read_line(self, text: str, line: int) -> list[list[tuple[str, Description]]]:
        if not has_words(text):
            return []
        labels, cells = split_labels(text)
        if self._labels:
            return self._read_parts(
                labels, self._labels.parts_of(labels, cells, (HAND, BOARD_PART)), cells
            )
        if labels:
            # One label over all the cards may name or number the hand.
            if any(cells[:-1]) or has_board([self._form.part_of(labels[-1])]):
                found = word_list(map(quote, labels), "and")
                raise InputError(f"expected the same labels in every row; found {found}")
            text = cells[-1]
        return self._describe(*self._hand_and_board(text))

    def scan(self, lines: Lines, last_row: str) -> list[tuple[str, Description]] | None:
        """Take a run of rows whose cards have two letters each, and single spaces between them."""
        if self._labels or self._suits.suit_by_rank:
            return None
        offset = lines.offset
        number = lines.number
        rows = self._take_rows_of_cells(lines) if self._layout.delimiter else _take_bare(lines)
        describe = self._form.describe
        common_board = self._form.board
        described = []
        try:
            for held, board in rows:
                written = f"{held} {board}" if board else held
                described.append((written, describe(held, board or common_board)))
        except InputError:
            # The row that failed is given back, to be read again with all its checks.
            lines.offset = offset
            lines.number = number
            for _ in described:
                lines.take()
        return described or None

    def _take_rows_of_cells(self, lines: Lines) -> list[tuple[str, str]]:
        parts = self._layout.parts
        hand = [column for column, part in enumerate(parts) if part == HAND]
        board = [column for column, part in enumerate(parts) if part not in (HAND, None)]
        if self._layout.delimiter == " " or not hand:
            return []
        patterns = dict.fromkeys(range(len(parts)), NUMBER_OR_WORD)
        patterns |= dict.fromkeys(hand + board, PLAIN_CARDS)
        rows = take_rows(lines, self._layout, patterns, MOST_ROWS_AT_ONCE)
        return list(zip(_joined(rows, hand), _joined(rows, board), strict=True))

    def _hand_and_board(self, text: str) -> tuple[str, str]:
        """A bare row is one hand, unless it is grouped as Omaha is: `[Ah Kh Qd Jd] [2h 3h 4h]`."""
        if self._form.spec is None:
            return text, ""
        if self._form.board or len(text) > LONG_TEXT or text.replace(" ", "").isalnum():
            return text, ""
        grouping = grouping_by_marks(gaps_in(text))
        held = grouping[0]
        if held < OMAHA_HAND or len(grouping) < 2 or not FLOP <= grouping[1] <= RIVER:
            return text, ""
        cards = [NAMES[min(card, FIRST_JOKER)] for card in read_group(self._deck, text)]
        return " ".join(cards[:held]), " ".join(cards[held:])

    def _read_parts(
        self, names: Sequence[str], parts: Sequence[int | None], cells: Sequence[str]
    ) -> list[list[tuple[str, Description]]]:
        columns = [pair for pair in zip(parts, cells, strict=True) if not says_no_cards(pair[1])]
        held = " ".join([cell for part, cell in columns if part == HAND])
        board = " ".join([cell for part, cell in columns if part not in (HAND, None)])
        if not self._layout.is_named_by_user:
            for name, part, cell in zip(names, parts, cells, strict=True):
                if part is None and count_cards(cell):
                    self._check_ignored(name, cell, f"{held} {board} {self._form.board}", names)
        return self._describe(held, board)

    def _check_ignored(self, name: str, cell: str, cards: str, names: Sequence[str]) -> None:
        if holds_other_cards(cell, self._deck, read_group(self._deck, cards), cards):
            advice = self._form.remedy
            if not self._labels:
                advice = f"to leave it out, add {columns_flag(names)}; to read it, {advice}"
            raise other_data(name, cell, "hand", advice)

    def _describe(self, held: str, board: str) -> list[list[tuple[str, Description]]]:
        held = without_dashes(held)
        board = without_dashes(board)
        whole_board = board or self._form.board
        try:
            if not held:
                raise InputError("the row has no hand")
            hand = self._form.describe(held, whole_board)
        except InputError as error:
            if not self._is_unfinished(held, whole_board):
                raise
            if not self._form.skips_unfinished:
                raise InputError(f"{error}; if the deal stopped early, {SKIP_ADVICE}") from None
            self._form.skipped += 1
            return []
        return [[(" ".join(split_words(f"{held} {board}")), hand)]]

    def _is_unfinished(self, held: str, board: str) -> bool:
        """Whether the cards are good, and only too few to rank."""
        spec = self._form.spec
        if spec is None:
            return False
        hand_ids, board_ids = parse_cards(self._deck, held, board)
        if not hand_ids:
            return True
        is_board_short = len(board_ids) < spec.board_sizes[0] and len(hand_ids) in spec.hand_sizes
        are_too_few = len(hand_ids) + len(board_ids) < spec.total_sizes[0]
        return is_board_short or are_too_few


def _take_bare(lines: Lines) -> list[tuple[str, str]]:
    pattern = f"(?:{PLAIN_CARDS}\r?\n){{0,{MOST_ROWS_AT_ONCE}}}"
    run = re.compile(pattern.encode()).match(*lines.at_hand)
    assert run  # It may be empty.
    hands = run[0].decode().splitlines()
    lines.offset = run.end()
    lines.number += len(hands)
    return [(hand, "") for hand in hands]


def _joined(rows: list[list[str]], columns: list[int]) -> list[str]:
    if len(columns) == 1:
        return [row[columns[0]] for row in rows]
    return [" ".join([row[column] for column in columns]) for row in rows]
