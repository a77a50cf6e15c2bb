"""What a table holds: an entry for each of its strengths."""

from __future__ import annotations

import os
from collections import Counter

from lookup._errors import InputError
from lookup._result import Result, field, result_type
from lookup._tables import places
from lookup._tables.file import Table
from lookup._tables.places import Given
from lookup._wording import bad_token, plural, quote
from tablegen._hand_classes import RankedClass, ranked_classes


@result_type
class Entry(Result):
    """One strength of a table."""

    __module__ = "tablegen"

    strength: int = field("The strength, from 1. Higher wins.")
    category: str = field("The name of its category.")
    points: int | None = field("Its points, or None in a game without points.")
    example: str = field("One hand or roll of this strength, as text that `evaluate` reads.")
    key: int = field("The product of the primes of that example.")
    count: int = field("How many hands of the size that plays, or ordered throws, have it.")

    def __str__(self) -> str:
        points = "" if self.points is None else f", {plural(self.points, 'point')}"
        return f"{quote(self.category)} (strength {self.strength}{points})"


def entries(table: Given) -> list[Entry]:
    """A row for each strength of a table, best first. It takes a name, a path or bytes."""
    file = open_table(table)
    first_classes: dict[int, RankedClass] = {}
    counts: Counter[int] = Counter()
    for ranked in ranked_classes(file):
        if ranked.hand_count:
            first_classes.setdefault(ranked.strength, ranked)
            counts[ranked.strength] += ranked.hand_count

    if not counts:
        problem = "is a table that ranks no hands, and so has no strengths"
        raise bad_token(file.fact("name"), problem)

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
