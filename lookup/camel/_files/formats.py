"""Reading the rows of a file of Camel Cards: a hand, and its bid."""

from __future__ import annotations

import re
from array import array
from itertools import groupby, islice
from operator import itemgetter

from lookup._engine import SEPARATOR_BYTES, engine
from lookup._errors import InputError
from lookup._files.bulk import ordinary_cell, take_rows
from lookup._files.cells import without_decimals
from lookup._files.columns import columns_flag, named_parts, other_data
from lookup._files.formats import Format, Rows
from lookup._files.names import words_of
from lookup._inputs import LONG_TEXT, each_word, is_near, split_words
from lookup._tables.camel import spelt
from lookup._wording import bad_token, quote
from lookup.camel._files.thousands import NextColumn
from lookup.camel._table import CARDS, LETTERS, RANK_BYTES, read_ranks

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from lookup._files.layout import Layout
    from lookup._files.lines import Lines
    from lookup._files.vocabulary import Parts

Batch = tuple[bytes, bytes]  # The ranks of some hands, and their 64-bit bids.

HAND, BID = range(2)  # The parts of a row.
HAND_WORDS = frozenset(["hand", "hands", "cards"])
BID_WORDS = frozenset(["bid", "bids", "bet"])
HAND_PATTERN = f"[{LETTERS}]{{{CARDS}}}"
LONGEST_BID = 18


class BidFormat(Format[Batch]):
    """Without `needs_bids`, the bids may be left out, and are then 0."""

    noun = "hand"
    usual_header = "id,hand,bid"
    our_words = HAND_WORDS | BID_WORDS

    def __init__(self, needs_bids: bool = True) -> None:
        self.needs_bids = needs_bids

    def order_matters(self) -> str:
        return "lines in the order that breaks ties" if self.needs_bids else ""

    def resembles_data(self, line: str) -> bool:
        words = split_words(line)
        pieces = re.findall(r"[^\W_]+", line)  # The same, split at any punctuation.
        has_digit = any(map(str.isdigit, line))
        for word in [*words, *pieces] if has_digit else words:
            if _is_hand(word) or (is_near(word, LETTERS, CARDS) and (has_digit or word.isupper())):
                return True

        # The cards may stand apart.
        runs = groupby(pieces, lambda piece: not piece.replace("10", "T").strip(LETTERS))
        if has_digit and any(are_cards and len("".join(run)) >= CARDS for are_cards, run in runs):
            return True

        # A line in the shape of a hand and a bid is suspect on less.
        if not (1 <= len(words) <= 2 and words[0].isalnum() and words[-1][-1].isdigit()):
            return False
        cards = sum(char in LETTERS for char in words[0])
        return cards >= 3 or (len(words[0]) == CARDS and words[0].isupper())

    def holds_data(self, cell: str) -> bool:
        return any(map(_is_hand, split_words(cell[:LONG_TEXT])))

    def part_of(self, name: str) -> int | None:
        words = words_of(name)
        is_hand = not HAND_WORDS.isdisjoint(words)
        is_bid = not BID_WORDS.isdisjoint(words)
        if is_hand == is_bid:
            return None
        return HAND if is_hand else BID

    def covers(self, names: Sequence[str]) -> bool:
        parts = [self.part_of(name) for name in names]
        return HAND in parts and (BID in parts or not self.needs_bids)

    def suggests_other_layout(self, remark: str) -> bool:
        return (
            re.search(r"\bbids?\W+(?:(?:comes?|go|goes|is|are)\W+)?first\b", remark.lower())
            is not None
        )

    def choose_parts(self, names: Sequence[str], cells: Sequence[str]) -> Parts:
        parts = named_parts(names, cells, self, lambda cell: _is_hand(cell) or _is_bid(cell))
        filled = [column for column, cell in enumerate(cells) if cell.strip()]
        if set(parts) == {None} and len(filled) == 2 and _is_hand(cells[filled[0]]):
            # Names that are not ours will do if the row is just a hand, and then a bid.
            parts[filled[0]] = HAND
            parts[filled[1]] = BID
        if not self.needs_bids:
            parts = [HAND if part == HAND else None for part in parts]

        header = f"the header {quote(','.join(names))}"
        for part, noun in [(HAND, "hand"), (BID, "bid")] if self.needs_bids else [(HAND, "hand")]:
            if part not in parts:
                raise InputError(f"{header} has no column for the {noun}: {self._advice(cells)}")
            if parts.count(part) > 1:
                raise InputError(f"{header} has two columns of {noun}s: {self.remedy}")
        return parts

    def _advice(self, cells: Sequence[str]) -> str:
        """The flag that reads a first row, if it has only one hand and one number."""
        names = ["x"] * len(cells)
        for column, cell in enumerate(cells):
            if _is_hand(cell):
                names[column] = "hand"
            elif _is_bid(cell):
                names[column] = "bid"
        if names.count("hand") == 1 and names.count("bid") == 1:
            return f"to read it, add {columns_flag(names)}"
        return self.remedy

    def rows(self, layout: Layout) -> Rows[Batch]:
        return _RowsOfCells(layout) if layout.delimiter else _BareRows(self, layout)


def hands_of(batch: Batch) -> list[str]:
    ranks, _ = batch
    letters = spelt(ranks)
    return [letters[start : start + CARDS] for start in range(0, len(letters), CARDS)]


def _is_hand(text: str) -> bool:
    text = text.strip()
    return len(text) == CARDS and not text.strip(LETTERS)


def _is_bid(text: str) -> bool:
    return without_decimals(text.strip()).isdecimal()


class _BareRows(Rows[Batch]):
    def __init__(self, form: BidFormat, layout: Layout) -> None:
        self._needs_bids = form.needs_bids
        if layout.parts not in ((), (HAND, BID), (BID, HAND), (HAND,)):
            raise InputError(f"expected one name for the hand, and one for the bid: {form.remedy}")
        self._is_bid_first = layout.parts == (BID, HAND)

    def read_line(self, text: str, line: int) -> list[Batch]:
        words = list(islice(each_word(without_decimals(text)), 3))
        if not words:
            return []
        if len(words) == 1 and not self._needs_bids:
            return [_batch_of(words[0], "0")]
        if len(words) == 1:
            read_ranks(words[0])
            raise InputError(f"expected a bid after the hand {quote(words[0])}", token=words[0])
        batch = (
            _batch_of(words[1], words[0]) if self._is_bid_first else _batch_of(words[0], words[1])
        )
        if len(words) > 2:
            problem = (
                f"expected only a hand and a bid, but {quote(words[2])} follows {quote(words[1])}"
            )
            raise InputError(problem, token=words[2])
        return [batch]

    def scan(self, lines: Lines, last_row: str) -> Batch | None:
        if self._is_bid_first:
            return None
        hands, bids, lines.offset, taken = engine.scan_bids(
            lines.at_hand, RANK_BYTES, SEPARATOR_BYTES, LONGEST_BID
        )
        lines.number += taken
        return (hands, bids) if hands else None


class _RowsOfCells(Rows[Batch]):
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._hand = layout.parts.index(HAND)
        self._bid = layout.parts.index(BID) if BID in layout.parts else None
        ignored = [column for column, part in enumerate(layout.parts) if part is None]
        # These columns are left out, but are checked for hands that would then be lost.
        self._watched = [] if layout.is_named_by_user else ignored
        self._next_column = None
        if layout.delimiter == "," and self._bid is not None and self._bid + 1 in ignored:
            self._next_column = NextColumn(layout.names[self._bid + 1])

    def read_cells(self, cells: list[str], line: int) -> list[Batch]:
        hand = _only_word(cells[self._hand], f"is not a hand: expected {CARDS} cards")
        bid = "0"
        if self._bid is not None:
            bid = _only_word(cells[self._bid], "is not a bid: expected a whole number")
            if self._next_column:
                self._next_column.check(cells[self._bid], cells[self._bid + 1])
        batch = _batch_of(without_decimals(hand), without_decimals(bid))
        for column in self._watched:
            self._check_ignored(column, cells[column].strip(), hand)
        return [batch]

    def _check_ignored(self, column: int, cell: str, hand: str) -> None:
        if not _is_hand(cell) or cell.upper() == hand.upper():
            return
        # Five digits are far more often a number, unless the name says that they are a hand.
        names = self._layout.names
        if not cell.isdecimal() or not HAND_WORDS.isdisjoint(words_of(names[column])):
            ours: dict[int | None, str] = {HAND: "hand", BID: "bid", None: "x"}
            flag = columns_flag([ours[part] for part in self._layout.parts])
            raise other_data(names[column], cell, "hand", f"to leave it out, add {flag}")

    def scan(self, lines: Lines, last_row: str) -> Batch | None:
        if self._bid is None:
            return None
        patterns = {self._hand: HAND_PATTERN, self._bid: rf"[0-9]{{1,{LONGEST_BID}}}(?:\.0)?"}
        if self._next_column:
            patterns[self._bid + 1] = self._next_column.familiar_cell()
        for column in self._watched:
            is_of_hands = not HAND_WORDS.isdisjoint(words_of(self._layout.names[column]))
            not_digits = "" if is_of_hands else r"(?![0-9]{5})"
            no_hand = rf"(?!\s*{not_digits}{HAND_PATTERN}(?![0-9A-Za-z]))"
            patterns[column] = no_hand + f"(?:{patterns.get(column, ordinary_cell(self._layout))})"

        rows = take_rows(lines, self._layout, patterns)
        if not rows:
            return None
        hands = "".join(map(itemgetter(self._hand), rows)).encode().translate(RANK_BYTES)
        bids = " ".join(map(itemgetter(self._bid), rows)).replace(".0", "").split()
        return hands, array("Q", map(int, bids)).tobytes()


def _only_word(cell: str, problem: str) -> str:
    words = split_words(cell)
    if len(words) != 1:
        raise bad_token(cell, problem)
    return words[0]


def _batch_of(hand: str, bid: str) -> Batch:
    ranks = read_ranks(hand)
    if not (bid.isascii() and bid.isdigit()):
        raise bad_token(bid, "is not a bid: expected a whole number")
    if len(bid) > LONGEST_BID:
        problem = f"the bid {quote(bid)} has {len(bid)} digits; the limit is {LONGEST_BID}"
        raise InputError(problem, token=bid)
    return ranks, array("Q", [int(bid)]).tobytes()
