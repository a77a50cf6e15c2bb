"""A game of 421, standard or by house rules, answered from its table."""

from __future__ import annotations

from itertools import product

from lookup._base.cards import product_of
from lookup._base.errors import InputError, digits, integer, within, wrong_type
from lookup._base.iterables import iterated
from lookup._tables.places import SHIPPED_GAMES, check_same_rules, open_house_game, open_shipped
from lookup.dice._notation import FACES, read_roll, rolls_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, TypeVar

    from lookup._files.chunks import Source
    from lookup._tables import Table
    from lookup.dice._notation import Roll
    from lookup.dice.results import Description, Keep

    AnyRoll = TypeVar("AnyRoll", bound=Roll)

ROLLS = 56
THROWS = 6**3
MAX_REROLLS = 2
# As in `results.Category`, which is too slow to import here.
CATEGORY_NAMES = ("other", "straight", "three of a kind", "two aces", "three aces", "421")


class DiceTable:
    def __init__(self, table: Table) -> None:
        perfect_hash = table.perfect_hash()
        stored = table.section("strengths", 1, perfect_hash.size)
        self.strengths = {
            "".join(roll): stored[perfect_hash.slot(product_of(map(FACES.index, roll)))]
            for roll in product(FACES, repeat=3)
        }
        self.by_number = {int(roll): strength for roll, strength in self.strengths.items()}
        self.names = table.fact("categories").split(",")
        self.categories = table.section("categories", 1, ROLLS)
        self.points = table.section("points", 2, ROLLS)
        self.keeps = table.section("keeps", 2, ROLLS * MAX_REROLLS * ROLLS)
        self.chances = table.section("chances", 2, len(self.keeps))
        complete = set(self.strengths.values()) == set(range(1, ROLLS + 1))
        table.require(complete and max(self.categories) < len(self.names), "a value is too high")
        table.require(set(self.names) <= set(CATEGORY_NAMES), "a category is unknown")
        sound = not "".join(map(str, set(self.keeps) - {0})).strip(FACES) and max(self.keeps) < 667
        table.require(sound and max(self.chances) <= THROWS**MAX_REROLLS, "a reroll is malformed")


class Game:
    """The functions of `lookup.dice`, for one set of rules. `game` makes it."""

    __module__ = "lookup.dice"

    def __init__(self, name: str, table: Table | None = None) -> None:
        self._name = name
        self._rules = table.fingerprint if table else None  # a user may rebuild a table
        self._table = DiceTable(table) if table else None

    def __repr__(self) -> str:
        return f"dice.game({self._name!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (self._name, self._rules)

    def __copy__(self) -> Game:
        return self

    def __deepcopy__(self, memo: object) -> Game:
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and (self._name, self._rules) == (other._name, other._rules)

    def __hash__(self) -> int:
        return hash(self._name)

    def evaluate(self, roll: Roll) -> int:
        """The strength of a roll, from 1 to 56. Higher wins."""
        table = self._table or self._load()
        # The usual forms skip the parser.
        strength = None
        if type(roll) is str:
            strength = table.strengths.get(roll)
        elif type(roll) is int:
            strength = table.by_number.get(roll)
        elif (type(roll) is tuple or type(roll) is list) and len(roll) == 3:
            a, b, c = roll
            if type(a) is type(b) is type(c) is int and 0 < b < 10 and 0 < c < 10:
                strength = table.by_number.get(100 * a + 10 * b + c)
        return strength or table.strengths[read_roll(roll)]

    def sort(self, rolls: Iterable[AnyRoll]) -> list[AnyRoll]:
        """The same objects, best first; equal rolls keep their order.

        One string is read as a pasted list, and gives each roll as three digits.
        """
        if isinstance(rolls, bytes):
            raise wrong_type("a list of rolls", rolls)
        listed: Iterable[Any] = rolls_in(rolls) if isinstance(rolls, str) else rolls
        items = list(listed if isinstance(listed, dict) else iterated(listed, "a list of rolls"))
        strengths = []
        for index, roll in enumerate(items):
            try:
                strengths.append(self.evaluate(roll))
            except InputError as error:
                raise within(error, f"roll {index + 1}") from None
        order = sorted(range(len(items)), key=strengths.__getitem__, reverse=True)
        return [items[index] for index in order]

    def describe(self, roll: Roll) -> Description:
        """A roll's `.strength`, `.points`, `.category` and `.dice`."""
        from lookup.dice.results import Category, Description

        faces, table = read_roll(roll), self._load()
        strength = table.strengths[faces]
        category = Category(table.names[table.categories[strength - 1]])
        dice = tuple(sorted(map(int, faces), reverse=True))
        return Description(strength, table.points[strength - 1], category, dice)

    def best_keep(self, roll: Roll, target: Roll, rerolls: int) -> Keep:
        """The dice to `.keep` for the best `.chance` of ending on `target` or better."""
        from fractions import Fraction

        from lookup.dice.results import Keep

        rerolls = integer(rerolls, "a number of rerolls")
        if not 1 <= rerolls <= MAX_REROLLS:
            raise InputError(f"expected 1 or 2 rerolls, not {digits(rerolls)}")
        table = self._load()
        row = (self.evaluate(target) - 1) * MAX_REROLLS + rerolls - 1
        index = row * ROLLS + self.evaluate(roll) - 1
        keep = tuple(map(int, str(table.keeps[index] or "")))
        return Keep(keep, Fraction(table.chances[index], THROWS**rerolls))

    def read_rolls(self, source: Source) -> Iterator[str]:
        """Each roll of a path, an open file or an iterable of lines, as three digits."""
        from lookup.dice._files import read_rolls

        return read_rolls(source)

    def _load(self) -> DiceTable:
        if self._table is None:
            self._table = DiceTable(open_shipped(self._name))
        return self._table


_SHIPPED = {name: Game(name) for name in SHIPPED_GAMES["dice"]}


def game(name: str) -> Game:
    """The standard game, "421", or house rules that `tablegen build` has compiled."""
    if isinstance(name, str) and name in _SHIPPED:
        return _SHIPPED[name]
    return Game(name, open_house_game(name, "dice"))


def _restore(name: str, rules: bytes | None) -> Game:
    """Pickles name this function, and this module."""
    found = game(name)
    check_same_rules(name, found._rules, rules)
    return found
