"""From strengths to categories, in bulk."""

from array import array
from itertools import starmap
from typing import Any

from lookup._errors import InputError, digits, integer, within
from lookup._support.arrays import integer_view, numpy_of, unwrapped
from lookup._support.iterables import iterated
from lookup._tables.cards import StrengthTable


def categories_of(table: StrengthTable, strengths: Any) -> Any:
    indexes, strengths = table.indexes, unwrapped(strengths)
    numpy = numpy_of(strengths)
    view = integer_view(strengths, "strengths")
    if numpy and view is not None:
        if strengths.size and not 1 <= strengths.min() <= strengths.max() < len(indexes):
            _refuse_first_bad(strengths.flat, len(indexes) - 1)
        by_strength = numpy.frombuffer(indexes, numpy.uint8).astype(numpy.int16)
        return by_strength.take(strengths.astype(numpy.intp, copy=False))
    if view is None or view.ndim != 1 or len(view.format) > 1:
        items = iterated(strengths, "an array or iterable of strengths")
        strengths = list(starmap(_read_strength, enumerate(items)))
    if len(strengths) and not 1 <= min(strengths) <= max(strengths) < len(indexes):
        _refuse_first_bad(strengths, len(indexes) - 1)
    found = array("h", map(indexes.__getitem__, strengths))
    return numpy.array(found, numpy.int16) if numpy else found


def _refuse_first_bad(strengths: Any, top: int) -> None:
    index, bad = next(item for item in enumerate(map(int, strengths)) if not 1 <= item[1] <= top)
    problem = f"item {index}: {digits(bad)} is not a strength: expected 1 to {top}"
    raise InputError(problem, line=index, token=digits(bad))


def _read_strength(at: int, strength: object) -> int:
    try:
        return integer(strength, "a strength")
    except InputError as error:
        raise within(error, f"item {at}", at) from None
