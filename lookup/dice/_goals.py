"""What a player is throwing for: a roll or better, a category, or points."""

from collections.abc import Callable
from typing import NamedTuple

from lookup._arguments import is_missing
from lookup._categories import Category, category_index
from lookup._engine.protocol import Roll
from lookup._errors import InputError
from lookup._tables.dice import DiceTable
from lookup._wording import ambiguous, quote

CATEGORY_MARK = "category:"  # A user puts it before a name that is also a roll, such as 421.


class Goal(NamedTuple):
    """To end on a strength or better; or on a category; or, with neither, on the most points."""

    strength: int = 0
    category: str = ""

    def worth(self, table: DiceTable, strength: int) -> int:
        """What a roll of this strength is worth: 1 or 0 for a target, and otherwise its points."""
        if self.category:
            return int(table.category(strength) == self.category)
        if self.strength:
            return int(strength >= self.strength)
        return table.points(strength) or 0


MOST_POINTS = Goal()


def read_goal(
    table: DiceTable, evaluate: Callable[[Roll], int], target: Roll | None, beat: bool
) -> Goal:
    """With `beat`, equalling the target is not enough."""
    if target is None or is_missing(target):
        if beat:
            raise InputError("expected a roll to beat, found no target")
        if table.points(1) is None:
            raise InputError(f"{table.file.fact('name')} has no points: expected a target")
        return MOST_POINTS
    if not isinstance(target, str):
        return _roll_goal(evaluate(target), beat)
    if isinstance(target, Category):
        return _category_goal(table, target, beat)
    if target.startswith(CATEGORY_MARK):
        return _category_goal(table, target.removeprefix(CATEGORY_MARK), beat)

    try:
        goal = _roll_goal(evaluate(target), beat)
    except InputError as not_a_roll:
        try:
            category_index(table.names, target)
        except InputError as not_a_category:
            if beat or not any(map(str.isalpha, target)):
                raise not_a_roll from None
            raise InputError(f"{not_a_roll}; and it is an {not_a_category}", token=target) from None
        return _category_goal(table, target, beat)
    if target in table.names and not beat:
        _check_same_as_category(table, goal, target)
    return goal


def _roll_goal(strength: int, beat: bool) -> Goal:
    return Goal(strength=strength + 1 if beat else strength)


def _category_goal(table: DiceTable, name: str, beat: bool) -> Goal:
    if beat:
        raise InputError(f"expected a roll to beat, not the category {quote(name)}", token=name)
    return Goal(category=table.names[category_index(table.names, name)])


def _check_same_as_category(table: DiceTable, as_roll: Goal, target: str) -> None:
    """A target that is both a roll and a category is refused if the two readings differ."""
    as_category = Goal(category=target)
    for strength in range(1, table.top + 1):
        if as_roll.worth(table, strength) != as_category.worth(table, strength):
            problem = f"{quote(target)} may be that roll or better, or just the category"
            raise ambiguous(problem, quote(f"({target})"), quote(CATEGORY_MARK + target), target)
