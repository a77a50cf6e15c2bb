"""The rules of the dice game 421, in a form that a file of house rules can change.

A *combination* is a named kind of roll, such as "two aces". Its *patterns* say which rolls it has.
A pattern has three marks, in any order. A digit stands for that face, and ? for any face. A letter
stands for a face that no other letter or digit has, so "x11" is two aces and a die that is no ace.
"""

from dataclasses import dataclass, field
from functools import cache
from itertools import combinations_with_replacement, permutations
from typing import Literal, NamedTuple

from lookup._errors import InputError
from lookup._wording import quote, word_list
from tablegen._rules.verdicts import Dice, Verdict

Points = int | Literal["face"]  # "face" scores the highest die.
Patterns = tuple[str, ...]
RankBy = Literal["points", "combination"]


class Combination(NamedTuple):
    patterns: Patterns
    points: Points


ROLLS: list[Dice] = list(combinations_with_replacement((6, 5, 4, 3, 2, 1), 3))
COMBINATIONS = {  # The best comes first.
    "421": Combination(("421",), points=10),
    "three aces": Combination(("111",), points=7),
    "two aces": Combination(("x11",), points="face"),
    "three of a kind": Combination(("xxx",), points="face"),
    "straight": Combination(("654", "543", "432", "321"), points=2),
    "other": Combination(("???",), points=1),
}
PATTERNS = {name: combination.patterns for name, combination in COMBINATIONS.items()}
POINTS = {name: combination.points for name, combination in COMBINATIONS.items()}


@dataclass(frozen=True)
class DiceGame:
    """One way to play 421. The defaults are the standard game."""

    name: str
    combinations: tuple[str, ...] = tuple(PATTERNS)  # The best comes first.
    patterns: dict[str, Patterns] = field(default_factory=PATTERNS.copy)
    points: dict[str, Points] = field(default_factory=POINTS.copy)
    rank_by: RankBy = "points"
    last: tuple[str, ...] = ()  # These rank below all the others, whatever their points.
    dice: int = 3
    faces: int = 6

    def judge(self, roll: Dice) -> Verdict:
        name = self.combination(roll)
        points = self.worth(roll)
        place = -self.combinations.index(name)
        standing = (points, place) if self.rank_by == "points" else (place, points)

        # In a combination of one pattern, its letters break ties: by "xxy", 551 beats 446.
        patterns = self.patterns[name]
        lettered_faces = matches(patterns[0])[roll] if len(patterns) == 1 else ()

        key = (name not in self.last, standing, lettered_faces, roll)
        return name, key, points

    def worth(self, roll: Dice) -> int:
        points = self.points[self.combination(roll)]
        return max(roll) if points == "face" else points

    def combination(self, roll: Dice) -> str:
        """Return the narrowest combination that the roll fits, which lies within all the others."""
        fitting = {}
        for name in self.combinations:
            rolls = rolls_of(self.patterns[name])
            if roll in rolls:
                fitting[name] = rolls

        narrowest = []
        for name, rolls in fitting.items():
            if not any(other_rolls < rolls for other_rolls in fitting.values()):
                narrowest.append(name)
        if len(narrowest) == 1:
            return narrowest[0]

        if narrowest:
            remedy = "leave it out of one, or give it a combination of its own"
            problem = f"could be {word_list(map(quote, narrowest))}: {remedy}"
        else:
            problem = "is in no combination: add one, or 'other'"
        raise InputError(f"the roll {roll_text(roll)} {problem}", token=roll_text(roll))


STANDARD = DiceGame("421")


def roll_text(roll: Dice) -> str:
    return "".join(map(str, roll))


@cache
def rolls_of(patterns: Patterns) -> frozenset[Dice]:
    """Return the rolls that fit any of the patterns."""
    return frozenset(roll for pattern in patterns for roll in matches(pattern))


@cache
def matches(pattern: str) -> dict[Dice, Dice]:
    """Map each roll that fits the pattern to the faces that the pattern's letters stand for."""
    faces_by_roll = {}
    for roll in ROLLS:
        for dice in permutations(roll):
            faces = _lettered_faces(pattern, dice)
            if faces is not None:
                faces_by_roll[roll] = faces
                break
    return faces_by_roll


def _lettered_faces(pattern: str, dice: Dice) -> Dice | None:
    """Return the face of each letter, or None if the dice do not fit the pattern in this order."""
    face_by_mark: dict[str, int] = {}
    for mark, face in zip(pattern, dice, strict=True):
        if mark == "?":
            continue
        if mark.isdigit() and int(mark) != face:
            return None
        if mark in face_by_mark and face_by_mark[mark] != face:
            return None
        face_by_mark[mark] = face

    marks_share_a_face = len(set(face_by_mark.values())) < len(face_by_mark)
    if marks_share_a_face:
        return None
    return tuple(face for mark, face in face_by_mark.items() if mark.isalpha())
