"""Ranks as people write them, in rules and options."""

from lookup._cards import RANKS
from lookup._errors import InputError, quote
from lookup._support.words import split_words


def rank_letters(text: str) -> str:
    """Ranks written in any case, apart or run together, as letters of RANKS."""
    letters = ""
    for word in split_words(text):
        ranks = word.upper().replace("10", "T")
        if ranks.strip(RANKS):
            raise InputError(f"{quote(word)} is not a rank: expected one of {RANKS}", token=word)
        letters += ranks
    return letters
