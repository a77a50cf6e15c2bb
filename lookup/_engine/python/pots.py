"""Adding up the pots of many showdowns."""

from collections.abc import Sequence

from lookup._cards.pots import POT, split_pot
from lookup._engine.protocol import Totals


class Counts:
    """How often each split of the pot came up."""

    def __init__(self) -> None:
        self._splits: dict[tuple[int, ...], int] = {}

    def settle(self, strengths: Sequence[Sequence[int]], times: int = 1) -> tuple[int, ...]:
        """Count a showdown of highs, and perhaps lows; negative `times` takes it back."""
        split = tuple(split_pot(strengths[0], strengths[1] if len(strengths) > 1 else ()))
        self._splits[split] = self._splits.get(split, 0) + times
        return split

    def added_to(self, totals: Totals, weight: float = 1.0) -> Totals:
        """A bystander has no place in a split, and gains nothing."""

        def run(before: Sequence[float], worth: "dict[int, int]") -> tuple[float, ...]:
            return tuple(
                total
                + weight
                * sum(times * worth[own] for split, times in splits for own in split[player:][:1])
                for player, total in enumerate(before)
            )

        splits = self._splits.items()
        shares = {share for split in self._splits for share in split}
        return Totals(
            deals=totals.deals + weight * sum(self._splits.values()),
            shares=run(totals.shares, {share: share for share in shares}),
            squares=run(totals.squares, {share: share * share for share in shares}),
            wins=run(totals.wins, {share: share == POT for share in shares}),
            ties=run(totals.ties, {share: 0 < share < POT for share in shares}),
        )


def no_totals(players: int) -> Totals:
    zeros = (0.0,) * players
    return Totals(0.0, zeros, zeros, zeros, zeros)
