"""Results that work out some of their fields only when asked."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

Result = TypeVar("Result", bound="Lazy")


class _HasFields:
    pass


_fields_of = vars(_HasFields)["__dict__"].__get__


class Lazy(_HasFields):
    """A base for frozen dataclasses.

    An unfinished one has `_pending`: a function, and the argument for which it gives the whole.
    Two threads may both finish one, and get the same.
    """

    if not TYPE_CHECKING:

        @property
        def __dict__(self):
            fields = _fields_of(self)
            if pending := fields.get("_pending"):
                finish, argument = pending
                fields.update(vars(finish(argument)))
                fields.pop("_pending", None)
            return fields

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__


class _Later:
    """Stands in for a field until the instance has its own."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, result: Lazy | None, kind: type) -> object:
        return self if result is None else result.__dict__[self._name]


def later(*names: str) -> Callable[[type[Result]], type[Result]]:
    """Names the fields that an unfinished result may lack. It goes above `@dataclass`."""

    def decorate(kind: type[Result]) -> type[Result]:
        for name in names:
            setattr(kind, name, _Later(name))
        return kind

    return decorate


def unfinished(kind: type[Result], fields: dict[str, object]) -> Result:
    result = object.__new__(kind)
    _fields_of(result).update(fields)
    return result
