"""A perfect hash of deals up to suits, and its inverse. `protocol.Indexing` has the terms.

Users key their own tables by these indexes, so the order here can never change.
"""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, reduce
from itertools import accumulate, groupby, product
from math import comb, factorial, prod
from typing import TYPE_CHECKING, Any, overload

from lookup._arguments import read_integer
from lookup._arrays import integer_view, numpy_of, rows_of, unwrapped
from lookup._cards import MAX_CARDS, NAMES, RANK_MASKS, RANKS, SUITS
from lookup._engine import NATIVE, engine
from lookup._engine.protocol import MAX_SHAPES, Indexing
from lookup._errors import InputError, call_with_context
from lookup._inputs import iterated, refuse_unordered
from lookup._jobs import check_options, run_rows
from lookup._unchanging import Unchanging
from lookup._wording import number_text, plural, word_list
from lookup.poker._notation import check_count, parse_cards
from lookup.poker._spec import Spec

if TYPE_CHECKING:
    from lookup._hints import ArrayLike, Buffer, Indexes
    from lookup.poker._notation import Cards

    Rows = Buffer | Iterable[Cards]

Shape = tuple[int, ...]  # a suit's count in each round
Layout = tuple[Shape, ...]  # of the four suits, falling

JOB = 1 << 18 if NATIVE else 1 << 10


class Indexer(Unchanging):
    """Numbers the deals of some rounds from 0, so that those alike but for suits share a number."""

    def __init__(self, game: Any, spec: Spec, round_sizes: tuple[Any, ...]) -> None:
        sizes = tuple(read_integer(size, "the size of a round") for size in round_sizes)
        if spec.deck.jokers:
            raise InputError("a deck with jokers cannot be indexed")
        most = min(MAX_CARDS, len(spec.deck.ids))
        if not sizes or min(sizes) < 1 or sum(sizes) > most:
            found = word_list(map(number_text, sizes), "and") if sizes else "none"
            expected = f"expected rounds of 1 card or more, and {most} at most in all"
            raise InputError(f"{expected}, not {found}")
        self._spec, self._sizes, self._made_by = spec, sizes, (type(game).indexer, (game, *sizes))
        self._layouts, self._starts, self._indexing = _tables(spec.deck.ranks, sizes)

    @property
    def count(self) -> int:
        """How many indexes there are."""
        return self._starts[-1]

    def index(self, *rounds: Cards) -> int:
        """The index of a deal, given as the cards of each round."""
        if (index := engine.index_deal(self._spec.ranker, self._indexing, rounds)) is not None:
            return index
        if len(rounds) != len(self._sizes):
            raise InputError(f"expected {plural(len(self._sizes), 'round')}, found {len(rounds)}")
        groups = parse_cards(self._spec.deck, *rounds)
        for number, (cards, size) in enumerate(zip(groups, self._sizes, strict=True), 1):
            call_with_context(f"round {number}", check_count, cards, size)
        return self.index_many([b"".join(map(bytes, groups))])[0]

    @overload
    def index_many(self, rows: ArrayLike, *, threads: int | None = None) -> Indexes: ...
    @overload
    def index_many(self, rows: Rows, *, threads: int | None = None) -> array[int]: ...
    def index_many(self, rows: Any, *, threads: int | None = None) -> Any:
        """The 64-bit index of each row, which holds the cards of all the rounds in turn."""
        check_options(threads)
        width, rows = sum(self._sizes), unwrapped(rows)
        view, numpy = integer_view(rows, "card ids"), numpy_of(rows)
        if view is None:
            each = enumerate(iterated(rows, "an array or iterable of deals"))
            ids = b"".join(
                call_with_context(f"row {at}", self._read_row, row, line=at) for at, row in each
            )
            view = memoryview(ids or bytes(width)).cast("B", (len(ids) // width or 1, width))
            view = view if ids else view[:0]
        if view.ndim != 2 or not view.shape or view.shape[1] != width:
            expected = f"expected rows of {plural(width, 'card')}"
            raise InputError(f"{expected}, not the shape {view.shape}")
        out = numpy.empty(len(view), numpy.int64) if numpy else array("q", [0]) * len(view)

        def index(part: slice) -> int:
            return engine.index_rows(self._indexing, view[part], memoryview(out)[part])

        def check(row: int) -> None:
            self._read_row(next(rows_of(view[row : row + 1])))

        run_rows(index, check, (len(view),), JOB, threads)
        return out

    def cards(self, index: int) -> tuple[tuple[str, ...], ...]:
        """The rounds of one deal that has this index."""
        rounds: list[list[int]] = [[] for _ in self._sizes]
        for suit, (shape, number) in enumerate(self._suits(index)):
            left = list(map(RANKS.index, self._spec.deck.ranks))
            for cards, count in zip(rounds, shape, strict=True):
                number, place = divmod(number, comb(len(left), count))
                cards += [4 * left.pop(at) + len(SUITS) - 1 - suit for at in _subset(place, count)]
        return tuple(tuple(NAMES[card] for card in sorted(cards, reverse=True)) for cards in rounds)

    def size(self, index: int) -> int:
        """How many deals have this index."""
        return factorial(len(SUITS)) // prod(map(factorial, Counter(self._suits(index)).values()))

    def _suits(self, index: int) -> Iterator[tuple[Shape, int]]:
        if not 0 <= (index := read_integer(index, "an index")) < self.count:
            raise InputError(
                f"expected an index from 0 to {self.count - 1}, not {number_text(index)}"
            )
        which = bisect_right(self._starts, index) - 1
        index -= self._starts[which]
        for shape, suits, multisets in _groups(len(self._spec.deck.ranks), self._layouts[which]):
            index, place = divmod(index, multisets)
            for later, member in zip(range(suits - 1, -1, -1), _subset(place, suits), strict=True):
                yield shape, member - later

    def _read_row(self, row: Any) -> bytes:
        if len(self._sizes) > 1:
            refuse_unordered(row, "the cards of each round in turn")
        return bytes(check_count(parse_cards(self._spec.deck, row)[0], sum(self._sizes)))


def _subset(place: int, size: int) -> Iterator[int]:
    """The members, falling, of the subset at this place in colexicographic order."""
    for left in range(size, 0, -1):
        members = range(left - 1, left + place + 1)
        member = members[bisect_right(members, place, key=lambda n: comb(n, left)) - 1]
        place -= comb(member, left)
        yield member


def _ways(ranks: int, shape: Shape) -> int:
    """To choose the ranks of one suit."""
    used = zip(accumulate(shape, initial=0), shape, strict=False)
    return prod(comb(max(ranks - before, 0), count) for before, count in used)


def _groups(ranks: int, layout: Layout) -> Iterator[tuple[Shape, int, int]]:
    """Each shape, how many suits have it, and in how many ways."""
    for shape, same in groupby(layout):
        suits = len(list(same))
        yield shape, suits, comb(_ways(ranks, shape) + suits - 1, suits)


@cache
def _tables(ranks: str, sizes: tuple[int, ...]) -> tuple[list[Layout], list[int], Indexing]:
    def number(shape: Shape) -> int:
        pairs = zip(shape, sizes, strict=False)
        return reduce(lambda so_far, pair: so_far * (pair[1] + 1) + pair[0], pairs, 0)

    splits = ([four for four in product(range(n + 1), repeat=4) if sum(four) == n] for n in sizes)
    every = {tuple(sorted(zip(*rounds, strict=True), reverse=True)) for rounds in product(*splits)}
    layouts = sorted(each for each in every if all(sum(shape) <= len(ranks) for shape in each))
    second, third, fourth = (max(number(each[suit]) for each in layouts) + 1 for suit in (1, 2, 3))
    layout_of, factors, starts = array("H", [0]) * (second * third * fourth), array("Q"), [0]
    for which, layout in enumerate(layouts):
        _, a, b, c = map(number, layout)
        layout_of[(a * third + b) * fourth + c] = which
        factors.append(starts[-1])
        scale, suits_left = 1, len(SUITS)
        for _, suits, multisets in _groups(len(ranks), layout):
            for alike in range(suits, 0, -1):
                factors.extend(scale * (size == alike) for size in range(1, suits_left + 1))
                suits_left -= 1
            scale *= multisets
        starts.append(starts[-1] + scale)

    scales = array("I", [0]) * (MAX_SHAPES * len(sizes))
    for done in range(len(sizes)):
        for shape in product(*(range(size + 1) for size in sizes[:done])):
            scales[done * MAX_SHAPES + number(shape)] = _ways(len(ranks), shape)
    bits = array("Q", [0]) * 256
    for (at, rank), suit in product(enumerate(ranks), range(len(SUITS))):
        bits[4 * RANKS.index(rank) + suit] = 1 << 16 * suit + at
    indexing = Indexing(bytes(sizes), bits, _subsets(), scales, (third, fourth), layout_of, factors)
    return layouts, starts, indexing


@cache
def _subsets() -> array[int]:
    """Masks of one size rise in colexicographic order."""
    seen, subsets = [0] * (len(RANKS) + 1), array("H")
    for size in map(int.bit_count, range(RANK_MASKS)):
        subsets.append(8 * seen[size] + size if size <= MAX_CARDS else 0)
        seen[size] += 1
    return subsets
