# The extension implements `protocol.Engine`, and has a choice of kernels.
from lookup._engine.protocol import Engine

_engine: Engine
Ranker = _engine.Ranker
CamelRanker = _engine.CamelRanker
DiceRanker = _engine.DiceRanker
live_hands = _engine.live_hands
live_weights = _engine.live_weights
find_shares = _engine.find_shares
index_rows = _engine.index_rows
largest = _engine.largest
scan_bids = _engine.scan_bids
shared = _engine.shared
sum_matchups = _engine.sum_matchups
sum_winnings = _engine.sum_winnings

def kernels() -> tuple[str, ...]:
    """The batch kernels that this processor can run. The first, and fastest, is the default."""

def use_kernel(name: str, /) -> None:
    """Force a kernel, for tests and benchmarks."""
