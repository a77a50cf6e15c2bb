"""Users' files of rules: TOML, which declares a game as the shipped ones are, and Python."""

import ast
import difflib
import json
import re
import runpy
import sys
import tomllib
import traceback
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from lookup._cards import RANKS
from lookup._errors import InputError
from lookup._inputs import rank_letters
from lookup._system import with_true_cause
from lookup._tables.cards import MAX_POINTS
from lookup._wording import ambiguous, at_line, printable, quote, word_list
from tablegen._rules import CardRules, DiceRules, check_name
from tablegen._rules.four_two_one import PATTERNS, POINTS, ROLLS, DiceGame, Patterns
from tablegen._rules.poker import FiveCards, Variant, categories_in_play

FORMAT = 1
LARGEST_FILE = 1 << 16
COMMON_KEYS = ("format", "game", "name")
KEYS = {
    "poker": ("ranks", "categories", "ace", "wins", "straights", "flushes"),
    "421": ("combinations", "points", "rank_by", "rolls", "last"),
}

Rules = CardRules | DiceRules
Document = dict[str, Any]
Option = TypeVar("Option")


def read_rules(path: str) -> DiceGame | Variant:
    try:
        with open(path, "rb") as file:
            return _game(_document(file.read(LARGEST_FILE + 1)))
    except OSError as error:
        raise with_true_cause(error) from None
    except InputError as error:
        raise at_line(error, path, None) from None


def _document(data: bytes) -> Document:
    if len(data) > LARGEST_FILE:
        raise InputError(f"a rules file holds at most {LARGEST_FILE} bytes")
    try:
        text = data.decode(json.detect_encoding(data), "surrogateescape")
        return tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not valid TOML: {printable(str(error))}") from None


def _game(document: Document) -> DiceGame | Variant:
    version = document.get("format", FORMAT)
    if type(version) is not int or version != FORMAT:
        raise InputError(f"this release reads rules of format {FORMAT}, not {_shown(version)}")
    _refuse_unknown(document, [*COMMON_KEYS, *KEYS["poker"], *KEYS["421"]], "key")
    for key in ("game", "name"):
        if key not in document:
            raise InputError(f"the key '{key}' is missing", token=key)
    game = str(_option(document, "game", ("poker", "421", 421)))
    _refuse_unknown(document, COMMON_KEYS + KEYS[game], f"{game} key")
    if not isinstance(name := document["name"], str):
        raise InputError(f"{_shown(name)} cannot name a table: expected text", token=str(name))
    check_name(name)
    return _poker(name, document) if game == "poker" else _dice(name, document)


def _poker(name: str, document: Document) -> Variant:
    straights = _option(document, "straights", (True, False))
    flushes = _option(document, "flushes", (True, False))
    ranks = _ranks(document.get("ranks", RANKS))
    order = _order(document, "categories", categories_in_play(straights, flushes))
    ace: Any = _option(document, "ace", ("both", "high", "low"))
    wins: Any = _option(document, "wins", ("high", "low"))
    return Variant(name, FiveCards(ranks, order, ace, wins, straights, flushes))


def _ranks(value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"'ranks' must be text such as \"6789TJQKA\", not {_shown(value)}")
    ranks = rank_letters(value)
    if list(ranks) != sorted(set(ranks), key=RANKS.index) or len(ranks) < 5:
        problem = f"'ranks' must name 5 or more different ranks, in the order {RANKS}"
        raise InputError(f"{problem}, not {quote(value)}", token=value)
    return ranks


def _dice(name: str, document: Document) -> DiceGame:
    own = {key: _patterns(key, rolls) for key, rolls in _table(document, "rolls").items()}
    patterns, given = PATTERNS | own, _table(document, "points")
    if own and "combinations" not in document and not own.keys() <= PATTERNS.keys():
        raise InputError("the key 'combinations' is missing: it must give yours a place")
    order = _order(document, "combinations", tuple(patterns), needed=own or patterns)
    _refuse_unknown(given, order, "combination under [points]")
    points: dict[str, Any] = {}
    for combination in order:
        worth = points[combination] = given.get(combination, POINTS.get(combination))
        if worth != "face" and not (type(worth) is int and 0 <= worth <= MAX_POINTS):
            found = "but [points] has none" if worth is None else f"not {_shown(worth)}"
            expected = f'must be "face" or a whole number from 0 to {MAX_POINTS}'
            raise InputError(f"the points of {quote(combination)} {expected}, {found}")
    rank_by: Any = _option(document, "rank_by", ("points", "combination"))
    last = _order(document, "last", order, needed=()) if "last" in document else ()
    game = DiceGame(name, order, patterns, points, rank_by, last)
    for unused in set(order).difference(map(game.combination, ROLLS)):
        raise InputError(f"narrower combinations take every roll of {quote(unused)}", token=unused)
    if "rank_by" not in document:
        _check_order_holds(game)
    return game


def _check_order_holds(game: DiceGame) -> None:
    """A file that has an order of its own must not be overruled by the points, unasked."""
    by_points, by_list = (
        sorted(ROLLS, key=lambda roll: each.judge(roll)[1], reverse=True)
        for each in (game, replace(game, rank_by="combination"))
    )
    standard = [name for name in game.combinations if name in PATTERNS]
    is_reordered = standard != [name for name in PATTERNS if name in standard]
    # As in the standard game, neighbours may take turns. Their best rolls show who comes first.
    met = [list(dict.fromkeys(map(game.combination, rolls))) for rolls in (by_points, by_list)]
    is_own = not set(game.combinations) <= PATTERNS.keys()
    if by_points != by_list and (is_reordered or (is_own and met[0] != met[1])):
        pair = next(pair for pair in zip(by_list, by_points, strict=True) if pair[0] != pair[1])
        first, second = ("".join(map(str, roll)) for roll in pair)
        problem = f"'combinations' puts {first} above {second}, but the points put it below"
        raise ambiguous(problem, 'rank_by = "combination"', 'rank_by = "points"', "rank_by")


def _table(document: Document, key: str) -> Document:
    table = document.get(key, {})
    if not isinstance(table, dict):
        raise InputError(f"'{key}' must be a table, not {_shown(table)}")
    return table


def _patterns(combination: str, rolls: object) -> Patterns:
    if not combination.strip() or "\0" in combination:
        raise InputError(f"{quote(combination)} cannot name a combination")
    written = rolls if isinstance(rolls, list) and rolls else [rolls]
    for each in written:
        if type(each) not in (int, str) or not re.fullmatch("[1-6a-z?]{3}", str(each)):
            problem = f'the rolls of {quote(combination)} must be like 221, "xxy" or "66?"'
            expected = f"three of 1 to 6, small letters and ?, not {_shown(each)}"
            raise InputError(f"{problem}: {expected}", token=str(each))
    return tuple(map(str, written))


def _option(document: Document, key: str, options: Sequence[Option]) -> Option:
    """One of `options`; the first is the default."""
    value = document.get(key, options[0])
    for option in options:
        if type(value) is type(option) and value == option:
            return option
    allowed = word_list(dict.fromkeys(str(option).lower() for option in options))
    raise InputError(f"'{key}' must be {allowed}, not {_shown(value)}", token=key)


def _order(
    document: Document, key: str, names: tuple[str, ...], needed: Collection[str] | None = None
) -> tuple[str, ...]:
    """Some of `names`, each once; by default, all."""
    order = document.get(key, list(names))
    if not isinstance(order, list) or not all(isinstance(name, str) for name in order):
        raise InputError(f"'{key}' must be a list of names in quotes", token=key)
    _refuse_unknown(order, names, f"entry in '{key}'")
    for name in names:
        count = order.count(name)
        if count > 1 or (not count and (needed is None or name in needed)):
            problem = f"names {quote(name)} {count} times" if count else f"is missing {quote(name)}"
            raise InputError(f"'{key}' {problem}", token=name)
    return tuple(order)


def _refuse_unknown(given: Collection[str], known: Collection[str], what: str) -> None:
    for name in given:
        if name not in known:
            close = difflib.get_close_matches(name, known, n=1, cutoff=0.75)
            hint = f" (is it {quote(close[0])}?)" if close else ""
            problem = f"unknown {what}: {quote(name)}{hint}"
            raise InputError(f"{problem}; expected {word_list(map(printable, known))}", token=name)


def _shown(value: object) -> str:
    if isinstance(value, str):
        return f"the text {quote(value)}"
    return quote(str(value).lower())[1:-1]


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
        raise at_line(InputError(printable(cause)), path, line) from error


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
        raise at_line(InputError(problem), path, None)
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
        expected = f": expected {word_list(known)}" if known else ""
        problem = f"it has no rules named {quote(name)}{expected}"
    raise at_line(InputError(problem, token=name), path, None)
