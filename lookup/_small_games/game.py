"""A game that `tablegen.Rules` declared, answered from its table."""

from __future__ import annotations

from array import array

from lookup._arguments import read_choice
from lookup._cards import NAMES
from lookup._engine import SEPARATOR_BYTES, engine, ranker_first
from lookup._errors import InputError
from lookup._small_games.outcome import Outcome
from lookup._tables import places
from lookup._tables.outcomes import MAX_PIECES, OutcomeTable
from lookup._tables.shipped import shown
from lookup._unchanging import Unchanging
from lookup._wording import quote

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from fractions import Fraction
    from typing import Any

    from lookup._small_games.reading import PieceReader
    from lookup._tables.file import Table
    from lookup._tables.outcomes import Value
    from lookup._tables.places import Given, Key


class Game(Unchanging):
    """The functions of one game of cards or dice. `lookup.game` makes it."""

    def __init__(self, key: Key, file: Table) -> None:
        self._key = key
        self._rules = file.fingerprint
        self._made_by = _restore, (key, self._rules)
        self._table = OutcomeTable(file)
        self._reader: PieceReader | None = None
        self._descriptions: dict[int, Outcome | None] = {0: None}
        self._values: dict[str, list[Value | None]] = {}
        self._ranker = engine.OutcomeRanker(
            pickled_as=(getattr, (self, "_ranker")), evaluate=Game.evaluate.__get__(self)
        )
        _load_ranker(self._ranker, self._table)

    def __repr__(self) -> str:
        return f"lookup.game({shown(self._key)})"

    @ranker_first
    def evaluate(self, hand: Any, shared: Any = ()) -> int:
        """Return the strength of a hand, from 1, or 0 if it is no legal play. The higher wins.

        `hand` and `shared` are cards or dice, as text or as sequences. Bad ones, or a number of
        them that the game does not deal, raise InputError.

        >>> from tablegen import Dice, Rules
        >>> rules = Rules("sums", lambda roll: {"points": sum(roll)}, Dice(), hand=2)
        >>> game = lookup.game(tablegen.encode(rules))
        >>> game.evaluate([1, 1]), game.evaluate([6, 6])
        (1, 11)
        """
        return self._table.strengths[self._outcome_of(hand, shared)]

    def describe(self, hand: Any, shared: Any = ()) -> Outcome | None:
        """Return a hand's `.strength` and each of the judge's fields, or None for no legal play.

        `hand` and `shared` are cards or dice, as text or as sequences. Bad ones, or a number of
        them that the game does not deal, raise InputError.

        >>> from tablegen import Dice, Rules
        >>> rules = Rules("sums", lambda roll: {"points": sum(roll)}, Dice(), hand=2)
        >>> game = lookup.game(tablegen.encode(rules))
        >>> game.describe([6, 3]).points
        9
        """
        outcome = self._ranker.read_outcome(hand, shared)
        try:
            return self._descriptions[outcome]
        except KeyError:
            return self._describe_outcome(self._outcome_of(hand, shared))

    def evaluate_many(
        self,
        rows: Any,
        shared: Any = None,
        *,
        field: str = "strength",
        pad: int | None = None,
        missing: Any = None,
    ) -> Any:
        """Return the strength, or another `field`, of each row of an array or hand of an iterable.

        `shared` serves all the rows, or has a row for each. `pad` is an id that stands for no card,
        in hands of several sizes. `missing` is the value for a row that has no hand, and for the
        fields of one that is no legal play; without it, such a row raises InputError.

        A field of text gives a list. Any other gives a NumPy array for NumPy input, and otherwise
        an `array.array`, in which booleans are 0 and 1.

        >>> from tablegen import Dice, Rules
        >>> rules = Rules("sums", lambda roll: {"points": sum(roll)}, Dice(), hand=2)
        >>> game = lookup.game(tablegen.encode(rules))
        >>> list(game.evaluate_many([[1, 1], [6, 3]], field="points"))
        [2, 9]
        """
        from lookup._small_games.batches import Batch

        values = self._values_of(field)
        batch = Batch(self._ranker, self._load_reader(), self._outcome_of, values, field, missing)
        return batch.evaluate(rows, shared, pad)

    def chances(
        self,
        hand: Any = (),
        shared: Any = (),
        dead: Any = (),
        *,
        field: str = "strength",
        size: int | None = None,
    ) -> dict[Any, Fraction]:
        """Return a dict with the exact chance of each value of a field, once the deal is finished.

        `hand` and `shared` are what is known so far, and `dead` cards cannot be dealt. A game with
        several sizes of hand needs `size`. No legal play has the value None,
        even for the strength. A question that would
        take more than a few seconds raises InputError.

        >>> from tablegen import Dice, Rules
        >>> rules = Rules("sums", lambda roll: {"points": sum(roll)}, Dice(), hand=2)
        >>> game = lookup.game(tablegen.encode(rules))
        >>> game.chances(field="points")[7]
        Fraction(1, 6)
        """
        from lookup._small_games.chances import chances_of, count_outcomes

        values = [None, *self._values_of(field)[1:]]
        reader = self._load_reader()
        hand, shared, dead = reader.read_groups(hand, shared, dead)
        counts = count_outcomes(self._table, self._ranker, reader, hand, shared, dead, size)
        return chances_of(counts, values)

    def _outcome_of(self, hand: object, shared: object) -> int:
        outcome: int | None = self._ranker.read_outcome(hand, shared)
        if outcome is None:
            return self._table.outcome_of(*self._load_reader().read_deal(hand, shared))
        return outcome

    def _describe_outcome(self, outcome: int) -> Outcome | None:
        table = self._table
        if outcome not in self._descriptions:
            values = {"strength": table.strengths[outcome], **table.fields_of(outcome)}
            self._descriptions[outcome] = Outcome(values, table.file.ranking(table.name))
        return self._descriptions[outcome]

    def _values_of(self, field: str) -> list[Value | None]:
        """A field's value for each outcome. No legal play has only its strength, 0."""
        table = self._table
        read_choice(["strength", *table.field_types], field, "field")
        if field not in self._values:
            if field == "strength":
                self._values[field] = list(table.strengths)
            else:
                legal_plays = range(1, len(table.strengths))
                self._values[field] = [None, *[table.fields_of(n)[field] for n in legal_plays]]
        return self._values[field]

    def _load_reader(self) -> PieceReader:
        if self._reader is None:
            from lookup._small_games.reading import PieceReader

            self._reader = PieceReader(self._table.name, self._table.dealing)
        return self._reader


def _load_ranker(ranker: engine.OutcomeRanker, table: OutcomeTable) -> None:
    dealing = table.dealing
    blocks = array("I")
    for size in range(MAX_PIECES + 1):
        blocks.extend(table.blocks[size].as_list() if size in table.blocks else [0, 0, 0, 0])
    spellings: dict[str, int] = {}
    if not dealing.faces:
        for card in dealing.id_by_code.values():
            name = NAMES[card]
            spellings |= dict.fromkeys([name, name.lower(), name.upper(), name.swapcase()], card)
    ranker.load(table=table, blocks=blocks, spellings=spellings, separators=SEPARATOR_BYTES)


def open_any_game(given: Given) -> Any:
    found = places.find(given)
    if found is None:
        problem = f"unknown game {quote(str(given))}"
        expected = "expected a .tbl file, or a name in `tablegen list`"
        advice = places.file_meant_by(str(given)) or expected
        raise InputError(f"{problem}: {advice}", token=str(given))

    key, file = found
    family = places.FAMILIES.get(file.fact("kind"))
    if family == "outcomes":
        return Game(key, file)
    if family == "dice":
        from lookup import dice

        return dice.game(given)
    if family == "camel":
        from lookup import camel

        return camel
    from lookup import poker

    return poker.game(given)


def _restore(key: Key, rules: bytes) -> Game:
    """Pickles name this function, and this module."""
    from lookup._stored import reopened

    game: Game = reopened(open_any_game, key, rules)
    return game
