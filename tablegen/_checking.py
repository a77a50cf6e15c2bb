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
from tablegen._builders.holdem import SAMPLE, wrong_matchup
from tablegen._building import SHIPPED, Folder, What, is_current, path_for, recipes_for
from tablegen._entries import difference, ranks_alike

Kind = Literal["missing", "damaged", "other rules", "no rules"]


class Problem(str):
    """A sentence about one table, with its facts as attributes."""

    __module__ = "tablegen"

    table: str
    kind: Kind
    hand: str | None  # one that the table and the rules rank differently

    def __new__(cls, text: str, table: str, kind: Kind, hand: str | None = None) -> Self:
        problem = super().__new__(cls, text)
        problem.table, problem.kind, problem.hand = table, kind, hand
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
        return not self.problems

    def as_dict(self) -> dict[str, Any]:
        return {"ok": self.ok, "problems": list(map(str, self.problems))}

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return "\n".join(self.problems) or "ok"


class Checked(NamedTuple):
    name: str
    problem: Problem | None
    source: str = ""  # of its recipe
    how: str = ""  # it was checked, unless by a fresh build


def check(*what: What, folder: Folder = None) -> Check:
    """Compare the tables of names, rules, or files of rules with a fresh build. True if `.ok`.

    With none, check the shipped tables and the user's, or those in `folder`. A table whose rules
    are not at hand may be stale, which is a problem too.
    """
    return Check(problems=tuple(each.problem for each in check_each(what, folder) if each.problem))


def check_each(what: Sequence[What], folder: Folder) -> Iterator[Checked]:
    recipes, others = recipes_for(what), list[str]()
    where = places.user_folder() if folder is None else os.fsdecode(folder)
    if not what:
        others = places.names_in(where)
        if folder is None or Path(where).resolve() == Path(shipped_folder()).resolve():
            recipes = list(SHIPPED.values())
        else:
            tables = {name: _open(name, table_path(where, name), "") for name in others}
            own = [name for name in others if "house" in getattr(tables[name], "facts", ())]
            recipes = [SHIPPED[name] for name in others if name in SHIPPED and name not in own]
        if folder is not None:
            others = [name for name in others if SHIPPED.get(name) not in recipes]
        if not recipes and not others:
            text = f"tables are missing: the folder {printable(where)} holds none"
            yield Checked("", Problem(text, "", "missing"))
    for recipe in recipes:
        problem = _find_problem(recipe, folder, is_named=bool(what))
        counted = "all" if what else f"a sample of {SAMPLE} of"
        how = f"counted {counted} its matchups afresh" if recipe is SHIPPED["preflop"] else ""
        yield Checked(recipe.name, problem, recipe.source, how)
    for name in others:
        found = _open(name, path := table_path(where, name), places.remedy_at(path))
        if not isinstance(found, Problem):
            text = f"the table {printable(found.path)} is whole, but may be stale"
            found = Problem(f"{text}; name its rules to check it", name, "no rules")
        yield Checked(name, found)


def remedy(sources: Sequence[str], folder: Folder) -> str:
    if not all(sources):
        return OWN_REMEDY
    return remedy_for(*sources, *([] if folder is None else ["--out", os.path.abspath(folder)]))


def _find_problem(recipe: Recipe, folder: Folder, is_named: bool) -> Problem | None:
    name, path, advice = recipe.name, path_for(recipe, folder), remedy([recipe.source], folder)
    if isinstance(table := _open(name, path, advice), Problem):
        return table
    kind: Kind = "damaged" if is_current(recipe, folder) else "other rules"
    try:
        if recipe is SHIPPED["preflop"]:
            found = wrong_matchup(table, counts_all=is_named) if kind == "damaged" else None
            is_same = not found
        else:
            fresh = Table(recipe.build(lambda stage, done: None), name, advice)
            is_same = fresh.data == table.data or ranks_alike(table, fresh)
            found = None if is_same else difference(table, fresh)
    except TableError as error:
        return Problem(f"the table {printable(path)} cannot be checked: {error}", name, "no rules")
    what = "is damaged (it differs from a fresh build)"
    if kind == "other rules":
        other_name = f", under another name than {name}" * (table.facts.get("name") != name)
        what = f"was built from other rules{other_name}"
    elif is_same:
        return None
    hand, how = found or (None, "")
    text = f"the table {printable(path)} {what}{how and ': '}{how}; {advice}"
    return Problem(text, name, kind, hand)


def _open(name: str, path: str, remedy: str) -> Table | Problem:
    try:
        return Table.read(path, remedy)
    except TableError as error:
        return Problem(str(error), name, "damaged" if os.path.exists(path) else "missing")
