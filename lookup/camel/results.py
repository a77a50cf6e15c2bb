"""What the Camel Cards functions return."""

from __future__ import annotations

from lookup import _categories
from lookup._result import Ranked, Result, field, result_type

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from typing import Self

__all__ = ["Category", "Description", "Standing"]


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


@result_type
class Description(Ranked):
    """One hand. `<` compares the strengths of two hands, both with jokers or both without."""

    strength: int = field("The hand's strength. Higher wins; only the order is promised.")
    category: Category = field('The type of the hand, such as "full house".')
    _ranking: str | None = field("The ranking that the strength belongs to.")

    def __str__(self) -> str:
        return self.category.capitalize()


@result_type
class Standing(Result):
    """One hand's part in the answer to the puzzle."""

    position: int = field("The hand's place in the file's order of strength, from 1, the weakest.")
    hand: str = field("The five cards, in the order written.")
    plays_as: str = field("The same cards, with each joker replaced by what it stands for.")
    strength: int = field("The hand's strength. Higher wins; only the order is promised.")
    category: Category = field('The type of the hand, such as "full house".')
    bid: int = field("The bid that stands beside the hand.")
    winnings: int = field("The bid times the position.")

    def __str__(self) -> str:
        money = f"bids {self.bid}, wins {self.winnings}"
        return f"{self.position}. {self.hand}: {self.category}, {money}"
