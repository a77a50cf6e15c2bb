"""`DiceRules` and `CardRules`, which declare a game by its judge, and check their own fields."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

from lookup._arguments import read_integer, wrong_type
from lookup._cards import MAX_CARDS, MAX_JOKERS, RANKS, SUITS
from lookup._errors import InputError
from lookup._inputs import rank_letters, wild_ranks
from lookup._tables.cards import POKER_HAND
from lookup._tables.dice import MAX_DICE, MAX_FACES
from lookup._tables.places import RESERVED_NAMES
from lookup._tables.shipped import is_usable_name
from lookup._wording import bad_token, number_text, quote
from tablegen._rules.verdicts import Dice, Ranks, Verdict


@dataclass(frozen=True)
class DiceRules:
    """The rules of a game like 421, of 1 to 8 `dice` with 2 to 12 `faces`.

    `judge(roll)` gets the faces, highest first. It returns `(category, key)` or `(category, key,
    points)`, and the higher key wins. A bad name or number raises InputError.

    >>> rules = tablegen.DiceRules("sums", lambda roll: ("sum", sum(roll)), dice=2)
    >>> lookup.game(tablegen.encode(rules)).sort([11, 66, 43])
    [66, 43, 11]
    """

    __module__ = "tablegen"

    name: str
    judge: Callable[[Dice], Verdict]
    _: KW_ONLY
    dice: int = 3
    faces: int = 6

    def __post_init__(self) -> None:
        check_name_and_judge(self.name, self.judge)
        store(self, dice=read_field_count("dice", self.dice, 1, MAX_DICE))
        store(self, faces=read_field_count("faces", self.faces, 2, MAX_FACES))


@dataclass(frozen=True)
class CardRules:
    """The rules of a game like poker, in which 1 to 5 `cards` play.

    With `best_of`, a hand has up to that many cards, and its best ones play. `judge(ranks, suited)`
    gets the ranks from 0 (two) to 12 (ace), highest first, and whether they all share a suit. It
    returns `(category, key)` or `(category, key, points)`, and the higher key wins. With `wild`
    ranks or `jokers`, it gets only the other cards, and must count what is missing. A bad name or
    number raises InputError.

    >>> rules = tablegen.CardRules("cut", lambda ranks, suited: ("card", ranks), cards=1)
    >>> lookup.game(tablegen.encode(rules)).showdown(["Kd", "As"]).winners
    (1,)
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
        check_name_and_judge(self.name, self.judge)
        store(self, cards=read_field_count("cards", self.cards, 1, POKER_HAND))
        if self.best_of is not None:
            store(self, best_of=read_field_count("best_of", self.best_of, self.cards, MAX_CARDS))
        store(self, ranks=_read_ranks(self.ranks, most_cards=self.best_of or self.cards))
        store(self, jokers=read_field_count("jokers", self.jokers, 0, MAX_JOKERS))
        store(self, wild=_read_wild(self.wild, self.ranks))


def check_name(name: str) -> None:
    """Refuse a name that a user's table cannot have."""
    if not is_usable_name(name):
        expected = "up to 64 characters from a to z, digits, '-' and '_', not a path or a device"
        raise bad_token(name, f"cannot name a table: expected text of {expected}")
    if name in RESERVED_NAMES:
        raise InputError(f"the name {quote(name)} belongs to a shipped table", token=name)


def check_name_and_judge(name: object, judge: object) -> None:
    if not isinstance(name, str):
        raise wrong_type("a name as text", name)
    check_name(name)
    if not callable(judge):
        raise wrong_type("a function for judge", judge)


def store(rules: object, **fields: object) -> None:
    """Replace fields by their checked forms, which a frozen dataclass cannot do by assignment."""
    for name, value in fields.items():
        object.__setattr__(rules, name, value)


def read_field_count(field: str, value: object, fewest: int, most: int) -> int:
    count = read_integer(value, f"a whole number for {field}")
    if not fewest <= count <= most:
        raise InputError(f"expected {field} to be {fewest} to {most}, not {number_text(count)}")
    return count


def _read_ranks(text: object, most_cards: int) -> str:
    """Return the ranks of a deck, lowest first."""
    if not isinstance(text, str):
        raise wrong_type(f"ranks as text, such as {RANKS!r}", text)

    ranks = rank_letters(text)
    has_repeats = len(set(ranks)) < len(ranks)
    if has_repeats or len(SUITS) * len(ranks) < most_cards:
        problem = f"expected different ranks, enough for {most_cards} cards, not {quote(text)}"
        raise InputError(problem, token=text)

    # Someone who writes "A23456" expects a low ace, and would silently get a high one.
    rising = "".join(sorted(ranks, key=RANKS.index))
    if ranks not in (rising, rising[::-1]):
        problem = f"ranks={quote(text)} gives an order, but only the judge can order ranks"
        advice = "have the judge place 0, the two, to 12, the ace"
        raise InputError(f"{problem}: write ranks={quote(rising)}, and {advice}", token=text)
    return rising


def _read_wild(text: str, ranks: str) -> str:
    """Return the wild ranks, which must leave at least one rank of the deck natural."""
    wild = wild_ranks(text)
    if not set(wild) < set(ranks):
        problem = f"expected some of the ranks {ranks} to be wild, not {quote(wild)}"
        raise InputError(problem, token=wild)
    return wild
