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

TYPE_CHECKING = False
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
    """The functions of `lookup.dice`, for one set of rules. `game` makes it.

    Its parts are loaded and imported when they are first needed, so that `evaluate` pays for none.
    """

    __module__ = "lookup.dice"

    def __init__(self, name: Key, table: Table | None = None) -> None:
        self._name = name
        self._rules = table.fingerprint if table else None  # A user may rebuild a table.
        self._made_by = _restore, (name, self._rules)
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
        """The strength of each roll of an iterable, or of each row of an array of faces.

        NumPy input gives a NumPy array, and anything else an array.array, both of 32 bits.
        A row that has no roll is an error, unless `missing` gives the strength for it.
        """
        from lookup.dice._batches import evaluate_many

        return evaluate_many(self.evaluate, self._load(), self._load_reader(), rolls, missing)

    def category(self, strength: SupportsIndex) -> results.Category:
        """The category of a strength that `evaluate` gave."""
        table = self._load()
        return self._categories[table.category(read_strength(strength, table.top))]

    def sort(self, rolls: Iterable[AnyRoll]) -> list[AnyRoll]:
        """The same objects, best first; equal rolls keep their order.

        One string is read as a pasted list, and gives each roll as text, such as "421".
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
        """A roll's `.strength`, `.points`, `.category` and `.dice`."""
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
        """The `.winners`, the `.losers`, the `.rolls` described, and the winners' `.points`."""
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
        """The chance of each category, weakest first, after one throw of the other dice."""
        kept = self._load_reader().read_some(keep)
        return dict(zip(self.CATEGORIES, self._load_solver().chances(kept), strict=True))

    def best_keep(
        self, roll: Roll, target: Roll | None = None, rerolls: int = 2, *, beat: bool = False
    ) -> results.Keep:
        """The dice to `.keep` for the best `.chance` of ending on `target`: that roll or better,
        or just that category. With `beat`, equalling the roll is not enough.

        With no target, they are those for the most `.points` on average.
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
        """For the first of two players, after so many of its three throws: whether to `.stop`,
        what to `.keep`, and its `.chance`. The other player gets only as many throws as it takes.
        """
        from lookup.dice._keeps import THROWS

        throws = read_count(throws, "throws", 1, THROWS)
        faces = self._load_reader().read(roll)
        keep, chance = self._load_solver().best_lead(faces, throws)
        return results.Lead(keep=keep, chance=chance, stop=len(keep) == len(faces))

    def read_rolls(self, source: Source, *, columns: Columns = None) -> Iterator[str]:
        """Each roll of a path, an open file or an iterable of lines, as text such as "421"."""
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
        """The strength of a roll, from 1. Higher wins."""
        if self._table is None:
            self._load()
            return self.evaluate(roll)
        return self._load().strength(self._load_reader().read(roll))


def game(name: Given) -> Game:
    """The game "421" or "poker-dice", or a table that `tablegen` built.

    A table is given by its name, its path, its bytes, or as a resource of a package.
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
