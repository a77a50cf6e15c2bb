"""A range as a dict, whose keys are hands or parts, and whose values are weights."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from decimal import Decimal
from math import isfinite
from numbers import Real
from typing import TYPE_CHECKING, cast

from lookup._arguments import wrong_type
from lookup._errors import InputError
from lookup.poker._notation import card_counts
from lookup.poker._ranges.grammar import read_parts
from lookup.poker._ranges.overlaps import MOST_HANDS, TOO_LARGE, check_parts
from lookup.poker._ranges.parts import Part, Vocabulary, pack_parts

if TYPE_CHECKING:
    from lookup.poker._notation import Cards


def read_mapping(
    words: Vocabulary, keys: Sequence[object], values: Sequence[object]
) -> tuple[array[int], array[float]]:
    """Arrays of a dict's hands and their weights. A key is one hand, or the text of a range."""
    weights = _read_weights(values)

    # Mostly each key spells a different hand, and then no part can overlap another.
    hands = list(map(words.spelt_hand, keys))
    if len(set(hands) - {0}) == len(hands):
        return array("Q", hands), array("d", weights)

    parts: list[Part] = []
    hand_count = 0
    for key, weight in zip(keys, weights, strict=True):
        if isinstance(key, str) and not all(card_counts(key)):
            key_parts = read_parts(words, key)
        else:
            key_parts = [Part([words.hand(cast("Cards", key))])]  # The parser refuses any other.
        parts += [part.times(weight) for part in key_parts]
        hand_count += sum(len(part.hands) for part in key_parts)
        if hand_count > MOST_HANDS:
            raise InputError(TOO_LARGE)
    return pack_parts(check_parts(parts))


def _read_weights(values: Sequence[object]) -> list[float]:
    """Plain floats are checked all at once. Their sum is finite only if each of them is."""
    floats = [value for value in values if type(value) is float]
    if len(floats) == len(values) and isfinite(sum(floats)) and min(floats, default=0) >= 0:
        return floats
    return list(map(_read_weight, values))


def _read_weight(given: object) -> float:
    if type(given) is not int and (type(given) is bool or not isinstance(given, Real | Decimal)):
        raise wrong_type("a number as a weight", given)
    try:
        weight = float(given)
    except (OverflowError, ValueError):
        raise InputError("a weight is too large for a float") from None
    if given and not weight:
        raise InputError("a weight is too small for a float")
    if weight < 0 or not isfinite(weight):
        problem = f"{weight} is a bad weight: expected a finite number from 0 up"
        raise InputError(problem, token=str(weight))
    return weight
