"""Results: the immutable values that the library's functions return.

A kind of result is a class like this one, and each of its fields is declared in one place:

    @result_type
    class Square(Result):
        side: int = field("The length of a side.")

        @lazy_field
        def area(self) -> int:
            '''It is worked out when it is first read.'''
            return self.side**2

It is made by name, as `Square(side=3)`. Printing, comparing, pickling and `as_dict` go through the
fields in the order written, except those whose names start with an underscore.

To add a field, declare it in its class. A lazy one always works; a stored one of a result that the
native engine makes (Hand, Showdown and Equity) needs the default None, or a line in `results.c`.
In a pickle of an earlier release the new field is None, unless `_stored.upgraded` works it out.

This does the work of a frozen dataclass, because importing `dataclasses` would take several times
as long as a first answer does.
"""

from __future__ import annotations

from itertools import repeat

from lookup._wording import word_list

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from builtins import property as lazy_field
    from collections.abc import Callable, Iterable
    from typing import Any, ClassVar, Self, TypeVar, dataclass_transform

    Kind = TypeVar("Kind", bound="type[Result]")
else:

    def dataclass_transform(**settings):
        """Only type checkers need the real one."""
        return lambda decorator: decorator

    class lazy_field(property):  # noqa: N801 - It is used as `property` is.
        """A field that a method works out when it is first read, and that is then remembered."""

        def __init__(self, method):
            super().__init__(_remembering(method))
            self.__doc__ = method.__doc__


__all__ = ["Ranked", "Result", "as_data", "field", "lazy_field", "result_type"]

_REQUIRED = object()
_set_slot = object.__setattr__  # A result's own `__setattr__` refuses every change.


class _StoredField:
    def __init__(self, doc: str, default: object) -> None:
        self.doc = doc
        self.default = default


def field(doc: str, *, default: Any = _REQUIRED) -> Any:
    """Declare a field whose value is given when the result is made."""
    return _StoredField(doc, default)


def _remembering(method: Callable[[Result], object]) -> Callable[[Result], object]:
    name = method.__name__

    def read(result: Result) -> object:
        # This needs no lock, since two threads that both work a field out get the same value.
        worked_out = result._worked_out
        if worked_out is None:
            worked_out = {}
            _set_slot(result, "_worked_out", worked_out)
        if name not in worked_out:
            worked_out[name] = method(result)
        return worked_out[name]

    return read


@dataclass_transform(field_specifiers=(field,), kw_only_default=True, eq_default=False)
def result_type(declared: Kind) -> Kind:
    """Give a class a slot for each `field`, and the lists of its fields that `Result` reads.

    Slots cannot be added to a class that exists, so this makes the class again. So its methods
    must name their base class in place of `super()`, and no other result may be derived from it.
    """
    body: dict[str, object] = {}
    docs_of_slots: dict[str, str] = {}
    public_fields = []
    required = []
    defaults: dict[str, object] = {"_worked_out": None}
    for name, value in vars(declared).items():
        if isinstance(value, _StoredField | lazy_field) and not name.startswith("_"):
            public_fields.append(name)
        if isinstance(value, _StoredField):
            docs_of_slots[name] = value.doc
            if value.default is _REQUIRED:
                required.append(name)
            else:
                defaults[name] = value.default
        elif name not in ("__dict__", "__weakref__"):
            body[name] = value

    body["__slots__"] = docs_of_slots
    body["_fields"] = tuple(public_fields)
    body["_required"] = frozenset(required)
    body["_defaults"] = defaults
    kind = type(declared.__name__, declared.__bases__, body)
    assert issubclass(kind, Result)
    kind._setters = {name: getattr(kind, name).__set__ for name in (*required, *defaults)}
    return kind  # type: ignore[return-value]


class Result:
    """An immutable value with named fields."""

    __slots__ = ("_worked_out",)
    _worked_out: dict[str, object] | None  # The lazy fields that have been read so far.

    # `result_type` sets these. The native engine, which makes some results itself, reads them too.
    _fields: ClassVar[tuple[str, ...]]  # The public ones, stored or lazy.
    _required: ClassVar[frozenset[str]]
    _defaults: ClassVar[dict[str, object]]
    # What fills each slot. These take half the time of `object.__setattr__`.
    _setters: ClassVar[dict[str, Callable[[Result, object], None]]]

    def __init__(self, **values: object) -> None:
        """It takes each stored field by its name. An unknown name is a KeyError."""
        setters = self._setters
        values = self._defaults | values
        for name in values:
            setters[name](self, values[name])
        if len(values) < len(setters):
            lacking = word_list(sorted(setters.keys() - values.keys()), "and")
            raise TypeError(f"a {type(self).__name__} also needs {lacking}")

    @classmethod
    def _from_dict(cls, values: dict[str, object]) -> Self:
        """A result from a value for each required field, for the quickest calls. Taking no
        keywords saves 0.4 µs."""
        result = object.__new__(cls)
        setters = cls._setters
        for name, value in cls._defaults.items():
            setters[name](result, value)
        for name, value in values.items():
            setters[name](result, value)
        return result

    @classmethod
    def _from_columns(cls, count: int, /, **columns: Iterable[object]) -> list[Self]:
        """Many results, from the values of each field. It is five times as fast as making them one
        by one, since no loop runs in Python."""
        assert columns.keys() == cls._required
        results = list(map(object.__new__, repeat(cls, count)))
        defaults = {name: repeat(value) for name, value in cls._defaults.items()}
        for name, values in (defaults | columns).items():
            list(map(cls._setters[name], results, values))
        return results

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def as_dict(self) -> dict[str, Any]:
        """Every attribute, as `json.dumps` takes it. Fractions are numbers, and NaN is None."""
        return {name: as_data(getattr(self, name)) for name in self._fields}

    def _identity(self) -> tuple[object, ...]:
        """What `==` and `hash` go by."""
        return tuple([getattr(self, name) for name in self._fields])

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other._identity() == self._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        values = {name: getattr(self, name) for name in self._fields}
        shown = [f"{name}={value!r}" for name, value in values.items() if value is not None]
        return f"{type(self).__name__}({', '.join(shown)})"

    def __getstate__(self) -> dict[str, object]:
        """A pickle holds the lazy fields too, so that it opens without the game's tables."""
        return {name: getattr(self, name) for name in self._pickled_fields()}

    @classmethod
    def _pickled_fields(cls) -> tuple[str, ...]:
        return cls._fields

    def __setstate__(self, state: dict[str, object] | list[object]) -> None:
        names = self._pickled_fields()
        if isinstance(state, list) or state.keys() != set(names):
            from lookup._stored import upgraded

            state = upgraded(type(self).__name__, names, state)
        for name in self.__slots__:
            _set_slot(self, name, state.get(name))
        _set_slot(self, "_worked_out", state)


class Ranked(Result):
    """A described hand or roll. `<` compares strengths, but `==` still compares every field."""

    __slots__ = ()
    strength: int
    # Strengths compare only within one ranking, which this names. Old pickles do not know theirs.
    _ranking: str | None

    def __lt__(self, other: Self) -> bool:
        return self._lead_over(other) < 0

    def __le__(self, other: Self) -> bool:
        return self._lead_over(other) <= 0

    def __gt__(self, other: Self) -> bool:
        return self._lead_over(other) > 0

    def __ge__(self, other: Self) -> bool:
        return self._lead_over(other) >= 0

    def _lead_over(self, other: object) -> int:
        if not isinstance(other, Ranked):
            both = f"a {type(self).__name__} against {type(other).__name__}"
            raise TypeError(f"cannot order {both}; compare its .strength or .category instead")
        self._check_has_order()
        other._check_has_order()
        if self._ranking != other._ranking:
            both = f"{self._ranking} and {other._ranking}"
            raise TypeError(f"cannot order hands of two games, {both}, whose strengths differ")
        return self.strength - other.strength

    def _check_has_order(self) -> None:
        if self._ranking is None:
            raise TypeError(
                "cannot order a hand that an earlier release pickled, since it does not know its "
                "game; compare .strength instead"
            )

    @classmethod
    def _pickled_fields(cls) -> tuple[str, ...]:
        return (*cls._fields, "_ranking")


def as_data(value: object) -> Any:
    """The same value as dicts, lists, text, numbers and None."""
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float):
        is_nan = value != value
        return None if is_nan else value
    if isinstance(value, Result):
        return value.as_dict()
    if isinstance(value, dict):
        return {str(key): as_data(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [as_data(item) for item in value]
    if hasattr(value, "tolist"):  # An array.
        return as_data(value.tolist())
    if hasattr(value, "as_integer_ratio"):  # A Fraction or a Decimal, neither of them imported.
        numerator, denominator = value.as_integer_ratio()
        return numerator if denominator == 1 else numerator / denominator
    return str(value)
