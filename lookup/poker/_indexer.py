"""A perfect hash of deals up to suits, and its inverse. `_index_tables` explains the numbering.

A *round* is some cards that are dealt together, and whose order does not matter: hold'em on the
flop has rounds of 2 and 3. Deals that differ only by a renaming of the suits get one *index*, and
the indexes leave no gaps.
"""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from math import comb, factorial, prod
from typing import TYPE_CHECKING, Any, NamedTuple, overload

from lookup._arguments import read_integer
from lookup._arrays import integer_view, numpy_of, rows_of, unwrapped
from lookup._cards import MAX_CARDS, NAMES, RANKS, SUITS
from lookup._engine import NATIVE, engine
from lookup._errors import InputError, call_with_context
from lookup._inputs import iterated, refuse_unordered
from lookup._jobs import check_options, run_rows
from lookup._unchanging import Unchanging
from lookup._wording import number_text, plural, word_list
from lookup.poker._index_tables import Shape, groups_of, index_tables, multiset_at, subset_at
from lookup.poker._notation import check_count, parse_cards
from lookup.poker._spec import Spec

if TYPE_CHECKING:
    from lookup._hints import ArrayLike, Buffer, Indexes
    from lookup.poker._notation import Cards

    Rows = Buffer | Iterable[Cards]

ROWS_A_JOB = 1 << 18 if NATIVE else 1 << 10


class SuitCards(NamedTuple):
    """The cards that one suit has in a deal."""

    shape: Shape  # how many each round has
    number: int  # which ranks they are


class Indexer(Unchanging):
    """Numbers the deals of some rounds from 0, so that those alike but for suits share a number."""

    def __init__(self, game: Any, spec: Spec, round_sizes: tuple[object, ...]) -> None:
        self._spec = spec
        self._sizes = _read_sizes(spec, round_sizes)
        self._made_by = type(game).indexer, (game, *self._sizes)
        self._layouts, self._starts, self._indexing = index_tables(spec.deck.ranks, self._sizes)

    @property
    def count(self) -> int:
        """How many indexes there are."""
        return self._starts[-1]

    def index(self, *rounds: Cards) -> int:
        """Return the index of a deal, given the cards of each round. Bad cards raise InputError.

        >>> hands = poker.indexer(2)
        >>> hands.index("Ah Kh") == hands.index("Ks As")
        True
        """
        # The engine reads the usual spellings, and leaves any other, or any fault, to the parser.
        index = engine.index_deal(self._spec.ranker, self._indexing, rounds)
        if index is not None:
            return index

        if len(rounds) != len(self._sizes):
            raise InputError(f"expected {plural(len(self._sizes), 'round')}, found {len(rounds)}")
        row: list[int] = []
        for place, cards in enumerate(parse_cards(self._spec.deck, *rounds)):
            call_with_context(f"round {place + 1}", check_count, cards, self._sizes[place])
            row += cards
        return self.index_many([row])[0]

    @overload
    def index_many(self, rows: ArrayLike, *, threads: int | None = None) -> Indexes: ...
    @overload
    def index_many(self, rows: Rows, *, threads: int | None = None) -> array[int]: ...
    def index_many(self, rows: object, *, threads: int | None = None) -> Indexes | array[int]:
        """Return the 64-bit index of each row, which holds the cards of all the rounds in turn.

        `threads` limits how many threads share a large array. A bad row raises InputError.

        >>> len(set(poker.indexer(2).index_many(["Ah Kh", "As Ks", "As Kd"])))
        2
        """
        check_options(threads)
        rows = unwrapped(rows)
        ids = self._read_rows(rows)
        numpy = numpy_of(rows)
        indexes = numpy.empty(len(ids), numpy.int64) if numpy else array("q", [0]) * len(ids)

        def index(part: slice) -> int:
            return engine.index_rows(self._indexing, ids[part], memoryview(indexes)[part])

        def refuse(row: int) -> None:
            (cards,) = rows_of(ids[row : row + 1])
            self._read_row(cards)

        run_rows(index, refuse, (len(ids),), ROWS_A_JOB, threads)
        return indexes

    def cards(self, index: int) -> tuple[tuple[str, ...], ...]:
        """Return the rounds of one deal that has this index. A bad index raises InputError.

        >>> hands = poker.indexer(2)
        >>> hands.index(*hands.cards(100))
        100
        """
        rounds: list[list[int]] = [[] for _ in self._sizes]
        suit = len(SUITS)
        for shape, number in self._suits_of(index):
            suit -= 1  # Spades take the first shape, and clubs the last.
            ranks_left = [RANKS.index(rank) for rank in self._spec.deck.ranks]
            for ids, count in zip(rounds, shape, strict=True):
                # The number has a digit for each round: its subset of the ranks that are left.
                number, digit = divmod(number, comb(len(ranks_left), count))
                for place in subset_at(digit, count):
                    ids.append(len(SUITS) * ranks_left.pop(place) + suit)
        return tuple(map(_falling_names, rounds))

    def size(self, index: int) -> int:
        """Return the number of deals that have this index. A bad index raises InputError.

        >>> hands = poker.indexer(2)
        >>> hands.size(hands.index("As Ad"))
        6
        """
        # Swapping suits that have the same cards gives the same deal.
        alike = Counter(self._suits_of(index)).values()
        return factorial(len(SUITS)) // prod(map(factorial, alike))

    def _suits_of(self, given: object) -> Iterator[SuitCards]:
        """The four suits of the deal that has this index, in the order of its layout."""
        index = read_integer(given, "an index")
        if not 0 <= index < self.count:
            expected = f"expected an index from 0 to {self.count - 1}"
            raise InputError(f"{expected}, not {number_text(index)}")

        layout_place = bisect_right(self._starts, index) - 1
        digits = index - self._starts[layout_place]
        for group in groups_of(len(self._spec.deck.ranks), self._layouts[layout_place]):
            digits, digit = divmod(digits, group.multisets)
            for number in multiset_at(digit, group.suits):
                yield SuitCards(group.shape, number)

    def _read_rows(self, rows: object) -> memoryview:
        """A row of ids for each deal. Those of an array are left for the engine to check."""
        width = sum(self._sizes)
        ids = integer_view(rows, "card ids")
        if ids is not None:
            if ids.shape is None or ids.shape[1:] != (width,):
                expected = f"expected rows of {plural(width, 'card')}"
                raise InputError(f"{expected}, not the shape {ids.shape}")
            return ids

        flat = bytearray()
        for row, cards in enumerate(iterated(rows, "an array or iterable of deals")):
            flat.extend(call_with_context(f"row {row}", self._read_row, cards, line=row))
        if not flat:  # A view cannot be cast to a shape that has no rows, but can be cut to one.
            return memoryview(bytes(width)).cast("B", (1, width))[:0]
        return memoryview(flat).cast("B", (len(flat) // width, width))

    def _read_row(self, cards: Cards) -> list[int]:
        if len(self._sizes) > 1:
            refuse_unordered(cards, "the cards of each round in turn")
        (ids,) = parse_cards(self._spec.deck, cards)
        return check_count(ids, sum(self._sizes))


def _read_sizes(spec: Spec, given: tuple[object, ...]) -> tuple[int, ...]:
    sizes = tuple(read_integer(size, "the size of a round") for size in given)
    if spec.deck.jokers:
        raise InputError("a deck with jokers cannot be indexed")
    most = min(MAX_CARDS, len(spec.deck.ids))
    if not sizes or min(sizes) < 1 or sum(sizes) > most:
        listed = word_list(map(number_text, sizes), "and") if sizes else "none"
        expected = f"expected rounds of 1 card or more, and {most} at most in all"
        raise InputError(f"{expected}, not {listed}")
    return sizes


def _falling_names(ids: list[int]) -> tuple[str, ...]:
    return tuple([NAMES[card] for card in sorted(ids, reverse=True)])
