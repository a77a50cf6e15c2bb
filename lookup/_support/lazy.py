"""Results, and tables, that work out their parts only when asked."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

Result = TypeVar("Result", bound="Lazy")


Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """A function's values, by subscript, which is faster than any call. It keeps up to `most`."""

    def __init__(self, find: Callable[[Key], Value], most: int = 4096) -> None:
        self._find, self._most = find, most

    def __missing__(self, key: Key) -> Value:
        value = self._find(key)
        return self.setdefault(key, value) if len(self) < self._most else value


class _HasFields:
    __slots__ = ("__dict__", "__weakref__", "_known", "_source")


_fields_of = vars(_HasFields)["__dict__"].__get__
_set_fields, _set_known, _set_source = (
    vars(_HasFields)[name].__set__ for name in ("__dict__", "_known", "_source")
)
_new, set_field = object.__new__, object.__setattr__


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

    def __init__(self, name: str, default: object) -> None:
        self._name, self._default = name, default

    def __get__(self, result: Lazy | None, kind: type) -> object:
        if result is None:
            return self
        try:
            source = result._source
        except AttributeError:
            return self._default  # it was pickled by a release that lacked this field
        value = getattr(source, self._name)(result, result._known)
        set_field(result, self._name, value)
        return value


def later(*names: str) -> Callable[[type[Result]], type[Result]]:
    """Names the fields that a result may lack. It goes above `@dataclass`."""

    def decorate(kind: type[Result]) -> type[Result]:
        for name in names:
            setattr(kind, name, _Later(name, vars(kind).get(name)))
        return kind

    return decorate


def unfinished(kind: type[Result], source: object, known: object, fields: dict[str, Any]) -> Result:
    result = _new(kind)
    _set_source(result, source)
    _set_known(result, known)
    _set_fields(result, fields)
    return result
