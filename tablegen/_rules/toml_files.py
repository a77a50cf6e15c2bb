"""Reading a TOML file of house rules, which declares poker or 421 just as the shipped games are."""

import difflib
import json
import re
import tomllib
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal, TypeVar

from lookup._cards import RANKS
from lookup._errors import InputError
from lookup._inputs import rank_letters
from lookup._system import with_true_cause
from lookup._tables.cards import MAX_POINTS
from lookup._wording import ambiguous, at_line, printable, quote, word_list
from tablegen._rules.four_two_one import (
    PATTERNS,
    POINTS,
    ROLLS,
    DiceGame,
    Patterns,
    Points,
    RankBy,
    roll_text,
)
from tablegen._rules.poker import FiveCards, categories_in_play
from tablegen._rules.user_games import check_name
from tablegen._rules.variants import Variant
from tablegen._rules.verdicts import Dice

FORMAT = 1
LARGEST_FILE = 1 << 16
COMMON_KEYS = ("format", "game", "name")
POKER_KEYS = ("ranks", "categories", "ace", "wins", "straights", "flushes")
DICE_KEYS = ("combinations", "points", "rank_by", "rolls", "last")
PATTERN = "[1-6a-z?]{3}"

# These are the values that a key may take. The first is its default.
ACE_OPTIONS: tuple[Literal["both", "high", "low"], ...] = ("both", "high", "low")
WINS_OPTIONS: tuple[Literal["high", "low"], ...] = ("high", "low")
RANK_BY_OPTIONS: tuple[RankBy, ...] = ("points", "combination")

Document = dict[str, object]
Option = TypeVar("Option")


def read_rules(path: str) -> DiceGame | Variant:
    """Return the game that a file declares. Any error names the file."""
    try:
        with open(path, "rb") as file:
            data = file.read(LARGEST_FILE + 1)
        return _read_game(_parse(data))
    except OSError as error:
        raise with_true_cause(error) from None
    except InputError as error:
        raise at_line(error, path, None) from None


def _parse(data: bytes) -> Document:
    if len(data) > LARGEST_FILE:
        raise InputError(f"a rules file holds at most {LARGEST_FILE} bytes")
    try:
        # Some editors on Windows save UTF-16, or start UTF-8 with a byte order mark.
        text = data.decode(json.detect_encoding(data), "surrogateescape")
        return tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not valid TOML: {printable(str(error))}") from None


def _read_game(document: Document) -> DiceGame | Variant:
    version = document.get("format", FORMAT)
    if type(version) is not int or version != FORMAT:
        raise InputError(f"this release reads rules of format {FORMAT}, not {_shown(version)}")

    _refuse_unknown(document, COMMON_KEYS + POKER_KEYS + DICE_KEYS, "key")
    for key in ("game", "name"):
        if key not in document:
            raise InputError(f"the key '{key}' is missing", token=key)

    if _read_option(document, "game", ("poker", "421", 421)) == "poker":
        _refuse_unknown(document, COMMON_KEYS + POKER_KEYS, "poker key")
        return _read_poker(document)
    _refuse_unknown(document, COMMON_KEYS + DICE_KEYS, "421 key")
    return _read_421(document)


def _read_name(document: Document) -> str:
    name = document["name"]
    if not isinstance(name, str):
        raise InputError(f"{_shown(name)} cannot name a table: expected text", token=str(name))
    check_name(name)
    return name


# Poker


def _read_poker(document: Document) -> Variant:
    name = _read_name(document)
    straights = _read_option(document, "straights", (True, False))
    flushes = _read_option(document, "flushes", (True, False))
    categories = categories_in_play(straights, flushes)
    ranking = FiveCards(
        ranks=_read_ranks(document),
        categories=_read_names(document, "categories", categories, required=categories),
        ace=_read_option(document, "ace", ACE_OPTIONS),
        wins=_read_option(document, "wins", WINS_OPTIONS),
        straights=straights,
        flushes=flushes,
    )
    return Variant(name, ranking)


def _read_ranks(document: Document) -> str:
    text = document.get("ranks", RANKS)
    if not isinstance(text, str):
        raise InputError(f"'ranks' must be text such as \"6789TJQKA\", not {_shown(text)}")

    ranks = rank_letters(text)
    are_rising = list(ranks) == sorted(set(ranks), key=RANKS.index)
    if not are_rising or len(ranks) < 5:
        problem = f"'ranks' must name 5 or more different ranks, in the order {RANKS}"
        raise InputError(f"{problem}, not {quote(text)}", token=text)
    return ranks


# 421


def _read_421(document: Document) -> DiceGame:
    name = _read_name(document)
    house_patterns = {}
    for combination, rolls in _read_table(document, "rolls").items():
        house_patterns[combination] = _read_patterns(combination, rolls)
    house_points = _read_table(document, "points")
    combinations = _read_combinations(document, house_patterns)
    points = _read_points(house_points, combinations)
    rank_by = _read_option(document, "rank_by", RANK_BY_OPTIONS)

    last: tuple[str, ...] = ()
    if "last" in document:
        last = _read_names(document, "last", combinations, required=())

    game = DiceGame(name, combinations, PATTERNS | house_patterns, points, rank_by, last)
    _refuse_empty_combinations(game)
    if "rank_by" not in document:
        _refuse_overruled_order(game)
    return game


def _read_patterns(combination: str, rolls: object) -> Patterns:
    """Read one entry of [rolls], which is a pattern or a list of them."""
    if not combination.strip() or "\0" in combination:
        raise InputError(f"{quote(combination)} cannot name a combination")

    patterns = rolls if isinstance(rolls, list) and rolls else [rolls]
    for pattern in patterns:
        if type(pattern) not in (int, str) or not re.fullmatch(PATTERN, str(pattern)):
            problem = f'the rolls of {quote(combination)} must be like 221, "xxy" or "66?"'
            expected = f"three of 1 to 6, small letters and ?, not {_shown(pattern)}"
            raise InputError(f"{problem}: {expected}", token=str(pattern))
    return tuple(map(str, patterns))


def _read_combinations(document: Document, house_patterns: dict[str, Patterns]) -> tuple[str, ...]:
    """Read the order of the combinations. A file with rolls of its own may drop standard ones."""
    has_new_names = any(name not in PATTERNS for name in house_patterns)
    if has_new_names and "combinations" not in document:
        raise InputError("the key 'combinations' is missing: it must give yours a place")

    known = tuple(PATTERNS | house_patterns)
    return _read_names(document, "combinations", known, required=house_patterns or known)


def _read_points(house_points: Document, combinations: Sequence[str]) -> dict[str, Points]:
    """Return the points of each combination: those under [points], or else the standard ones."""
    _refuse_unknown(house_points, combinations, "combination under [points]")

    points: dict[str, Points] = {}
    for combination in combinations:
        worth = house_points.get(combination, POINTS.get(combination))
        if worth == "face":
            points[combination] = "face"
        elif type(worth) is int and 0 <= worth <= MAX_POINTS:
            points[combination] = worth
        else:
            expected = f'must be "face" or a whole number from 0 to {MAX_POINTS}'
            instead = "but [points] has none" if worth is None else f"not {_shown(worth)}"
            raise InputError(f"the points of {quote(combination)} {expected}, {instead}")
    return points


def _refuse_empty_combinations(game: DiceGame) -> None:
    used = {game.combination(roll) for roll in ROLLS}
    for name in game.combinations:
        if name not in used:
            raise InputError(f"narrower combinations take every roll of {quote(name)}", token=name)


def _refuse_overruled_order(game: DiceGame) -> None:
    """Refuse a file that lists combinations in an order of its own, which the points overrule."""
    by_points = _rolls_best_first(game)
    by_list = _rolls_best_first(replace(game, rank_by="combination"))

    standard_names = [name for name in game.combinations if name in PATTERNS]
    standard_order = [name for name in PATTERNS if name in standard_names]
    reorders_standard_names = standard_names != standard_order

    # Even in the standard game, the rolls of neighbouring combinations take turns. So a new
    # combination is overruled only if the points change the order of the combinations' best rolls.
    has_new_names = len(standard_names) < len(game.combinations)
    best_rolls_move = _combinations_met(game, by_points) != _combinations_met(game, by_list)
    if not (reorders_standard_names or (has_new_names and best_rolls_move)):
        return

    for listed_roll, scored_roll in zip(by_list, by_points, strict=True):
        if listed_roll != scored_roll:
            order = f"{roll_text(listed_roll)} above {roll_text(scored_roll)}"
            problem = f"'combinations' puts {order}, but the points put it below"
            raise ambiguous(problem, 'rank_by = "combination"', 'rank_by = "points"', "rank_by")


def _rolls_best_first(game: DiceGame) -> list[Dice]:
    keys = {}
    for roll in ROLLS:
        _category, key, *_points = game.judge(roll)
        keys[roll] = key
    return sorted(ROLLS, key=lambda roll: keys[roll], reverse=True)


def _combinations_met(game: DiceGame, rolls: list[Dice]) -> list[str]:
    """Return the combinations in the order in which each first occurs among the rolls."""
    return list(dict.fromkeys(game.combination(roll) for roll in rolls))


# Values of any game


def _read_table(document: Document, key: str) -> Document:
    table = document.get(key, {})
    if not isinstance(table, dict):
        raise InputError(f"'{key}' must be a table, not {_shown(table)}")
    return table


def _read_option(document: Document, key: str, options: Sequence[Option]) -> Option:
    """Read one of `options`, of which the first is the default."""
    value = document.get(key, options[0])
    for option in options:
        # The types are compared too, since to Python 1 equals True.
        if type(value) is type(option) and value == option:
            return option

    spellings = dict.fromkeys(str(option).lower() for option in options)
    raise InputError(f"'{key}' must be {word_list(spellings)}, not {_shown(value)}", token=key)


def _read_names(
    document: Document, key: str, known: Sequence[str], required: Collection[str]
) -> tuple[str, ...]:
    """Read a list of different names out of `known`. The default is all of them."""
    names = document.get(key, list(known))
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise InputError(f"'{key}' must be a list of names in quotes", token=key)
    _refuse_unknown(names, known, f"entry in '{key}'")

    for name in known:
        count = names.count(name)
        if count > 1:
            raise InputError(f"'{key}' names {quote(name)} {count} times", token=name)
        if count == 0 and name in required:
            raise InputError(f"'{key}' is missing {quote(name)}", token=name)
    return tuple(names)


def _refuse_unknown(names: Collection[str], known: Collection[str], noun: str) -> None:
    for name in names:
        if name not in known:
            similar = difflib.get_close_matches(name, known, n=1, cutoff=0.75)
            hint = f" (is it {quote(similar[0])}?)" if similar else ""
            problem = f"unknown {noun}: {quote(name)}{hint}"
            expected = word_list(map(printable, known))
            raise InputError(f"{problem}; expected {expected}", token=name)


def _shown(value: object) -> str:
    """Return a value for a message, in lower case as TOML writes true and false."""
    if isinstance(value, str):
        return f"the text {quote(value)}"
    quoted = quote(str(value).lower())
    return quoted[1:-1]
