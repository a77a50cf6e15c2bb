"""A part of a range is some hands with one weight, as a word such as "AKs:0.5" gives them."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache

from lookup._cards import RANKS, Deck, mask_of, names_of
from lookup._errors import InputError
from lookup.poker import _notation
from lookup.poker._ranges.holdem import classes_in, holdem_hands, range_letters
from lookup.poker._ranges.omaha import omaha_hands
from lookup.poker._ranges.weighted import EMPTY
from lookup.poker._ranges.weights import IS_NUMBER, split_weight

CardNames = tuple[str, ...]


class Part:
    """Some hands, as masks, with one weight. It never changes."""

    def __init__(self, hands: Sequence[int], weight: float = 1.0, text: str = "") -> None:
        """`text` names the hands, for a message."""
        self.hands = hands
        self.weight = weight
        self.text = text or "".join(names_of(hands[0]))

    def times(self, factor: float) -> Part:
        return self if factor == 1 else Part(self.hands, self.weight * factor, self.text)

    @cached_property
    def packed(self) -> tuple[array[int], array[float]]:
        return array("Q", self.hands), array("d", [self.weight]) * len(self.hands)

    @cached_property
    def by_name(self) -> dict[tuple[str, ...], float]:
        return dict.fromkeys(map(names_of, self.hands), self.weight)


class Vocabulary:
    """The parts of one game's ranges, by word; and hands, as the keys of dicts spell them."""

    def __init__(self, deck: Deck, size: int) -> None:
        self.deck = deck
        self.size = size
        self.part = lru_cache(2048 if size == 2 else 32)(self._part)  # one of Omaha takes megabytes
        self.spelt_hand = lru_cache(1 << 15)(self._spelt_hand)

    def _part(self, word: str) -> Part:
        """Call this as `part`, which remembers it. "AA" and "AA:0.5" share one list of hands."""
        text, weight = split_weight(word)
        if weight is not None and self.knows(text):
            return Part(self.part(text).hands, weight, text)
        try:
            hands_named = holdem_hands if self.size == 2 else omaha_hands
            return Part(hands_named(self.deck, text, word), text=text)
        except InputError as error:
            if not IS_NUMBER(text) or text.endswith("%"):
                raise
            raise InputError(f"{error}; a weight is written as in AA:0.5", token=word) from None

    def knows(self, word: str) -> bool:
        try:
            return bool(self.part(word))
        except InputError:
            return False

    def hand(self, cards: _notation.Cards) -> int:
        (ids,) = _notation.parse_cards(self.deck, cards)
        return mask_of(_notation.check_count(ids, self.size, " in each hand of a range"))

    def _spelt_hand(self, key: object) -> int:
        """The mask of a dict's key that spells one hand in text, or else 0.

        Ids are left out because the answer is cached by equality. The key (1, 2) equals
        (True, 2.0), which is no hand, and must still be refused.
        """
        if type(key) is str and all(_notation.card_counts(key)):
            return self.hand(key)
        if type(key) is tuple and set(map(type, key)) == {str}:
            return self.hand(key)
        return 0


def is_hands(text: str) -> bool:
    """Whether the text names hands of two cards, as "AsKs" and "QQ+" do."""
    return len(_notation.spelt_in(text) or ()) == 2 or bool(classes_in(range_letters(text), RANKS))


def merge_weights(parts: Iterable[Mapping[CardNames, float]]) -> dict[CardNames, float]:
    """A later weight replaces an earlier one, and a weight of 0 removes its hand."""
    weights: dict[CardNames, float] = {}
    for part in parts:
        weights |= part
    if not all(weights.values()):
        weights = {hand: weight for hand, weight in weights.items() if weight}
    if not weights:
        raise InputError(EMPTY)
    return weights


def pack_parts(parts: list[Part]) -> tuple[array[int], array[float]]:
    """The hands and the weights of all the parts, end to end."""
    hands, weights = array("Q"), array("d")
    for part in parts:
        part_hands, part_weights = part.packed
        hands += part_hands
        weights += part_weights
    return hands, weights


def without_repeats(parts: list[Part]) -> list[Part]:
    """The same parts, with only the first and the last mention of each.

    The first fixes where its hands come in the result, and the last may replace another's weight.
    """
    keys = [(id(part.hands), part.weight) for part in parts]
    last = {key: at for at, key in enumerate(keys)}
    first = {key: at for at, key in reversed(list(enumerate(keys)))}
    return [parts[at] for at in sorted({*first.values(), *last.values()})]
