"""The pieces that messages are made of. Users' text goes through `printable` or `quote`."""

from __future__ import annotations

from lookup._errors import InputError

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Iterable

LONGEST_QUOTE = 40


def printable(text: str) -> str:
    """The same text, with escapes for whatever a terminal might obey or hide."""
    if text.isprintable():
        return text
    return "".join([char if char.isprintable() else _escape(char) for char in text])


def _escape(char: str) -> str:
    escape = ascii(char).strip("'")
    # Python keeps a byte that is not UTF-8 as a surrogate, but the user knows it as the byte.
    return escape.replace("\\udc", "\\x")


def quote(token: str, longest: int = LONGEST_QUOTE) -> str:
    """A user's text in quotes, safe to print, and cut short if it is long."""
    ellipsis = "..." if len(token) > longest else ""
    return f"'{printable(token[:longest])}{ellipsis}'"


def number_text(number: int) -> str:
    """A user's number as text. `str` itself refuses very long ones."""
    if abs(number) < 10**LONGEST_QUOTE:
        return str(number)
    return f"a number of over {LONGEST_QUOTE} digits"


def plural(count: int, noun: str) -> str:
    """Such as "1 card" or "2 cards"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def word_list(items: Iterable[object], conjunction: str = "or") -> str:
    """Such as "1, 2 or 3"."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def file_and_line(source: str | None, line: int | None) -> str:
    """Such as "deals.txt, line 3", without any part that is not known."""
    parts = []
    if source:
        parts.append(printable(source))
    if line is not None:
        parts.append(f"line {line}")
    return ", ".join(parts)


def at_line(error: InputError, source: str | None, line: int | None) -> InputError:
    """The same error, saying where in a file it was found."""
    where = file_and_line(source, line)
    message = f"{where}: {error}" if where else str(error)
    placed = type(error)(message, line=line, token=error.token)
    placed.source = source
    return placed


def bad_token(token: str, problem: str) -> InputError:
    """An error whose message starts by quoting the text that is at fault."""
    return InputError(f"{quote(token)} {problem}", token=token)


def ambiguous(problem: str, first: str, second: str, token: str) -> InputError:
    """An error for input that can mean two things, which gives a spelling for each."""
    spellings = f"write {first} for the first, or {second} for the second"
    return InputError(f"{problem}: {spellings}", token=token)
