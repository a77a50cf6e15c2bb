"""One word of a range, such as "A5s-A2s:0.5": its hands and its weight, worked out once."""

import re
from array import array
from collections.abc import Sequence
from functools import cached_property

from lookup._cards import NAMES, Deck, ids_of
from lookup._errors import InputError, quote
from lookup.poker._ranges import four_cards, two_cards

NUMBER = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
IS_NUMBER = re.compile(f"{NUMBER}%?").fullmatch
MAX_KNOWN_HANDS = 300_000
LONGEST_KNOWN_WORD = 16  # a weight with many digits is unlikely to come again


def names_of(hand: int) -> tuple[str, ...]:
    return tuple([NAMES[card] for card in reversed(ids_of(hand))])


class Part:
    """Some hands, as masks, with one weight. It never changes."""

    def __init__(self, hands: Sequence[int], weight: float = 1.0, text: str = "") -> None:
        """`text` names the hands, for a message."""
        self.hands, self.weight = hands, weight
        self.text = text or "".join(names_of(hands[0]))

    def times(self, factor: float) -> "Part":
        return self if factor == 1 else Part(self.hands, self.weight * factor, self.text)

    @cached_property
    def packed(self) -> tuple["array[int]", "array[float]"]:
        return array("Q", self.hands), array("d", [self.weight]) * len(self.hands)

    @cached_property
    def by_name(self) -> dict[tuple[str, ...], float]:
        return dict.fromkeys(map(names_of, self.hands), self.weight)


class Vocabulary(dict[str, Part]):
    """The parts of one game, by word. A new word is read when it is first asked for."""

    def __init__(self, deck: Deck, size: int) -> None:
        self.deck, self.size, self._hands = deck, size, 0
        self.by_cards: dict[object, int] = {}  # hands as the keys of users' dicts spell them
        self._hands_named = two_cards.hands_named if size == 2 else four_cards.hands_named

    def __missing__(self, word: str) -> Part:
        text, weight = split_weight(word)
        part = self.get(text) or self._remember(text, self._read(text, word))
        if weight is None:
            return part
        return self._remember(word, Part(part.hands, weight, text))

    def _read(self, text: str, word: str) -> Part:
        try:
            return Part(self._hands_named(self.deck, text, word), text=text)
        except InputError as error:
            if not IS_NUMBER(text) or text.endswith("%"):
                raise
            raise InputError(f"{error}; a weight is written as in AA:0.5", token=word) from None

    def _remember(self, word: str, part: Part) -> Part:
        if len(word) <= LONGEST_KNOWN_WORD:
            if self._hands > MAX_KNOWN_HANDS:
                self._hands = 0
                self.clear()
            self._hands += len(part.hands) + LONGEST_KNOWN_WORD
            self[word] = part
        return part

    def knows(self, word: str) -> bool:
        try:
            return bool(self[word])
        except InputError:
            return False


def split_weight(word: str) -> tuple[str, float | None]:
    if ":" in word:
        hands, _, number = word.partition(":")
        return hands, read_weight(number, word)
    hands, at, number = word.partition("@")
    weight = read_weight(number.removesuffix("%") + "%", word) if at else None
    if weight and weight <= 0.01 and not number.endswith("%"):
        share = f"{hands}:{number}"
        raise InputError(
            f"{quote(word)} may be a per cent, as in ProPokerTools, or a share of 1: "
            f"write {quote(share + '%')} for the first, or {quote(share)} for the second",
            token=word,
        )
    return hands, weight


def read_weight(number: str, word: str) -> float:
    problem = "expected a number from 0 to 1, or a per cent such as 50%"
    if IS_NUMBER(number) and len(number) < 1000:
        digits, _, exponent = number.removesuffix("%").lower().partition("e")
        weight = float(f"{digits}e{int(exponent or 0) - 2 * number.endswith('%')}")
        if 0 < weight <= 1 or not digits.strip("0."):
            return weight
        problem = problem if weight else "it is too small for a float"
    elif ":" in word and number[:1].isalnum():
        problem += "; ProPokerTools' use of ':' for the hands that two parts share is not read"
    raise InputError(f"{quote(word)} has a bad weight: {problem}", token=word)
