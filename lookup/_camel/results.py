"""What `camel.describe` returns."""

from dataclasses import dataclass
from enum import StrEnum

from lookup._camel.table import CamelTable


class Category(StrEnum):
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


def described(table: CamelTable, hand: bytes) -> Description:
    return Description(table.strength(hand), Category(table.names[table.type_of(hand)]))
