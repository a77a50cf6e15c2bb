"""What a game's judge said about a hand."""

from __future__ import annotations

from lookup._result import Ranked
from lookup._wording import printable

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from typing import Any, ClassVar

    from lookup._tables.outcomes import Value


class Outcome(Ranked):
    """A hand's `.strength`, and an attribute for each field that the game's judge gave.

    Outcomes of one game are ordered by their strengths.
    """

    _fields: ClassVar[tuple[str, ...]]  # Here each outcome has its own, since games differ.

    def __init__(self, values: dict[str, Value], ranking: str) -> None:
        vars(self).update(values, _fields=tuple(values), _ranking=ranking)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    def __reduce__(self) -> tuple[object, ...]:
        return Outcome, (self.as_dict(), self._ranking)

    def _identity(self) -> tuple[object, ...]:
        return tuple(self.as_dict().items())

    def __str__(self) -> str:
        fields = [f"{name}: {getattr(self, name)}" for name in self._fields if name != "strength"]
        return printable(", ".join(fields)) or "legal play"
