"""Rules that a user's Python file defines."""

import ast
import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lookup._errors import InputError, listed, located, printable, quote
from tablegen._rules.protocol import CardRules, DiceRules

Rules = CardRules | DiceRules


@contextmanager
def rules_in(path: str, name: str | None) -> Iterator[list[Rules]]:
    """Runs the file as a module. While this is open, a judge too can import its neighbours."""
    file, source = Path(path).resolve(), Path(path).read_bytes()
    root = next(folder for folder in file.parents if not (folder / "__init__.py").is_file())
    sys.path.insert(0, str(root))
    try:
        names = _run(path, ".".join(file.with_suffix("").relative_to(root).parts))
        found = {key: rules for key, value in names.items() if (rules := _rules_of(value))}
        yield _named(path, found, name) if name else _defined(path, found, source)
    finally:
        sys.path.remove(str(root))


def _run(path: str, module: str) -> dict[str, object]:
    try:
        return runpy.run_path(path, run_name=module)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == path]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        raise located(InputError(printable(cause)), path, line) from error


def _rules_of(value: object) -> list[Rules]:
    items = value.values() if isinstance(value, dict) else value
    each = items if isinstance(value, list | tuple | dict) else [value]
    return [item for item in each if isinstance(item, Rules)]  # type: ignore[attr-defined]


def _defined(path: str, found: dict[str, list[Rules]], source: bytes) -> list[Rules]:
    """Those that it only imports are another file's."""
    imports = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.alias))
    imported = {alias.asname or alias.name for alias in imports}
    own = [rules for key in found if key not in imported for rules in found[key]]
    if not own:
        problem = "it defines no rules: expected a line such as RULES = DiceRules(name, judge)"
        raise located(InputError(problem), path, None)
    return own


def _named(path: str, found: dict[str, list[Rules]], name: str) -> list[Rules]:
    """By the name of a variable, or of a game."""
    games = [rules for each in found.values() for rules in each]
    by_game = [rules for rules in games if rules.name == name]
    if name in found and any(rules not in found[name] for rules in by_game):
        problem = f"{quote(name)} is both a variable and the name of another game; rename one"
    elif name in found or by_game:
        return found.get(name) or by_game
    else:
        known = dict.fromkeys([*found, *(rules.name for rules in games)])
        problem = f"it has no rules named {quote(name)}" + (
            f": expected {listed(known)}" if known else ""
        )
    raise located(InputError(problem, token=name), path, None)
