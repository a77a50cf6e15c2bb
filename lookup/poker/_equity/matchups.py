"""`Matchups`: every hand against a range, on one board, for a solver that asks many times.

The hands are sorted by strength once for each runout of the board. Such an *order* is kept, so each
later question only adds up weights. A *vector* has a weight for each of the 1,326 hands, and a
*batch* has a vector in each row.
"""

from __future__ import annotations

from array import array
from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING, Any, NoReturn, Protocol, overload

from lookup._arrays import as_array, import_numpy, labels_of, numpy_of, unwrapped_in_order
from lookup._cards import FLOP, bits_of, ids_of, mask_of, names_of
from lookup._engine import engine
from lookup._engine.protocol import HEAVIEST, ORDER_SIZE, Cards
from lookup._errors import InputError
from lookup._jobs import JOB, run_rows
from lookup._suits import PLACES, SIZE
from lookup._unchanging import Unchanging
from lookup._wording import quote
from lookup.poker._equity.each_hand import equities
from lookup.poker._equity.vectors import read_position
from lookup.poker._notation import card_words, spelt_in
from lookup.poker._ranges import ZEROS, Player, is_vector, live_vector, read_live_vector
from lookup.poker._ranges.parts import is_hands
from lookup.poker._spec import Spec

if TYPE_CHECKING:
    from lookup._hints import ArrayLike, Floats

    Doubles = Floats | array[float]

ORDER_COST = 5_000  # The work of weighing one vector on one sorted board.


class _Game(Protocol):
    def matchups(self, board: Cards) -> Matchups: ...


class Matchups(Unchanging):
    """Each of the 1,326 hands against a range, on one board. A hand that it blocks gets 0."""

    def __init__(self, game: _Game, spec: Spec, board: Cards) -> None:
        self._spec = spec
        self._position = read_position(spec, board)
        self._runouts = self._position.runouts_of_two_hands()
        # Even on an unfinished board, this order says which hands are live.
        self._board_order = self._orders_on([self._position.board])

        board_text = " ".join(reversed(names_of(self._position.board)))
        self._made_by = (type(game).matchups, (game, board_text))

    @overload
    def margin(self, weights: ArrayLike) -> Floats: ...
    @overload
    def margin(self, weights: Player) -> array[float]: ...
    def margin(self, weights: object) -> Doubles:
        """Return for each hand the weight that it beats, less the weight that beats it.

        Before the river, this is the mean over the runouts. `weights` is the opposing range, or an
        array of the shape (N, 1326). Bad weights raise InputError.

        >>> river = poker.matchups("Qh 7h 2c 3s 9d")
        >>> river.margin("AA")[poker.combinations().index(("Ks", "Kd"))]
        -6.0
        """
        if self._position.board.bit_count() < FLOP:
            return self._margins_before_flop(weights)
        doubles = self._read(weights)
        return _weigh(self._runout_orders, doubles, wants_met=False, divisor=self._runouts)

    @overload
    def met(self, weights: ArrayLike) -> Floats: ...
    @overload
    def met(self, weights: Player) -> array[float]: ...
    def met(self, weights: object) -> Doubles:
        """Return for each hand the weight of the opposing hands that share no card with it.

        `weights` is the opposing range, or an array of the shape (N, 1326). Bad weights raise
        InputError.

        >>> river = poker.matchups("Qh 7h 2c 3s 9d")
        >>> river.met("AA")[poker.combinations().index(("As", "Kd"))]
        3.0
        """
        return _weigh(self._board_order, self._read(weights), wants_met=True, divisor=1)

    @cached_property
    def _runout_orders(self) -> array[int]:
        position = self._position
        if not position.to_come:
            return self._board_order
        runouts = combinations(bits_of(position.deck), position.to_come)
        return self._orders_on([position.board | sum(cards) for cards in runouts])

    def _orders_on(self, boards: list[int]) -> array[int]:
        orders = array("I", [0]) * (ORDER_SIZE * len(boards))
        engine.sort_hands(self._spec.ranker, array("Q", boards), orders)
        return orders

    def _margins_before_flop(self, weights: object) -> Doubles:
        """There are too many runouts to keep their orders, so each vector is worked out afresh."""
        doubles = self._read(weights)
        # This refuses any bad weight, and makes an array of the right kind and shape to fill.
        margins = _weigh(self._board_order, doubles, wants_met=True, divisor=1)
        if isinstance(margins, array) or margins.ndim == 1:
            margins[:] = self._margins_by_equities(doubles)
        else:
            for row, vector in enumerate(as_array(doubles)):
                margins[row] = self._margins_by_equities(vector)
        return margins

    def _margins_by_equities(self, vector: Doubles) -> array[float]:
        board = ids_of(self._position.board)
        result = equities(self._spec, "random", vector, board, dead=(), threads=None, progress=None)
        margins = array("d")
        for share, met in zip(result.shares, result.met, strict=True):
            # A hand that meets nothing has a share of NaN.
            margins.append((2 * share - 1) * met if met else 0.0)
        return margins

    def _read(self, weights: object) -> Doubles:
        """Weights as the engine takes them. A NumPy array stays one, and a batch becomes one."""
        numpy = numpy_of(weights)
        if numpy and _is_ready(numpy, weights):
            ready: Floats = numpy.asarray(weights)
            return ready
        if _is_batch(weights):
            return _read_batch(weights)

        deck = self._position.deck
        vector, _ = read_live_vector(self._spec, weights, deck, "weights", may_be_empty=True)
        return numpy.frombuffer(vector) if numpy else vector


def _weigh(orders: array[int], weights: Doubles, wants_met: bool, divisor: int) -> Doubles:
    """Each hand's margin, or else the weight that it meets, summed over the orders and divided."""
    if not isinstance(weights, array) and weights.ndim == 2:
        return _weigh_batch(orders, weights, wants_met, divisor)
    return _weigh_vector(orders, weights, wants_met, divisor)


def _weigh_vector(orders: array[int], weights: Any, wants_met: bool, divisor: int) -> Doubles:
    """`weights` is `Doubles`, but NumPy's types do not say that its arrays are buffers."""
    out = ZEROS[:] if type(weights) is array else numpy_of(weights).empty(SIZE)
    bad_row = engine.weigh_sorted(orders, weights, wants_met, divisor, out)
    if bad_row >= 0:
        _refuse(weights)
    return out


def _weigh_batch(orders: array[int], weights: Floats, wants_met: bool, divisor: int) -> Floats:
    out: Floats = numpy_of(weights).empty(weights.shape)

    def weigh_rows(rows: slice) -> int:
        return engine.weigh_sorted(orders, weights[rows].data, wants_met, divisor, out[rows].data)

    def refuse_row(row: int) -> None:
        _refuse(weights[row])

    row_work = ORDER_COST * len(orders) // ORDER_SIZE
    rows_a_job = max(1, JOB // row_work)
    run_rows(weigh_rows, refuse_row, (len(weights),), rows_a_job, None)
    return out


def _refuse(vector: Doubles) -> NoReturn:
    """Say what is wrong with a vector in which the engine found a bad weight."""
    live_vector(vector)  # This refuses a weight that is negative or not finite.
    raise InputError(f"a weight is too large to be summed: expected at most {HEAVIEST}")


def _is_ready(numpy: Any, weights: Any) -> bool:
    """Whether the engine can read this NumPy array as one vector, with no copy."""
    if type(weights) is not numpy.ndarray or weights.shape != (SIZE,):
        return False
    return bool(weights.dtype == numpy.float64 and weights.flags.carray)


def _is_batch(weights: object) -> bool:
    if isinstance(weights, list | tuple) and weights and is_vector(weights[0]):
        return True
    if hasattr(weights, "ndim"):
        return bool(weights.ndim != 1)
    return hasattr(type(weights), "columns")  # Some frames have no `ndim`.


def _read_batch(weights: object) -> Floats:
    numpy = import_numpy("a batch of weights")
    if isinstance(weights, list | tuple):
        if not all(is_vector(row) and len(row) == SIZE for row in weights):
            raise InputError("expected 1,326 weights in each row")
        rows = as_array([_in_order_of_hands(row) for row in weights])
    else:
        rows = as_array(_in_order_of_hands(weights))

    if rows.dtype.kind not in "fiub":  # Floats, integers with or without a sign, and booleans.
        raise TypeError(f"expected weights as numbers, not {rows.dtype}")
    if rows.ndim not in (1, 2) or rows.shape[-1] != SIZE:
        raise InputError(f"expected the shape (1326,) or (N, 1326), not {rows.shape}")
    doubles: Floats = numpy.require(rows, numpy.float64, ["C_CONTIGUOUS", "ALIGNED"])
    return doubles


def _in_order_of_hands(weights: object) -> object:
    """Weights that are labelled by hands are put in the order of `combinations()`."""
    names = [_text_of(label) for label in labels_of(weights)]
    places = [_place_of(name) for name in names]
    # A label such as 22 is a place, though it also spells a class of hands.
    names_classes = any(is_hands(name) for name in names if not name.isdigit())
    if not names_classes and all(place is None for place in places):
        return unwrapped_in_order(weights)

    column_of: dict[int, int] = {}
    for column, (name, place) in enumerate(zip(names, places, strict=True)):
        if place is None or place in column_of:
            problem = "expected the labels of the weights to name each hand once, such as 'AsKs'"
            raise InputError(f"{problem}, found {quote(name)}", token=name)
        column_of[place] = column
    if len(column_of) != SIZE:
        raise InputError(f"expected 1,326 weights, one for each hand, found {len(column_of):,}")
    columns = [column_of[place] for place in range(SIZE)]
    return as_array(weights)[..., columns]


def _text_of(label: object) -> str:
    """A label may be a pair of cards, as in `combinations()`."""
    if isinstance(label, tuple):
        return "".join(map(str, label))
    return str(label)


def _place_of(name: str) -> int | None:
    """Where the hand of this name stands among the 1,326, or None if it is no such hand."""
    cards = spelt_in("".join(card_words(name)))
    if not cards or len(cards) != 2:
        return None
    return PLACES.get(mask_of(cards))
