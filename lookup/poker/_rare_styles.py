"""Rare ways to write cards, such as "SA", "14s" and "Ace of Spades", turned into the usual way.

They need `re`, which is slow to import, so `_notation` imports this only when a text may hold one.
"""

import re

from lookup._cards import JOKER, RANK_NAMES, RANKS

RANK_LETTERS = dict(zip(RANK_NAMES, RANKS, strict=True))
RANK_LETTERS |= {"deuce": "2", "trey": "3"}
RANK_LETTERS |= {"10": "T", "11": "J", "12": "Q", "13": "K", "14": "A"}

SHORT_RANK = "1[0-4]|[2-9TJQKA]"
RANK_FIRST = f"(?i)(?P<rank>{SHORT_RANK})(?P<suit>[cdhs])"
SUIT_FIRST = f"(?i)(?P<suit>[cdhs])(?P<rank>{SHORT_RANK})"

GAP = r"[\s_-]"
# Unlike \b, these let an underscore end a word, as in "ace_of_spades_2.png".
WORD_START = r"(?<![^\W_])"
WORD_END = r"(?![^\W_])"
ANY_RANK = "|".join([*RANK_LETTERS, SHORT_RANK])
CARD_PHRASE = f"(?P<rank>{ANY_RANK}){GAP}?of{GAP}?(?P<suit>club|diamond|heart|spade)s?"
JOKER_PHRASE = rf"\b(?:red|black){GAP}joker\b"
PHRASE = f"(?i){WORD_START}{CARD_PHRASE}{WORD_END}|{JOKER_PHRASE}"


def in_usual_style(word: str) -> str:
    """A rank's letter and then a suit for each card, if the whole word is in one style."""
    for style in (RANK_FIRST, SUIT_FIRST):
        leftover = re.sub(style, "", word)
        if not leftover:
            return re.sub(style, _rank_then_suit, word)
    return word


def replace_phrases(text: str) -> str:
    """The same text, with "As" for "Ace of Spades", and so on."""
    return re.sub(PHRASE, _letters_of_phrase, text)


def _rank_then_suit(card: re.Match[str]) -> str:
    rank = card["rank"]
    return RANK_LETTERS.get(rank, rank) + card["suit"]


def _letters_of_phrase(card: re.Match[str]) -> str:
    rank = card["rank"]
    if not rank:
        return JOKER
    rank_letter = RANK_LETTERS.get(rank.lower(), rank.upper())
    return rank_letter + card["suit"][0].lower()
