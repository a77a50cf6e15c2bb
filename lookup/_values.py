"""What games share: reading a strength, copying, and imports that wait for their first use."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    pass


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
