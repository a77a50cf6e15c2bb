"""Files of two-player deals: two hands, then the board."""

import re
from collections.abc import Iterator
from itertools import accumulate

from lookup._base.cards import NAMES
from lookup._base.errors import InputError, digits, integer, listed, plural, quote
from lookup._base.words import CLOSING, OPENING, split_words
from lookup._files.chunks import Source
from lookup._files.lines import Reader, Scanner
from lookup.poker._notation.cards import SPELLINGS, TO_LETTERS, distinct, read_cards, spelt_in
from lookup.poker._ranking.spec import Spec
from lookup.poker.results import Deal, Tally

BATCH = 1 << 14  # cards
BRACKETED = re.compile(
    f"[{re.escape(OPENING)}]([^{re.escape(OPENING + CLOSING)}]*)[{re.escape(CLOSING)}]"
)


class DealFile:
    def __init__(
        self,
        spec: Spec,
        source: Source,
        cards_per_deal: int | None = None,
    ) -> None:
        self._spec = spec
        self._layouts = {2 * held + shared: (held, shared) for held, shared in spec.deal_sizes}
        self._wrapped = cards_per_deal is not None
        self._size = 0  # cards a deal, once it is known
        self._first_line = 0
        self._pending: list[int] = []  # the start of a deal that runs over a line
        self._reader = Reader(source)
        if cards_per_deal is not None:
            self._size = integer(cards_per_deal, "a number of cards")
            if self._size not in self._layouts:
                raise InputError(f"{self._sizes_allowed()}, not {digits(self._size)}")

    def tally(self) -> Tally:
        totals = [0, 0, 0]
        ranker = self._spec.ranker

        def count(ids: bytes) -> None:
            for index, new in enumerate(ranker.count_winners(ids, *self._layouts[self._size])):
                totals[index] += new

        def scan(chunk: str, offset: int) -> tuple[int, int]:
            ids, offset, lines = ranker.scan_deals(
                chunk, offset, self._size, self._wrapped, bytes(self._pending)
            )
            if lines:
                count(ids)
                self._pending = list(ids[len(ids) - len(ids) % self._size :])
            return offset, lines

        batch = bytearray()
        for deal in self._deals(scan):
            batch += bytes(deal)
            if len(batch) >= BATCH:
                count(bytes(batch))
                batch.clear()
        count(bytes(batch))
        return Tally(*totals)

    def deals(self) -> Iterator[Deal]:
        for ids in self._deals(None):
            held, _ = self._layouts[self._size]
            names = tuple([NAMES[card] for card in ids])
            yield Deal(self._reader.line, (names[:held], names[held : 2 * held]), names[2 * held :])

    def _deals(self, scan: Scanner | None) -> Iterator[list[int]]:
        parse = self._read_cards if self._wrapped else self._read_deal
        for cards in self._reader.read("deal", parse, _near_deal, scan):
            yield from (
                cards[start : start + self._size]
                for start in range(0, len(cards) - self._size + 1, self._size)
            )
        if self._pending:
            left = f"{plural(len(self._pending), 'card')} left over"
            raise self._reader.located(InputError(f"{left}: expected {self._size} to a deal"))

    def _read_deal(self, line: str) -> list[int]:
        cards = read_cards(self._spec.deck, line)
        if not cards:
            return cards
        if len(cards) != self._size and (self._size or len(cards) not in self._layouts):
            raise self._wrong_count(line, len(cards))
        self._check_brackets(line, len(cards))
        cards = distinct(self._spec.deck, cards, [line])
        if not self._size:
            self._size, self._first_line = len(cards), self._reader.line
        return cards

    def _read_cards(self, line: str) -> list[int]:
        """Whole deals, then the start of one more, which is also kept for the next line."""
        deck, size = self._spec.deck, self._size
        cards = self._pending + read_cards(deck, line)
        for start in range(0, len(cards), size):
            cards[start : start + size] = distinct(deck, cards[start : start + size], [line])
        self._pending = cards[len(cards) - len(cards) % size :]
        return cards

    def _check_brackets(self, line: str, size: int) -> None:
        """Brackets that cut across the hands mean another layout, such as the board first."""
        groups = [len(read_cards(self._spec.deck, group)) for group in BRACKETED.findall(line)]
        if sum(groups) != size:
            return
        held, shared = self._layouts[size]
        cuts, expected = set(accumulate(filter(None, groups))), {held, 2 * held, size}
        if not (cuts <= expected or cuts >= expected):
            board = f" and then {shared} on the board" if shared else ""
            raise InputError(
                f"the brackets hold {listed(groups, 'and')} cards: "
                f"expected {held} for each player{board}"
            )

    def _wrong_count(self, line: str, count: int) -> InputError:
        if self._size:
            expected = f"expected {self._size} cards, as on line {self._first_line}"
        else:
            expected = self._sizes_allowed()
        problem = f"{expected}, found {count} in {quote(line.strip())}"
        if not self._size or abs(count - self._size) > 1:
            flags = listed(f"--cards {size}" for size in self._layouts)
            problem += f"; if the lines were rewrapped, use {flags} (cards_per_deal in Python)"
        return InputError(problem)

    def _sizes_allowed(self) -> str:
        return f"a deal of {self._spec.name} has {listed(self._layouts)} cards"


def _near_deal(line: str) -> bool:
    """Whether half the words are cards, or cards run together with a typo among them."""
    words = split_words(line)
    cards = [word for word in words if spelt_in(word) or _mostly_cards(word)]
    return 2 * len(cards) >= len(words) or 2 * sum(map(len, cards)) > sum(map(len, words))


def _mostly_cards(word: str) -> bool:
    letters = word[:100].translate(TO_LETTERS).replace("10", "T")
    cards = sum(letters[start : start + 2] in SPELLINGS for start in range(len(letters)))
    return cards >= 2 and 4 * cards > len(letters)
