"""The lines of a deal file: two hands and then the board, unless names say otherwise."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice
from typing import Any

from lookup._engine import engine
from lookup._errors import InputError, digits, integer, listed, plural, quote
from lookup._files.columns import CELL
from lookup._files.headers import Header
from lookup._support.words import LONG_TEXT
from lookup.poker._deals.groups import check_groups
from lookup.poker._deals.roles import (
    HEADER_HELP,
    LABEL_END,
    Names,
    Part,
    count_cards,
    order_labels,
    roles_of_columns,
    split_labels,
)
from lookup.poker._deals.titles import resembles_deal
from lookup.poker._notation import TO_LETTERS, TOO_MANY, distinct, each_card, read_cards
from lookup.poker._spec import Spec

CARD = re.compile("(?:10|[2-9TJQKA])[cdhs]|Jk", re.IGNORECASE)
USUAL_ORDER = [Part.FIRST, Part.SECOND, Part.BOARD]
MAX_SHAPES = 4096


@dataclass(slots=True)
class Deals:
    ids: bytes
    lines: Sequence[int]  # on which each ends

    def __len__(self) -> int:
        return len(self.lines)


class DealFormat:
    noun = "deal"
    header_help = HEADER_HELP

    def __init__(self, spec: Spec, cards_per_deal: int | None, players: Any, board: Any) -> None:
        self.spec = spec
        self._names = Names(players, board)
        self._layouts = {2 * held + shared: (held, shared) for held, shared in spec.deal_sizes}
        self._wrapped = cards_per_deal is not None
        self._size = 0  # cards a deal, once it is known
        self._first_line = 0
        self._pending: list[int] = []  # the start of a deal that runs over a line
        self._order = USUAL_ORDER  # of a line that has no cells
        self._labels: list[str] = []
        self._has_header = False
        # Lines that were found good, with an x for each card. The scanner takes only their like.
        self._shapes: set[str] = set()
        if cards_per_deal is not None:
            self._size = integer(cards_per_deal, "a number of cards")
            if self._size not in self._layouts:
                raise InputError(f"{self._sizes_allowed()}, not {digits(self._size)}")

    @property
    def layout(self) -> tuple[int, int]:
        return self._layouts[self._size]

    def resembles(self, line: str) -> bool:
        return resembles_deal(line)

    def is_fragment(self, text: str) -> bool:
        return 0 < count_cards(text) < (self._size or min(self._layouts))

    def knows(self, key: str) -> bool:
        return self._names.role(key) is not None

    def needs_no_cells(self, line: str) -> bool:
        return count_cards(line) > 0

    def columns(self, header: Header | None, cells: list[str] | None) -> list[list[int]] | None:
        if not header:
            return None
        self._names.check_found(header.names)
        roles = roles_of_columns(self._names, header, cells)
        parts = sorted((role.part, at) for at, role in enumerate(roles) if role)
        groups = [[at for part, at in parts if min(part, 2) == side] for side in USUAL_ORDER]
        counts = list(map(count_cards, cells or ()))
        unknown = [at for at, role in enumerate(roles) if not role and header.keys[at]]
        if header.may_be_prose and len(unknown) > (len(parts) if cells else 1):
            return None
        for part, at in parts:
            if part is Part.THIRD_PLAYER and not (header.may_be_prose and not cells):
                problem = f"the column {quote(header.names[at])} is a third player"
                raise InputError(f"{problem}, but a deal has two: {HEADER_HELP}")

        lacks_cards = cells and sum(counts[at] for _, at in parts) not in self._layouts
        if not all(groups[:2]) or (lacks_cards and any(counts[at] for at in unknown)):
            self._check_known_places(header, parts, counts)
            return None
        order = list(dict.fromkeys(role.part for role in roles if role))
        if order != sorted(order):
            if unknown and header.may_be_prose and not cells:
                return None
            self._order = order
        self._has_header = True
        if not cells and (header.may_be_prose or not unknown):
            return None
        self._wrapped = False
        return groups

    def _check_known_places(
        self, header: Header, parts: list[tuple[Part, int]], counts: list[int]
    ) -> None:
        """A header that names only some of the cards may still contradict the usual order."""
        if sum(counts) in self._layouts and not header.commented:
            held, _ = self._layouts[sum(counts)]
            starts = [0, *accumulate(counts)]
            for part, at in parts:
                if counts[at] and min(starts[at] // held, 2) != min(part, 2):
                    raise InputError(
                        f"the header names {quote(header.names[at])}, but not all of both "
                        f"players and the board: {HEADER_HELP}"
                    )

    def scan(self, chunk: str, offset: int, line: int) -> tuple[Deals, int, int]:
        if not self._size or (self._wrapped and self._order != USUAL_ORDER):
            return Deals(b"", ()), offset, 0
        shapes = None if self._wrapped else self._shapes
        ids, ends, offset, lines = engine.scan_deals(
            self.spec.ranker, chunk, offset, line, self._size, shapes, bytes(self._pending)
        )
        whole = len(ids) - len(ids) % self._size
        self._pending = list(ids[whole:])
        return Deals(ids[:whole], memoryview(ends).cast("Q")), offset, lines

    def parse(self, text: str, line: int) -> Iterator[Deals]:
        labelled = len(text) < LONG_TEXT and LABEL_END.search(text) and split_labels(text)
        if labelled and not self._pending:
            deals: Iterable[list[int]] = [self._read_labelled(labelled, text)]
        else:
            deals = self._read_wrapped(text) if self._wrapped else self._read_deal(text)
        for cards in deals:
            if not (self._first_line or self._has_header):
                self._names.check_found([label for label, _ in labelled or ()])
            self._size, self._first_line = len(cards), self._first_line or line
            yield Deals(bytes(cards), (line,))

    def finish(self) -> None:
        if self._pending:
            left = f"{plural(len(self._pending), 'card')} left over"
            raise InputError(f"{left}: expected {self._size} to a deal")

    def _read_deal(self, text: str) -> list[list[int]]:
        if CELL in text and self._has_header:
            deal = self._from_parts(list(zip(Part, text.split(CELL, 2), strict=False)), text)
            self._approve(text)
            return [deal]
        cards = read_cards(self.spec.deck, text)
        if not cards:
            return []
        self._check_count(text, len(cards))
        sizes = self._sizes_as_written(len(cards))
        if len(text) > LONG_TEXT or _shape(text) not in self._shapes:
            gaps = CARD.split(text.translate(TO_LETTERS))[1:-1]
            check_groups(gaps, sizes, self._order == USUAL_ORDER)
        if self._order == USUAL_ORDER:
            self._approve(text)
        return [self._in_usual_order(distinct(self.spec.deck, cards, [text]))]

    def _read_wrapped(self, text: str) -> Iterator[list[int]]:
        cards = each_card(self.spec.deck, text)
        while more := list(islice(cards, self._size - len(self._pending))):
            self._pending = distinct(self.spec.deck, self._pending + more, [text])
            if len(self._pending) == self._size:
                deal, self._pending = self._pending, []
                yield self._in_usual_order(deal)

    def _read_labelled(self, groups: list[tuple[str, str]], text: str) -> list[int]:
        if len(groups) == 1:  # such as "Deal 1:"
            return self._read_deal(LABEL_END.split(text)[-1])[0]
        labels, cards = zip(*groups, strict=True)
        parts = order_labels(list(labels), self._names.role, self._labels)
        return self._from_parts(sorted(zip(parts, cards, strict=True), key=lambda g: g[0]), text)

    def _from_parts(self, parts: list[tuple[Part, str]], text: str) -> list[int]:
        sides: list[list[int]] = [[], [], []]
        for part, cards in parts:
            sides[min(part, Part.BOARD)] += read_cards(self.spec.deck, cards)
        first, second, board = map(len, sides)
        allowed = [self.layout] if self._size else list(self._layouts.values())
        if first != second or (first, board) not in allowed:
            expected = listed(f"{held} each and {shared} on the board" for held, shared in allowed)
            raise InputError(
                f"the players have {first} and {second} cards, and the board {board}: "
                f"expected {expected}"
            )
        return distinct(self.spec.deck, [card for side in sides for card in side], [text])

    def _approve(self, text: str) -> None:
        if len(self._shapes) < MAX_SHAPES and len(text) <= LONG_TEXT:
            self._shapes.add(_shape(text))

    def _sizes_as_written(self, size: int) -> list[int]:
        held, shared = self._layouts[size]
        streets = (Part.TURN in self._order) + (Part.RIVER in self._order)
        sizes = [[held, held, shared - streets, 1, 1][part] for part in self._order]
        if sum(sizes) != size or min(sizes) < 0:
            raise InputError(f"these {size} cards do not fit the columns of the header")
        return sizes if shared else [each for each in sizes if each]

    def _in_usual_order(self, cards: list[int]) -> list[int]:
        if self._order == USUAL_ORDER:
            return cards
        order = [part for part in self._order if part < 2 or self._layouts[len(cards)][1]]
        sizes = zip(order, self._sizes_as_written(len(cards)), strict=True)
        parts = [part for part, size in sizes for _ in range(size)]
        return [cards[at] for at in sorted(range(len(cards)), key=parts.__getitem__)]

    def _check_count(self, line: str, count: int) -> None:
        if count == self._size or (not self._size and count in self._layouts):
            return
        if self._first_line:
            expected = f"expected {self._size} cards, as on line {self._first_line}"
        else:
            expected = f"expected {self._size} cards" if self._size else self._sizes_allowed()
        found = count if count < TOO_MANY else f"over {TOO_MANY - 1}"
        problem = f"{expected}, found {found} in {quote(line[:LONG_TEXT].strip())}"
        if not self._size or abs(count - self._size) > 1:
            flags = listed(f"--cards {size}" for size in self._layouts)
            problem += f"; if the lines were rewrapped, use {flags} (cards_per_deal in Python)"
        raise InputError(problem)

    def _sizes_allowed(self) -> str:
        return f"a deal of {self.spec.name} has {listed(self._layouts)} cards"


def _shape(line: str) -> str:
    return CARD.sub("x", line.translate(TO_LETTERS))
