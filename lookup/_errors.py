"""The library's exceptions, and how one comes to say which part of the input it is about."""

from __future__ import annotations

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    Value = TypeVar("Value")


class InputError(ValueError):
    """Input that cannot be ranked. `source`, `line` and `token` say where, or are None."""

    __module__ = "lookup"
    source: str | None = None

    def __init__(self, message: str, *, line: int | None = None, token: str | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.token = token


class TableError(Exception):
    """A table is missing, damaged or too new. The message names the file and the remedy."""

    __module__ = "lookup"


class MissingValueError(InputError, TypeError):
    """A gap in the data, such as None or NaN, where a value is needed."""


def with_context(error: InputError | TypeError, part: str, line: int | None = None) -> Exception:
    """The same error, with a message that starts by naming a part such as "player 2"."""
    if isinstance(error, InputError):
        return type(error)(f"{part}: {error}", line=line, token=error.token)
    return TypeError(f"{part}: {error}")


def call_with_context(
    part: str, function: Callable[..., Value], *arguments: object, line: int | None = None
) -> Value:
    """Call a function that reads one part of the input, and name that part in any InputError."""
    try:
        return function(*arguments)
    except InputError as error:
        raise with_context(error, part, line) from None
