"""Looking at users' arrays, without ever importing NumPy."""

import sys
from typing import Any

from lookup._errors import wrong_type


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
