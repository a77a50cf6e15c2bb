"""The cards that a judge is shown.

Unless suits matter by name, one call of the judge stands for many deals. Its cards then refuse
whatever would tell those deals apart.
"""

from dataclasses import dataclass
from typing import NoReturn

from lookup._tables.outcomes import Dealing

WHEN_EQUAL = 'with suits_matter="when equal", a suit can only be compared with another card\'s suit'
NEVER = 'with suits_matter="never", a judge cannot read suits, or compare whole cards'


@dataclass(frozen=True, order=True, slots=True)
class Card:
    """A real card. Cards compare by rank, and then by suit."""

    height: int
    suit_height: int
    rank: str
    suit: str

    def __repr__(self) -> str:
        return self.rank + self.suit


class HiddenSuit:
    __slots__ = ("_hash",)

    def __init__(self, letter: str) -> None:
        # With the letter's own hash, `suit in {"h", "d"}` reaches `__eq__`, and so is refused.
        self._hash = hash(letter)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str):
            raise TypeError(WHEN_EQUAL)
        return self is other

    def __str__(self) -> NoReturn:
        raise TypeError(WHEN_EQUAL)


class CardWithHiddenSuit:
    __slots__ = ("height", "rank", "suit")

    def __init__(self, card: Card, suit: HiddenSuit) -> None:
        self.height = card.height
        self.rank = card.rank
        self.suit = suit

    @property
    def suit_height(self) -> NoReturn:
        raise TypeError(WHEN_EQUAL)

    def __repr__(self) -> str:
        return f"{self.rank}?"


class CardWithoutSuit:
    __slots__ = ("height", "rank")

    def __init__(self, card: Card) -> None:
        self.height = card.height
        self.rank = card.rank

    def _refuse(self, *other: object) -> NoReturn:
        raise TypeError(NEVER)

    suit = suit_height = property(_refuse)
    __eq__ = __hash__ = _refuse

    def __repr__(self) -> str:
        return f"{self.rank}?"


Pieces = list[list[object]]  # These go by height, and then by the height of the suit.


def real_pieces(dealing: Dealing) -> Pieces:
    if dealing.faces:
        return [[height + 1] for height in range(dealing.faces)]
    return [list(cards) for cards in _cards_by_height(dealing)]


def pieces_to_show(dealing: Dealing) -> Pieces:
    if dealing.faces or dealing.suits_matter == "by name":
        return real_pieces(dealing)
    by_height = _cards_by_height(dealing)
    if dealing.suits_matter == "never":
        return [[CardWithoutSuit(card) for card in cards] for cards in by_height]
    suits = {letter: HiddenSuit(letter) for letter in dealing.suits}
    return [[CardWithHiddenSuit(card, suits[card.suit]) for card in cards] for cards in by_height]


def _cards_by_height(dealing: Dealing) -> list[list[Card]]:
    suits = list(enumerate(dealing.suits))
    return [
        [Card(height, suit_height, rank, suit) for suit_height, suit in suits]
        for height, rank in enumerate(dealing.ranks)
    ]
