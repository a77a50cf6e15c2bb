"""The plain Python engine. `protocol.Engine` says what it does."""

from lookup._engine.python.camel import CamelRanker, scan_bids, sum_winnings
from lookup._engine.python.ranges import live_hands, sum_matchups
from lookup._engine.python.ranker import Ranker

__all__ = [
    "CamelRanker",
    "Ranker",
    "largest",
    "live_hands",
    "scan_bids",
    "sum_matchups",
    "sum_winnings",
]


def largest(strengths: memoryview) -> int:
    return max(strengths, default=0)
