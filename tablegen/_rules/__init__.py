"""A game is one function, its judge: a hand goes in, and a category and a key come out."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from lookup._arguments import read_integer, wrong_type
from lookup._cards import MAX_CARDS, MAX_JOKERS, RANKS, SUITS
from lookup._errors import InputError
from lookup._inputs import rank_letters, wild_ranks
from lookup._tables.dice import MAX_DICE, MAX_FACES
from lookup._tables.places import RESERVED_NAMES
from lookup._tables.shipped import is_usable_name
from lookup._wording import bad_token, number_text, quote

Dice = tuple[int, ...]  # faces from 1, highest first
Ranks = tuple[int, ...]  # indexes into RANKS
# A category; anything sortable, of which the higher wins; and perhaps points.
Verdict = tuple[str, Any] | tuple[str, Any, int]


@dataclass(frozen=True)
class DiceRules:
    """A game of 1 to 8 dice, with 2 to 12 faces.

    `judge(roll)` gets the faces, highest first, and returns `(category, key)`, or
    `(category, key, points)`. The higher key wins.
    """

    __module__ = "tablegen"

    name: str
    judge: Callable[[Dice], Verdict]
    _: KW_ONLY
    dice: int = 3
    faces: int = 6

    def __post_init__(self) -> None:
        _check_head(self.name, self.judge)
        _set_count(self, "dice", 1, MAX_DICE)
        _set_count(self, "faces", 2, MAX_FACES)


@dataclass(frozen=True)
class CardRules:
    """A game in which 1 to 5 `cards` play: with `best_of`, the best among up to that many.

    `judge(ranks, suited)` gets ranks from 0 (two) to 12 (ace), highest first, and whether all
    share a suit. It returns `(category, key)`, or `(category, key, points)`; the higher key wins.
    With `wild` ranks or `jokers`, it gets only the other cards, and must count what is missing.
    """

    __module__ = "tablegen"

    name: str
    judge: Callable[[Ranks, bool], Verdict]
    _: KW_ONLY
    cards: int = 5
    best_of: int | None = None
    ranks: str = RANKS
    wild: str = ""
    jokers: int = 0

    def __post_init__(self) -> None:
        _check_head(self.name, self.judge)
        _set_count(self, "cards", 1, 5)
        if self.best_of is not None:
            _set_count(self, "best_of", self.cards, MAX_CARDS)
        if not isinstance(self.ranks, str):
            raise wrong_type(f"ranks as text, such as {RANKS!r}", self.ranks)
        ranks, most = rank_letters(self.ranks), self.best_of or self.cards
        if len(set(ranks)) < len(ranks) or len(SUITS) * len(ranks) < most:
            problem = f"expected different ranks, enough for {most} cards, not {quote(self.ranks)}"
            raise InputError(problem, token=self.ranks)
        rising = "".join(sorted(ranks, key=RANKS.index))
        if ranks not in (rising, rising[::-1]):
            problem = (
                f"ranks={quote(self.ranks)} gives an order, but only the judge can order ranks"
            )
            advice = "have the judge place 0, the two, to 12, the ace"
            raise InputError(
                f"{problem}: write ranks={quote(rising)}, and {advice}", token=self.ranks
            )
        object.__setattr__(self, "ranks", rising)
        _set_count(self, "jokers", 0, MAX_JOKERS)
        wild = wild_ranks(self.wild)
        if not set(wild) < set(rising):
            problem = f"expected some of the ranks {rising} to be wild, not {quote(wild)}"
            raise InputError(problem, token=wild)
        object.__setattr__(self, "wild", wild)


def check_name(name: str) -> None:
    if not is_usable_name(name):
        expected = "up to 64 lower-case letters, digits, '-' and '_', not a path or a device"
        raise bad_token(name, f"cannot name a table: expected text of {expected}")
    if name in RESERVED_NAMES:
        raise InputError(f"the name {quote(name)} belongs to a shipped table", token=name)


def _check_head(name: object, judge: object) -> None:
    if not isinstance(name, str):
        raise wrong_type("a name as text", name)
    check_name(name)
    if not callable(judge):
        raise wrong_type("a function for judge", judge)


def _set_count(rules: object, field: str, fewest: int, most: int) -> None:
    count = read_integer(getattr(rules, field), f"a whole number for {field}")
    if not fewest <= count <= most:
        raise InputError(f"expected {field} to be {fewest} to {most}, not {number_text(count)}")
    object.__setattr__(rules, field, count)
