"""A range as 1,326 weights, in any buffer or sequence. Reading one runs no loop in Python."""

from array import array
from collections.abc import Mapping
from functools import cache
from math import inf
from operator import itemgetter
from typing import Any

from lookup._cards import NAMES, ids_of
from lookup._cards.ranges import COMBINATIONS, Range
from lookup._engine import engine
from lookup._errors import InputError
from lookup._support.arrays import items_of, numpy_of, unwrapped

SIZE = len(COMBINATIONS)
ZEROS = array("d", [0]) * SIZE
PLACES = {hand: at for at, hand in enumerate(COMBINATIONS)}
IN_ORDER = array("Q", sorted(COMBINATIONS))
TO_ORDER = itemgetter(*map(PLACES.__getitem__, IN_ORDER))


def names_of(hand: int) -> tuple[str, ...]:
    return tuple([NAMES[card] for card in reversed(ids_of(hand))])


@cache
def combinations() -> tuple[tuple[str, ...], ...]:
    return tuple(map(names_of, COMBINATIONS))


def is_vector(value: Any) -> bool:
    """Whether it can only be meant as one: no hand is nearly so long."""
    if isinstance(value, str | Mapping) or getattr(value, "ndim", 1) != 1:
        return False
    return hasattr(value, "__len__") and len(value) > len(NAMES) and not hasattr(value, "columns")


def live_vector(value: Any, deck: int) -> tuple["array[float]", float]:
    """A checked copy, with 0 for the hands that the deck lacks; and its heaviest weight."""
    doubles, live = _doubles(value), ZEROS[:]
    heaviest = engine.live_weights(doubles, deck, live)
    if heaviest >= 0:
        return live, heaviest
    for at, weight in enumerate(doubles.tolist()):
        if not 0 <= weight < inf:
            hand = f"{''.join(names_of(COMBINATIONS[at]))}, at {at}"
            problem = f"{weight} is a bad weight for {hand}: expected a finite number from 0 up"
            raise InputError(problem, line=at, token=str(weight))
    raise InputError("the weights changed while they were being read")


def range_of(vector: "array[float]") -> Range:
    hands, weights, lightest, heaviest = engine.live_hands(
        IN_ORDER, array("d", TO_ORDER(vector)), (1 << 64) - 1
    )
    if not hands:
        raise InputError("the range is empty: expected a hand with a weight above 0")
    return Range(array("Q", hands), array("d", weights), lightest, heaviest)


def vector_of(hands: Range) -> "array[float]":
    vector = ZEROS[:]
    for hand, weight in zip(hands.hands, hands.weights, strict=True):
        vector[PLACES[hand]] = weight
    return vector


def _doubles(value: Any) -> Any:
    if len(value) != SIZE:
        raise InputError(f"expected 1,326 weights, one for each hand, found {len(value):,}")
    value = unwrapped(value)
    if numpy := numpy_of(value):
        if value.dtype.kind not in "fiub":
            raise TypeError(f"expected weights as numbers, not {value.dtype}")
        return numpy.ascontiguousarray(value, numpy.float64)
    if type(value) is array and value.typecode == "d":
        return value
    try:
        items: Any = items_of(memoryview(value))
    except TypeError:
        items = value if isinstance(value, list | tuple) else None
    try:
        return array("d", items)
    except OverflowError:
        raise InputError("a weight is too large for a float") from None
    except TypeError:
        raise TypeError("expected 1,326 weights as a buffer or list of numbers") from None
