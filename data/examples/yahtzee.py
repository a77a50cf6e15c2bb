"""Yahtzee: what a roll would score in each of the thirteen boxes."""

from collections import Counter

from tablegen import Dice, Rules

UPPER_BOXES = ["ones", "twos", "threes", "fours", "fives", "sixes"]


def judge(roll):
    counts = Counter(roll)
    most = max(counts.values())
    total = sum(roll)
    upper = {box: face * counts[face] for face, box in enumerate(UPPER_BOXES, start=1)}
    return upper | {
        "three_of_a_kind": total if most >= 3 else 0,
        "four_of_a_kind": total if most >= 4 else 0,
        "full_house": 25 if sorted(counts.values()) == [2, 3] else 0,
        "small_straight": 30 if has_run(roll, 4) else 0,
        "large_straight": 40 if has_run(roll, 5) else 0,
        "yahtzee": 50 if most == 5 else 0,
        "chance": total,
    }


def has_run(roll, length):
    return any(set(range(lowest, lowest + length)) <= set(roll) for lowest in roll)


RULES = Rules("yahtzee", judge, Dice(), hand=5)
