"""A dice game, answered from its table."""

from __future__ import annotations

from lookup._engine import engine
from lookup._errors import InputError, digits, integer, within, wrong_type
from lookup._support import DeferredImports, Unchanging
from lookup._support.iterables import iterated
from lookup._tables import FIRST_GAMES, open_shipped
from lookup._tables.dice import DiceTable
from lookup.dice._notation import Notation

with DeferredImports(globals()):  # so that `evaluate` pays for none of them
    from lookup.dice import _files, _keeps, results

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, TypeVar

    from lookup._engine.protocol import Roll
    from lookup._files.chunks import Source
    from lookup._tables import Table
    from lookup._tables.places import Given, Key

    AnyRoll = TypeVar("AnyRoll", bound=Roll)

MAX_REROLLS = 2


class Game(Unchanging):
    """The functions of `lookup.dice`, for one set of rules. `game` makes it."""

    __module__ = "lookup.dice"

    def __init__(self, name: Key, table: Table | None = None) -> None:
        self._name = name
        self._rules = table.fingerprint if table else None  # a user may rebuild a table
        self._identity = name, self._rules
        self._loaded: tuple[DiceTable, Notation] | None = None
        self._described: dict[tuple[int, ...], results.Description] = {}
        self._solver: _keeps.KeepSolver | None = None
        # Pickles of `evaluate` reach the ranker by this name.
        self._ranker = engine.DiceRanker(self._evaluate_slowly, (getattr, (self, "_ranker")))
        # The engine's own callable: a wrapper would cost as much as the look-up.
        self.evaluate = engine.shared(self._ranker.evaluate)
        if table:
            self._load(table)

    def __repr__(self) -> str:
        from lookup._tables.places import shown

        return f"dice.game({shown(self._name)})"

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, self._identity

    def sort(self, rolls: Iterable[AnyRoll]) -> list[AnyRoll]:
        """The same objects, best first; equal rolls keep their order.

        One string is read as a pasted list, and gives each roll as text, such as "421".
        """
        if isinstance(rolls, bytes):
            raise wrong_type("a list of rolls", rolls)
        listed: Iterable[Any] = self._rolls_in(rolls) if isinstance(rolls, str) else rolls
        is_dict = isinstance(listed, dict)
        items = list(listed if is_dict else iterated(listed, "a list of rolls", any_order=True))
        strengths = []
        for index, roll in enumerate(items):
            try:
                strengths.append(self.evaluate(roll))
            except InputError as error:
                raise within(error, f"roll {index + 1}") from None
        order = sorted(range(len(items)), key=strengths.__getitem__, reverse=True)
        return [items[index] for index in order]

    def describe(self, roll: Roll) -> results.Description:
        """A roll's `.strength`, `.points`, `.category` and `.dice`."""
        table, notation = self._load()
        faces = tuple(sorted(notation.read(roll), reverse=True))
        if faces not in self._described:
            strength = table.strength(faces)
            facts = strength, table.points(strength), table.category(strength)
            self._described[faces] = results._describe(*facts, faces, apart=bool(notation.joiner))
        return self._described[faces]

    def best_keep(
        self, roll: Roll, target: Roll, rerolls: int, *, beat: bool = False
    ) -> results.Keep:
        """The dice to `.keep` for the best `.chance` of ending on `target` or better.

        With `beat`, equalling the target is not enough.
        """
        rerolls = integer(rerolls, "a number of rerolls")
        if not 1 <= rerolls <= MAX_REROLLS:
            raise InputError(f"expected 1 or 2 rerolls, not {digits(rerolls)}")
        if beat not in (False, True):
            raise wrong_type("True or False for beat", beat)
        table, notation = self._load()
        needed = self.evaluate(target) + bool(beat)
        self._solver = self._solver or _keeps.KeepSolver(table)
        return self._solver.best_keep(notation.read(roll), needed, rerolls)

    def read_rolls(self, source: Source) -> Iterator[str]:
        """Each roll of a path, an open file or an iterable of lines, as text such as "421"."""
        return _files.read_rolls(source, self._load()[1])

    def _rolls_in(self, text: str) -> list[str]:
        return self._load()[1].rolls_in(text)

    def _load(self, file: Table | None = None) -> tuple[DiceTable, Notation]:
        if self._loaded is None:
            table = DiceTable(file or open_shipped(str(self._name)))
            self._ranker.load(table.hash, table.strengths, table.primes, table.dice)
            self._loaded = table, Notation(table.dice, table.faces, table.letters)
        return self._loaded

    def _evaluate_slowly(self, roll: Roll) -> int:
        """The ranker hands over its first call, and any that is unusual or wrong."""
        table, notation = self._load()
        return table.strength(notation.read(roll))

    _evaluate_slowly.__qualname__ = "evaluate"  # as a complaint about arguments should name it


_SHIPPED = {name: Game(name) for name in FIRST_GAMES["dice"]}


def game(name: Given) -> Game:
    """The game "421" or "poker-dice", or a table that `tablegen` built.

    A table is given by its name, its path, its bytes, or as a resource of a package.
    """
    if isinstance(name, str) and name in _SHIPPED:
        return _SHIPPED[name]
    from lookup._tables.places import open_game

    return Game(*open_game(name, "dice"))


def _restore(name: Key, rules: bytes | None) -> Game:
    """Pickles name this function, and this module."""
    from lookup._tables.places import as_given, check_same_rules

    found = game(as_given(name))
    check_same_rules(name, found._rules, rules)
    return found
