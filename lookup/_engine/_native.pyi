# The extension implements `protocol.Engine`, and has a choice of kernels.
from typing import Any

def __getattr__(name: str) -> Any: ...
def kernels() -> tuple[str, ...]:
    """The batch kernels that this processor can run. The first, and fastest, is the default."""

def use_kernel(name: str, /) -> None:
    """Force a kernel, for tests and benchmarks."""
