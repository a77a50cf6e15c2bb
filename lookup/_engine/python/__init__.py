"""The plain Python engine. `protocol.Engine` says what it does.

What a first answer does not need is imported on first use.
"""

from __future__ import annotations

from lookup._base import LazyModule
from lookup._engine.python.camel import CamelRanker, scan_bids, sum_winnings
from lookup._engine.python.dice import DiceRanker
from lookup._engine.python.ranker import Ranker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    import lookup._engine.python.ranges as ranges
    from lookup._engine.protocol import HandTotals, Matchups, Request
else:
    LazyModule.add(globals(), ranges="lookup._engine.python.ranges")

__all__ = [
    "CamelRanker",
    "DiceRanker",
    "Ranker",
    "largest",
    "live_hands",
    "scan_bids",
    "sum_matchups",
    "sum_winnings",
]


def largest(strengths: memoryview) -> int:
    return max(strengths, default=0)


def live_hands(
    hands: Sequence[int], weights: Sequence[float], deck: int
) -> tuple[bytes, bytes, float, float]:
    return ranges.live_hands(hands, weights, deck)


def sum_matchups(request: Request, table: Matchups, boards: int, out: HandTotals) -> None:
    ranges.sum_matchups(request, table, boards, out)
