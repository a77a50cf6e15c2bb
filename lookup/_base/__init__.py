"""What every room may use. Here is the little that the first answer needs: each module costs."""

import sys


class InputError(ValueError):
    """Input that cannot be ranked. `source`, `line` and `token` say where, or are None."""

    __module__ = "lookup"

    def __init__(
        self,
        message: str,
        *,
        source: str | None = None,
        line: int | None = None,
        token: str | None = None,
    ) -> None:
        super().__init__(message)
        self.source = source
        self.line = line
        self.token = token


class TableError(Exception):
    """A table is missing, damaged or too new. The message names the file and the remedy."""

    __module__ = "lookup"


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
