"""Checks of single arguments: numbers, names, and values that are missing."""

from __future__ import annotations

from lookup._errors import InputError, MissingValueError
from lookup._wording import number_text, quote, word_list

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Collection


def is_missing(value: object) -> bool:
    """Whether a value is None, or what a column of pandas, NumPy or pyarrow holds in its place.

    It goes by the names of types, so that none of those libraries has to be imported.
    """
    kind = type(value).__name__
    if kind.startswith("float"):
        return value != value  # Only NaN differs from itself.
    if kind in ("NoneType", "NAType", "NaTType"):
        return True
    return getattr(value, "is_valid", True) is False  # A null of pyarrow.


def wrong_type(expected: str, value: object) -> TypeError:
    """The error for a value that is not of the type that `expected` describes."""
    if is_missing(value):
        return MissingValueError(f"expected {expected}, found a missing value ({value})")
    return TypeError(f"expected {expected}, not {type(value).__name__}")


def read_integer(value: object, expected: str) -> int:
    """Any true integer, NumPy's included, as an int. Booleans and floats are refused."""
    if type(value) is int:
        return value
    if type(value).__name__ in ("bool", "bool_") or not hasattr(value, "__index__"):
        raise wrong_type(expected, value)
    try:
        return int(value.__index__())
    except TypeError:  # An array has the method, even where it holds no single integer.
        raise wrong_type(expected, value) from None


def read_count(value: object, plural_noun: str, fewest: int, most: int) -> int:
    """A number of things, which must lie within these bounds."""
    count = value if type(value) is int else read_integer(value, f"a whole number of {plural_noun}")
    if not fewest <= count <= most:
        raise InputError(f"expected {fewest} to {most} {plural_noun}, not {number_text(count)}")
    return count


def read_positive_count(value: object, noun: str) -> int:
    count = read_integer(value, f"a number of {noun}s")
    if count < 1:
        raise InputError(f"expected at least 1 {noun}, not {number_text(count)}")
    return count


def read_strength(value: object, top: int) -> int:
    """A strength of a game whose best hand has the strength `top`."""
    strength = read_integer(value, "a strength")
    if not 1 <= strength <= top:
        text = number_text(strength)
        raise InputError(f"{text} is not a strength: expected 1 to {top}", token=text)
    return strength


def read_choice(names: Collection[str], value: object, noun: str) -> str:
    """One of some names."""
    if not isinstance(value, str):
        raise wrong_type(f"a {noun} as text", value)
    if value not in names:
        raise InputError(f"unknown {noun} {quote(value)}: expected {word_list(names)}", token=value)
    return value
