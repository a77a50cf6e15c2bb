"""Users' collections, which may be endless, or may give their labels when iterated."""

from itertools import chain, islice

from lookup._errors import InputError, wrong_type

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

SHORT = 64


def refuse_frame(value: object, expected: str) -> None:
    """Iterating a pandas frame gives its labels, and a polars one its columns."""
    if hasattr(type(value), "columns"):
        raise TypeError(
            f"expected {expected}, not a {type(value).__name__}, whose items are not its rows; "
            "pass one column, or .to_numpy() for its rows"
        )


def refuse_unordered(value: object, expected: str) -> None:
    if isinstance(value, set | frozenset):
        raise TypeError(
            f"expected {expected}, not a {type(value).__name__}, which has no order; pass a list"
        )


def plain(value: "Any") -> "Any":
    """The Python value of one of pyarrow's scalars; anything else as it is."""
    return value.as_py() if hasattr(value, "as_py") else value


def is_iterable(value: object) -> bool:
    """ctypes arrays have a `_length_`, and no `__iter__`."""
    return hasattr(value, "__iter__") or hasattr(value, "_length_")


def iterated(value: "Any", expected: str, any_order: bool = False) -> "Iterator[Any]":
    """Several things of a kind. Text would be taken apart, and a dict would give its keys."""
    if type(value) is list and len(value) <= SHORT:
        return iter(value[:])  # one state of it, though another thread may be changing it
    refuse_frame(value, expected)
    if not any_order:
        refuse_unordered(value, expected)
    if hasattr(value, "to_pylist"):  # pyarrow's own items are neither texts nor ints
        starts = range(0, len(value), 4096)
        return chain.from_iterable(value[start : start + 4096].to_pylist() for start in starts)
    if isinstance(value, str | dict) or not is_iterable(value):
        raise wrong_type(expected, value)
    if not isinstance(value, memoryview):
        items: Iterator[Any] = iter(value)
        return items
    if value.ndim not in (1, 2) or value.format.lstrip("@=<>!") not in tuple("bBhHiIlLqQnNfd"):
        raise TypeError(f"expected {expected}, not a {value.ndim}-D view of {value.format!r}")
    from lookup._support.arrays import items_of, rows_of

    return items_of(value) if value.ndim == 1 else rows_of(value)


def as_list(value: object, noun: str, limit: int, expected: str = "") -> "list[Any]":
    """`expected` is the real rule, where `limit` only bounds how far a wrong list is counted."""
    if type(value) is list and len(value) <= limit:
        return value[:]
    if isinstance(value, bytes):
        raise wrong_type(f"a list of {noun}", value)
    items = list(islice(iterated(value, f"a list of {noun}"), limit + 1))
    if len(items) > limit:
        if expected:
            raise InputError(f"expected {expected}, found more than {limit:,} {noun}")
        raise InputError(f"expected at most {limit:,} {noun}, found more")
    return items
