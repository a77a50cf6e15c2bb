"""What the Camel Cards functions return."""

# Whole, before `dataclass` peeks at it: another thread may be halfway through importing it.
import typing  # noqa: F401
from dataclasses import dataclass

from lookup import _values

__all__ = ["Category", "Description", "Standing"]


class Category(_values.Category):
    __slots__ = ()

    HIGH_CARD = "high card"
    PAIR = "pair"
    TWO_PAIR = "two pair"
    THREE_OF_A_KIND = "three of a kind"
    FULL_HOUSE = "full house"
    FOUR_OF_A_KIND = "four of a kind"
    FIVE_OF_A_KIND = "five of a kind"


@dataclass(frozen=True)
class Description:
    strength: int
    category: Category

    def __str__(self) -> str:
        return self.category.capitalize()


@dataclass(frozen=True, slots=True)
class Standing:
    position: int  # from 1, the weakest
    hand: str
    plays_as: str  # with its jokers resolved
    strength: int
    category: Category
    bid: int
    winnings: int

    def __str__(self) -> str:
        return (
            f"{self.position}. {self.hand}: {self.category}, bids {self.bid}, wins {self.winnings}"
        )
