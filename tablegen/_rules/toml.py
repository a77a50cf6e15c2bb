"""Reads a user's TOML file into the declarations that the shipped games use."""

import difflib
import tomllib
from collections.abc import Collection, Sequence
from typing import Any, TypeVar

from lookup._base.cards import RANKS
from lookup._base.errors import InputError, listed, located, printable, quote
from lookup._base.text import decoded
from lookup._base.words import rank_letters
from lookup._tables.places import RESERVED_NAMES, is_usable_name
from tablegen._rules.dice import POINTS, DiceGame, Points
from tablegen._rules.poker import FiveCards, categories_in_play
from tablegen._rules.variants import Variant

FORMAT = 1
LARGEST_FILE = 1 << 16
MAX_POINTS = 0xFFFF
COMMON_KEYS = ("format", "game", "name")
KEYS = {
    "poker": ("ranks", "categories", "ace", "wins", "straights", "flushes"),
    "421": ("combinations", "points", "rank_by"),
}

Document = dict[str, Any]
Option = TypeVar("Option")


def read_rules(path: str) -> DiceGame | Variant:
    with open(path, "rb") as file:
        data = file.read(LARGEST_FILE + 1)
    try:
        return _game(_document(data))
    except InputError as error:
        raise located(error, path, None) from None


def _document(data: bytes) -> Document:
    if len(data) > LARGEST_FILE:
        raise InputError(f"a rules file holds at most {LARGEST_FILE} bytes")
    try:
        text = "".join(decoded(iter([data])))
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
    name = _name(document["name"])
    return _poker(name, document) if game == "poker" else _dice(name, document)


def _name(name: object) -> str:
    if not isinstance(name, str) or not is_usable_name(name):
        raise InputError(
            f"{_shown(name)} cannot name a table: expected text of up to 64 lower-case "
            "letters, digits, '-' and '_', not a path or a device",
            token=str(name),
        )
    if name in RESERVED_NAMES:
        raise InputError(f"the name {quote(name)} belongs to a shipped table", token=name)
    return name


def _poker(name: str, document: Document) -> Variant:
    straights = _option(document, "straights", (True, False))
    flushes = _option(document, "flushes", (True, False))
    ranking = FiveCards(
        ranks=_ranks(document.get("ranks", RANKS)),
        categories=_order(document, "categories", categories_in_play(straights, flushes)),
        ace=_option(document, "ace", ("both", "high", "low")),
        wins=_option(document, "wins", ("high", "low")),
        straights=straights,
        flushes=flushes,
    )
    return Variant(name, ranking, house=True)


def _ranks(value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"'ranks' must be text such as \"6789TJQKA\", not {_shown(value)}")
    ranks = rank_letters(value)
    if list(ranks) != sorted(set(ranks), key=RANKS.index) or len(ranks) < 5:
        raise InputError(
            f"'ranks' must name 5 or more different ranks, in the order {RANKS}, "
            f"not {quote(value)}",
            token=value,
        )
    return ranks


def _dice(name: str, document: Document) -> DiceGame:
    given = document.get("points", {})
    if not isinstance(given, dict):
        raise InputError(f"'points' must be a table, not {_shown(given)}")
    _refuse_unknown(given, POINTS, "combination under [points]")
    points: dict[str, Points] = POINTS | given
    for combination, worth in points.items():
        if worth != "face" and not (type(worth) is int and 0 <= worth <= MAX_POINTS):
            raise InputError(
                f"the points of '{combination}' must be \"face\" or a whole number "
                f"from 0 to {MAX_POINTS}, not {_shown(worth)}"
            )
    return DiceGame(
        name,
        combinations=_order(document, "combinations", tuple(POINTS)),
        points=points,
        rank_by=_option(document, "rank_by", ("points", "combination")),
        house=True,
    )


def _option(document: Document, key: str, options: Sequence[Option]) -> Option:
    """One of `options`; the first is the default."""
    value = document.get(key, options[0])
    for option in options:
        if type(value) is type(option) and value == option:
            return option
    allowed = listed(dict.fromkeys(str(option).lower() for option in options))
    raise InputError(f"'{key}' must be {allowed}, not {_shown(value)}", token=key)


def _order(document: Document, key: str, names: tuple[str, ...]) -> tuple[str, ...]:
    order = document.get(key, list(names))
    if not isinstance(order, list) or not all(isinstance(name, str) for name in order):
        raise InputError(f"'{key}' must be a list of names in quotes", token=key)
    _refuse_unknown(order, names, f"entry in '{key}'")
    for name in names:
        if (count := order.count(name)) != 1:
            problem = f"names '{name}' {count} times" if count else f"is missing '{name}'"
            raise InputError(f"'{key}' {problem}", token=name)
    return tuple(order)


def _refuse_unknown(given: Collection[str], known: Collection[str], what: str) -> None:
    for name in given:
        if name not in known:
            close = difflib.get_close_matches(name, known, n=1, cutoff=0.75)
            hint = f" (is it '{close[0]}'?)" if close else ""
            raise InputError(
                f"unknown {what}: {quote(name)}{hint}; expected {listed(known)}", token=name
            )


def _shown(value: object) -> str:
    if isinstance(value, str):
        return f"the text {quote(value)}"
    return quote(str(value).lower())[1:-1]
