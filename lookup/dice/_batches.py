"""The strengths of many rolls in one call."""

from __future__ import annotations

from lookup._arguments import is_missing, wrong_type
from lookup._errors import InputError, with_context
from lookup._inputs import is_blank

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable
    from typing import Any

    from lookup._engine.protocol import Roll
    from lookup._hints import Counts
    from lookup._tables.dice import DiceTable
    from lookup.dice._reader import RollReader

    Evaluate = Callable[[Roll], int]

MAX_ROLLS = 1 << 31


def strengths_of(evaluate: Evaluate, rolls: list[Roll], noun: str, first: int = 1) -> list[int]:
    """An error names the bad roll by the noun, and by its number counted from `first`."""
    strengths: list[int] = []
    try:
        for roll in rolls:
            strengths.append(evaluate(roll))
    except InputError as error:
        index = len(strengths)
        raise with_context(error, f"{noun} {first + index}", index) from None
    except TypeError:
        # One gap turns a whole column into floats, so the true fault may lie further on.
        for index, roll in enumerate(rolls):
            gaps = [die for die in (roll if type(roll) is list else [roll]) if is_missing(die)]
            if gaps:
                fault = wrong_type("a roll", gaps[0])
                raise with_context(fault, f"{noun} {first + index}", index) from None
        raise
    return strengths


def is_array_of_rolls(table: DiceTable, rolls: Any) -> bool:
    """Whether it is a NumPy array of integers, with a row of faces or one number for each roll."""
    if type(rolls).__name__ != "ndarray" or rolls.dtype.kind not in "iu":
        return False
    return rolls.shape[1:] == (table.dice,) or (rolls.ndim == 1 and table.faces < 10)


def evaluate_many(
    evaluate: Evaluate, table: DiceTable, reader: RollReader, given: object, missing: int | None
) -> array[int] | Counts:
    from array import array

    from lookup._arrays import numpy_of, unwrapped, with_integers_restored
    from lookup._arrays.output import read_missing

    strength_of_blank = read_missing(missing)
    container = with_integers_restored(unwrapped(given))
    numpy = numpy_of(container)
    if is_array_of_rolls(table, container):
        from lookup.dice._arrays import strengths_of_array

        return strengths_of_array(evaluate, table, container, "row", first=0)
    rolls = reader.in_order(container.tolist() if numpy else container, MAX_ROLLS)

    blank_rows = []
    if strength_of_blank is not None:
        blank_rows = [row for row, roll in enumerate(rolls) if is_blank(roll)]
    for row in blank_rows:
        rolls[row] = reader.example  # It keeps the place, so that an error names the right row.
    strengths = array("i", strengths_of(evaluate, rolls, "row", first=0))
    for row in blank_rows:
        strengths[row] = strength_of_blank or 0
    if not numpy:
        return strengths
    as_numpy: Counts = numpy.array(strengths)
    return as_numpy
