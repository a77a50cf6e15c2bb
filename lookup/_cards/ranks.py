"""Ranks as people write them, in rules and options."""

from lookup._cards import RANKS
from lookup._errors import InputError, quote, wrong_type
from lookup._support.iterables import as_list, is_iterable
from lookup._support.words import each_word, split_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


def rank_letters(text: str) -> str:
    """Ranks written in any case, apart or run together, as letters of RANKS."""
    letters = ""
    for word in split_words(text):
        ranks = word.upper().replace("10", "T")
        if ranks.strip(RANKS):
            raise InputError(f"{quote(word)} is not a rank: expected one of {RANKS}", token=word)
        letters += ranks
    return letters


def wild_ranks(wild: "str | Iterable[str]") -> str:
    letters = ""
    several = is_iterable(wild) and not isinstance(wild, str)
    for ranks in as_list(iter(wild), "wild ranks", 100) if several else [wild]:
        if not isinstance(ranks, str):
            raise wrong_type("wild ranks as text, such as '2'", ranks)
        for word in each_word(ranks):
            if "Jk" in word or word.lower() in ("joker", "jokers") or word == "jk":
                raise InputError(
                    f"{quote(word)} is a joker, not a rank: add jokers with --jokers N "
                    "(jokers= in Python), or write J,K for jacks and kings",
                    token=word,
                )
        letters += rank_letters(ranks)
    return "".join(rank for rank in RANKS if rank in letters)
