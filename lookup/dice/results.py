"""What the dice functions return."""

from __future__ import annotations

from lookup import _categories
from lookup._errors import listed, plural, printable
from lookup._values import Result

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fractions import Fraction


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


class Description(Result):
    strength: int
    points: int  # None in a game that has none
    category: Category
    dice: tuple[int, ...]  # highest first
    roll: str  # the same, as text that their game reads

    def __str__(self) -> str:
        points = "" if self.points is None else f", {plural(self.points, 'point')}"
        return f"{self.roll}: {printable(self.category)}{points}"


class Keep(Result):
    keep: tuple[int, ...]  # highest first
    chance: Fraction  # of reaching the target; None if there was none
    points: Fraction | None  # their mean, if there was no target

    def __str__(self) -> str:
        if self.points is None:
            return f"Keep {_kept(self.keep)}: chance {_exactly(self.chance, '.2%')}"
        return f"Keep {_kept(self.keep)}: mean points {_exactly(self.points, '.3f')}"


class Lead(Result):
    keep: tuple[int, ...]  # highest first; all the dice, to stop
    chance: Fraction  # of winning, with a tie as half
    stop: bool

    def __str__(self) -> str:
        action = "Stop" if self.stop else f"Keep {_kept(self.keep)}"
        return f"{action}: chance {_exactly(self.chance, '.2%')}"


class Showdown(Result):
    winners: tuple[int, ...]  # who has the best roll, counted from 0
    losers: tuple[int, ...]  # and the worst; nobody, if all tie
    rolls: tuple[Description, ...]
    points: int  # of the best roll; None in a game that has none

    def __str__(self) -> str:
        lines = [f"Player {at}: {roll}" for at, roll in enumerate(self.rolls, 1)]
        verdict = _players(self.winners, "wins", "tie")
        if self.losers:
            owed = "" if self.points is None else f" {plural(self.points, 'point')}"
            verdict += f"; {_players(self.losers, 'loses', 'lose').lower()}{owed}"
        return "\n".join([*lines, f"{verdict}."])


def _players(players: tuple[int, ...], one: str, several: str) -> str:
    numbers = listed([player + 1 for player in players], "and")
    return f"Players {numbers} {several}" if players[1:] else f"Player {numbers} {one}"


def _kept(dice: tuple[int, ...]) -> str:
    return listed(dice, "and") if dice else "nothing"


def _exactly(number: Fraction, style: str) -> str:
    rounded = format(float(number), style)
    return f"{number} ({rounded})" if number.denominator < 10**30 else rounded


def __getattr__(name: str) -> type:
    """For old pickles."""
    if name not in ("ScoringKeep", "WideDescription"):
        raise AttributeError(name)
    from lookup._stored import widened

    return Keep if name == "ScoringKeep" else widened(Description)
