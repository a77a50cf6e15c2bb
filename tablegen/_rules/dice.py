"""The dice game 421. A combination is a list of patterns, and a roll belongs to the narrowest."""

from dataclasses import dataclass, field
from functools import cache
from itertools import combinations_with_replacement, permutations
from typing import Literal

from lookup._errors import InputError, listed, quote
from tablegen._rules import Dice, Verdict

Points = int | Literal["face"]  # "face" scores the highest die
Patterns = tuple[str, ...]

ROLLS: list[Dice] = list(combinations_with_replacement((6, 5, 4, 3, 2, 1), 3))
PATTERNS: dict[str, Patterns] = {  # best first
    "421": ("421",),
    "three aces": ("111",),
    "two aces": ("x11",),
    "three of a kind": ("xxx",),
    "straight": ("654", "543", "432", "321"),
    "other": ("???",),
}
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
    combinations: tuple[str, ...] = tuple(PATTERNS)  # best first
    patterns: dict[str, Patterns] = field(default_factory=PATTERNS.copy)
    points: dict[str, Points] = field(default_factory=POINTS.copy)
    rank_by: Literal["points", "combination"] = "points"
    last: tuple[str, ...] = ()  # below all the others, whatever their points
    dice: int = 3
    faces: int = 6

    def judge(self, roll: Dice) -> Verdict:
        name = self.combination(roll)
        order = self.worth(roll), -self.combinations.index(name)
        first, *others = self.patterns[name]
        letters = () if others else matches(first)[roll]
        step = 1 if self.rank_by == "points" else -1
        return name, (name not in self.last, order[::step], letters, roll), self.worth(roll)

    def worth(self, roll: Dice) -> int:
        points = self.points[self.combination(roll)]
        return roll[0] if points == "face" else points

    def combination(self, roll: Dice) -> str:
        rolls = {name: rolls_of(self.patterns[name]) for name in self.combinations}
        fitting = {name: own for name, own in rolls.items() if roll in own}
        for name, own in fitting.items():
            if all(own < wider for other, wider in fitting.items() if other != name):
                return name
        text = "".join(map(str, roll))
        rivals = [name for name in fitting if not any(map(fitting[name].__gt__, fitting.values()))]
        problem = "is in no combination: add one, or 'other'"
        if rivals:
            remedy = "leave it out of one, or give it a combination of its own"
            problem = f"could be {listed(map(quote, rivals))}: {remedy}"
        raise InputError(f"the roll {text} {problem}", token=text)


@cache
def matches(pattern: str) -> dict[Dice, Dice]:
    """The rolls that fit, in any order, and the faces of their letters.

    A digit is that face, and ? is any. A letter is a face that no other letter or digit has.
    """
    found: dict[Dice, Dice] = {}
    for roll in ROLLS:
        for dice in permutations(roll):
            pairs = dict.fromkeys(two for two in zip(pattern, dice, strict=True) if two[0] != "?")
            one_to_one = len(pairs) == len(dict(list(pairs))) == len({face for _, face in pairs})
            if one_to_one and all(mark == str(face) for mark, face in pairs if mark.isdigit()):
                found.setdefault(roll, tuple(face for mark, face in pairs if mark.isalpha()))
    return found


@cache
def rolls_of(patterns: Patterns) -> frozenset[Dice]:
    return frozenset().union(*map(matches, patterns))


STANDARD = DiceGame("421")
