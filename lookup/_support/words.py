"""What separates words, in every game. No `re` here: importing it costs more than a table."""

from lookup._support import PLAIN_SEPARATORS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

LONG_TEXT = 4096
OPENING, CLOSING = "([{", ")]}"
CURLY_QUOTES = "\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"
INVISIBLE = "\u200b\u2060\ufeff"
# The no-break space and the same quotes in Windows-1252, as reading it for UTF-8 leaves them.
WINDOWS_1252 = "\udca0\udc91\udc92\udc93\udc94\udc84\udcab\udcbb"
WHITE_SPACE = (
    " \t\n\v\f\r\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000"
    "\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
)
SEPARATORS = PLAIN_SEPARATORS + CURLY_QUOTES + INVISIBLE + WINDOWS_1252

_TO_SPACES = dict.fromkeys(map(ord, SEPARATORS), " ")


def is_separator(char: str) -> bool:
    return char in SEPARATORS or char in WHITE_SPACE


def split_words(text: str) -> list[str]:
    return text.translate(_TO_SPACES).split()


def each_word(text: str) -> "Iterable[str]":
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
