"""The plain Python engine. `protocol.Engine` says what it does."""

from lookup._engine.python.camel import scan_bids, sum_winnings
from lookup._engine.python.ranges import sum_matchups
from lookup._engine.python.ranker import Ranker

__all__ = ["Ranker", "largest", "scan_bids", "sum_matchups", "sum_winnings"]


def largest(strengths: memoryview) -> int:
    return max(strengths, default=0)
