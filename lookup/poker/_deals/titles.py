"""Tells a deal, however garbled, from a title."""

import re
from itertools import pairwise

from lookup._support.words import split_words
from lookup.poker._notation import SPELLINGS, TO_LETTERS, spelt_in, without_phrases

FEWEST_CARDS = 5
COLUMN_ONE = re.compile(r"\b[cdhs][01]\b", re.IGNORECASE)
# A rank that starts a word, before a lost or strange suit; or one that follows its suit.
RANK = re.compile(
    r"(?<![A-Za-z0-9])(?:(10|[2-9])(?![0-9])|[TJQKA](?![a-z]{2})|[tjqka](?![A-Za-z0-9])"
    r"|[CDHScdhs](?:(10|[1-9])|[TJQKA])\b|([01])(?![0-9]))"
)


def resembles_deal(line: str) -> bool:
    line = without_phrases(line)
    words = split_words(line)
    # With the suit first, a name such as St or c2 would be a card.
    rare = sum(bool(spelt_in(word)) for word in words) > 1 and not COLUMN_ONE.search(line)

    def cards_in(word: str) -> int:
        return len(spelt_in(word) or ()) if rare or word[0] not in "cdhsCDHS" else 0

    cards = [word for word in words if cards_in(word) or _mostly_cards(word)]
    if cards and (2 * len(cards) >= len(words) or 2 * sum(map(len, cards)) > sum(map(len, words))):
        return True
    parts = re.findall(r"[0-9A-Za-z]+", line.translate(TO_LETTERS))
    if sum(map(cards_in, parts)) >= FEWEST_CARDS:
        return True
    ranks = list(RANK.finditer(line))
    numbers = [int(rank[rank.lastindex]) for rank in ranks if rank.lastindex]
    # Headers count their columns: card 1, card 2 and so on.
    counts = all(later - earlier <= 1 for earlier, later in pairwise(sorted(numbers)))
    counts = counts and min(numbers, default=0) <= 1
    return len(ranks) - (len(numbers) if counts else 0) >= FEWEST_CARDS


def _mostly_cards(word: str) -> bool:
    letters = word[:100].translate(TO_LETTERS).replace("10", "T")
    cards = sum(letters[start : start + 2] in SPELLINGS for start in range(len(letters)))
    return cards >= 2 and 4 * cards > len(letters)
