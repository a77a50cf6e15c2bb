"""The base of games, and of the other objects that never change once they are made."""

from __future__ import annotations

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Self


class Unchanging:
    """An object that is known by the call that made it.

    It pickles as that call, and equals any other object that the same call made. Since it never
    changes, copying it gives the object itself.
    """

    _made_by: tuple[Callable[..., object], tuple[object, ...]]  # A function and its arguments.

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return self._made_by

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other._made_by == self._made_by

    def __hash__(self) -> int:
        return hash(self._made_by)

    def __repr__(self) -> str:
        """For an object that a method of a game made, such as `poker.game('holdem').indexer(2)`."""
        method, (game, *arguments) = self._made_by
        return f"{game!r}.{method.__name__}({', '.join(map(repr, arguments))})"
