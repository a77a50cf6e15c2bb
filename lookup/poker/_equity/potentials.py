"""`potential`: how one hand stands against a range now, and how that may change by the river."""

from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

from lookup._engine import engine
from lookup._engine.protocol import Cards
from lookup.poker._equity.vectors import read_opponent, read_position
from lookup.poker._spec import Spec
from lookup.poker.results import Potential

AHEAD, TIED, BEHIND = range(3)


class _Endings(NamedTuple):
    """The weight of opposing hands and runouts, by how the hand ends on the river."""

    wins: float
    ties: float
    losses: float


def potential(spec: Spec, cards: Cards, board: Cards, opponent: object) -> Potential:
    position = read_position(spec, board, hands=[cards], needs_flop_or_turn=True)
    opposing = read_opponent(spec, opponent, position.deck, may_be_empty=False)
    sums, mean_square = engine.weigh_potential(
        spec.ranker, position.hand, position.board, position.deck, opposing.weights
    )

    from_ahead = _endings_from(AHEAD, sums)
    from_tied = _endings_from(TIED, sums)
    from_behind = _endings_from(BEHIND, sums)
    ahead = fsum(from_ahead)
    tied = fsum(from_tied)
    behind = fsum(from_behind)
    wins = from_ahead.wins + from_tied.wins + from_behind.wins
    ties = from_ahead.ties + from_tied.ties + from_behind.ties

    # The rest is in half pots, so a win counts 2 and a tie counts 1.
    all_pots = 2 * (ahead + tied + behind)
    held_now = 2 * ahead + tied
    lacking_now = 2 * behind + tied
    gained = 2 * from_behind.wins + from_behind.ties + from_tied.wins
    lost = 2 * from_ahead.losses + from_tied.losses + from_ahead.ties
    # `positive` is how much of what the hand lacks now it gains by the river, and `negative` is how
    # much of what it holds now it loses.
    return Potential(
        now=_ratio(held_now, all_pots),
        positive=_ratio(gained, lacking_now),
        negative=_ratio(lost, held_now),
        share=_ratio(2 * wins + ties, all_pots),
        mean_square=min(mean_square, 1.0),
    )


def _endings_from(standing_now: int, sums: Sequence[float]) -> _Endings:
    """The engine gives nine sums, at `3 * standing on the river + standing now`."""
    return _Endings(
        wins=sums[3 * AHEAD + standing_now],
        ties=sums[3 * TIED + standing_now],
        losses=sums[3 * BEHIND + standing_now],
    )


def _ratio(part: float, whole: float) -> float:
    """A share from 0 to 1, even where rounding has pushed the part past an end."""
    if whole <= 0:
        return 0.0
    return min(max(part / whole, 0.0), 1.0)
