"""The dice game 421."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from typing import Literal

Dice = tuple[int, ...]  # highest first
Points = int | Literal["face"]  # "face" scores the highest die

FACES = (6, 5, 4, 3, 2, 1)
ROLLS: list[Dice] = list(combinations_with_replacement(FACES, 3))
POINTS: dict[str, Points] = {
    "421": 10,
    "three aces": 7,
    "two aces": "face",
    "three of a kind": "face",
    "straight": 2,
    "other": 1,
}


@dataclass(frozen=True)
class DiceGame:
    name: str
    combinations: tuple[str, ...] = tuple(POINTS)  # best first
    points: dict[str, Points] = field(default_factory=POINTS.copy)
    rank_by: Literal["points", "combination"] = "points"
    house: bool = False


STANDARD = DiceGame("421")


def combination(roll: Dice) -> str:
    high, middle, low = roll
    if roll == (4, 2, 1):
        return "421"
    if high == 1:
        return "three aces"
    if middle == 1:
        return "two aces"
    if high == low:
        return "three of a kind"
    if high == middle + 1 == low + 2:
        return "straight"
    return "other"


def points(game: DiceGame, roll: Dice) -> int:
    worth = game.points[combination(roll)]
    return roll[0] if worth == "face" else worth


def key(game: DiceGame, roll: Dice) -> tuple[int, int, Dice]:
    standing = -game.combinations.index(combination(roll))
    if game.rank_by == "points":
        return points(game, roll), standing, roll
    return standing, points(game, roll), roll


@cache
def throws(kept: Dice) -> Counter[Dice]:
    """The rolls that rethrowing the other dice can give, and in how many ways."""
    thrown = product(FACES, repeat=3 - len(kept))
    return Counter(tuple(sorted(kept + dice, reverse=True)) for dice in thrown)


def best_keeps(chance_after: dict[Dice, Fraction]) -> dict[Dice, tuple[Fraction, Dice]]:
    """For each roll, the best chance that one more throw gives, and the dice to keep for it.

    Among equal chances, keep more dice, then higher ones.
    """

    @cache
    def chance(kept: Dice) -> Fraction:
        ways = throws(kept)
        return sum((chance_after[roll] * ways[roll] for roll in ways), Fraction()) / ways.total()

    def best(roll: Dice) -> tuple[Fraction, Dice]:
        choices = (kept for count in range(4) for kept in combinations(roll, count))
        keep = max(choices, key=lambda kept: (chance(kept), len(kept), kept))
        return chance(keep), keep

    return {roll: best(roll) for roll in ROLLS}
