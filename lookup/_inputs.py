"""What users hand over, in every game: words, ranks, and collections that may be endless.

No `re` here: importing it costs more than reading a table.
"""

from __future__ import annotations

from itertools import chain, islice

from lookup._arguments import is_missing, wrong_type
from lookup._cards import PLAIN_SEPARATORS, RANKS
from lookup._errors import InputError
from lookup._wording import bad_token

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

LONG_TEXT, SHORT_LIST = 4096, 64
OPENING, CLOSING = "([{", ")]}"
CURLY_QUOTES = "\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"
INVISIBLE = "\u200b\u2060\ufeff"
# The no-break space and the same quotes in Windows-1252, as reading it for UTF-8 leaves them.
WINDOWS_1252 = "\udca0\udc91\udc92\udc93\udc94\udc84\udcab\udcbb"
SEPARATORS = PLAIN_SEPARATORS + CURLY_QUOTES + INVISIBLE + WINDOWS_1252

_TO_SPACES = dict.fromkeys(map(ord, SEPARATORS), " ")


def split_words(text: str) -> list[str]:
    return text.translate(_TO_SPACES).split()


def each_word(text: str) -> Iterable[str]:
    """The same words, without a list of them all if the text is long."""
    if len(text) < LONG_TEXT:
        return split_words(text)
    import re

    return (word[0] for word in re.finditer(f"[^{re.escape(SEPARATORS)}\\s]+", text))


def is_near(word: str, alphabet: str, length: int) -> bool:
    """Whether a word is within one typo of `length` letters of the alphabet."""
    if abs(len(word) - length) > 1:
        return False
    return sum(char in alphabet for char in word) >= max(length, len(word)) - 1


def refuse_frame(value: object, expected: str) -> None:
    """Iterating a pandas frame gives its labels, and a polars one its columns."""
    if hasattr(type(value), "columns"):
        advice = "pass one column, or .to_numpy() for its rows"
        raise TypeError(f"{wrong_type(expected, value)}, whose items are not its rows; {advice}")


def refuse_unordered(value: object, expected: str) -> None:
    if isinstance(value, set | frozenset):
        raise TypeError(f"{wrong_type(expected, value)}, which has no order; pass a list")


def plain(value: Any) -> Any:
    """The Python value of one of pyarrow's scalars; anything else as it is."""
    return value.as_py() if hasattr(value, "as_py") else value


def is_iterable(value: object) -> bool:
    """ctypes arrays have a `_length_`, and no `__iter__`."""
    return hasattr(value, "__iter__") or hasattr(value, "_length_")


def is_blank(value: object) -> bool:
    """Whether a hand or a roll holds nothing: it is a gap, text with no word, or a row of those.

    An iterator is never blank, since looking would use it up.
    """
    if not is_iterable(value) or isinstance(value, str):
        return _is_blank_cell(value)
    if hasattr(value, "__next__"):
        return False
    if hasattr(value, "as_py"):
        return is_blank(plain(value))
    if hasattr(value, "mask") and hasattr(value, "tolist"):
        return is_blank(value.tolist())  # a masked item becomes None
    if isinstance(value, dict) or getattr(value, "ndim", 1) != 1:
        return False
    return all(map(_is_blank_cell, iterated(value, "a hand or a roll", any_order=True)))


def _is_blank_cell(cell: object) -> bool:
    cell = plain(cell)
    if isinstance(cell, str):
        return not (cell[:1].isalnum() or split_words(cell))
    return is_missing(cell)


def iterated(value: Any, expected: str, any_order: bool = False) -> Iterator[Any]:
    """Several things of a kind. Text would be taken apart, and a dict would give its keys."""
    if type(value) is list and len(value) <= SHORT_LIST:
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
    from lookup._arrays import items_of, rows_of

    return items_of(value) if value.ndim == 1 else rows_of(value)


def as_list(value: object, noun: str, limit: int, expected: str = "") -> list[Any]:
    """`expected` is the real rule, where `limit` only bounds how far a wrong list is counted."""
    if type(value) is list and len(value) <= limit:
        return value[:]
    if isinstance(value, bytes):
        raise wrong_type(f"a list of {noun}", value)
    items = list(islice(iterated(value, f"a list of {noun}"), limit + 1))
    if len(items) > limit:
        most = f"{limit:,} {noun}"
        raise InputError(f"expected {expected or f'at most {most}'}, found more than {most}")
    if float in map(type, items):
        from lookup._arrays.floats import as_written

        return as_written(items, value)
    return items


def rank_letters(text: str) -> str:
    """Ranks written in any case, apart or run together, as letters of RANKS."""
    letters = ""
    for word in split_words(text):
        ranks = word.upper().replace("10", "T")
        if ranks.strip(RANKS):
            raise bad_token(word, f"is not a rank: expected one of {RANKS}")
        letters += ranks
    return letters


def wild_ranks(wild: str | Iterable[str]) -> str:
    letters = ""
    several = is_iterable(wild) and not isinstance(wild, str)
    for ranks in as_list(iter(wild), "wild ranks", 100) if several else [wild]:
        if not isinstance(ranks, str):
            raise wrong_type("wild ranks as text, such as '2'", ranks)
        for word in each_word(ranks):
            if "Jk" in word or word.lower() in ("joker", "jokers") or word == "jk":
                advice = "add jokers with --jokers N (jokers= in Python), or write J,K"
                raise bad_token(word, f"is a joker, not a rank: {advice} for jacks and kings")
        letters += rank_letters(ranks)
    return "".join(rank for rank in RANKS if rank in letters)
