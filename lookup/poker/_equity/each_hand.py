"""Answers for each of the 1,326 hands, and one hand's potential against them."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from functools import cache, cached_property, partial
from itertools import combinations, repeat
from math import comb, fsum, ldexp, ulp
from operator import add, itemgetter, truediv
from sys import float_info
from typing import TYPE_CHECKING, Any, cast, overload

from lookup._arguments import read_count
from lookup._arrays import as_array, import_numpy, labels_of, numpy_of, unwrapped_in_order
from lookup._cards import FLOP, RIVER, TURN, bits_of, ids_of, mask_of, names_of
from lookup._engine import engine
from lookup._engine.protocol import HEAVIEST, LARGEST_POWER, ORDER_SIZE, Request, Vectors
from lookup._errors import InputError
from lookup._jobs import JOB, Progress, Task, check_options, run_rows, run_tasks
from lookup._suits import COMBINATIONS, IDENTITY, PLACES, SIZE, permuted, symmetries
from lookup._unchanging import Unchanging
from lookup._wording import plural, quote
from lookup.poker._equity import methods
from lookup.poker._equity.methods import RANDOM, Sizes
from lookup.poker._notation import card_words, read_masks, spelt_in
from lookup.poker._ranges import ZEROS, Player, Range, is_vector, live_vector, read_live_vector
from lookup.poker._ranges.parts import is_hands
from lookup.poker._spec import Spec
from lookup.poker.results import Equities, Potential

if TYPE_CHECKING:
    from lookup._hints import ArrayLike, Floats

Sums = list["array[float]"]

BOARD_COST = 13_000  # however narrow the ranges
SLOW_BOARD_COST = 130_000  # where its hands must be ranked one by one
MAX_BINS = 10_000
IN_TWO_HANDS = 4
ONE_VECTOR = (SIZE,)
SORTED_BOARD_COST = 5_000


def _plan(spec: Spec, vectors: Vectors) -> list[Task[Any]]:
    """The table, less the boards that hold a dead card; or else a sweep."""
    sizes = Sizes((RANDOM, RANDOM), 2, RIVER - vectors.board.bit_count(), vectors.deck.bit_count())
    if vectors.board or not methods.by_preflop_table(spec, sizes):
        return [_sweep_hands(spec, vectors)]
    ranges, sums = tuple(map(Range.of_vector, cast(Sums, vectors[:2]))), [ZEROS[:], ZEROS[:]]
    engine.sum_matchups(Request(ranges, 2, 0, RIVER, vectors.deck), methods.preflop(), *sums)
    dead = methods.dead_cards(spec.deck.mask, vectors.deck)
    others = [vectors._replace(board=card, deck=deck) for card, deck in dead]
    return [Task(lambda *_: sums, 1, 1), *[_sweep_hands(spec, own, -1) for own in others]]


def _added(one: Sums, other: Sums) -> Sums:
    return [array("d", map(add, *pair)) for pair in zip(one, other, strict=True)]


def _sweep_hands(spec: Spec, vectors: Vectors, sign: int = 1) -> Task[Any]:
    orders, boards, cost = _boards(spec, vectors)

    def run(start: int, stop: int) -> Sums:
        met, won = ZEROS[:], ZEROS[:]
        engine.sweep_hands(spec.ranker, vectors, (b"".join(orders), start, stop), met, won, None)
        return [met, won]

    finish = partial(_spread, orders, sign) if sign * len(orders) != 1 else None
    return tuple.__new__(Task, (run, boards, cost, finish))


def _boards(spec: Spec, vectors: Vectors) -> tuple[list[bytes], int, int]:
    """The question's symmetries, the number of boards, and the cost of each."""
    own, opposing, board, deck = vectors
    orders, shown = [IDENTITY], board.bit_count()
    # A turn has too few runouts to repay the search.
    if shown < TURN and (possible := symmetries((board, deck), ())[1:]):
        sides = tuple(map(bool, own)), tuple(opposing)
        orders += [order for order in possible if tuple(map(_moved(order), sides)) == sides]
    cost = BOARD_COST if spec.is_like_holdem else SLOW_BOARD_COST
    return orders, comb(deck.bit_count(), RIVER - shown), cost // len(orders) + methods.SKIP_COST


def _spread(orders: list[bytes], sign: int, sums: Sums) -> Sums:
    """One board stood for its class, so each hand takes the mean of the hands alike to it."""
    alike = (zip(*[_moved(suits)(each) for suits in orders], strict=True) for each in sums)
    return [array("d", map(truediv, map(fsum, each), repeat(sign * len(orders)))) for each in alike]


@cache
def _moved(suits: bytes) -> itemgetter[Any]:
    """It gives a vector's items as they lie once the suits are permuted."""
    return itemgetter(*(PLACES[permuted(hand, suits)] for hand in COMBINATIONS))


def _read(
    spec: Spec, hands: list[Any], board: Any, dead: Any = (), has_runouts: bool = False
) -> tuple[Sequence[int], int, int]:
    """The masks of any hand, of the board, and of the deck."""
    if spec.range_size != 2 or spec.full_board != RIVER or spec.low:
        needs = "this needs two cards in hand and a board of five"
        raise InputError(f"{needs}, which {spec.title} lacks")
    held, shown, deck = masks = read_masks(spec, hands, board, dead)
    size, left = shown.bit_count(), deck.bit_count()
    if held and held[0].bit_count() != 2:
        raise InputError(f"expected 2 cards in hand, found {held[0].bit_count()}")
    if has_runouts and size not in (FLOP, TURN):
        raise InputError(f"expected a flop or a turn, found {plural(size, 'card')}")
    if size > RIVER:
        raise InputError(f"expected a board of at most {RIVER} cards, found {size}")
    if left < (needed := IN_TWO_HANDS + RIVER - size):
        raise InputError(f"this deal needs {needed} more cards, but {left} are left")
    return masks


def equities(
    spec: Spec, hands: Any, opponent: Any, board: Any, dead: Any, threads: Any, progress: Progress
) -> Equities:
    _, shown, deck = _read(spec, [], board, dead)
    check_options(threads, progress)
    own, heaviest = read_live_vector(spec, hands, deck, "hands", may_be_empty=True)
    opposing, power = _opposing(spec, opponent, deck, may_be_empty=True)
    if heaviest and power is not None:
        vectors = tuple.__new__(Vectors, (own, opposing, shown, deck))
        met, won = run_tasks(_plan(spec, vectors), _added, threads, progress)
    else:
        met, won = ZEROS[:], ZEROS[:]
    engine.find_shares(met, won, comb(deck.bit_count() - IN_TWO_HANDS, RIVER - shown.bit_count()))
    if power and max(met) < ldexp(1, float_info.max_exp - 1 - power):
        met = array("d", [ldexp(weight, power) for weight in met])
    if numpy := numpy_of(hands) or numpy_of(opponent):
        won, met, own = map(numpy.frombuffer, (won, met, own))
    return Equities(shares=won, met=met, weights=own)


def histograms(
    spec: Spec, board: Any, bins: Any, opponent: Any, threads: Any, progress: Progress
) -> Any:
    check_options(threads, progress)
    bins = read_count(bins, "bins", 1, MAX_BINS)
    _, shown, deck = _read(spec, [], board, has_runouts=True)
    opposing, _ = _opposing(spec, opponent, deck, may_be_empty=True)
    vectors = Vectors(read_live_vector(spec, "random", deck, "hands")[0], opposing, shown, deck)
    numpy, (orders, boards, cost) = import_numpy("histograms"), _boards(spec, vectors)

    def run(start: int, stop: int) -> Any:
        counts, steps = numpy.zeros(SIZE * bins, numpy.int32), (b"".join(orders), start, stop)
        engine.sweep_hands(spec.ranker, vectors, steps, None, None, memoryview(counts))
        return counts.reshape(-1, bins)

    counts = run_tasks([Task(run, boards, cost)], add, threads, progress)
    alike = [counts[list(_moved(suits)(range(SIZE)))] for suits in orders[1:]]
    return sum(alike, counts) // len(orders) if alike else counts


def potential(spec: Spec, cards: Any, board: Any, opponent: Any) -> Potential:
    (hand,), shown, deck = _read(spec, [cards], board, has_runouts=True)
    opposing, _ = _opposing(spec, opponent, deck, may_be_empty=False)
    sums, mean_square = engine.weigh_potential(spec.ranker, hand, shown, deck, opposing)
    ahead, tied, behind = sums[0::3], sums[1::3], sums[2::3]
    a, t, b = fsum(ahead), fsum(tied), fsum(behind)
    wins, ties = (ahead[end] + tied[end] + behind[end] for end in (0, 1))
    return Potential(
        now=_ratio(2 * a + t, 2 * (a + t + b)),
        positive=_ratio(2 * behind[0] + behind[1] + tied[0], 2 * b + t),
        negative=_ratio(2 * ahead[2] + tied[2] + ahead[1], 2 * a + t),
        share=_ratio(2 * wins + ties, 2 * (a + t + b)),
        mean_square=min(mean_square, 1.0),
    )


def _opposing(spec: Spec, opponent: Any, deck: int, may_be_empty: bool) -> tuple[Any, int | None]:
    """Its weights, light enough to be summed; and the power of two that they then lack, or None
    if all are 0."""
    weights, heaviest = read_live_vector(spec, opponent, deck, "opponent", may_be_empty)
    if heaviest <= 2.0**LARGEST_POWER:
        return weights, 0 if heaviest else None
    power = float_info.max_exp - LARGEST_POWER
    return array("d", [each and max(ldexp(each, -power), ulp(0)) for each in weights]), power


def _ratio(part: float, whole: float) -> float:
    return min(max(part / whole, 0.0), 1.0) if whole > 0 else 0.0


class Matchups(Unchanging):
    """Each of the 1,326 hands against a range, on one board. A hand that it blocks gets 0."""

    def __init__(self, game: Any, spec: Spec, board: Any) -> None:
        _, self._board, self._deck = _read(spec, [], board)
        self._spec, self._to_come = spec, RIVER - self._board.bit_count()
        self._made_by = type(game).matchups, (game, " ".join(names_of(self._board)[::-1]))
        self._runouts = comb(self._deck.bit_count() - IN_TWO_HANDS, self._to_come)  # for two hands
        self._live = self._sorted([self._board])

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
        else:
            for row, own in enumerate(self._doubles(weights)):
                found[row] = self._margin_preflop(own)
        return found

    @overload
    def met(self, weights: ArrayLike) -> Floats: ...
    @overload
    def met(self, weights: Player) -> array[float]: ...
    def met(self, weights: Any) -> Any:
        """The weight that each hand can meet: that of the hands which share no card with it."""
        return self._weigh(self._live, weights, True, 1)

    @cached_property
    def _orders(self) -> array[int]:
        runouts = map(sum, combinations(bits_of(self._deck), self._to_come))
        boards = [self._board | each for each in runouts]
        return self._sorted(boards) if self._to_come else self._live

    def _sorted(self, boards: list[int]) -> array[int]:
        orders = array("I", [0]) * (ORDER_SIZE * len(boards))
        engine.sort_hands(self._spec.ranker, array("Q", boards), orders)
        return orders

    def _margin_preflop(self, weights: Any) -> array[float]:
        """There are too many boards to keep sorted."""
        found = equities(self._spec, "random", weights, ids_of(self._board), (), None, None)
        pairs = zip(found.shares, found.met, strict=True)
        return array("d", [met and (2 * share - 1) * met for share, met in pairs])

    def _weigh(self, orders: array[int], weights: Any, wants_met: bool, divisor: int) -> Any:
        numpy = numpy_of(weights)
        is_one = numpy and type(weights) is numpy.ndarray and weights.shape == ONE_VECTOR
        if not (is_one and weights.dtype == numpy.float64 and weights.flags.carray):
            numpy = numpy_of(weights := self._doubles(weights))
        out = numpy.empty(weights.shape) if numpy else ZEROS[:]
        is_batch = numpy and weights.ndim == 2
        if not is_batch and engine.weigh_sorted(orders, weights, wants_met, divisor, out) >= 0:
            _refuse(weights)

        def weigh(rows: slice) -> int:
            return engine.weigh_sorted(orders, weights[rows], wants_met, divisor, out[rows])

        if is_batch:
            size = max(1, JOB // (SORTED_BOARD_COST * len(orders) // ORDER_SIZE))
            run_rows(weigh, lambda row: _refuse(weights[row]), (len(weights),), size, None)
        return out

    def _doubles(self, weights: Any) -> Any:
        """A NumPy array stays one, and a batch becomes one."""
        is_rows = isinstance(weights, list | tuple) and weights and is_vector(weights[0])
        if not is_rows and getattr(weights, "ndim", 1 + hasattr(type(weights), "columns")) == 1:
            vector, _ = read_live_vector(self._spec, weights, self._deck, "weights", True)
            return numpy.frombuffer(vector) if (numpy := numpy_of(weights)) else vector
        numpy = import_numpy("a batch of weights")
        if is_rows and {is_vector(row) and len(row) for row in weights} != {SIZE}:
            raise InputError("expected 1,326 weights in each row")
        rows = as_array([_by_labels(row) for row in weights] if is_rows else _by_labels(weights))
        if rows.dtype.kind not in "fiub":
            raise TypeError(f"expected weights as numbers, not {rows.dtype}")
        if rows.shape[-1:] != (SIZE,) or rows.ndim > 2:
            raise InputError(f"expected the shape (1326,) or (N, 1326), not {rows.shape}")
        return numpy.require(rows, numpy.float64, ["C", "A"])


def _by_labels(weights: object) -> object:
    """Weights that are labelled by hands are put in the order of `combinations()`."""
    labels = labels_of(weights)
    names = [
        "".join(map(str, label)) if isinstance(label, tuple) else str(label) for label in labels
    ]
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
    return as_array(weights)[..., [column_of[place] for place in range(SIZE)]]


def _place_of(name: str) -> int | None:
    """Where the hand of this name stands among the 1,326, or None if it is no such hand."""
    cards = spelt_in("".join(card_words(name))) or []
    return PLACES.get(mask_of(cards)) if len(cards) == 2 else None


def _refuse(weights: Any) -> None:
    live_vector(weights)
    raise InputError(f"a weight is too large to be summed: expected at most {HEAVIEST}")
