"""Looking at users' arrays, without ever importing NumPy."""

import struct
import sys
from array import array
from collections.abc import Iterator
from typing import Any

from lookup._base.errors import InputError, wrong_type

UINT16 = ("H", "@H", "=H", "<H" if sys.byteorder == "little" else ">H")


def numpy_of(value: object) -> Any:
    """NumPy itself if `value` is one of its arrays, else None."""
    numpy = sys.modules.get("numpy")
    return numpy if numpy and isinstance(value, numpy.ndarray) else None


def unwrapped(value: Any) -> Any:
    """The array inside a DataFrame or the like, whose own iteration would give its labels."""
    if hasattr(value, "__array__") and not numpy_of(value):
        return value.__array__()
    if numpy_of(value) and hasattr(value, "mask") and value.mask.any():
        raise TypeError("expected an array with no masked items")
    return value


def integer_view(value: Any, expected: str) -> memoryview | None:
    """A view of a buffer of integers; None if `value` is no buffer, or holds texts or objects."""
    if numpy_of(value) and value.dtype.kind in "OUT":
        return None
    if numpy_of(value) and value.dtype.kind not in "iu":
        raise TypeError(f"expected {expected} as integers, not {value.dtype}")
    try:
        view = memoryview(value)
    except TypeError:
        return None
    if view.format.lstrip("@=<>!").lower() not in tuple("bhilqn"):
        raise TypeError(f"expected {expected} as integers, not items of format {view.format!r}")
    return view


def iterated(value: Any, expected: str) -> Any:
    if isinstance(value, str | dict) or not hasattr(value, "__iter__"):
        raise wrong_type(expected, value)
    return value


def room_for(count: int, out: Any, cards: Any, board: Any) -> Any:
    if out is None:
        numpy = numpy_of(cards)
        return numpy.empty(count, numpy.uint16) if numpy else array("H", [0]) * count
    try:
        view = memoryview(out)
    except (TypeError, ValueError):
        raise wrong_type("a uint16 array for out", out) from None
    if view.format not in UINT16:
        found = getattr(out, "dtype", f"items of format {view.format!r}")
        raise TypeError(f"expected a uint16 array for out, not {found}")
    if view.readonly:
        raise TypeError("expected a writable array for out, not a read-only one")
    if view.shape != (count,):
        raise InputError(f"expected out to have the shape ({count},), not {view.shape}")
    numpy = numpy_of(out)
    if numpy and any(numpy_of(used) and numpy.shares_memory(out, used) for used in (cards, board)):
        raise InputError("expected out to share no memory with the cards")
    return out


def as_uint16(out: Any) -> memoryview:
    """ctypes and unaligned arrays spell the format otherwise, and views are strict about it."""
    view = memoryview(out)
    return view.cast("B").cast("H") if view.c_contiguous and view.nbytes else view


def rows_of(view: memoryview) -> Iterator[tuple[int, ...]]:
    """The rows of a two-dimensional buffer, in any byte order."""
    order = view.format[0] if view.format[0] in "<>!" else "="
    code = {1: "b", 2: "h", 4: "i", 8: "q"}[view.itemsize]
    code = code if view.format[-1].islower() else code.upper()
    width = view.shape[1] if view.shape else 0
    if not width:
        return iter([()] * len(view))
    return struct.iter_unpack(f"{order}{width}{code}", view.tobytes())
