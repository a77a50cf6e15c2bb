"""What every game is made of: results, and imports that wait for their first use."""

from __future__ import annotations

import sys

from lookup._categories import category_index as category_index
from lookup._engine import engine
from lookup._errors import InputError, digits, integer, listed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, ClassVar, Self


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


LATER: Any = None  # marks a field that is worked out when it is first read


class _Slotted(type):
    """Turns the annotated names of a class into its fields. From Python 3.14, its body holds them
    only if its module imports `annotations` from `__future__`."""

    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> type:
        names = tuple(body["__annotations__"])
        slots = tuple([name for name in names if name not in body])
        later = {name: property(_getter(name)) for name in names if name in body}
        kind: Any = super().__new__(cls, name, bases, body | later | {"__slots__": slots})
        own = tuple([getattr(kind, slot) for slot in slots])
        kind._fields, kind._slots = names, own + getattr(kind, "_slots", ())
        return kind  # type: ignore[no-any-return]


def _getter(name: str) -> Callable[[Result], object]:
    def get(result: Result) -> object:
        """Two threads may both work a field out, and get the same."""
        if (found := result._found) is None:
            _set_found(result, found := {})
        if name not in found:
            found[name] = getattr(result._source, name)(result)
        return found[name]

    return get


class Result(metaclass=_Slotted):
    """An immutable value with named fields."""

    if TYPE_CHECKING:
        _fields: ClassVar[tuple[str, ...]]
        __slots__: ClassVar[tuple[str, ...]]
        _slots: ClassVar[tuple[Any, ...]]  # the descriptors of those, and then of the next three
    _source: Any  # it has a method for each later field, which is given the result
    _known: Any  # what those need
    _found: dict[str, Any] | None

    def __init__(self, *values: Any, **named: Any) -> None:
        """It takes the fields that are not later ones. Those left out are None."""
        if named or len(values) != len(self.__slots__):
            values += tuple([named.pop(name, None) for name in self.__slots__[len(values) :]])
            if named or len(values) > len(self.__slots__):
                raise TypeError(f"a {type(self).__name__} takes {listed(self.__slots__, 'and')}")
        engine.fill_slots(self, self._slots, values)

    @classmethod
    def _lazily(cls, source: object, known: object, *values: object) -> Self:
        return engine.fill_slots(object.__new__(cls), cls._slots, (*values, source, known, None))

    def as_dict(self) -> dict[str, Any]:
        """Every attribute, as `json.dumps` takes it. Fractions are numbers, and NaN is None."""
        return {name: as_data(getattr(self, name)) for name in self._fields}

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._fields}

    def __setstate__(self, state: Any) -> None:
        if type(state) is not dict or tuple(state) != self._fields:
            from lookup._stored import upgraded

            state = upgraded(self, state)
        _set_found(self, state)
        Result.__init__(self, *map(state.__getitem__, self.__slots__))

    def __setattr__(self, name: str, value: object = None) -> None:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    __delattr__ = __setattr__

    def _key(self) -> tuple[Any, ...]:
        return tuple(self.__getstate__().values())

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other._key() == self._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        fields = (f"{name}={own!r}" for name, own in self.__getstate__().items() if own is not None)
        return f"{type(self).__name__}({', '.join(fields)})"


_set_found = Result._slots[-1].__set__


def as_data(value: Any) -> Any:
    """As dicts, lists, text, numbers and None."""
    if value is None or isinstance(value, (int, float)):
        return value if value == value else None
    if hasattr(value, "as_integer_ratio"):  # A Fraction or a Decimal, neither of them imported.
        numerator, denominator = value.as_integer_ratio()
        return numerator if denominator == 1 else numerator / denominator
    if isinstance(value, dict):
        return {str(key): as_data(item) for key, item in value.items()}
    if isinstance(value, (tuple, list)) or hasattr(value, "tolist"):
        return list(map(as_data, value.tolist() if hasattr(value, "tolist") else value))
    return value.as_dict() if isinstance(value, Result) else str(value)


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
