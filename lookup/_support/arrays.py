"""Looking at users' arrays. NumPy is imported only for a result that must be one of its."""

import struct
import sys
from array import array
from collections.abc import Iterator
from itertools import chain
from typing import Any

from lookup._errors import InputError, wrong_type

UINT16 = ("H", "@H", "=H", "<H" if sys.byteorder == "little" else ">H")
INTEGERS = ({"i"}, {"u"}, {"i", "u"})
NUMBER_FORMATS = tuple("?bBhHiIlLqQnNefd")
INVERTED = bytes(range(255, -1, -1))


def _numpy_in_use() -> Any:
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


def unwrapped(value: Any) -> Any:
    """The array inside a DataFrame or the like, whose own iteration would give its labels."""
    if not hasattr(value, "__array__") or isinstance(value, str):
        return value
    if not numpy_of(value):
        inside = value.__array__()
        kinds = getattr(value, "dtypes", ())
        kinds = kinds if hasattr(kinds, "__iter__") else [kinds]
        # pandas gives its integers that allow gaps as objects or floats.
        if inside.dtype.kind in "Of" and {getattr(each, "kind", "") for each in kinds} in INTEGERS:
            has_gaps = value.isna().to_numpy().any()
            return value.to_numpy(object) if has_gaps else value.to_numpy("int64")
        return inside
    if hasattr(value, "mask") and value.mask.any():
        raise TypeError("expected an array with no masked items")
    return value


def integer_view(value: Any, expected: str) -> memoryview | None:
    """A view of a buffer of integers; None if `value` is no buffer, or holds texts or objects."""
    if numpy_of(value):
        if (kind := value.dtype.kind) not in "iuOUT":
            raise TypeError(f"expected {expected} as integers, not {value.dtype}")
        return memoryview(value) if kind in "iu" else None
    try:
        view = memoryview(value)
    except TypeError:
        return None
    if view.format.lstrip("@=<>!").lower() not in tuple("bhilqn"):
        raise TypeError(f"expected {expected} as integers, not items of format {view.format!r}")
    return view


def as_doubles(numbers: Any) -> Any:
    """Side by side in memory; the same array, if they lie so already."""
    if numpy := numpy_of(numbers):
        return numpy.require(numbers, numpy.float64, "CA")
    return numbers if type(numbers) is array and numbers.typecode == "d" else array("d", numbers)


def output_for(count: int, out: Any, cards: Any, board: Any) -> Any:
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
    for used in (integer_view(cards, "card ids"), integer_view(board, "card ids")):
        if used is not None and _overlap(view, used):
            raise InputError("expected out to share no memory with the cards")
    return out


def _overlap(out: memoryview, used: memoryview) -> bool:
    if numpy := _numpy_in_use():
        return bool(numpy.shares_memory(numpy.asarray(out), numpy.asarray(used)))
    are_whole = {type(out.obj), type(used.obj)} <= {array, bytearray, bytes}
    if are_whole and out.obj is not used.obj:
        return False
    # Python shows no addresses, so change `out` for a moment and see whether `used` changes.
    before, kept = used.tobytes(), out.tobytes()
    fill(out, array("H", kept.translate(INVERTED)))
    changed = used.tobytes() != before
    fill(out, array("H", kept))
    return changed


def as_uint16(out: Any) -> memoryview:
    """ctypes and unaligned arrays spell the format otherwise, and views are strict about it."""
    view = memoryview(out)
    return (
        view.cast("B").cast("H")
        if view.format != "H" and view.c_contiguous and view.nbytes
        else view
    )


def fill(out: Any, strengths: "array[int]") -> None:
    view = as_uint16(out)
    if not strengths:
        return
    if view.format in ("H", "@H"):
        view[:] = memoryview(strengths)
    elif numpy := _numpy_in_use():
        numpy.asarray(view)[:] = strengths
    else:
        import ctypes

        view[:] = memoryview((ctypes.c_uint16 * len(strengths)).from_buffer(strengths))


def rows_of(view: memoryview) -> Iterator[tuple[Any, ...]]:
    """The rows of a buffer of numbers, in any byte order. With one dimension, a row is an item."""
    order = view.format[0] if view.format[0] in "<>!" else "="
    code = view.format.lstrip("@=<>!")
    if code not in NUMBER_FORMATS:
        raise TypeError(f"expected a view of plain numbers, not one of {view.format!r}")
    if code in "lLnN":  # their sizes are not standard
        code = "iIqQ"[2 * (view.itemsize == 8) + code.isupper()]
    width = view.shape[1] if view.shape and view.ndim > 1 else 1
    if not width:
        return iter([()] * len(view))
    return struct.iter_unpack(f"{order}{width}{code}", view.tobytes())


def items_of(view: memoryview) -> Iterator[Any]:
    """A view's own iteration fails on a format that names its byte order."""
    pieces = (view[start : start + 4096] for start in range(0, len(view), 4096))
    return chain.from_iterable(chain.from_iterable(map(rows_of, pieces)))


def place_in(shape: tuple[int, ...], flat: int) -> str:
    """The whole index of an item that is counted through all the dimensions."""
    index: list[int] = []
    for size in reversed(shape):
        flat, last = divmod(flat, size)
        index.insert(0, last)
    return str(index[0] if len(index) == 1 else tuple(index))
