"""What the dice functions return."""

from __future__ import annotations

from lookup import _categories
from lookup._result import Ranked, Result, field, result_type
from lookup._wording import plural, printable, word_list

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from fractions import Fraction
    from typing import Any

__all__ = ["Category", "Description", "Keep", "Lead", "Showdown"]


class Category(_categories.Category):
    """The name of a kind of roll. It equals its text, and `<` follows its game's order."""

    __slots__ = ()

    OTHER = "other"
    STRAIGHT = "straight"
    THREE_OF_A_KIND = "three of a kind"
    TWO_ACES = "two aces"
    THREE_ACES = "three aces"
    FOUR_TWO_ONE = "421"


Category._make_constants(Category._constant_names())


@result_type
class Description(Ranked):
    """One roll. `<` compares the strengths of two rolls of one game."""

    strength: int = field("The roll's place among all rolls of its game, from 1. Higher wins.")
    points: int = field("What the roll is worth, or None in a game without points.")
    category: Category = field('The kind of roll, such as "straight".')
    dice: tuple[int, ...] = field("The faces, highest first.")
    roll: str = field('The faces as text that their game reads, such as "421".')
    _ranking: str | None = field("The ranking that the strength belongs to.")

    def __str__(self) -> str:
        points = "" if self.points is None else f", {plural(self.points, 'point')}"
        return f"{self.roll}: {printable(self.category)}{points}"


@result_type
class Keep(Result):
    """The best dice to keep, for a target or for points."""

    keep: tuple[int, ...] = field("The faces to keep, highest first.")
    chance: Fraction = field(
        "The chance of reaching the target, or None if there was none.", default=None
    )
    points: Fraction | None = field(
        "The mean points of best play, or None if there was a target.", default=None
    )

    def __str__(self) -> str:
        if self.points is None:
            return f"Keep {_kept(self.keep)}: chance {_exactly(self.chance, '.2%')}"
        return f"Keep {_kept(self.keep)}: mean points {_exactly(self.points, '.3f')}"


@result_type
class Lead(Result):
    """The best play for the first of two players."""

    keep: tuple[int, ...] = field("The faces to keep, highest first. To stop is to keep them all.")
    chance: Fraction = field("The chance of winning, where a tie counts as half.")
    stop: bool = field("Whether to stop, and not throw again.")

    def __str__(self) -> str:
        action = "Stop" if self.stop else f"Keep {_kept(self.keep)}"
        return f"{action}: chance {_exactly(self.chance, '.2%')}"


@result_type
class Showdown(Result):
    """Who wins a round of rolls, and who loses it."""

    winners: tuple[int, ...] = field("The index of each player with the best roll, counted from 0.")
    losers: tuple[int, ...] = field("The players with the worst roll; or nobody, if all tie.")
    rolls: tuple[Description, ...] = field("Each player's roll.")
    points: int = field("The points of the best roll, or None in a game without points.")

    def __str__(self) -> str:
        lines = [f"Player {number}: {roll}" for number, roll in enumerate(self.rolls, 1)]
        verdict = _players(self.winners, "wins", "tie")
        if self.losers:
            owed = "" if self.points is None else f" {plural(self.points, 'point')}"
            verdict += f"; {_players(self.losers, 'loses', 'lose').lower()}{owed}"
        return "\n".join([*lines, f"{verdict}."])


def _players(players: tuple[int, ...], singular_verb: str, plural_verb: str) -> str:
    numbers = word_list([player + 1 for player in players], "and")
    if len(players) == 1:
        return f"Player {numbers} {singular_verb}"
    return f"Players {numbers} {plural_verb}"


def _kept(dice: tuple[int, ...]) -> str:
    return word_list(dice, "and") if dice else "nothing"


def _exactly(number: Fraction, style: str) -> str:
    """A fraction and its rounded value; or only that, if the fraction is too long to read."""
    rounded = format(float(number), style)
    return f"{number} ({rounded})" if number.denominator < 10**30 else rounded


# Pickles of release 1 name these two classes.
ScoringKeep = Keep


class WideDescription(Description):
    """A roll of dice with ten faces or more, whose text has dashes. It opens as a Description."""

    __slots__ = ()

    def __setstate__(self, state: dict[str, Any]) -> None:  # type: ignore[override]
        object.__setattr__(self, "__class__", Description)
        self.__setstate__(state | {"roll": "-".join(map(str, state["dice"]))})
