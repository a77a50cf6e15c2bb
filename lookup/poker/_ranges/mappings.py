"""A range as a dict, whose keys are hands or parts, and whose values are weights."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from decimal import Decimal
from math import isfinite
from numbers import Real
from typing import Any

from lookup._arguments import wrong_type
from lookup._errors import InputError
from lookup.poker._notation import card_counts
from lookup.poker._ranges.grammar import read_parts
from lookup.poker._ranges.overlaps import MOST_HANDS, TOO_LARGE, check_parts
from lookup.poker._ranges.parts import Part, Vocabulary, pack_parts


def read_mapping(
    words: Vocabulary, keys: Sequence[object], values: Sequence[Any]
) -> tuple[array[int], array[float]]:
    """Arrays of a dict's hands and their weights. A key is one hand, or the text of a range."""
    are_floats = set(map(type, values)) == {float}
    if not (are_floats and isfinite(sum(values)) and min(values) >= 0):
        values = list(map(_read_weight, values))

    # Mostly each key spells a different hand, and then no part can overlap another.
    hands = list(map(words.spelt_hand, keys))
    if len(set(hands) - {0}) == len(hands):
        return array("Q", hands), array("d", values)

    parts: list[Part] = []
    hand_count = 0
    for key, weight in zip(keys, values, strict=True):
        if isinstance(key, str) and not all(card_counts(key)):
            key_parts = read_parts(words, key)
        else:
            key_parts = [Part([words.hand(key)])]
        parts += [part.times(weight) for part in key_parts]
        hand_count += sum(len(part.hands) for part in key_parts)
        if hand_count > MOST_HANDS:
            raise InputError(TOO_LARGE)
    return pack_parts(check_parts(parts))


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
