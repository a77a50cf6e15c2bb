"""Running a user's Python file, and finding the rules that its variables hold."""

import ast
import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lookup._errors import InputError
from lookup._wording import at_line, printable, quote, word_list
from tablegen._rules.any_game import Rules
from tablegen._rules.user_games import CardRules, DiceRules

UserRules = Rules | DiceRules | CardRules
RulesByVariable = dict[str, list[UserRules]]


@contextmanager
def rules_in(path: str, name: str | None) -> Iterator[list[UserRules]]:
    """Run the file as a module, and yield the rules called `name`, or else all that it defines.

    While the context is open, a judge too can import the modules that lie beside the file.
    """
    file = Path(path).resolve()
    source = Path(path).read_bytes()
    root = _import_root(file)
    module_name = ".".join(file.with_suffix("").relative_to(root).parts)

    sys.path.insert(0, str(root))
    try:
        rules_by_variable = {}
        for variable, value in _run(path, module_name).items():
            games = _rules_held_by(value)
            if games:
                rules_by_variable[variable] = games

        if name:
            yield _rules_named(name, rules_by_variable, path)
        else:
            yield _rules_defined(source, rules_by_variable, path)
    finally:
        sys.path.remove(str(root))


def _import_root(file: Path) -> Path:
    """Return the nearest folder above the file that is not a package."""
    return next(folder for folder in file.parents if not (folder / "__init__.py").is_file())


def _run(path: str, module_name: str) -> dict[str, object]:
    """Return the file's variables. Whatever it raises becomes an InputError that gives the line."""
    try:
        return runpy.run_path(path, run_name=module_name)
    except (Exception, SystemExit) as error:
        cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        raise at_line(InputError(printable(cause)), path, _line_of(error, path)) from error


def _line_of(error: BaseException, path: str) -> int | None:
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if frame.filename == path:
            return frame.lineno
    # After a syntax error the file has not run, and the error itself holds the line.
    return getattr(error, "lineno", None)


def _rules_held_by(value: object) -> list[UserRules]:
    """Return the rules in a variable, which may be a list, tuple or dict of them."""
    if isinstance(value, dict):
        items = list(value.values())
    elif isinstance(value, list | tuple):
        items = list(value)
    else:
        items = [value]
    return [item for item in items if isinstance(item, UserRules)]


def _rules_defined(source: bytes, rules_by_variable: RulesByVariable, path: str) -> list[UserRules]:
    """Return the file's rules, except those that it only imports, which are another file's."""
    imported = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.alias):
            imported.add(node.asname or node.name)

    defined = []
    for variable, games in rules_by_variable.items():
        if variable not in imported:
            defined += games
    if not defined:
        problem = "it defines no rules: expected a line such as RULES = DiceRules(name, judge)"
        raise at_line(InputError(problem), path, None)
    return defined


def _rules_named(name: str, rules_by_variable: RulesByVariable, path: str) -> list[UserRules]:
    """Return the rules in the variable of this name, or else those of the game of this name."""
    every_game = [game for games in rules_by_variable.values() for game in games]
    by_game = [game for game in every_game if game.name == name]
    by_variable = rules_by_variable.get(name)

    if by_variable and any(game not in by_variable for game in by_game):
        problem = f"{quote(name)} is both a variable and the name of another game; rename one"
        raise at_line(InputError(problem, token=name), path, None)
    if by_variable or by_game:
        return by_variable or by_game

    problem = f"it has no rules named {quote(name)}"
    known = [*rules_by_variable, *(game.name for game in every_game)]
    if known:
        problem += f": expected {word_list(dict.fromkeys(known))}"
    raise at_line(InputError(problem, token=name), path, None)
