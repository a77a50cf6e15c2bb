"""What the dice functions return."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any

from lookup._errors import listed, plural, printable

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
    points: int  # None in a game that has none
    category: Category  # a name of a user's own is a plain str
    dice: tuple[int, ...]  # highest first

    @property
    def roll(self) -> str:
        """The dice as text that their game reads."""
        return "".join(map(str, self.dice))

    def __str__(self) -> str:
        points = "" if self.points is None else f", {plural(self.points, 'point')}"
        return f"{self.roll}: {printable(self.category)}{points}"


class WideDescription(Description):
    """In a game of ten faces or more, whose digits cannot run together."""

    @property
    def roll(self) -> str:
        return "-".join(map(str, self.dice))


def _describe(
    strength: int, points: Any, name: str, dice: tuple[int, ...], apart: bool
) -> Description:
    category: Any = Category(name) if name in tuple(Category) else name
    return (WideDescription if apart else Description)(strength, points, category, dice)


@dataclass(frozen=True)
class Keep:
    keep: tuple[int, ...]  # highest first
    chance: Fraction

    def __str__(self) -> str:
        kept = listed(self.keep, "and") if self.keep else "nothing"
        return f"Keep {kept}: chance {self.chance} ({float(self.chance):.2%})"
