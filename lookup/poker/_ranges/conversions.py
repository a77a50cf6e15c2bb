"""The public calls that turn a range into a dict, 1,326 weights or text."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from lookup._arguments import wrong_type
from lookup._arrays import numpy_of
from lookup._cards import names_of
from lookup._errors import InputError
from lookup.poker._ranges.grammar import read_parts
from lookup.poker._ranges.parts import merge_weights
from lookup.poker._ranges.players import join_parts, read_live_vector
from lookup.poker._ranges.reader import Reader
from lookup.poker._ranges.vectors import check_two_cards, is_vector, read_vector
from lookup.poker._ranges.weighted import Range
from lookup.poker._ranges.writing import shortest_parts
from lookup.poker._spec import Spec


def parse_range(spec: Spec, written: object) -> dict[tuple[str, ...], float]:
    if type(written) is str:
        return merge_weights([part.by_name for part in read_parts(spec.helper(Reader), written)])
    hands = _read_range(spec, written)
    return dict(zip(map(names_of, hands.hands), hands.weights, strict=True))


def range_weights(spec: Spec, written: object) -> Any:
    """1,326 weights: a NumPy array if the range is one, and otherwise an `array.array`."""
    check_two_cards(spec)
    vector, _ = read_live_vector(spec, written, spec.deck.mask, "range", may_be_empty=True)
    numpy = numpy_of(written)
    return numpy.frombuffer(vector) if numpy else vector


def format_range(spec: Spec, written: object) -> str:
    hands = _read_range(spec, written)
    scale = max(1, hands.heaviest)  # text holds no weight above 1
    by_weight: dict[float, set[int]] = {}
    for hand, weight in hands.by_hand().items():
        by_weight.setdefault(weight / scale, set()).add(hand)
    if 0 in by_weight:
        raise InputError("the weights differ too much to be written as text")
    parts: list[str] = []
    for weight, left in sorted(by_weight.items(), reverse=True):
        suffix = "" if weight == 1 else f":{weight!r}"
        parts += [word + suffix for word in shortest_parts(spec.deck, left)]
    return ",".join(parts)


def _read_range(spec: Spec, written: object) -> Range:
    """Where only a range can be meant."""
    if is_vector(written):
        return read_vector(spec, written)
    written = join_parts(spec, written)
    if isinstance(written, list | tuple) and all(isinstance(part, str) for part in written):
        written = ", ".join(written)  # such as one whole hand
    if not isinstance(written, str | Mapping):
        raise wrong_type("a range, as text, parts, a dict or 1,326 weights", written)
    return spec.helper(Reader).read(written)
