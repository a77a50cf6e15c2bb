"""The best dice to keep, for every roll, target and number of rerolls."""

from collections.abc import Iterator, Mapping
from itertools import combinations_with_replacement
from math import comb

from tablegen._rules.protocol import Dice

MAX_REROLLS = 2
MAX_ENTRIES = 250_000  # rolls times strengths: some 3 MB, and some seconds to build
MAX_STEPS = 1_000_000  # the same for every set of dice that might be kept

Best = dict[Dice, tuple[int, Dice]]  # by roll: the throws that succeed, and the dice to keep


def is_affordable(dice: int, faces: int, strengths: int) -> bool:
    rolls, parts = comb(dice + faces - 1, dice), comb(dice + faces, dice)
    return rolls * strengths <= MAX_ENTRIES and parts * strengths <= MAX_STEPS


def best_keeps(strengths: Mapping[Dice, int], dice: int, faces: int) -> Iterator[Best]:
    """For each target, and then for 1 and 2 rerolls. Each reroll counts as faces^dice throws.

    Among equal chances, keep more dice, then higher ones.
    """
    sides = range(faces, 0, -1)
    # In this order, of two equal chances the later is the one to keep.
    parts = sorted(
        (part for size in range(dice + 1) for part in combinations_with_replacement(sides, size)),
        key=lambda part: (len(part), part),
    )
    place = {part: at for at, part in enumerate(parts)}
    first_roll = len(parts) - len(strengths)
    longer = [
        [place[tuple(sorted((*part, face), reverse=True))] for face in sides]
        for part in parts[:first_roll]
    ]
    shorter = [{place[part[:at] + part[at + 1 :]] for at in range(len(part))} for part in parts]
    scales = [faces ** len(part) for part in parts]

    for target in range(1, max(strengths.values()) + 1):
        ways = [int(strengths.get(part, 0) >= target) for part in parts]
        for _ in range(MAX_REROLLS):
            for at in reversed(range(first_roll)):
                ways[at] = sum(map(ways.__getitem__, longer[at]))
            best: list[tuple[int, int]] = []
            for at, within in enumerate(shorter):
                best.append(max([(ways[at] * scales[at], at), *map(best.__getitem__, within)]))
            ways = [wins for wins, _ in best]
            yield {roll: (ways[place[roll]], parts[best[place[roll]][1]]) for roll in strengths}
