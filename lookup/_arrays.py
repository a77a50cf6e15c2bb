"""Looking at users' arrays. NumPy is imported only for a result that must be one of its."""

import struct
import sys
from array import array
from collections.abc import Iterator
from itertools import chain
from math import prod
from typing import Any

from lookup._errors import InputError, MissingValueError, is_missing, wrong_type

INTEGERS = tuple("bBhHiIlLqQnN")  # as `struct` spells them
PLAIN_TYPES = {  # by the kinds of a frame's columns
    frozenset("b"): "bool",
    **dict.fromkeys(map(frozenset, ("i", "u", "iu")), "int64"),
    **dict.fromkeys(map(frozenset, ("f", "fi", "fu", "fiu")), "float64"),
}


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
        # pandas gives its numbers and booleans that allow gaps as objects or floats.
        plain = PLAIN_TYPES.get(frozenset(getattr(each, "kind", "") for each in kinds))
        if plain and inside.dtype.kind in ("O" if plain == "float64" else "Of"):
            return value.to_numpy(object if value.isna().to_numpy().any() else plain)
        return inside
    if hasattr(value, "mask") and value.mask.any():
        raise TypeError("expected an array with no masked items")
    return value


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
            raise TypeError(f"expected {expected} as integers, not {value.dtype}")
        return memoryview(value) if kind in "iu" else None
    try:
        view = memoryview(value)
    except TypeError:
        return None
    if view.format.lstrip("@=<>!") not in INTEGERS:
        raise TypeError(f"expected {expected} as integers, not items of format {view.format!r}")
    return view


def output_for(shape: tuple[int, ...], top: int, out: Any, cards: Any, board: Any) -> Any:
    """An array for strengths up to `top`: `out` once it is checked, or a new one."""
    if out is None:
        numpy = numpy_of(cards) or (len(shape) > 1 and _numpy_in_use())
        code = "h" if top < 1 << 15 else "i"  # signed, so that a difference has its sign
        return numpy.empty(shape, code) if numpy else array(code, [0]) * shape[0]
    try:
        view = memoryview(out)
    except (TypeError, ValueError):
        raise wrong_type("an array of integers for out", out) from None
    code = view.format.lstrip("@=<>!")
    if code not in INTEGERS or top >> 8 * view.itemsize - code.islower():
        found = getattr(out, "dtype", f"items of format {view.format!r}")
        raise TypeError(f"expected integers that hold {top} for out, such as int32, not {found}")
    if view.readonly:
        raise TypeError("expected a writable array for out, not a read-only one")
    if not (view.c_contiguous or code == view.format or _numpy_in_use()):
        raise TypeError("without NumPy, an out that names its byte order must be contiguous")
    if view.shape != shape:
        raise InputError(f"expected out to have the shape {shape}, not {view.shape}")
    for used in (integer_view(cards, "card ids"), integer_view(board, "card ids")):
        if used is not None and _overlap(view, used):
            raise InputError("expected out to share no memory with the cards")
    return out


def _overlap(out: memoryview, used: memoryview) -> bool:
    if numpy := _numpy_in_use():
        return bool(numpy.shares_memory(numpy.asarray(out), numpy.asarray(used)))
    if out.obj is not used.obj or not (out.c_contiguous and out.nbytes):
        return out.obj is used.obj and bool(out.nbytes)
    # Python shows no addresses, so change `out` and see whether `used` changes.
    before, kept = used.tobytes(), out.tobytes()
    out.cast("B")[:] = kept.translate(bytes(range(255, -1, -1)))
    changed, out.cast("B")[:] = used.tobytes() != before, kept
    return changed


def as_uint16(out: Any) -> memoryview | None:
    """The one dimension that the engine writes, if `out` can be seen so. It holds every strength,
    so a sign changes nothing."""
    view = memoryview(out)
    is_direct = view.format in ("h", "H") and view.c_contiguous and view.nbytes
    return view.cast("B").cast("H") if is_direct else None


def fill(out: Any, strengths: Any) -> None:
    view = memoryview(out)
    if not len(strengths):
        return
    if numpy := _numpy_in_use():
        numpy.asarray(view)[...] = numpy.asarray(strengths).reshape(view.shape)
    elif view.c_contiguous:
        struct.pack_into(_row_format(view, len(strengths)), view, 0, *strengths)
    else:
        view[:] = memoryview(array(view.format, strengths))


def _row_format(view: memoryview, width: int) -> str:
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
    layout = _row_format(view, width)
    return struct.iter_unpack(layout, view.tobytes()) if width else iter([()] * len(view))


def items_of(view: memoryview) -> Iterator[Any]:
    """A view's own iteration fails on a format that names its byte order."""
    pieces = (view[start : start + 4096] for start in range(0, len(view), 4096))
    return chain.from_iterable(chain.from_iterable(map(rows_of, pieces)))


def place_in(shape: tuple[int, ...], flat: int) -> str:
    """The whole index of an item that is counted through all the dimensions."""
    index = tuple(flat // prod(shape[at + 1 :]) % size for at, size in enumerate(shape))
    return str(index if len(index) > 1 else flat)
