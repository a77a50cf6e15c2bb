"""The rows that `tablegen show` prints. The first row of each listing has the columns' names."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lookup._tables.file import Table
from lookup._tables.outcomes import OutcomeTable, Value
from lookup._wording import bad_token
from tablegen._entries import RANKS_NO_HANDS, entries_of, has_outcomes
from tablegen._hand_classes import ranked_classes
from tablegen._outcome_classes import deal_classes

Row = list[Value | None]

USUAL_COLUMNS = ("strength", "category", "points", "example", "key", "count")


class _Listed(NamedTuple):
    strength: int
    hand: str
    description: Row


def rows_by_strength(file: Table) -> list[Row]:
    """Return a row for each entry, best first."""
    entries = entries_of(file)
    if not has_outcomes(file):
        rows = [[getattr(entry, name) for name in USUAL_COLUMNS] for entry in entries]
        return [list(USUAL_COLUMNS), *rows]

    names = _field_columns(OutcomeTable(file), beside=["example", "count"])
    rows = [["strength", *names, "example", "count"]]
    for entry in entries:
        rows.append([entry.strength, *(entry.fields or {}).values(), entry.example, entry.count])
    return rows


def rows_by_hand(file: Table) -> list[Row]:
    """Return a row for each class of hand, weakest first, and mark each that ties with the last.

    No row has a strength, so that moving one hand changes no other hand's row.
    """
    if has_outcomes(file):
        table = OutcomeTable(file)
        names = _field_columns(table, beside=["tie", "hand"])
        listed = sorted(_list_deals(table), key=_in_order)
    else:
        names = ["category", "points"]
        listed = sorted(_list_hands(file), key=_in_order)
    if not listed:
        raise bad_token(file.fact("name"), RANKS_NO_HANDS)

    rows: list[Row] = [["tie", "hand", *names]]
    last_strength = 0
    for strength, hand, description in listed:
        rows.append(["tie" if strength == last_strength else None, hand, *description])
        last_strength = strength
    return rows


def _in_order(listed: _Listed) -> tuple[int, str]:
    return listed.strength, listed.hand


def _list_hands(file: Table) -> Iterator[_Listed]:
    for ranked in ranked_classes(file):
        if ranked.hand_count:
            yield _Listed(ranked.strength, ranked.example, [ranked.category, ranked.points])


def _list_deals(table: OutcomeTable) -> Iterator[_Listed]:
    descriptions: dict[int, Row] = {}
    for deal in deal_classes(table):
        if deal.outcome:
            if deal.outcome not in descriptions:
                descriptions[deal.outcome] = list(table.fields_of(deal.outcome).values())
            yield _Listed(table.strengths[deal.outcome], deal.text(), descriptions[deal.outcome])


def _field_columns(table: OutcomeTable, beside: Iterable[str]) -> list[str]:
    """A field must not have the name of a column beside it."""
    return [f"field {name}" if name in beside else name for name in table.field_types]
