"""`Rules`, `Cards` and `Dice`, which declare any small game, and check their own fields."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from itertools import islice
from typing import Any

from lookup._arguments import read_choice, wrong_type
from lookup._cards import RANKS, SUITS
from lookup._errors import InputError
from lookup._inputs import rank_letters
from lookup._tables.outcomes import MAX_COPIES, MAX_PIECES, MAX_SIDES, SUITS_MATTER, Dealing
from lookup._wording import quote
from tablegen._rules.user_games import check_name_and_judge, read_field_count, store


@dataclass(frozen=True)
class Cards:
    """A deck for `Rules`. Its `ranks` and `suits` are any of poker's letters, lowest first.

    A shoe has up to 16 `copies` of each card. `suits_matter` saves calls of the judge: with
    "when equal" it may only compare suits with each other, and with "never" it may not read them.
    A letter that is unknown or repeated, or a bad option, raises InputError.

    >>> tablegen.Cards("A23456789TJQK", suits_matter="when equal").suits
    'cdhs'
    """

    __module__ = "tablegen"

    ranks: str = RANKS
    suits: str = SUITS
    _: KW_ONLY
    copies: int = 1
    suits_matter: str = "by name"

    def __post_init__(self) -> None:
        for field, example in (("ranks", RANKS), ("suits", SUITS)):
            if not isinstance(getattr(self, field), str):
                raise wrong_type(f"{field} as text, such as {example!r}", getattr(self, field))
        store(self, ranks=_different_letters("ranks", rank_letters(self.ranks), RANKS))
        store(self, suits=_different_letters("suits", self.suits.lower(), SUITS))
        store(self, copies=read_field_count("copies", self.copies, 1, MAX_COPIES))
        read_choice(SUITS_MATTER, self.suits_matter, "value of suits_matter")


@dataclass(frozen=True)
class Dice:
    """Dice for `Rules`, with 2 to 20 `faces`. The judge gets each die as its face, from 1.

    Any other number of faces raises InputError.

    >>> tablegen.Dice().faces
    6
    """

    __module__ = "tablegen"

    faces: int = 6

    def __post_init__(self) -> None:
        store(self, faces=read_field_count("faces", self.faces, 2, MAX_SIDES))


@dataclass(frozen=True)
class Rules:
    """Any small game of cards or dice. `lookup.game` plays the table that is built from it.

    `deck` is `Cards` or `Dice`. `hand` is the size of a hand, or several sizes. The judge is called
    as `judge(hand)`, or as `judge(hand, shared)` if there are `shared` cards. Each is a tuple,
    highest first. A card has `.rank`, `.suit`, `.height` and `.suit_height`.

    The judge returns None for no legal play. Otherwise it returns a dict of fields, each a whole
    number, a boolean or text. The field `key` orders the hands, or else `points` does; with
    neither, all hands tie. A bad name or size raises InputError.

    >>> from tablegen import Dice, Rules
    >>> rules = Rules("totals", lambda dice: {"points": sum(dice)}, Dice(), hand=2)
    >>> lookup.game(tablegen.encode(rules)).describe([6, 3]).points
    9
    """

    __module__ = "tablegen"

    name: str
    judge: Callable[..., Mapping[str, Any] | None]
    deck: Cards | Dice
    _: KW_ONLY
    hand: int | Iterable[int]
    shared: int = 0

    def __post_init__(self) -> None:
        check_name_and_judge(self.name, self.judge)
        if not isinstance(self.deck, Cards | Dice):
            raise wrong_type("Cards(...) or Dice(...) for deck", self.deck)
        store(self, shared=read_field_count("shared", self.shared, 0, MAX_PIECES - 1))

        sizes = _read_sizes(self.hand, most=MAX_PIECES - self.shared)
        store(self, hand=sizes if len(sizes) > 1 else sizes[0])
        if isinstance(self.deck, Cards):
            cards = len(self.deck.ranks) * len(self.deck.suits) * self.deck.copies
            if sizes[-1] + self.shared > cards:
                problem = f"a deal has {sizes[-1] + self.shared} cards"
                raise InputError(f"{problem}, but the deck has only {cards}")


def dealing_of(rules: Rules) -> Dealing:
    sizes = _read_sizes(rules.hand, MAX_PIECES)
    deck = rules.deck
    if isinstance(deck, Dice):
        return Dealing(sizes, rules.shared, faces=deck.faces)
    return Dealing(
        sizes,
        rules.shared,
        ranks=deck.ranks,
        suits=deck.suits,
        copies=deck.copies,
        suits_matter=deck.suits_matter,
    )


def _read_sizes(hand: object, most: int) -> tuple[int, ...]:
    given = [hand]
    if isinstance(hand, Iterable) and not isinstance(hand, str):
        given = list(islice(hand, 100))  # So many are sure to include a size that is too large.
    if not given:
        raise InputError("expected at least one size for hand")
    return tuple(sorted({read_field_count("hand", size, 1, most) for size in given}))


def _different_letters(field: str, letters: str, alphabet: str) -> str:
    if not letters or len(set(letters) & set(alphabet)) < len(letters):
        problem = (
            f"expected {field} to be different letters out of {alphabet}, not {quote(letters)}"
        )
        raise InputError(problem, token=letters)
    return letters
