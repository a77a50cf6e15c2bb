"""The plain Python engine. `protocol.Engine` says what it does.

What a first answer does not need is imported on first use.
"""

from __future__ import annotations

from lookup._engine.python.camel import CamelRanker, scan_bids, sum_winnings
from lookup._engine.python.dice import DiceRanker
from lookup._engine.python.ranker import Ranker
from lookup._support import DeferredImports

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Sequence
    from typing import Any

    from lookup._engine.protocol import Function, HandTotals, Indexing, Matchups, Request

with DeferredImports(globals()):
    from lookup._engine.python import indexing, ranges, vectors

__all__ = [
    "CamelRanker",
    "DiceRanker",
    "Ranker",
    "find_shares",
    "index_rows",
    "largest",
    "live_hands",
    "live_weights",
    "scan_bids",
    "shared",
    "sum_matchups",
    "sum_winnings",
]


def shared(function: Function) -> Function:
    return function


def largest(strengths: memoryview) -> int:
    return max(strengths, default=0)


def live_hands(
    hands: Sequence[int], weights: Sequence[float], deck: int
) -> tuple[bytes, bytes, float, float]:
    return ranges.live_hands(hands, weights, deck)


def sum_matchups(request: Request, table: Matchups, boards: int, out: HandTotals) -> None:
    ranges.sum_matchups(request, table, boards, out)


def live_weights(weights: Any, deck: int, out: array[float]) -> float:
    return vectors.live_weights(weights, deck, out)


def find_shares(met: array[float], won: array[float], boards: int) -> None:
    vectors.find_shares(met, won, boards)


def index_rows(by: Indexing, rows: memoryview, out: memoryview) -> int:
    return indexing.index_rows(by, rows, out)
