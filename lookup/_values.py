"""What the results of every game are made of."""

from lookup._errors import InputError, listed, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, ClassVar, Self


class Category(str):
    """The name of a kind of hand. It equals its text, but `<` follows its game's order.

    A subclass names its members, weakest first. Those in `starts` begin another game's order.
    """

    __slots__ = ("_order",)
    _order: tuple[str, ...]
    _members: "ClassVar[dict[str, Any]]"

    def __init_subclass__(cls, starts: tuple[str, ...] = ()) -> None:
        named = {key: name for key, name in vars(cls).items() if key.isupper()}
        orders: list[list[str]] = []
        for name in named.values():
            orders += [[]] * (name in starts or not orders)
            orders[-1].append(name)
        cls._members = {name: cls(name, tuple(order)) for order in orders for name in order}
        for key, name in named.items():
            setattr(cls, key, cls._members[name])

    def __new__(cls, name: str, order: tuple[str, ...] = ()) -> "Self":
        """With no order, the member of that name."""
        if not order:
            _place(tuple(cls._members), name)
            member: Self = cls._members[name]
            return member
        category = super().__new__(cls, name)
        category._order = order
        return category

    @classmethod
    def _of_game(cls, names: "Sequence[str]") -> "tuple[Self, ...]":
        """They are the members themselves, where those are in the same order."""
        order, weakest = tuple(names), cls._members.get(names[0])
        is_usual = weakest is not None and weakest._order[: len(order)] == order
        return tuple([cls._members[name] if is_usual else cls(name, order) for name in order])

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), *[self._order] * (not self._is_member()))

    def __lt__(self, other: str) -> bool:
        return self._lead(other) < 0 if isinstance(other, str) else NotImplemented

    def __le__(self, other: str) -> bool:
        return self._lead(other) <= 0 if isinstance(other, str) else NotImplemented

    def __gt__(self, other: str) -> bool:
        return self._lead(other) > 0 if isinstance(other, str) else NotImplemented

    def __ge__(self, other: str) -> bool:
        return self._lead(other) >= 0 if isinstance(other, str) else NotImplemented

    def _is_member(self) -> bool:
        return self._members.get(self) is self

    def _lead(self, other: str) -> int:
        """A member may stand for its name in any game, so the other side's order comes first."""
        sides = [side for side in (self, other) if isinstance(side, Category)]
        sides = [side for side in sides if not side._is_member()] or sides
        leads = [_place(side._order, self) - _place(side._order, other) for side in sides]
        if leads[0] * leads[-1] < 0:
            both = f"{quote(self)} and {quote(other)}"
            raise InputError(f"{both} are of two games, which put them in different orders")
        return leads[0]


def _place(order: tuple[str, ...], name: str) -> int:
    if name not in order:
        expected = listed(map(quote, order))
        raise InputError(f"unknown category {quote(name)}: expected {expected}", token=name)
    return order.index(name)
