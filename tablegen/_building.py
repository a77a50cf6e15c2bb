"""The recipe for each shipped table and for whatever a user names; and building by them."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from lookup._arguments import wrong_type
from lookup._errors import InputError, TableError
from lookup._jobs import check_options
from lookup._system import write_atomically
from lookup._tables import places
from lookup._tables.file import Table
from lookup._tables.shipped import SUFFIX, shipped_folder, table_path
from lookup._wording import bad_token, printable, quote, word_list
from tablegen._builders import Recipe, holdem
from tablegen._builders.cards import cards_recipe, poker_recipe
from tablegen._builders.small_games import build_camel, camel_fingerprint, dice_recipe
from tablegen._rules import CardRules, DiceRules
from tablegen._rules.files import read_rules, rules_in
from tablegen._rules.four_two_one import STANDARD, DiceGame
from tablegen._rules.poker import VARIANTS, Variant
from tablegen._rules.small_games import SMALL_GAMES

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
        raise bad_token(path, "is a table: expected the rules that it is made from")
    if path.lower().endswith(".toml") or os.path.isfile(path):
        return [recipe_for(read_rules(path), house=True)._replace(source=path)]
    problem = f"unknown table {quote(path)}: expected a .toml or .py file, {word_list(SHIPPED)}"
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
        problem = f"expected one game, found {word_list([each.name for each in recipes], 'and')}"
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
