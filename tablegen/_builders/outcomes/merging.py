"""Making a table of cells small, by merging columns that never disagree, and then equal rows.

A cell has 16 bits. It is 0 if no deal reaches it, and then agrees with anything.
"""

import sys
from array import array
from typing import NamedTuple


class Merged(NamedTuple):
    rows: list[int]  # For each old row, this has the new one.
    columns: list[int]
    width: int
    cells: "array[int]"


def merge(cells: "array[int]", width: int) -> Merged:
    """The columns go first, since they are few, and many of their cells are still free."""
    columns, merged_columns = _merge_columns([cells[column::width] for column in range(width)])
    numbers: dict[tuple[int, ...], int] = {}
    rows = [numbers.setdefault(row, len(numbers)) for row in zip(*merged_columns, strict=True)]
    merged_cells = array("H", [cell for row in numbers for cell in row])
    return Merged(rows, columns, len(merged_columns), merged_cells)


class _Column:
    """A column as one long integer, so that two are compared in a few operations."""

    def __init__(self, cells: "array[int]") -> None:
        self.values = int.from_bytes(cells, sys.byteorder)
        ones = int.from_bytes(array("H", map(bool, cells)), sys.byteorder)
        self.used = ones * 0xFFFF  # This has all 16 bits of each cell that a deal reaches.

    def agrees_with(self, other: "_Column") -> bool:
        return not (self.values ^ other.values) & self.used & other.used

    def absorb(self, other: "_Column") -> None:
        self.values |= other.values
        self.used |= other.used


def _merge_columns(columns: "list[array[int]]") -> "tuple[list[int], list[array[int]]]":
    """Put each column into the first merged one that it agrees with."""
    merged: list[_Column] = []
    places = []
    for column in map(_Column, columns):
        agreeing = (place for place, other in enumerate(merged) if other.agrees_with(column))
        place = next(agreeing, len(merged))
        if place == len(merged):
            merged.append(column)
        merged[place].absorb(column)
        places.append(place)

    length = 2 * len(columns[0])
    return places, [array("H", column.values.to_bytes(length, sys.byteorder)) for column in merged]
