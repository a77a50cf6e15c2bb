"""What separates words, in every game. No `re` here: importing it costs more than a table."""

from lookup._base.cards import PLAIN_SEPARATORS, RANKS
from lookup._base.errors import InputError, quote

OPENING, CLOSING = "([{", ")]}"
CURLY_QUOTES = "\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"
INVISIBLE = "\u200b\u2060\ufeff"
# The no-break space and the same quotes in Windows-1252, as reading it for UTF-8 leaves them.
WINDOWS_1252 = "\udca0\udc91\udc92\udc93\udc94\udc84\udcab\udcbb"
SEPARATORS = PLAIN_SEPARATORS + OPENING + CLOSING + CURLY_QUOTES + INVISIBLE + WINDOWS_1252

_TO_SPACES = dict.fromkeys(map(ord, SEPARATORS), " ")


def is_separator(char: str) -> bool:
    return char in SEPARATORS or char.isspace()


def split_words(text: str) -> list[str]:
    return text.translate(_TO_SPACES).split()


def without_comment(line: str) -> str:
    """A comment starts a word. Inside one, `#` is a typo, and must not cut a bid short."""
    start = line.find("#")
    if start < 0 or (start and not is_separator(line[start - 1])):
        return line
    return line if _is_failed_cell(line[start:]) else line[:start]


def _is_failed_cell(text: str) -> bool:
    """Whether text starts as a spreadsheet marks a lost value: #N/A, #REF!, #NAME? and so on."""
    word = split_words(text[:20])[0]
    return word.isupper() and ("/" in word or word.endswith(("!", "?")))


def rank_letters(text: str) -> str:
    """Ranks written in any case, apart or run together, as letters of RANKS."""
    letters = ""
    for word in split_words(text):
        ranks = word.upper().replace("10", "T")
        if ranks.strip(RANKS):
            raise InputError(f"{quote(word)} is not a rank: expected one of {RANKS}", token=word)
        letters += ranks
    return letters


def is_near(word: str, alphabet: str, length: int) -> bool:
    """Whether one typo, or none, parts a word from `length` letters of the alphabet."""
    if abs(len(word) - length) > 1:
        return False
    return sum(char in alphabet for char in word) >= max(length, len(word)) - 1
