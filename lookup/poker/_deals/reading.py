"""The lines of a deal file: two hands and then the board, unless names say otherwise."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any

from lookup._engine import engine
from lookup._errors import InputError, digits, integer, listed, plural, quote
from lookup._files.columns import CELL
from lookup._files.format import Format
from lookup._files.headers import Header
from lookup._support.words import LONG_TEXT, split_words
from lookup.poker._deals.groups import check_groups
from lookup.poker._deals.layout import Layout
from lookup.poker._deals.roles import (
    HEADER_HELP,
    LABEL_END,
    LOOSE,
    Labels,
    Names,
    Part,
    count_cards,
    split_labels,
)
from lookup.poker._deals.titles import resembles_deal
from lookup.poker._notation import (
    TO_LETTERS,
    TOO_MANY,
    card_words,
    distinct,
    each_card,
    in_letters,
    read_cards,
    spelt_in,
)
from lookup.poker._spec import Spec

CARD = re.compile("(?:10|[2-9TJQKA])[cdhs]|Jk", re.IGNORECASE)
RARE_SPELLING = re.compile("[0-9A-Za-wyz]")  # what is left of one in a shape
ONE_HAND_A_ROW = "; for one hand a row, use `handrank rank --file` (evaluate_many in Python)"
MAX_SHAPES = 4096


@dataclass(slots=True)
class Deals:
    ids: bytes
    lines: Sequence[int]  # on which each ends

    def __len__(self) -> int:
        return len(self.lines)


class DealFormat(Format[Deals]):
    noun = "deal"
    header_help = HEADER_HELP

    def __init__(self, spec: Spec, cards_per_deal: int | None, players: Any, board: Any) -> None:
        self.spec = spec
        self._names = Names(players, board)
        self._sizes = {2 * held + shared: (held, shared) for held, shared in spec.deal_sizes}
        self.is_wrapped = cards_per_deal is not None
        self._size = 0  # cards a deal, once it is known
        self._first_line = 0
        self._pending: list[int] = []  # the start of a deal that runs over a line
        self._layout = Layout(self._names, self._sizes)
        self._labels = Labels(self._names)
        # The scanner takes only lines like one that was parsed here; `scan_deals` has the terms.
        self._shapes: dict[bytes, bytes] = {}
        self._unknown = b"", b""
        self._grouped: set[str] = set()  # the gaps between cards that were found good
        if cards_per_deal is not None:
            self._size = integer(cards_per_deal, "a number of cards")
            if self._size not in self._sizes:
                raise InputError(f"{self._sizes_allowed()}, not {digits(self._size)}")

    @property
    def dealt(self) -> tuple[int, int]:
        return self._sizes[self._size]

    def resembles(self, line: str) -> bool:
        return resembles_deal(line)

    def is_fragment(self, text: str) -> bool:
        return 0 < count_cards(text) < (self._size or min(self._sizes))

    def knows(self, key: str) -> bool:
        return bool(self._names.role(key) or LOOSE.match(key))

    def needs_no_cells(self, line: str) -> bool:
        return count_cards(line) > 0

    def columns(self, header: Header, cells: list[str] | None) -> list[list[int]] | None:
        groups = self._layout.columns(header, cells)
        self.is_wrapped &= not groups
        return groups

    def heed(self, above: dict[str, int], first: str) -> int | None:
        return self._layout.heed(above, self._size or count_cards(LABEL_END.split(first)[-1]))

    def advice(self, first: str) -> str:
        cards = len({card for word in card_words(first) for card in spelt_in(word) or ()})
        is_short = cards in self.spec.total_sizes and cards < min(self._sizes) - 1
        return ONE_HAND_A_ROW if is_short and not self.is_wrapped else ""

    def for_scanning(self, chunk: str) -> str:
        return engine.in_letters(chunk)

    def scan(self, chunk: str, offset: int, line: int) -> tuple[Deals, int, int]:
        if not self._size or (self.is_wrapped and self._labels.reordered):
            return Deals(b"", ()), offset, 0
        shapes = None if self.is_wrapped else self._shapes
        ids, ends, offset, lines, self._unknown = engine.scan_deals(
            self.spec.ranker, chunk, offset, line, self._size, shapes, bytes(self._pending)
        )
        if self.is_wrapped:
            whole = len(ids) - len(ids) % self._size
            ids, self._pending = self._in_usual_order(ids[:whole], self._size), list(ids[whole:])
        return Deals(ids, memoryview(ends).cast("Q")), offset, lines

    def parse(self, text: str, line: int) -> Iterator[Deals]:
        labelled = len(text) < LONG_TEXT and LABEL_END.search(text) and split_labels(text)
        if labelled and not self._pending:
            deals: Iterable[bytes] = [self._read_labelled(labelled, text)]
        elif self._labels.reordered and split_words(text[:LONG_TEXT]):
            raise self._labels.refusal([])
        else:
            deals = self._read_wrapped(text) if self.is_wrapped else self._read_deal(text)
        for cards in deals:
            if not (self._first_line or self._layout.is_named):
                self._names.check_found([label for label, _ in labelled or ()])
            self._size, self._first_line = len(cards), self._first_line or line
            self._approve(cards)
            yield Deals(cards, (line,))

    def finish(self) -> None:
        if self._pending:
            left = f"{plural(len(self._pending), 'card')} left over"
            raise InputError(f"{left}: expected {self._size} to a deal")

    def _read_deal(self, text: str) -> list[bytes]:
        if CELL in text and self._layout.by_cells:
            return [self._from_parts(list(zip(Part, text.split(CELL, 2), strict=False)), text)]
        cards = read_cards(self.spec.deck, text)
        if not cards:
            return []
        self._check_count(text, len(cards))
        layout = self._layout
        if len(text) > LONG_TEXT or _shape(text) not in self._grouped:
            gaps = CARD.split(in_letters(text))[1:-1]
            sizes = [len(list(run)) for _, run in groupby(layout.parts(len(cards)))]
            check_groups(gaps, sizes, layout.is_usual)
            if len(self._grouped) < MAX_SHAPES and len(text) <= LONG_TEXT:
                self._grouped.add(_shape(text))
        return [self._in_usual_order(bytes(distinct(self.spec.deck, cards, [text])), len(cards))]

    def _read_wrapped(self, text: str) -> Iterator[bytes]:
        cards = each_card(self.spec.deck, text)
        while more := list(islice(cards, self._size - len(self._pending))):
            self._pending = distinct(self.spec.deck, self._pending + more, [text])
            if len(self._pending) == self._size:
                deal, self._pending = bytes(self._pending), []
                yield self._in_usual_order(deal, self._size)

    def _read_labelled(self, groups: list[tuple[str, str]], text: str) -> bytes:
        if len(groups) == 1:  # such as "Deal 1:"
            self._labels.check_lone(groups[0][0])
            return self._read_deal(LABEL_END.split(text)[-1])[0]
        labels, cards = zip(*groups, strict=True)
        before, parts = self._labels.state, self._labels.parts(list(labels))
        if self._labels.state != before:
            self._shapes.clear()  # what was good may be refused from here on
        return self._from_parts(sorted(zip(parts, cards, strict=True), key=lambda g: g[0]), text)

    def _from_parts(self, parts: list[tuple[Part, str]], text: str) -> bytes:
        sides: list[list[int]] = [[], [], []]
        for part, cards in parts:
            sides[min(part, Part.BOARD)] += read_cards(self.spec.deck, cards)
        first, second, board = map(len, sides)
        allowed = [self.dealt] if self._size else list(self._sizes.values())
        if first != second or (first, board) not in allowed:
            expected = listed(f"{held} each and {shared} on the board" for held, shared in allowed)
            raise InputError(
                f"the players have {first} and {second} cards, and the board {board}: "
                f"expected {expected}"
            )
        return bytes(distinct(self.spec.deck, [card for side in sides for card in side], [text]))

    def _approve(self, deal: bytes) -> None:
        (shape, written), self._unknown = self._unknown, (b"", b"")
        if sorted(written) == sorted(deal) and len(self._shapes) < MAX_SHAPES:
            self._shapes[shape] = bytes(map(written.index, deal))

    def _in_usual_order(self, ids: bytes, size: int) -> bytes:
        """For any number of deals."""
        if self._layout.is_usual:
            return ids
        parts, ordered = self._layout.parts(size), bytearray(ids)
        for place, written in enumerate(sorted(range(size), key=parts.__getitem__)):
            ordered[place::size] = ids[written::size]
        return bytes(ordered)

    def _check_count(self, line: str, count: int) -> None:
        if count == self._size or (not self._size and count in self._sizes):
            return
        if self._first_line:
            expected = f"expected {self._size} cards, as on line {self._first_line}"
        else:
            expected = f"expected {self._size} cards" if self._size else self._sizes_allowed()
        found = count if count < TOO_MANY else f"over {TOO_MANY - 1}"
        problem = f"{expected}, found {found} in {quote(line[:LONG_TEXT].strip())}"
        if not self._size or abs(count - self._size) > 1:
            flags = listed(f"--cards {size}" for size in self._sizes)
            problem += f"; if the lines were rewrapped, use {flags} (cards_per_deal in Python)"
        raise InputError(problem)

    def _sizes_allowed(self) -> str:
        return f"a deal of {self.spec.name} has {listed(self._sizes)} cards"


def _shape(line: str) -> str:
    shape = CARD.sub("x", line.translate(TO_LETTERS))
    return CARD.sub("x", in_letters(line)) if RARE_SPELLING.search(shape) else shape
