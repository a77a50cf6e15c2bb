"""The rarer ways to write a card. Each becomes a rank and then a suit, in letters."""

import re

RANK = "1[0-4]|[2-9TJQKA]"
RANK_FIRST = re.compile(f"({RANK})([cdhs])", re.IGNORECASE)
SUIT_FIRST = re.compile(f"([cdhs])({RANK})", re.IGNORECASE)
NUMBERS = {"10": "T", "11": "J", "12": "Q", "13": "K", "14": "A"}
WORDS = {
    **dict(
        zip(
            ["two", "three", "four", "five", "six", "seven", "eight", "nine"],
            "23456789",
            strict=True,
        )
    ),
    **{"deuce": "2", "trey": "3", "ten": "T", "jack": "J", "queen": "Q", "king": "K", "ace": "A"},
}
PHRASE = re.compile(
    rf"(?<![^\W_])({'|'.join(WORDS)}|{RANK})[\s_-]?of[\s_-]?(club|diamond|heart|spade)s?(?![^\W_])"
    r"|\b(?:red|black)[\s_-]joker\b",
    re.IGNORECASE,
)


def without_phrases(text: str) -> str:
    """Each card then lies within one word: "Ace of Spades" becomes "As"."""

    def letters(match: re.Match[str]) -> str:
        rank = match[1] or ""
        suit = match[2][0].lower() if rank else "Jk"
        return (WORDS.get(rank.lower()) or NUMBERS.get(rank, rank.upper())) + suit

    return PHRASE.sub(letters, text)


def respelt(word: str) -> str | None:
    """The cards of a word that is all in one rare style: "SA", "14s" or "Joker"."""
    if word.lower() == "joker":
        return "Jk"
    for style, order in ((RANK_FIRST, 1), (SUIT_FIRST, -1)):
        if style.match(word) and not style.sub("", word):
            cards = (match.groups()[::order] for match in style.finditer(word))
            return "".join(NUMBERS.get(rank, rank) + suit for rank, suit in cards)
    return None
