"""Farkle: the most that a throw of one to six dice can score. One that scores 0 is a farkle."""

from collections import Counter

from tablegen import Dice, Rules

SINGLES = {1: 100, 5: 50}


def judge(throw):
    counts = Counter(throw)
    points = sum(points_of(face, count) for face, count in counts.items())
    is_straight = len(counts) == 6
    is_three_pairs = list(counts.values()) == [2, 2, 2]
    if is_straight or is_three_pairs:
        points = 1500
    return {"points": points, "farkle": points == 0}


def points_of(face, count):
    """In this house, each die beyond three of a kind doubles its points."""
    if count < 3:
        return count * SINGLES.get(face, 0)
    three_of_a_kind = 1000 if face == 1 else 100 * face
    return three_of_a_kind * 2 ** (count - 3)


RULES = Rules("farkle", judge, Dice(), hand=range(1, 7))
