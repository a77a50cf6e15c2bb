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
