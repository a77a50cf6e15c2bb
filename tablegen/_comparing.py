"""How a stored table differs from a fresh build of its rules."""

from typing import NamedTuple

from lookup._errors import TableError
from lookup._tables.file import Table
from lookup._tables.outcomes import OutcomeTable
from lookup._tables.places import FAMILIES
from tablegen._entries import Entry, has_outcomes
from tablegen._hand_classes import RankedClass, ranked_classes
from tablegen._outcome_classes import first_difference

ClassesByExample = dict[str, RankedClass]


class Difference(NamedTuple):
    hand: str
    sentence: str  # This says what the table and the rules each make of the hand.


def are_equivalent(stored: Table, fresh: Table) -> bool:
    """Return whether two tables have the same bytes, or are dice tables that rank alike.

    Earlier releases packed dice games otherwise, and stored the dice to keep beside them.
    """
    if stored.data == fresh.data:
        return True
    if not (_is_dice(stored) and _is_dice(fresh)):
        return False
    if stored.facts.get("house") != fresh.facts.get("house"):
        return False
    try:
        return _ranking(stored) == _ranking(fresh)
    except TableError:
        return False


def _is_dice(table: Table) -> bool:
    return FAMILIES.get(table.facts.get("kind", "")) == "dice"


def _ranking(table: Table) -> list[RankedClass]:
    """Return the classes without their keys, which depend on how the table is packed."""
    return [ranked._replace(key=0) for ranked in ranked_classes(table)]


def find_difference(stored: Table, fresh: Table) -> Difference | None:
    """Return a hand that the tables rank differently, if one can be found."""
    if has_outcomes(stored) and has_outcomes(fresh):
        return _find_other_outcome(stored, fresh)
    by_rules = _classes_by_example(fresh)
    try:
        in_table = _classes_by_example(stored)
    except (TableError, LookupError, ValueError):
        return None  # The stored table is too damaged to rank hands.
    if not in_table or not by_rules:
        return None

    hand = _most_telling_hand(in_table, by_rules)
    if hand is None:
        return None
    return _difference(hand, _describe(in_table.get(hand)), _describe(by_rules.get(hand)))


def _find_other_outcome(stored: Table, fresh: Table) -> Difference | None:
    try:
        found = first_difference(OutcomeTable(stored), OutcomeTable(fresh))
    except TableError:
        return None
    return _difference(*found) if found else None


def _difference(hand: str, table_says: str, rules_say: str) -> Difference:
    return Difference(hand, f"{hand} is {table_says} in the table, and {rules_say} by the rules")


def _classes_by_example(table: Table) -> ClassesByExample:
    return {ranked.example: ranked for ranked in ranked_classes(table)}


def _most_telling_hand(in_table: ClassesByExample, by_rules: ClassesByExample) -> str | None:
    """Prefer a hand whose category or points changed, and then one that only one side has.

    A change of strength tells least, since moving one hand renumbers many others.
    """
    in_both = [hand for hand in reversed(by_rules) if hand in in_table]
    for hand in in_both:
        stored = in_table[hand]
        fresh = by_rules[hand]
        if stored.category != fresh.category or stored.points != fresh.points:
            return hand

    for hand in [*by_rules, *in_table]:
        if hand not in by_rules or hand not in in_table:
            return hand

    for hand in in_both:
        if in_table[hand].strength != by_rules[hand].strength:
            return hand
    return None


def _describe(ranked: RankedClass | None) -> str:
    if ranked is None:
        return "not a hand"
    entry = Entry(
        strength=ranked.strength,
        category=ranked.category,
        points=ranked.points,
        example=ranked.example,
        key=ranked.key,
        count=ranked.hand_count,
    )
    return str(entry)
