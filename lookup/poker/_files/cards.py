"""Cards in the text of a file: reading them, and telling them from other words."""

from __future__ import annotations

import re

from lookup._cards import PLAIN_SEPARATORS
from lookup._files.cells import is_empty
from lookup._inputs import LONG_TEXT
from lookup.poker._notation import card_words, in_letters, read_cards, spelt_in, without_phrases

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from lookup._cards import Deck

# The usual spellings, which are also those that the engine's scanner knows.
CARD = "(?:(?:10|[2-9TJQKAtjqka])(?:[cdhsCDHS]|[\u2660-\u2667][\ufe0e\ufe0f]?)|[Jj][Kk])"
USUAL_CARDS = f"(?:[-_{re.escape(PLAIN_SEPARATORS)}]|{CARD})+"
# People write these for an empty seat, and so do R, pandas and databases.
NO_CARDS = frozenset(
    ["fold", "folded", "muck", "mucked", "na", "n/a", "<na>", "nan", "none", "null"]
)
FEWEST_CARDS = 5  # So many make a line of any words a row.
# In a range a dash is a span, so only files may have one between cards. It is turned into this
# separator, which is neither white space nor any other mark.
DASH = "\u2060"


def without_dashes(text: str) -> str:
    """The same text, with a separator for each dash or underscore."""
    for mark in "-_\u2013\u2014":
        if mark in text:
            text = without_phrases(text).replace(mark, DASH)  # A phrase may have dashes of its own.
    return text


def says_no_cards(cell: str) -> bool:
    return is_empty(cell) or cell.strip().lower() in NO_CARDS


def read_group(deck: Deck, text: str) -> list[int]:
    """The cards of a cell or a line. They may still repeat."""
    if len(text) < LONG_TEXT:
        try:
            return [deck.spellings[word] for word in text.split()]
        except KeyError:
            pass  # This shortcut, which takes a fifth of the time, knows only spaces.
    return read_cards(deck, without_dashes(text))


def count_cards(text: str) -> int:
    """The number of cards in a text, or 0 if it has any other word."""
    counts = [len(spelt_in(word) or ()) for word in card_words(without_dashes(text[:LONG_TEXT]))]
    return sum(counts) if all(counts) else 0


def holds_cards(text: str) -> bool:
    """Whether a text is a card, or has two among its words. A name such as `c2` does not count."""
    words = card_words(re.sub("[:=]", " ", without_dashes(text[:LONG_TEXT])))
    cards = [spelt_in(word) or [] for word in words if not re.fullmatch(r"(?i)[cdhs]\d+", word)]
    return sum(map(len, cards)) >= min(2, max(1, len(words)))


def resembles_cards(line: str) -> bool:
    """Whether a line may be a row of cards, however garbled."""
    line = without_dashes(line)
    # With the suit first, a name such as c2 is a card; but c1 is none, and starts such a list.
    words = card_words(re.sub(r"(?i)\b([cdhs])[01]\b(?:\W+\1\d+\b)+", "", line))
    card_letters = sum(len(word) for word in words if spelt_in(word))
    if card_letters and 2 * card_letters >= sum(map(len, words)):
        return True

    # Suits and ranks may have columns of their own.
    numbers = sum(word.isdecimal() and len(word) <= 2 for word in words)
    suits = len(re.findall(r"(?i)\b(?:club|diamond|heart|spade)s?\b", " ".join(words)))
    if suits >= FEWEST_CARDS or (numbers >= 2 * FEWEST_CARDS and 2 * numbers > len(words)):
        return True

    # Suit symbols are lost in the wrong encoding, which leaves ranks standing alone.
    text = in_letters(" ".join(words))
    unnumbered = re.sub(r"(?i)\b(card|player|hand|board|flop|hero|villain|seat) \d\b", "", text)
    run_of_cards = r"(?i:(?:(?:10|[2-9TJQKA])[cdhs]){2,})"
    lone_rank = r"(?<![A-Za-z0-9])(?:10|[2-9](?![0-9])|[TJQKA](?![a-z]{2})|[tjqka][cdhs]?\b)"
    ranks = re.findall(f"{run_of_cards}|{lone_rank}", unnumbered)
    if sum(max(1, len(rank) // 2) for rank in ranks) >= FEWEST_CARDS:
        return True
    return len(text) > 3 and any(2 * len(rank) > len(text) for rank in ranks)


def holds_other_cards(cell: str, deck: Deck, dealt: Iterable[int], deal_text: str) -> bool:
    """Whether a cell is all cards, of which some are not in its row's deal."""
    if not count_cards(cell):
        return False
    # A label such as `S5` counts as a card only where the deal too has a rare spelling.
    if re.fullmatch(USUAL_CARDS, deal_text) and not re.fullmatch(USUAL_CARDS, cell):
        return False
    cards = {card for word in card_words(without_dashes(cell)) for card in spelt_in(word) or ()}
    return cards <= set(deck.spellings.values()) and not cards <= set(dealt)
