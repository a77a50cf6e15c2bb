"""Types for the signatures of array functions. Only a type checker imports this."""

from array import array
from typing import Any, Protocol, TypedDict, TypeVar

import numpy as np
from numpy.typing import NDArray


class ArrayLike(Protocol):
    """A NumPy array, or a frame or series that gives one."""

    def __array__(self) -> Any: ...


class Buffer(Protocol):
    def __buffer__(self, flags: int, /) -> memoryview: ...


class How(TypedDict, total=False):
    pad: int | None
    missing: int | None
    threads: int | None


Out = TypeVar("Out", bound=ArrayLike | Buffer | array[int])
Generator = np.random.Generator
Shorts = NDArray[np.int16]
Ints = NDArray[np.int32]
Floats = NDArray[np.float64]
Indexes = NDArray[np.int64]
Counts = NDArray[np.int32]
Integers = NDArray[np.integer[Any]]  # of any width
Masks = NDArray[np.uint64]
Flags = NDArray[np.bool_]
AnyArray = NDArray[Any]
