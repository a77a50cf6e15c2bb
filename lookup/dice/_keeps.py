"""The best dice to keep, worked out from a table's strengths when first asked for."""

from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement

from lookup._tables.dice import DiceTable
from lookup.dice.results import Keep

Dice = tuple[int, ...]  # highest first
Best = list[tuple[int, int]]  # by set of dice: the throws that succeed, and the set to keep

REMEMBERED_SETS = 1 << 19  # over all the answers that one game keeps


class KeepSolver:
    """Each reroll counts as faces^dice throws, so that all sums are whole numbers."""

    def __init__(self, table: DiceTable) -> None:
        self._table, faces = table, range(table.faces, 0, -1)
        # Every set of dice that might be kept. Of two with equal chances, the later is the one.
        self._sets = sets = [
            dice
            for size in range(table.dice + 1)
            for dice in sorted(combinations_with_replacement(faces, size))
        ]
        self._places = places = {dice: at for at, dice in enumerate(sets)}
        self._longer = [
            [places[tuple(sorted((*dice, face), reverse=True))] for face in faces]
            for dice in sets
            if len(dice) < table.dice
        ]
        self._shorter = [
            {places[dice[:at] + dice[at + 1 :]] for at in range(len(dice))} for dice in sets
        ]
        self._strengths = list(map(table.strength, sets[len(self._longer) :]))
        self._best = lru_cache(REMEMBERED_SETS // len(sets))(self._solve)

    def best_keep(self, roll: list[int], target: int, rerolls: int) -> Keep:
        """For ending on the strength `target` or better."""
        wins, kept = self._best(target, rerolls)[self._places[tuple(sorted(roll, reverse=True))]]
        return Keep(self._sets[kept], Fraction(wins, self._table.faces ** (len(roll) * rerolls)))

    def _solve(self, target: int, rerolls: int) -> Best:
        if rerolls > 1:
            ways = [wins for wins, _ in self._best(target, rerolls - 1)]
        else:
            ways = [0] * len(self._longer) + [int(own >= target) for own in self._strengths]
        for at in reversed(range(len(self._longer))):
            ways[at] = sum(map(ways.__getitem__, self._longer[at]))
        best: Best = []
        for at, within in enumerate(self._shorter):
            own = ways[at] * self._table.faces ** len(self._sets[at])
            best.append(max([(own, at), *map(best.__getitem__, within)]))
        return best
