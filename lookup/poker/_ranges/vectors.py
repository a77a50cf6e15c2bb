"""A user's 1,326 weights, in any buffer or sequence. Reading them runs no loop in Python."""

from array import array
from collections.abc import Mapping
from functools import cache
from math import inf
from typing import Any

from lookup._cards import NAMES
from lookup._cards.combinations import COMBINATIONS
from lookup._engine import engine
from lookup._errors import InputError
from lookup._support.arrays import items_of, numpy_of, unwrapped
from lookup.poker._ranges.parts import names_of
from lookup.poker._ranges.range import ZEROS
from lookup.poker._ranges.two_cards import is_hands

SIZE = len(COMBINATIONS)


@cache
def combinations() -> tuple[tuple[str, ...], ...]:
    return tuple(map(names_of, COMBINATIONS))


def is_vector(value: Any) -> bool:
    """Whether it can only be meant as one: no hand is nearly so long."""
    if isinstance(value, str | Mapping) or getattr(value, "ndim", 1) != 1:
        return False
    is_long = (
        hasattr(value, "__len__") and len(value) > len(NAMES) and not hasattr(value, "columns")
    )
    if (
        not is_long
        or isinstance(value, memoryview)
        or (numpy_of(value) and value.dtype.kind == "f")
    ):
        return is_long
    return not (hasattr(value, "__iter__") and isinstance(next(iter(value)), str))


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


def refuse_labelled_weights(player: Any) -> None:
    """A pandas series of weights, labelled by hand, would pass for ids, or lose its order."""
    if hasattr(player, "to_dict") and hasattr(player, "index"):
        labels = ["".join(map(str, key)) if isinstance(key, tuple) else key for key in player.index]
        if labels and all(isinstance(label, str) and is_hands(label) for label in labels):
            raise TypeError(
                f"a {type(player).__name__} labelled by hands may hold weights or cards: "
                "pass .to_dict() for a range, or .tolist() for cards"
            )


def _doubles(value: Any) -> Any:
    if type(value) is array and value.typecode == "d" and len(value) == SIZE:
        return value
    refuse_labelled_weights(value)
    if len(value) != SIZE:
        raise InputError(f"expected 1,326 weights, one for each hand, found {len(value):,}")
    value = unwrapped(value)
    if numpy := numpy_of(value):
        if value.dtype.kind not in "fiub":
            raise TypeError(f"expected weights as numbers, not {value.dtype}")
        return numpy.ascontiguousarray(value, numpy.float64)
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
