"""What a player aims for."""

from collections.abc import Callable
from typing import Any, NamedTuple

from lookup._errors import InputError, is_missing, quote
from lookup._tables.dice import DiceTable
from lookup._tables.points import category_index
from lookup._values import Category

MARK = "category:"  # before a name that is also a roll


class Goal(NamedTuple):
    """To end on a strength or better; or on a category; or with neither, the most points."""

    strength: int = 0
    category: str = ""

    def worth(self, table: DiceTable, strength: int) -> int:
        if self.category:
            return int(table.category(strength) == self.category)
        return int(strength >= self.strength) if self.strength else table.points(strength) or 0


def read_goal(table: DiceTable, evaluate: Callable[[Any], int], target: Any, beat: bool) -> Goal:
    if is_missing(target):
        if beat:
            raise InputError("expected a roll to beat, found no target")
        if table.points(1) is None:
            raise InputError(f"{table.file.fact('name')} has no points: expected a target")
        return Goal()
    if isinstance(target, Category) or (isinstance(target, str) and target.startswith(MARK)):
        name = target if isinstance(target, Category) else target.removeprefix(MARK)
        return _category_goal(table.names[category_index(table.names, name)], beat)
    try:
        goal = Goal(evaluate(target) + beat)
    except InputError as error:
        if not isinstance(target, str):
            raise
        return _category_goal(_category_or(error, table, target, beat), beat)
    if isinstance(target, str) and target in table.names and not beat:
        other, strengths = Goal(category=target), range(1, table.top + 1)
        if any(goal.worth(table, own) != other.worth(table, own) for own in strengths):
            raise InputError(
                f"{quote(target)} may be that roll or better, or just the category: write "
                f"{quote(f'({target})')} for the first, or {quote(MARK + target)} for the second",
                token=target,
            )
    return goal


def _category_or(as_roll: InputError, table: DiceTable, target: str, beat: bool) -> str:
    try:
        return table.names[category_index(table.names, target)]
    except InputError as error:
        if beat or not any(map(str.isalpha, target)):
            raise as_roll from None
        raise InputError(f"{as_roll}; and it is an {error}", token=target) from None


def _category_goal(name: str, beat: bool) -> Goal:
    if beat:
        raise InputError(f"expected a roll to beat, not the category {quote(name)}", token=name)
    return Goal(category=name)
