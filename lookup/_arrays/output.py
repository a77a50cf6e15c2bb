"""The array that takes the strengths: the caller's `out`, or a new one."""

import struct
from array import array
from collections.abc import Iterable, Sequence
from typing import Any

from lookup._arguments import read_integer, wrong_type
from lookup._arrays.views import BYTE_ORDERS, INTEGERS, numpy_in_use, row_format
from lookup._errors import InputError
from lookup._wording import number_text

INT32 = range(-(1 << 31), 1 << 31)
FLIPPED = bytes(range(255, -1, -1))  # each byte with its bits flipped


def read_missing(missing: object, fitting: range = INT32) -> int | None:
    """The number to give a row that has no answer, or None if such a row is an error."""
    if missing is None:
        return None
    number = read_integer(missing, "an integer for missing")
    if number not in fitting:
        span = f"from {fitting.start} to {fitting.stop - 1}"
        raise InputError(f"expected missing to fit the result, {span}, not {number_text(number)}")
    return number


def new_output(shape: tuple[int, ...], as_numpy: bool) -> Any:
    """An array to fill. Its items have 32 bits and a sign, so arithmetic on them does not wrap."""
    if as_numpy:
        return numpy_in_use().empty(shape, "i")
    return array("i", [0]) * shape[0]


def checked_output(out: Any, shape: tuple[int, ...], top: int, missing: int | None) -> memoryview:
    """A view of the caller's array, which must hold `missing` and each strength up to `top`."""
    try:
        view = memoryview(out)
    except (TypeError, ValueError):
        raise wrong_type("an array of integers for out", out) from None
    code = view.format.lstrip(BYTE_ORDERS)
    values = 1 << (8 * view.itemsize)
    is_signed = code.islower()
    fitting = range(-values // 2, values // 2) if is_signed else range(values)
    if code not in INTEGERS or top not in fitting:
        found = getattr(out, "dtype", f"items of format {view.format!r}")
        raise TypeError(f"expected integers that hold {top} for out, such as int32, not {found}")
    read_missing(missing, fitting)
    if view.readonly:
        raise TypeError("expected a writable array for out, not a read-only one")
    if not (view.c_contiguous or code == view.format or numpy_in_use()):
        raise TypeError("without NumPy, an out that names its byte order must be contiguous")
    if view.shape != shape:
        raise InputError(f"expected out to have the shape {shape}, not {view.shape}")
    return view


def refuse_overlap(out: memoryview, inputs: Iterable[memoryview]) -> None:
    for used in inputs:
        if _overlap(out, used):
            raise InputError("expected out to share no memory with the cards")


def _overlap(out: memoryview, used: memoryview) -> bool:
    numpy = numpy_in_use()
    if numpy:
        return bool(numpy.shares_memory(numpy.asarray(out), numpy.asarray(used)))
    if out.obj is not used.obj or not out.nbytes:
        return False
    if not out.c_contiguous:
        return True  # It cannot be tested, and may overlap.

    # Python shows no addresses, so flip every bit of `out` and see whether `used` changes.
    out_bytes = out.cast("B")
    out_before = out.tobytes()
    used_before = used.tobytes()
    out_bytes[:] = out_before.translate(FLIPPED)
    has_changed = used.tobytes() != used_before
    out_bytes[:] = out_before
    return has_changed


def engine_view(out: memoryview) -> memoryview | None:
    """The same memory in one dimension, if the engine can write its items."""
    if out.format not in ("i", "I", "h", "H"):
        return None
    if out.ndim == 1:
        return out
    if out.c_contiguous and out.nbytes:
        return out.cast("B").cast(out.format)  # type: ignore[call-overload, no-any-return]
    return None


def fill(out: memoryview, strengths: Sequence[int]) -> None:
    """Copy the strengths into `out`, whatever its shape, strides and type of integer."""
    if not len(strengths):
        return
    if numpy := numpy_in_use():
        numpy.asarray(out)[...] = numpy.asarray(strengths).reshape(out.shape)
    elif out.c_contiguous:
        struct.pack_into(row_format(out, len(strengths)), out, 0, *strengths)
    else:
        out[:] = memoryview(array(out.format, strengths))
