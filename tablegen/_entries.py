"""What a table holds: an entry for each of its strengths."""

from __future__ import annotations

import os
from collections import Counter
from typing import Any

from lookup._errors import InputError
from lookup._result import Result, field, result_type
from lookup._tables import places
from lookup._tables.file import Table
from lookup._tables.outcomes import OutcomeTable, Value
from lookup._tables.places import Given
from lookup._wording import bad_token, plural, quote
from tablegen._hand_classes import RankedClass, ranked_classes
from tablegen._outcome_classes import examples_of

RANKS_NO_HANDS = "is a table that ranks no hands, and so has no strengths"


@result_type
class Entry(Result):
    """One strength of a table; or in a game of `Rules`, one outcome."""

    __module__ = "tablegen"

    strength: int = field("The strength, from 1. Higher wins.")
    category: str = field("The name of its category.")
    points: int | None = field("Its points, or None in a game without points.")
    example: str = field("One hand or roll of this strength, as text that `evaluate` reads.")
    key: int | None = field("The product of that example's primes; None in a game of `Rules`.")
    count: int = field("How many hands of the size that plays, or ordered throws, have it.")
    fields: dict[str, Value] | None = field("In a game of `Rules`, its fields.", default=None)

    def as_dict(self) -> dict[str, Any]:
        """Every attribute, as `json.dumps` takes it. Only a game of `Rules` has `fields`."""
        data = Result.as_dict(self)
        if self.fields is None:
            del data["fields"]
        return data

    def _identity(self) -> tuple[object, ...]:
        fields = tuple((self.fields or {}).items())
        return self.strength, self.category, self.points, self.example, self.key, self.count, fields

    def __str__(self) -> str:
        if self.fields is not None:
            return f"{self.fields!r} (strength {self.strength})"
        points = "" if self.points is None else f", {plural(self.points, 'point')}"
        return f"{quote(self.category)} (strength {self.strength}{points})"


def entries(table: Given) -> list[Entry]:
    """Return an `Entry` for each strength of a table, best first.

    The table is a name, a path or bytes. One that is unknown or ranks no hands raises InputError,
    and a damaged one raises TableError.

    >>> sum(entry.count for entry in tablegen.entries("421"))
    216
    """
    return entries_of(open_table(table))


def has_outcomes(file: Table) -> bool:
    return file.facts.get("kind") == "outcomes"


def entries_of(file: Table) -> list[Entry]:
    return _outcome_entries(OutcomeTable(file)) if has_outcomes(file) else _strength_entries(file)


def _outcome_entries(table: OutcomeTable) -> list[Entry]:
    """Outcomes may tie, so each has a row. Its count covers every size of hand."""
    counts_by_size = [table.counts(size) for size in table.dealing.sizes]
    rows = []
    for outcome, example in sorted(examples_of(table).items(), reverse=True):
        fields = table.fields_of(outcome)
        points = fields.get("points")
        entry = Entry(
            strength=table.strengths[outcome],
            category=str(fields.get("category", "")),
            points=points if isinstance(points, int) else None,
            example=example,
            key=None,
            count=sum(counts[outcome] for counts in counts_by_size),
            fields=fields,
        )
        rows.append(entry)
    return rows


def _strength_entries(file: Table) -> list[Entry]:
    first_classes: dict[int, RankedClass] = {}
    counts: Counter[int] = Counter()
    for ranked in ranked_classes(file):
        if ranked.hand_count:
            first_classes.setdefault(ranked.strength, ranked)
            counts[ranked.strength] += ranked.hand_count

    if not counts:
        raise bad_token(file.fact("name"), RANKS_NO_HANDS)

    strengths = sorted(counts, reverse=True)
    classes = [first_classes[strength] for strength in strengths]
    # Making entries by columns saves half a second on the 371,293 strengths of Camel Cards.
    return Entry._from_columns(
        len(strengths),
        strength=strengths,
        category=[ranked.category for ranked in classes],
        points=[ranked.points for ranked in classes],
        example=[ranked.example for ranked in classes],
        key=[ranked.key for ranked in classes],
        count=[counts[strength] for strength in strengths],
    )


def open_table(table: Given) -> Table:
    """Open a table of any kind, by its name, path or bytes."""
    key_and_file = places.find(table)
    if key_and_file:
        _, file = key_and_file
        return file

    name = str(table)
    problem = f"unknown table {quote(name)}: expected a .tbl file, or a name in `tablegen list`"
    if os.path.isfile(name):
        problem += "; build it first, and give its table"
    raise InputError(problem, token=name)
