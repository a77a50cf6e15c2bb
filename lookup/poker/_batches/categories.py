"""The categories of many strengths."""

from array import array

from lookup._arguments import is_missing, read_integer, read_strength
from lookup._arrays import integer_view, numpy_of, unwrapped, with_integers_restored
from lookup._arrays.output import read_missing
from lookup._errors import InputError, call_with_context
from lookup._inputs import iterated
from lookup._tables.cards import StrengthTable

INT16 = range(-(1 << 15), 1 << 15)
NO_HAND = 0  # a strength that no hand has
NO_HAND_ADVICE = (
    "for rows that have no hand, pass missing=0 to evaluate_many, and missing=-1 to categories"
)


def categories_of(table: StrengthTable, given: object, missing: object) -> object:
    """The index of each strength's category. `missing` is the index for 0, and for a null."""
    stand_in = read_missing(missing, INT16)
    strengths = unwrapped(given)
    lowest = 1
    if stand_in is not None:
        lowest = NO_HAND
        strengths = with_integers_restored(strengths)
    are_integers = integer_view(strengths, "strengths") is not None

    numpy = numpy_of(strengths)
    if not numpy:
        checked = _read_each(strengths, lowest, table.top)
        indexes = [table.indexes[strength] if strength else stand_in or 0 for strength in checked]
        return array("h", indexes)

    if not are_integers or not strengths.size:
        is_checked = False
    else:
        is_checked = lowest <= strengths.min() and strengths.max() <= table.top
    if not is_checked:
        checked = _read_each(strengths.ravel(), lowest, table.top)
        strengths = numpy.array(checked, numpy.intp).reshape(strengths.shape)
    by_strength = numpy.frombuffer(table.indexes, numpy.uint8).astype(numpy.int16)
    by_strength[NO_HAND] = stand_in or 0
    return by_strength.take(strengths.astype(numpy.intp, copy=False))


def _read_each(strengths: object, lowest: int, top: int) -> list[int]:
    items = list(iterated(strengths, "an array or iterable of strengths"))
    if set(map(type, items)) == {int} and lowest <= min(items) and max(items) <= top:
        return items
    return [
        call_with_context(f"item {place}", _read_one, item, lowest, top, line=place)
        for place, item in enumerate(items)
    ]


def _read_one(item: object, lowest: int, top: int) -> int:
    if lowest == NO_HAND and is_missing(item):
        return NO_HAND
    number = read_integer(item, "a strength")
    if number == lowest:
        return number
    try:
        return read_strength(number, top)
    except InputError as error:
        if number > top:
            raise
        raise InputError(f"{error}; {NO_HAND_ADVICE}", token=error.token) from None
