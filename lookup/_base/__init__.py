"""What every room may use. The two helpers here stand in for modules too slow to import."""

import sys


class Frozen:
    """An immutable value, made from keywords. A subclass annotates its fields."""

    def __init__(self, **fields: object) -> None:
        self.__dict__.update(fields)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")


class LazyModule:
    """Imports a module on first use, and then gives it its own place among a module's globals.

    An import inside a function would cost a microsecond on every call.
    """

    def __init__(self, namespace: dict[str, object], name: str, module: str) -> None:
        self._namespace, self._name, self._module = namespace, name, module

    @classmethod
    def add(cls, namespace: dict[str, object], **modules: str) -> None:
        for name, module in modules.items():
            namespace[name] = cls(namespace, name, module)

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)  # a tool that only looks at it imports nothing
        __import__(self._module)
        module = self._namespace[self._name] = sys.modules[self._module]
        return getattr(module, name)
