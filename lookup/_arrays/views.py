"""Reading any buffer of numbers, with NumPy or without it."""

import struct
import sys
from collections.abc import Iterator
from itertools import chain, repeat
from math import prod
from typing import Any

from lookup._arguments import is_missing
from lookup._errors import MissingValueError

INTEGERS = tuple("bBhHiIlLqQnN")  # as `struct` spells them
BYTE_ORDERS = "@=<>!"  # with one of which a format may start
ITEMS_AT_ONCE = 4096


def numpy_in_use() -> Any:
    """NumPy itself if the program has imported it, else None.

    `sys.modules` may hold a NumPy that another thread is still importing. `__import__` waits for it
    to be complete.
    """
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
    numpy = numpy_of(items)
    if items.ndim and items.dtype.kind == "f":
        is_gap = numpy.isnan(items)
    elif items.ndim and items.dtype.kind == "O":
        is_gap = [is_missing(item) for item in items.flat]
    else:
        return items

    gaps = numpy.flatnonzero(is_gap)
    if gaps.size:
        items_a_row = prod(items.shape[1:])
        row = int(gaps[0]) // items_a_row
        raise MissingValueError(f"row {row}: expected {expected}, found a missing value", line=row)
    return items


def integer_view(value: Any, expected: str) -> memoryview | None:
    """A view of a buffer of integers; None if `value` is no buffer, or holds texts or objects."""
    if numpy_of(value):
        kind = value.dtype.kind
        if kind in "iu":
            return memoryview(value)
        if kind in "OUT":  # objects, and NumPy's two kinds of text
            return None
        without_gaps(value, expected)  # One gap turns a whole column into floats.
        problem = f"expected {expected} as integers, not {value.dtype}"
        if kind == "f" and (value == value.round()).all():
            problem += "; these are whole, as dropna() leaves them, so use .astype(int)"
        raise TypeError(problem)

    try:
        view = memoryview(value)
    except TypeError:
        return None
    if view.format.lstrip(BYTE_ORDERS) not in INTEGERS:
        raise TypeError(f"expected {expected} as integers, not items of format {view.format!r}")
    return view


def shape_of(view: memoryview) -> tuple[int, ...]:
    return view.shape or ()


def row_format(view: memoryview, width: int) -> str:
    """The format by which `struct` reads or writes so many of a view's items."""
    code = view.format.lstrip(BYTE_ORDERS)
    if code not in (*INTEGERS, *"?efd"):
        raise TypeError(f"expected a view of plain numbers, not one of {view.format!r}")
    if code in "lLnN":  # Their sizes differ between platforms, so take a code of a fixed size.
        signed_code = "q" if view.itemsize == 8 else "i"
        code = signed_code.upper() if code.isupper() else signed_code
    order = view.format[0] if view.format[0] in "<>!" else "="
    return f"{order}{width}{code}"


def rows_of(view: memoryview) -> Iterator[tuple[Any, ...]]:
    """The rows of a buffer of numbers, in any byte order. With one dimension, a row is an item."""
    width = shape_of(view)[1] if view.ndim > 1 else 1
    layout = row_format(view, width)
    if not width:  # `struct` cannot count rows that have no bytes.
        return repeat((), len(view))
    return struct.iter_unpack(layout, view.tobytes())


def items_of(view: memoryview) -> Iterator[Any]:
    """A view's items. Its own iteration fails on a format that names its byte order."""
    starts = range(0, len(view), ITEMS_AT_ONCE)
    parts = (view[start : start + ITEMS_AT_ONCE] for start in starts)
    rows = chain.from_iterable(map(rows_of, parts))
    return chain.from_iterable(rows)


def place_in(shape: tuple[int, ...], flat: int) -> str:
    """The whole index of an item that is counted through all the dimensions."""
    if len(shape) < 2:
        return str(flat)
    index: list[int] = []
    for size in reversed(shape):
        flat, place = divmod(flat, size)
        index.insert(0, place)
    return str(tuple(index))
