"""The hands of one board against weights that change, as a solver needs them."""

from array import array
from functools import cached_property
from itertools import combinations
from math import comb
from typing import TYPE_CHECKING, Any, NoReturn, overload

from lookup._cards import FLOP, NAMES, RIVER, bits_of, ids_of
from lookup._engine import engine
from lookup._engine.protocol import HEAVIEST, ORDER_SIZE
from lookup._errors import InputError, within
from lookup._support import Unchanging
from lookup._support.arrays import import_numpy, numpy_of, unwrapped
from lookup.poker._batches.checking import first_bad_row
from lookup.poker._equity.by_hand import IN_TWO_HANDS, equities, read_board
from lookup.poker._equity.work import JOB
from lookup.poker._ranges.range import ANY_CARDS, ZEROS
from lookup.poker._ranges.reading import read_live_vector
from lookup.poker._ranges.vectors import SIZE, is_vector, live_vector
from lookup.poker._spec import Spec

if TYPE_CHECKING:
    from lookup._support.hints import ArrayLike, Floats
    from lookup.poker._ranges import Player

ONE_VECTOR = (SIZE,)
BOARD_COST = 5_000


class Matchups(Unchanging):
    """Each of the 1,326 hands against a range, on one board. A hand that it blocks gets 0."""

    def __init__(self, game: object, spec: Spec, board: Any) -> None:
        self._game, self._spec = game, spec
        self._board, self._deck = read_board(spec, board, ())
        self._identity, self._to_come = (game, self._board), RIVER - self._board.bit_count()
        self._runouts = comb(self._deck.bit_count() - IN_TWO_HANDS, self._to_come)  # for two hands
        self._live = self._sorted([self._board])

    def __repr__(self) -> str:
        return f"{self._game!r}.matchups({' '.join(NAMES[card] for card in ids_of(self._board))!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return getattr(self._game, "matchups"), (ids_of(self._board),)  # noqa: B009

    if TYPE_CHECKING:

        @overload
        def margin(self, weights: ArrayLike) -> Floats: ...
        @overload
        def margin(self, weights: Player) -> array[float]: ...

    def margin(self, weights: Any) -> Any:
        """The weight that each hand beats, less that which beats it; the mean over runouts.

        `weights` is a range, or an array of the shape (N, 1326).
        """
        if self._to_come <= RIVER - FLOP:
            return self._weigh(self._orders, weights, False, self._runouts)
        found = self.met(weights)  # which checks them
        if getattr(found, "ndim", 1) == 1:
            found[:] = self._margin_preflop(weights)
        for row, own in enumerate(unwrapped(weights) if getattr(found, "ndim", 1) == 2 else ()):
            found[row] = self._margin_preflop(own)
        return found

    if TYPE_CHECKING:

        @overload
        def met(self, weights: ArrayLike) -> Floats: ...
        @overload
        def met(self, weights: Player) -> array[float]: ...

    def met(self, weights: Any) -> Any:
        """The weight that each hand can meet: that of the hands which share no card with it."""
        return self._weigh(self._live, weights, True, 1)

    @cached_property
    def _orders(self) -> "array[int]":
        runouts = map(sum, combinations(bits_of(self._deck), self._to_come))
        return (
            self._sorted([self._board | each for each in runouts]) if self._to_come else self._live
        )

    def _sorted(self, boards: list[int]) -> "array[int]":
        orders = array("I", [0]) * (ORDER_SIZE * len(boards))
        engine.sort_hands(self._spec.ranker, array("Q", boards), orders)
        return orders

    def _margin_preflop(self, weights: Any) -> "array[float]":
        """There are too many boards to keep sorted."""
        found = equities(self._spec, "random", weights, ids_of(self._board), (), None, None)
        pairs = zip(found.shares, found.met, strict=True)
        return array("d", [met and (2 * share - 1) * met for share, met in pairs])

    def _weigh(self, orders: "array[int]", weights: Any, wants_met: bool, divisor: int) -> Any:
        numpy = numpy_of(weights)
        if not (
            numpy
            and type(weights) is numpy.ndarray
            and weights.shape == ONE_VECTOR
            and weights.dtype == numpy.float64
            and weights.flags.carray
        ):
            numpy = numpy_of(weights := self._doubles(weights))
        if not numpy or weights.ndim == 1:
            out = numpy.empty(SIZE) if numpy else ZEROS[:]
            return (
                out
                if engine.weigh_sorted(orders, weights, wants_met, divisor, out) < 0
                else _refuse(weights)
            )
        out = numpy.empty(weights.shape)
        if weights.ndim != 2:
            raise InputError(f"expected the shape (1326,) or (N, 1326), not {weights.shape}")

        def weigh(rows: slice) -> int:
            return engine.weigh_sorted(orders, weights[rows], wants_met, divisor, out[rows])

        size = max(1, JOB // (BOARD_COST * len(orders) // ORDER_SIZE))
        bad = (
            weigh(slice(None))
            if len(weights) <= size // 4
            else first_bad_row(weigh, len(weights), size, None)
        )
        try:
            return _refuse(weights[bad]) if bad >= 0 else out
        except InputError as error:
            raise within(error, f"row {bad}", bad) from None

    def _doubles(self, weights: Any) -> Any:
        """A NumPy array stays one, and a batch becomes one."""
        is_rows = isinstance(weights, list | tuple) and weights and is_vector(weights[0])
        if not is_rows and getattr(weights, "ndim", 1 + hasattr(type(weights), "columns")) == 1:
            vector, _ = read_live_vector(self._spec, weights, self._deck, "weights", True)
            return numpy.frombuffer(vector) if (numpy := numpy_of(weights)) else vector
        numpy = import_numpy("a batch of weights")
        if is_rows and {is_vector(row) and len(row) for row in weights} != {SIZE}:
            raise InputError("expected 1,326 weights in each row")
        rows = numpy.asarray(unwrapped(weights))
        if rows.dtype.kind not in "fiub":
            raise TypeError(f"expected weights as numbers, not {rows.dtype}")
        if rows.shape[-1:] != (SIZE,):
            raise InputError(f"expected the shape (1326,) or (N, 1326), not {rows.shape}")
        return numpy.require(rows, numpy.float64, "CA")


def _refuse(weights: Any) -> NoReturn:
    live_vector(weights, ANY_CARDS)
    raise InputError(f"a weight is too large to be summed: expected at most {HEAVIEST}")
