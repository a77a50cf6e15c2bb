"""What games share: reading a strength, copying, and imports that wait for their first use."""

from __future__ import annotations

import sys

from lookup._errors import InputError, digits, integer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def read_strength(given: object, top: int) -> int:
    if not 1 <= (strength := integer(given, "a strength")) <= top:
        problem = f"{digits(strength)} is not a strength: expected 1 to {top}"
        raise InputError(problem, token=digits(strength))
    return strength


class Unchanging:
    """It is its own copy. It pickles as the call that made it, and equals what that call makes."""

    _made_by: tuple[Any, tuple[object, ...]]

    def __copy__(self, memo: object = None) -> object:
        return self

    __deepcopy__ = __copy__

    def __reduce__(self) -> tuple[object, ...]:
        return self._made_by

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other._made_by == self._made_by

    def __hash__(self) -> int:
        return hash(self._made_by)

    def __repr__(self) -> str:
        method, (game, *given) = self._made_by
        return f"{game!r}.{method.__name__}({', '.join(map(repr, given))})"


class DeferredImports:
    """Inside `with DeferredImports(globals())`, an import from the module's own package waits
    until its first use. An import inside a function would cost on every call.
    """

    def __init__(self, namespace: dict[str, object]) -> None:
        self._namespace = namespace
        self._package = vars(sys.modules[str(namespace["__package__"])])

    def __enter__(self) -> None:
        # `from package import name` asks the package for the name before it imports a module.
        self._package["__getattr__"] = lambda name: _StandIn(self._namespace, name)

    def __exit__(self, *details: object) -> None:
        del self._package["__getattr__"]


class _StandIn:
    """On first use, it imports its module, and puts that in its own place."""

    def __init__(self, namespace: dict[str, object], name: str) -> None:
        self._namespace, self._name = namespace, name

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)  # a tool that only looks at it imports nothing
        path = f"{self._namespace['__package__']}.{self._name}"
        __import__(path)
        module = self._namespace[self._name] = sys.modules[path]
        return getattr(module, name)
