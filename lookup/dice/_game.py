"""A dice game, answered from its table."""

from __future__ import annotations

from itertools import chain

from lookup._arguments import read_count, read_strength, wrong_type
from lookup._engine import engine, ranker_first
from lookup._errors import InputError
from lookup._tables.dice import DiceTable
from lookup._tables.shipped import RESERVED_GAMES, open_shipped, shown
from lookup._unchanging import Unchanging
from lookup.dice import results

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from fractions import Fraction
    from typing import Any, SupportsIndex, TypeVar

    from lookup._engine.protocol import Roll
    from lookup._files.lines import Source
    from lookup._files.names import Columns
    from lookup._tables.file import Table
    from lookup._tables.places import Given, Key
    from lookup.dice._keeps import KeepSolver
    from lookup.dice._reader import RollReader

    AnyRoll = TypeVar("AnyRoll", bound=Roll)

MAX_PLAYERS = 100_000
# Only the games with reserved names are kept, since a user may rebuild any other table.
_games: dict[str, Game] = {}


class Game(Unchanging):
    """One dice game, with the same functions as `lookup.dice`. `dice.game` makes it.

    >>> dice.game("poker-dice").describe(66611).category
    'full house'
    """

    __module__ = "lookup.dice"

    def __init__(self, name: Key, table: Table | None = None) -> None:
        self._name = name
        self._rules = table.fingerprint if table else None  # A user may rebuild a table.
        self._made_by = _restore, (name, self._rules)
        # These parts wait until they are needed, so that `evaluate` pays for none of them.
        self._table: DiceTable | None = None
        self._reader: RollReader | None = None
        self._solver: KeepSolver | None = None
        self._descriptions: dict[tuple[int, ...], results.Description] = {}
        # Pickles of `evaluate` reach the ranker by this name.
        self._ranker = engine.DiceRanker(
            pickled_as=(getattr, (self, "_ranker")), evaluate=Game.evaluate.__get__(self)
        )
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
        """Return the strength of each roll of an iterable, or of each row of an array of faces.

        NumPy input gives a NumPy array, and anything else an `array.array`, both of 32 bits. A bad
        roll raises InputError. So does a row that has no roll, unless `missing` gives its strength.

        >>> list(dice.evaluate_many([421, 221]))
        [56, 1]
        """
        from lookup.dice._batches import evaluate_many

        return evaluate_many(self.evaluate, self._load(), self._load_reader(), rolls, missing)

    def category(self, strength: SupportsIndex) -> results.Category:
        """Return the category of a strength. A number that is no strength raises InputError.

        >>> dice.category(dice.evaluate(543))
        'straight'
        """
        table = self._load()
        return self._categories[table.category(read_strength(strength, table.top))]

    def sort(self, rolls: Iterable[AnyRoll]) -> list[AnyRoll]:
        """Return a list of the same rolls, best first. Equal rolls keep their order.

        One string is read as a pasted list, and gives each roll as text. A bad roll raises
        InputError.

        >>> dice.sort([221, 654, 421])
        [421, 654, 221]
        """
        from lookup.dice._batches import is_array_of_rolls, strengths_of

        if type(rolls) is not list and is_array_of_rolls(self._load(), rolls):
            from lookup.dice._arrays import sorted_rolls

            return sorted_rolls(self.evaluate, self._load(), rolls)

        # A list needs no reader, which spares a first answer its import.
        items: list[Any] = (
            rolls[:] if type(rolls) is list else self._load_reader().in_any_order(rolls)
        )
        strengths = strengths_of(self.evaluate, items, "roll")
        order = sorted(range(len(items)), key=strengths.__getitem__, reverse=True)
        return [items[index] for index in order]

    def describe(self, roll: Roll) -> results.Description:
        """Return a roll's `Description`, with its category and points. A bad roll raises
        InputError.

        >>> roll = dice.describe(115)
        >>> roll.category, roll.points
        ('two aces', 5)
        """
        reader = self._load_reader()
        faces = tuple(sorted(reader.read(roll), reverse=True))
        if faces not in self._descriptions:
            table = self._load()
            strength = table.strength(faces)
            self._descriptions[faces] = results.Description(
                strength=strength,
                points=table.points(strength),  # type: ignore[arg-type]
                category=self.category(strength),
                dice=faces,
                roll=reader.joiner.join(map(str, faces)),
                _ranking=table.file.ranking(table.file.fact("name")),
            )
        return self._descriptions[faces]

    def showdown(self, rolls: Iterable[Roll]) -> results.Showdown:
        """Return a `Showdown`: who wins, who loses, and how many points the losers owe.

        `rolls` has a roll for each player. A bad roll, or none at all, raises InputError.

        >>> result = dice.showdown([654, 421, 221])
        >>> result.winners, result.losers, result.points
        ((1,), (2,), 10)
        """
        from lookup.dice._batches import strengths_of

        players = self._load_reader().in_order(rolls, MAX_PLAYERS)
        if not players:
            raise InputError("expected at least 1 roll, found 0")
        strengths = strengths_of(self.evaluate, players, "player")
        best = max(strengths)
        worst = min(strengths)
        winners = [player for player, strength in enumerate(strengths) if strength == best]
        losers = [player for player, strength in enumerate(strengths) if strength == worst]
        described = tuple(map(self.describe, players))
        return results.Showdown(
            winners=tuple(winners),
            losers=tuple(losers) if worst < best else (),
            rolls=described,
            points=described[winners[0]].points,
        )

    def chances(self, keep: Roll = ()) -> dict[str, Fraction]:
        """Return a dict with the chance of each category, after one throw of the dice not kept.

        `keep` has the faces that are kept. Bad faces, or too many, raise InputError.

        >>> dice.chances(keep=42)["421"]
        Fraction(1, 6)
        """
        kept = self._load_reader().read_some(keep)
        return dict(zip(self.CATEGORIES, self._load_solver().chances(kept), strict=True))

    def best_keep(
        self, roll: Roll, target: Roll | None = None, rerolls: int = 2, *, beat: bool = False
    ) -> results.Keep:
        """Return a `Keep`: which dice of a roll to keep, with so many `rerolls` left.

        With no `target`, the aim is the most points on average. If it is a roll, the aim is to end
        on that roll or a better one; with `beat`, on a better one. If it is a category, the aim is
        to end on just that category. A bad roll or target raises InputError.

        >>> print(dice.best_keep(642, target=421, rerolls=1))
        Keep 4 and 2: chance 1/6 (16.67%)
        """
        from lookup.dice._goals import MOST_POINTS, read_goal

        if beat not in (False, True):
            raise wrong_type("True or False for beat", beat)
        goal = read_goal(self._load(), self.evaluate, target, bool(beat))
        faces = self._load_reader().read(roll)
        keep, mean = self._load_solver().best_keep(faces, goal, rerolls)
        if goal == MOST_POINTS:
            return results.Keep(keep=keep, points=mean)
        return results.Keep(keep=keep, chance=mean)

    def best_lead(self, roll: Roll, throws: int = 1) -> results.Lead:
        """Return a `Lead`: whether the first of two players should stop, or else what to keep.

        That player has `roll` after so many of its three `throws`, and the other player gets only
        as many throws as the first one takes. A bad roll or number of throws raises InputError.

        >>> dice.best_lead(421).stop
        True
        """
        from lookup.dice._keeps import THROWS

        throws = read_count(throws, "throws", 1, THROWS)
        faces = self._load_reader().read(roll)
        keep, chance = self._load_solver().best_lead(faces, throws)
        return results.Lead(keep=keep, chance=chance, stop=len(keep) == len(faces))

    def read_rolls(self, source: Source, *, columns: Columns = None) -> Iterator[str]:
        """Yield each roll of a path, an open file or an iterable of lines, as text.

        `columns` is the header that the file should have had. A bad line raises InputError.

        >>> list(dice.read_rolls(["4 2 1", "6-5-4"]))
        ['421', '654']
        """
        from lookup._files.reader import read_file
        from lookup.dice._files import RollFormat

        return chain.from_iterable(read_file(source, RollFormat(self._load_reader()), columns))

    def _load(self, file: Table | None = None) -> DiceTable:
        if self._table is None:
            table = DiceTable(file or open_shipped(str(self._name)))
            self._ranker.load(
                hash=table.hash, strengths=table.strengths, primes=table.primes, dice=table.dice
            )
            categories = results.Category._of_game(table.categories)
            self._categories = dict(zip(table.categories, categories, strict=True))
            self._table = table
        return self._table

    def _load_reader(self) -> RollReader:
        if self._reader is None:
            from lookup.dice._reader import RollReader

            table = self._load()
            self._reader = RollReader(table.dice, table.faces, table.letters)
        return self._reader

    def _load_solver(self) -> KeepSolver:
        if self._solver is None:
            from lookup.dice._keeps import KeepSolver

            self._solver = KeepSolver(self._load())
        return self._solver

    @ranker_first
    def evaluate(self, roll: Roll) -> int:
        """Return the strength of a roll, from 1. The higher strength wins.

        A roll is a number, text or a sequence of faces. A bad one raises InputError.

        >>> dice.evaluate(421), dice.evaluate("2 2 1")
        (56, 1)
        """
        if self._table is None:
            self._load()
            return self.evaluate(roll)
        return self._load().strength(self._load_reader().read(roll))


def game(name: Given) -> Game:
    """Return a `Game`: "421", "poker-dice", or the game of a table that `tablegen` built.

    A table is given by its name, its path, its bytes, or as a resource of a package. An unknown
    name raises InputError, and a damaged table raises TableError.

    >>> dice.game("poker-dice").sort([65432, 66611])
    [66611, 65432]
    """
    if isinstance(name, str) and name in RESERVED_GAMES["dice"]:
        if name not in _games:
            _games.setdefault(name, Game(name))  # Of two threads that race here, one wins.
        return _games[name]
    from lookup._tables.places import open_game

    key, table = open_game(name, "dice")
    return Game(key, table)


def _restore(name: Key, rules: bytes | None) -> Game:
    """Pickles name this function, and this module."""
    from lookup._stored import reopened

    return reopened(game, name, rules)
