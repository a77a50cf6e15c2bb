"""The recipe for each shipped table, and for whatever else a user names.

A *recipe* has a table's name, and can work out its fingerprint and its bytes. A *target* is what
a user gives to `build` or `check`: a shipped table's name, a file of rules, or the rules.
"""

import os
import re
from collections.abc import Iterator, Sequence

from lookup._arguments import wrong_type
from lookup._errors import InputError
from lookup._tables.shipped import SUFFIX
from lookup._wording import bad_token, quote, word_list
from tablegen._builders import Recipe
from tablegen._builders.camel import CAMEL
from tablegen._builders.cards_format import cards_recipe
from tablegen._builders.dice import dice_recipe
from tablegen._builders.draws import DRAWS
from tablegen._builders.outcomes.building import outcomes_recipe
from tablegen._builders.poker_format import poker_recipe
from tablegen._builders.preflop import PREFLOP
from tablegen._builders.recipe import Report, share_of, unreported
from tablegen._builders.starting_hands import STARTING_HANDS
from tablegen._rules.any_game import Rules
from tablegen._rules.four_two_one import STANDARD, DiceGame
from tablegen._rules.python_files import UserRules, rules_in
from tablegen._rules.small_games import SMALL_GAMES
from tablegen._rules.toml_files import read_rules
from tablegen._rules.user_games import CardRules
from tablegen._rules.variants import VARIANTS, Variant

Target = str | os.PathLike[str] | UserRules

# This matches both rules.py and rules.py:NAME.
PYTHON_FILE = re.compile(r"(?P<path>.*\.py)(?::(?P<name>[^/\\]+))?", re.IGNORECASE | re.DOTALL)


def recipe_for(game: UserRules | DiceGame | Variant, house: bool = False) -> Recipe:
    """Choose the builder for a kind of rules. `house` marks the table as a user's."""
    if isinstance(game, Rules):
        return outcomes_recipe(game)
    if isinstance(game, Variant):
        return poker_recipe(game, house=house)
    if isinstance(game, CardRules):
        return cards_recipe(game, house=house)
    return dice_recipe(game, house=house)


def _shipped_recipes() -> Iterator[Recipe]:
    """Yield them in the order of building, since the last three rest on tables before them."""
    yield recipe_for(STANDARD)
    yield CAMEL
    for game in VARIANTS + SMALL_GAMES:
        yield recipe_for(game)
    yield DRAWS
    yield PREFLOP
    yield STARTING_HANDS


SHIPPED = {recipe.name: recipe._replace(source=recipe.name) for recipe in _shipped_recipes()}


def is_shipped(recipe: Recipe) -> bool:
    return recipe is SHIPPED.get(recipe.name)


def build_quietly(recipe: Recipe) -> bytes:
    """Return the bytes of the table, with no report of progress."""
    return recipe.build(unreported)


def recipes_for(targets: Sequence[Target], report: Report = unreported) -> list[Recipe]:
    """Return the recipes of the targets. A target that is repeated counts once.

    Users' judges are run here, so that a fault in any is found before any table is written.
    """
    recipes = []
    for index, target in enumerate(targets):
        # A set would not do, since a judge need not be hashable.
        if target not in targets[:index]:
            recipes += _recipes_of(target, share_of(report, index, len(targets)))

    names = [recipe.name for recipe in recipes]
    for recipe in recipes:
        if names.count(recipe.name) > 1:
            problem = f"two sets of rules have the name {quote(recipe.name)}"
            raise InputError(problem, token=recipe.name)
        if not is_shipped(recipe):
            recipe.fingerprint()  # This runs the judge, and the recipe keeps its verdicts.
    return recipes


def _recipes_of(target: Target, report: Report) -> list[Recipe]:
    if isinstance(target, UserRules):
        recipe = recipe_for(target, house=True)
        if recipe.run_judge:
            recipe.run_judge(lambda stage, done: report(f"{recipe.name}: {stage}", done))
        return [recipe]
    if not isinstance(target, str | os.PathLike):
        raise wrong_type(
            "a name, the path of a file of rules, Rules, DiceRules or CardRules", target
        )
    if isinstance(target, str) and target in SHIPPED:
        return [SHIPPED[target]]

    path = os.fsdecode(target)
    python_file = PYTHON_FILE.fullmatch(path)
    if python_file:
        return _recipes_in_python_file(python_file["path"], python_file["name"], report)
    if path.lower().endswith(SUFFIX):
        raise bad_token(path, "is a table: expected the rules that it is made from")
    if path.lower().endswith(".toml") or os.path.isfile(path):
        recipe = recipe_for(read_rules(path), house=True)
        return [recipe._replace(source=path)]

    problem = f"unknown table {quote(path)}: expected a .toml or .py file, {word_list(SHIPPED)}"
    raise InputError(problem, token=path)


def _recipes_in_python_file(path: str, name: str | None, report: Report) -> list[Recipe]:
    with rules_in(path, name) as games:
        recipes = recipes_for(games, report)
    return [recipe._replace(source=f"{path}:{name or recipe.name}") for recipe in recipes]
