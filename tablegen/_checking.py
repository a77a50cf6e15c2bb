"""Whether tables are there, whole, and made from their rules."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from lookup._errors import TableError
from lookup._result import Result, field, result_type
from lookup._tables import places
from lookup._tables.file import Table
from lookup._tables.places import OWN_REMEDY, remedy_for
from lookup._tables.shipped import shipped_folder, table_path
from lookup._wording import printable
from tablegen._builders import Recipe
from tablegen._builders.preflop import SAMPLE, wrong_matchup
from tablegen._building import Folder, is_current, path_for
from tablegen._comparing import Difference, are_equivalent, find_difference
from tablegen._recipes import SHIPPED, Target, build_quietly, recipes_for

Kind = Literal["missing", "damaged", "other rules", "no rules"]


class Problem(str):
    """A sentence that says what is wrong with one table.

    `.table` is the table's name. `.kind` is "missing", "damaged", "other rules" or "no rules".
    `.hand` is a hand that the table and the rules rank differently, or None.
    """

    __module__ = "tablegen"

    table: str
    kind: Kind
    hand: str | None  # The table and the rules rank this hand differently.

    def __new__(cls, text: str, table: str, kind: Kind, hand: str | None = None) -> Self:
        problem = super().__new__(cls, text)
        problem.table = table
        problem.kind = kind
        problem.hand = hand
        return problem

    def __reduce__(self) -> tuple[object, ...]:
        return Problem, (str(self), self.table, self.kind, self.hand)


@result_type
class Check(Result):
    """What `check` found. It is true if all is well."""

    __module__ = "tablegen"

    problems: tuple[Problem, ...] = field("What is wrong with each table that failed.")

    @property
    def ok(self) -> bool:
        """Whether every table passed."""
        return not self.problems

    def as_dict(self) -> dict[str, Any]:
        return {"ok": self.ok, "problems": list(map(str, self.problems))}

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return "\n".join(self.problems) or "ok"


class Checked(NamedTuple):
    """The outcome for one table."""

    name: str  # It is empty if the problem is that a folder has no tables.
    problem: Problem | None
    source: str = ""  # This names the table's rules to `tablegen build`, if anything does.
    method: str = ""  # This says how the table was checked, unless that was by a fresh build.


def check(*what: Target, folder: Folder = None) -> Check:
    """Compare stored tables with a fresh build, and return a `Check`, which is true if they agree.

    Each argument is a name, rules, or a file of rules. With none, it checks the shipped tables and
    the user's, or those in `folder`. A table whose rules are not at hand may be stale, which is a
    problem too. A bad table is a problem in the result, but bad rules raise InputError.

    >>> tablegen.check("421").ok
    True
    """
    outcomes = check_each(what, folder)
    return Check(problems=tuple(outcome.problem for outcome in outcomes if outcome.problem))


def check_each(targets: Sequence[Target], folder: Folder) -> Iterator[Checked]:
    """Check the tables one by one, and yield each outcome as soon as it is known."""
    if targets:
        for recipe in recipes_for(targets):
            yield _check_by_recipe(recipe, folder, is_named=True)
    elif folder is None:
        yield from _check_installed_tables()
    else:
        yield from _check_folder(os.fsdecode(folder))


def remedy(sources: Sequence[str], folder: Folder) -> str:
    """Return advice on rebuilding tables, which is a command if all of their sources are known."""
    if not all(sources):
        return OWN_REMEDY
    if folder is None:
        return remedy_for(*sources)
    return remedy_for(*sources, "--out", os.path.abspath(folder))


def _check_installed_tables() -> Iterator[Checked]:
    for recipe in SHIPPED.values():
        yield _check_by_recipe(recipe, None, is_named=False)

    user_folder = places.user_folder()
    for name in places.names_in(user_folder):
        yield _check_without_rules(name, user_folder)


def _check_folder(folder: str) -> Iterator[Checked]:
    names = places.names_in(folder)
    if Path(folder).resolve() == Path(shipped_folder()).resolve():
        shipped_names = list(SHIPPED)  # In this folder, one that is absent is a problem.
    else:
        shipped_names = [name for name in names if _is_shipped_table(name, folder)]

    if not names and not shipped_names:
        text = f"tables are missing: the folder {printable(folder)} holds none"
        yield Checked("", Problem(text, "", "missing"))
    for name in shipped_names:
        yield _check_by_recipe(SHIPPED[name], folder, is_named=False)
    for name in names:
        if name not in shipped_names:
            yield _check_without_rules(name, folder)


def _is_shipped_table(name: str, folder: str) -> bool:
    """Return whether a file has a shipped table's name, and does not say that it is a user's."""
    if name not in SHIPPED:
        return False
    table = _open(name, table_path(folder, name), advice="")
    return isinstance(table, Problem) or "house" not in table.facts


def _check_without_rules(name: str, folder: str) -> Checked:
    path = table_path(folder, name)
    table = _open(name, path, places.remedy_at(path))
    if isinstance(table, Problem):
        return Checked(name, table)

    text = f"the table {printable(path)} is whole, but may be stale; name its rules to check it"
    return Checked(name, Problem(text, name, "no rules"))


def _check_by_recipe(recipe: Recipe, folder: Folder, is_named: bool) -> Checked:
    """Check one table. Counting all of `preflop` is slow, so that is done only if it is named."""
    method = ""
    if recipe is SHIPPED["preflop"]:
        amount = "all" if is_named else f"a sample of {SAMPLE} of"
        method = f"counted {amount} its matchups afresh"
    problem = _find_problem(recipe, folder, is_named)
    return Checked(recipe.name, problem, recipe.source, method)


def _find_problem(recipe: Recipe, folder: Folder, is_named: bool) -> Problem | None:
    name = recipe.name
    path = path_for(recipe, folder)
    advice = remedy([recipe.source], folder)
    table = _open(name, path, advice)
    if isinstance(table, Problem):
        return table

    has_same_rules = is_current(recipe, folder)
    try:
        if recipe is SHIPPED["preflop"]:
            difference = _recount_preflop(table, is_named) if has_same_rules else None
            has_same_contents = difference is None
        else:
            fresh = Table(build_quietly(recipe), name, advice)
            has_same_contents = are_equivalent(table, fresh)
            difference = None if has_same_contents else find_difference(table, fresh)
    except TableError as error:
        return Problem(f"the table {printable(path)} cannot be checked: {error}", name, "no rules")
    if has_same_rules and has_same_contents:
        return None

    kind: Kind = "damaged" if has_same_rules else "other rules"
    if has_same_rules:
        fault = "is damaged (it differs from a fresh build)"
    elif table.facts.get("name") == name:
        fault = "was built from other rules"
    else:
        fault = f"was built from other rules, under another name than {name}"

    text = f"the table {printable(path)} {fault}"
    if difference is None:
        return Problem(f"{text}; {advice}", name, kind)
    return Problem(f"{text}: {difference.sentence}; {advice}", name, kind, difference.hand)


def _recount_preflop(table: Table, counts_all: bool) -> Difference | None:
    matchup = wrong_matchup(table, counts_all=counts_all)
    return Difference(*matchup) if matchup else None


def _open(name: str, path: str, advice: str) -> Table | Problem:
    try:
        return Table.read(path, advice)
    except TableError as error:
        kind: Kind = "damaged" if os.path.exists(path) else "missing"
        return Problem(str(error), name, kind)
