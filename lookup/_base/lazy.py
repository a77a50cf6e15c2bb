"""Results that work out some of their fields only when asked."""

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

        def __getattr__(self, name):
            if name in type(self).__dataclass_fields__ and name in self.__dict__:
                return _fields_of(self)[name]
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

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


def unfinished(kind: type[Result], fields: dict[str, object]) -> Result:
    result = object.__new__(kind)
    _fields_of(result).update(fields)
    return result
