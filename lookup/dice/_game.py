"""A dice game, answered from its table."""

from __future__ import annotations

from itertools import chain

from lookup._arguments import is_missing, read_count, read_strength, wrong_type
from lookup._engine import engine
from lookup._errors import InputError, with_context
from lookup._tables.dice import DiceTable
from lookup._tables.file import Table
from lookup._tables.shipped import RESERVED_GAMES, open_shipped, shown
from lookup._unchanging import Unchanging
from lookup._values import DeferredImports
from lookup.dice import results

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from fractions import Fraction
    from typing import Any, SupportsIndex, TypeVar

    from lookup._engine.protocol import Roll
    from lookup._files import Columns
    from lookup._lines import Source
    from lookup._tables.places import Given, Key

    AnyRoll = TypeVar("AnyRoll", bound=Roll)

with DeferredImports(globals()):  # so that `evaluate` pays for none of them
    from lookup.dice import _files, _keeps, _notation


MAX_PLAYERS, MAX_ROLLS = 100_000, 1 << 31
_games: dict[str, Game] = {}


class Game(Unchanging):
    """The functions of `lookup.dice`, for one set of rules. `game` makes it."""

    __module__ = "lookup.dice"

    def __init__(self, name: Key, table: Table | None = None) -> None:
        self._name, self._rules = name, table and table.fingerprint  # a user may rebuild a table
        self._made_by = _restore, (name, self._rules)
        self._table: DiceTable | None = None
        self._written: _notation.Notation | None = None
        self._described: dict[tuple[int, ...], results.Description] = {}
        self._solver: _keeps.KeepSolver | None = None
        # Pickles of `evaluate` reach the ranker by this name.
        self._ranker = engine.DiceRanker((getattr, (self, "_ranker")), self._evaluate_slowly)
        # The engine's own callable: a wrapper would cost as much as the look-up.
        self.evaluate = engine.shared(self._ranker.evaluate)
        if table:
            self._load(table)

    def __repr__(self) -> str:
        return f"dice.game({shown(self._name)})"

    @property
    def CATEGORIES(self) -> tuple[str, ...]:  # noqa: N802 - named as in the module
        """The names of this game's categories, in the order of their weakest rolls."""
        self._load()
        return tuple(self._categories.values())

    def evaluate_many(self, rolls: Any, *, missing: int | None = None) -> Any:
        """The strength of each roll of an iterable, or of each row of an array of faces.

        NumPy input gives a NumPy array, and anything else an array.array, both of 32 bits.
        A row that has no roll is an error, unless `missing` gives the strength for it.
        """
        from array import array

        from lookup._arrays import numpy_of, unwrapped, with_integers_restored
        from lookup._arrays.output import read_missing
        from lookup._inputs import is_blank

        stand_in = read_missing(missing)
        rolls = with_integers_restored(unwrapped(rolls))
        numpy = numpy_of(rolls)
        rolls = self._reader().listed(rolls.tolist() if numpy else rolls, MAX_ROLLS)
        if stand_in is None:
            found = array("i", self._strengths(rolls, "row", first=0))
        else:
            # Any good roll keeps the place of a blank one, so that an error names the right row.
            blanks = list(map(is_blank, rolls))
            filler = self._reader().example
            rolls = [filler if blank else roll for roll, blank in zip(rolls, blanks, strict=True)]
            strengths = zip(self._strengths(rolls, "row", first=0), blanks, strict=True)
            found = array("i", [stand_in if blank else own for own, blank in strengths])
        return numpy.array(found) if numpy else found

    def category(self, strength: SupportsIndex) -> results.Category:
        """The category of a strength that `evaluate` gave."""
        table = self._load()
        return self._categories[table.category(read_strength(strength, table.top))]

    def sort(self, rolls: Iterable[AnyRoll]) -> list[AnyRoll]:
        """The same objects, best first; equal rolls keep their order.

        One string is read as a pasted list, and gives each roll as text, such as "421".
        """
        items = rolls[:] if type(rolls) is list else self._reader().listed(rolls)
        strengths = self._strengths(items, "roll")
        order = sorted(range(len(items)), key=strengths.__getitem__, reverse=True)
        return [items[index] for index in order]

    def describe(self, roll: Roll) -> results.Description:
        """A roll's `.strength`, `.points`, `.category` and `.dice`."""
        table, notation = self._load(), self._reader()
        faces = tuple(sorted(notation.read(roll), reverse=True))
        if faces not in self._described:
            strength = table.strength(faces)
            self._described[faces] = results.Description(
                strength=strength,
                points=table.points(strength),  # type: ignore[arg-type]
                category=self.category(strength),
                dice=faces,
                roll=notation.joiner.join(map(str, faces)),
                _ranking=table.file.ranking(table.file.fact("name")),
            )
        return self._described[faces]

    def showdown(self, rolls: Iterable[Roll]) -> results.Showdown:
        """The `.winners`, the `.losers`, the `.rolls` described, and the winners' `.points`."""
        if not (listed := self._reader().listed(rolls, MAX_PLAYERS)):
            raise InputError("expected at least 1 roll, found 0")
        strengths = self._strengths(listed, "player")
        best, worst = max(strengths), min(strengths)
        winners = tuple([who for who, own in enumerate(strengths) if own == best])
        losers = tuple([who for who, own in enumerate(strengths) if own == worst < best])
        described = tuple(map(self.describe, listed))
        points = described[winners[0]].points
        return results.Showdown(winners=winners, losers=losers, rolls=described, points=points)

    def chances(self, keep: Roll = ()) -> dict[str, Fraction]:
        """The chance of each category, weakest first, after one throw of the other dice."""
        found = self._load_solver().chances(self._reader().read_some(keep))
        return dict(zip(self.CATEGORIES, found, strict=True))

    def best_keep(
        self, roll: Roll, target: Roll | None = None, rerolls: int = 2, *, beat: bool = False
    ) -> results.Keep:
        """The dice to `.keep` for the best `.chance` of ending on `target`: that roll or better,
        or just that category. With `beat`, equalling the roll is not enough.

        With no target, they are those for the most `.points` on average.
        """
        if beat not in (False, True):
            raise wrong_type("True or False for beat", beat)
        table, notation = self._load(), self._reader()
        goal = _keeps.read_goal(table, self.evaluate, target, bool(beat))
        keep, mean = self._load_solver().best_keep(notation.read(roll), goal, rerolls)
        if any(goal):
            return results.Keep(keep=keep, chance=mean)
        return results.Keep(keep=keep, points=mean)

    def best_lead(self, roll: Roll, throws: int = 1) -> results.Lead:
        """For the first of two players, after so many of its three throws: whether to `.stop`,
        what to `.keep`, and its `.chance`. The other player gets only as many throws as it takes.
        """
        throws, faces = read_count(throws, "throws", 1, _keeps.THROWS), self._reader().read(roll)
        keep, chance = self._load_solver().best_lead(faces, throws)
        return results.Lead(keep=keep, chance=chance, stop=len(keep) == len(faces))

    def read_rolls(self, source: Source, *, columns: Columns = None) -> Iterator[str]:
        """Each roll of a path, an open file or an iterable of lines, as text such as "421"."""
        return chain.from_iterable(_files.RollFormat(self._reader()).read(source, columns))

    def _strengths(self, rolls: list[Any], noun: str, first: int = 1) -> list[int]:
        strengths: list[int] = []
        try:
            for roll in rolls:
                strengths.append(self.evaluate(roll))
        except InputError as error:
            raise with_context(error, f"{noun} {len(strengths) + first}", len(strengths)) from None
        except TypeError:
            for at, roll in enumerate(rolls):  # one gap turns a whole column into floats
                for gap in filter(is_missing, roll if type(roll) is list else [roll]):
                    raise with_context(
                        wrong_type("a roll", gap), f"{noun} {at + first}", at
                    ) from None
            raise
        return strengths

    def _load_solver(self) -> _keeps.KeepSolver:
        self._solver = self._solver or _keeps.KeepSolver(self._load())
        return self._solver

    def _load(self, file: Table | None = None) -> DiceTable:
        if self._table is None:
            table = DiceTable(file or open_shipped(str(self._name)))
            self._ranker.load(table.hash, table.strengths, table.primes, table.dice)
            categories = results.Category._of_game(table.categories)
            self._categories = dict(zip(table.categories, categories, strict=True))
            self._table = table
        return self._table

    def _reader(self) -> _notation.Notation:
        table = self._load()
        self._written = self._written or _notation.Notation(table.dice, table.faces, table.letters)
        return self._written

    def _evaluate_slowly(self, roll: Roll) -> int:
        """The ranker hands over its first call, and any that is unusual or wrong."""
        if self._table is None and self._load():
            return self.evaluate(roll)
        return self._load().strength(self._reader().read(roll))

    _evaluate_slowly.__qualname__ = "evaluate"  # as a complaint about arguments should name it


def game(name: Given) -> Game:
    """The game "421" or "poker-dice", or a table that `tablegen` built.

    A table is given by its name, its path, its bytes, or as a resource of a package.
    """
    if isinstance(name, str) and name in RESERVED_GAMES["dice"]:
        return _games.get(name) or _games.setdefault(name, Game(name))
    from lookup._tables.places import open_game

    return Game(*open_game(name, "dice"))


def _restore(name: Key, rules: bytes | None) -> Any:
    """Pickles name this function, and this module."""
    from lookup._stored import reopened

    return reopened(game, name, rules)
