"""The tables that handrank ships, and the recipe for whatever a user names."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lookup._errors import InputError, listed, printable, quote, refusal, wrong_type
from lookup._tables import SUFFIX, places, shipped_folder, table_path
from tablegen._builders import Recipe, holdem
from tablegen._builders.cards import cards_recipe, poker_recipe
from tablegen._builders.small_games import build_camel, camel_fingerprint, dice_recipe
from tablegen._rules import CardRules, DiceRules
from tablegen._rules.dice import STANDARD, DiceGame
from tablegen._rules.files import read_rules, rules_in
from tablegen._rules.poker import VARIANTS, Variant
from tablegen._rules.small_games import SMALL_GAMES, VIDEO_POKER

What = str | os.PathLike[str] | DiceRules | CardRules
Folder = str | os.PathLike[str] | None

PYTHON_FILE = re.compile(r"(.*\.py)(?::([^/\\]+))?", re.IGNORECASE | re.DOTALL)


def recipe_for(game: DiceGame | DiceRules | CardRules | Variant, house: bool = False) -> Recipe:
    if isinstance(game, Variant):
        return poker_recipe(game, house)
    return cards_recipe(game, house) if isinstance(game, CardRules) else dice_recipe(game, house)


SHIPPED = {
    recipe.name: replace(recipe, source=recipe.name)
    for recipe in (
        recipe_for(STANDARD),
        Recipe("camel", camel_fingerprint, build_camel),
        *map(recipe_for, VARIANTS),
        *map(recipe_for, SMALL_GAMES),
        *map(recipe_for, VIDEO_POKER),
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


def check_place(recipe: Recipe, path: str) -> None:
    """A name means one table, so a shipped name lies only in the shipped folder."""
    folders = [places.user_folder(), *[shipped_folder()] * (not is_shipped(recipe))]
    others = [Path(folder).resolve() for folder in folders]
    if recipe.name in SHIPPED and Path(path).parent.resolve() in others:
        raise InputError(
            f"the name {quote(recipe.name)} belongs to a shipped table, so it cannot lie at "
            f"{printable(path)}: choose another name, or another folder with --out",
            token=recipe.name,
        )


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
        return [replace(each, source=f"{match[1]}:{match[2] or each.name}") for each in found]
    if path.lower().endswith(SUFFIX):
        raise refusal(path, "is a table: expected the rules that it is made from")
    if path.lower().endswith(".toml") or os.path.isfile(path):
        return [replace(recipe_for(read_rules(path), house=True), source=path)]
    problem = f"unknown table {quote(path)}: expected a .toml or .py file, {listed(SHIPPED)}"
    raise InputError(problem, token=path)
