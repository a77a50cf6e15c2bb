# The extension has all that the Python engine has, and a choice of kernels.
def kernels() -> tuple[str, ...]:
    """The batch kernels that this processor can run. The first, and fastest, is the default."""

def use_kernel(name: str, /) -> None:
    """Force a kernel, for tests and benchmarks."""
