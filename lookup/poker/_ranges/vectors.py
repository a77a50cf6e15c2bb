"""A range as 1,326 weights, one for each hand of two cards."""

from __future__ import annotations

from array import array
from collections.abc import Mapping
from math import inf
from typing import Any

from lookup._arrays import items_of, numpy_of, unwrapped_in_order
from lookup._cards import NAMES, names_of
from lookup._engine import engine
from lookup._errors import InputError
from lookup._suits import COMBINATIONS, SIZE
from lookup.poker._ranges.parts import is_hands
from lookup.poker._ranges.weighted import ANY_CARDS, EMPTY, ZEROS, Range
from lookup.poker._spec import Spec


def is_vector(value: object) -> bool:
    """Whether a value can only be meant as 1,326 weights: no hand is nearly so long."""
    if isinstance(value, str | Mapping) or getattr(value, "ndim", 1) != 1:
        return False
    if not hasattr(value, "__len__") or len(value) <= len(NAMES) or hasattr(value, "columns"):
        return False
    if isinstance(value, memoryview) or not hasattr(value, "__iter__"):
        return True
    first = next(iter(value))
    return not isinstance(first, str)  # Texts are the parts of a range.


def read_vector(spec: Spec, weights: object) -> Range:
    check_two_cards(spec)
    vector, heaviest = live_vector(weights, spec.deck.mask)
    if not heaviest:
        raise InputError(EMPTY)
    return Range.of_vector(vector)


def live_vector(value: object, deck: int = ANY_CARDS) -> tuple[array[float], float]:
    """A checked copy, with 0 for the hands that the deck lacks; and its heaviest weight."""
    doubles = _as_doubles(value)
    live = ZEROS[:]
    heaviest = engine.live_weights(doubles, deck, live)
    if heaviest >= 0:
        return live, heaviest
    for at, weight in enumerate(doubles.tolist()):
        if not 0 <= weight < inf:
            hand = f"{''.join(names_of(COMBINATIONS[at]))}, at {at}"
            problem = f"{weight} is a bad weight for {hand}: expected a finite number from 0 up"
            raise InputError(problem, line=at, token=str(weight))
    raise InputError("the weights changed while they were being read")


def check_two_cards(spec: Spec) -> None:
    if spec.range_size != 2:
        raise InputError(f"{spec.title} has no ranges of two cards, and so none of 1,326 weights")


def refuse_labelled_weights(player: object) -> None:
    """A pandas series of weights, labelled by hand, would pass for ids, or lose its order."""
    if not (hasattr(player, "to_dict") and hasattr(player, "index")):
        return
    if len(player.index) and all(map(_names_hands, player.index)):
        problem = f"a {type(player).__name__} labelled by hands may hold weights or cards"
        raise TypeError(f"{problem}: pass .to_dict() for a range, or .tolist() for cards")


def _names_hands(label: object) -> bool:
    if isinstance(label, tuple):
        label = "".join(map(str, label))
    return isinstance(label, str) and is_hands(label)


def _as_doubles(value: Any) -> memoryview:
    """The weights as a buffer of doubles. They may come in any library's container."""
    if type(value) is array and value.typecode == "d" and len(value) == SIZE:
        return memoryview(value)
    refuse_labelled_weights(value)
    if len(value) != SIZE:
        raise InputError(f"expected 1,326 weights, one for each hand, found {len(value):,}")

    weights = unwrapped_in_order(value)
    numpy = numpy_of(weights)
    if numpy:
        if weights.dtype.kind not in "fiub":
            raise TypeError(f"expected weights as numbers, not {weights.dtype}")
        return memoryview(numpy.ascontiguousarray(weights, numpy.float64))
    try:
        if not isinstance(weights, list | tuple):
            weights = items_of(memoryview(weights))
        return memoryview(array("d", weights))
    except OverflowError:
        raise InputError("a weight is too large for a float") from None
    except TypeError:
        raise TypeError("expected 1,326 weights as a buffer or list of numbers") from None
