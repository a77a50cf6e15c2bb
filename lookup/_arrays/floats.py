"""Floats of 16 or 32 bits, read as the numbers that were written.

Most containers widen such a float as they give it out, and 0.1 becomes 0.10000000149011612.
"""

import struct
from contextlib import suppress

MOST_DIGITS = 9  # that a float of 32 bits needs
# From the names that pandas, polars, pyarrow and buffers give these types, to `struct`'s codes.
CODES = {"float32": "f", "float": "f", "f": "f", "float16": "e", "halffloat": "e", "e": "e"}


def as_written(items: list[object], container: object) -> list[object]:
    """The items of a container, without the digits that widening gave to its floats."""
    code = _narrow_code(container)
    if code is None:
        return items
    return [_shortest(item, code) if type(item) is float else item for item in items]


def _narrow_code(container: object) -> str | None:
    for attribute in ("dtype", "type", "typecode", "format"):
        if hasattr(container, attribute):
            name = str(getattr(container, attribute)).lower()
            return CODES.get(name.removesuffix("[pyarrow]").lstrip("@=<>!"))
    return None


def _shortest(number: float, code: str) -> float:
    """The decimal of fewest digits that is stored as the same narrow float."""
    stored = struct.pack(code, number)
    for digits in range(1, MOST_DIGITS + 1):
        rounded = float(f"{number:.{digits}g}")
        with suppress(OverflowError):  # Rounding up may pass the largest narrow float.
            if struct.pack(code, rounded) == stored:
                return rounded
    return number
