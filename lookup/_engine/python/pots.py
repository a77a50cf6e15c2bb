"""Splitting the pots of many showdowns, and adding them up."""

from __future__ import annotations

from lookup._engine.constants import POT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def split_pot(high: Sequence[int], low: Sequence[int] = (), pot: int = POT) -> list[int]:
    """Each player's share. Half of `pot` must divide by any number of the players."""
    halves = [high, low if any(low) else high]
    shares = [0] * len(high)
    for strengths in halves:
        best = max(strengths)
        share = pot // 2 // strengths.count(best)
        for player, strength in enumerate(strengths):
            if strength == best:
                shares[player] += share
    return shares


class Counts:
    """How often each split of the pot came up."""

    def __init__(self, players: int) -> None:
        self._players = players
        self._splits: dict[tuple[int, ...], int] = {}

    def settle(self, strengths: Sequence[Sequence[int]], times: int = 1) -> None:
        """Count a showdown of highs, and perhaps lows; negative `times` takes it back."""
        split = tuple(split_pot(strengths[0], strengths[1] if len(strengths) > 1 else ()))
        self._splits[split] = self._splits.get(split, 0) + times

    def totals(self) -> list[int]:
        players = self._players
        totals = [0] * (1 + 4 * players)
        for split, times in self._splits.items():
            totals[0] += times
            for player, share in enumerate(split):
                for run, item in enumerate((share, share * share, share == POT, 0 < share < POT)):
                    totals[1 + run * players + player] += times * item
        return totals
