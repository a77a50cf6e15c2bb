"""What the Camel Cards functions return."""

from __future__ import annotations

from lookup import _values
from lookup._values import Result


class Category(_values.Category):
    __slots__ = ()

    HIGH_CARD = "high card"
    PAIR = "pair"
    TWO_PAIR = "two pair"
    THREE_OF_A_KIND = "three of a kind"
    FULL_HOUSE = "full house"
    FOUR_OF_A_KIND = "four of a kind"
    FIVE_OF_A_KIND = "five of a kind"


class Description(Result):
    strength: int
    category: Category

    def __str__(self) -> str:
        return self.category.capitalize()


class Standing(Result):
    position: int  # from 1, the weakest
    hand: str
    plays_as: str  # with its jokers resolved
    strength: int
    category: Category
    bid: int
    winnings: int

    def __str__(self) -> str:
        money = f"bids {self.bid}, wins {self.winnings}"
        return f"{self.position}. {self.hand}: {self.category}, {money}"
