# The extension has the interface of its Python twin, and a choice of kernels.
from lookup._engine.python import Ranker as Ranker
from lookup._engine.python import largest as largest
from lookup._engine.python import scan_bids as scan_bids
from lookup._engine.python import sum_matchups as sum_matchups
from lookup._engine.python import sum_winnings as sum_winnings

def kernels() -> tuple[str, ...]:
    """The batch kernels that this processor can run. The first, and fastest, is the default."""

def use_kernel(name: str, /) -> None:
    """Force a kernel, for tests and benchmarks."""
