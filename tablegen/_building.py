"""The recipes for shipped tables and for whatever a user names; building and checking by them."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from lookup._errors import InputError, TableError, listed, printable, quote, refusal, wrong_type
from lookup._jobs import check_options
from lookup._system import write_atomically
from lookup._tables import SUFFIX, Table, places, remedy_for, shipped_folder, table_path
from lookup._tables.places import OWN_REMEDY
from lookup._values import Result
from tablegen._builders import Recipe, holdem
from tablegen._builders.cards import cards_recipe, poker_recipe
from tablegen._builders.holdem import SAMPLE, wrong_matchup
from tablegen._builders.small_games import build_camel, camel_fingerprint, dice_recipe
from tablegen._entries import difference, ranks_alike
from tablegen._rules import CardRules, DiceRules
from tablegen._rules.files import read_rules, rules_in
from tablegen._rules.poker import VARIANTS, Variant
from tablegen._rules.small_games import SMALL_GAMES, STANDARD, DiceGame

What = str | os.PathLike[str] | DiceRules | CardRules
Folder = str | os.PathLike[str] | None

PYTHON_FILE = re.compile(r"(.*\.py)(?::([^/\\]+))?", re.IGNORECASE | re.DOTALL)


def recipe_for(game: DiceGame | DiceRules | CardRules | Variant, house: bool = False) -> Recipe:
    if isinstance(game, Variant):
        return poker_recipe(game, house)
    return cards_recipe(game, house) if isinstance(game, CardRules) else dice_recipe(game, house)


SHIPPED = {
    recipe.name: recipe._replace(source=recipe.name)
    for recipe in (
        recipe_for(STANDARD),
        Recipe("camel", camel_fingerprint, build_camel),
        *map(recipe_for, VARIANTS + SMALL_GAMES),
        Recipe("draws", holdem.draws_fingerprint, holdem.build_draws),
        Recipe("preflop", holdem.preflop_fingerprint, holdem.build_preflop),
        Recipe("starting-hands", holdem.preflop_fingerprint, holdem.build_starting_hands),
    )
}


def recipes_for(what: Sequence[What]) -> list[Recipe]:
    """Each once. Every one is judged here, so a fault in any comes before any is written."""
    # A judge need not be hashable.
    different = [each for at, each in enumerate(what) if each not in what[:at]]
    recipes = [recipe for each in different for recipe in _recipes(each)]
    names = [recipe.name for recipe in recipes]
    for recipe in recipes:
        if names.count(recipe.name) > 1:
            problem = f"two sets of rules have the name {quote(recipe.name)}"
            raise InputError(problem, token=recipe.name)
        if not is_shipped(recipe):
            recipe.fingerprint()
    return recipes


def is_shipped(recipe: Recipe) -> bool:
    return recipe is SHIPPED.get(recipe.name)


def path_for(recipe: Recipe, folder: Folder) -> str:
    """By default, where `lookup` reads it."""
    if folder is None:
        folder = shipped_folder() if is_shipped(recipe) else places.user_folder()
    return table_path(os.fsdecode(folder), recipe.name)


def is_current(recipe: Recipe, folder: Folder) -> bool:
    """As far as the checksum and the fingerprint can tell."""
    try:
        table = Table.read(path_for(recipe, folder), "")
    except TableError:
        return False
    return (table.facts.get("name"), table.fingerprint) == (recipe.name, recipe.fingerprint())


def check_place(recipe: Recipe, path: str) -> None:
    """A name means one table, so a shipped name lies only in the shipped folder."""
    folders = [places.user_folder(), *[shipped_folder()] * (not is_shipped(recipe))]
    others = [Path(folder).resolve() for folder in folders]
    if recipe.name in SHIPPED and Path(path).parent.resolve() in others:
        problem = f"the name {quote(recipe.name)} belongs to a shipped table, so it cannot lie at"
        advice = "choose another name, or another folder with --out"
        raise InputError(f"{problem} {printable(path)}: {advice}", token=recipe.name)


def _recipes(what: What) -> list[Recipe]:
    if isinstance(what, DiceRules | CardRules):
        return [recipe_for(what, house=True)]
    if not isinstance(what, str | os.PathLike):
        raise wrong_type("a name, the path of a file of rules, DiceRules or CardRules", what)
    if isinstance(what, str) and what in SHIPPED:
        return [SHIPPED[what]]
    path = os.fsdecode(what)
    if match := PYTHON_FILE.fullmatch(path):
        with rules_in(match[1], match[2]) as rules:
            found = recipes_for(rules)
        return [each._replace(source=f"{match[1]}:{match[2] or each.name}") for each in found]
    if path.lower().endswith(SUFFIX):
        raise refusal(path, "is a table: expected the rules that it is made from")
    if path.lower().endswith(".toml") or os.path.isfile(path):
        return [recipe_for(read_rules(path), house=True)._replace(source=path)]
    problem = f"unknown table {quote(path)}: expected a .toml or .py file, {listed(SHIPPED)}"
    raise InputError(problem, token=path)


def build(
    *what: What, out: Folder = None, progress: Callable[[float], object] | None = None
) -> list[Path]:
    """Build tables from shipped names, rules, or files of them, and return their paths.

    With none, build every shipped table; the slow `preflop` only if the folder lacks a good one.
    Without `out`, each goes where `lookup` finds it by name. `progress` is called with the share
    of the work that is done.
    """
    check_options(None, progress)
    return list(build_each(what, out, lambda stage, done: progress and progress(done)))


def encode(what: What) -> bytes:
    """The bytes of one table, which `poker.game` and `dice.game` take. Nothing is written."""
    recipe, *others = recipes = recipes_for([what])
    if others:
        problem = f"expected one game, found {listed([each.name for each in recipes], 'and')}"
        raise InputError(f"{problem}: name one, as in rules.py:{recipe.name}")
    return recipe.build(lambda stage, done: None)


def build_each(
    what: Sequence[What], out: Folder, report: Callable[[str, float], object]
) -> Iterator[Path]:
    is_kept = not what and is_current(SHIPPED["preflop"], out)
    recipes = recipes_for(what or [name for name in SHIPPED if not (is_kept and name == "preflop")])
    for recipe in recipes:
        check_place(recipe, path_for(recipe, out))

    def tell(before: int, stage: str, done: float) -> None:
        report(f"{recipes[before].name}: {stage}", (before + done) / len(recipes))

    for at, recipe in enumerate(recipes):
        path = Path(path_for(recipe, out))
        write_atomically(path, recipe.build(partial(tell, at)), makes_folder=True)
        tell(at, "done", 1)
        yield path


def refresh(folder: str) -> None:
    """For the package's own build, which has none of its dependencies, and so no user folder."""
    for recipe in SHIPPED.values():
        if not is_current(recipe, folder):
            print(f"regenerating {path_for(recipe, folder)}", file=sys.stderr)
            write_atomically(path_for(recipe, folder), recipe.build(lambda stage, done: None))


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


class Check(Result):
    __module__ = "tablegen"

    problems: tuple[Problem, ...]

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
    return Check(tuple(each.problem for each in check_each(what, folder) if each.problem))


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
