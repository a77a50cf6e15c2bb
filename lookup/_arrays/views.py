"""Reading any buffer of numbers, with NumPy or without it."""

import struct
import sys
from collections.abc import Iterator
from itertools import chain
from math import prod
from typing import Any

from lookup._arguments import is_missing
from lookup._errors import MissingValueError

INTEGERS = tuple("bBhHiIlLqQnN")  # as `struct` spells them


def numpy_in_use() -> Any:
    """Importing it again waits for another thread that is halfway through its own import."""
    return __import__("numpy") if sys.modules.get("numpy") else None


def numpy_of(value: object) -> Any:
    """NumPy itself if `value` is one of its arrays, else None."""
    numpy = sys.modules.get("numpy")
    return numpy if isinstance(value, getattr(numpy, "ndarray", ())) else None


def import_numpy(needed_by: str) -> Any:
    try:
        import numpy
    except ImportError:
        problem = f"{needed_by} gives a NumPy array; install NumPy with `pip install numpy`"
        raise ModuleNotFoundError(problem, name="numpy") from None
    return numpy


def without_gaps(items: Any, expected: str) -> Any:
    """The same NumPy array, unless an item is missing."""
    kind = items.dtype.kind if items.ndim else ""
    gaps = items != items if kind == "f" else kind == "O" and list(map(is_missing, items.flat))
    for at in numpy_of(items).flatnonzero(gaps)[:1].tolist():
        row = at // items[:1].size
        raise MissingValueError(f"row {row}: expected {expected}, found a missing value", line=row)
    return items


def integer_view(value: Any, expected: str) -> memoryview | None:
    """A view of a buffer of integers; None if `value` is no buffer, or holds texts or objects."""
    if numpy_of(value):
        if (kind := value.dtype.kind) not in "iuOUT":
            without_gaps(value, expected)  # one gap turns a whole column into floats
            problem = f"expected {expected} as integers, not {value.dtype}"
            if kind == "f" and (value == value.round()).all():
                problem += "; these are whole, as dropna() leaves them, so use .astype(int)"
            raise TypeError(problem)
        return memoryview(value) if kind in "iu" else None
    try:
        view = memoryview(value)
    except TypeError:
        return None
    if view.format.lstrip("@=<>!") not in INTEGERS:
        raise TypeError(f"expected {expected} as integers, not items of format {view.format!r}")
    return view


def shape_of(view: memoryview) -> tuple[int, ...]:
    return view.shape or ()


def row_format(view: memoryview, width: int) -> str:
    """For `struct`."""
    order, code = view.format[0] if view.format[0] in "<>!" else "=", view.format.lstrip("@=<>!")
    if code not in (*INTEGERS, *"?efd"):
        raise TypeError(f"expected a view of plain numbers, not one of {view.format!r}")
    if code in "lLnN":  # their sizes are not standard
        code = "iIqQ"[2 * (view.itemsize == 8) + code.isupper()]
    return f"{order}{width}{code}"


def rows_of(view: memoryview) -> Iterator[tuple[Any, ...]]:
    """The rows of a buffer of numbers, in any byte order. With one dimension, a row is an item."""
    width = view.shape[1] if view.shape and view.ndim > 1 else 1
    layout = row_format(view, width)
    return struct.iter_unpack(layout, view.tobytes()) if width else iter([()] * len(view))


def items_of(view: memoryview) -> Iterator[Any]:
    """A view's own iteration fails on a format that names its byte order."""
    pieces = (view[start : start + 4096] for start in range(0, len(view), 4096))
    return chain.from_iterable(chain.from_iterable(map(rows_of, pieces)))


def place_in(shape: tuple[int, ...], flat: int) -> str:
    """The whole index of an item that is counted through all the dimensions."""
    index = tuple(flat // prod(shape[at + 1 :]) % size for at, size in enumerate(shape))
    return str(index if len(index) > 1 else flat)
