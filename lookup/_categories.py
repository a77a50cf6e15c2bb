"""Categories: the names of kinds of hand, which know the order of their game."""

from __future__ import annotations

from lookup._errors import InputError
from lookup._wording import quote, word_list

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Self


class Category(str):
    """The name of a kind of hand, such as "flush".

    It equals its text, and hashes as its text does. `<` compares two categories in the order of
    their game. It refuses plain text, since code that sorts a mixture of the two, as pandas does in
    a join, would use two orders at once and lose rows.
    """

    __slots__ = ("_is_constant", "_order")
    _order: tuple[str, ...]  # Its game's names, weakest first; or none, if the game is unknown.
    _is_constant: bool  # A constant, such as `Category.FLUSH`, stands for its name in any game.

    def __new__(cls, name: str, order: tuple[str, ...] = (), is_constant: bool = False) -> Self:
        """Pickles hold these arguments. Those of earlier releases may hold only the name."""
        category = super().__new__(cls, name)
        category._order = order
        category._is_constant = is_constant
        return category

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self._order, self._is_constant)

    @classmethod
    def _of_game(cls, names: Sequence[str]) -> tuple[Self, ...]:
        """The categories of a game that has these names, weakest first."""
        order = tuple(names)
        return tuple([cls(name, order) for name in order])

    @classmethod
    def _constant_names(cls) -> tuple[str, ...]:
        """The names that the class lists as constants, in the order written."""
        return tuple([str(name) for attribute, name in vars(cls).items() if attribute.isupper()])

    @classmethod
    def _make_constants(cls, order: tuple[str, ...]) -> None:
        """Turn each attribute of the class that is one of these names into a category."""
        for attribute, name in list(vars(cls).items()):
            if attribute.isupper() and name in order:
                setattr(cls, attribute, cls(name, order, is_constant=True))

    def __lt__(self, other: object) -> bool:
        return self._lead_over(other) < 0

    def __le__(self, other: object) -> bool:
        return self._lead_over(other) <= 0

    def __gt__(self, other: object) -> bool:
        return self._lead_over(other) > 0

    def __ge__(self, other: object) -> bool:
        return self._lead_over(other) >= 0

    def _lead_over(self, other: object) -> int:
        """1 if this is the stronger category, -1 if the other is, and 0 if they are the same."""
        if not isinstance(other, Category):
            raise TypeError(self._advice_for(other))
        both = f"{quote(self)} and {quote(other)}"
        if not (self._order and other._order):
            raise TypeError(
                f"cannot order {both}, since a category that an earlier release pickled does not "
                "know its game; use game.CATEGORIES.index(category)"
            )

        orders = [side._order for side in (self, other) if not side._is_constant]
        leads = set()
        for order in orders or [self._order]:
            if self in order and other in order:
                difference = order.index(self) - order.index(other)
                leads.add((difference > 0) - (difference < 0))
        if not leads:
            raise InputError(f"cannot order {both}, since no game of theirs has both categories")
        if len(leads) > 1:
            raise InputError(f"{both} are of two games, which put them in different orders")
        return leads.pop()

    def _advice_for(self, other: object) -> str:
        """What to write in place of a comparison with something that is no category."""
        if not isinstance(other, str):
            return f"cannot order the category {quote(self)} against {type(other).__name__}"
        refusal = f"cannot order the category {quote(self)} against the plain text {quote(other)}"
        by_alphabet = "use str(category) for the order of the alphabet"
        if other not in self._order:
            return f"{refusal}: {by_alphabet}"
        remedy = f"game.CATEGORIES.index(category) with game.CATEGORIES.index({quote(other)})"
        for attribute, constant in vars(type(self)).items():
            if isinstance(constant, Category) and constant == other:
                remedy = f"it with Category.{attribute}, from {type(self).__module__}"
        return f"{refusal}: compare {remedy}; or {by_alphabet}"


def category_index(names: Sequence[str], given: object) -> int:
    """The place of a name that a user gave. Its case may differ, and - or _ may stand for a space,
    as long as it then matches only one."""
    if not isinstance(given, str):
        from lookup._arguments import wrong_type

        raise wrong_type("a category as text", given)
    if given in names:
        return names.index(given)
    matches = [name for name in names if _words_of(name) == _words_of(given)]
    if len(matches) != 1:
        expected = word_list(map(quote, matches or names[::-1]))
        raise InputError(f"unknown category {quote(given)}: expected {expected}", token=given)
    return names.index(matches[0])


def _words_of(name: str) -> list[str]:
    return name.casefold().replace("-", " ").replace("_", " ").split()
