"""What users hand over, in every game: words, ranks, and collections that may be endless.

No `re` here: importing it costs more than reading a table.
"""

from __future__ import annotations

from itertools import chain, islice

from lookup._arguments import is_missing, wrong_type
from lookup._cards import PLAIN_SEPARATORS, RANKS
from lookup._errors import InputError
from lookup._wording import bad_token

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

LONG_TEXT = 4096  # From so many characters, a text is not split all at once.
SHORT_LIST = 64
ITEMS_AT_ONCE = 4096  # that are taken from a column of pyarrow
MOST_WILD_ITEMS = 100
NUMBER_FORMATS = tuple("bBhHiIlLqQnNfd")  # as `struct` spells them

OPENING = "([{"
CLOSING = ")]}"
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

    pattern = rf"[^{re.escape(SEPARATORS)}\s]+"
    return (match[0] for match in re.finditer(pattern, text))


def is_near(word: str, alphabet: str, length: int) -> bool:
    """Whether a word is within one typo of `length` letters of the alphabet."""
    if abs(len(word) - length) > 1:
        return False
    good_letters = sum(letter in alphabet for letter in word)
    return good_letters >= max(length, len(word)) - 1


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
    """Whether `iter` can take it. An array of ctypes has a `_length_`, and no `__iter__`."""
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
    cells = iterated(value, "a hand or a roll", any_order=True)
    return all(map(_is_blank_cell, cells))


def _is_blank_cell(cell: object) -> bool:
    cell = plain(cell)
    if not isinstance(cell, str):
        return is_missing(cell)
    if cell[:1].isalnum():  # the usual case, which needs no splitting
        return False
    return not split_words(cell)


def iterated(value: Any, expected: str, any_order: bool = False) -> Iterator[Any]:
    """The items of a collection, of which `expected` says what it should be.

    Whatever would give the wrong items is refused: a text its letters, a dict its keys, a frame its
    labels, and a set its items in no order, unless `any_order` says that order does not matter.
    """
    if type(value) is list and len(value) <= SHORT_LIST:
        return iter(value[:])  # A copy has one state, though another thread may change the list.
    refuse_frame(value, expected)
    if not any_order:
        refuse_unordered(value, expected)

    if hasattr(value, "to_pylist"):
        return _items_of_arrow(value)
    if isinstance(value, str | dict) or not is_iterable(value):
        raise wrong_type(expected, value)
    if isinstance(value, memoryview):
        return _items_of_view(value, expected)
    items: Iterator[Any] = iter(value)
    return items


def _items_of_arrow(column: Any) -> Iterator[object]:
    """Python's own values, since the scalars of pyarrow are neither texts nor ints."""
    starts = range(0, len(column), ITEMS_AT_ONCE)
    parts = (column[start : start + ITEMS_AT_ONCE] for start in starts)
    return chain.from_iterable(part.to_pylist() for part in parts)


def _items_of_view(view: memoryview, expected: str) -> Iterator[object]:
    from lookup._arrays import items_of, rows_of

    holds_numbers = view.format.lstrip("@=<>!") in NUMBER_FORMATS
    if holds_numbers and view.ndim == 1:
        return items_of(view)
    if holds_numbers and view.ndim == 2:
        return rows_of(view)
    raise TypeError(f"expected {expected}, not a {view.ndim}-D view of {view.format!r}")


def as_list(value: object, noun: str, limit: int, expected: str = "") -> list[Any]:
    """A new list of the items of a collection, which may have at most `limit` of them.

    Where the limit only bounds how far a wrong list is counted, `expected` gives the real rule.
    """
    if type(value) is list and len(value) <= limit:
        return value[:]
    if isinstance(value, bytes):
        raise wrong_type(f"a list of {noun}", value)

    every_item = iterated(value, f"a list of {noun}")
    items = list(islice(every_item, limit + 1))
    if len(items) > limit:
        most = f"{limit:,} {noun}"
        rule = expected or f"at most {most}"
        raise InputError(f"expected {rule}, found more than {most}")

    if type(value) is not tuple and float in map(type, items):
        from lookup._arrays.floats import as_written

        return as_written(items, value)
    return items


def rank_letters(text: str) -> str:
    """Ranks written in any case, apart or run together, as letters of RANKS."""
    letters = ""
    for word in split_words(text):
        ranks = word.upper().replace("10", "T")
        if not set(ranks).issubset(RANKS):
            raise bad_token(word, f"is not a rank: expected one of {RANKS}")
        letters += ranks
    return letters


def wild_ranks(wild: str | Iterable[str]) -> str:
    """The ranks that one text or several name, each once and in the order of RANKS."""
    if isinstance(wild, str) or not is_iterable(wild):
        texts = [wild]
    else:
        texts = as_list(iter(wild), "wild ranks", MOST_WILD_ITEMS)

    letters = ""
    for text in texts:
        if not isinstance(text, str):
            raise wrong_type("wild ranks as text, such as '2'", text)
        _refuse_jokers(text)
        letters += rank_letters(text)
    return "".join(rank for rank in RANKS if rank in letters)


def _refuse_jokers(text: str) -> None:
    """Among ranks, "Jk" would pass for jacks and kings. Only "JK" is taken to mean those."""
    for word in each_word(text):
        if "Jk" in word or word == "jk" or word.lower() in ("joker", "jokers"):
            advice = "add jokers with --jokers N (jokers= in Python), or write J,K"
            raise bad_token(word, f"is a joker, not a rank: {advice} for jacks and kings")
