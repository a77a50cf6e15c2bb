"""The two exceptions, and the pieces that their messages are made of."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterable
    from typing import TypeVar

    Read = TypeVar("Read")

LONGEST_QUOTE = 40
listeners: list[Callable[[str], None]] = []  # a command takes the notes, and needs no `logging`
_noted: set[str] = set()


class InputError(ValueError):
    """Input that cannot be ranked. `source`, `line` and `token` say where, or are None."""

    __module__ = "lookup"
    source: str | None = None

    def __init__(self, message: str, *, line: int | None = None, token: str | None = None) -> None:
        super().__init__(message)
        self.line, self.token = line, token


class TableError(Exception):
    """A table is missing, damaged or too new. The message names the file and the remedy."""

    __module__ = "lookup"


class MissingValueError(InputError, TypeError):
    """A gap in the data, where `None` is no answer."""


def printable(text: str) -> str:
    """Escape whatever a terminal might obey or hide. A byte that is not UTF-8 shows as one."""
    if text.isprintable():
        return text
    escaped = (char if char.isprintable() else ascii(char)[1:-1] for char in text)
    return "".join(char.replace("\\udc", "\\x") if len(char) > 1 else char for char in escaped)


def quote(token: str, longest: int = LONGEST_QUOTE) -> str:
    return f"'{printable(token[:longest])}{'...' * (len(token) > longest)}'"


def digits(number: int) -> str:
    """A number for a message; `str` itself refuses very long ones."""
    if abs(number) < 10**LONGEST_QUOTE:
        return str(number)
    return f"a number of over {LONGEST_QUOTE} digits"


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(items: Iterable[object], conjunction: str = "or") -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def place(source: str | None, line: int | None) -> str:
    parts = [printable(source)] if source else []
    return ", ".join(parts if line is None else [*parts, f"line {line}"])


def located(error: InputError, source: str | None, line: int | None) -> InputError:
    where = place(source, line)
    found = type(error)(f"{where}: {error}" if where else str(error), line=line, token=error.token)
    found.source = source
    return found


def within(error: InputError | TypeError, part: str, line: int | None = None) -> Exception:
    """The same error, saying which argument, player or row it is about."""
    if not isinstance(error, InputError):
        return TypeError(f"{part}: {error}")
    return type(error)(f"{part}: {error}", line=line, token=error.token)


def about(part: str, read: Callable[..., Read], *given: object, line: int | None = None) -> Read:
    """Reads one argument, player or row, and names it in any error."""
    try:
        return read(*given)
    except InputError as error:
        raise within(error, part, line) from None


def refusal(token: str, problem: str) -> InputError:
    """A message that starts by quoting its token."""
    return InputError(f"{quote(token)} {problem}", token=token)


def ambiguous(problem: str, first: str, second: str, token: str) -> InputError:
    """For input that can mean two things, with a spelling for each."""
    spellings = f"write {first} for the first, or {second} for the second"
    return InputError(f"{problem}: {spellings}", token=token)


def one_of(names: Collection[str], given: object, noun: str) -> str:
    if not isinstance(given, str):
        raise wrong_type(f"a {noun} as text", given)
    if given not in names:
        raise InputError(f"unknown {noun} {quote(given)}: expected {listed(names)}", token=given)
    return given


def is_missing(value: object) -> bool:
    """None, or what a column of pandas, NumPy or pyarrow holds in its place."""
    kind = type(value).__name__
    if kind.startswith("float"):
        return value != value
    return kind in ("NoneType", "NAType", "NaTType") or getattr(value, "is_valid", True) is False


def wrong_type(expected: str, value: object) -> TypeError:
    if is_missing(value):
        return MissingValueError(f"expected {expected}, found a missing value ({value})")
    return TypeError(f"expected {expected}, not {type(value).__name__}")


def integer(value: object, expected: str) -> int:
    """Any true integer, NumPy's included, as an int. Booleans and floats are refused."""
    if type(value) is int:
        return value
    if type(value).__name__ in ("bool", "bool_") or not hasattr(value, "__index__"):
        raise wrong_type(expected, value)
    try:
        return int(value.__index__())
    except TypeError:
        raise wrong_type(expected, value) from None


def counted(value: object, noun: str, fewest: int, most: int) -> int:
    """A number of things, which lies within these bounds."""
    count = value if type(value) is int else integer(value, f"a whole number of {noun}")
    if not fewest <= count <= most:
        raise InputError(f"expected {fewest} to {most} {noun}, not {digits(count)}")
    return count


def at_least_one(value: object, noun: str) -> int:
    if (count := integer(value, f"a number of {noun}s")) < 1:
        raise InputError(f"expected at least 1 {noun}, not {digits(count)}")
    return count


def note(text: str) -> None:
    """Tell the user of a reading that is legal, but may surprise."""
    if listeners:
        listeners[-1](text)
        return
    import logging

    logger = logging.getLogger("lookup")
    if not logger.hasHandlers():
        # Then it goes to standard error, which a call in a loop must not flood.
        if text in _noted or len(_noted) >= 1000:
            return
        _noted.add(text)
    logger.warning("%s", text)
