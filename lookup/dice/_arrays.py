"""The strengths of the rolls in a NumPy array, worked out by NumPy a piece at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy

from lookup._cards import PerfectHash
from lookup._errors import call_with_context

if TYPE_CHECKING:
    from collections.abc import Callable

    from lookup._hints import Counts, Integers
    from lookup._tables.dice import DiceTable

ROWS_AT_ONCE = 1 << 14  # So many stay in the processor's cache, and Ctrl-C is heard between them.


def strengths_of_array(
    evaluate: Callable[[Any], int], table: DiceTable, rolls: Integers, noun: str, first: int
) -> Counts:
    """An error names the bad roll by the noun, and by its number counted from `first`."""
    # Clipping turns any number that is no face into one of the two zeros at the ends.
    primes = numpy.array([*table.by_face, 0], numpy.uint64)
    pilots: Any = numpy.array(table.hash.pilots, numpy.uint64)
    perfect_hash: Any = PerfectHash(table.hash.mix, pilots, table.hash.size)
    by_slot = numpy.array(table.strengths, numpy.intc)

    strengths: Counts = numpy.empty(len(rolls), numpy.intc)
    for start in range(0, len(rolls), ROWS_AT_ONCE):
        rows = slice(start, start + ROWS_AT_ONCE)
        keys = numpy.ones(len(rolls[rows]), numpy.uint64)
        for faces in _each_die(rolls[rows].astype(numpy.int64), table.dice):
            keys *= primes.take(faces, mode="clip")
        strengths[rows] = by_slot[perfect_hash.slot(keys)]
        for row in (start + numpy.flatnonzero(keys == 0)).tolist():
            place = f"{noun} {first + row}"
            strengths[row] = call_with_context(place, evaluate, rolls[row].tolist(), line=row)
    return strengths


def sorted_rolls(evaluate: Callable[[Any], int], table: DiceTable, rolls: Any) -> list[Any]:
    """The array's own items, best first. Equal rolls keep their order."""
    strengths = strengths_of_array(evaluate, table, rolls, "roll", first=1)
    # NumPy sorts numbers of 16 bits by their digits, in linear time.
    order = numpy.argsort((table.top - strengths).astype(numpy.uint16), kind="stable")
    return [rolls[row] for row in order]


def _each_die(rolls: Integers, dice: int) -> list[Integers]:
    """The faces of each die of all the rolls, which are rows or else numbers such as 421."""
    if rolls.ndim == 2:
        return list(rolls.T)
    # The first digit takes all that is left, so a number that is too long gives no face.
    last_digits = [rolls // 10**place % 10 for place in range(dice - 1)]
    return [*last_digits, rolls // 10 ** (dice - 1)]
