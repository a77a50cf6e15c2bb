"""What the Camel Cards functions return."""

from __future__ import annotations

from lookup import _categories
from lookup._values import Result

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Self


class Category(_categories.Category):
    """The name of a kind of hand. It equals its text, and `<` follows its game's order."""

    __slots__ = ()

    HIGH_CARD = "high card"
    PAIR = "pair"
    TWO_PAIR = "two pair"
    THREE_OF_A_KIND = "three of a kind"
    FULL_HOUSE = "full house"
    FOUR_OF_A_KIND = "four of a kind"
    FIVE_OF_A_KIND = "five of a kind"

    def __new__(cls, name: str, order: tuple[str, ...] = (), is_constant: bool = False) -> Self:
        """Camel Cards has only one order, so a name alone is enough."""
        return super().__new__(cls, name, order or _NAMES, is_constant)


_NAMES = Category._constant_names()
Category._make_constants(_NAMES)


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
