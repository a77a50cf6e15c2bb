"""Results that work out some of their fields only when asked."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

Result = TypeVar("Result", bound="Lazy")


class _HasFields:
    __slots__ = ("__dict__", "__weakref__", "_known", "_source")


_fields_of = vars(_HasFields)["__dict__"].__get__
_set_fields, _set_known, _set_source = (
    vars(_HasFields)[name].__set__ for name in ("__dict__", "_known", "_source")
)
_new, _set = object.__new__, object.__setattr__


class Lazy(_HasFields):
    """A base for frozen dataclasses.

    A field that is missing comes from the method of its name in `_source`, which is given the
    result and `_known`. Two threads may both work one out, and get the same.
    """

    if TYPE_CHECKING:
        _known: Any
        _source: Any
    else:

        @property
        def __dict__(self):
            if hasattr(self, "_source"):
                for name in self.__dataclass_fields__:
                    getattr(self, name)
            return _fields_of(self)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__


class _Later:
    """Stands in for a field until the instance has its own."""

    def __init__(self, name: str, group: list[str]) -> None:
        self._name, self._group = name, group

    def __get__(self, result: Lazy | None, kind: type) -> object:
        if result is None:
            return self
        value = getattr(result._source, self._group[0])(result, result._known)
        if len(self._group) == 1:
            _set(result, self._name, value)
            return value
        for name, each in zip(self._group, value, strict=True):
            _set(result, name, each)
        return getattr(result, self._name)


def later(*groups: str) -> Callable[[type[Result]], type[Result]]:
    """Names the fields that a result may lack. It goes above `@dataclass`.

    The fields of a group, such as "cards plays_as", all come from the first one's method.
    """

    def decorate(kind: type[Result]) -> type[Result]:
        for group in map(str.split, groups):
            for name in group:
                setattr(kind, name, _Later(name, group))
        return kind

    return decorate


def unfinished(kind: type[Result], source: object, known: object, fields: dict[str, Any]) -> Result:
    result = _new(kind)
    _set_source(result, source)
    _set_known(result, known)
    _set_fields(result, fields)
    return result
