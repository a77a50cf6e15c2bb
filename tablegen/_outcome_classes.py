"""What a table of the kind "outcomes" says of its deals, read from the table itself.

Such a table may have millions of classes, so a deal is only written out when it is wanted.
"""

from collections.abc import Iterator
from typing import NamedTuple

from lookup._tables.outcomes import OutcomeTable, Value
from tablegen._builders.outcomes.classes import Classes, Heights


class DealClass(NamedTuple):
    outcome: int
    classes: Classes
    heights: Heights
    suits: Heights

    def text(self) -> str:
        return self.classes.text_of(self.heights, self.suits)


def deal_classes(table: OutcomeTable) -> Iterator[DealClass]:
    """Yield every class, in an order that depends only on what the game deals."""
    for size in table.dealing.sizes:
        classes = Classes(table.dealing, size)
        for row, heights, suitings in classes.rows():
            outcomes = table.outcomes_at(size, row, [suiting.column for suiting in suitings])
            for outcome, suiting in zip(outcomes, suitings, strict=True):
                yield DealClass(outcome, classes, heights, suiting.suits)


def examples_of(table: OutcomeTable) -> dict[int, str]:
    """Return a deal for each outcome that is a legal play."""
    examples: dict[int, str] = {}
    for deal in deal_classes(table):
        if deal.outcome and deal.outcome not in examples:
            examples[deal.outcome] = deal.text()
            if len(examples) == len(table.strengths) - 1:
                break
    return examples


def first_difference(stored: OutcomeTable, fresh: OutcomeTable) -> tuple[str, str, str] | None:
    """Return a deal on which two tables differ, and what each says of it.

    A change of fields is preferred to one of strength, since moving one hand renumbers many others.
    """
    if vars(stored.dealing) != vars(fresh.dealing):
        return None
    stored_fields, fresh_fields = map(_fields_by_outcome, (stored, fresh))
    moved = None
    for old, new in zip(deal_classes(stored), deal_classes(fresh), strict=True):
        if stored_fields[old.outcome] != fresh_fields[new.outcome]:
            moved = old, new
            break
        if not moved and stored.strengths[old.outcome] != fresh.strengths[new.outcome]:
            moved = old, new
    if moved is None:
        return None
    old, new = moved
    return new.text(), _said_by(stored, old.outcome), _said_by(fresh, new.outcome)


def _fields_by_outcome(table: OutcomeTable) -> list[dict[str, Value] | None]:
    return [None, *map(table.fields_of, range(1, len(table.strengths)))]


def _said_by(table: OutcomeTable, outcome: int) -> str:
    if not outcome:
        return "no legal play"
    return f"{table.fields_of(outcome)!r} (strength {table.strengths[outcome]})"
