"""What the three rankers share."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class RankerBase:
    """`evaluate` passes its fallback every call before `load`, and any that is unusual or wrong."""

    def __init__(
        self, fallback: "Callable[..., int]", reduced: "Any", describe: "Any" = None
    ) -> None:
        self._fallback, self._reduced, self._describe_fallback = fallback, reduced, describe

    def __reduce__(self) -> "Any":
        return self._reduced


class RankerOfIds(RankerBase):
    def addresses(self) -> tuple[int, int] | None:
        """Of a C function that does as `evaluate`, and of its first argument. Python has none.

        It also takes 64-bit ids, and how many are in hand and on the board. A fault gives 0.
        """
        return None
