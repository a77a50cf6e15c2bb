"""What the dice functions return."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from lookup._base.errors import listed, plural

__all__ = ["Category", "Description", "Keep"]


class Category(StrEnum):
    OTHER = "other"
    STRAIGHT = "straight"
    THREE_OF_A_KIND = "three of a kind"
    TWO_ACES = "two aces"
    THREE_ACES = "three aces"
    FOUR_TWO_ONE = "421"


@dataclass(frozen=True)
class Description:
    strength: int
    points: int
    category: Category
    dice: tuple[int, ...]  # highest first

    def __str__(self) -> str:
        return f"{''.join(map(str, self.dice))}: {self.category}, {plural(self.points, 'point')}"


@dataclass(frozen=True)
class Keep:
    keep: tuple[int, ...]  # highest first
    chance: Fraction

    def __str__(self) -> str:
        kept = listed(self.keep, "and") if self.keep else "nothing"
        return f"Keep {kept}: chance {self.chance} ({float(self.chance):.2%})"
